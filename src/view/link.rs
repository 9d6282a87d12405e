//! The link format: the page's keys and values as a URL fragment, such as `#n=7&pass=movable`.
//!
//! Stored links must open in every later release, so a key keeps its meaning and its default.

use super::fields::Field;

/// Longer fragments are rejected without parsing.
const MAX_FRAGMENT_BYTES: usize = 40_000;

/// Encodes `fields` as a fragment, including the leading `#`.
pub fn encode(fields: &[Field]) -> String {
    form_urlencoded::Serializer::for_suffix("#".to_owned(), 1)
        .extend_pairs(fields)
        .finish()
        .replace('+', "%20")
}

/// Encodes the `fields` that are not in `defaults`.
pub fn encode_non_default(mut fields: Vec<Field>, defaults: &[Field]) -> String {
    fields.retain(|field| !defaults.contains(field));
    encode(&fields)
}

/// Decodes `fragment` into fields, in the order in which they must be applied.
pub fn decode(fragment: &str) -> Result<Vec<Field>, String> {
    if fragment.len() > MAX_FRAGMENT_BYTES {
        return Err(format!("it is longer than {MAX_FRAGMENT_BYTES} characters"));
    }
    // In a typed link such as `#set=2,4n,4n+2`, `+` is a plus sign, whereas form encoding reads it
    // as a space. So `+` is preserved here, and `encode` never writes it for a space.
    let pairs = fragment.trim_start_matches('#').replace('+', "%2B");
    // A link that was copied from the source of an SVG or an HTML file has its `&` escaped.
    let pairs = pairs.replace("&amp;", "&");
    let mut fields: Vec<Field> = form_urlencoded::parse(pairs.as_bytes()).into_owned().collect();
    // Parameters depend on `set` and `draft`, `go` may use the parameters, and `moves` depends on
    // all other keys.
    fields.sort_by_key(|(key, _)| {
        (key != "set", key != "draft", key.chars().count() > 1, key == "moves")
    });
    Ok(fields)
}
