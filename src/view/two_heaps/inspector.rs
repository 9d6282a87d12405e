//! The inspector card: the mex calculation of one grid cell, and a winning move.

use crate::figure::Theme;
use crate::figure::two_heaps::{TwoHeapsRenderer, format_position};
use crate::text::{math, text};
use crate::view::html::{render_mex, render_value_chip};
use maud::{Markup, html};

/// Renders the explanation of the selected cell.
pub fn render_card(renderer: &TwoHeapsRenderer, theme: &Theme) -> Markup {
    let Some((x, y)) = renderer.selected else {
        return html! {
            p { strong { "The selected cell is outside the grid." } }
            p.muted { "Point at or tap a cell to see where its value comes from, and how to win." }
        };
    };
    let (heaps, colours) = (renderer.heaps, renderer.compute_value_colours(theme));
    let get_value = |(x, y)| heaps.value(x, y).expect("a cell's options are in the grid too");
    let value = get_value((x, y));
    let options: Vec<_> = heaps.options(x, y).collect();
    let values: Vec<_> = options.iter().copied().map(get_value).collect();
    let g0 = heaps.g0(x, y).expect("the cell is in the grid");
    let pass = heaps.may_pass(x, y).then_some(g0);

    let advice = match options.iter().find(|&&option| get_value(option) == 0) {
        Some(&(to_x, to_y)) => {
            let heap = math![if to_x < x { "x" } else { "y" }];
            let remaining = math!["(", to_x, ", ", to_y, ")"];
            text![
                "A winning move: take ",
                x + y - to_x - to_y,
                " from ",
                heap,
                ", leaving ",
                remaining,
                "."
            ]
        }
        None if pass == Some(0) => "The only winning move is to pass.".into(),
        None if options.is_empty() && pass.is_none() => "No move is possible.".into(),
        None => "No move wins: none leads to a 0.".into(),
    };
    html! {
        p {
            span.large { (format_position(heaps, x, y)) " = " (render_value_chip(value, &colours)) }
            span.muted { " the player to move " (if value == 0 { "loses" } else { "wins" }) }
        }
        p { (advice) }
        p { span.ring.option { "Looking back" } (render_mex(&values, pass, &colours)) }
        @if heaps.game().pass_rule().has_pass() {
            p.muted {
                (text!["With the pass used, ", math!["G(", x, ",", y, ",0)"], " = "])
                (render_value_chip(g0, &colours))
                @if (g0 == 0) != (value == 0) { ", so the pass changes the winner" } "."
            }
        }
    }
}
