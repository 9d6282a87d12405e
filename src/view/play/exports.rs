//! The exports of the Play view.

use super::PlayView;
use crate::export::csv;
use crate::figure::{Figure, play};
use crate::text::{format_count, text};
use crate::view::context::ViewContext;
use crate::view::export::{Exporter, draw_heading, format_pass_rule};

impl Exporter for PlayView {
    fn draw_export_figure(&self, figure: &mut Figure, context: ViewContext) -> Result<(), String> {
        let game = self.replay_match(context).0;
        let title = text![
            "A game of ",
            context.displayed.format_title(),
            ", from ",
            format_count(game.pile, "stone")
        ];
        draw_heading(
            figure,
            &title,
            &text![format_pass_rule(game.analysis.game().pass_rule()), "."],
        );
        play::draw_move_history(
            figure,
            &game,
            self.player_names(),
            true,
            self.get_displayed_colouring(&game, context),
        );
        Ok(())
    }

    fn export_csv(&self, context: ViewContext) -> Result<String, String> {
        let game = self.replay_match(context).0;
        Ok(csv::format_turns(&game, self.shows_values(&game)))
    }

    fn format_file_stem(&self, context: ViewContext) -> String {
        format!("play_{}", context.displayed.format_file_stem())
    }
}
