//! Paints a figure on an HTML canvas through plotters.

use crate::figure::{CanvasText, Figure, PaintTarget, SUBPIXELS_PER_PIXEL};
use plotters_canvas::CanvasBackend;
use std::cell::Cell;
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// iOS does not draw a canvas with more pixels.
const MAX_CANVAS_AREA: f64 = (1 << 24) as f64;
/// Firefox does not draw a canvas with a longer side, in pixels.
const MAX_CANVAS_SIDE: f64 = 32_767.0;

/// The factor by which the sides of `figure` exceed the largest canvas. It fits if that is at most 1.
pub fn compute_size_excess(figure: &Figure) -> f64 {
    let (width, height) = figure.pixel_size();
    let (width, height) = (f64::from(width), f64::from(height));
    (width * height / MAX_CANVAS_AREA).sqrt().max(width.max(height) / MAX_CANVAS_SIDE)
}

/// Sizes `canvas` for `figure` with a `margin` of device pixels, and paints it down to `max_y`.
pub fn paint_figure(
    figure: &Figure,
    canvas: HtmlCanvasElement,
    margin: u32,
    max_y: f64,
) -> Result<(), JsValue> {
    let (width, height) = figure.pixel_size();
    let (width, height) = (width + 2 * margin, height + 2 * margin);
    // Resizing a canvas reallocates it, even to the same size. If it must be resized, it gets only
    // the painted rows, which the style sheet aligns to the top of its box.
    let painted_height = ((max_y * figure.layout.pixel_ratio).ceil() as u32).max(1).min(height);
    if canvas.width() != width || !(painted_height..=height).contains(&canvas.height()) {
        canvas.set_width(width);
        canvas.set_height(painted_height);
    }
    let context = get_context(&canvas)?;
    context.reset_transform()?;
    context.set_fill_style_str(&figure.layout.theme.background.to_string());
    context.fill_rect(0.0, 0.0, width.into(), height.into());
    let (subpixel, margin) = (1.0 / f64::from(SUBPIXELS_PER_PIXEL), f64::from(margin));
    context.set_transform(subpixel, 0.0, 0.0, subpixel, margin, margin)?;
    let mut backend =
        CanvasBackend::with_canvas_object(canvas).expect("the canvas has a 2D context");
    let put_pixels = |rgba: &[u8], (x, y), width| {
        let image = ImageData::new_with_u8_clamped_array(Clamped(rgba), width)
            .expect("`rgba` holds whole rows");
        context
            .put_image_data(&image, margin + x, margin + y)
            .expect("the image buffer is not detached");
    };
    context.set_text_baseline("middle");
    let current_font = Cell::new(None);
    let fill_text = |CanvasText { text, position: (x, y), font, colour }: CanvasText| {
        if current_font.replace(Some(font)) != Some(font) {
            context.set_font(&font.to_string());
        }
        context.set_fill_style_str(&colour.to_string());
        context.fill_text(text, x.into(), y.into()).expect("`fillText` throws no exception");
    };
    let target = PaintTarget::Canvas { put_pixels: &put_pixels, fill_text: &fill_text, max_y };
    Ok(figure.paint(&mut backend, target)?)
}

pub fn get_context(canvas: &HtmlCanvasElement) -> Result<CanvasRenderingContext2d, JsValue> {
    Ok(canvas.get_context("2d")?.ok_or("the canvas cannot be drawn on")?.unchecked_into())
}
