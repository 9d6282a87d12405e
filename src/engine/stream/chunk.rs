//! A chunk of consecutive heaps as bit planes, preceded by its *history*: the words that its moves
//! reach back into.

use super::cost::estimate_word_cost;
use super::layout::ChunkLayout;
use super::planes::{LaneCounts, Planes};
use super::rows::each;
use crate::game::{Mark, Strip, Value};
use crate::sequence::bits::spread_bits;
use enum_map::EnumMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The words between two consecutive prefix counts of a chunk.
const COUNT_STRIDE_WORDS: usize = 16;

/// The state needed to compute a chunk. For each lane of each group: the number of bits set before
/// the chunk, then the history words. Clones share the allocation.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint(Arc<[u64]>);

impl Checkpoint {
    pub fn size_in_bytes(&self) -> usize {
        /// The fat pointer, the reference counts, and the allocator's header.
        const ALLOCATION_OVERHEAD_BYTES: usize = 48;
        size_of_val(&*self.0) + ALLOCATION_OVERHEAD_BYTES
    }

    /// The count, before this checkpoint, of each value of `strip` that has a plane.
    pub fn value_counts(&self, layout: &ChunkLayout, strip: Strip) -> impl Iterator<Item = u64> {
        let lane_records = self.0.chunks(layout.rule.history_words() + 1).skip(strip as usize);
        lane_records.step_by(layout.strips().len()).map(|lane| lane[0])
    }
}

/// The planes of consecutive values, with their counts.
#[derive(Debug)]
struct PlaneGroup {
    planes: Planes,
    /// The bits set in each lane before the chunk.
    initial_counts: LaneCounts,
    /// The bits set in each lane before every [`COUNT_STRIDE_WORDS`]-th word; computed lazily.
    prefix_counts: OnceLock<Vec<LaneCounts>>,
}

impl PlaneGroup {
    /// Returns `before` plus the bits set in each lane within `words`.
    fn accumulate_counts(&self, before: &LaneCounts, words: Range<usize>) -> LaneCounts {
        let counts = self.planes.count_heaps(words);
        std::array::from_fn(|lane| before[lane] + counts[lane])
    }
}

/// The planes of one chunk and of its history.
#[derive(Debug, Default)]
pub struct Chunk {
    pub index: u64,
    /// By ascending value; only as many groups as the values so far require.
    groups: Vec<PlaneGroup>,
}

impl Chunk {
    /// Computes the chunk `index`, which starts at `checkpoint`, reusing the buffers of `self`.
    pub fn compute(&mut self, layout: &ChunkLayout, index: u64, checkpoint: &Checkpoint) {
        let (history_words, shape) = (layout.rule.history_words(), layout.rule.shape);
        debug_assert!(checkpoint.0.len().is_multiple_of(shape.lane_count() * (history_words + 1)));
        self.index = index;
        self.groups.truncate(checkpoint.0.len() / (shape.lane_count() * (history_words + 1)));
        let illegal_pass_count =
            layout.first_pass.unwrap_or(0).saturating_sub(index * layout.heaps_per_chunk());
        let mut stored = checkpoint.0.chunks(history_words + 1);
        for group_index in 0..layout.max_group_count {
            if group_index > 0 && stored.len() == 0 && self.is_complete(layout) {
                break;
            }
            // A group is created only if the checkpoint lacks it, so its all-zero history is
            // correct.
            if group_index == self.groups.len() {
                let planes = Planes::new(shape, history_words + layout.words_per_chunk);
                self.groups.push(PlaneGroup {
                    planes,
                    initial_counts: LaneCounts::default(),
                    prefix_counts: OnceLock::new(),
                });
            }
            let (lower, [group, ..]) = self.groups.split_at_mut(group_index) else {
                unreachable!("group {group_index} exists")
            };
            group.prefix_counts.take();
            for (lane, stored) in (0..shape.lane_count()).zip(&mut stored) {
                group.initial_counts[lane] = stored[0];
                group.planes.set_lane(lane, &stored[1..]);
            }
            let lower = lower.last().map(|group| &group.planes);
            layout.rule.compute_planes(
                &mut group.planes,
                lower,
                layout.words_per_chunk,
                illegal_pass_count,
            );
        }
    }

