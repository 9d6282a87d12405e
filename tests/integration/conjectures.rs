//! The conjecture checkers against their definitions, evaluated with the naive mex loop.

use crate::common::page::{open_link, read_slot_text};
use crate::common::{
    compute_plain_cycle, compute_plain_mismatches, compute_plain_pass_matters,
    compute_plain_strips, create_seeded_config,
};
use nimscope::game::{PassRule, Strip};
use nimscope::sequence::Cycle;
use nimscope::theory::conjectures::*;
use nimscope::theory::{Analysis, Limit, Mark};
use proptest::prelude::*;

fn generate_triples(shard: Shard, max: u64) -> impl Iterator<Item = Triple> {
    (0..=max).flat_map(move |s3| (0..s3).flat_map(move |s2| shard.row(s2, s3)))
}

fn compute_tally(shard: Shard, max: u64, limit: Limit) -> Tally {
    let mut checker = Checker::new(limit);
    generate_triples(shard, max).map(|triple| Tally::of(triple, checker.check(triple))).sum()
}

fn assert_matches_reference(checker: &mut Checker, triple: Triple) {
    let finding = checker.check(triple).unwrap();
    let moves = triple.moves();
    let length = 6 * (finding.cycle.preperiod + finding.cycle.period + moves[2]);
    let [g, _] = compute_plain_strips(&moves, PassRule::Nonempty, length as usize);
    let (preperiod, period) = compute_plain_cycle(&g);
    let mismatches = compute_plain_mismatches(&g, &moves);

    let [s1, _, s3] = moves.map(|s| s as i64);
    let is_p_position = |w: i64| {
        g[preperiod as usize + (w - preperiod as i64).rem_euclid(period as i64) as usize] == 0
    };
    let compute_distance = |w: i64| {
        let dist = (1..).find(|k| is_p_position(w - k * s1)).unwrap();
        let meets_condition = !is_p_position(w + s3 - s1) && is_p_position(w + s3 - 3 * s1);
        (w as u64, dist as u64, dist % 2 == 0 && dist / 2 >= 2 && !meets_condition)
    };
    let distances: Vec<_> = (preperiod as i64..(preperiod + period) as i64)
        .filter(|&w| is_p_position(w))
        .map(compute_distance)
        .collect();
    let expected = Finding {
        cycle: Cycle { preperiod, period },
        first_mismatch: mismatches.first().copied(),
        loop_mismatch: mismatches.iter().copied().find(|&x| x >= preperiod),
        breaks_a: distances
            .iter()
            .find(|(_, _, violates_condition)| *violates_condition)
            .map(|(w, ..)| *w),
    };
    assert_eq!(finding, expected, "{triple}");
    assert_eq!(checker.distances(triple), Some(distances), "{triple}");

    let analysis = Analysis::new(triple.game(PassRule::Nonempty));
    assert_eq!(analysis.strip(Strip::G0).cycle(), Some(finding.cycle), "{triple}");
    let expected_verdict =
        expected.breaks_a.map_or(ConditionA::Holds, |witness| ConditionA::Fails { witness });
    assert_eq!(ConditionA::check(&analysis), Some(expected_verdict), "{triple}");
    assert_eq!(analysis.marks(Mark::Mismatch(Strip::G0)).next(0), finding.first_mismatch);
}

#[test]
fn small_triples_match_reference_and_engine() {
    let mut checker = Checker::new(Limit::DEFAULT);
    generate_triples(Shard::WHOLE, 24)
        .for_each(|triple| assert_matches_reference(&mut checker, triple));
    for moves in [[1, 63, 64], [63, 64, 65], [64, 65, 129], [64, 128, 192], [1, 2, Triple::MAX]] {
        assert_matches_reference(&mut checker, Triple::new(moves).unwrap());
    }
}

/// For these triples, the bit planes of 0 and 2 become periodic over 64 heaps before the values do.
#[test]
fn late_starting_loops_are_checked_completely() {
    let mut checker = Checker::new(Limit::DEFAULT);
    assert_matches_reference(&mut checker, Triple::new([89, 179, 202]).unwrap());
    for s3 in [202, 300, 450] {
        assert_eq!(Tally::of_layer(&mut checker, s3).against_loop_reading.count, 0);
    }
}

proptest! {
    #![proptest_config(create_seeded_config(1, 400))]

    #[test]
    fn random_triples_match_reference(s1 in 1..150u64, first_gap in 1..150u64, second_gap in 1..200u64) {
        let triple = Triple::new([s1, s1 + first_gap, s1 + first_gap + second_gap]).unwrap();
        assert_matches_reference(&mut Checker::new(Limit::DEFAULT), triple);
    }
}

