//! Maps and compares symbolic sequences, and finds their least period and pre-period.

use crate::game::Value;
use crate::sequence::{PeriodMinimizer, find_prime_factors};
use crate::theory::blocks::find_primitive_root;
use crate::theory::meter::CostMeter;
use crate::theory::symbolic::{
    Cursor, Interval, IntervalIter, Poly, PolyRun, Rows, SymbolicError, SymbolicSequence,
};
use std::ops::Range;

/// Applies `combine` to each column of `rows`, and returns the results as runs.
pub async fn map_columns(
    rows: Rows<Interval>,
    combine: fn(&[Value]) -> Value,
    meter: &mut CostMeter,
) -> Rows<PolyRun> {
    meter.record_cells_read(2 * rows.cost_in_cells()).await;
    let map_interval = |interval: &Interval| {
        let mut word: Vec<_> = interval.columns().map(combine).collect();
        word.truncate(find_primitive_root(&word).len());
        PolyRun { word, length: interval.segment.length }
    };
    Rows { row_count: rows.row_count, items: rows.items.iter().map(map_interval).collect() }
}

/// Returns the sequence whose value at x is `combine` of `sequence` at x + o for all `offsets` o.
pub async fn map_sequence(
    sequence: &SymbolicSequence,
    offsets: &[Poly],
    combine: fn(&[Value]) -> Value,
    meter: &mut CostMeter,
) -> Result<SymbolicSequence, SymbolicError> {
    let cursors: Vec<_> = offsets.iter().map(|&offset| sequence.cursor(offset)).collect();
    // From `start` on, every cursor is in the loop.
    let start = cursors
        .iter()
        .map(|cursor| sequence.loop_start + cursor.first_heap)
        .fold(Poly::ZERO, Poly::max);
    let mut parts = [Vec::new(), Vec::new()];
    for (part, heaps) in parts.iter_mut().zip([Poly::ZERO..start, start..start + sequence.period]) {
        for rows in IntervalIter::new(&cursors, heaps) {
            part.push(map_columns(rows?, combine, meter).await);
        }
    }
    SymbolicSequence::new(&parts[0], &parts[1], true)
}

/// Returns 1 if the two values of `column` differ, and 0 otherwise.
fn flag_difference(column: &[Value]) -> Value {
    (column[0] != column[1]).into()
}

/// Returns the first of `heaps` at which the two `cursors` differ.
pub fn find_first_difference(
    cursors: &[Cursor; 2],
    heaps: Range<Poly>,
) -> Result<Option<Poly>, SymbolicError> {
    for rows in IntervalIter::new(cursors, heaps) {
        for interval in rows?.items {
            if let Some(index) = interval.columns().position(|column| column[0] != column[1]) {
                return Ok(Some(interval.segment.start.at_first_row() + index.into()));
            }
        }
    }
    Ok(None)
}

/// Returns the least period that holds for the whole class.
pub fn find_least_period(sequence: &SymbolicSequence) -> Poly {
    let SymbolicSequence { loop_start, period, .. } = *sequence;
    // A period maps runs onto runs, so a shift that requires a split of the class is not a period.
    let is_period = |shift: &Poly| {
        let cursors = [Poly::ZERO, *shift].map(|shift| sequence.cursor(shift));
        find_first_difference(&cursors, loop_start..loop_start + period) == Ok(None)
    };
    // The loop may repeat a single word or row whose length has a lower degree than `period`.
    let word_len = sequence.runs[sequence.find_longest_loop_run()].word.len().into();
    let row_widths = sequence
        .groups
        .iter()
        .filter(|group| group.start >= loop_start && !group.run_indices.is_empty());
    let row_widths = row_widths
        .filter(|group| sequence.runs[group.run_indices.start].row_count != Poly::ONE)
        .map(|group| group.width);
    let candidates = [word_len]
        .into_iter()
        .chain(row_widths)
        .filter(|candidate: &Poly| candidate.degree() < period.degree());
    let mut least_period = candidates.into_iter().find(is_period).unwrap_or(period);
    // Only the common factor of the coefficients can be divided out for the whole class.
    let content = least_period.content() as u64;
    let mut minimizer = PeriodMinimizer::new(content, find_prime_factors(content));
    while let Some(reduced_content) = minimizer.next_candidate() {
        let prime = minimizer.period() / reduced_content;
        if let Ok((candidate, 0)) = least_period.div_rem(prime as usize)
            && is_period(&candidate)
        {
            least_period = candidate;
            minimizer.record_result(true);
        } else {
            minimizer.record_result(false);
        }
    }
    least_period
}

/// Returns 1 + the greatest x with G(x) ≠ G(x + `period`), or 0 if there is none.
pub async fn find_least_preperiod(
    sequence: &SymbolicSequence,
    period: Poly,
    meter: &mut CostMeter,
) -> Result<Poly, SymbolicError> {
    let cursors = [Poly::ZERO, period].map(|shift| sequence.cursor(shift));
    let (mut start, mut last_differing_run) = (Poly::ZERO, None);
    for rows in IntervalIter::new(&cursors, Poly::ZERO..sequence.loop_start) {
        let rows = map_columns(rows?, flag_difference, meter).await;
        let last_row = rows.row_count - Poly::ONE;
        start = start + last_row.try_mul(rows.width())?;
        for run in rows.runs_at_row(last_row)? {
            start = start + run.length;
            if run.word.contains(&1) {
                last_differing_run = Some((start, run));
            }
        }
    }
    let Some((end, PolyRun { mut word, length })) = last_differing_run else {
        return Ok(Poly::ZERO);
    };
    // Rotate the word so that it ends where the run does, and count back to its last 1.
    let (_, phase) = length.div_rem(word.len())?;
    word.rotate_left(phase);
    Ok(end - word.iter().rev().take_while(|&&differs| differs == 0).count().into())
}
