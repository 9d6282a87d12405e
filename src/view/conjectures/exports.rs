//! The exports of the Conjectures view.

use super::conjecture3::{self, Conjecture3Panel};
use super::{ConjecturesView, PROPERTY_MENU};
use crate::export::csv;
use crate::figure::{Figure, Font, conjectures};
use crate::game::PassRule;
use crate::text::{Text, math, text};
use crate::view::context::ViewContext;
use crate::view::export::{Exporter, draw_heading, format_pass_rule};
use crate::view::fields::Field;

impl ConjecturesView {
    fn ensure_complete(&self) -> Result<(), String> {
        let complete = if self.exports_grids {
            self.conjecture3.is_complete()
        } else {
            self.map.is_complete()
        };
        complete
            .then_some(())
            .ok_or("The picture is still filling in. Export it when it is complete.".into())
    }
}

impl Exporter for ConjecturesView {
    fn draw_export_figure(&self, figure: &mut Figure, _: ViewContext) -> Result<(), String> {
        self.ensure_complete()?;
        if !self.exports_grids {
            let subtitle = text![
                "Every subtraction set ",
                math!["{s", Text::index(1), ", s", Text::index(2), ", s", Text::index(3), "}"],
                " with ",
                math![
                    "s",
                    Text::index(1),
                    " < s",
                    Text::index(2),
                    " < s",
                    Text::index(3),
                    " = ",
                    self.map.s3
                ],
                "."
            ];
            draw_heading(figure, &conjectures::format_map_title(self.map.property), &subtitle);
            conjectures::draw_map(figure, &self.map, None);
            return Ok(());
        }
        let clause =
            self.conjecture3.clause.map_or("all clauses".into(), conjecture3::format_clause);
        let subtitle = text![
            "Of “A Subtraction Nim with a Pass”, arXiv:2605.14321. ",
            format_pass_rule(PassRule::Nonempty),
            "."
        ];
        draw_heading(figure, &text!["Conjecture 3:  ", clause], &subtitle);
        for (part, grid) in self.conjecture3.grids.iter().enumerate() {
            figure.append_paragraph(
                0.0,
                &Conjecture3Panel::format_heading(part),
                Font::new(13.0, figure.layout.theme.foreground),
            );
            conjectures::draw_grid(figure, grid, self.conjecture3.clause, None);
            figure.height += 12.0;
        }
        conjectures::draw_grid_legend(figure);
        Ok(())
    }

    fn export_csv(&self, _: ViewContext) -> Result<String, String> {
        self.ensure_complete()?;
        Ok(if self.exports_grids {
            csv::instances(&self.conjecture3.grids.concat())
        } else {
            csv::map(&self.map)
        })
    }

    // These exports do not depend on the game, so a stale game is not an error.
    fn collect_exported_game_fields(&self, context: ViewContext) -> Result<Vec<Field>, String> {
        Ok(context.displayed.collect_fields())
    }

    fn format_file_stem(&self, _: ViewContext) -> String {
        if self.exports_grids {
            format!(
                "conjecture-3_{}_nonempty",
                conjecture3::CLAUSE_MENU.get_name(self.conjecture3.clause)
            )
        } else {
            format!("map_{}_s3-{}", PROPERTY_MENU.get_name(self.map.property), self.map.s3)
        }
    }
}
