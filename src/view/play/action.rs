//! The actions of the Play view.

use super::PlayView;
use super::record::{
    FIRST_PLAYER_MENU, MatchRecord, OPPONENT_MENU, parse_heap_size, parse_move, parse_moves,
};
use crate::theory::play::Move;
use crate::view::context::ViewContext;
use crate::view::fields::{CHECKBOX_CHOICES, ParseResult, parse_choice};

/// A change to the [`PlayView`].
pub enum PlayAction {
    /// Sets the initial heap size. `None` selects the automatic size.
    SetHeapSize(Option<u64>),
    SetHumanOpponent(bool),
    SetFirstPlayer(usize),
    SetHints(bool),
    ClearMoves,
    SetMoves(Vec<Move>),
    /// Restores the record of another game or setup, if the link has one.
    RestoreSuspended(Option<MatchRecord>),
    PlayMove(Move),
    NewGame,
    Undo,
}

impl PlayAction {
    pub fn parse(key: &str, value: &str) -> ParseResult<Self> {
        Ok(Some(match key {
            "pile" => Self::SetHeapSize(parse_heap_size(value)?),
            "opponent" => Self::SetHumanOpponent(OPPONENT_MENU.parse_value(value)?),
            "first" => Self::SetFirstPlayer(FIRST_PLAYER_MENU.parse_value(value)?),
            "hints" => Self::SetHints(parse_choice(key, value, CHECKBOX_CHOICES)?),
            "moves" if value.is_empty() => Self::ClearMoves,
            "moves" => Self::SetMoves(parse_moves(value)?),
            "suspended" if value.is_empty() => Self::RestoreSuspended(None),
            "suspended" => match MatchRecord::decode(value)? {
                Some(record) => Self::RestoreSuspended(Some(record)),
                None => Self::SetMoves(Vec::new()),
            },
            "move" => Self::PlayMove(parse_move(value)?),
            "new-game" => Self::NewGame,
            "undo" => Self::Undo,
            _ => return Ok(None),
        }))
    }
}

impl PlayView {
    /// Fails if a move is illegal, or if the moves cannot be stored.
    pub fn apply_action(&mut self, action: PlayAction, context: ViewContext) -> Result<(), String> {
        match action {
            PlayAction::SetHeapSize(heap_size) => self.setup.heap_size = heap_size,
            PlayAction::SetHumanOpponent(is_human) => self.setup.has_human_opponent = is_human,
            PlayAction::SetFirstPlayer(player) => self.setup.first_player = player,
            PlayAction::SetHints(shows_hints) => self.shows_hints = shows_hints,
            PlayAction::ClearMoves => (self.record, self.discarded_record) = (None, None),
            PlayAction::SetMoves(moves) if moves.is_empty() => self.record = None,
            // A link's moves belong to the requested game, which may not be displayed yet.
            PlayAction::SetMoves(moves) => {
                let game =
                    context.controls.build_game().map_err(|_| "its moves belong to no game")?;
                self.store_moves(&game, moves)?;
            }
            PlayAction::RestoreSuspended(record) => self.record = record.or(self.record.take()),
            PlayAction::PlayMove(played) => self.play_move(played, context)?,
            PlayAction::NewGame => self.start_new_game(context.displayed.analysis.game()),
            PlayAction::Undo => self.undo(context)?,
        }
        Ok(())
    }
}
