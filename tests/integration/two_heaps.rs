//! Two heaps with one shared pass: the library, the command and the view, against a naive mex loop.

use crate::common::cli::capture_stdout;
use crate::common::create_seeded_config;
use crate::common::page::{export_text, open_link, read_slot_text};
use nimscope::game::{Game, PassRule};
use nimscope::theory::{SizeError, TwoHeaps};
use nimscope::view::{App, Canvas, Format, Keystroke};
use proptest::prelude::*;

/// Computes G(x,y,0) and G(x,y,1), indexed `[x][y]`, by the mex rule without nim-sum or symmetry.
fn compute_reference_grids(moves: &[u64], rule: PassRule, size: usize) -> [Vec<Vec<u16>>; 2] {
    let mut g = [vec![vec![0; size]; size], vec![vec![0; size]; size]];
    for (x, y) in generate_cells(size) {
        for pass in 0..2 {
            let mut options = Vec::new();
            for s in moves.iter().map(|&s| s as usize) {
                options.extend((s <= x).then(|| g[pass][x - s][y]));
                options.extend((s <= y).then(|| g[pass][x][y - s]));
            }
            let is_pass_legal = match rule {
                PassRule::Nonempty => x + y >= 1,
                PassRule::Movable => !options.is_empty(),
                PassRule::None => false,
            };
            options.extend((pass == 1 && is_pass_legal).then(|| g[0][x][y]));
            let mut is_option = [false; 512];
            options.iter().for_each(|&value| is_option[usize::from(value)] = true);
            g[pass][x][y] = is_option.iter().position(|is_option| !is_option).unwrap() as u16;
        }
    }
    g
}

fn generate_cells(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(move |x| (0..size).map(move |y| (x, y)))
}

/// Computes the library's grid and asserts that it equals the reference.
fn compute_verified_grid(moves: &[u64], rule: PassRule, size: usize) -> TwoHeaps {
    let grid = TwoHeaps::new(Game::new(moves.to_vec(), rule).unwrap(), size as u64).unwrap();
    let [g0, g1] = compute_reference_grids(moves, rule, size);
    for (x, y) in generate_cells(size) {
        let expected = (Some(g0[x][y]), rule.has_pass().then_some(g1[x][y]), Some(g1[x][y]));
        let (x, y) = (x as u64, y as u64);
        assert_eq!((grid.g0(x, y), grid.g1(x, y), grid.value(x, y)), expected, "at {x}, {y}");
    }
    assert_eq!(Some(&grid.max_value()), g1.iter().flatten().max());
    assert_eq!((grid.g0(size as u64, 0), grid.value(0, size as u64)), (None, None));
    grid
}

proptest! {
    #![proptest_config(create_seeded_config(1, 100))]

    #[test]
    fn random_sets_match_reference(
        moves in prop::collection::vec(1..50u64, 1..7),
        rule in prop::sample::select(&PassRule::ALL[..]),
        size in 1..60usize,
    ) {
        compute_verified_grid(&moves, rule, size);
    }
}

#[test]
fn large_sets_and_huge_moves_match_reference() {
    let create_nim_moves = |max_move: u64| (1..=max_move).collect::<Vec<_>>();
    assert!(
        compute_verified_grid(&create_nim_moves(250), PassRule::Nonempty, 270).max_value() > 255
    );
    for rule in PassRule::ALL {
        compute_verified_grid(&create_nim_moves(31), rule, 70);
        compute_verified_grid(&create_nim_moves(32), rule, 70);
        compute_verified_grid(&[3, (1 << 32) + 1, 10u64.pow(15)], rule, 20);
        compute_verified_grid(&[(1 << 32) + 1], rule, 20);
    }
}

#[test]
fn grid_statistics_match_known_counts() {
    use PassRule::{Movable, Nonempty};
    // Expected: the P-position count, the sum of all values, and the count of cells where
    // G(x,1) xor G(y,0) predicts the wrong outcome.
    for (moves, rule, expected) in [
        ([2, 12, 14], Nonempty, [2481, 15_119, 849]),
        ([2, 12, 14], Movable, [2412, 15_524, 1596]),
        ([1, 3, 4], Nonempty, [2775, 15_020, 2705]),
        ([1, 3, 4], Movable, [2775, 15_020, 2705]),
        ([3, 7, 10], Nonempty, [2437, 15_507, 2237]),
    ] {
        let (grid, mut counts) = (compute_verified_grid(&moves, rule, 100), [0; 3]);
        for (x, y) in generate_cells(100).map(|(x, y)| (x as u64, y as u64)) {
            let value = grid.g1(x, y).unwrap();
            counts[0] += u16::from(value == 0);
            counts[1] += value;
            counts[2] += u16::from((value == 0) != (grid.g1(x, 0) == grid.g0(0, y)));
        }
        assert_eq!(counts, expected, "{moves:?}, {rule}");
    }
}

#[test]
fn out_of_range_size_is_rejected() {
    for size in [0, 4001, u64::MAX] {
        let game = Game::new([1], PassRule::Nonempty).unwrap();
        assert_eq!(TwoHeaps::new(game, size).err(), Some(SizeError));
    }
    assert!(read_slot_text(&open_two_heaps("size=4001"), "notice").contains("from 1 to 4000"));
}

