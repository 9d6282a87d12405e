//! Errors of symbolic computation.

/// A quantity on which symbolic computation has a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    CoefficientBits,
    IntervalColumns,
    CellsRead,
    TileWidth,
    TileSteps,
    WindowRuns,
    ShortRuns,
    Bands,
}

impl Resource {
    /// Fails with [`SymbolicError::LimitExceeded`] if `value > limit`.
    #[inline(always)]
    pub fn check_limit(self, value: usize, limit: usize) -> Result<(), SymbolicError> {
        if value > limit {
            return Err(SymbolicError::LimitExceeded { resource: self, value, limit });
        }
        Ok(())
    }
}

/// The reason why a symbolic computation cannot continue for a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SymbolicError {
    /// A remainder depends on m modulo this number of subclasses.
    #[error("the class must be split into {0} subclasses")]
    NeedsSplit(u64),
    #[error("{resource:?} is {value}, above the limit of {limit}")]
    LimitExceeded { resource: Resource, value: usize, limit: usize },
    /// The described expression or structure has no symbolic representation.
    #[error("{0} is not supported")]
    Unsupported(&'static str),
}
