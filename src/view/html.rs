//! HTML fragments that the views share. Maud escapes all interpolated text.

use crate::figure::typeset::{Label, Script, Span};
use crate::figure::{Face, Rgb};
use crate::text::{Text, math};
use maud::{Markup, Render, html};

/// Typesets text as the figures do, except that a product's limits are stacked.
impl Render for Text {
    fn render(&self) -> Markup {
        let is_product = |part: &Text| matches!(part, Text::Product(..));
        html! {
            @for parts in self.flatten().chunk_by(|a, b| !is_product(a) && !is_product(b)) {
                @if let [Text::Product(letter, last)] = parts {
                    span.product { span.math { "∏" } sub { (math![letter, "=0"]) } sup { (last) } }
                } @else {
                    @for span in parts.to_spans(Face::Sans) { (span) }
                }
            }
        }
    }
}

impl Render for Span {
    fn render(&self) -> Markup {
        // A short relation, such as the "≥ 4" of "n ≥ 4", must not wrap away from its variable.
        let is_relation = self.text.len() < 16 && self.text.contains(['=', '≥', '≤', '<', '≡']);
        let styled = html! {
            @match self.face {
                Face::Italic => var { (self.text) },
                Face::Roman => span.math.whole[is_relation] { (self.text) },
                Face::Bold => strong { (self.text) },
                Face::Sans => (self.text),
            }
        };
        html! {
            @match self.script {
                Script::Base => (styled),
                Script::Super => sup { (styled) },
                Script::Sub => sub { (styled) },
            }
        }
    }
}

/// Renders `value` as a chip whose background is `colours[value]`.
pub fn render_value_chip(value: impl Into<u16>, colours: &[Rgb]) -> Markup {
    let value: u16 = value.into();
    // A mex of successors can exceed every value in the strips.
    match colours.get(usize::from(value)) {
        Some(&colour) => render_chip(value, colour),
        None => html! { span.chip { (value) } },
    }
}

/// Renders a short `label` as a chip with the background `colour`.
pub fn render_chip(label: impl Render, colour: Rgb) -> Markup {
    html! { span.chip style={ "background:" (colour) ";color:" (colour.contrast_colour()) } { (label) } }
}

/// With more options than this, a mex expression lists only the distinct values.
pub const MAX_LISTED_OPTIONS: usize = 8;

/// Renders the mex of the options' `values` and of the value after the `pass`, as an equation of
/// chips.
///
/// # Panics
///
/// If the inputs contain every `u16`.
pub fn render_mex<V: Copy + Into<u16>>(values: &[V], pass: Option<V>, colours: &[Rgb]) -> Markup {
    // Two-heap values do not fit in the `u8` that `game::mex` takes.
    let (values, pass): (Vec<u16>, _) =
        (values.iter().map(|&v| v.into()).collect(), pass.map(V::into));
    let is_missing = |value: &u16| !values.contains(value);
    let mex =
        (0..).find(|value| is_missing(value) && pass != Some(*value)).expect("the mex fits in u16");
    let listed = match values.iter().max() {
        Some(&max) if values.len() > MAX_LISTED_OPTIONS => {
            (0..=max).filter(|value| !is_missing(value)).collect()
        }
        _ => values.clone(),
    };
    html! {
        "mex{" @for &value in &listed { (render_value_chip(value, colours)) }
        @if let Some(pass) = pass { span.muted { " pass " } (render_value_chip(pass, colours)) }
        "} = " (render_value_chip(mex, colours))
    }
}

/// Renders a `term` and its `definition` as an item of a `<dl>`.
pub fn render_definition_item(term: impl Render, definition: impl Render) -> Markup {
    html! { div.fact { dt { (term) } dd { (definition) } } }
}

/// Renders `items` separated by commas.
pub fn render_comma_list(items: impl IntoIterator<Item: Render>) -> Markup {
    html! { @for (index, item) in items.into_iter().enumerate() { @if index > 0 { ", " } (item) } }
}
