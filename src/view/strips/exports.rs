//! The exports of the Strips view.

use super::{ExportExtent, LAYER_CHOICES, Panel, StripsView};
use crate::export::csv;
use crate::export::table;
use crate::figure::strips::StripsRenderer;
use crate::figure::{Colouring, Figure, Font, Swatch};
use crate::text::{format_grouped, math, text};
use crate::theory::Column;
use crate::view::context::ViewContext;
use crate::view::controls::DisplayedGame;
use crate::view::export::{
    Exporter, Format, MAX_CSV_ROWS, draw_heading, format_pass_rule, format_range,
};
use std::ops::Range;

impl Exporter for StripsView {
    fn draw_export_figure(&self, figure: &mut Figure, context: ViewContext) -> Result<(), String> {
        self.draw_export_panels(figure, context);
        Ok(())
    }

    fn find_export_limit_error(&self, format: Format, context: ViewContext) -> Option<String> {
        (format == Format::Csv).then(|| self.find_csv_limit_error(context))?
    }

    fn export_csv(&self, context: ViewContext) -> Result<String, String> {
        let (displayed, heaps) = (context.displayed, self.select_csv_heaps(context));
        let mut bytes = Vec::new();
        let rows = csv::Values::new(&displayed.analysis, heaps.start, heaps.end - heaps.start);
        rows.map_err(|error| error.to_string())?
            .write(&mut bytes)
            .expect("writing to a Vec cannot fail");
        Ok(String::from_utf8(bytes).expect("the CSV is ASCII"))
    }

    fn format_file_suffixes(&self, format: Format, context: ViewContext) -> Vec<String> {
        match format {
            Format::Png | Format::Svg => self.format_figure_suffixes(context),
            Format::Csv => self.format_csv_suffix(context).into_iter().collect(),
            Format::Latex | Format::Lean => Vec::new(),
        }
    }

    fn export_latex(&self, context: ViewContext) -> Result<Option<String>, String> {
        let DisplayedGame { analysis, bindings, scope_notes, .. } = context.displayed;
        let sections = context.displayed.get_sections(Colouring::Value);
        Ok(Some(table::latex(analysis, sections, bindings, scope_notes[Colouring::Value].as_ref())))
    }
}

impl StripsView {
    /// Returns whether the figure includes the scale, blocks and rows panels, in that order.
    fn select_panels(&self, context: ViewContext) -> (bool, bool, bool) {
        match self.export_panel {
            Panel::Auto => (true, !self.shows_rows(context), self.shows_rows(context)),
            Panel::Both => (true, true, false),
            Panel::Scale => (true, false, false),
            Panel::Blocks => (false, true, false),
            Panel::Rows => (false, false, true),
        }
    }

    /// Returns the heaps to draw to scale, and whether to draw the overview below them.
    fn select_scale_heaps(&self, context: ViewContext) -> (Range<u64>, bool) {
        let full_range = self.create_renderer(context).full_heap_range();
        let heaps = match self.export_extent {
            ExportExtent::Auto | ExportExtent::Visible => self.visible_heaps(context),
            // If the full range would be one flat colour, the figure shows the first heaps, with an
            // overview below.
            ExportExtent::Whole if self.export_panel == Panel::Auto => {
                0..self.compute_bounds(context).initial_len
            }
            ExportExtent::Whole => full_range.clone(),
        };
        let has_overview = self.export_extent != ExportExtent::Visible && heaps != full_range;
        (heaps, has_overview)
    }

    /// Formats the figure's file name suffixes. The full range to scale with the blocks panel has
    /// none.
    fn format_figure_suffixes(&self, context: ViewContext) -> Vec<String> {
        let (has_scale, has_blocks, has_rows) = self.select_panels(context);
        let mut suffixes = Vec::new();
        if has_scale {
            suffixes.extend((!has_blocks).then(|| "scale".into()));
            let (heaps, has_overview) = self.select_scale_heaps(context);
            if heaps != self.create_renderer(context).full_heap_range() {
                suffixes.push(format_range("x", &heaps));
                suffixes.extend((!has_overview).then(|| "no-overview".into()));
            }
        } else if has_blocks {
            suffixes.push("blocks".into());
        }
        if has_rows {
            let visible = self.visible_rows(context);
            suffixes.push(format_range("rows", &visible.rows));
            if visible.columns != (0..visible.row_width) {
                suffixes.push(format_range("columns", &visible.columns));
            }
            suffixes.push(format!("w{}", visible.row_width));
        }
        let hidden_layers = LAYER_CHOICES.iter().filter(|&&(_, layer)| self.hidden_layers[layer]);
        suffixes.extend(hidden_layers.map(|(key, _)| format!("no-{key}")));
        suffixes
    }

