//! Parses tokens into the items of a set: strips its name and brackets, and splits the rest into
//! moves.

use super::lexer::{CELL_DELIMITERS, INFINITE_SET_MESSAGE, Token, TokenKind};
use super::{ambiguous_digits, brackets, ellipsis, grammar::parse_expression};
use crate::game::GameError;
use crate::game::family::NotationError;
use crate::game::family::expression::Expression;
use crate::game::family::terms::{SetItem, Terms};
use std::ops::Range;

/// Strips the names and outer brackets from input such as `S = Subtraction([1, 3, 4])`.
pub fn extract_body(mut tokens: &[Token]) -> &[Token] {
    loop {
        let depth = tokens.first().map_or(0, |first| first.depth);
        let equals_index = tokens
            .iter()
            .position(|token| token.depth == depth && (*token == '=' || *token == ':'));
        let bracket_index = tokens.iter().position(|token| *token == '(');
        tokens = match (equals_index, bracket_index) {
            (Some(index), _) if is_set_name(&tokens[..index]) && !is_binding(tokens) => {
                &tokens[index + 1..]
            }
            (_, Some(index))
                if is_set_constructor(&tokens[..index]) && is_bracketed(&tokens[index..]) =>
            {
                &tokens[index + 1..tokens.len() - 1]
            }
            _ => return tokens,
        };
    }
}

/// Whether `tokens` are the name of a set, such as `S`, `S_n` or `{s1, s2, s3}`.
fn is_set_name(tokens: &[Token]) -> bool {
    let is_subscript =
        |index: usize| index > 0 && matches!(tokens[index - 1].kind, TokenKind::Letter(_));
    tokens.iter().enumerate().all(|(index, token)| match token.kind {
        TokenKind::Letter(_) | TokenKind::Subscript | TokenKind::Symbol('(' | ')') => true,
        TokenKind::Word(ref word) => is_set_word(word),
        TokenKind::Symbol(',') => token.depth > tokens[0].depth,
        TokenKind::Number { .. } => is_subscript(index),
        _ => false,
    })
}

/// Whether `word` can name a subtraction set. Other words, such as "forbidden", may denote a
/// different game.
fn is_set_word(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    word.starts_with("sub") || ["set", "list", "moves", "game"].contains(&word.as_str())
}

/// Whether `tokens` start with a parameter rather than a set's name, as `n = 3` and `a:b` do.
fn is_binding(tokens: &[Token]) -> bool {
    let [letter, symbol, next, ..] = tokens else { return false };
    matches!(letter.kind, TokenKind::Letter('a'..='r' | 't'..='z' | 'α'..='ω' | 'ℓ'))
        && (*symbol == '=' || *symbol == ':')
        && *next != '('
}

/// Whether brackets after `tokens` enclose the set, rather than a factor as in `a(2n+1)`.
fn is_set_constructor(tokens: &[Token]) -> bool {
    let is_path_token =
        |token: &Token| matches!(token.kind, TokenKind::Word(_) | TokenKind::Symbol('.'));
    match tokens {
        [] => true,
        [Token { kind: TokenKind::Letter('S'), depth: 0, .. }] => true,
        [path @ .., Token { kind: TokenKind::Word(word), .. }] => {
            is_set_word(word) && path.iter().all(is_path_token)
        }
        _ => false,
    }
}

fn is_bracketed(tokens: &[Token]) -> bool {
    tokens[1..tokens.len() - 1].iter().all(|token| token.depth > tokens[0].depth)
}

fn compute_span(tokens: &[Token]) -> Range<usize> {
    tokens[0].span.start..tokens[tokens.len() - 1].span.end
}

/// Parses the items of each set in the union `tokens`. `is_bare` is true if the input had neither a
/// name nor brackets.
pub fn parse_union(
    tokens: &[Token],
    is_bare: bool,
    text: &str,
) -> Result<Vec<Vec<SetItem>>, NotationError> {
    let is_union = |token: &Token| *token == '∪' && token.depth == tokens[0].depth;
    let Some(union) = tokens.iter().find(|token| is_union(token)) else {
        let items = parse_items(tokens, is_bare, text)?;
        if let [SetItem { terms: Terms::Single(term), span }] = &items[..] {
            brackets::reject_initial_segment(term, span, text)?;
        }
        return Ok(vec![items]);
    };
    let parse_set = |set: &[Token]| match set {
        // Next to ∪, [1, 5] and (1, 5) may be intervals.
        [open, .., _]
            if *open == '('
                && is_bracketed(set)
                && !text[open.span.clone()].contains(['[', '(']) =>
        {
            parse_items(extract_body(set), false, text)
        }
        _ => {
            brackets::reject_trailing_text(set, text)?;
            Err(union.create_error("a union joins sets in braces, as in {1..5} ∪ {9}"))
        }
    };
    tokens.split(is_union).map(parse_set).collect()
}

