//! Selects the row width at which a strip's structure is most visible.
//!
//! A strip is nearly periodic long before it is exactly periodic, most often with the sum of two
//! moves as the period. In rows of that width, stable values form columns and drifting values form
//! diagonals.

use super::Analysis;
use crate::game::MAX_HEAP;

/// If max S is at most this, every width from max S to 2·max S is a candidate.
const MAX_MOVE_FOR_EXHAUSTIVE_SEARCH: u64 = 400;
/// The maximum number of heaps compared per width. The sample is early in the strip, so that a
/// longer search of the same game gives the same width.
const MAX_SAMPLE_LEN: u64 = 4096;
/// In a set with more moves than this, only the smallest and the largest moves are summed.
const MAX_SUMMED_MOVES: usize = 6;

impl Analysis {
    /// Returns the distinct sums of two moves, including a move with itself, ascending.
    pub fn move_sums(&self) -> Vec<u64> {
        let mut moves = self.game().moves().to_vec();
        if moves.len() > MAX_SUMMED_MOVES {
            moves.drain(MAX_SUMMED_MOVES / 2..moves.len() - MAX_SUMMED_MOVES / 2);
        }
        let mut sums: Vec<_> =
            moves.iter().flat_map(|a| moves.iter().map(move |b| a + b)).collect();
        sums.retain(|&sum| sum <= MAX_HEAP);
        sums.sort_unstable();
        sums.dedup();
        sums
    }

    /// Returns the w from max S to 2·max S for which G(x) = G(x + w) most often in a sample of the
    /// main strip. A smaller w is returned only if too few values are known to compare those.
    pub fn row_width(&self) -> u64 {
        let (max_move, strip) = (self.game().max_move(), self.strip(self.game().main_strip()));
        let known_len = strip.known().min(MAX_HEAP);
        // The first candidate wins a tie, so sums of moves take priority.
        let mut widths = self.move_sums();
        widths.extend(if max_move <= MAX_MOVE_FOR_EXHAUSTIVE_SEARCH {
            max_move..=2 * max_move
        } else {
            max_move..=max_move
        });
        widths.retain(|&width| width <= known_len / 4);
        if widths.iter().any(|&width| width >= max_move) {
            widths.retain(|&width| width >= max_move);
        }
        let Some(&max_width) = widths.iter().max() else {
            return known_len.isqrt().clamp(1, MAX_MOVE_FOR_EXHAUSTIVE_SEARCH);
        };
        let (start, sample_len) = (max_width, MAX_SAMPLE_LEN.min(known_len - 2 * max_width));
        let buffer = strip
            .read(start..(start + sample_len + 2 * MAX_MOVE_FOR_EXHAUSTIVE_SEARCH).min(known_len));
        let sample = &buffer[..sample_len as usize];
        let count_mismatches = |&width: &u64| match width + sample_len <= buffer.len() as u64 {
            true => count_differences(sample, &buffer[width as usize..]),
            false => {
                count_differences(sample, &strip.read(start + width..start + width + sample_len))
            }
        };
        widths.into_iter().min_by_key(count_mismatches).expect("`widths` contains `max_width`")
    }
}

/// Counts the indices at which `a` and `b` differ, over the complete 8-byte chunks of the shorter.
fn count_differences(a: &[u8], b: &[u8]) -> u32 {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
    let mut count = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let bits = u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b);
        // The top bit of each byte that is not zero.
        count += ((((bits & LOW_BITS) + LOW_BITS) | bits) & !LOW_BITS).count_ones();
    }
    count
}
