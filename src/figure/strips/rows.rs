//! The strips wrapped into rows of equal width, which aligns nearly periodic patterns in columns.

use super::highlights::get_heading_font;
use super::renderer::{Layer, Loop, StripsRenderer, format_formula_or_value};
use super::strip_rows::get_strip_caption;
use crate::figure::{Axis, BLANK_CELL, Figure, Font, Grid, HitTarget, Rect, Ring, Swatch};
use crate::game::{MAX_HEAP, Mark, Position, Strip};
use crate::sequence::Count;
use crate::text::{Text, format_count, format_grouped, math, text};
use crate::theory::Region;
use std::ops::Range;

/// The maximum number of cells read per strip for one figure.
pub const MAX_VISIBLE_CELLS: u64 = 1 << 17;
/// The width of a side bar, including its gap. Side bars show the regions and the mark density.
const SIDE_BAR_WIDTH: f64 = 9.0;
/// The height of a grid's heading and column labels.
const HEADING_HEIGHT: f64 = 44.0;
/// The maximum number of markers drawn on small cells. More would hide the values.
const MAX_SMALL_CELL_MARKERS: usize = 24;

/// The visible part of a strip that is wrapped into rows.
///
/// Both ranges must be non-empty, and `columns` must lie within `0..row_width`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VisibleRows {
    /// The number of heaps per row.
    pub row_width: u64,
    pub columns: Range<u64>,
    pub rows: Range<u64>,
}

impl VisibleRows {
    /// Converts `target` to a position, or `None` if it is out of range. A target's column is
    /// `strip index * row_width + column`.
    ///
    /// # Panics
    ///
    /// If `row_width` is 0.
    pub fn position_at(&self, target: HitTarget) -> Option<Position> {
        let strip = *Strip::BOTH.get((target.column / self.row_width) as usize)?;
        let heap =
            target.row.checked_mul(self.row_width)?.checked_add(target.column % self.row_width)?;
        (heap <= MAX_HEAP).then_some(Position { strip, heap })
    }

    /// The range from the first visible heap to the last, including hidden columns between them.
    pub fn heap_range(&self) -> Range<u64> {
        let last_row = (self.rows.end - 1) * self.row_width;
        self.rows.start * self.row_width + self.columns.start..last_row + self.columns.end
    }

    /// Reads the visible cells in row-major order with `read`. Heaps from `known_len` on yield
    /// `unknown`.
    fn read_cells<T: Copy>(
        &self,
        known_len: u64,
        unknown: T,
        read: impl Fn(Range<u64>) -> Vec<T>,
    ) -> Vec<T> {
        let known_len = known_len.min(MAX_HEAP + 1);
        let read_padded = |start: u64, count: u64| {
            let mut cells = read(start.min(known_len)..(start + count).min(known_len));
            cells.resize(count as usize, unknown);
            cells
        };
        let (heaps, column_count) = (self.heap_range(), self.columns.end - self.columns.start);
        if column_count == self.row_width {
            return read_padded(heaps.start, heaps.end - heaps.start);
        }
        let mut cells = Vec::new();
        // A seek costs as much as reading thousands of cells, so short gaps are read too.
        if heaps.end - heaps.start <= MAX_VISIBLE_CELLS {
            let all_cells = read_padded(heaps.start, heaps.end - heaps.start);
            for row in all_cells.chunks(self.row_width.min(MAX_VISIBLE_CELLS) as usize) {
                cells.extend_from_slice(&row[..column_count as usize]);
            }
        } else {
            for row in self.rows.clone() {
                cells.extend(read_padded(row * self.row_width + self.columns.start, column_count));
            }
        }
        cells
    }
}

