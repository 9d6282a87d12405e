//! Budgets that bound a comparison, with one type for each unit.

/// The number of cells compared in about one nanosecond.
const CELLS_PER_NANO: u64 = 8;

/// The remaining estimated time, in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeBudget(u64);

impl TimeBudget {
    /// More than 500 years.
    pub const UNLIMITED: Self = Self(u64::MAX);

    pub const fn from_nanos(nanos: u64) -> Self {
        Self(nanos)
    }

    pub fn as_nanos(self) -> u64 {
        self.0
    }

    pub fn is_exhausted(self) -> bool {
        self.0 == 0
    }

    pub fn spend_nanos(&mut self, nanos: u64) {
        self.0 = self.0.saturating_sub(nanos);
    }

    pub fn to_cell_budget(self) -> CellBudget {
        CellBudget(self.0.saturating_mul(CELLS_PER_NANO))
    }
}

/// The remaining number of cell comparisons.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellBudget(u64);

impl CellBudget {
    pub fn is_exhausted(self) -> bool {
        self.0 == 0
    }

    pub fn spend_cells(&mut self, cell_count: usize) {
        self.0 = self.0.saturating_sub(cell_count as u64);
    }

    pub fn to_time_budget(self) -> TimeBudget {
        TimeBudget(self.0 / CELLS_PER_NANO)
    }
}
