//! Figures of analysis results. A [`Figure`] is laid out once, without a browser, and then painted
//! through plotters on a canvas (screen and PNG) or as SVG.

mod blend;
mod cell_bar;
pub mod conjectures;
mod drawing;
pub mod family;
mod geometry;
mod grid;
mod markers;
mod metrics;
mod paint;
mod palette;
pub mod play;
#[cfg(any(feature = "cli", feature = "wasm-entry"))]
mod png;
mod raster;
pub mod strips;
mod theme;
pub mod two_heaps;
pub(crate) mod typeset;

pub use drawing::{Figure, Font, HitTarget, LayoutContext};
pub use geometry::{Axis, Grid, Point, Rect};
pub use markers::{Ring, Swatch};
pub(crate) use metrics::Face;
pub use paint::{CanvasText, DPI, EXPORT_MARGIN, Layer, PaintTarget, SUBPIXELS_PER_PIXEL};
pub use palette::{Colouring, OUTCOME_LABELS, Palette, build_outcome_legend};
pub use raster::BLANK_CELL;
pub use theme::{Rgb, Theme, rgb, sample_gradient};
