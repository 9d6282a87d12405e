//! Minimises a sequence found by the search: few blocks, and bands extended to all matching rows.

use super::compare::{find_first_difference, find_least_period, find_least_preperiod, map_columns};
use crate::game::Value;
use crate::theory::blocks::Factorizer;
use crate::theory::meter::{CostMeter, LOOKUP_COST_CELLS};
use crate::theory::symbolic::{
    IntervalIter, Poly, PolyRun, Rows, SymbolicError, SymbolicSequence, count_feasible_rows,
};
use std::ops::Range;

/// The maximum length of a repeated word to search for among literal cells.
const MAX_WORD_LEN: usize = 32;
/// The maximum number of offsets at which that search starts.
const MAX_SEARCH_ATTEMPTS: usize = 2000;
/// The maximum number of single-row steps by which either end of a band is adjusted.
const MAX_ROW_ADJUSTMENTS: i64 = 64;

/// Returns the least pre-period and loop of `sequence`. Each run is a whole number of copies of its
/// word.
pub async fn minimize_sequence(
    sequence: &SymbolicSequence,
    meter: &mut CostMeter,
) -> Result<[Vec<Rows<PolyRun>>; 2], SymbolicError> {
    let period = find_least_period(sequence);
    let start = find_least_preperiod(sequence, period, meter).await?;
    let mut minimizer = Minimizer {
        sequence,
        meter,
        factorizer: Factorizer::new(MAX_WORD_LEN, MAX_SEARCH_ATTEMPTS),
    };
    Ok([
        minimizer.minimize_range(Poly::ZERO..start).await?,
        minimizer.minimize_range(start..start + period).await?,
    ])
}

struct Minimizer<'a> {
    sequence: &'a SymbolicSequence,
    meter: &'a mut CostMeter,
    factorizer: Factorizer,
}

/// A band, and the heap at which its row 0 starts.
struct PositionedBand {
    start: Poly,
    band: Rows<PolyRun>,
}

impl PositionedBand {
    /// Returns whether all runs have non-negative length at j = `row`.
    fn is_row_valid(&self, row: Poly) -> bool {
        self.band.runs_at_row(row).is_ok_and(|runs| runs.iter().all(|run| run.length >= Poly::ZERO))
    }

    /// Returns the band of the rows `first..first + count`.
    fn slice_rows(&self, first: Poly, count: Poly) -> Result<Self, SymbolicError> {
        let start = self.start + first.try_mul(self.band.width())?;
        Ok(Self {
            start,
            band: Rows { row_count: count, items: self.band.runs_at_row(Poly::ROW_INDEX + first)? },
        })
    }
}

