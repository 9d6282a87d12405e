//! Figure geometry. Coordinates are in units: CSS pixels on screen, 1/120 inch in print.

use std::ops::Range;

/// `(x, y)`, with x increasing rightward and y downward.
pub type Point = (f64, f64);

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new(x_range: Range<f64>, y_range: Range<f64>) -> Self {
        Self { left: x_range.start, right: x_range.end, top: y_range.start, bottom: y_range.end }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Moves the left and right edges outward by `dx`, and the top and bottom edges by `dy`.
    pub fn inflate(self, dx: f64, dy: f64) -> Self {
        Self::new(self.left - dx..self.right + dx, self.top - dy..self.bottom + dy)
    }

    /// Returns the clockwise outline with corners rounded to `radius`.
    pub(super) fn to_rounded_polygon(self, radius: f64) -> Vec<Point> {
        let radius = radius.min(self.width() / 2.0).min(self.height() / 2.0);
        let Self { left, top, right, bottom } = self.inflate(-radius, -radius);
        let corners = [(right, bottom), (left, bottom), (left, top), (right, top)];
        // A quarter circle in steps of 30°, which looks smooth at these radii.
        let mut arc = [(1.0, 0.0), (0.866, 0.5), (0.5, 0.866), (0.0, 1.0)];
        let mut points = Vec::with_capacity(18);
        for (x, y) in corners {
            points.extend(arc.map(|(cos, sin)| (x + radius * cos, y + radius * sin)));
            arc = arc.map(|(cos, sin): Point| (-sin, cos));
        }
        points
    }
}

/// A linear map from the integer range `cells` to the coordinate range `extent`.
///
/// `cells.start` is subtracted in integer arithmetic, because heap sizes can exceed 2^53.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub cells: Range<u64>,
    pub extent: Range<f64>,
}

impl Axis {
    pub fn cell_count(&self) -> u64 {
        self.cells.end - self.cells.start
    }

    /// The size of one cell along the axis, in units.
    pub fn pitch(&self) -> f64 {
        (self.extent.end - self.extent.start) / self.cell_count() as f64
    }

    /// Returns the coordinate at which cell `x` starts, clamped to `extent`.
    ///
    /// # Panics
    ///
    /// If `cells.start > cells.end`.
    pub fn cell_start(&self, x: u64) -> f64 {
        let x = x.clamp(self.cells.start, self.cells.end);
        self.extent.start + (x - self.cells.start) as f64 * self.pitch()
    }

    /// Returns the coordinate range of `cells`, clamped to `extent`.
    pub fn span(&self, cells: Range<u64>) -> Range<f64> {
        self.cell_start(cells.start)..self.cell_start(cells.end)
    }

    /// Returns the part of this axis that lies in `cells`, or `None` if it is empty.
    pub fn crop(&self, cells: Range<u64>) -> Option<Self> {
        let cells = cells.start.max(self.cells.start)..cells.end.min(self.cells.end);
        (!cells.is_empty()).then(|| Self { extent: self.span(cells.clone()), cells })
    }

    /// Returns the coordinate of the centre of cell `x`.
    pub fn cell_centre(&self, x: u64) -> f64 {
        self.cell_start(x) + self.pitch() / 2.0
    }

    /// Returns the cell nearest to `coordinate`. The axis must have at least one cell.
    pub fn cell_at(&self, coordinate: f64) -> u64 {
        self.cells.start
            + (((coordinate - self.extent.start) / self.pitch()) as u64).min(self.cell_count() - 1)
    }

    /// Returns the cells to label: the multiples of the smallest step 1, 2 or 5 × 10^k that spans
    /// at least `min_gap` units.
    pub fn select_ticks(&self, min_gap: f64) -> impl Iterator<Item = u64> + use<> {
        let mut steps =
            (0..19).flat_map(|power| [1, 2, 5].map(|mantissa| mantissa * 10u64.pow(power)));
        let step = steps.find(|&step| step as f64 * self.pitch() >= min_gap).unwrap_or(u64::MAX);
        (self.cells.start.div_ceil(step)..self.cells.end.div_ceil(step)).map(move |i| i * step)
    }
}

