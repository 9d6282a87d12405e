//! Unproved results for the open classes: computed games, and formulas fitted to them.

use super::computed::{SMALL_SEARCH, compute_game};
use super::validation::Validator;
use super::{Computed, Fit, Guess, Length, Question, Theorem, fit};
use crate::engine::Limit;
use crate::game::Strip;
use crate::task::TaskContext;
use crate::theory::blocks::Class;
use crate::theory::meter::{get_elapsed_time, record_elapsed_time};
use std::time::Duration;

/// The maximum number of games listed as samples of the open classes.
const MAX_SAMPLES: usize = 24;
/// The number of consecutive n from which samples are selected.
const SAMPLE_SEARCH_RANGE: u64 = 2000;
/// The total number of members of a class computed before each fitting attempt.
const MEMBER_COUNT_SCHEDULE: [u64; 4] = [24, 48, 96, 192];
/// The search limit for each fitted game.
const FIT_SEARCH_LIMIT: Limit = Limit(1 << 23);
/// The estimated time allowed for computing fitted games. Validation has an equal budget.
const TIME_BUDGET: Duration = Duration::from_secs(1);
/// The budget is divided by the number of open classes, but at most by this, so that the first
/// classes get enough points to fit.
const MAX_BUDGET_DIVISOR: usize = 16;
/// The estimated time to fit one point.
const FIT_TIME_PER_POINT: Duration = Duration::from_micros(3);

/// Fills the `guesses`, `unfitted` and `samples` of `theorem`.
pub(super) async fn add_guesses(theorem: &mut Theorem, context: &mut TaskContext) {
    let classes: Vec<_> = theorem.open.iter().map(|open| open.class).collect();
    let class_budget = TIME_BUDGET / classes.len().clamp(1, MAX_BUDGET_DIVISOR) as u32;
    let (deadline, mut games) = (get_elapsed_time(context) + 2 * TIME_BUDGET, Vec::new());
    for &class in &classes {
        let budget = class_budget.min(deadline.saturating_sub(get_elapsed_time(context)) / 2);
        games.extend(guess_class(theorem, class, budget, context).await);
    }
    theorem.guesses.sort_by_key(|Guess { strip, length, fit, .. }| {
        (*strip, *length, fit.class.modulus, fit.class.residue())
    });
    theorem.unfitted.sort();
    theorem.unfitted.dedup();

    let sample_range = theorem.first..theorem.first + SAMPLE_SEARCH_RANGE;
    for n in sample_range.filter(|&n| classes.iter().any(|class| class.contains(n))) {
        theorem.samples.extend(match games.iter().find(|game| game.n == n) {
            Some(game) => Some(game.clone()),
            None => compute_game(&theorem.question, n, SMALL_SEARCH, context).await,
        });
        if theorem.samples.len() == MAX_SAMPLES {
            break;
        }
    }
}

/// Fits formulas to the unproved lengths in `class`, and keeps those that pass validation. Fitting
/// and validation may each spend `budget`. Returns the fitted games.
async fn guess_class(
    theorem: &mut Theorem,
    class: Class,
    budget: Duration,
    context: &mut TaskContext,
) -> Vec<Computed> {
    let is_g0_proved = (theorem.without_pass.as_ref())
        .is_some_and(|theorem| !theorem.open.iter().any(|open| open.class.intersects(class)));
    let strips = theorem.question.pass_rule.strips().iter();
    let strips = strips.filter(|&&strip| strip != Strip::G0 || !is_g0_proved);
    let targets: Vec<_> =
        strips.flat_map(|&strip| Length::BOTH.map(|length| (strip, length))).collect();

    let (games, candidates) = fit_class(&theorem.question, class, &targets, budget, context).await;
    let candidates = (targets.iter().zip(candidates))
        .flat_map(|(&(strip, length), fits)| fits.into_iter().map(move |fit| (strip, length, fit)));
    let candidates = candidates.collect();
    let guesses = match Validator::new(theorem, class, &games) {
        Some(validator) => validator.validate_fits(candidates, budget, context).await,
        None => Vec::new(),
    };
    for target in targets {
        let target_guesses = guesses.iter().filter(|guess| (guess.strip, guess.length) == target);
        let fits: Vec<_> = target_guesses.map(|guess| guess.fit).collect();
        theorem.unfitted.extend((!covers_games(&fits, &games)).then_some(target));
    }
    theorem.guesses.extend(guesses);
    games
}

/// Computes successive members of `class` until each of `targets` has fits that cover them all, or
/// `budget` is exhausted. Returns the games, and the fits of each target.
async fn fit_class(
    question: &Question,
    class: Class,
    targets: &[(Strip, Length)],
    budget: Duration,
    context: &mut TaskContext,
) -> (Vec<Computed>, Vec<Vec<Fit>>) {
    let (mut games, mut candidates) = (Vec::new(), vec![Vec::new(); targets.len()]);
    let (deadline, mut m) = (get_elapsed_time(context) + budget, 0);
    for member_count in MEMBER_COUNT_SCHEDULE {
        let is_complete = candidates.iter().all(|fits| covers_games(fits, &games));
        if is_complete || get_elapsed_time(context) >= deadline {
            break;
        }
        while m < member_count && get_elapsed_time(context) < deadline {
            games.extend(
                compute_game(question, class.skip(m).from, FIT_SEARCH_LIMIT, context).await,
            );
            m += 1;
        }
        // An earlier fit may fail for the new games, so all targets are refitted.
        for (&(strip, length), fits) in targets.iter().zip(&mut candidates) {
            record_elapsed_time(context, FIT_TIME_PER_POINT * games.len() as u32).await;
            let to_point =
                |game: &Computed| (game.n, game.cycles[strip].map(|cycle| length.of(cycle)));
            let points: Vec<_> = games.iter().map(to_point).collect();
            *fits = fit::fit_by_residue(question.letter, class, &points);
        }
    }
    (games, candidates)
}

/// Returns whether `fits` is non-empty and each of `games` has the residue of some fit.
fn covers_games(fits: &[Fit], games: &[Computed]) -> bool {
    !fits.is_empty() && games.iter().all(|game| fits.iter().any(|fit| fit.class.is_beside(game.n)))
}
