//! Adapters that read a search's checkpoints as sequences of cells.

use super::checkpoints::Checkpoints;
use super::cost;
use crate::game::{Mark, Strip, Value};
use crate::sequence::bits::unpack_bits;
use crate::sequence::{CellSource, Cycle, SearchPath, Segment, StripStore};
use std::sync::Arc;

/// The quantity that is read for each heap.
#[derive(Clone, Copy, Debug)]
pub enum Channel {
    Values(Strip),
    /// 1 where the value is 0.
    Outcomes(Strip),
    /// 1 where the heap is marked.
    Marks(Mark),
}

impl Checkpoints {
    /// Reads up to `max_cells` cells from `x` into `cells`, stopping at the end of the chunk.
    pub fn read_channel<'a>(
        &self,
        channel: Channel,
        x: u64,
        max_cells: usize,
        cells: &'a mut Vec<Value>,
    ) -> &'a [Value] {
        let layout = &self.layout;
        let x = if let Channel::Marks(mark) = channel { x + layout.mark_lag(mark) } else { x };
        let start = (x % layout.heaps_per_chunk()) as usize;
        let end = start.saturating_add(max_cells.max(1)).min(layout.heaps_per_chunk() as usize);
        let words = start / 64..end.div_ceil(64);
        cells.clear();
        self.with_chunk(x / layout.heaps_per_chunk(), |chunk| match channel {
            Channel::Values(strip) => chunk.append_values(layout, strip, words, cells),
            Channel::Outcomes(strip) => {
                let (read_p_positions, history) =
                    (chunk.p_position_reader(strip), layout.rule.history_words());
                unpack_bits(
                    &Vec::from_iter(words.map(|word| read_p_positions(history + word))),
                    cells,
                );
            }
            Channel::Marks(mark) => unpack_bits(&chunk.compute_marks(layout, words)[mark], cells),
        });
        &cells[start % 64..][..end - start]
    }

    /// The count of each of the first `value_count` values in `strip` below `x`.
    fn count_values_below(
        &self,
        strip: Strip,
        x: u64,
        value_count: usize,
    ) -> impl Iterator<Item = u64> {
        let (index, offset) =
            (x / self.layout.heaps_per_chunk(), (x % self.layout.heaps_per_chunk()) as usize);
        let counts =
            self.with_chunk(index, |chunk| chunk.count_values_below(&self.layout, strip, offset));
        append_remainder_count(counts.into_iter(), x).take(value_count)
    }
}

/// Yields `counts`, which covers the values that have a plane; then the remainder of `heap_count`,
/// which is the count of the next value; then zeros.
fn append_remainder_count(
    mut counts: impl Iterator<Item = u64>,
    mut heap_count: u64,
) -> impl Iterator<Item = u64> {
    std::iter::repeat_with(move || {
        let count = counts.next().unwrap_or(heap_count);
        heap_count -= count;
        count
    })
}

/// One channel: infinite if it has a cycle, and otherwise of length `known_len`.
#[derive(Debug)]
pub struct ChannelSource {
    pub checkpoints: Arc<Checkpoints>,
    pub channel: Channel,
    pub cycle: Option<Cycle>,
    pub known_len: u64,
}

impl CellSource for ChannelSource {
    fn known_len(&self) -> u64 {
        self.cycle.map_or(self.known_len, |_| u64::MAX)
    }

    fn read_segment<'a>(
        &'a self,
        x: u64,
        max_cells: usize,
        scratch: &'a mut Vec<Value>,
    ) -> Segment<'a> {
        let reduced = self.cycle.map_or(x, |cycle| cycle.reduce_heap(x).1);
        let word = self.checkpoints.read_channel(self.channel, reduced, max_cells, scratch);
        Segment {
            word,
            phase: 0,
            length: (word.len() as u64).min(self.known_len().saturating_sub(x).max(1)),
        }
    }

    fn estimate_read_cost(&self, word_length: usize) -> u64 {
        cost::estimate_segment_read(self.checkpoints.layout.rule.move_count(), word_length)
    }
}