    fn last_planes(&self) -> &Planes {
        &self.groups[self.groups.len() - 1].planes
    }

    /// Whether the existing groups assign a value to every heap.
    fn is_complete(&self, layout: &ChunkLayout) -> bool {
        let assigned = |&strip| self.last_planes().iter_assigned(strip, layout.chunk_word_range());
        layout.strips().iter().all(|strip| assigned(strip).all(|word| word == u64::MAX))
    }

    /// The approximate allocated size.
    pub fn size_in_bytes(&self) -> usize {
        self.groups.iter().map(|group| group.planes.size_in_bytes()).sum()
    }

    /// The estimated nanoseconds to compute this chunk.
    pub fn estimate_cost(&self, layout: &ChunkLayout) -> u64 {
        (layout.words_per_chunk * self.groups.len()) as u64
            * estimate_word_cost(layout.rule.move_count())
    }

    /// The checkpoint at which the next chunk starts.
    pub fn create_end_checkpoint(&self, layout: &ChunkLayout) -> Checkpoint {
        let (history_words, lane_count) =
            (layout.rule.history_words(), layout.rule.shape.lane_count());
        let mut stored = Vec::with_capacity(self.groups.len() * lane_count * (history_words + 1));
        for group in &self.groups {
            let counts = group.accumulate_counts(&group.initial_counts, layout.chunk_word_range());
            for (lane, &count) in counts[..lane_count].iter().enumerate() {
                stored.push(count);
                stored.extend(
                    (layout.words_per_chunk..layout.words_per_chunk + history_words)
                        .map(group.planes.lane_reader(lane)),
                );
            }
        }
        Checkpoint(stored.into())
    }

    /// The count of each value of `strip` that has a plane, from heap 0 up to `offset` in this
    /// chunk.
    pub fn count_values_below(
        &self,
        layout: &ChunkLayout,
        strip: Strip,
        offset: usize,
    ) -> Vec<u64> {
        let (word, bit_mask) = (offset / 64, !(u64::MAX << (offset % 64)));
        let mut counts = Vec::with_capacity(self.groups.len() * layout.rule.shape.value_count());
        for group in &self.groups {
            let prefix_counts = group.prefix_counts.get_or_init(|| {
                let mut prefixes = vec![group.initial_counts];
                for first in layout.chunk_word_range().step_by(COUNT_STRIDE_WORDS) {
                    prefixes.push(group.accumulate_counts(
                        &prefixes[prefixes.len() - 1],
                        first..first + COUNT_STRIDE_WORDS,
                    ));
                }
                prefixes
            });
            let word_index = layout.rule.history_words() + word;
            let before = group.accumulate_counts(
                &prefix_counts[word / COUNT_STRIDE_WORDS],
                word_index - word % COUNT_STRIDE_WORDS..word_index,
            );
            for lane in layout.strip_lanes(strip) {
                let heaps = group.planes.lane_reader(lane)(word_index) & bit_mask;
                counts.push(before[lane] + u64::from(heaps.count_ones()));
            }
        }
        counts
    }

    /// Returns a function from a word index, counted from the start of the history, to the
    /// P-position bits of `strip`.
    #[inline(always)]
    pub fn p_position_reader(&self, strip: Strip) -> impl Fn(usize) -> u64 {
        self.groups[0].planes.lane_reader(strip as usize)
    }

