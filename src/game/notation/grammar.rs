//! Parses tokens into one expression.
//!
//! ```text
//! sum     = ["+" | "-"] product {("+" | "-") product}
//! product = power {["*" | "/"] power}       a number needs its "*"
//! power   = atom ["^" atom]
//! atom    = number | letter | "(" sum ")" | "\frac" "(" sum ")" "(" sum ")"
//! ```

use super::lexer::{INFINITE_SET_MESSAGE, RELATION_SYMBOLS, Token, TokenKind};
use crate::game::family::{NotationError, expression::Expression};
use winnow::combinator::{alt, cut_err, delimited, fail, not, opt, peek, preceded, repeat};
use winnow::error::{ContextError, ErrMode};
use winnow::token::any;
use winnow::{Parser, stream::TokenSlice};

type Input<'a> = TokenSlice<'a, Token>;
type ParseResult<T> = Result<T, ErrMode<ContextError<&'static str>>>;

pub const PARAMETER_VALUE_MESSAGE: &str =
    "a set cannot give its letters their values: they are chosen apart from it";
const SUBSCRIPT_MESSAGE: &str = "a parameter is one letter, with no subscript";

/// Parses all of `tokens` as one expression.
pub fn parse_expression(tokens: &[Token]) -> Result<Expression, NotationError> {
    parse_sum.parse(Input::new(tokens)).map_err(|error| {
        let Some(token) = tokens.get(error.offset()) else {
            let span = tokens.last().map_or(0..0, |last| last.span.clone());
            return NotationError::new("a number or a letter is missing after this symbol", span);
        };
        let follows_letter =
            tokens[..error.offset()].last().is_some_and(|t| matches!(t.kind, TokenKind::Letter(_)));
        match error.inner().context().next() {
            Some(message) => token.create_error(message),
            None if follows_letter && token.as_digits().is_some() && !token.follows_space => {
                token.create_error(format!("{SUBSCRIPT_MESSAGE}; a product is written 2n or n*2"))
            }
            None => token.create_error(describe_unexpected_token(&token.kind)),
        }
    })
}

fn describe_unexpected_token(kind: &TokenKind) -> String {
    match kind {
        TokenKind::Number { .. } => "a comma or a * is missing before this number".into(),
        TokenKind::Word(word) if word.eq_ignore_ascii_case("nim") => {
            "this names a game of Nim, not a subtraction set: write only the moves, as in {1, 3, 4}"
                .into()
        }
        TokenKind::Word(word) => {
            format!(
                "the word \"{word}\" is not understood: a parameter is one letter, and three are multiplied as a*b*c"
            )
        }
        TokenKind::Subscript => SUBSCRIPT_MESSAGE.into(),
        TokenKind::Symbol('=') => PARAMETER_VALUE_MESSAGE.into(),
        TokenKind::Symbol(symbol)
            if RELATION_SYMBOLS.contains(*symbol) || ":|".contains(*symbol) =>
        {
            format!(
                "the symbol {symbol:?} is not understood here: list the moves, as in {{2, 4, ..., 2k}}, and put any condition on their letters after the braces"
            )
        }
        TokenKind::Symbol('ℕ' | 'ℤ') => INFINITE_SET_MESSAGE.into(),
        TokenKind::Symbol('~') => {
            "the symbol '~' is ambiguous here: write a range as 1..5, or separate moves with commas"
                .into()
        }
        TokenKind::Symbol('∖') => {
            "a set difference is not supported: list the remaining moves".into()
        }
        TokenKind::Symbol('^') => {
            "this power needs a base, and a power of a power needs brackets".into()
        }
        TokenKind::Symbol(',' | ';')
        | TokenKind::Conjunction
        | TokenKind::Range
        | TokenKind::Ellipsis => "a list cannot stand inside a move".into(),
        TokenKind::Symbol(symbol) if !"+-*/()".contains(*symbol) => {
            format!("the symbol {symbol:?} is not understood")
        }
        _ => "a number or a letter is missing here".into(),
    }
}

