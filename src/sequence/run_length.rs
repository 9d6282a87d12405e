//! The values of one strip, stored as runs and extended periodically by its cycle.

use super::counts::ValueCounts;
use super::{CellSource, Cycle, MAX_WORD_LENGTH, Runs, SearchPath, Segment, StripStore};
use crate::game::Value;
use crate::task::{TaskContext, block_on};
use std::sync::OnceLock;

/// A strip with all its runs in memory.
#[derive(Debug)]
pub(crate) struct RunLengthStrip {
    runs: Runs,
    cycle: Option<Cycle>,
    jump_count: u64,
    counts: OnceLock<ValueCounts>,
}

impl RunLengthStrip {
    /// The sequence that starts with `runs`. `proved` is any cycle of it, and is minimised here.
    pub async fn new(
        runs: Runs,
        proved: Option<Cycle>,
        jump_count: u64,
        context: &mut TaskContext,
    ) -> Self {
        let Some(proved) = proved else {
            return Self { runs, cycle: None, jump_count, counts: OnceLock::new() };
        };
        debug_assert!(proved.end() <= runs.end(), "{proved:?} ends past heap {}", runs.end());
        let least = proved.minimize(&runs, context).await;
        Self::from_least_cycle(runs, least, jump_count)
    }

    /// The sequence with the least cycle `cycle`, whose pre-period and first loop are `values`.
    pub fn from_values(values: Vec<Value>, cycle: Cycle) -> Self {
        Self::from_least_cycle(values.into(), cycle, 0)
    }

    fn from_least_cycle(mut runs: Runs, cycle: Cycle, jump_count: u64) -> Self {
        let loop_count = (runs.end() - cycle.preperiod) / cycle.period;
        if cycle.end() < runs.end() {
            runs.truncate(cycle.end());
        }
        // Segments end where the loop does, so a short loop becomes the word of a final unbounded
        // run, which is read in one segment. A longer word is copied only if the search has already
        // computed the loop many times.
        if cycle.period <= if loop_count < 8 { 256 } else { MAX_WORD_LENGTH as u64 } {
            runs.append_repeat(cycle.period as usize, u64::MAX - cycle.end());
        }
        Self { runs, cycle: Some(cycle), jump_count, counts: OnceLock::new() }
    }

    /// Builds the count index in time slices, so that no query blocks on it.
    pub async fn build_count_index(&self, context: &mut TaskContext) {
        if self.counts.get().is_none() {
            let counts = ValueCounts::new(&self.runs, self.cycle, context).await;
            self.counts.get_or_init(|| counts);
        }
    }

    fn counts(&self) -> &ValueCounts {
        self.counts.get_or_init(|| {
            block_on(ValueCounts::new(&self.runs, self.cycle, &mut TaskContext::default()))
        })
    }

    /// The cells from `x`, which is known, to the end of its run.
    pub fn segment_at(&self, x: u64) -> Segment<'_> {
        self.runs.segment_at(self.reduce_heap(x).1)
    }

    /// Returns (k, `x` − k · period) for a k that gives a stored heap.
    fn reduce_heap(&self, x: u64) -> (u64, u64) {
        self.cycle.filter(|_| x >= self.runs.end()).map_or((0, x), |cycle| cycle.reduce_heap(x))
    }
}

impl CellSource for RunLengthStrip {
    fn known_len(&self) -> u64 {
        self.cycle.map_or(self.runs.end(), |_| u64::MAX)
    }

    fn read_segment<'a>(&'a self, x: u64, _: usize, _: &'a mut Vec<Value>) -> Segment<'a> {
        self.segment_at(x)
    }
}

impl StripStore for RunLengthStrip {
    fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    fn search_path(&self) -> SearchPath {
        SearchPath::RunLength { jump_count: self.jump_count }
    }

    fn max_value(&self) -> Value {
        (self.counts().row_width - 1) as Value
    }

    fn add_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]) {
        let (loop_count, x) = self.reduce_heap(x);
        self.counts().add_counts_below(&self.runs, x, multiplier, counts);
        for (count, count_per_loop) in counts.iter_mut().zip(&self.counts().counts_per_loop) {
            *count += multiplier * loop_count * count_per_loop;
        }
    }
}
