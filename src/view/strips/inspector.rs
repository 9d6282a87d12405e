//! The footer of the strips: the key to their marks, and the mex and reverse-mex calculations of the
//! selected cell.

use crate::figure::strips::{Layer, StripsRenderer};
use crate::figure::{Colouring, Rgb};
use crate::game::{Position, Value, mex};
use crate::text::{Text, format_grouped, math, text};
use crate::theory::{Column, Mark, Section};
use crate::view::context::ViewContext;
use crate::view::html::{MAX_LISTED_OPTIONS, render_comma_list, render_mex, render_value_chip};
use maud::{Markup, html};

/// Renders the key and, over it, the explanation of the selected cell, with a close button if
/// `is_pinned`. The key stays in the layout, so that a selection does not move the figures.
pub fn render_card(
    strips: &StripsRenderer,
    is_pinned: bool,
    context: ViewContext,
    colours: &[Rgb],
) -> Markup {
    html! {
        (render_key(strips))
        @if let Some(selected) = strips.selected {
            div.explanation {
                (render_explanation(strips, selected, context.sections(), colours))
                @if is_pinned { button.close name="cell" value="" aria-label="Close" title="Close (Esc)" { "×" } }
            }
        }
    }
}

/// Renders an entry for each layer that is visible and not empty.
fn render_key(strips: &StripsRenderer) -> Markup {
    let analysis = strips.analysis;
    let loops = || strips.loops.values().flatten();
    let has_mark = |mark: Mark| {
        strips.colouring == Colouring::Value
            && analysis.game().strips().contains(&mark.strip())
            && analysis.marks(mark).next(0).is_some()
    };
    let has_mismatch =
        analysis.game().strips().iter().map(|&strip| Mark::Mismatch(strip)).any(has_mark);
    let entries = [
        (
            Layer::Preperiod,
            loops().any(|found| found.start.value > 0),
            "swatch preperiod",
            "pre-period",
        ),
        (Layer::Loop, loops().next().is_some(), "swatch loop", "loop"),
        (Layer::Blocks, strips.blocks.is_some(), "bracket", "block"),
        (Layer::Mismatches, has_mismatch, "triangle", "reverse-mex mismatch"),
        (Layer::Pass, has_mark(Mark::PassMatters), "circle", "the pass is needed in the mex"),
    ];
    html! {
        div.marks-key aria-live="off" {
            @for (layer, is_present, class, label) in entries {
                @if is_present && !strips.hidden_layers[layer] { span { i class=(class) {} (label) } }
            }
            small { "Point at or tap a cell to see where its value comes from." }
        }
    }
}

fn render_explanation(
    strips: &StripsRenderer,
    selected: Position,
    sections: &[Section],
    colours: &[Rgb],
) -> Markup {
    let Position { strip, heap: x } = selected;
    let (analysis, game) = (strips.analysis, strips.analysis.game());
    let sequence = analysis.strip(strip);
    let Some(value) = sequence.get(x) else {
        return html! { p { (math!["x = ", format_grouped(x)]) " is past the computed part." } };
    };
    let get_values =
        |heaps: &[u64]| heaps.iter().map(|&y| sequence.get(y)).collect::<Option<Vec<_>>>();
    let (options, successors): (Vec<_>, Vec<_>) =
        (game.options(x).collect(), game.successors(x).collect());
    let option_values = get_values(&options).expect("the options of a computed heap are computed");

    let pass = selected.after_pass(game).and_then(|next| analysis.strip(next.strip).get(next.heap));
    let render_calculation = |values: &[Value], pass: Option<Value>, heaps: &[u64]| {
        html! {
            (render_mex(values, pass, colours))
            " " span.muted.from {
                @match heaps.len() {
                    0 => "no move is possible",
                    1..=MAX_LISTED_OPTIONS => { "from x = " (render_comma_list(heaps.iter().map(|x| html! { (x) }))) },
                    count => { "from " (count) " heaps" },
                }
            }
        }
    };
    html! {
        p.cell {
            span.large { (strip.format_at(x)) " = " (render_value_chip(value, colours)) }
            span.muted {
                (format_location(x, sections))
                @if strips.colouring == Colouring::Outcome { (strips.colouring.format_value(value)) "-position: " }
                "the player to move " (if value == 0 { "loses" } else { "wins" })
            }
        }
        p {
            span.arc.option { "Looking back" } (render_calculation(&option_values, pass, &options))
            @if strip == Mark::PassMatters.strip() && analysis.marks(Mark::PassMatters).contains(x) {
                span.aside { i.circle {} "The pass is needed: the moves alone give " (mex(option_values.iter().copied())) "." }
            }
        }
        p {
            span.arc.successor { "Looking ahead" }
            @if let Some(successor_values) = get_values(&successors) {
                (render_calculation(&successor_values, None, &successors))
                @match mex(successor_values) {
                    same if same == value => span.aside.good { "✓ Reverse-mex holds here." },
                    other => span.aside { i.triangle {} "Reverse-mex fails here: " (other) " ≠ " (value) "." },
                }
            } @else if analysis.is_strip_derived(strip) {
                span.muted { "reaches past heap 10" sup { "18" } }
            } @else {
                span.muted { "reaches past the computed part" }
            }
        }
    }
}

/// Formats the formula and the block of heap `x`, such as "x = 12n+8 · block G · ".
fn format_location(x: u64, sections: &[Section]) -> Text {
    let groups = sections.iter().flat_map(|section| &section.groups);
    let mut columns =
        groups.flat_map(|group| group.columns.iter().map(move |column| (group, column)));
    let Some((group, column)) = columns.find(|(_, column)| column.heaps().contains(&x)) else {
        return Text::default();
    };
    let formula = match column {
        Column::Heaps { x, count: 1, .. } => x.formula.filter(|formula| !formula.is_constant()),
        _ => None,
    };
    let formula = formula.map(|formula| text![math!["x = ", formula], " · "]);
    let block = (!group.label.is_empty()).then(|| text!["block ", math![group.label], " · "]);
    text![formula, block]
}
