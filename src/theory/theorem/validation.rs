//! Validates a fit at n far beyond the games that it was fitted to.

use super::computed::compute_game;
use super::{Computed, Fit, Guess, Length, Question, Theorem};
use crate::engine::Limit;
use crate::game::Strip;
use crate::task::TaskContext;
use crate::theory::blocks::Class;
use crate::theory::meter::get_elapsed_time;
use std::time::Duration;

/// The number of far samples at which a guess must hold.
pub const FAR_SAMPLE_COUNT: usize = 12;
/// Counterexamples are sought up to this multiple of the n at which the far samples start.
const SCAN_FACTOR: u64 = 4;
/// The largest n at which far samples may start. It keeps their arithmetic within 64 bits.
const MAX_START: u64 = 1 << 56;
/// The search limit for each game. Doubling n multiplies a cubic period by 8.
const VALIDATION_SEARCH_LIMIT: Limit = Limit(1 << 26);

/// Tests the fits of one open class. Each game is computed once.
pub(super) struct Validator<'a> {
    question: &'a Question,
    /// The minimum n of a far sample.
    start: u64,
    /// The elapsed time at which no further game is computed.
    deadline: Duration,
    /// A cache of computed games, ascending by n.
    games: Vec<Computed>,
}

impl<'a> Validator<'a> {
    /// A validator for fits to `games`, the first members of `class`. `None` if there are too few
    /// of them, or if the far samples would start above [`MAX_START`].
    pub fn new(theorem: &'a Theorem, class: Class, games: &[Computed]) -> Option<Self> {
        let [first, second, .., last] = games else { return None };
        // No constant move exceeds a game's largest move, and a growing move gains at least 1 from
        // one game to the next. At `start` it is therefore over twice every constant move.
        let largest_move = *first.game.moves().last()?;
        let game_spacing = (second.n - first.n) / class.modulus * theorem.spacing;
        let beyond_constants = largest_move.checked_mul(2 * game_spacing)?.checked_add(first.n)?;
        let (question, start) = (&theorem.question, beyond_constants.max(2 * last.n));
        (start <= MAX_START).then_some(Self {
            question,
            start,
            deadline: Duration::MAX,
            games: Vec::new(),
        })
    }

    /// Returns the `candidates` that hold at all their far samples and have no counterexample. Both
    /// checks together may spend `budget`, and the second at most half of it.
    pub async fn validate_fits(
        mut self,
        candidates: Vec<(Strip, Length, Fit)>,
        budget: Duration,
        context: &mut TaskContext,
    ) -> Vec<Guess> {
        self.deadline = get_elapsed_time(context) + budget;
        let mut confirmed = Vec::new();
        for (strip, length, fit) in candidates {
            let far_class = fit.class.starting_at(self.start);
            let far_samples = std::array::from_fn(|index| far_class.skip(index as u64).from);
            let guess = Guess { strip, length, fit, far_samples };
            if self.holds_at_far_samples(&guess, context).await {
                confirmed.push(guess);
            }
        }
        self.deadline = self.deadline.min(get_elapsed_time(context) + budget / 2);
        let mut guesses = Vec::new();
        for guess in confirmed {
            if !self.has_counterexample(&guess, context).await {
                guesses.push(guess);
            }
        }
        guesses
    }

    /// A sample that cannot be evaluated counts as a failure.
    async fn holds_at_far_samples(&mut self, guess: &Guess, context: &mut TaskContext) -> bool {
        for n in guess.far_samples {
            if self.evaluate_guess(guess, n, context).await != Some(true) {
                return false;
            }
        }
        true
    }

    /// Scans the members after the fitted ones, up to the first that cannot be evaluated. A large
    /// constant move causes sparse failures, which a few samples miss.
    async fn has_counterexample(&mut self, guess: &Guess, context: &mut TaskContext) -> bool {
        let Fit { class, to, .. } = guess.fit;
        for n in (to + class.modulus..=SCAN_FACTOR * self.start).step_by(class.modulus as usize) {
            match self.evaluate_guess(guess, n, context).await {
                Some(true) => {}
                result => return result.is_some(),
            }
        }
        false
    }

    /// Returns whether `guess` holds at `n`, or `None` if `n` gives no game, no loop is found
    /// within [`VALIDATION_SEARCH_LIMIT`], or the deadline has passed.
    async fn evaluate_guess(
        &mut self,
        guess: &Guess,
        n: u64,
        context: &mut TaskContext,
    ) -> Option<bool> {
        let index = match self.games.binary_search_by_key(&n, |game| game.n) {
            Ok(index) => index,
            Err(_) if get_elapsed_time(context) >= self.deadline => return None,
            Err(index) => {
                self.games.insert(
                    index,
                    compute_game(self.question, n, VALIDATION_SEARCH_LIMIT, context).await?,
                );
                index
            }
        };
        let cycle = self.games[index].cycles[guess.strip]?;
        Some(guess.fit.formula.at(n) == Some(guess.length.of(cycle)))
    }
}
