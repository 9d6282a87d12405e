//! Exporting a view: the [`Exporter`] trait, and the helpers that its implementations share.

mod file;
mod options;

pub use file::{ExportFile, FileContent, Format};
pub use options::{EXPORT_WIDTH_RANGE, ExportAction, ExportOptions};

use super::context::ViewContext;
use super::fields::Field;
use crate::figure::{Figure, Font};
use crate::game::PassRule;
use crate::text::{Text, format_grouped};
use std::ops::Range;

/// The maximum row count of a CSV that the page exports. The command line has no limit.
pub(super) const MAX_CSV_ROWS: u64 = 1_000_000;
/// The maximum area of a canvas that every browser can save.
const MAX_PNG_PIXELS: u64 = 1 << 24;
const MAX_PNG_SIDE: u32 = 32_767;

/// The exports of one view. Every error is a message for the user.
pub trait Exporter {
    /// Draws the export figure, with its title and legend.
    fn draw_export_figure(&self, figure: &mut Figure, context: ViewContext) -> Result<(), String>;

    /// Returns the reason if a file in this format would exceed a limit. It is called for every
    /// frame, so it must be cheap.
    fn find_export_limit_error(&self, _: Format, _: ViewContext) -> Option<String> {
        None
    }

    fn export_csv(&self, context: ViewContext) -> Result<String, String>;

    /// Returns a LaTeX document, or `None` if the view has no such export.
    fn export_latex(&self, _: ViewContext) -> Result<Option<String>, String> {
        Ok(None)
    }

    /// Returns a Lean file that proves the displayed theorem, or `None` if the view has no such
    /// export.
    fn export_lean(&self, _: ViewContext) -> Result<Option<String>, String> {
        Ok(None)
    }

    /// Returns the link fields of the exported game. Fails if that is not the requested game.
    fn collect_exported_game_fields(&self, context: ViewContext) -> Result<Vec<Field>, String> {
        context.controls.ensure_current().map(|()| context.displayed.collect_fields())
    }

    /// Formats the part of the file name that all formats share.
    fn format_file_stem(&self, context: ViewContext) -> String {
        context.displayed.format_file_stem()
    }

    /// The parts of a file name that distinguish exports with the same stem and format.
    fn format_file_suffixes(&self, _: Format, _: ViewContext) -> Vec<String> {
        Vec::new()
    }
}

pub fn format_export_error(cause: &str) -> String {
    format!("Nothing was exported: {cause}")
}

/// Formats a non-empty `range` for a file name, such as `x10-80`, with both ends inclusive.
pub(super) fn format_range(prefix: &str, range: &Range<u64>) -> String {
    format!("{prefix}{}-{}", range.start, range.end - 1)
}

/// Rejects a `figure` that is too large for a browser, which would silently fail to save it.
pub(super) fn check_png_size(figure: &Figure) -> Result<(), String> {
    let (width, height) = figure.export_size();
    if u64::from(width) * u64::from(height) <= MAX_PNG_PIXELS && height <= MAX_PNG_SIDE {
        return Ok(());
    }
    Err(format!(
        "A PNG of {width} × {height} pixels is past the {} that browsers can save. \
         Choose a smaller width or one panel, or save SVG.",
        format_grouped(MAX_PNG_PIXELS)
    ))
}

/// Draws the `title` and the `subtitle` of an exported figure. A figure without a title has them
/// only in its description.
pub(super) fn draw_heading(figure: &mut Figure, title: &Text, subtitle: &Text) {
    figure.append_description(format!("{title}. {subtitle}"));
    if !figure.has_title {
        return;
    }
    let theme = figure.layout.theme;
    figure.append_paragraph(0.0, title, Font::new(16.0, theme.foreground).bold());
    figure.append_paragraph(0.0, subtitle, Font::new(12.0, theme.muted));
    figure.height += 8.0;
}

/// Formats the description and the name of a pass `rule`.
pub(super) fn format_pass_rule(rule: PassRule) -> String {
    match rule.wording() {
        Some(description) => format!("One pass, {description} (rule “{rule}”)"),
        None => "No pass".into(),
    }
}
