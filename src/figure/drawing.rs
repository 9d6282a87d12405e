//! A laid-out figure: a display list of shapes, and hit regions for pointer input.

use super::geometry::{Axis, Grid, Point, Rect};
use super::metrics::Face;
use super::raster::Raster;
use super::theme::{Rgb, Theme};
use super::typeset::{self, Label, Span};
use crate::text::Text;

/// The width, resolution and theme for which a figure is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayoutContext {
    /// The width, in units.
    pub width: f64,
    /// Device pixels per unit. Edges are snapped to device pixels to keep them sharp.
    pub pixel_ratio: f64,
    pub theme: &'static Theme,
}

impl LayoutContext {
    /// Rounds `coordinate` to the nearest device pixel boundary.
    pub fn snap_to_pixel(&self, coordinate: f64) -> f64 {
        (coordinate * self.pixel_ratio).round() / self.pixel_ratio
    }

    /// The minimum legible line width that is a whole number of device pixels, in units.
    pub fn hairline_width(&self) -> f64 {
        (0.8 * self.pixel_ratio).floor().max(1.0) / self.pixel_ratio
    }

    /// Whether the layout for phone screens applies.
    pub fn is_narrow(&self) -> bool {
        self.width < 560.0
    }
}

/// The size, colour, typeface and alignment of a label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f64,
    pub colour: Rgb,
    face: Face,
    /// The fraction of a label's width that lies left of its anchor.
    align: f64,
}

impl Font {
    /// Creates a regular, left-aligned font.
    pub fn new(size: f64, colour: Rgb) -> Self {
        Self { size, colour, face: Face::Sans, align: 0.0 }
    }

    pub fn bold(self) -> Self {
        Self { face: Face::Bold, ..self }
    }

    pub fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    /// Returns this font with labels ending at their anchor.
    pub fn right_aligned(self) -> Self {
        Self { align: 1.0, ..self }
    }

    /// Returns the width of `label` in units.
    pub fn measure_width(self, label: &(impl Label + ?Sized)) -> f64 {
        typeset::measure_spans(&label.to_spans(self.face)) * self.size
    }

    /// Returns the first of `labels` that is at most `max_width` wide.
    pub fn find_fitting_label(self, labels: &[Text], max_width: f64) -> Option<&Text> {
        labels.iter().find(|&label| self.measure_width(label) <= max_width)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Rect(Rect),
    /// A rectangle filled with bars, given as `(left edge, colour)`.
    Bars(Rect, Vec<(f64, Rgb)>),
    Raster(Raster),
    Polygon(Vec<Point>),
    Line {
        points: Vec<Point>,
        width: f64,
    },
    Disc {
        centre: Point,
        radius: f64,
    },
    Circle {
        centre: Point,
        radius: f64,
        width: f64,
    },
    /// One span of text. `position` is the midpoint of its left edge.
    Text {
        position: Point,
        text: String,
        face: Face,
        size: f64,
    },
}

impl Shape {
    /// The approximate top edge, for culling. Circles and text use their centre.
    pub(super) fn top(&self) -> f64 {
        match self {
            Self::Rect(rect) | Self::Bars(rect, _) | Self::Raster(Raster { rect, .. }) => rect.top,
            Self::Polygon(points) | Self::Line { points, .. } => {
                points.iter().fold(f64::INFINITY, |top, point| top.min(point.1))
            }
            Self::Disc { centre: position, .. }
            | Self::Circle { centre: position, .. }
            | Self::Text { position, .. } => position.1,
        }
    }
}

/// The cell under the pointer. Each figure defines the meaning of `row` and `column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitTarget {
    pub row: u64,
    pub column: u64,
}

/// A figure that is laid out once and can then be painted on any plotters backend.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub layout: LayoutContext,
    pub height: f64,
    /// Whether an export draws its title and subtitle.
    pub has_title: bool,
    /// The text alternative, for screen readers.
    pub description: String,
    /// Information that did not fit in the labels. Exports print it.
    pub footnotes: Vec<Text>,
    pub(super) shapes: Vec<(Shape, Rgb)>,
    /// The grids of cells that respond to the pointer. The first match wins.
    hit_regions: Vec<Grid>,
}

impl Figure {
    /// Creates an empty figure of height 0. Renderers draw below `height` and then increase it.
    pub fn new(layout: LayoutContext) -> Self {
        Self {
            layout,
            height: 0.0,
            has_title: true,
            description: String::new(),
            footnotes: Vec::new(),
            shapes: Vec::new(),
            hit_regions: Vec::new(),
        }
    }

    /// Returns `(width, height)` in device pixels.
    pub fn pixel_size(&self) -> (u32, u32) {
        let to_pixels = |units: f64| (units * self.layout.pixel_ratio).round() as u32;
        (to_pixels(self.layout.width), to_pixels(self.height))
    }

    /// Appends `sentence` to the text alternative.
    pub fn append_description(&mut self, sentence: impl std::fmt::Display) {
        self.description.push_str(if self.description.is_empty() { "" } else { " " });
        self.description += &sentence.to_string();
        self.description.truncate(self.description.trim_end().len());
    }

    /// Adds `sentence` to the footnotes, unless it is already present.
    pub fn add_footnote(&mut self, sentence: Text) {
        if !self.footnotes.contains(&sentence) {
            self.footnotes.push(sentence);
        }
    }

