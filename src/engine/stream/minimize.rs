//! Proves and minimises the cycle of a subsystem by comparing windows.

use super::checkpoints::Checkpoints;
use super::cost;
use super::fingerprint_index::Subsystem;
use super::sources::Channel;
use crate::game::Value;
use crate::sequence::{Cycle, PeriodMinimizer, find_prime_factors};
use crate::task::TaskContext;

/// The maximum size of one read, which bounds the scratch buffer.
const MAX_READ_CELLS: u64 = 1 << 16;

impl Subsystem {
    /// Whether the window that starts at `x` recurs at `x + period`. If so, all later cells do too.
    pub async fn is_window_repeated(
        self,
        checkpoints: &Checkpoints,
        x: u64,
        period: u64,
        context: &mut TaskContext,
    ) -> bool {
        let move_count = checkpoints.layout.rule.move_count();
        let nanos = cost::estimate_window_comparison(move_count, checkpoints.heaps_per_interval());
        context.record_cost(nanos).await;
        self.read_window(checkpoints, x) == self.read_window(checkpoints, x + period)
    }

    fn read_window(self, checkpoints: &Checkpoints, x: u64) -> Vec<Value> {
        let max_move = checkpoints.layout.max_move;
        let mut window = Vec::with_capacity(self.strips().count() * max_move as usize);
        let (end, mut scratch) = (x + max_move, Vec::new());
        for strip in self.strips() {
            let channel =
                if self.outcomes_only { Channel::Outcomes } else { Channel::Values }(strip);
            let mut x = x;
            while x < end {
                let cell_count = (end - x).min(MAX_READ_CELLS) as usize;
                let cells = checkpoints.read_channel(channel, x, cell_count, &mut scratch);
                window.extend_from_slice(cells);
                x += cells.len() as u64;
            }
        }
        window
    }

    /// The least cycle, given a `proved` one. It is faster if the pre-period is at most one chunk
    /// above `preperiod_hint`.
    pub async fn minimize_cycle(
        self,
        checkpoints: &Checkpoints,
        proved: Cycle,
        preperiod_hint: u64,
        context: &mut TaskContext,
    ) -> Cycle {
        let mut preperiod = proved.preperiod;
        let mut minimizer = PeriodMinimizer::new(proved.period, find_prime_factors(proved.period));
        while let Some(candidate) = minimizer.next_candidate() {
            let is_period =
                self.is_window_repeated(checkpoints, preperiod, candidate, context).await;
            minimizer.record_result(is_period);
        }
        let period = minimizer.period();
        // A window that repeats makes every later one repeat, so bisect for the first.
        let mut min_preperiod = 0;
        let mut guesses = [
            preperiod_hint + checkpoints.layout.heaps_per_chunk(),
            preperiod_hint.saturating_sub(1),
        ]
        .into_iter();
        while min_preperiod < preperiod {
            let guess = guesses.find(|guess| (min_preperiod..preperiod).contains(guess));
            let middle = guess.unwrap_or(min_preperiod.midpoint(preperiod));
            if self.is_window_repeated(checkpoints, middle, period, context).await {
                preperiod = middle;
            } else {
                min_preperiod = middle + 1;
            }
        }
        Cycle { preperiod, period }
    }
}
