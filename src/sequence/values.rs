//! The values of one strip, and the queries on them.

use super::source::{MAX_READ_LENGTH, MIN_READ_LENGTH};
use super::{
    CellSource, Cycle, MAX_SEARCH_HEAP, MAX_WORD_LENGTH, Scaled, SearchPath, Segment, StripStore,
    TimeBudget,
};
use crate::game::Value;
use num_integer::Integer;
use std::{iter, ops::Range, slice};

type DynStripStore = dyn StripStore;

/// `length` values from heap `start`, which repeat `word` cyclically.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The repeated word, or all values of the run if the search found no repetition.
    pub word: Vec<Value>,
    /// The first heap.
    pub start: u64,
    /// The number of heaps, which need not be a multiple of the word's length.
    pub length: u64,
}

/// A sequence of Grundy values: known for all heaps if its cycle is proved, and otherwise for the
/// computed heaps. Clones share their storage.
///
/// ```
/// use nimscope::game::{Game, PassRule, Strip};
/// use nimscope::theory::Analysis;
///
/// let analysis = Analysis::new(Game::new([2, 12, 14], PassRule::Nonempty)?);
/// let strip = analysis.strip(Strip::G0);
/// assert!(strip.values_from(10).take(6).eq([1, 1, 2, 2, 3, 3]));
/// assert_eq!(strip.get(10u64.pow(18)), Some(2));
/// assert_eq!(strip.follows(&[0, 0, 1, 1], 0, 100), 12);
/// assert_eq!(strip.tally(&[0, 12, 24]), [6, 6, 0, 0, 0, 0, 6, 6]);
/// # Ok::<(), nimscope::game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sequence {
    stores: Scaled<DynStripStore>,
    cycle: Option<Cycle>,
    known_len: u64,
}

impl Sequence {
    pub(crate) fn new(stores: Scaled<DynStripStore>) -> Self {
        let cycle = stores.combine_cycles(|store| store.cycle());
        let computed_len = stores
            .combine_lengths(stores.zero_residue.known_len(), stores.other_residues.known_len())
            .min(MAX_SEARCH_HEAP);
        Self { stores, cycle, known_len: cycle.map_or(computed_len, |_| u64::MAX) }
    }

    pub(crate) fn stores(&self) -> &Scaled<DynStripStore> {
        &self.stores
    }

    /// How residue 0 was computed; see [`SearchPath`].
    #[doc(hidden)]
    pub fn search_path(&self) -> SearchPath {
        self.stores.zero_residue.search_path()
    }

    /// The value at `x`, if it is known.
    pub fn get(&self, x: u64) -> Option<Value> {
        let (store, index) = self.stores.locate(x);
        (x < self.known_len || self.cycle.is_some())
            .then(|| store.read_segment(index, 1, &mut Vec::new()).first())
    }

    /// The values from `x` on, as far as they are known.
    pub fn values_from(&self, x: u64) -> impl Iterator<Item = Value> {
        // The first reads are short, since most callers consume only a few values.
        let chunks = iter::successors(Some(x..x), |last| {
            let count =
                (2 * (last.end - last.start)).clamp(MIN_READ_LENGTH as u64, MAX_READ_LENGTH as u64);
            (last.end < self.known_len).then(|| last.end..last.end.saturating_add(count))
        });
        chunks.flat_map(|heaps| self.read(heaps))
    }

    /// The values of `heaps`, as far as they are known.
    ///
    /// # Panics
    ///
    /// If the result is too large to allocate.
    pub fn read(&self, heaps: Range<u64>) -> Vec<Value> {
        self.stores.read(heaps.start..heaps.end.min(self.known_len), |store, from, count| {
            <dyn CellSource>::to_cells(store, from, count)
        })
    }

