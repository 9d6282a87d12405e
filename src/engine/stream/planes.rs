//! The bit planes of one group of consecutive values in all strips, over a chunk and its history.

use super::rows::{EdgeLanes, MAX_LAG, Quad, RowShape, each, shaped};
use crate::game::Strip;
use fearless_simd::Simd;
use std::ops::Range;

/// Padding after the last word, for lagging lanes and for reads of a later row's edge lanes.
const PADDING_ROW_COUNT: usize = 2 * MAX_LAG + 2;

/// A heap count for each lane of the widest row.
pub type LaneCounts = [u64; 16];

#[derive(Debug)]
pub struct Planes {
    pub shape: RowShape,
    /// Row-major. A lane has a bit set for each heap with that lane's value.
    pub quads: Vec<Quad>,
    /// For each row's greatest value: the heaps whose value is at most that.
    pub assigned: Vec<EdgeLanes>,
    /// Indexed as `assigned`: the heaps where the pass is the only option with one of those values.
    pub pass_needed: Vec<EdgeLanes>,
}

impl Planes {
    pub fn new(shape: RowShape, word_count: usize) -> Self {
        let rows = word_count + PADDING_ROW_COUNT;
        let (quads, edges) = (vec![Quad::default(); rows * shape.quad_count], vec![[0; 2]; rows]);
        Self { shape, quads, assigned: edges.clone(), pass_needed: edges }
    }

    /// The size of its allocations.
    pub fn size_in_bytes(&self) -> usize {
        size_of_val(&*self.quads) + size_of_val(&*self.assigned) + size_of_val(&*self.pass_needed)
    }

    /// The location of word 0 of `lane`, as (quad index, element index).
    #[inline(always)]
    fn locate_lane(&self, lane: usize) -> (usize, usize) {
        (self.shape.lag(lane) * self.shape.quad_count + lane / 4, lane % 4)
    }

    /// Returns a function from a word index to that word of `lane`.
    #[inline(always)]
    pub fn lane_reader(&self, lane: usize) -> impl Fn(usize) -> u64 {
        let ((first, element), step) = (self.locate_lane(lane), self.shape.quad_count);
        let quads = &self.quads[first..];
        #[inline(always)]
        move |word| quads[word * step].0[element]
    }

    /// Sets the first words of `lane`.
    pub fn set_lane(&mut self, lane: usize, words: &[u64]) {
        let (mut quad_index, element) = self.locate_lane(lane);
        for &word in words {
            self.quads[quad_index].0[element] = word;
            quad_index += self.shape.quad_count;
        }
    }

    /// XORs into each word of `digest` the lanes of its row that `lane_masks` selects. There is one
    /// mask per element of a quad.
    pub fn xor_lanes_into(&self, lane_masks: [u64; 4], digest: &mut [u64]) {
        let mut row = 0;
        for word in digest {
            let mut sum = [0; 4];
            for quad in row..row + self.shape.quad_count {
                let Quad(lanes) = &self.quads[quad];
                sum = each!(i => sum[i] ^ lanes[i]);
            }
            let [a, b, c, d] = each!(i => sum[i] & lane_masks[i]);
            (*word, row) = (*word ^ a ^ b ^ c ^ d, row + self.shape.quad_count);
        }
    }

    /// For each of `words`, the heaps of `strip` whose value is in this group or a lower one.
    pub fn iter_assigned(&self, strip: Strip, words: Range<usize>) -> impl Iterator<Item = u64> {
        self.iter_top_lane(&self.assigned, strip, words)
    }

    /// For each of `words`, the heaps where the pass is needed for a value in this or a lower
    /// group.
    pub fn iter_pass_needed(&self, words: Range<usize>) -> impl Iterator<Item = u64> {
        self.iter_top_lane(&self.pass_needed, Strip::G1, words)
    }

    fn iter_top_lane<'a>(
        &self,
        edges: &'a [EdgeLanes],
        strip: Strip,
        words: Range<usize>,
    ) -> impl Iterator<Item = u64> + use<'a> {
        let lane = self.shape.lane_count() - self.shape.strip_count + strip as usize;
        edges[self.shape.lag(lane)..][words].iter().map(move |edge| edge[lane % 2])
    }

    /// The number of bits set in each lane within `words`.
    pub fn count_heaps(&self, words: Range<usize>) -> LaneCounts {
        shaped!(self.shape, self.count_heaps_simd(words))
    }

    // `S` is unused. SIMD dispatch enables the target feature that compiles `count_ones` to POPCNT.
    #[inline(always)]
    fn count_heaps_simd<S: Simd, const STRIPS: usize, const QUADS: usize>(
        &self,
        _: S,
        words: Range<usize>,
    ) -> LaneCounts {
        let shape = RowShape { strip_count: STRIPS, quad_count: QUADS };
        let (mut rows, mut counts) = (
            &self.quads.as_chunks::<QUADS>().0[words.start..words.end + MAX_LAG],
            LaneCounts::default(),
        );
        while let Some(window) = rows.first_chunk::<{ MAX_LAG + 1 }>() {
            each!(quad => each!(element => if quad < QUADS {
                let lane = 4 * quad + element;
                counts[lane] += u64::from(window[shape.lag(lane)][quad].0[element].count_ones());
            }));
            rows = &rows[1..];
        }
        counts
    }
}
