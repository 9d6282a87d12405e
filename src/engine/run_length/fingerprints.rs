//! Finds candidate periods of an irregular strip by the baby-step giant-step method.
//!
//! Store a fingerprint of the window before every B-th heap, and periodically look up the windows
//! before the B newest heaps. Once the strip repeats, one of those lies a whole period after a
//! stored one. With the stride B near √x both steps are cheap, and the cycle is detected soon after
//! the first loop ends; Brent's method would compute up to three times as many cells.

use super::cost;
use crate::engine::rolling_hash::{RollingHash, hash_words};
use crate::game::Value;
use crate::sequence::{CellSource, Runs};
use crate::task::TaskContext;

/// The maximum cells hashed per window. The proof compares the whole window.
const MAX_WINDOW_LENGTH: u64 = 1 << 14;
/// Beyond this stride the strip consists mostly of jumps, and its runs supply the candidates.
const MAX_STRIDE: u64 = 1 << 18;

/// The stored fingerprints of one strip.
#[derive(Debug)]
pub(super) struct FingerprintTable {
    /// max S, capped at [`MAX_WINDOW_LENGTH`] and rounded up to a multiple of 8 cells.
    window_length: usize,
    /// (fingerprint, end heap of the window), indexed by the fingerprint's high bits. Heap 0
    /// denotes an empty slot. A collision overwrites the older entry, which only delays detection.
    table: Vec<(u64, u64)>,
    insert_count: usize,
    /// The end heap of the next window to store.
    next_sample_heap: u64,
}

impl FingerprintTable {
    pub fn new(max_move: u64) -> Self {
        let window_length = max_move.min(MAX_WINDOW_LENGTH).next_multiple_of(8);
        Self {
            window_length: window_length as usize,
            table: Vec::new(),
            insert_count: 0,
            next_sample_heap: window_length,
        }
    }

    /// The minimum literal cells between two lookups at the frontier `x`, or `None` if the stride
    /// is too large for lookups.
    pub fn compute_lookup_interval(&self, x: u64) -> Option<u64> {
        let stride = self.compute_stride(x);
        (stride < MAX_STRIDE).then_some(4 * stride + 2 * self.window_length as u64)
    }

    /// The least distance from one of the newest windows back to a stored one with the same hash.
    pub async fn find_candidate_distance(
        &mut self,
        runs: &Runs,
        context: &mut TaskContext,
    ) -> Option<u64> {
        let (stride, mut cells) = (self.compute_stride(runs.end()), Vec::new());
        let first_heap = runs
            .end()
            .checked_sub(stride)
            .filter(|&first_heap| first_heap > self.window_length as u64)?;
        while self.next_sample_heap < first_heap {
            cells.clear();
            <dyn CellSource>::read(
                runs,
                (self.next_sample_heap - self.window_length as u64).into(),
                self.window_length,
                &mut cells,
            );
            self.insert(compute_fingerprint(&cells), self.next_sample_heap);
            self.next_sample_heap += self.compute_stride(self.next_sample_heap);
            context.record_cost(cost::estimate_fingerprint_insert(self.window_length)).await;
        }
        cells.clear();
        <dyn CellSource>::read(
            runs,
            (first_heap - self.window_length as u64).into(),
            self.window_length + stride as usize + 8,
            &mut cells,
        );
        context.record_cost(cost::estimate_fingerprint_lookups(stride)).await;
        self.look_up_windows(&cells, first_heap)
    }

    /// Looks up each window in `cells`, the first of which ends at `first_heap`, and returns the
    /// least distance to a match.
    fn look_up_windows(&self, cells: &[Value], first_heap: u64) -> Option<u64> {
        let hasher = RollingHash::new(self.window_length / 8);
        let mut min_distance: Option<u64> = None;
        for offset in 0..8 {
            let (outgoing_words, incoming_words) =
                (cells[offset..].as_chunks().0, cells[offset + self.window_length..].as_chunks().0);
            let mut fingerprint = compute_fingerprint(&cells[offset..][..self.window_length]);
            for i in 0..incoming_words.len() {
                let (stored, heap) = self.table[self.slot_index(fingerprint)];
                if stored == fingerprint && heap > 0 {
                    let distance = first_heap + (offset + 8 * i) as u64 - heap;
                    min_distance = Some(
                        min_distance.map_or(distance, |min_distance| min_distance.min(distance)),
                    );
                }
                let (outgoing, incoming) =
                    (u64::from_le_bytes(outgoing_words[i]), u64::from_le_bytes(incoming_words[i]));
                fingerprint = hasher.slide_window(fingerprint, outgoing, incoming);
            }
        }
        min_distance
    }

    /// The stride B, which is nondecreasing in `x`. It grows with the cost of hashing a window.
    fn compute_stride(&self, x: u64) -> u64 {
        (x.isqrt() * (self.window_length as u64 + 256).isqrt() / 6).max(16)
    }

    #[inline(always)]
    fn slot_index(&self, fingerprint: u64) -> usize {
        (fingerprint >> (64 - self.table.len().trailing_zeros())) as usize
    }

    fn insert(&mut self, fingerprint: u64, x: u64) {
        debug_assert!(x > 0, "heap 0 denotes an empty slot");
        self.insert_count += 1;
        if 2 * self.insert_count > self.table.len() {
            let grown_table = vec![(0, 0); (2 * self.table.len()).max(64)];
            for entry in std::mem::replace(&mut self.table, grown_table)
                .into_iter()
                .filter(|entry| entry.1 > 0)
            {
                let slot = self.slot_index(entry.0);
                self.table[slot] = entry;
            }
        }
        let slot = self.slot_index(fingerprint);
        self.table[slot] = (fingerprint, x);
    }
}

/// The hash of `cells`, read as little-endian words of eight cells.
fn compute_fingerprint(cells: &[Value]) -> u64 {
    hash_words(cells.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)))
}
