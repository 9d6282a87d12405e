//! Rejects digit sequences that have two interpretations.

use super::lexer::{CELL_DELIMITERS, Token, TokenKind};
use super::normalization::NormalizedText;
use crate::game::family::NotationError;

/// Rejects digits that may be one number with group separators. `1,000` is unlikely to mean the
/// moves 1 and 0, and `{2, 1,500}` may have two moves or three. `1 500` is ambiguous too if its
/// space is typographic or the other moves are separated by tabs.
pub fn reject_digit_groups(body: &[Token], is_bare: bool, text: &str) -> Result<(), NotationError> {
    let has_cells = body
        .windows(2)
        .any(|pair| pair[0].get_text_between(&pair[1], text).contains(CELL_DELIMITERS));
    let has_spaced_commas = body.windows(2).any(|pair| pair[0] == ',' && pair[1].follows_space);
    for index in 0..body.len() {
        let groups = find_digit_groups(&body[index..]);
        let [first, .., last] = groups[..] else { continue };
        let group_texts = groups.iter().filter_map(|group| group.as_digits());
        let group_texts: Vec<_> =
            group_texts.map(|(value, width)| format!("{value:0width$}")).collect();
        let has_tight_comma = body[index + 1] == ',' && !last.follows_space;
        let gap = first.get_text_between(&body[index + 1], text);
        let is_typographic = gap.contains(|c| !" $\u{3000}".contains(c));
        let has_group_space = body[index + 1] != ','
            && !gap.contains(CELL_DELIMITERS)
            && (has_cells || is_typographic);
        let message = if group_texts[1..].iter().any(|group| group.starts_with('0')) {
            format!(
                "this looks like one number in groups of digits: write it as {}",
                group_texts.concat()
            )
        } else if has_group_space
            || (has_tight_comma && (has_spaced_commas || (is_bare && body.len() == 3)))
        {
            let separators = [if has_tight_comma { "," } else { " " }, "", ", "];
            let [source, as_one_move, as_several_moves] =
                separators.map(|separator| group_texts.join(separator));
            format!(
                "{source} is ambiguous: write {as_one_move} for one move, or \"{as_several_moves}\" for several"
            )
        } else {
            continue;
        };
        return Err(NotationError::new(message, first.span.start..last.span.end));
    }
    Ok(())
}

/// The longest prefix of `tokens` that could be the digit groups of one number, with a uniform
/// separator.
fn find_digit_groups(tokens: &[Token]) -> Vec<&Token> {
    let width = |token: &Token| token.as_digits().map_or(0, |(_, width)| width);
    let stride = if tokens.get(1).is_some_and(|token| *token == ',') { 2 } else { 1 };
    let joined = tokens[1..].chunks_exact(stride).take_while(|chunk| {
        let group = &chunk[stride - 1];
        // Indian notation has groups of two before the last three digits, as in 10,00,000.
        let is_group = width(group) == 3
            || (matches!(group.as_digits(), Some((..10, 2))) && !group.follows_space);
        is_group
            && (stride == 1 || chunk[0] == ',')
            && group.follows_space == tokens[stride].follows_space
    });
    let mut groups: Vec<_> =
        [&tokens[0]].into_iter().chain(joined.map(|c| &c[stride - 1])).collect();
    groups
        .truncate(groups.iter().rposition(|group| width(group) == 3).map_or(0, |index| index + 1));
    if (1..=3).contains(&width(&tokens[0])) { groups } else { Vec::new() }
}

/// Rejects `2e+1`, which is 20 in scientific notation and 2·e + 1 in algebra. `1e+6` and `2e+06`
/// are accepted as numbers unless the set has the parameter e.
pub fn reject_ambiguous_exponent(body: &[Token], text: &str) -> Result<(), NotationError> {
    for token in body.iter().filter(|token| matches!(token.kind, TokenKind::Number { .. })) {
        let source = NormalizedText::new(&text[token.span.clone()]).text;
        let Some((factor, exponent)) = source.split_once(['e', 'E']) else { continue };
        let e = char::from(source.as_bytes()[factor.len()]);
        let has_letter = body.iter().any(|other| other.kind == TokenKind::Letter(e));
        let is_short = factor != "1" && !factor.contains('.') && exponent.len() == 2;
        if exponent.starts_with(['+', '-']) && (has_letter || is_short) {
            let number = format!(
                "{factor}{}10^{}",
                if exponent.starts_with('+') { '*' } else { '/' },
                &exponent[1..]
            );
            return Err(token.create_error(format!(
                "{source} is ambiguous: write {factor}*{e}{exponent} for the letter {e}, or {number} for the number"
            )));
        }
    }
    Ok(())
}