fn open_two_heaps(keys: &str) -> App {
    open_link(&format!("#view=two-heaps&{keys}"))
}

#[test]
fn command_and_page_write_same_csv() {
    for rule in PassRule::ALL {
        let [g0, g1] = compute_reference_grids(&[2, 12, 14], rule, 30);
        let format_row = |(x, y): (usize, usize)| {
            let g1 = if rule.has_pass() { g1[x][y].to_string() } else { String::new() };
            format!("{x},{y},{},{g1},\"{{2, 12, 14}}\",{rule}\n", g0[x][y])
        };
        let expected = "x,y,g0,g1,set,pass_rule\n".to_owned()
            + &generate_cells(30).map(format_row).collect::<String>();
        let args = format!("two-heaps 2,4n,4n+2 -p n=3 --size 30 --pass {rule}");
        assert_eq!(capture_stdout(&args), expected);
        assert_eq!(
            export_text(&open_two_heaps(&format!("n=3&size=30&pass={rule}")), Format::Csv),
            expected
        );
    }
}

#[test]
fn inspector_shows_mex_and_winning_move() {
    for (keys, expected) in [
        ("n=3&heaps=0-0", "No move is possible."),
        ("n=3&heaps=1-0", "The only winning move is to pass.Looking backmex{ pass 0} = 1"),
        ("n=3&heaps=0-2", "take 2 from y, leaving (0, 0)"),
        ("n=3&heaps=2-0", "take 2 from x, leaving (0, 0)"),
        ("n=3&heaps=3-0", "No move wins: none leads to a 0.Looking backmex{1 pass 1} = 0"),
        ("n=3&heaps=100-0", "outside the grid"),
    ] {
        let text = read_slot_text(&open_two_heaps(keys), "heaps-inspector")
            .replace(char::is_whitespace, " ");
        assert!(text.contains(expected), "{keys}: {text}");
    }
}

#[test]
fn default_cell_is_visible_has_winning_move_and_is_not_in_link() {
    let [g0, g1] = compute_reference_grids(&[2, 12, 14], PassRule::Nonempty, 100);
    for (keys, columns) in [("n=3", 0..100), ("n=3&x-range=70-99", 70..100)] {
        let app = open_two_heaps(keys);
        let text = read_slot_text(&app, "heaps-inspector");
        let parse_cell = |prefix: &str| {
            let numbers = text.split_once(prefix).unwrap().1.split([',', ')']);
            let mut numbers = numbers.map(|number| number.trim().parse::<usize>().unwrap());
            (numbers.next().unwrap(), numbers.next().unwrap())
        };
        let ((x, y), (to_x, to_y)) = (parse_cell("G("), parse_cell("leaving ("));
        assert!(columns.contains(&x) && g0[x][y] == 0 && g1[to_x][to_y] == 0, "{text}");
        assert!(!app.encode_link().contains("heaps="));
    }
    assert!(read_slot_text(&open_two_heaps("size=1"), "heaps-inspector").contains("G(0,0,1)"));
}

#[test]
fn values_above_255_are_not_truncated() {
    let [_, g1] = compute_reference_grids(&(1..=250).collect::<Vec<_>>(), PassRule::Nonempty, 250);
    let (x, y) = generate_cells(250).max_by_key(|&(x, y)| g1[x][y]).unwrap();
    assert!(g1[x][y] > 255);
    let range_keys = format!("x-range={x}-{}&y-range={y}-{}", x + 9, y + 9);
    let app = open_two_heaps(&format!("set=1..250&size=250&heaps={x}-{y}&{range_keys}"));
    assert!(read_slot_text(&app, "heaps-inspector").contains(&format!("}} = {}", g1[x][y])));
    // One occurrence is in the legend, and at least one is in the grid.
    assert!(export_text(&app, Format::Svg).matches(&g1[x][y].to_string()).count() >= 2);
}

#[test]
fn view_without_pass_does_not_mention_pass() {
    let app = open_two_heaps("pass=none&pass-changes=on&heaps=5-9");
    let text =
        ["heaps-intro", "heaps-changes", "heaps-inspector"].map(|id| read_slot_text(&app, id));
    let text = text.concat().to_lowercase();
    assert!(text.contains("g(5,9,0)") && !text.contains("pass"), "{text}");
}

#[test]
fn link_round_trips_and_selection_stays_in_grid() {
    let link = "#n=3&view=two-heaps&size=50&pass-changes=on&x-range=5-24&y-range=10-29&heaps=14-12";
    let mut app =
        open_two_heaps("x-range=5-24&y-range=10-29&heaps=14-12&pass-changes=on&size=50&n=3");
    assert_eq!(app.encode_link(), link);
    for key in [Keystroke::End, Keystroke::ArrowRight, Keystroke::ArrowUp] {
        assert!(app.handle_keystroke(Canvas::Heaps, key));
    }
    assert!(app.encode_link().ends_with("heaps=49-48"));
}

#[test]
fn incomplete_grid_is_not_exported() {
    let mut app = open_two_heaps("size=20");
    app.set_field("size", "1000");
    assert!(app.step());
    for format in [Format::Svg, Format::Csv] {
        assert!(app.export_file(format).unwrap_err().contains("still being computed"));
    }
}
