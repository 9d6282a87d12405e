//! The record of a match, and its encoding in links.

use crate::game::Game;
use crate::theory::play::Move;
use crate::view::fields::{Menu, parse_number_field};

/// More moves would not fit in a link.
const MAX_MOVE_COUNT: usize = 1000;
/// The value of the key `pile` that selects the automatic heap size.
const AUTO_HEAP_SIZE: &str = "auto";

pub const OPPONENT_MENU: Menu<bool> = Menu {
    key: "opponent",
    options: &[
        ("computer", false, "Against the computer"),
        ("person", true, "Against a second person"),
    ],
};
pub const FIRST_PLAYER_MENU: Menu<usize> =
    Menu { key: "first", options: &[("you", 0, "I start"), ("opponent", 1, "They start")] };

/// The initial conditions of a match.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MatchSetup {
    /// `None` for the automatic heap size, which depends on the game.
    pub heap_size: Option<u64>,
    pub has_human_opponent: bool,
    pub first_player: usize,
}

/// The human moves of a match, with its game and setup.
pub struct MatchRecord {
    game: Game,
    setup: MatchSetup,
    pub moves: Vec<Move>,
}

impl MatchRecord {
    /// `None` if `moves` is empty, and an error if it is too long for a link.
    pub fn new(game: &Game, setup: MatchSetup, moves: Vec<Move>) -> Result<Option<Self>, String> {
        if moves.len() > MAX_MOVE_COUNT {
            return Err(format!("A game may last {MAX_MOVE_COUNT} moves. Choose a smaller heap."));
        }
        Ok((!moves.is_empty()).then(|| Self { game: game.clone(), setup, moves }))
    }

    pub fn belongs_to(&self, game: &Game, setup: MatchSetup) -> bool {
        (&self.game, self.setup) == (game, setup)
    }

    /// The value of the key `suspended`, such as `2-24-26_nonempty_auto_computer_you_2-pass`.
    pub fn encode(&self) -> String {
        let set: Vec<_> = self.game.moves().iter().map(u64::to_string).collect();
        format!(
            "{}_{}_{}_{}_{}_{}",
            set.join("-"),
            self.game.pass_rule(),
            self.setup.heap_size.map_or(AUTO_HEAP_SIZE.into(), |heap_size| heap_size.to_string()),
            OPPONENT_MENU.get_name(self.setup.has_human_opponent),
            FIRST_PLAYER_MENU.get_name(self.setup.first_player),
            format_moves(&self.moves),
        )
    }

    /// The inverse of [`encode`](Self::encode).
    pub fn decode(text: &str) -> Result<Option<Self>, String> {
        let [set, pass, heap_size, opponent, first, moves] =
            text.split('_').collect::<Vec<_>>()[..]
        else {
            return Err("suspended must be set_pass_pile_opponent_first_moves".into());
        };
        let set: Vec<_> = set
            .split('-')
            .map(|text| parse_number_field("a move", text))
            .collect::<Result<_, _>>()?;
        let pass_rule = pass.parse().map_err(|error| format!("{error}"))?;
        let game = Game::new(set, pass_rule).map_err(|error| error.to_string())?;
        let setup = MatchSetup {
            heap_size: parse_heap_size(heap_size)?,
            has_human_opponent: OPPONENT_MENU.parse_value(opponent)?,
            first_player: FIRST_PLAYER_MENU.parse_value(first)?,
        };
        Self::new(&game, setup, parse_moves(moves)?)
    }
}

/// `None` for `auto` and for blank `text`.
pub fn parse_heap_size(text: &str) -> Result<Option<u64>, String> {
    let is_auto = text.trim().is_empty() || text.trim().eq_ignore_ascii_case(AUTO_HEAP_SIZE);
    if is_auto { Ok(None) } else { parse_number_field("the heap", text).map(Some) }
}

/// Formats a move as a field value.
pub fn format_move(played: Move) -> String {
    match played {
        Move::Take(move_size) => move_size.to_string(),
        Move::Pass => "pass".into(),
    }
}

pub fn parse_move(text: &str) -> Result<Move, String> {
    if text == "pass" { Ok(Move::Pass) } else { parse_number_field("a move", text).map(Move::Take) }
}

pub fn format_moves(moves: &[Move]) -> String {
    moves.iter().map(|&played| format_move(played)).collect::<Vec<_>>().join("-")
}

pub fn parse_moves(text: &str) -> Result<Vec<Move>, String> {
    text.split_terminator('-').map(parse_move).collect()
}
