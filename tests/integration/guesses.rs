//! Fractional moves, theorems for G(x,0) alone, and guesses, against the naive mex loop.

use crate::common::families::{derive_nonempty, serialize_theorem};
use crate::common::{compute_plain_cycle, compute_plain_strips};
use nimscope::export::theorem;
use nimscope::game::Strip;
use nimscope::theory::derive::{Class, Guess, Length, Theorem};
use serde_json::json;

/// Computes the least pre-period and period of `strip` at `n` from `heap_count` reference values.
fn compute_reference_cycle(
    theorem: &Theorem,
    strip: Strip,
    n: u64,
    heap_count: usize,
) -> (u64, u64) {
    let game = theorem.question.game(n).unwrap();
    compute_plain_cycle(
        &compute_plain_strips(game.moves(), game.pass_rule(), heap_count)[strip as usize],
    )
}

fn assert_cases_hold(theorem: &Theorem) {
    for claim in theorem.cases.iter().map(|case| case.claim()) {
        for n in (0..3).map(|m| claim.class.from + m * claim.class.modulus) {
            for (strip, word) in claim.strips.iter() {
                let cycle = word.cycle_at(n).unwrap();
                let heap_count = 8 * (cycle.preperiod + cycle.period + 20 * n) as usize;
                assert_eq!(
                    compute_reference_cycle(theorem, strip, n, heap_count),
                    (cycle.preperiod, cycle.period)
                );
            }
        }
    }
}

/// Asserts that each guess matches the reference at each n of its class up to `max_n`, and fails at
/// the preceding n of its residue class.
fn assert_guesses_fit(theorem: &Theorem, max_n: u64, heap_count: usize) {
    assert!(!theorem.guesses.is_empty());
    for &Guess { strip, length, fit, .. } in &theorem.guesses {
        let is_fitting = |n| {
            let (preperiod, period) = compute_reference_cycle(theorem, strip, n, heap_count);
            fit.formula.at(n) == Some(if length == Length::Period { period } else { preperiod })
        };
        let Class { modulus, from } = fit.class;
        assert!(from <= max_n && fit.confirmations() >= 6, "{fit:?}");
        assert!((from..=max_n.min(fit.to)).step_by(modulus as usize).all(is_fitting), "{fit:?}");
        assert!(from <= modulus || !is_fitting(from - modulus), "{fit:?}");
    }
}

fn format_guessed_periods(theorem: &Theorem, strip: Strip) -> Vec<String> {
    let period_guesses = theorem
        .guesses
        .iter()
        .filter(|guess| (guess.strip, guess.length) == (strip, Length::Period));
    period_guesses.map(|guess| guess.fit.formula.to_string()).collect()
}

#[test]
fn fractional_moves_restrict_domain_to_integer_moves() {
    for (family, modulus, from) in
        [("{3, n/2, n}", 2, 2), ("{(n-7)/3, (n+1)/2}", 6, 13), ("{1, (2n+2)/4, (n+1)/4}", 4, 3)]
    {
        let theorem = derive_nonempty(family);
        assert_eq!((theorem.domain(), &theorem.open[..]), (Class { modulus, from }, &[][..]));
        for n in 1..300 {
            let is_exception = theorem.exceptions.iter().any(|exception| exception.n == n);
            let coverage_count = usize::from(theorem.case(n).is_some()) + usize::from(is_exception);
            assert_eq!(
                coverage_count,
                usize::from(theorem.question.game(n).is_ok()),
                "{family}, {n}"
            );
        }
        assert_cases_hold(&theorem);
        let expected = format!("The moves are integers for n ≡ {} (mod {modulus})", from % modulus);
        assert!(theorem::text(&theorem, false).contains(&expected), "{family}");
    }
    let empty_domain = derive_nonempty("{n/2, (n+1)/2}");
    assert_eq!(empty_domain.open[0].reason.to_string(), "no n makes all moves whole");
    assert!(empty_domain.samples.is_empty() && empty_domain.guesses.is_empty());
    assert!(derive_nonempty("{1, n/1001}").open[0].reason.to_string().contains("modulus above"));
}

#[test]
fn g0_gets_separate_theorem_if_g1_stays_open() {
    let theorem = derive_nonempty("{3, n+1, 2n, 2n+3}");
    let g0_theorem = theorem.without_pass.as_deref().unwrap();
    assert!(!theorem.open.is_empty() && g0_theorem.open.is_empty());
    assert_cases_hold(g0_theorem);
    assert!(theorem.guesses.iter().all(|guess| guess.strip == Strip::G1));
    let case = &serialize_theorem(&theorem)["without_pass"]["cases"][0];
    assert!(case["g0"]["period"].is_string() && case["g1"].is_null());
    let text = theorem::text(&theorem, false);
    let (_, g0_text) = text.split_once("says nothing about G(x,1).").unwrap();
    assert!(g0_text.contains("with no pass") && g0_text.contains("G(x,0) has least pre-period"));
}

