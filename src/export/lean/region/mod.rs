//! Exports the theorem about a region as one Lean 4 file.
//!
//! The Lean files here define a checker and prove it sound. It shares no code with the Rust checker:
//! `certificate` searches for its input from the stated words and inequalities alone.

mod certificate;
mod chain;
mod prover;
mod scan;
mod statement;
mod table;
mod terms;
mod witness;
mod writer;

use super::layout::{format_file, format_namespace_result};
use super::{KERNEL_SOURCE, format_duration};
use crate::game::Strip;
use crate::theory::Equation;
use crate::theory::region::{RegionClaim, RegionTheorem, RegionValidity, VerdictCase};
use certificate::{Proof, ProofContext};

/// The namespace of the checker, the statement and the result.
const NAMESPACE: &str = "Region";

/// The Lean source of the checker and its soundness proof.
const CHECKER_SOURCE: &str = concat!(
    include_str!("forms.lean"),
    "\n",
    include_str!("words.lean"),
    "\n",
    include_str!("chains.lean"),
    "\n",
    include_str!("scans.lean"),
    "\n",
    include_str!("strips.lean"),
    "\n",
    include_str!("verdict.lean"),
);

/// The definitions of `verdict-statement.lean`, which Lean prints with the statement.
const VERDICT_PREDICATES: [&str; 4] =
    ["HoldsAlways", "HoldsFrom", "HoldsFromLeast", "FailsForever"];

/// A region with at most this many stated runs is exported whole, whatever its moves.
const SHORT_REGION_RUNS: usize = 60;
/// Maximum product of the numbers of runs and of moves, in a region that is not short.
const MAX_RUN_MOVE_PAIRS: usize = 2400;
/// Maximum estimated checking time up to which such a region's file includes a verdict.
const MAX_SECONDS: usize = 55;

/// The error returned by [`generate_region_file`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegionLeanError {
    /// Lean would take more than about a minute.
    #[error(
        "Lean would take too long: the words have {run_count} runs, and the limit for this number \
         of moves is {max_run_count}"
    )]
    TooManyRuns {
        /// The number of runs in the stated words of both strips.
        run_count: usize,
        /// The maximum of `run_count` for the game's number of moves.
        max_run_count: usize,
    },
    /// The search found no input that the Lean checker would accept.
    #[error("no certificate for Lean was found for this region")]
    NoCertificate,
}

/// Returns a Lean file which proves that, for all natural parameters in the region of `theorem`,
/// each strip is the stated word, with the stated loop start and period, and that the verdict on
/// the paper's equations is true. The file's header names each part of the verdict that it omits.
///
/// # Errors
///
/// Returns [`RegionLeanError::TooManyRuns`], before the search for a certificate, if Lean would take
/// more than about a minute.
pub fn generate_region_file(theorem: &RegionTheorem) -> Result<String, RegionLeanError> {
    let claim = theorem.claim();
    let words = Strip::BOTH.into_iter().filter_map(|strip| claim.get_word(strip));
    let run_count = words.map(|word| word.preperiod_runs.len() + word.loop_runs.len()).sum();
    let max_run_count = SHORT_REGION_RUNS.max(MAX_RUN_MOVE_PAIRS / claim.moves.len().max(1));
    if run_count > max_run_count {
        return Err(RegionLeanError::TooManyRuns { run_count, max_run_count });
    }
    let context = ProofContext::new(claim).ok_or(RegionLeanError::NoCertificate)?;
    let mut proof = Proof::prove_strips(&context).ok_or(RegionLeanError::NoCertificate)?;
    let max_seconds = if run_count <= SHORT_REGION_RUNS { usize::MAX } else { MAX_SECONDS };
    let (mut proved_cases, mut omissions) = (Vec::new(), Vec::new());
    if claim.pass_rule.has_pass() && claim.g1.is_none() {
        omissions.push("G(x,1), for which no word was found, with (36) and (37)".into());
    }
    if claim
        .parameters
        .iter()
        .any(|&parameter| theorem.find_multipliers(parameter.into()).is_none())
    {
        omissions.push("points at which a parameter is negative".into());
    }
    for (equation, cases) in &theorem.verdict().0 {
        let (decided_cases, undecided_cases): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| case.validity != RegionValidity::Undecided);
        let reason = match extend_proof(&proof, *equation, &decided_cases, max_seconds) {
            Ok(extended_proof) => {
                proof = extended_proof;
                proved_cases.extend(decided_cases.into_iter().map(|case| (*equation, case)));
                (!undecided_cases.is_empty()).then_some(" where it is undecided")
            }
            Err(reason) => Some(reason),
        };
        let number = equation.number;
        omissions.extend(reason.map(|reason| format!("the verdict on ({number}){reason}")));
    }
    Ok(format_file(
        &format_description(claim, &proved_cases, &omissions, proof.estimate_seconds()),
        &statement::format_statement(claim, &proved_cases),
        &format!("{KERNEL_SOURCE}\n{CHECKER_SOURCE}{}", proof.format_source()),
        &format_namespace_result(NAMESPACE, &VERDICT_PREDICATES),
    ))
}

/// Returns `proof` with the `cases` of `equation` added, or the header's reason for omitting them.
fn extend_proof<'a>(
    proof: &Proof<'a>,
    equation: Equation,
    cases: &[&VerdictCase],
    max_seconds: usize,
) -> Result<Proof<'a>, &'static str> {
    let mut proof = proof.clone();
    for case in cases {
        proof.prove_case(equation.mark, case).ok_or(", for which no certificate was found")?;
        if proof.estimate_seconds() > max_seconds {
            return Err(", which would take Lean too long");
        }
    }
    Ok(proof)
}

/// Describes what the file proves, what it omits, and its estimated checking time.
fn format_description(
    claim: &RegionClaim,
    proved_cases: &[(Equation, &VerdictCase)],
    omissions: &[String],
    seconds: usize,
) -> String {
    let strips = if claim.g1.is_some() { "G(x,0) and G(x,1)" } else { "G(x,0)" };
    let omissions = String::from_iter(omissions.iter().map(|omission| format!("{omission};\n")));
    let mut numbers =
        Vec::from_iter(proved_cases.iter().map(|case| format!("({})", case.0.number)));
    numbers.dedup();
    let verdict = match &numbers[..] {
        [] => String::new(),
        [number] => format!(", and the verdict on {number}"),
        [others @ .., last] => format!(", and the verdict on {} and {last}", others.join(", ")),
    };
    format!(
        "A theorem about a region of subtraction games.\n\
         For all natural parameters that meet the inequalities, the Lean file proves the values of {strips},\n\
         with a start of the loop and a period{verdict}.\n\
         It leaves out: {omissions}who wins; whether the start of a loop or a period is the least;\n\
         and that no inequality is redundant.\n\
         Lean needs {}.",
        format_duration(seconds)
    )
}
