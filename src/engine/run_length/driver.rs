//! The search loop for one strip: compute a chunk, try to jump, try to prove a cycle.
//!
//! Candidate distances come from repeats among the newest cells, repeats among the newest runs, and
//! fingerprints. They are heuristic: only the jump test and the window comparison accept one.

use super::cost::{self, JUMP_TEST_BUDGET};
use super::fingerprints::FingerprintTable;
use super::jump::find_jump_length;
use super::kernel::MexKernel;
use super::pass::PassInput;
use super::repeats::find_repeats;
use super::schedule::SearchSchedule;
use crate::sequence::{
    CellSource, Cycle, MAX_WORD_LENGTH, RunLengthStrip, Runs, StripStore, TimeBudget,
};
use crate::task::TaskContext;
use num_integer::Integer;
use std::hint::black_box;
use std::sync::Arc;

/// A repeat of fewer cells is likely to be a coincidence.
const MIN_REPEAT_LENGTH: usize = 16;
/// How many of the longest run repeats are tested.
const MAX_RUN_CANDIDATES: usize = 6;
const MAX_RECENT_JUMP_DISTANCES: usize = 3;
/// The number of stored cells at which memory is first reserved in bulk.
const INITIAL_RESERVED_CELLS: u64 = 1 << 20;

/// The search stops in favour of the stream engine once it has stored more than `min_cell_count`
/// cells and covers fewer than `min_heaps_per_cell` heaps per stored cell.
#[derive(Clone, Copy, Debug)]
pub struct StreamFallbackThreshold {
    pub min_cell_count: u64,
    pub min_heaps_per_cell: u64,
}

/// The search parameters shared by all strips of one game.
#[derive(Debug)]
pub struct StripSearch {
    /// Ascending.
    moves: Arc<[u64]>,
    kernel: MexKernel,
    /// The maximum cells per strip, with runs counted by [`cost::count_run_cells`].
    cell_budget: u64,
    /// The exclusive upper bound of the heaps to compute.
    end_heap: u64,
    fallback_threshold: Option<StreamFallbackThreshold>,
}

impl StripSearch {
    pub fn new(
        moves: &[u64],
        cell_budget: u64,
        end_heap: u64,
        fallback_threshold: Option<StreamFallbackThreshold>,
    ) -> Self {
        debug_assert!(moves[0] > 0 && moves.is_sorted(), "moves {moves:?} must ascend from 1");
        let kernel = MexKernel::new(moves);
        Self { moves: moves.into(), kernel, cell_budget, end_heap, fallback_threshold }
    }

    /// Computes outcomes in place of Grundy values: 0 for P, and 1 for N.
    pub fn with_outcomes_only(mut self) -> Self {
        self.kernel.value_cap = 1;
        self
    }

    pub fn moves(&self) -> &Arc<[u64]> {
        &self.moves
    }

    /// Computes G(x,1) if `pass` is given, and G(x,0) otherwise.
    pub async fn compute_strip(
        &mut self,
        pass: Option<PassInput<'_>>,
        context: &mut TaskContext,
    ) -> RunLengthStrip {
        let end_heap =
            pass.map_or(self.end_heap, |pass| pass.target_strip.known_len().min(self.end_heap));
        let mut state = SearchState {
            moves: &self.moves,
            pass,
            end_heap,
            runs: Runs::default(),
            cell_budget: self.cell_budget,
            fallback_threshold: self.fallback_threshold,
            used_cells: 0,
            reserved_cells: INITIAL_RESERVED_CELLS,
            schedule: SearchSchedule::new(self.moves.len() + 1, self.moves[self.moves.len() - 1]),
            recent_jump_distances: Vec::new(),
            context,
        };
        let cycle = state.find_cycle(&mut self.kernel).await;
        RunLengthStrip::new(state.runs, cycle, state.schedule.jump_count(), context).await
    }
}

