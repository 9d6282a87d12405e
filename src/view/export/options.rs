//! The options that all exported figures share.

use crate::figure::{Colouring, DPI, EXPORT_MARGIN, Figure, LayoutContext, Theme};
use crate::view::fields::{
    CHECKBOX_CHOICES, Field, ParseResult, get_choice_name, make_field, parse_choice,
    parse_number_in_range,
};
use std::ops::RangeInclusive;

/// The valid widths of an exported figure, in dots.
pub const EXPORT_WIDTH_RANGE: RangeInclusive<u64> = 900..=12_000;
/// Layout units per inch. At this density the smallest labels print at about 7 points.
const UNITS_PER_INCH: f64 = 120.0;

const COLOURING_CHOICES: &[(&str, Colouring)] =
    &[("value", Colouring::Value), ("outcome", Colouring::Outcome)];

/// A change to the [`ExportOptions`].
pub enum ExportAction {
    Width(u64),
    Grey(bool),
    Title(bool),
    Colouring(Colouring),
}

impl ExportAction {
    pub fn parse(key: &str, value: &str) -> ParseResult<Self> {
        Ok(Some(match key {
            "width" => {
                Self::Width(parse_number_in_range(key, value, EXPORT_WIDTH_RANGE, " pixels")?)
            }
            "grey" => Self::Grey(parse_choice(key, value, CHECKBOX_CHOICES)?),
            "title" => Self::Title(parse_choice(key, value, CHECKBOX_CHOICES)?),
            "colour" => Self::Colouring(parse_choice(key, value, COLOURING_CHOICES)?),
            _ => return Ok(None),
        }))
    }
}

pub struct ExportOptions {
    pub width: u64,
    pub grey: bool,
    pub title: bool,
    /// Unlike the other options, this also applies on screen.
    pub colouring: Colouring,
}

impl Default for ExportOptions {
    /// Seven inches: the full width of a two-column page.
    fn default() -> Self {
        Self { width: 7 * u64::from(DPI), grey: false, title: true, colouring: Colouring::Value }
    }
}

impl ExportOptions {
    pub fn apply_action(&mut self, action: ExportAction) {
        match action {
            ExportAction::Width(width) => self.width = width,
            ExportAction::Grey(grey) => self.grey = grey,
            ExportAction::Title(title) => self.title = title,
            ExportAction::Colouring(colouring) => self.colouring = colouring,
        }
    }

    pub fn collect_fields(&self) -> Vec<Field> {
        vec![
            make_field("width", self.width),
            make_field("grey", get_choice_name(self.grey, CHECKBOX_CHOICES)),
            make_field("title", get_choice_name(self.title, CHECKBOX_CHOICES)),
            make_field("colour", get_choice_name(self.colouring, COLOURING_CHOICES)),
        ]
    }

    /// Returns a file name suffix for each option that differs from its default.
    pub fn format_file_suffixes(&self) -> Vec<String> {
        let mut suffixes = Vec::new();
        suffixes.extend((self.colouring == Colouring::Outcome).then(|| "outcomes".into()));
        suffixes.extend(self.grey.then(|| "grey".into()));
        suffixes.extend((!self.title).then(|| "no-title".into()));
        suffixes.extend((self.width != Self::default().width).then(|| format!("{}px", self.width)));
        suffixes
    }

    /// Formats the figure's printed width in millimetres.
    pub fn format_printed_width(&self) -> String {
        let millimetres = self.width * 254 / u64::from(10 * DPI);
        format!("{millimetres} mm at {DPI} dpi")
    }

    /// Creates an empty figure with these options' width, theme and choice of title.
    pub fn create_figure(&self) -> Figure {
        let pixel_ratio = f64::from(DPI) / UNITS_PER_INCH;
        let width = (self.width - u64::from(2 * EXPORT_MARGIN)) as f64 / pixel_ratio;
        let theme = if self.grey { &Theme::GREY } else { &Theme::LIGHT };
        let mut figure = Figure::new(LayoutContext { width, pixel_ratio, theme });
        figure.has_title = self.title;
        figure
    }
}