/// A strip whose values are recomputed from checkpoints on each read.
#[derive(Debug)]
pub struct StreamedStrip {
    values: ChannelSource,
    strip: Strip,
    /// (heap, count of each value below it) at the start and at the end of the first loop; without
    /// a cycle, at 0 and at the known length.
    boundary_counts: [(u64, Vec<u64>); 2],
}

impl StreamedStrip {
    pub fn new(
        checkpoints: Arc<Checkpoints>,
        strip: Strip,
        cycle: Option<Cycle>,
        known_len: u64,
    ) -> Self {
        let boundaries = cycle.map_or([0, known_len], |cycle| [cycle.preperiod, cycle.end()]);
        let mut boundary_counts =
            boundaries.map(|x| (x, Vec::from_iter(checkpoints.count_values_below(strip, x, 256))));
        let value_count =
            boundary_counts[1].1.iter().rposition(|&count| count > 0).map_or(1, |last| last + 1);
        boundary_counts.iter_mut().for_each(|bound| bound.1.truncate(value_count));
        let values =
            ChannelSource { checkpoints, channel: Channel::Values(strip), cycle, known_len };
        Self { values, strip, boundary_counts }
    }

    /// Adds `multiplier` × the counts of the whole loops before `x`, and returns `x` reduced by
    /// them.
    fn add_loop_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]) -> u64 {
        let (loop_count, x) = self.values.cycle.map_or((0, x), |cycle| cycle.reduce_heap(x));
        let [(_, before), (_, after)] = &self.boundary_counts;
        for (count, (before, after)) in counts.iter_mut().zip(before.iter().zip(after)) {
            *count += multiplier * loop_count * (after - before);
        }
        x
    }
}

impl CellSource for StreamedStrip {
    fn known_len(&self) -> u64 {
        self.values.known_len()
    }

    fn read_segment<'a>(
        &'a self,
        x: u64,
        max_cells: usize,
        scratch: &'a mut Vec<Value>,
    ) -> Segment<'a> {
        self.values.read_segment(x, max_cells, scratch)
    }

    fn estimate_read_cost(&self, word_length: usize) -> u64 {
        self.values.estimate_read_cost(word_length)
    }
}

impl StripStore for StreamedStrip {
    fn cycle(&self) -> Option<Cycle> {
        self.values.cycle
    }

    fn search_path(&self) -> SearchPath {
        SearchPath::Stream
    }

    fn max_value(&self) -> Value {
        (self.boundary_counts[1].1.len() - 1) as Value
    }

    fn add_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]) {
        let x = self.add_loop_counts(x, multiplier, counts);
        let prefix_count = self.values.checkpoints.count_values_below(self.strip, x, counts.len());
        counts
            .iter_mut()
            .zip(prefix_count)
            .for_each(|(count, prefix_count)| *count += multiplier * prefix_count);
    }

    fn max_exact_count_span(&self) -> Option<u64> {
        // Over a few chunks, interpolation would hide visible detail.
        Some(64 * self.values.checkpoints.layout.heaps_per_chunk())
    }

    /// Interpolates linearly between the nearest heaps on either side whose counts are stored.
    fn estimate_counts(&self, x: u64, multiplier: u64, counts: &mut [u64]) {
        let (x, checkpoints) =
            (self.add_loop_counts(x, multiplier, counts), &*self.values.checkpoints);
        let interval_length = checkpoints.heaps_per_interval();
        let [start, end] = &self.boundary_counts;
        let (lower, upper) = if x < start.0 { (None, start) } else { (Some(start), end) };
        let [(from, before), (to, after)] =
            [x / interval_length, x / interval_length + 1].map(|checkpoint_index| {
                let heap = checkpoint_index * interval_length;
                match lower.filter(|bound| heap <= bound.0).or((heap >= upper.0).then_some(upper)) {
                    Some((heap, counts)) => (*heap, counts.clone()),
                    None => {
                        let counts = append_remainder_count(
                            checkpoints.value_counts_at(checkpoint_index, self.strip),
                            heap,
                        );
                        (heap, counts.take(upper.1.len()).collect())
                    }
                }
            });
        for (count, (before, after)) in counts.iter_mut().zip(before.iter().zip(after)) {
            *count += multiplier * (before + (after - before) * (x - from) / (to - from).max(1));
        }
    }
}
