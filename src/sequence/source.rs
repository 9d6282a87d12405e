//! Cells that are read segment by segment, whether they are stored or computed on demand.

use super::{Runs, Segment, cost};
use crate::game::Value;
use crate::task::TaskContext;
use std::fmt;

/// The cell of a negative or unknown heap in SIMD buffers. It exceeds every Grundy value.
pub(crate) const ABSENT_VALUE: Value = Value::MAX;
/// The maximum word length of a repeating run.
pub(crate) const MAX_WORD_LENGTH: usize = 1 << 17;
/// The initial read length in cells: one SIMD vector.
pub(crate) const MIN_READ_LENGTH: usize = 64;
/// The read length in cells for bulk scans.
pub(crate) const MAX_READ_LENGTH: usize = 8192;

/// A sequence that is read segment by segment.
pub(crate) trait CellSource: Send + Sync {
    /// The number of known cells.
    fn known_len(&self) -> u64;

    /// A nonempty segment from `x`, which must be known. A source that computes its cells writes
    /// them to `scratch`, and stops at `max_cells` unless they form a run.
    fn read_segment<'left_scratch>(
        &'left_scratch self,
        x: u64,
        max_cells: usize,
        scratch: &'left_scratch mut Vec<Value>,
    ) -> Segment<'left_scratch>;

    /// The estimated nanoseconds to read and scan a segment with a word of `word_length` cells.
    fn estimate_read_cost(&self, word_length: usize) -> u64 {
        cost::estimate_stored_read(word_length)
    }
}

// A derived `Debug` would print millions of cells.
impl fmt::Debug for dyn CellSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("CellSource").field("known_len", &self.known_len()).finish_non_exhaustive()
    }
}

impl CellSource for Runs {
    fn known_len(&self) -> u64 {
        self.end()
    }

    fn read_segment<'left_scratch>(
        &'left_scratch self,
        x: u64,
        _: usize,
        _: &'left_scratch mut Vec<Value>,
    ) -> Segment<'left_scratch> {
        Runs::segment_at(self, x)
    }
}

impl dyn CellSource + '_ {
    /// Appends the `count` cells from `from` to `cells`, with [`ABSENT_VALUE`] for unknown heaps.
    pub fn read(&self, from: i128, count: usize, cells: &mut Vec<Value>) {
        let end = cells.len() + count;
        cells.resize(cells.len() + (-from).clamp(0, count as i128) as usize, ABSENT_VALUE);
        let (mut x, known_len, mut scratch) = (from.max(0) as u64, self.known_len(), Vec::new());
        while cells.len() < end && x < known_len {
            let remaining = end - cells.len();
            let segment = self.read_segment(x, remaining, &mut scratch).take(remaining as u64);
            segment.copy_to(segment.length as usize, cells);
            x += segment.length;
        }
        cells.resize(end, ABSENT_VALUE);
    }

    /// Returns the cells that [`read`](Self::read) appends.
    pub fn to_cells(&self, from: u64, count: usize) -> Vec<Value> {
        let mut cells = Vec::with_capacity(count);
        self.read(from.into(), count, &mut cells);
        cells
    }

    /// For each o of the ascending `offsets`, appends the `count` cells from `x` + o to `cells`.
    /// Returns the start index of each range. Overlapping ranges share their cells.
    pub fn gather(
        &self,
        x: u64,
        offsets: &[i64],
        count: usize,
        cells: &mut Vec<Value>,
    ) -> Vec<usize> {
        debug_assert!(offsets.is_sorted(), "offsets {offsets:?} must ascend");
        let mut starts = Vec::with_capacity(offsets.len() + 1);
        for group in offsets.chunk_by(|previous, next| next - previous <= count as i64) {
            let to_relative = |offset: &i64| (offset - group[0]) as usize;
            starts.extend(group.iter().map(|offset| cells.len() + to_relative(offset)));
            let from = i128::from(x) + i128::from(group[0]);
            self.read(from, to_relative(&group[group.len() - 1]) + count, cells);
        }
        starts
    }

    /// Compares one segment of at most `max_length` cells from `x` with the cells from `x + shift`.
    /// `max_cells` is passed to [`read_segment`](CellSource::read_segment).
    pub fn compare(&self, x: u64, shift: u64, max_length: u64, max_cells: usize) -> Comparison {
        let (mut left_scratch, mut right_scratch) = (Vec::new(), Vec::new());
        let left = self.read_segment(x, max_cells, &mut left_scratch).take(max_length);
        let right = self.read_segment(x + shift, max_cells, &mut right_scratch);
        let (first_difference, cell_count) =
            (left.find_difference(&right), left.comparison_length(&right));
        let length = left.length.min(right.length);
        Comparison {
            length,
            first_difference,
            cost_nanos: 2 * self
                .estimate_read_cost(cell_count.max(left_scratch.len().min(MAX_READ_LENGTH))),
        }
    }

    /// Whether the `count` cells from `x` equal those from `x + shift`.
    pub async fn is_range_repeated(
        &self,
        x: u64,
        count: u64,
        shift: u64,
        context: &mut TaskContext,
    ) -> bool {
        let mut offset = 0;
        while offset < count {
            let max_cells = offset.clamp(MIN_READ_LENGTH as u64, MAX_READ_LENGTH as u64) as usize;
            let comparison = self.compare(x + offset, shift, count - offset, max_cells);
            context.record_cost(comparison.cost_nanos).await;
            if comparison.first_difference.is_some() {
                return false;
            }
            offset += comparison.length;
        }
        true
    }
}

/// The result of comparing two segments.
pub(crate) struct Comparison {
    /// The number of cells covered.
    pub length: u64,
    /// The offset of the first cell that differs.
    pub first_difference: Option<usize>,
    /// The estimated cost.
    pub cost_nanos: u64,
}

/// Ranges (start, count) of growing size that cover `from..to` from its end backwards.
pub(crate) fn split_range_backward(from: u64, mut to: u64) -> impl Iterator<Item = (u64, usize)> {
    iter_read_lengths().map_while(move |size| {
        let count = (to - from).min(size);
        to -= count;
        (count > 0).then_some((to, count as usize))
    })
}

/// Ranges (start, count) of growing size that cover `from..to`.
pub(crate) fn split_range_forward(mut from: u64, to: u64) -> impl Iterator<Item = (u64, usize)> {
    iter_read_lengths().map_while(move |size| {
        let count = (to - from).min(size);
        from += count;
        (count > 0).then_some((from - count, count as usize))
    })
}

/// Growing read lengths, since most scans end almost immediately and the others are long.
fn iter_read_lengths() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(MIN_READ_LENGTH as u64), |size| {
        Some((4 * size).min(MAX_READ_LENGTH as u64))
    })
}
