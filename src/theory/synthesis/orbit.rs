//! Iterates the window from heap 0 until it repeats, skipping over bands.
//!
//! A window *drifts* if it recurs twice with the same tiles, and with lengths changed by the same
//! constants. One more row is then evaluated with j symbolic. If that yields the window of row j +
//! 1, the row represents every j for which its constraints hold.

use super::tiles::{Stride, TileId, TileRule, TileRun, TilingError};
use crate::game::PassRule;
use crate::theory::meter::CostMeter;
use crate::theory::symbolic::{
    Poly, Resource, Rows, SymbolicError, SymbolicSequence, count_feasible_rows,
};
use rustc_hash::FxHashMap;

/// The maximum number of steps for one tile width: about 0.1 seconds.
const MAX_STEPS: usize = 4_000_000;
/// The maximum number of cells in a tile.
const MAX_TILE_WIDTH: usize = 1 << 16;
/// The maximum number of runs in a window.
const MAX_WINDOW_RUNS: usize = 1500;
/// The maximum number of bands in a strip.
const MAX_BANDS: usize = 300;
/// The maximum number of times that a window's shape recurs within one row of a band.
const MAX_RECURRENCES_PER_ROW: usize = 30;

type Window = Vec<TileRun>;

/// Computes the main strip of `rule` for the large members of a class. Its loop need not be the
/// least.
pub async fn compute_main_strip(
    moves: &[Poly],
    rule: PassRule,
    meter: &mut CostMeter,
) -> Result<SymbolicSequence, SymbolicError> {
    let mut width = 1;
    loop {
        Resource::TileWidth.check_limit(width, MAX_TILE_WIDTH)?;
        let mut tiles = TileRule::new(moves, rule, width)?;
        match iterate_until_loop(&mut tiles, meter).await {
            Ok((groups, loop_start)) => {
                let expand_rows = |rows: &Rows<TileRun>| {
                    let runs =
                        rows.items.iter().map(|&run| tiles.expand_run(run, rule.main_strip()));
                    Rows { row_count: rows.row_count, items: runs.collect() }
                };
                let groups: Vec<_> = groups.iter().map(expand_rows).collect();
                return SymbolicSequence::new(&groups[..loop_start], &groups[loop_start..], true);
            }
            Err(TilingError::NeedsWiderTiles(multiplier)) => {
                width = width.saturating_mul(multiplier)
            }
            Err(TilingError::Symbolic(error)) => return Err(error),
        }
    }
}

/// Returns the tile runs up to the end of the first loop, and the index at which that loop starts.
async fn iterate_until_loop(
    tiles: &mut TileRule,
    meter: &mut CostMeter,
) -> Result<(Vec<Rows<TileRun>>, usize), TilingError> {
    let (mut window, mut groups) = (tiles.initial_window(), Vec::new());
    let (mut seen_windows, mut history) = (FxHashMap::default(), WindowHistory::default());
    let (mut band_count, mut recorded_steps) = (0, 0);
    loop {
        let Stride { mut runs, next_window } = tiles.compute_stride(&window, |_| ())?;
        meter
            .record_cells_read(
                2 * (tiles.step_count - std::mem::replace(&mut recorded_steps, tiles.step_count)),
            )
            .await;
        let Some(next_window) = next_window else {
            let infinite_run = runs.split_off(runs.len() - 1);
            groups.extend([Rows::single_row(runs), Rows::single_row(infinite_run)]);
            let loop_start = groups.len() - 1;
            return Ok((groups, loop_start));
        };
        groups.push(Rows::single_row(runs));
        window = next_window;
        if let Some(loop_start) = seen_windows.insert(window.clone(), groups.len()) {
            return Ok((groups, loop_start));
        }
        tiles.check_short_run_repetition(&window)?;
        Resource::TileSteps.check_limit(tiles.step_count, MAX_STEPS)?;
        Resource::WindowRuns.check_limit(window.len(), MAX_WINDOW_RUNS)?;
        Resource::Bands.check_limit(band_count, MAX_BANDS)?;
        for (stride_count, drifting_window) in history.record_and_find_drifts(&window) {
            if let Some(band) = try_build_band(tiles, &drifting_window, stride_count)? {
                window = evaluate_window_at_row(&drifting_window, band.row_count)?;
                groups.push(band);
                (band_count, history) = (band_count + 1, WindowHistory::default());
                break;
            }
        }
    }
}

