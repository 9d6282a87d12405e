//! Selects the engine for a game, and combines the results of its residues.

use super::limit::{Limit, MAX_STORED_CELLS, list_first_passes, reduce_moves};
use super::residue::ResidueSolution;
use super::run_length::{RunLengthSolution, StreamFallbackThreshold, StripSearch};
use super::small::SmallSolution;
use super::stream::{self, StreamSearch};
use crate::game::{Game, Mark, Strip};
use crate::keyed::Keyed;
use crate::sequence::{Cycle, MAX_SEARCH_HEAP, Marks, Scaled, Sequence};
use crate::task::TaskContext;
use std::sync::Arc;

/// The small engine's values are unpacked to one cell per heap. With a larger move, a regular game
/// takes less time as runs.
const MAX_UNPACKED_MOVE: u64 = 1024;
/// A search of at most this many heaps, or this many windows of max S heaps, is never streamed:
/// storing every cell is fast enough, and stops exactly at the limit.
const STREAM_THRESHOLD_HEAPS: u64 = 1 << 16;
const STREAM_THRESHOLD_WINDOWS: u64 = 16;
/// The cells, plus the windows, that are stored before falling back to the stream engine. Starting
/// a stream costs about as much.
const TRIAL_CELL_COUNT: u64 = 1 << 12;
const TRIAL_WINDOW_COUNT: u64 = 4;
/// The heaps that a stream computes in the time that the run-length engine stores one cell.
const STREAM_HEAPS_PER_STORED_CELL: u64 = 64;
/// The cell budget of all strips together, for a game that could be streamed instead. With their
/// indexes and outcomes, they stay within the memory bound of a stream.
const MAX_SHARED_CELLS: u64 = 40 << 20;

/// One solution for residue 0 and, if the first legal pass differs, one for all other residues.
type Residues = Vec<Arc<dyn ResidueSolution>>;

/// The streams from which a search continues, one for each residue. It is empty for run-length
/// strips, which restart from heap 0, and once all cycles are proved.
#[derive(Clone, Debug, Default)]
pub(crate) struct ResumeState(Vec<Arc<StreamSearch>>);

/// The strips of one game, and the engine state from which its outcomes and marks are computed.
pub(crate) struct Solution {
    pub strips: Keyed<Strip, Sequence>,
    scale_factor: u64,
    residues: Residues,
    /// The result of an outcomes-only search, made if a run-length strip has no cycle.
    outcome_residues: Option<Residues>,
    resume_state: ResumeState,
}

impl Solution {
    /// Searches `game` within `limit`. Each strip stops once the heaps below `end_heap` are known.
    pub async fn search(
        game: &Game,
        limit: Limit,
        end_heap: u64,
        context: &mut TaskContext,
    ) -> Self {
        Self::resume(game, ResumeState::default(), limit, end_heap, context).await
    }

    /// As [`search`](Self::search), but continues from the `state` of an earlier search of `game`.
    pub async fn resume(
        game: &Game,
        state: ResumeState,
        limit: Limit,
        end_heap: u64,
        context: &mut TaskContext,
    ) -> Self {
        let plan = SearchPlan::new(game, limit, end_heap);
        let is_new = state.0.is_empty();
        let (residues, outcome_residues, resume_state) =
            if is_new && let Some(residues) = plan.search_small(limit) {
                (residues, None, ResumeState::default())
            } else if is_new && let Some(residues) = plan.search_run_length(game, context).await {
                let outcomes = plan.search_outcomes(&residues, context).await;
                (erase_residue_type(residues), outcomes, ResumeState::default())
            } else {
                // A stream detects outcome cycles itself.
                let streams = plan.search_streams(state, context).await;
                let is_done = streams.iter().all(|stream| stream.is_done());
                let residues = streams.iter().map(|stream| stream.clone() as _).collect();
                (residues, None, ResumeState(if is_done { Vec::new() } else { streams }))
            };
        let (scale_factor, mut strips) = (plan.scale_factor, Vec::new());
        for &strip in game.strips() {
            let mut stores = Vec::new();
            for residue in select_distinct_residues(&residues, strip) {
                stores.push(residue.build_strip(strip, context).await);
            }
            strips.push((strip, Sequence::new(Scaled::new(scale_factor, stores))));
        }
        let strips = strips.into_iter().collect();
        Self { strips, scale_factor, residues, outcome_residues, resume_state }
    }

