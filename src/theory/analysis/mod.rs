//! The analysis of one game.

mod banded;
mod evidence;
mod p_positions;
pub mod play;
mod row_width;
mod search;
mod summary;

pub use evidence::Evidence;
pub use p_positions::PPositions;
pub use search::Search;
pub use summary::{MarkTotal, Summary};

use crate::engine::{Limit, ResumeState, Solution};
use crate::game::{Game, Mark, Strip};
use crate::keyed::Keyed;
use crate::sequence::{Cycle, MAX_SEARCH_HEAP, Marks, Sequence};
use crate::task::{self, TaskContext};
use enum_map::EnumMap;

/// The strips of a game, their loops and their marks. Clones share their cells.
///
/// ```
/// use nimscope::game::{Game, PassRule, Strip};
/// use nimscope::theory::{Analysis, Mark};
///
/// let n = 10u64.pow(12);
/// let analysis = Analysis::new(Game::new([2, 4 * n, 4 * n + 2], PassRule::Nonempty)?);
/// let cycle = analysis.strip(Strip::G1).cycle().unwrap();
/// assert_eq!((cycle.preperiod, cycle.period), (12 * n + 9, 8 * n));
/// let mismatches = analysis.marks(Mark::Mismatch(Strip::G1));
/// assert!(mismatches.iter().eq([4 * n + 2, 4 * n + 6, 8 * n + 6, 12 * n + 8]));
/// # Ok::<(), nimscope::game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis {
    game: Game,
    strips: Keyed<Strip, Sequence>,
    outcome_cycles: EnumMap<Strip, Option<Cycle>>,
    marks: Keyed<Mark, Marks>,
    resume_state: ResumeState,
    is_provisional: bool,
}

impl Analysis {
    /// Analyses `game` within the default limit.
    pub fn new(game: Game) -> Self {
        task::block_on(Self::compute(
            game,
            Limit::DEFAULT,
            MAX_SEARCH_HEAP,
            &mut TaskContext::default(),
        ))
    }

    /// Searches for loops within `limit`, and not beyond the heap `horizon`.
    pub(crate) async fn compute(
        game: Game,
        limit: Limit,
        horizon: u64,
        context: &mut TaskContext,
    ) -> Self {
        Self::compute_from(game, ResumeState::default(), limit, horizon, context).await
    }

    /// Resumes the search within `limit`. The result has at least as many known heaps as `self`.
    async fn resume(self, limit: Limit, context: &mut TaskContext) -> Self {
        let (game, state) = (self.game.clone(), self.resume_state.clone());
        let resumed = Self::compute_from(game, state, limit, MAX_SEARCH_HEAP, context).await;
        // The run-length engine may have reached further than the stream that replaces it.
        let main_strip = self.game.main_strip();
        if resumed.strip(main_strip).known() < self.strip(main_strip).known() {
            return Self { is_provisional: false, ..self };
        }
        resumed
    }

    async fn compute_from(
        game: Game,
        state: ResumeState,
        limit: Limit,
        horizon: u64,
        context: &mut TaskContext,
    ) -> Self {
        let solution = Solution::resume(&game, state, limit, horizon, context).await;
        solution.build_count_indexes(context).await;
        let (mut outcome_cycles, mut marks) = (EnumMap::default(), Vec::new());
        for &strip in game.strips() {
            outcome_cycles[strip] = solution.find_outcome_cycle(strip, context).await;
        }
        for mark in game.marks() {
            marks.push((mark, solution.compute_marks(mark, context).await));
        }
        Self {
            game,
            strips: solution.strips.clone(),
            outcome_cycles,
            marks: marks.into_iter().collect(),
            resume_state: solution.into_resume_state(),
            is_provisional: false,
        }
    }

    /// Whether this is a placeholder for a longer search that is still running. Missing results are
    /// then reported as "not known yet", not as "not found".
    pub(crate) fn is_provisional(&self) -> bool {
        self.is_provisional
    }

    pub(crate) fn set_provisional(&mut self, is_provisional: bool) {
        self.is_provisional = is_provisional;
    }

    /// The game that was analysed.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The Grundy values of one of the game's [strips](crate::game::PassRule::strips).
    ///
    /// # Panics
    /// If the game does not have `strip`.
    pub fn strip(&self, strip: Strip) -> &Sequence {
        &self.strips[strip]
    }

    /// The least pre-period and period of a strip's outcomes (whether G is zero), if they were
    /// proved periodic. The outcomes can become periodic long before the values.
    pub fn outcome_cycle(&self, strip: Strip) -> Option<Cycle> {
        self.outcome_cycles[strip]
    }

    /// The heaps that carry one of the game's [kinds of mark](crate::game::PassRule::marks).
    ///
    /// # Panics
    /// If the game does not have `mark`.
    pub fn marks(&self, mark: Mark) -> &Marks {
        &self.marks[mark]
    }
}
