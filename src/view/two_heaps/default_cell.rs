//! The cell that the view explains until the user selects one.

use crate::theory::TwoHeaps;
use std::cmp::Reverse;
use std::ops::Range;

/// The maximum distance, on each axis, of a candidate from the centre of the search.
const SEARCH_RADIUS: u64 = 12;

/// Returns an instructive cell within `columns` and `rows`, which must not be empty. It is the
/// same cell for as long as that is visible, so that it does not move during a drag.
pub fn find_default_cell(heaps: &TwoHeaps, columns: &Range<u64>, rows: &Range<u64>) -> (u64, u64) {
    let first_heaps = 0..heaps.size().min(super::DEFAULT_SIZE);
    let (x, y) = find_best_cell(heaps, &first_heaps, &first_heaps);
    if columns.contains(&x) && rows.contains(&y) {
        (x, y)
    } else {
        find_best_cell(heaps, columns, rows)
    }
}

/// Prefers a cell with a winning subtraction, then one whose winner the pass changes, then unequal
/// heaps, then the one nearest to the centre.
fn find_best_cell(heaps: &TwoHeaps, columns: &Range<u64>, rows: &Range<u64>) -> (u64, u64) {
    let [(centre_x, xs), (centre_y, ys)] = [columns, rows].map(|range| {
        let centre = range.start.midpoint(range.end - 1);
        let start = centre.saturating_sub(SEARCH_RADIUS).max(range.start);
        (centre, start..range.end.min(centre + SEARCH_RADIUS + 1))
    });
    let compute_rank = |&(x, y): &(u64, u64)| {
        let has_winning_move = heaps.options(x, y).any(|(x, y)| heaps.value(x, y) == Some(0));
        let distance = x.abs_diff(centre_x) + y.abs_diff(centre_y);
        (has_winning_move, heaps.g0(x, y) == Some(0), x != y, Reverse(distance))
    };
    let cells = ys.flat_map(|y| xs.clone().map(move |x| (x, y)));
    cells.max_by_key(compute_rank).expect("columns and rows are not empty")
}
