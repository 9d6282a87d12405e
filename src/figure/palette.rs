//! Maps values to cell colours and labels: by Grundy value, by outcome, or hidden.

use super::{Rgb, Swatch, Theme};
use crate::game::{Strip, Value};
use crate::sequence::Cycle;
use crate::text::Text;
use crate::theory::Analysis;

/// The letter and the description of each outcome, in the order of [`Theme::outcome_colours`].
pub const OUTCOME_LABELS: [(&str, &str); 2] =
    [("P", "the player to move loses"), ("N", "the player to move wins")];

/// The quantity that cell colours and region highlights represent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, enum_map::Enum)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Colouring {
    /// The Grundy values.
    #[default]
    Value,
    /// Who wins: P where the value is 0, and N elsewhere.
    Outcome,
}

impl Colouring {
    /// Returns the least pre-period and period of this quantity in `strip`, if they are proved.
    pub(crate) fn get_cycle(self, analysis: &Analysis, strip: Strip) -> Option<Cycle> {
        match self {
            Self::Value => analysis.strip(strip).cycle(),
            Self::Outcome => analysis.outcome_cycle(strip),
        }
    }

    /// The noun for the content of one cell.
    pub(crate) fn cell_noun(self) -> &'static str {
        match self {
            Self::Value => "value",
            Self::Outcome => "outcome",
        }
    }

    /// Prefixes `term`, such as "Loop" or "period", with "outcome" where it refers to outcomes. An
    /// unqualified term refers to values.
    pub(crate) fn qualify_term(self, term: &str) -> String {
        match self {
            Self::Value => term.into(),
            Self::Outcome if term.starts_with(|c: char| c.is_ascii_uppercase()) => {
                format!("Outcome {}", term.to_ascii_lowercase())
            }
            Self::Outcome => format!("outcome {term}"),
        }
    }

    /// Returns the label of a cell with `value`.
    pub(crate) fn format_value(self, value: Value) -> String {
        match self {
            Self::Value => value.to_string(),
            Self::Outcome => OUTCOME_LABELS[usize::from(value > 0)].0.into(),
        }
    }
}

/// The colour and the label of each value from 0 to a maximum.
#[derive(Clone, Debug)]
pub struct Palette {
    /// Indexed by value.
    pub colours: Vec<Rgb>,
    /// `None` if the values are hidden.
    colouring: Option<Colouring>,
}

impl Palette {
    pub fn new(colouring: Colouring, theme: &Theme, max_value: Value) -> Self {
        let colours = match colouring {
            Colouring::Value => theme.value_colours(max_value),
            Colouring::Outcome => (0..=max_value)
                .map(|value| theme.outcome_colours()[usize::from(value > 0)])
                .collect(),
        };
        Self { colours, colouring: Some(colouring) }
    }

    /// Creates a palette that hides the values: one colour and no labels.
    pub fn blank(theme: &Theme) -> Self {
        let colour = theme.background.lerp(theme.muted, 0.22);
        Self { colours: vec![colour; usize::from(Value::MAX) + 1], colouring: None }
    }

    /// Returns this palette with each colour blended 80% towards `background`.
    pub fn fade_towards(&self, background: Rgb) -> Self {
        Self { colours: self.colours.iter().map(|c| c.lerp(background, 0.8)).collect(), ..*self }
    }

    /// Returns the colour of a cell with `value`.
    ///
    /// # Panics
    ///
    /// If `value` exceeds the palette's maximum value.
    pub fn get_colour(&self, value: Value) -> Rgb {
        self.colours[usize::from(value)]
    }

    /// Returns the label of a cell with `value`, which is empty if the values are hidden.
    pub fn format_value(&self, value: Value) -> String {
        self.colouring.map(|colouring| colouring.format_value(value)).unwrap_or_default()
    }

    /// The width of the longest label, in digit widths. A letter is slightly wider than a digit.
    pub fn max_label_width(&self) -> f64 {
        match self.colouring {
            Some(Colouring::Value) => (self.colours.len() - 1).to_string().len() as f64,
            Some(Colouring::Outcome) | None => 1.4,
        }
    }
}

/// Returns the legend entries for P- and N-positions.
pub fn build_outcome_legend(theme: &Theme) -> Vec<(Swatch, Text)> {
    let to_entry = |(colour, (letter, meaning)): (Rgb, (&str, &str))| {
        (Swatch::Tile(colour, letter.into()), meaning.into())
    };
    theme.outcome_colours().into_iter().zip(OUTCOME_LABELS).map(to_entry).collect()
}
