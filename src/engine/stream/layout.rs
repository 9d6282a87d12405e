//! The parameters of a game, and the partition of its heaps into chunks.

use super::rows::{MAX_LAG, RowShape};
use super::rule::PlaneRule;
use crate::game::{Mark, Strip};
use std::ops::Range;

/// The minimum words per chunk. The setup of a chunk costs as much as about twenty words.
const MIN_CHUNK_WORDS: usize = 256;
/// A chunk is longer than this only if its history is.
const MAX_PREFERRED_CHUNK_WORDS: usize = 2048;

#[derive(Debug)]
pub struct ChunkLayout {
    pub rule: PlaneRule,
    pub max_move: u64,
    /// The least heap at which the pass is legal, if the game has a pass.
    pub first_pass: Option<u64>,
    /// A power of two, and at least the number of history words.
    pub words_per_chunk: usize,
    /// The maximum number of plane groups that the values can require.
    pub max_group_count: usize,
}

impl ChunkLayout {
    pub fn new(moves: &[u64], first_pass: Option<u64>) -> Self {
        let pass_count = usize::from(first_pass.is_some());
        // No value exceeds the option count. The greatest needs no plane: it has all unassigned
        // heaps.
        let value_count = moves.len() + pass_count;
        let shape = RowShape::new(1 + pass_count, value_count);
        debug_assert!(shape.max_lag() <= MAX_LAG, "lag {} exceeds {MAX_LAG}", shape.max_lag());
        let rule = PlaneRule::new(moves, shape);
        // Each chunk copies its history in and out, so it should be several times as long.
        let words_per_chunk = (6 * rule.history_words())
            .clamp(MIN_CHUNK_WORDS, MAX_PREFERRED_CHUNK_WORDS)
            .max(rule.history_words());
        let (words_per_chunk, max_group_count) =
            (words_per_chunk.next_power_of_two(), value_count.div_ceil(shape.value_count()));
        Self {
            rule,
            max_move: moves[moves.len() - 1],
            first_pass,
            words_per_chunk,
            max_group_count,
        }
    }

    pub fn heaps_per_chunk(&self) -> u64 {
        64 * self.words_per_chunk as u64
    }

    /// The word indices of a chunk, excluding its history.
    pub fn chunk_word_range(&self) -> Range<usize> {
        self.rule.history_words()..self.rule.history_words() + self.words_per_chunk
    }

    pub fn strips(&self) -> &'static [Strip] {
        &Strip::BOTH[..self.rule.shape.strip_count]
    }

    /// The lanes of `strip` in a row, by ascending value.
    pub fn strip_lanes(&self, strip: Strip) -> impl Iterator<Item = usize> + use<> {
        (strip as usize..self.rule.shape.lane_count()).step_by(self.rule.shape.strip_count)
    }

    /// The offset in heaps by which a chunk's bits for `mark` precede its values. Reverse-mex
    /// depends on successors, so a chunk determines it only for earlier heaps.
    pub fn mark_lag(&self, mark: Mark) -> u64 {
        if mark.direction() > 0 { 64 * self.rule.history_words() as u64 } else { 0 }
    }
}
