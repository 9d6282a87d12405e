//! Formats the verdict on the paper's equations (35), (36) and (37), for a region.

use super::outline::format_relations;
use crate::game::{Mark, Strip};
use crate::text::{Text, text};
use crate::theory::region::{Form, RegionTheorem, RegionValidity, VerdictCase};
use crate::theory::{Equation, Validity};

/// Formats the verdict for every point of the region, as whole sentences.
pub(crate) fn format_region_verdict(theorem: &RegionTheorem) -> Text {
    let entries = &theorem.verdict().0;
    let has_pass = theorem.claim().pass_rule.has_pass();
    let all_cases = || entries.iter().flat_map(|entry| &entry.1);
    let is_split =
        entries.iter().any(|entry| entry.0.mark.strip() == Strip::G1 && entry.1.len() > 1);
    let clauses = entries.iter().map(|(equation, cases)| {
        let separator = match equation.mark {
            Mark::Mismatch(Strip::G0) => "",
            Mark::PassMatters => ". ",
            Mark::Mismatch(Strip::G1) if is_split => ". With the pass, ",
            Mark::Mismatch(Strip::G1) => ", and ",
        };
        text![
            separator,
            equation.format_subject(has_pass),
            " ",
            format_cases(theorem, *equation, cases)
        ]
    });
    let are_least = all_cases().filter_map(|case| match case.validity {
        RegionValidity::From { is_least, .. } => Some(is_least),
        _ => None,
    });
    text![
        Text::join(clauses, ""),
        ". ",
        Equation::format_citation(entries.iter().map(|entry| entry.0)),
        match are_least.min() {
            Some(true) => "; each bound is the least.",
            Some(false) => "; a bound need not be the least.",
            None => ".",
        }
    ]
}

/// Formats the predicate of `equation`. Several cases are stated as exceptions to one validity.
fn format_cases(theorem: &RegionTheorem, equation: Equation, cases: &[VerdictCase]) -> Text {
    let fails_forever = cases.iter().any(|case| case.validity == RegionValidity::FailsForever);
    let general = if fails_forever { RegionValidity::FailsForever } else { cases[0].validity };
    let parameters = &theorem.claim().parameters;
    let heap_variable = crate::export::notation::find_heap_variable(parameters);
    let format_validity = |validity| {
        let validity = match validity {
            RegionValidity::Always => Validity::Always,
            RegionValidity::From { threshold, .. } => Validity::From(threshold),
            RegionValidity::FailsForever => Validity::FailsForever,
            RegionValidity::Undecided => return "has no proved verdict".into(),
        };
        equation.format_predicate(&validity, heap_variable)
    };
    let exceptions = cases.iter().filter(|case| case.validity != general).map(|case| {
        let condition = format_condition(theorem, &case.constraints);
        text!["where ", condition, " it ", format_validity(case.validity)]
    });
    let exceptions = Text::join(exceptions, ", and ");
    text![
        format_validity(general),
        (!exceptions.is_empty()).then_some(", except that "),
        exceptions
    ]
}

/// Formats the conjunction of `constraints`. One that can only hold with equality is an equation.
fn format_condition(theorem: &RegionTheorem, constraints: &[Form]) -> Text {
    let is_zero = |form: Form| theorem.find_multipliers(-form).is_some();
    Text::join(format_relations(constraints, is_zero), " and ")
}
