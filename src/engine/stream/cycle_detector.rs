//! Detects the cycles of all subsystems during a search.
//!
//! Every subsystem determines the outcomes of G(x,0), so none can repeat before they do. Until then
//! only that subsystem has a fingerprint index. The others usually have the same period, so it is
//! retried for about one period before they get their own indexes.

use super::checkpoints::Checkpoints;
use super::chunk::Chunk;
use super::fingerprint_index::{FingerprintIndex, Subsystem};
use super::schedule::schedule_period_retry;
use crate::game::Strip;
use crate::sequence::Cycle;
use crate::task::TaskContext;

#[derive(Clone, Debug)]
pub struct CycleDetector {
    indexes: Vec<FingerprintIndex>,
    pending: Vec<Subsystem>,
    period_hint: Option<PeriodHint>,
    /// The proved cycles, which need not be the least.
    pub proved_cycles: Vec<(Subsystem, Cycle)>,
}

/// The most recently proved period, and its retry schedule in chunk indices.
#[derive(Clone, Copy, Debug)]
struct PeriodHint {
    period: u64,
    found_chunk: u64,
    next_attempt_chunk: u64,
}

impl CycleDetector {
    pub fn new(strips: &[Strip]) -> Self {
        let list_subsystems =
            |&strip| [true, false].map(|outcomes_only| Subsystem { strip, outcomes_only });
        let mut pending: Vec<_> = strips.iter().flat_map(list_subsystems).collect();
        let indexes = vec![FingerprintIndex::new(pending.remove(0))];
        Self { indexes, pending, period_hint: None, proved_cycles: Vec::new() }
    }

    pub fn is_done(&self) -> bool {
        self.indexes.is_empty() && self.pending.is_empty()
    }

    /// Processes the next `chunk`. `is_last` is set if the search ends with it.
    pub async fn process_chunk(
        &mut self,
        checkpoints: &Checkpoints,
        chunk: &Chunk,
        is_last: bool,
        context: &mut TaskContext,
    ) {
        let (heaps_per_chunk, chunk_index) = (checkpoints.layout.heaps_per_chunk(), chunk.index);
        if let Some(period) = self.find_indexed_period(checkpoints, chunk, context).await {
            self.period_hint = Some(PeriodHint {
                period,
                found_chunk: chunk_index,
                next_attempt_chunk: chunk_index,
            });
        }
        let Some(PeriodHint { period, found_chunk, next_attempt_chunk }) = self.period_hint else {
            return;
        };
        if chunk_index == next_attempt_chunk || is_last {
            self.try_period(checkpoints, (chunk_index + 1) * heaps_per_chunk, period, context)
                .await;
            self.period_hint = Some(PeriodHint {
                period,
                found_chunk,
                next_attempt_chunk: schedule_period_retry(found_chunk, chunk_index),
            });
        }
        // A longer period is at least twice as long, so indexes created now still detect it in
        // time.
        if (chunk_index + 2 - found_chunk) * heaps_per_chunk > period {
            self.indexes.extend(self.pending.drain(..).map(FingerprintIndex::new));
        }
    }

    /// A proved period of some indexed subsystem, found by looking up the windows of `chunk`.
    async fn find_indexed_period(
        &mut self,
        checkpoints: &Checkpoints,
        chunk: &Chunk,
        context: &mut TaskContext,
    ) -> Option<u64> {
        let layout = &checkpoints.layout;
        for index in &mut self.indexes {
            // A newly created index first takes the samples of earlier chunks.
            while index.next_sample_chunk < chunk.index {
                checkpoints.with_chunk(index.next_sample_chunk, |earlier| {
                    index.add_sample(layout, earlier)
                });
                context
                    .record_cost(checkpoints.chunks_per_interval * chunk.estimate_cost(layout))
                    .await;
            }
            if index.next_sample_chunk == chunk.index {
                index.add_sample(layout, chunk);
            }
            for (earlier, later) in index.find_matches(layout, chunk) {
                let (preperiod, period) = (earlier - layout.max_move, later - earlier);
                if index.subsystem.is_window_repeated(checkpoints, preperiod, period, context).await
                {
                    return Some(period);
                }
            }
        }
        None
    }

    /// Tests `period` on each subsystem without a cycle, at the window that ends at heap `end`.
    async fn try_period(
        &mut self,
        checkpoints: &Checkpoints,
        end: u64,
        period: u64,
        context: &mut TaskContext,
    ) {
        let preperiod = end - checkpoints.layout.max_move - period;
        let indexed = self.indexes.iter().map(|index| index.subsystem);
        for subsystem in indexed.chain(self.pending.clone()).collect::<Vec<_>>() {
            if subsystem.is_window_repeated(checkpoints, preperiod, period, context).await {
                self.proved_cycles.push((subsystem, Cycle { preperiod, period }));
                self.indexes.retain(|index| index.subsystem != subsystem);
                self.pending.retain(|&other| other != subsystem);
            }
        }
    }
}
