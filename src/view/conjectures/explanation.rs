//! Explains the colour of one triple on the displayed map.

use super::render_game_link;
use crate::figure::{Theme, conjectures};
use crate::game::{PassRule, Strip};
use crate::text::{Text, format_grouped, math, text};
use crate::theory::Limit;
use crate::theory::conjectures::{Checker, Finding, Grade, Map, Property, Sum, Triple};
use maud::{Markup, html};

/// Renders the colour of `triple` on `map`, its legend label, and the reason for it.
pub fn render_explanation(triple: Triple, finding: &Finding, map: &Map, theme: &Theme) -> Markup {
    let (grade, witness) = map.property.classify(&mut Checker::new(Limit::DEFAULT), triple);
    let colour = conjectures::find_grade_colour(map, grade, theme);
    let (preperiod, period) = (finding.cycle.preperiod, finding.cycle.period);
    html! {
        p.explanation {
            i.swatch style=[colour.map(|colour| format!("background: {colour}"))] {}
            strong {
                "On the map: " @if let Property::Pass(_) = map.property { "the pass " }
                (conjectures::format_grade(map.property, grade)) "."
            }
            " "
            @match map.property {
                // The verdicts that follow this paragraph give the reason.
                Property::ReverseMex | Property::ConditionA => {}
                Property::Agreement => (format_agreement(finding)),
                Property::Period => (text!["The period of ", Strip::G0, " is ", format_grouped(period), "."]),
                Property::PeriodDivides => (format_divided_sums(triple, period)),
                Property::Preperiod => (text!["The loop of ", Strip::G0, " starts at ", math!["x = ", preperiod], "."]),
                Property::Pass(rule) => (render_pass_reason(triple, rule, grade, witness)),
            }
        }
    }
}

fn format_agreement(finding: &Finding) -> Text {
    let condition = if finding.breaks_a.is_none() { "holds" } else { "fails" };
    let reverse_mex = match (finding.loop_mismatch, finding.first_mismatch) {
        (Some(_), _) => text!["fails in the loop"],
        (None, Some(_)) => text!["holds on the loop, but not before it"],
        (None, None) => text!["holds for every ", math!["x"]],
    };
    text!["Condition (a) ", condition, ", and reverse-mex ", reverse_mex, "."]
}

fn render_pass_reason(
    triple: Triple,
    rule: PassRule,
    grade: Grade,
    witness: Option<(Strip, u64)>,
) -> Markup {
    let link =
        witness.map(|(_, x)| render_game_link(&triple.game(rule), witness, math!["x = ", x]));
    html! {
        @match (grade, link) {
            (Grade::Fails, Some(link)) => { "The pass is needed in the mex at " (link) ", and again in every period." }
            (Grade::Holds, Some(link)) => { "The pass is last needed in the mex at " (link) "." }
            (Grade::Holds, None) => "The pass is never needed in the mex.",
            _ => {}
        }
    }
}

/// Formats which sums of two moves `period` divides, and which it does not.
fn format_divided_sums(triple: Triple, period: u64) -> Text {
    let format_sums = |divides: bool, separator| {
        let sums =
            Sum::ALL.into_iter().filter(|sum| sum.of(triple).is_multiple_of(period) == divides);
        let sums: Vec<_> =
            sums.map(|sum| math![conjectures::format_sum(sum), " = ", sum.of(triple)]).collect();
        (!sums.is_empty()).then(|| Text::join(sums, separator))
    };
    let verdict = match (format_sums(true, " and "), format_sums(false, " or ")) {
        (Some(divisible), Some(others)) => text!["divides ", divisible, ", but not ", others],
        (Some(all), None) => text!["divides ", all],
        (None, all) => text!["does not divide ", all],
    };
    text!["The period ", format_grouped(period), " ", verdict, "."]
}
