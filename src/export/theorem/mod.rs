//! Exports a derived theorem as plain text or LaTeX.
//!
//! Both formats render the same document tree, and the page renders individual nodes of it.

mod block_words;
mod formatter;
mod guesses;
mod heap_sets;
mod outline;
mod overview;
mod proof_method;
mod proof_steps;
mod statement;
mod verdict;

pub(crate) use block_words::{format_block_definition, format_block_equation};
pub(crate) use formatter::{TheoremFormatter, count_powers};
pub(crate) use guesses::{
    build_guess_list, format_without_pass_introduction, format_without_pass_title,
};
pub(crate) use outline::build_computed_table;
pub(crate) use overview::Overview;
pub(crate) use proof_method::describe_proof_method;
pub(crate) use proof_steps::{build_proof, build_proof_steps};
pub(crate) use statement::{ClauseId, build_statement, iter_clause_ids};
pub(crate) use verdict::{format_case_verdict, format_game_verdict, format_game_verdict_in_family};

use super::document;
use crate::theory::derive::Theorem;
use outline::{Layout, Verbosity, build_outline};

/// Formats `theorem` for a terminal. If `proof` is true, each case is followed by its proof.
pub fn text(theorem: &Theorem, proof: bool) -> String {
    let verbosity = if proof { Verbosity::Proof } else { Verbosity::Full };
    document::plain::render_document(&build_outline(theorem, verbosity, Layout::Terminal))
}

/// Formats `theorem` like [`text`] without the proof, but reduces a long theorem to its formulas
/// for pre-period and period, and truncates a long table of exceptions.
pub fn brief(theorem: &Theorem) -> String {
    document::plain::render_document(&build_outline(theorem, Verbosity::Brief, Layout::Terminal))
}

/// Formats `theorem` and its proof as a document for pdflatex. It uses only standard packages.
pub fn latex(theorem: &Theorem) -> String {
    document::latex::render_document(&build_outline(theorem, Verbosity::Proof, Layout::Article))
}

/// Formats `theorem` like [`latex`], but without the proof.
pub fn latex_statement(theorem: &Theorem) -> String {
    document::latex::render_document(&build_outline(theorem, Verbosity::Full, Layout::Article))
}
