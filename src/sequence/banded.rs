//! A sequence held as bands: rows of powers whose exponents change linearly from row to row.
//!
//! It has a quadratic number of cells in a constant number of bands, and each query reads at most
//! two rows of a band.

use super::marks::MarkStore;
use super::{CellSource, Cycle, SearchPath, Segment, StripStore};
use crate::game::{MAX_HEAP, Value};
use std::ops::Range;

/// A word with `copies` + j · `drift` copies in row j, which is never negative.
#[derive(Clone, Debug)]
pub(crate) struct RowPower {
    pub word: Vec<Value>,
    pub copies: u64,
    pub drift: i64,
}

impl RowPower {
    /// The number of copies in `row`.
    #[inline(always)]
    fn get_exponent(&self, row: u64) -> u64 {
        self.copies.wrapping_add_signed(self.drift * row as i64)
    }
}

/// The rows from heap `start` to the next band. Each has `row_width` cells.
#[derive(Debug)]
struct Band {
    start: u64,
    row_count: u64,
    row_width: u64,
    powers: Vec<RowPower>,
}

impl Band {
    fn end(&self) -> u64 {
        self.start + self.row_count * self.row_width
    }

    /// The index of the row that contains `x`.
    fn find_row(&self, x: u64) -> u64 {
        (x - self.start) / self.row_width
    }

    /// The word and the heaps of each power in `row`. Some ranges may be empty.
    fn iter_row(&self, row: u64) -> impl Iterator<Item = (&[Value], Range<u64>)> {
        self.powers.iter().scan(self.start + row * self.row_width, move |end, power| {
            let copies = power.get_exponent(row);
            let start = std::mem::replace(end, *end + copies * power.word.len() as u64);
            Some((&power.word[..], start..*end))
        })
    }

    /// The word and the heaps of the power that contains `x`.
    fn find_power(&self, x: u64) -> (&[Value], Range<u64>) {
        let row = self.find_row(x);
        let mut start = self.start + row * self.row_width;
        for power in &self.powers {
            let end = start + power.get_exponent(row) * power.word.len() as u64;
            if x < end {
                return (&power.word, start..end);
            }
            start = end;
        }
        unreachable!("the row contains heap {x}")
    }

    /// Adds `multiplier` × the count of each value in `self.start..x` to `counts`.
    fn add_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]) {
        let row = self.find_row(x);
        let mut remaining = x - self.start - row * self.row_width;
        for power @ RowPower { word, copies, .. } in &self.powers {
            // The exponents of the preceding rows form an arithmetic progression.
            let mut copy_count = row * (copies + power.get_exponent(row.saturating_sub(1))) / 2;
            let mut prefix_length = 0;
            if remaining > 0 {
                let (exponent, word_length) = (power.get_exponent(row), word.len() as u64);
                if remaining >= exponent * word_length {
                    copy_count += exponent;
                    remaining -= exponent * word_length;
                } else {
                    copy_count += remaining / word_length;
                    (prefix_length, remaining) = ((remaining % word_length) as usize, 0);
                }
            }
            let mut index = 0;
            while index < word.len() {
                let count = copy_count + u64::from(index < prefix_length);
                counts[usize::from(word[index])] += multiplier * count;
                index += 1;
            }
        }
    }
}

/// The cells of a block word at one n. Without a cycle, those up to [`MAX_HEAP`] are known.
#[derive(Debug)]
pub(crate) struct BandedSequence {
    bands: Vec<Band>,
    /// The number of counts in a row of `prefix_counts`: one more than the largest value.
    value_count: usize,
    /// A row for each band: the counts below its start.
    prefix_counts: Vec<u64>,
    cycle: Option<Cycle>,
    counts_per_loop: Vec<u64>,
}

