//! Compares each engine path, and each query on its results, with the reference mex loop.

use crate::common::{
    compute_plain_cycle, compute_plain_mismatches, compute_plain_pass_matters,
    compute_plain_strips, mex,
};
use nimscope::engine::strips;
use nimscope::game::{Game, MAX_HEAP, MAX_MOVE, PassRule, Strip};
use nimscope::sequence::{Count, Cycle, Marks, SearchPath, Sequence};
use nimscope::theory::{Analysis, Limit, Mark, Search};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::cell::Cell;

const RULES: [PassRule; 2] = [PassRule::Nonempty, PassRule::Movable];

fn run_analysis(moves: &[u64], rule: PassRule, limit: Limit) -> Analysis {
    let mut search = Search::new(Game::new(moves.iter().copied(), rule).unwrap(), limit);
    std::iter::repeat_with(|| search.step()).flatten().next().unwrap()
}

fn to_pair(cycle: Cycle) -> (u64, u64) {
    (cycle.preperiod, cycle.period)
}

fn get_cycles(analysis: &Analysis) -> [Option<(u64, u64)>; 2] {
    Strip::BOTH.map(|strip| analysis.strip(strip).cycle().map(to_pair))
}

fn is_streamed(analysis: &Analysis) -> bool {
    Strip::BOTH.iter().all(|&strip| analysis.strip(strip).search_path() == SearchPath::Stream)
}

fn has_jumps(analysis: &Analysis) -> bool {
    Strip::BOTH.iter().any(|&strip| {
        matches!(analysis.strip(strip).search_path(), SearchPath::RunLength { jump_count: 1.. })
    })
}

/// Irregularly spaced heaps in `0..=end`, ascending.
fn sample_heaps(end: u64) -> Vec<u64> {
    let mut heaps: Vec<u64> = (0..24).map(|i| i * 2_654_435_761 % (end + 1)).collect();
    heaps.extend([1.min(end), end]);
    heaps.sort_unstable();
    heaps
}

/// Compares all results with the reference loop, run far enough to determine the cycles itself.
fn check_against_reference(moves: &[u64], rule: PassRule, limit: Limit) -> Analysis {
    let analysis = run_analysis(moves, rule, limit);
    let (game, max_move) = (analysis.game(), analysis.game().max_move());
    let required_len = Strip::BOTH.map(|strip| {
        let strip = analysis.strip(strip);
        strip.cycle().map_or(strip.known(), |c| 2 * c.preperiod + 5 * c.period + 8 * max_move + 64)
    });
    let count = required_len[0].max(required_len[1]).min(1 << 20);
    let expected = compute_plain_strips(game.moves(), rule, count as usize);
    for ((strip, expected), required_len) in
        Strip::BOTH.into_iter().zip(&expected).zip(required_len)
    {
        let sequence = analysis.strip(strip);
        let expected = &expected[..count.min(sequence.known()) as usize];
        let label = format!("{game} {rule} {strip}");
        let covers_cycle = sequence.cycle().is_some() && required_len <= count;
        check_values(sequence, expected, &label);
        if covers_cycle {
            assert_eq!(
                sequence.cycle().map(to_pair),
                Some(compute_plain_cycle(expected)),
                "{label}"
            );
            assert_eq!(Some(&sequence.max_value()), expected.iter().max(), "{label}");
            let outcomes: Vec<bool> = expected.iter().map(|&value| value == 0).collect();
            let actual = analysis.outcome_cycle(strip).map(to_pair);
            assert_eq!(actual, Some(compute_plain_cycle(&outcomes)), "{label}");
        }
        let mut mark_cases = vec![(
            Mark::Mismatch(strip),
            compute_plain_mismatches(expected, game.moves()),
            max_move,
        )];
        if strip == Strip::G1 {
            mark_cases.push((
                Mark::PassMatters,
                compute_plain_pass_matters(expected, game.moves()),
                0,
            ));
        }
        for (mark, heaps, lookahead) in mark_cases {
            let (marks, label) = (analysis.marks(mark), format!("{label} {mark:?}"));
            let end = (expected.len() as u64).saturating_sub(lookahead);
            check_marks(marks, &heaps, end, &label);
            if covers_cycle {
                assert_eq!(marks.count(), compute_expected_count(&heaps, end), "{label}");
            } else if sequence.known() <= count {
                let mark_count = heaps.len() as u64;
                assert_eq!(
                    marks.count(),
                    Count::SoFar { found: mark_count, checked: end },
                    "{label}"
                );
                assert_eq!(marks.next(end), None, "{label}");
                assert_eq!(marks.previous(u64::MAX), heaps.last().copied(), "{label}");
            }
        }
    }
    analysis
}

