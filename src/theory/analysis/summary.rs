//! The numbers that a census records for each game.

use super::Analysis;
use crate::engine::{Limit, SmallSolution};
use crate::game::{Game, Mark, Strip};
use crate::sequence::{Count, Cycle, MAX_SEARCH_HEAP, MarkStore};
use enum_map::EnumMap;

/// The cycles and mark counts of a game, without its values. An entry is empty if it is unknown, or
/// if the game does not have that strip or mark.
///
/// ```
/// use nimscope::game::{Game, PassRule, Strip};
/// use nimscope::theory::{Analysis, Limit, Summary};
///
/// let game = Game::new([2, 4, 7], PassRule::None)?;
/// let summary = Summary::from_small_game(&game, Limit::DEFAULT).unwrap();
/// assert_eq!(summary.cycles[Strip::G0].unwrap().period, 3);
/// assert_eq!(summary, Summary::from(&Analysis::new(game)));
/// # Ok::<(), nimscope::game::GameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The least cycle of each strip's values.
    pub cycles: EnumMap<Strip, Option<Cycle>>,
    /// The least cycle of each strip's outcomes.
    pub outcome_cycles: EnumMap<Strip, Option<Cycle>>,
    /// The number of heaps with each mark.
    pub mark_totals: EnumMap<Mark, Option<MarkTotal>>,
    /// The least heap with each mark.
    pub first_marks: EnumMap<Mark, Option<u64>>,
}

/// A proved number of marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkTotal {
    /// Exactly this many.
    Finite(u64),
    /// Some in every loop.
    Infinite,
}

impl Summary {
    /// The summary of a game with small moves and an early loop, at a fraction of the cost of its
    /// [`Analysis`]. Returns `None` for any other game, within microseconds, and for a low `limit`.
    #[inline(always)]
    pub fn from_small_game(game: &Game, limit: Limit) -> Option<Self> {
        let mut summary = Self::default();
        SmallSolution::solve(
            game.moves(),
            game.first_pass(),
            limit,
            MAX_SEARCH_HEAP,
            |solution| {
                for &strip in game.strips() {
                    summary.cycles[strip] = solution.cycles[strip];
                    summary.outcome_cycles[strip] = solution.outcome_cycles[strip];
                }
                for mark in game.marks() {
                    let bits = &solution.marks[mark];
                    let total = bits.count_finite().map_or(MarkTotal::Infinite, MarkTotal::Finite);
                    summary.mark_totals[mark] = Some(total);
                    summary.first_marks[mark] = bits.find_first_stored(0, 0);
                }
            },
        )?;
        Some(summary)
    }
}

impl From<&Analysis> for Summary {
    fn from(analysis: &Analysis) -> Self {
        let mut summary = Self::default();
        for &strip in analysis.game().strips() {
            summary.cycles[strip] = analysis.strip(strip).cycle();
            summary.outcome_cycles[strip] = analysis.outcome_cycle(strip);
        }
        for mark in analysis.game().marks() {
            let marks = analysis.marks(mark);
            summary.first_marks[mark] = marks.next(0);
            summary.mark_totals[mark] = match marks.count() {
                Count::Finite(count) => Some(MarkTotal::Finite(count)),
                Count::Recurring { .. } => Some(MarkTotal::Infinite),
                Count::SoFar { .. } => None,
            };
        }
        summary
    }
}
