//! Strips folded block by block, against the naive mex loop.

use crate::common::{
    analyse_moves, compute_plain_mismatches, compute_plain_pass_matters, compute_plain_strips,
    create_seeded_config,
};
use nimscope::game::{Game, PassRule};
use nimscope::theory::{Analysis, Blocks, Column, fold};
use proptest::prelude::*;

#[test]
fn marked_range_of_any_length_is_one_column() {
    let n = 10u64.pow(12);
    let analysis = analyse_moves(&[n, 2 * n, 3 * n], PassRule::Nonempty);
    let sections = fold(&analysis, Blocks::of(&analysis).as_ref());
    assert!(sections.iter().all(|section| section.cut == 0));
    let mut columns = sections[0].groups.iter().flat_map(|group| &group.columns);
    assert!(columns.any(|column| column.heaps() == (1..n)));
}

proptest! {
    #![proptest_config(create_seeded_config(1, 200))]

    #[test]
    fn folding_hides_only_unmarked_copies(
        linear_moves in prop::collection::vec((0..4u64, 1..7u64), 1..4),
        n in 1..40u64,
        scale_factor in prop::sample::select(&[1, 1, 14][..]),
        rule in prop::sample::select(&[PassRule::Nonempty, PassRule::Movable][..]),
    ) {
        let game = Game::new(linear_moves.iter().map(|(a, b)| scale_factor * (a * n + b)), rule).unwrap();
        let analysis = Analysis::new(game.clone());
        let sections = fold(&analysis, Blocks::of(&analysis).as_ref());
        let end = sections.last().unwrap().heaps.end + game.max_move();
        let [g0, g1] = compute_plain_strips(game.moves(), rule, end as usize);
        let moves = game.moves();
        let marks = [compute_plain_mismatches(&g0, moves), compute_plain_mismatches(&g1, moves), compute_plain_pass_matters(&g1, moves)];
        let get_marks = |x: u64| [0, 1, 2].map(|i| marks[i].binary_search(&x).is_ok());
        let get_values = |x: u64| (g0[x as usize], g1[x as usize]);
        for section in sections {
            let mut next_heap = section.heaps.start;
            for column in section.groups.iter().flat_map(|group| &group.columns) {
                let heaps = column.heaps();
                prop_assert_eq!(heaps.start, next_heap);
                next_heap = heaps.end;
                for x in heaps.clone() {
                    let expected = match column {
                        Column::Copies { unit, .. } => (get_values(x - unit), [false; 3]),
                        Column::Heaps { marks, .. } => (get_values(heaps.start), marks.into_array()),
                    };
                    prop_assert_eq!((get_values(x), get_marks(x)), expected);
                }
            }
            prop_assert_eq!(next_heap + section.cut, section.heaps.end);
        }
    }
}
