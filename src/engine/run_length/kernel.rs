//! Computes chunks of literal cells by the mex rule.

use super::pass::PassInput;
use super::simd::{self, LANES};
use crate::game::{Value, mex};
use crate::sequence::{ABSENT_VALUE, CellSource, Runs};

/// If min S is below this, too few SIMD lanes are independent to outperform a scalar loop.
const SIMD_MIN_MOVE: u64 = 8;

/// The mex rule of one set of moves, with one byte per cell.
#[derive(Debug)]
pub(super) struct MexKernel {
    uses_simd: bool,
    /// Values are capped at this. A cap of 1 yields the outcomes.
    pub value_cap: Value,
    /// Offsets from the frontier, ascending: −s for each move s, then 0 for the output.
    offsets: Vec<i64>,
    scratch: Vec<Value>,
}

impl MexKernel {
    pub fn new(moves: &[u64]) -> Self {
        let offsets = moves.iter().rev().chain(&[0]).map(|&s| -(s as i64)).collect();
        Self {
            uses_simd: moves[0] >= SIMD_MIN_MOVE,
            value_cap: Value::MAX,
            offsets,
            scratch: Vec::new(),
        }
    }

    /// Appends `cell_count` cells to `runs`.
    pub fn extend_runs(&mut self, runs: &mut Runs, pass: Option<PassInput>, cell_count: usize) {
        let (x, cells) = (runs.end(), &mut self.scratch);
        cells.clear();
        if let Some(PassInput { target_strip, first_heap }) = pass {
            let illegal_count = first_heap.saturating_sub(x).min(cell_count as u64);
            cells.resize(illegal_count as usize, ABSENT_VALUE);
            <dyn CellSource>::read(
                target_strip,
                (x + illegal_count).into(),
                cell_count + LANES,
                cells,
            );
        }
        let mut inputs =
            <dyn CellSource>::gather(runs, x, &self.offsets, cell_count + LANES, cells);
        let output_start = inputs.remove(inputs.len() - 1);
        if pass.is_some() {
            inputs.insert(0, 0);
        }
        if self.uses_simd {
            simd::compute_mex_values(cells, &inputs, output_start, cell_count, self.value_cap);
        } else {
            for i in 0..cell_count {
                cells[output_start + i] =
                    mex(inputs.iter().map(|input| cells[input + i])).min(self.value_cap);
            }
        }
        runs.extend(&cells[output_start..output_start + cell_count]);
    }
}
