//! Cost accounting for derivations.
//!
//! Symbolic work is counted as a [`CellCount`], and the engine's work as an estimated [`Duration`].
//! Neither reads a clock, so results are deterministic.

use crate::task::TaskContext;
use std::ops::Add;
use std::time::Duration;

/// The cost of looking up one run, in cells read.
pub const LOOKUP_COST_CELLS: usize = 16;
/// The estimated time to read one cell.
const NANOS_PER_CELL: u64 = 10;

/// An amount of symbolic work, in cells read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellCount(pub u64);

impl Add for CellCount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// Counts the cells that a derivation reads, and reports their cost to its task.
#[derive(Debug, Default)]
pub(crate) struct CostMeter {
    pub context: TaskContext,
    /// The total that is compared with cell budgets.
    pub cells_read: CellCount,
}

impl CostMeter {
    /// Adds `cell_count` to the total, and yields if the task's time slice is exhausted.
    pub async fn record_cells_read(&mut self, cell_count: usize) {
        self.cells_read.0 += cell_count as u64;
        self.context.record_cost(NANOS_PER_CELL * cell_count as u64).await;
    }
}

/// Returns the sum of all estimated costs recorded in `context`.
pub(super) fn get_elapsed_time(context: &TaskContext) -> Duration {
    Duration::from_nanos(context.total_nanos())
}

/// Records the estimated `cost` in `context`, and yields if the time slice is exhausted.
pub(super) async fn record_elapsed_time(context: &mut TaskContext, cost: Duration) {
    context.record_cost(cost.as_nanos() as u64).await;
}
