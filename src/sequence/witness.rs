//! Proves that the cycle of a banded sequence is the least, without reading its whole loop.

use super::primes::factorize;
use super::{BandedSequence, Cycle, PeriodMinimizer, StripStore};
use num_integer::Integer;
use std::ops::Range;

/// The maximum number of segments compared between two band starts.
const MAX_COMPARISONS: usize = 1 << 12;

impl BandedSequence {
    /// Reduces the cycle, if there is one, to the least. Returns `None` if that is undecided after
    /// [`MAX_COMPARISONS`].
    ///
    /// A period p is the least if each of its prime factors d has a witness that p/d is not a
    /// period: a value whose count in one loop is not a multiple of d, or a heap x of the loop with
    /// G(x) ≠ G(x + p/d).
    pub fn minimize_cycle(mut self) -> Option<Self> {
        let Some(cycle) = self.cycle() else { return Some(self) };
        let count_gcd = self.counts_per_loop().iter().fold(0, |gcd, count| count.gcd(&gcd));
        let mut minimizer = PeriodMinimizer::new(cycle.period, factorize(count_gcd));
        while let Some(candidate) = minimizer.next_candidate() {
            let heaps = cycle.preperiod..cycle.end() - candidate;
            minimizer.record_result(self.is_repeated(heaps, candidate)?);
        }
        let period = minimizer.period();
        // The step doubles while the loop extends backwards, and halves where it does not.
        let (mut preperiod, mut step) = (cycle.preperiod, 1);
        while preperiod > 0 && step > 0 {
            let start = preperiod.saturating_sub(step);
            match self.is_repeated(start..preperiod, period)? {
                true => (preperiod, step) = (start, 2 * step),
                false => step /= 2,
            }
        }
        self.set_cycle(Cycle { preperiod, period });
        Some(self)
    }

    /// Whether the cells of `heaps` recur after `shift` heaps; `None` if undecided.
    fn is_repeated(&self, heaps: Range<u64>, shift: u64) -> Option<bool> {
        // Two bands that differ almost always do so in their first common rows.
        let starts = self.iter_band_starts().flat_map(|x| [x, x.saturating_sub(shift)]);
        let mut edges = Vec::from_iter(starts.filter(|x| heaps.contains(x)));
        edges.extend([heaps.start, heaps.end]);
        edges.sort_unstable();
        let mut is_complete = true;
        for (&start, &end) in edges.iter().zip(&edges[1..]) {
            let mut x = start;
            for _ in 0..MAX_COMPARISONS {
                if x == end {
                    break;
                }
                let (left, right) = (self.segment_at(x).take(end - x), self.segment_at(x + shift));
                if left.find_difference(&right).is_some() {
                    return Some(false);
                }
                x += left.length.min(right.length);
            }
            is_complete &= x == end;
        }
        is_complete.then_some(true)
    }
}
