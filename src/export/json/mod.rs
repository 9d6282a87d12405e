//! Serializable types that define the command line's JSON output. They work with any serde
//! serializer.
//!
//! Every key is described in `docs/command-line.md`, and keeps its meaning in later releases.

mod analysis;
mod cycle;
mod equations;
mod guess;
mod region;
mod sweep;
mod theorem;

pub use analysis::AnalysisJson;
pub use region::RegionJson;
pub use sweep::SweepJson;
pub use theorem::TheoremJson;
