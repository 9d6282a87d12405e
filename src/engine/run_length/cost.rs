//! The cost model of the run-length engine. Estimates are in nanoseconds unless named otherwise.

use super::simd::LANES;
use crate::engine::limit::MAX_STORED_CELLS;
use crate::sequence::TimeBudget;

/// The budget for the comparisons of one jump test.
pub const JUMP_TEST_BUDGET: TimeBudget = TimeBudget::from_nanos(100_000);
/// Hashing the length, word length and first value of one run.
pub const RUN_HASH_NANOS: u64 = 10;

/// The mex of `input_count` inputs at `cell_count` cells. The quadratic term arises because more
/// inputs produce more distinct values.
pub fn estimate_mex(input_count: usize, cell_count: usize) -> u64 {
    let nanos_per_16_cells = (6 + input_count + input_count * input_count / 32) as u64;
    (input_count * 40) as u64 + cell_count as u64 * nanos_per_16_cells / 16
}

pub fn estimate_chunk(input_count: usize, cell_count: usize) -> u64 {
    200 + estimate_mex(input_count, cell_count)
}

/// A jump test that left `remaining` of [`JUMP_TEST_BUDGET`].
pub fn estimate_jump_test(remaining: TimeBudget) -> u64 {
    100 + JUMP_TEST_BUDGET.as_nanos() - remaining.as_nanos()
}

pub fn estimate_run_append(word_length: u64) -> u64 {
    400 + 2 * word_length
}

/// The cells that a run counts against the limit: its word, its index entries, and the time to
/// find it.
pub fn count_run_cells(word_length: u64, move_count: usize) -> u64 {
    word_length + 128 + 8 * move_count as u64
}

pub fn estimate_repeat_scan(distance_count: usize) -> u64 {
    6 * distance_count as u64
}

pub fn estimate_fingerprint_insert(window_length: usize) -> u64 {
    60 + window_length as u64 / 6
}

pub fn estimate_fingerprint_lookups(window_count: u64) -> u64 {
    3 * window_count
}

/// One segment of marks: the call, a run lookup for each input, and the mex.
pub fn estimate_mark_segment(input_count: usize, word_length: usize) -> u64 {
    150 + 30 * input_count as u64 + estimate_mex(input_count, word_length.max(LANES))
}

/// Marks can have many more runs than their strip, so they have a separate budget: the time for
/// 8 × [`MAX_STORED_CELLS`] literal cells, read in segments of `word_length`.
pub fn compute_mark_budget(input_count: usize, word_length: u64) -> TimeBudget {
    let segment_nanos = estimate_mark_segment(input_count, word_length as usize);
    TimeBudget::from_nanos(segment_nanos * MAX_STORED_CELLS / (word_length / 8))
}
