//! The statement of a theorem for one residue class of n.

use super::Track;
use crate::game::{Formula, Mark, PassRule, Strip};
use crate::keyed::Keyed;
use crate::theory::blocks::{BlockWord, Class};

/// A statement about every game of a family whose n lies in one class. It asserts that
///
/// - every move is positive and no exponent is negative,
/// - the strips and their outcomes equal the block words `strips` and `outcomes`,
/// - their pre-periods are the least, as are their periods unless quadratic, and
/// - each kind of mark occurs exactly where its block word has a 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// The moves, in any order; they may coincide.
    pub moves: Vec<Formula>,
    /// The rule for when the pass is legal.
    pub pass_rule: PassRule,
    /// The values of n to which the claim applies.
    pub class: Class,
    /// The Grundy values of each strip of the pass rule.
    pub strips: Keyed<Strip, BlockWord>,
    /// Each strip as a word with 1 at the P-positions, and 0 at the N-positions.
    pub outcomes: Keyed<Strip, BlockWord>,
    /// Each kind of mark of the pass rule, as a word with 1 at the marked heaps and 0 elsewhere.
    pub marks: Keyed<Mark, BlockWord>,
}

impl Claim {
    /// Returns the block word of a strip's values or outcomes.
    ///
    /// # Panics
    /// If the claim has no word for the strip of `track`.
    pub fn word(&self, track: Track) -> &BlockWord {
        match track {
            Track::Values(strip) => &self.strips[strip],
            Track::Outcomes(strip) => &self.outcomes[strip],
        }
    }

    /// Returns the name of the parameter.
    ///
    /// # Panics
    /// If `moves` is empty.
    pub fn letter(&self) -> char {
        self.moves[0].letter()
    }
}