fn parse_symbol(symbols: &'static str) -> impl FnMut(&mut Input) -> ParseResult<char> {
    move |input| {
        any.verify_map(|token: &Token| symbols.chars().find(|symbol| token == symbol))
            .parse_next(input)
    }
}

fn parse_sum(input: &mut Input) -> ParseResult<Expression> {
    let first = (opt(parse_symbol("+-")).map(|sign| sign.unwrap_or('+')), cut_err(parse_product))
        .parse_next(input)?;
    let mut terms: Vec<_> =
        repeat(0.., (parse_symbol("+-"), cut_err(parse_product))).parse_next(input)?;
    if terms.is_empty() && first.0 == '+' {
        return Ok(first.1);
    }
    terms.insert(0, first);
    Ok(Expression::Sum(terms))
}

fn parse_product(input: &mut Input) -> ParseResult<Expression> {
    let first = parse_power(input)?;
    let factor = alt((
        (
            parse_symbol("/"),
            cut_err(parse_power),
            reject_implicit_factor("this is ambiguous: write (a/b)c or a/(bc)"),
        )
            .map(|f| (f.0, f.1)),
        (alt((parse_symbol("*"), peek_implicit_factor.value('*'))), cut_err(parse_power)),
    ));
    let mut factors: Vec<_> = repeat(0.., factor).parse_next(input)?;
    if factors.is_empty() {
        return Ok(first);
    }
    factors.insert(0, ('*', first));
    Ok(Expression::Product(factors))
}

/// Succeeds, without consuming input, before a factor that needs no `*`.
fn peek_implicit_factor(input: &mut Input) -> ParseResult<()> {
    let is_implicit_factor =
        |token: &Token| token.starts_factor() && !matches!(token.kind, TokenKind::Number { .. });
    peek(any.verify(is_implicit_factor)).void().parse_next(input)
}

/// Fails with `message` before an implicit factor, in positions where its precedence is ambiguous.
fn reject_implicit_factor(message: &'static str) -> impl FnMut(&mut Input) -> ParseResult<()> {
    move |input| alt((not(peek_implicit_factor), cut_err(fail.context(message)))).parse_next(input)
}

fn parse_power(input: &mut Input) -> ParseResult<Expression> {
    let base = parse_atom(input)?;
    let unbracketed =
        (parse_atom, reject_implicit_factor("this is ambiguous: write (a^b)c or a^(bc)"))
            .map(|(atom, ())| atom);
    let exponent = alt((parse_bracketed, unbracketed, cut_err(fail)));
    Ok(match opt(preceded(parse_symbol("^"), exponent)).parse_next(input)? {
        Some(exponent) => Expression::Power(Box::new([base, exponent])),
        None => base,
    })
}

fn parse_atom(input: &mut Input) -> ParseResult<Expression> {
    let quotient =
        |(numerator, denominator)| Expression::Product(vec![('*', numerator), ('/', denominator)]);
    let leaf = any.verify_map(|token: &Token| match token.kind {
        TokenKind::Letter(letter) => Some(Expression::Parameter(letter)),
        TokenKind::Number { numerator, decimal_places, .. } => {
            let (numerator, denominator) =
                num_rational::Ratio::new(numerator, 10u64.pow(decimal_places)).into_raw();
            let integer = Expression::Number(numerator);
            Some(if denominator == 1 {
                integer
            } else {
                quotient((integer, Expression::Number(denominator)))
            })
        }
        _ => None,
    });
    let fraction = any.verify(|token: &Token| token.kind == TokenKind::Fraction);
    alt((
        leaf,
        parse_bracketed,
        preceded(fraction, (parse_bracketed, parse_bracketed)).map(quotient),
    ))
    .parse_next(input)
}

fn parse_bracketed(input: &mut Input) -> ParseResult<Expression> {
    delimited(parse_symbol("("), parse_sum, cut_err(parse_symbol(")"))).parse_next(input)
}
