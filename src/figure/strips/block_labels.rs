//! Block brackets and labels below a strip that is drawn to scale.

use crate::figure::geometry::resolve_overlaps;
use crate::figure::{Axis, Figure, Font};
use crate::game::Strip;
use crate::text::{Text, text};
use crate::theory::{Block, Blocks};

/// Draws brackets at `y`, with labels, for the blocks of the pre-period and of each visible
/// repetition of the loop. If a label had to be shortened or omitted, footnotes give the full block
/// words.
pub fn draw_block_labels(figure: &mut Figure, strip: Strip, blocks: &Blocks, axis: &Axis, y: f64) {
    let mut all_labels_fit = draw_block_word(figure, &blocks.preperiod, 0, axis, y);
    let (start, period) = (blocks.loop_start.value, blocks.period.value);
    let loops_before = |x: u64| x.saturating_sub(start) / period;
    let first = loops_before(axis.cells.start);
    // If a period is too narrow for any label, only the first visible repetition is labelled.
    let is_period_wide = period as f64 * axis.pitch() >= 24.0;
    for repetition in first..=if is_period_wide { loops_before(axis.cells.end - 1) } else { first }
    {
        all_labels_fit &= draw_block_word(figure, &blocks.cycle, repetition * period, axis, y);
    }
    for (part, blocks) in [("pre-period", &blocks.preperiod), ("loop", &blocks.cycle)] {
        if !all_labels_fit && !blocks.is_empty() {
            figure.add_footnote(text![
                "The ",
                part,
                " of ",
                strip,
                " is ",
                Block::word_of(blocks),
                "."
            ]);
        }
    }
}

/// Draws brackets and labels for `blocks`, shifted by `heap_offset`. Returns whether all visible
/// labels fit unabridged.
fn draw_block_word(
    figure: &mut Figure,
    blocks: &[Block],
    heap_offset: u64,
    axis: &Axis,
    y: f64,
) -> bool {
    let theme = figure.layout.theme;
    let mut visible_blocks = Vec::new();
    for block in blocks {
        let heaps = block.start.value + heap_offset..block.end() + heap_offset;
        let x_range = axis.span(heaps.clone());
        if heaps.start < axis.cells.end && heaps.end > axis.cells.start {
            let closed_ends = [heaps.start >= axis.cells.start, heaps.end <= axis.cells.end];
            figure.draw_bracket(x_range.clone(), y, -4.0, closed_ends);
            visible_blocks.push((x_range, block));
        }
    }
    let (Some(first), Some(last)) = (visible_blocks.first(), visible_blocks.last()) else {
        return true;
    };
    let bounds = first.0.start + 1.0..last.0.end - 1.0;
    let measure_label = |font: Font, label: &Text| font.measure_width(label) + font.size / 4.0;
    let fonts = [14.5, 12.5, 10.5].map(|size| Font::new(size, theme.foreground).centred());
    let build_labels = |label: fn(&Block) -> Text| -> Vec<_> {
        visible_blocks.iter().map(|(x_range, block)| (x_range, label(block))).collect()
    };
    let find_fitting_font = |labels: &[(_, Text)]| {
        let width = |font| labels.iter().map(|(_, label)| measure_label(font, label)).sum::<f64>();
        fonts.into_iter().find(|&font| width(font) <= bounds.end - bounds.start)
    };
    let mut labels = build_labels(Block::label);
    let all_labels_fit = find_fitting_font(&labels).is_some();
    // An exponent's value is often shorter than its formula.
    if !all_labels_fit {
        let numeric_labels = build_labels(|block| {
            Block { copies: block.copies.value.into(), ..block.clone() }.label()
        });
        if find_fitting_font(&numeric_labels).is_some() {
            labels = numeric_labels;
        }
    }
    let font = find_fitting_font(&labels).unwrap_or_else(|| {
        // The labels do not all fit, so keep only those that fit within their own block.
        labels.retain(|(x_range, label)| {
            measure_label(fonts[2], label) <= x_range.end - x_range.start
        });
        fonts[2]
    });
    let preferred_spans: Vec<_> = (labels.iter())
        .map(|(x_range, label)| (x_range.start.midpoint(x_range.end), measure_label(font, label)))
        .collect();
    for ((x_range, label), x) in labels.iter().zip(resolve_overlaps(&preferred_spans, bounds)) {
        figure.draw_text((x, y + 14.5), label, font);
        // Connect a displaced label to its block with a leader line.
        if x < x_range.start - 2.0 || x > x_range.end + 2.0 {
            let block_x =
                x.clamp(x_range.start + 0.5, (x_range.end - 0.5).max(x_range.start + 0.5));
            figure.draw_polyline(vec![(x, y + 6.0), (block_x, y)], 0.7, theme.muted);
        }
    }
    all_labels_fit
}
