//! Computes individual games of a family with the engine.

use super::{Computed, Question};
use crate::engine::{Limit, Solution};
use crate::sequence::MAX_SEARCH_HEAP;
use crate::task::TaskContext;
use crate::theory::meter::record_elapsed_time;
use enum_map::EnumMap;
use std::time::Duration;

/// The search limit for one game among many, such as an exception or a row of a figure.
pub const SMALL_SEARCH: Limit = Limit(1 << 18);
/// The estimated time to instantiate a game from its family and initialise its search.
const GAME_SETUP_TIME: Duration = Duration::from_micros(50);

/// Computes the cycles of the game at `n` within `limit`. Returns `None` if `n` gives no game.
pub(crate) async fn compute_game(
    question: &Question,
    n: u64,
    limit: Limit,
    context: &mut TaskContext,
) -> Option<Computed> {
    record_elapsed_time(context, GAME_SETUP_TIME).await;
    let game = question.game(n).ok()?;
    let strips = Solution::search(&game, limit, MAX_SEARCH_HEAP, context).await.strips;
    let cycles = EnumMap::from_fn(|strip| strips.get(strip)?.cycle());
    Some(Computed { n, game, cycles })
}
