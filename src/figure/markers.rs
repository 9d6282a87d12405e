//! Annotations shared by the figures: markers, brackets, rings, arrows, ticks and legends.

use super::drawing::{Figure, Font};
use super::geometry::{Axis, Point, Rect, resolve_overlaps};
use super::theme::{Rgb, Theme};
use crate::game::Mark;
use crate::sequence::Marks;
use crate::text::{Text, format_grouped};
use std::ops::Range;

/// The role of a ringed cell. Each role has its own shape, for colour-blind readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ring {
    /// The selected cell: a thick ring.
    Selected,
    /// An option of the selected cell: a thin ring.
    Option,
    /// A successor of the selected cell: a bar above and below.
    Successor,
}

impl Ring {
    pub fn get_colour(self, theme: &Theme) -> Rgb {
        match self {
            Self::Selected => theme.foreground,
            Self::Option => theme.option,
            Self::Successor => theme.successor,
        }
    }
}

/// The symbol of a legend entry.
#[derive(Clone, Debug)]
pub enum Swatch {
    /// A tile with a fill colour and a label.
    Tile(Rgb, String),
    Mark(Mark),
    /// The vertical bar at the start of a loop.
    LoopStartBar,
    /// A line on a grid, such as the start of a loop or an outline.
    Line,
    /// The ellipsis that replaces folded copies of a block.
    Ellipsis,
}

/// Returns the centres of the marked cells of `axis`, skipping marks that are fewer than `step`
/// cells after the previous result.
pub(super) fn find_marker_centres(
    marks: &Marks,
    axis: &Axis,
    step: u64,
) -> impl Iterator<Item = f64> {
    // An error of up to one unit in a marker's position is not visible.
    let tolerance = (step / 2).min((1.0 / axis.pitch()) as u64);
    let find_next_mark = move |x| marks.find_next_approximate(x, tolerance);
    std::iter::successors(find_next_mark(axis.cells.start), move |x| find_next_mark(x + step))
        .take_while(|&x| x < axis.cells.end)
        .map(|x| axis.cell_centre(x))
}

impl Figure {
    /// Draws a marker `size` units wide: a triangle for a mismatch, or a circle where the pass is
    /// needed.
    pub fn draw_marker(&mut self, mark: Mark, (x, y): Point, size: f64) {
        let (theme, radius) = (self.layout.theme, size / 2.0);
        if mark == Mark::PassMatters {
            self.stroke_circle((x, y), 0.9 * radius - 0.6, 1.2, theme.foreground);
        } else {
            let corners = vec![
                (x, y - 0.9 * radius),
                (x + radius, y + 0.9 * radius),
                (x - radius, y + 0.9 * radius),
            ];
            self.fill_polygon(corners, theme.mismatch);
        }
    }

    /// Draws markers for `marks` along `axis` at `y`. Where marks are dense, one marker represents
    /// all that it overlaps.
    pub fn draw_markers(&mut self, mark: Mark, marks: &Marks, axis: &Axis, y: f64) {
        /// Up to this many markers are kept apart, so that the reader can count them.
        const MAX_SEPARATED_MARKERS: usize = 12;
        let size = (1.25 * axis.pitch()).clamp(7.5, 9.5);
        let centres_with_step = |step: u64| find_marker_centres(marks, axis, step);
        let first_markers: Vec<_> = centres_with_step(1)
            .take(MAX_SEPARATED_MARKERS + 1)
            .map(|centre| (centre, size))
            .collect();
        let centres = if axis.pitch()
            >= if first_markers.len() <= MAX_SEPARATED_MARKERS { 1.5 } else { size / 2.0 }
        {
            centres_with_step(1).collect()
        } else if first_markers.len() <= MAX_SEPARATED_MARKERS {
            // Individual cells are too thin to see, so the markers may be displaced.
            resolve_overlaps(
                &first_markers,
                axis.extent.start - size / 2.0..axis.extent.end + size / 2.0,
            )
        } else {
            centres_with_step((size / 2.0 / axis.pitch()) as u64 + 1).collect()
        };
        for x in centres {
            self.draw_marker(mark, (x, y), size);
        }
    }

