//! The Rows panel: its SVG raster, its pointer and keyboard input, and the initial range of long games.

use crate::common::page::{describe_canvas, export_link, open_link, set_fields};
use crate::common::{analyse_moves, compute_plain_strips};
use nimscope::figure::Theme;
use nimscope::game::PassRule;
use nimscope::view::{App, Canvas, Format, Keystroke, Pointer};
use std::collections::BTreeMap;

fn extract_between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// Parses each raster of `svg` into a map from `(row, column)` to colour.
fn parse_rasters(svg: &str) -> Vec<BTreeMap<(i64, i64), String>> {
    let parse_raster = |group: &str| {
        let mut cells = BTreeMap::new();
        for path in group.split("<path").skip(1) {
            let (mut column, mut row) = (0, 0);
            for run in extract_between(path, " d=\"", "\"").split('m').skip(1) {
                let run: Vec<i64> = run.split([' ', 'h']).map(|n| n.parse().unwrap()).collect();
                (column, row) = (column + run[0] + run[2], row + run[1]);
                let colour = extract_between(path, "stroke=\"", "\"");
                cells.extend((column - run[2]..column).map(|c| ((row, c), colour.to_owned())));
            }
        }
        cells
    };
    svg.lines().filter(|line| line.starts_with("<g transform")).map(parse_raster).collect()
}

#[test]
fn raster_cells_match_reference() {
    for (moves, width, columns, rows) in [
        ([40, 81, 121], 161, 0..161, 0..100),
        ([5, 111, 113], 224, 30..50, 7..25),
        ([2, 24, 26], 1, 0..1, 0..90),
        ([30, 31, 61], 20_011, 19_990..20_011, 1..15),
    ] {
        let [a, b, c] = moves;
        let svg = export_link(
            &format!(
                "#set={a},{b},{c}&panel=rows&mismatches=off&pass-marks=off&wrap={width}\
             &wrap-columns={}-{}&wrap-rows={}-{}",
                columns.start,
                columns.end - 1,
                rows.start,
                rows.end - 1
            ),
            Format::Svg,
        );
        let strips = compute_plain_strips(&moves, PassRule::Nonempty, 310_000);
        let colours = Theme::LIGHT.value_colours(*strips.iter().flatten().max().unwrap());
        let expected = strips.map(|strip| {
            let coordinates = rows.clone().flat_map(|r| columns.clone().map(move |c| (r, c)));
            let create_cell = |(row, column): (i64, i64)| {
                let colour = colours[usize::from(strip[(row * width + column) as usize])];
                ((row - rows.start, column - columns.start), colour.to_string())
            };
            coordinates.map(create_cell).collect::<BTreeMap<_, _>>()
        });
        assert!(parse_rasters(&svg) == expected, "{moves:?}");
    }
}

#[test]
fn default_row_width_aligns_structure() {
    let get_row_width = |moves: [u64; 3]| analyse_moves(&moves, PassRule::Nonempty).row_width();
    assert_eq!([[40, 81, 121], [30, 31, 61], [5, 111, 113]].map(get_row_width), [161, 91, 224]);
    assert_eq!(get_row_width([600, 1201, 1801]), 2401);
}

#[test]
fn rows_replace_blocks_only_for_irregular_games() {
    for (link, shows_rows) in [
        ("", false),
        ("#n=10^12", false),
        ("#set=1,3,4", false),
        ("#set=40,81,121", true),
        ("#set=40,81,121&detail=blocks", false),
        ("#detail=rows", true),
    ] {
        let mut app = open_link(link);
        let hidden =
            [Canvas::Folded, Canvas::Wrapped].map(|c| describe_canvas(&mut app, c).is_empty());
        assert_eq!(hidden, [shows_rows, !shows_rows], "{link}");
        assert_eq!(export_link(link, Format::Svg).contains("Rows of"), shows_rows, "{link}");
    }
    let both = export_link("#set=40,81,121&panel=both", Format::Svg);
    assert!(both.contains("block by block") && !both.contains("Rows of"));
}

#[test]
fn long_game_opens_on_prefix_with_overview() {
    for (link, last) in [("#set=13,24,42,53,66&limit=100000", 329), ("#set=40,81,121", 604)] {
        let mut app = open_link(link);
        assert!(describe_canvas(&mut app, Canvas::Scale).contains(&format!("x = 0 to {last}.")));
        assert!(!describe_canvas(&mut app, Canvas::Overview).is_empty());
        app.set_field("zoom", "fit");
        assert!(describe_canvas(&mut app, Canvas::Overview).is_empty());
        assert!(app.encode_link().ends_with("&range=all"));
    }
    for link in ["", "#n=1000", "#n=10^12"] {
        assert!(describe_canvas(&mut open_link(link), Canvas::Overview).is_empty(), "{link}");
    }
}

