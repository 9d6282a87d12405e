//! Paints a figure through plotters, compensating for differences between its backends.

use super::drawing::{Figure, Shape};
use super::geometry::{Point, Rect};
use super::metrics::Face;
use super::raster::Raster;
use super::theme::Rgb;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::fmt;

/// Backend coordinates per device pixel. Plotters accepts only integer coordinates.
pub const SUBPIXELS_PER_PIXEL: u32 = 8;

/// The resolution of exported figures, in dots per inch.
pub const DPI: u32 = 300;

/// The margin around an exported figure, in device pixels.
pub const EXPORT_MARGIN: u32 = 30;

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// Both coordinates of the top left corner of an SVG, which lies in the margin.
const SVG_ORIGIN: i32 = -((EXPORT_MARGIN * SUBPIXELS_PER_PIXEL) as i32);

const SANS_FONT_FAMILY: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const SERIF_FONT_FAMILY: &str = "'Times New Roman', Times, 'Liberation Serif', serif";

/// Above this many bars in a shape, copying pixels to a canvas is faster than filling rectangles.
const MAX_VECTOR_BARS: usize = 40;

/// The kind of backend that a figure is painted on.
#[derive(Clone, Copy)]
pub enum PaintTarget<'a> {
    Canvas {
        /// Copies pixels to the canvas. The arguments are the RGBA bytes, the top left corner and
        /// the width, both in device pixels.
        put_pixels: &'a dyn Fn(&[u8], Point, u32),
        /// Draws text. Plotters would set the font for each, which costs more than drawing it.
        fill_text: &'a dyn Fn(CanvasText),
        /// Shapes that start at or below this y coordinate, in units, are skipped.
        max_y: f64,
    },
    Svg,
}

/// One span of text on a canvas, in backend coordinates.
pub struct CanvasText<'a> {
    pub text: &'a str,
    /// The midpoint of the left edge.
    pub position: (i32, i32),
    pub font: CanvasFont,
    pub colour: Rgb,
}

/// The font of a [`CanvasText`]. `Display` writes it in the syntax of CSS.
#[derive(Clone, Copy, PartialEq)]
pub struct CanvasFont {
    face: Face,
    size: u32,
}

impl fmt::Display for CanvasFont {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (family, style) = get_font(self.face);
        write!(f, "{} {}px {family}", style.as_str(), self.size)
    }
}

/// The font family and the style of `face`.
fn get_font(face: Face) -> (&'static str, FontStyle) {
    match face {
        Face::Sans => (SANS_FONT_FAMILY, FontStyle::Normal),
        Face::Bold => (SANS_FONT_FAMILY, FontStyle::Bold),
        Face::Roman => (SERIF_FONT_FAMILY, FontStyle::Normal),
        Face::Italic => (SERIF_FONT_FAMILY, FontStyle::Italic),
    }
}

/// A part of an exported figure, for a renderer other than a canvas.
pub enum Layer {
    /// A transparent SVG document of the figure's export size.
    Svg(String),
    /// RGBA pixels in row-major order. `position` is their top left corner in the export.
    Pixels { rgba: Vec<u8>, position: (i32, i32), width: u32 },
}

impl Figure {
    /// Paints the figure on `backend`, which has [`SUBPIXELS_PER_PIXEL`] coordinates per device
    /// pixel.
    ///
    /// # Errors
    ///
    /// Returns the backend's error message if drawing fails.
    pub fn paint<B: DrawingBackend>(
        &self,
        backend: &mut B,
        target: PaintTarget,
    ) -> Result<(), String> {
        self.paint_shapes(&self.shapes, backend, target)
    }

