//! Two heaps with one shared pass, on a square grid.
//!
//! The shared pass couples the heaps, so G(x,y,1) is not a nim-sum and each cell needs its own mex.

use crate::game::{Game, Value, mex};
use crate::task::{Task, TaskContext};
use std::ops::Range;

/// The Grundy values of a game on two heaps x and y, both below a given size. A move subtracts from
/// either heap, and the two share one pass. Nothing is known beyond the grid.
///
/// Values are `u16`, since two heaps have twice the options of one and can exceed 255.
///
/// ```
/// use nimscope::game::{Game, PassRule};
/// use nimscope::theory::TwoHeaps;
///
/// let grid = TwoHeaps::new(Game::new([2, 12, 14], PassRule::Nonempty)?, 100)?;
/// assert_eq!((grid.g0(14, 0), grid.g1(14, 0)), (Some(3), Some(4)));
/// assert_eq!(grid.g1(100, 0), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TwoHeaps {
    game: Game,
    /// G(x,0) of one heap.
    single_heap_values: Vec<Value>,
    /// The values of the main strip, in row-major order.
    values: Vec<u16>,
    max_value: u16,
}

/// A size of 0, or one above [`TwoHeaps::MAX_SIZE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the size must be from 1 to {}", TwoHeaps::MAX_SIZE)]
pub struct SizeError;

impl TwoHeaps {
    /// The maximum size. A grid of this size takes 32 MB.
    pub const MAX_SIZE: u64 = 4000;

    /// Computes the values for 0 ≤ x, y < `size`.
    pub fn new(game: Game, size: u64) -> Result<Self, SizeError> {
        Ok(Self::create_task(game, size)?.run_to_completion())
    }

    /// Like [`new`](Self::new), but calls `report` with the completed fraction about every
    /// millisecond.
    pub fn with_progress(
        game: Game,
        size: u64,
        mut report: impl FnMut(f64),
    ) -> Result<Self, SizeError> {
        let mut task = Self::create_task(game, size)?;
        loop {
            match task.step() {
                Some(grid) => return Ok(grid),
                None => report(task.progress()),
            }
        }
    }

