//! One concrete game: a set of moves and a pass rule.

use super::{Mark, PassRule, Strip};
use crate::text::{Text, ToText, math};
use std::fmt;

/// The maximum number of moves in a set.
pub const MAX_MOVES: usize = 250;
/// The maximum move size.
pub const MAX_MOVE: u64 = 10u64.pow(15);
/// The maximum heap size in a query.
pub const MAX_HEAP: u64 = 10u64.pow(18);

/// The reason why a set of moves is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameError {
    /// The set has no moves.
    #[error("the set is empty: a game needs at least one move")]
    Empty,
    /// A move is 0.
    #[error("a move size must be at least 1")]
    Zero,
    /// A move exceeds [`MAX_MOVE`].
    #[error("a move size may be at most 10^15")]
    TooLarge,
    /// The set has more than [`MAX_MOVES`] moves.
    #[error("a set may have at most {MAX_MOVES} moves")]
    TooMany,
}

/// A subtraction game with one pass or none. It displays as its set, such as `{2, 12, 14}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    moves: Vec<u64>,
    pass_rule: PassRule,
}

impl Game {
    /// Creates a game from `moves`, which may be unsorted and contain duplicates.
    pub fn new(
        moves: impl IntoIterator<Item = u64>,
        pass_rule: PassRule,
    ) -> Result<Self, GameError> {
        Self::from_vec(moves.into_iter().collect(), pass_rule)
    }

    #[inline(always)]
    pub(super) fn from_vec(mut moves: Vec<u64>, pass_rule: PassRule) -> Result<Self, GameError> {
        if !moves.is_sorted_by(|previous, next| previous < next) {
            moves.sort_unstable();
            moves.dedup();
        }
        match moves[..] {
            [] => Err(GameError::Empty),
            [0, ..] => Err(GameError::Zero),
            [.., largest] if largest > MAX_MOVE => Err(GameError::TooLarge),
            _ if moves.len() > MAX_MOVES => Err(GameError::TooMany),
            _ => Ok(Self { moves, pass_rule }),
        }
    }

    /// The subtraction set S, ascending.
    pub fn moves(&self) -> &[u64] {
        &self.moves
    }

    /// min S.
    pub fn min_move(&self) -> u64 {
        self.moves[0]
    }

    /// max S.
    pub fn max_move(&self) -> u64 {
        self.moves[self.moves.len() - 1]
    }

    /// The rule that determines where the pass is legal.
    pub fn pass_rule(&self) -> PassRule {
        self.pass_rule
    }

    /// The minimum heap from which the pass is legal, or `None` without a pass.
    pub fn first_pass(&self) -> Option<u64> {
        self.pass_rule.first_pass(self.min_move())
    }

    /// The game's strips, G(x,0) first.
    pub fn strips(&self) -> &'static [Strip] {
        self.pass_rule.strips()
    }

    /// The strip of the starting position, which the block word describes.
    pub fn main_strip(&self) -> Strip {
        self.pass_rule.main_strip()
    }

    /// The kinds of mark that the game has.
    pub fn marks(&self) -> impl Iterator<Item = Mark> + Clone + use<> {
        self.pass_rule.marks()
    }

    /// The heaps x − s that one move reaches from `x`.
    pub fn options(&self, x: u64) -> impl Iterator<Item = u64> {
        self.moves.iter().map_while(move |&s| x.checked_sub(s))
    }

    /// The heaps x + s from which one move reaches `x`.
    ///
    /// # Panics
    /// With overflow checks, if x + s exceeds `u64::MAX`. No `x` up to [`MAX_HEAP`] does.
    pub fn successors(&self, x: u64) -> impl Iterator<Item = u64> {
        self.moves.iter().map(move |&s| x + s)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(&self.moves).finish()
    }
}

impl ToText for Game {
    fn to_text(&self) -> Text {
        math![self.to_string()]
    }
}
