//! Outcome colouring, and content that the page hides until it is requested.

use crate::common::page::{describe_canvas, export_text, open_link, read_slot};
use crate::common::{compute_plain_cycle, compute_plain_strips};
use nimscope::figure::Theme;
use nimscope::game::{Bindings, Family, PassRule};
use nimscope::plot::{Colouring, Plot};
use nimscope::theory::Analysis;
use nimscope::view::{App, Canvas, Format};

/// Opens `link` and asserts that it causes no notice.
fn open_valid_link(link: &str) -> App {
    let app = open_link(link);
    assert_eq!(read_slot(&app, "notice"), "", "{link}");
    app
}

fn export_valid_link(link: &str, format: Format) -> String {
    export_text(&open_valid_link(link), format)
}

/// Returns the content of each text element of `svg`, in document order.
fn extract_svg_labels(svg: &str) -> Vec<&str> {
    let mut parts: Vec<_> = svg.split("</text>").collect();
    parts.pop();
    parts.into_iter().map(|part| part.rsplit('>').next().unwrap().trim()).collect()
}

fn compute_reference_outcomes(moves: &[u64], heap_count: usize) -> [Vec<&'static str>; 2] {
    let format_outcome = |value: u8| if value == 0 { "P" } else { "N" };
    compute_plain_strips(moves, PassRule::Nonempty, heap_count)
        .map(|g| g.into_iter().map(format_outcome).collect())
}

#[test]
fn paper_outcomes_have_preperiod_4n_plus_7() {
    for n in 3..12 {
        let [_, g1] = compute_reference_outcomes(&[2, 4 * n, 4 * n + 2], 1000);
        assert_eq!(compute_plain_cycle(&g1), (4 * n + 7, 8 * n));
        let mut app = open_valid_link(&format!("#n={n}&colour=outcome"));
        let expected = format!(
            "outcomes of G(x,1) have pre-period 4n+7 = {} and period 8n = {}.",
            4 * n + 7,
            8 * n
        );
        assert!(describe_canvas(&mut app, Canvas::Scale).contains(&expected), "{n}");
    }
    let mut app = open_valid_link("#n=10^12&colour=outcome");
    assert!(
        describe_canvas(&mut app, Canvas::Scale).contains("pre-period 4n+7 = 4,000,000,000,007 ")
    );
    assert!(!describe_canvas(&mut app, Canvas::Folded).contains('×'));
}

#[test]
fn outcome_cells_match_reference() {
    let [g0, g1] = compute_reference_outcomes(&[4, 6, 11, 14], 1000);
    let link = "#set=4,6,11,14&colour=outcome&panel=scale&extent=visible&range=0-39";
    let svg = export_valid_link(link, Format::Svg);
    let cells: Vec<_> =
        extract_svg_labels(&svg).into_iter().filter(|label| ["P", "N"].contains(label)).collect();
    assert_eq!(cells, [&g0[..40], &g1[..40], &["P", "N"]].concat());

    let (start, period) = compute_plain_cycle(&g1);
    let folded = describe_canvas(&mut open_valid_link(link), Canvas::Folded);
    let described_outcomes: Vec<_> =
        folded.split([' ', ';']).filter(|label| ["P", "N"].contains(label)).collect();
    assert!(described_outcomes.len() as u64 >= start + period);
    assert_eq!(described_outcomes, g1[..described_outcomes.len()]);
}

#[test]
fn outcome_figures_omit_value_colours_and_formulas() {
    for view in ["panel=both", "panel=rows", "view=family", "view=play&hints=on"] {
        for (grey, theme) in [("off", Theme::LIGHT), ("on", Theme::GREY)] {
            let svg =
                export_valid_link(&format!("#n=6&colour=outcome&grey={grey}&{view}"), Format::Svg);
            let has_colour =
                |colour: nimscope::figure::Rgb| svg.to_lowercase().contains(&colour.to_string());
            assert!(
                theme.outcome_colours().into_iter().all(has_colour)
                    && !has_colour(theme.value_colours(4)[2]),
                "{view}"
            );
            let text = extract_svg_labels(&svg).concat();
            assert!(text.contains("the player to move wins"), "{view}");
            // The outcomes' pre-period is 4n+7, and their period 8n. Play has no formulas.
            let has_formulas = !view.starts_with("view=play");
            for (label, is_expected) in [
                ("12n", false),
                ("Grundy value", false),
                ("4n+7", has_formulas),
                ("8n", has_formulas),
                ("roved", has_formulas),
            ] {
                assert_eq!(text.contains(label), is_expected, "{view}: {label}");
            }
        }
    }
}

#[test]
fn plot_matches_page_export() {
    let family: Family = "{2, 4n, 4n+2}".parse().unwrap();
    let bindings = Bindings::from([('n', 6)]);
    let analysis = Analysis::new(family.game(&bindings, PassRule::Nonempty).unwrap());
    let plot = Plot { colouring: Colouring::Outcome, ..Plot::default() };
    let svg = plot.svg(&family, &bindings, &analysis).unwrap();
    assert_eq!(svg, export_valid_link("#n=6&colour=outcome", Format::Svg));
}

#[test]
fn outcome_cycle_is_displayed_without_value_cycle() {
    let link = "#set=200,201,401&limit=70000";
    let [_, g1] = compute_reference_outcomes(&[200, 201, 401], 20_000);
    let (start, period) = compute_plain_cycle(&g1);
    assert!(
        read_slot(&open_valid_link(link), "summary").contains("no loop was found; the outcomes")
    );
    let description =
        describe_canvas(&mut open_valid_link(&format!("{link}&colour=outcome")), Canvas::Scale);
    assert!(description.contains(&format!("G(x,1) have pre-period {start} and period {period}.")));
}

#[test]
fn play_hides_values_until_hints_or_game_end() {
    for (state, are_values_visible) in [("2", false), ("2&hints=on", true), ("24-2-2-2", true)] {
        let link = format!("#view=play&opponent=person&pile=30&moves={state}");
        let svg = export_valid_link(&link, Format::Svg).to_lowercase();
        assert_eq!(
            svg.contains(&Theme::LIGHT.value_colours(1)[0].to_string()),
            are_values_visible,
            "{state}"
        );
        assert_eq!(
            extract_svg_labels(&svg).iter().filter(|&&label| label == "1").count() > 2,
            are_values_visible
        );
        assert_eq!(
            export_valid_link(&link, Format::Csv).contains(",,"),
            !are_values_visible,
            "{state}"
        );
        assert_eq!(
            describe_canvas(&mut open_valid_link(&link), Canvas::Trail).contains("hidden"),
            !are_values_visible
        );
    }
}

#[test]
fn proof_and_grids_are_collapsed_unless_link_expands_them() {
    for (keys, is_expanded) in [("", false), ("&proof=1", true), ("&proof=0", true)] {
        assert_eq!(
            read_slot(&open_valid_link(&format!("#view=family{keys}")), "proof").contains("<li"),
            is_expanded
        );
    }
    for (keys, is_expanded) in
        [("", false), ("&clause=all", true), ("&clause=36", true), ("&chart=grids", true)]
    {
        let app = open_valid_link(&format!("#view=conjectures{keys}"));
        assert!(read_slot(&app, "part-a").contains("False as printed"));
        assert_eq!(read_slot(&app, "case-a").contains("<table"), is_expanded, "{keys}");
        assert_eq!(
            read_slot(&open_valid_link(&app.encode_link()), "case-a"),
            read_slot(&app, "case-a")
        );
    }
}