#[test]
fn extreme_heaps_and_widths_draw_and_handle_pointer() {
    for game in ["n=10^12", "set=1", "set=13,24,42,53,66&limit=1000", "set=10^17,2*10^17+1&limit=1"]
    {
        for wrap in ["", "1", "7", "8193", "10^18"] {
            for rows in ["", "all", "999999999999999990-1000000000000000000"] {
                let mut app =
                    open_link(&format!("#{game}&detail=rows&wrap={wrap}&wrap-rows={rows}"));
                let gestures = [Pointer::Zoom(0.1), Pointer::Drag(-1e4, -1e4), Pointer::Click];
                for pointer in gestures {
                    app.draw_canvas(Canvas::Wrapped, 700.0, 1.0, f64::INFINITY);
                    app.handle_pointer(Canvas::Wrapped, pointer, (200.0, 50.0));
                }
                assert!(describe_canvas(&mut app, Canvas::Wrapped).contains("Rows of"));
                assert_eq!(open_link(&app.encode_link()).encode_link(), app.encode_link());
            }
        }
    }
}

/// Returns the description of the Rows canvas. Drawing it at another width first forces a redraw.
fn describe_rows(app: &mut App) -> String {
    app.draw_canvas(Canvas::Wrapped, 500.0, 1.0, f64::INFINITY);
    describe_canvas(app, Canvas::Wrapped)
}

#[track_caller]
fn assert_rows_contain(app: &mut App, heap: u64) {
    let description = describe_rows(app);
    let range_text = extract_between(&description, "Rows of ", ".").replace(',', "");
    let numbers: Vec<u64> =
        range_text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let has_column = match numbers[..] {
        [width, _, _, first, last] => (first..=last).contains(&(heap % width)),
        _ => true,
    };
    let has_row = (numbers[1]..=numbers[2]).contains(&heap);
    assert!(has_row && has_column, "{heap} is not in {range_text} at {}", app.encode_link());
}

#[test]
fn rows_open_on_the_selected_heap() {
    for link in [
        "#set=40,81,121&detail=rows&go=299999999",
        "#go=299999999&wrap=100&detail=rows",
        "#n=7&go=299999999&wrap=10000&detail=rows",
    ] {
        let mut app = open_link(link);
        assert_rows_contain(&mut app, 299_999_999);
        assert_rows_contain(&mut open_link(&app.encode_link()), 299_999_999);
    }
    let mut app = open_link("#wrap-rows=2-17");
    set_fields(&mut app, &[("go", "5000")]);
    set_fields(&mut app, &[("detail", "rows")]);
    assert_rows_contain(&mut app, 5000);

    let before = describe_rows(&mut app);
    set_fields(&mut app, &[("cell", "")]);
    assert_eq!(describe_rows(&mut app), before);
}

#[test]
fn rows_keep_the_selected_heap_through_width_changes_and_zoom() {
    use Keystroke::{Fit, ZoomIn, ZoomOut};
    for heap in [0, 47, 1500, 299_999_999, 10u64.pow(18)] {
        let mut app = open_link("#detail=rows");
        set_fields(&mut app, &[("go", &heap.to_string())]);
        for (key, value) in [
            ("n", "9"),
            ("wrap", "161"),
            ("step:wrap", "up"),
            ("wrap", "3"),
            ("wrap", "20011"),
            ("wrap", ""),
            ("n", "30"),
        ] {
            set_fields(&mut app, &[(key, value)]);
            assert_rows_contain(&mut app, heap);
            for key in [ZoomIn, Fit, ZoomIn, ZoomIn, ZoomIn, ZoomOut, ZoomOut, ZoomOut, ZoomOut] {
                app.handle_keystroke(Canvas::Wrapped, key);
                assert_rows_contain(&mut app, heap);
            }
            set_fields(&mut app, &[("wrap-zoom", "in")]);
            assert_rows_contain(&mut app, heap);
        }
        assert_eq!(describe_rows(&mut open_link(&app.encode_link())), describe_rows(&mut app));
    }
}

#[test]
fn rows_scrolled_away_from_the_selected_heap_keep_their_first_heap() {
    let mut app = open_link("#cell=5&detail=rows&wrap=50&wrap-rows=1000-1019");
    set_fields(&mut app, &[("wrap", "70")]);
    assert_rows_contain(&mut app, 50_000);
}
