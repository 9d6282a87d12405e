//! The strips block by block, with repetitions folded as in the paper's tables, wrapped to the
//! figure's width.

use super::arcs::CellLine;
use super::highlights::{draw_highlight, draw_region_heading, get_heading_font};
use super::renderer::StripsRenderer;
use super::strip_rows::{StripRows, get_gutter_width};
use super::wrap::{
    BLOCK_LABEL_FONT_SIZE, BlockSegment, HEAP_LABEL_FONT_SIZE, MeasuredSection, format_cell_label,
    wrap_section,
};
use crate::figure::{Axis, Colouring, Figure, Font, Palette, Rect, Swatch};
use crate::game::Strip;
use crate::text::{Text, ToText, format_count};
use crate::theory::{Column, Mark, Region, Section};
use std::ops::Range;

/// The horizontal distance by which a highlight extends beyond its tiles.
const HIGHLIGHT_PADDING: f64 = 6.0;
const HEADING_HEIGHT: f64 = 22.0;
const TILE_HEIGHT: f64 = 24.0;
const MIN_STRIP_GAP: f64 = 22.0;
/// The horizontal gap between the tiles of two sections that share a row.
const SECTION_GAP: f64 = 2.0 * HIGHLIGHT_PADDING + 6.0;

impl StripsRenderer<'_> {
    /// Appends the folded `sections` to `figure`. A hit target's row is its strip index.
    ///
    /// The periods are stated only if `is_standalone`, since the strips to scale state them too.
    pub fn draw_folded(&self, figure: &mut Figure, sections: &[Section], is_standalone: bool) {
        let layout = figure.layout;
        let palette = self.build_palette(layout.theme);
        let bounds =
            get_gutter_width(&layout) + HIGHLIGHT_PADDING..layout.width - 4.0 - HIGHLIGHT_PADDING;
        let sections: Vec<_> = sections.iter().map(MeasuredSection::new).collect();
        // Choose the largest pitch that minimises the number of rows.
        let label_padding = [0.0, 3.0, 7.0][palette.max_label_width() as usize - 1];
        let count_rows = |pitch| {
            sections
                .iter()
                .map(|section| wrap_section(section, bounds.clone(), pitch).len())
                .sum::<usize>()
        };
        let pitches =
            [26.0, 24.0, 22.0, 21.0, 20.0, 19.0, 18.0, 17.0].map(|pitch| pitch + label_padding);
        let pitch = pitches
            .into_iter()
            .min_by_key(|&pitch| count_rows(pitch))
            .expect("`pitches` is not empty");

        figure.append_description(format!(
            "The same {}s block by block.",
            self.colouring.cell_noun()
        ));
        // The sections are the regions of the main strip. Other strips get a legend of their
        // regions above them.
        let main_strip = self.main_strip();
        for &strip in self.analysis.game().strips() {
            if is_standalone && strip != main_strip {
                self.draw_region_legend(figure, strip, bounds.start + 1.0);
            }
        }
        let format_headings = |section: &Section| {
            let mut headings = self.format_headings(main_strip, section.part, true);
            if !is_standalone && section.part == Region::Loop {
                headings.drain(..headings.len() - 1);
            }
            headings
        };
        let heading_width = |section: &Section| {
            get_heading_font(&layout).bold().measure_width(&format_headings(section)[0])
        };
        let block_label_height = if self.displayed_blocks().is_some() { 32.0 } else { 7.0 };
        let row_height =
            self.lay_out_strip_rows(block_label_height, TILE_HEIGHT, MIN_STRIP_GAP).bottom() + 15.0;
        // The `(left, top)` of the next section, if it shares a row with the previous one.
        let mut next_origin = None;
        for (i, measured @ MeasuredSection { section, .. }) in sections.iter().enumerate() {
            let (left, top) = next_origin.unwrap_or((bounds.start, figure.height + 2.0));
            let rows = wrap_section(measured, left..bounds.end, pitch);
            let tiles_right =
                rows.iter().flatten().map(BlockSegment::right_edge).fold(left, f64::max);
            let section_right = tiles_right.max(left + heading_width(section));
            let fits = |next: &MeasuredSection| {
                let bounds = section_right + SECTION_GAP..bounds.end;
                let rows = wrap_section(next, bounds.clone(), pitch);
                let is_in_bounds = |segment: &BlockSegment| segment.right_edge() <= bounds.end;
                bounds.start + heading_width(next.section) <= bounds.end
                    && matches!(&rows[..], [row] if row.iter().all(is_in_bounds))
            };
            let shares_row = rows.len() == 1 && sections.get(i + 1).is_some_and(fits);

            let headings = format_headings(section);
            let index = draw_region_heading(
                figure,
                left - HIGHLIGHT_PADDING..bounds.end + HIGHLIGHT_PADDING,
                top + 11.0,
                &headings,
            );
            let has_numbers = index.is_some_and(|index| index + 1 < headings.len());
            if is_standalone && !has_numbers && section.part != Region::Repeats {
                figure.add_footnote(self.format_cycle_summary(main_strip));
            }
            let mut bottom = top + HEADING_HEIGHT;
            for (row_index, row) in rows.iter().enumerate() {
                let strip_rows = self.lay_out_strip_rows(
                    bottom + block_label_height,
                    TILE_HEIGHT,
                    MIN_STRIP_GAP,
                );
                if next_origin.is_none() {
                    strip_rows.draw_strip_names(figure);
                }
                self.draw_row_highlights(figure, row, &strip_rows);
                self.draw_folded_row(figure, row, &strip_rows, &palette);
                if (i + 1, row_index + 1) == (sections.len(), rows.len()) && section.cut == 0 {
                    let end = row.last().map_or(left, BlockSegment::right_edge);
                    self.draw_repetition_note(
                        figure,
                        &strip_rows,
                        end + 2.0 * HIGHLIGHT_PADDING..bounds.end + HIGHLIGHT_PADDING,
                    );
                }
                bottom += row_height;
            }
            if section.cut > 0 {
                let truncation_note = format!(
                    "… and {}",
                    format_count(section.cut, &format!("more {}", self.colouring.cell_noun()))
                );
                figure.draw_text(
                    (left, bottom + 9.0),
                    &truncation_note,
                    Font::new(12.0, layout.theme.muted),
                );
                bottom += 22.0;
            }
            self.describe_section(figure, section);
            figure.height = figure.height.max(bottom);
            next_origin = shares_row.then_some((section_right + SECTION_GAP, top));
        }
    }

    /// Appends a legend with the highlight colour and the length of each region of `strip`.
    fn draw_region_legend(&self, figure: &mut Figure, strip: Strip, left: f64) {
        let highlights = self.collect_highlights(strip, figure.layout.theme).into_iter();
        let mut all_have_numbers = self.loops[strip].is_some();
        let to_entry = |(region, _, highlight)| {
            let headings = self.format_headings(strip, region, true).into_iter();
            let headings: Vec<_> = headings.map(Text::without_emphasis).collect();
            let max_width = figure.layout.width - left - 21.0;
            let heading = Font::new(12.0, highlight)
                .find_fitting_label(&headings, max_width)
                .unwrap_or(&headings[0]);
            all_have_numbers &= headings.last() != Some(heading);
            (Swatch::Tile(highlight, String::new()), heading.clone())
        };
        let entries: Vec<_> =
            highlights.filter(|highlight| highlight.0 != Region::Repeats).map(to_entry).collect();
        if !all_have_numbers {
            figure.add_footnote(self.format_cycle_summary(strip));
        }
        if !entries.is_empty() {
            figure.draw_indented_legend(left, &entries);
        }
        figure.append_description(self.format_cycle_summary(strip));
    }

    /// Draws each strip's region highlights behind `row`. A region boundary inside a folded column
    /// is interpolated within that column.
    fn draw_row_highlights(
        &self,
        figure: &mut Figure,
        row: &[BlockSegment],
        strip_rows: &StripRows,
    ) {
        let columns: Vec<_> = row.iter().flat_map(|segment| &segment.columns).collect();
        let (Some((first, start)), Some(last)) = (columns.first(), row.last()) else { return };
        let heap_to_x = |x: u64| match columns.iter().find(|(column, _)| x < column.heaps().end) {
            _ if x <= first.heaps().start => start.start - HIGHLIGHT_PADDING,
            Some((column, x_range)) => {
                Axis { cells: column.heaps(), extent: x_range.clone() }.cell_start(x)
            }
            None => last.right_edge() + HIGHLIGHT_PADDING,
        };
        for (strip, y_range) in iter_row_highlight_ranges(strip_rows) {
            for (_, heaps, highlight) in self.collect_highlights(strip, figure.layout.theme) {
                let (left, right) = (heap_to_x(heaps.start), heap_to_x(heaps.end));
                if left < right {
                    draw_highlight(
                        figure,
                        Rect::new(left..right - 1.0, y_range.clone()),
                        highlight,
                    );
                }
            }
        }
    }

    /// Draws a note that each strip repeats in `x_range`, if it fits.
    fn draw_repetition_note(
        &self,
        figure: &mut Figure,
        strip_rows: &StripRows,
        x_range: Range<f64>,
    ) {
        let theme = figure.layout.theme;
        let Some(highlight) = self.get_highlight_colour(Region::Repeats, theme) else { return };
        let font = Font::new(13.0, theme.muted).centred();
        for (strip, y_range) in iter_row_highlight_ranges(strip_rows) {
            if self.loops[strip].is_none() {
                continue;
            }
            let note = match self.colouring {
                Colouring::Value => "repeats for ever",
                Colouring::Outcome => "the outcomes repeat for ever",
            };
            let rect = Rect::new(x_range.clone(), y_range);
            if font.measure_width(note) <= rect.width() - 16.0 {
                let tiles = strip_rows.get_y_range(strip);
                draw_highlight(figure, rect, highlight);
                figure.draw_text((rect.centre().0, tiles.start.midpoint(tiles.end)), note, font);
            }
        }
    }

    fn draw_folded_row(
        &self,
        figure: &mut Figure,
        row: &[BlockSegment],
        strip_rows: &StripRows,
        palette: &Palette,
    ) {
        let theme = figure.layout.theme;
        let top = strip_rows.top;
        let mut heap_label_end = 0.0;
        for segment in row {
            let x_range = segment.x_range();
            if self.displayed_blocks().is_some() && !segment.label.is_empty() {
                figure.draw_bracket(
                    x_range.start..x_range.end - 1.0,
                    top - 11.0,
                    4.0,
                    segment.closed_ends,
                );
                let fonts =
                    [14.5, BLOCK_LABEL_FONT_SIZE].map(|size| Font::new(size, theme.foreground));
                let label = segment.label;
                let max_width = segment.right_edge() - x_range.start;
                let font =
                    if fonts[0].measure_width(label) <= max_width { fonts[0] } else { fonts[1] };
                let left = x_range.start.midpoint(x_range.end) - font.measure_width(label) / 2.0;
                figure.draw_text((left.max(x_range.start), top - 22.0), label, font);
            }
            for (i, (column, x_range)) in segment.columns.iter().enumerate() {
                self.draw_folded_column(figure, column, x_range.clone(), strip_rows, palette);
                // Label the first heap of each segment and, in a region without blocks, each
                // multiple of 10 that fits.
                let Column::Heaps { x, .. } = column else { continue };
                if i > 0 && !(segment.label.is_empty() && x.value % 10 == 0) {
                    continue;
                }
                let (label, font) = (x.to_text(), Font::new(HEAP_LABEL_FONT_SIZE, theme.muted));
                let right = x_range.start + font.measure_width(&label);
                let fits = x_range.start >= heap_label_end && right <= segment.right_edge();
                if i == 0 || fits {
                    figure.draw_text(
                        (x_range.start + 1.0, strip_rows.bottom() + 3.0),
                        &label,
                        font,
                    );
                    heap_label_end = right + 6.0;
                }
            }
        }
        let columns: Vec<_> = row.iter().flat_map(|segment| &segment.columns).collect();
        let (Some(first), Some(last)) = (columns.first(), columns.last()) else { return };
        let line = CellLine {
            heaps: first.0.heaps().start..last.0.heaps().end,
            extent: first.1.start - HIGHLIGHT_PADDING..last.1.end + HIGHLIGHT_PADDING - 1.0,
            locate_heap: |heap| {
                let index = columns.partition_point(|(column, _)| column.heaps().end <= heap);
                columns[index].1.start..columns[index].1.end - 1.0
            },
        };
        self.draw_selection(figure, &line, strip_rows);
        // The markers come last, so that no arc hides one.
        for mark in self.analysis.game().marks().filter(|&mark| self.is_mark_displayed(mark)) {
            for (column, x_range) in &columns {
                if matches!(column, Column::Heaps { marks, .. } if marks[mark]) {
                    let centre_x = x_range.start.midpoint(x_range.end - 1.0);
                    figure.draw_marker(mark, (centre_x, strip_rows.get_marker_y(mark)), 9.0);
                }
            }
        }
    }

    fn draw_folded_column(
        &self,
        figure: &mut Figure,
        column: &Column,
        x_range: Range<f64>,
        strip_rows: &StripRows,
        palette: &Palette,
    ) {
        let theme = figure.layout.theme;
        let tile = x_range.start..x_range.end - 1.0;
        let centre_x = tile.start.midpoint(tile.end);
        let Column::Heaps { x, count, marks } = *column else {
            for (_, y_range) in strip_rows.iter() {
                figure.draw_ellipsis((centre_x, y_range.start.midpoint(y_range.end)));
            }
            return;
        };
        let is_marked = |mark| self.is_mark_displayed(mark) && marks[mark];
        for (strip, y_range) in strip_rows.iter() {
            let Some(value) = self.analysis.strip(strip).get(x.value) else { continue };
            let rect = Rect::new(tile.clone(), y_range.clone());
            figure.draw_cell(
                rect,
                palette.get_colour(value),
                &format_cell_label(&palette.format_value(value), count),
                13.0,
            );
            if is_marked(Mark::Mismatch(strip)) {
                figure.stroke_rounded_rect(rect, 2.5, 2.0, theme.mismatch);
            }
            let axis = Axis { cells: column.heaps(), extent: x_range.clone() };
            figure.add_row_hit_region(&axis, y_range.start - 7.0..y_range.end + 8.0, strip as u64);
        }
    }

    /// Appends the cell labels of the main strip in `section` to the figure's description.
    fn describe_section(&self, figure: &mut Figure, section: &Section) {
        let main_strip = self.main_strip();
        let values = self.analysis.strip(main_strip);
        let format_column = |column: &Column| match (column, values.get(column.heaps().start)) {
            (Column::Heaps { count, .. }, Some(value)) => {
                format_cell_label(&self.colouring.format_value(value), *count)
            }
            _ => "…".into(),
        };
        figure.append_description(format!(
            "{}:",
            self.format_headings(main_strip, section.part, true)[0]
        ));
        for group in &section.groups {
            let labels: Vec<_> = group.columns.iter().map(format_column).collect();
            figure.append_description(format!("{} {};", group.label, labels.join(" ")));
        }
    }
}

/// Returns the y range of each strip's highlights in one wrapped row.
fn iter_row_highlight_ranges(strip_rows: &StripRows) -> impl Iterator<Item = (Strip, Range<f64>)> {
    strip_rows.iter_highlight_ranges(strip_rows.top - 4.0..strip_rows.bottom() + 12.0)
}