    /// Draws a vertical bar at `x`, with an outline that contrasts with any cell colour.
    pub fn draw_loop_start_bar(&mut self, x: f64, y_range: Range<f64>) {
        let theme = self.layout.theme;
        self.fill_rect(Rect::new(x - 2.0..x + 2.0, y_range.clone()), theme.background);
        self.fill_rect(Rect::new(x - 1.0..x + 1.0, y_range), theme.foreground);
    }

    /// Draws a ring around `cell`, widened if the cell is too thin to see.
    pub fn draw_ring(&mut self, ring: Ring, cell: Rect) {
        let theme = self.layout.theme;
        let rect = cell.inflate(((4.0 - cell.width()) / 2.0).max(0.0) + 2.0, 3.0);
        match ring {
            Ring::Selected | Ring::Option => {
                let is_selected = ring == Ring::Selected;
                let rect = rect.inflate(f64::from(is_selected), f64::from(is_selected));
                self.stroke_rounded_rect(
                    rect.inflate(-1.0, -1.0),
                    3.0,
                    2.0 + f64::from(is_selected),
                    theme.background,
                );
                let width = if is_selected { 3.0 } else { 2.0 };
                self.stroke_rounded_rect(rect, 3.5, width, ring.get_colour(theme));
            }
            Ring::Successor => {
                self.stroke_rounded_rect(rect.inflate(-1.0, -1.0), 0.5, 2.0, theme.background);
                self.stroke_rounded_rect(rect, 0.0, 1.0, theme.successor);
                for y in [rect.top - 1.0, rect.bottom - 2.0] {
                    self.fill_rect(
                        Rect::new(rect.left - 1.0..rect.right + 1.0, y..y + 3.0),
                        theme.successor,
                    );
                }
            }
        }
    }

    /// Draws each polyline with an arrowhead at its last point. An outline in the background colour
    /// keeps the arrows legible on any cell colour.
    pub fn draw_arrows(&mut self, arrows: &[(Vec<Point>, Rgb)]) {
        const HEAD_LENGTH: f64 = 7.0;
        const HEAD_HALF_WIDTH: f64 = 3.2;
        let mut shapes = Vec::new();
        for (points, colour) in arrows {
            let Some(&(x, y)) = points.last() else { continue };
            let is_outside_head = |point: &Point| (point.0 - x).hypot(point.1 - y) >= HEAD_LENGTH;
            let Some(index) = points.iter().rposition(is_outside_head) else { continue };
            let (dx, dy) = (points[index].0 - x, points[index].1 - y);
            let (dx, dy) = (dx / dx.hypot(dy), dy / dx.hypot(dy));
            let base = (x + HEAD_LENGTH * dx, y + HEAD_LENGTH * dy);
            let compute_corner = |side: f64| (base.0 + side * dy, base.1 - side * dx);
            let head =
                vec![compute_corner(HEAD_HALF_WIDTH), (x, y), compute_corner(-HEAD_HALF_WIDTH)];
            shapes.push(([&points[..=index], &[base]].concat(), head, *colour));
        }
        // All outlines come first, so that none covers an adjacent arrow.
        let background = self.layout.theme.background;
        for (shaft, head, _) in &shapes {
            self.draw_polyline(shaft.clone(), 3.6, background);
            self.draw_polyline([&head[..], &head[..2]].concat(), 2.0, background);
        }
        for (shaft, head, colour) in shapes {
            self.draw_polyline(shaft, 1.6, colour);
            self.fill_polygon(head, colour);
        }
    }

    /// Draws three dots centred on `(x, y)`.
    pub fn draw_ellipsis(&mut self, (x, y): Point) {
        for dx in [-4.5, 0.0, 4.5] {
            self.fill_circle((x + dx, y), 1.1, self.layout.theme.muted);
        }
    }

