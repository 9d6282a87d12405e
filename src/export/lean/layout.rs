//! The three parts of every Lean file: statements, proofs and results.
//!
//! A theorem can only follow its proof, so the lines that tie each proof to its statement form a
//! second trusted part at the end.

use crate::theory::derive::Case;

/// The version of Lean that the tests run.
pub const TESTED_WITH: &str = "4.33.0";

/// Formats a complete file with `description` as its header comment. The game's definitions and their
/// specifications are prepended to `statements`, `proofs` and `results`.
pub fn format_file(description: &str, statements: &str, proofs: &str, results: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let rules = include_str!("rules.lean");
    let spec_statement = include_str!("spec-statement.lean");
    let spec_proof = include_str!("spec-proof.lean");
    let mex_result = format_result("mex_spec", "MexSpec", &["IsMex"]);
    let grundy_result = format_result("grundy_spec", "GrundySpec", &["IsG0", "IsG1"]);
    format!(
        "/-
{description}

Written by Nimscope {version} for the toolchain leanprover/lean4:v{TESTED_WITH}, with no library. With elan, run

    lean +leanprover/lean4:v{TESTED_WITH} FILE

Lean prints each statement, its theorem and its axioms. They are proved if it reports no error and
no axioms but propext, Classical.choice and Quot.sound. A reader must check Part 1, and Part 3 at the end.
-/

/-! # Part 1, trusted: the definitions and statements -/

{rules}
{spec_statement}{statements}
/-! # Part 2, not trusted: the proofs, which Lean's kernel checks -/

{spec_proof}
{proofs}
/-! # Part 3, trusted: each statement of Part 1 as a theorem -/

-- Print long statements in full.
set_option pp.deepTerms true
set_option pp.maxSteps 100000000
{mex_result}{grundy_result}{results}"
    )
}

/// Formats `theorem {name} : {statement} := {statement}.proof`, and the commands that print
/// `definitions`, the statement and the theorem's axioms.
pub fn format_result(name: &str, statement: &str, definitions: &[&str]) -> String {
    format!("\n{}", format_theorem(name, statement, &format!("{statement}.proof"), definitions))
}

/// Formats the theorem `result` in `namespace`, and the commands that print it and the blocks of `case`.
pub fn format_case_result(namespace: &str, case: &Case) -> String {
    let letters =
        Vec::from_iter(case.alphabet.iter_letters().map(|(letter, _)| letter.to_string()));
    let blocks = Vec::from_iter(letters.iter().map(String::as_str));
    format_namespace_result(namespace, &blocks)
}

/// Formats the theorem `result` in `namespace`, and the commands that print it and `definitions`.
pub fn format_namespace_result(namespace: &str, definitions: &[&str]) -> String {
    let theorem = format_theorem("result", "statement", "proof", definitions);
    format!("\nnamespace {namespace}\n{theorem}end {namespace}\n")
}

fn format_theorem(name: &str, statement: &str, proof: &str, definitions: &[&str]) -> String {
    let print_commands =
        definitions.iter().chain([&statement]).map(|name| format!("#print {name}"));
    let print_commands = Vec::from_iter(print_commands).join(" ");
    format!(
        "theorem {name} : {statement} := {proof}\n{print_commands}\n#check {name} #print axioms {name}\n"
    )
}
