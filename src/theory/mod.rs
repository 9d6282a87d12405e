//! Analysis of Grundy sequences: marks, blocks, formulas in n, and the paper's claims and
//! conjectures.

// Each module depends only on those before it in this order: `meter`, `analysis`, `symbolic`,
// `blocks`, `checker`, `equations`, `proof_table`, `synthesis`, `theorem`, `paper`,
// `block_selection`, `derive`, `region`. `synthesis` imports only `Claim` from `checker`.
mod analysis;
mod block_selection;
mod blocks;
mod checker;
pub mod derive;
mod equations;
mod meter;
pub mod paper;
mod proof_table;
pub mod region;
pub(crate) mod symbolic;
mod synthesis;
mod theorem;
mod two_heaps;

pub use crate::engine::Limit;
pub use crate::game::{Formula, Mark};
pub use analysis::{Analysis, Evidence, MarkTotal, PPositions, Search, Summary, play};
pub use blocks::{
    Alphabet, Block, BlockColumns, Blocks, Column, Letter, Quantity, Region, Section, fold,
};
pub(crate) use blocks::{MAX_COLUMNS, fold_outcomes};
pub use equations::{ClassVerdict, Equation, EquationVerdict, Validity};
pub use paper::conjectures;
pub use theorem::{CaseCache, FamilySearch};
pub use two_heaps::{SizeError, TwoHeaps};
