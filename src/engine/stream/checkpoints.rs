//! The checkpoints of a search, from which any chunk can be recomputed.
//!
//! Each memory budget is for one game, and is divided equally among its streams.

use super::chunk::{Checkpoint, Chunk};
use super::layout::ChunkLayout;
use crate::game::Strip;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

/// The budget for the checkpoints, including [`LOG_BYTES_PER_CHECKPOINT`] for the mark logs.
const MAX_CHECKPOINT_BYTES: usize = 28 << 20;
const LOG_BYTES_PER_CHECKPOINT: usize = 160;
/// The budget for checkpoints and computed chunks together. Large chunks leave less than
/// [`MAX_CHECKPOINT_BYTES`] for the checkpoints.
const MAX_TOTAL_BYTES: usize = 42 << 20;
/// The maximum checkpoint interval, so that any cell is recomputed within one animation frame.
const MAX_INTERVAL_HEAPS: u64 = 1 << 24;
/// The budget for cached checkpoints near recently read cells.
const MAX_RECENT_CHECKPOINT_BYTES: usize = 4 << 20;
/// While recomputing towards a distant chunk, a checkpoint is cached at this interval in chunks.
const RECENT_CHECKPOINT_INTERVAL: u64 = 16;
/// The capacity of the chunk cache. A comparison reads two positions, and a figure a few more.
const MAX_CACHED_CHUNKS: usize = 6;
/// Above this size, the cache capacity is two chunks.
const MAX_CACHED_CHUNK_BYTES: usize = 4 << 20;

/// The maximum heaps that each of `stream_count` streams with these `moves` can cover. Returns 0 if
/// the window is so large that the run-length engine performs better.
pub fn compute_max_heap_count(moves: &[u64], stream_count: usize) -> u64 {
    /// The approximate maximum size of one strip's window.
    const MAX_WINDOW_BITS: u64 = 1 << 22;
    let (max_move, move_count) = (moves[moves.len() - 1], moves.len() as u64);
    if max_move * move_count > MAX_WINDOW_BITS {
        return 0;
    }
    // Two strips, each with a plane and a count for every value.
    let bytes = 2 * 8 * (move_count + 1).next_multiple_of(2).max(4) * (max_move / 64 + 2);
    let budget_bytes = (MAX_CHECKPOINT_BYTES / stream_count) as u64;
    (budget_bytes / (bytes + 32 + LOG_BYTES_PER_CHECKPOINT as u64)).next_power_of_two()
        * MAX_INTERVAL_HEAPS
}

#[derive(Debug)]
pub struct Checkpoints {
    pub layout: Arc<ChunkLayout>,
    /// How many streams share the memory budgets.
    stream_count: usize,
    /// The chunks from one checkpoint to the next: a power of two.
    pub chunks_per_interval: u64,
    /// The first is at heap 0.
    entries: Vec<Checkpoint>,
    cache: Mutex<ChunkCache>,
}

#[derive(Debug, Default)]
struct ChunkCache {
    /// Least recently used first.
    chunks: Vec<Chunk>,
    /// Keyed by the index of the chunk that starts at the checkpoint.
    recent_checkpoints: BTreeMap<u64, Checkpoint>,
}

/// A clone shares the data of each checkpoint, and starts with an empty cache.
impl Clone for Checkpoints {
    fn clone(&self) -> Self {
        let (layout, entries) = (self.layout.clone(), self.entries.clone());
        Self { layout, entries, cache: Mutex::default(), ..*self }
    }
}

impl Checkpoints {
    pub fn new(layout: ChunkLayout, stream_count: usize) -> Self {
        let (layout, entries) = (Arc::new(layout), vec![Checkpoint::default()]);
        Self { layout, stream_count, chunks_per_interval: 1, entries, cache: Mutex::default() }
    }

    /// The heaps from one checkpoint to the next.
    pub fn heaps_per_interval(&self) -> u64 {
        self.chunks_per_interval * self.layout.heaps_per_chunk()
    }

    /// The heap of the last checkpoint.
    pub fn end_heap(&self) -> u64 {
        (self.entries.len() as u64 - 1) * self.heaps_per_interval()
    }

