//! Outcomes and marks, computed on demand from a strip.
//!
//! Each is a predicate on a few values at fixed offsets from x. Where all of those lie in runs, the
//! results form a run too, so the cost is proportional to the strip's runs and not to its heaps.

use super::cost;
use super::simd::{self, LANES};
use crate::game::{Mark, Value};
use crate::sequence::{
    CellSource, Cycle, MAX_WORD_LENGTH, MIN_READ_LENGTH, MarkIndex, RunLengthStrip, Segment,
    StripStore,
};
use crate::task::TaskContext;
use num_integer::Integer;
use std::iter;
use std::sync::Arc;

/// A literal run of at least this many cells is probably followed by more literal cells.
const LONG_WORD_LENGTH: u64 = 1024;

/// The least cycle of the outcomes of `strip`, if its loop was proved.
pub async fn find_outcome_cycle(
    strip: &Arc<RunLengthStrip>,
    context: &mut TaskContext,
) -> Option<Cycle> {
    Some(strip.cycle()?.minimize(&MexMismatchSource::new(strip, iter::empty()), context).await)
}

/// The heaps of `strip` that have `mark`.
pub async fn compute_marks(
    mark: Mark,
    moves: &[u64],
    strip: &Arc<RunLengthStrip>,
    context: &mut TaskContext,
) -> MarkIndex {
    let source = MexMismatchSource::new(strip, moves.iter().map(|&s| mark.direction() * s as i64));
    let budget = cost::compute_mark_budget(source.offsets.len(), LONG_WORD_LENGTH);
    let cycle = source.cycle();
    MarkIndex::new(Box::new(source), cycle, iter::empty(), budget, context).await
}

/// The sequence that is 1 where G(x) differs from the mex of the G(x + o), over some offsets o.
///
/// The offsets S yield the reverse-mex mismatches, and −S the heaps where the pass is needed. With
/// no offsets the mex is 0, which yields the N-positions.
#[derive(Debug)]
struct MexMismatchSource {
    strip: Arc<RunLengthStrip>,
    /// Ascending; includes 0.
    offsets: Vec<i64>,
}

impl MexMismatchSource {
    fn new(strip: &Arc<RunLengthStrip>, offsets: impl Iterator<Item = i64>) -> Self {
        let mut offsets: Vec<i64> = offsets.chain([0]).collect();
        offsets.sort();
        Self { strip: strip.clone(), offsets }
    }

    /// A cycle of this sequence, not necessarily the least, if the strip has one.
    fn cycle(&self) -> Option<Cycle> {
        let cycle = self.strip.cycle()?;
        Some(Cycle { preperiod: cycle.preperiod + self.offsets[0].unsigned_abs(), ..cycle })
    }

    /// Returns the word length to compute at `x`, and the length of the segment that repeats it.
    fn compute_segment_extent(&self, x: u64, max_cells: usize) -> (usize, u64) {
        let remaining = self.known_len() - x;
        let literal_extent = |count: u64| {
            let count = count.max(MIN_READ_LENGTH as u64).min(max_cells as u64).min(remaining);
            (count as usize, count)
        };
        // The period is the lcm of the word lengths at all offsets, until the first run ends.
        let (mut period, mut length) = (1, remaining);
        for &offset in &self.offsets {
            let Some(y) = x.checked_add_signed(offset) else {
                length = length.min(offset.unsigned_abs() - x);
                continue;
            };
            let segment = self.strip.segment_at(y);
            let word_length = segment.word.len() as u64;
            if segment.length <= word_length {
                return literal_extent(if word_length < LONG_WORD_LENGTH {
                    segment.length
                } else {
                    word_length
                });
            }
            (period, length) = (period.lcm(&word_length), length.min(segment.length));
            if period > MAX_WORD_LENGTH as u64 {
                return literal_extent(length);
            }
        }
        if length > period.max(MIN_READ_LENGTH as u64) {
            (period as usize, length)
        } else {
            literal_extent(length)
        }
    }
}

impl CellSource for MexMismatchSource {
    fn known_len(&self) -> u64 {
        self.strip.known_len().saturating_sub(self.offsets[self.offsets.len() - 1].unsigned_abs())
    }

    fn read_segment<'a>(
        &'a self,
        x: u64,
        max_cells: usize,
        cells: &'a mut Vec<Value>,
    ) -> Segment<'a> {
        let (count, length) = match max_cells {
            1 => (1, 1),
            _ => self.compute_segment_extent(x, max_cells),
        };
        let padded_count = count.next_multiple_of(LANES);
        cells.clear();
        cells.reserve(3 * padded_count + 4 * LANES);
        let mut inputs =
            <dyn CellSource>::gather(&*self.strip, x, &self.offsets, padded_count, cells);
        let value_start = inputs.remove(self.offsets.partition_point(|&offset| offset < 0));
        let output_start = cells.len();
        simd::append_mex_mismatches(
            cells,
            &inputs,
            value_start,
            padded_count,
            self.strip.max_value(),
        );
        Segment { word: &cells[output_start..output_start + count], phase: 0, length }
    }

    fn estimate_read_cost(&self, word_length: usize) -> u64 {
        cost::estimate_mark_segment(self.offsets.len(), word_length)
    }
}
