//! Parses string literals into [`Text`], for passages in which most words adjoin a formula.

use super::Text;

impl Text {
    /// Parses `$…$` as mathematics and `*…*` as emphasized prose. In mathematics, `_` and `^` apply
    /// to the next character or `{…}` group. `source` is `'static` to exclude user input.
    pub(crate) fn from_markup(source: &'static str) -> Self {
        parse_delimited(source, '$', parse_prose, parse_formula)
    }
}

/// Applies `parse_inside` between each pair of `delimiter`s, and `parse_outside` elsewhere.
fn parse_delimited(
    source: &str,
    delimiter: char,
    parse_outside: fn(&str) -> Text,
    parse_inside: fn(&str) -> Text,
) -> Text {
    assert!(
        source.matches(delimiter).count().is_multiple_of(2),
        "unpaired {delimiter} in {source:?}"
    );
    let parsers = [parse_outside, parse_inside].into_iter().cycle();
    Text::Row(source.split(delimiter).zip(parsers).map(|(span, parse)| parse(span)).collect())
}

fn parse_prose(source: &str) -> Text {
    parse_delimited(source, '*', |words| words.into(), |words| Text::strong(words))
}

fn parse_formula(source: &str) -> Text {
    let Some(index) = source.find(['_', '^']) else { return Text::Symbols(source.into()) };
    let (base, suffix) = (&source[..index], &source[index + 1..]);
    let (script, remainder) = match suffix.strip_prefix('{') {
        Some(group) => group.split_once('}').expect("a script group ends with }"),
        None => suffix.split_at(suffix.chars().next().map_or(0, char::len_utf8)),
    };
    let is_index = source[index..].starts_with('_');
    let script = if is_index { Text::index(script) } else { Text::exponent(script) };
    Text::Row(vec![Text::Symbols(base.into()), script, parse_formula(remainder)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_renders_as_plain_text_and_latex() {
        let text = Text::from_markup("A *gap* has $x_{m−1} ≠ φ^k(x_2)$.");
        assert_eq!(text.to_string(), "A gap has x_(m−1) ≠ φ^k(x_2).");
        assert_eq!(text.to_latex(), r"A \textbf{gap} has $x_{m-1} \ne \varphi^{k}(x_{2})$.");
    }
}
