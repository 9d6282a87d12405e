//! The engine for small games: small moves, and a cycle within 65,536 heaps.
//!
//! Censuses analyse millions of these, so it has no setup cost and no time slices. Values, cycles,
//! outcomes and marks are all computed on one bit plane per value, 64 heaps at a time.
//!
//! All functions of the search are inlined, so that they use the instruction set that it dispatched
//! to. They loop over indices, since the compiler does not inline `array::from_fn` for long arrays.

// Each module uses only those above it.
mod rule;

mod planes;

mod cycle;

mod search;

mod solution;

mod residue;

pub use solution::SmallSolution;
