//! The mex rule and the reverse-mex test on bit planes.
//!
//! A heap gets the value v if it has no smaller value, and neither a move nor the pass leads to v.
//! Moves into earlier words are shifts of those words. Dependencies within one word take sequential
//! steps, so all lanes of a row are processed together to hide their latency.

use super::planes::Planes;
use super::rows::{EdgeLanes, Quad, Row, RowShape, shaped};
use super::short_moves::ShortMoves;
use fearless_simd::Simd;

/// A move maps a word onto two source words, each given as (word distance, bit shift). The two
/// shifts have opposite directions.
#[derive(Clone, Copy, Debug)]
struct WordMove {
    near: (usize, u32),
    far: (usize, u32),
}

impl WordMove {
    fn new(s: u64) -> Self {
        let near @ (word_count, bits) = ((s / 64) as usize, (s % 64) as u32);
        // A multiple of 64 has only one source word.
        Self { near, far: if bits == 0 { near } else { (word_count + 1, 64 - bits) } }
    }
}

/// The mex rule of one set of moves.
#[derive(Debug)]
pub struct PlaneRule {
    pub shape: RowShape,
    /// By descending size.
    moves: Vec<WordMove>,
    /// The moves below 64, whose near source word is the heap's own.
    short_moves: ShortMoves,
    /// For each of the first rows of a chunk, a mask of the lanes that are past the history.
    active_lane_masks: Vec<Quad>,
}

