//! Conjecture 3, and the scaling identity that extends its proof from a = 2 to every a.

use crate::common::{
    analyse_moves, compute_plain_cycle, compute_plain_mismatches, compute_plain_pass_matters,
    compute_plain_strips, generate_subsets,
};
use nimscope::game::{PassRule, Strip};
use nimscope::theory::conjectures::{Assertion, Failure, Part};

#[test]
fn each_part_fails_for_one_n_and_is_proved_for_the_rest() {
    let parts = Part::ALL.map(Part::decide);
    assert_eq!(parts.each_ref().map(|part| part.failing().unwrap()), [[2], [1], [2]]);
    let pass_idle = parts
        .map(|part| part.rulings.into_iter().find(|ruling| ruling.clause == Assertion::PassIdle));
    let create_failure = |n, x_for_1, x| vec![Failure { n, x, x_for_1: Some(x_for_1) }];
    let failures = [create_failure(2, 18, 36), create_failure(1, 6, 12), create_failure(2, 10, 20)];
    assert_eq!(pass_idle.map(|ruling| ruling.unwrap().failures), failures);
}

#[test]
fn rulings_match_reference() {
    for part in Part::ALL {
        let rulings = part.decide().rulings;
        for (a, n) in (1..=6).flat_map(|a| (1..=12).map(move |n| (a, n))) {
            let (game, threshold) =
                (part.game(a, n).unwrap(), a * (part.threshold.0 * n + part.threshold.1) + 1);
            let moves = game.moves();
            let [g0, g1] = compute_plain_strips(moves, PassRule::Nonempty, 30 * moves[2] as usize);
            let are_below_threshold = |heaps: Vec<u64>| heaps.iter().all(|&x| x < threshold);
            for ruling in &rulings {
                let holds = match ruling.clause {
                    Assertion::ReverseMex => compute_plain_mismatches(&g0, moves).is_empty(),
                    Assertion::PassIdle => {
                        are_below_threshold(compute_plain_pass_matters(&g1, moves))
                    }
                    Assertion::ReverseMexWithPass => {
                        are_below_threshold(compute_plain_mismatches(&g1, moves))
                    }
                    Assertion::InLoop => compute_plain_cycle(&g1).0 <= threshold,
                    Assertion::BelowFour => g1.iter().all(|&value| value < 4),
                };
                let is_applicable =
                    |failure: &Failure| failure.n == n && (a > 1 || failure.x_for_1.is_some());
                assert_eq!(
                    holds,
                    !ruling.failures.iter().any(is_applicable),
                    "{game}: {:?}",
                    ruling.clause
                );
            }
        }
    }
}

/// The value of aS at x equals the value of 2S at 2⌊x/a⌋ if a divides x, and at 2⌊x/a⌋ + 1 otherwise.
#[test]
fn engine_and_reference_satisfy_scaling_identity() {
    for base_moves in generate_subsets(8) {
        let compute_strips = |a: usize| {
            let moves = Vec::from_iter(base_moves.iter().map(|s| a as u64 * s));
            let analysis = analyse_moves(&moves, PassRule::Nonempty);
            let strips = Strip::BOTH.map(|strip| analysis.strip(strip).read(0..60 * a as u64));
            assert_eq!(
                strips,
                compute_plain_strips(&moves, PassRule::Nonempty, 60 * a),
                "{moves:?}"
            );
            strips
        };
        let doubled_strips = compute_strips(2);
        for a in 1..=5 {
            for (scaled, doubled) in compute_strips(a).iter().zip(&doubled_strips) {
                let expected =
                    (0..scaled.len()).map(|x| doubled[2 * (x / a) + usize::from(x % a > 0)]);
                assert_eq!(*scaled, Vec::from_iter(expected), "{base_moves:?}, a = {a}");
            }
        }
    }
}
