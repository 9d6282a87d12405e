//! The game rules shared by the engine, synthesis and the checker, against the naive mex loop.

use crate::common::{
    compute_plain_mismatches, compute_plain_pass_matters, compute_plain_strips, generate_subsets,
};
use nimscope::game::{Game, Mark, PassRule, Position, Strip, mex};

const HEAP_COUNT: u64 = 120;

/// Generates every subset of 1..=7 under each pass rule, with its reference strips.
fn generate_games() -> impl Iterator<Item = (Game, [Vec<u8>; 2])> {
    generate_subsets(7).flat_map(|moves| {
        PassRule::ALL.map(|rule| {
            (
                Game::new(moves.clone(), rule).unwrap(),
                compute_plain_strips(&moves, rule, HEAP_COUNT as usize),
            )
        })
    })
}

#[test]
fn each_value_is_mex_of_options() {
    for (game, reference) in generate_games() {
        let get_value =
            |position: Position| reference[position.strip as usize][position.heap as usize];
        for &strip in game.strips() {
            for position in (0..HEAP_COUNT).map(|heap| Position { heap, strip }) {
                let options = position.options(&game).map(|(_, next)| get_value(next));
                assert_eq!(mex(options), get_value(position), "{game:?} at {position:?}");
            }
        }
    }
}

#[test]
fn strips_first_differ_at_first_legal_pass() {
    for (game, [g0, g1]) in generate_games() {
        let first_difference = (0..HEAP_COUNT).find(|&x| g0[x as usize] != g1[x as usize]);
        assert_eq!(first_difference, game.first_pass(), "{game:?}");
    }
}

#[test]
fn marks_match_reference() {
    for (game, reference) in generate_games() {
        let (moves, end) = (game.moves(), HEAP_COUNT - game.max_move());
        for mark in game.marks() {
            let values = &reference[mark.strip() as usize];
            let is_marked = |&x: &u64| {
                let heaps =
                    moves.iter().filter_map(|&s| x.checked_add_signed(mark.direction() * s as i64));
                Mark::applies(values[x as usize], heaps.map(|y| values[y as usize]))
            };
            let expected = match mark {
                Mark::Mismatch(Strip::G0) => compute_plain_mismatches(&reference[0], moves),
                Mark::Mismatch(Strip::G1) => compute_plain_mismatches(&reference[1], moves),
                Mark::PassMatters => {
                    compute_plain_pass_matters(&reference[1][..end as usize], moves)
                }
            };
            assert_eq!(Vec::from_iter((0..end).filter(is_marked)), expected, "{game:?}: {mark:?}");
        }
    }
}