    /// The state from which [`resume`](Self::resume) continues this search.
    pub fn into_resume_state(self) -> ResumeState {
        self.resume_state
    }

    /// Builds the count indexes in time slices, so that the first figure does not block on them.
    pub async fn build_count_indexes(&self, context: &mut TaskContext) {
        for residue in &self.residues {
            residue.build_count_indexes(context).await;
        }
    }

    /// The least cycle of the outcomes of `strip`, if one is proved.
    pub async fn find_outcome_cycle(
        &self,
        strip: Strip,
        context: &mut TaskContext,
    ) -> Option<Cycle> {
        let residues = match &self.outcome_residues {
            Some(residues) if self.strips[strip].cycle().is_none() => residues,
            _ => &self.residues,
        };
        let mut cycles = Vec::new();
        for residue in select_distinct_residues(residues, strip) {
            cycles.push(Arc::new(residue.find_outcome_cycle(strip, context).await?));
        }
        Scaled::new(self.scale_factor, cycles).combine_cycles(|cycle| Some(*cycle))
    }

    /// The heaps that have `mark`.
    pub async fn compute_marks(&self, mark: Mark, context: &mut TaskContext) -> Marks {
        let (strip, mut indexes) = (mark.strip(), Vec::new());
        let stores = self.strips[strip].stores().parts();
        for (residue, store) in select_distinct_residues(&self.residues, strip).iter().zip(stores) {
            indexes.push(residue.compute_marks(mark, store.cycle(), context).await);
        }
        Marks::new(Scaled::new(self.scale_factor, indexes))
    }
}

/// The parameters and budgets of one search. Moves and heaps are divided by `scale_factor`.
struct SearchPlan {
    scale_factor: u64,
    moves: Vec<u64>,
    first_passes: Vec<Option<u64>>,
    end_heap: u64,
    /// The heap that the stream engine would reach.
    stream_end_heap: u64,
    /// `None` if the game is never streamed.
    fallback_threshold: Option<StreamFallbackThreshold>,
    /// The cell budgets of one run-length strip of values, and of one of outcomes.
    cell_budget: u64,
    outcome_cell_budget: u64,
}

impl SearchPlan {
    fn new(game: &Game, limit: Limit, end_heap: u64) -> Self {
        let (scale_factor, moves) = reduce_moves(game);
        let (heap_count, first_passes) = (limit.heaps(game), list_first_passes(game));
        let end_heap = end_heap.div_ceil(scale_factor).min(MAX_SEARCH_HEAP / scale_factor);
        let stream_end_heap = heap_count
            .min(end_heap)
            .min(stream::compute_max_heap_count(&moves, first_passes.len()));
        let max_move = moves[moves.len() - 1];
        let can_stream = stream_end_heap
            > STREAM_THRESHOLD_HEAPS.max(max_move.saturating_mul(STREAM_THRESHOLD_WINDOWS));
        let fallback_threshold = can_stream.then(|| StreamFallbackThreshold {
            min_cell_count: TRIAL_CELL_COUNT + TRIAL_WINDOW_COUNT * max_move,
            // Above this ratio, runs reach a larger heap than a stream, or the same heap sooner.
            min_heaps_per_cell: (heap_count / MAX_STORED_CELLS)
                .clamp(2, STREAM_HEAPS_PER_STORED_CELL),
        });
        let max_cells = if can_stream && game.strips().len() > 1 {
            MAX_SHARED_CELLS / 2
        } else {
            MAX_STORED_CELLS
        };
        let mut cell_budget = heap_count.min(max_cells);
        if first_passes.len() > 1 {
            // Three strips share the memory of two.
            cell_budget -= cell_budget / 3;
        }
        Self {
            scale_factor,
            moves,
            first_passes,
            end_heap,
            stream_end_heap,
            fallback_threshold,
            cell_budget,
            // A quarter of the memory, since the outcomes are stored in addition to the values.
            outcome_cell_budget: cell_budget.min(max_cells / 4),
        }
    }