    /// The runs that cover the pre-period and one loop, or else all known values, in order.
    ///
    /// The number of runs can be very large. Repetitions of up to a few thousand values may be
    /// returned expanded, as part of a longer word.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let (mut x, end) = (0, self.cycle.map_or(self.known_len, Cycle::end));
        iter::from_fn(move || {
            let (start, mut scratch) = ((x < end).then_some(x)?, Vec::new());
            let segment = self.read_segment(x, end, &mut scratch);
            let (period, length) =
                self.find_scaled_run(x).unwrap_or((segment.word.len() as u64, segment.length));
            let length = length.min(end - x);
            x += length;
            let word = self.values_from(start).take(period.min(length) as usize).collect();
            Some(Run { word, start, length })
        })
    }

    /// The least pre-period and period, if a loop was proved.
    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    /// The number of known values: `u64::MAX` if the cycle is proved.
    pub fn known(&self) -> u64 {
        self.known_len
    }

    /// The largest known value.
    pub fn max_value(&self) -> Value {
        self.stores.zero_residue.max_value().max(self.stores.other_residues.max_value())
    }

    /// Counts each value between consecutive `edges`. Returns one row of `max_value() + 1` counts
    /// per interval.
    ///
    /// # Panics
    ///
    /// May panic if `edges` is not ascending, or if an edge exceeds [`known`](Self::known).
    pub fn tally(&self, edges: &[u64]) -> Vec<u64> {
        self.tally_by(edges, StripStore::add_counts)
    }

    /// As [`tally`](Self::tally), but approximate, for figures. Over a long range of a streamed
    /// strip, the counts are interpolated between its checkpoints.
    pub(crate) fn estimate_tally(&self, edges: &[u64]) -> Vec<u64> {
        let span = edges.last().map_or(0, |last| last - edges[0]) / self.stores.scale_factor;
        if self.stores.zero_residue.max_exact_count_span().is_none_or(|max_span| span <= max_span) {
            return self.tally(edges);
        }
        self.tally_by(edges, StripStore::estimate_counts)
    }

    fn tally_by(
        &self,
        edges: &[u64],
        add_counts: fn(&DynStripStore, u64, u64, &mut [u64]),
    ) -> Vec<u64> {
        let row_width = usize::from(self.max_value()) + 1;
        let mut counts = vec![0; row_width * edges.len()];
        for (row, &edge) in counts.chunks_mut(row_width).zip(edges) {
            for (store, end, multiplier) in self.stores.split_prefix(edge) {
                add_counts(store, end, multiplier, row);
            }
        }
        for i in row_width..counts.len() {
            counts[i - row_width] = counts[i] - counts[i - row_width];
        }
        counts.truncate(counts.len().saturating_sub(row_width));
        counts
    }

    /// The first heap in `from..to` whose value differs from `word` repeated from `from`, or `to`
    /// if there is none. The result is at most [`known`](Self::known).
    pub fn follows(&self, word: &[Value], from: u64, to: u64) -> u64 {
        let to = to.min(self.known_len);
        if from >= to || word.is_empty() {
            return from.min(to);
        }
        // Once `word` has matched for a common multiple of its length and the scale factor, it
        // matches for as long as both stores repeat at that distance.
        let Scaled { scale_factor, zero_residue, other_residues } = &self.stores;
        let shift = word.len() as u64 / scale_factor.gcd(&(word.len() as u64));
        let index = (from / scale_factor).saturating_add(1);
        let direct_end = index.saturating_add(shift).saturating_mul(*scale_factor).min(to);
        let (mut x, mut scratch) = (from, Vec::new());
        while x < direct_end {
            let segment = self.read_segment(x, direct_end, &mut scratch);
            let phase = ((x - from) % word.len() as u64) as usize;
            if let Some(offset) =
                segment.find_difference(&Segment { word, phase, length: segment.length })
            {
                return x + offset as u64;
            }
            x += segment.length;
        }
        if direct_end == to {
            return to;
        }
        let [zero_residue, other_residues] = [zero_residue, other_residues].map(|store| {
            let max_length = to.div_ceil(*scale_factor).min(store.known_len()) - index - shift;
            let length = store
                .compute_match_length(index, shift, max_length, &mut { TimeBudget::UNLIMITED });
            length.map_or(u64::MAX, |length| index + shift + length)
        });
        self.stores.combine_lengths(zero_residue, other_residues).min(to)
    }

    /// A segment that covers a prefix of `x..to`, which must be known.
    fn read_segment<'a>(&'a self, x: u64, to: u64, scratch: &'a mut Vec<Value>) -> Segment<'a> {
        let ((store, index), scale_factor) = (self.stores.locate(x), self.stores.scale_factor);
        if scale_factor == 1 {
            return store
                .read_segment(index, (to - x).min(MAX_READ_LENGTH as u64) as usize, scratch)
                .take(to - x);
        }
        let Segment { word, phase, .. } = store.read_segment(index, 1, scratch);
        let length =
            if x.is_multiple_of(scale_factor) { 1 } else { scale_factor - x % scale_factor };
        Segment { word: slice::from_ref(&word[phase]), phase: 0, length }.take(to - x)
    }

    /// The period and length of the run from `x` that results from interleaving both stores.
    fn find_scaled_run(&self, x: u64) -> Option<(u64, u64)> {
        let Scaled { scale_factor, zero_residue, other_residues } = &self.stores;
        if *scale_factor == 1 || !x.is_multiple_of(*scale_factor) || x + 1 >= self.known_len {
            return None;
        }
        let (mut zero_scratch, mut other_scratch) = (Vec::new(), Vec::new());
        let zero_residue =
            zero_residue.read_segment(x / scale_factor, MIN_READ_LENGTH, &mut zero_scratch);
        let other_residues =
            other_residues.read_segment(x / scale_factor, MIN_READ_LENGTH, &mut other_scratch);
        let index_period =
            (zero_residue.word.len() as u64).lcm(&(other_residues.word.len() as u64));
        let (period, length) = (
            index_period.saturating_mul(*scale_factor),
            zero_residue.length.min(other_residues.length),
        );
        let is_constant = zero_residue.first() == other_residues.first();
        match period {
            _ if is_constant && index_period == 1 => {
                Some((1, length.saturating_mul(*scale_factor)))
            }
            period if period <= MAX_WORD_LENGTH as u64 => {
                Some((period, length.saturating_mul(*scale_factor)))
            }
            _ => is_constant.then_some((1, *scale_factor)),
        }
    }
}