    pub fn draw_export_panels(&self, figure: &mut Figure, context: ViewContext) {
        let strips =
            StripsRenderer { selected: None, filled_len: None, ..self.create_renderer(context) };
        let (displayed, game) = (context.displayed, context.displayed.analysis.game());
        let set = (!displayed.bindings.is_empty()).then(|| text![math!["S = ", game], ". "]);
        let rule = format_pass_rule(game.pass_rule());
        let main = game.main_strip();
        let strip_note = main
            .after_pass()
            .map(|after| text![": used in ", after, ", still available in ", main]);
        let outcome_note = (context.colouring == Colouring::Outcome)
            .then_some(" Cells show the outcome: P where the value is 0, else N.");
        let scope =
            displayed.scope_notes[context.colouring].as_ref().map(|scope| text![" ", scope]);
        let subtitle = text![set, rule, strip_note, ".", outcome_note, scope];
        draw_heading(figure, &text!["Subtraction Nim ", displayed.format_title()], &subtitle);
        let mut legend = strips.build_legend(figure.layout.theme);
        let (has_scale, has_blocks, has_rows) = self.select_panels(context);
        if has_scale {
            let (heaps, has_overview) = self.select_scale_heaps(context);
            let blend =
                strips.build_blend_legend_entry(&heaps, figure.layout.width, figure.layout.theme);
            legend.extend(
                blend.map(|(colour, label)| (Swatch::Tile(colour, String::new()), label.into())),
            );
            strips.draw_to_scale(figure, heaps.clone());
            if has_overview {
                strips.draw_overview(figure, heaps);
            }
            figure.height += 8.0;
        }
        if has_rows {
            strips.draw_rows(figure, &self.visible_rows(context));
        }
        if has_blocks {
            strips.draw_folded(figure, context.sections(), !has_scale);
            let groups = context.sections().iter().flat_map(|section| &section.groups);
            let mut columns = groups.flat_map(|group| &group.columns);
            if columns.any(|column| matches!(column, Column::Copies { .. })) {
                legend.push((Swatch::Ellipsis, "copies of the cells before".into()));
            }
            figure.height += 8.0;
        }
        figure.draw_legend(&legend);
        for footnote in std::mem::take(&mut figure.footnotes) {
            figure.append_paragraph(
                0.0,
                &footnote,
                Font::new(12.0, figure.layout.theme.foreground),
            );
        }
    }

    /// Whether the CSV contains only the visible heaps instead of the full range.
    fn is_csv_cropped(&self) -> bool {
        match self.export_extent {
            ExportExtent::Auto => self.viewport.requested().is_some(),
            ExportExtent::Whole => false,
            ExportExtent::Visible => true,
        }
    }

    fn select_csv_heaps(&self, context: ViewContext) -> Range<u64> {
        if self.is_csv_cropped() {
            return self.visible_heaps(context);
        }
        // The CSV contains Grundy values, so its range does not depend on the colouring.
        self.create_renderer(ViewContext { colouring: Colouring::Value, ..context })
            .full_heap_range()
    }

    fn format_csv_suffix(&self, context: ViewContext) -> Option<String> {
        self.is_csv_cropped().then(|| format_range("x", &self.visible_heaps(context)))
    }

    fn find_csv_limit_error(&self, context: ViewContext) -> Option<String> {
        let heaps = self.select_csv_heaps(context);
        (heaps.end - heaps.start > MAX_CSV_ROWS).then(|| {
            format!(
                "The CSV has {} rows, and the page saves up to {}. Zoom in and export the visible \
                 range, or use the command “nimscope values”.",
                format_grouped(heaps.end - heaps.start),
                format_grouped(MAX_CSV_ROWS)
            )
        })
    }
}
