//! Parses one non-negative integer, or a range of heaps.

use super::grammar::parse_expression;
use super::lexer::{Token, TokenKind, tokenize};
use crate::game::family::NotationError;
use crate::game::family::expression::{ExpressionError, Scope};
use crate::game::{Bindings, MAX_HEAP};
use std::ops::RangeInclusive;

/// Parses an integer from 0 to [`MAX_HEAP`], written with grouped digits or as a constant
/// expression.
///
/// ```
/// use nimscope::game::parse_number;
///
/// for text in [" 1000 ", "1,000", "1 000", "1_000", "10^3", "1e3", "１０００"] {
///     assert_eq!(parse_number(text), Ok(1000));
/// }
/// assert!(parse_number("1,5").is_err());
/// ```
pub fn parse_number(text: &str) -> Result<u64, NotationError> {
    let tokens = tokenize(text).map_err(|error| error.with_character_position(text))?;
    evaluate_number(&tokens, &Bindings::new())
        .map_err(|cause| NotationError::new(cause, 0..text.len()))
}

/// Parses one heap or an inclusive range of heaps. The bounds may be expressions in the parameters
/// of `bindings`.
///
/// ```
/// use nimscope::game::{Bindings, parse_heaps};
///
/// let bindings = Bindings::from([('n', 3)]);
/// assert_eq!(parse_heaps("x = 12n-1", &bindings), Ok(35..=35));
/// assert_eq!(parse_heaps("4n..8n", &bindings), Ok(12..=24));
/// assert_eq!(parse_heaps("10-80", &bindings), Ok(10..=80));
/// ```
pub fn parse_heaps(text: &str, bindings: &Bindings) -> Result<RangeInclusive<u64>, NotationError> {
    let tokens = tokenize(text).map_err(|error| error.with_character_position(text))?;
    let tokens = match &tokens[..] {
        [Token { kind: TokenKind::Letter('x' | 'X'), .. }, equals, rest @ ..] if *equals == '=' => {
            rest
        }
        all => all,
    };
    evaluate_heap_range(tokens, bindings).map_err(|cause| NotationError::new(cause, 0..text.len()))
}

fn evaluate_heap_range(
    tokens: &[Token],
    bindings: &Bindings,
) -> Result<RangeInclusive<u64>, String> {
    let evaluate_range = |index: usize| {
        let (first, last) = (
            evaluate_number(&tokens[..index], bindings)?,
            evaluate_number(&tokens[index + 1..], bindings)?,
        );
        if first <= last {
            Ok(first..=last)
        } else {
            Err(format!("a range must start at its lower end, but {first} exceeds {last}"))
        }
    };
    if let Some(index) =
        tokens.iter().position(|token| matches!(token.kind, TokenKind::Range | TokenKind::Ellipsis))
    {
        return evaluate_range(index);
    }
    let dash_indices: Vec<_> = (1..tokens.len())
        .filter(|&index| tokens[index] == '-' && tokens[index].depth == 0)
        .collect();
    if let [index] = dash_indices[..] {
        let has_letter =
            |side: &[Token]| side.iter().any(|token| matches!(token.kind, TokenKind::Letter(_)));
        // n-5 is a subtraction even for n < 5, and 80-10 is a descending range.
        let is_subtraction = has_letter(&tokens[..index]) && !has_letter(&tokens[index..]);
        let is_literal = tokens
            .iter()
            .all(|token| token.as_digits().is_some() || *token == ',' || *token == '-');
        let is_end_invalid = evaluate_number(&tokens[index + 1..], bindings).is_err();
        if !is_subtraction && (is_literal || is_end_invalid || evaluate_range(index).is_ok()) {
            return evaluate_range(index);
        }
    }
    evaluate_number(tokens, bindings).map(|heap| heap..=heap)
}

fn evaluate_number(tokens: &[Token], bindings: &Bindings) -> Result<u64, String> {
    const EXPECTED_INTEGER_MESSAGE: &str = "expected a whole number, such as 1000 or 10^12";
    const TOO_LARGE_MESSAGE: &str = "the number is too large: the limit is 10^18";
    let describe_error = |error| match error {
        ExpressionError::Overflow => TOO_LARGE_MESSAGE.into(),
        ExpressionError::Unbound(letter) if !bindings.is_empty() => {
            format!("the set has no letter {letter}")
        }
        _ => EXPECTED_INTEGER_MESSAGE.to_string(),
    };
    let scope = Scope { bindings, free_parameter: None };
    let value = match parse_grouped_digits(tokens) {
        Some(value) => scope.create_constant(value),
        None => parse_expression(tokens).map_err(|_| EXPECTED_INTEGER_MESSAGE)?.evaluate(scope),
    };
    let value = value.map_err(describe_error)?;
    match value.numerator(0) {
        _ if value.denominator() != 1 => {
            Err(format!("the number {value} is fractional: it must be whole"))
        }
        ..0 => Err(format!("the number {value} is negative: it must be 0 or more")),
        integer => {
            u64::try_from(integer).ok().filter(|&n| n <= MAX_HEAP).ok_or(TOO_LARGE_MESSAGE.into())
        }
    }
}

/// Parses grouped digits: 1,000,000, 1 000 000, or the Indian 10,00,000.
fn parse_grouped_digits(tokens: &[Token]) -> Option<i128> {
    let groups: Vec<&[Token]> = if tokens.iter().any(|token| token.kind == TokenKind::Symbol(',')) {
        tokens.split(|token| token.kind == TokenKind::Symbol(',')).collect()
    } else {
        tokens.chunks(1).collect()
    };
    let last_index = groups.len().checked_sub(1).filter(|&last_index| last_index > 0)?;
    groups.iter().enumerate().try_fold(0i128, |total, (index, group)| {
        let [token] = group else { return None };
        let (value, digit_count) = token.as_digits()?;
        let is_valid_group = match index {
            0 => digit_count <= 3 && value > 0,
            _ => digit_count == 3 || (digit_count == 2 && index < last_index),
        };
        is_valid_group.then(|| {
            total.saturating_mul(10i128.pow(digit_count as u32)).saturating_add(value.into())
        })
    })
}
