//! Partitions a range of heaps into segments, with a boundary wherever a cursor changes run.
//!
//! Boundaries are sorted by their order for large m. Where a cursor is in a band, one row is
//! partitioned with j symbolic, and represents all rows in which the boundaries keep their order.

use super::error::{Resource, SymbolicError};
use super::interval::{Cursor, Interval, RunPosition, Segment};
use super::layout::{Rows, RunGroup};
use super::poly::Poly;
use crate::theory::meter::LOOKUP_COST_CELLS;
use num_integer::Integer;
use std::ops::Range;

/// The maximum number of cells that one [`IntervalIter`] may read: about 0.1 seconds.
const CELL_BUDGET: usize = 1 << 24;
/// A band with a constant number of rows below this is read row by row.
const MIN_BAND_ROWS: i64 = 4;

/// Returns the number of rows from j = 0 in which all `constraints` are non-negative, for large m.
/// `None` means all rows.
pub fn count_feasible_rows(constraints: &[Poly]) -> Result<Option<Poly>, SymbolicError> {
    if constraints.iter().any(|constraint| constraint.at_first_row() < Poly::ZERO) {
        return Ok(Some(Poly::ZERO));
    }
    let decreasing = constraints.iter().filter(|constraint| constraint.drift() < Poly::ZERO);
    let last_rows: Vec<_> = decreasing
        .map(|constraint| {
            (constraint, constraint.at_first_row().div_floor(constraint.drift() * -1))
        })
        .collect();
    let min_last_row = last_rows.iter().filter_map(|(_, last_row)| last_row.ok()).min();
    // A quotient that requires a split of the class matters only if it is the minimum.
    for (constraint, last_row) in last_rows {
        if last_row.is_err()
            && min_last_row
                .is_none_or(|row| !constraint.at_row(row).is_ok_and(|slack| slack >= Poly::ZERO))
        {
            last_row?;
        }
    }
    Ok(min_last_row.map(|last_row| last_row + Poly::ONE))
}

/// The position of a cursor at the current heap.
#[derive(Clone, Copy)]
struct CursorState<'a> {
    /// `None` below the cursor's `first_heap`.
    position: Option<(RunPosition, &'a RunGroup)>,
    /// The heap at which `position` changes; `None` if it never does.
    valid_until: Option<Poly>,
}

/// Iterates over the intervals of a range of heaps, ascending. It ends after the first error.
pub struct IntervalIter<'a> {
    cursors: &'a [Cursor<'a>],
    remaining_heaps: Range<Poly>,
    cursor_states: Vec<CursorState<'a>>,
    /// The cost so far, which is limited by [`CELL_BUDGET`].
    cells_read: usize,
}

impl Iterator for IntervalIter<'_> {
    type Item = Result<Rows<Interval>, SymbolicError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = (!self.remaining_heaps.is_empty()).then(|| self.read_next_intervals())?;
        if next.is_err() {
            self.remaining_heaps.start = self.remaining_heaps.end;
        }
        Some(next)
    }
}