impl PlaneRule {
    pub fn new(moves: &[u64], shape: RowShape) -> Self {
        let short_moves = ShortMoves::new(&moves[..moves.partition_point(|&s| s < 64)]);
        let moves = moves.iter().rev().map(|&s| WordMove::new(s)).collect();
        Self { shape, moves, short_moves, active_lane_masks: build_masks_from_heap(shape, 0) }
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// The number of preceding words that the moves can reach.
    pub fn history_words(&self) -> usize {
        self.moves[0].near.0 + 1
    }

    /// Computes the `word_count` words of `planes` after the history. `lower` is the group of the
    /// next smaller values. The pass is illegal at the first `illegal_pass_count` heaps.
    pub fn compute_planes(
        &self,
        planes: &mut Planes,
        lower: Option<&Planes>,
        word_count: usize,
        illegal_pass_count: u64,
    ) {
        let pass_masks = if illegal_pass_count > 0 {
            build_masks_from_heap(self.shape, illegal_pass_count)
        } else {
            Vec::new()
        };
        shaped!(self.shape, self.compute_planes_simd(planes, lower, word_count, &pass_masks));
    }

    #[inline(always)]
    fn compute_planes_simd<S: Simd, const STRIPS: usize, const QUADS: usize>(
        &self,
        simd: S,
        planes: &mut Planes,
        lower: Option<&Planes>,
        word_count: usize,
        pass_masks: &[Quad],
    ) {
        let (shape, history_words) = (Row::<S, STRIPS, QUADS>::SHAPE, self.history_words());
        let (long_moves, short_moves) =
            self.moves.split_at(self.moves.partition_point(|s| s.near.0 > 0));
        let rows = planes.quads.as_chunks_mut::<QUADS>().0;
        let (active_masks, pass_masks) =
            (self.active_lane_masks.as_chunks().0, pass_masks.as_chunks().0);
        let zero = Row::<S, STRIPS, QUADS>::splat(simd, 0);
        // From the previous row: the planes, and two cumulative ORs over all values up to each
        // lane's.
        let (mut current, mut assigned, mut pass_needed) =
            (Row::load(simd, &rows[history_words - 1]), zero, zero);
        for row in history_words..history_words + word_count + shape.max_lag() {
            // The lower group's greatest value lags, so its word for this row is in a later row.
            let (lower_assigned, lower_pass_needed) = match lower {
                Some(lower) => {
                    let row = row + shape.value_count() - 1;
                    (&lower.assigned[row], &lower.pass_needed[row])
                }
                None => (&[0; 2], &[0; 2]),
            };
            let (smaller, mut pass) =
                (assigned.shift_values_up(lower_assigned), current.shift_to_pass_lanes());
            if row - history_words < pass_masks.len() {
                pass = pass & Row::load(simd, &pass_masks[row - history_words]);
            }
            let mut option_bits = zero;
            for &WordMove { near, far } in long_moves {
                option_bits = option_bits | Row::load(simd, &rows[row - far.0]) >> far.1;
                option_bits = option_bits | Row::load(simd, &rows[row - near.0]) << near.1;
            }
            for &WordMove { far, .. } in short_moves {
                option_bits = option_bits | current >> far.1;
            }
            let candidates = self.short_moves.eliminate_candidates(!(smaller | option_bits), pass);
            current = candidates & !pass;
            // Lagging lanes start inside the history, which must not be overwritten.
            if row - history_words < active_masks.len() {
                let active_masks = Row::load(simd, &active_masks[row - history_words]);
                current = current & active_masks | Row::load(simd, &rows[row]) & !active_masks;
            }
            current.store(&mut rows[row]);
            assigned = smaller | current;
            assigned.store_top(&mut planes.assigned[row]);
            // The pass is needed where it is the only option with this value.
            pass_needed = pass_needed.shift_values_up(lower_pass_needed) | candidates & pass;
            pass_needed.store_top(&mut planes.pass_needed[row]);
        }
    }

    /// Computes where reverse-mex holds, for the values of `planes` and above.
    ///
    /// No successor has the heap's own value. So reverse-mex holds from v if the heap has the value
    /// v, or if a successor has v and it holds from v + 1. `holds` has the lowest lanes of each row
    /// from `first_row`: those of the next higher group on entry, and this group's on return.
    pub fn check_reverse_mex(&self, planes: &Planes, first_row: usize, holds: &mut [EdgeLanes]) {
        shaped!(self.shape, self.check_reverse_mex_simd(planes, first_row, holds));
    }

    #[inline(always)]
    fn check_reverse_mex_simd<S: Simd, const STRIPS: usize, const QUADS: usize>(
        &self,
        simd: S,
        planes: &Planes,
        first_row: usize,
        holds: &mut [EdgeLanes],
    ) {
        let top_value = Row::<S, STRIPS, QUADS>::SHAPE.value_count() - 1;
        let rows = &planes.quads.as_chunks::<QUADS>().0[first_row..];
        let mut current_holds = Row::<S, STRIPS, QUADS>::splat(simd, 0);
        // The greater values of a word are in later rows, so iterate backwards.
        let mut row = holds.len();
        while row > 0 {
            row -= 1;
            let mut successor_bits = Row::splat(simd, 0);
            for &WordMove { near, far } in &self.moves {
                successor_bits = successor_bits | Row::load(simd, &rows[row + near.0]) >> near.1;
                successor_bits = successor_bits | Row::load(simd, &rows[row + far.0]) << far.1;
            }
            let higher_holds =
                current_holds.shift_values_down(&holds[row.saturating_sub(top_value)]);
            current_holds = Row::load(simd, &rows[row]) | successor_bits & higher_holds;
            current_holds.store_bottom(&mut holds[row]);
        }
    }
}

/// Masks for the first rows of a chunk that select the heaps at offsets from `first_heap`. Later
/// rows need no mask.
fn build_masks_from_heap(shape: RowShape, first_heap: u64) -> Vec<Quad> {
    let rows = first_heap.div_ceil(64) as usize + shape.max_lag();
    let mut quads = vec![Quad::default(); rows * shape.quad_count];
    for lane in 0..shape.lane_count() {
        for word in 0..rows - shape.lag(lane) {
            let skipped = first_heap.saturating_sub(64 * word as u64).min(64) as u32;
            let quad = &mut quads[(word + shape.lag(lane)) * shape.quad_count + lane / 4];
            quad.0[lane % 4] = u64::MAX.unbounded_shl(skipped);
        }
    }
    quads
}
