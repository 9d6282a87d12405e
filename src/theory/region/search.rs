//! The untrusted search: the mex rule on runs whose bounds are forms, compared at a sample point.

use super::claim::{AffineRun, RegionWord};
use super::form::Form;
use super::question::RegionQuestion;
use super::sample::{SamplePoint, SampledForm, find_first_pass};
use super::walls::{Substitution, apply_substitutions};
use crate::game::{Value, mex};
use crate::task::TaskContext;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

/// The maximum number of runs of one strip that the search computes.
pub const MAX_REGION_RUNS: usize = 2000;
/// The number of directions in which ties are broken.
const DIRECTION_COUNT: usize = 8;
/// The base of the rolling hash of runs. Any large odd number serves.
const HASH_BASE: u64 = 0x9e37_79b9_7f4a_7c15;
/// The estimated time to advance one cursor.
const NANOS_PER_CURSOR: u64 = 60;

/// The words that the search found at one sample point.
pub(super) struct Candidate {
    pub sample: SamplePoint,
    pub g0: RegionWord,
    pub g1: Option<RegionWord>,
}

/// Returns the candidate with the most strips and then the fewest runs, given `substitutions`. A point
/// on a wall lies in several regions, and each direction leads into one of them.
pub(super) async fn find_candidate(
    question: &RegionQuestion,
    substitutions: &[Substitution],
    context: &mut TaskContext,
) -> Option<Candidate> {
    let mut best: Option<((bool, usize), Candidate)> = None;
    let mut explored_ties: Vec<FxHashSet<Form>> = Vec::new();
    for sample in create_samples(question, substitutions) {
        let is_positive = |&tie: &Form| sample.locate(tie).key.1 > 0;
        if explored_ties.iter().any(|ties| ties.iter().all(is_positive)) {
            continue;
        }
        let locate_move = |&form| sample.locate(apply_substitutions(form, substitutions));
        let moves: Vec<_> = question.moves.iter().map(locate_move).collect();
        let mut search =
            Search { sample: &sample, moves: &moves, ties: FxHashSet::default(), context };
        let g0 = search.find_word(None).await;
        let g1 = match (&g0, find_first_pass(question.pass_rule, &moves)) {
            (Some(g0), Some(first_pass)) => search.find_word(Some((g0, first_pass))).await,
            _ => None,
        };
        explored_ties.push(search.ties);
        if let Some(g0) = g0 {
            let words = [&g0].into_iter().chain(&g1);
            let run_count =
                words.map(|word| word.preperiod_runs.len() + word.loop_runs.len()).sum();
            let rank = (g1.is_none(), run_count);
            if best.as_ref().is_none_or(|best| rank < best.0) {
                best = Some((rank, Candidate { sample, g0, g1 }));
            }
        }
    }
    best.map(|best| best.1)
}

/// Returns sample points in pseudorandom directions that preserve `substitutions`. It prefers those
/// that keep each parameter ≥ 0 and each move ≥ 1, since any other leads to a region of lower dimension.
fn create_samples(question: &RegionQuestion, substitutions: &[Substitution]) -> Vec<SamplePoint> {
    let mut state = 0u64;
    let mut generate_offset = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(HASH_BASE);
        state as i64 >> 24
    };
    let create_sample = |_| {
        let offsets = question.parameters.iter().map(|&letter| (letter, generate_offset()));
        let mut sample =
            SamplePoint { point: question.point.clone(), direction: offsets.collect() };
        for &(parameter, form) in substitutions.iter().rev() {
            sample.direction.insert(parameter, sample.locate(form).key.1 as i64);
        }
        sample
    };
    let mut samples: Vec<_> = (0..4 * DIRECTION_COUNT).map(create_sample).collect();
    let count_violations = |sample: &SamplePoint| {
        let parameters = question.parameters.iter().map(|&parameter| parameter.into());
        let bounds = question.moves.iter().map(|&move_size| move_size - 1.into()).chain(parameters);
        bounds.filter(|&bound| sample.locate(bound).key < (0, 0)).count()
    };
    let min_count = samples.iter().map(count_violations).min();
    samples.retain(|sample| Some(count_violations(sample)) == min_count);
    samples.truncate(DIRECTION_COUNT);
    samples
}