    pub(super) fn snap_rect(&self, rect: Rect) -> Rect {
        let snap = |coordinate| self.layout.snap_to_pixel(coordinate);
        Rect::new(snap(rect.left)..snap(rect.right), snap(rect.top)..snap(rect.bottom))
    }

    /// Fills `rect`, snapped to device pixels.
    pub fn fill_rect(&mut self, rect: Rect, colour: Rgb) {
        self.shapes.push((Shape::Rect(self.snap_rect(rect)), colour));
    }

    /// Fills `rect` with corners rounded to `radius`.
    pub fn fill_rounded_rect(&mut self, rect: Rect, radius: f64, colour: Rgb) {
        self.fill_polygon(self.snap_rect(rect).to_rounded_polygon(radius), colour);
    }

    /// Strokes the inside edge of a rounded rectangle. `width` is raised to at least a hairline.
    pub fn stroke_rounded_rect(&mut self, rect: Rect, radius: f64, width: f64, colour: Rgb) {
        let width = self.layout.snap_to_pixel(width).max(self.layout.hairline_width());
        let mut points =
            self.snap_rect(rect).inflate(-width / 2.0, -width / 2.0).to_rounded_polygon(radius);
        points.extend_from_within(..2);
        self.draw_polyline(points, width, colour);
    }

    /// Draws a pixel-aligned hairline. `to` must be directly right of or below `from`.
    pub fn draw_hairline(&mut self, from: Point, to: Point, colour: Rgb) {
        let Rect { left, top, right, bottom } =
            self.snap_rect(Rect::new(from.0..to.0, from.1..to.1));
        let thickness = self.layout.hairline_width();
        self.fill_rect(Rect::new(left..right + thickness, top..bottom + thickness), colour);
    }

    pub fn draw_polyline(&mut self, points: Vec<Point>, width: f64, colour: Rgb) {
        self.shapes.push((Shape::Line { points, width }, colour));
    }

    pub fn fill_polygon(&mut self, points: Vec<Point>, colour: Rgb) {
        self.shapes.push((Shape::Polygon(points), colour));
    }

    pub fn fill_circle(&mut self, centre: Point, radius: f64, colour: Rgb) {
        self.shapes.push((Shape::Disc { centre, radius }, colour));
    }

    /// Strokes a circle with line width `width`.
    pub fn stroke_circle(&mut self, centre: Point, radius: f64, width: f64, colour: Rgb) {
        self.shapes.push((Shape::Circle { centre, radius, width }, colour));
    }

    /// Draws `label` aligned horizontally to `anchor` as `font` specifies, and centred vertically.
    pub fn draw_text(&mut self, anchor: Point, label: &(impl Label + ?Sized), font: Font) {
        self.draw_spans(anchor, label.to_spans(font.face), font);
    }

    fn draw_spans(&mut self, (x, y): Point, spans: Vec<Span>, font: Font) {
        let mut x = x - font.align * font.size * typeset::measure_spans(&spans);
        for span in spans {
            // SVG drops leading and trailing spaces, so they are converted to offsets.
            let text = span.text.trim();
            let leading_spaces = span.text.len() - span.text.trim_start().len();
            let indent = span.measure_spaces(leading_spaces);
            if !text.is_empty() {
                let position = (x + indent * font.size, y + span.vertical_offset() * font.size);
                let (text, face, size) = (text.into(), span.face, span.relative_size() * font.size);
                self.shapes.push((Shape::Text { position, text, face, size }, font.colour));
            }
            x += span.relative_width() * font.size;
        }
    }

    /// Appends `label` at the bottom of the figure, indented by `left` and wrapped at spaces.
    pub fn append_paragraph(&mut self, left: f64, label: &Text, font: Font) {
        let max_width = (self.layout.width - left) / font.size;
        for line in typeset::wrap_lines(&label.to_spans(font.face), max_width) {
            self.draw_spans((left, self.height + 0.75 * font.size), line, font);
            self.height += 1.5 * font.size;
        }
    }

    /// Adds a hit region over the cells of `axis` within `y_range`, whose targets have `row`.
    pub fn add_row_hit_region(&mut self, axis: &Axis, y_range: std::ops::Range<f64>, row: u64) {
        self.hit_regions.push(Grid {
            x_axis: axis.clone(),
            y_axis: Axis { cells: row..row + 1, extent: y_range },
        });
    }

    /// Adds a hit region over the cells of `grid`.
    pub fn add_grid_hit_region(&mut self, grid: &Grid) {
        self.hit_regions.push(grid.clone());
    }

    /// Returns the cell at `point`, or `None` outside all hit regions.
    pub fn hit_test(&self, point: Point) -> Option<HitTarget> {
        let hit_region = self.find_hit_region(point)?;
        Some(HitTarget {
            row: hit_region.y_axis.cell_at(point.1),
            column: hit_region.x_axis.cell_at(point.0),
        })
    }

    /// Returns the reference rectangle for a drag or zoom at `point`: the hit region that contains
    /// it, otherwise the first hit region, otherwise the whole figure.
    pub fn find_gesture_bounds(&self, point: Point) -> Rect {
        let figure_bounds = Rect::new(0.0..self.layout.width, 0.0..self.height);
        self.find_hit_region(point).or(self.hit_regions.first()).map_or(figure_bounds, Grid::rect)
    }

    fn find_hit_region(&self, point: Point) -> Option<&Grid> {
        self.hit_regions.iter().find(|hit_region| hit_region.rect().contains(point))
    }
}