/// Returns centres for `items` that avoid overlaps and stay within `bounds`, with minimal
/// displacement. Each item is `(preferred centre, width)`, in ascending order of centre.
pub fn resolve_overlaps(items: &[(f64, f64)], bounds: Range<f64>) -> Vec<f64> {
    // Overlapping items merge into a cluster, positioned at the mean of their preferred positions.
    struct Cluster {
        preferred_left: f64,
        width: f64,
        item_count: usize,
    }
    let clamped_left = |cluster: &Cluster| {
        cluster.preferred_left.min(bounds.end - cluster.width).max(bounds.start)
    };
    let mut clusters: Vec<Cluster> = Vec::new();
    for &(centre, width) in items {
        let mut cluster = Cluster { preferred_left: centre - width / 2.0, width, item_count: 1 };
        while let Some(last) =
            clusters.pop_if(|last| clamped_left(last) + last.width > clamped_left(&cluster))
        {
            let item_count = last.item_count + cluster.item_count;
            let weight = cluster.item_count as f64 / item_count as f64;
            let displacement = cluster.preferred_left - last.width - last.preferred_left;
            let preferred_left = last.preferred_left + displacement * weight;
            cluster = Cluster { preferred_left, width: last.width + cluster.width, item_count };
        }
        clusters.push(cluster);
    }
    let mut widths = items.iter().map(|item| item.1);
    let mut centres = Vec::new();
    for cluster in &clusters {
        let mut edge = clamped_left(cluster);
        for width in widths.by_ref().take(cluster.item_count) {
            centres.push(edge + width / 2.0);
            edge += width;
        }
    }
    centres
}

/// Widens each `(range, minimum width)` of `items` to its minimum width within `bounds`, by
/// shrinking or shifting its neighbours. The ranges must be disjoint and in ascending order.
pub fn widen_ranges(items: &[(Range<f64>, f64)], bounds: Range<f64>) -> Vec<Range<f64>> {
    let mut ranges = Vec::new();
    let mut edge = bounds.start;
    for (range, min_width) in items {
        let start = range.start.max(edge);
        edge = range.end.max(start + min_width);
        ranges.push(start..edge);
    }
    edge = bounds.end;
    for (range, (_, min_width)) in ranges.iter_mut().zip(items).rev() {
        range.end = range.end.min(edge);
        range.start = range.start.min(range.end - min_width);
        edge = range.start;
    }
    ranges
}

/// A grid of cells, with columns numbered rightward and rows downward.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub x_axis: Axis,
    pub y_axis: Axis,
}

impl Grid {
    pub fn rect(&self) -> Rect {
        Rect::new(self.x_axis.extent.clone(), self.y_axis.extent.clone())
    }

    /// Returns the rectangle of a cell, or `None` if the cell is outside the grid.
    pub fn cell_rect(&self, column: u64, row: u64) -> Option<Rect> {
        (self.x_axis.cells.contains(&column) && self.y_axis.cells.contains(&row)).then(|| {
            Rect::new(self.x_axis.span(column..column + 1), self.y_axis.span(row..row + 1))
        })
    }

    /// Returns the rectangle of the cell at `index` in row-major order.
    ///
    /// # Panics
    ///
    /// If `index` is not less than the number of cells.
    pub fn nth_cell_rect(&self, index: usize) -> Rect {
        let (row, column) = num_integer::div_rem(index as u64, self.x_axis.cell_count());
        self.cell_rect(self.x_axis.cells.start + column, self.y_axis.cells.start + row)
            .unwrap_or_else(|| panic!("cell index {index} is outside {self:?}"))
    }

    /// The length of the shorter side of a cell.
    pub fn pitch(&self) -> f64 {
        self.x_axis.pitch().min(self.y_axis.pitch())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolve_overlaps_moves_only_overlapping_items() {
        let items = [(0.0, 10.0), (50.0, 10.0), (50.0, 10.0), (80.0, 10.0)];
        assert_eq!(resolve_overlaps(&items, 0.0..100.0), [5.0, 45.0, 55.0, 80.0]);
    }

    #[test]
    fn widen_ranges_shrinks_neighbours_at_both_bounds() {
        let items = [(0.0..2.0, 10.0), (2.0..99.0, 10.0), (99.0..100.0, 20.0)];
        assert_eq!(widen_ranges(&items, 0.0..100.0), [0.0..10.0, 10.0..80.0, 80.0..100.0]);
    }

    #[test]
    fn axis_is_exact_for_large_heaps() {
        let large_heap = 10u64.pow(18);
        let axis = Axis { cells: large_heap - 9..large_heap + 1, extent: 0.0..100.0 };
        assert_eq!((axis.cell_centre(large_heap), axis.cell_at(15.0)), (95.0, large_heap - 8));
        assert_eq!(axis.select_ticks(45.0).collect::<Vec<_>>(), [large_heap - 5, large_heap]);
    }
}
