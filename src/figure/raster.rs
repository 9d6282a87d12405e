//! A grid of palette indices, rendered as RGBA pixels for a canvas or as run-length paths for SVG.

use super::geometry::Rect;
use super::theme::Rgb;
use std::fmt::Write;
use std::ops::Range;

/// The palette index of an empty cell. A reserved index keeps rasters at one byte per cell.
pub const BLANK_CELL: u8 = u8::MAX;

/// A grid of coloured cells that fills `rect`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Raster {
    pub rect: Rect,
    pub column_count: usize,
    /// Indices into `palette`, in row-major order. A cell with an out-of-range index is empty.
    pub cells: Vec<u8>,
    pub palette: Vec<Rgb>,
}

/// Maps cells to pixels along one axis, as `(cell range, pixel count)` pairs. Each pair has one
/// cell if `cell_count <= pixel_count`, and one pixel otherwise.
fn distribute_pixels(cell_count: usize, pixel_count: usize) -> Vec<(Range<usize>, usize)> {
    let group_count = cell_count.min(pixel_count);
    let edge = |i: usize, total: usize| (2 * i * total + group_count) / (2 * group_count);
    let group = |i| {
        (
            edge(i, cell_count)..edge(i + 1, cell_count),
            edge(i + 1, pixel_count) - edge(i, pixel_count),
        )
    };
    (0..group_count).map(group).collect()
}

impl Raster {
    fn row_count(&self) -> usize {
        self.cells.len() / self.column_count
    }

    /// Returns RGBA pixels in row-major order, averaging cells that share a pixel. Of the `width` ×
    /// `height` pixels, the rows after the first `min_height` may be omitted.
    pub fn to_rgba(
        &self,
        width: usize,
        height: usize,
        min_height: usize,
        background: Rgb,
    ) -> Vec<[u8; 4]> {
        let mut colours = [background.0; 256];
        colours.iter_mut().zip(&self.palette).for_each(|(colour, Rgb(rgb))| *colour = *rgb);
        let column_groups = distribute_pixels(self.column_count, width);
        let min_len = width * height.min(min_height);
        let (mut pixels, mut line) = (Vec::with_capacity(width * height), vec![[0; 4]; width]);
        for (rows, pixel_height) in distribute_pixels(self.row_count(), height) {
            if pixels.len() >= min_len {
                break;
            }
            let cells = &self.cells[rows.start * self.column_count..rows.end * self.column_count];
            let mut x = 0;
            for (columns, pixel_width) in &column_groups {
                let [red, green, blue] = self.average_colours(cells, columns, &colours);
                let end = x + pixel_width;
                while x < end {
                    line[x] = [red, green, blue, u8::MAX];
                    x += 1;
                }
            }
            (0..pixel_height).for_each(|_| pixels.extend_from_slice(&line));
        }
        pixels
    }

    /// Returns the mean colour of `columns` in `cells`, which holds whole rows.
    // Index loops, because the size-optimised wasm does not inline iterators.
    #[inline(always)]
    fn average_colours(
        &self,
        cells: &[u8],
        columns: &Range<usize>,
        colours: &[[u8; 3]; 256],
    ) -> [u8; 3] {
        let (mut start, length) = (columns.start, columns.end - columns.start);
        if length == 1 && cells.len() == self.column_count {
            return colours[usize::from(cells[start])];
        }
        let (mut red, mut green, mut blue, mut cell_count) = (0, 0, 0, 0);
        while start < cells.len() {
            let mut index = start;
            while index < start + length {
                let [r, g, b] = colours[usize::from(cells[index])];
                red += usize::from(r);
                green += usize::from(g);
                blue += usize::from(b);
                index += 1;
            }
            (start, cell_count) = (start + self.column_count, cell_count + length);
        }
        [(red / cell_count) as u8, (green / cell_count) as u8, (blue / cell_count) as u8]
    }

    /// Returns an SVG group with `scale` coordinates per unit. Each colour is one path, in which
    /// each run of cells is a line one row thick.
    pub fn to_svg(&self, scale: f64) -> String {
        // For each colour: the path data, and the column and row of its current point.
        let mut paths = vec![(String::new(), 0, 0); self.palette.len()];
        for (y, row) in (0i64..).zip(self.cells.chunks(self.column_count)) {
            let mut x = 0;
            for run in row.chunk_by(u8::eq) {
                let length = run.len() as i64;
                if let Some((path, column, row)) = paths.get_mut(usize::from(run[0])) {
                    write!(path, "m{} {}h{length}", x - *column, y - *row)
                        .expect("writing to a String cannot fail");
                    (*column, *row) = (x + length, y);
                }
                x += length;
            }
        }
        let transform = format!(
            "matrix({:.5} 0 0 {:.5} {:.0} {:.0})",
            self.rect.width() * scale / self.column_count as f64,
            self.rect.height() * scale / self.row_count() as f64,
            self.rect.left * scale,
            self.rect.top * scale
        );
        let group = maud::html! {
            g transform=(transform) fill="none" shape-rendering="crispEdges" {
                @for ((path, ..), colour) in paths.iter().zip(&self.palette) {
                    @if !path.is_empty() { path stroke=(colour) d={ "M0 .5" (path) } {} }
                }
            }
        };
        group.into_string() + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn to_rgba_upsamples_and_averages_cells() {
        let (rect, palette) = (Rect::new(0.0..1.0, 0.0..1.0), vec![Rgb([0; 3]), Rgb([100; 3])]);
        let raster = Raster { rect, column_count: 2, cells: vec![0, 1, 1, BLANK_CELL], palette };
        let red_channel = |width, height| -> Vec<u8> {
            raster
                .to_rgba(width, height, height, Rgb([200; 3]))
                .iter()
                .map(|pixel| pixel[0])
                .collect()
        };
        assert_eq!(red_channel(4, 2), [0, 0, 100, 100, 100, 100, 200, 200]);
        assert_eq!(red_channel(1, 4), [50, 50, 150, 150]);
        assert_eq!(red_channel(1, 1), [100]);
        assert_eq!(raster.to_rgba(1, 4, 1, Rgb([200; 3])), [[50, 50, 50, u8::MAX]; 2]);
    }
}