fn check_values(sequence: &Sequence, expected: &[u8], label: &str) {
    let end = expected.len() as u64;
    let first_difference =
        sequence.values_from(0).zip(expected).position(|(actual, &value)| actual != value);
    assert_eq!(first_difference, None, "{label}");
    assert_eq!(sequence.values_from(0).take(expected.len()).count(), expected.len(), "{label}");

    let edges = sample_heaps(end);
    let row_width = usize::from(sequence.max_value()) + 1;
    let mut counts = vec![0; row_width * (edges.len() - 1)];
    for (row, interval) in counts.chunks_mut(row_width).zip(edges.windows(2)) {
        expected[interval[0] as usize..interval[1] as usize]
            .iter()
            .for_each(|&v| row[usize::from(v)] += 1);
    }
    assert_eq!(sequence.tally(&edges), counts, "{label}");

    let period = sequence.cycle().map_or(7, |cycle| cycle.period as usize);
    for (i, &x) in edges.iter().enumerate().filter(|&(_, &x)| x < end) {
        let suffix = &expected[x as usize..];
        assert_eq!(sequence.get(x), Some(suffix[0]), "{label}");
        let word = &suffix[..[1, 2, 4, 6, 12, period][i % 6].min(suffix.len())];
        let length = suffix.iter().zip(word.iter().cycle()).take_while(|(a, b)| a == b).count();
        assert_eq!(sequence.follows(word, x, end), x + length as u64, "{label} from {x}");
    }

    let mut x = 0;
    for run in sequence.runs().take_while(|run| run.start < end) {
        assert_eq!(run.start, x, "{label}");
        x += run.length;
        let cells = &expected[run.start as usize..x.min(end) as usize];
        assert!(cells.iter().zip(run.word.iter().cycle()).all(|(a, b)| a == b), "{label}");
    }
    let stored_len = sequence.cycle().map_or(sequence.known(), |c| c.preperiod + c.period);
    assert_eq!(x.min(end), stored_len.min(end), "{label}");
}

/// `heaps` are all the marks below `end`.
fn check_marks(marks: &Marks, heaps: &[u64], end: u64, label: &str) {
    let first: Vec<u64> = marks.iter().take_while(|&x| x < end).take(40).collect();
    assert_eq!(first, heaps[..heaps.len().min(40)], "{label}");
    let near_marks = heaps.iter().step_by(heaps.len() / 8 + 1).flat_map(|&x| [x, x + 1]);
    for x in sample_heaps(end).into_iter().chain(near_marks).filter(|&x| x < end) {
        let (before, after) = heaps.split_at(heaps.partition_point(|&heap| heap < x));
        assert_eq!(marks.contains(x), after.first() == Some(&x), "{label} at {x}");
        assert_eq!(marks.next(x).filter(|&x| x < end), after.first().copied(), "{label} at {x}");
        assert_eq!(marks.previous(x), before.last().copied(), "{label} at {x}");
    }
}

fn compute_expected_count(heaps: &[u64], end: u64) -> Count {
    let mut marked = vec![false; end as usize];
    heaps.iter().for_each(|&x| marked[x as usize] = true);
    let (preperiod, period) = compute_plain_cycle(&marked);
    let count_below = |end: u64| heaps.partition_point(|&x| x < end) as u64;
    match (count_below(preperiod), count_below(preperiod + period) - count_below(preperiod)) {
        (all, 0) => Count::Finite(all),
        (before, each) => Count::Recurring { before, each, cycle: Cycle { preperiod, period } },
    }
}

