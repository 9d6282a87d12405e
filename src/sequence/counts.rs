//! An index of prefix counts for each value, with a query time independent of the heap size.

use super::simd::{self, add_value_counts};
use super::{Cycle, Runs, cost};
use crate::game::Value;
use crate::task::TaskContext;

/// Counts of each value: before every run, and within long words at every `stride` cells.
#[derive(Debug)]
pub(super) struct ValueCounts {
    /// The number of counts in a row: one more than the largest value.
    pub row_width: usize,
    /// The count of each value in one loop.
    pub counts_per_loop: Vec<u64>,
    stride: usize,
    /// A row for each run: the counts below its start.
    run_prefix_counts: Vec<u64>,
    /// A row for each whole stride of each word: the counts from the start of the word.
    word_prefix_counts: Vec<u32>,
    /// The offset of each run's first row in `word_prefix_counts`.
    word_row_offsets: Vec<u32>,
}

impl ValueCounts {
    pub async fn new(runs: &Runs, cycle: Option<Cycle>, context: &mut TaskContext) -> Self {
        let (mut max_value, mut cell_count) = (0, 0);
        for (_, run) in runs.iter() {
            max_value = max_value.max(simd::find_max(run.word));
            cell_count += run.word.len();
            context.record_cost(cost::estimate_max_scan(run.word.len())).await;
        }
        let row_width = usize::from(max_value) + 1;
        // The word index takes at most an eighth of a byte per cell.
        let stride = 32 * row_width.max(8).next_power_of_two();
        let mut count_index = Self {
            row_width,
            counts_per_loop: Vec::new(),
            stride,
            run_prefix_counts: Vec::with_capacity(runs.iter().len() * row_width),
            word_prefix_counts: Vec::with_capacity(cell_count / stride * row_width),
            word_row_offsets: Vec::with_capacity(runs.iter().len()),
        };
        let (mut before, mut word_counts) = (vec![0; row_width], vec![0; row_width]);
        for (index, (_, run)) in runs.iter().enumerate() {
            count_index.run_prefix_counts.extend_from_slice(&before);
            count_index.word_row_offsets.push(count_index.word_prefix_counts.len() as u32);
            word_counts.fill(0);
            for block in run.word.chunks_exact(stride) {
                add_value_counts(block, 1, &mut word_counts);
                count_index
                    .word_prefix_counts
                    .extend(word_counts.iter().map(|&count| count as u32));
            }
            count_index.add_run_counts(index, run.word, run.length, 1, &mut before);
            context.record_cost(cost::estimate_run_indexing(run.word.len(), row_width)).await;
        }
        if let Some(cycle) = cycle {
            let [before, after] = [cycle.preperiod, cycle.end()].map(|x| {
                let mut counts = vec![0; row_width];
                count_index.add_counts_below(runs, x, 1, &mut counts);
                counts
            });
            count_index.counts_per_loop =
                after.iter().zip(before).map(|(after, before)| after - before).collect();
        }
        count_index
    }

    /// Adds `multiplier` × the count of each value below `x` to `counts`. `x` is at most the
    /// frontier.
    pub fn add_counts_below(&self, runs: &Runs, x: u64, multiplier: u64, counts: &mut [u64]) {
        if x == 0 || multiplier == 0 {
            return;
        }
        let index = runs.find_run_index(x - 1);
        let (start, run) = runs.get_run(index);
        let counts = &mut counts[..self.row_width];
        for (count, before) in
            counts.iter_mut().zip(&self.run_prefix_counts[index * self.row_width..])
        {
            *count += multiplier * before;
        }
        self.add_run_counts(index, run.word, x - start, multiplier, counts);
    }

    /// Adds `multiplier` × the count of each value in the first `length` cells of the run `index`.
    fn add_run_counts(
        &self,
        index: usize,
        word: &[Value],
        length: u64,
        multiplier: u64,
        counts: &mut [u64],
    ) {
        let (copy_count, remainder) = (length / word.len() as u64, length % word.len() as u64);
        for (cells, multiplier) in
            [(word, copy_count * multiplier), (&word[..remainder as usize], multiplier)]
        {
            if multiplier == 0 {
                continue;
            }
            let block_count = cells.len() / self.stride;
            if block_count > 0 {
                let row =
                    self.word_row_offsets[index] as usize + (block_count - 1) * self.row_width;
                for (count, &word_counts) in counts.iter_mut().zip(&self.word_prefix_counts[row..])
                {
                    *count += multiplier * u64::from(word_counts);
                }
            }
            add_value_counts(&cells[block_count * self.stride..], multiplier, counts);
        }
    }
}
