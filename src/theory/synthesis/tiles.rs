//! Evaluates the mex rule on *tiles*: groups of consecutive cells, whose width divides every move's
//! slope.
//!
//! A tile then depends on the tiles at a few delays, and the last max S cells are a list of runs of
//! equal tiles. That list is canonical, so windows compare by equality. The tiling is realigned at
//! the cell where each long run ends, so a period need not be a multiple of the tile width.

use crate::game::{PassRule, Strip, Value, mex};
use crate::theory::blocks::{compute_prefix_periods, find_primitive_root};
use crate::theory::symbolic::{ABSENT, Poly, PolyRun, Resource, SymbolicError};
use rustc_hash::FxHashMap;

/// The maximum number of constant-length runs between two runs that grow with m.
const MAX_SHORT_RUNS: usize = 1 << 13;
/// The minimum number of constant-length runs that are searched for a repetition.
const MIN_RUNS_FOR_REPETITION: usize = 32;

/// A heap's values in G(x,0) and G(x,1).
type Cell = [Value; 2];

/// An index into the interned tiles of a [`TileRule`].
pub type TileId = usize;

/// The tile of the heaps below 0, in which every cell is [`ABSENT`].
const ABSENT_TILE: TileId = 0;

/// A tile and its number of consecutive copies.
pub type TileRun = (TileId, Poly);

/// The reason why the search stops at the current tile width.
#[derive(Clone, Copy, Debug)]
pub enum TilingError {
    /// Constant-length runs repeat indefinitely; the tile width must be multiplied by this factor.
    NeedsWiderTiles(usize),
    Symbolic(SymbolicError),
}

impl From<SymbolicError> for TilingError {
    fn from(error: SymbolicError) -> Self {
        Self::Symbolic(error)
    }
}

/// The runs that follow a window, up to the end of the next run that grows with m.
pub struct Stride {
    /// The runs, with lengths in cells.
    pub runs: Vec<TileRun>,
    /// The window after `runs`; `None` if their last tile repeats for ever.
    pub next_window: Option<Vec<TileRun>>,
}

/// The mex rule as a memoised transition function on tiles of one width.
pub struct TileRule {
    tile_width: usize,
    /// The distinct offsets, in tiles, at which moves read; ascending from 0.
    delays: Vec<Poly>,
    /// For each move, an index into `delays` and the remaining offset in cells.
    moves: Vec<(usize, usize)>,
    /// The minimum heap at which the pass is legal, encoded like a move. The pass is legal where
    /// the cell at that offset is not absent.
    first_pass: Option<(usize, usize)>,
    /// The maximum constant move or difference of moves. A repetition of at most this many cells
    /// may be transient.
    max_constant_gap: usize,
    tiles: Vec<Vec<Cell>>,
    tile_ids: FxHashMap<Vec<Cell>, TileId>,
    /// Maps the tiles at the nonzero delays to the next tile.
    transition_cache: FxHashMap<Vec<TileId>, TileId>,
    /// Maps the arguments of `splice_tiles` to its result.
    splice_cache: FxHashMap<(TileId, TileId, usize), TileId>,
    /// The work done, in runs looked up and cells computed.
    pub step_count: usize,
}

impl TileRule {
    pub fn new(moves: &[Poly], rule: PassRule, width: usize) -> Result<Self, SymbolicError> {
        let first_pass = rule.first_pass(*moves.iter().min().expect("`moves` must be non-empty"));
        let offsets = moves.iter().chain(&first_pass).map(|s| s.div_rem(width));
        let mut offsets: Vec<_> = offsets.collect::<Result<_, _>>()?;
        let list_delays =
            |&(tiles, cells): &(Poly, usize)| [tiles, tiles + usize::from(cells > 0).into()];
        let mut delays: Vec<_> = offsets.iter().flat_map(list_delays).chain([Poly::ZERO]).collect();
        delays.sort();
        delays.dedup();
        let to_delay_index =
            |(tiles, cells)| (delays.partition_point(|&delay| delay < tiles), cells);
        let first_pass = first_pass.and_then(|_| offsets.pop()).map(to_delay_index);
        let gaps =
            moves.iter().flat_map(|&s| moves.iter().chain(&[Poly::ZERO]).map(move |&t| s - t));
        Ok(Self {
            tile_width: width,
            max_constant_gap: gaps.filter_map(Poly::as_constant).max().unwrap_or(0) as usize,
            moves: offsets.into_iter().map(to_delay_index).collect(),
            first_pass,
            delays,
            tiles: vec![vec![[ABSENT; 2]; width]],
            tile_ids: FxHashMap::default(),
            transition_cache: FxHashMap::default(),
            splice_cache: FxHashMap::default(),
            step_count: 0,
        })
    }

    /// The window before heap 0.
    pub fn initial_window(&self) -> Vec<TileRun> {
        vec![(ABSENT_TILE, self.delays[self.delays.len() - 1])]
    }