impl BandedSequence {
    /// Concatenates `bands`, each a row count and the powers of a row, up to [`MAX_HEAP`]. The last
    /// of them are the loop of `cycle`, which must be given unless they extend past that heap.
    pub fn new(bands: impl Iterator<Item = (u64, Vec<RowPower>)>, cycle: Option<Cycle>) -> Self {
        let mut sequence = Self {
            bands: Vec::new(),
            value_count: 0,
            prefix_counts: Vec::new(),
            cycle: None,
            counts_per_loop: Vec::new(),
        };
        bands.for_each(|(row_count, powers)| sequence.push_band(row_count, powers));
        let words = sequence.bands.iter().flat_map(|band| &band.powers).map(|power| &power.word);
        sequence.value_count = usize::from(words.flatten().copied().max().unwrap_or(0)) + 1;
        let mut counts = vec![0; sequence.value_count];
        for band in &sequence.bands {
            sequence.prefix_counts.extend_from_slice(&counts);
            band.add_counts(band.end(), 1, &mut counts);
        }
        if let Some(cycle) = cycle {
            sequence.set_cycle(cycle);
        }
        sequence
    }

    /// Appends the rows that start at or below [`MAX_HEAP`].
    fn push_band(&mut self, row_count: u64, mut powers: Vec<RowPower>) {
        let start = self.bands.last().map_or(0, Band::end);
        let available = (MAX_HEAP + 1).saturating_sub(start);
        powers.retain(|power| power.copies > 0 || power.drift > 0 && row_count > 1);
        // If the first row is truncated, it is the only one.
        let mut row_width = 0;
        for RowPower { word, copies, .. } in &mut powers {
            let max_copies = available.saturating_sub(row_width).div_ceil(word.len() as u64);
            *copies = max_copies.min(*copies);
            row_width += *copies * word.len() as u64;
        }
        if row_count > 0 && row_width > 0 {
            let row_count = row_count.min(available.div_ceil(row_width));
            powers.retain(|power| power.copies > 0 || row_count > 1);
            self.bands.push(Band { start, row_count, row_width, powers });
        }
    }

    /// Sets a proved `cycle`, whose first loop must lie within the bands.
    pub(super) fn set_cycle(&mut self, cycle: Cycle) {
        let [before, after] = [cycle.preperiod, cycle.end()].map(|x| {
            let mut counts = vec![0; self.value_count];
            self.add_stored_counts(x, 1, &mut counts);
            counts
        });
        self.counts_per_loop =
            after.iter().zip(before).map(|(after, before)| after - before).collect();
        self.cycle = Some(cycle);
    }

    /// The count of each value in one loop.
    pub(super) fn counts_per_loop(&self) -> &[u64] {
        &self.counts_per_loop
    }

    /// The first heap of each band.
    pub(super) fn iter_band_starts(&self) -> impl Iterator<Item = u64> {
        self.bands.iter().map(|band| band.start)
    }

    /// The index of the last band that starts at or below `x`.
    fn find_band_index(&self, x: u64) -> usize {
        // Every query starts here, and the size-optimised wasm does not inline `partition_point`.
        let (bands, mut index, mut end) = (self.bands.as_slice(), 0, self.bands.len());
        while index + 1 < end {
            let middle = (index + end) / 2;
            if bands[middle].start <= x { index = middle } else { end = middle }
        }
        index
    }

    /// The end of the first loop, or else of the known cells.
    fn end(&self) -> u64 {
        self.cycle.map_or(MAX_HEAP + 1, Cycle::end)
    }

    fn reduce_heap(&self, x: u64) -> (u64, u64) {
        self.cycle.map_or((0, x.min(self.end())), |cycle| cycle.reduce_heap(x))
    }