impl StripsRenderer<'_> {
    /// Appends a grid for each strip to `figure`: side by side, or stacked in a narrow layout.
    /// [`VisibleRows::position_at`] decodes the hit targets.
    ///
    /// # Panics
    ///
    /// May panic if `rows` violates the invariants of [`VisibleRows`].
    pub fn draw_rows(&self, figure: &mut Figure, rows: &VisibleRows) {
        let (layout, game) = (figure.layout, self.analysis.game());
        let grids_per_line = if layout.is_narrow() { 1 } else { game.strips().len() };
        // The gutter fits at least five digits, so that scrolling rarely shifts the grids.
        let gutter = figure.measure_row_ticks(((rows.rows.end - 1) * rows.row_width).max(99_999));
        let grid_pitch = (layout.width - gutter + SIDE_BAR_WIDTH) / grids_per_line as f64;
        let width = (grid_pitch - 4.0 * SIDE_BAR_WIDTH - 2.0).max(1.0);
        let height = (0.7 * width).clamp(266.0, 400.0);
        let width = width.min(44.0 * (rows.columns.end - rows.columns.start) as f64);
        let height = height.min(30.0 * (rows.rows.end - rows.rows.start) as f64);

        let mut legend = Vec::new();
        for line in game.strips().chunks(grids_per_line) {
            let top = figure.height + HEADING_HEIGHT;
            for (i, &strip) in line.iter().enumerate() {
                let left = gutter + i as f64 * grid_pitch + SIDE_BAR_WIDTH;
                let rect = Rect::new(left..left + width, top..top + height);
                let grid = Grid::new(&layout, rect, rows.columns.clone(), rows.rows.clone());
                if i == 0 {
                    figure.draw_row_ticks(&grid, gutter, |row| row * rows.row_width);
                    let font = Font::new(13.0, layout.theme.muted).right_aligned();
                    figure.draw_text((gutter - 7.0, top - 15.0), &math!["x"], font);
                }
                self.draw_rows_heading(figure, strip, left, grid_pitch - 2.0 * SIDE_BAR_WIDTH);
                self.draw_strip_grid(figure, strip, rows, &grid, &mut legend);
            }
            figure.height = top + height + 8.0;
        }

        let heaps = rows.heap_range();
        let last = (heaps.end - 1).min(self.analysis.strip(Strip::G0).known() - 1).min(MAX_HEAP);
        let (row_width_label, first, last) = (
            format_count(rows.row_width, "heap"),
            format_grouped(heaps.start),
            format_grouped(last),
        );
        let Range { start, end } = rows.columns;
        let column_note = (end - start < rows.row_width)
            .then(|| format!(", columns {} to {}", format_grouped(start), format_grouped(end - 1)));
        let caption = text![
            "Rows of ",
            row_width_label,
            ", for ",
            math!["x = ", first],
            " to ",
            last,
            column_note,
            "."
        ];
        let reading_hint = " A cell’s heap is the number at its left plus the one above it.";
        figure.append_paragraph(
            0.0,
            &text![caption, reading_hint],
            Font::new(12.0, layout.theme.muted),
        );
        if !legend.is_empty() {
            figure.draw_legend(&legend);
        }
        self.draw_band_captions(figure, rows);
        figure.append_description(format!("{}. {caption}", self.format_subject()));
    }

    /// Draws the name of `strip` at x = `left`, followed by its loop if that fits in `max_width`.
    fn draw_rows_heading(&self, figure: &mut Figure, strip: Strip, left: f64, max_width: f64) {
        let font = get_heading_font(&figure.layout);
        let has_pass = self.analysis.game().pass_rule().has_pass();
        let name = text![strip, has_pass.then(|| text![", ", get_strip_caption(strip)])];
        let full_heading = match self.loops[strip] {
            Some(Loop { start, period }) => {
                let from = math!["x = ", format_formula_or_value(start)];
                text![
                    name,
                    " · ",
                    Text::strong(self.colouring.qualify_term("Loop")),
                    " from ",
                    from,
                    " · period ",
                    format_formula_or_value(period)
                ]
            }
            None => {
                let shortest = self.format_headings(strip, Region::Computed, false).pop();
                text![name, " · ", shortest]
            }
        };
        let fits = font.measure_width(&full_heading) <= max_width;
        if !fits || self.loops[strip].is_none() {
            figure.add_footnote(self.format_cycle_summary(strip));
        }
        figure.draw_text(
            (left, figure.height + 11.0),
            &if fits { full_heading } else { name },
            font,
        );
    }

    /// Draws `strip` on `grid`, and adds entries for the symbols used to `legend`.
    fn draw_strip_grid(
        &self,
        figure: &mut Figure,
        strip: Strip,
        rows: &VisibleRows,
        grid: &Grid,
        legend: &mut Vec<(Swatch, Text)>,
    ) {
        let (theme, rect) = (figure.layout.theme, grid.rect());
        let (sequence, row_width) = (self.analysis.strip(strip), rows.row_width);
        let mut add_legend_entry = |swatch: Swatch, label: &str| {
            if legend.iter().all(|entry| entry.1 != label.into()) {
                legend.push((swatch, label.into()));
            }
        };
        figure.draw_column_ticks(grid);
        let values = rows.read_cells(sequence.known(), BLANK_CELL, |heaps| sequence.read(heaps));
        figure.draw_value_raster(grid, values, &self.build_palette(theme));

        for (_, heaps, highlight) in self.collect_highlights(strip, theme) {
            let y_range = grid.y_axis.span(heaps.start / row_width..heaps.end / row_width);
            let side_bar = Rect::new(rect.left - SIDE_BAR_WIDTH + 2.0..rect.left - 2.0, y_range);
            if side_bar.height() > 0.0 {
                // A thin bar needs a stronger colour, so extrapolate away from the background.
                figure.fill_rect(side_bar, highlight.lerp(theme.background, -2.0));
            }
        }
        self.draw_band_outlines(figure, strip, rows, grid);
        let start = self.loops[strip]
            .filter(|_| !self.hidden_layers[Layer::Loop])
            .map(|strip_loop| strip_loop.start.value);
        if let Some(start) = start.filter(|&x| x > 0 && rows.rows.contains(&(x / row_width))) {
            draw_loop_start_line(figure, grid, start % row_width, start / row_width);
            add_legend_entry(
                Swatch::Line,
                &format!("the {} starts after this line", self.colouring.qualify_term("loop")),
            );
        }

        let marks = self.analysis.game().marks();
        for mark in marks.filter(|&mark| mark.strip() == strip && self.is_mark_displayed(mark)) {
            let marks = self.analysis.marks(mark);
            if marks.count() == Count::Finite(0) {
                continue;
            }
            let marked = rows.read_cells(sequence.known(), false, |heaps| marks.read(heaps));
            let row_counts: Vec<_> =
                marked.chunks(grid.x_axis.cell_count() as usize).map(count_marked).collect();
            if !try_draw_cell_markers(figure, grid, mark, &marked, row_counts.iter().sum()) {
                draw_mark_density_bar(figure, grid, mark, &row_counts);
                let swatch = Swatch::Tile(theme.background.lerp(theme.muted, 0.5), String::new());
                add_legend_entry(swatch, "side bars: rows with marks, darker with more");
            }
        }
        self.draw_grid_selection(figure, strip, row_width, grid);
        let column_offset = strip as u64 * row_width;
        let cells = rows.columns.start + column_offset..rows.columns.end + column_offset;
        figure.add_grid_hit_region(&Grid {
            x_axis: Axis { cells, ..grid.x_axis.clone() },
            ..grid.clone()
        });
    }

    /// Rings the selected cell and the targets of its arcs on the `grid` of `strip`. Arcs across a
    /// grid would hide its values.
    fn draw_grid_selection(&self, figure: &mut Figure, strip: Strip, row_width: u64, grid: &Grid) {
        let Some(selected) = self.selected else { return };
        let mut rings = self.collect_arc_targets(selected);
        rings.push((Ring::Selected, vec![selected]));
        for (ring, cells) in rings {
            for cell in cells.into_iter().filter(|cell| cell.strip == strip) {
                if let Some(rect) = grid.cell_rect(cell.heap % row_width, cell.heap / row_width) {
                    figure.draw_grid_ring(ring, rect);
                }
            }
        }
    }
}

