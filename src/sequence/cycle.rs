//! Reduces a proved cycle to the least one.

use super::CellSource;
use super::cost::DIVISIONS_PER_SEGMENT;
use super::period::{PeriodMinimizer, find_bounded_factors};
use super::source::{MAX_READ_LENGTH, MIN_READ_LENGTH, split_range_backward};
use crate::task::TaskContext;
use num_integer::Integer;

/// The pre-period and period of a sequence: the least q and p with G(x + p) = G(x) for all x ≥ q.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The number of values before the loop, which starts at x = `preperiod`.
    pub preperiod: u64,
    /// The length of the loop.
    pub period: u64,
}

impl Cycle {
    /// The exclusive end heap of the first loop.
    pub(crate) fn end(self) -> u64 {
        self.preperiod + self.period
    }

    /// Returns (k, `x` − k · `period`) for the least k that gives a heap below [`end`](Self::end).
    pub(crate) fn reduce_heap(self, x: u64) -> (u64, u64) {
        if x < self.end() {
            return (0, x);
        }
        let (loop_count, phase) = (x - self.preperiod).div_rem(&self.period);
        (loop_count, self.preperiod + phase)
    }

    /// The least cycle of `source`, given that `self` is a cycle of it.
    pub(crate) async fn minimize(self, source: &dyn CellSource, context: &mut TaskContext) -> Self {
        self.minimize_with_count(0, source, context).await
    }

    /// As [`minimize`](Self::minimize), where one loop contains `marks_per_loop` marks. The ratio
    /// of the periods must divide that count, so 0 imposes no constraint.
    pub(crate) async fn minimize_with_count(
        self,
        marks_per_loop: u64,
        source: &dyn CellSource,
        context: &mut TaskContext,
    ) -> Self {
        let period = self.find_least_period(marks_per_loop, source, context).await;
        debug_assert!(self.period.is_multiple_of(period), "{period} does not divide {self:?}");
        Self {
            preperiod: Self { period, ..self }.find_least_preperiod(source, context).await,
            period,
        }
    }

    /// The least period t divides p, so divide p by its prime factors while a period remains.
    ///
    /// A p near 10^18 is too large to factor, but then the loop has a long run, of L cells with a
    /// word u. If L ≥ t + |u|, then t divides |u| (Fine and Wilf). Otherwise p / t < p / (L − |u|),
    /// and only factors below that matter.
    async fn find_least_period(
        self,
        marks_per_loop: u64,
        source: &dyn CellSource,
        context: &mut TaskContext,
    ) -> u64 {
        let Self { preperiod, mut period } = self;
        let (mut x, mut segment_count, mut max_factor) =
            (preperiod, 1, period.gcd(&marks_per_loop).isqrt());
        let mut scratch = Vec::new();
        // Search for a long run while that is cheaper than trial division up to `max_factor`.
        while x < self.end() && max_factor > DIVISIONS_PER_SEGMENT * segment_count {
            let max_cells = if segment_count < 16 { MIN_READ_LENGTH } else { MAX_READ_LENGTH };
            let segment = source.read_segment(x, max_cells, &mut scratch).take(self.end() - x);
            let (word_length, length) = (segment.word.len() as u64, segment.length);
            context.record_cost(source.estimate_read_cost(segment.word.len().min(max_cells))).await;
            if length > word_length && period / (length - word_length) < max_factor {
                let divisor = period.gcd(&word_length);
                if source.is_range_repeated(preperiod, period - divisor, divisor, context).await {
                    (period, max_factor) = (divisor, divisor.isqrt());
                    break;
                }
                max_factor = period / (length - word_length);
            }
            (x, segment_count) = (x + length, segment_count + 1);
        }
        let factors = find_bounded_factors(period.gcd(&marks_per_loop), max_factor, context).await;
        let mut minimizer = PeriodMinimizer::new(period, factors);
        while let Some(candidate) = minimizer.next_candidate() {
            let overlap = minimizer.period() - candidate;
            minimizer.record_result(
                source.is_range_repeated(preperiod, overlap, candidate, context).await,
            );
        }
        minimizer.period()
    }

    /// One more than the last x with G(x) ≠ G(x + p). Segments are read only forwards, so this
    /// scans ranges of growing length before the known pre-period.
    async fn find_least_preperiod(self, source: &dyn CellSource, context: &mut TaskContext) -> u64 {
        let (mut to, mut range_length) = (self.preperiod, MIN_READ_LENGTH as u64);
        while to > 0 {
            let from = to.saturating_sub(range_length);
            let (mut x, mut difference_end) = (from, None);
            while x < to {
                let comparison = source.compare(
                    x,
                    self.period,
                    to - x,
                    (to - x).min(MAX_READ_LENGTH as u64) as usize,
                );
                context.record_cost(comparison.cost_nanos).await;
                x += comparison.length;
                difference_end = comparison.first_difference.map(|_| x).or(difference_end);
            }
            // Two segments that differ at all also differ within two words of their end.
            for (start, cell_count) in split_range_backward(from, difference_end.unwrap_or(from)) {
                let mut cells = Vec::new();
                source.read(start.into(), cell_count, &mut cells);
                source.read((start + self.period).into(), cell_count, &mut cells);
                context
                    .record_cost(2 * source.estimate_read_cost(cell_count) + cell_count as u64)
                    .await;
                if let Some(last) = (0..cell_count).rfind(|&i| cells[i] != cells[cell_count + i]) {
                    return start + last as u64 + 1;
                }
            }
            (to, range_length) = (from, range_length.saturating_mul(range_length / 8));
        }
        0
    }
}
