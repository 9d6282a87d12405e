//! Viewports: the visible cells of a line or a grid, with zooming and panning.

mod grid;
mod heaps;
mod line;

pub use grid::{GridBounds, GridViewport};
pub use heaps::{get_relative_position, parse_heap_range, parse_viewport};
pub use line::{Viewport, ViewportBounds};
