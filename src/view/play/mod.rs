//! The Play view: a match of the displayed game, against the computer or a second person.
//!
//! Only human moves are stored. The computer's moves are deterministic, so Undo removes one stored
//! move and a link replays the match. The moves are stored with their game and setup, and apply
//! only while both match: a typo in an input suspends them, and correcting it restores them. A link
//! stores suspended moves under the key `suspended`, so that they survive a reload.

mod action;
mod exports;
mod markup;
mod record;

pub use action::PlayAction;

use super::context::ViewContext;
use super::fields::{CHECKBOX_CHOICES, Field, MenuHtml, get_choice_name, make_field};
use super::gesture::{Canvas, Gesture, GestureResponse};
use super::views::View;
use crate::figure::strips::StripsRenderer;
use crate::figure::{Colouring, Figure, play};
use crate::game::{Game, Strip};
use crate::theory::play::{Match, Move, Position};
use maud::{Markup, html};
use record::{FIRST_PLAYER_MENU, MatchRecord, MatchSetup, OPPONENT_MENU, format_moves};

/// The index of the player that the computer controls.
const COMPUTER_PLAYER: usize = 1;

#[derive(Default)]
pub struct PlayView {
    setup: MatchSetup,
    shows_hints: bool,
    record: Option<MatchRecord>,
    /// The record that New game discarded, for Undo to restore.
    discarded_record: Option<MatchRecord>,
}

impl PlayView {
    fn player_names(&self) -> [&'static str; 2] {
        if self.setup.has_human_opponent {
            ["Player 1", "Player 2"]
        } else {
            ["You", "The computer"]
        }
    }

    /// Returns the stored moves if they belong to `game` and the current setup.
    fn get_recorded_moves(&self, game: &Game) -> &[Move] {
        let record = self.record.as_ref().filter(|record| record.belongs_to(game, self.setup));
        record.map_or(&[], |record| &record.moves)
    }

    fn store_moves(&mut self, game: &Game, moves: Vec<Move>) -> Result<(), String> {
        self.record = MatchRecord::new(game, self.setup, moves)?;
        Ok(())
    }

    /// Whether Undo would restore the moves that New game removed from `game`.
    fn can_undo_new_game(&self, game: &Game) -> bool {
        self.get_recorded_moves(game).is_empty()
            && self
                .discarded_record
                .as_ref()
                .is_some_and(|record| record.belongs_to(game, self.setup))
    }

    /// Replays the stored moves. Returns the match and the number of moves applied, which stops at
    /// the first illegal move.
    fn replay_match<'a>(&self, context: ViewContext<'a>) -> (Match<'a>, usize) {
        let analysis = &context.displayed.analysis;
        let heap_size = self.setup.heap_size.unwrap_or_else(|| {
            // The automatic heap allows a few large moves, and is a win for the first player.
            let min_size = (3 * analysis.game().max_move() / 2).max(21);
            let is_p_position =
                analysis.strip(analysis.game().main_strip()).get(min_size) == Some(0);
            min_size + if is_p_position { analysis.game().min_move() } else { 0 }
        });
        let mut game = Match::new(analysis, heap_size, self.setup.first_player);
        let mut applied_count = 0;
        loop {
            let is_computers_turn = self.is_computers_turn(&game);
            let next = if is_computers_turn {
                game.position().best_move(analysis)
            } else {
                self.get_recorded_moves(analysis.game()).get(applied_count).copied()
            };
            if next.and_then(|played| game.play(played)).is_none() {
                return (game, applied_count);
            }
            applied_count += usize::from(!is_computers_turn);
        }
    }

    /// The values reveal the winning moves, so they are displayed only with hints or after the
    /// match ends.
    fn shows_values(&self, game: &Match) -> bool {
        self.shows_hints || game.winner().is_some()
    }

    fn get_displayed_colouring(&self, game: &Match, context: ViewContext) -> Option<Colouring> {
        self.shows_values(game).then_some(context.colouring)
    }

    fn is_computers_turn(&self, game: &Match) -> bool {
        !self.setup.has_human_opponent && game.to_move == COMPUTER_PLAYER
    }

    /// Plays a human move in the displayed game. Fails if it is illegal.
    fn play_move(&mut self, played: Move, context: ViewContext) -> Result<(), String> {
        let (mut game, applied_count) = self.replay_match(context);
        if self.is_computers_turn(&game) || game.play(played).is_none() {
            return Err("That move is not possible here.".into());
        }
        let rules = game.analysis.game();
        self.store_moves(
            rules,
            [&self.get_recorded_moves(rules)[..applied_count], &[played]].concat(),
        )
    }

    fn start_new_game(&mut self, game: &Game) {
        if !self.get_recorded_moves(game).is_empty() {
            self.discarded_record = self.record.take();
        }
    }

    fn undo(&mut self, context: ViewContext) -> Result<(), String> {
        let (rules, applied_count) =
            (context.displayed.analysis.game(), self.replay_match(context).1);
        if applied_count > 0 {
            self.store_moves(rules, self.get_recorded_moves(rules)[..applied_count - 1].to_vec())?;
        } else if self.can_undo_new_game(rules) {
            self.record = self.discarded_record.take();
        }
        Ok(())
    }
}