fn evaluate_window_at_row(window: &[TileRun], row: Poly) -> Result<Window, SymbolicError> {
    window.iter().map(|&(tile, count)| Ok((tile, count.at_row(row)?))).collect()
}

/// Returns the band in which `stride_count` strides map `drifting_window` from row j to row j + 1,
/// if its row count grows with m.
fn try_build_band(
    tiles: &mut TileRule,
    drifting_window: &[TileRun],
    stride_count: usize,
) -> Result<Option<Rows<TileRun>>, SymbolicError> {
    let mut constraints: Vec<_> = drifting_window.iter().map(|run| run.1 - Poly::ONE).collect();
    if constraints.iter().any(|&constraint| constraint < Poly::ZERO) {
        // A run of constant length is shrinking, and disappears within a few rows.
        return Ok(None);
    }
    let (mut window, mut items) = (drifting_window.to_vec(), Vec::new());
    for _ in 0..stride_count {
        let stride = tiles.compute_stride(&window, |constraint| {
            constraints.extend((constraint.drift() != Poly::ZERO).then_some(constraint))
        });
        let Ok(Stride { runs, next_window: Some(next_window) }) = stride else { return Ok(None) };
        items.extend(runs);
        window = next_window;
    }
    if window != evaluate_window_at_row(drifting_window, Poly::ROW_INDEX + Poly::ONE)? {
        return Ok(None);
    }
    if items.iter().map(|run| run.1.drift()).sum::<Poly>() != Poly::ZERO {
        // The start of row j would have a j² term.
        return Err(SymbolicError::Unsupported("a band whose rows differ in length"));
    }
    Ok(count_feasible_rows(&constraints)?
        .filter(|count| count.is_unbounded())
        .map(|row_count| Rows { row_count, items }))
}

/// The windows since the last band.
#[derive(Default)]
struct WindowHistory {
    windows: Vec<Window>,
    /// Indices into `windows`, keyed by tiles and slopes. Windows with one key differ only by
    /// constants.
    indices_by_shape: FxHashMap<Vec<(TileId, i64)>, Vec<usize>>,
}

impl WindowHistory {
    /// Records `window`, and returns each candidate drift: the number of strides per row, and the
    /// window as a function of j.
    fn record_and_find_drifts(&mut self, window: &[TileRun]) -> Vec<(usize, Window)> {
        let shape =
            window.iter().map(|&(tile, count)| (tile, count.coefficients_in_m()[1])).collect();
        let (indices, current) =
            (self.indices_by_shape.entry(shape).or_default(), self.windows.len());
        indices.push(current);
        self.windows.push(window.to_vec());
        let find_drift = |recurrences: usize| {
            let [first, second] =
                [2, 1].map(|rows| indices[indices.len() - 1 - rows * recurrences]);
            let mut earlier = self.windows[first].iter().zip(&self.windows[second]).zip(window);
            let is_steady = current - second == second - first
                && earlier.all(|((a, b), c)| b.1 - a.1 == c.1 - b.1);
            let add_drift = |(run, before): (&TileRun, &TileRun)| {
                (run.0, run.1 + Poly::ROW_INDEX * (run.1 - before.1).coefficients_in_m()[0])
            };
            is_steady.then(|| {
                (
                    current - second,
                    window.iter().zip(&self.windows[second]).map(add_drift).collect(),
                )
            })
        };
        (1..=MAX_RECURRENCES_PER_ROW.min((indices.len() - 1) / 2)).filter_map(find_drift).collect()
    }
}
