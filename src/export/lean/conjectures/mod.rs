//! The Lean files for Conjectures 1, 2 and 3. Each has a trusted statement and an untrusted proof.

use super::layout::{format_file, format_result};
use super::{CHECKER_SOURCE, KERNEL_SOURCE, format_proof, format_statement};
use crate::theory::conjectures::Part;
use crate::theory::derive::Case;

const PAPER_CITATION: &str =
    "Larsson, Manabe and Miyadera, \"A Subtraction Nim with a Pass\" (arXiv:2605.14321)";

/// The trusted definition of condition (a), for Conjectures 1 and 2.
const CONDITION_A_SOURCE: &str = include_str!("condition-a.lean");
/// The lemmas that the proofs of Conjectures 1 and 2 share.
const PERIODICITY_SOURCE: &str = include_str!("periodicity.lean");

/// The sections of the proof of Conjecture 1, in dependency order.
const CONJECTURE1_SECTIONS: &[&str] = &[
    PERIODICITY_SOURCE,
    include_str!("conjecture1/recurrence.lean"),
    include_str!("conjecture1/loop-existence.lean"),
    include_str!("conjecture1/additive.lean"),
    include_str!("conjecture1/reversal.lean"),
    include_str!("conjecture1/gaps.lean"),
    include_str!("conjecture1/gap-condition.lean"),
    include_str!("conjecture1/descent.lean"),
    include_str!("conjecture1/orbits.lean"),
    include_str!("conjecture1/outcome-periods.lean"),
    include_str!("conjecture1/loop-extension.lean"),
    include_str!("conjecture1/implications.lean"),
    include_str!("conjecture1/counterexamples.lean"),
];

/// Returns a Lean file that proves Conjecture 1 on the loop, except for one direction for some
/// near-additive sets, and refutes the reading with reverse-mex at every x.
pub fn conjecture1() -> String {
    let description = format!(
        "Conjecture 1 of {PAPER_CITATION}.\n\
         On the loop, condition (a) implies reverse-mex for every set of three moves. The converse is proved\n\
         for every set that is not near-additive and for some that are; for the others it is open.\n\
         With reverse-mex required at every x, the conjecture is false."
    );
    let results = [
        format_result("loop_exists", "LoopExists", &["HasLoop"]),
        format_result(
            "sufficiency",
            "Sufficiency",
            &["ConditionAAt", "ConditionAOnLoop", "ReverseMexFrom"],
        ),
        format_result("necessity", "Necessity", &["NearAdditive", "OutcomesRepeat"]),
        format_result("preperiod_counterexample", "PreperiodCounterexample", &["ConditionA"]),
        format_result("every_x_necessity", "EveryXNecessity", &[]),
        format_result("every_x_counterexample", "EveryXCounterexample", &[]),
        format_result("additive_reverse_mex", "AdditiveReverseMex", &[]),
    ];
    format_file(
        &description,
        &format!("\n{CONDITION_A_SOURCE}\n{}", include_str!("conjecture1/statement.lean")),
        &CONJECTURE1_SECTIONS.join("\n"),
        &results.concat(),
    )
}

/// Returns a Lean file that proves Conjecture 2, for all moves a < b and a + b.
pub fn conjecture2() -> String {
    format_file(
        &format!("Conjecture 2 of {PAPER_CITATION} is true."),
        &format!("\n{CONDITION_A_SOURCE}\n{}", include_str!("conjecture2-statement.lean")),
        &format!("{PERIODICITY_SOURCE}\n{}", include_str!("conjecture2-proof.lean")),
        &format_result("conjecture2", "Conjecture2", &["ConditionAAt", "ConditionA"]),
    )
}

/// Returns a Lean file that proves Conjecture 3 as corrected, for all a and n, and refutes it as printed.
pub fn conjecture3() -> String {
    let description = format!(
        "Conjecture 3 of {PAPER_CITATION}\nis false for one n in each part, where (36) fails, and true for \
         every other n and all a."
    );
    let cases: String = Part::ALL.into_iter().map(format_part_cases).collect();
    let proof = include_str!("conjecture3-proof.lean");
    let results = [
        format_result("corrected_a", "CorrectedA", &["Clauses", "PartA"]),
        format_result("corrected_b", "CorrectedB", &["BelowFour", "PartB"]),
        format_result("corrected_c", "CorrectedC", &["PartC"]),
        format_result("failure_a", "FailureA", &["Fails36"]),
        format_result("failure_b", "FailureB", &[]),
        format_result("failure_c", "FailureC", &[]),
        format_result("false_as_printed", "FalseAsPrinted", &["AsPrinted"]),
        format_result("scaling_identity", "ScalingIdentity", &["scaled", "φ"]),
        format_result("clauses_spec", "ClausesSpec", &[]),
    ];
    format_file(
        &description,
        concat!("\n", include_str!("conjecture3-statement.lean")),
        &format!(
            "{KERNEL_SOURCE}\n{CHECKER_SOURCE}\n/-! ## The games with a = 2 -/\n{cases}\n{proof}"
        ),
        &results.concat(),
    )
}

/// Formats the theorems about `part` for a = 2, under the names that `conjecture3-proof.lean` uses:
/// for part (a), `CaseA` is about all large n, and `CaseA1` about n = 1.
fn format_part_cases(part: Part) -> String {
    let name = format!("Case{}", part.name.to_ascii_uppercase());
    let format_case =
        |name: &str, case: &Case| format_statement(name, case) + &format_proof(name, case);
    let theorem = part.decide().theorem;
    let cases = theorem.cases.iter().map(|case| format_case(&name, case));
    let exceptions = theorem.exceptions.iter().map(|exception| {
        format_case(&format!("{name}{}", exception.n), &part.derive_case_at(exception.n))
    });
    cases.chain(exceptions).collect()
}
