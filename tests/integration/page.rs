//! The page's state, figures and links, without a browser.

use crate::common::create_seeded_config;
use crate::common::page::{
    export_link, export_text, open_link, read_slot, run_until_idle, set_fields,
};
use nimscope::figure::Figure;
use nimscope::view::{App, Canvas, FileContent, Format};
use proptest::prelude::*;
use std::collections::BTreeSet;

/// Links that users may have stored. Every later release must restore all their keys.
#[test]
fn stored_links_round_trip() {
    for link in [
        "#n=7",
        "#set=%7Ba%2C%202an%2C%202an%2Ba%7D&a=3&n=1000000000000&pass=movable",
        "#set=3%2C24%2C91%2C112%2C115&limit=1000",
        "#set=2%2C5%2C7&limit=33554432",
        "#set=3%2C24%2C91%2C112%2C115&limit=268435456&search=cancel",
        "#n=6&range=10-80&strip=0&cell=26&panel=scale&extent=visible&width=3000&grey=on",
        "#set=%7Ba%2C%202an%7D&a=3&n=4&vary=a&view=family&stack=0&rows=all&proof=2",
        "#n=6&view=conjectures&sweep=20&map=period&s3=8&triple=%7B3%2C%204%2C%208%7D&clause=36&chart=grids",
        "#n=6&view=play&pile=90&opponent=person&first=opponent&hints=on&moves=2-pass-24",
        "#n=6&view=conjectures&sweeping=off",
        "#n=6&range=10-80&extent=whole",
        "#n=6&view=conjectures&map=period-divides&clause=all&colour=outcome",
        "#n=6&range=all&panel=both&detail=rows&wrap=28&wrap-columns=3-20&wrap-rows=2-17",
        "#n=6&preperiod=off&loop=off&blocks=off&mismatches=off&pass-marks=off",
        "#n=6&range=0-176&lock=on&arcs=options&filled=12",
    ] {
        let app = open_link(link);
        assert_eq!((app.encode_link(), read_slot(&app, "notice")), (link.into(), String::new()));
        assert!(!app.render_frame().stale, "{link}");
    }
}

#[test]
fn scale_lock_keeps_visible_heaps_while_n_changes() {
    let assert_last_heap = |app: &mut App, last: u64| {
        let figure = app.draw_canvas(Canvas::Scale, 1300.0, 1.0, f64::INFINITY).unwrap();
        let expected = format!("for x = 0 to {last}.");
        assert!(figure.description.contains(&expected), "{}", figure.description);
    };
    // The full range is the pre-period 12n+9 and two periods of 8n.
    let mut app = open_link("#n=5&lock=on");
    set_fields(&mut app, &[("n", "20")]);
    assert_last_heap(&mut app, 28 * 5 + 8);
    assert_last_heap(&mut open_link(&app.encode_link()), 28 * 5 + 8);
    set_fields(&mut app, &[("zoom", "fit"), ("n", "4")]);
    assert_last_heap(&mut app, 28 * 20 + 8);
    set_fields(&mut app, &[("lock", "off")]);
    assert_last_heap(&mut app, 28 * 4 + 8);
    assert_eq!(app.encode_link(), "#n=4");
}

#[test]
fn unescaped_plus_in_link_is_preserved() {
    assert_eq!(
        read_slot(&open_link("#n=2&set=n,n+1"), "echo"),
        read_slot(&open_link("#set=2%203"), "echo")
    );
}

#[test]
fn invalid_link_reports_each_error_and_keeps_valid_keys() {
    let app = open_link("#n=5&pass=never&colour=red&range=9-3");
    assert_eq!(app.encode_link(), "#n=5");
    for cause in ["nonempty, movable, none", "colour", "lower end"] {
        assert!(read_slot(&app, "notice").contains(cause), "{cause}");
    }
    assert!(read_slot(&open_link(&"n=1&".repeat(20_000)), "notice").contains("longer than"));
}

#[test]
fn export_embeds_link_of_displayed_game() {
    let FileContent::Image { link, .. } =
        open_link("#n=9").export_file(Format::Png).unwrap().content
    else {
        panic!("a PNG export must be an image")
    };
    assert_eq!(link, "#n=9");

    // At a = 2 this family has no game, but it has a theorem.
    let app = open_link("#set=n,a-2&a=2&n=3&vary=a&view=family");
    let FileContent::Image { link, .. } = app.export_file(Format::Png).unwrap().content else {
        panic!("a PNG export must be an image")
    };
    assert_eq!(link, "#set=%7Bn%2C%20a-2%7D&a=2&n=3&vary=a&view=family");
}

#[test]
fn export_fails_while_input_is_invalid() {
    for (view, key, value, cause) in [
        ("strips", "set", "{2, 4n,", "never closed"),
        ("strips", "set", "{0}", "zero"),
        ("play", "n", "0", "zero"),
        ("family", "set", "{3, n, n+3", "never closed"),
        ("conjectures", "width", "50", "from 900"),
        ("strips", "n", "ten", "whole number"),
    ] {
        let mut app = open_link(&format!("#view={view}"));
        set_fields(&mut app, &[(key, value)]);
        let error = app.export_file(Format::Svg).unwrap_err();
        assert!(error.starts_with("Nothing was exported") && error.contains(cause), "{error}");
    }
}

