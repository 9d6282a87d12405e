//! Games with no pass, in the engine, the theorems and each command.

use crate::common::cli::capture_stdout;
use crate::common::families::derive_theorem;
use crate::common::{
    analyse_with_limit, compute_plain_cycle, compute_plain_mismatches, compute_plain_strips,
};
use nimscope::game::{Bindings, Mark, PassRule, Strip};
use nimscope::theory::Limit;
use serde_json::{Value, json};

fn capture_without_pass(args: &str) -> String {
    capture_stdout(&format!("{args} --pass none"))
}

#[test]
fn run_length_scaled_and_streamed_strips_match_reference() {
    // This set has more distinct values than one group of bit planes can hold.
    let many_moves = Vec::from_iter((1..=60).map(|i| i * i * i % 499 + 1));
    for moves in
        [&[2, 4, 7][..], &[6, 12, 21], &[2, 1200, 1202], &[3, 24, 91, 112, 115], &many_moves]
    {
        let analysis = analyse_with_limit(moves, PassRule::None, Limit(200_000));
        let [reference, _] = compute_plain_strips(moves, PassRule::None, 100_000);
        assert_eq!(analysis.strip(Strip::G0).read(0..100_000), reference, "{moves:?}");
        let marks = analysis.marks(Mark::Mismatch(Strip::G0)).iter();
        let end = 100_000 - moves.iter().max().unwrap();
        assert!(
            marks.take_while(|&x| x < end).eq(compute_plain_mismatches(&reference, moves)),
            "{moves:?}"
        );
    }
}

#[test]
fn theorems_match_reference() {
    for family in ["{2, 4n, 4n+2}", "{1, n}", "{2, 4, n}", "{n, n+1}"] {
        let theorem = derive_theorem(family, PassRule::None);
        for n in 30..42 {
            let game = theorem.question.family.game(&Bindings::from([('n', n)]), PassRule::None);
            let [reference, _] = compute_plain_strips(game.unwrap().moves(), PassRule::None, 3000);
            let word = &theorem.case(n).expect(family).claim().strips[Strip::G0];
            let lengths = [word.loop_start(), word.period()]
                .map(|formula| formula.quantity(n).unwrap().value);
            assert_eq!(
                lengths,
                <[u64; 2]>::from(compute_plain_cycle(&reference)),
                "{family} at {n}"
            );
        }
    }
}

#[test]
fn no_output_mentions_pass() {
    for args in [
        "analyze 2,4n,4n+2 -p n=6",
        "derive 2,4n,4n+2 --proof",
        "derive 2,4,n --latex",
        "plot 2,4n,4n+2 -p n=6 -o -",
        "plot 40,81,121 --panel rows -o -",
    ] {
        let text = capture_without_pass(args)
            .to_lowercase()
            .replace("no pass", "")
            .replace("pass=none", "");
        assert!(!text.contains("pass") && !text.contains("(x,1)"), "{args}: {text}");
    }
}

#[test]
fn json_has_nulls_and_csv_keeps_its_columns() {
    let game: Value =
        serde_json::from_str(&capture_without_pass("analyze 2,24,26 --json")).unwrap();
    let theorem: Value =
        serde_json::from_str(&capture_without_pass("derive 2,4n,4n+2 --json")).unwrap();
    for report in [&game, &theorem["cases"][0]] {
        assert_eq!(["g1", "pass_matters"].map(|key| report.get(key)), [Some(&Value::Null); 2]);
    }
    assert_eq!(game["blocks"]["loop"][0]["word"], json!([0, 0, 1, 1]));
    assert_eq!(
        capture_without_pass("values 1,3,4 --from 4 --count 1"),
        "x,g0,g1,g0_mismatch,g1_mismatch,pass_matters,set,pass_rule\n4,2,,0,,,\"{1, 3, 4}\",none\n"
    );
}

#[test]
fn short_strip_is_printed_as_nim_sequence() {
    for (set, expected) in [
        ("1,3,4", "  (0101232)\n"),
        ("2,4,7", "  00112203(102)\n"),
        ("1..10", "  (0 1 2 3 4 5 6 7 8 9 10)\n"),
        (
            "1,2,3",
            "0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, … and for ever: 1 in every 4 from x = 0",
        ),
    ] {
        assert!(capture_without_pass(&format!("analyze {set}")).contains(expected), "{set}");
    }
    assert!(!capture_without_pass("analyze 100").contains("nim-sequence"));
}
