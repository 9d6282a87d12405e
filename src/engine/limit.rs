//! The bound on the cost of a search.

use super::stream;
use crate::game::Game;
use num_integer::Integer;

/// The maximum cells that one strip may store, with each run counted as its cost in cells.
pub(crate) const MAX_STORED_CELLS: u64 = 1 << 25;
/// The default limit has the cost of this many heaps of a game with this many moves.
const REFERENCE_HEAP_COUNT: u64 = 1 << 32;
const REFERENCE_MOVE_COUNT: usize = 5;

/// The maximum number of heaps that a search computes individually. A run counts as a few hundred
/// heaps regardless of its length, and a common factor of the moves is divided out first, so the
/// limit does not determine the last heap reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Limit(pub u64);

/// The decoded form of a [`Limit`], whose public field encodes the default as `u64::MAX`.
enum LimitKind {
    /// Derived from the cost of the game's moves.
    Auto,
    /// An explicit heap count, from 1 to [`Limit::MAX`].
    Heaps(u64),
}

impl Limit {
    /// A heap count that takes a few seconds: 2^32 for five small moves. The cost is estimated and
    /// not timed, so the result is the same on every machine.
    pub const DEFAULT: Self = Self(u64::MAX);
    /// The maximum heap count. Sets with large or many moves reach the memory bound earlier.
    pub const MAX: Self = Self(1 << 40);

    fn kind(self) -> LimitKind {
        match self {
            Self::DEFAULT => LimitKind::Auto,
            Self(heaps) => LimitKind::Heaps(heaps.clamp(1, Self::MAX.0)),
        }
    }

    /// The number of heaps that a search of `game` may compute individually. A common factor of the
    /// moves can split a game into two searches: each then gets this many heaps, and they share the
    /// cost of the default limit.
    pub fn heaps(self, game: &Game) -> u64 {
        let (moves, stream_count) = (reduce_moves(game).1, list_first_passes(game).len());
        let heaps = match self.kind() {
            LimitKind::Auto => {
                // About half of the possible Grundy values occur, which sets the plane group count.
                let estimate_cost = |move_count: usize| {
                    stream::estimate_word_cost(move_count) * (1 + move_count as u64 / 12)
                };
                let total_heaps = REFERENCE_HEAP_COUNT * estimate_cost(REFERENCE_MOVE_COUNT)
                    / estimate_cost(moves.len().max(REFERENCE_MOVE_COUNT));
                (total_heaps / stream_count as u64).max(MAX_STORED_CELLS)
            }
            LimitKind::Heaps(heaps) => heaps,
        };
        heaps.min(stream::compute_max_heap_count(&moves, stream_count).max(MAX_STORED_CELLS))
    }

    /// The next larger limit to try for `game`, or `None` if the memory bound allows none.
    pub fn further(self, game: &Game) -> Option<Self> {
        let heaps = self.heaps(game);
        let further = Self((8 * heaps).max(Self::DEFAULT.heaps(game))).heaps(game);
        (further > heaps).then_some(Self(further))
    }

    /// As [`further`](Self::further), after a search of `game` that computed `known_len` heaps.
    /// Runs can extend far past the limit, so this skips limits that would end at the same heap.
    pub fn find_further(self, game: &Game, known_len: u64) -> Option<Self> {
        let can_store_more = self.heaps(game) < MAX_STORED_CELLS;
        std::iter::successors(self.further(game), |limit| limit.further(game))
            .find(|limit| can_store_more || limit.get_end_heap(game) > known_len)
    }

    /// The heap of `game` that a search reaches without runs: [`heaps`](Self::heaps) times the
    /// common factor of the moves.
    pub(crate) fn get_end_heap(self, game: &Game) -> u64 {
        self.heaps(game).saturating_mul(compute_scale_factor(game))
    }
}

/// Returns the scale factor of `game`, and its moves divided by that factor.
pub(super) fn reduce_moves(game: &Game) -> (u64, Vec<u64>) {
    match compute_scale_factor(game) {
        1 => (1, game.moves().into()),
        factor => (factor, game.moves().iter().map(|s| s / factor).collect()),
    }
}

/// The greatest common divisor of the moves, or 1 if that is 2. `Scaled::combine_cycles` cannot
/// find the least period for a factor of 2.
fn compute_scale_factor(game: &Game) -> u64 {
    let extend_gcd = |gcd: u64, s: &u64| Some(s.gcd(&gcd)).filter(|&gcd| gcd > 2);
    game.moves().iter().try_fold(0, extend_gcd).unwrap_or(1)
}

/// The minimum index `x / scale_factor` at which the pass is legal, for residue 0 and, if it
/// differs, for all other residues. Each entry needs its own search.
pub(super) fn list_first_passes(game: &Game) -> Vec<Option<u64>> {
    let scale_factor = compute_scale_factor(game);
    let first_pass =
        |residue| Some(game.first_pass()?.saturating_sub(residue).div_ceil(scale_factor));
    let mut first_passes = vec![first_pass(0), first_pass(1.min(scale_factor - 1))];
    first_passes.dedup();
    first_passes
}
