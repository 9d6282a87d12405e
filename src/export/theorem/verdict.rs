//! Formats the verdict on the paper's equations (35), (36) and (37), for a game or a family.

use super::formatter::TheoremFormatter;
use crate::game::{Mark, Strip};
use crate::text::{Text, ToText, math, text};
use crate::theory::derive::Case;
use crate::theory::{Analysis, ClassVerdict, Equation, EquationVerdict, Validity};

/// Formats the verdict for the game of `analysis`, as whole sentences.
pub(crate) fn format_game_verdict(analysis: &Analysis) -> Text {
    format_verdict(&EquationVerdict::from_analysis(analysis), 'x')
}

/// Like [`format_game_verdict`], but with the heap variable of the theorem of `formatter`.
pub(crate) fn format_game_verdict_in_family(
    formatter: &TheoremFormatter,
    analysis: &Analysis,
) -> Text {
    format_verdict(&EquationVerdict::from_analysis(analysis), formatter.heap_variable)
}

/// Formats the verdict for every n of `case`, as whole sentences.
pub(crate) fn format_case_verdict(formatter: &TheoremFormatter, case: &Case) -> Text {
    let ClassVerdict { general, exceptions } = ClassVerdict::from_claim(case.claim());
    let heap_variable = formatter.heap_variable;
    let exceptions = exceptions.iter().map(|(n, verdict)| {
        let clauses = verdict.0.iter().map(|(equation, validity)| {
            let subject = match equation.mark {
                Mark::Mismatch(strip) => {
                    text!["reverse-mex in ", formatter.format_strip_name(strip)]
                }
                Mark::PassMatters => "the pass".into(),
            };
            text![subject, " ", equation.format_predicate(validity, heap_variable)]
        });
        let parameter_value = math![formatter.parameter, " = ", n];
        text![" For ", parameter_value, " only, ", Text::join(clauses, ", and "), "."]
    });
    text![format_verdict(&general, heap_variable), Text::join(exceptions, "")]
}

/// Formats `verdict`, which must have every equation of its pass rule, as whole sentences.
pub(super) fn format_verdict(verdict: &EquationVerdict<impl ToText>, heap_variable: char) -> Text {
    let has_pass = verdict.0.len() > 1;
    let clauses = verdict.0.iter().map(|(equation, validity)| {
        let separator = match equation.mark {
            Mark::Mismatch(Strip::G0) => "",
            Mark::PassMatters => ". ",
            Mark::Mismatch(Strip::G1) => ", and ",
        };
        let predicate = equation.format_predicate(validity, heap_variable);
        text![separator, equation.format_subject(has_pass), " ", predicate]
    });
    let has_threshold = verdict.0.iter().any(|entry| matches!(entry.1, Validity::From(_)));
    text![
        Text::join(clauses, ""),
        ". ",
        Equation::format_citation(verdict.0.iter().map(|entry| entry.0)),
        if has_threshold { "; each bound is the least." } else { "." }
    ]
}

impl Equation {
    /// Formats the sentence that cites `equations`, without its full stop.
    pub(crate) fn format_citation(equations: impl ExactSizeIterator<Item = Self>) -> Text {
        text![
            if equations.len() > 1 { "These are equations " } else { "This is equation " },
            Text::join(equations.map(|equation| format!("({})", equation.number)), ", "),
            " of arXiv:2605.14321"
        ]
    }

    /// Formats the subject of this equation's clause in a verdict. That of (37) continues a sentence.
    pub(crate) fn format_subject(self, has_pass: bool) -> Text {
        match self.mark {
            Mark::Mismatch(Strip::G0) => text![
                if has_pass { "Without the pass, reverse-mex" } else { "Reverse-mex" },
                " (a value is the mex of those one move above it)"
            ],
            Mark::PassMatters => "With it, the pass".into(),
            Mark::Mismatch(Strip::G1) => "reverse-mex".into(),
        }
    }

    /// Formats `validity` as the predicate of "reverse-mex" or of "the pass".
    pub(crate) fn format_predicate(
        self,
        validity: &Validity<impl ToText>,
        heap_variable: char,
    ) -> Text {
        let (holds, fails) = match self.mark {
            Mark::Mismatch(_) => ("holds", "fails"),
            Mark::PassMatters => ("is not needed in the mex", "is needed in the mex"),
        };
        let quantifier = if self.mark == Mark::PassMatters { "any" } else { "every" };
        let x = math![heap_variable];
        let format_heap = |heap: &dyn ToText| math![x, " = ", heap];
        let format_range =
            |heap_count| text![" (checked for ", math![x, " < ", heap_count], " only)"];
        match validity {
            Validity::Always => text![Text::strong(format!("{holds} for {quantifier} ")), x],
            Validity::From(threshold) => {
                text![Text::strong(format!("{holds} from ")), format_heap(threshold), " on"]
            }
            Validity::FailsForever => {
                text![Text::strong(format!("{fails} for ever")), ", at infinitely many ", x]
            }
            Validity::Checked { heap_count: 0, .. } => "is not checked".into(),
            Validity::Checked { last_failure: None, heap_count } => {
                text![holds, " so far", format_range(heap_count)]
            }
            Validity::Checked { last_failure: Some(heap), heap_count } => {
                text![fails, " as late as ", format_heap(heap), format_range(heap_count)]
            }
        }
    }
}
