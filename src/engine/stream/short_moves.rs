//! Resolves the dependencies among the heaps of one word, which arise from moves below 64.

use super::rows::{Quad, Row, each};
use fearless_simd::Simd;

/// Above this many shifts, lookup tables are faster. In wasm a shift takes several instructions.
const MAX_SHIFTS: usize = if cfg!(target_arch = "wasm32") { 28 } else { 40 };

#[derive(Debug)]
pub enum ShortMoves {
    /// Steps of (mask of the low heaps that are already resolved, move to apply to them).
    Shifts(Vec<(u64, u32)>),
    /// The moves, and one table per byte of a word. A table maps the byte's excluded heaps to the
    /// heaps of the word that its other heaps exclude, rotated so that the next byte is lowest.
    /// Eight heaps thus cost one lookup, however small the moves are.
    Tables(Vec<u32>, Box<[[u64; 256]; 8]>),
}

impl ShortMoves {
    pub fn new(moves: &[u64]) -> Self {
        // For each move s: (the first heap whose option by s is unprocessed, s).
        let mut next_heaps: Vec<_> = moves.iter().map(|&s| (s, s)).collect();
        let mut shifts = Vec::new();
        while let Some((resolved, s)) = next_heaps.iter_mut().min().filter(|first| first.0 < 64) {
            if shifts.len() == MAX_SHIFTS {
                return Self::Tables(
                    moves.iter().map(|&s| s as u32).collect(),
                    build_tables(moves),
                );
            }
            shifts.push((!(u64::MAX << *resolved), *s as u32));
            *resolved += *s;
        }
        Self::Shifts(shifts)
    }

    /// Returns the `candidates` from which no short move leads to their lane's value. Each gets
    /// that value unless its bit is set in `pass`, meaning that the pass leads to the value.
    #[inline(always)]
    pub fn eliminate_candidates<S: Simd, const STRIPS: usize, const QUADS: usize>(
        &self,
        mut candidates: Row<S, STRIPS, QUADS>,
        pass: Row<S, STRIPS, QUADS>,
    ) -> Row<S, STRIPS, QUADS> {
        let simd = candidates.simd();
        match self {
            Self::Shifts(shifts) => {
                for &(resolved, s) in shifts {
                    candidates =
                        candidates & !((Row::splat(simd, resolved) & !pass & candidates) << s);
                }
            }
            Self::Tables(moves, tables) => {
                let mut excluded = [Quad([0; 4]); QUADS];
                (!candidates | pass).store(&mut excluded);
                apply_tables(tables, &mut excluded);
                let assigned = !Row::load(simd, &excluded);
                for &s in moves {
                    candidates = candidates & !(assigned << s);
                }
            }
        }
        candidates
    }
}

fn build_tables(moves: &[u64]) -> Box<[[u64; 256]; 8]> {
    let move_mask = moves.iter().fold(0u64, |bits, s| bits | 1 << s);
    let mut exclusions = [0; 256];
    for first in (0..8).rev() {
        // The first candidate gets the value and excludes its successors; the entry for the
        // remaining candidates is already computed.
        let (heap_bit, successors) = (1 << first, move_mask << first);
        for excluded in (heap_bit - 1..256).step_by(2 * heap_bit) {
            exclusions[excluded] =
                successors | exclusions[excluded | heap_bit | usize::from(successors as u8)];
        }
    }
    let table = |shift: u32| exclusions.map(|bits| (bits << shift).rotate_right(shift + 8));
    Box::new(std::array::from_fn(|byte| table(8 * byte as u32)))
}

// If inlined into SIMD code, the lookups compile to slow gather instructions.
#[inline(never)]
fn apply_tables(tables: &[[u64; 256]; 8], row: &mut [Quad]) {
    for Quad(excluded) in row {
        each!(byte in [0, 1, 2, 3, 4, 5, 6, 7] => {
            *excluded = each!(i => excluded[i].rotate_right(8) | tables[byte][excluded[i] as u8 as usize]);
        });
    }
}
