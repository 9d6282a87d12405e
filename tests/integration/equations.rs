//! The verdict on the paper's equations (35), (36) and (37), against the plain mex loop.

use crate::common::cli::{capture_json, capture_stdout};
use crate::common::families::derive_theorem;
use crate::common::page::{export_link, open_link, read_slot_text};
use crate::common::*;
use nimscope::game::{Formula, Mark, PassRule};
use nimscope::theory::derive::{Band, BlockWord, Factor, Power};
use nimscope::theory::{ClassVerdict, EquationVerdict, Limit, Validity};
use nimscope::view::Format;
use serde_json::json;

/// Returns the failing heaps of each equation of `rule`, computed from `heap_count` values.
fn compute_plain_failures(moves: &[u64], rule: PassRule, heap_count: usize) -> Vec<Vec<u64>> {
    let [g0, g1] = compute_plain_strips(moves, rule, heap_count);
    let mut failures = vec![compute_plain_mismatches(&g0, moves)];
    if rule.has_pass() {
        failures.push(compute_plain_pass_matters(&g1, moves));
        failures.push(compute_plain_mismatches(&g1, moves));
    }
    failures
}

/// Classifies `failures`, assuming that the heaps from `heap_count / 2` on contain a whole loop and
/// no pre-period.
fn classify_failures(failures: &[u64], heap_count: usize) -> Validity<u64> {
    match failures.last() {
        None => Validity::Always,
        Some(&last) if last >= heap_count as u64 / 2 => Validity::FailsForever,
        Some(&last) => Validity::From(last + 1),
    }
}

fn compute_plain_validities(moves: &[u64], rule: PassRule) -> Vec<Validity<u64>> {
    const HEAP_COUNT: usize = 2400;
    let failures = compute_plain_failures(moves, rule, HEAP_COUNT);
    failures.iter().map(|heaps| classify_failures(heaps, HEAP_COUNT)).collect()
}

fn list_validities(verdict: EquationVerdict<u64>) -> Vec<Validity<u64>> {
    verdict.0.into_iter().map(|entry| entry.1).collect()
}

/// Returns the validities that `verdict` states for `n`.
fn evaluate_class_verdict(verdict: &ClassVerdict, n: u64) -> Vec<Validity<u64>> {
    let exceptions = verdict.exceptions.iter().filter(|exception| exception.0 == n);
    let overrides: Vec<_> = exceptions.flat_map(|exception| &exception.1.0).collect();
    let validities = verdict.general.0.iter().map(|(equation, validity)| {
        let exception = overrides.iter().find(|entry| entry.0 == *equation);
        exception.map_or_else(|| validity.evaluate_at(n).unwrap(), |entry| entry.1)
    });
    validities.collect()
}

#[test]
fn game_verdict_matches_plain_loop() {
    let scaled_sets = [vec![2, 8, 10], vec![6, 12, 21], vec![9, 12, 24]];
    for moves in generate_subsets(6).chain([vec![2, 4, 7], vec![3, 4, 8]]).chain(scaled_sets) {
        for rule in PassRule::ALL {
            let actual =
                list_validities(EquationVerdict::from_analysis(&analyse_moves(&moves, rule)));
            assert_eq!(actual, compute_plain_validities(&moves, rule), "{moves:?} {rule}");
        }
    }
}

#[test]
fn unfinished_search_is_only_checked() {
    let (moves, rule) = ([6, 23, 27, 44, 50], PassRule::Nonempty);
    let verdict = EquationVerdict::from_analysis(&analyse_with_limit(&moves, rule, Limit(2000)));
    let plain_failures = compute_plain_failures(&moves, rule, 20_000);
    for (validity, failures) in list_validities(verdict).into_iter().zip(plain_failures) {
        let Validity::Checked { last_failure, heap_count } = validity else {
            panic!("{validity:?}")
        };
        assert!((1..19_000).contains(&heap_count), "{heap_count}");
        assert_eq!(last_failure, failures.into_iter().rfind(|&x| x < heap_count));
    }
    let report = capture_stdout("analyze 6 23 27 44 50 --limit 2000");
    assert!(report.contains("(checked for x < ") && !report.contains("is the least"), "{report}");
}