/// Draws a stepped line across `grid` that separates the cells before `(column, row)` from the
/// rest.
fn draw_loop_start_line(figure: &mut Figure, grid: &Grid, column: u64, row: u64) {
    let (theme, rect) = (figure.layout.theme, grid.rect());
    let (x, Range { start: above, end: below }) =
        (grid.x_axis.cell_start(column), grid.y_axis.span(row..row + 1));
    let left_y = if x > rect.left { below } else { above };
    let right_y = if x < rect.right { above } else { below };
    let corners = [
        (rect.left - SIDE_BAR_WIDTH + 2.0, left_y),
        (x, left_y),
        (x, right_y),
        (rect.right, right_y),
    ];
    for (half_width, colour) in [(1.5, theme.background), (0.75, theme.foreground)] {
        for ends in corners.windows(2) {
            let segment = Rect::new(ends[0].0..ends[1].0, ends[1].1..ends[0].1);
            figure.fill_rect(segment.inflate(half_width, half_width), colour);
        }
    }
}

fn count_marked(marked: &[bool]) -> usize {
    // Eight cells at a time, since the size-optimised wasm does not unroll loops.
    let (groups, rest) = marked.as_chunks::<8>();
    let mut count = rest.iter().filter(|&&is_marked| is_marked).count();
    for &[a, b, c, d, e, f, g, h] in groups {
        let bytes = [a as u8, b as u8, c as u8, d as u8, e as u8, f as u8, g as u8, h as u8];
        count += u64::from_le_bytes(bytes).count_ones() as usize;
    }
    count
}

