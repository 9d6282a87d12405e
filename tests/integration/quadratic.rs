//! Games that are answered by a proved case of their family.

use crate::common::cli::{capture_stdout, create_command};
use crate::common::families::derive_theorem;
use crate::common::page::{export_text, open_link, read_slot_text};
use crate::common::{compute_plain_strips, create_seeded_config, mex};
use nimscope::export::{json::AnalysisJson, report};
use nimscope::game::{Bindings, Family, Game, MAX_HEAP, PassRule, Strip};
use nimscope::sequence::{Count, Cycle};
use nimscope::theory::conjectures::{ConditionA, Triple};
use nimscope::theory::derive::Theorem;
use nimscope::theory::play::Position;
use nimscope::theory::{Analysis, CaseCache, FamilySearch, Limit, Mark, Search};
use nimscope::view::Format;
use proptest::prelude::*;

const FAMILY: &str = "n,2n+1,3n+1";

/// Compares every query of the derived analysis at `n` with the engine, and values with a mex loop.
fn assert_matches_engine(theorem: &Theorem, n: u64) {
    let derived = theorem.analysis(n).expect("a case covers n");
    let (game, searched) = (derived.game(), Analysis::new(derived.game().clone()));
    let plain = compute_plain_strips(game.moves(), game.pass_rule(), 2000);
    let cycle = searched.strip(game.pass_rule().main_strip()).cycle().unwrap();
    let end = cycle.preperiod + 2 * cycle.period;
    let heaps = Vec::from_iter((0..=40).map(|i| i * end / 40).chain([MAX_HEAP - 7, MAX_HEAP]));
    for &strip in game.pass_rule().strips() {
        let (actual, expected) = (derived.strip(strip), searched.strip(strip));
        assert_eq!(actual.read(0..2000), plain[strip as usize], "{game}");
        assert_eq!(actual.read(0..end), expected.read(0..end), "{game}");
        assert_eq!(actual.cycle(), expected.cycle(), "{game}");
        assert_eq!(actual.tally(&heaps), expected.tally(&heaps), "{game}");
        assert_eq!(derived.outcome_cycle(strip), searched.outcome_cycle(strip), "{game}");
        assert_eq!(derived.p_positions(strip).count(), searched.p_positions(strip).count());
    }
    for mark in game.pass_rule().marks() {
        let (actual, expected) = (derived.marks(mark), searched.marks(mark));
        assert_eq!(actual.count(), expected.count(), "{game} {mark:?}");
        assert_eq!(actual.read(0..end), expected.read(0..end), "{game} {mark:?}");
        for &x in heaps.iter().chain(&[u64::MAX]) {
            assert_eq!(actual.next(x), expected.next(x), "{game} {mark:?} {x}");
            assert_eq!(actual.previous(x), expected.previous(x), "{game} {mark:?} {x}");
        }
    }
}

/// Checks the mex rule and the marks of the derived analysis at `n`, at heaps across its range.
fn assert_satisfies_mex_rule(theorem: &Theorem, n: u64) {
    let analysis = theorem.analysis(n).unwrap_or_else(|| panic!("{n} {:?}", theorem.question));
    let game = analysis.game();
    let heaps = (0..60).map(|shift| MAX_HEAP >> shift);
    for (heap, &strip) in heaps.flat_map(|x| game.pass_rule().strips().iter().map(move |s| (x, s)))
    {
        let position = Position { heap, strip };
        let options = position.options(game).map(|(_, next)| next.value(&analysis).unwrap());
        let expected = mex(&Vec::from_iter(options));
        assert_eq!(position.value(&analysis), Some(expected), "{game} {position:?}");
        let marks = analysis.marks(Mark::Mismatch(strip));
        if let Some(next) = marks.next(heap) {
            assert!(marks.contains(next) && marks.previous(next) < Some(heap), "{game} {heap}");
        }
    }
}

#[test]
fn derived_analysis_matches_engine() {
    for rule in PassRule::ALL {
        let theorem = derive_theorem(FAMILY, rule);
        for n in [4, 5, 6, 7, 12, 30] {
            assert_matches_engine(&theorem, n);
        }
        for n in [10u64.pow(7), 353_553_390, 499_999_999, 10u64.pow(12), 10u64.pow(15) / 3] {
            assert_satisfies_mex_rule(&theorem, n);
        }
    }
}

proptest! {
    #![proptest_config(create_seeded_config(20, 12))]

    #[test]
    fn random_families_match_engine(
        moves in prop::collection::vec((1..4u8, 0..3u8), 3),
        rule in prop::sample::select(&PassRule::ALL[..]),
        index in 0..6u64,
    ) {
        let moves = Vec::from_iter(moves.iter().map(|(p, q)| format!("{p}n+{q}")));
        let theorem = derive_theorem(&moves.join(","), rule);
        for class in theorem.cases.iter().map(|case| case.claim().class) {
            assert_matches_engine(&theorem, class.from + index * class.modulus);
            assert_satisfies_mex_rule(&theorem, class.from + (1_000_000 + index) * class.modulus);
        }
    }
}

