//! The content of exported figures and tables, parsed from their files.

use crate::common::page::{export_link, open_link};
use crate::common::{analyse_moves, compute_plain_cycle, compute_plain_strips};
use nimscope::figure::{Figure, Rgb, SUBPIXELS_PER_PIXEL, Theme};
use nimscope::game::PassRule;
use nimscope::theory::{Blocks, fold};
use nimscope::view::{Canvas, Format};

/// Games whose two strips differ in period, in pre-period, or in having one.
const GAMES: [&[u64]; 4] = [&[2, 3, 10, 13], &[3, 7, 8], &[1, 3, 4], &[2, 24, 26]];

/// Concatenates the text elements of `svg`, without whitespace.
fn extract_svg_text(svg: &str) -> String {
    let texts = svg.split("<text").skip(1).map(|text| text.split(['>', '<']).nth(1).unwrap());
    texts.flat_map(str::split_whitespace).collect()
}

fn format_link(moves: &[u64]) -> String {
    format!("#set={}", moves.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
}

fn compute_reference_cycles(moves: &[u64]) -> [(u64, u64); 2] {
    compute_plain_strips(moves, PassRule::Nonempty, 2000).map(|strip| compute_plain_cycle(&strip))
}

/// Returns `[left, right, top]` of each rounded rectangle filled with `colour`.
fn find_rectangles(svg: &str, colour: Rgb) -> Vec<[f64; 3]> {
    let fill = format!("fill=\"{}\"", colour.to_string().to_uppercase());
    let parse_bounds = |line: &str| {
        let points = line.split("points=\"").nth(1).unwrap().split('"').next().unwrap();
        let points = points.split_whitespace().map(|point| point.split_once(',').unwrap());
        points.fold([f64::MAX, f64::MIN, f64::MAX], |[left, right, top], (x, y)| {
            let (x, y): (f64, f64) = (x.parse().unwrap(), y.parse().unwrap());
            [left.min(x), right.max(x), top.min(y)]
        })
    };
    svg.lines()
        .filter(|line| line.contains("<polygon") && line.contains(&fill))
        .map(parse_bounds)
        .collect()
}

fn draw_link(link: &str, canvas: Canvas, width: f64) -> Figure {
    open_link(link).draw_canvas(canvas, width, 1.0, f64::INFINITY).unwrap().clone()
}

/// Returns the `(strip index, heap)` under the tip of each arrowhead filled with `colour`.
fn find_arrow_targets(figure: &Figure, colour: Rgb) -> Vec<(u64, u64)> {
    let fill = format!("fill=\"{}\"", colour.to_string().to_uppercase());
    let find_target = |line: &str| {
        let tip = line.split("points=\"").nth(1).unwrap().split_whitespace().nth(1).unwrap();
        let (x, y) = tip.split_once(',').unwrap();
        let [x, y] =
            [x, y].map(|text| text.parse::<f64>().unwrap() / f64::from(SUBPIXELS_PER_PIXEL));
        figure.hit_test((x, y)).map(|target| (target.row, target.column)).unwrap()
    };
    let svg = figure.to_svg("");
    svg.lines()
        .filter(|line| line.contains("<polygon") && line.contains(&fill))
        .map(find_target)
        .collect()
}

#[test]
fn arcs_end_at_options_and_successors() {
    // The moves are 2, 24 and 26, and the pass leads to the other strip.
    let (options, successors) = ([(1, 52), (1, 30), (1, 28), (0, 54)], [(1, 56), (1, 78), (1, 80)]);
    for canvas in [Canvas::Scale, Canvas::Folded] {
        for (arcs, expected) in [
            ("both", [&options[..], &successors]),
            ("options", [&options, &[]]),
            ("successors", [&[], &successors]),
        ] {
            let figure = draw_link(&format!("#n=6&cell=54&arcs={arcs}"), canvas, 1300.0);
            let colours = [Theme::LIGHT.option, Theme::LIGHT.successor];
            let targets = colours.map(|colour| find_arrow_targets(&figure, colour));
            assert_eq!(targets, expected, "{canvas:?}, {arcs}");
        }
    }
}

#[test]
fn blank_cells_reveal_no_later_values() {
    // Below heap 20, both games have only the move 2.
    let [first, second] = ["2,24,26", "2,21,40"].map(|moves| {
        let link = format!("#set={moves}&range=0-49&filled=20&mismatches=on");
        let svg = draw_link(&link, Canvas::Scale, 1300.0).to_svg("");
        // The description names the game, so only the shapes are compared.
        svg[svg.find("<text").unwrap()..].to_owned()
    });
    assert_eq!(first, second);
    let expected: String = compute_plain_strips(&[2], PassRule::Nonempty, 20)
        .iter()
        .flat_map(|strip| strip[..20].iter().map(ToString::to_string))
        .collect();
    let text = extract_svg_text(&first);
    assert!(text.contains(&format!("withapassG(x,1){expected}")), "{text}");
}

#[test]
fn paper_game_fits_the_first_screen() {
    // The canvas widths in windows of 1366 and 1400 pixels.
    for width in [1284.0, 1318.0] {
        for n in [3, 6, 50] {
            let link = format!("#n={n}");
            assert!(draw_link(&link, Canvas::Scale, width).height <= 225.0, "{n}, {width}");
            assert!(draw_link(&link, Canvas::Folded, width).height <= 320.0, "{n}, {width}");
        }
    }
}

#[test]
fn narrow_bands_keep_a_label() {
    let figure = draw_link("#set=3,7,8&range=0-9999", Canvas::Scale, 350.0);
    let text = extract_svg_text(&figure.to_svg(""));
    assert_eq!(text.matches("PreLooprepeats").count(), 2, "{text}");
}

#[test]
fn outcome_colouring_hides_marks_of_values() {
    let mismatch_colour = Theme::LIGHT.mismatch.to_string().to_uppercase();
    for (colouring, expected) in [("value", true), ("outcome", false)] {
        for panel in ["scale", "blocks", "rows"] {
            let svg = export_link(&format!("#colour={colouring}&panel={panel}"), Format::Svg);
            let has_pass_legend = svg.contains("the pass is needed");
            assert_eq!([svg.contains(&mismatch_colour), has_pass_legend], [expected; 2], "{panel}");
        }
    }
}

#[test]
fn loop_highlight_covers_first_loop_of_each_strip() {
    for moves in GAMES {
        let svg = export_link(
            &(format_link(moves) + "&panel=scale&range=0-199&extent=visible"),
            Format::Svg,
        );
        let loops = find_rectangles(&svg, Theme::LIGHT.loop_highlight);
        let bands =
            [find_rectangles(&svg, Theme::LIGHT.preperiod_highlight), loops.clone()].concat();
        let left = bands.iter().map(|band| band[0]).fold(f64::MAX, f64::min);
        let repeat_colour = Theme::LIGHT.loop_highlight.lerp(Theme::LIGHT.background, 0.55);
        let pixel_to_heap = |x: f64| {
            (200.0 * (x - left) / (find_rectangles(&svg, repeat_colour)[0][1] - left)).round()
                as u64
        };
        let drawn_cycles: Vec<_> = loops
            .iter()
            .map(|&[start, end, _]| {
                (pixel_to_heap(start), pixel_to_heap(end) - pixel_to_heap(start))
            })
            .collect();
        assert_eq!(drawn_cycles, compute_reference_cycles(moves), "{moves:?}");
        assert!(loops[0][2] < loops[1][2]);
    }
}

#[test]
fn every_export_states_preperiod_and_period() {
    for moves in &GAMES[..3] {
        let latex = export_link(&format_link(moves), Format::Latex);
        let folded =
            extract_svg_text(&export_link(&(format_link(moves) + "&panel=blocks"), Format::Svg));
        // In this range, every band is too narrow for its heading.
        let zoomed_out = format_link(moves) + "&panel=scale&range=0-9999&extent=visible";
        let zoomed_out = extract_svg_text(&export_link(&zoomed_out, Format::Svg));
        for (strip_index, (start, period)) in
            compute_reference_cycles(moves).into_iter().enumerate()
        {
            let sentence =
                format!("(x,{strip_index})$ has pre-period ${start}$ and period ${period}$.");
            assert!(latex.contains(&sentence), "{latex}");
            assert!(zoomed_out.contains(&sentence.replace(['$', ' '], "")), "{zoomed_out}");
            assert!(
                folded.contains(&format!("LoopofG(x,{strip_index})·period{period}")),
                "{folded}"
            );
            let preperiod =
                format!("Pre-periodofG(x,{strip_index})·x=0…{}", start.saturating_sub(1));
            assert_eq!(folded.contains(&preperiod), start > 0, "{folded}");
        }
    }
}

#[test]
fn folded_sections_cover_both_first_loops() {
    for moves in GAMES {
        let analysis = analyse_moves(moves, PassRule::Nonempty);
        let sections = fold(&analysis, Blocks::of(&analysis).as_ref());
        let end =
            compute_reference_cycles(moves).map(|(start, period)| start + period).into_iter().max();
        assert_eq!(sections.last().map(|section| section.heaps.end), end, "{moves:?}");
    }
}

#[test]
fn every_block_label_is_drawn() {
    for n in [14, 32, 33, 1000] {
        let game = format!("#set=3,n,n%2B3&n={n}");
        let latex = export_link(&game, Format::Latex);
        let labels = latex.split("{c|}{$").skip(1).map(|rest| rest.split('$').next().unwrap());
        let labels: Vec<_> =
            labels.map(|label| label.replace(['^', '_', '{', '}'], "").replace('-', "−")).collect();
        assert!(labels.iter().any(|label| label.contains('n')), "{labels:?}");
        for options in
            ["panel=scale", "panel=blocks", "panel=scale&width=900", "panel=blocks&width=900"]
        {
            let text = extract_svg_text(&export_link(&format!("{game}&{options}"), Format::Svg));
            assert!(labels.iter().all(|label| text.contains(label)), "{n} {options}: {text}");
        }
    }
}

#[test]
fn latex_table_defines_its_parameter() {
    let latex = export_link("#set=2,20,22", Format::Latex).replace([' ', '\n'], "");
    assert!(latex.contains("at$n=5$"), "{latex}");
}

#[test]
fn grids_keep_every_cell_at_any_width() {
    for width in [900, 1600, 2100] {
        let svg = export_link(
            &format!("#view=conjectures&chart=grids&clause=loop&width={width}"),
            Format::Svg,
        );
        // Three parts, a ≤ 6 and n ≤ 12, and the legend's four tiles.
        assert_eq!(svg.matches("<polygon").count(), 3 * 6 * 12 + 4, "{width}");
    }
}

#[test]
fn grey_values_contrast_with_background_and_highlights() {
    let Theme { background, preperiod_highlight: preperiod, loop_highlight: cycle, .. } =
        Theme::GREY;
    for max in [1, 2, 4, 40] {
        let lightest =
            Theme::GREY.value_colours(max).iter().map(|colour| colour.0[0]).max().unwrap();
        assert!(
            [background, preperiod, cycle].iter().all(|backdrop| backdrop.0[0] - lightest >= 24)
        );
    }
}

#[test]
fn legend_explains_dots_only_if_drawn() {
    let has_dots_legend =
        |link| extract_svg_text(&export_link(link, Format::Svg)).contains("copiesofthecellsbefore");
    assert_eq!(
        ["#n=6", "#n=6&panel=scale", "#set=1,3,4"].map(has_dots_legend),
        [true, false, false]
    );
}

#[test]
fn adjacent_ordinal_colours_differ_in_lightness() {
    let compute_lightness = |colour: &Rgb| {
        let [end, g, b] = colour.0.map(f64::from);
        0.3 * end + 0.59 * g + 0.11 * b
    };
    for theme in [Theme::LIGHT, Theme::GREY] {
        for count in 2..=20 {
            for pair in theme.ordinal_colours(count).windows(2) {
                let gap = (compute_lightness(&pair[0]) - compute_lightness(&pair[1])).abs();
                assert!(gap >= 20.0, "{count}: {pair:?}");
            }
        }
    }
}