struct Search<'a> {
    sample: &'a SamplePoint,
    moves: &'a [SampledForm],
    /// The differences that are 0 at the point of `sample` and positive in its direction. Another
    /// direction in which they are all positive gives the same words.
    ties: FxHashSet<Form>,
    context: &'a mut TaskContext,
}

/// Reads the option of one move, or of the pass.
#[derive(Clone, Copy)]
struct Cursor {
    /// The option's value, or `None` while the move is illegal.
    value: Option<Value>,
    /// The index of the next run to read.
    next_index: usize,
    /// The heap at which the option enters that run, or `None` until the run is known.
    next_heap: Option<SampledForm>,
}

impl Search<'_> {
    /// Computes G(x,0) or, given that word and the first heap with a legal pass, G(x,1).
    async fn find_word(&mut self, pass: Option<(&RegionWord, SampledForm)>) -> Option<RegionWord> {
        let create_cursor = |&heap| Cursor { value: None, next_index: 0, next_heap: Some(heap) };
        let mut cursors: Vec<_> = self.moves.iter().map(create_cursor).collect();
        let mut pass_cursor = pass.map(|(g0, first_pass)| PassCursor::new(g0, first_pass));
        let max_move_index = (0..self.moves.len()).max_by_key(|&index| self.moves[index].key)?;
        let mut history = History::default();
        let mut heap = SampledForm::default();
        // Runs of G(x,0) can end without ending a run of G(x,1), so the steps need their own bound.
        for _ in 0..MAX_REGION_RUNS * (self.moves.len() + 4) {
            for (cursor, &move_size) in cursors.iter_mut().zip(self.moves) {
                if cursor.next_heap.is_some_and(|next| next.key <= heap.key) {
                    cursor.value = Some(history.runs[cursor.next_index].0);
                    cursor.next_index += 1;
                    cursor.next_heap =
                        history.runs.get(cursor.next_index).map(|run| run.1 + move_size);
                }
            }
            let pass_value =
                pass_cursor.as_mut().and_then(|cursor| cursor.advance_to(heap, self.sample));
            let value = mex(cursors.iter().filter_map(|cursor| cursor.value).chain(pass_value));
            if history.runs.last().is_none_or(|run| run.0 != value) {
                history.push(value, heap);
                let phase = pass_cursor.as_ref().map_or(Some(0), |cursor| cursor.hash_phase(heap));
                let oldest_index = cursors[max_move_index].next_index.checked_sub(1);
                if let Some((oldest_index, phase)) = oldest_index.zip(phase)
                    && let Some(loop_index) = history.record_window(oldest_index, phase)
                {
                    return Some(history.to_word(loop_index));
                }
                if history.runs.len() > MAX_REGION_RUNS {
                    return None;
                }
                for (cursor, &move_size) in cursors.iter_mut().zip(self.moves) {
                    cursor.next_heap.get_or_insert_with(|| heap + move_size);
                }
            }
            let pass_heap = pass_cursor.as_ref().map(|cursor| &cursor.next_heap);
            let events =
                cursors.iter().filter_map(|cursor| cursor.next_heap.as_ref()).chain(pass_heap);
            heap = *events.clone().min_by_key(|event| event.key)?;
            for event in events.filter(|event| event.key.0 == heap.key.0 && event.key != heap.key) {
                self.ties.insert(event.form - heap.form);
            }
            self.context.record_cost(NANOS_PER_CURSOR * (cursors.len() as u64 + 2)).await;
        }
        None
    }
}

/// Reads G(x,0) at the current heap, where the pass is legal.
struct PassCursor<'a> {
    word: &'a RegionWord,
    first_pass: SampledForm,
    /// The number of runs that start at or before the current heap, and the end of the last.
    run_count: usize,
    run_end: SampledForm,
    /// The next heap at which the option changes.
    next_heap: SampledForm,
}