#[test]
fn class_verdict_matches_plain_loop() {
    let families =
        ["2,4n,4n+2", "1,2n,2n+1", "1,2n+1,2n+5", "n", "3,n", "2,5,n", "n,n+1,2n+1", "n,2n+1,3n+1"];
    for family in families {
        for rule in PassRule::ALL {
            let theorem = derive_theorem(family, rule);
            assert!(!theorem.cases.is_empty(), "{family} {rule}");
            for claim in theorem.cases.iter().map(|case| case.claim()) {
                let verdict = ClassVerdict::from_claim(claim);
                for n in (0..3).map(|index| claim.class.from + index * claim.class.modulus) {
                    let game = theorem.question.game(n).unwrap();
                    let expected = compute_plain_validities(game.moves(), rule);
                    assert_eq!(
                        evaluate_class_verdict(&verdict, n),
                        expected,
                        "{family} {rule} {n}"
                    );
                }
            }
        }
    }
}

#[test]
fn zero_exponents_give_exceptions() {
    let create_power = |word: &[u8], slope, intercept, drift| Power {
        word: word.into(),
        copies: Formula::linear('n', slope, intercept),
        drift,
    };
    let mut claim = derive_theorem("2,4n,4n+2", PassRule::Nonempty).cases[0].claim().clone();
    // ∏_(j=0)^(n-4) [1^(n-4-j) 0^(j+1)] 0^∞ has no row at n = 3, and no 1 in its last row.
    let powers = vec![create_power(&[1], 1, -4, -1), create_power(&[0], 0, 1, 1)];
    claim.marks[Mark::PassMatters] = BlockWord {
        preperiod: vec![Factor::Band(Band { rows: Formula::linear('n', 1, -3), powers })],
        cycle: vec![Factor::Power(create_power(&[0], 0, 1, 0))],
    };
    let verdict = ClassVerdict::from_claim(&claim);
    let actual = [3, 4, 5, 6].map(|n| evaluate_class_verdict(&verdict, n)[1]);
    assert_eq!(actual, [Validity::Always, Validity::Always, Validity::From(1), Validity::From(4)]);
}

#[test]
fn json_states_each_equation() {
    let create_expected = |from: serde_json::Value| {
        let bounded = json!({"kind": "from", "from": from});
        json!({"35": {"kind": "always"}, "36": bounded, "37": bounded})
    };
    assert_eq!(capture_json("analyze 2 12 14 --json")["equations"], create_expected(json!(45)));
    let case = &capture_json("derive 2,4n,4n+2 --json")["cases"][0];
    assert_eq!(case["equations"], create_expected(json!("12n+9")));
    assert_eq!(case["equation_exceptions"], json!([]));
    assert_eq!(
        capture_json("analyze 3 4 8 --pass none --json")["equations"],
        json!({"35": {"kind": "fails_forever"}})
    );
}

#[test]
fn text_latex_and_page_state_the_verdict() {
    let read_page = |link, slot| read_slot_text(&open_link(link), slot);
    let outputs = [
        (capture_stdout("analyze 2 12 14"), "45"),
        (export_link("#set=2,12,14", Format::Latex), "45"),
        (read_page("#view=family&set=2,12,14", "single-game"), "45"),
        (read_page("#view=family", "theorem"), "12n+9"),
        (read_page("#view=family&n=2", "theorem"), "37"),
    ];
    for (output, threshold) in outputs {
        let output = output.replace('$', "").split_whitespace().collect::<Vec<_>>().join(" ");
        let expected = format!("and reverse-mex holds from x = {threshold} on");
        assert!(output.contains("holds for every x") && output.contains(&expected), "{output}");
    }
}

#[test]
fn clauses_are_collapsed_unless_link_expands_them() {
    for keys in ["", "&unfold=clauses", "&unfold=p0", "&proof=1"] {
        let text = read_slot_text(&open_link(&format!("#view=family{keys}")), "theorem");
        assert_eq!(text.contains("4n+2, 4n+6, 8n+6"), !keys.is_empty(), "{keys}: {text}");
        assert!(text.contains("least pre-period 12n+9"), "{keys}: {text}");
    }
}
