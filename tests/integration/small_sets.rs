//! The small engine, and the literal parser that feeds it.

use crate::common::{
    analyse_moves, analyse_with_limit, compute_plain_cycle, compute_plain_mismatches,
    compute_plain_pass_matters, compute_plain_strips, create_seeded_config, generate_subsets,
};
use nimscope::export::json::AnalysisJson;
use nimscope::game::{Bindings, Family, Game, Mark, PassRule, Strip, parse_literal_game};
use nimscope::sequence::Cycle;
use nimscope::theory::{Analysis, Limit, MarkTotal, Summary};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// The greatest limit that bypasses the small engine.
const GENERAL_ENGINE_LIMIT: Limit = Limit((1 << 16) - 1);

/// Games whose max S is next to a word boundary or to the small engine's bound, or is tiny.
fn generate_game() -> impl Strategy<Value = Game> {
    let max_move = (select(&[2u64, 5, 8, 20, 32, 64, 128, 192, 256, 1024, 4096]), 0..3u64);
    let max_move = max_move.prop_map(|(boundary, offset)| boundary + offset - 1);
    let moves = max_move.prop_flat_map(|max_move| {
        let max_count = if max_move < 40 { 24 } else { 4 };
        (vec(1..=max_move, 0..max_count), Just(max_move))
    });
    (moves, select(&PassRule::ALL)).prop_map(|((moves, max_move), rule)| {
        Game::new(moves.into_iter().chain([max_move]), rule).unwrap()
    })
}

/// The summary by the plain mex loop. Every loop must end before `loop_end`.
fn compute_plain_summary(game: &Game, loop_end: u64) -> Summary {
    let (moves, tail_start) = (game.moves(), loop_end + game.max_move());
    let strips = compute_plain_strips(moves, game.pass_rule(), 6 * tail_start as usize);
    let (mut summary, to_cycle) =
        (Summary::default(), |(preperiod, period)| Some(Cycle { preperiod, period }));
    for &strip in game.strips() {
        let values = &strips[strip as usize];
        let outcomes = Vec::from_iter(values.iter().map(|&value| value == 0));
        summary.cycles[strip] = to_cycle(compute_plain_cycle(values));
        summary.outcome_cycles[strip] = to_cycle(compute_plain_cycle(&outcomes));
    }
    for mark in game.marks() {
        let heaps = match mark {
            Mark::Mismatch(strip) => compute_plain_mismatches(&strips[strip as usize], moves),
            Mark::PassMatters => compute_plain_pass_matters(&strips[1], moves),
        };
        summary.first_marks[mark] = heaps.first().copied();
        summary.mark_totals[mark] = Some(match heaps.last() {
            Some(&last) if last >= tail_start => MarkTotal::Infinite,
            _ => MarkTotal::Finite(heaps.len() as u64),
        });
    }
    summary
}

/// The heap at which the first loops of all strips have ended.
fn get_loop_end(summary: &Summary) -> u64 {
    summary.cycles.values().flatten().map(|cycle| cycle.preperiod + cycle.period).max().unwrap()
}

proptest! {
    #![proptest_config(create_seeded_config(20, 300))]

    #[test]
    fn summary_matches_reference(game in generate_game()) {
        let summary = Summary::from_small_game(&game, Limit::DEFAULT);
        prop_assume!(summary.is_some());
        let summary = summary.unwrap();
        prop_assert_eq!(&summary, &compute_plain_summary(&game, get_loop_end(&summary)));
        prop_assert_eq!(summary, Summary::from(&Analysis::new(game)));
    }

    #[test]
    fn analysis_matches_general_engine(game in generate_game()) {
        let summary = Summary::from_small_game(&game, Limit::DEFAULT);
        prop_assume!(summary.is_some_and(|summary| get_loop_end(&summary) < GENERAL_ENGINE_LIMIT.0 / 3));
        let [actual, expected] = [Limit::DEFAULT, GENERAL_ENGINE_LIMIT].map(|limit| {
            let analysis = analyse_with_limit(game.moves(), game.pass_rule(), limit);
            serde_json::to_string(&AnalysisJson::new(&analysis, 100)).unwrap()
        });
        prop_assert_eq!(actual, expected);
    }
}

