//! Converts the results of a small game to the stores that answer queries.

use super::cycle::minimize_cycle;
use super::solution::SmallSolution;
use crate::engine::residue::ResidueSolution;
use crate::game::{Mark, Strip};
use crate::sequence::{Cycle, MarkBits, MarkStore, RunLengthStrip, StripStore};
use crate::task::{BoxFuture, TaskContext};
use enum_map::EnumMap;
use std::future::ready;
use std::sync::Arc;

const MISSING_STRIP_MESSAGE: &str = "the game must have `strip`";

/// An entry is `None` if the game lacks its strip.
struct SmallResidue {
    strips: EnumMap<Strip, Option<Arc<dyn StripStore>>>,
    outcome_cycles: EnumMap<Strip, Option<Cycle>>,
    marks: EnumMap<Mark, Option<Arc<dyn MarkStore>>>,
}

impl SmallSolution {
    pub fn to_residue(&self) -> Arc<dyn ResidueSolution> {
        let build_strip = |strip| {
            let cycle = self.cycles[strip]?;
            Some(Arc::new(RunLengthStrip::from_values(self.read_values(strip), cycle)) as _)
        };
        let build_marks = |mark: Mark| {
            let bits = self.cycles[mark.strip()].map(|_| &self.marks[mark])?;
            let cycle = minimize_cycle(bits.cycle, bits);
            Some(Arc::new(MarkBits { words: bits.words.clone(), cycle }) as _)
        };
        Arc::new(SmallResidue {
            strips: EnumMap::from_fn(build_strip),
            outcome_cycles: self.outcome_cycles,
            marks: EnumMap::from_fn(build_marks),
        })
    }
}

impl ResidueSolution for SmallResidue {
    fn build_strip<'a>(
        &'a self,
        strip: Strip,
        _: &'a mut TaskContext,
    ) -> BoxFuture<'a, Arc<dyn StripStore>> {
        Box::pin(ready(self.strips[strip].clone().expect(MISSING_STRIP_MESSAGE)))
    }

    fn find_outcome_cycle<'a>(
        &'a self,
        strip: Strip,
        _: &'a mut TaskContext,
    ) -> BoxFuture<'a, Option<Cycle>> {
        Box::pin(ready(self.outcome_cycles[strip]))
    }

    fn compute_marks<'a>(
        &'a self,
        mark: Mark,
        _: Option<Cycle>,
        _: &'a mut TaskContext,
    ) -> BoxFuture<'a, Arc<dyn MarkStore>> {
        Box::pin(ready(self.marks[mark].clone().expect(MISSING_STRIP_MESSAGE)))
    }
}
