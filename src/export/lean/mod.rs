//! Exports a theorem as one Lean 4 file, which Lean's kernel checks independently of Nimscope.
//!
//! A reader must trust `rules.lean`, the `statement` and the results at the end (see `layout`).
//! The untrusted part between them has the files of `checker`, which define a checker and prove it
//! sound, and the `certificate` that it checks. A `region` has a checker of its own.

mod certificate;
mod conjectures;
mod layout;
mod region;
mod statement;
mod terms;

pub(crate) use certificate::format_proof;
pub use conjectures::{conjecture1, conjecture2, conjecture3};
pub use layout::TESTED_WITH;
pub use region::{RegionLeanError, generate_region_file};
pub(crate) use statement::format_statement;

use super::theorem::TheoremFormatter;
use crate::text::{Text, math, text};
use crate::theory::derive::{Case, Theorem};
use layout::{format_case_result, format_file};

/// The Lean options and operations that precede each checker.
const KERNEL_SOURCE: &str = concat!(
    "set_option maxRecDepth 100000\nset_option maxHeartbeats 0\n\n",
    include_str!("checker/kernel-ops.lean"),
);

/// The Lean source of the checker for one parameter, and its soundness proof.
const CHECKER_SOURCE: &str = concat!(
    include_str!("checker/poly.lean"),
    "\n",
    include_str!("checker/symbolic.lean"),
    "\n",
    include_str!("checker/partition.lean"),
    "\n",
    include_str!("checker/clauses.lean"),
    "\n",
    include_str!("checker/minimality.lean"),
);

/// Approximate time that Lean takes to check the soundness proof.
const CHECKER_SECONDS: usize = 10;
/// Approximate rate at which Lean checks a certificate's look-ups.
const LOOKUPS_PER_SECOND: usize = 250;
/// Maximum estimated checking time of a file with all cases; above it, one case is exported.
const MAX_ALL_CASES_SECONDS: usize = 240;
/// Maximum estimated checking time of any file.
const MAX_FILE_SECONDS: usize = 3600;

/// Formats an estimated checking time.
fn format_duration(seconds: usize) -> Text {
    match seconds {
        ..60 => text!["under a minute"],
        60 => text!["about a minute"],
        _ => text!["about ", seconds.div_ceil(60), " minutes"],
    }
}

/// The error returned by [`LeanFile::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLean {
    /// The theorem has no case, or none for the selected n.
    #[error("no case is proved for this n, so there is nothing for Lean to check")]
    NoCase,
    /// The estimated checking time of the single selected case exceeds one hour.
    #[error("Lean would take more than an hour over this case alone")]
    TooLong,
}

/// The cases of a theorem that go into one Lean file.
#[derive(Clone, Debug)]
pub struct LeanFile<'a> {
    theorem: &'a Theorem,
    cases: Vec<&'a Case>,
}

impl<'a> LeanFile<'a> {
    /// Selects all cases of `theorem` if Lean can check them in about four minutes. Otherwise selects
    /// only the case for `selected_n`, or the first case if `selected_n` is `None`.
    ///
    /// # Errors
    ///
    /// Returns [`NoLean`] if there is no such case, or it would take Lean over an hour.
    pub fn new(theorem: &'a Theorem, selected_n: Option<u64>) -> Result<Self, NoLean> {
        let first = theorem.cases.first().ok_or(NoLean::NoCase)?;
        let all_cases = Self { theorem, cases: theorem.cases.iter().collect() };
        if all_cases.seconds() <= MAX_ALL_CASES_SECONDS {
            return Ok(all_cases);
        }
        let case =
            selected_n.map_or(Some(first), |n| theorem.case_beside(n)).ok_or(NoLean::NoCase)?;
        Some(Self { theorem, cases: vec![case] })
            .filter(|file| file.seconds() <= MAX_FILE_SECONDS)
            .ok_or(NoLean::TooLong)
    }

    /// Returns whether the file contains every case of the theorem.
    pub fn is_whole(&self) -> bool {
        self.cases.len() == self.theorem.cases.len()
    }

    /// Returns the estimated time that Lean takes to check the file, in seconds.
    pub fn seconds(&self) -> usize {
        CHECKER_SECONDS
            + self.cases.iter().map(|case| case.proof.lookup_count()).sum::<usize>()
                / LOOKUPS_PER_SECOND
    }

    /// Describes what the file proves, what it omits, and its estimated checking time.
    pub fn scope(&self) -> Text {
        let Theorem { question, cases, exceptions, open, .. } = self.theorem;
        let n = &math![question.letter];
        let is_quadratic =
            |case: &&Case| !case.claim().strips.values().all(|word| word.has_least_period());
        let mut omissions = vec![text!["who wins"]];
        omissions.extend((!exceptions.is_empty()).then(|| text!["the exceptional ", n]));
        omissions.extend((!open.is_empty()).then(|| text!["the ", n, " that are not derived"]));
        omissions.extend(
            self.cases
                .iter()
                .any(is_quadratic)
                .then(|| text!["whether a quadratic period is the least"]),
        );
        let single_case_note = (!self.is_whole()).then(|| {
            let class = self.cases[0].claim().class;
            text![
                " It holds only 1 of the ",
                cases.len(),
                " cases, the one for ",
                TheoremFormatter::new(self.theorem).format_residues(&[class]),
                ", as Lean would take far too long over all."
            ]
        });
        let proved_note =
            "The Lean file proves the values, the least pre-periods and periods, and the marks.";
        text![
            proved_note,
            " It leaves out: ",
            Text::join(omissions, ", "),
            ".",
            single_case_note,
            " Lean needs ",
            format_duration(self.seconds()),
            "."
        ]
    }

    /// Returns the Lean source of the file.
    pub fn source(&self) -> String {
        let iter_named_cases = || {
            self.cases.iter().enumerate().map(|(index, case)| (format!("Case{}", index + 1), *case))
        };
        let parameter = self.theorem.question.letter;
        let rename_note = if parameter == 'n' {
            String::new()
        } else {
            format!(" The parameter {parameter} is written n.")
        };
        let description = format!(
            "A theorem about a subtraction game.{rename_note}\n{}",
            self.scope().to_string().replace(". ", ".\n")
        );
        let statements: String =
            iter_named_cases().map(|(name, case)| format_statement(&name, case)).collect();
        let proofs: String =
            iter_named_cases().map(|(name, case)| format_proof(&name, case)).collect();
        let results: String =
            iter_named_cases().map(|(name, case)| format_case_result(&name, case)).collect();
        let proofs = format!("{KERNEL_SOURCE}\n{CHECKER_SOURCE}{proofs}");
        format_file(&description, &statements, &proofs, &results)
    }
}