impl<'a> IntervalIter<'a> {
    pub fn new(cursors: &'a [Cursor<'a>], heaps: Range<Poly>) -> Self {
        let initial_state = CursorState { position: None, valid_until: Some(heaps.start) };
        Self {
            cursors,
            cursor_states: vec![initial_state; cursors.len()],
            remaining_heaps: heaps,
            cells_read: 0,
        }
    }

    /// Reads the next band if one starts here, or else the next row or segment.
    fn read_next_intervals(&mut self) -> Result<Rows<Interval>, SymbolicError> {
        let start = self.remaining_heaps.start;
        self.advance_cursors(start)?;
        let Rows { row_count, items } = match self.find_row_width()? {
            Some(width) => self.partition_band(width)?,
            None => {
                let ends = self.cursor_states.iter().filter_map(|state| state.valid_until);
                let length = ends.fold(self.remaining_heaps.end, Poly::min) - start;
                let positions =
                    self.cursor_states.iter().map(|state| Some(state.position?.0)).collect();
                Rows::single_row(vec![Segment { start, length, positions }])
            }
        };
        self.remaining_heaps.start =
            start + row_count.try_mul(items.iter().map(|segment| segment.length).sum())?;
        let items = items.into_iter().map(|segment| segment.read_interval(self.cursors));
        let rows = Rows { row_count, items: items.collect::<Result<_, _>>()? };
        self.record_cells_read(rows.cost_in_cells())?;
        Ok(rows)
    }

    fn record_cells_read(&mut self, cells: usize) -> Result<(), SymbolicError> {
        self.cells_read += cells;
        Resource::CellsRead.check_limit(self.cells_read, CELL_BUDGET)
    }

    /// Updates `cursor_states` to heap `x`.
    fn advance_cursors(&mut self, x: Poly) -> Result<(), SymbolicError> {
        for (cursor, state) in self.cursors.iter().zip(&mut self.cursor_states) {
            if state.valid_until.is_some_and(|until| until <= x) {
                *state = locate_cursor(cursor, x)?;
            }
        }
        Ok(())
    }

    /// Returns the distance at which the runs around `position` recur: the row width in a band, or
    /// the period of a loop that iterates many times in the remaining heaps.
    fn find_local_period(
        &self,
        cursor: &Cursor,
        position: RunPosition,
        group: &RunGroup,
    ) -> Option<Poly> {
        let (run, period) = (&cursor.sequence.runs[position.run_index], cursor.sequence.period);
        if run.row_count != Poly::ONE {
            return Some(group.width);
        }
        let has_many_iterations =
            self.remaining_heaps.end - self.remaining_heaps.start > period * (2 * MIN_BAND_ROWS);
        (run.is_in_loop && run.length.is_some() && period.degree() < 2 && has_many_iterations)
            .then_some(period)
    }

    /// Returns a candidate row width, if a band row or loop iteration of a cursor starts at the
    /// current heap.
    fn find_row_width(&self) -> Result<Option<Poly>, SymbolicError> {
        let local_periods =
            self.cursors.iter().zip(&self.cursor_states).filter_map(|(cursor, state)| {
                let (position, group) = state.position?;
                Some((self.find_local_period(cursor, position, group)?, cursor, position, group))
            });
        let is_band = |cursor: &Cursor, position: RunPosition| {
            cursor.sequence.runs[position.run_index].row_count != Poly::ONE
        };
        let reference = local_periods
            .clone()
            .min_by_key(|&(_, cursor, position, _)| !is_band(cursor, position));
        let Some((width, cursor, position, group)) = reference else { return Ok(None) };
        if is_band(cursor, position)
            && cursor.sequence.runs[position.run_index].row_count - position.row
                < Poly::constant(MIN_BAND_ROWS)
        {
            return Ok(None);
        }
        let row_start = match is_band(cursor, position) {
            true => group.start + position.row.try_mul(width)?,
            false => cursor.sequence.loop_start,
        };
        if self.remaining_heaps.start + cursor.shift
            != row_start + position.iteration.try_mul(cursor.sequence.period)?
        {
            return Ok(None);
        }
        // A width that grows with m must be a common multiple of the local periods. Constant ones
        // may drift.
        let multiplier =
            local_periods.fold(1, |multiplier: i64, (other, ..)| match width.is_unbounded() {
                true => multiplier.lcm(
                    &(other.leading_coefficient()
                        / other.leading_coefficient().gcd(&width.leading_coefficient())),
                ),
                false => multiplier.max(
                    (other.leading_coefficient() + width.leading_coefficient() / 2)
                        / width.leading_coefficient(),
                ),
            });
        let width = width.try_mul(Poly::constant(multiplier))?;
        Ok((self.remaining_heaps.start + width <= self.remaining_heaps.end).then_some(width))
    }

    /// Partitions the next row, of a multiple of `width` heaps, and counts the rows for which that
    /// partition is valid.
    fn partition_band(&mut self, mut width: Poly) -> Result<Rows<Segment>, SymbolicError> {
        let saved_states = self.cursor_states.clone();
        loop {
            let segments = self.partition_row(width)?;
            let mut constraints = vec![self.remaining_heaps.end - segments[0].start - width];
            let mut emit = |constraint: Poly| {
                constraints.extend((constraint.drift() != Poly::ZERO).then_some(constraint))
            };
            // The number of rows after which every word is in phase again.
            let mut phase_period: i64 = 1;
            for segment in &segments {
                segment.emit_constraints(self.cursors, &mut emit)?;
                // Each column that is read must occur in every row.
                emit(segment.length - segment.count_columns(self.cursors).into());
                for (cursor, position) in self.cursors.iter().zip(&segment.positions) {
                    let Some(position) = *position else { continue };
                    let word_len = cursor.sequence.runs[position.run_index].word.len() as i64;
                    if word_len == 1 {
                        continue;
                    }
                    let drift = (segment.start - cursor.compute_heap_span(position)?.0).drift();
                    phase_period =
                        phase_period.lcm(&(word_len / word_len.gcd(&drift.content()))).min(1 << 20);
                }
            }
            let row_count = count_feasible_rows(&constraints)?
                .expect("the end of the heap range bounds the row count");
            if !row_count.is_unbounded()
                && (width.is_unbounded()
                    || row_count < Poly::constant(MIN_BAND_ROWS * phase_period))
            {
                return Ok(Rows::single_row(
                    segments.into_iter().map(Segment::into_first_row).collect(),
                ));
            } else if phase_period == 1 {
                return Ok(Rows { row_count, items: segments });
            }
            width = width.try_mul(Poly::constant(phase_period))?;
            self.cursor_states.clone_from(&saved_states);
        }
    }

    /// Partitions the next `width` heaps. Each cursor is assumed to advance by a whole number of
    /// its own rows or iterations per increment of j.
    fn partition_row(&mut self, width: Poly) -> Result<Vec<Segment>, SymbolicError> {
        let (mut start, mut segments) =
            (self.remaining_heaps.start + Poly::ROW_INDEX.try_mul(width)?, Vec::new());
        let row_end = start + width;
        while start != row_end {
            self.advance_cursors(start.at_first_row())?;
            self.record_cells_read(LOOKUP_COST_CELLS * self.cursors.len())?;
            let (mut end, mut positions) = (row_end, Vec::with_capacity(self.cursors.len()));
            for (cursor, state) in self.cursors.iter().zip(&self.cursor_states) {
                let (mut until, mut row_position) = (state.valid_until, None);
                if let Some((mut position, group)) = state.position {
                    if let Some(local_period) = self.find_local_period(cursor, position, group) {
                        let steps = Poly::ROW_INDEX
                            * ((width.leading_coefficient()
                                + local_period.leading_coefficient() / 2)
                                / local_period.leading_coefficient());
                        let in_band =
                            cursor.sequence.runs[position.run_index].row_count != Poly::ONE;
                        let counter =
                            if in_band { &mut position.row } else { &mut position.iteration };
                        *counter = *counter + steps;
                        let (first, count) = cursor.compute_heap_span(position)?;
                        until = count.map(|count| first + count);
                    }
                    row_position = Some(position);
                }
                let sort_key = |x: Poly| (x.at_first_row(), x.drift());
                end = until
                    .filter(|&x| {
                        x.at_first_row() < row_end.at_first_row() && sort_key(x) < sort_key(end)
                    })
                    .unwrap_or(end);
                positions.push(row_position);
            }
            segments.push(Segment { start, length: end - start, positions });
            start = end;
        }
        Ok(segments)
    }
}