#[test]
fn tally_up_to_100_matches_known_counts() {
    let actual = compute_tally(Shard::WHOLE, 100, Limit::DEFAULT);
    let expected = Tally {
        sets: 161_700,
        not_found: 0,
        near_additive: 16_614,
        reverse_mex_on_loop: 139_986,
        reverse_mex_everywhere: 86_050,
        condition_a: 139_986,
        sums: 2450,
        against_everywhere_reading: Counterexamples {
            count: 139_986 - 86_050,
            smallest: Triple::new([2, 4, 7]),
        },
        ..Tally::default()
    };
    assert_eq!(actual, expected);
}

#[test]
fn ward_counterexamples_match_definition() {
    // No real counterexample is known, so every triple is paired with arbitrary periods.
    let mut checker = Checker::new(Limit::DEFAULT);
    for triple in generate_triples(Shard::WHOLE, 12) {
        let ([a, b, c], finding) = (triple.moves(), checker.check(triple).unwrap());
        for period in 1..30 {
            let sums =
                Vec::from_iter([a + b, a + c, b + c].into_iter().filter(|sum| sum % period == 0));
            let gcd = (1..100).rfind(|divisor| sums.iter().all(|sum| sum % divisor == 0));
            let is_counterexample = c != a + b && gcd != Some(period);
            let cycle = Cycle { period, ..finding.cycle };
            let tally = Tally::default() + Tally::of(triple, Some(Finding { cycle, ..finding }));
            assert_eq!(
                tally.against_ward.smallest,
                is_counterexample.then_some(triple),
                "{period}"
            );
            assert_eq!(tally.has_new_counterexample(), is_counterexample, "{triple}, {period}");
        }
    }
}

#[test]
fn shards_are_balanced_and_sum_to_total() {
    for count in [2, 7, 64, 5000] {
        let shards = (1..=count).map(|index| format!("{index}/{count}").parse::<Shard>().unwrap());
        let tallies = shards.map(|shard| {
            let tally = compute_tally(shard, 25, Limit::DEFAULT);
            assert_eq!(tally.sets, shard.size(25));
            assert!(tally.sets.abs_diff(Triple::count(25) / count) <= 1);
            tally
        });
        assert_eq!(tallies.sum::<Tally>(), compute_tally(Shard::WHOLE, 25, Limit::DEFAULT));
    }
    for text in ["0/4", "5/4", "1/0", "1", "a/b"] {
        assert_eq!(text.parse::<Shard>(), Err(ShardError));
    }
}

#[test]
fn set_without_cycle_is_counted_only_as_not_found() {
    assert_eq!(
        compute_tally(Shard::WHOLE, 10, Limit(2)),
        Tally { sets: 120, near_additive: 2, not_found: 120, ..Tally::default() }
    );
}

#[test]
fn conjecture_3_fails_for_one_n_in_each_part() {
    for (part, failing_n) in Part::ALL.into_iter().zip([2, 1, 2]) {
        for (a, n) in (1..=6).flat_map(|a| (1..=10).map(move |n| (a, n))) {
            let outcomes = part.check(a, n).unwrap();
            assert_eq!(
                outcomes.iter().any(|outcome| outcome.witness.is_some()),
                n == failing_n,
                "{part:?} {a} {n}"
            );

            let game = part.game(a, n).unwrap();
            let moves = game.moves();
            let [g0, g1] =
                compute_plain_strips(moves, PassRule::Nonempty, 24 * game.max_move() as usize);
            let get_end = |heaps: Vec<u64>| heaps.last().map_or(0, |x| x + 1);
            let expected = [
                get_end(compute_plain_mismatches(&g0, moves)),
                get_end(compute_plain_pass_matters(&g1, moves)),
                get_end(compute_plain_mismatches(&g1, moves)),
                compute_plain_cycle(&g1).0,
                g1.iter().rposition(|&value| value >= 4).map_or(0, |x| x as u64 + 1),
            ];
            for (outcome, expected) in outcomes.iter().zip(expected) {
                assert_eq!(outcome.true_from, Some(expected), "{game} {outcome:?}");
            }
        }
    }
}

#[test]
fn conjecture_3_has_the_known_witnesses() {
    let list_witnesses = |part: usize, a, n| {
        let outcomes = Part::ALL[part].check(a, n).unwrap();
        outcomes
            .iter()
            .filter_map(|outcome| Some((outcome.clause, outcome.witness?)))
            .collect::<Vec<_>>()
    };
    for (part, a, n, x) in
        [(0, 1, 2, 18), (1, 1, 1, 6), (1, 2, 1, 12), (2, 1, 2, 10), (2, 2, 2, 20)]
    {
        assert!(list_witnesses(part, a, n).contains(&(Assertion::PassIdle, x)), "{part} {a} {n}");
    }
    assert_eq!(
        list_witnesses(0, 2, 2),
        [(Assertion::PassIdle, 36), (Assertion::ReverseMexWithPass, 36), (Assertion::InLoop, 36)]
    );
}

