//! Parsed sets whose moves may depend on parameters.
//!
//! A [`Family`] is a list of `terms`, each a single `expression` or a `progression`. Binding the
//! parameters yields its `moves` or an `evaluation_error`, which `error` locates in the source
//! text.

mod affine;
pub(super) mod condition;
mod error;
mod evaluation_error;
pub(super) mod expression;
mod moves;
pub(super) mod progression;
pub(super) mod terms;

pub use condition::Condition;
pub use error::NotationError;
pub use evaluation_error::Fault;
pub use expression::Bindings;
pub use moves::Family;
