//! The exports of the Two heaps view.

use super::{DEFAULT_SIZE, TwoHeapsView};
use crate::export::csv;
use crate::figure::Figure;
use crate::figure::two_heaps::TwoHeapsRenderer;
use crate::text::{format_grouped, text};
use crate::view::context::ViewContext;
use crate::view::export::{
    Exporter, Format, MAX_CSV_ROWS, draw_heading, format_export_error, format_pass_rule,
    format_range,
};

impl Exporter for TwoHeapsView {
    fn draw_export_figure(&self, figure: &mut Figure, context: ViewContext) -> Result<(), String> {
        let heaps = self.get_current_grid(context).map_err(format_export_error)?;
        let title = text!["Subtraction Nim ", context.displayed.format_title(), " on two heaps"];
        let rule = format_pass_rule(heaps.game().pass_rule());
        draw_heading(figure, &title, &text!["A move takes from either heap. ", rule, "."]);
        TwoHeapsRenderer { selected: None, ..self.create_renderer(heaps, context) }.draw(figure);
        Ok(())
    }

    fn find_export_limit_error(&self, format: Format, _: ViewContext) -> Option<String> {
        (format == Format::Csv && self.size.pow(2) > MAX_CSV_ROWS).then(|| {
            format!(
                "The CSV has {} rows, and the page saves up to {}. Choose a smaller size, or use \
                 the command “nimscope two-heaps”.",
                format_grouped(self.size.pow(2)),
                format_grouped(MAX_CSV_ROWS)
            )
        })
    }

    fn export_csv(&self, context: ViewContext) -> Result<String, String> {
        let (heaps, mut bytes) =
            (self.get_current_grid(context).map_err(format_export_error)?, Vec::new());
        csv::two_heaps(heaps, &mut bytes).expect("writing to a Vec cannot fail");
        Ok(String::from_utf8(bytes).expect("the CSV is ASCII"))
    }

    fn format_file_stem(&self, context: ViewContext) -> String {
        format!("two-heaps_{}", context.displayed.format_file_stem())
    }

    fn format_file_suffixes(&self, format: Format, context: ViewContext) -> Vec<String> {
        let mut suffixes = Vec::new();
        suffixes.extend((self.size != DEFAULT_SIZE).then(|| format!("size{}", self.size)));
        if let Some(heaps) = self.get_current_grid(context).ok().filter(|_| format.is_figure()) {
            let TwoHeapsRenderer { columns, rows, only_winner_changes, .. } =
                self.create_renderer(heaps, context);
            for (axis, cells) in [("x", columns), ("y", rows)] {
                suffixes.extend((cells != (0..self.size)).then(|| format_range(axis, &cells)));
            }
            suffixes.extend(only_winner_changes.then(|| "pass-changes".into()));
        }
        suffixes
    }
}