/// For heaps beyond the reference loop: checks the mex rule and the definitions of the marks near
/// the ends of the first runs, of the loop and of the known range.
fn check_local_rules(analysis: &Analysis) {
    let game = analysis.game();
    for strip in Strip::BOTH {
        let sequence = analysis.strip(strip);
        let value = |x: u64| sequence.get(x).unwrap();
        let ends = sequence.runs().take(60).map(|run| run.start + run.length);
        let loop_end = sequence.cycle().map(|cycle| cycle.preperiod + cycle.period);
        let max_heap = sequence.known().min(MAX_HEAP);
        let heaps = ends.chain(loop_end).chain(sample_heaps(max_heap)).chain([max_heap / 3]);
        for x in heaps.flat_map(|x| x.saturating_sub(2)..x + 2).filter(|&x| x < sequence.known()) {
            let mut options: Vec<u8> = game.options(x).map(value).collect();
            if strip == Strip::G1 {
                let is_pass_needed = value(x) != mex(&options);
                assert_eq!(
                    analysis.marks(Mark::PassMatters).contains(x),
                    is_pass_needed,
                    "{game} at {x}"
                );
                options.extend(
                    analysis.strip(Strip::G0).get(x).filter(|_| Some(x) >= game.first_pass()),
                );
            }
            assert_eq!(value(x), mex(&options), "{game} {strip} at {x}");
            let successors: Option<Vec<u8>> = game.successors(x).map(|y| sequence.get(y)).collect();
            let mismatch = successors.is_some_and(|values| value(x) != mex(&values));
            assert_eq!(
                analysis.marks(Mark::Mismatch(strip)).contains(x),
                mismatch,
                "{game} at {x}"
            );
        }
        let counts = sequence.tally(&[0, max_heap / 7, max_heap]);
        assert_eq!(counts.iter().sum::<u64>(), max_heap, "{game} {strip}");
    }
}

fn check_solved(moves: &[u64], rule: PassRule) -> Analysis {
    let analysis = run_analysis(moves, rule, Limit::DEFAULT);
    assert!(get_cycles(&analysis).iter().all(Option::is_some), "{moves:?} {rule}");
    check_local_rules(&analysis);
    analysis
}

#[test]
fn all_subsets_of_1_to_12_match_reference() {
    for bits in 1..1 << 12 {
        let moves: Vec<u64> = (1..=12).filter(|s| bits >> (s - 1) & 1 == 1).collect();
        for rule in RULES {
            assert!(
                get_cycles(&check_against_reference(&moves, rule, Limit::DEFAULT))
                    .iter()
                    .all(Option::is_some)
            );
        }
    }
}

#[test]
fn known_sets_have_expected_cycles() {
    type Pair = (u64, u64);
    let table: [(&[u64], Pair, Pair); 12] = [
        (&[2, 4, 6], (0, 8), (7, 8)),
        (&[2, 8, 10], (0, 16), (37, 16)),
        (&[1, 4, 5], (0, 8), (19, 8)),
        (&[2, 7, 9], (0, 15), (31, 30)),
        (&[2, 3, 10, 13], (44, 32), (58, 16)),
        (&[4, 6, 11, 14], (18, 34), (17, 34)),
        (&[1, 8, 31, 38, 39], (57, 11_757), (8_074, 11_757)),
        (&[6, 23, 27, 44, 50], (350, 394_814), (20_064, 394_814)),
        (&[1, 26, 31, 56, 57], (383, 1_066_690), (11_275, 1_066_690)),
        (&[13, 24, 42, 53, 66], (595, 8_265_820), (9_839, 8_265_820)),
        (&[40, 160, 481, 641], (43_639, 3_667_561), (89_000, 3_667_561)),
        (&[500, 1001, 1501], (0, 1_001_500), (1_004_503, 1_001_500)),
    ];
    for (moves, g0, g1) in table {
        let analysis = check_against_reference(moves, PassRule::Nonempty, Limit::DEFAULT);
        assert_eq!(get_cycles(&analysis), [Some(g0), Some(g1)], "{moves:?}");
        check_local_rules(&analysis);
    }
    let get_proved_cycles = |moves: &[u64], rule| {
        get_cycles(&check_against_reference(moves, rule, Limit::DEFAULT)).map(Option::unwrap)
    };
    assert_eq!(get_proved_cycles(&[2, 5, 7], PassRule::Nonempty)[0], (0, 22));
    assert_eq!(get_proved_cycles(&[2, 7, 9], PassRule::Movable)[1], (50, 15));
    assert_eq!(get_proved_cycles(&[5, 11, 15], PassRule::Nonempty)[0], (44, 2));
    assert_eq!(get_proved_cycles(&[2, 8, 25, 33], PassRule::Nonempty)[0].1, 675);
    assert_eq!(get_proved_cycles(&[4, 6, 20, 26], PassRule::Nonempty)[1].1, 64);
    let outcomes = check_solved(&[4, 6, 11, 14], PassRule::Nonempty).outcome_cycle(Strip::G0);
    assert_eq!(outcomes.map(to_pair), Some((12, 17)));
}