    fn paint_shapes<B: DrawingBackend>(
        &self,
        shapes: &[(Shape, Rgb)],
        backend: &mut B,
        target: PaintTarget,
    ) -> Result<(), String> {
        let scale = self.layout.pixel_ratio * f64::from(SUBPIXELS_PER_PIXEL);
        let to_backend_length = |units: f64| (units * scale).round() as u32;
        let to_backend_point =
            |&(x, y): &Point| ((x * scale).round() as i32, (y * scale).round() as i32);
        let to_backend_colour = |&Rgb([red, green, blue])| RGBColor(red, green, blue);
        let fill = |backend: &mut B, rect: &Rect, colour: RGBColor| {
            backend.draw_rect(
                to_backend_point(&(rect.left, rect.top)),
                to_backend_point(&(rect.right, rect.bottom)),
                &colour,
                true,
            )
        };
        let max_y =
            if let PaintTarget::Canvas { max_y, .. } = target { max_y } else { f64::INFINITY };
        for (shape, rgb) in shapes.iter().filter(|(shape, _)| shape.top() < max_y) {
            let colour = to_backend_colour(rgb);
            match shape {
                Shape::Rect(rect) => fill(backend, rect, colour),
                Shape::Bars(rect, bars) => match target {
                    PaintTarget::Canvas { put_pixels, .. } if bars.len() > MAX_VECTOR_BARS => {
                        self.blit_bars(rect, bars, put_pixels);
                        Ok(())
                    }
                    // Each bar extends under the next; otherwise SVG viewers show gaps between
                    // them.
                    _ => bars.iter().enumerate().try_for_each(|(i, (left, colour))| {
                        let right =
                            bars.get(i + 1).map_or(rect.right, |next| rect.right.min(next.0 + 1.0));
                        fill(
                            backend,
                            &Rect { left: *left, right, ..*rect },
                            to_backend_colour(colour),
                        )
                    }),
                },
                Shape::Raster(raster) => {
                    // For SVG, the caller of `split_at_rasters` writes the raster.
                    if let PaintTarget::Canvas { put_pixels, .. } = target {
                        self.blit_raster(raster, max_y, put_pixels);
                    }
                    Ok(())
                }
                Shape::Polygon(points) => {
                    backend.fill_polygon(points.iter().map(to_backend_point), &colour)
                }
                Shape::Line { points, width } => backend.draw_path(
                    points.iter().map(to_backend_point),
                    &colour.stroke_width(to_backend_length(*width)),
                ),
                Shape::Disc { centre, radius } => backend.draw_circle(
                    to_backend_point(centre),
                    to_backend_length(*radius),
                    &colour,
                    true,
                ),
                Shape::Circle { centre, radius, width } => {
                    let stroke = colour.stroke_width(to_backend_length(*width));
                    backend.draw_circle(
                        to_backend_point(centre),
                        to_backend_length(*radius),
                        &stroke,
                        false,
                    )
                }
                Shape::Text { position, text, face, size } => {
                    if let PaintTarget::Canvas { fill_text, .. } = target {
                        let font = CanvasFont { face: *face, size: to_backend_length(*size) };
                        let position = to_backend_point(position);
                        fill_text(CanvasText { text, position, font, colour: *rgb });
                        continue;
                    }
                    let (family, style) = get_font(*face);
                    // The SVG backend shrinks text by 1.24, and centres it on the x-height.
                    let y_offset = match face {
                        Face::Sans | Face::Bold => 0.01,
                        Face::Roman => 0.04,
                        Face::Italic => 0.05,
                    };
                    let (y, size) = (position.1 + y_offset * size, size * 1.24);
                    let font =
                        FontDesc::new(FontFamily::Name(family), (size * scale).round(), style);
                    let style = font.color(&colour).pos(Pos::new(HPos::Left, VPos::Center));
                    backend.draw_text(text, &style, to_backend_point(&(position.0, y)))
                }
            }
            .map_err(|error| error.to_string())?;
        }
        backend.present().map_err(|error| error.to_string())
    }

    fn blit_bars(&self, rect: &Rect, bars: &[(f64, Rgb)], put_pixels: &dyn Fn(&[u8], Point, u32)) {
        let to_pixels = |units: f64| (units * self.layout.pixel_ratio).round();
        let right_edges = bars.iter().skip(1).map(|bar| bar.0).chain([rect.right]);
        let mut row = Vec::new();
        for (&(_, Rgb([red, green, blue])), right) in bars.iter().zip(right_edges) {
            row.resize(to_pixels(right - bars[0].0) as usize, [red, green, blue, u8::MAX]);
        }
        let rows = row.as_flattened().repeat(to_pixels(rect.height()) as usize);
        if !rows.is_empty() {
            put_pixels(&rows, (to_pixels(bars[0].0), to_pixels(rect.top)), row.len() as u32);
        }
    }

    /// Copies the pixels of `raster`, at least down to `max_y`.
    fn blit_raster(
        &self,
        raster: &Raster,
        max_y: f64,
        mut put_pixels: impl FnMut(&[u8], Point, u32),
    ) {
        let (to_pixels, rect) =
            (|units: f64| (units * self.layout.pixel_ratio).round(), raster.rect);
        let (width, height) = (to_pixels(rect.width()) as usize, to_pixels(rect.height()) as usize);
        let min_height = to_pixels(max_y - rect.top) as usize;
        let rgba = raster.to_rgba(width, height, min_height, self.layout.theme.background);
        if !rgba.is_empty() {
            put_pixels(
                rgba.as_flattened(),
                (to_pixels(rect.left), to_pixels(rect.top)),
                width as u32,
            );
        }
    }