    /// Runs the small engine. Returns `None` if the game is not small.
    fn search_small(&self, limit: Limit) -> Option<Residues> {
        if self.moves[self.moves.len() - 1] > MAX_UNPACKED_MOVE {
            return None;
        }
        let search_residue = |&first_pass| {
            let convert = SmallSolution::to_residue;
            SmallSolution::solve(&self.moves, first_pass, limit, self.end_heap, convert)
        };
        self.first_passes.iter().map(search_residue).collect()
    }

    /// Runs the run-length engine. Returns `None` if the game must be streamed instead.
    async fn search_run_length(
        &self,
        game: &Game,
        context: &mut TaskContext,
    ) -> Option<Vec<RunLengthSolution>> {
        let min_known_len = if self.fallback_threshold.is_some() {
            // The search may restart as a stream, and progress must never decrease.
            context.suspend_progress();
            self.stream_end_heap
        } else {
            // A cell counts once for each strip, and a quarter for each kind of mark.
            let quarters_per_cell = (4 * game.strips().len() + game.marks().count()) as u64;
            context.set_progress_total(self.cell_budget * quarters_per_cell / 4);
            0
        };
        let search =
            StripSearch::new(&self.moves, self.cell_budget, self.end_heap, self.fallback_threshold);
        RunLengthSolution::search_residues(search, &self.first_passes, min_known_len, context).await
    }

    /// Searches the outcomes alone if a strip of `residues` has no cycle. A strip that reached
    /// `end_heap` does not count, since a caller that sets `end_heap` needs only values.
    async fn search_outcomes(
        &self,
        residues: &[RunLengthSolution],
        context: &mut TaskContext,
    ) -> Option<Residues> {
        let known_len =
            residues.iter().filter_map(RunLengthSolution::known_len_without_cycle).min();
        let end_heap = known_len.filter(|&known_len| known_len < self.end_heap)?;
        let search = StripSearch::new(&self.moves, self.outcome_cell_budget, end_heap, None)
            .with_outcomes_only();
        let outcomes = RunLengthSolution::search_residues(search, &self.first_passes, 0, context);
        outcomes.await.map(erase_residue_type)
    }

    /// Runs the stream engine, from `state` if that is not empty.
    async fn search_streams(
        &self,
        state: ResumeState,
        context: &mut TaskContext,
    ) -> Vec<Arc<StreamSearch>> {
        let (mut streams, stream_count) = (state.0, self.first_passes.len());
        if streams.is_empty() {
            let create_stream =
                |&first_pass| Arc::new(StreamSearch::new(&self.moves, first_pass, stream_count));
            streams.extend(self.first_passes.iter().map(create_stream));
        }
        debug_assert_eq!(streams.len(), stream_count, "the resume state is of another game");
        context.set_progress_total(self.stream_end_heap * stream_count as u64);
        context.advance_progress(streams.iter().map(|stream| stream.known_len()).sum());
        for stream in &mut streams {
            Arc::make_mut(stream).extend(self.stream_end_heap, context).await;
        }
        streams
    }
}

fn erase_residue_type(residues: Vec<RunLengthSolution>) -> Residues {
    residues.into_iter().map(|residue| Arc::new(residue) as _).collect()
}

/// The residues in which `strip` differs. G(x,0) has no pass, so it is equal in all of them.
fn select_distinct_residues(residues: &Residues, strip: Strip) -> &[Arc<dyn ResidueSolution>] {
    if strip.after_pass().is_some() { residues } else { &residues[..1] }
}
