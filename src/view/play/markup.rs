//! The Play view's HTML: whose turn it is, a button for each move, and the hint.

use super::record::format_move;
use crate::figure::Rgb;
use crate::text::{format_count, format_grouped};

use crate::theory::play::{Match, Move};
use crate::view::html::render_value_chip;
use maud::{Markup, html};

/// Renders whose turn it is and the last two moves. `is_stuck` means that the computer is to move
/// but lacks the values to do so. `illegal_move` is the first move of a link that could not be
/// replayed.
pub fn render_turn_status(
    game: &Match,
    names: [&str; 2],
    is_stuck: bool,
    illegal_move: Option<Move>,
    can_undo_new_game: bool,
) -> Markup {
    let position = game.position();
    html! {
        h2 {
            @match (game.winner().map(|winner| names[winner]), names[game.to_move]) {
                (Some("You"), _) => "You win",
                (Some(winner), _) => { (winner) " wins" }
                _ if is_stuck => "The computer cannot play this heap",
                (None, "You") => "Your turn",
                (None, name) => { (name) " to move" }
            }
        }
        p {
            strong { (format_count(position.heap, "stone")) }
            @if game.winner().is_some() { ", and no move is left." }
            @else if is_stuck { " is past the values that are known. Choose fewer." }
            @else if game.analysis.game().strips().len() == 1 { "." }
            @else if position.strip.after_pass().is_some() { ", and the pass is still there." }
            @else { ", and the pass is gone." }
        }
        p.muted {
            @if game.turns.is_empty() { "No one has moved yet. " }
            @for turn in &game.turns[game.turns.len().saturating_sub(2)..] {
                span class={ "player-" (turn.player) } { (names[turn.player]) }
                @match turn.played {
                    Move::Take(move_size) => { " took " (format_grouped(move_size)) ". " }
                    Move::Pass => " passed. ",
                }
            }
            @if can_undo_new_game { "Undo restores the previous game." }
        }
        @if let Some(played) = illegal_move {
            p.bad {
                "The link goes on with "
                @if let Move::Take(move_size) = played { "taking " (format_grouped(move_size)) } @else { "a pass" }
                ", which is not possible here, so the game stops before it."
            }
        }
    }
}

/// Renders a button for every move. An illegal move keeps its button, so that it keeps the focus.
/// If `colours` is `Some`, each button also shows the Grundy value after its move.
pub fn render_move_buttons(game: &Match, colours: Option<&[Rgb]>, is_stuck: bool) -> Markup {
    let (analysis, rules) = (game.analysis, game.analysis.game());
    let pass = rules.main_strip().after_pass().map(|_| Move::Pass);
    let moves = rules.moves().iter().map(|&move_size| Move::Take(move_size)).chain(pass);
    html! {
        @for played in moves {
            @let destination = game.position().after(played, rules).filter(|_| !is_stuck);
            @let hint = destination.and_then(|destination| destination.value(analysis)).zip(colours);
            button.wins[matches!(hint, Some((0, _)))] name="move" value=(format_move(played))
                aria-disabled=[destination.is_none().then_some("true")] {
                strong { @if let Move::Take(move_size) = played { "Take " (format_grouped(move_size)) } @else { "Pass" } }
                " "
                small {
                    @if let Some(destination) = destination { "leaves " (format_grouped(destination.heap)) } @else { "not possible" }
                    @if let Some((value, colours)) = hint { ", value " (render_value_chip(value, colours)) }
                }
            }
        }
    }
}

/// Renders the mex calculation that explains the position's outcome.
pub fn render_hint(game: &Match, colours: &[Rgb]) -> Markup {
    let (analysis, position) = (game.analysis, game.position());
    let Some(value) = position.value(analysis) else {
        return html! { "So large a heap is past the computed part, so its value is not known." };
    };
    let options = || {
        position.options(analysis.game()).filter_map(|(_, destination)| destination.value(analysis))
    };
    let option_values =
        (0..colours.len() as u8).filter(|&value| options().any(|option| option == value));
    html! {
        (position.strip.format_at(position.heap)) " = mex{"
        @for value in option_values { (render_value_chip(value, colours)) }
        "} = " (render_value_chip(value, colours)) ", the least value that no move reaches. "
        @match position.best_move(analysis) {
            None => "With no move at all it is 0, and the player to move has lost.",
            Some(_) if value == 0 => "No move reaches a 0, so whatever is played, the other player can win.",
            Some(best) => {
                strong { @if let Move::Take(move_size) = best { "Taking " (format_grouped(move_size)) } @else { "Passing" } " wins" }
                ": it leaves a 0, from which no move reaches another 0."
            }
        }
    }
}
