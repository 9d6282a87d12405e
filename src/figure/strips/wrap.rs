//! Wraps a folded section into rows of a given width.

use crate::figure::{Font, Rgb};
use crate::text::{Text, ToText, format_grouped};
use crate::theory::{BlockColumns, Column, Section};
use std::ops::Range;

/// The minimum font size of a block's label.
pub const BLOCK_LABEL_FONT_SIZE: f64 = 12.0;
pub const HEAP_LABEL_FONT_SIZE: f64 = 11.0;
/// The horizontal gap between adjacent blocks.
const BLOCK_GAP: f64 = 7.0;

/// The part of a block that lies in one row. It has at least one column.
pub struct BlockSegment<'a> {
    pub label: &'a Text,
    /// Whether the block starts in this row, and whether it ends in this row.
    pub closed_ends: [bool; 2],
    pub columns: Vec<(&'a Column, Range<f64>)>,
    /// The width of the wider of the block label and the heap label.
    min_width: f64,
}

impl BlockSegment<'_> {
    /// The right edge of the columns or of the labels, whichever is greater.
    pub fn right_edge(&self) -> f64 {
        self.x_range().end.max(self.x_range().start + self.min_width)
    }

    /// The x range of the columns.
    pub fn x_range(&self) -> Range<f64> {
        self.columns[0].1.start..self.columns[self.columns.len() - 1].1.end
    }
}

/// Returns the label of a tile that represents `count` consecutive heaps with `label`.
pub fn format_cell_label(label: &str, count: u64) -> String {
    if count == 1 { label.into() } else { format!("{label} ×{}", format_grouped(count)) }
}

/// Returns the width of the wider of the label of `group` and the label of its first heap.
fn measure_labels(group: &BlockColumns) -> f64 {
    let width = |size, label: &Text| Font::new(size, Rgb([0; 3])).measure_width(label);
    let heap_label_width = match group.columns.first() {
        Some(Column::Heaps { x, .. }) => width(HEAP_LABEL_FONT_SIZE, &x.to_text()),
        _ => 0.0,
    };
    heap_label_width.max(width(BLOCK_LABEL_FONT_SIZE, &group.label))
}

/// A section with the widths that do not depend on the pitch, so that many pitches can be tried.
pub struct MeasuredSection<'a> {
    pub section: &'a Section,
    /// For each group, the width of its labels and how much each column is wider than the pitch.
    group_widths: Vec<(f64, Vec<f64>)>,
}

impl<'a> MeasuredSection<'a> {
    pub fn new(section: &'a Section) -> Self {
        let measure_extra_width = |column: &Column| match column {
            Column::Heaps { count: 1, .. } => 0.0,
            Column::Heaps { count, .. } => {
                7.0 * format_cell_label("0", *count).chars().count() as f64
            }
            Column::Copies { .. } => 2.0,
        };
        let measure_group = |group: &BlockColumns| {
            (measure_labels(group), group.columns.iter().map(measure_extra_width).collect())
        };
        Self { section, group_widths: section.groups.iter().map(measure_group).collect() }
    }
}

/// Wraps a section into rows within the x range `bounds`, breaking between blocks where possible.
/// `pitch` is the width of a one-heap tile.
pub fn wrap_section<'a>(
    MeasuredSection { section, group_widths }: &MeasuredSection<'a>,
    bounds: Range<f64>,
    pitch: f64,
) -> Vec<Vec<BlockSegment<'a>>> {
    let mut rows = vec![Vec::new()];
    let mut x = bounds.start;
    for (group, &(min_width, ref extra_widths)) in section.groups.iter().zip(group_widths) {
        let block_width: f64 = extra_widths.iter().map(|extra_width| pitch + extra_width).sum();
        let mut segment = BlockSegment {
            label: &group.label,
            closed_ends: [true; 2],
            columns: Vec::new(),
            min_width,
        };
        // A block wider than a row is split anyway, so it starts in this row if four tiles fit.
        let required_width =
            if bounds.start + block_width > bounds.end { 4.0 * pitch } else { block_width };
        if x > bounds.start && x + required_width.max(min_width) > bounds.end {
            rows.push(Vec::new());
            x = bounds.start;
        }
        for (column, extra_width) in group.columns.iter().zip(extra_widths) {
            let width = pitch + extra_width;
            if !segment.columns.is_empty() && x + width > bounds.end {
                let continuation =
                    BlockSegment { closed_ends: [false, true], columns: Vec::new(), ..segment };
                segment.closed_ends[1] = false;
                rows.last_mut()
                    .expect("`rows` starts with one row")
                    .push(std::mem::replace(&mut segment, continuation));
                rows.push(Vec::new());
                x = bounds.start;
            }
            segment.columns.push((column, x..x + width));
            x += width;
        }
        x = segment.right_edge() + BLOCK_GAP;
        rows.last_mut().expect("`rows` starts with one row").push(segment);
    }
    rows
}
