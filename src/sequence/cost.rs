//! The cost model of sequence operations. Estimates are in nanoseconds unless named otherwise.

/// Looking up two runs takes as long as comparing this many cells.
pub const RUN_LOOKUP_CELLS: usize = 512;
/// Reading a segment takes as long as this many trial divisions.
pub const DIVISIONS_PER_SEGMENT: u64 = 128;
pub const DIVISION_NANOS: u64 = 4;

pub fn estimate_stored_read(word_length: usize) -> u64 {
    60 + word_length as u64 / 8
}

pub fn estimate_max_scan(word_length: usize) -> u64 {
    20 + word_length as u64 / 8
}

/// Adding one run to a count index of `value_count` distinct values.
pub fn estimate_run_indexing(word_length: usize, value_count: usize) -> u64 {
    100 + ((256 + word_length) * value_count / 48) as u64
}