impl Minimizer<'_> {
    async fn minimize_range(
        &mut self,
        mut heaps: Range<Poly>,
    ) -> Result<Vec<Rows<PolyRun>>, SymbolicError> {
        let mut groups = Vec::new();
        loop {
            let (leading_runs, candidate) = self.read_until_band(heaps.clone()).await?;
            let Some(PositionedBand { start, band }) =
                candidate.map(|candidate| self.extend_band(candidate, &heaps)).transpose()?
            else {
                groups.push(Rows::single_row(self.factorize_runs(&leading_runs)?));
                return Ok(groups);
            };
            self.meter.record_cells_read(20 * LOOKUP_COST_CELLS * band.items.len()).await;
            // Extending the band has moved its start, so the runs before it are read again.
            let (leading_runs, _) = self.read_until_band(heaps.start..start).await?;
            heaps.start = start + band.row_count.try_mul(band.width())?;
            groups.extend([Rows::single_row(self.factorize_runs(&leading_runs)?), band]);
        }
    }

    fn factorize_runs(&mut self, runs: &[PolyRun]) -> Result<Vec<PolyRun>, SymbolicError> {
        let to_run = |(word, copies): (Vec<_>, Poly)| {
            Ok(PolyRun { length: copies.try_mul(word.len().into())?, word })
        };
        self.factorizer.factorize(runs)?.into_iter().map(to_run).collect()
    }

    /// Returns the runs of `heaps` before the first band, and that band with its row factorized.
    async fn read_until_band(
        &mut self,
        heaps: Range<Poly>,
    ) -> Result<(Vec<PolyRun>, Option<PositionedBand>), SymbolicError> {
        let (cursors, mut leading_runs) = ([self.sequence.cursor(Poly::ZERO)], Vec::new());
        let mut start = heaps.start;
        for rows in IntervalIter::new(&cursors, heaps) {
            let rows = map_columns(rows?, |values| values[0], self.meter).await;
            let length = rows.row_count.try_mul(rows.width())?;
            if !rows.is_band() {
                leading_runs.extend(rows.items);
            } else if let Some(word) = find_repeated_word(&rows) {
                leading_runs.push(PolyRun { word, length });
            } else {
                let band =
                    Rows { row_count: rows.row_count, items: self.factorize_runs(&rows.items)? };
                return Ok((leading_runs, Some(PositionedBand { start, band })));
            }
            start = start + length;
        }
        Ok((leading_runs, None))
    }

    /// Extends `candidate` to all adjacent rows within `heaps` that match the sequence.
    fn extend_band(
        &self,
        candidate: PositionedBand,
        heaps: &Range<Poly>,
    ) -> Result<PositionedBand, SymbolicError> {
        let (row_count, mut steps) =
            (candidate.band.row_count, (0..MAX_ROW_ADJUSTMENTS).map(Poly::constant));
        // Factorization moves cells between runs, which can make a length negative in the outermost
        // rows.
        let first = steps.clone().find(|&row| candidate.is_row_valid(row));
        let end = steps
            .clone()
            .map(|back| row_count - back)
            .find(|&end| candidate.is_row_valid(end - Poly::ONE));
        let (mut first, end) = first
            .zip(end)
            .ok_or(SymbolicError::Unsupported("a band with no valid row near one of its ends"))?;

        // Extend backwards one row at a time.
        while steps.next().is_some()
            && self.is_row_matching(&candidate, first - Poly::ONE, heaps.start)
        {
            first = first - Poly::ONE;
        }
        let verified = candidate.slice_rows(first, end - first)?;

        // Extend forwards while no length is negative and the rows end within `heaps`.
        let mut constraints: Vec<_> = verified.band.items.iter().map(|run| run.length).collect();
        constraints.push(
            heaps.end
                - verified.start
                - (Poly::ROW_INDEX + Poly::ONE).try_mul(candidate.band.width())?,
        );
        let Ok(Some(max_row_count)) = count_feasible_rows(&constraints) else {
            return Ok(verified);
        };
        let count = self
            .count_matching_rows(&candidate.slice_rows(first, max_row_count)?)
            .unwrap_or(Poly::ZERO);
        candidate.slice_rows(first, count.max(verified.band.row_count))
    }

    /// Returns whether `row` of `candidate` matches the sequence and starts at or after
    /// `min_start`.
    fn is_row_matching(&self, candidate: &PositionedBand, row: Poly, min_start: Poly) -> bool {
        let compare_row = || {
            let start = candidate.start + row.try_mul(candidate.band.width())?;
            let single_row =
                PositionedBand { start, band: Rows::single_row(candidate.band.runs_at_row(row)?) };
            Ok::<_, SymbolicError>(
                start >= min_start && self.count_matching_rows(&single_row)? == Poly::ONE,
            )
        };
        candidate.is_row_valid(row) && compare_row() == Ok(true)
    }

    /// Returns the number of leading rows of `band` that match the sequence.
    fn count_matching_rows(
        &self,
        PositionedBand { start, band }: &PositionedBand,
    ) -> Result<Poly, SymbolicError> {
        let placeholder_loop = Rows::single_row(vec![PolyRun { word: vec![0], length: Poly::ONE }]);
        let band_sequence =
            SymbolicSequence::new(std::slice::from_ref(band), &[placeholder_loop], true)?;
        let cursors = [band_sequence.cursor(Poly::ZERO), self.sequence.cursor(*start)];
        match find_first_difference(&cursors, Poly::ZERO..band_sequence.loop_start)? {
            Some(heap) => heap.div_floor(band.width()),
            None => Ok(band.row_count),
        }
    }
}

/// Returns the word of which `band` is a plain repetition, if there is one.
fn find_repeated_word(band: &Rows<PolyRun>) -> Option<Vec<Value>> {
    let longest = band.items.iter().max_by_key(|run| run.length)?;
    let word_len = longest.word.len();
    // If the band repeats a word, that word is the first `word_len` cells of a row.
    let expand_prefix = |run: &PolyRun| {
        run.word
            .iter()
            .cycle()
            .take(run.length.clamp_to_usize(word_len))
            .copied()
            .collect::<Vec<_>>()
    };
    let word: Vec<_> = band.items.iter().flat_map(expand_prefix).take(word_len).collect();
    let mut start = Poly::ZERO;
    for run in &band.items {
        let (_, phase) = start.div_rem(word_len).ok()?;
        let expected = word.iter().cycle().skip(phase);
        let compared_len = run.length.clamp_to_usize(word_len * run.word.len());
        if !run.word.iter().cycle().take(compared_len).eq(expected.take(compared_len)) {
            return None;
        }
        start = start + run.length;
    }
    matches!(start.div_rem(word_len), Ok((_, 0))).then_some(word)
}
