//! A resumed search gives the result of a new one, and does not repeat its work.

use crate::common::compute_plain_strips;
use nimscope::game::{Game, PassRule, Strip};
use nimscope::sequence::SearchPath;
use nimscope::theory::{Analysis, Limit, Mark, Search};
use nimscope::view::App;

const UNSOLVED: [u64; 5] = [3, 24, 91, 112, 115];

fn create_game(moves: &[u64]) -> Game {
    Game::new(moves.iter().copied(), PassRule::Nonempty).unwrap()
}

/// The result of `search`, and its progress after each step but the last.
fn run_search(mut search: Search) -> (Analysis, Vec<f64>) {
    let mut progress_values = Vec::new();
    loop {
        match search.step() {
            Some(analysis) => return (analysis, progress_values),
            None => progress_values.push(search.progress()),
        }
    }
}

#[test]
fn resumed_search_equals_new_search() {
    let cases: [(&[u64], &[u64]); 4] = [
        (&UNSOLVED, &[1000, 70_000, 70_001, 81_920, 300_000]),
        (&UNSOLVED.map(|s| 3 * s), &[70_000, 100_000]),
        (&[13, 24, 42, 53, 66], &[100_000, 1 << 20, 1 << 22, 1 << 23, 1 << 25]),
        (&[2, 7, 9], &[10, 1000, 100_000]),
    ];
    for (moves, limits) in cases {
        let game = create_game(moves);
        let reference = compute_plain_strips(moves, PassRule::Nonempty, 300_000);
        let mut resumed = run_search(Search::new(game.clone(), Limit(limits[0]))).0;
        for &limit in &limits[1..] {
            let label = format!("{game} with limit {limit}");
            resumed = run_search(Search::resume(resumed, Limit(limit))).0;
            let expected = run_search(Search::new(game.clone(), Limit(limit))).0;
            for (strip, reference) in Strip::BOTH.into_iter().zip(&reference) {
                let summarize = |analysis: &Analysis| {
                    let values = analysis.strip(strip);
                    let counts = values.tally(&[0, limit / 2, limit]);
                    (values.known(), values.cycle(), analysis.outcome_cycle(strip), counts)
                };
                assert_eq!(summarize(&resumed), summarize(&expected), "{label}");
                let mut pairs = resumed.strip(strip).values_from(0).zip(reference);
                assert!(pairs.all(|(actual, &expected)| actual == expected), "{label}");
            }
            for mark in [Mark::Mismatch(Strip::G0), Mark::Mismatch(Strip::G1), Mark::PassMatters] {
                assert_eq!(resumed.marks(mark).count(), expected.marks(mark).count(), "{label}");
            }
        }
    }
}

#[test]
fn resumed_search_starts_at_last_heap() {
    let (first, first_progress_values) =
        run_search(Search::new(create_game(&UNSOLVED), Limit(15 << 22)));
    let (resumed, progress_values) = run_search(Search::resume(first.clone(), Limit(16 << 22)));
    assert_eq!(resumed.strip(Strip::G1).known(), 16 << 22);
    assert_eq!(first.strip(Strip::G1).known(), 15 << 22);
    assert_eq!(resumed.strip(Strip::G1).search_path(), SearchPath::Stream);
    assert!(progress_values[0] >= 15.0 / 16.0, "{progress_values:?}");
    assert!(4 * progress_values.len() < first_progress_values.len(), "{progress_values:?}");
}

#[test]
fn smaller_limit_keeps_known_heaps() {
    for limit in [5000, 200_000] {
        let first = run_search(Search::new(create_game(&UNSOLVED), Limit(limit))).0;
        let resumed = run_search(Search::resume(first, Limit(100))).0;
        assert_eq!(resumed.strip(Strip::G1).known(), limit);
    }
}

#[test]
fn two_streams_share_the_default_limit() {
    let count_heaps = |scale| Limit::DEFAULT.heaps(&create_game(&UNSOLVED.map(|s| scale * s)));
    assert_eq!([count_heaps(1), count_heaps(3)], [1 << 32, 1 << 31]);
}

#[test]
fn page_resumes_from_checked_heaps() {
    let get_status =
        |app: &App| app.render_frame().slots.into_iter().find(|slot| slot.0 == "status").unwrap().1;
    let mut app = App::default();
    app.open_link("#set=3,24,91,112,115&limit=20000001");
    while app.step() {}
    app.set_field("limit", "21000000");
    assert!(get_status(&app).contains("About 20,000,001 heaps so far"));
    let step_count = std::iter::repeat_with(|| app.step()).take_while(|&is_busy| is_busy).count();
    assert!(step_count < 10, "{step_count} steps");
    assert!(get_status(&app).contains("within 21,000,000 values"));
}
