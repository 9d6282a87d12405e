//! Sets of heaps, and the interface to their storage.

use super::source::MIN_READ_LENGTH;
use super::{Cycle, MAX_SEARCH_HEAP, Scaled};
use std::fmt::Debug;
use std::ops::Range;

/// A set of heaps, such as the reverse-mex mismatches of a strip. It may be infinite.
#[derive(Clone, Debug)]
pub struct Marks {
    parts: Scaled<dyn MarkStore>,
    count: Count,
}

/// How many heaps are marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The total number of marks, proved.
    Finite(u64),
    /// Infinitely many: `before` below `cycle.preperiod`, then `each` in every `cycle.period`.
    Recurring {
        /// The number of marks before the loop.
        before: u64,
        /// The number of marks in one loop.
        each: u64,
        /// The least pre-period and period of the marks themselves.
        cycle: Cycle,
    },
    /// `found` marks among the first `checked` heaps; later heaps are unknown.
    SoFar {
        /// The number of marks found.
        found: u64,
        /// The number of heaps checked.
        checked: u64,
    },
}

impl Count {
    /// The first `max_count` heaps of a set with this count, or all known ones if those are fewer.
    /// `append_heaps(heaps, count)` appends the first `count`, which end within the first loop.
    pub(crate) fn list_first(
        self,
        max_count: usize,
        append_heaps: impl FnOnce(&mut Vec<u64>, usize),
    ) -> Vec<u64> {
        let (distinct_count, known_count) = match self {
            Self::Finite(count) | Self::SoFar { found: count, .. } => (count, count),
            Self::Recurring { before, each, .. } => (before + each, u64::MAX),
        };
        let mut heaps = Vec::with_capacity(known_count.min(max_count as u64).min(1 << 10) as usize);
        append_heaps(&mut heaps, distinct_count.min(max_count as u64) as usize);
        if let Self::Recurring { each, cycle, .. } = self {
            while heaps.len() < max_count
                && let Some(next) = heaps[heaps.len() - each as usize].checked_add(cycle.period)
            {
                heaps.push(next);
            }
        }
        heaps
    }
}

impl Marks {
    pub(crate) fn new(parts: Scaled<dyn MarkStore>) -> Self {
        let count_below = |x| count_marks_below(&parts, x);
        let count = match parts.combine_cycles(|part| part.mark_cycle()) {
            Some(mut cycle) => {
                let before = count_below(cycle.preperiod);
                let mut each = count_below(cycle.end()) - before;
                if each == cycle.period {
                    (each, cycle.period) = (1, 1);
                }
                if each == 0 {
                    Count::Finite(before)
                } else {
                    Count::Recurring { before, each, cycle }
                }
            }
            None => {
                let checked = parts
                    .combine_lengths(
                        parts.zero_residue.checked_len(),
                        parts.other_residues.checked_len(),
                    )
                    .min(MAX_SEARCH_HEAP);
                Count::SoFar { found: count_below(checked), checked }
            }
        };
        Self { parts, count }
    }

    /// Whether `x` is known to be marked.
    pub fn contains(&self, x: u64) -> bool {
        let (part, index) = self.parts.locate(x);
        x < self.checked_len() && part.contains(index)
    }

    /// The least marked heap at or after `x`.
    pub fn next(&self, x: u64) -> Option<u64> {
        self.find_next_approximate(x, 0)
    }

    /// As [`next`](Self::next), but with an error of up to `tolerance` heaps, for figures. This
    /// avoids recomputing the cells of a streamed strip.
    pub(crate) fn find_next_approximate(&self, x: u64, tolerance: u64) -> Option<u64> {
        let tolerance = tolerance / self.parts.scale_factor;
        let Scaled { scale_factor, zero_residue, other_residues } = &self.parts;
        let multiple = zero_residue
            .find_next(x.div_ceil(*scale_factor), tolerance)
            .and_then(|index| index.checked_mul(*scale_factor));
        let other = (*scale_factor > 1).then(|| {
            other_residues
                .find_next(x / scale_factor, tolerance)?
                .checked_mul(*scale_factor)?
                .checked_add(1)
        });
        let other = other.flatten().map(|first| first.max(x));
        multiple.into_iter().chain(other).min().filter(|&found| found < self.checked_len())
    }

    /// The greatest marked heap before `x`.
    pub fn previous(&self, x: u64) -> Option<u64> {
        let Scaled { scale_factor, zero_residue, other_residues } = &self.parts;
        let x = x.min(self.checked_len());
        let multiple =
            zero_residue.find_previous(x.div_ceil(*scale_factor)).map(|index| index * scale_factor);
        let other = (*scale_factor > 1)
            .then(|| other_residues.find_previous(x.saturating_sub(1).div_ceil(*scale_factor)));
        multiple.max(
            other
                .flatten()
                .map(|index| (index * scale_factor).saturating_add(scale_factor - 1).min(x - 1)),
        )
    }

