//! The stream engine, which searches long, irregular games in bounded memory.
//!
//! The last max S values of the strips determine all later ones. So the engine computes one *chunk*
//! of heaps at a time and discards it, but stores that window at intervals as a *checkpoint*. Any
//! cell can be recomputed from the preceding checkpoint. When the checkpoints exceed their memory
//! budget, every second one is dropped.
//!
//! Values are stored as *bit planes*: for each value, one bit per heap. The mex rule, the marks and
//! the counts then process 64 heaps per word.

// Each module uses only those above it.
mod cost;
mod rows;
mod schedule;

mod planes;
mod short_moves;

mod rule;

mod layout;

mod chunk;

mod checkpoints;

mod fingerprint_index;
mod mark_log;
mod sources;

mod minimize;

mod cycle_detector;

mod search;

pub use checkpoints::compute_max_heap_count;
pub use cost::estimate_word_cost;
pub use search::StreamSearch;