    fn add_stored_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]) {
        let index = self.find_band_index(x);
        let prefix_counts = &self.prefix_counts[index * self.value_count..][..self.value_count];
        for (count, before) in counts.iter_mut().zip(prefix_counts) {
            *count += multiplier * before;
        }
        self.bands[index].add_counts(x, multiplier, counts);
    }

    /// The least heap in `x..self.end()` whose cell is 1.
    ///
    /// A linear exponent that is not always 0 is 0 only in the first or the last row. So if the
    /// next row has no 1, no later row of the band has one.
    fn find_first_one(&self, x: u64) -> Option<u64> {
        let rows = self.bands[self.find_band_index(x)..].iter().flat_map(|band| {
            let row = band.find_row(x.max(band.start));
            (row..band.row_count).take(2).flat_map(|row| band.iter_row(row))
        });
        let mut ones = rows.filter_map(|(word, heaps)| {
            let is_one = |y: &u64| word[((y - heaps.start) % word.len() as u64) as usize] == 1;
            (heaps.start.max(x)..heaps.end).take(word.len()).find(is_one)
        });
        ones.next().filter(|&found| found < self.end())
    }

    /// The greatest heap below `x` whose cell is 1. `x` is at most `self.end()`.
    fn find_last_one(&self, x: u64) -> Option<u64> {
        let last = x.checked_sub(1)?;
        self.bands[..=self.find_band_index(last)].iter().rev().find_map(|band| {
            let row = band.find_row(last).min(band.row_count - 1);
            let powers = (row.saturating_sub(1)..=row).flat_map(|row| band.iter_row(row));
            let ones = powers.filter_map(|(word, heaps)| {
                let is_one = |y: &u64| word[((y - heaps.start) % word.len() as u64) as usize] == 1;
                (heaps.start..heaps.end.min(x)).rev().take(word.len()).find(is_one)
            });
            ones.last()
        })
    }

    /// The cells from `x`, which must be known, to the end of their power or of the loop.
    pub(super) fn segment_at(&self, x: u64) -> Segment<'_> {
        let (_, x) = self.reduce_heap(x);
        let (word, heaps) = self.bands[self.find_band_index(x)].find_power(x);
        let phase = ((x - heaps.start) % word.len() as u64) as usize;
        // A loop within one power, such as that of finitely many marks, never ends.
        let is_endless = self.cycle.is_some_and(|cycle| {
            heaps.start <= cycle.preperiod
                && cycle.end() <= heaps.end
                && cycle.period.is_multiple_of(word.len() as u64)
        });
        Segment {
            word,
            phase,
            length: if is_endless { MAX_HEAP } else { heaps.end.min(self.end()) - x },
        }
    }
}

impl CellSource for BandedSequence {
    fn known_len(&self) -> u64 {
        self.cycle.map_or(self.end(), |_| u64::MAX)
    }

    fn read_segment<'a>(&'a self, x: u64, _: usize, _: &'a mut Vec<Value>) -> Segment<'a> {
        self.segment_at(x)
    }
}

impl StripStore for BandedSequence {
    fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    fn search_path(&self) -> SearchPath {
        SearchPath::Theorem
    }

    fn max_value(&self) -> Value {
        (self.value_count - 1) as Value
    }

    fn add_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]) {
        let (loop_count, x) = self.reduce_heap(x);
        self.add_stored_counts(x, multiplier, counts);
        if loop_count == 0 {
            return;
        }
        for (count, count_per_loop) in counts.iter_mut().zip(&self.counts_per_loop) {
            *count += multiplier * loop_count * count_per_loop;
        }
    }
}

impl MarkStore for BandedSequence {
    fn mark_cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    fn checked_len(&self) -> u64 {
        self.known_len()
    }

    fn read_cells(&self, from: u64, count: usize) -> Vec<u8> {
        <dyn CellSource>::to_cells(self, from, count)
    }

    fn contains(&self, x: u64) -> bool {
        self.segment_at(x).first() == 1
    }

    fn count_below(&self, x: u64) -> u64 {
        let mut counts = [0; 2];
        self.add_counts(x, 1, &mut counts);
        counts[1]
    }

    fn find_first_stored(&self, x: u64, _: u64) -> Option<u64> {
        self.find_first_one(x.min(self.end()))
    }

    fn find_last_stored(&self, x: u64) -> Option<u64> {
        self.find_last_one(x.min(self.end()))
    }
}
