//! Reduces a period to the least period, independently of how a candidate is tested.

use super::cost;
use crate::task::TaskContext;

/// The least period divides every period, so dividing by each prime factor for as long as the
/// quotient is a period reaches it. The caller tests each candidate, which lets the test be `async`.
#[derive(Debug)]
pub(crate) struct PeriodMinimizer {
    period: u64,
    factors: Vec<u64>,
    factor_index: usize,
}

impl PeriodMinimizer {
    /// `factors` must include every prime that divides the ratio of `period` to the least period.
    pub fn new(period: u64, factors: Vec<u64>) -> Self {
        debug_assert!(period > 0 && factors.iter().all(|&factor| factor > 1));
        Self { period, factors, factor_index: 0 }
    }

    /// The smallest period confirmed so far; the least once no candidate remains.
    pub fn period(&self) -> u64 {
        self.period
    }

    /// The next divisor of [`period`](Self::period) to test.
    pub fn next_candidate(&mut self) -> Option<u64> {
        while !self.period.is_multiple_of(*self.factors.get(self.factor_index)?) {
            self.factor_index += 1;
        }
        Some(self.period / self.factors[self.factor_index])
    }

    /// Records whether the last candidate is a period.
    pub fn record_result(&mut self, is_period: bool) {
        if is_period {
            self.period /= self.factors[self.factor_index];
        } else {
            self.factor_index += 1;
        }
    }
}

/// The distinct primes that divide `number`, ascending.
pub(crate) fn find_prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut divisor = 2;
    while divisor * divisor <= number {
        if number.is_multiple_of(divisor) {
            primes.push(divisor);
        }
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
        divisor += 1;
    }
    primes.extend((number > 1).then_some(number));
    primes
}

/// The distinct primes up to `max_factor` that divide `number`, then the remaining cofactor if it
/// exceeds 1. Trial division runs in batches, so that the task can yield.
pub(super) async fn find_bounded_factors(
    mut number: u64,
    max_factor: u64,
    context: &mut TaskContext,
) -> Vec<u64> {
    const BATCH_SIZE: u64 = 8192;
    let (mut factors, mut divisor) = (Vec::new(), 2);
    while number > 1 {
        let max_divisor = max_factor.min(number.isqrt());
        let batch_end = max_divisor.min(divisor + BATCH_SIZE);
        let factor = (divisor..=batch_end).find(|&divisor| number.is_multiple_of(divisor));
        let division_count = factor.unwrap_or(batch_end).saturating_sub(divisor);
        context.record_cost(cost::DIVISION_NANOS * division_count).await;
        divisor = factor.unwrap_or(if batch_end < max_divisor { batch_end } else { number });
        if number.is_multiple_of(divisor) {
            factors.push(divisor);
        }
        while number.is_multiple_of(divisor) {
            number /= divisor;
        }
    }
    factors
}
