//! Draws a sequence as a row of coloured cells, in time proportional to the number of pixels.

use super::blend::blend_columns;
use super::drawing::{Figure, Font, Shape};
use super::geometry::{Axis, Rect};
use super::palette::Palette;
use super::theme::Rgb;
use crate::sequence::Sequence;
use std::ops::Range;

impl Figure {
    /// Draws the known cells of `sequence` along `axis`, within `y_range`.
    ///
    /// Cells are labelled tiles if the labels fit, otherwise bars, and blended colours if they are
    /// narrower than 3 device pixels.
    ///
    /// # Panics
    ///
    /// If `palette` has no colour for one of the values.
    pub fn draw_cell_bar(
        &mut self,
        sequence: &Sequence,
        axis: &Axis,
        y_range: Range<f64>,
        palette: &Palette,
    ) {
        let cells = axis.cells.start..axis.cells.end.min(sequence.known());
        if cells.is_empty() {
            return;
        }
        let axis = Axis { extent: axis.span(cells.clone()), cells };
        let (pitch, hairline) = (axis.pitch(), self.layout.hairline_width());
        if pitch * self.layout.pixel_ratio < 3.0 {
            let rect = Rect::new(axis.extent.clone(), y_range);
            return self.draw_bars(
                blend_columns(sequence, &axis, &self.layout, rect.height(), &palette.colours),
                rect,
            );
        }
        // Cells are labelled if the longest label fits at a font size of at least 9.
        let label_width = palette.max_label_width();
        let font_size =
            ((pitch - 2.5) / (0.62 * label_width)).min(13.0).min(y_range.end - y_range.start - 4.0);
        let cells = axis.cells.clone().zip(sequence.values_from(axis.cells.start));
        let rect = |x: u64| Rect::new(axis.span(x..x + 1), y_range.clone());
        if font_size >= 9.0 {
            for (x, value) in cells {
                let rect = Rect { right: rect(x).right - hairline, ..rect(x) };
                self.draw_cell(
                    rect,
                    palette.get_colour(value),
                    &palette.format_value(value),
                    font_size,
                );
            }
        } else if pitch >= 5.25 * hairline && pitch >= 3.5 {
            // A lighter separator makes adjacent equal cells countable.
            for (x, value) in cells {
                let (rect, colour) = (rect(x), palette.get_colour(value));
                self.fill_rect(rect, colour.lerp(self.layout.theme.background, 0.4));
                self.fill_rect(
                    Rect { right: self.layout.snap_to_pixel(rect.right) - hairline, ..rect },
                    colour,
                );
            }
        } else {
            let bars = cells.map(|(x, value)| (axis.cell_start(x), palette.get_colour(value)));
            self.draw_bars(bars, Rect::new(axis.extent.clone(), y_range.clone()));
        }
    }

    /// Draws the cells of `axis` as empty tiles, or as one tile if they are too thin to separate.
    pub fn draw_blank_cells(&mut self, axis: &Axis, y_range: Range<f64>) {
        let theme = self.layout.theme;
        let cells_per_tile = if axis.pitch() >= 5.0 { 1 } else { axis.cell_count() };
        for i in 0..axis.cell_count() / cells_per_tile {
            let first = axis.cells.start + i * cells_per_tile;
            let Range { start, end } = axis.span(first..first + cells_per_tile);
            let rect = Rect::new(start..end - self.layout.hairline_width(), y_range.clone());
            let radius = (rect.width() / 7.0).clamp(0.0, 3.0);
            self.fill_rounded_rect(rect, radius, theme.neutral_highlight.lerp(theme.muted, 0.08));
        }
    }

    /// Draws a rounded tile with `label` centred on it.
    pub fn draw_cell(&mut self, rect: Rect, colour: Rgb, label: &str, font_size: f64) {
        self.fill_rounded_rect(rect, (rect.width() / 7.0).min(3.0), colour);

        self.draw_text(
            rect.centre(),
            label,
            Font::new(font_size, colour.contrast_colour()).centred(),
        );
    }

    /// Fills `rect` with `bars`, given as `(left edge, colour)`. Adjacent bars of one colour merge.
    pub fn draw_bars(&mut self, bars: impl IntoIterator<Item = (f64, Rgb)>, rect: Rect) {
        let snap = |(left, colour)| (self.layout.snap_to_pixel(left), colour);
        let mut bars: Vec<_> = bars.into_iter().map(snap).collect();
        bars.dedup_by_key(|bar| bar.1);
        self.shapes.push((Shape::Bars(self.snap_rect(rect), bars), self.layout.theme.background));
    }
}
