//! Figures of a family of games: stacked strips, and a plot of pre-period and period against n.

mod plot;
mod renderer;
mod stack;

pub use renderer::FamilyRenderer;
