//! Grundy values of subtraction games, with and without a one-time pass.
//!
//! ```
//! use nimscope::game::{Bindings, Family, PassRule, Strip};
//! use nimscope::theory::{Analysis, Mark};
//!
//! let family: Family = "{2, 4n, 4n+2}".parse()?;
//! let n = 1_000_000_000_000;
//! let analysis = Analysis::new(family.game(&Bindings::from([('n', n)]), PassRule::Nonempty)?);
//!
//! let g1 = analysis.strip(Strip::G1);
//! let cycle = g1.cycle().expect("the loop is found");
//! assert_eq!((cycle.preperiod, cycle.period), (12 * n + 9, 8 * n));
//! assert_eq!(g1.get(12 * n + 8), Some(4));
//!
//! let mismatches = analysis.marks(Mark::Mismatch(Strip::G1));
//! assert!(mismatches.iter().eq([4 * n + 2, 4 * n + 6, 8 * n + 6, 12 * n + 8]));
//! # Ok::<(), nimscope::game::NotationError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | read a set or a family | [`game::Family`] |
//! | analyse one game | [`theory::Analysis`], or [`theory::Search`] to do it in slices |
//! | get only its values and loops | [`engine::strips`] |
//! | play it on two heaps | [`theory::TwoHeaps`] |
//! | derive formulas for all n | [`theory::derive`] |
//! | derive a theorem in several parameters around one game | [`theory::region`] |
//! | test the paper's conjectures | [`theory::conjectures`] |
//! | write CSV, JSON or LaTeX | [`export`] |
//! | draw the page's figures | [`plot::Plot`] |
//!
//! With `default-features = false`, neither the command line nor the page is built.

#![deny(missing_docs)]

pub mod engine;
pub mod export;
// Public only for the integration tests.
#[doc(hidden)]
pub mod figure;
pub mod game;
mod keyed;
/// A game's figure as SVG, as the page exports it.
pub mod plot {
    pub use crate::figure::Colouring;
    pub use crate::view::{Panel, Plot, PlotError};
}
pub mod sequence;
pub mod text;
pub mod theory;
// Public only for the integration tests.
mod task;
#[doc(hidden)]
pub mod view;
#[cfg(all(target_arch = "wasm32", feature = "wasm-entry"))]
mod wasm;

pub use keyed::Keyed;
