//! The games in a family's figure, and the task that analyses them.

use super::summary::TheoremSummary;
use crate::sequence::MAX_SEARCH_HEAP;
use crate::task::{Task, TaskContext};
use crate::theory::Analysis;
use crate::theory::derive::{Class, SMALL_SEARCH, Theorem};
use crate::view::controls::Deriver;
use std::sync::Arc;

/// The number of games in the figure.
const ROW_COUNT: u64 = 16;

/// A theorem and one page of its games.
pub struct Stack {
    pub theorem: Arc<Theorem>,
    pub summary: Arc<TheoremSummary>,
    /// Each game's n and analysis, in ascending order of n.
    pub games: Vec<(u64, Analysis)>,
    /// The n on the slider.
    pub slider_n: u64,
    /// The n whose class is displayed: `slider_n`, or the next n in the domain if `slider_n` gives
    /// no game.
    pub n: u64,
}

/// Loads a [`Stack`], and keeps the previous one displayed until the new one is complete.
#[derive(Default)]
pub struct StackLoader {
    stack: Option<Stack>,
    /// The theorem of the latest request, and the class whose first [`ROW_COUNT`] members it loads.
    requested: Option<(Arc<Theorem>, Class)>,
    pending_task: Option<Task<Stack>>,
    is_deriving: bool,
    pub progress: f64,
}

impl StackLoader {
    pub fn stack(&self) -> Option<&Stack> {
        self.stack.as_ref()
    }

    /// Whether the requested stack is not yet complete.
    pub fn is_busy(&self) -> bool {
        self.is_deriving || self.pending_task.is_some()
    }

    /// Runs for about a millisecond. Returns whether work remains.
    pub fn step(&mut self, deriver: &Deriver, shows_all_classes: bool) -> bool {
        let Some(theorem) = deriver.theorem() else {
            let is_deriving = deriver.question().is_some();
            let stack = self.stack.take().filter(|_| is_deriving);
            *self = Self { stack, is_deriving, progress: deriver.progress(), ..Self::default() };
            return false;
        };
        let n = match deriver.n {
            0 if theorem.question.game(0).is_ok() => 0,
            slider_n => theorem.domain().starting_at(slider_n).from,
        };
        let rows = find_row_page(theorem, n, shows_all_classes);
        if !self
            .requested
            .as_ref()
            .is_some_and(|request| Arc::ptr_eq(&request.0, theorem) && request.1 == rows)
        {
            let current_stack =
                self.stack.as_ref().filter(|stack| Arc::ptr_eq(&stack.theorem, theorem));
            let summary = current_stack.map(|stack| stack.summary.clone());
            self.pending_task =
                Some(Task::new(|context| load_stack(theorem.clone(), summary, rows, context)));
            (self.requested, self.is_deriving) = (Some((theorem.clone(), rows)), false);
        }
        if let Some(task) = &mut self.pending_task {
            let Some(stack) = task.step() else { return true };
            (self.stack, self.pending_task) = (Some(stack), None);
        }
        self.stack.iter_mut().for_each(|stack| (stack.slider_n, stack.n) = (deriver.n, n));
        false
    }
}

/// Analyses the first [`ROW_COUNT`] members of `rows`. Computes the theorem's `summary` if it is
/// `None`.
async fn load_stack(
    theorem: Arc<Theorem>,
    summary: Option<Arc<TheoremSummary>>,
    rows: Class,
    mut context: TaskContext,
) -> Stack {
    let summary = match summary {
        Some(summary) => summary,
        None => Arc::new(TheoremSummary::new(&theorem, &mut context).await),
    };
    let mut games = Vec::new();
    for n in (0..ROW_COUNT).map(|index| rows.from + index * rows.modulus) {
        if let Some(analysis) = theorem.build_banded_analysis(n) {
            games.push((n, analysis));
        } else if let Ok(game) = theorem.question.game(n) {
            games.push((
                n,
                Analysis::compute(game, SMALL_SEARCH, MAX_SEARCH_HEAP, &mut context).await,
            ));
        }
    }
    Stack { theorem, summary, games, slider_n: rows.from, n: rows.from }
}

/// Returns the page of rows that contains `n`, or the first page of its class if `n` is 0.
fn find_row_page(theorem: &Theorem, n: u64, shows_all_classes: bool) -> Class {
    let class = theorem.classes().find(|class| class.0.is_beside(n)).filter(|_| !shows_all_classes);
    let modulus = class.map_or(theorem.spacing, |class| class.0.modulus);
    let offset = Class { modulus, from: n }.starting_at(theorem.first).from - theorem.first;
    Class { modulus, from: theorem.first + offset - offset / modulus % ROW_COUNT * modulus }
}
