//! The checker: the trusted code on which every theorem depends.
//!
//! Its only input from the search is a [`Claim`]. The game's rules come from `game`, and block
//! words and their evaluation from `blocks` and `symbolic`. `verifier` decides one clause for all m
//! above a lower bound, and `proof` ensures that every clause is decided for every n.

mod bound;
mod certificate;
mod claim;
mod clause;
mod proof;
mod verifier;

pub(crate) use certificate::Certificate;
pub use claim::Claim;
pub use clause::{Clause, Defect, Refusal, Track};
pub use proof::{Proof, check};
pub(super) use proof::{check_after_last_failure, check_metered};
