//! The background highlights and headings of each strip's pre-period and loop.

use super::renderer::{
    Layer, Loop, StripsRenderer, format_formula_and_value, format_formula_or_value,
};
use crate::figure::{Colouring, Figure, Font, LayoutContext, Rect, Rgb, Theme};
use crate::game::Strip;
use crate::sequence::Cycle;
use crate::text::{Text, format_count, math, text};
use crate::theory::Region;
use std::ops::Range;

impl StripsRenderer<'_> {
    /// Returns `(region, heap range, colour)` for each region of `strip` whose layer is visible.
    pub(super) fn collect_highlights(
        &self,
        strip: Strip,
        theme: &Theme,
    ) -> Vec<(Region, Range<u64>, Rgb)> {
        let cycle = self.loops[strip]
            .map(|Loop { start, period }| Cycle { preperiod: start.value, period: period.value });
        let regions = Region::all(cycle, self.analysis.strip(strip).known()).into_iter();
        regions
            .filter_map(|(region, heaps)| {
                Some((region, heaps, self.get_highlight_colour(region, theme)?))
            })
            .collect()
    }

    /// Returns the background colour of `region`, or `None` if its layer is hidden.
    pub(super) fn get_highlight_colour(&self, region: Region, theme: &Theme) -> Option<Rgb> {
        let (layer, highlight) = match region {
            Region::Preperiod => (Layer::Preperiod, theme.preperiod_highlight),
            Region::Loop => (Layer::Loop, theme.loop_highlight),
            Region::Repeats => (Layer::Loop, theme.loop_highlight.lerp(theme.background, 0.55)),
            Region::Computed => return Some(theme.neutral_highlight),
        };
        (!self.hidden_layers[layer]).then_some(highlight)
    }

    /// Returns alternative headings for `region` of `strip`, longest first. Only the last one omits
    /// the numbers. The headings name the strip if `include_strip_name`.
    pub(super) fn format_headings(
        &self,
        strip: Strip,
        region: Region,
        include_strip_name: bool,
    ) -> Vec<Text> {
        let strip_suffix = include_strip_name.then(|| text![Text::strong(" of "), strip]);
        let title = |term| text![Text::strong(self.colouring.qualify_term(term)), strip_suffix];
        let Some(Loop { start, period }) = self.loops[strip] else {
            let known_count = format_count(self.analysis.strip(strip).known(), "value");
            if self.analysis.is_provisional() {
                let short_heading = text![title("Loop"), Text::strong(" not known yet")];
                return vec![
                    text![short_heading, format!(" · the first {known_count}")],
                    short_heading,
                ];
            }
            if self.analysis.is_strip_derived(strip) {
                let max_heap = math!["10", Text::exponent(18u64)];
                return vec![text![title("Loop"), Text::strong(" ends past heap "), max_heap]];
            }
            let short_heading = text![
                Text::strong(format!("No {}", self.colouring.qualify_term("loop"))),
                strip_suffix,
                Text::strong(" found")
            ];
            return vec![
                text![short_heading, Text::strong(format!(" within {known_count}"))],
                short_heading,
            ];
        };
        match region {
            Region::Preperiod => {
                let name = title("Pre-period");
                let (last, count) =
                    (start.offset(-1), format_count(start.value, self.colouring.cell_noun()));
                vec![
                    text![
                        name,
                        " · ",
                        math!["x = 0 … ", format_formula_and_value(last)],
                        " · ",
                        count
                    ],
                    text![
                        name,
                        " · ",
                        math!["x = 0 … ", format_formula_or_value(last)],
                        " · ",
                        count
                    ],
                    text![name, " · ", math!["x = 0 … ", format_formula_or_value(last)]],
                    text![name, " · ", math!["0 … ", format_formula_or_value(last)]],
                    name,
                ]
            }
            Region::Repeats if include_strip_name => {
                vec![text![title("Loop"), Text::strong(" again")]]
            }
            Region::Repeats => vec!["repeats for ever".into(), "repeats".into()],
            _ => vec![
                text![title("Loop"), " · period ", format_formula_and_value(period)],
                text![title("Loop"), " · period ", format_formula_or_value(period)],
                text![title("Loop"), " · ", format_formula_or_value(period)],
                title("Loop"),
            ],
        }
    }

    /// Returns the labels for a band of `region` that is too narrow for any of its headings,
    /// longest first.
    pub(super) fn format_short_labels(&self, strip: Strip, region: Region) -> Vec<Text> {
        match region {
            Region::Preperiod => vec![Text::strong("Pre-period"), Text::strong("Pre")],
            Region::Loop => vec![Text::strong("Loop")],
            Region::Repeats | Region::Computed => self.format_headings(strip, region, false),
        }
    }

    /// Returns a sentence with the pre-period and period of `strip`.
    pub(super) fn format_cycle_summary(&self, strip: Strip) -> Text {
        match self.loops[strip] {
            Some(Loop { start, period }) => {
                text![
                    match self.colouring {
                        Colouring::Value => text![strip, " has"],
                        Colouring::Outcome => text!["The outcomes of ", strip, " have"],
                    },
                    " pre-period ",
                    format_formula_and_value(start),
                    " and period ",
                    format_formula_and_value(period),
                    "."
                ]
            }
            None => text![self.format_headings(strip, Region::Computed, true)[0], "."]
                .without_emphasis(),
        }
    }
}

/// Draws the first of `headings` that fits in `x_range`, and returns its index.
pub(super) fn draw_region_heading(
    figure: &mut Figure,
    x_range: Range<f64>,
    y: f64,
    headings: &[Text],
) -> Option<usize> {
    let layout = figure.layout;
    let fits = |heading| x_range.start + measure_heading(&layout, heading) <= x_range.end + 1e-6;
    let index = headings.iter().position(fits)?;
    figure.draw_text((x_range.start + 7.0, y), &headings[index], get_heading_font(&layout));
    Some(index)
}

/// Returns the minimum width of a band that holds `heading`.
pub(super) fn measure_heading(layout: &LayoutContext, heading: &Text) -> f64 {
    get_heading_font(layout).bold().measure_width(heading) + 12.0
}

pub(super) fn get_heading_font(layout: &LayoutContext) -> Font {
    Font::new(if layout.is_narrow() { 11.5 } else { 13.0 }, layout.theme.foreground)
}

/// Draws a highlight over `rect`, at least one unit wide so that it stays visible.
pub(super) fn draw_highlight(figure: &mut Figure, rect: Rect, highlight: Rgb) {
    let rect = Rect { right: rect.right.max(rect.left + 1.0), ..rect };
    figure.fill_rounded_rect(rect, 4.0, highlight);
    figure.stroke_rounded_rect(
        rect,
        4.0,
        0.0,
        highlight.lerp(figure.layout.theme.foreground, 0.09),
    );
}