#[test]
fn family_search_answers_large_n() {
    let (family, n) = (FAMILY.parse::<Family>().unwrap(), 10u64.pow(7));
    let bindings = Bindings::from([('n', n)]);
    let game = family.game(&bindings, PassRule::Nonempty).unwrap();
    let analysis = FamilySearch::new(game, &family, &bindings, Limit::DEFAULT).run_to_completion();
    let expected = Cycle { preperiod: 4 * n * n + 9 * n + 3, period: 4 * n * n + 3 * n };
    assert_eq!(analysis.strip(Strip::G1).cycle(), Some(expected));
    assert_eq!(analysis.marks(Mark::Mismatch(Strip::G1)).count(), Count::Finite(2 * n + 4));
}

#[test]
fn family_search_ignores_family_of_another_game() {
    let family: Family = FAMILY.parse().unwrap();
    let game = family.game(&Bindings::from([('n', 900)]), PassRule::None).unwrap();
    let search = FamilySearch::new(game, &family, &Bindings::from([('n', 901)]), Limit(100));
    assert!(!search.run_to_completion().is_derived());
}

#[test]
fn values_command_reaches_max_heap() {
    // Each loop of G(x,0) starts with 0^n 1^n.
    let (n, loop_count) = (100_000u64, 24_000_000);
    let x = loop_count * (4 * n * n + 3 * n) + n - 1;
    let csv = capture_stdout(&format!("values {FAMILY} -p n={n} --from {x} --count 2"));
    assert!(
        csv.contains(&format!("\n{x},0,")) && csv.contains(&format!("\n{},1,", x + 1)),
        "{csv}"
    );
}

#[test]
fn page_states_loop_or_heap_bound() {
    let read_summary = |n| read_slot_text(&open_link(&format!("#set={FAMILY}&n={n}")), "summary");
    let summary = read_summary("10^7");
    assert!(summary.contains("400,000,030,000,000"), "{summary}");
    let summary = read_summary("10^12");
    assert!(summary.contains("ends past heap"), "{summary}");
}

#[test]
fn report_states_heap_bound() {
    let analysis = derive_theorem(FAMILY, PassRule::Nonempty).analysis(10u64.pow(9)).unwrap();
    let text = report::text(&analysis, Limit::DEFAULT, 3);
    assert!(text.contains("the loop ends past heap 10^18") && !text.contains("no loop"), "{text}");
    let json = serde_json::to_value(AnalysisJson::new(&analysis, 3)).unwrap();
    assert_eq!(json["g1"]["loop_ends_past"], MAX_HEAP);
}

/// Searches `family` at `bindings`. Returns the analysis and the number of steps.
fn search_member(
    family: &str,
    bindings: &[(char, u64)],
    rule: PassRule,
    limit: Limit,
    cache: &CaseCache,
) -> (Analysis, usize) {
    let family: Family = family.parse().unwrap();
    let bindings = Bindings::from_iter(bindings.iter().copied());
    let game = family.game(&bindings, rule).unwrap();
    let mut search = FamilySearch::new(game, &family, &bindings, limit).with_cache(cache);
    (1..).find_map(|step_count| Some((search.step()?, step_count))).unwrap()
}

#[test]
fn cached_case_answers_only_its_question_in_one_step() {
    let (cache, family) = (CaseCache::default(), "n+k,2n+2k+1,3n+3k+1");
    let count_steps = |n: u64, k: u64, rule| {
        let (analysis, step_count) =
            search_member(family, &[('n', n), ('k', k)], rule, Limit::DEFAULT, &cache);
        assert_eq!(analysis.game().pass_rule(), rule);
        assert_eq!(analysis.strip(Strip::G0).cycle().unwrap().period, (n + k) * (4 * (n + k) + 3));
        step_count
    };
    assert!(count_steps(100_000, 1, PassRule::None) > 1);
    assert!(count_steps(100_000, 2, PassRule::None) > 1);
    assert!(count_steps(100_000, 1, PassRule::Movable) > 1);
    for n in 100_001..100_004 {
        assert_eq!([1, 2].map(|k| count_steps(n, k, PassRule::None)), [1, 1]);
    }
}

#[test]
fn derivation_varies_smaller_parameter_if_largest_fails() {
    let (bindings, cache) = ([('n', 200_000), ('k', 10u64.pow(6))], CaseCache::default());
    let family = "n+10^6/k,2n+3,3n+4";
    let (analysis, _) = search_member(family, &bindings, PassRule::None, Limit(1000), &cache);
    assert_eq!(analysis.strip(Strip::G0).cycle().unwrap().period, 200_001 * (4 * 200_001 + 3));
}

