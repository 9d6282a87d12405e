//! Computes the Grundy sequences of a game, and proves their cycles.
//!
//! There are three engines. The small engine solves games with small moves and an early cycle. Any
//! other game starts in the run-length engine, which stores its strips as runs. A long, irregular
//! game restarts in the stream engine, which stores only checkpoints.
//!
//! All prove a cycle when a window of max S consecutive values repeats; for G(x,1), only at a
//! distance that is also a period of G(x,0).

mod limit;
mod residue;
mod rolling_hash;
mod run_length;
mod small;
mod solution;
mod stream;

pub use limit::Limit;
pub(crate) use small::SmallSolution;
pub(crate) use solution::{ResumeState, Solution};

use crate::game::{Game, Strip};
use crate::keyed::Keyed;
use crate::sequence::{MAX_SEARCH_HEAP, Sequence};
use crate::task::{self, TaskContext};

/// Computes the strips of `game`, with their least cycles if those are found within `limit`. For
/// outcomes, marks or time slicing, see [`Search`](crate::theory::Search).
///
/// ```
/// use nimscope::engine::{Limit, strips};
/// use nimscope::game::{Game, PassRule};
///
/// let game = Game::new([2, 7, 9], PassRule::Nonempty)?;
/// let strips = strips(&game, Limit::DEFAULT);
/// let periods = game.strips().iter().map(|&strip| strips[strip].cycle().unwrap().period);
/// assert!(periods.eq([15, 30]));
/// # Ok::<(), nimscope::game::GameError>(())
/// ```
pub fn strips(game: &Game, limit: Limit) -> Keyed<Strip, Sequence> {
    task::block_on(Solution::search(game, limit, MAX_SEARCH_HEAP, &mut TaskContext::default()))
        .strips
}