#[test]
fn summary_matches_reference_at_each_plane_count() {
    for move_count in [2, 3, 4, 6, 7, 8, 14, 15, 16, 30, 31, 32, 33, 250] {
        for rule in PassRule::ALL {
            // The values of {1, …, k} reach k, and with a pass k + 1.
            let game = Game::new(1..=move_count, rule).unwrap();
            let summary = Summary::from_small_game(&game, Limit::DEFAULT).unwrap();
            assert_eq!(
                summary,
                compute_plain_summary(&game, get_loop_end(&summary)),
                "{game} {rule}"
            );
        }
    }
}

#[test]
fn json_lists_marks_past_the_first_loop() {
    const HEAP_COUNT: usize = 6000;
    for moves in generate_subsets(8) {
        let analysis = analyse_moves(&moves, PassRule::Nonempty);
        let json = serde_json::to_value(AnalysisJson::new(&analysis, 30)).unwrap();
        let [g0, g1] = compute_plain_strips(&moves, PassRule::Nonempty, HEAP_COUNT);
        for (marks, mut expected) in [
            (&json["g0"]["mismatches"], compute_plain_mismatches(&g0, &moves)),
            (&json["g1"]["mismatches"], compute_plain_mismatches(&g1, &moves)),
            (&json["pass_matters"], compute_plain_pass_matters(&g1, &moves)),
        ] {
            expected.truncate(30);
            assert_eq!(marks["first"], serde_json::json!(expected), "{moves:?}");
        }
    }
}

#[test]
fn small_engine_declines_large_moves_long_loops_and_low_limits() {
    let summarize = |moves: &[u64], limit| {
        Summary::from_small_game(&Game::new(moves.to_vec(), PassRule::None).unwrap(), limit)
    };
    let cycle = summarize(&[4096], Limit::DEFAULT).unwrap().cycles[Strip::G0];
    assert_eq!(cycle, Some(Cycle { preperiod: 0, period: 8192 }));
    assert_eq!(summarize(&[4097], Limit::DEFAULT), None);
    assert_eq!(summarize(&[3, 24, 91, 112, 115], Limit::DEFAULT), None);
    assert_eq!(summarize(&[1, 3, 4], GENERAL_ENGINE_LIMIT), None);
}

#[test]
fn literal_parser_agrees_with_family_parser() {
    let numbers = ["", "0", "1", "05", "12", "000", "100", "999", "1000", "1234567890123456"];
    let separators = [" ", ",", ", ", "\t", " ,", "  "];
    let append_term = |lists: &[String]| {
        let terms = separators.iter().flat_map(|gap| numbers.map(|number| [gap, number].concat()));
        Vec::from_iter(terms.flat_map(|term| lists.iter().map(move |list| format!("{list}{term}"))))
    };
    let pairs = append_term(&numbers.map(String::from));
    let mut accepted_count = 0;
    for list in pairs.iter().chain(&append_term(&pairs)) {
        for text in [
            list.clone(),
            format!("{{{list}}}"),
            format!("[{list}]"),
            format!("({list})"),
            format!("[{list}}}"),
        ] {
            let Some(game) = parse_literal_game(text.as_bytes(), PassRule::None) else { continue };
            let family = text.parse::<Family>().unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(family.game(&Bindings::new(), PassRule::None).unwrap(), game, "{text}");
            accepted_count += 1;
        }
    }
    // Lists of five valid numbers, with four separators and four brackets. Pairs such as `1,100`
    // are declined, and a triple with an empty middle term can read as a pair such as `1, 12`.
    assert_eq!(accepted_count, (5 * 5 + 5 * 5 * 5) * 4 * 4 - 5 * 2 + 5 * 5 * 4);
}
