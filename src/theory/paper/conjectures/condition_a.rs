//! Condition (a) for one analysed game with moves of any size.
//!
//! It reads only the loop that the analysis found. A [`Checker`](super::Checker) would compute the
//! pre-period again, which can cost more than the whole analysis.

use super::loop_outcomes::LoopOutcomes;
use super::planes::HeapMask;
use super::triple::is_near_additive;
use crate::game::{Mark, Strip};
use crate::sequence::bits::join_words;
use crate::sequence::{Count, Cycle, Sequence};
use crate::theory::analysis::Analysis;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

/// The heaps that are read from the strip at a time.
const CHUNK_LENGTH: u64 = 1 << 13;
/// The maximum number of chunks that are read. It bounds the cost, and covers a period of 2^20.
const MAX_CHUNK_COUNT: usize = 1 << 7;
/// Up to this period, reverse-mex is not used, so that the two results stay independent.
const MAX_DIRECT_PERIOD: u64 = 1 << 16;

/// The verdict on condition (a) for G(x,0) of a game with three moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConditionA {
    /// It holds: at every P-position of the loop, or by a proved part of Conjectures 1 and 2.
    Holds,
    /// It fails.
    Fails {
        /// The least P-position of the loop that violates it.
        witness: u64,
    },
    /// No loop was found, or its period exceeds 2^20 and reading that many heaps decided nothing.
    NotChecked,
}

impl ConditionA {
    /// Returns the verdict for the game of `analysis`, or `None` unless it has exactly three moves.
    pub fn check(analysis: &Analysis) -> Option<Self> {
        let moves @ [s1, s2, s3]: [u64; 3] = analysis.game().moves().try_into().ok()?;
        if s3 == s1 + s2 {
            return Some(Self::Holds);
        }
        let strip = analysis.strip(Strip::G0);
        let Some(cycle) = strip.cycle() else { return Some(Self::NotChecked) };
        let mismatch_count = analysis.marks(Mark::Mismatch(Strip::G0)).count();
        if cycle.period > MAX_DIRECT_PERIOD
            && matches!(mismatch_count, Count::Finite(_))
            && !is_near_additive(moves)
        {
            return Some(Self::Holds);
        }
        let (chunks, is_exhausted) = Default::default();
        let reader = LoopReader { strip, cycle, chunks, is_exhausted };
        let witness = LoopOutcomes::new(moves, cycle, |x| reader.read_mask(x))
            .find_violation(|| reader.is_exhausted.get());
        Some(match witness {
            _ if reader.is_exhausted.get() => Self::NotChecked,
            Some(witness) => Self::Fails { witness },
            None => Self::Holds,
        })
    }
}

/// Reads the P-positions of a loop on demand, so that an early witness ends the check at any period.
struct LoopReader<'a> {
    strip: &'a Sequence,
    cycle: Cycle,
    /// The masks of each chunk and of the 64 heaps after it, by the chunk's index in the loop.
    chunks: RefCell<FxHashMap<u64, Vec<HeapMask>>>,
    /// Whether a read needed more than [`MAX_CHUNK_COUNT`] chunks, and returned an invalid mask.
    is_exhausted: Cell<bool>,
}

impl LoopReader<'_> {
    /// The P-positions among the 64 heaps from `x`, which must not precede the loop.
    fn read_mask(&self, x: u64) -> HeapMask {
        let offset = self.cycle.reduce_heap(x).1 - self.cycle.preperiod;
        let (index, mut chunks) = (offset / CHUNK_LENGTH, self.chunks.borrow_mut());
        if chunks.len() == MAX_CHUNK_COUNT && !chunks.contains_key(&index) {
            self.is_exhausted.set(true);
            // This ends the search for every dist.
            return HeapMask::MAX;
        }
        let masks = chunks.entry(index).or_insert_with(|| self.read_chunk(index));
        let (word, bit) = ((offset % CHUNK_LENGTH / 64) as usize, offset % 64);
        join_words(masks[word], masks[word + 1], bit as usize)
    }

    fn read_chunk(&self, index: u64) -> Vec<HeapMask> {
        let start = self.cycle.preperiod + index * CHUNK_LENGTH;
        let length = (self.cycle.end() - start).min(CHUNK_LENGTH).next_multiple_of(64) + 64;
        // Values are at most 3. The product gathers bit 0 of each byte in the highest byte.
        let pack_zeros = |values: &[u8; 8]| {
            let bytes = u64::from_le_bytes(*values);
            (!(bytes | bytes >> 1) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080)
                >> 56
        };
        let values = self.strip.read(start..start + length);
        let pack_mask = |groups: &[[u8; 8]]| {
            groups.iter().rfold(0, |mask, group| mask << 8 | pack_zeros(group))
        };
        values.as_chunks().0.chunks(8).map(pack_mask).collect()
    }
}
