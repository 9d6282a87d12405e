//! Reads a canvas back as a PNG file with metadata.

use super::canvas::get_context;
use crate::figure::{EXPORT_MARGIN, Figure, Theme};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

/// Refuses a canvas whose blank margin does not read back as the background. To stop fingerprinting,
/// some browsers return noise for its pixels.
pub fn check_readable(canvas: &HtmlCanvasElement, theme: &Theme) -> Result<(), JsValue> {
    /// Other browsers add invisible noise below this to a colour channel.
    const CHANNEL_TOLERANCE: u8 = 8;
    let margin = get_context(canvas)?.get_image_data(0.0, 0.0, EXPORT_MARGIN.into(), 1.0)?.data();
    let is_background = |pixel: &[u8]| {
        pixel
            .iter()
            .zip(theme.background.0)
            .all(|(read, painted)| read.abs_diff(painted) < CHANNEL_TOLERANCE)
    };
    if margin.chunks(4).all(is_background) {
        return Ok(());
    }
    Err("This browser’s guard against fingerprinting would turn the PNG into noise. \
         Allow this page to read canvas data, or save SVG."
        .into())
}

/// Encodes `canvas`, on which `figure` is painted, as a PNG with `link` in its metadata.
pub fn encode_png(
    canvas: &HtmlCanvasElement,
    figure: &Figure,
    link: &str,
) -> Result<Vec<u8>, JsValue> {
    let url = canvas.to_data_url()?;
    let bytes = BASE64_STANDARD.decode(url.trim_start_matches("data:image/png;base64,"));
    let png = bytes.ok().and_then(|bytes| figure.add_png_metadata(bytes, link));
    Ok(png.ok_or("This browser cannot save so large a PNG. Choose a smaller width.")?)
}
