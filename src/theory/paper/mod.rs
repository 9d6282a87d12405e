//! What *A Subtraction Nim with a Pass* (arXiv:2605.14321) claims of {2, 4n, 4n+2}, and its
//! conjectures.
//!
//! The claims are data. They are compared with computed values and are never their source.

mod claims;
pub mod conjectures;
mod restate;

pub use claims::{Verdict, block_word, blocks, n_of, verdicts};
pub(super) use restate::restate_in_paper_blocks;
