//! The interface between a sequence and the storage of its values.

use super::source::{MAX_READ_LENGTH, MIN_READ_LENGTH};
use super::{CellSource, Cycle, TimeBudget};
use crate::game::Value;
use std::fmt;

/// How a strip was computed. It lets tests assert which code they cover, and is not a stable API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchPath {
    /// By the run-length engine.
    RunLength {
        /// The number of runs appended without computing their cells.
        jump_count: u64,
    },
    /// By the stream engine.
    Stream,
    /// From a proved case of the game's family.
    Theorem,
}

/// A strip of a game whose moves have no common factor above 2; see [`Scaled`](super::Scaled).
pub(crate) trait StripStore: CellSource {
    /// The least pre-period and period, if a loop was proved.
    fn cycle(&self) -> Option<Cycle>;

    fn search_path(&self) -> SearchPath;

    /// The largest known value.
    fn max_value(&self) -> Value;

    /// Adds `multiplier` × the count of each value below `x` to `counts`.
    fn add_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]);

    /// The longest range of heaps over which many exact counts fit in one animation frame; `None`
    /// if there is no bound.
    fn max_exact_count_span(&self) -> Option<u64> {
        None
    }

    /// As [`add_counts`](Self::add_counts), but approximate and fast. It is nondecreasing in `x`.
    fn estimate_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]) {
        self.add_counts(x, multiplier, counts);
    }
}

impl dyn StripStore + '_ {
    /// The length of the common prefix of the cells from `x` and from `x + shift`: `None` if it is
    /// infinite, and otherwise at most `max_length`. It is a lower bound if `time_budget` is
    /// exhausted.
    pub fn compute_match_length(
        &self,
        x: u64,
        shift: u64,
        max_length: u64,
        time_budget: &mut TimeBudget,
    ) -> Option<u64> {
        let mut offset = 0;
        while offset < max_length && !time_budget.is_exhausted() {
            // Cells that match for a whole loop match at all later heaps.
            if let Some(Cycle { preperiod, period }) = self.cycle()
                && x + offset >= preperiod
                && (shift.is_multiple_of(period) || x + offset - x.max(preperiod) >= period)
            {
                return None;
            }
            let max_cells = offset.clamp(MIN_READ_LENGTH as u64, MAX_READ_LENGTH as u64) as usize;
            let comparison =
                <dyn CellSource>::compare(self, x + offset, shift, max_length - offset, max_cells);
            time_budget.spend_nanos(comparison.cost_nanos);
            if let Some(difference) = comparison.first_difference {
                return Some(offset + difference as u64);
            }
            offset += comparison.length;
        }
        Some(offset)
    }
}

impl fmt::Debug for dyn StripStore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (self as &dyn CellSource).fmt(f)
    }
}
