//! The part of the mex rule that acts within one word of a plane.

use crate::sequence::bits::WORD_BITS;
use std::array;

/// With this min S or more, and at most this many short moves, blocks are faster than single heaps.
const MIN_BLOCK_LENGTH: u64 = 4;
const MAX_BLOCK_MOVES: usize = 4;

/// The mex rule of a set of moves.
pub struct Rule<'a> {
    /// Ascending.
    pub moves: &'a [u64],
    /// The moves that are not short. A *short* move can lead to a heap of the same word.
    pub long_moves: &'a [u64],
    /// Bit 0, and bit s for each short move s.
    pub short_move_mask: u64,
    /// The short moves, padded with zeros, if heaps are selected in blocks.
    block_shifts: Option<[u64; MAX_BLOCK_MOVES]>,
}

impl<'a> Rule<'a> {
    #[inline(always)]
    pub fn new(moves: &'a [u64]) -> Self {
        let (mut short_count, mut short_move_mask) = (0, 1);
        for &s in moves.iter().take_while(|&&s| s < WORD_BITS as u64) {
            (short_count, short_move_mask) = (short_count + 1, short_move_mask | 1 << s);
        }
        let (short_moves, long_moves) = moves.split_at(short_count);
        let block_shifts = (moves[0] >= MIN_BLOCK_LENGTH && short_count <= MAX_BLOCK_MOVES)
            .then(|| array::from_fn(|index| *short_moves.get(index).unwrap_or(&0)));
        Self { moves, long_moves, short_move_mask, block_shifts }
    }

    #[inline(always)]
    pub fn max_move(&self) -> usize {
        self.moves[self.moves.len() - 1] as usize
    }

    /// Selects, in ascending order, each heap of `candidates` that has no selected option.
    #[inline(always)]
    pub fn select_heaps(&self, mut candidates: u64) -> u64 {
        let mut selected = 0;
        if let Some(shifts) = self.block_shifts {
            // Any min S consecutive heaps are independent, so they are selected in one step.
            let block_mask = !u64::MAX.unbounded_shl(self.moves[0] as u32);
            while candidates != 0 {
                let block = candidates & block_mask << candidates.trailing_zeros();
                selected |= block;
                candidates &= !shifts.iter().fold(block, |mask, s| mask | block << s);
            }
        } else {
            while candidates != 0 {
                selected |= candidates & candidates.wrapping_neg();
                candidates &= !(self.short_move_mask << candidates.trailing_zeros());
            }
        }
        selected
    }
}