    /// Converts a run of a [`Stride`] to the values of `strip`.
    pub fn expand_run(&self, (tile, length): TileRun, strip: Strip) -> PolyRun {
        let word: Vec<_> = self.tiles[tile].iter().map(|cell| cell[strip as usize]).collect();
        PolyRun { word: find_primitive_root(&word).to_vec(), length }
    }

    fn intern_tile(&mut self, cells: Vec<Cell>) -> TileId {
        let tile = *self.tile_ids.entry(cells.clone()).or_insert(self.tiles.len());
        if tile == self.tiles.len() {
            self.tiles.push(cells);
        }
        tile
    }

    /// Realigns `window` forwards by `cell_offset` cells, extending its last tile. Calls `emit`
    /// with each constraint `p ≥ 0` that the result requires.
    fn shift_window(
        &mut self,
        window: Vec<TileRun>,
        cell_offset: usize,
        mut emit: impl FnMut(Poly),
    ) -> Vec<TileRun> {
        if cell_offset == 0 {
            return window;
        }
        let mut shifted: Vec<TileRun> = Vec::new();
        for (index, &(tile, count)) in window.iter().enumerate() {
            let next = window.get(index + 1).map_or(tile, |run| run.0);
            for (second, count) in [(tile, count - Poly::ONE), (next, Poly::ONE)] {
                if count == Poly::ZERO {
                    continue;
                }
                emit(count - Poly::ONE);
                let spliced = self.splice_tiles(tile, second, cell_offset);
                match shifted.last_mut() {
                    Some(last) if last.0 == spliced => last.1 = last.1 + count,
                    _ => shifted.push((spliced, count)),
                }
            }
        }
        shifted
    }

    /// Returns the tile that starts `cell_offset` cells into `first` and continues into `second`.
    fn splice_tiles(&mut self, first: TileId, second: TileId, cell_offset: usize) -> TileId {
        self.step_count += 1;
        if let Some(&tile) = self.splice_cache.get(&(first, second, cell_offset)) {
            return tile;
        }
        self.step_count += self.tile_width / 8;
        let tile = self.intern_tile(
            [&self.tiles[first][cell_offset..], &self.tiles[second][..cell_offset]].concat(),
        );
        self.splice_cache.insert((first, second, cell_offset), tile);
        tile
    }

    fn convert_lengths_to_cells(&self, runs: Vec<TileRun>) -> Result<Vec<TileRun>, SymbolicError> {
        runs.into_iter()
            .map(|(tile, count)| Ok((tile, count.try_mul(self.tile_width.into())?)))
            .collect()
    }

    /// Returns the next tile, given the tiles `inputs` at the nonzero delays.
    fn compute_tile(&mut self, inputs: &[TileId]) -> TileId {
        if let Some(&tile) = self.transition_cache.get(inputs) {
            return tile;
        }
        let mut cells: Vec<Cell> = Vec::with_capacity(self.tile_width);
        for i in 0..self.tile_width {
            let cells_at_delay =
                |delay: usize| if delay == 0 { &cells } else { &self.tiles[inputs[delay - 1]] };
            let read_option =
                |&(delay, cell_offset): &(usize, usize)| match i.checked_sub(cell_offset) {
                    Some(i) => cells_at_delay(delay)[i],
                    None => cells_at_delay(delay + 1)[i + self.tile_width - cell_offset],
                };
            let values =
                |strip: usize| self.moves.iter().map(read_option).map(move |cell| cell[strip]);
            let g0 = mex(values(0));
            let pass =
                self.first_pass.map(|first| (read_option(&first)[0] != ABSENT).then_some(g0));
            cells.push([g0, pass.map_or(0, |pass| mex(values(1).chain(pass)))]);
        }
        // Computing a cell costs less than looking up a run.
        self.step_count += self.tile_width * self.moves.len() / 2;
        let tile = self.intern_tile(cells);
        self.transition_cache.insert(inputs.to_vec(), tile);
        tile
    }

