//! Symbolic sequences, which represent all members of a class at once, and parallel reads of them.
//!
//! The checker trusts `poly`, `layout` and `interval`. It does not trust `partition`, which only
//! proposes segment boundaries.

// Each module uses only those above it.
mod error;

mod poly;

mod layout;

mod interval;

mod partition;

pub use error::{Resource, SymbolicError};
pub use interval::{ABSENT, Cursor, Interval, RunPosition, Segment};
pub use layout::{PolyRun, Rows, SymbolicSequence};
pub use partition::{IntervalIter, count_feasible_rows};
pub use poly::Poly;