#[test]
fn complete_theorem_has_no_guesses() {
    let theorem = derive_nonempty("{2, 4n, 4n+2}");
    let json = serialize_theorem(&theorem);
    assert_eq!([&json["without_pass"], &json["guesses"]], [&json!(null), &json!([])]);
    assert!(!theorem::text(&theorem, false).to_lowercase().contains("guess"));
}

#[test]
fn cubic_period_is_reported_as_guess() {
    let theorem = derive_nonempty("{n, 4n, 12n+1, 16n+1}");
    assert_eq!(format_guessed_periods(&theorem, Strip::G0), ["56n^3+52n^2+9n+1"]);
    assert_guesses_fit(&theorem, 7, 150_000);
    let expected = json!({
        "strip": "g0", "length": "period", "formula": "56n^3+52n^2+9n+1",
        "modulus": 1, "residue": 0, "from": 1, "to": 24, "confirmations": 20,
        "far_samples": Vec::from_iter(48..60),
    });
    assert_eq!(serialize_theorem(&theorem)["guesses"][1], expected);
    let text = theorem::text(&theorem, false);
    assert!(text.contains("Guessed, not proved") && !text.contains("Proved"));
}

#[test]
fn guesses_are_per_residue_class() {
    for (family, expected) in [
        ("{1, ..., n}", &["n+1"][..]),
        ("{1, n^2}", &["n^2+1", "2"]),
        ("{n^2/2}", &["n^2"]),
        ("{n(n+1)/2}", &["n^2+n"]),
    ] {
        let theorem = derive_nonempty(family);
        assert_eq!(format_guessed_periods(&theorem, Strip::G0), expected);
        assert_eq!(theorem.unfitted, [], "{family}");
        assert_guesses_fit(&theorem, 24, 8000);
    }
}

#[test]
fn unfitted_lengths_are_reported() {
    for family in ["{2^n}", "{n^4}"] {
        let theorem = derive_nonempty(family);
        assert!(format_guessed_periods(&theorem, Strip::G0).is_empty(), "{family}");
        let text = theorem::text(&theorem, false);
        let (_, unfitted) = text.split_once("was found to fit").unwrap();
        assert!(unfitted.lines().next().unwrap().contains("the least period of G(x,0)"), "{text}");
    }
}

#[test]
fn the_domain_is_null_if_no_n_gives_a_game() {
    for family in ["{3, (2n+1)/2}", "{n/2, (n+1)/2}", "{2, 1-n}", "{0, n}"] {
        let theorem = derive_nonempty(family);
        assert!((1..100).all(|n| theorem.question.game(n).is_err()), "{family}");
        assert_eq!(serialize_theorem(&theorem)["domain"], json!(null), "{family}");
        assert!(!theorem::text(&theorem, false).contains("guess"), "{family}");
    }
    for family in ["{2, 2-n}", "{1, n/1001}", "{3, n/2}"] {
        assert!(serialize_theorem(&derive_nonempty(family))["domain"].is_object(), "{family}");
    }
}

#[test]
fn guesses_are_disjoint_and_hold_beyond_every_constant_move() {
    let mut guess_count = 0;
    for (family, constant) in [("{2, 1000, n}", 1000), ("{300, n^2}", 300), ("{1, n^2}", 1)] {
        let theorem = derive_nonempty(family);
        for (index, guess) in theorem.guesses.iter().enumerate() {
            let &Guess { strip, length, fit, far_samples } = guess;
            let earlier = theorem.guesses[..index].iter();
            for other in earlier.filter(|other| (other.strip, other.length) == (strip, length)) {
                let is_shared = |n| fit.class.contains(n) && other.fit.class.contains(n);
                assert!(!(1..10_000).any(is_shared), "{guess:?}, {other:?}");
            }
            assert!(far_samples[0] >= (2 * fit.to).max(2 * constant), "{guess:?}");
            assert!(far_samples.iter().all(|&n| fit.class.contains(n)), "{guess:?}");
            guess_count += 1;
        }
    }
    assert!(guess_count > 0);
}

#[test]
fn guesses_with_large_constant_move_hold_at_unsampled_n() {
    let theorem = derive_nonempty("{2, 1000, n}");
    for &Guess { strip, length, fit, .. } in &theorem.guesses {
        for n in (200..3000).filter(|&n| fit.class.contains(n)).step_by(23) {
            let (preperiod, period) = compute_reference_cycle(&theorem, strip, n, 40_000);
            let expected = if length == Length::Period { period } else { preperiod };
            assert_eq!(fit.formula.at(n), Some(expected), "{fit:?} at n = {n}");
        }
    }
    // n+1000 fits n = 44, 51, …, 191, and fails later in that class.
    assert!(theorem.guesses.iter().all(|guess| guess.fit.class != Class { modulus: 7, from: 44 }));
}
