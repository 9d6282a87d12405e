//! Incremental analysis of one game.

use super::Analysis;
use crate::engine::Limit;
use crate::game::Game;
use crate::sequence::MAX_SEARCH_HEAP;
use crate::task::Task;

/// An incremental analysis. Call [`step`](Self::step) to advance it, or drop it to cancel.
///
/// ```
/// use nimscope::game::{Game, PassRule, Strip};
/// use nimscope::theory::{Limit, Search};
///
/// let game = Game::new([3, 24, 91, 112, 115], PassRule::Nonempty)?;
/// let mut search = Search::new(game, Limit(100_000));
/// let analysis = loop {
///     match search.step() {
///         Some(analysis) => break analysis,
///         None => println!("{:.0}%", 100.0 * search.progress()),
///     }
/// };
/// assert_eq!(analysis.strip(Strip::G0).cycle(), None);
/// assert_eq!(analysis.strip(Strip::G0).known(), 100_000);
/// # Ok::<(), nimscope::game::GameError>(())
/// ```
#[derive(Debug)]
pub struct Search {
    task: Task<Analysis>,
}

impl Search {
    /// Creates a search of `game`, with `limit` capped at [`Limit::MAX`]. No work is done before
    /// the first [`step`](Self::step).
    pub fn new(game: Game, limit: Limit) -> Self {
        Self::below(MAX_SEARCH_HEAP, game, limit)
    }

    /// Like [`new`](Self::new), but stops once the values and marks of the heaps below `end` are
    /// known, even if no loop has been found.
    pub fn below(end: u64, game: Game, limit: Limit) -> Self {
        // Reverse-mex looks max S ahead.
        let horizon = end.saturating_add(game.max_move());
        let task = Task::new(|mut context| async move {
            Analysis::compute(game, limit, horizon, &mut context).await
        });
        Self { task }
    }

    /// Resumes the search that produced `analysis`, up to a total of `limit`. The result never has
    /// fewer known heaps. Long irregular strips continue from their last heap; fully stored strips,
    /// which have at most 2^25 cells, are recomputed.
    pub fn resume(analysis: Analysis, limit: Limit) -> Self {
        Self {
            task: Task::new(
                |mut context| async move { analysis.resume(limit, &mut context).await },
            ),
        }
    }

    /// Runs for about a millisecond. Returns the analysis once, on completion.
    pub fn step(&mut self) -> Option<Analysis> {
        self.task.step()
    }

    /// The fraction of the limit consumed, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.task.progress()
    }
}