#[test]
fn default_limit_proves_long_periods() {
    let table: [(&[u64], _, _); 3] = [
        (&[17, 26, 57, 66, 83], (8_799, 39_914_370), (19_964, 39_914_370)),
        (&[24, 31, 59, 66, 90], (2_733, 300_396_062), (508_767, 300_396_062)),
        (&[11, 41, 51, 81, 92], (580, 1_207_610_008), (165_087, 1_207_610_008)),
    ];
    for (moves, g0, g1) in table {
        let analysis = check_solved(moves, PassRule::Nonempty);
        assert_eq!(get_cycles(&analysis), [Some(g0), Some(g1)], "{moves:?}");
        assert!(is_streamed(&analysis), "{moves:?}");
        // The values after the first loop equal the reference values from the pre-period on.
        let expected = compute_plain_strips(moves, PassRule::Nonempty, 1_000_000);
        for (strip, expected) in Strip::BOTH.into_iter().zip(expected) {
            let sequence = analysis.strip(strip);
            let Cycle { preperiod, period } = sequence.cycle().unwrap();
            let second_loop = sequence.read(preperiod + period..1_000_000 + period);
            assert_eq!(second_loop, expected[preperiod as usize..], "{moves:?}");
            assert!(analysis.outcome_cycle(strip).is_some_and(|cycle| period % cycle.period == 0));
        }
    }
}

#[test]
fn stream_matches_reference_for_each_row_shape() {
    let (narrow, whole_words, wide) =
        ([214, 3883, 4097], [13, 20, 44, 51, 64], [3, 10, 29, 45, 64, 71, 74]);
    for moves in [&narrow[..], &whole_words, &wide, &[1, 26, 31, 56, 57]] {
        for rule in [PassRule::Nonempty, PassRule::Movable] {
            let analysis = check_against_reference(moves, rule, Limit(200_000));
            assert!(is_streamed(&analysis), "{moves:?} {rule}");
        }
    }
}

#[test]
fn paper_family_has_expected_cycles_and_marks_at_any_size() {
    for n in [3, 70, 1000, 30_000, 999_999_999_989, 10u64.pow(12), MAX_MOVE / 4 - 1] {
        let moves = [2, 4 * n, 4 * n + 2];
        let analysis = check_solved(&moves, PassRule::Nonempty);
        assert_eq!(get_cycles(&analysis), [Some((0, 8 * n)), Some((12 * n + 9, 8 * n))]);
        assert!(n < 1000 || has_jumps(&analysis), "n = {n}");
        let heaps = |mark| analysis.marks(mark).iter().collect::<Vec<_>>();
        assert_eq!(analysis.marks(Mark::Mismatch(Strip::G0)).count(), Count::Finite(0));
        assert_eq!(heaps(Mark::Mismatch(Strip::G1)), [4 * n + 2, 4 * n + 6, 8 * n + 6, 12 * n + 8]);
        assert_eq!(
            heaps(Mark::PassMatters),
            [1, 2, 4, 4 * n + 1, 4 * n + 2, 8 * n + 8, 12 * n + 8]
        );
        assert_eq!(analysis.strip(Strip::G0).follows(&[2, 2, 3, 3], 12 * n, u64::MAX), 16 * n);
        assert_eq!(
            get_cycles(&check_solved(&moves, PassRule::Movable))[1],
            Some((12 * n + 10, 8 * n))
        );
    }
}

