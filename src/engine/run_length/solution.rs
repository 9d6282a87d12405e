//! The run-length strips of one residue.

use super::driver::StripSearch;
use super::marks;
use super::pass::PassInput;
use crate::engine::residue::ResidueSolution;
use crate::game::{Mark, Strip};
use crate::sequence::{CellSource, Cycle, MarkStore, RunLengthStrip, StripStore};
use crate::task::{BoxFuture, TaskContext};
use std::sync::Arc;

pub struct RunLengthSolution {
    moves: Arc<[u64]>,
    /// Indexed by [`Strip`].
    strips: Vec<Arc<RunLengthStrip>>,
}

impl RunLengthSolution {
    /// Computes one solution for each entry of `first_passes`; they share G(x,0). Returns `None` as
    /// soon as a strip ends without a cycle at fewer than `min_known_len` heaps.
    pub async fn search_residues(
        mut search: StripSearch,
        first_passes: &[Option<u64>],
        min_known_len: u64,
        context: &mut TaskContext,
    ) -> Option<Vec<Self>> {
        let accept =
            |strip: RunLengthStrip| (strip.known_len() >= min_known_len).then(|| Arc::new(strip));
        let g0 = accept(search.compute_strip(None, context).await)?;
        let mut residues = Vec::new();
        for &first_pass in first_passes {
            let mut strips = vec![g0.clone()];
            if let Some(first_heap) = first_pass {
                let pass = PassInput { target_strip: &g0, first_heap };
                strips.push(accept(search.compute_strip(Some(pass), context).await)?);
            }
            residues.push(Self { moves: search.moves().clone(), strips });
        }
        Some(residues)
    }

    /// The minimum known length of the strips without a cycle, if there are any.
    pub fn known_len_without_cycle(&self) -> Option<u64> {
        let unsolved = self.strips.iter().filter(|strip| strip.cycle().is_none());
        unsolved.map(|strip| strip.known_len()).min()
    }
}

impl ResidueSolution for RunLengthSolution {
    fn build_strip<'a>(
        &'a self,
        strip: Strip,
        _: &'a mut TaskContext,
    ) -> BoxFuture<'a, Arc<dyn StripStore>> {
        Box::pin(async move { self.strips[strip as usize].clone() as Arc<dyn StripStore> })
    }

    fn find_outcome_cycle<'a>(
        &'a self,
        strip: Strip,
        context: &'a mut TaskContext,
    ) -> BoxFuture<'a, Option<Cycle>> {
        Box::pin(marks::find_outcome_cycle(&self.strips[strip as usize], context))
    }

    fn compute_marks<'a>(
        &'a self,
        mark: Mark,
        strip_cycle: Option<Cycle>,
        context: &'a mut TaskContext,
    ) -> BoxFuture<'a, Arc<dyn MarkStore>> {
        let strip = &self.strips[mark.strip() as usize];
        debug_assert_eq!(strip.cycle(), strip_cycle);
        let index = marks::compute_marks(mark, &self.moves, strip, context);
        Box::pin(async { Arc::new(index.await) as _ })
    }

    fn build_count_indexes<'a>(&'a self, context: &'a mut TaskContext) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            for strip in &self.strips {
                strip.build_count_index(context).await;
            }
        })
    }
}