/// Draws a marker on each of the `marked_count` cells that are `marked`, unless the markers would
/// hide the values. Returns whether they were drawn.
fn try_draw_cell_markers(
    figure: &mut Figure,
    grid: &Grid,
    mark: Mark,
    marked: &[bool],
    marked_count: usize,
) -> bool {
    let has_large_cells = grid.pitch() >= 18.0;
    let inset = if has_large_cells { 4.5 } else { 3.5 };
    if !has_large_cells && marked_count > MAX_SMALL_CELL_MARKERS {
        return false;
    }
    let marked_indices = (0..marked.len()).filter(|&i| marked[i]).take(marked_count);
    for cell in marked_indices.map(|i| grid.nth_cell_rect(i)) {
        // In large cells each kind of marker has its own corner, so that the value stays visible.
        let (centre, size) = match mark {
            _ if grid.pitch() < 10.0 => (cell.centre(), 7.5),
            Mark::PassMatters => ((cell.right - inset, cell.top + inset + 1.0), 6.0),
            Mark::Mismatch(_) => ((cell.right - inset, cell.bottom - inset), 6.0),
        };
        let y_offset = if mark == Mark::PassMatters { 0.0 } else { 0.12 * size };
        figure.fill_circle(
            (centre.0, centre.1 + y_offset),
            0.68 * size,
            figure.layout.theme.background,
        );
        figure.draw_marker(mark, centre, size);
    }
    true
}

/// Draws a side bar right of `grid`, headed by the marker of `mark`. Each row's shade increases
/// with its number of marks in `row_counts`.
fn draw_mark_density_bar(figure: &mut Figure, grid: &Grid, mark: Mark, row_counts: &[usize]) {
    let (theme, rect) = (figure.layout.theme, grid.rect());
    let (colour, bar_index) =
        if mark == Mark::PassMatters { (theme.muted, 1.0) } else { (theme.mismatch, 0.0) };
    let left = rect.right + 4.0 + bar_index * SIDE_BAR_WIDTH;
    let shades: Vec<_> =
        (3..=10).map(|i| theme.background.lerp(colour, f64::from(i) / 10.0)).collect();
    let shade = |&count: &usize| match count {
        0 => BLANK_CELL,
        _ => (count * (shades.len() - 1) / grid.x_axis.cell_count() as usize) as u8,
    };
    let cells = row_counts.iter().map(shade).collect();
    let side_bar = Rect { left, right: left + 5.0, ..rect };
    figure.draw_raster(
        &Grid::new(&figure.layout, side_bar, 0..1, grid.y_axis.cells.clone()),
        cells,
        &shades,
    );
    figure.draw_marker(mark, (left + 2.5, rect.top - 6.0), 7.5);
}