/// The state of the search for one strip.
struct SearchState<'a> {
    moves: &'a [u64],
    pass: Option<PassInput<'a>>,
    end_heap: u64,
    runs: Runs,
    cell_budget: u64,
    fallback_threshold: Option<StreamFallbackThreshold>,
    /// The part of `cell_budget` that is spent.
    used_cells: u64,
    /// More memory is reserved when `used_cells` exceeds this.
    reserved_cells: u64,
    schedule: SearchSchedule,
    /// The latest jump distances that span several runs. They are slow to find, and tend to recur.
    recent_jump_distances: Vec<u64>,
    context: &'a mut TaskContext,
}

/// The result of testing candidate distances.
enum AttemptResult {
    Proved(Cycle),
    Jumped { distance: u64 },
    Failed,
}

impl SearchState<'_> {
    /// Extends `runs` until a cycle is proved, or `cell_budget`, `end_heap` or `fallback_threshold`
    /// is reached. The cycle need not be the least.
    async fn find_cycle(&mut self, kernel: &mut MexKernel) -> Option<Cycle> {
        let mut fingerprints = FingerprintTable::new(self.max_move());
        while self.used_cells < self.cell_budget
            && self.runs.end() < self.end_heap
            && self.is_below_fallback_threshold()
        {
            self.compute_chunk(kernel).await;

            // G(x,1) usually has the period of G(x,0), which is cheap to test.
            if self.pass.is_some()
                && let Some(cycle) = self.prove_cycle(1).await
            {
                return Some(cycle);
            }
            if self.schedule.poll_cell_search() {
                match self.try_cell_repeats(self.schedule.cells_since_jump()).await {
                    AttemptResult::Proved(cycle) => return Some(cycle),
                    AttemptResult::Jumped { .. } => self.schedule.reset_cell_search(),
                    AttemptResult::Failed => {}
                }
            }
            // The last chunk forces both searches, so that no cycle within the budget is missed.
            let is_last_chunk = self.used_cells >= self.cell_budget;
            if self.schedule.poll_run_search(is_last_chunk)
                && let Some(cycle) = self.try_run_repeats().await
            {
                return Some(cycle);
            }
            if let Some(min_interval) = fingerprints.compute_lookup_interval(self.runs.end())
                && self.schedule.poll_fingerprint_lookup(
                    self.used_cells,
                    min_interval,
                    self.min_proof_heap().is_some_and(|heap| self.runs.end() / 2 > heap),
                    is_last_chunk,
                )
                && let Some(distance) =
                    fingerprints.find_candidate_distance(&self.runs, self.context).await
                && let Some(cycle) = self.prove_cycle(distance).await
            {
                return Some(cycle);
            }
        }
        None
    }

    /// Appends one chunk of literal cells to `runs`.
    async fn compute_chunk(&mut self, kernel: &mut MexKernel) {
        let x = self.runs.end();
        let max_cells = (self.cell_budget - self.used_cells).min(self.end_heap - x);
        let cells_to_proof = self.min_proof_heap().map(|heap| heap.saturating_sub(x));
        let cell_count = self.schedule.choose_chunk_length(cells_to_proof).min(max_cells);
        kernel.extend_runs(&mut self.runs, self.pass, cell_count as usize);
        debug_assert_eq!(self.runs.end(), x + cell_count);
        self.record_stored_cells(cell_count);
        self.schedule.record_chunk(cell_count);
        let nanos = cost::estimate_chunk(self.moves.len() + 1, cell_count as usize);
        self.context.record_cost(nanos).await;
    }

    fn is_below_fallback_threshold(&self) -> bool {
        self.fallback_threshold.is_none_or(|threshold| {
            let allowed_cells = self.runs.end() / threshold.min_heaps_per_cell;
            self.used_cells <= allowed_cells.max(threshold.min_cell_count)
        })
    }

    /// The least frontier at which a cycle can be proved; `None` if the pass target has no cycle.
    fn min_proof_heap(&self) -> Option<u64> {
        self.after_pass_cycle().map(|cycle| cycle.period + cycle.preperiod.max(self.max_move()))
    }

    /// The cycle of the strip that the pass leads to, if it is proved. Without a pass, the trivial
    /// cycle, which imposes no constraint.
    fn after_pass_cycle(&self) -> Option<Cycle> {
        self.pass.map_or(Some(Cycle { preperiod: 0, period: 1 }), |pass| pass.target_strip.cycle())
    }

    /// Tests the distances at which the newest `cell_count` cells repeat.
    async fn try_cell_repeats(&mut self, cell_count: u64) -> AttemptResult {
        let x = self.runs.end();
        let max_cells =
            2 * (self.max_move() + MIN_REPEAT_LENGTH as u64).min(MAX_WORD_LENGTH as u64);
        let (cell_count, mut cells) = (cell_count.min(max_cells), Vec::new());
        <dyn CellSource>::read(
            &self.runs,
            (x - cell_count).into(),
            cell_count as usize,
            &mut cells,
        );
        cells.reverse();
        let repeats = find_repeats(&cells, self.context).await.into_iter();
        // A candidate's word must occur at least twice in a row.
        let squares =
            repeats.filter(|repeat| repeat.length >= repeat.distance.max(MIN_REPEAT_LENGTH));
        let distances: Vec<u64> = squares.map(|repeat| repeat.distance as u64).collect();
        let result =
            self.try_distances(&[&distances[..], &self.recent_jump_distances].concat()).await;
        let (AttemptResult::Failed, Some(&distance)) = (&result, distances.last()) else {
            return result;
        };
        // The inputs may have longer periods than the output, so test their lcm too.
        let options =
            self.moves.iter().map_while(|&s| x.checked_sub(s)).map(|y| self.runs.segment_at(y));
        let pass =
            self.pass.filter(|_| x < self.end_heap).map(|pass| pass.target_strip.segment_at(x));
        let periodic =
            options.chain(pass).filter(|segment| segment.length > segment.word.len() as u64);
        let lcm = periodic.map(|segment| segment.word.len() as u64).try_fold(
            distance,
            |lcm, word_length| {
                Some(lcm.lcm(&word_length)).filter(|&lcm| lcm <= MAX_WORD_LENGTH as u64)
            },
        );
        self.try_distances(lcm.filter(|&lcm| lcm > distance).as_slice()).await
    }

    /// Tests the distances at which the newest runs repeat.
    async fn try_run_repeats(&mut self) -> Option<Cycle> {
        let run_count = self.runs.iter().len();
        let mut hashes = Vec::with_capacity(run_count);
        for (_, run) in self.runs.iter().rev() {
            // A weak hash suffices: a collision only yields a candidate that is then rejected.
            hashes.push(
                run.length.rotate_left(16) ^ (run.word.len() as u64) << 4 ^ u64::from(run.first()),
            );
            self.context.record_cost(cost::RUN_HASH_NANOS).await;
        }
        let get_start = |index_from_end: usize| self.runs.get_run(run_count - 1 - index_from_end).0;
        let repeats = find_repeats(&hashes, self.context).await;
        let distances: Vec<u64> = repeats
            .iter()
            .rev()
            .take(MAX_RUN_CANDIDATES)
            .map(|repeat| get_start(0) - get_start(repeat.distance))
            .collect();
        match self.try_distances(&distances).await {
            AttemptResult::Proved(cycle) => return Some(cycle),
            AttemptResult::Jumped { distance }
                if !self.recent_jump_distances.contains(&distance) =>
            {
                self.recent_jump_distances.truncate(MAX_RECENT_JUMP_DISTANCES - 1);
                self.recent_jump_distances.insert(0, distance);
            }
            _ => {}
        }
        None
    }

    /// Proves a cycle with one of `distances`, or else takes the longest jump that exceeds both the
    /// scheduled minimum and twice its distance.
    async fn try_distances(&mut self, distances: &[u64]) -> AttemptResult {
        let (mut best_distance, mut best_length) = (None, self.schedule.min_jump_length());
        for &distance in distances {
            if let Some(cycle) = self.prove_cycle(distance).await {
                return AttemptResult::Proved(cycle);
            }
            if distance <= self.runs.end().min(MAX_WORD_LENGTH as u64) {
                let mut time_budget = JUMP_TEST_BUDGET;
                let length = self.compute_jump_length(distance, &mut time_budget);
                self.context.record_cost(cost::estimate_jump_test(time_budget)).await;
                if length > best_length.max(2 * distance) {
                    (best_distance, best_length) = (Some(distance), length);
                }
            }
        }
        let Some(distance) = best_distance else { return AttemptResult::Failed };
        self.runs.append_repeat(distance as usize, best_length);
        debug_assert!(self.runs.end() <= self.end_heap, "jump past heap {}", self.end_heap);
        self.schedule.record_jump();
        self.record_stored_cells(cost::count_run_cells(distance, self.moves.len()));
        self.context.record_cost(cost::estimate_run_append(distance)).await;
        AttemptResult::Jumped { distance }
    }

    /// A lower bound on the number of cells from the frontier that equal the cell `distance` before.
    fn compute_jump_length(&self, distance: u64, time_budget: &mut TimeBudget) -> u64 {
        let (x, mut cell_budget) = (self.runs.end(), time_budget.to_cell_budget());
        let length = find_jump_length(&self.runs, self.moves, distance, &mut cell_budget);
        *time_budget = cell_budget.to_time_budget();
        let length = length.map_or(self.end_heap - x, |length| length.min(self.end_heap - x));
        match self.pass {
            None => length,
            Some(PassInput { first_heap, .. }) if x < first_heap => length.min(first_heap - x),
            Some(PassInput { first_heap, .. }) if x - distance < first_heap => 0,
            Some(PassInput { target_strip, .. }) => {
                let (target, mut pass_budget) = (target_strip as &dyn StripStore, JUMP_TEST_BUDGET);
                let match_length =
                    target.compute_match_length(x - distance, distance, length, &mut pass_budget);
                time_budget.spend_nanos(JUMP_TEST_BUDGET.as_nanos() - pass_budget.as_nanos());
                match_length.unwrap_or(length)
            }
        }
    }

    /// Proves a cycle whose period is the lcm of `distance` and the period of the pass target. The
    /// newest max S cells must also occur one period earlier, ending inside the target's loop.
    async fn prove_cycle(&mut self, distance: u64) -> Option<Cycle> {
        debug_assert!(distance > 0);
        let target = self.after_pass_cycle()?;
        let period = (distance / distance.gcd(&target.period)).checked_mul(target.period)?;
        let (window_length, runs) = (self.max_move(), &self.runs as &dyn CellSource);
        let preperiod = self.runs.end().checked_sub(period)?.checked_sub(window_length)?;
        let is_proved = preperiod + window_length >= target.preperiod
            && runs.is_range_repeated(preperiod, window_length, period, self.context).await;
        is_proved.then_some(Cycle { preperiod, period })
    }

    /// Counts `cell_count` cells against `cell_budget`.
    fn record_stored_cells(&mut self, cell_count: u64) {
        self.used_cells += cell_count;
        self.context.advance_progress(cell_count);
        // Wasm memory grows only as far as one allocation needs, and browsers may collect garbage
        // on each growth. Allocating and freeing one large block grows it once for many chunks.
        if self.used_cells > self.reserved_cells {
            let size = (self.used_cells / 2).min(self.cell_budget.saturating_sub(self.used_cells));
            drop(black_box(Vec::<u8>::with_capacity(size as usize)));
            self.reserved_cells = self.used_cells + size;
        }
    }

    fn max_move(&self) -> u64 {
        self.moves[self.moves.len() - 1]
    }
}
