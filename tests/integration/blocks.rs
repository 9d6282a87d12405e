//! Block factorizations of single games, and blocks instantiated from a theorem.

use crate::common::families::derive_nonempty;
use crate::common::{analyse_moves, compute_plain_strips};
use nimscope::game::{PassRule, Strip};
use nimscope::theory::{Analysis, Block, Blocks};

fn list_blocks(blocks: &Blocks) -> Vec<&Block> {
    blocks.preperiod.iter().chain(&blocks.cycle).collect()
}

/// Asserts that `blocks` cover the least pre-period and one period of G(x,1) contiguously, and that
/// letters and words correspond one to one.
fn assert_blocks_tile_strip(blocks: &Blocks, analysis: &Analysis) {
    let (g1, game) = (analysis.strip(Strip::G1), analysis.game());
    let mut end = 0;
    for block in list_blocks(blocks) {
        assert!(block.start.value == end && block.end() > end && block.fits(g1), "{game}");
        assert!(
            list_blocks(blocks)
                .iter()
                .all(|other| (other.letter == block.letter) == (other.word == block.word))
        );
        end = block.end();
    }
    let cycle = g1.cycle().unwrap();
    assert_eq!(blocks.cycle[0].start.value, cycle.preperiod, "{game}");
    assert_eq!((blocks.loop_start.value, blocks.period.value), (cycle.preperiod, cycle.period));
    assert_eq!(end, cycle.preperiod + cycle.period, "{game}");
}

#[test]
fn structured_games_have_few_blocks_at_any_size() {
    for n in [40, 333, 5000, 10u64.pow(12)] {
        for moves in
            [[3, n, n + 3], [n, 2 * n, 3 * n], [8, 9, 17 * n + 3], [100, 200 * n, 200 * n + 100]]
        {
            let analysis = analyse_moves(&moves, PassRule::Nonempty);
            let blocks = Blocks::of(&analysis).unwrap_or_else(|| panic!("{moves:?}"));
            assert_blocks_tile_strip(&blocks, &analysis);
        }
    }
}

#[test]
fn blocks_expand_to_reference_values() {
    let mut factorized_count = 0;
    for moves in (1..10).flat_map(|a| (20..60).map(move |b| [a, b, b + a * b % 23 + 1])) {
        let analysis = analyse_moves(&moves, PassRule::Nonempty);
        let Some(blocks) = Blocks::of(&analysis) else { continue };
        assert_blocks_tile_strip(&blocks, &analysis);
        let expanded = list_blocks(&blocks)
            .into_iter()
            .flat_map(|block| block.word.repeat(block.copies.value as usize));
        let expanded: Vec<_> = expanded.collect();
        assert_eq!(expanded, compute_plain_strips(&moves, PassRule::Nonempty, expanded.len())[1]);
        factorized_count += 1;
    }
    assert!(factorized_count > 100, "{factorized_count}");
}

#[test]
fn irregular_games_have_no_blocks() {
    for moves in [&[2, 5, 7][..], &[1, 8, 31, 38, 39], &[6, 23, 27, 44, 50], &[500, 1001, 1501]] {
        assert_eq!(Blocks::of(&analyse_moves(moves, PassRule::Nonempty)), None, "{moves:?}");
    }
}

#[test]
fn theorem_blocks_have_formulas() {
    let theorem = derive_nonempty("{3, n, n+3}");
    for n in (1..80).chain([10u64.pow(12)]) {
        assert_eq!(theorem.blocks(n).is_some(), theorem.case(n).is_some());
        if let Some(blocks) = theorem.blocks(n) {
            assert_blocks_tile_strip(&blocks, &analyse_moves(&[3, n, n + 3], PassRule::Nonempty));
            assert!(
                list_blocks(&blocks)
                    .iter()
                    .all(|block| block.start.formula.unwrap().at(n) == Some(block.start.value))
            );
        }
    }
}

#[test]
fn word_of_one_value_is_labelled_as_a_power_of_its_digit() {
    let game = nimscope::game::Game::new([37, 101, 164], nimscope::game::PassRule::Nonempty);
    let blocks = Blocks::of(&nimscope::theory::Analysis::new(game.unwrap())).unwrap();
    let labels = Vec::from_iter(blocks.preperiod.iter().map(|block| block.label().to_string()));
    assert_eq!(labels.join(" "), "0 1^36 2 0^36 1^28 3^9 0^27 3 1^26 3");
}
