//! Theorems in several parameters: the region around a game.
//!
//! A region is a list of linear inequalities in the parameters. At each of its integer points, walls
//! included, each strip is one word of runs whose lengths are affine in the parameters.
//!
//! ```
//! use nimscope::game::{Bindings, PassRule};
//! use nimscope::theory::region::{RegionQuestion, derive_region};
//!
//! let question = RegionQuestion::new(&"{37, 101, 164}".parse()?, &Bindings::new(), PassRule::None)?;
//! let theorem = derive_region(&question)?;
//! let claim = theorem.claim();
//! assert_eq!(claim.g0.loop_start().to_string(), "2b");
//! assert_eq!(claim.g0.period().to_string(), "a+c");
//! assert!(claim.contains(&[('a', 370), ('b', 1011), ('c', 1642)].into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The search and the linear programs are untrusted: a [`RegionTheorem`] exists only if the checker
//! accepted its claim. To check a claim of your own, call [`find_certificate`] and [`check_region`].

// `checker` uses only `claim`, `form` and `sample`.
mod checker;
mod claim;
mod derivation;
mod folding;
mod form;
pub(crate) mod implications;
mod polyhedron;
mod question;
mod reduction;
mod sample;
mod search;
mod theorem;
mod verdict;
mod walls;
mod witness;

pub use checker::{Multipliers, RegionCertificate, RegionRefusal};
pub use claim::{AffineRun, RegionClaim, RegionWord};
pub use derivation::{RegionDerivation, derive_region, find_certificate};
pub(crate) use folding::Base;
pub use form::{Form, MAX_REGION_PARAMETERS};
pub use question::{RegionError, RegionQuestion};
pub use sample::SamplePoint;
pub use search::MAX_REGION_RUNS;
pub use theorem::{RegionTheorem, check_region};
pub use verdict::{RegionValidity, RegionVerdict, VerdictCase};
