//! Tokenizes text into numbers, letters and symbols, and checks that its brackets balance.

use super::normalization::NormalizedText;
use crate::game::family::{NotationError, expression::is_word};
use crate::text::{find_letter, is_parameter_letter};
use std::ops::Range;
use winnow::ascii::{alpha1, alphanumeric1, digit0, digit1, space0};
use winnow::combinator::{alt, delimited, opt, preceded, repeat};
use winnow::token::{any, one_of, take_till};
use winnow::{LocatingSlice, Parser, error::EmptyError};

/// The maximum length of the input, in characters.
pub const MAX_LENGTH: usize = 8000;
/// The maximum nesting depth of brackets.
pub const MAX_NESTING: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// The value `numerator / 10^decimal_places`. `digit_count` is the length of the literal if it
    /// consists only of digits.
    Number {
        numerator: u64,
        decimal_places: u32,
        digit_count: Option<usize>,
    },
    Letter(char),
    /// A run of letters that [`is_word`] does not treat as a product.
    Word(String),
    /// Any other character. All brackets are normalized to `(` and `)`.
    Symbol(char),
    /// `_1` or `_{1}`, which only a set's name may have.
    Subscript,
    /// `\frac`.
    Fraction,
    /// `..` or "to".
    Range,
    /// `...`
    Ellipsis,
    /// "and" or "or".
    Conjunction,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// The byte range in the source text.
    pub span: Range<usize>,
    /// Whether whitespace precedes the token.
    pub follows_space: bool,
    /// The number of enclosing bracket pairs. A bracket does not count its own pair.
    pub depth: usize,
}

impl Token {
    pub fn create_error(&self, message: impl ToString) -> NotationError {
        NotationError::new(message, self.span.clone())
    }

    /// The value and the digit count, if the token is a literal of digits only.
    pub fn as_digits(&self) -> Option<(u64, usize)> {
        let TokenKind::Number { numerator, digit_count, .. } = self.kind else {
            return None;
        };
        Some((numerator, digit_count?))
    }

    /// The source text between this token and `next`.
    pub fn get_text_between<'a>(&self, next: &Self, text: &'a str) -> &'a str {
        text.get(self.span.end..next.span.start).unwrap_or_default()
    }

    pub fn is_separator(&self) -> bool {
        *self == ',' || *self == ';'
    }

    pub fn starts_factor(&self) -> bool {
        use TokenKind::*;
        matches!(self.kind, Number { .. } | Letter(_) | Word(_) | Fraction | Symbol('('))
    }
}

/// Compares a token with a [`TokenKind::Symbol`], as in `token == ','`.
impl PartialEq<char> for Token {
    fn eq(&self, symbol: &char) -> bool {
        self.kind == TokenKind::Symbol(*symbol)
    }
}

/// The relation symbols of conditions, other than `=`.
pub const RELATION_SYMBOLS: &str = "<>≤≥≠∈≡≢";

/// The characters that separate the cells of a pasted table.
pub const CELL_DELIMITERS: [char; 3] = ['\t', '\n', '\r'];

pub const INFINITE_SET_MESSAGE: &str =
    "the set is infinite: it needs a last move, as in {1, 2, ..., k}";

