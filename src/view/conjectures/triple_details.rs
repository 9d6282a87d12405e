//! Conjecture 1 for one triple: reverse-mex, condition (a), and dist(w) for each P-position w of
//! the loop.

use super::explanation::render_explanation;
use super::render_game_link;
use crate::figure::{Colouring, Figure, conjectures};
use crate::game::{PassRule, Strip};
use crate::text::{Text, format_count, format_grouped, math, text};
use crate::theory::conjectures::{Checker, Coverage, Finding, Map, Property, Triple};
use crate::theory::{Analysis, Limit, Mark};
use crate::view::context::ViewContext;
use maud::{Markup, html};

/// The maximum number of P-positions in the list.
const MAX_LISTED_P_POSITIONS: usize = 28;

/// Draws the strip that `property` is about.
pub fn draw_triple_strip(
    triple: Triple,
    property: Property,
    figure: &mut Figure,
    colouring: Colouring,
) {
    let (rule, mark, breaks_a) = match property {
        Property::Pass(rule) => (rule, Mark::PassMatters, None),
        _ => {
            let finding = Checker::new(Limit::DEFAULT).check(triple);
            (
                PassRule::default(),
                Mark::Mismatch(Strip::G0),
                finding.and_then(|finding| finding.breaks_a),
            )
        }
    };
    conjectures::draw_strip(figure, &Analysis::new(triple.game(rule)), mark, breaks_a, colouring);
}

/// Renders whether a theorem proves Conjecture 1 on the loop for `triple`.
fn render_coverage(triple: Triple) -> Markup {
    let reason = Coverage::find(triple).map(|coverage| match coverage {
        Coverage::NotNearAdditive => text!["it is not near-additive"],
        Coverage::PurelyPeriodic => {
            text!["it is near-additive, but its outcomes have no pre-period"]
        }
        Coverage::PeriodDivides(sum) => text![
            "it is near-additive, but the period of its outcomes divides ",
            conjectures::format_sum(sum)
        ],
    });
    html! {
        "Conjecture 1 on the loop is "
        @match reason {
            Some(reason) => { strong { "covered by the proof" } " for this set: " (reason) "." }
            None => { strong { "only computed" } " for this set: it is near-additive, and the proof does not cover it." }
        }
    }
}

pub fn render_details(triple: Triple, map: &Map, context: ViewContext) -> Markup {
    let mut checker = Checker::new(Limit::DEFAULT);
    let Some((finding, distances)) = checker.check(triple).zip(checker.distances(triple)) else {
        return html! { p { (math![triple.to_string()]) ": no loop was found." } };
    };
    let explanation = render_explanation(triple, &finding, map, context.theme);
    if let Property::Pass(rule) = map.property {
        let link = render_game_link(&triple.game(rule), None, math![triple.to_string()]);
        return html! { p.large { (link) } (explanation) };
    }
    let Finding { cycle, first_mismatch, loop_mismatch, breaks_a } = finding;
    let game = triple.game(PassRule::default());
    let render_heap_link = |letter: char, x: u64| {
        render_game_link(&game, Some((Strip::G0, x)), math![letter, " = ", x])
    };
    let [s1, _, s3] = triple.moves();
    // A long list is truncated to the entries around the first w that violates condition (a).
    let violation_index = distances.iter().position(|&(_, _, breaks)| breaks).unwrap_or(0);
    let skip_count = violation_index
        .saturating_sub(MAX_LISTED_P_POSITIONS / 2)
        .min(distances.len().saturating_sub(MAX_LISTED_P_POSITIONS));
    let render_p_status = |w: u64, offset: u64| {
        let wrapped = cycle.preperiod
            + (w - cycle.preperiod + s3 + offset * (cycle.period - 1)) % cycle.period;
        let is_p_position = distances.binary_search_by_key(&wrapped, |entry| entry.0).is_ok();
        html! { " is " @if !is_p_position { "not " } "a P-position" }
    };
    html! {
        p {
            span.large { (render_game_link(&game, None, math![triple.to_string()])) }
            span.muted {
                @let lengths = format!("pre-period {}, period {}", format_grouped(cycle.preperiod), format_grouped(cycle.period));
                @match context.colouring {
                    Colouring::Value => { " " (lengths) },
                    Colouring::Outcome => { " Below, “the loop” is that of the values: " (lengths) "." },
                }
            }
        }
        (explanation)
        p {
            @match (loop_mismatch, first_mismatch) {
                (Some(x), _) => { span.bad { "▲ Reverse-mex fails in the loop" } ", at " (render_heap_link('x', x)) "." }
                (None, Some(x)) => { span.good { "✓ Reverse-mex holds on the loop" } ", but fails before it, at " (render_heap_link('x', x)) "." }
                (None, None) => span.good { "✓ Reverse-mex holds for every " (math!['x']) "." },
            }
        }
        p {
            @if let Some(w) = breaks_a {
                span.bad { "✗ Condition (a) fails" } " at " (render_heap_link('w', w)) ": "
                (math!["w+s", Text::index(3), "-3s", Text::index(1)]) (render_p_status(w, 3 * s1)) ", and " (math!["w+s", Text::index(3), "-s", Text::index(1)]) (render_p_status(w, s1)) "."
            } @else {
                span.good { "✓ Condition (a) holds." }
            }
        }
        p.coverage { (render_coverage(triple)) }
        small {
            (format_count(distances.len() as u64, "P-position")) (text![" ", math!["w"], " in the loop, each over dist", math!["(w)"]])
            @if distances.len() > MAX_LISTED_P_POSITIONS { "; " (MAX_LISTED_P_POSITIONS) " of them are shown" } ":"
        }
        ol.distances {
            @for &(w, dist, breaks) in distances.iter().skip(skip_count).take(MAX_LISTED_P_POSITIONS) {
                li.breaks[breaks] title=[breaks.then_some("breaks condition (a)")] {
                    (w) " " small { (dist) @if breaks { " ✗" } }
                }
            }
        }
    }
}
