//! Finds periods and repetitions in a list of cells.

use crate::game::Value;
use std::iter;

/// Returns the period and the number of whole copies of the longest repetition at the start of
/// `cells` whose copies after the first have at least `min_saved_len` cells.
///
/// `list_periods(min_period)` yields ascending candidates from `min_period` on. It may omit any that
/// is not the period of such a repetition.
#[inline]
pub(crate) fn find_leading_repetition<C: Eq, Periods: Iterator<Item = usize>>(
    cells: &[C],
    min_saved_len: usize,
    list_periods: impl Fn(usize) -> Periods,
) -> Option<(usize, usize)> {
    let (mut longest, mut min_period) = (None, 1);
    loop {
        let mut periods = list_periods(min_period).take_while(|period| 2 * period <= cells.len());
        let Some(period) = periods.find(|&period| cells[period..].starts_with(&cells[..period]))
        else {
            return longest;
        };
        let length = measure_repetition(cells, period);
        if (length / period - 1) * period >= min_saved_len {
            longest = Some((period, length / period));
        }
        // A longer prefix has no shorter period (Fine and Wilf).
        min_period = length - period + 2;
    }
}

/// The length of the longest prefix of `cells` that has `period`.
pub(super) fn measure_repetition<C: Eq>(cells: &[C], period: usize) -> usize {
    period + cells.iter().zip(&cells[period..]).take_while(|(a, b)| a == b).count()
}

/// An index of the distances at which each *gram* of [`GRAM_LEN`](Self::GRAM_LEN) cells recurs.
pub(super) struct GramIndex {
    /// For each offset, the distance to the next gram with the same hash, or 0 if there is none
    /// within `u16::MAX`.
    distances: Vec<u16>,
}

impl GramIndex {
    /// The number of cells in one machine word.
    pub const GRAM_LEN: usize = 8;
    const HASH_BITS: u32 = 8;

    pub fn new(cells: &[Value]) -> Self {
        let (mut distances, mut offsets) = (vec![0; cells.len()], [0u32; 1 << Self::HASH_BITS]);
        for (offset, gram) in cells.array_windows::<{ Self::GRAM_LEN }>().enumerate().rev() {
            let hash = u64::from_le_bytes(*gram).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let next = &mut offsets[(hash >> (u64::BITS - Self::HASH_BITS)) as usize];
            distances[offset] = u16::try_from(next.saturating_sub(offset as u32)).unwrap_or(0);
            *next = offset as u32;
        }
        Self { distances }
    }

    /// Ascending periods from `min_period` on. They include that of each repetition from `start`
    /// whose copies after the first hold a gram.
    pub fn list_periods(&self, start: usize, min_period: usize) -> impl Iterator<Item = usize> {
        // The last gram that is certain to be in the first copy tends to be the rarest.
        let (offset, mut period) = (start + min_period.saturating_sub(Self::GRAM_LEN), 0);
        let periods = iter::from_fn(move || {
            let distance = usize::from(*self.distances.get(offset + period)?);
            period += distance;
            (distance > 0).then_some(period)
        });
        periods.skip_while(move |&period| period < min_period)
    }
}

/// The least period of each non-empty prefix of `cells` (Knuth, Morris and Pratt). They ascend.
pub(crate) fn compute_prefix_periods<C: Eq>(cells: &[C]) -> impl Iterator<Item = usize> {
    let (mut borders, mut border) = (Vec::<u32>::with_capacity(cells.len()), 0);
    cells.iter().enumerate().map(move |(index, cell)| {
        while border > 0 && cells[border] != *cell {
            border = borders[border - 1] as usize;
        }
        border += usize::from(index > 0 && cells[border] == *cell);
        borders.push(border as u32);
        index + 1 - border
    })
}

/// The least period of `cells`, if they hold it at least twice.
pub(crate) fn find_repeated_period<C: Eq>(cells: &[C]) -> Option<usize> {
    let accept_period = |_, period: usize| (2 * period <= cells.len()).then_some(Some(period));
    compute_prefix_periods(cells).try_fold(None, accept_period).flatten()
}

/// The shortest word of which `word` is a power.
pub(crate) fn find_primitive_root<C: Eq>(word: &[C]) -> &[C] {
    let period = find_repeated_period(word).filter(|&period| word.len().is_multiple_of(period));
    &word[..period.unwrap_or(word.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The definition: the last prefix whose least period saves enough.
    fn find_by_prefixes(cells: &[Value], min_saved_len: usize) -> Option<(usize, usize)> {
        let prefixes = (1..).zip(compute_prefix_periods(cells));
        let repetitions = prefixes.map(|(length, period)| (period, length / period));
        repetitions.filter(|(period, count)| (count - 1) * period >= min_saved_len).last()
    }

    #[test]
    fn leading_repetition_matches_its_definition() {
        // Substituting words for the bits gives repetitions within repetitions.
        let substitutions: [[&[Value]; 2]; 4] =
            [[&[0], &[1]], [&[0, 1], &[0]], [&[0; 9], &[1, 0]], [&[0, 0, 1], &[0, 0, 1, 0, 1]]];
        for (bits, words) in (0..1 << 13).flat_map(|bits| substitutions.map(|words| (bits, words)))
        {
            let cells = Vec::from_iter((0..13).map(|bit| words[bits >> bit & 1])).concat();
            let grams = GramIndex::new(&cells);
            let indexed = find_leading_repetition(&cells, 10, |min| grams.list_periods(0, min));
            assert_eq!(indexed, find_by_prefixes(&cells, 10), "{cells:?}");
            let scanned = find_leading_repetition(&cells, 2, |min| min..);
            assert_eq!(scanned, find_by_prefixes(&cells, 2), "{cells:?}");
        }
    }
}
