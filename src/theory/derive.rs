//! Formulas for all n, derived and checked, for families whose moves are linear in n.
//!
//! The search evaluates the mex rule on symbolic heaps, and splits n into residue classes where
//! necessary. Its result is an unverified [`Claim`]; only [`check`] turns a claim into a [`Proof`].
//!
//! ```
//! use nimscope::game::{Bindings, PassRule, Strip};
//! use nimscope::theory::derive::{Question, derive};
//!
//! let family = "{2, 4n, 4n+2}".parse()?;
//! let theorem = derive(Question::new(family, 'n', &Bindings::new(), PassRule::Nonempty));
//! let claim = theorem.cases[0].claim();
//! assert_eq!(claim.class.from, 3);
//! assert_eq!(claim.strips[Strip::G1].loop_start().to_string(), "12n+9");
//! assert_eq!(claim.strips[Strip::G1].period().to_string(), "8n");
//! assert_eq!(theorem.exceptions.iter().map(|e| e.n).collect::<Vec<_>>(), [1, 2]);
//! # Ok::<(), nimscope::game::NotationError>(())
//! ```

pub use super::blocks::{Band, BlockWord, Class, Exponent, Factor, Power, Series, SeriesRows};
pub use super::checker::{Claim, Clause, Defect, Proof, Refusal, Track, check};
pub use super::proof_table::{ProofRow, ProofRows};
pub use super::theorem::{
    Case, Computed, Fit, Guess, Length, Open, Question, Reason, SMALL_SEARCH, Theorem,
};

pub(crate) use super::checker::Certificate;
pub(crate) use super::theorem::compute_game;

use super::meter::{CellCount, CostMeter};
use super::{paper, theorem};
use crate::task::{self, Task};

/// Derives the theorem for `question`, blocking until it is complete. The paper's family is stated
/// in the paper's blocks if the checker accepts them.
pub fn derive(question: Question) -> Theorem {
    Derivation::new(question).task.run_to_completion()
}

/// Like [`derive()`], but keeps the search's blocks for the paper's family too.
pub fn derive_unaided(question: Question) -> Theorem {
    task::block_on(theorem::derive_theorem(question, &mut CostMeter::default()))
}

/// An incremental derivation. Call [`step`](Self::step) to advance it, or drop it to cancel.
#[derive(Debug)]
pub struct Derivation {
    question: Question,
    task: Task<Theorem>,
}

impl Derivation {
    /// Creates a derivation of `question`. No search runs before the first [`step`](Self::step).
    pub fn new(question: Question) -> Self {
        let task_question = question.clone();
        let task = Task::new(|context| async move {
            let mut meter = CostMeter { context, cells_read: CellCount(0) };
            let theorem = theorem::derive_theorem(task_question, &mut meter).await;
            paper::restate_in_paper_blocks(theorem, &mut meter).await
        });
        Self { question, task }
    }

    /// The question being derived.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The fraction of all n that is resolved, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.task.progress()
    }

    /// Runs for at most a few milliseconds. Returns the theorem once, on completion.
    pub fn step(&mut self) -> Option<Theorem> {
        self.task.step()
    }
}
