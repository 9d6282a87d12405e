//! Evaluates a proved case at one n, in a time that does not depend on n.

use super::{Case, Theorem};
use crate::game::{Game, MAX_HEAP};
use crate::keyed::Keyed;
use crate::sequence::{BandedSequence, RowPower};
use crate::theory::analysis::Analysis;
use crate::theory::blocks::{BlockWord, Factor, Power};
use crate::theory::checker::Claim;

impl Theorem {
    /// The analysis of the game at `n`, read from the case that covers `n`, for heaps up to 10^18.
    /// A loop that ends past that heap is not reported.
    ///
    /// Each period is proved to be the least at this `n`. Returns `None` if that proof fails, if no
    /// case covers `n`, or if `n` gives no game.
    ///
    /// ```
    /// use nimscope::game::{Bindings, PassRule, Strip};
    /// use nimscope::theory::derive::{Question, derive};
    ///
    /// let family = "{n, 2n+1, 3n+1}".parse()?;
    /// let theorem = derive(Question::new(family, 'n', &Bindings::new(), PassRule::Nonempty));
    /// let n = 10_000_000;
    /// let analysis = theorem.analysis(n).unwrap();
    /// assert_eq!(analysis.strip(Strip::G1).cycle().unwrap().period, 4 * n * n + 3 * n);
    /// # Ok::<(), nimscope::game::NotationError>(())
    /// ```
    pub fn analysis(&self, n: u64) -> Option<Analysis> {
        instantiate_claim(self.case(n)?.claim(), self.question.game(n).ok()?, n)
    }

    /// Like [`analysis`](Self::analysis), but only if the case [has bands](Case::has_bands).
    pub(crate) fn build_banded_analysis(&self, n: u64) -> Option<Analysis> {
        self.case(n)?.has_bands().then(|| self.analysis(n))?
    }
}

impl Case {
    /// Whether a strip has a band. The engine then needs at least one run for each of its rows;
    /// without bands, its cost does not depend on n.
    fn has_bands(&self) -> bool {
        let mut factors =
            self.claim().strips.values().flat_map(|word| word.preperiod.iter().chain(&word.cycle));
        factors.any(|factor| matches!(factor, Factor::Band(_)))
    }
}

/// The analysis of `game` from a proved `claim`. `game` must be the family's game at `n`, a member
/// of the claim's class.
pub(super) fn instantiate_claim(claim: &Claim, game: Game, n: u64) -> Option<Analysis> {
    let strips = instantiate_words(&claim.strips, n)?;
    let outcomes = instantiate_words(&claim.outcomes, n)?;
    Some(Analysis::from_banded(game, strips, outcomes, instantiate_words(&claim.marks, n)?))
}

fn instantiate_words<K: Copy + PartialEq>(
    words: &Keyed<K, BlockWord>,
    n: u64,
) -> Option<Vec<(K, BandedSequence)>> {
    words
        .iter()
        .map(|(key, word)| Some((key, instantiate_word(word, n).minimize_cycle()?)))
        .collect()
}

fn instantiate_word(word: &BlockWord, n: u64) -> BandedSequence {
    // The checker proved that every exponent is a non-negative integer, so `at` fails only on
    // overflow, or in a band without rows.
    let instantiate_power = |Power { word, copies, drift }: &Power| RowPower {
        word: word.clone(),
        copies: copies.at(n).unwrap_or(u64::MAX),
        drift: *drift,
    };
    let bands = word.preperiod.iter().chain(&word.cycle).map(|factor| {
        let row_count = match factor {
            Factor::Band(band) => band.rows.at(n).unwrap_or(u64::MAX),
            Factor::Power(_) => 1,
        };
        (row_count, factor.powers().iter().map(instantiate_power).collect())
    });
    let cycle = word
        .cycle_at(n)
        .filter(|cycle| cycle.preperiod.saturating_add(cycle.period) <= MAX_HEAP + 1);
    BandedSequence::new(bands, cycle)
}
