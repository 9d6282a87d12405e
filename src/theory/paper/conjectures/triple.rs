//! A set of three small moves.

use crate::game::{Game, PassRule};
use num_integer::gcd;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Moves s1 < s2 < s3. Triples are ordered by s3, then s2, then s1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "[u64; 3]", try_from = "[u64; 3]")]
pub struct Triple {
    pub(super) s3: usize,
    pub(super) s2: usize,
    pub(super) s1: usize,
}

impl Triple {
    /// The largest s3.
    pub const MAX: u64 = 10_000;

    /// Returns the triple of `moves`, or `None` unless 1 ≤ s1 < s2 < s3 ≤ [`MAX`](Self::MAX).
    pub fn new(moves: [u64; 3]) -> Option<Self> {
        let [s1, s2, s3] = moves;
        let is_valid = 0 < s1 && s1 < s2 && s2 < s3 && s3 <= Self::MAX;
        is_valid.then_some(Self { s1: s1 as usize, s2: s2 as usize, s3: s3 as usize })
    }

    /// s1, s2 and s3.
    pub fn moves(self) -> [u64; 3] {
        [self.s1, self.s2, self.s3].map(|s| s as u64)
    }

    /// Whether s3 = s1 + s2, as in Conjecture 2.
    pub fn is_sum(self) -> bool {
        self.s3 == self.s1 + self.s2
    }

    /// Whether s2 > 2·s1 and 0 < 2·|s3 − s1 − s2| < s1. Conjecture 1 on the loop is proved for
    /// every other triple.
    pub fn is_near_additive(self) -> bool {
        is_near_additive(self.moves())
    }

    /// Whether Ward's conjecture holds here, given the least `period` of G(x,0): unless
    /// s3 = s1 + s2, `period` is the gcd of those sums of two moves that it divides.
    pub fn satisfies_ward(self, period: u64) -> bool {
        let sums = Sum::ALL.map(|sum| sum.of(self));
        // Most periods equal a sum, which needs no division. The gcd of no sums is 0.
        self.is_sum()
            || sums.contains(&period)
            || sums.into_iter().filter(|sum| sum.is_multiple_of(period)).fold(0, gcd) == period
    }

    /// Returns the number of triples with s3 ≤ `max`.
    pub fn count(max: u64) -> u64 {
        max * max.saturating_sub(1) * max.saturating_sub(2) / 6
    }

    /// The game with these moves.
    pub fn game(self, rule: PassRule) -> Game {
        Game::new(self.moves(), rule)
            .expect("moves up to `Triple::MAX` must be within a game's limits")
    }
}

/// [`Triple::is_near_additive`] for ascending moves of any size.
pub(super) fn is_near_additive([s1, s2, s3]: [u64; 3]) -> bool {
    let distance = s3.abs_diff(s1 + s2);
    s2 > 2 * s1 && 0 < distance && 2 * distance < s1
}

/// A sum of two different moves of a triple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sum {
    /// s1 + s2.
    S1S2,
    /// s1 + s3.
    S1S3,
    /// s2 + s3.
    S2S3,
}

impl Sum {
    /// All three, ascending.
    pub const ALL: [Self; 3] = [Self::S1S2, Self::S1S3, Self::S2S3];

    /// Returns the 1-based indices of the two summed moves.
    pub fn indices(self) -> [usize; 2] {
        match self {
            Self::S1S2 => [1, 2],
            Self::S1S3 => [1, 3],
            Self::S2S3 => [2, 3],
        }
    }

    /// Returns the sum for `triple`.
    pub fn of(self, triple: Triple) -> u64 {
        self.indices().iter().map(|index| triple.moves()[index - 1]).sum()
    }
}

impl From<Triple> for [u64; 3] {
    fn from(triple: Triple) -> Self {
        triple.moves()
    }
}

impl TryFrom<[u64; 3]> for Triple {
    type Error = &'static str;

    fn try_from(moves: [u64; 3]) -> Result<Self, Self::Error> {
        Self::new(moves).ok_or("the moves must ascend from 1 to 10,000")
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.moves()).finish()
    }
}
