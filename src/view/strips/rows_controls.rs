//! The HTML controls of the Rows panel.

use super::StripsView;
use crate::game::MAX_HEAP;
use crate::text::{Text, format_grouped, math, text};
use crate::view::context::ViewContext;
use maud::{Markup, html};

impl StripsView {
    /// Renders the row width inputs, the zoom buttons and the preset widths.
    pub(super) fn render_rows_controls(&self, context: ViewContext) -> Markup {
        let analysis = &context.displayed.analysis;
        let (game, max_move) = (analysis.game(), analysis.game().max_move());
        let format_summands = |sum: u64| {
            let is_first = |&&a: &&u64| a < sum && game.moves().binary_search(&(sum - a)).is_ok();
            let first =
                game.moves().iter().find(is_first).expect("move_sums returns sums of two moves");
            math![first, "+", sum - first]
        };
        let mut presets: Vec<(u64, Text)> = Vec::new();
        for band in self.create_renderer(context).bands {
            if presets.iter().all(|preset| preset.0 != band.row_width.value) {
                presets.push((band.row_width.value, text!["band ", band.row_width]));
            }
        }
        presets.push((max_move, text!["max ", math!["S"]]));
        presets.extend(analysis.move_sums().into_iter().map(|sum| (sum, format_summands(sum))));
        let cycle = context.colouring.get_cycle(analysis, game.main_strip());
        presets.extend(cycle.map(|cycle| {
            (cycle.period.min(MAX_HEAP), context.colouring.qualify_term("period").as_str().into())
        }));
        let requested_width = self.rows_state.requested_width;
        html! {
            div.parameter {
                label for="wrap" { var { "w" } }
                input #wrap name="wrap" type="range" min="1" max=((3 * max_move).clamp(50, 1 << 49));
                input name="wrap" role="spinbutton" aria-label="Heaps in a row" inputmode="numeric"
                    autocomplete="off";
            }
            div.tools {
                button name="wrap-zoom" value="out" aria-label="Zoom the rows out" { "−" }
                button name="wrap-zoom" value="in" aria-label="Zoom the rows in" { "+" }
                button name="wrap-zoom" value="fit" title="Back to the first rows, or to the chosen heap" { "Reset" }
            }
            div.steps.widths role="group" aria-label="Widths" {
                button name="wrap" value="" aria-pressed=(requested_width.is_none())
                    title="The width at which most cells equal the one above" { "auto" }
                @for (preset, label) in presets {
                    button name="wrap" value=(preset) title={ "w = " (format_grouped(preset)) }
                        aria-pressed=(requested_width == Some(preset)) { (label) }
                }
            }
        }
    }
}
