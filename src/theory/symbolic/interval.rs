//! Reads several sequences in parallel, over ranges of heaps in which each repeats one word.
//!
//! The first lcm(word lengths) columns of such an interval contain all its distinct columns,
//! regardless of its length and of the number of band rows in which it occurs.

use super::error::{Resource, SymbolicError};
use super::layout::{Rows, SymbolicSequence};
use super::poly::Poly;
use crate::game::Value;
use crate::theory::meter::LOOKUP_COST_CELLS;
use num_integer::Integer;

/// The value read where a move or the pass is illegal. It is never a mex. It is a reserved value,
/// not an `Option`, so that a column is a byte slice that `mex` can read directly.
pub const ABSENT: Value = Value::MAX;
/// The exclusive upper limit on the number of columns of an interval.
const MAX_COLUMNS: u64 = 1 << 17;

/// Reads `sequence` at x + `shift`, for each x ≥ `first_heap`.
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    pub sequence: &'a SymbolicSequence,
    pub shift: Poly,
    pub first_heap: Poly,
}

impl SymbolicSequence {
    /// Returns a cursor that reads x + `shift`, for each x ≥ 0 with x + `shift` ≥ 0.
    pub fn cursor(&self, shift: Poly) -> Cursor<'_> {
        Cursor { sequence: self, shift, first_heap: Poly::ZERO.max(shift * -1) }
    }
}

/// One occurrence of a run: its index, its row in a band, and the iteration of the loop.
#[derive(Clone, Copy, Debug)]
pub struct RunPosition {
    pub run_index: usize,
    pub row: Poly,
    pub iteration: Poly,
}

impl Cursor<'_> {
    /// Returns the first heap x at which the cursor reads `position`, and the number of such heaps
    /// (`None` if infinite).
    pub(super) fn compute_heap_span(
        &self,
        position: RunPosition,
    ) -> Result<(Poly, Option<Poly>), SymbolicError> {
        let run = &self.sequence.runs[position.run_index];
        let mut start = run.start.at_row(position.row)?;
        if position.iteration != Poly::ZERO {
            start = start + position.iteration.try_mul(self.sequence.period)?;
        }
        Ok((start - self.shift, run.length.map(|length| length.at_row(position.row)).transpose()?))
    }
}

/// A range of heaps, with the unverified position of each cursor throughout it. A position is
/// `None` where the cursor is absent.
#[derive(Clone, Debug)]
pub struct Segment {
    pub start: Poly,
    pub length: Poly,
    pub positions: Vec<Option<RunPosition>>,
}

impl Segment {
    /// Calls `emit` with each constraint `p ≥ 0`. Together they imply that cursor `i` stays in
    /// `positions[i]` over `start..start + length`.
    pub fn emit_constraints(
        &self,
        cursors: &[Cursor],
        mut emit: impl FnMut(Poly),
    ) -> Result<(), SymbolicError> {
        let (start, end) = (self.start, self.start + self.length);
        emit(self.length);
        for (cursor, position) in cursors.iter().zip(&self.positions) {
            let Some(position) = *position else {
                emit(cursor.first_heap - end);
                continue;
            };
            let (run, (first, count)) =
                (&cursor.sequence.runs[position.run_index], cursor.compute_heap_span(position)?);
            emit(start - cursor.first_heap);
            emit(start - first);
            emit(count.map_or(Poly::ZERO, |count| first + count - end));
            if (position.row, run.row_count) != (Poly::ZERO, Poly::ONE) {
                emit(position.row);
                emit(run.row_count - Poly::ONE - position.row);
            }
            if position.iteration != Poly::ZERO {
                emit(if run.is_in_loop { position.iteration } else { Poly::constant(-1) });
            }
        }
        Ok(())
    }

    /// Substitutes j = 0.
    pub fn into_first_row(mut self) -> Self {
        for position in self.positions.iter_mut().flatten() {
            (position.row, position.iteration) =
                (position.row.at_first_row(), position.iteration.at_first_row());
        }
        Self { start: self.start.at_first_row(), length: self.length.at_first_row(), ..self }
    }

    /// Returns the minimum of the lcm of the word lengths, the segment's length, and
    /// [`MAX_COLUMNS`].
    pub(super) fn count_columns(&self, cursors: &[Cursor]) -> usize {
        let word_lens = cursors.iter().zip(&self.positions).filter_map(|(cursor, position)| {
            Some(cursor.sequence.runs[position.as_ref()?.run_index].word.len() as u64)
        });
        let common_period = word_lens.fold(1, |width: u64, word_len| {
            if word_len == 1 || word_len == width {
                width
            } else {
                width.lcm(&word_len).min(MAX_COLUMNS)
            }
        });
        self.length.clamp_to_usize(common_period as usize)
    }

    /// Reads the values of `cursors`. They are valid only if the segment's
    /// [constraints](Self::emit_constraints) hold.
    ///
    /// # Panics
    /// If `cursors` and `positions` differ in length.
    pub fn read_interval(self, cursors: &[Cursor]) -> Result<Interval, SymbolicError> {
        assert_eq!(cursors.len(), self.positions.len(), "each cursor must have one position");
        let width = self.count_columns(cursors);
        Resource::IntervalColumns.check_limit(width, MAX_COLUMNS as usize - 1)?;
        let mut cells = vec![ABSENT; width * cursors.len()];
        for (index, (cursor, position)) in cursors.iter().zip(&self.positions).enumerate() {
            let Some(position) = *position else { continue };
            let word = &cursor.sequence.runs[position.run_index].word;
            let offset = if word.len() > 1 {
                self.start - cursor.compute_heap_span(position)?.0
            } else {
                Poly::ZERO
            };
            let (_, phase) = offset.div_rem(word.len())?;
            let values = word[phase..].iter().chain(word.iter().cycle());
            let cursor_cells = cells.iter_mut().skip(index).step_by(cursors.len());
            cursor_cells.zip(values).for_each(|(cell, value)| *cell = *value);
        }
        Ok(Interval { segment: self, cells })
    }
}

/// A segment with the values that the cursors read in it.
#[derive(Clone, Debug)]
pub struct Interval {
    pub segment: Segment,
    cells: Vec<Value>,
}

impl Interval {
    /// Returns the cursors' values at each of the first heaps. Later heaps repeat these columns.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[Value]> + Clone {
        self.cells.chunks_exact(self.segment.positions.len())
    }
}

impl Rows<Interval> {
    /// Returns the cost of reading these intervals.
    pub fn cost_in_cells(&self) -> usize {
        self.items
            .iter()
            .map(|interval| {
                interval.cells.len() + LOOKUP_COST_CELLS * interval.segment.positions.len()
            })
            .sum()
    }
}
