//! A finite sequence, held as runs.
//!
//! A run is a word and a length: (0011)^n is the word 0011 and the length 4n, for any n. Cells
//! without repetition form a *literal* run, whose length equals that of its word.

use super::cost::RUN_LOOKUP_CELLS;
use super::{CellBudget, Segment};
use crate::game::Value;

/// Literal cells are merged into the preceding literal run up to this length, which bounds the cost
/// of reallocating a word.
const MAX_LITERAL_RUN_LENGTH: usize = 4096;

/// The cells below [`end`](Self::end).
#[derive(Clone, Debug, Default)]
pub(crate) struct Runs {
    /// (start heap, word) of each run, ascending.
    runs: Vec<(u64, Vec<Value>)>,
    end: u64,
}

impl From<Vec<Value>> for Runs {
    /// One literal run of `cells`, which must not be empty.
    fn from(cells: Vec<Value>) -> Self {
        // `append_repeat` may add a second run.
        let (mut runs, end) = (Vec::with_capacity(2), cells.len() as u64);
        runs.push((0, cells));
        Self { runs, end }
    }
}

impl Runs {
    /// The *frontier*: the first heap that has no cell yet.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Each run, with its start.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, Segment<'_>)> + ExactSizeIterator {
        (0..self.runs.len()).map(|index| self.get_run(index))
    }

    /// The run with this index, and its start.
    pub fn get_run(&self, index: usize) -> (u64, Segment<'_>) {
        let (start, word) = &self.runs[index];
        let end = self.runs.get(index + 1).map_or(self.end, |next| next.0);
        (*start, Segment { word, phase: 0, length: end - *start })
    }

    /// The index of the run that holds `x`.
    pub fn find_run_index(&self, x: u64) -> usize {
        self.runs.partition_point(|run| run.0 <= x) - 1
    }

    /// The cells from `x`, which is below the frontier, to the end of its run.
    pub fn segment_at(&self, x: u64) -> Segment<'_> {
        debug_assert!(x < self.end, "heap {x} is not below {}", self.end);
        let (start, Segment { word, length, .. }) = self.get_run(self.find_run_index(x));
        Segment { word, phase: compute_phase(x - start, word.len()), length: length - (x - start) }
    }

    /// Appends to `cells` the `count` cells from `x`, all below the frontier.
    pub fn copy_to(&self, mut x: u64, mut count: usize, cells: &mut Vec<Value>) {
        while count > 0 {
            let segment = self.segment_at(x);
            let step = segment.length.min(count as u64) as usize;
            segment.copy_to(step, cells);
            (x, count) = (x + step as u64, count - step);
        }
    }

    /// The length of the common prefix of the cells from `left_start` and from `right_start`, up to
    /// `max_length`. Both ranges must lie below the frontier.
    ///
    /// The cost is charged to `cell_budget`. If that is exhausted, the result is a lower bound.
    pub fn compute_match_length(
        &self,
        left_start: u64,
        right_start: u64,
        max_length: u64,
        cell_budget: &mut CellBudget,
    ) -> u64 {
        debug_assert!(
            left_start.max(right_start) + max_length <= self.end,
            "comparison past heap {}",
            self.end
        );
        let mut match_length = 0;
        while match_length < max_length && !cell_budget.is_exhausted() {
            let (left, right) = (
                self.segment_at(left_start + match_length).take(max_length - match_length),
                self.segment_at(right_start + match_length),
            );
            if let Some(offset) = left.find_difference(&right) {
                cell_budget.spend_cells(RUN_LOOKUP_CELLS + offset);
                return match_length + offset as u64;
            }
            cell_budget.spend_cells(RUN_LOOKUP_CELLS + left.comparison_length(&right));
            match_length += left.length.min(right.length);
        }
        match_length
    }

    /// Appends literal `cells`, which must not be empty.
    pub fn extend(&mut self, cells: &[Value]) {
        debug_assert!(!cells.is_empty());
        match self.literal_tail_mut() {
            Some(tail) if tail.len() + cells.len() <= MAX_LITERAL_RUN_LENGTH => {
                tail.extend_from_slice(cells)
            }
            _ => self.runs.push((self.end, cells.to_vec())),
        }
        self.end += cells.len() as u64;
    }

    /// Appends `length` cells, at least one, that each equal the cell `distance` before them.
    ///
    /// The new run absorbs preceding literal cells that match its word, and merges with the
    /// previous run if it continues it. So runs tend to start where the pattern changes, regardless
    /// of where the search detected it.
    pub fn append_repeat(&mut self, distance: usize, length: u64) {
        debug_assert!(length > 0 && (1..=self.end).contains(&(distance as u64)));
        let mut word = Vec::with_capacity(distance);
        self.copy_to(self.end - distance as u64, distance, &mut word);
        let end = self.end + length;
        while let Some(tail) = self.literal_tail_mut() {
            let pairs = tail.iter().rev().zip(word.iter().rev().cycle());
            let absorbed_len = pairs.take_while(|(cell, expected)| cell == expected).count();
            tail.truncate(tail.len() - absorbed_len);
            tail.shrink_to_fit();
            let is_emptied = tail.is_empty();
            word.rotate_right(absorbed_len % distance);
            self.end -= absorbed_len as u64;
            if !is_emptied {
                break;
            }
            self.runs.pop();
        }
        let continues_last_run = match self.runs.last() {
            Some((start, last)) if last.len() == distance => {
                let (head, tail) = last.split_at(compute_phase(self.end - *start, distance));
                word.starts_with(tail) && word.ends_with(head)
            }
            _ => false,
        };
        if !continues_last_run {
            self.runs.push((self.end, word));
        }
        self.end = end;
    }

    /// Drops the cells from `end` on, keeping at least one.
    pub fn truncate(&mut self, end: u64) {
        debug_assert!((1..=self.end).contains(&end), "end {end} is outside 1..={}", self.end);
        self.runs.truncate(self.runs.partition_point(|run| run.0 < end));
        self.end = end;
        if let Some((start, word)) = self.runs.last_mut() {
            word.truncate((end - *start).min(word.len() as u64) as usize);
            word.shrink_to_fit();
        }
    }

    /// The word of the last run, if that run is literal.
    fn literal_tail_mut(&mut self) -> Option<&mut Vec<Value>> {
        let (start, word) = self.runs.last_mut()?;
        (self.end - *start == word.len() as u64).then_some(word)
    }
}

/// The index of the cell at `offset` in a repeated word of `length` cells.
fn compute_phase(offset: u64, length: usize) -> usize {
    // Most runs are literal, and need no division.
    (if offset < length as u64 { offset } else { offset % length as u64 }) as usize
}
