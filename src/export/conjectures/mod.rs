//! The written proofs of the three conjectures.

mod conjecture1;
mod conjecture2;
mod conjecture3;

pub(crate) use conjecture1::format_conjecture1_outline;
pub use conjecture1::{conjecture1_paper, conjecture1_text};
pub(crate) use conjecture2::build_conjecture2_steps;
pub use conjecture2::second_text;
pub use conjecture3::third_paper;
