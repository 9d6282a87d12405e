//! The grid of a game on two heaps, with x increasing rightward and y downward.

use super::{
    BLANK_CELL, Colouring, Figure, Font, Grid, Palette, Rect, Rgb, Ring, Swatch, Theme,
    build_outcome_legend,
};
use crate::text::{Text, ToText, format_grouped, math, text};
use crate::theory::TwoHeaps;
use std::ops::Range;

/// The maximum number of values in the legend. Larger ranges are sampled at equal steps.
const MAX_LEGEND_ENTRIES: usize = 16;

/// Draws the visible `columns` and `rows` of a two-heap grid.
pub struct TwoHeapsRenderer<'a> {
    pub heaps: &'a TwoHeaps,
    pub colouring: Colouring,
    /// Whether a cell is left blank unless the pass changes its winner.
    pub only_winner_changes: bool,
    pub columns: Range<u64>,
    pub rows: Range<u64>,
    /// The selected cell `(x, y)`. It and its options are ringed.
    pub selected: Option<(u64, u64)>,
}

/// Formats the value of the starting position as mathematics, such as G(x,y,1).
pub(crate) fn format_position(heaps: &TwoHeaps, x: impl ToText, y: impl ToText) -> Text {
    math!["G(", x, ",", y, ",", heaps.game().main_strip() as u8, ")"]
}

impl TwoHeapsRenderer<'_> {
    /// Returns a palette and the palette index of each value. If there are more values than a
    /// raster has indices, adjacent nonzero values share an index.
    fn build_indexed_palette(&self, theme: &Theme) -> (Palette, Vec<u8>) {
        let max_value = u32::from(self.heaps.max_value());
        let max_index = max_value.min(u32::from(BLANK_CELL) - 1);
        let to_index = |value: u32| (value * max_index).div_ceil(max_value.max(1)) as u8;
        (
            Palette::new(self.colouring, theme, max_index as u8),
            (0..=max_value).map(to_index).collect(),
        )
    }

    /// Returns the colours, indexed by value.
    pub fn compute_value_colours(&self, theme: &Theme) -> Vec<Rgb> {
        let (palette, palette_indices) = self.build_indexed_palette(theme);
        palette_indices.into_iter().map(|index| palette.get_colour(index)).collect()
    }

    /// Appends the grid and its legend to `figure`. A hit target's column is x and its row is y.
    ///
    /// # Panics
    ///
    /// If `columns` or `rows` extends beyond the computed grid.
    pub fn draw(&self, figure: &mut Figure) {
        let Self { heaps, columns, rows, .. } = self;
        let (layout, top) = (figure.layout, figure.height + 22.0);
        let left = figure.measure_row_ticks(heaps.size().max(100)) + 2.0;
        let side = (layout.width - left - 16.0).max(1.0);
        let square = Rect::new(left..left + side, top..top + side);
        let grid = Grid::new(&layout, square, columns.clone(), rows.clone());
        self.draw_cells(figure, &grid);
        figure.draw_column_ticks(&grid);
        figure.draw_row_ticks(&grid, left, |y| y);
        let font = Font::new(14.0, layout.theme.foreground).right_aligned();
        figure.draw_text((layout.width - 2.0, top + 4.0), &math!["x"], font);
        figure.draw_text((left - 7.0, square.bottom + 8.0), &math!["y"], font);

        if let Some((x, y)) = self.selected {
            let options = heaps.options(x, y).map(|option| (Ring::Option, option));
            for (ring, (x, y)) in options.chain([(Ring::Selected, (x, y))]) {
                if let Some(cell) = grid.cell_rect(x, y) {
                    figure.draw_grid_ring(ring, cell);
                }
            }
        }
        figure.add_grid_hit_region(&grid);

        figure.height = square.bottom + 16.0;
        figure.draw_indented_legend(left, &self.build_legend(layout.theme));
        let caption = self.format_caption();
        figure.append_paragraph(left, &caption, Font::new(12.0, layout.theme.muted));
        figure.append_description(caption);
    }

    /// Fills the cells, and labels them if they are large enough.
    fn draw_cells(&self, figure: &mut Figure, grid: &Grid) {
        let theme = figure.layout.theme;
        let (palette, palette_indices) = self.build_indexed_palette(theme);
        let is_displayed =
            |value: u16, g0: u8| !self.only_winner_changes || (value == 0) != (g0 == 0);
        let iter_row = |y| self.heaps.iter_row(y, &self.columns);
        let mut cells =
            Vec::with_capacity((grid.x_axis.cell_count() * grid.y_axis.cell_count()) as usize);
        let to_index = |(value, g0)| {
            if is_displayed(value, g0) { palette_indices[usize::from(value)] } else { BLANK_CELL }
        };
        for y in self.rows.clone() {
            cells.extend(iter_row(y).map(to_index));
        }
        figure.draw_raster(grid, cells, &palette.colours);
        if self.only_winner_changes {
            figure.stroke_rounded_rect(
                grid.rect().inflate(1.0, 1.0),
                0.0,
                0.0,
                theme.background.lerp(theme.muted, 0.4),
            );
        }

        let displayed_value = |(value, g0)| is_displayed(value, g0).then_some(usize::from(value));
        let format_label = |value: usize| match self.colouring {
            Colouring::Value => value.to_string(),
            Colouring::Outcome => palette.format_value(palette_indices[value]),
        };
        let values = self.rows.clone().flat_map(iter_row).map(displayed_value);
        figure.draw_cell_labels(
            grid,
            values,
            &self.compute_value_colours(theme),
            palette.max_label_width(),
            format_label,
        );
    }

    fn build_legend(&self, theme: &Theme) -> Vec<(Swatch, Text)> {
        let (colours, max_value) =
            (self.compute_value_colours(theme), usize::from(self.heaps.max_value()));
        let to_entry = |value: usize| {
            let label = if value == max_value { " 0: the player to move loses" } else { "" };
            (Swatch::Tile(colours[value], value.to_string()), label.into())
        };
        let legend_values =
            (0..max_value).step_by(colours.len().div_ceil(MAX_LEGEND_ENTRIES)).chain([max_value]);
        let mut entries = match self.colouring {
            Colouring::Value => legend_values.map(to_entry).collect(),
            Colouring::Outcome => build_outcome_legend(theme),
        };
        if self.only_winner_changes {
            let blank = Swatch::Tile(theme.background, String::new());
            entries.push((blank, "the same winner with the pass used".into()));
        }
        entries
    }

    /// Returns a caption that names the quantity, the game and the visible heap ranges.
    fn format_caption(&self) -> Text {
        let subject = (self.colouring == Colouring::Outcome).then_some("The outcomes of ");
        let filter_note = self.only_winner_changes.then_some(" where the pass changes the winner,");
        let subject = text![subject, format_position(self.heaps, 'x', 'y'), filter_note];
        let format_range = |variable: char, heaps: &Range<u64>| {
            text![
                math![variable, " = ", format_grouped(heaps.start)],
                " to ",
                format_grouped(heaps.end - 1)
            ]
        };
        let (x_label, y_label, size) =
            (format_range('x', &self.columns), format_range('y', &self.rows), self.heaps.size());
        let size_note = (self.columns != (0..size) || self.rows != (0..size))
            .then(|| format!(", in a grid of {size} × {size}"));
        text![
            subject,
            " for ",
            self.heaps.game().abridged(),
            ", ",
            x_label,
            " and ",
            y_label,
            size_note,
            "."
        ]
    }
}