    /// Computes the stride after `window`. Calls `emit` with each constraint `p ≥ 0` that the
    /// result requires.
    pub fn compute_stride(
        &mut self,
        window: &[TileRun],
        mut emit: impl FnMut(Poly),
    ) -> Result<Stride, TilingError> {
        let mut sequence = TileSequence::new(window);
        let start = sequence.end();
        // For each nonzero delay, the index of the run that it reads.
        let mut run_indices = vec![0; self.delays.len() - 1];
        let mut inputs = run_indices.clone();
        self.step_count += window.len();
        loop {
            let (x, last) = (sequence.end(), sequence.tiles.len() - 1);
            self.step_count += run_indices.len();
            for ((run, input), &delay) in
                run_indices.iter_mut().zip(&mut inputs).zip(&self.delays[1..])
            {
                *run = sequence.find_run(*run, x - delay);
                *input = sequence.tiles[*run];
            }
            let tile = self.compute_tile(&inputs);
            let extends_last_run = tile == sequence.tiles[last];
            let iter_delayed_positions =
                || run_indices.iter().zip(&self.delays[1..]).map(|(&run, &delay)| (run, x - delay));
            // The same tile repeats until a delay leaves its run. A delay in the last run never
            // does.
            let remaining_lengths = iter_delayed_positions()
                .filter(|&(run, _)| run < last)
                .map(|(run, y)| sequence.boundaries[run + 1] - y);
            let Some(count) =
                (if extends_last_run { remaining_lengths.min() } else { Some(Poly::ONE) })
            else {
                let mut runs = sequence.runs_from(start);
                runs.push((tile, Poly::ONE));
                return Ok(Stride {
                    runs: self.convert_lengths_to_cells(runs)?,
                    next_window: None,
                });
            };
            emit(count - Poly::ONE);
            for (run, y) in iter_delayed_positions() {
                emit(y - sequence.boundaries[run]);
                emit(sequence.boundaries[run + 1] - y - if run < last { count } else { Poly::ONE });
            }
            if extends_last_run {
                sequence.boundaries[last + 1] = x + count;
            } else if x > start && (x - sequence.boundaries[last]).is_unbounded() {
                let (oldest, y) =
                    iter_delayed_positions().next_back().expect("there must be a nonzero delay");
                emit(sequence.boundaries[oldest + 1] - y - Poly::ONE);
                let pairs = self.tiles[tile].iter().zip(&self.tiles[sequence.tiles[last]]);
                let matching_cells = pairs.take_while(|(a, b)| a == b).count();
                let mut runs = self.convert_lengths_to_cells(sequence.runs_from(start))?;
                runs.last_mut().into_iter().for_each(|run| run.1 = run.1 + matching_cells.into());
                return Ok(Stride {
                    runs,
                    next_window: Some(self.shift_window(
                        sequence.runs_from(y),
                        matching_cells,
                        emit,
                    )),
                });
            } else {
                sequence.tiles.push(tile);
                sequence.boundaries.push(x + count);
                let short_run_count = sequence.tiles.len() - window.len();
                Resource::ShortRuns.check_limit(short_run_count, MAX_SHORT_RUNS)?;
                if short_run_count >= MIN_RUNS_FOR_REPETITION && short_run_count.is_power_of_two() {
                    self.check_short_run_repetition(&sequence.runs_from(start))?;
                }
            }
        }
    }

    /// Fails with [`TilingError::NeedsWiderTiles`] if many constant-length runs of `runs` are
    /// periodic.
    pub fn check_short_run_repetition(&self, runs: &[TileRun]) -> Result<(), TilingError> {
        for short_runs in runs
            .split(|run| run.1.as_constant().is_none())
            .filter(|runs| runs.len() >= MIN_RUNS_FOR_REPETITION)
        {
            let middle = &short_runs[short_runs.len() / 4..short_runs.len() * 7 / 8];
            let period = compute_prefix_periods(middle).last().unwrap_or(1);
            let count_tiles = |runs: &[TileRun]| {
                runs.iter().map(|run| run.1).sum::<Poly>().clamp_to_usize(1 << 30)
            };
            if middle.len() >= 3 * period
                && count_tiles(middle).saturating_mul(self.tile_width) > self.max_constant_gap
            {
                return Err(TilingError::NeedsWiderTiles(count_tiles(&middle[..period])));
            }
        }
        Ok(())
    }
}

/// Runs of tiles with their boundaries, measured in tiles.
struct TileSequence {
    tiles: Vec<TileId>,
    /// The start of each run, followed by the end of the last.
    boundaries: Vec<Poly>,
}

impl TileSequence {
    fn new(runs: &[TileRun]) -> Self {
        let mut boundaries = vec![Poly::ZERO];
        runs.iter().for_each(|run| boundaries.push(boundaries[boundaries.len() - 1] + run.1));
        Self { tiles: runs.iter().map(|run| run.0).collect(), boundaries }
    }

    fn end(&self) -> Poly {
        self.boundaries[self.tiles.len()]
    }

    /// Returns the index of the run that contains `x`, searching forwards from index `run`.
    fn find_run(&self, mut run: usize, x: Poly) -> usize {
        while self.boundaries[run + 1] <= x {
            run += 1;
        }
        run
    }

    /// The runs from `x` on.
    fn runs_from(&self, x: Poly) -> Vec<TileRun> {
        let first = self.boundaries.partition_point(|&boundary| boundary <= x) - 1;
        let run =
            |run: usize| (self.tiles[run], self.boundaries[run + 1] - self.boundaries[run].max(x));
        (first..self.tiles.len()).map(run).collect()
    }
}
