//! The data from which a clause was verified, for proof tables and for the Lean export.

use super::Clause;
use crate::theory::symbolic::{Interval, Poly, Rows};

/// The data from which one clause was verified for one class. Unused fields keep their defaults.
#[derive(Debug, Default)]
pub struct Certificate {
    /// The intervals of heaps that were read, ascending.
    pub intervals: Vec<Rows<Interval>>,
    /// The loop shared by all cursors, if `intervals` covers every heap up to that loop's end.
    pub common_loop: CommonLoop,
    /// The refuted candidate period, if `intervals` is a single witness heap.
    pub refuted_period: Poly,
    /// An upper bound on the ratio of the stated period to the least period.
    pub max_period_divisor: u64,
    /// The index of the run from which `max_period_divisor` follows.
    pub longest_run_index: usize,
    /// The other clauses on which this clause depends.
    pub required_clauses: Vec<Clause>,
}

/// A loop shared by several sequences.
#[derive(Debug, Default)]
pub struct CommonLoop {
    pub start: Poly,
    pub period: Poly,
    /// The distinct ratios of `period` to each sequence's own period.
    pub iteration_counts: Vec<Poly>,
}
