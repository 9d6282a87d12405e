//! Splits `{2, 4n, 4n+2} for odd n ≥ 3` into the set's tokens and the parsed conditions.
//!
//! Inside the set's brackets a condition is set-builder notation, as in `{2n : n ≤ 5}`, which the
//! list parser rejects.

mod parser;
mod tokens;

use super::lexer::{Token, TokenKind};
use super::list;
use crate::game::family::condition::Condition;
use parser::{ConditionParser, ParseResult};
use tokens::{is_introduction, is_relation};

/// The tokens of the set, without a trailing comma, and the conditions after it.
pub fn split_conditions<'a>(
    tokens: &'a [Token],
    text: &str,
) -> ParseResult<(&'a [Token], Vec<Condition>)> {
    let tokens = &tokens
        [..tokens.iter().rposition(|token| !token.is_separator()).map_or(0, |index| index + 1)];
    if !has_predicate(tokens) {
        return Ok((tokens, Vec::new()));
    }
    let mut first_error = None;
    for index in (1..tokens.len()).filter(|&index| tokens[index].depth == 0) {
        let (set, rest) = tokens.split_at(index);
        let is_closed = set[index - 1] == ')'
            && list::extract_body(set).last().is_some_and(|token| token.depth > 0);
        let is_introduced = rest[0].is_separator() || is_introduction(&rest[0]);
        let starts_condition = match is_closed {
            true => is_introduced || rest[0].follows_space && rest[0].starts_factor(),
            // A single formula with a condition, as in "2n for n ≤ 5", is set-builder notation.
            false => is_introduced && set.iter().any(Token::is_separator),
        };
        // In "S(n) = {…}" and "{1} ∪ {2}" the set has not ended.
        if !starts_condition || rest.iter().any(|token| *token == '∪') {
            continue;
        }
        let parser = ConditionParser { text, set, is_closed };
        match parser.parse_conditions(rest) {
            Ok(conditions) => return Ok((set, conditions)),
            // After a bracketed list, no later index can end the set.
            Err(error)
                if is_closed && set.iter().any(Token::is_separator) && has_predicate(rest) =>
            {
                return Err(error);
            }
            Err(error) if (is_closed || is_introduction(&rest[0])) && has_predicate(rest) => {
                first_error.get_or_insert(error);
            }
            Err(_) => {}
        }
    }
    first_error.map_or(Ok((tokens, Vec::new())), Err)
}

/// Whether `tokens` could state a predicate on a parameter, unlike "with sink".
fn has_predicate(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token.kind, TokenKind::Letter(_)))
        && tokens.iter().any(|token| is_relation(token) || matches!(token.kind, TokenKind::Word(_)))
}