    /// For each of the first `row_count` rows, the XOR of the lanes of the first `strip_count`
    /// strips; with `zeros_only`, of their value 0 lanes. A row's lanes cover different heaps, so
    /// differences rarely cancel.
    pub fn compute_digest(
        &self,
        strip_count: usize,
        zeros_only: bool,
        row_count: usize,
    ) -> Vec<u64> {
        let (shape, mut digest) = (self.last_planes().shape, vec![0; row_count]);
        if zeros_only {
            for lane in 0..strip_count {
                let read_p_positions = self.groups[0].planes.lane_reader(lane);
                for (word, sum) in digest[lane..].iter_mut().enumerate() {
                    *sum ^= read_p_positions(word);
                }
            }
        } else {
            let lane_masks =
                each!(lane => if lane % shape.strip_count < strip_count { u64::MAX } else { 0 });
            self.groups
                .iter()
                .for_each(|group| group.planes.xor_lanes_into(lane_masks, &mut digest));
        }
        digest
    }

    /// The bits of each kind of mark in `words`, shifted back by [`ChunkLayout::mark_lag`] heaps.
    pub fn compute_marks(
        &self,
        layout: &ChunkLayout,
        words: Range<usize>,
    ) -> EnumMap<Mark, Vec<u64>> {
        let history_words = layout.rule.history_words();
        let mut holds = vec![[u64::MAX; 2]; words.len() + layout.rule.shape.max_lag()];
        for group in self.groups.iter().rev() {
            layout.rule.check_reverse_mex(&group.planes, words.start, &mut holds);
        }
        // The first chunk's history lies below heap 0.
        let negative_word_count =
            if self.index == 0 { history_words.saturating_sub(words.start) } else { 0 };
        let mut marks = EnumMap::<Mark, Vec<u64>>::default();
        for &strip in layout.strips() {
            let (lane, mismatches) = (strip as usize % 2, &mut marks[Mark::Mismatch(strip)]);
            mismatches.extend(holds[lane..][..words.len()].iter().map(|edge| !edge[lane]));
            mismatches[..negative_word_count.min(words.len())].fill(0);
        }
        if layout.first_pass.is_some() {
            let words = history_words + words.start..history_words + words.end;
            marks[Mark::PassMatters].extend(self.last_planes().iter_pass_needed(words));
        }
        marks
    }

    /// Appends the values of `strip` in `words` to `cells`, one per byte.
    pub fn append_values(
        &self,
        layout: &ChunkLayout,
        strip: Strip,
        words: Range<usize>,
        cells: &mut Vec<Value>,
    ) {
        let (start, first) = (cells.len(), layout.rule.history_words() + words.start);
        cells.resize(start + 64 * words.len(), 0);
        // Each group adds the number of its values below the heap's value, as four bit-sliced
        // digits.
        let mut digits = vec![[0; 4]; words.len()];
        for PlaneGroup { planes, .. } in &self.groups {
            let count = layout.rule.shape.value_count();
            let broadcast_bits =
                |number: usize| each!(i => if number >> i & 1 == 1 { u64::MAX } else { 0 });
            let (count_digits, assigned) =
                (broadcast_bits(count), planes.iter_assigned(strip, first..first + words.len()));
            for (digits, assigned) in digits.iter_mut().zip(assigned) {
                *digits = each!(i => count_digits[i] & !assigned);
            }
            for (value, lane) in layout.strip_lanes(strip).enumerate().skip(1) {
                let (plane, value) = (planes.lane_reader(lane), broadcast_bits(value));
                for (word, digits) in digits.iter_mut().enumerate() {
                    let heaps = plane(first + word);
                    each!(i => digits[i] |= value[i] & heaps);
                }
            }
            for (cells, digits) in cells[start..].as_chunks_mut::<64>().0.iter_mut().zip(&digits) {
                for (byte, cells) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                    let [a, b, c, d] = each!(i => spread_bits(digits[i], byte) << i);
                    *cells = (u64::from_le_bytes(*cells) + a + b + c + d).to_le_bytes();
                }
            }
        }
    }
}
