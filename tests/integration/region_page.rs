//! The region around a game in the Family view.

use crate::common::page::{
    describe_canvas, export_text, open_link, read_slot, read_slot_text, run_until_idle, set_fields,
};
use nimscope::figure::{HitTarget, Point};
use nimscope::view::{App, Canvas, FileContent, Format, Keystroke, Pointer};

/// Draws the map, and returns a point in the cell of `s1` and `s2`.
fn find_map_point(app: &mut App, s1: u64, s2: u64) -> Point {
    let figure = app.draw_canvas(Canvas::RegionMap, 300.0, 1.0, f64::INFINITY).unwrap();
    let mut points =
        (0..150 * 150).map(|index| (f64::from(index % 150 * 2), f64::from(index / 150 * 2)));
    points.find(|&point| figure.hit_test(point) == Some(HitTarget { row: s2, column: s1 })).unwrap()
}

fn click_map(app: &mut App, pointer: Pointer, s1: u64, s2: u64) {
    let point = find_map_point(app, s1, s2);
    assert!(app.handle_pointer(Canvas::RegionMap, pointer, point));
    run_until_idle(app);
}

#[test]
fn plain_set_states_its_region() {
    let mut app = open_link("#view=family&set=10,13,17&pass=none");
    let statement = read_slot_text(&app, "region");
    for expected in ["Proved", "{a, b, c}", "a period of a+c"] {
        assert!(statement.contains(expected), "{statement}");
    }
    assert!(statement.contains("2a ≥ c") || statement.contains("c ≤ 2a"), "{statement}");
    assert_eq!(read_slot(&app, "theorem"), "");
    let description = describe_canvas(&mut app, Canvas::RegionMap);
    assert!(description.ends_with("A dot marks {10, 13, 17}. Its region is outlined."));
}

#[test]
fn region_is_derived_only_while_family_view_displays_it() {
    let mut app = open_link("#set=10,13,17");
    app.set_field("view", "family");
    assert_eq!(read_slot(&app, "region"), "");
    assert!(app.export_file(Format::Latex).unwrap_err().contains("still being derived"));
    for link in ["#view=family", "#view=family&vary=all", "#view=family&set=a,2a,c"] {
        let app = open_link(link);
        assert_eq!(read_slot(&app, "region"), "", "{link}");
        assert_ne!(read_slot(&app, "theorem"), "", "{link}");
    }
}

#[test]
fn sliders_select_the_region_of_a_family() {
    let link = "#set=a%2C2a%2Cc&a=4&c=9&pass=none&vary=all&view=family";
    let mut app = open_link(link);
    assert_eq!(app.encode_link(), link);
    let statement = read_slot_text(&app, "region");
    assert!(statement.contains("{a, 2a, c}"), "{statement}");
    set_fields(&mut app, &[("c", "19")]);
    assert_ne!(read_slot_text(&app, "region"), statement);
    let FileContent::Image { link, .. } = app.export_file(Format::Png).unwrap().content else {
        panic!("a PNG export must be an image")
    };
    assert_eq!(read_slot(&open_link(&link), "region"), read_slot(&app, "region"));
    set_fields(&mut app, &[("vary", "c")]);
    assert_eq!(read_slot(&app, "region"), "");
}

#[test]
fn click_touch_and_enter_navigate_to_a_triple() {
    for pointer in [Pointer::Click, Pointer::Touch] {
        let mut app = open_link("#view=family&set=10,13,17");
        let origin = app.encode_link();
        click_map(&mut app, pointer, 3, 8);
        assert_eq!(app.encode_link(), "#set=%7B3%2C%208%2C%2017%7D&view=family");
        assert_eq!(app.take_navigation_origin(), Some(origin));
    }
    let mut app = open_link("#view=family&set=10,13,17");
    for key in [Keystroke::ArrowLeft, Keystroke::ArrowUp, Keystroke::Enter] {
        assert!(app.handle_keystroke(Canvas::RegionMap, key));
    }
    assert_eq!(app.encode_link(), "#set=%7B9%2C%2014%2C%2017%7D&view=family");
}

#[test]
fn click_keeps_a_family_that_contains_the_triple() {
    let mut app = open_link("#view=family&set=c,2a,a&a=4&c=19&pass=none&vary=all");
    click_map(&mut app, Pointer::Click, 7, 14);
    assert!(app.encode_link().starts_with("#set=c%2C2a%2Ca&a=7&c=19&"), "{}", app.encode_link());
    click_map(&mut app, Pointer::Click, 7, 15);
    assert!(app.encode_link().starts_with("#set=%7B7%2C%2015%2C%2019%7D&"));
}

#[test]
fn missing_map_and_missing_region_are_explained() {
    let app = open_link("#view=family&set=1000,1300,1710&pass=none");
    let statement = read_slot_text(&app, "region");
    assert!(statement.contains("Proved") && statement.contains("too large for a map"));
    assert_eq!(app.render_frame().disabled, [Format::Csv]);

    let app = open_link("#view=family&set=a,2an&a=2&n=3&vary=all");
    assert!(read_slot_text(&app, "region").contains("linear"));
    assert!(app.export_file(Format::Latex).unwrap_err().contains("linear"));
}

#[test]
fn figure_has_a_long_word_only_if_it_is_expanded() {
    let mut app = open_link("#view=family&set=35,167,186,195&pass=none");
    assert!(!export_text(&app, Format::Svg).contains('∏'));
    set_fields(&mut app, &[("unfold", "clauses")]);
    assert!(read_slot_text(&app, "region").contains('∏'));
    assert!(export_text(&app, Format::Svg).contains('∏'));
}

#[test]
fn additive_set_states_its_wall() {
    let app = open_link("#view=family&set=2,12,14&pass=none");
    assert!(read_slot_text(&app, "region").contains("c = a+b"));
    let app = open_link("#view=family&set=13,60,73");
    assert!(read_slot_text(&app, "region").contains("the sum of two others"));
}

#[test]
fn exports_contain_the_region() {
    let app = open_link("#view=family&set=10,13,17&pass=none");
    assert_eq!(app.export_file(Format::Svg).unwrap().name, "nimscope_region_10-13-17_none.svg");
    for (format, expected) in [
        (Format::Svg, "Its region is outlined"),
        (Format::Latex, r"\begin{theorem}"),
        (Format::Lean, "theorem"),
        (Format::Csv, "\n10,13,17,"),
    ] {
        assert!(export_text(&app, format).contains(expected), "{format:?}");
    }
}
