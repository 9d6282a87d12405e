//! The shared state that views read.

use super::controls::{Controls, Deriver, DisplayedGame};
use crate::figure::{Colouring, Theme};
use crate::theory::Section;
/// The window width in CSS pixels that applies until a browser reports one.
pub const DEFAULT_WINDOW_WIDTH: f64 = 1200.0;

/// The requested game, the displayed game, the family's derivation, and the display settings.
#[derive(Clone, Copy)]
pub struct ViewContext<'a> {
    pub controls: &'a Controls,
    pub displayed: &'a DisplayedGame,
    pub deriver: &'a Deriver,
    pub colouring: Colouring,
    pub theme: &'static Theme,
    /// The width of the window, in CSS pixels.
    pub window_width: f64,
}

impl<'a> ViewContext<'a> {
    pub fn new(
        controls: &'a Controls,
        colouring: Colouring,
        theme: &'static Theme,
        window_width: f64,
    ) -> Self {
        let (displayed, deriver) = (controls.displayed(), &controls.deriver);
        Self { controls, displayed, deriver, colouring, theme, window_width }
    }

    /// The displayed game's sections for the current colouring.
    pub fn sections(&self) -> &'a [Section] {
        self.displayed.get_sections(self.colouring)
    }
}
