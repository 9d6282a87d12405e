//! Proves and minimises the cycles of bit planes.

use super::planes::{MAX_HEAP_COUNT, Planes};
use crate::sequence::bits::WORD_BITS;
use crate::sequence::{Cycle, MarkBits};

/// The least prime factor of each composite period, and 0 for a prime. Trial division would cost
/// more than the tests of the divisors.
static LEAST_FACTORS: [u8; MAX_HEAP_COUNT] = {
    let (mut factors, mut divisor) = ([0; MAX_HEAP_COUNT], (MAX_HEAP_COUNT - 1).isqrt());
    while divisor > 1 {
        let mut multiple = divisor * divisor;
        while multiple < MAX_HEAP_COUNT {
            factors[multiple] = divisor as u8;
            multiple += divisor;
        }
        divisor -= 1;
    }
    factors
};

/// A sequence that is compared 64 heaps at a time.
pub trait Cells {
    /// A bit for each of the 64 heaps from `x` whose cell differs from the one `distance` later.
    /// The bits of negative heaps are arbitrary.
    fn find_differences(&self, x: isize, distance: isize) -> u64;
}

impl<const N: usize> Cells for Planes<'_, N> {
    #[inline(always)]
    fn find_differences(&self, x: isize, distance: isize) -> u64 {
        let (left, right, mut differences) = (self.read_row(x), self.read_row(x + distance), 0);
        for value in 0..N {
            differences |= left[value] ^ right[value];
        }
        differences
    }
}

/// Whether each value of a strip is 0.
pub struct Outcomes<'a, 'b, const N: usize>(pub &'a Planes<'b, N>);

impl<const N: usize> Cells for Outcomes<'_, '_, N> {
    #[inline(always)]
    fn find_differences(&self, x: isize, distance: isize) -> u64 {
        self.0.read_word(0, x) ^ self.0.read_word(0, x + distance)
    }
}

impl Cells for MarkBits {
    fn find_differences(&self, x: isize, distance: isize) -> u64 {
        self.read_word(x) ^ self.read_word(x + distance)
    }
}

impl<const N: usize> Planes<'_, N> {
    /// The least distance at which the last `max_move` values repeat and that is also a period of
    /// the `target` of the pass there, with its least pre-period.
    #[inline(always)]
    pub fn prove_cycle(&self, max_move: usize, target: Option<Cycle>) -> Option<Cycle> {
        let (end, last_word) = (self.heap_count(), self.word_count - 1);
        // The greatest value tends to be the rarest. Its last heap in the window is the anchor,
        // and only the distances from earlier heaps with that value are candidates.
        let window_mask = u64::MAX << WORD_BITS.saturating_sub(max_move);
        let value = self.find_max_value(last_word, window_mask);
        let window = self.get_row(last_word)[value] & window_mask;
        let anchor = end - 1 - window.leading_zeros() as usize;
        // If the anchor is followed by another value, so is each candidate.
        let successor_mask = if anchor + 1 < end { u64::MAX } else { 0 };
        let mut heap_mask = (1 << (anchor % WORD_BITS)) - 1;
        // The last heaps that refuted a distance, as (value, offset from the anchor). In a long
        // window they refute most of the next distances too.
        let mut probes: [Option<(usize, isize)>; 2] = [None; 2];
        for word in ((anchor + max_move).saturating_sub(end) / WORD_BITS..=last_word).rev() {
            let plane = self.get_row(word)[value];
            let mut candidates = plane & !(plane >> 1 & successor_mask) & heap_mask;
            heap_mask = u64::MAX;
            let x = (word * WORD_BITS) as isize;
            for (value, offset) in probes.into_iter().flatten() {
                candidates &= self.read_word(value, x + offset);
            }
            if candidates == 0 {
                continue;
            }
            // The plane around `word`, aligned so that a candidate's window ends at its own bit.
            let aligned = x + (end - 1 - anchor) as isize;
            let (low, high) = (
                self.read_word(value, aligned - WORD_BITS as isize),
                self.read_word(value, aligned),
            );
            while candidates != 0 {
                let bit = candidates.ilog2() as usize;
                candidates ^= 1 << bit;
                let distance = anchor - (word * WORD_BITS + bit);
                let (earlier_end, period) = (end - distance, distance as u64);
                let earlier = high << (WORD_BITS - 1 - bit) | low >> 1 >> bit;
                if earlier & window_mask == window
                    && earlier_end >= max_move
                    && target.is_none_or(|target| {
                        earlier_end as u64 >= target.preperiod
                            && (distance as u32).is_multiple_of(target.period as u32)
                    })
                {
                    let start = find_repeat_start(self, earlier_end, distance);
                    if start + max_move <= earlier_end {
                        return Some(Cycle { preperiod: start as u64, period });
                    }
                    if max_move > WORD_BITS {
                        let heap = start - 1 + distance;
                        let (value, offset) = (
                            self.find_max_value(heap / WORD_BITS, 1 << (heap % WORD_BITS)),
                            heap as isize - anchor as isize,
                        );
                        candidates &= self.read_word(value, x + offset);
                        probes = [Some((value, offset)), probes[0]];
                    }
                }
            }
        }
        None
    }
}

/// The least cycle of `cells`, given that `cycle` is a cycle of them.
#[inline(always)]
pub fn minimize_cycle(cycle: Cycle, cells: &impl Cells) -> Cycle {
    let (preperiod, end) = (cycle.preperiod as usize, cycle.end() as usize);
    let (mut period, mut cofactor) = (cycle.period as u32, cycle.period as u32);
    while cofactor > 1 {
        let prime = match LEAST_FACTORS[cofactor as usize] {
            0 => cofactor,
            factor => factor.into(),
        };
        let candidate = (period / prime) as usize;
        if find_repeat_start(cells, end - candidate, candidate) <= preperiod {
            period = candidate as u32;
        }
        cofactor /= prime;
    }
    let preperiod = find_repeat_start(cells, preperiod, period as usize) as u64;
    Cycle { preperiod, period: period.into() }
}

/// The least heap from which all `cells` below `end` equal those `distance` later.
#[inline(always)]
fn find_repeat_start(cells: &impl Cells, end: usize, distance: usize) -> usize {
    let mut end = end as isize;
    loop {
        let x = end - WORD_BITS as isize;
        let differences = cells.find_differences(x, distance as isize);
        if differences != 0 || x <= 0 {
            return (end - differences.leading_zeros() as isize).max(0) as usize;
        }
        end = x;
    }
}
