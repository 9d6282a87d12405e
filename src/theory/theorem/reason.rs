//! The reasons why a class is not derived, and the associated limits.

use crate::game::{Fault, Formula};
use crate::text::{Text, ToText, math, text};
use crate::theory::checker::Refusal;
use std::fmt;

/// The maximum absolute slope, intercept or denominator of a move.
pub const MAX_COEFFICIENT: u64 = 1_000_000;
/// The maximum modulus of a class.
pub const MAX_MODULUS: u64 = 1000;
/// The maximum number of exceptions in a theorem.
pub const MAX_EXCEPTIONS: usize = 2000;

/// Why a class is open. It displays as a clause that can follow "not derived:".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The moves are not a fixed list of linear formulas.
    Moves(Fault),
    /// This move decreases as this parameter increases.
    Shrinks(Formula, char),
    /// This move's slope, intercept or denominator is too large.
    Coefficient(Formula),
    /// No value of this parameter makes all moves integers.
    NeverWhole(char),
    /// The search exceeded a limit before it found a loop.
    NoLoop,
    /// The derivation's budget was exhausted before the class was started.
    Budget,
    /// The class would have to be split beyond the maximum modulus.
    Modulus,
    /// The formulas' threshold would leave more than the maximum number of exceptions.
    Exceptions,
    /// The checker rejected the search's claim.
    Refused(Refusal),
}

impl Reason {
    /// Returns whether this reason implies that no n ≥ 1 gives a game.
    pub(super) fn excludes_every_n(&self) -> bool {
        match self {
            Self::NeverWhole(_) => true,
            Self::Moves(error) => error.is_invalid_move(),
            Self::Shrinks(formula, _) => formula.numerator(0) + formula.numerator(1) <= 0,
            _ => false,
        }
    }
}

impl ToText for Reason {
    fn to_text(&self) -> Text {
        match self {
            Self::Moves(error) => error.to_text(),
            Self::Shrinks(formula, letter) => {
                let n = math![letter];
                let consequence = text!["so it is positive for only finitely many ", n];
                text!["the move ", formula, " shrinks as ", n, " grows, ", consequence]
            }
            Self::Coefficient(formula) => {
                let largest = math!["10", Text::exponent(u64::from(MAX_COEFFICIENT.ilog10()))];
                text!["the move ", formula, " has a coefficient above ", largest]
            }
            Self::NeverWhole(letter) => text!["no ", math![letter], " makes all moves whole"],
            Self::NoLoop => text!["no loop closes in blocks and bands that the search can follow"],
            Self::Budget => text!["the family has more classes than the search takes on"],
            Self::Modulus => text!["it needs a modulus above ", MAX_MODULUS],
            Self::Exceptions => text!["it has more than ", MAX_EXCEPTIONS, " exceptions"],
            Self::Refused(refusal) => text![refusal.to_string()],
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_text().fmt(f)
    }
}
