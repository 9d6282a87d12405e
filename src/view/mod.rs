//! The page's state, independent of the browser.
//!
//! Controls and links send key-value pairs, and canvases send [`Pointer`] and [`Keystroke`] events.
//! [`App`] parses each pair into a typed action and applies it to its receiver. It renders a
//! [`Frame`] of HTML, and a figure for each [`Canvas`].

mod action;
mod app;
mod conjectures;
mod context;
mod controls;
mod export;
mod family;
mod fields;
mod gesture;
mod html;
mod link;
mod play;
mod plot;
mod strips;
mod two_heaps;
mod viewport;
mod views;

pub use app::{App, Frame};
pub use conjectures::{ProofFile, sweep_layer};
pub use export::{ExportFile, FileContent, Format};
pub use gesture::{Canvas, Keystroke, Pointer};
pub use plot::{Plot, PlotError};
pub use strips::Panel;
