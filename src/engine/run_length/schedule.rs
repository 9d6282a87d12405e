//! How many cells the driver computes at a time, and when it retries each source of candidate
//! distances. Every retry interval grows geometrically, so retries stay a small part of the cost.

use super::cost;
use super::simd::LANES;

/// The maximum length of a chunk in cells, and its maximum cost.
const MAX_CHUNK_LENGTH: u64 = 1 << 14;
const MAX_CHUNK_NANOS: u64 = 400_000;
/// A jump costs as much as this many literal cells, so shorter jumps are rejected.
const MIN_JUMP_LENGTH: u64 = 1024;
/// The minimum for the first [`EARLY_JUMP_COUNT`] jumps. It is lower so that a game of few runs
/// costs about the same at any move size.
const MIN_EARLY_JUMP_LENGTH: u64 = 256;
const EARLY_JUMP_COUNT: u64 = 64;

/// The schedule of one strip. Cell counts include only literal cells, not those that jumps skip.
#[derive(Debug)]
pub struct SearchSchedule {
    max_chunk_length: u64,
    /// Whether a jump can reach the minimum length: a finite jump is shorter than max S.
    can_jump: bool,
    jump_count: u64,
    /// The cells since the last jump that a cell search found.
    cells_since_jump: u64,
    cells_since_lookup: u64,
    /// The value of `cells_since_jump` at which the next cell search is due.
    next_cell_search: u64,
    /// The value of `jump_count` at which the next run search is due.
    next_run_search: u64,
}

impl SearchSchedule {
    pub fn new(input_count: usize, max_move: u64) -> Self {
        let nanos = cost::estimate_mex(input_count, MAX_CHUNK_LENGTH as usize);
        Self {
            max_chunk_length: (MAX_CHUNK_LENGTH * MAX_CHUNK_NANOS / nanos).min(MAX_CHUNK_LENGTH),
            can_jump: max_move > MIN_EARLY_JUMP_LENGTH,
            jump_count: 0,
            cells_since_jump: 0,
            cells_since_lookup: 0,
            next_cell_search: 0,
            next_run_search: 3,
        }
    }

    pub fn jump_count(&self) -> u64 {
        self.jump_count
    }

    pub fn cells_since_jump(&self) -> u64 {
        self.cells_since_jump
    }

    /// The length of the next chunk. `cells_to_proof` is the distance to the first heap at which a
    /// cycle can be proved, if any. Short chunks waste fewer cells that a jump could have skipped
    /// or that lie past the end of the loop.
    pub fn choose_chunk_length(&self, cells_to_proof: Option<u64>) -> u64 {
        let computed = self.cells_since_jump;
        let required = cells_to_proof.unwrap_or(self.max_chunk_length);
        let required = if self.can_jump { required.min(computed) } else { required };
        let length = required.max(computed.min(MIN_JUMP_LENGTH)).max(computed / 4).max(1);
        length.min(self.max_chunk_length).next_multiple_of(LANES as u64)
    }

    /// The length in cells that the next jump must exceed.
    pub fn min_jump_length(&self) -> u64 {
        if self.jump_count < EARLY_JUMP_COUNT { MIN_EARLY_JUMP_LENGTH } else { MIN_JUMP_LENGTH }
    }

    pub fn record_chunk(&mut self, cell_count: u64) {
        self.cells_since_jump += cell_count;
        self.cells_since_lookup += cell_count;
    }

    pub fn record_jump(&mut self) {
        self.jump_count += 1;
    }

    /// Whether to search the newest cells for repeats: each time `cells_since_jump` has doubled.
    pub fn poll_cell_search(&mut self) -> bool {
        let is_due = self.cells_since_jump >= self.next_cell_search
            && (self.can_jump || self.cells_since_jump <= MIN_EARLY_JUMP_LENGTH);
        if is_due {
            self.next_cell_search = 2 * self.cells_since_jump;
        }
        is_due
    }

    /// Resets the backoff after a cell search found a jump.
    pub fn reset_cell_search(&mut self) {
        (self.cells_since_jump, self.next_cell_search) = (0, 0);
    }

    /// Whether to search the newest runs for repeats: each time `jump_count` has grown by a quarter.
    pub fn poll_run_search(&mut self, is_last_chunk: bool) -> bool {
        let is_due = is_last_chunk
            || (self.cells_since_jump == 0 && self.jump_count >= self.next_run_search);
        if is_due {
            self.next_run_search = self.jump_count + 1 + self.jump_count / 4;
        }
        is_due
    }

    /// Whether to look up fingerprints: when the cells since the last lookup are at least
    /// `min_interval` and an eighth of `used_cells`, and the frontier `is_past_proof_heap`.
    pub fn poll_fingerprint_lookup(
        &mut self,
        used_cells: u64,
        min_interval: u64,
        is_past_proof_heap: bool,
        is_last_chunk: bool,
    ) -> bool {
        let is_due = if is_last_chunk {
            used_cells >= min_interval
        } else {
            is_past_proof_heap && self.cells_since_lookup >= min_interval.max(used_cells / 8)
        };
        if is_due {
            self.cells_since_lookup = 0;
        }
        is_due
    }
}
