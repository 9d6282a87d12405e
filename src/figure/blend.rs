//! Downsamples a sequence to one colour per pixel column, for cells too thin to draw individually.
//!
//! A plain mean per column aliases with a short period and produces false stripes. Each column is
//! therefore supersampled, and the samples are smoothed by two successive moving averages.

use super::{Axis, LayoutContext, Rgb};
use crate::sequence::Sequence;
use std::ops::Range;

/// `[red, green, blue, weight]`: the weighted channel sums of some cells, and their total weight.
type ColourSum = [f64; 4];

/// Returns the left edge and the colour of each bar that represents `sequence` along `axis`.
///
/// `height` is the height of the bars in units. All cells of `axis` must be known.
pub fn blend_columns(
    sequence: &Sequence,
    axis: &Axis,
    layout: &LayoutContext,
    height: f64,
    colours: &[Rgb],
) -> Vec<(f64, Rgb)> {
    let extent = layout.snap_to_pixel(axis.extent.start)..layout.snap_to_pixel(axis.extent.end);
    let pixel_count = ((extent.end - extent.start) * layout.pixel_ratio).round().max(1.0);
    let is_subpixel = axis.cell_count() as f64 > pixel_count;
    // More columns would add no detail to a blend, and a thin bar is only an overview.
    let max_columns = if height < 8.0 { 450.0 } else { 2000.0 };
    let column_count =
        if is_subpixel { pixel_count / (pixel_count / max_columns).ceil() } else { pixel_count }
            .ceil() as usize;
    // Aliasing is strongest with few cells per column, so there every cell is sampled.
    let cells_per_column = axis.cell_count().div_ceil(column_count as u64);
    let dense_sample_count = cells_per_column.min(40).next_multiple_of(2) as usize;
    // `windows` holds the lengths of the moving sums, in samples.
    let (samples_per_column, windows): (usize, &[usize]) = match cells_per_column {
        _ if !is_subpixel => (1, &[]),
        0..12 => (dense_sample_count, &[2 * dense_sample_count, 2 * dense_sample_count - 1]),
        12..40 => (dense_sample_count, &[dense_sample_count, dense_sample_count + 1]),
        40..2000 => (4, &[4, 5]),
        _ => (2, &[2, 3]),
    };
    let value_colours: Vec<ColourSum> =
        colours.iter().map(|&Rgb([r, g, b])| [r, g, b, 1].map(f64::from)).collect();
    let mut samples = sum_colours_per_bin(
        sequence,
        &axis.cells,
        (column_count * samples_per_column) as u64,
        &value_colours,
    );
    windows.iter().for_each(|&window| apply_moving_sum(&mut samples, window));

    let pitch = (extent.end - extent.start) / column_count as f64;
    let bar = |column: usize| {
        let [r, g, b, weight] = samples[column * samples_per_column + samples_per_column / 2];
        let mean = |sum: f64| (sum / weight + 0.5) as u8;
        (extent.start + column as f64 * pitch, Rgb([mean(r), mean(g), mean(b)]))
    };
    let mut bars: Vec<_> = (0..column_count).map(bar).collect();
    // Rounding varies a uniform blend slightly, and each variation would cost a shape.
    bars.dedup_by(|next, last| (0..3).all(|i| next.1.0[i].abs_diff(last.1.0[i]) <= 2));
    bars
}

// Unrolled, because the size-optimised wasm keeps the loop.
#[inline(always)]
fn add_weighted(sum: &mut ColourSum, colour: &ColourSum, weight: f64) {
    sum[0] += colour[0] * weight;
    sum[1] += colour[1] * weight;
    sum[2] += colour[2] * weight;
    sum[3] += colour[3] * weight;
}

/// Splits `cells` into `bin_count` equal bins and sums `value_colours[value]` over each bin.
fn sum_colours_per_bin(
    sequence: &Sequence,
    cells: &Range<u64>,
    bin_count: u64,
    value_colours: &[ColourSum],
) -> Vec<ColourSum> {
    let cell_count = cells.end - cells.start;
    let mut sums = vec![[0.0; 4]; bin_count as usize];
    if cell_count < 8 * bin_count {
        // Few enough cells to read each one and split those that straddle a bin edge. In a common
        // unit, a cell has length `bin_count` and a bin has length `cell_count`.
        let (mut bin, mut bin_remaining) = (0, cell_count);
        for &value in &sequence.read(cells.clone()) {
            let mut cell_remaining = bin_count;
            while cell_remaining > 0 {
                let overlap =
                    if cell_remaining < bin_remaining { cell_remaining } else { bin_remaining };
                add_weighted(&mut sums[bin], &value_colours[usize::from(value)], overlap as f64);
                (cell_remaining, bin_remaining) =
                    (cell_remaining - overlap, bin_remaining - overlap);
                if bin_remaining == 0 {
                    (bin, bin_remaining) = (bin + 1, cell_count);
                }
            }
        }
    } else {
        let bin_edge = |i| {
            cells.start + i * (cell_count / bin_count) + i * (cell_count % bin_count) / bin_count
        };
        let tally = sequence.estimate_tally(&(0..=bin_count).map(bin_edge).collect::<Vec<_>>());
        for (sum, counts) in
            sums.iter_mut().zip(tally.chunks(usize::from(sequence.max_value()) + 1))
        {
            for (&cell_count, colour) in counts.iter().zip(value_colours) {
                add_weighted(sum, colour, cell_count as f64);
            }
        }
    }
    sums
}

/// Replaces each sample with the sum of the `window` samples centred on it.
fn apply_moving_sum(samples: &mut [ColourSum], window: usize) {
    let (mut sum, lookahead) = ([0.0; 4], window.div_ceil(2) - 1);
    // A ring buffer of the original samples in the window, which is 0 outside `samples`.
    let (mut originals, mut oldest) = (vec![[0.0; 4]; window], 0);
    let (originals, mut i) = (originals.as_mut_slice(), 0);
    while i < samples.len() + lookahead {
        let sample = if i < samples.len() { samples[i] } else { [0.0; 4] };
        add_weighted(&mut sum, &sample, 1.0);
        add_weighted(&mut sum, &originals[oldest], -1.0);
        originals[oldest] = sample;
        oldest = if oldest + 1 == window { 0 } else { oldest + 1 };
        if i >= lookahead {
            samples[i - lookahead] = sum;
        }
        i += 1;
    }
}
