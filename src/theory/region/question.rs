//! The input of a derivation, and the reasons why it has no result.

use super::checker::RegionRefusal;
use super::form::{Form, MAX_REGION_PARAMETERS};
use crate::game::{Bindings, Family, NotationError, PassRule};

/// The maximum magnitude of a move's coefficients and constant, which keeps sums within 64 bits.
const MAX_MOVE_COEFFICIENT: u64 = 1_000_000_000;

/// The reason why no region was found. The message has no final full stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegionError {
    /// The bindings do not give a game.
    #[error(transparent)]
    InvalidGame(#[from] NotationError),
    /// An item of the set is not a fixed number of affine forms with integer coefficients.
    #[error(
        "{0} is not linear, and a region needs a fixed number of moves, each linear in the letters with integer coefficients"
    )]
    NotLinear(String),
    /// The set has more than [`MAX_REGION_PARAMETERS`] parameters. A plain set has one per move.
    #[error("a region has at most {MAX_REGION_PARAMETERS} letters, and this set needs {0}")]
    TooManyParameters(usize),
    /// G(x,0) did not repeat within this number of runs.
    #[error("G(x,0) does not repeat within {0} runs whose lengths are linear in the letters")]
    NoLoop(usize),
    /// As [`NoLoop`](Self::NoLoop), for a game in which one move is the sum of two others.
    #[error(
        "G(x,0) does not repeat within {0} runs whose lengths are linear in the letters. One move is the sum of two others, so the period can be quadratic in the moves: try a family in one letter, such as {{n, 2n+1, 3n+1}}"
    )]
    NoAdditiveLoop(usize),
    /// A move has a coefficient or a constant above 10^9.
    #[error("a move has a coefficient or a constant above 10^9; write it as a letter")]
    CoefficientTooLarge,
    /// A word was found, but its inequalities could not be reduced in 128-bit arithmetic.
    #[error("the inequalities of the region overflow 128-bit arithmetic")]
    Overflow,
    /// A word was found, but the checker did not accept it.
    #[error("the checker did not accept the word: {0}")]
    Refused(#[from] RegionRefusal),
}

/// A game whose moves are affine forms, and the point around which to derive a region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionQuestion {
    /// The parameters, in alphabetical order.
    pub parameters: Vec<char>,
    /// The moves.
    pub moves: Vec<Form>,
    /// The value of each parameter. The region contains this point.
    pub point: Bindings,
    /// The pass rule.
    pub pass_rule: PassRule,
}

impl RegionQuestion {
    /// Reads the moves of `family` as forms. A set without parameters gets a, b, c, … for its
    /// ascending moves.
    pub fn new(
        family: &Family,
        bindings: &Bindings,
        pass_rule: PassRule,
    ) -> Result<Self, RegionError> {
        let game = family.game(bindings, pass_rule)?;
        let (point, moves) = if family.parameters().is_empty() {
            let move_count = game.moves().len();
            if move_count > MAX_REGION_PARAMETERS {
                return Err(RegionError::TooManyParameters(move_count));
            }
            let point: Bindings = ('a'..).zip(game.moves().iter().copied()).collect();
            let moves = point.keys().map(|&parameter| parameter.into()).collect();
            (point, moves)
        } else {
            let mut point = bindings.clone();
            point.retain(|parameter, _| family.parameters().contains(parameter));
            let moves = read_moves(family, &point)?;
            (point, moves)
        };
        Ok(Self { parameters: point.keys().copied().collect(), moves, point, pass_rule })
    }
}

/// The distinct moves of `family`, in source order.
fn read_moves(family: &Family, point: &Bindings) -> Result<Vec<Form>, RegionError> {
    let narrow = |number: i128| {
        let is_in_range = number.unsigned_abs() <= MAX_MOVE_COEFFICIENT.into();
        is_in_range.then_some(number as i64).ok_or(RegionError::CoefficientTooLarge)
    };
    let affine_moves = family.to_affine_moves(point);
    let mut moves = Vec::new();
    for affine_move in affine_moves.map_err(|item| RegionError::NotLinear(item.to_string()))? {
        let mut form = Form::from(narrow(affine_move.constant)?);
        for (parameter, coefficient) in affine_move.coefficients {
            form = form + Form::from(parameter) * narrow(coefficient)?;
        }
        if !moves.contains(&form) {
            moves.push(form);
        }
    }
    Ok(moves)
}
