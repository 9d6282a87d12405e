//! Validates the use of braces and square brackets. The grammar treats all brackets as parentheses,
//! so it would parse `{1} u {4}` as a product.

use super::lexer::{Token, TokenKind, expects_argument, find_opening_index};
use super::normalization::NormalizedText;
use crate::game::family::{NotationError, expression::Expression};
use std::ops::Range;

/// The opening bracket of the kind that `token` has in the source text.
fn get_bracket(token: &Token, text: &str) -> char {
    let source = NormalizedText::new(&text[token.span.clone()]).text;
    match source.chars().last() {
        Some('[' | ']') => '[',
        Some('{' | '}') => '{',
        _ if source.ends_with("brace") => '{',
        _ => '(',
    }
}

/// Rejects `tokens` if they start with a complete set and continue after it.
pub fn reject_trailing_text(tokens: &[Token], text: &str) -> Result<(), NotationError> {
    let Some(open) = tokens.first().filter(|first| **first == '(') else { return Ok(()) };
    let length = 2 + tokens[1..].iter().take_while(|token| token.depth > open.depth).count();
    let (set, rest) = tokens.split_at(length.min(tokens.len()));
    let Some((first, last)) = rest.first().zip(rest.last()) else { return Ok(()) };
    let is_list = set.iter().any(|token| {
        token.is_separator() || matches!(token.kind, TokenKind::Range | TokenKind::Ellipsis)
    });
    if !is_list && (get_bracket(open, text) != '{' || *first == '^') {
        return Ok(());
    }
    let span = first.span.start..last.span.end;
    let advice = match first.kind {
        TokenKind::Symbol('∖' | '-') => {
            "a set difference is not supported, so list the remaining moves"
        }
        TokenKind::Symbol('∩') => "an intersection is not supported, so list the common moves",
        _ => "only a union, as in {1} ∪ {4}, or a condition, as in n ≥ 3, may follow a set",
    };
    let message = format!("\"{}\" after the set is not understood: {advice}", &text[span.clone()]);
    Err(NotationError::new(message, span))
}

/// Rejects square brackets within a move, and braces other than around a LaTeX argument or base.
pub fn check_inner_brackets(body: &[Token], text: &str) -> Result<(), NotationError> {
    for (index, close) in body.iter().enumerate().filter(|(_, token)| **token == ')') {
        let Some(start) = find_opening_index(&body[..=index]) else { continue };
        let prefix = &body[..start];
        let is_argument =
            prefix.last().is_some_and(|token| *token == '^') || expects_argument(prefix);
        let is_base = body.get(index + 1).is_some_and(|next| *next == '^');
        let message = match get_bracket(close, text) {
            '{' if !is_argument && !is_base => {
                "a set cannot stand inside a move: group with ( ), and join sets as in {1} ∪ {4}"
            }
            '[' => {
                "square brackets inside a move may mean a range or rounding: group with ( ), and write a range as 1..n"
            }
            _ => continue,
        };
        return Err(NotationError::new(message, body[start].span.start..close.span.end));
    }
    Ok(())
}

/// Rejects `[n]`, which is {1, ..., n} in combinatorics but one move in a program's
/// `Subtraction([n])`. `[5]` is how programs print a list, and is accepted. `term` at `span` must be
/// the only move of the set.
pub fn reject_initial_segment(
    term: &Expression,
    span: &Range<usize>,
    text: &str,
) -> Result<(), NotationError> {
    if matches!(term, Expression::Number(_)) {
        return Ok(());
    }
    let prefix = NormalizedText::new(&text[..span.start]).text;
    match prefix.trim_end().strip_suffix('[') {
        Some(name) if !name.trim_end().ends_with(['(', '\\']) || name.ends_with("\\(") => {
            let message = format!(
                "[{term}] is ambiguous: write {{1..{term}}} for the range, or {{{term}}} for one move"
            );
            Err(NotationError::new(message, span.clone()))
        }
        _ => Ok(()),
    }
}
