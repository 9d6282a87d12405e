//! The exports of the Family view.

use super::FamilyView;
use super::stack::Stack;
use crate::export::csv;
use crate::export::lean::LeanFile;
use crate::export::theorem::{TheoremFormatter, latex};
use crate::figure::family::FamilyRenderer;
use crate::figure::{Colouring, Figure, Font, Rect};
use crate::game::Strip;
use crate::text::{Text, math, text};
use crate::theory::Limit;
use crate::view::context::ViewContext;
use crate::view::controls::build_game_fields;
use crate::view::export::{Exporter, Format, draw_heading, format_pass_rule};
use crate::view::fields::{Field, make_field};

impl FamilyView {
    /// Returns the stack to export. Fails unless it is complete for the requested family.
    fn get_completed_stack(&self) -> Result<&Stack, String> {
        let stack = self.loader.stack().filter(|_| !self.loader.is_busy());
        stack.ok_or("The family is still being derived.".into())
    }
}

impl Exporter for FamilyView {
    fn draw_export_figure(&self, figure: &mut Figure, context: ViewContext) -> Result<(), String> {
        let stack = self.get_completed_stack()?;
        let (theorem, theme, width) = (&*stack.theorem, figure.layout.theme, figure.layout.width);
        let (formatter, renderer) = (
            TheoremFormatter::new(theorem),
            FamilyRenderer { highlighted: [None; 2], ..self.create_renderer(stack, context) },
        );
        let subtitle = text![
            format_pass_rule(theorem.question.pass_rule),
            ". One strip of ",
            formatter.format_strip_name(renderer.strip),
            " for each ",
            math![theorem.question.letter],
            ".",
            (context.colouring == Colouring::Outcome)
                .then_some(" Cells show the outcome, P or N. The loops are those of the outcomes.")
        ];
        draw_heading(figure, &text!["Subtraction Nim ", formatter.format_family()], &subtitle);
        let finding = match renderer.find_selected_case() {
            Some(case) => text![
                "Proved for ",
                formatter.format_class(case.claim().class),
                ": ",
                formatter.format_cycle(case, renderer.displayed_track()),
                "."
            ],
            None => Text::join(formatter.format_underived_classes(), " "),
        };
        figure.append_paragraph(0.0, &finding, Font::new(13.0, theme.foreground));
        let (top, height) = (figure.height + 8.0, renderer.stack_height());
        let plot_bounds = if width < 700.0 {
            renderer.draw_stack(figure, 0.0..width, top);
            Rect::new(0.0..width, top + height..top + height + 280.0)
        } else {
            renderer.draw_stack(figure, 0.0..0.66 * width, top);
            Rect::new(0.69 * width..width, top..top + height.max(260.0))
        };
        renderer.draw_plot(figure, plot_bounds);
        figure.height = plot_bounds.bottom + 4.0;
        figure.draw_legend(&renderer.build_legend(theme));
        Ok(())
    }

    fn export_csv(&self, _: ViewContext) -> Result<String, String> {
        let Stack { theorem, games, .. } = self.get_completed_stack()?;
        Ok(csv::members(theorem, games))
    }

    fn find_export_limit_error(&self, format: Format, _: ViewContext) -> Option<String> {
        let latex_error = "This theorem and its proof run to hundreds of pages of LaTeX. The command \
                        “nimscope derive --latex” writes the theorem, and --proof adds the proof.";
        let stack = self.get_completed_stack().ok()?;
        match format {
            Format::Latex => (!stack.summary.can_export_latex).then(|| latex_error.into()),
            Format::Lean => {
                let error = LeanFile::new(&stack.theorem, Some(stack.n)).err()?;
                Some(format!("There is no Lean file: {error}."))
            }
            _ => None,
        }
    }

    fn export_lean(&self, _: ViewContext) -> Result<Option<String>, String> {
        let Stack { theorem, n, .. } = self.get_completed_stack()?;
        Ok(Some(LeanFile::new(theorem, Some(*n)).map_err(|error| error.to_string())?.source()))
    }

    fn export_latex(&self, _: ViewContext) -> Result<Option<String>, String> {
        Ok(Some(latex(&self.get_completed_stack()?.theorem)))
    }

    // A family has a theorem even if the slider's n gives no valid game.
    fn collect_exported_game_fields(&self, context: ViewContext) -> Result<Vec<Field>, String> {
        context.controls.ensure_parsed()?;
        let Some(question) = context.deriver.question() else {
            return Ok(context.displayed.collect_fields());
        };
        let mut values = question.fixed.clone();
        values.insert(question.letter, context.deriver.n);
        let game = build_game_fields(
            &question.family.to_string(),
            &values,
            question.pass_rule,
            Limit::DEFAULT,
        );
        Ok([game, vec![make_field("vary", question.letter)]].concat())
    }

    fn format_file_stem(&self, context: ViewContext) -> String {
        let Some(question) = context.deriver.question() else { return "family".into() };
        let moves = question.family.to_string().replace(", ", "_");
        let moves: String =
            moves.chars().filter(|c| c.is_alphanumeric() || "_+-".contains(*c)).take(60).collect();
        let fixed: String = question
            .fixed
            .iter()
            .take(4)
            .map(|(parameter, value)| format!("_{parameter}{value}"))
            .collect();
        format!("family_{moves}{fixed}_{}", question.pass_rule)
    }

    fn format_file_suffixes(&self, format: Format, _: ViewContext) -> Vec<String> {
        let is_g0 = format.is_figure() && self.strip == Strip::G0;
        let has_every_n = self.shows_all_classes && !matches!(format, Format::Latex | Format::Lean);
        [(is_g0, "g0"), (has_every_n, "every-n")]
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|&(_, suffix)| suffix.into())
            .collect()
    }
}
