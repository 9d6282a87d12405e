//! The P-positions of one game, against the naive mex loop.

use crate::common::{
    analyse_moves, analyse_with_limit, compute_plain_cycle, compute_plain_strips, generate_subsets,
};
use nimscope::game::{PassRule, Strip};
use nimscope::sequence::Count;
use nimscope::theory::Limit;

fn assert_matches_reference(moves: &[u64], rule: PassRule, limit: Limit, heap_count: usize) {
    let analysis = analyse_with_limit(moves, rule, limit);
    for (&strip, reference) in
        rule.strips().iter().zip(compute_plain_strips(moves, rule, heap_count))
    {
        let zeros = Vec::from_iter((0..heap_count as u64).filter(|&x| reference[x as usize] == 0));
        let count_zeros_below = |x: u64| zeros.partition_point(|&zero| zero < x) as u64;
        let p_positions = analysis.p_positions(strip);
        let known_count = match p_positions.count() {
            Count::Recurring { before, each, cycle } => {
                let outcomes = Vec::from_iter(reference.iter().map(|&value| value == 0));
                assert_eq!((cycle.preperiod, cycle.period), compute_plain_cycle(&outcomes));
                let end = cycle.preperiod + cycle.period;
                assert_eq!([before, before + each], [cycle.preperiod, end].map(count_zeros_below));
                zeros.len()
            }
            Count::SoFar { found, checked } => {
                assert_eq!(found, count_zeros_below(checked));
                found as usize
            }
            Count::Finite(_) => panic!("every game has infinitely many P-positions"),
        };
        for requested_count in [0, 1, 12, zeros.len()] {
            assert_eq!(
                p_positions.first(requested_count),
                zeros[..requested_count.min(known_count)],
                "{moves:?} {rule} {strip}"
            );
        }
    }
}

#[test]
fn p_positions_match_reference_zeros() {
    for rule in PassRule::ALL {
        for moves in generate_subsets(7) {
            assert_matches_reference(&moves, rule, Limit::DEFAULT, 600);
        }
        for moves in [&[300][..], &[6, 12, 21], &[2, 400, 402], &[150, 450, 600]] {
            assert_matches_reference(moves, rule, Limit::DEFAULT, 20_000);
        }
        assert_matches_reference(&[3, 24, 91, 112, 115], rule, Limit(500), 2000);
    }
    // The values of this game have no loop within the limit, and its outcomes have one.
    assert_matches_reference(&[200, 201, 401], PassRule::Nonempty, Limit(70_000), 100_000);
}

#[test]
fn p_positions_are_found_across_huge_gap() {
    // With one move s and a pass, the P-positions after 0 are s + 1 to 2s − 1.
    let list_first_three = |s: u64| {
        let analysis = analyse_moves(&[s], PassRule::Nonempty);
        analysis.p_positions(Strip::G1).first(3)
    };
    let [_, reference] = compute_plain_strips(&[500], PassRule::Nonempty, 503);
    assert!((0..503).filter(|&x| reference[x] == 0).eq([0, 501, 502]));
    for s in [500, 10u64.pow(12)] {
        assert_eq!(list_first_three(s), [0, s + 1, s + 2]);
    }
}
