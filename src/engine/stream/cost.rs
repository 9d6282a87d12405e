//! The cost model of the stream engine. Estimates are in nanoseconds.

/// Computing one word (64 heaps) of one plane group, including its marks.
pub fn estimate_word_cost(move_count: usize) -> u64 {
    25 + 5 * move_count as u64
}

/// Recomputing and unpacking `cell_count` cells.
pub fn estimate_segment_read(move_count: usize, cell_count: usize) -> u64 {
    200 + cell_count as u64 * estimate_word_cost(move_count) / 40
}

/// Comparing two windows. Reaching each one recomputes about half a checkpoint interval.
pub fn estimate_window_comparison(move_count: usize, heaps_per_interval: u64) -> u64 {
    heaps_per_interval / 64 * estimate_word_cost(move_count)
}
