//! Outlines and captions for a theorem's bands, drawn where the row width equals the band's.

use super::renderer::{Layer, PlacedBand, StripsRenderer, format_formula_and_value};
use super::rows::VisibleRows;
use crate::figure::{Figure, Font, Grid, Rect};
use crate::game::Strip;
use crate::text::{Text, math, text};
use std::ops::Range;

/// The maximum number of bands outlined per strip.
const MAX_BANDS: usize = 4;

impl PlacedBand {
    fn heap_range(&self) -> Range<u64> {
        self.start.value..self.start.value + self.row_count.value * self.row_width.value
    }
}

impl StripsRenderer<'_> {
    /// Returns the visible bands of `strip` whose row width is that of `rows`, each with its
    /// 1-based index in `self.bands`.
    fn iter_visible_bands(
        &self,
        strip: Strip,
        rows: &VisibleRows,
    ) -> impl Iterator<Item = (usize, &PlacedBand)> {
        let (visible_heaps, row_width) = (rows.heap_range(), rows.row_width);
        let is_visible = move |band: &PlacedBand| {
            let heaps = band.heap_range();
            let overlaps = heaps.start < visible_heaps.end && visible_heaps.start < heaps.end;
            band.strip == strip && band.row_width.value == row_width && overlaps
        };
        let max_bands = if self.hidden_layers[Layer::Blocks] { 0 } else { MAX_BANDS };
        (1..).zip(self.bands).filter(move |band| is_visible(band.1)).take(max_bands)
    }

    /// Draws the outline and the number of each visible band of `strip` on `grid`.
    pub(super) fn draw_band_outlines(
        &self,
        figure: &mut Figure,
        strip: Strip,
        rows: &VisibleRows,
        grid: &Grid,
    ) {
        let theme = figure.layout.theme;
        for (number, band) in self.iter_visible_bands(strip, rows) {
            let edges = compute_outline_segments(band, grid);
            for (half_width, colour) in [(1.9, theme.background), (1.0, theme.successor)] {
                edges.iter().for_each(|edge| {
                    figure.fill_rect(edge.inflate(half_width, half_width), colour)
                });
            }
            let (label, font) =
                (format!("band {number}"), Font::new(11.0, theme.successor.contrast_colour()));
            let second_row = band.start.value / rows.row_width + 1;
            let (left, top) = (grid.rect().left, grid.y_axis.cell_start(second_row));
            let top = top.min(grid.rect().bottom - 15.0);
            let label_rect =
                Rect::new(left..left + font.measure_width(&label) + 8.0, top..top + 15.0);
            figure.fill_rect(label_rect, theme.successor);
            figure.draw_text(label_rect.centre(), &label, font.centred());
        }
    }

    /// Appends a paragraph with the formulas of each outlined band.
    pub(super) fn draw_band_captions(&self, figure: &mut Figure, rows: &VisibleRows) {
        let strips = self.analysis.game().strips().iter();
        for (number, band) in strips.flat_map(|&strip| self.iter_visible_bands(strip, rows)) {
            let sentence = text![
                Text::strong(format!("Band {number}")),
                " of ",
                band.strip,
                " starts at ",
                math!["x = ", format_formula_and_value(band.start)],
                ", with ",
                format_formula_and_value(band.row_count),
                if band.row_count.value == 1 { " row of " } else { " rows of " },
                format_formula_and_value(band.row_width),
                " heaps",
                band.product.as_ref().map(|product| text![": ", product]),
                "."
            ];
            figure.height += 3.0;
            figure.append_paragraph(
                0.0,
                &sentence,
                Font::new(13.0, figure.layout.theme.foreground),
            );
        }
    }
}

/// Returns the visible segments of the outline of `band`, as rectangles of zero thickness. The band
/// starts and ends in the same column, so the columns left of it are shifted down by one row.
fn compute_outline_segments(band: &PlacedBand, grid: &Grid) -> Vec<Rect> {
    let (row_width, row_count) = (band.row_width.value, band.row_count.value);
    let (row, column) = num_integer::div_rem(band.start.value, row_width);
    let (left_rows, right_rows) = (row + 1..row + 1 + row_count, row..row + row_count);
    let mut vertical = vec![(row_width, right_rows.clone())];
    let mut horizontal =
        vec![(column..row_width, right_rows.start), (column..row_width, right_rows.end)];
    if column == 0 {
        vertical.push((0, right_rows));
    } else {
        horizontal.extend([(0..column, left_rows.start), (0..column, left_rows.end)]);
        vertical.extend([
            (column, row..row + 1),
            (column, right_rows.end..left_rows.end),
            (0, left_rows),
        ]);
    }
    let (x_axis, y_axis) = (&grid.x_axis, &grid.y_axis);
    let is_edge = |cells: &Range<u64>, index: u64| (cells.start..=cells.end).contains(&index);
    let vertical = vertical.into_iter().filter(|edge| is_edge(&x_axis.cells, edge.0));
    let horizontal = horizontal.into_iter().filter(|edge| is_edge(&y_axis.cells, edge.1));
    let segments = vertical
        .map(|(x, rows)| (x..x, rows))
        .chain(horizontal.map(|(columns, y)| (columns, y..y)));
    let rects = segments.map(|(columns, rows)| Rect::new(x_axis.span(columns), y_axis.span(rows)));
    rects.filter(|rect| rect.width() + rect.height() > 0.0).collect()
}