enum Lexeme<'a> {
    Space,
    Number(&'a str),
    Letters(&'a str),
    Command(&'a str),
    /// `\text{for}`.
    Text(&'a str),
    Token(TokenKind),
}

fn parse_lexeme<'a>(input: &mut LocatingSlice<&'a str>) -> Result<Lexeme<'a>, EmptyError> {
    let integer_part = (digit1, repeat::<_, _, (), _, _>(0.., ('_', digit1)));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let mantissa = alt((
        (integer_part, repeat::<_, _, (), _, _>(0.., ('.', digit1))).void(),
        (digit0, '.', digit1).void(),
    ));
    let subscript = alt((alphanumeric1, delimited('{', take_till(1.., ['{', '}']), '}')));
    alt((
        one_of([' ', '$']).map(|_| Lexeme::Space),
        alt((
            alt((alt((". . .", "* * *", "***")).void(), repeat(3.., '.')))
                .value(TokenKind::Ellipsis),
            "..".value(TokenKind::Range),
            ('_', subscript).value(TokenKind::Subscript),
        ))
        .map(Lexeme::Token),
        (mantissa, opt(exponent)).take().map(Lexeme::Number),
        alpha1.map(Lexeme::Letters),
        delimited((alt((r"\text{", r"\mbox{")), space0), take_till(1.., '}'), '}')
            .map(Lexeme::Text),
        alt((
            alt((r"\mathbb{N}", r"\mathbb N")).value('ℕ'),
            alt((r"\mathbb{Z}", r"\mathbb Z")).value('ℤ'),
            delimited('{', one_of(['+', '-']), '}'),
        ))
        .map(|symbol| Lexeme::Token(TokenKind::Symbol(symbol))),
        // A space after a command only ends its name, so `\delta n` is a product.
        delimited('\\', alpha1.verify_map(find_letter), space0)
            .map(|letter| Lexeme::Token(TokenKind::Letter(letter))),
        preceded('\\', alt((alpha1, any.take()))).map(Lexeme::Command),
        alt((
            "**".value('^'),
            ":=".value('='),
            ">=".value('≥'),
            "<=".value('≤'),
            "!=".value('≠'),
            "==".value('='),
            any,
        ))
        .map(|c| {
            Lexeme::Token(if is_parameter_letter(c) {
                TokenKind::Letter(c)
            } else {
                TokenKind::Symbol(c)
            })
        }),
    ))
    .parse_next(input)
}

/// Lexes an argument of `\frac`, which without braces is one character, as in `\frac12`.
fn parse_fraction_argument<'a>(
    input: &mut LocatingSlice<&'a str>,
) -> Result<Lexeme<'a>, EmptyError> {
    let digit = one_of('0'..='9').take().map(Lexeme::Number);
    alt((digit, one_of(('a'..='z', 'A'..='Z')).take().map(Lexeme::Letters), parse_lexeme))
        .parse_next(input)
}

/// The index of the opening bracket that matches the last of `tokens`, if that is a closing
/// bracket.
pub fn find_opening_index(tokens: &[Token]) -> Option<usize> {
    tokens.last().filter(|last| matches!(last.kind, TokenKind::Symbol(')' | ']' | '}')))?;
    let mut depth = 0;
    tokens.iter().rposition(|token| {
        depth += i32::from(matches!(token.kind, TokenKind::Symbol(')' | ']' | '}')));
        depth -= i32::from(matches!(token.kind, TokenKind::Symbol('(' | '[' | '{')));
        depth == 0
    })
}

/// Whether the token after `tokens` starts an argument of `\frac`.
pub fn expects_argument(tokens: &[Token]) -> bool {
    let end = find_opening_index(tokens).unwrap_or(tokens.len());
    tokens[..end].last().is_some_and(|token| token.kind == TokenKind::Fraction)
}

