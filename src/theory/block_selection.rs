//! Selects the blocks that describe one game: the paper's, or those found by factorization.

use super::analysis::Analysis;
use super::blocks::Blocks;
use super::paper;

impl Blocks {
    /// Returns the blocks of the main strip: the paper's if they match, and otherwise a
    /// factorization of the values, provided that repetitions cover at least half of them.
    ///
    /// ```
    /// use nimscope::game::{Game, PassRule};
    /// use nimscope::theory::{Analysis, Blocks};
    ///
    /// let analysis = Analysis::new(Game::new([1, 100], PassRule::Nonempty)?);
    /// let blocks = Blocks::of(&analysis).unwrap();
    /// assert!(blocks.cycle.iter().any(|block| block.word.len() == 2 && block.copies.value > 40));
    /// # Ok::<(), nimscope::game::GameError>(())
    /// ```
    pub fn of(analysis: &Analysis) -> Option<Self> {
        let strip = analysis.game().pass_rule().main_strip();
        paper::blocks(analysis).or_else(|| Self::from_sequence(analysis.strip(strip)))
    }
}
