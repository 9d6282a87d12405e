//! The strips drawn to scale, and the overview of their full range.

use super::arcs::CellLine;
use super::block_labels::draw_block_labels;
use super::highlights::{draw_highlight, draw_region_heading, measure_heading};
use super::renderer::{Layer, StripsRenderer};
use super::strip_rows::{StripRows, get_gutter_width};
use crate::figure::geometry::widen_ranges;
use crate::figure::{Axis, Colouring, Figure, Font, Rect, Ring};
use crate::game::{Mark, Strip};
use crate::text::{format_grouped, math};
use crate::theory::Region;
use std::ops::Range;

/// The height of a region's heading.
const HEADING_HEIGHT: f64 = 25.0;
const BLOCK_LABEL_HEIGHT: f64 = 29.0;
/// The minimum gap between the strips, which holds the arcs.
const MIN_STRIP_GAP: f64 = 30.0;

impl StripsRenderer<'_> {
    /// Appends the heap range `cells` to `figure`, to scale. A hit target's row is its strip index.
    ///
    /// The strips are adjacent for comparison, so the headings of G(x,0) are above it and those of
    /// G(x,1) below.
    pub fn draw_to_scale(&self, figure: &mut Figure, cells: Range<u64>) {
        let layout = figure.layout;
        let axis = Axis { cells, extent: get_gutter_width(&layout)..layout.width - 4.0 };
        let top = figure.height;
        let strip_rows = self.lay_out_strip_rows(
            top + HEADING_HEIGHT,
            if layout.is_narrow() { 30.0 } else { 36.0 },
            MIN_STRIP_GAP,
        );
        let game = self.analysis.game();
        let mut bottom = strip_rows.bottom();
        // Regions and blocks describe the whole sequence, so they would reveal the blank cells.
        if self.filled_len.is_none() {
            bottom = self.draw_regions_and_blocks(figure, &axis, &strip_rows);
        }
        strip_rows.draw_strip_names(figure);
        let filled_len = self.filled_len.unwrap_or(u64::MAX);
        let palette = self.build_palette(layout.theme);
        for (strip, y_range) in strip_rows.iter() {
            if let Some(blank) = axis.crop(filled_len..u64::MAX) {
                figure.draw_blank_cells(&blank, y_range.clone());
            }
            if let Some(filled) = axis.crop(0..filled_len) {
                figure.draw_cell_bar(self.analysis.strip(strip), &filled, y_range, &palette);
            }
        }
        for (strip, y_range) in strip_rows.iter_hit_ranges(top..bottom + 22.0) {
            figure.add_row_hit_region(&axis, y_range, strip as u64);
        }
        let line = CellLine {
            heaps: axis.cells.clone(),
            extent: axis.extent.clone(),
            locate_heap: |heap| axis.span(heap..heap + 1),
        };
        self.draw_selection(figure, &line, &strip_rows);
        for mark in game.marks().filter(|&mark| self.is_mark_displayed(mark)) {
            // A mismatch depends on the values of the successors.
            let lookahead = if mark == Mark::PassMatters { 0 } else { game.max_move() };
            if let Some(axis) = axis.crop(0..filled_len.saturating_sub(lookahead)) {
                let y = strip_rows.get_marker_y(mark);
                figure.draw_markers(mark, self.analysis.marks(mark), &axis, y);
            }
        }
        figure.draw_ticks(&axis, bottom);
        figure.draw_text(
            (get_gutter_width(&layout) - 22.0, bottom + 14.0),
            &math!["x"],
            Font::new(13.0, layout.theme.muted),
        );
        figure.height = bottom + 24.0;

        let (first, last) = (format_grouped(axis.cells.start), format_grouped(axis.cells.end - 1));
        figure.append_description(format!(
            "{} to scale, for x = {first} to {last}.",
            self.format_subject()
        ));
        if let Some(len) = self.filled_len {
            let first_blank = format_grouped(len);
            return figure
                .append_description(format!("The cells from x = {first_blank} are blank."));
        }
        for &strip in game.strips() {
            figure.append_description(self.format_cycle_summary(strip));
        }
    }

    /// Draws the region highlights, their headings and the block labels around `strip_rows`.
    /// Returns the y coordinate of their bottom edge.
    fn draw_regions_and_blocks(
        &self,
        figure: &mut Figure,
        axis: &Axis,
        strip_rows: &StripRows,
    ) -> f64 {
        let may_have_blocks = self.has_fixed_layout && self.colouring == Colouring::Value;
        let has_block_labels =
            !self.hidden_layers[Layer::Blocks] && (self.blocks.is_some() || may_have_blocks);
        let block_label_height = if has_block_labels { BLOCK_LABEL_HEIGHT } else { 0.0 };
        let has_pass = self.analysis.game().pass_rule().has_pass();
        let lower_heading_height = if has_pass { HEADING_HEIGHT - 5.0 } else { 0.0 };
        let top = strip_rows.top - HEADING_HEIGHT;
        let bottom = strip_rows.bottom() + block_label_height + lower_heading_height;

        let heading_ys = [top + 13.0, bottom - 12.5];
        for ((strip, y_range), y) in strip_rows.iter_highlight_ranges(top..bottom).zip(heading_ys) {
            self.draw_regions(figure, strip, axis, y_range, y);
        }
        if let Some(blocks) = self.displayed_blocks() {
            draw_block_labels(figure, self.main_strip(), blocks, axis, strip_rows.bottom() + 2.0);
        }
        bottom
    }

    /// Appends a thin overview of the full heap range to `figure`, with a frame around `window`.
    pub fn draw_overview(&self, figure: &mut Figure, window: Range<u64>) {
        let (layout, top) = (figure.layout, figure.height + 4.0);
        let cells = 0..self.full_heap_range().end.max(window.end);
        let axis = Axis { cells, extent: get_gutter_width(&layout)..layout.width - 4.0 };
        let palette = self.build_palette(layout.theme);
        // The strips share 15 units of height, one unit apart.
        let strips = self.analysis.game().strips();
        let strip_rows = StripRows::new(strips, top, 16.0 / strips.len() as f64 - 1.0, 1.0);
        for (strip, y_range) in strip_rows.iter() {
            figure.draw_cell_bar(self.analysis.strip(strip), &axis, y_range, &palette);
        }
        figure.draw_ring(Ring::Selected, Rect::new(axis.span(window), top..top + 15.0));
        figure.draw_text((0.0, top + 8.0), "Whole", Font::new(11.0, layout.theme.muted));
        figure.add_row_hit_region(&axis, figure.height..top + 20.0, 0);
        figure.height = top + 20.0;
        let noun = self.colouring.cell_noun();
        let strips_label = if strips.len() == 1 { "the strip" } else { "both strips" };
        figure.append_description(format!(
            "Overview of the {noun}s in {strips_label}, with the visible part framed."
        ));
    }

    /// Draws the region highlights behind `strip`, with their headings at `y`.
    fn draw_regions(
        &self,
        figure: &mut Figure,
        strip: Strip,
        axis: &Axis,
        y_range: Range<f64>,
        y: f64,
    ) {
        let layout = figure.layout;
        let mut bands = Vec::new();
        for (region, heaps, highlight) in self.collect_highlights(strip, layout.theme) {
            let x_range = axis.span(heaps);
            if !x_range.is_empty() {
                // Leave a gap before the next highlight.
                let gap = if x_range.end < axis.extent.end { 1.0 } else { 0.0 };
                let rect = Rect::new(x_range.start..x_range.end - gap, y_range.clone());
                draw_highlight(figure, rect, highlight);
                bands.push((region, x_range, highlight));
            } else if region != Region::Repeats {
                figure.add_footnote(self.format_cycle_summary(strip));
            }
        }
        let measure_shortest_label = |region| {
            let shortest = self.format_short_labels(strip, region).pop();
            shortest.map_or(0.0, |label| measure_heading(&layout, &label))
        };
        let requests: Vec<_> = (bands.iter())
            .map(|(region, x_range, _)| (x_range.clone(), measure_shortest_label(*region)))
            .collect();
        let slots = widen_ranges(&requests, axis.extent.clone());
        for ((region, x_range, highlight), slot) in bands.into_iter().zip(slots) {
            // A label that extends beyond its band is drawn on a tag of the band's colour.
            if slot.start < x_range.start - 3.0 || slot.end > x_range.end + 3.0 {
                let tag = Rect::new(slot.start..slot.end - 1.0, y - 9.0..y + 9.0);
                draw_highlight(figure, tag, highlight.lerp(layout.theme.background, -0.5));
            }
            let headings = self.format_headings(strip, region, false);
            let numbered_count = headings.len() - 1;
            let labels = [headings, self.format_short_labels(strip, region)].concat();
            let index = draw_region_heading(figure, slot, y, &labels);
            if index.is_none_or(|index| index >= numbered_count) && region != Region::Repeats {
                figure.add_footnote(self.format_cycle_summary(strip));
            }
        }
    }
}