#[test]
fn default_export_contains_visible_heaps() {
    for (key, value) in [("zoom", "in"), ("zoom", "fit"), ("go", "299999999"), ("go", "10-80")] {
        for link in ["", "#detail=rows", "#set=13,24,42,53,66&limit=100000"] {
            let mut app = open_link(link);
            set_fields(&mut app, &[(key, value)]);
            let on_screen = [Canvas::Scale, Canvas::Overview, Canvas::Wrapped]
                .map(|canvas| app.draw_canvas(canvas, 1300.0, 1.0, f64::INFINITY).unwrap().clone());
            let FileContent::Image { figure, .. } = app.export_file(Format::Png).unwrap().content
            else {
                panic!("a PNG export must be an image")
            };
            for Figure { description, .. } in on_screen {
                assert!(figure.description.contains(&description), "{link}: {description}");
            }
        }
    }
}

#[test]
fn extent_selects_the_exported_heaps() {
    // At n = 6, G(x,1) has the pre-period 12n+9 = 81 and the period 8n = 48.
    for (extent, first, last, has_overview) in
        [("auto", 10, 80, true), ("visible", 10, 80, false), ("whole", 0, 81 + 2 * 48 - 1, false)]
    {
        let link = format!("#range=10-80&extent={extent}");
        let svg = export_link(&link, Format::Svg);
        assert!(svg.contains(&format!("for x = {first} to {last}.")), "{extent}");
        assert_eq!(svg.contains("Overview"), has_overview, "{extent}");
        assert_eq!(export_link(&link, Format::Csv).lines().count(), last - first + 2, "{extent}");
    }
}

