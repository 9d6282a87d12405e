//! Exports the active view as a file.

use super::App;
use crate::view::export::{ExportFile, FileContent, Format, check_png_size, format_export_error};

impl App {
    /// Exports the active view in `format`. The error is a message for the user.
    pub fn export_file(&self, format: Format) -> Result<ExportFile, String> {
        let (exporter, context) =
            (self.views.get_exporter(self.active_view, &self.controls), view_context!(self));
        if let Some(cause) = self.notice.as_ref().filter(|_| self.is_setting_rejected) {
            return Err(format_export_error(cause));
        }
        let game_fields = exporter
            .collect_exported_game_fields(context)
            .map_err(|cause| format_export_error(&cause))?;
        if let Some(reason) = exporter.find_export_limit_error(format, context) {
            return Err(reason);
        }
        let mut name_parts = vec![exporter.format_file_stem(context)];
        name_parts.extend(exporter.format_file_suffixes(format, context));
        if format.is_figure() {
            name_parts.extend(self.export_options.format_file_suffixes());
        }
        let name = format!("nimscope_{}.{}", name_parts.join("_"), format.extension());
        let draw_figure = || {
            let mut figure = self.export_options.create_figure();
            exporter.draw_export_figure(&mut figure, context).map(|()| figure)
        };
        let require_source = |source: Option<String>, language: &str| {
            source.ok_or_else(|| format!("{} has no {language} export.", self.active_view.title()))
        };
        let link = self.encode_link_with_game(game_fields);
        let content = match format {
            Format::Csv => FileContent::Text(exporter.export_csv(context)?),
            Format::Latex => {
                FileContent::Text(require_source(exporter.export_latex(context)?, "LaTeX")?)
            }
            Format::Lean => {
                FileContent::Text(require_source(exporter.export_lean(context)?, "Lean")?)
            }
            Format::Svg => FileContent::Text(draw_figure()?.to_svg(&link)),
            Format::Png => {
                let figure = draw_figure()?;
                check_png_size(&figure)?;
                FileContent::Image { figure, link }
            }
        };
        Ok(ExportFile { name, content })
    }
}
