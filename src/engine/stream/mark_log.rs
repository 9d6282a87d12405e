//! A summary of the marks of one kind in each checkpoint interval.

use crate::sequence::{MarkedRange, Occupancy};
use fearless_simd::{Level, dispatch};
use std::num::NonZeroU64;

/// The marks from one checkpoint to the next.
#[derive(Clone, Copy, Debug, Default)]
struct LogEntry {
    mark_count: u64,
    /// Bit i is set if the i-th of 64 equal buckets contains a mark.
    occupancy_mask: u64,
}

#[derive(Clone, Debug, Default)]
pub struct MarkLog(Vec<LogEntry>);

impl MarkLog {
    /// Records the `mark_words` of the chunk `chunk_index`. Chunks must be recorded in order.
    pub fn record_chunk(&mut self, mark_words: &[u64], chunk_index: u64, chunks_per_interval: u64) {
        self.0.resize((chunk_index / chunks_per_interval) as usize + 1, LogEntry::default());
        let interval = self.0.last_mut().expect("the log was resized to at least 1 entry");
        let first_word = chunk_index % chunks_per_interval * mark_words.len() as u64;
        let bucket_shift = (chunks_per_interval * mark_words.len() as u64 / 64).ilog2();
        dispatch!(Level::new(), _simd => {
            let count: u64 = mark_words.iter().map(|word| u64::from(word.count_ones())).sum();
            interval.mark_count += count;
            if count > 0 && 1 << bucket_shift >= mark_words.len() {
                interval.occupancy_mask |= 1 << (first_word >> bucket_shift);
            } else if count > 0 {
                let bucket_bits = (first_word..).zip(mark_words).map(|(i, &word)| u64::from(word != 0) << (i >> bucket_shift));
                interval.occupancy_mask |= bucket_bits.fold(0, |mask, bit| mask | bit);
            }
        });
    }

    /// Merges adjacent intervals, after the checkpoint interval has doubled.
    pub fn merge_interval_pairs(&mut self) {
        debug_assert!(self.0.len().is_multiple_of(2), "odd interval count {}", self.0.len());
        let halve_mask =
            |mask: u64| (0..32).map(|i| (mask >> (2 * i) & 3).min(1) << i).sum::<u64>();
        let merge_entries = |[a, b]: &[LogEntry; 2]| LogEntry {
            mark_count: a.mark_count + b.mark_count,
            occupancy_mask: halve_mask(a.occupancy_mask) | halve_mask(b.occupancy_mask) << 32,
        };
        self.0 = self.0.as_chunks().0.iter().map(merge_entries).collect();
    }

    /// Each interval as a range of `interval_length` heaps, shifted back by `lag` heaps.
    pub fn iter_ranges(&self, interval_length: u64, lag: u64) -> impl Iterator<Item = MarkedRange> {
        (0..).zip(&self.0).scan(
            0,
            move |total, (interval_index, &LogEntry { mark_count: count, occupancy_mask: mask })| {
                *total += count;
                let [start, end] =
                    [interval_index, interval_index + 1].map(|i: u64| (i * interval_length).saturating_sub(lag));
                Some(MarkedRange {
                    start,
                    end,
                    cumulative_count: *total,
                    occupancy: NonZeroU64::new(interval_length / 64)
                        .map(|bucket_length| Occupancy { mask, bucket_length }),
                })
            },
        )
    }
}
