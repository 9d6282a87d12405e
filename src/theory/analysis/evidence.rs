//! The window that proves a loop.

use super::Analysis;
use crate::game::{Strip, Value};
use num_integer::Integer;
use std::iter;

/// A window of max S heaps whose values recur later. They determine all following values, so the
/// strip is periodic from there.
///
/// G(x,1) also depends on G(x,0), so its window holds the values of both strips, and starts after
/// both pre-periods.
///
/// ```
/// use nimscope::game::{Game, PassRule, Strip};
/// use nimscope::theory::Analysis;
///
/// let analysis = Analysis::new(Game::new([2, 4, 7], PassRule::Nonempty)?);
/// let evidence = analysis.evidence(Strip::G0).unwrap();
/// assert_eq!((evidence.start, evidence.again, evidence.length), (8, 11, 7));
/// assert!(evidence.values(Strip::G0).eq([1, 0, 2, 1, 0, 2, 1]));
/// # Ok::<(), nimscope::game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evidence<'a> {
    /// The window's first heap.
    pub start: u64,
    /// The first heap of its next occurrence.
    pub again: u64,
    /// The window's length in heaps: max S.
    pub length: u64,
    /// The strips whose values it holds, G(x,0) first.
    pub strips: Vec<Strip>,
    analysis: &'a Analysis,
}

impl Evidence<'_> {
    /// Iterates over the window's `length` values in one of its [`strips`](Self::strips).
    ///
    /// # Panics
    /// If the game does not have `strip`.
    pub fn values(&self, strip: Strip) -> impl Iterator<Item = Value> {
        let values = self.analysis.strip(strip).values_from(self.start);
        (0..self.length).zip(values).map(|(_, value)| value)
    }
}

impl Analysis {
    /// Returns the earliest window that proves the loop of `strip`, if the loop was found.
    ///
    /// # Panics
    /// If the game does not have `strip`.
    pub fn evidence(&self, strip: Strip) -> Option<Evidence<'_>> {
        let strips: Vec<_> = strip.after_pass().into_iter().chain(iter::once(strip)).collect();
        let (mut start, mut distance) = (0, 1);
        for &strip in &strips {
            let cycle = self.strip(strip).cycle()?;
            (start, distance) = (start.max(cycle.preperiod), distance.lcm(&cycle.period));
        }
        let length = self.game().max_move();
        Some(Evidence { start, again: start + distance, length, strips, analysis: self })
    }
}
