//! The wasm entry point: [`App`] for JavaScript, with figures painted on canvases.

mod canvas;
mod png;

use crate::figure::{EXPORT_MARGIN, Theme};
use crate::view::{App, Canvas, FileContent, Format, ProofFile};
use canvas::{compute_size_excess, paint_figure};
use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::{from_value, to_value};
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;
use web_sys::{FilePropertyBag, HtmlCanvasElement};

/// Turns a panic into an error with its message, which the page shows.
#[wasm_bindgen(start)]
fn install_panic_hook() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Sweeps the triples with this `s3`, in a worker. The result is for [`Page::store_sweep_layer`].
#[wasm_bindgen]
pub fn sweep_layer(s3: u32) -> Result<JsValue, JsValue> {
    Ok(to_value(&crate::view::sweep_layer(s3))?)
}

/// The shapes that serde gives `view::Frame` and `view::Pointer`.
#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
type Pairs = [string, string][];
export type Frame = { view: string, stale: boolean, passless: boolean, slots: Pairs, menus: Pairs, fields: Pairs, ends: Pairs, disabled: string[] };
export type Pointer = "hover" | "click" | "touch" | { drag: [number, number] } | { zoom: number };
"#;

/// The page's state. Its methods are those of `view::App`.
#[wasm_bindgen]
#[derive(Default)]
pub struct Page {
    app: App,
    /// The reduced pixel ratio of each canvas that would be too large at the device's own.
    reduced_pixel_ratios: BTreeMap<Canvas, f64>,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set_display(&mut self, is_dark: bool, width: f64) {
        self.app.set_display(if is_dark { &Theme::DARK } else { &Theme::LIGHT }, width);
    }

    pub fn set_field(&mut self, key: &str, value: &str) {
        self.app.set_field(key, value);
    }

    pub fn open_link(&mut self, fragment: &str) {
        self.app.open_link(fragment);
    }

    pub fn encode_link(&self) -> String {
        self.app.encode_link()
    }

    pub fn take_navigation_origin(&mut self) -> Option<String> {
        self.app.take_navigation_origin()
    }

    pub fn set_notice(&mut self, message: String) {
        self.app.set_notice(message);
    }

    pub fn step(&mut self) -> bool {
        self.app.step()
    }

    pub fn pending_sweep_layers(&self) -> Vec<u32> {
        self.app.pending_sweep_layers()
    }

    pub fn store_sweep_layer(&mut self, s3: u32, tally: JsValue) -> Result<(), JsValue> {
        self.app.store_sweep_layer(s3, from_value(tally)?);
        Ok(())
    }

    pub fn handle_pointer(
        &mut self,
        canvas: &HtmlCanvasElement,
        #[wasm_bindgen(unchecked_param_type = "Pointer")] pointer: JsValue,
        x: f64,
        y: f64,
    ) -> Result<bool, JsValue> {
        Ok(self.app.handle_pointer(parse_variant(&canvas.id())?, from_value(pointer)?, (x, y)))
    }

    pub fn handle_keystroke(
        &mut self,
        canvas: &HtmlCanvasElement,
        key: &str,
    ) -> Result<bool, JsValue> {
        Ok(self.app.handle_keystroke(parse_variant(&canvas.id())?, parse_variant(key)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Frame")]
    pub fn render_frame(&self) -> Result<JsValue, JsValue> {
        Ok(to_value(&self.app.render_frame())?)
    }

    /// Redraws `canvas`, `width` CSS pixels wide, at least down to `max_y`. `pixel_ratio` is reduced
    /// if the canvas would be too large.
    pub fn draw_canvas(
        &mut self,
        canvas: HtmlCanvasElement,
        width: f64,
        pixel_ratio: f64,
        max_y: f64,
    ) -> Result<(), JsValue> {
        let id = parse_variant(&canvas.id())?;
        // Whole device pixels, or the browser would resample the canvas.
        let snap_width = |pixel_ratio: f64| (width * pixel_ratio).floor() / pixel_ratio;
        if let Some(&reduced) =
            self.reduced_pixel_ratios.get(&id).filter(|&&reduced| reduced < pixel_ratio)
            && self.app.draw_canvas(id, snap_width(reduced), reduced, max_y).is_none()
        {
            return Ok(());
        }
        self.reduced_pixel_ratios.remove(&id);
        let mut pixel_ratio = pixel_ratio;
        let figure = loop {
            let Some(figure) =
                self.app.draw_canvas(id, snap_width(pixel_ratio), pixel_ratio, max_y)
            else {
                return Ok(());
            };
            let excess = compute_size_excess(figure);
            if excess <= 1.0 {
                break figure;
            }
            // 1% more than needed, since the layout rounds to pixels.
            pixel_ratio /= 1.01 * excess;
            self.reduced_pixel_ratios.insert(id, pixel_ratio);
        };
        let (_, height) = figure.pixel_size();
        canvas.set_hidden(height == 0);
        canvas.set_attribute(
            "style",
            &format!(
                "width:{}px;height:{}px",
                figure.layout.width,
                f64::from(height) / pixel_ratio
            ),
        )?;
        canvas.set_attribute("aria-label", &figure.description)?;
        paint_figure(figure, canvas, 0, max_y)
    }

    /// Exports the active view in `format`. A PNG is painted on `scratch_canvas` first.
    pub fn export_file(
        &self,
        format: &str,
        scratch_canvas: HtmlCanvasElement,
    ) -> Result<web_sys::File, JsValue> {
        let format: Format = parse_variant(format)?;
        let file = self.app.export_file(format)?;
        let bytes = match file.content {
            FileContent::Text(text) => text.into_bytes(),
            FileContent::Image { figure, link } => {
                paint_figure(&figure, scratch_canvas.clone(), EXPORT_MARGIN, f64::INFINITY)?;
                png::check_readable(&scratch_canvas, figure.layout.theme)?;
                png::encode_png(&scratch_canvas, &figure, &link)?
            }
        };
        create_browser_file(&file.name, format, &bytes)
    }

    /// Exports the proof of a conjecture.
    pub fn export_proof(&self, name: &str) -> Result<web_sys::File, JsValue> {
        let proof: ProofFile = parse_variant(name)?;
        create_browser_file(&proof.file_name(), proof.format(), proof.generate_source().as_bytes())
    }
}

fn create_browser_file(name: &str, format: Format, bytes: &[u8]) -> Result<web_sys::File, JsValue> {
    let options = FilePropertyBag::new();
    options.set_type(format.media_type());
    let parts = Array::of1(&Uint8Array::from(bytes));
    web_sys::File::new_with_u8_array_sequence_and_options(&parts, name, &options)
}

/// The enum variant called `name`. An unknown name is a bug in `www`, and stops the page.
fn parse_variant<T: DeserializeOwned>(name: &str) -> Result<T, JsValue> {
    Ok(from_value(name.into())?)
}