#[test]
fn case_without_bands_answers_past_engine_limit() {
    let n = 10u64.pow(12);
    for rule in PassRule::ALL {
        let cache = CaseCache::default();
        let (derived, _) = search_member("2,4n,4n+2", &[('n', n)], rule, Limit(10), &cache);
        assert!(derived.is_derived());
        let searched = Analysis::new(derived.game().clone());
        let [actual, expected] =
            [derived, searched].map(|analysis| report::text(&analysis, Limit::DEFAULT, 12));
        assert_eq!(actual, expected);
    }
}

#[test]
fn csv_explains_empty_cells_once() {
    let args = format!("analyze {FAMILY} -p n=10^9..10^9+2 --pass none --csv");
    let output = create_command(&args).output().unwrap();
    assert!(output.status.success());
    let [csv, note] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(csv.lines().nth(3).unwrap().starts_with("1000000002,,,"), "{csv}");
    assert!(note.lines().count() == 1 && note.contains("ends past heap 10^18"), "{note}");
    // `capture_stdout` asserts that stderr is empty.
    capture_stdout(&format!("analyze {FAMILY} -p n=10^7 --pass none --csv"));
}

#[test]
fn figures_and_exports_state_heap_bound() {
    for panel in ["scale", "blocks", "rows"] {
        let args = format!("plot {FAMILY} -p n=10^12 --pass none --panel {panel} -o -");
        let svg = capture_stdout(&args);
        assert!(svg.contains("ends past heap") && !svg.contains("found"), "{panel}");
    }
    let app = open_link(&format!("#set={FAMILY}&n=10^12&pass=none&strip=0&cell=10^18"));
    assert!(export_text(&app, Format::Latex).contains("ends past heap $10^{18}$"));
    for slot in ["findings", "inspector"] {
        assert!(read_slot_text(&app, slot).contains("past heap 10"), "{slot}");
    }
}

#[test]
fn page_derives_parameter_that_family_view_does_not_vary() {
    let app = open_link("#set=n+k,2n+2k+1,3n+3k+1&n=1&k=9999999&pass=none&limit=1000");
    let summary = read_slot_text(&app, "summary");
    assert!(summary.contains("400,000,030,000,000"), "{summary}");
}

#[test]
fn condition_a_is_decided_for_long_periods() {
    let check = |moves: [u64; 3]| {
        ConditionA::check(&Analysis::new(Game::new(moves, PassRule::None).unwrap())).unwrap()
    };
    // A common factor repeats each outcome, so it only scales the witness.
    for moves in [[3, 4, 8], [2, 4, 7], [10, 19, 30], [4, 9, 14], [5, 11, 17], [2, 5, 10]] {
        for scale in [10_007, 10u64.pow(12)] {
            let expected = match check(moves) {
                ConditionA::Fails { witness } => ConditionA::Fails { witness: witness * scale },
                verdict => verdict,
            };
            let actual = check(moves.map(|s| s * scale));
            let is_decided = scale < 1 << 14
                || expected == ConditionA::Fails { witness: 0 }
                || expected == ConditionA::Holds && !Triple::new(moves).unwrap().is_near_additive();
            assert_eq!(
                actual,
                if is_decided { expected } else { ConditionA::NotChecked },
                "{moves:?}"
            );
        }
    }
}

#[test]
fn case_without_pass_answers_g0_if_g1_stays_open() {
    let (family, n, limit) = ("3,n+1,2n,2n+3", 216 * 100_000 + 9, Limit(1000));
    let (analysis, _) =
        search_member(family, &[('n', n)], PassRule::Nonempty, limit, &CaseCache::default());
    assert!(analysis.is_strip_derived(Strip::G0) && !analysis.is_derived());
    let (g0, moves) = (analysis.strip(Strip::G0), analysis.game().moves());
    let cycle = g0.cycle().unwrap();
    for x in (1..=30).map(|shift| MAX_HEAP >> shift) {
        let options = Vec::from_iter(moves.iter().map(|s| g0.get(x - s).unwrap()));
        assert_eq!(g0.get(x), Some(mex(&options)), "{x}");
    }
    assert_eq!(analysis.outcome_cycle(Strip::G0), Some(cycle));
    assert!(matches!(analysis.marks(Mark::Mismatch(Strip::G0)).count(), Count::Recurring { .. }));
    let searched = FamilySearch::from(Search::new(analysis.game().clone(), limit));
    let known_len = searched.run_to_completion().strip(Strip::G1).known();
    assert_eq!(analysis.strip(Strip::G1).known(), known_len);
    let text = report::text(&analysis, limit, 3);
    let (g0_text, g1_text) = text.split_once("G(x,1), with the pass").unwrap();
    assert!(!g0_text.contains("no loop") && g1_text.contains("no loop found"), "{text}");
}
