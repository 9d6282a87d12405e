//! Figures of the strips of one game: to scale, block by block, and wrapped into rows.

mod arcs;
mod bands;
mod block_labels;
mod folded;
mod highlights;
mod renderer;
mod rows;
mod scale;
mod strip_rows;
mod wrap;

pub use renderer::PlacedBand;
pub use renderer::{
    Arcs, Formulas, Layer, Loop, StripsRenderer, format_formula_and_value, format_formula_or_value,
};
pub use rows::{MAX_VISIBLE_CELLS, VisibleRows};
pub(super) use strip_rows::{draw_strip_name, get_gutter_width};
