//! A position of a game, and its legal moves.

use super::{Game, Strip};

/// What a player does on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Subtracts the given amount from the heap.
    Take(u64),
    /// Uses the one-time pass.
    Pass,
}

/// A heap size and its strip: [`Strip::G1`] while the pass is available, [`Strip::G0`] otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The heap size.
    pub heap: u64,
    /// Whether the pass is available.
    pub strip: Strip,
}

impl Position {
    /// Each legal move with its resulting position, by ascending move size and with the pass last.
    pub fn options(self, game: &Game) -> impl Iterator<Item = (Move, Self)> {
        let take = move |heap| (Move::Take(self.heap - heap), Self { heap, ..self });
        let pass = self.after_pass(game).map(|next| (Move::Pass, next));
        game.options(self.heap).map(take).chain(pass)
    }

    /// The position after the pass, or `None` if passing is illegal here.
    pub fn after_pass(self, game: &Game) -> Option<Self> {
        let strip = self.strip.after_pass()?;
        (self.heap >= game.first_pass()?).then_some(Self { strip, ..self })
    }

    /// The position after `played`, or `None` if that move is illegal.
    pub fn after(self, played: Move, game: &Game) -> Option<Self> {
        self.options(game).find(|&(legal, _)| legal == played).map(|(_, next)| next)
    }
}