#[test]
fn map_grades_match_reference() {
    let rules = [PassRule::Nonempty, PassRule::Movable];
    for (property, rule) in rules.map(|rule| (Property::Pass(rule), rule)).into_iter().chain([
        (Property::ReverseMex, rules[0]),
        (Property::Period, rules[0]),
        (Property::PeriodDivides, rules[0]),
    ]) {
        let mut map = Map::new(property, 17);
        while map.step() {}
        let compute_grade = |s1, s2| {
            let moves = [s1, s2, 17];
            let [g0, g1] = compute_plain_strips(&moves, rule, 8000);
            let marks = match property {
                Property::Period => {
                    return Grade::Size(
                        (0..).find(|&k| compute_plain_cycle(&g0).1 < 1 << k).unwrap() as u8,
                    );
                }
                Property::PeriodDivides => {
                    let period = compute_plain_cycle(&g0).1;
                    return match [s1 + s2, s1 + 17, s2 + 17].map(|sum| sum % period == 0) {
                        [false, false, false] => Grade::DividesNone,
                        [true, false, false] => Grade::Divides(Sum::S1S2),
                        [false, true, false] => Grade::Divides(Sum::S1S3),
                        [false, false, true] => Grade::Divides(Sum::S2S3),
                        _ => Grade::DividesSeveral,
                    };
                }
                Property::Pass(_) => compute_plain_pass_matters(&g1, &moves),
                _ => compute_plain_mismatches(&g0, &moves),
            };
            match marks.last() {
                Some(4000..) => Grade::Fails,
                Some(_) if property == Property::ReverseMex => Grade::OnLoop,
                _ => Grade::Holds,
            }
        };
        let rows: Vec<Vec<_>> =
            (2..17).map(|s2| (1..s2).map(|s1| compute_grade(s1, s2)).collect()).collect();
        assert_eq!(map.rows, rows, "{property:?}");
    }
}

#[test]
fn selected_set_explains_its_colour_on_every_map() {
    for (map, triple, expected) in [
        ("reverse-mex", "3,4,8", "On the map: fails in the loop."),
        ("condition-a", "3,4,8", "On the map: fails."),
        ("agreement", "2,4,7", "on the loop only. Condition (a) holds, and reverse-mex holds on"),
        ("period", "1,3,4", "On the map: 4 to 7. The period of G(x,0) is 7."),
        ("period-divides", "1,3,4", "The period 7 divides"),
        ("preperiod", "2,4,7", "On the map: 8 to 15. The loop of G(x,0) starts at x = 8."),
        ("pass-nonempty", "2,12,14", "being needed. The pass is last needed in the mex at x = 44."),
    ] {
        let app = open_link(&format!("#view=conjectures&map={map}&triple={triple}"));
        let text = read_slot_text(&app, "one-set").replace(char::is_whitespace, " ");
        assert!(text.contains(expected), "{map}: {text}");
    }
}

#[test]
fn coverage_matches_plain_outcomes() {
    for triple in generate_triples(Shard::WHOLE, 32) {
        let moves @ [a, b, c] = triple.moves();
        let expected = if b > 2 * a && (1..a).contains(&(2 * c.abs_diff(a + b))) {
            let [values, _] = compute_plain_strips(&moves, PassRule::Nonempty, 2000);
            let outcomes: Vec<_> = values.iter().map(|&value| value.min(1)).collect();
            match compute_plain_cycle(&outcomes) {
                (0, _) => Some(Coverage::PurelyPeriodic),
                (_, period) if (a + c) % period == 0 => Some(Coverage::PeriodDivides(Sum::S1S3)),
                (_, period) if (b + c) % period == 0 => Some(Coverage::PeriodDivides(Sum::S2S3)),
                _ => None,
            }
        } else {
            Some(Coverage::NotNearAdditive)
        };
        assert_eq!(Coverage::find(triple), expected, "{triple}");
    }
}

#[test]
fn selected_set_reports_its_coverage() {
    for (triple, expected) in [
        ("2,4,7", "covered by the proof for this set: it is not near-additive."),
        (
            "3,8,10",
            "covered by the proof for this set: it is near-additive, but its outcomes have no",
        ),
        ("3,7,9", "covered by the proof for this set: it is near-additive, but the period of its"),
        ("3,12,14", "only computed for this set"),
    ] {
        let app = open_link(&format!("#view=conjectures&triple={triple}"));
        let text = read_slot_text(&app, "one-set").replace(char::is_whitespace, " ");
        assert!(text.contains(expected), "{triple}: {text}");
    }
}
