//! Derives a theorem from a family by passing the search's claims to the checker. For unproved
//! classes, it fits formulas to computed games and reports them as guesses.

mod case_cache;
mod case_search;
mod computed;
mod driver;
mod family_search;
mod fit;
mod guess;
mod instance;
mod moves;
mod reason;
mod results;
mod validation;

pub use case_cache::CaseCache;
pub use computed::SMALL_SEARCH;
pub(crate) use computed::compute_game;
pub(super) use driver::derive_theorem;
pub use family_search::FamilySearch;
pub use fit::Fit;
pub use reason::Reason;
pub use results::{Case, Computed, Guess, Length, Open, Question, Theorem};