fn parse_items(body: &[Token], is_bare: bool, text: &str) -> Result<Vec<SetItem>, NotationError> {
    if let Some(open) = body
        .iter()
        .position(|token| *token == '(')
        .filter(|&index| is_set_constructor(&body[..index]))
    {
        brackets::reject_trailing_text(&body[open..], text)?;
    }
    ambiguous_digits::reject_digit_groups(body, is_bare, text)?;
    let mut items: Vec<SetItem> = Vec::new();
    let mut segments = split_items(body, text)?.into_iter();
    while let Some(segment) = segments.next() {
        let range_index = segment
            .iter()
            .position(|token| token.kind == TokenKind::Range && token.depth == segment[0].depth);
        let item = match (segment, range_index) {
            (
                [ellipsis @ Token { kind: TokenKind::Ellipsis | TokenKind::Range, .. }, rest @ ..],
                _,
            ) => {
                let last = if rest.is_empty() { segments.next() } else { Some(rest) };
                let last = last.ok_or_else(|| ellipsis.create_error(INFINITE_SET_MESSAGE))?;
                let leading = collect_leading_terms(&items);
                let first = items.drain(items.len() - leading.len()..).next();
                let first = first.ok_or_else(|| {
                    ellipsis.create_error("the dots need a first move before them")
                })?;
                let span = first.span.start..compute_span(last).end;
                let terms = build_ellipsis_terms(leading, parse_expression(last)?);
                SetItem {
                    terms: terms.map_err(|cause| NotationError::new(cause, span.clone()))?,
                    span,
                }
            }
            (_, Some(index)) if index + 1 == segment.len() => {
                return Err(segment[index].create_error(INFINITE_SET_MESSAGE));
            }
            (_, Some(index)) => {
                let terms = Terms::Range(
                    parse_expression(&segment[..index])?,
                    parse_expression(&segment[index + 1..])?,
                );
                SetItem { terms, span: compute_span(segment) }
            }
            (_, None) => SetItem {
                terms: Terms::Single(parse_expression(segment)?),
                span: compute_span(segment),
            },
        };
        items.push(item);
    }
    if items.is_empty() {
        return Err(NotationError::new(GameError::Empty, 0..text.len()));
    }
    brackets::check_inner_brackets(body, text)?;
    ellipsis::context::check_implicit_steps(&items)?;
    Ok(items)
}

fn build_ellipsis_terms(leading: Vec<Expression>, last: Expression) -> Result<Terms, String> {
    let (single_count, progression) = ellipsis::infer_progression(&leading, &last)?;
    Ok(Terms::Ellipsis { leading, last, single_count, progression })
}

/// The trailing run of single moves in `items`, in source order.
fn collect_leading_terms(items: &[SetItem]) -> Vec<Expression> {
    let as_single_move = |item: &SetItem| {
        if let Terms::Single(term) = &item.terms { Some(term.clone()) } else { None }
    };
    let mut terms: Vec<_> = items.iter().rev().map_while(as_single_move).collect();
    terms.reverse();
    terms
}

/// Splits `body` at commas or semicolons. If it has neither, splits at tabs, line breaks and the
/// spaces between two moves.
fn split_items<'a>(body: &'a [Token], text: &str) -> Result<Vec<&'a [Token]>, NotationError> {
    let has_tabs =
        body.windows(2).any(|pair| pair[0].get_text_between(&pair[1], text).contains('\t'));
    let is_outer = |token: &Token| token.depth == body[0].depth;
    let is_separator = |token: &Token| is_outer(token) && token.is_separator();
    let separator = body.iter().find(|token| is_separator(token));
    let mut segments = Vec::new();
    let mut start = 0;
    for (index, token) in body.iter().enumerate().filter(|(_, token)| is_outer(token)) {
        let previous = index.checked_sub(1).map(|index| &body[index]);
        if is_separator(token) || token.kind == TokenKind::Conjunction {
            if is_separator(token) && separator.is_some_and(|first| first.kind != token.kind) {
                return Err(token.create_error(
                    "commas and semicolons are mixed: separate the moves with one of them",
                ));
            }
            if previous.is_none_or(is_separator)
                && token.kind != TokenKind::Conjunction
                && !body[index..].iter().all(is_separator)
            {
                return Err(token.create_error("a move is missing before this separator"));
            }
            segments.push(&body[start..index]);
            start = index + 1;
        } else if let Some(previous) = previous {
            let follows_term = matches!(
                previous.kind,
                TokenKind::Number { .. } | TokenKind::Letter(_) | TokenKind::Symbol(')')
            );
            // In "5 -3" the minus is unary, so that -3 is rejected rather than subtracted.
            let is_negation =
                *token == '-' && body.get(index + 1).is_some_and(|next| !next.follows_space);
            let is_space_separated = separator.is_none()
                && token.follows_space
                && follows_term
                && (token.starts_factor() || is_negation);
            let starts_cell = separator.is_none()
                && previous.get_text_between(token, text).contains(CELL_DELIMITERS);
            if is_space_separated && has_tabs && !starts_cell {
                return Err(token.create_error(
                    "tabs and spaces are mixed: separate the moves with one of them",
                ));
            }
            if is_space_separated || starts_cell || token.kind == TokenKind::Ellipsis {
                segments.push(&body[start..index]);
                start = index;
            }
        }
    }
    segments.push(&body[start..]);
    segments.retain(|segment| !segment.is_empty());
    // In "2 9 - 3" the dash may be an empty cell or a range.
    for segment in segments.iter().filter(|_| separator.is_none() && segments.len() > 1) {
        if let [left, dash, right] = segment
            && *dash == '-'
            && dash.follows_space
            && left.as_digits().and(right.as_digits()).is_some()
        {
            return Err(dash.create_error("this dash is ambiguous: separate the moves with commas"));
        }
    }
    Ok(segments)
}