impl View for PlayView {
    fn collect_fields(&self, context: ViewContext) -> Vec<Field> {
        let moves =
            context.controls.build_game().map_or(&[][..], |game| self.get_recorded_moves(&game));
        let suspended = self.record.as_ref().filter(|_| moves.is_empty());
        vec![
            make_field(
                "pile",
                self.setup.heap_size.map(|heap_size| heap_size.to_string()).unwrap_or_default(),
            ),
            OPPONENT_MENU.to_field(self.setup.has_human_opponent),
            FIRST_PLAYER_MENU.to_field(self.setup.first_player),
            make_field("hints", get_choice_name(self.shows_hints, CHECKBOX_CHOICES)),
            make_field("moves", format_moves(moves)),
            make_field("suspended", suspended.map(MatchRecord::encode).unwrap_or_default()),
        ]
    }

    fn render_menus(&self) -> Vec<MenuHtml> {
        vec![OPPONENT_MENU.render_html(), FIRST_PLAYER_MENU.render_html()]
    }

    fn render_slots(&self, context: ViewContext) -> Vec<(&'static str, Markup)> {
        let (game, applied_count) = self.replay_match(context);
        let illegal_move =
            self.get_recorded_moves(game.analysis.game()).get(applied_count).copied();
        let is_stuck = self.is_computers_turn(&game);
        let can_undo_new_game = self.can_undo_new_game(game.analysis.game());
        let palette = StripsRenderer::new(game.analysis, None, context.colouring)
            .build_palette(context.theme);
        let hints = self.shows_hints.then_some(&palette.colours[..]);
        let hidden_values_note = html! { @if !self.shows_values(&game) { "Values show with hints, or once the game is over." } };
        vec![
            (
                "turn",
                markup::render_turn_status(
                    &game,
                    self.player_names(),
                    is_stuck,
                    illegal_move,
                    can_undo_new_game,
                ),
            ),
            ("moves", markup::render_move_buttons(&game, hints, is_stuck)),
            ("hint", hints.map(|colours| markup::render_hint(&game, colours)).unwrap_or_default()),
            ("hidden-values", hidden_values_note),
        ]
    }

    fn draw_canvas(&self, canvas: Canvas, figure: &mut Figure, context: ViewContext) {
        let game = self.replay_match(context).0;
        match canvas {
            Canvas::Stones => play::draw_heap(figure, &game),
            Canvas::Trail => play::draw_move_history(
                figure,
                &game,
                self.player_names(),
                false,
                self.get_displayed_colouring(&game, context),
            ),
            _ => {}
        }
    }

    fn handle_gesture(
        &mut self,
        _: Canvas,
        gesture: Gesture,
        context: ViewContext,
    ) -> GestureResponse {
        let Gesture::Tap(Some(target)) = gesture else { return GestureResponse::Ignored };
        let tapped = Position { heap: target.column, strip: Strip::BOTH[target.row as usize] };
        let mut options =
            self.replay_match(context).0.position().options(context.displayed.analysis.game());
        let played = options.find(|&(_, destination)| destination == tapped);
        played
            .and_then(|(played, _)| self.play_move(played, context).ok())
            .map_or(GestureResponse::Ignored, |()| GestureResponse::Handled)
    }
}
