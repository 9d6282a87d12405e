//! The Lean statement about a region.

use super::NAMESPACE;
use super::terms::{convert_constraints, convert_formula, format_parameter};
use crate::export::lean::statement::{format_strip_function, get_mark_function_name};
use crate::export::lean::terms::format_list;
use crate::game::Strip;
use crate::theory::Equation;
use crate::theory::region::{AffineRun, RegionClaim, RegionValidity, VerdictCase};

/// The number of runs on one line of a word.
const RUNS_PER_LINE: usize = 4;

/// Formats the proposition `statement`, with one conjunct for each of `cases`.
pub fn format_statement(claim: &RegionClaim, cases: &[(Equation, &VerdictCase)]) -> String {
    let parameters = &claim.parameters;
    let format_argument = |form| convert_formula(form, parameters).parenthesize().notation;
    let format_runs = |runs: &[AffineRun]| {
        let format_run =
            |run: &AffineRun| format!("[{}] ** {}", run.value, format_argument(run.length));
        let lines = runs
            .chunks(RUNS_PER_LINE)
            .map(|line| Vec::from_iter(line.iter().map(format_run)).join(", "));
        format!("[{}]", Vec::from_iter(lines).join(",\n     "))
    };
    let format_strip = |strip| {
        let (word, function) =
            (claim.get_word(strip)?, format_strip_function(strip, claim.pass_rule));
        Some(format!(
            "{function} = expand\n    {}\n    {} ∧\n  Repeats ({function}) {} {}",
            format_runs(&word.preperiod_runs),
            format_runs(&word.loop_runs),
            format_argument(word.loop_start()),
            format_argument(word.period())
        ))
    };
    let binders: String =
        parameters.iter().map(|&parameter| format_parameter(parameter) + " ").collect();
    let relations = convert_constraints(&claim.constraints, parameters, "h").relations;
    let hypotheses: String = relations.iter().map(|relation| format!("  {relation} →\n")).collect();
    let moves = format_list(claim.moves.iter().map(|&s| convert_formula(s, parameters).notation));
    let strips = Strip::BOTH.into_iter().filter_map(format_strip);
    let cases = cases.iter().filter_map(|&(equation, case)| format_case(claim, equation, case));
    let conjuncts = Vec::from_iter(strips.chain(cases)).join(" ∧\n  ");
    let definitions = include_str!("verdict-statement.lean");
    format!(
        "\n{definitions}\nnamespace {NAMESPACE}\ndef statement : Prop := ∀ {binders}: Nat,\n\
         {hypotheses}  let moves := {moves}\n  {conjuncts}\nend {NAMESPACE}\n"
    )
}

/// Formats what `case` claims about `equation`, or returns `None` if it claims nothing.
fn format_case(claim: &RegionClaim, equation: Equation, case: &VerdictCase) -> Option<String> {
    let Equation { number, mark } = equation;
    let strip = format_strip_function(mark.strip(), claim.pass_rule);
    let mark = format!("({} moves ({strip}))", get_mark_function_name(mark));
    let conclusion = match case.validity {
        RegionValidity::Always => format!("HoldsAlways {mark}"),
        RegionValidity::From { threshold, is_least } => {
            let predicate = if is_least { "HoldsFromLeast" } else { "HoldsFrom" };
            let threshold = convert_formula(threshold, &claim.parameters).parenthesize().notation;
            format!("{predicate} {mark} {threshold}")
        }
        RegionValidity::FailsForever => format!("FailsForever {mark}"),
        RegionValidity::Undecided => return None,
    };
    let relations = convert_constraints(&case.constraints, &claim.parameters, "h").relations;
    Some(match &relations[..] {
        [] => format!("/- ({number}) -/ {conclusion}"),
        _ => format!("/- ({number}) -/ ({} → {conclusion})", relations.join(" → ")),
    })
}
