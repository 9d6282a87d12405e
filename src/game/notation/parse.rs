//! Runs the parser's stages in order to produce a [`Family`].

use super::lexer::{TokenKind, tokenize};
use super::{ambiguous_digits, condition, list};
use crate::game::family::{Family, NotationError};
use std::str::FromStr;

/// The maximum number of parameters in a family.
pub const MAX_PARAMETERS: usize = 8;

impl FromStr for Family {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse_family(text).map_err(|error| error.with_character_position(text))
    }
}

fn parse_family(text: &str) -> Result<Family, NotationError> {
    let tokens = tokenize(text)?;
    let (set, conditions) = condition::split_conditions(&tokens, text)?;
    let body = list::extract_body(set);
    ambiguous_digits::reject_ambiguous_exponent(body, text)?;
    let sets = list::parse_union(body, body.len() == set.len(), text)?;
    let mut parameters = Vec::new();
    for token in body {
        if let TokenKind::Letter(letter) = token.kind
            && !parameters.contains(&letter)
        {
            if parameters.len() == MAX_PARAMETERS {
                return Err(token
                    .create_error(format!("a family may have at most {MAX_PARAMETERS} letters")));
            }
            parameters.push(letter);
        }
    }
    let family = Family::new(text, sets, parameters, conditions);
    // Links store the canonical form, which may exceed the length or nesting limit even if the
    // source text does not.
    tokenize(&family.to_string())
        .map_err(|error| NotationError { span: 0..text.len(), ..error })?;
    Ok(family)
}
