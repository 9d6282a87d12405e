//! Drawing on a grid of cells: colours, labels, rings and ticks.

use super::drawing::{Figure, Font, LayoutContext, Shape};
use super::geometry::{Axis, Grid, Rect};
use super::markers::Ring;
use super::palette::Palette;
use super::raster::Raster;
use super::theme::Rgb;
use crate::text::format_grouped;
use std::ops::Range;

impl Grid {
    /// Creates a grid of `columns` and `rows` that fills `rect`, snapped to device pixels.
    pub fn new(layout: &LayoutContext, rect: Rect, columns: Range<u64>, rows: Range<u64>) -> Self {
        Self {
            x_axis: Axis {
                cells: columns,
                extent: layout.snap_to_pixel(rect.left)..layout.snap_to_pixel(rect.right),
            },
            y_axis: Axis {
                cells: rows,
                extent: layout.snap_to_pixel(rect.top)..layout.snap_to_pixel(rect.bottom),
            },
        }
    }
}

impl Figure {
    /// Fills `grid` with `cells`: row-major indices into `palette`, or
    /// [`BLANK_CELL`](super::BLANK_CELL). Large cells get separator lines.
    pub fn draw_raster(&mut self, grid: &Grid, cells: Vec<u8>, palette: &[Rgb]) {
        let (rect, background) = (grid.rect(), self.layout.theme.background);
        let column_count = grid.x_axis.cell_count() as usize;
        let raster = Raster { rect, column_count, cells, palette: palette.to_vec() };
        self.shapes.push((Shape::Raster(raster), background));
        if grid.pitch() >= 9.0 {
            for x in grid.x_axis.cells.clone().skip(1).map(|column| grid.x_axis.cell_start(column))
            {
                self.draw_hairline((x, rect.top), (x, rect.bottom), background);
            }
            for y in grid.y_axis.cells.clone().skip(1).map(|row| grid.y_axis.cell_start(row)) {
                self.draw_hairline((rect.left, y), (rect.right, y), background);
            }
        }
    }

    /// Fills `grid` with the row-major `values`, and labels them if the labels fit.
    ///
    /// # Panics
    ///
    /// If labels are drawn and there are more `values` than cells.
    pub fn draw_value_raster(&mut self, grid: &Grid, values: Vec<u8>, palette: &Palette) {
        self.draw_raster(grid, values.clone(), &palette.colours);
        let format_label = |value: usize| palette.format_value(value as u8);
        self.draw_cell_labels(
            grid,
            values.into_iter().map(|value| Some(usize::from(value))),
            &palette.colours,
            palette.max_label_width(),
            format_label,
        );
    }

    /// Labels the cells of `grid` with the row-major `values`, if a label `label_width` digits wide
    /// fits. Skips `None` and values that have no entry in `colours`.
    pub(super) fn draw_cell_labels(
        &mut self,
        grid: &Grid,
        values: impl Iterator<Item = Option<usize>>,
        colours: &[Rgb],
        label_width: f64,
        format_label: impl Fn(usize) -> String,
    ) {
        if grid.pitch() < 18.0 || grid.x_axis.pitch() < 8.0 * label_width {
            return;
        }
        let font_size = (0.55 * grid.pitch()).min(13.0);
        for (index, value) in values.enumerate() {
            if let Some(value) = value
                && let Some(colour) = colours.get(value)
            {
                let font = Font::new(font_size, colour.contrast_colour()).centred();
                self.draw_text(grid.nth_cell_rect(index).centre(), &format_label(value), font);
            }
        }
    }

    /// Draws a ring around `cell`, enlarged if the cell is too small to see.
    pub fn draw_grid_ring(&mut self, ring: Ring, cell: Rect) {
        let padding = |side: f64| ((8.0 - side) / 2.0).max(0.0);
        self.draw_ring(
            ring,
            cell.inflate(padding(cell.width()) - 1.0, padding(cell.height()) - 2.0),
        );
    }

    /// Draws ticks with column numbers in the 20 units above `grid`.
    pub fn draw_column_ticks(&mut self, grid: &Grid) {
        let (font, rect) = (self.tick_font().centred(), grid.rect());
        for column in grid
            .x_axis
            .select_ticks(1.25 * font.measure_width(&format_grouped(grid.x_axis.cells.end)) + 22.0)
        {
            let (x, label) = (grid.x_axis.cell_centre(column), format_grouped(column));
            let half_width = font.measure_width(&label) / 2.0;
            if x + half_width <= rect.right + 4.0 && x - half_width >= rect.left - 12.0 {
                self.draw_hairline(
                    (x - 0.5, rect.top - 5.0),
                    (x - 0.5, rect.top - 2.0),
                    font.colour,
                );
                self.draw_text((x, rect.top - 13.0), &label, font);
            }
        }
    }

    /// Draws ticks that end at x = `right` for some rows of `grid`, labelled `row_label(row)`.
    pub fn draw_row_ticks(&mut self, grid: &Grid, right: f64, row_label: impl Fn(u64) -> u64) {
        let font = self.tick_font().right_aligned();
        for row in grid.y_axis.select_ticks(27.0) {
            let y = grid.y_axis.cell_centre(row);
            self.draw_hairline((right - 4.0, y - 0.5), (right - 1.0, y - 0.5), font.colour);
            self.draw_text((right - 7.0, y), &format_grouped(row_label(row)), font);
        }
    }

    /// Returns the width that [`Self::draw_row_ticks`] needs for labels up to `max_label`.
    pub fn measure_row_ticks(&self, max_label: u64) -> f64 {
        self.tick_font().measure_width(&format_grouped(max_label)) + 8.0
    }

    fn tick_font(&self) -> Font {
        Font::new(if self.layout.is_narrow() { 10.5 } else { 12.0 }, self.layout.theme.muted)
    }
}