    pub(crate) fn create_task(game: Game, size: u64) -> Result<Task<Self>, SizeError> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            return Err(SizeError);
        }
        Ok(Task::new(move |context| Self::compute(game, size as usize, context)))
    }

    async fn compute(game: Game, size: usize, mut context: TaskContext) -> Self {
        let moves: Vec<_> =
            game.moves().iter().filter(|&&s| s < size as u64).map(|&s| s as usize).collect();
        let mut single_heap_values = Vec::with_capacity(size);
        for x in 0..size as u64 {
            single_heap_values
                .push(mex(game.options(x).map(|option| single_heap_values[option as usize])));
        }
        let values = Vec::with_capacity(size * size);
        let mut grid = Self { game, single_heap_values, values, max_value: 0 };
        context.set_progress_total((size * (size + 1) / 2) as u64);
        for y in 0..size {
            let cost_nanos = if grid.game.pass_rule().has_pass() {
                grid.push_row(y, &moves);
                (size - y) * (4 + 3 * moves.len()) + 3 * y
            } else {
                let g0 = &grid.single_heap_values;
                grid.values.extend(g0.iter().map(|g| u16::from(g ^ g0[y])));
                size
            };
            let new_values = &grid.values[y * size + y..];
            grid.max_value = new_values.iter().fold(grid.max_value, |max, &value| max.max(value));
            context.advance_progress((size - y) as u64);
            context.record_cost(cost_nanos as u64).await;
        }
        grid
    }

    /// Appends G(x,y,1) for every x. By symmetry, values with x < y are copied from column y of
    /// earlier rows.
    fn push_row(&mut self, y: usize, moves: &[usize]) {
        let size = self.single_heap_values.len();
        self.values.resize((y + 1) * size, 0);
        let (earlier_rows, row) = self.values.split_at_mut(y * size);
        for x in 0..y {
            row[x] = earlier_rows[x * size + y];
        }
        let mut options = OptionValueSets::new(size, 2 * moves.len() + 1);
        for &s in moves.iter().take_while(|&&s| s <= y) {
            let earlier = &earlier_rows[(y - s) * size..][..size];
            for (x, &value) in (y..).zip(&earlier[y..]) {
                options.insert(x, value);
            }
        }
        // From x = y on, x is the larger heap, which decides whether the pass is allowed.
        let first_pass =
            self.game.first_pass().map_or(size as u64, |heap| heap.clamp(y as u64, size as u64));
        for x in first_pass as usize..size {
            options.insert(x, (self.single_heap_values[x] ^ self.single_heap_values[y]).into());
        }
        let first = y.saturating_sub(moves.last().copied().unwrap_or(0));
        for (x, value) in (first..size).zip(&mut row[first..]) {
            if x >= y {
                *value = options.mex(x);
            }
            for &s in moves {
                if x + s >= size {
                    break;
                }
                options.insert(x + s, *value);
            }
        }
    }

    /// The game that is played on each heap.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of columns, and of rows.
    pub fn size(&self) -> u64 {
        self.single_heap_values.len() as u64
    }

    /// G(x,y,0), with the pass used: G(x,0) xor G(y,0). `None` beyond the grid.
    pub fn g0(&self, x: u64, y: u64) -> Option<u16> {
        (x.max(y) < self.size()).then(|| {
            (self.single_heap_values[x as usize] ^ self.single_heap_values[y as usize]).into()
        })
    }

    /// G(x,y,1), with the pass available. `None` beyond the grid, or if the game has no pass.
    pub fn g1(&self, x: u64, y: u64) -> Option<u16> {
        self.value(x, y).filter(|_| self.game.pass_rule().has_pass())
    }

    /// The value at the start of play: G(x,y,1), or G(x,y,0) if the game has no pass.
    pub fn value(&self, x: u64, y: u64) -> Option<u16> {
        (x.max(y) < self.size()).then(|| self.values[(y * self.size() + x) as usize])
    }

    /// The largest [`value`](Self::value) in the grid.
    pub fn max_value(&self) -> u16 {
        self.max_value
    }

    /// Whether the pass is allowed at (x, y), which it is if either heap alone allows it.
    pub fn may_pass(&self, x: u64, y: u64) -> bool {
        self.game.first_pass().is_some_and(|first| x.max(y) >= first)
    }

    /// Iterates over the positions that one subtraction reaches from (x, y): first from x, then
    /// from y.
    pub fn options(&self, x: u64, y: u64) -> impl Iterator<Item = (u64, u64)> {
        let from_x = self.game.options(x).map(move |x| (x, y));
        from_x.chain(self.game.options(y).map(move |y| (x, y)))
    }

    /// Iterates over the values in `columns` of row `y`, each paired with its G(x,y,0).
    pub(crate) fn iter_row(
        &self,
        y: u64,
        columns: &Range<u64>,
    ) -> impl Iterator<Item = (u16, Value)> {
        let (y, columns) = (y as usize, columns.start as usize..columns.end as usize);
        let values = &self.values[y * self.single_heap_values.len()..][columns.clone()];
        let g0_of_y = self.single_heap_values[y];
        values
            .iter()
            .zip(&self.single_heap_values[columns])
            .map(move |(&value, g0_of_x)| (value, g0_of_x ^ g0_of_y))
    }
}

/// For each cell of a row, the set of its options' values so far.
struct OptionValueSets {
    cell_count: usize,
    /// Bit sets: one word per cell for the values 0 to 63, then one per cell for 64 to 127, and so
    /// on.
    bits: Vec<u64>,
}

impl OptionValueSets {
    /// Creates empty sets for `cell_count` cells. No value or mex may exceed `max_value`.
    fn new(cell_count: usize, max_value: usize) -> Self {
        Self { cell_count, bits: vec![0; cell_count * (max_value / 64 + 1)] }
    }

    #[inline(always)]
    fn insert(&mut self, x: usize, value: u16) {
        self.bits.as_mut_slice()[usize::from(value / 64) * self.cell_count + x] |=
            1 << (value % 64);
    }

    #[inline(always)]
    fn mex(&self, x: usize) -> u16 {
        let (bits, mut word_index) = (self.bits.as_slice(), 0);
        while bits[word_index * self.cell_count + x] == u64::MAX {
            word_index += 1;
        }
        64 * word_index as u16 + bits[word_index * self.cell_count + x].trailing_ones() as u16
    }
}
