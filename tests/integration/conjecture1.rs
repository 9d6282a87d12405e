//! The statements of `nimscope conjecture1`, against the plain mex loop.

use crate::common::cli::{capture_stdout, create_command};
use crate::common::{compute_plain_cycle, compute_plain_mismatches, compute_plain_strips};
use nimscope::export::{conjectures, lean};
use nimscope::game::PassRule;
use std::sync::LazyLock;

/// Large enough to include near-additive sets, and sets that fail condition (a).
const MAX_MOVE: i64 = 26;
const HEAP_COUNT: usize = 3000;

/// Every game with three moves up to [`MAX_MOVE`].
static GAMES: LazyLock<Vec<PlainGame>> = LazyLock::new(|| {
    let pairs = (1..=MAX_MOVE).flat_map(|c| (1..c).map(move |b| (b, c)));
    pairs.flat_map(|(b, c)| (1..b).map(move |a| PlainGame::new([a, b, c]))).collect()
});

/// A game without a pass, computed by the reference implementation.
struct PlainGame {
    moves: [i64; 3],
    values: Vec<u8>,
    preperiod: i64,
    period: i64,
    mismatches: Vec<u64>,
}

impl PlainGame {
    fn new(moves: [i64; 3]) -> Self {
        let unsigned_moves = moves.map(|s| s as u64);
        let [values, _] = compute_plain_strips(&unsigned_moves, PassRule::None, HEAP_COUNT);
        let (preperiod, period) = compute_plain_cycle(&values);
        let mismatches = compute_plain_mismatches(&values, &unsigned_moves);
        Self { moves, values, preperiod: preperiod as i64, period: period as i64, mismatches }
    }

    fn is_p_on_loop(&self, x: i64) -> bool {
        self.values[(self.preperiod + (x - self.preperiod).rem_euclid(self.period)) as usize] == 0
    }

    fn compute_dist(&self, w: i64) -> i64 {
        (1..).find(|k| self.is_p_on_loop(w - k * self.moves[0])).unwrap()
    }

    fn meets_condition_at(&self, w: i64) -> bool {
        let ([a, _, c], dist) = (self.moves, self.compute_dist(w));
        dist < 4
            || dist % 2 == 1
            || !self.is_p_on_loop(w + c - a) && self.is_p_on_loop(w + c - 3 * a)
    }

    fn meets_condition_a(&self) -> bool {
        (0..self.period).filter(|&w| self.is_p_on_loop(w)).all(|w| self.meets_condition_at(w))
    }

    fn has_reverse_mex_on_loop(&self) -> bool {
        self.mismatches.iter().all(|&x| (x as i64) < self.preperiod)
    }

    fn is_near_additive(&self) -> bool {
        let [a, b, c] = self.moves;
        b > 2 * a && (1..a).contains(&(2 * (c - a - b).abs()))
    }

    /// Returns the least `(preperiod, period)` of the outcomes.
    fn compute_outcome_cycle(&self) -> (i64, i64) {
        let outcomes: Vec<_> = self.values.iter().map(|&value| value == 0).collect();
        let (preperiod, period) = compute_plain_cycle(&outcomes);
        (preperiod as i64, period as i64)
    }
}

/// Asserts `conclusion` for each game that meets `hypothesis`. Some game must meet `hypothesis`,
/// and some game must fail `conclusion`, so that the assertion is not vacuous.
#[track_caller]
fn assert_implication(
    hypothesis: impl Fn(&PlainGame) -> bool,
    conclusion: impl Fn(&PlainGame) -> bool,
) {
    assert!(GAMES.iter().any(&hypothesis) && !GAMES.iter().all(&conclusion));
    for game in GAMES.iter().filter(|game| hypothesis(game)) {
        assert!(conclusion(game), "{:?}", game.moves);
    }
}

#[test]
fn condition_a_implies_reverse_mex_on_loop() {
    assert_implication(PlainGame::meets_condition_a, PlainGame::has_reverse_mex_on_loop);
}

#[test]
fn reverse_mex_on_loop_implies_condition_a_in_each_proved_case() {
    let cases: [fn(&PlainGame) -> bool; 4] = [
        |game| !game.is_near_additive(),
        |game| game.is_near_additive() && game.compute_outcome_cycle().0 == 0,
        |game| (game.moves[0] + game.moves[2]) % game.compute_outcome_cycle().1 == 0,
        |game| (game.moves[1] + game.moves[2]) % game.compute_outcome_cycle().1 == 0,
    ];
    for is_covered in cases {
        assert_implication(
            |game| game.has_reverse_mex_on_loop() && is_covered(game),
            PlainGame::meets_condition_a,
        );
    }
}