fn parse_number_literal(text: &str) -> Result<TokenKind, String> {
    let create_overflow_error =
        || "this number has too many digits: its power of 10 must be from -19 to 19".to_string();
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (integer_part, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if fraction.contains('.') {
        let digits = text.replace('.', "");
        return Err(format!("{text} has several points: if it means {digits}, leave them out"));
    }
    if mantissa == text
        && fraction.len() == 3
        && !integer_part.starts_with('0')
        && (1..=3).contains(&integer_part.len())
    {
        return Err(format!(
            "{text} is ambiguous: if it means {integer_part}{fraction}, leave out the point"
        ));
    }
    let digits = mantissa.chars().filter(char::is_ascii_digit).collect::<String>();
    let shift = exponent.parse::<i16>().map_err(|_| create_overflow_error())? as i32
        - fraction.len() as i32;
    let scale = 10u64.checked_pow(shift.unsigned_abs()).ok_or_else(create_overflow_error)?;
    let numerator =
        digits.parse::<u64>().ok().and_then(|n| n.checked_mul(if shift > 0 { scale } else { 1 }));
    Ok(TokenKind::Number {
        numerator: numerator.ok_or("this number is too large: its digits must fit in 64 bits")?,
        decimal_places: shift.min(0).unsigned_abs(),
        digit_count: (digits == text).then_some(text.len()),
    })
}

/// The token for the LaTeX command `name`, or `None` for a spacing or style command.
fn translate_latex_command(name: &str) -> Result<Option<TokenKind>, String> {
    Ok(Some(match name {
        "{" | "lbrace" => TokenKind::Symbol('{'),
        "}" | "rbrace" => TokenKind::Symbol('}'),
        "times" | "cdot" => TokenKind::Symbol('*'),
        "cup" => TokenKind::Symbol('∪'),
        "cap" => TokenKind::Symbol('∩'),
        "setminus" | "backslash" => TokenKind::Symbol('∖'),
        " " => TokenKind::Symbol('\\'),
        "ge" | "geq" | "geqslant" | "geqq" => TokenKind::Symbol('≥'),
        "le" | "leq" | "leqslant" | "leqq" => TokenKind::Symbol('≤'),
        "ne" | "neq" => TokenKind::Symbol('≠'),
        "lt" => TokenKind::Symbol('<'),
        "gt" => TokenKind::Symbol('>'),
        "equiv" => TokenKind::Symbol('≡'),
        "mod" | "bmod" | "pmod" => TokenKind::Word("mod".into()),
        "gcd" => TokenKind::Word("gcd".into()),
        "in" => TokenKind::Symbol('∈'),
        "mid" => TokenKind::Symbol('|'),
        "forall" => TokenKind::Word("for".into()),
        "coloneqq" => TokenKind::Symbol('='),
        "dots" | "ldots" | "cdots" | "dotsc" | "dotsb" | "dotso" => TokenKind::Ellipsis,
        "frac" | "dfrac" | "tfrac" => TokenKind::Fraction,
        "(" | ")" | "[" | "]" | "," | ";" | ":" | "!" | "quad" | "qquad" | "left" | "right"
        | "big" | "bigl" | "bigr" | "Big" | "Bigl" | "Bigr" | "mathcal" | "mathrm"
        | "displaystyle" => {
            return Ok(None);
        }
        "infty" => return Err(INFINITE_SET_MESSAGE.into()),
        _ => return Err(format!("the LaTeX command \\{name} is not understood here")),
    }))
}

pub fn tokenize(text: &str) -> Result<Vec<Token>, NotationError> {
    if let Some((index, _)) = text.char_indices().nth(MAX_LENGTH) {
        let message = format!("the text is too long: the limit is {MAX_LENGTH} characters");
        return Err(NotationError::new(message, index..text.len()));
    }
    let normalized = NormalizedText::new(text);
    let mut input = LocatingSlice::new(normalized.text.as_str());
    let (mut tokens, mut follows_space) = (Vec::new(), false);
    loop {
        let (is_argument, token_count) = (expects_argument(&tokens), tokens.len());
        let lexer = if is_argument { parse_fraction_argument } else { parse_lexeme };
        let Ok((lexeme, span)) = lexer.with_span().parse_next(&mut input) else { break };
        let create_error =
            |message| NotationError::new(message, normalized.to_source_span(span.clone()));
        let mut push = |kind, span| {
            let follows_space = std::mem::take(&mut follows_space) && !is_argument;
            tokens.push(Token {
                kind,
                span: normalized.to_source_span(span),
                follows_space,
                depth: 0,
            });
        };
        let kind = match lexeme {
            Lexeme::Space => None,
            Lexeme::Token(kind) => Some(kind),
            Lexeme::Number(text) => Some(parse_number_literal(text).map_err(create_error)?),
            Lexeme::Command(name) => translate_latex_command(name).map_err(create_error)?,
            Lexeme::Text(words) => {
                for word in words.split_whitespace() {
                    let kind = if word == "and" {
                        TokenKind::Conjunction
                    } else {
                        TokenKind::Word(word.into())
                    };
                    push(kind, span.clone());
                }
                continue;
            }
            Lexeme::Letters("union") => Some(TokenKind::Symbol('∪')),
            Lexeme::Letters("to") => Some(TokenKind::Range),
            Lexeme::Letters("and" | "or") => Some(TokenKind::Conjunction),
            Lexeme::Letters(word) if is_word(word) => Some(TokenKind::Word(word.into())),
            Lexeme::Letters(letters) => {
                span.clone()
                    .zip(letters.chars())
                    .for_each(|(index, c)| push(TokenKind::Letter(c), index..index + 1));
                None
            }
        };
        match kind {
            Some(kind) => push(kind, span),
            None => follows_space = follows_space || tokens.len() == token_count,
        }
        if let [argument @ Token { kind: TokenKind::Number { .. } | TokenKind::Letter(_), .. }] =
            &tokens[token_count..]
            && is_argument
        {
            let [open, close] =
                ['{', '}'].map(|c| Token { kind: TokenKind::Symbol(c), ..argument.clone() });
            tokens.insert(token_count, open);
            tokens.push(close);
        }
    }
    let mut tokens = resolve_latex_spaces(&tokens);
    // Between two sets, the letter U is the ASCII form of ∪.
    for index in 2..tokens.len() {
        if tokens[index - 2] == '}'
            && tokens[index - 1].kind == TokenKind::Letter('U')
            && tokens[index] == '{'
        {
            tokens[index - 1].kind = TokenKind::Symbol('∪');
        }
    }
    match_brackets(&mut tokens)?;
    Ok(tokens)
}

/// `~` and `\ ` are spaces in LaTeX, but `1~5` may be a range and `{1..5} \ {3}` is a difference.
/// Keeps them as symbols in those positions, and converts the others to whitespace.
fn resolve_latex_spaces(tokens: &[Token]) -> Vec<Token> {
    use TokenKind::*;
    let (mut resolved, mut follows_space) = (Vec::<Token>::new(), false);
    for (index, token) in tokens.iter().enumerate() {
        let previous = resolved.last().map(|token| &token.kind);
        let next = tokens.get(index + 1).map(|token| &token.kind);
        let follows_term =
            matches!(previous, Some(Number { .. } | Letter(_) | Symbol(')' | ']' | '}')));
        let kind = match (&token.kind, next) {
            (Symbol('~'), Some(Symbol('('))) if previous == Some(&Symbol('}')) => None,
            (
                Symbol('~'),
                None | Some(Number { .. } | Letter(_) | Fraction | Symbol('(' | '{')),
            ) if follows_term => Some(Symbol('~')),
            (Symbol('\\'), Some(Symbol('{'))) if follows_term => Some(Symbol('∖')),
            (Symbol('\\'), Some(Number { .. } | Letter(_)))
                if follows_term && token.follows_space =>
            {
                Some(Symbol('∖'))
            }
            (Symbol('~'), _) | (Symbol('\\'), Some(_)) => None,
            (kind, _) => Some(kind.clone()),
        };
        let follows_latex_space = std::mem::replace(&mut follows_space, kind.is_none());
        resolved.extend(kind.map(|kind| Token {
            kind,
            follows_space: token.follows_space || follows_latex_space,
            ..token.clone()
        }));
    }
    resolved
}

/// Checks that brackets match, normalizes them to parentheses, and sets each token's `depth`.
fn match_brackets(tokens: &mut [Token]) -> Result<(), NotationError> {
    let mut open_brackets: Vec<(char, Range<usize>)> = Vec::new();
    for token in tokens {
        token.depth = open_brackets.len();
        match token.kind {
            TokenKind::Symbol('(' | '[' | '{') if open_brackets.len() == MAX_NESTING => {
                return Err(
                    token.create_error(format!("brackets may nest at most {MAX_NESTING} deep"))
                );
            }
            TokenKind::Symbol(bracket @ ('(' | '[' | '{')) => {
                open_brackets.push((bracket, token.span.clone()));
                token.kind = TokenKind::Symbol('(');
            }
            TokenKind::Symbol(bracket @ (')' | ']' | '}')) => {
                match (open_brackets.pop().map(|entry| entry.0), bracket) {
                    (Some('('), ')') | (Some('['), ']') | (Some('{'), '}') => {
                        (token.kind, token.depth) = (TokenKind::Symbol(')'), open_brackets.len());
                    }
                    (Some(other), _) => {
                        return Err(token.create_error(format!(
                            "the bracket {bracket} does not match {other}"
                        )));
                    }
                    (None, _) => {
                        return Err(
                            token.create_error(format!("the bracket {bracket} was never opened"))
                        );
                    }
                }
            }
            _ => {}
        }
    }
    open_brackets.pop().map_or(Ok(()), |(bracket, span)| {
        Err(NotationError::new(format!("the bracket {bracket} is never closed"), span))
    })
}