    /// Splits the shapes after each raster. Plotters has no compact encoding for rasters, so it
    /// paints only the shapes between them. Yields their SVG elements and the raster that follows.
    fn split_at_rasters(&self) -> impl Iterator<Item = (String, Option<&Raster>)> {
        let (width, height) = self.export_size();
        let size = (width * SUBPIXELS_PER_PIXEL, height * SUBPIXELS_PER_PIXEL);
        self.shapes.split_inclusive(|shape| matches!(shape.0, Shape::Raster(_))).map(
            move |shapes| {
                let mut svg = String::new();
                self.paint_shapes(
                    shapes,
                    &mut SVGBackend::with_string(&mut svg, size),
                    PaintTarget::Svg,
                )
                .expect("writing to a String cannot fail");
                // The backend's root element has no physical size, so only its content is kept.
                let (_, content) =
                    svg.split_once('\n').expect("plotters ends the <svg> start tag with a newline");
                let raster = match shapes.last() {
                    Some((Shape::Raster(raster), _)) => Some(raster),
                    _ => None,
                };
                (content.trim_end().trim_end_matches("</svg>").into(), raster)
            },
        )
    }

    /// Returns the layers above the background, from the bottom up. Rasters are given as pixels,
    /// because an SVG renderer samples cells smaller than a pixel, which shows false patterns.
    pub fn to_layers(&self) -> Vec<Layer> {
        let (width, height) = self.export_size();
        let mut layers = Vec::new();
        for (elements, raster) in self.split_at_rasters() {
            let svg = maud::html! {
                svg xmlns=(SVG_NAMESPACE) width=(width) height=(height)
                    viewBox=(self.format_view_box()) { (maud::PreEscaped(elements)) }
            };
            layers.push(Layer::Svg(svg.into_string()));
            if let Some(raster) = raster {
                self.blit_raster(raster, f64::INFINITY, |rgba, (x, y), width| {
                    let margin = f64::from(EXPORT_MARGIN);
                    let position = ((margin + x) as i32, (margin + y) as i32);
                    layers.push(Layer::Pixels { rgba: rgba.to_vec(), position, width });
                });
            }
        }
        layers
    }

    fn format_view_box(&self) -> String {
        let (width, height) = self.export_size();
        let (width, height) = (width * SUBPIXELS_PER_PIXEL, height * SUBPIXELS_PER_PIXEL);
        format!("{SVG_ORIGIN} {SVG_ORIGIN} {width} {height}")
    }

    /// Returns the exported `(width, height)` in device pixels, including the margin.
    pub fn export_size(&self) -> (u32, u32) {
        let (width, height) = self.pixel_size();
        (width + 2 * EXPORT_MARGIN, height + 2 * EXPORT_MARGIN)
    }

    /// Returns an SVG document with an opaque background and `link` in its metadata.
    pub fn to_svg(&self, link: &str) -> String {
        let (width, height) = self.export_size();
        let format_inches = |pixels: u32| format!("{:.3}in", f64::from(pixels) / f64::from(DPI));
        let scale = self.layout.pixel_ratio * f64::from(SUBPIXELS_PER_PIXEL);
        let svg = maud::html! {
            svg xmlns=(SVG_NAMESPACE) role="img"
                width=(format_inches(width)) height=(format_inches(height))
                viewBox=(self.format_view_box()) {
                title { (self.description) }
                metadata { (wrap_in_cdata(link)) }
                rect x=(SVG_ORIGIN) y=(SVG_ORIGIN) width="100%" height="100%"
                    fill=(self.layout.theme.background) {}
                @for (elements, raster) in self.split_at_rasters() {
                    (maud::PreEscaped(elements))
                    @if let Some(raster) = raster { (maud::PreEscaped(raster.to_svg(scale))) }
                }
            }
        };
        svg.into_string()
    }
}

/// Wraps `text` in CDATA, which leaves `&` unescaped so that a link can be copied from the raw
/// file.
fn wrap_in_cdata(text: &str) -> maud::Markup {
    maud::PreEscaped(format!("<![CDATA[{}]]>", text.replace("]]>", "]]]]><![CDATA[>")))
}