    /// Appends the checkpoint one interval after the last. Returns whether the interval was then
    /// doubled to stay within the budget. `chunk_bytes` is the size of one computed chunk.
    pub fn push(&mut self, checkpoint: Checkpoint, chunk_bytes: usize) -> bool {
        // Each stream caches two chunks. The search holds one, and temporaries of that size.
        let reserved_bytes = (2 * self.stream_count + 2) * chunk_bytes;
        let budget = MAX_TOTAL_BYTES
            .saturating_sub(reserved_bytes)
            .clamp(MAX_CHECKPOINT_BYTES / 4, MAX_CHECKPOINT_BYTES);
        let bytes = self.entries.len() * (checkpoint.size_in_bytes() + LOG_BYTES_PER_CHECKPOINT);
        let is_full = bytes > budget / self.stream_count;
        self.entries.push(checkpoint);
        let doubles_interval = is_full && self.entries.len() % 2 == 1;
        if doubles_interval {
            self.entries = std::mem::take(&mut self.entries).into_iter().step_by(2).collect();
            self.chunks_per_interval *= 2;
        }
        debug_assert!(self.chunks_per_interval.is_power_of_two());
        doubles_interval
    }

    /// The count of each value of `strip` that has a plane, below the checkpoint `entry_index`.
    pub fn value_counts_at(&self, entry_index: u64, strip: Strip) -> impl Iterator<Item = u64> {
        self.entries[entry_index as usize].value_counts(&self.layout, strip)
    }

    /// The last checkpoint at or before the chunk `index`, as (its chunk index, checkpoint).
    pub fn find_preceding(&self, index: u64) -> (u64, &Checkpoint) {
        let entry_index = (index / self.chunks_per_interval).min(self.entries.len() as u64 - 1);
        (entry_index * self.chunks_per_interval, &self.entries[entry_index as usize])
    }

    /// Calls `read` on the chunk `index`, which is recomputed unless it is cached.
    pub fn with_chunk<T>(&self, index: u64, read: impl FnOnce(&Chunk) -> T) -> T {
        let mut cache = self.cache.lock().expect("the chunk cache mutex is not poisoned");
        let ChunkCache { chunks, recent_checkpoints } = &mut *cache;
        match chunks.iter().rposition(|chunk| chunk.index == index) {
            Some(position) => chunks[position..].rotate_left(1),
            None => {
                let bytes: usize = chunks.iter().map(Chunk::size_in_bytes).sum();
                let is_full = chunks.len()
                    >= if bytes > MAX_CACHED_CHUNK_BYTES / self.stream_count {
                        2
                    } else {
                        MAX_CACHED_CHUNKS
                    };
                let mut chunk = if is_full { chunks.remove(0) } else { Chunk::default() };
                self.recompute_chunk(&mut chunk, index, recent_checkpoints);
                chunks.push(chunk);
            }
        }
        debug_assert_eq!(chunks[chunks.len() - 1].index, index);
        read(&chunks[chunks.len() - 1])
    }

    /// Computes the chunk `index` into `chunk`, from the nearest stored or cached checkpoint.
    fn recompute_chunk(
        &self,
        chunk: &mut Chunk,
        index: u64,
        recent_checkpoints: &mut BTreeMap<u64, Checkpoint>,
    ) {
        let preceding = self.find_preceding(index);
        let cached = recent_checkpoints.range(preceding.0..=index).next_back();
        let (start, checkpoint) =
            cached.map_or(preceding, |(start, checkpoint)| (*start, checkpoint));
        chunk.compute(&self.layout, start, checkpoint);
        // Reads are usually sequential, so also cache the next chunk's checkpoint unless it is
        // stored.
        while chunk.index < index || self.chunks_per_interval > 1 {
            let (next_index, end_checkpoint) =
                (chunk.index + 1, chunk.create_end_checkpoint(&self.layout));
            if next_index <= index {
                chunk.compute(&self.layout, next_index, &end_checkpoint);
            }
            if next_index >= index || next_index.is_multiple_of(RECENT_CHECKPOINT_INTERVAL) {
                if recent_checkpoints.len() * end_checkpoint.size_in_bytes()
                    > MAX_RECENT_CHECKPOINT_BYTES / self.stream_count
                {
                    recent_checkpoints.clear();
                }
                recent_checkpoints.insert(next_index, end_checkpoint);
            }
            if next_index > index {
                break;
            }
        }
    }
}
