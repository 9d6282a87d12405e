//! Marks with a short cycle, stored as one bit per heap.

use super::bits::{WORD_BITS, join_words, mask_from, unpack_bits};
use super::{Cycle, MarkStore};

/// The marks of the pre-period and of at least one loop.
#[derive(Clone, Debug)]
pub(crate) struct MarkBits {
    /// Covers at least the heaps below the end of `cycle`. Any later bit that is set is a mark.
    pub words: Vec<u64>,
    /// It must be the least cycle when this is used as a [`MarkStore`].
    pub cycle: Cycle,
}

impl Default for MarkBits {
    /// The empty set.
    fn default() -> Self {
        Self { words: vec![0], cycle: Cycle { preperiod: 0, period: 1 } }
    }
}

impl MarkBits {
    /// The bits of the 64 heaps from `x`, with zeros outside `words`.
    pub fn read_word(&self, x: isize) -> u64 {
        let get_word = |index: isize| self.words.get(index as usize).copied().unwrap_or(0);
        let index = x.div_euclid(WORD_BITS as isize);
        join_words(get_word(index), get_word(index + 1), x as usize % WORD_BITS)
    }

    /// The number of marks, or `None` if there are infinitely many.
    #[inline]
    pub fn count_finite(&self) -> Option<u64> {
        self.words.iter().enumerate().try_fold(0, |count, (word, bits)| {
            (bits & mask_from(self.cycle.preperiod, word) == 0)
                .then(|| count + u64::from(bits.count_ones()))
        })
    }

    /// The words that hold the heaps below `end`, without the later heaps.
    fn iter_words_below(&self, end: u64) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        let words = 0..(end as usize).div_ceil(WORD_BITS);
        words.map(move |word| (word, self.words[word] & !mask_from(end, word)))
    }
}

impl MarkStore for MarkBits {
    fn mark_cycle(&self) -> Option<Cycle> {
        Some(self.cycle)
    }

    fn checked_len(&self) -> u64 {
        u64::MAX
    }

    fn contains(&self, x: u64) -> bool {
        self.read_word(self.cycle.reduce_heap(x).1 as isize) & 1 == 1
    }

    fn count_below(&self, x: u64) -> u64 {
        let count_stored = |end| -> u64 {
            self.iter_words_below(end).map(|(_, bits)| u64::from(bits.count_ones())).sum()
        };
        let (loop_count, reduced) = self.cycle.reduce_heap(x);
        let marks_per_loop = count_stored(self.cycle.end()) - count_stored(self.cycle.preperiod);
        count_stored(reduced) + loop_count * marks_per_loop
    }

    #[inline]
    fn find_first_stored(&self, x: u64, _: u64) -> Option<u64> {
        (x as usize / WORD_BITS..self.words.len()).find_map(|word| {
            let offset = (self.words[word] & mask_from(x, word)).trailing_zeros() as usize;
            (offset < WORD_BITS).then_some((word * WORD_BITS + offset) as u64)
        })
    }

    fn find_last_stored(&self, x: u64) -> Option<u64> {
        let (word, bits) = self.iter_words_below(x).rfind(|&(_, bits)| bits != 0)?;
        Some((word * WORD_BITS) as u64 + u64::from(bits.ilog2()))
    }

    fn read_cells(&self, from: u64, count: usize) -> Vec<u8> {
        let (mut cells, mut x) = (Vec::with_capacity(count + WORD_BITS), from);
        let (preperiod, period) = (self.cycle.preperiod, self.cycle.period as usize);
        // The cells up to one loop past the pre-period are stored, and the later ones repeat them.
        let stored_count = count.min(preperiod.saturating_sub(from) as usize + period);
        while cells.len() < stored_count {
            x = self.cycle.reduce_heap(x).1;
            let length = (self.cycle.end() - x).min(WORD_BITS as u64);
            let end = stored_count.min(cells.len() + length as usize);
            unpack_bits(&[self.read_word(x as isize)], &mut cells);
            cells.truncate(end);
            x += length;
        }
        while cells.len() < count {
            let start = stored_count - period;
            cells.extend_from_within(start..cells.len().min(start + count - cells.len()));
        }
        cells
    }
}
