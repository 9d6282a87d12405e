//! Perfect play on one heap, with one pass that the two players share.
//!
//! Whoever has no move loses. A position is lost for the player to move exactly when its Grundy
//! value is 0, so a perfect player moves to a 0 whenever there is one.
//!
//! ```
//! use nimscope::game::{Game, PassRule, Strip};
//! use nimscope::theory::{Analysis, play::{Move, Position}};
//!
//! let analysis = Analysis::new(Game::new([2, 12, 14], PassRule::Nonempty)?);
//! let position = Position { heap: 4, strip: Strip::G1 };
//! assert_eq!(position.best_move(&analysis), Some(Move::Pass));
//! # Ok::<(), nimscope::game::GameError>(())
//! ```

use super::Analysis;
use crate::game::Value;

pub use crate::game::{Move, Position};

impl Position {
    /// The Grundy value, if it is known.
    ///
    /// # Panics
    /// If the game does not have this position's strip.
    pub fn value(self, analysis: &Analysis) -> Option<Value> {
        analysis.strip(self.strip).get(self.heap)
    }

    /// Returns a winning move or, in a P-position, the smallest move, which prolongs the game.
    /// Returns `None` if the game is over or the position's value is not known.
    ///
    /// # Panics
    /// If the game does not have this position's strip.
    pub fn best_move(self, analysis: &Analysis) -> Option<Move> {
        self.value(analysis)?;
        let options = || self.options(analysis.game());
        let winning = options().filter(|(_, next)| next.value(analysis) == Some(0));
        winning.min_by_key(|(_, next)| next.heap).or(options().next()).map(|(best, _)| best)
    }
}

/// One move of a game that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The player who moved: 0 or 1.
    pub player: usize,
    /// The position before the move.
    pub from: Position,
    /// The move.
    pub played: Move,
    /// The position after it.
    pub to: Position,
}

/// A game in progress between players 0 and 1.
#[derive(Clone, Debug)]
pub struct Match<'a> {
    /// The game and its values.
    pub analysis: &'a Analysis,
    /// The initial heap size.
    pub pile: u64,
    /// The moves so far.
    pub turns: Vec<Turn>,
    /// The player who moves next, and who has lost if there is no move.
    pub to_move: usize,
}

impl<'a> Match<'a> {
    /// Starts a game on a heap of size `heap` with the pass available. `first_player` is 0 or 1.
    pub fn new(analysis: &'a Analysis, heap: u64, first_player: usize) -> Self {
        Self { analysis, pile: heap, turns: Vec::new(), to_move: first_player }
    }

    /// The current position.
    pub fn position(&self) -> Position {
        let strip = self.analysis.game().pass_rule().main_strip();
        self.turns.last().map_or(Position { heap: self.pile, strip }, |turn| turn.to)
    }

    /// Applies the move `played`. Returns `None`, and changes nothing, if it is illegal.
    pub fn play(&mut self, played: Move) -> Option<()> {
        let from = self.position();
        let to = from.after(played, self.analysis.game())?;
        self.turns.push(Turn { player: self.to_move, from, played, to });
        self.to_move = 1 - self.to_move;
        Some(())
    }

    /// Returns the winner, or `None` while a move remains.
    pub fn winner(&self) -> Option<usize> {
        self.position().options(self.analysis.game()).next().is_none().then_some(1 - self.to_move)
    }
}
