//! The jump test, which both finds long runs and proves a period.
//!
//! If every option of x has the value of the corresponding option of x − d, then x has the value of
//! x − d. So at the frontier x, compute for each move s the match length of the cells from x − s
//! and those from x − s − d. The minimum is the length of a run that can be appended without
//! computing it. A move whose match reaches the frontier sets no bound, since the run itself
//! extends the match; if no move sets a bound, d is a period.
//!
//! For {2, 40, 42} at x = 8 with d = 4, the move 2 sets no bound, and the moves 40 and 42 stay
//! illegal for 32 and 34 more heaps: 0011 repeats up to x = 40.

use crate::sequence::{CellBudget, Runs};

/// The number of cells from the frontier that equal the cell `distance` before; `None` if
/// unbounded.
///
/// `moves` must ascend, and `distance` must be at most the frontier. The cells must depend only on
/// their options: for G(x,1), the caller checks that the pass is legal and leads to the same value
/// at x and at x − `distance`. If `cell_budget` is exhausted, the result is a lower bound.
pub(crate) fn find_jump_length(
    runs: &Runs,
    moves: &[u64],
    distance: u64,
    cell_budget: &mut CellBudget,
) -> Option<u64> {
    let x = runs.end();
    debug_assert!((1..=x).contains(&distance), "distance {distance} is outside 1..={x}");
    let mut min_length: Option<u64> = None;
    // The newest `matched_len` cells are known to agree.
    let mut matched_len = 0;
    for &s in moves {
        let length = if x < s {
            // Illegal at both heaps until x reaches s. Larger moves are illegal for longer.
            return Some(min_length.map_or(s - x, |min_length| min_length.min(s - x)));
        } else if x - s < distance {
            0
        } else {
            let unmatched_len = s - matched_len;
            let max_length =
                min_length.map_or(unmatched_len, |min_length| min_length.min(unmatched_len));
            let length =
                runs.compute_match_length(x - s, x - s - distance, max_length, cell_budget);
            if length == unmatched_len {
                matched_len = s;
                continue;
            }
            length
        };
        min_length = Some(length);
        if length == 0 {
            break;
        }
    }
    min_length
}
