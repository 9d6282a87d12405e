//! The exports of a region.

use super::statement::format_reason;
use super::{Region, RegionPanel, Request};
use crate::export::{csv, lean, region};
use crate::figure::{Figure, Font, conjectures};
use crate::text::{Text, text};
use crate::view::context::ViewContext;
use crate::view::controls::VariedParameters;
use crate::view::export::{Exporter, Format, draw_heading, format_pass_rule};
use crate::view::fields::{Field, make_field};

const NO_MAP_ERROR: &str = "The CSV lists the sets on the map, and this game has no map.";

impl RegionPanel {
    /// Returns the region of the requested game, or the reason why there is none. Fails while that is
    /// not known.
    fn get_outcome(&self, context: ViewContext) -> Result<&Result<Region, String>, String> {
        let is_current =
            self.derivation.is_none() && self.request == Some(Request::new(context.controls));
        let outcome = self.outcome.as_ref().filter(|_| is_current);
        outcome.ok_or("The region is still being derived.".into())
    }

    fn get_region(&self, context: ViewContext) -> Result<&Region, String> {
        self.get_outcome(context)?.as_ref().map_err(|reason| format_reason(reason))
    }

    fn ensure_map_complete(&self) -> Result<(), String> {
        let is_complete = self.map.as_ref().is_none_or(|map| map.grades.is_complete());
        is_complete
            .then_some(())
            .ok_or("The map is still filling in. Export it when it is complete.".into())
    }
}

impl Exporter for RegionPanel {
    fn draw_export_figure(&self, figure: &mut Figure, context: ViewContext) -> Result<(), String> {
        let outcome = self.get_outcome(context)?;
        self.ensure_map_complete()?;
        let is_expanded = self.expanded_parts.has_clause_list();
        let paragraphs = match outcome {
            Ok(Region { statement, .. }) => {
                let mut paragraphs = vec![text![
                    Text::strong("Theorem. "),
                    statement.definition,
                    " ",
                    statement.condition
                ]];
                paragraphs.extend(statement.clauses.iter().map(|clause| {
                    if clause.is_long && !is_expanded {
                        text![clause.cycle, "."]
                    } else {
                        text![clause.cycle, ":  ", clause.word]
                    }
                }));
                paragraphs.push(statement.verdict.clone());
                paragraphs
                    .push(text![statement.caveats, statement.format_word_convention(is_expanded)]);
                paragraphs
            }
            Err(reason) if self.map.is_some() => vec![text![format_reason(reason)]],
            Err(reason) => return Err(format_reason(reason)),
        };
        let title = text!["The region around ", context.displayed.format_title()];
        draw_heading(figure, &title, &text![format_pass_rule(context.controls.pass_rule), "."]);
        let theme = figure.layout.theme;
        for paragraph in &paragraphs {
            figure.append_paragraph(0.0, paragraph, Font::new(14.0, theme.foreground));
            figure.append_description(paragraph);
            figure.height += 5.0;
        }
        if let Some(map) = &self.map {
            let map_title = conjectures::format_map_title(map.grades.property);
            let caption = text![map_title, ". ", map.format_caption()];
            figure.height += 8.0;
            figure.append_paragraph(0.0, &caption, Font::new(12.0, theme.muted));
            figure.height += 6.0;
            map.draw(figure, None);
        }
        Ok(())
    }

    fn find_export_limit_error(&self, format: Format, _: ViewContext) -> Option<String> {
        (format == Format::Csv && self.map.is_none()).then(|| NO_MAP_ERROR.into())
    }

    fn export_csv(&self, context: ViewContext) -> Result<String, String> {
        self.get_outcome(context)?;
        self.ensure_map_complete()?;
        Ok(csv::map(&self.map.as_ref().ok_or(NO_MAP_ERROR)?.grades))
    }

    fn export_latex(&self, context: ViewContext) -> Result<Option<String>, String> {
        Ok(Some(region::latex(&self.get_region(context)?.theorem)))
    }

    fn export_lean(&self, context: ViewContext) -> Result<Option<String>, String> {
        let source = lean::generate_region_file(&self.get_region(context)?.theorem);
        source.map(Some).map_err(|error| format!("There is no Lean file: {error}."))
    }

    fn collect_exported_game_fields(&self, context: ViewContext) -> Result<Vec<Field>, String> {
        context.controls.ensure_current()?;
        let mut fields = context.displayed.collect_fields();
        if !context.displayed.bindings.is_empty() {
            fields.push(make_field("vary", VariedParameters::All));
        }
        Ok(fields)
    }

    fn format_file_stem(&self, context: ViewContext) -> String {
        format!("region_{}", context.displayed.format_file_stem())
    }
}
