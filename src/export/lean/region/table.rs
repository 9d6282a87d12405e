//! The runs of a word with their positions, at any iteration of its loop.

use super::prover::Prover;
use crate::game::Value;
use crate::theory::region::{AffineRun, Form, RegionWord};

/// A run with its position: the heaps `start..stop` have `value`.
#[derive(Clone, Copy)]
pub struct Segment {
    pub value: Value,
    pub start: Form,
    pub stop: Form,
}

/// Lean's address of a segment. Part 0 is the pre-period, and part k + 1 is iteration k of the loop.
#[derive(Clone, Copy)]
pub struct Address {
    pub part: u64,
    pub index: usize,
}

/// The segments of a word's pre-period, and of the first iteration of its loop.
pub struct Table {
    pub preperiod_segments: Vec<Segment>,
    pub loop_segments: Vec<Segment>,
    pub period: Form,
}

impl Table {
    pub fn new(word: &RegionWord) -> Self {
        let list_segments = |runs: &[AffineRun], start: Form| {
            Vec::from_iter(runs.iter().scan(start, |heap, run| {
                let start = std::mem::replace(heap, *heap + run.length);
                Some(Segment { value: run.value, start, stop: *heap })
            }))
        };
        Self {
            preperiod_segments: list_segments(&word.preperiod_runs, Form::default()),
            loop_segments: list_segments(&word.loop_runs, word.loop_start()),
            period: word.period(),
        }
    }

    /// The position of the first run of the loop. A *position* counts runs from heap 0 on.
    pub fn loop_position(&self) -> u64 {
        self.preperiod_segments.len() as u64
    }

    pub fn loop_run_count(&self) -> u64 {
        self.loop_segments.len() as u64
    }

    pub fn get_address(&self, position: u64) -> Address {
        match position.checked_sub(self.loop_position()) {
            None => Address { part: 0, index: position as usize },
            Some(offset) => Address {
                part: offset / self.loop_run_count() + 1,
                index: (offset % self.loop_run_count()) as usize,
            },
        }
    }

    pub fn get_value(&self, position: u64) -> Value {
        let Address { part, index } = self.get_address(position);
        (if part == 0 { &self.preperiod_segments } else { &self.loop_segments })[index].value
    }

    pub fn get_segment(&self, position: u64) -> Segment {
        match self.get_address(position) {
            Address { part: 0, index } => self.preperiod_segments[index],
            Address { part, index } => {
                self.loop_segments[index].translate(self.period * (part - 1) as i64)
            }
        }
    }

    /// Counts the segments that are proved to start at or before `heap`, by exponential search.
    /// The period must be positive.
    pub fn count_started(&self, heap: Form, prover: &Prover) -> u64 {
        let has_started = |position| prover.is_le(self.get_segment(position).start, heap);
        let (mut count, mut stride) = (0, 1);
        while has_started(count + stride - 1) {
            (count, stride) = (count + stride, stride * 2);
        }
        while stride > 1 {
            stride /= 2;
            if has_started(count + stride - 1) {
                count += stride;
            }
        }
        count
    }
}

impl Segment {
    fn translate(self, shift: Form) -> Self {
        Self { value: self.value, start: self.start + shift, stop: self.stop + shift }
    }
}

/// Reads the word of `table` at x − `shift`, for each heap x.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub table: &'a Table,
    pub shift: Form,
}

impl<'a> Cursor<'a> {
    /// Creates the cursor that reads `table` at the heap itself.
    pub fn new(table: &'a Table) -> Self {
        Self { table, shift: Form::default() }
    }

    /// Returns the heaps at which this cursor reads the run at `position`.
    pub fn get_segment(&self, position: u64) -> Segment {
        self.table.get_segment(position).translate(self.shift)
    }
}
