//! Assigns a symbolic start heap to each run of a sequence.

use super::error::SymbolicError;
use super::poly::Poly;
use crate::game::Value;
use std::ops::Range;

/// The maximum constant period for which a loop is flattened into one infinite run.
const MAX_FLATTENED_PERIOD: i64 = 1 << 16;

/// `word`, repeated and truncated to `length` values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolyRun {
    pub word: Vec<Value>,
    pub length: Poly,
}

/// The concatenation of `items`, for each row j below `row_count`. Only a band has several rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows<T> {
    pub row_count: Poly,
    pub items: Vec<T>,
}

impl<T> Rows<T> {
    pub fn single_row(items: Vec<T>) -> Self {
        Self { row_count: Poly::ONE, items }
    }

    pub fn is_band(&self) -> bool {
        self.row_count != Poly::ONE
    }
}

impl Rows<PolyRun> {
    /// The length of a row.
    pub fn width(&self) -> Poly {
        self.items.iter().map(|run| run.length).sum()
    }

    /// Returns the runs with j = `row`.
    pub fn runs_at_row(&self, row: Poly) -> Result<Vec<PolyRun>, SymbolicError> {
        let evaluate_run =
            |run: &PolyRun| Ok(PolyRun { length: run.length.at_row(row)?, word: run.word.clone() });
        self.items.iter().map(evaluate_run).collect()
    }
}

/// A run that repeats `word` from heap `start`, in each row j below `row_count`.
#[derive(Clone, Debug)]
pub struct PositionedRun {
    pub word: Vec<Value>,
    pub start: Poly,
    /// `None` if the run is infinite.
    pub length: Option<Poly>,
    pub row_count: Poly,
    /// Whether the run recurs in every iteration of the loop.
    pub is_in_loop: bool,
}

/// Consecutive runs that share their rows. `width` is the length of one row.
#[derive(Clone, Debug)]
pub struct RunGroup {
    pub start: Poly,
    pub width: Poly,
    pub run_indices: Range<usize>,
}

/// An eventually periodic sequence for the members of one class.
#[derive(Clone, Debug, Default)]
pub struct SymbolicSequence {
    pub runs: Vec<PositionedRun>,
    pub groups: Vec<RunGroup>,
    pub loop_start: Poly,
    pub period: Poly,
}

impl SymbolicSequence {
    /// Builds the sequence `preperiod` followed by `cycle` repeated. Counts and lengths must be
    /// non-negative, and all rows of a band equally long. `is_fixed` states that the period is the
    /// same for all n, even outside the class.
    pub fn new(
        preperiod: &[Rows<PolyRun>],
        cycle: &[Rows<PolyRun>],
        is_fixed: bool,
    ) -> Result<Self, SymbolicError> {
        let mut sequence = Self::default();
        sequence.loop_start = sequence.append_rows(Poly::ZERO, preperiod, false)?;
        sequence.period =
            sequence.append_rows(sequence.loop_start, cycle, true)? - sequence.loop_start;
        // Flatten a short loop into one word, since a growing run may span any number of its
        // iterations.
        if is_fixed
            && sequence.period <= Poly::constant(MAX_FLATTENED_PERIOD)
            && !cycle.iter().any(Rows::is_band)
        {
            let runs = cycle.iter().flat_map(|rows| &rows.items);
            let cells = runs.flat_map(|run| {
                run.word.iter().cycle().take(run.length.clamp_to_usize(usize::MAX >> 1))
            });
            let (word, start) = (cells.copied().collect(), sequence.loop_start);
            sequence.groups.truncate(preperiod.len());
            sequence.groups.push(RunGroup {
                start,
                width: sequence.period,
                run_indices: sequence.runs.len()..sequence.runs.len() + 1,
            });
            sequence.runs.push(PositionedRun {
                word,
                start,
                length: None,
                row_count: Poly::ONE,
                is_in_loop: true,
            });
        }
        Ok(sequence)
    }

    /// Appends the runs of `groups` from heap `start`, and returns the heap after them.
    fn append_rows(
        &mut self,
        mut start: Poly,
        groups: &[Rows<PolyRun>],
        is_in_loop: bool,
    ) -> Result<Poly, SymbolicError> {
        for rows in groups {
            let (width, first_run_index) = (rows.width(), self.runs.len());
            let mut x =
                if rows.is_band() { start + Poly::ROW_INDEX.try_mul(width)? } else { start };
            for PolyRun { word, length } in &rows.items {
                self.runs.push(PositionedRun {
                    word: word.clone(),
                    start: x,
                    length: Some(*length),
                    row_count: rows.row_count,
                    is_in_loop,
                });
                x = (x + *length).check_coefficient_range()?;
            }
            self.groups.push(RunGroup {
                start,
                width,
                run_indices: first_run_index..self.runs.len(),
            });
            start = (start + rows.row_count.try_mul(width)?).check_coefficient_range()?;
        }
        Ok(start)
    }

    /// Returns the index of the longest run in the loop.
    ///
    /// # Panics
    /// If the loop has no run.
    pub fn find_longest_loop_run(&self) -> usize {
        let in_loop = self.runs.iter().enumerate().filter(|(_, run)| run.is_in_loop);
        in_loop.max_by_key(|(_, run)| run.length).expect("the loop must have at least one run").0
    }
}