/// Returns the state of `cursor` at heap `x`.
fn locate_cursor<'a>(cursor: &Cursor<'a>, x: Poly) -> Result<CursorState<'a>, SymbolicError> {
    if x < cursor.first_heap {
        return Ok(CursorState { position: None, valid_until: Some(cursor.first_heap) });
    }
    let (sequence, mut y, mut iteration) = (cursor.sequence, x + cursor.shift, Poly::ZERO);
    let is_flattened = sequence.runs.last().is_some_and(|run| run.length.is_none());
    if !is_flattened && y >= sequence.loop_start + sequence.period {
        iteration = (y - sequence.loop_start).div_floor(sequence.period)?;
        y = y - iteration.try_mul(sequence.period)?;
    }
    // If several groups start at one heap, all but the last are empty.
    let group = &sequence.groups[sequence.groups.partition_point(|group| group.start <= y) - 1];
    let runs = &sequence.runs[group.run_indices.clone()];
    let row = if runs[0].row_count == Poly::ONE {
        Poly::ZERO
    } else {
        (y - group.start).div_floor(group.width)?
    };
    let started_run_count =
        runs.partition_point(|run| run.start.at_row(row).is_ok_and(|start| start <= y));
    let position = RunPosition {
        run_index: group.run_indices.start
            + started_run_count.checked_sub(1).ok_or(SymbolicError::Unsupported(
                "a run start that cannot be evaluated in its row",
            ))?,
        row,
        iteration,
    };
    let (first, count) = cursor.compute_heap_span(position)?;
    Ok(CursorState {
        position: Some((position, group)),
        valid_until: count.map(|count| first + count),
    })
}
