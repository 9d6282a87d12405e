//! Finds candidate periods by the baby-step giant-step method.
//!
//! A *sample* stores the fingerprints of the windows before 512 consecutive heaps. The window
//! before every 512th heap is then looked up. If the sample lies in the loop, a lookup matches one
//! period later. The pre-period is unknown, so samples are taken at growing intervals.

use super::chunk::Chunk;
use super::layout::ChunkLayout;
use super::rows::MAX_LAG;
use super::schedule::schedule_next_sample;
use crate::engine::rolling_hash::{RollingHash, compute_prefix_hashes};
use crate::game::Strip;
use rustc_hash::FxHashMap;

/// The words between two lookups, which is also the length of a sample.
const STRIDE_WORDS: usize = 8;

/// A part of the game's state whose window determines all its later cells: the outcomes or the
/// values of a strip, together with those of the strip that its pass leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subsystem {
    pub strip: Strip,
    pub outcomes_only: bool,
}

impl Subsystem {
    pub fn strips(self) -> impl Iterator<Item = Strip> {
        self.strip.after_pass().into_iter().chain([self.strip])
    }

    fn compute_digest(self, chunk: &Chunk, row_count: usize) -> Vec<u64> {
        chunk.compute_digest(self.strips().count(), self.outcomes_only, row_count)
    }
}

/// The fingerprint samples of one subsystem.
#[derive(Clone, Debug)]
pub struct FingerprintIndex {
    pub subsystem: Subsystem,
    /// The exclusive end heap of each sampled window.
    heap_by_fingerprint: FxHashMap<u64, u64>,
    /// The index of the chunk in which the next sample is due.
    pub next_sample_chunk: u64,
}

impl FingerprintIndex {
    pub fn new(subsystem: Subsystem) -> Self {
        Self { subsystem, heap_by_fingerprint: FxHashMap::default(), next_sample_chunk: 1 }
    }

    /// Takes a sample [`MAX_LAG`] words into `chunk`, where all lanes of a row are valid.
    pub fn add_sample(&mut self, layout: &ChunkLayout, chunk: &Chunk) {
        debug_assert_eq!(chunk.index, self.next_sample_chunk);
        let history_words = layout.rule.history_words();
        let digest = self.subsystem.compute_digest(chunk, MAX_LAG + history_words + STRIDE_WORDS);
        let (mut shifted, mut prefix_hashes) = (digest[MAX_LAG..].to_vec(), Vec::new());
        let hasher = RollingHash::new(history_words);
        self.heap_by_fingerprint.reserve(64 * STRIDE_WORDS);
        for bit in 0..64 {
            compute_prefix_hashes(&shifted, &mut prefix_hashes);
            for word in 0..STRIDE_WORDS {
                let heap =
                    chunk.index * layout.heaps_per_chunk() + 64 * (MAX_LAG + word) as u64 + bit;
                self.heap_by_fingerprint.insert(hasher.hash_window(&prefix_hashes, word), heap);
            }
            for word in 1..shifted.len() {
                shifted[word - 1] = shifted[word - 1] >> 1 | shifted[word] << 63;
            }
            shifted[history_words + STRIDE_WORDS - 1] >>= 1;
        }
        self.next_sample_chunk = schedule_next_sample(self.next_sample_chunk);
    }

    /// Pairs (sampled heap, later heap in `chunk`) whose windows have equal fingerprints.
    pub fn find_matches(&self, layout: &ChunkLayout, chunk: &Chunk) -> Vec<(u64, u64)> {
        let hasher = RollingHash::new(layout.rule.history_words());
        let (mut prefix_hashes, mut matches) = (Vec::new(), Vec::new());
        let digest = self.subsystem.compute_digest(chunk, layout.chunk_word_range().end);
        compute_prefix_hashes(&digest, &mut prefix_hashes);
        for lookup_index in 0..layout.words_per_chunk / STRIDE_WORDS {
            let word = (lookup_index + 1) * STRIDE_WORDS;
            let later = chunk.index * layout.heaps_per_chunk() + 64 * word as u64;
            match self.heap_by_fingerprint.get(&hasher.hash_window(&prefix_hashes, word)) {
                Some(&earlier) if earlier < later => matches.push((earlier, later)),
                _ => {}
            }
        }
        matches
    }
}
