//! The tables and theorems of *A Subtraction Nim with a Pass* (arXiv:2605.14321).

use crate::common::{analyse_moves, compute_plain_strips};
use nimscope::game::{PassRule, Strip};
use nimscope::theory::{Analysis, Blocks, Mark, paper};

fn analyse_paper_game(n: u64, rule: PassRule) -> Analysis {
    analyse_moves(&[2, 4 * n, 4 * n + 2], rule)
}

fn list_failing_theorems(n: u64, rule: PassRule) -> Vec<u8> {
    let verdicts = paper::verdicts(&analyse_paper_game(n, rule));
    assert_eq!(
        verdicts.iter().map(|verdict| verdict.theorem).collect::<Vec<_>>(),
        [2, 3, 4, 5, 6, 7]
    );
    verdicts.iter().filter(|verdict| !verdict.holds).map(|verdict| verdict.theorem).collect()
}

/// Excerpts as `(table, slope, intercept, g0, g1)`. Each starts at the heap slope·n + intercept.
const TABLES: [(u8, i64, i64, &str, &str); 13] = [
    (1, 0, 0, "00110011", "01201100"),
    (1, 4, -4, "00112233", "11001342"),
    (2, 4, 4, "22332233", "03223322"),
    (2, 8, -4, "2233", "3322"),
    (3, 8, 0, "001100110011", "310011301100"),
    (4, 12, -4, "00112233", "11001322"),
    (5, 12, 4, "22332", "33024"),
    (6, 12, 9, "2332", "3223"),
    (6, 16, -7, "2332", "3223"),
    (7, 16, -3, "23300110", "32231001"),
    (8, 16, 5, "01100110", "12011001"),
    (9, 20, -7, "01100112", "10011001"),
    (10, 20, 1, "23322332", "32233023"),
];

#[test]
fn tables_1_to_10_hold() {
    for n in 3..=200 {
        let analysis = analyse_paper_game(n, PassRule::Nonempty);
        for (table, slope, intercept, g0, g1) in TABLES {
            let start = (slope * n as i64 + intercept) as u64;
            let format_row = |strip| -> String {
                let values = analysis.strip(strip).values_from(start);
                values.take(g0.len()).map(|value| value.to_string()).collect()
            };
            // At n = 3 the columns before and after the ellipsis of these tables overlap.
            if n > 3 || ![6, 8, 9].contains(&table) {
                assert_eq!(Strip::BOTH.map(format_row), [g0, g1], "Table {table}, n = {n}");
            }
        }
    }
}

#[test]
fn theorems_2_to_7_hold_from_n_3() {
    for n in 3..=200 {
        assert_eq!(list_failing_theorems(n, PassRule::Nonempty), [0u8; 0], "n = {n}");
        let analysis = analyse_paper_game(n, PassRule::Nonempty);
        let list_marks = |mark| analysis.marks(mark).iter().collect::<Vec<_>>();
        assert_eq!(
            list_marks(Mark::Mismatch(Strip::G1)),
            [4 * n + 2, 4 * n + 6, 8 * n + 6, 12 * n + 8]
        );
        let pass_matters = [1, 2, 4, 4 * n + 1, 4 * n + 2, 8 * n + 8, 12 * n + 8];
        assert_eq!(list_marks(Mark::PassMatters), pass_matters);
    }
}

#[test]
fn paper_blocks_expand_to_reference_values() {
    for n in 3..=200 {
        let blocks = Blocks::of(&analyse_paper_game(n, PassRule::Nonempty)).unwrap();
        let all_blocks = blocks.preperiod.iter().chain(&blocks.cycle);
        let expanded: Vec<u8> =
            all_blocks.flat_map(|block| block.word.repeat(block.copies.value as usize)).collect();
        let moves = [2, 4 * n, 4 * n + 2];
        let [_, g1] = compute_plain_strips(&moves, PassRule::Nonempty, 20 * n as usize + 9);
        assert_eq!(expanded, g1, "n = {n}");
        assert_eq!(
            [blocks.loop_start, blocks.period].map(|quantity| quantity.to_string()),
            ["12n+9", "8n"]
        );
    }
}

#[test]
fn altered_block_word_does_not_fit() {
    let analysis = analyse_paper_game(5, PassRule::Nonempty);
    let blocks = paper::blocks(&analysis).unwrap();
    for block in blocks.preperiod.iter().chain(&blocks.cycle) {
        assert!(block.fits(analysis.strip(Strip::G1)));
        for digit in 0..block.word.len() {
            let mut altered = block.clone();
            altered.word[digit] ^= 1;
            assert!(!altered.fits(analysis.strip(Strip::G1)), "{altered:?}");
        }
    }
}

#[test]
fn pass_theorems_fail_outside_their_hypotheses() {
    assert_eq!(list_failing_theorems(1, PassRule::Nonempty), [4, 5, 6]);
    assert_eq!(list_failing_theorems(2, PassRule::Nonempty), [4, 5, 6, 7]);
    assert_eq!(list_failing_theorems(6, PassRule::Movable), [4, 5, 6, 7]);
    for (n, rule) in [(1, PassRule::Nonempty), (2, PassRule::Nonempty), (6, PassRule::Movable)] {
        assert_eq!(paper::blocks(&analyse_paper_game(n, rule)), None);
    }
    let other = analyse_moves(&[2, 6, 8], PassRule::Nonempty);
    assert_eq!(paper::verdicts(&other), []);
}