#[test]
fn families_with_huge_moves_have_proved_cycles() {
    let n = 10u64.pow(12);
    for rule in RULES {
        for a in [1, 2, 9, 100, 1_000_000] {
            let n = n.min(10u64.pow(14) / a);
            check_solved(&[a, 2 * a * n, 2 * a * n + a], rule);
            check_solved(&[a, (2 * n + 1) * a, (2 * n + 3) * a], rule);
            check_solved(&[a, (2 * n + 1) * a, (2 * n + 5) * a], rule);
        }
        for n in n..n + 12 {
            check_solved(&[3, n, n + 3], rule);
            check_solved(&[8, 9, n], rule);
            check_solved(&[n, 2 * n, 3 * n], rule);
            check_solved(&[n, n + 1], rule);
        }
        check_solved(&[MAX_MOVE], rule);
        check_solved(&[1, MAX_MOVE], rule);
        check_solved(&[700, 701, n], rule);
        check_solved(&[5000, 5001, n], rule);
        check_solved(&[5000, 10_001, 15_001], rule);
        check_solved(&(1..250).chain([n]).collect::<Vec<_>>(), rule);
        check_solved(&(MAX_MOVE - 249..=MAX_MOVE).collect::<Vec<_>>(), rule);
    }
}

#[test]
fn maximum_grundy_values_match_reference() {
    for rule in RULES {
        let analysis =
            check_against_reference(&(1..=250).collect::<Vec<_>>(), rule, Limit::DEFAULT);
        assert_eq!(analysis.strip(Strip::G0).max_value(), 250);
        check_against_reference(
            &(1..=250).map(|s| 50 * s + s / 250).collect::<Vec<_>>(),
            rule,
            Limit(15_000),
        );
    }
}

#[test]
fn search_without_cycle_returns_computed_values() {
    let n = 10u64.pow(9);
    let scattered: Vec<u64> = (1..=200u64).map(|i| i.pow(7) % 999_983 * n + i * i).collect();
    // The last has a period above 2^64.
    let too_long = [13, 24, 42, 53, 66].map(|s| s * 10u64.pow(13));
    for moves in
        [&[n, 2 * n + 1, 3 * n + 1][..], &[n / 100 + 1, n * n / 10_000], &scattered, &too_long]
    {
        let analysis = run_analysis(moves, PassRule::Nonempty, Limit(1 << 20));
        assert_eq!(get_cycles(&analysis), [None; 2]);
        assert_eq!(analysis.outcome_cycle(Strip::G0), None);
        let strip = analysis.strip(Strip::G1);
        assert!(strip.known() > n);
        assert_eq!(strip.get(strip.known()), None);
        check_local_rules(&analysis);
    }
    for limit in [1, 63, 116, 100_001] {
        let analysis =
            check_against_reference(&[3, 24, 91, 112, 115], PassRule::Nonempty, Limit(limit));
        assert_eq!(Strip::BOTH.map(|strip| analysis.strip(strip).known()), [limit; 2]);
    }
}

#[test]
fn g0_cycle_is_reported_without_g1_cycle() {
    let analysis = check_against_reference(&[1, 8, 31, 38, 39], PassRule::Nonempty, Limit(19_000));
    assert_eq!(get_cycles(&analysis), [Some((57, 11_757)), None]);
    let analysis = check_against_reference(
        &[1, 8, 31, 38, 39],
        PassRule::Nonempty,
        Limit(8_074 + 11_757 + 39),
    );
    assert_eq!(get_cycles(&analysis)[1], Some((8_074, 11_757)));
}

#[test]
fn outcome_cycle_is_reported_without_value_cycle() {
    for (moves, limit, expects_stream) in [
        (&[28, 35, 43, 65, 77, 98][..], 3000, false),
        (&[6, 38, 54, 60, 76, 108, 114], 300_000, true),
    ] {
        let analysis = run_analysis(moves, PassRule::Nonempty, Limit(limit));
        assert_eq!(is_streamed(&analysis), expects_stream, "{moves:?}");
        let [_, g1] = compute_plain_strips(moves, PassRule::Nonempty, 500_000);
        let outcomes: Vec<bool> = g1.iter().map(|&value| value == 0).collect();
        assert_eq!(get_cycles(&analysis)[1], None);
        assert_eq!(
            analysis.outcome_cycle(Strip::G1).map(to_pair),
            Some(compute_plain_cycle(&outcomes))
        );
    }
}

#[test]
fn strips_function_matches_reference() {
    let (moves, rule) = ([6, 21, 27], PassRule::Nonempty);
    let strips = strips(&Game::new(moves, rule).unwrap(), Limit::DEFAULT);
    for (strip, expected) in Strip::BOTH.into_iter().zip(compute_plain_strips(&moves, rule, 5000)) {
        check_values(&strips[strip], &expected, &strip.to_string());
    }
}

