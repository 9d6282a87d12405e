//! The vertical layout of the strips, their markers and their highlights.

use crate::figure::{Figure, Font, LayoutContext};
use crate::game::{Mark, Strip};
use crate::text::ToText;
use std::ops::Range;

/// The vertical positions of a game's strips, stacked from top to bottom.
pub struct StripRows {
    strips: &'static [Strip],
    /// The y coordinate of the top of the first strip.
    pub top: f64,
    strip_height: f64,
    /// The vertical gap between adjacent strips, which holds their markers.
    gap: f64,
}

impl StripRows {
    pub fn new(strips: &'static [Strip], top: f64, strip_height: f64, gap: f64) -> Self {
        Self { strips, top, strip_height, gap }
    }

    /// Returns the y range of the cells of `strip`.
    pub fn get_y_range(&self, strip: Strip) -> Range<f64> {
        let strip_index = self.strips.iter().take_while(|&&other| other != strip).count();
        let top = self.top + strip_index as f64 * (self.strip_height + self.gap);
        top..top + self.strip_height
    }

    /// Returns each strip with its y range, from top to bottom.
    pub fn iter(&self) -> impl Iterator<Item = (Strip, Range<f64>)> {
        self.strips.iter().map(|&strip| (strip, self.get_y_range(strip)))
    }

    /// Returns the y coordinate of the markers for `mark`: below the strip for mismatches, above it
    /// where the pass is needed.
    pub fn get_marker_y(&self, mark: Mark) -> f64 {
        let y_range = self.get_y_range(mark.strip());
        if mark == Mark::PassMatters { y_range.start - 7.5 } else { y_range.end + 8.5 }
    }

    /// Returns the y coordinate of the edge of `strip` at which its arcs end, and their maximum y
    /// offset from it. The arcs are below the first strip and above the second.
    pub fn get_arc_space(&self, strip: Strip) -> (f64, f64) {
        let y_range = self.get_y_range(strip);
        match self.strips {
            [_] => (y_range.end, 16.0),
            [first, ..] if *first == strip => (y_range.end, self.gap - 4.0),
            _ => (y_range.start, 4.0 - self.gap),
        }
    }

    /// The y coordinate below the last strip's markers.
    pub fn bottom(&self) -> f64 {
        self.iter().last().map_or(self.top, |(_, y_range)| y_range.end) + 18.0
    }

    /// Splits `y_range` into one highlight range per strip. Each boundary is above the lower
    /// strip's pass markers.
    pub fn iter_highlight_ranges(
        &self,
        y_range: Range<f64>,
    ) -> impl Iterator<Item = (Strip, Range<f64>)> {
        self.split_y_range(y_range, 16.5, 1.5)
    }

    /// Splits `y_range` into one hit range per strip. Each boundary is midway between two strips.
    pub fn iter_hit_ranges(
        &self,
        y_range: Range<f64>,
    ) -> impl Iterator<Item = (Strip, Range<f64>)> {
        self.split_y_range(y_range, self.gap / 2.0, 0.0)
    }

    /// Splits `y_range` at `boundary_offset` above each strip but the first, leaving `margin` on
    /// both sides of each boundary.
    fn split_y_range(
        &self,
        y_range: Range<f64>,
        boundary_offset: f64,
        margin: f64,
    ) -> impl Iterator<Item = (Strip, Range<f64>)> {
        self.iter().enumerate().map(move |(i, (strip, strip_range))| {
            let start =
                if i == 0 { y_range.start } else { strip_range.start - boundary_offset + margin };
            let next = self.strips.get(i + 1);
            (
                strip,
                start..next.map_or(y_range.end, |&next| {
                    self.get_y_range(next).start - boundary_offset - margin
                }),
            )
        })
    }

    /// Draws the names of the strips in the gutter, with their captions if the game has a pass.
    pub fn draw_strip_names(&self, figure: &mut Figure) {
        for (strip, y_range) in self.iter() {
            draw_strip_name(
                figure,
                strip,
                y_range.start.midpoint(y_range.end),
                self.strips.len() > 1,
            );
        }
    }
}

/// Draws the name of `strip` in the gutter, centred on `y` together with its caption.
pub fn draw_strip_name(figure: &mut Figure, strip: Strip, mut y: f64, has_caption: bool) {
    let theme = figure.layout.theme;
    let (size, caption_size) = if figure.layout.is_narrow() { (11.5, 9.5) } else { (14.0, 11.5) };
    if has_caption {
        let font = Font::new(caption_size, theme.muted);
        let caption = get_strip_caption(strip);
        let is_too_wide = font.measure_width(caption) > get_gutter_width(&figure.layout);
        let lines = caption.rsplit_once(' ').filter(|_| is_too_wide);
        let (first_line, second_line) = lines.unwrap_or((caption, ""));
        figure.draw_text((0.0, y + 0.6 * size), first_line, font);
        figure.draw_text((0.0, y + 0.6 * size + caption_size), second_line, font);
        y -= 0.6 * caption_size;
    }
    figure.draw_text((0.0, y), &strip.to_text(), Font::new(size, theme.foreground));
}

/// Returns the meaning of `strip` in words, for a game with a pass.
pub fn get_strip_caption(strip: Strip) -> &'static str {
    match strip {
        Strip::G0 => "no pass",
        Strip::G1 => "with a pass",
    }
}

/// Returns the width reserved for the names of the strips.
pub fn get_gutter_width(layout: &LayoutContext) -> f64 {
    if layout.is_narrow() { 39.0 } else { 66.0 }
}
