//! Marks that are computed on demand, with an index of the ranges that contain some.

use super::source::{MAX_READ_LENGTH, split_range_backward, split_range_forward};
use super::{CellSource, Cycle, MarkStore, Segment, TimeBudget, simd};
use crate::task::TaskContext;
use std::num::NonZeroU64;

/// A source of zeros and ones, and the ranges of it that hold ones.
#[derive(Debug)]
pub(crate) struct MarkIndex {
    source: Box<dyn CellSource>,
    ranges: Vec<MarkedRange>,
    /// The ranges cover the heaps below this.
    end: u64,
    cycle: Option<Cycle>,
    marks_per_loop: u64,
}

/// A range that contains a mark: one segment, or one checkpoint interval. A segment is short or
/// repeats a short word, so a scan from any of its heaps soon reaches a mark or its end.
#[derive(Debug)]
pub(crate) struct MarkedRange {
    pub start: u64,
    pub end: u64,
    /// The number of marks below `end`.
    pub cumulative_count: u64,
    /// `None` for a single segment.
    pub occupancy: Option<Occupancy>,
}

/// Which of the 64 equal buckets that end at the end of a [`MarkedRange`] contain a mark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occupancy {
    /// One bit per bucket; bit 63 is the last bucket.
    pub mask: u64,
    /// The heaps per bucket.
    pub bucket_length: NonZeroU64,
}

impl MarkedRange {
    /// The least heap at or after `x` that lies in an occupied bucket.
    fn find_occupied_bucket(&self, occupancy: Occupancy, x: u64) -> Option<u64> {
        let bucket_length = occupancy.bucket_length.get();
        let remaining_buckets = (self.end - x.max(self.start)).div_ceil(bucket_length);
        let bucket = (occupancy.mask & u64::MAX << (64 - remaining_buckets)).trailing_zeros();
        (bucket < 64)
            .then(|| self.end.saturating_sub(u64::from(64 - bucket) * bucket_length).max(x))
    }
}

impl MarkIndex {
    /// Indexes `source` up to the end of its `proved` cycle, or else its known length. If
    /// `time_budget` is exhausted first, the remaining heaps are unknown. `counted_ranges` must be
    /// contiguous from heap 0, and are not read again.
    pub async fn new(
        source: Box<dyn CellSource>,
        proved: Option<Cycle>,
        counted_ranges: impl Iterator<Item = MarkedRange>,
        mut time_budget: TimeBudget,
        context: &mut TaskContext,
    ) -> Self {
        let target_end = proved.map_or(source.known_len(), Cycle::end);
        let (mut ranges, mut end, mut total, mut scratch) = (Vec::new(), 0, 0, Vec::new());
        for range in counted_ranges.take_while(|range| range.end <= target_end) {
            let is_marked = range.cumulative_count > total;
            (end, total) = (range.end, range.cumulative_count);
            ranges.extend(is_marked.then_some(range));
        }
        while end < target_end && !time_budget.is_exhausted() {
            let max_cells = (target_end - end).min(MAX_READ_LENGTH as u64) as usize;
            let segment = source.read_segment(end, max_cells, &mut scratch).take(target_end - end);
            let (start, found, cost_nanos) =
                (end, count_segment_ones(segment), source.estimate_read_cost(segment.word.len()));
            (end, total) = (end + segment.length, total + found);
            time_budget.spend_nanos(cost_nanos);
            if found > 0 {
                ranges.push(MarkedRange { start, end, cumulative_count: total, occupancy: None });
            }
            context.advance_progress(segment.word.len() as u64 / 4);
            context.record_cost(cost_nanos).await;
        }
        ranges.shrink_to_fit();
        let mut index = Self { source, ranges, end, cycle: None, marks_per_loop: 0 };
        if let Some(proved) = proved.filter(|_| end == target_end) {
            let loop_mark_count = total - index.count_below(proved.preperiod);
            let cycle = match loop_mark_count {
                0 => Cycle {
                    preperiod: index.find_previous(end).map_or(0, |last| last + 1),
                    period: 1,
                },
                _ => proved.minimize_with_count(loop_mark_count, &*index.source, context).await,
            };
            (index.cycle, index.marks_per_loop) =
                (Some(cycle), loop_mark_count / (proved.period / cycle.period));
        }
        index
    }

    fn reduce_heap(&self, x: u64) -> (u64, u64) {
        self.cycle.map_or((0, x), |cycle| cycle.reduce_heap(x))
    }

    /// The index of the first range that ends after `x`.
    fn find_range_index(&self, x: u64) -> usize {
        self.ranges.partition_point(|range| range.end <= x)
    }
}

impl MarkStore for MarkIndex {
    fn mark_cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    fn checked_len(&self) -> u64 {
        self.cycle.map_or(self.end, |_| u64::MAX)
    }

    fn read_cells(&self, from: u64, count: usize) -> Vec<u8> {
        self.source.to_cells(from, count)
    }

    fn contains(&self, x: u64) -> bool {
        let (_, x) = self.reduce_heap(x);
        self.ranges.get(self.find_range_index(x)).is_some_and(|range| range.start <= x)
            && self.read_cells(x, 1) == [1]
    }

    fn count_below(&self, x: u64) -> u64 {
        let (loop_count, x) = self.reduce_heap(x);
        let index = self.find_range_index(x);
        let mut count = loop_count * self.marks_per_loop
            + index.checked_sub(1).map_or(0, |i| self.ranges[i].cumulative_count);
        let (mut from, mut scratch) =
            (self.ranges.get(index).map_or(x, |range| range.start), Vec::new());
        while from < x {
            let max_cells = (x - from).min(MAX_READ_LENGTH as u64) as usize;
            let segment = self.source.read_segment(from, max_cells, &mut scratch).take(x - from);
            (from, count) = (from + segment.length, count + count_segment_ones(segment));
        }
        count
    }

    fn find_first_stored(&self, x: u64, tolerance: u64) -> Option<u64> {
        let find_first_in = |range: &MarkedRange| {
            if let Some(occupancy) = range.occupancy
                && occupancy.bucket_length.get() <= tolerance
            {
                return range.find_occupied_bucket(occupancy, x);
            }
            split_range_forward(range.start.max(x), range.end).find_map(|(from, count)| {
                Some(from + self.read_cells(from, count).iter().position(|&cell| cell == 1)? as u64)
            })
        };
        self.ranges[self.find_range_index(x)..].iter().find_map(find_first_in)
    }

    fn find_last_stored(&self, x: u64) -> Option<u64> {
        let ranges = &self.ranges[..self.ranges.partition_point(|range| range.start < x)];
        let split_range = |range: &MarkedRange| split_range_backward(range.start, range.end.min(x));
        ranges.iter().rev().flat_map(split_range).find_map(|(from, count)| {
            Some(from + self.read_cells(from, count).iter().rposition(|&cell| cell == 1)? as u64)
        })
    }
}

/// The number of ones in `segment`, whose phase must be 0.
fn count_segment_ones(segment: Segment) -> u64 {
    debug_assert_eq!(segment.phase, 0);
    let (copy_count, remainder) =
        (segment.length / segment.word.len() as u64, segment.length % segment.word.len() as u64);
    copy_count * simd::count_ones(segment.word)
        + simd::count_ones(&segment.word[..remainder as usize])
}
