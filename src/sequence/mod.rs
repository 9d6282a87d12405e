//! Eventually periodic sequences and the queries on them.
//!
//! A sequence is stored as [runs](Run) and a [`Cycle`], so the paper's game takes a few dozen runs
//! for any n, and the cost of a query does not grow with the size or the distance of its heaps.

// Each module uses only those above it.
pub(crate) mod bits;
mod budget;
mod cost;
mod simd;

mod period;
mod primes;
mod segment;

mod runs;

mod source;

mod cycle;

mod counts;
mod scaled;

mod marks;
mod store;

mod banded;
mod mark_bits;
mod mark_index;
mod run_length;

mod values;
mod witness;

pub use cycle::Cycle;
pub use marks::{Count, Marks};
#[doc(hidden)]
pub use store::SearchPath;
pub use values::{Run, Sequence};

pub(crate) use banded::{BandedSequence, RowPower};
pub(crate) use budget::{CellBudget, TimeBudget};
pub(crate) use mark_bits::MarkBits;
pub(crate) use mark_index::{MarkIndex, MarkedRange, Occupancy};
pub(crate) use marks::MarkStore;
pub(crate) use period::{PeriodMinimizer, find_prime_factors};
pub(crate) use run_length::RunLengthStrip;
pub(crate) use runs::Runs;
pub(crate) use scaled::{MAX_SEARCH_HEAP, Scaled};
pub(crate) use segment::Segment;
pub(crate) use source::{ABSENT_VALUE, CellSource, MAX_WORD_LENGTH, MIN_READ_LENGTH};
pub(crate) use store::StripStore;
