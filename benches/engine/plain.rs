//! The baseline: a plain bitmask mex loop.

use nimscope::game::Strip;
use nimscope::theory::Analysis;

/// Returns the number of heaps that proves both loops of `analysis`, pre-period + period + max S,
/// or `None` if a loop was not found.
pub fn count_required_heaps(analysis: &Analysis) -> Option<u64> {
    let [g0_end, g1_end] = Strip::BOTH
        .map(|strip| analysis.strip(strip).cycle().map(|cycle| cycle.preperiod + cycle.period));
    Some(g0_end?.max(g1_end?) + analysis.game().max_move())
}

/// Computes both strips for `heap_count` heaps under the `nonempty` rule, after max S padding
/// cells. `moves` must be ascending, with 1 to 61 elements.
///
/// One loop fills both strips, for instruction-level parallelism. The padding holds a value that
/// never occurs, which avoids testing whether each move is legal.
#[inline(never)]
pub fn fill_strips(moves: &[u64], heap_count: usize) -> Vec<[u8; 2]> {
    let max_move = moves[moves.len() - 1] as usize;
    let offsets: Vec<usize> = moves.iter().map(|&s| max_move - s as usize).rev().collect();
    let mut cells = vec![[0; 2]; max_move + heap_count];
    cells[..max_move].fill([63; 2]);
    for x in 1..heap_count {
        let (window, mut seen0, mut seen1) = (&cells[x..x + max_move], 0u64, 0u64);
        for &offset in &offsets {
            let [g0, g1] = window[offset];
            seen0 |= 1 << g0;
            seen1 |= 1 << g1;
        }
        let g0 = seen0.trailing_ones();
        cells[x + max_move] = [g0 as u8, (seen1 | 1 << g0).trailing_ones() as u8];
    }
    cells
}
