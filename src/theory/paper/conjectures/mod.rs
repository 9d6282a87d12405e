//! The conjectures of section 4 of *A Subtraction Nim with a Pass* (arXiv:2605.14321).
//!
//! Conjectures 1 and 2 are about G(x,0) for three moves s1 < s2 < s3. For a P-position w of the
//! loop, dist(w) is the least k ≥ 1 for which w − k·s1 is a P-position, wrapping round the loop.
//! *Condition (a)* asks, wherever dist(w) is even and at least 4, that w + s3 − 3·s1 be a
//! P-position and w + s3 − s1 not be one.
//!
//! 1. Reverse-mex holds exactly when (a) does. This can be read on the loop, or for every x.
//!    On the loop it is proved, except that reverse-mex ⇒ (a) is open for
//!    [near-additive](Triple::is_near_additive) triples. For every x, only that direction is true.
//! 2. If s3 = s1 + s2, then (a) holds. This is proved, and a sweep counts it as a cross-check.
//!
//! A sweep also tests Ward's conjecture (arXiv:1606.04029), which is open: if s3 ≠ s1 + s2, the
//! least period divides a sum of two moves, and is the gcd of those sums that it divides.
//!
//! ```
//! use nimscope::theory::{Limit, conjectures::{Checker, Triple}};
//!
//! let finding = Checker::new(Limit::DEFAULT).check(Triple::new([2, 4, 7]).unwrap()).unwrap();
//! assert_eq!((finding.breaks_a, finding.loop_mismatch), (None, None));
//! assert_eq!(finding.first_mismatch, Some(3));
//! ```

mod checker;
mod condition_a;
mod conjecture3;
mod coverage;
mod decision;
mod loop_outcomes;
mod map;
mod planes;
mod sweep;
mod triple;

pub use checker::{Checker, Finding};
pub use condition_a::ConditionA;
pub use conjecture3::{Assertion, ClauseResult, Instance, Part};
pub use coverage::Coverage;
pub use decision::{Decision, Failure, Ruling};
pub use map::{Grade, Map, Property};
pub use sweep::{Counterexamples, Scope, Shard, ShardError, Tally};
pub use triple::{Sum, Triple};
