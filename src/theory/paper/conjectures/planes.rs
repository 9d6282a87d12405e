//! Computes G(x,0) of a triple, with 64 heaps per machine word.
//!
//! A sweep computes millions of short sequences, so it has a dedicated kernel. With three moves G ≤
//! 3, and G(x) = 1 exactly when G(x − s1) = 0 (Ferguson's pairing). Two bit planes therefore
//! determine all values: one for value 0 and one for value 2. Both follow one rule: a heap that has
//! no lower value is in the plane unless one of its options is.

use super::Triple;
use crate::sequence::Cycle;
use crate::sequence::bits::join_words;

/// Bit `i` refers to the heap at offset `i` from a base heap.
pub(super) type HeapMask = u64;

/// The lowest `count` bits, for `count` ≥ 1.
#[inline(always)]
pub(super) fn low_bits_mask(count: usize) -> HeapMask {
    HeapMask::MAX >> 64usize.saturating_sub(count)
}

/// Splits `start..end` into 64-heap words. Yields each word's first heap and its mask of heaps
/// below `end`.
pub(super) fn iter_word_masks(start: usize, end: usize) -> impl Iterator<Item = (usize, HeapMask)> {
    (start..end).step_by(64).map(move |x| (x, low_bits_mask(end - x)))
}

#[derive(Debug, Default)]
pub(super) struct TriplePlanes {
    /// The planes of values 0 and 2, after `padding_bits` zero bits that represent negative heaps.
    words: Vec<[HeapMask; 2]>,
    padding_bits: usize,
    /// The number of computed heaps.
    len: usize,
}

impl TriplePlanes {
    /// Computes `triple` up to at least s3 + 64 heaps past its first loop, unless that takes more
    /// than `limit` heaps.
    pub fn solve(&mut self, triple: Triple, limit: u64) -> Option<Cycle> {
        self.words.clear();
        (self.padding_bits, self.len) = (triple.s3, 0);
        let mut end = 4 * triple.s3;
        while end as u64 <= limit {
            // The 1s lag the 0s by s1, so the loop may start up to s1 heaps after the planes
            // repeat.
            self.extend(triple, end + triple.s1 + 64);
            if let Some(period) = self.find_period(end - triple.s3, triple.s3) {
                let preperiod = self.find_preperiod(triple, end - period, period);
                return Some(Cycle { preperiod: preperiod as u64, period: period as u64 });
            }
            end *= 2;
        }
        None
    }

    /// Returns the masks of values 0 and 2 for the 64 heaps from `x − move_size`. Requires
    /// `move_size` ≤ s3.
    #[inline(always)]
    pub fn read_planes(&self, x: usize, move_size: usize) -> [HeapMask; 2] {
        let bit_index = self.padding_bits + x - move_size;
        let (words, bit) = (&*self.words, bit_index % 64);
        let (high, low) = (words[bit_index / 64 + 1], words[bit_index / 64]);
        [join_words(low[0], high[0], bit), join_words(low[1], high[1], bit)]
    }

    /// Returns the masks of values 0, 1 and 2 for the 64 heaps from `x`.
    #[inline(always)]
    pub fn read_value_masks(&self, triple: Triple, x: usize) -> [HeapMask; 3] {
        let [zero, two] = self.read_planes(x, 0);
        [zero, self.read_planes(x, triple.s1)[0], two]
    }

    fn extend(&mut self, Triple { s1, s2, s3 }: Triple, len: usize) {
        self.words.resize((self.padding_bits + len) / 64 + 3, [0; 2]);
        // Within s2 heaps, only the move s1 leads from one new heap to another.
        let width = s2.min(64);
        let mut x = self.len;
        while x < len {
            let (options1, options2, options3) =
                (self.read_planes(x, s1), self.read_planes(x, s2), self.read_planes(x, s3));
            let option_masks =
                [options1[0] | options2[0] | options3[0], options1[1] | options2[1] | options3[1]];
            let zero =
                solve_alternating_recurrence(!option_masks[0] & low_bits_mask(width), s1, width);
            let one = options1[0] | if s1 < 64 { zero << s1 } else { 0 };
            let two = solve_alternating_recurrence(
                !(option_masks[1] | zero | one) & low_bits_mask(width),
                s1,
                width,
            );
            let (words, word, bit) =
                (&mut *self.words, (self.padding_bits + x) / 64, (self.padding_bits + x) % 64);
            words[word + 1] = [zero >> 1 >> (63 - bit), two >> 1 >> (63 - bit)];
            words[word] = [words[word][0] | zero << bit, words[word][1] | two << bit];
            x += width;
        }
        self.len = x;
    }

    /// Returns the distance to the previous occurrence of the `length` = s3 heaps from `window`.
    /// They determine all later values, so that distance is the least period.
    fn find_period(&self, window: usize, length: usize) -> Option<usize> {
        let find_difference = |start: usize| {
            iter_word_masks(0, length).find_map(|(offset, valid_mask)| {
                let (current, other) =
                    (self.read_planes(window + offset, 0), self.read_planes(start + offset, 0));
                let differs = ((current[0] ^ other[0]) | (current[1] ^ other[1])) & valid_mask;
                (differs != 0).then(|| offset + differs.trailing_zeros() as usize)
            })
        };
        // An offset that refutes one start refutes most of its neighbours too.
        let mut probes = [0, length / 3, 2 * length / 3, length - 1];
        let mut end = window;
        while end > 0 {
            let base = end.saturating_sub(64);
            let mut starts = probes.iter().fold(low_bits_mask(end - base), |starts, &offset| {
                starts & self.match_mask(window + offset, base + offset)
            });
            while starts != 0 {
                let start = base + starts.ilog2() as usize;
                let Some(offset) = find_difference(start) else { return Some(window - start) };
                starts &= self.match_mask(window + offset, base + offset);
                probes = [offset, probes[0], probes[1], probes[2]];
            }
            end = base;
        }
        None
    }

    /// Returns the mask of the 64 heaps from `first` that equal the heap `reference` in both
    /// planes.
    #[inline(always)]
    fn match_mask(&self, reference: usize, first: usize) -> HeapMask {
        let ([zero, two], planes) = (self.read_planes(reference, 0), self.read_planes(first, 0));
        (planes[0] ^ (zero & 1).wrapping_sub(1)) & (planes[1] ^ (two & 1).wrapping_sub(1))
    }

    /// Returns 1 + the greatest x < `end` with G(x) ≠ G(x + `period`), or 0 if there is none.
    fn find_preperiod(&self, triple: Triple, mut end: usize, period: usize) -> usize {
        while end > 0 {
            let base = end.saturating_sub(64);
            let (current, other) =
                (self.read_value_masks(triple, base), self.read_value_masks(triple, base + period));
            let differs = difference_mask(current, other) & low_bits_mask(end - base);
            if differs != 0 {
                return base + differs.ilog2() as usize + 1;
            }
            end = base;
        }
        0
    }
}

/// Returns the mask of the heaps at which the value masks `a` and `b` differ.
pub(super) fn difference_mask(a: [HeapMask; 3], b: [HeapMask; 3]) -> HeapMask {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])
}

/// The bits b with b(i) = free(i) and not b(i − `step`). Over GF(2) that is the affine map
/// b(i) = free(i) + free(i)·b(i − step), and such maps compose by doubling.
#[inline(always)]
fn solve_alternating_recurrence(free: HeapMask, mut step: usize, width: usize) -> HeapMask {
    let (mut bits, mut chain) = (free, free);
    while step < width {
        bits ^= chain & (bits << step);
        chain &= chain << step;
        step *= 2;
    }
    bits
}
