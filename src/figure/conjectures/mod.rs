//! Figures for the conjectures: the map of triples, the strip of one triple, the sweep chart, and
//! the grids of Conjecture 3.

mod grid;
mod map;
mod outline;
mod region;
mod strip;
mod sweep_chart;

pub use grid::{draw_grid, draw_grid_legend};
pub use map::{
    MAX_MAP_S3, draw_map, find_grade_colour, format_grade, format_map_title, format_sum,
};
pub use outline::{CellEdge, trace_outline};
pub use region::draw_region_map;
pub use strip::draw_strip;
pub use sweep_chart::draw_sweep_chart;
