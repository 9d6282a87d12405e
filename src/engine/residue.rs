//! The interface through which all engines return their results.

use crate::game::{Mark, Strip};
use crate::sequence::{Cycle, MarkStore, StripStore};
use crate::task::{BoxFuture, TaskContext};
use std::sync::Arc;

/// The search result for one residue of a [`Scaled`](crate::sequence::Scaled) game. All heaps are
/// those of the reduced game, and each `strip` argument must be a strip of that game.
pub trait ResidueSolution: Send + Sync {
    /// The values of `strip`, with their least cycle if one is proved.
    fn build_strip<'a>(
        &'a self,
        strip: Strip,
        context: &'a mut TaskContext,
    ) -> BoxFuture<'a, Arc<dyn StripStore>>;

    /// The least cycle of the outcomes of `strip`, if one is proved.
    fn find_outcome_cycle<'a>(
        &'a self,
        strip: Strip,
        context: &'a mut TaskContext,
    ) -> BoxFuture<'a, Option<Cycle>>;

    /// The heaps that have `mark`. `strip_cycle` is the cycle of the store that
    /// [`build_strip`](Self::build_strip) returns for `mark.strip()`.
    fn compute_marks<'a>(
        &'a self,
        mark: Mark,
        strip_cycle: Option<Cycle>,
        context: &'a mut TaskContext,
    ) -> BoxFuture<'a, Arc<dyn MarkStore>>;

    /// Builds, in time slices, any index that the first count query would otherwise block on.
    fn build_count_indexes<'a>(&'a self, _context: &'a mut TaskContext) -> BoxFuture<'a, ()> {
        Box::pin(async {})
    }
}
