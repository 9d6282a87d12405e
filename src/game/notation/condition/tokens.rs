//! Classifies and groups the tokens of conditions.

use crate::game::notation::lexer::{RELATION_SYMBOLS, Token, TokenKind};

/// Words that introduce a condition without affecting its meaning.
const INTRODUCTORY_WORDS: [&str; 8] =
    ["for", "all", "any", "each", "every", "where", "with", "when"];
const PROPERTY_WORDS: [&str; 6] = ["odd", "even", "positive", "integer", "integers", "coprime"];

pub fn is_word(token: &Token, words: &[&str]) -> bool {
    matches!(&token.kind, TokenKind::Word(word) if words.contains(&word.as_str()))
}

pub fn is_introduction(token: &Token) -> bool {
    is_word(token, &INTRODUCTORY_WORDS)
}

pub fn is_property(token: &Token) -> bool {
    is_word(token, &PROPERTY_WORDS)
}

pub fn is_relation(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Symbol(symbol) if RELATION_SYMBOLS.contains(symbol) || symbol == '=')
}

pub fn is_parameter(tokens: &[Token]) -> bool {
    matches!(tokens, [Token { kind: TokenKind::Letter(_), .. }])
}

/// Splits `tokens` at the delimiters outside all of their brackets.
pub fn split_outside_brackets(tokens: &[Token], is_delimiter: fn(&Token) -> bool) -> Vec<&[Token]> {
    let depth = tokens.first().map_or(0, |first| first.depth);
    tokens.split(|token| token.depth == depth && is_delimiter(token)).collect()
}

/// `tokens` without one pair of brackets that encloses all of them.
pub fn strip_brackets(tokens: &[Token]) -> &[Token] {
    match tokens {
        [open, inner @ .., _]
            if *open == '(' && inner.iter().all(|token| token.depth > open.depth) =>
        {
            inner
        }
        _ => tokens,
    }
}

/// `clause` without its leading introductory and property words and its trailing property words.
pub fn strip_qualifiers(clause: &[Token]) -> &[Token] {
    let is_qualifier = |token: &&Token| is_property(token) || is_introduction(token);
    let rest = &clause[clause.iter().take_while(is_qualifier).count()..];
    &rest[..rest.len() - rest.iter().rev().take_while(|token| is_property(token)).count()]
}

/// The operand of `relation` that is a single parameter, if exactly one is. It is the subject of
/// the property in `odd n ≥ 3`.
pub fn find_only_parameter(relation: &[Token]) -> Option<&[Token]> {
    let mut operands = split_outside_brackets(relation, is_relation);
    operands.retain(|operand| is_parameter(operand));
    (operands.len() == 1).then(|| operands[0])
}

/// Splits `x mod m`, `x (mod m)` or `x % m` into x and m.
pub fn split_modulus(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let index = tokens.iter().position(|token| is_word(token, &["mod"]) || *token == '%')?;
    if tokens[index].depth == tokens[0].depth {
        return Some((&tokens[..index], &tokens[index + 1..]));
    }
    let (operand, bracketed) = tokens.split_at(index - 1);
    let inner = strip_brackets(bracketed);
    (inner.len() < bracketed.len()).then(|| (operand, &inner[1..]))
}

/// Whether `tokens` are ℕ or ℤ, which every value of a parameter belongs to.
pub fn is_integer_domain(tokens: &[Token]) -> bool {
    matches!(
        strip_brackets(tokens),
        [Token { kind: TokenKind::Symbol('ℕ' | 'ℤ') | TokenKind::Letter('N' | 'Z'), .. }]
    )
}

/// Whether two clauses have the form `1 ≤ a, b ≤ 5`.
pub fn is_shared_interval(first: &[Token], second: &[Token]) -> bool {
    let is_ascending = |symbol: &Token| *symbol == '<' || *symbol == '≤';
    matches!(first, [bound, symbol, letter] if bound.as_digits().is_some()
        && is_ascending(symbol) && matches!(letter.kind, TokenKind::Letter(_)))
        && matches!(second, [letter, symbol, ..] if matches!(letter.kind, TokenKind::Letter(_)) && is_ascending(symbol))
}

/// Whether `clause` starts with a compound expression, which after a list with no brackets may be
/// the last move, as in `2, 4n, 4n+2 n > 2`.
pub fn could_start_with_move(clause: &[Token]) -> bool {
    let is_keyword = |token: &Token| matches!(token.kind, TokenKind::Word(_));
    clause.iter().take_while(|token| !is_relation(token) && !is_keyword(token)).count() > 1
}