    /// Draws a horizontal bracket over `x_range` at `y`. The left and right ends get a tip if
    /// `closed_ends` says so; a positive `tip_length` points down.
    pub fn draw_bracket(
        &mut self,
        x_range: Range<f64>,
        y: f64,
        tip_length: f64,
        closed_ends: [bool; 2],
    ) {
        let colour = self.layout.theme.muted;
        let inset = ((x_range.end - x_range.start) / 2.0).min(1.0);
        let right = (x_range.end - inset - self.layout.hairline_width()).max(x_range.start + inset);
        let ends = [x_range.start + inset, right];
        self.draw_hairline((ends[0], y), (ends[1], y), colour);
        for (x, _) in ends.into_iter().zip(closed_ends).filter(|end| end.1) {
            self.draw_hairline((x, y.min(y + tip_length)), (x, y.max(y + tip_length)), colour);
        }
    }

    /// Draws ticks and their labels in the 22 units below `y`.
    pub fn draw_ticks(&mut self, axis: &Axis, y: f64) {
        let font = Font::new(12.0, self.layout.theme.muted).centred();
        let max_label_width = font.measure_width(&format_grouped(axis.cells.end));
        for tick in axis.select_ticks(1.25 * max_label_width + 26.0) {
            let (x, label) = (axis.cell_centre(tick), format_grouped(tick));
            let half_width = font.measure_width(&label) / 2.0;
            self.draw_hairline((x - 0.5, y), (x - 0.5, y + 4.0), font.colour);
            self.draw_text(
                (
                    x.min(self.layout.width - half_width)
                        .max(axis.extent.start - 10.0 + half_width),
                    y + 15.0,
                ),
                &label,
                font,
            );
        }
    }

    /// Appends a legend at the bottom of the figure, wrapped to its width.
    pub fn draw_legend(&mut self, entries: &[(Swatch, Text)]) {
        self.draw_indented_legend(0.0, entries);
    }

    /// Appends a legend at the bottom of the figure, with each line indented by `left`.
    pub fn draw_indented_legend(&mut self, left: f64, entries: &[(Swatch, Text)]) {
        const LINE_HEIGHT: f64 = 22.0;
        let font = Font::new(12.0, self.layout.theme.foreground);
        let mut x = left;
        for (swatch, label) in entries {
            let swatch_width = match swatch {
                Swatch::Tile(_, text) => (font.measure_width(text) + 6.0).max(16.0),
                Swatch::Mark(_) | Swatch::LoopStartBar | Swatch::Ellipsis => 10.0,
                Swatch::Line => 16.0,
            };
            let label_width = if label.is_empty() { 0.0 } else { font.measure_width(label) + 5.0 };
            if x + swatch_width + label_width > self.layout.width {
                (x, self.height) = (left, self.height + LINE_HEIGHT);
            }
            let y = self.height + LINE_HEIGHT / 2.0;
            match swatch {
                Swatch::Tile(colour, text) => {
                    let rect = Rect::new(x..x + swatch_width, y - 8.0..y + 8.0);
                    self.fill_rounded_rect(rect, 2.5, *colour);
                    self.stroke_rounded_rect(rect, 2.5, 0.0, colour.lerp(font.colour, 0.2));
                    self.draw_text(
                        rect.centre(),
                        text,
                        Font::new(11.0, colour.contrast_colour()).centred(),
                    );
                }
                Swatch::LoopStartBar => self.draw_loop_start_bar(x + 5.0, y - 8.0..y + 8.0),
                Swatch::Line => {
                    self.fill_rect(Rect::new(x..x + 16.0, y - 1.0..y + 1.0), font.colour)
                }
                Swatch::Ellipsis => self.draw_ellipsis((x + 5.5, y)),
                Swatch::Mark(mark) => self.draw_marker(*mark, (x + 5.0, y), 9.5),
            }
            self.draw_text((x + swatch_width + 5.0, y), label, font);
            x += swatch_width + if label.is_empty() { 2.0 } else { label_width + 18.0 };
        }
        self.height += LINE_HEIGHT;
    }
}