#[test]
fn long_search_yields_with_monotonic_progress() {
    let game = Game::new([3, 24, 91, 112, 115], PassRule::Nonempty).unwrap();
    let (mut search, mut progress_values) = (Search::new(game, Limit(1 << 26)), Vec::new());
    while search.step().is_none() {
        progress_values.push(search.progress());
    }
    assert!(
        progress_values.len() > 10
            && progress_values.is_sorted()
            && progress_values[progress_values.len() - 1] > 0.9
    );
    assert!(search.step().is_none());
}

fn generate_rule() -> impl Strategy<Value = PassRule> {
    prop_oneof![Just(PassRule::Nonempty), Just(PassRule::Movable)]
}

/// Pairs (a, b) for the moves a·n + b. For large n, their strips have long runs.
fn generate_linear_terms() -> impl Strategy<Value = Vec<(u64, u64)>> {
    vec((0..4u64, 1..10u64), 1..5)
}

const CASE_COUNT: u32 = 96;

fn create_config() -> ProptestConfig {
    ProptestConfig {
        max_shrink_iters: 0,
        ..crate::common::create_seeded_config(14_321, CASE_COUNT)
    }
}

/// Runs `check_case` on seeded draws from `strategy`, and asserts that at least half of the
/// analyses satisfy `takes_path`. The other draws find their cycle before they reach that path.
fn check_path_coverage<S: Strategy>(
    strategy: S,
    takes_path: fn(&Analysis) -> bool,
    check_case: impl Fn(S::Value) -> Analysis,
) {
    let count = Cell::new(0);
    let result = TestRunner::new(create_config()).run(&strategy, |case| {
        count.set(count.get() + u32::from(takes_path(&check_case(case))));
        Ok(())
    });
    result.unwrap();
    let (count, min_count) = (count.get(), CASE_COUNT / 2);
    assert!(
        count >= min_count,
        "{count} of {CASE_COUNT} cases take the path, expected {min_count}"
    );
}

#[test]
fn linear_sets_jump_and_match_reference() {
    let strategy = (generate_linear_terms(), 300..4000u64, generate_rule());
    check_path_coverage(strategy, has_jumps, |(terms, n, rule)| {
        let moves: Vec<u64> = terms.iter().map(|(a, b)| a * n + b).collect();
        check_against_reference(&moves, rule, Limit(30_000))
    });
}

#[test]
fn symmetric_sets_stream_and_match_reference() {
    let strategy = (1..40u64, 1..40u64, 80..400u64, 1..5u64, generate_rule());
    check_path_coverage(strategy, is_streamed, |(a, b, sum, scale_factor, rule)| {
        let moves = [a, b, sum - b, sum - a, sum].map(|s| scale_factor * s);
        check_against_reference(&moves, rule, Limit(150_000))
    });
}

#[test]
fn irregular_sets_stream_and_match_reference() {
    let strategy = (vec(1..3000u64, 2..40), 1..20u64, generate_rule());
    check_path_coverage(strategy, is_streamed, |(moves, divisor, rule)| {
        let moves: Vec<u64> = moves.iter().map(|s| s.div_ceil(divisor)).collect();
        check_against_reference(&moves, rule, Limit(80_000))
    });
}

proptest! {
    #![proptest_config(create_config())]

    #[test]
    fn huge_moves_satisfy_mex_rule(
        terms in generate_linear_terms(), n in 1u64 << 30..1 << 47, rule in generate_rule(),
    ) {
        let moves: Vec<u64> = terms.iter().map(|(a, b)| a * n + b).collect();
        check_local_rules(&run_analysis(&moves, rule, Limit(100_000)));
    }

    #[test]
    fn scaled_sets_match_reference(
        moves in vec(1..16u64, 1..5), scale_factor in 2..40u64, rule in generate_rule(),
    ) {
        let moves: Vec<u64> = moves.iter().map(|s| scale_factor * s).collect();
        check_against_reference(&moves, rule, Limit::DEFAULT);
    }

    #[test]
    fn irregular_sets_match_reference(
        offsets in vec(0..200u64, 2..24), min_move in 1..90u64, rule in generate_rule(),
    ) {
        let moves: Vec<u64> = offsets.iter().map(|s| min_move + s).chain([min_move]).collect();
        check_against_reference(&moves, rule, Limit(12_000));
    }
}