#[test]
fn reverse_mex_at_every_heap_implies_condition_a() {
    assert_implication(|game| game.mismatches.is_empty(), PlainGame::meets_condition_a);
}

#[test]
fn additive_sets_have_no_mismatch_and_no_preperiod() {
    assert_implication(
        |game| game.moves[2] == game.moves[0] + game.moves[1],
        |game| game.mismatches.is_empty() && game.preperiod == 0,
    );
}

#[test]
fn condition_a_does_not_imply_reverse_mex_at_every_heap() {
    let game = PlainGame::new([2, 4, 7]);
    assert!(game.meets_condition_a());
    assert_eq!((game.mismatches, game.preperiod), (vec![3, 5, 7], 8));
    let earlier_counterexample = PlainGame::new([3, 6, 10]);
    assert!(earlier_counterexample.meets_condition_a());
    assert!(!earlier_counterexample.mismatches.is_empty());
}

#[test]
fn condition_a_can_fail_at_p_position_before_loop() {
    let (game, w) = (PlainGame::new([10, 19, 30]), 4);
    assert!(!game.is_near_additive() && game.has_reverse_mex_on_loop() && game.meets_condition_a());
    assert!(w < game.preperiod && game.values[w as usize] == 0);
    assert_eq!(game.compute_dist(w), 4);
    assert!(!game.meets_condition_at(w));
}

#[test]
fn gap_tables_match_plain_values_and_captions() {
    let text = conjectures::conjecture1_text();
    for (caption, moves, is_straight) in
        [("Table 1.", [1, 4, 5], true), ("Table 2.", [3, 8, 10], false)]
    {
        let (game, [a, b, c]) = (PlainGame::new(moves), moves);
        let table = text.split("\n\n").find(|block| block.starts_with(caption)).unwrap();
        assert!(table.contains(&format!("a = {a}, b = {b}, c = {c}")), "{table}");
        let rows: Vec<Vec<_>> =
            table.lines().skip(2).map(|line| line.split_whitespace().collect()).collect();
        let length = rows.len() as i64 - 1;
        let w: i64 = rows[length as usize][1].parse().unwrap();
        assert!(game.is_p_on_loop(w) && game.compute_dist(w) == length);
        for (k, row) in (0..).zip(&rows) {
            let x = w - (length - k) * a;
            let values = [x, x - b, x - c, x + b, x + c].map(|y| game.values[y as usize].into());
            let mut expected: Vec<_> = [k, x].iter().chain(&values).map(i64::to_string).collect();
            let get_move_name = |sign: i64| if game.is_p_on_loop(x + sign * b) { "b" } else { "c" };
            expected.extend((2..length).contains(&k).then(|| get_move_name(-1).into()));
            expected.extend((1..length - 1).contains(&k).then(|| get_move_name(1).into()));
            assert_eq!(*row, expected, "{caption}");
        }
        assert_eq!(rows[2][7] == rows[2][8], is_straight);
        assert_eq!(game.mismatches.contains(&((w - a) as u64)), !is_straight);
    }
}

#[test]
fn command_prints_each_format() {
    let (text, paper) = (conjectures::conjecture1_text(), conjectures::conjecture1_paper());
    for (args, expected) in [("", &text), (" --latex", &paper), (" --lean", &lean::conjecture1())] {
        assert_eq!(capture_stdout(&format!("conjecture1{args}")).trim_end(), expected.trim_end());
    }
    assert!(paper.is_ascii(), "pdflatex needs a command for each symbol");
    for phrase in ["What is open.", "checked by Lean and have not been refereed", "MathDB"] {
        assert!(text.contains(phrase), "{phrase}");
    }
    assert!(!create_command("conjecture1 --lean --latex").output().unwrap().status.success());
}

#[test]
fn command_writes_output_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("conjecture1.txt");
    assert!(create_command("conjecture1 -o").arg(&path).status().unwrap().success());
    assert_eq!(std::fs::read_to_string(path).unwrap(), conjectures::conjecture1_text() + "\n");
}