impl<'a> PassCursor<'a> {
    fn new(word: &'a RegionWord, first_pass: SampledForm) -> Self {
        Self {
            word,
            first_pass,
            run_count: 0,
            run_end: SampledForm::default(),
            next_heap: first_pass,
        }
    }

    fn get_run(&self, index: usize) -> AffineRun {
        let RegionWord { preperiod_runs, loop_runs } = self.word;
        match index.checked_sub(preperiod_runs.len()) {
            Some(loop_index) => loop_runs[loop_index % loop_runs.len()],
            None => preperiod_runs[index],
        }
    }

    /// Returns the value after a pass from `heap`, if that is legal.
    fn advance_to(&mut self, heap: SampledForm, sample: &SamplePoint) -> Option<Value> {
        if heap.key < self.first_pass.key {
            return None;
        }
        while self.run_end.key <= heap.key {
            self.run_end = self.run_end + sample.locate(self.get_run(self.run_count).length);
            self.run_count += 1;
        }
        self.next_heap = self.run_end;
        Some(self.get_run(self.run_count - 1).value)
    }

    /// Hashes the offset of `heap` in the loop of G(x,0). Returns `None` before the loop.
    fn hash_phase(&self, heap: SampledForm) -> Option<u64> {
        let loop_index = self.run_count.checked_sub(self.word.preperiod_runs.len() + 1)?;
        let phase = (loop_index % self.word.loop_runs.len(), (self.run_end - heap).key);
        Some(FxBuildHasher.hash_one(phase))
    }
}

/// The runs so far, and the windows at their starts. A hash collision gives a word that the checker
/// refuses.
#[derive(Default)]
struct History {
    /// The value and the first heap of each run.
    runs: Vec<(Value, SampledForm)>,
    /// For each run, the rolling hash of its value and of all earlier runs.
    prefix_hashes: Vec<u64>,
    run_index_by_window: FxHashMap<(Value, Value, u64, u64), usize>,
}

impl History {
    fn push(&mut self, value: Value, start: SampledForm) {
        let previous = self.runs.last().zip(self.prefix_hashes.last());
        let hash = previous.map_or(0, |(run, hash)| {
            let run_hash = FxBuildHasher.hash_one(((start - run.1).key, value));
            hash.wrapping_mul(HASH_BASE).wrapping_add(run_hash)
        });
        self.prefix_hashes.push(hash);
        self.runs.push((value, start));
    }

    /// Records the window at the start of the last run, which begins inside run `oldest_index`.
    /// Returns the index of an earlier run with the same window and `phase`.
    fn record_window(&mut self, oldest_index: usize, phase: u64) -> Option<usize> {
        let (first_index, last_index) = (oldest_index + 1, self.runs.len() - 1);
        let shift = HASH_BASE.wrapping_pow((last_index - first_index) as u32);
        let excluded_hash = self.prefix_hashes[first_index].wrapping_mul(shift);
        let hash = self.prefix_hashes[last_index].wrapping_sub(excluded_hash);
        let window = (self.runs[oldest_index].0, self.runs[first_index].0, hash, phase);
        self.run_index_by_window.insert(window, last_index)
    }

    /// Returns the word whose loop is the runs from `loop_index` to before the last, rotated to
    /// start at the earliest run possible.
    fn to_word(&self, mut loop_index: usize) -> RegionWord {
        let to_run = |pair: &[(Value, SampledForm)]| AffineRun {
            value: pair[0].0,
            length: pair[1].1.form - pair[0].1.form,
        };
        let mut runs: Vec<_> = self.runs.windows(2).map(to_run).collect();
        while loop_index > 0 && runs.last() == Some(&runs[loop_index - 1]) {
            runs.pop();
            loop_index -= 1;
        }
        let loop_runs = runs.split_off(loop_index);
        RegionWord { preperiod_runs: runs, loop_runs }
    }
}
