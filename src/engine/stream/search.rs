//! The main loop of the stream engine, and the extraction of its results.

use super::checkpoints::Checkpoints;
use super::chunk::Chunk;
use super::cycle_detector::CycleDetector;
use super::fingerprint_index::Subsystem;
use super::layout::ChunkLayout;
use super::mark_log::MarkLog;
use super::sources::{Channel, ChannelSource, StreamedStrip};
use crate::engine::residue::ResidueSolution;
use crate::game::{Mark, Strip};
use crate::sequence::{Cycle, MarkIndex, MarkStore, StripStore, TimeBudget};
use crate::task::{BoxFuture, TaskContext};
use enum_map::EnumMap;
use std::sync::Arc;

/// A resumable search. Clones share their checkpoints.
#[derive(Clone, Debug)]
pub struct StreamSearch {
    checkpoints: Arc<Checkpoints>,
    mark_logs: EnumMap<Mark, MarkLog>,
    /// Between calls of `extend`, its proved cycles are the least.
    detector: CycleDetector,
    /// The number of heaps searched.
    known_len: u64,
}

impl StreamSearch {
    /// A search of 0 heaps with these ascending `moves`. It is one of `stream_count` that share
    /// the memory budget.
    pub fn new(moves: &[u64], first_pass: Option<u64>, stream_count: usize) -> Self {
        let checkpoints =
            Arc::new(Checkpoints::new(ChunkLayout::new(moves, first_pass), stream_count));
        let detector = CycleDetector::new(checkpoints.layout.strips());
        Self { checkpoints, mark_logs: EnumMap::default(), detector, known_len: 0 }
    }

    /// The number of heaps searched.
    pub fn known_len(&self) -> u64 {
        self.known_len
    }

    /// Whether every subsystem has a proved cycle.
    pub fn is_done(&self) -> bool {
        self.detector.is_done()
    }

    /// Continues the search until all cycles are proved, or `known_len` reaches `heap_count`.
    pub async fn extend(&mut self, heap_count: u64, context: &mut TaskContext) {
        if self.is_done() || heap_count <= self.known_len {
            return;
        }
        let Self { checkpoints, mark_logs, detector, known_len } = self;
        let (checkpoints, proved_count) =
            (Arc::make_mut(checkpoints), detector.proved_cycles.len());
        // The checkpoints and the logs extend past `known_len`, but the detector stopped there.
        let (first_index, checkpoint) =
            checkpoints.find_preceding(*known_len / checkpoints.layout.heaps_per_chunk());
        let mut chunk = Chunk::default();
        chunk.compute(&checkpoints.layout, first_index, checkpoint);
        loop {
            let layout = &checkpoints.layout;
            let (start, end_checkpoint) =
                (chunk.index * layout.heaps_per_chunk(), chunk.create_end_checkpoint(layout));
            let is_new = start >= checkpoints.end_heap();
            if is_new {
                for (mark, mark_words) in &chunk.compute_marks(layout, 0..layout.words_per_chunk) {
                    if !mark_words.is_empty() {
                        mark_logs[mark].record_chunk(
                            mark_words,
                            chunk.index,
                            checkpoints.chunks_per_interval,
                        );
                    }
                }
            }
            context.record_cost(chunk.estimate_cost(layout)).await;
            if (*known_len..heap_count).contains(&start) {
                context.advance_progress(layout.heaps_per_chunk());
                detector
                    .process_chunk(
                        checkpoints,
                        &chunk,
                        start + layout.heaps_per_chunk() >= heap_count,
                        context,
                    )
                    .await;
            }
            if (chunk.index + 1).is_multiple_of(checkpoints.chunks_per_interval) {
                let next_heap = start + layout.heaps_per_chunk();
                if is_new && checkpoints.push(end_checkpoint.clone(), chunk.size_in_bytes()) {
                    mark_logs.values_mut().for_each(MarkLog::merge_interval_pairs);
                }
                if detector.is_done() || next_heap >= heap_count {
                    break;
                }
            }
            chunk.compute(&checkpoints.layout, chunk.index + 1, &end_checkpoint);
        }
        drop(chunk);
        // Most subsystems start to repeat soon after the one before them.
        let mut likely_start = 0;
        for (subsystem, cycle) in &mut detector.proved_cycles[proved_count..] {
            let least = subsystem.minimize_cycle(checkpoints, *cycle, likely_start, context).await;
            debug_assert!(
                least.preperiod <= cycle.preperiod && cycle.period.is_multiple_of(least.period)
            );
            *cycle = least;
            likely_start = cycle.preperiod;
        }
        *known_len = heap_count;
    }

    /// The least cycle of `subsystem.strip` alone. It can be shorter than the subsystem's cycle,
    /// which also covers the strip that the pass leads to.
    async fn find_strip_cycle(
        &self,
        subsystem: Subsystem,
        context: &mut TaskContext,
    ) -> Option<Cycle> {
        let (Subsystem { strip, outcomes_only }, &(_, cycle)) =
            (subsystem, self.detector.proved_cycles.iter().find(|proved| proved.0 == subsystem)?);
        if strip.after_pass().is_none() {
            return Some(cycle);
        }
        let channel = if outcomes_only { Channel::Outcomes } else { Channel::Values }(strip);
        Some(
            cycle
                .minimize(&self.create_source(channel, Some(cycle), self.known_len), context)
                .await,
        )
    }

    fn create_source(
        &self,
        channel: Channel,
        cycle: Option<Cycle>,
        known_len: u64,
    ) -> ChannelSource {
        ChannelSource { checkpoints: self.checkpoints.clone(), channel, cycle, known_len }
    }
}

impl ResidueSolution for StreamSearch {
    fn build_strip<'a>(
        &'a self,
        strip: Strip,
        context: &'a mut TaskContext,
    ) -> BoxFuture<'a, Arc<dyn StripStore>> {
        Box::pin(async move {
            let cycle =
                self.find_strip_cycle(Subsystem { strip, outcomes_only: false }, context).await;
            let store = StreamedStrip::new(self.checkpoints.clone(), strip, cycle, self.known_len);
            Arc::new(store) as Arc<dyn StripStore>
        })
    }

    fn find_outcome_cycle<'a>(
        &'a self,
        strip: Strip,
        context: &'a mut TaskContext,
    ) -> BoxFuture<'a, Option<Cycle>> {
        Box::pin(self.find_strip_cycle(Subsystem { strip, outcomes_only: true }, context))
    }

    fn compute_marks<'a>(
        &'a self,
        mark: Mark,
        strip_cycle: Option<Cycle>,
        context: &'a mut TaskContext,
    ) -> BoxFuture<'a, Arc<dyn MarkStore>> {
        let layout = &self.checkpoints.layout;
        // A mark depends on the max S values on one side of its heap.
        let (lookbehind, lookahead) =
            if mark.direction() > 0 { (0, layout.max_move) } else { (layout.max_move, 0) };
        let cycle =
            strip_cycle.map(|cycle| Cycle { preperiod: cycle.preperiod + lookbehind, ..cycle });
        let source = self.create_source(
            Channel::Marks(mark),
            cycle,
            self.known_len.saturating_sub(lookahead),
        );
        let ranges = self.mark_logs[mark]
            .iter_ranges(self.checkpoints.heaps_per_interval(), layout.mark_lag(mark));
        let index = MarkIndex::new(Box::new(source), cycle, ranges, TimeBudget::UNLIMITED, context);
        Box::pin(async { Arc::new(index.await) as _ })
    }
}
