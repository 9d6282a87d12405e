//! The run-length engine, which stores its strips as runs. It handles games of moderate length, and games of any
//! size whose strips consist of a few repeated words.
//!
//! G(x,0) is computed first. G(x,1) uses the same search with the pass as an extra input. The
//! search alternates between chunks of literal cells and jumps, which append a run without
//! computing its cells.

mod cost;
mod driver;
mod fingerprints;
mod jump;
mod kernel;
mod marks;
mod pass;
mod repeats;
mod schedule;
mod simd;
mod solution;

pub use driver::{StreamFallbackThreshold, StripSearch};
pub use solution::RunLengthSolution;