    /// The least heap in `x..end` that is not known to be marked; otherwise the greater of `x` and
    /// `end`.
    pub fn next_gap(&self, x: u64, end: u64) -> u64 {
        let (mut marked_end, mut end) = (x, end.min(self.checked_len()));
        if x >= end {
            return x;
        }
        let before = count_marks_below(&self.parts, x);
        // Invariant: all of `x..marked_end` is marked, and the result is at most `end`.
        while marked_end < end {
            let middle = end - (end - marked_end) / 2;
            if count_marks_below(&self.parts, middle) - before == middle - x {
                marked_end = middle;
            } else {
                end = middle - 1;
            }
        }
        marked_end
    }

    /// For each of `heaps`, whether it is known to be marked.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    pub fn read(&self, heaps: Range<u64>) -> Vec<bool> {
        let count = heaps.end.saturating_sub(heaps.start) as usize;
        let known_heaps = heaps.start..heaps.end.min(self.checked_len());
        let cells = self.parts.read(known_heaps, |part, from, count| part.read_cells(from, count));
        let mut marked: Vec<_> = cells.into_iter().map(|cell| cell == 1).collect();
        marked.resize(count, false);
        marked
    }

    /// The marked heaps, ascending.
    pub fn iter(&self) -> impl Iterator<Item = u64> {
        // Marks are often clustered, and reading a batch of heaps costs the same as reading one.
        let get_batch = |first: u64| first..first.saturating_add(MIN_READ_LENGTH as u64);
        std::iter::successors(self.next(0), move |&first| self.next(get_batch(first).end))
            .flat_map(move |first| get_batch(first).zip(self.read(get_batch(first))))
            .filter_map(|(x, is_marked)| is_marked.then_some(x))
    }

    /// The first `max_count` marked heaps, or all known ones if those are fewer.
    pub(crate) fn list_first(&self, max_count: usize) -> Vec<u64> {
        self.count.list_first(max_count, |heaps, count| heaps.extend(self.iter().take(count)))
    }

    /// How many heaps are marked.
    pub fn count(&self) -> Count {
        self.count
    }

    /// The number of heaps whose mark is determined: `u64::MAX` for all.
    pub(crate) fn checked_len(&self) -> u64 {
        if let Count::SoFar { checked, .. } = self.count { checked } else { u64::MAX }
    }
}

fn count_marks_below(parts: &Scaled<dyn MarkStore>, x: u64) -> u64 {
    parts.split_prefix(x).map(|(part, end, multiplier)| multiplier * part.count_below(end)).sum()
}

/// The marks of one part of a [`Scaled`] strip.
pub(crate) trait MarkStore: Debug + Send + Sync {
    /// The least cycle of the marks, if one is proved.
    fn mark_cycle(&self) -> Option<Cycle>;

    /// The number of heaps whose mark is determined: `u64::MAX` for all.
    fn checked_len(&self) -> u64;

    /// Whether `x`, which must be checked, is marked.
    fn contains(&self, x: u64) -> bool;

    /// The number of marks below `x`.
    fn count_below(&self, x: u64) -> u64;

    /// The cells of `count` checked heaps from `from`: 1 at a marked heap, and otherwise 0.
    fn read_cells(&self, from: u64, count: usize) -> Vec<u8>;

    /// As [`find_next`](Self::find_next), but the search may stop at the end of the first loop.
    fn find_first_stored(&self, x: u64, tolerance: u64) -> Option<u64>;

    /// As [`find_previous`](Self::find_previous), for an `x` up to the end of the first loop.
    fn find_last_stored(&self, x: u64) -> Option<u64>;

    /// The least marked heap at or after `x`, or an earlier heap from `x` within `tolerance` of a
    /// mark.
    fn find_next(&self, x: u64, tolerance: u64) -> Option<u64> {
        let Some(cycle) = self.mark_cycle() else { return self.find_first_stored(x, tolerance) };
        let (_, reduced) = cycle.reduce_heap(x);
        let find_in_next_loop =
            || Some(self.find_first_stored(cycle.preperiod, tolerance)? + cycle.period);
        let found = self.find_first_stored(reduced, tolerance).or_else(find_in_next_loop)?;
        found.checked_add(x - reduced)
    }

    /// The greatest marked heap before `x`, which is at most the number of checked heaps.
    fn find_previous(&self, x: u64) -> Option<u64> {
        let Some(cycle) = self.mark_cycle().filter(|cycle| x > cycle.end()) else {
            return self.find_last_stored(x);
        };
        let (_, reduced) = cycle.reduce_heap(x);
        let is_in_loop = |found: &u64| *found >= cycle.preperiod;
        if let Some(found) = self.find_last_stored(reduced).filter(is_in_loop) {
            return Some(x - reduced + found);
        }
        let last = self.find_last_stored(cycle.end())?;
        Some(if is_in_loop(&last) { x - reduced - cycle.period + last } else { last })
    }
}