#[test]
fn export_variants_have_distinct_file_names() {
    let get_name = |link: &str, format| open_link(link).export_file(format).unwrap().name;
    let names = [
        "",
        "#grey=on",
        "#colour=outcome",
        "#width=3000",
        "#panel=scale",
        "#panel=blocks",
        "#panel=rows",
        "#detail=rows",
        "#panel=rows&wrap=30",
        "#panel=rows&wrap=30&wrap-rows=5-20",
        "#panel=rows&wrap=30&wrap-columns=5-20",
        "#range=10-80",
        "#range=10-80&extent=visible",
        "#loop=off",
        "#view=two-heaps",
        "#view=two-heaps&size=50",
        "#view=two-heaps&x-range=0-49",
        "#view=two-heaps&y-range=0-49",
        "#view=two-heaps&pass-changes=on",
        "#view=play",
        "#view=play&grey=on",
    ]
    .map(|link| get_name(link, Format::Png));
    assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{names:#?}");
    let link = "#range=10-80&grey=on";
    assert_eq!(get_name(link, Format::Png), "nimscope_2-24-26_n6_nonempty_x10-80_grey.png");
    assert_eq!(get_name(link, Format::Csv), "nimscope_2-24-26_n6_nonempty_x10-80.csv");
    assert_eq!(get_name(link, Format::Latex), "nimscope_2-24-26_n6_nonempty.tex");
}

/// Concatenates all slots and the SVG and LaTeX exports.
fn collect_all_text(app: &App) -> String {
    let exports = [Format::Svg, Format::Latex].map(|format| export_text(app, format));
    app.render_frame().slots.into_iter().map(|slot| slot.1).chain(exports).collect()
}

fn has_search_verdict(app: &App) -> bool {
    let text = collect_all_text(app).to_lowercase();
    ["not found", "no loop", "was found", "search limit<"]
        .iter()
        .any(|verdict| text.contains(verdict))
}

#[test]
fn long_search_shows_preview_without_verdict() {
    let mut app = App::default();
    app.open_link("#set=3,24,91,112,115");
    assert!((0..100).any(|_| app.step() && !app.render_frame().stale));
    assert!(read_slot(&app, "status").contains("heaps so far") && !has_search_verdict(&app));
    assert!(!app.encode_link().contains("limit"));

    set_fields(&mut app, &[("search", "cancel")]);
    assert!(read_slot(&app, "status").contains("cancelled") && !has_search_verdict(&app));
    assert_eq!(open_link(&app.encode_link()).render_frame(), app.render_frame());
}

#[test]
fn full_analysis_replaces_preview() {
    let app = open_link("#set=13,24,42,53,66&limit=auto");
    assert_eq!((read_slot(&app, "status"), read_slot(&app, "notice")), Default::default());
    assert!(!collect_all_text(&app).contains("not known yet"));
}

#[test]
fn raising_limit_keeps_current_figure() {
    let mut app = open_link("#set=3,24,91,112,115&limit=200000");
    assert!(
        read_slot(&app, "status").contains("within 200,000 values") && has_search_verdict(&app)
    );
    app.set_field("limit", "10^12");
    assert!((0..50).all(|_| app.step()));
    assert!(collect_all_text(&app).contains("200,000") && !has_search_verdict(&app));
    set_fields(&mut app, &[("limit", "200000")]);
    assert!(has_search_verdict(&app));
}

#[test]
fn latex_export_fails_in_unsupported_views() {
    for view in ["conjectures", "play"] {
        let error = open_link(&format!("#view={view}")).export_file(Format::Latex).unwrap_err();
        assert!(error.contains("no LaTeX export"), "{error}");
    }
}

#[test]
fn incomplete_set_round_trips_with_parameters_and_figure() {
    let mut app = open_link("#set=a,n&a=4&n=17");
    set_fields(&mut app, &[("set", "{a, n, n+")]);
    assert_eq!(open_link(&app.encode_link()).render_frame(), app.render_frame());

    let mut stored = open_link("#set={a,k&a=4&k=17");
    assert_eq!(read_slot(&stored, "notice"), "");
    stored = open_link(&stored.encode_link());
    set_fields(&mut stored, &[("set", "{a, k}")]);
    assert_eq!(stored.encode_link(), "#set=%7Ba%2C%20k%7D&a=4&k=17");
}

#[test]
fn go_field_accepts_heap_expressions() {
    for (typed, x) in [("x=40", 40), ("10^18-1", 10u64.pow(18) - 1), ("12n+8", 92)] {
        let link = open_link(&format!("#go={typed}&n=7")).encode_link();
        assert!(link.ends_with(&format!("&cell={x}")), "{link}");
    }
    assert_eq!(open_link("#n=7&go=10-80").encode_link(), "#n=7&range=10-80");
}

#[test]
fn echo_keeps_move_after_range() {
    assert!(read_slot(&open_link("#set=1..10,150"), "echo").contains("{1, 2, …, 10, 150}"));
}

#[test]
fn link_accepts_html_escaped_ampersands() {
    assert_eq!(open_link("#n=5&amp;pass=movable").encode_link(), "#n=5&pass=movable");
}

#[test]
fn play_state_survives_invalid_input() {
    let mut app = open_link("#set=2,24,26&view=play&pile=90&opponent=person&moves=2-pass");
    let turn = read_slot(&app, "turn");
    assert!(turn.contains("88 stones"));
    for input in [
        ("set", "2,24,26 "),
        ("set", "2,24,267"),
        ("set", "2,24,26("),
        ("pile", "90"),
        ("limit", "99999"),
    ] {
        set_fields(&mut app, &[input, ("set", "2,24,26")]);
        assert_eq!(read_slot(&app, "turn"), turn, "{input:?}");
    }
    // The new set is not displayed yet, so this move applies to the previous game.
    app.set_field("set", "2,5");
    set_fields(&mut app, &[("move", "2")]);
    assert!(read_slot(&app, "turn").contains("90 stones") && !app.encode_link().contains("moves"));

    assert!(
        read_slot(&open_link("#view=play&moves=2-5"), "turn")
            .contains("taking 5, which is not possible")
    );
}

const KEYS: &[&str] = &[
    "set",
    "n",
    "a",
    "pass",
    "range",
    "cell",
    "strip",
    "go",
    "go-0",
    "next",
    "previous",
    "zoom",
    "detail",
    "wrap",
    "step:wrap",
    "wrap-rows",
    "wrap-columns",
    "wrap-zoom",
    "panel",
    "extent",
    "width",
    "grey",
    "blocks",
    "loop",
    "lock",
    "filled",
    "title",
    "slider:n",
    "step:n",
    "",
];
const VALUES: &[&str] = &[
    "0",
    "1",
    "2",
    "9",
    "900",
    "10^12",
    "10^18",
    "5-5",
    "0-10^18",
    "1..250",
    "n,2n",
    "a,n+a",
    "3,4,8",
    "in",
    "out",
    "on",
    "off",
    "visible",
    "movable",
    "mismatch-1",
    "pass",
    "up",
    "",
    "é<",
    "%",
];

proptest! {
    #![proptest_config(create_seeded_config(1, 200))]

    #[test]
    fn any_state_draws_exports_and_round_trips_through_link(
        inputs in prop::collection::vec((prop::sample::select(KEYS), prop::sample::select(VALUES)), 1..30),
        limit in prop::sample::select(&["1", "30", "5000"][..]),
        width in 200.0..2000.0,
    ) {
        let mut app = App::default();
        for (key, value) in inputs {
            app.set_field(key, value);
            app.set_field("limit", limit);
            run_until_idle(&mut app);
        }
        let mut reopened = open_link(&app.encode_link());
        let is_stale = app.render_frame().stale;
        prop_assert_eq!(reopened.encode_link(), app.encode_link());
        prop_assert_eq!([app.export_file(Format::Svg).is_err(), app.export_file(Format::Latex).is_err()], [is_stale; 2]);
        for canvas in [Canvas::Scale, Canvas::Overview, Canvas::Folded] {
            let figure = app.draw_canvas(canvas, width, 1.5, f64::INFINITY);
            prop_assert!(is_stale || figure == reopened.draw_canvas(canvas, width, 1.5, f64::INFINITY), "{canvas:?}");
        }
    }
}
