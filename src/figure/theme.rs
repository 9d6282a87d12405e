//! Colour themes for light screens, dark screens and greyscale print.

use crate::game::Value;
use std::fmt;

/// An sRGB colour. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

/// Converts `0xrrggbb` to a colour.
pub const fn rgb(hex: u32) -> Rgb {
    Rgb([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8])
}

impl Rgb {
    /// Interpolates linearly from `self` at `t = 0` to `other` at `t = 1`. Other `t` extrapolate.
    pub fn lerp(self, other: Self, t: f64) -> Self {
        let lerp_channel = |i: usize| f64::from(self.0[i]) * (1.0 - t) + f64::from(other.0[i]) * t;
        Self([0, 1, 2].map(|i| lerp_channel(i).round() as u8))
    }

    /// Returns black or white, whichever has more contrast with this colour.
    pub fn contrast_colour(self) -> Self {
        let [r, g, b] = self.0.map(|channel| (f64::from(channel) / 255.0).powi(2));
        // Compare the approximate luminance with the level at which black and white contrast
        // equally.
        rgb(if 0.2126 * r + 0.7152 * g + 0.0722 * b > 0.205 { 0 } else { 0xffffff })
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

/// Returns the colour at `t`, clamped to 0..=1, of the gradient through equally spaced `stops`.
///
/// # Panics
///
/// If there are fewer than two `stops`.
pub fn sample_gradient(stops: &[Rgb], t: f64) -> Rgb {
    let position = t.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let i = (position as usize).min(stops.len() - 2);
    stops[i].lerp(stops[i + 1], position - i as f64)
}

/// The colours of a figure, by their role.
#[derive(Debug, PartialEq)]
pub struct Theme {
    pub background: Rgb,
    pub foreground: Rgb,
    /// Secondary text and thin lines.
    pub muted: Rgb,
    /// The background of regions that are neither pre-period nor loop.
    pub neutral_highlight: Rgb,
    /// The background of the pre-period.
    pub preperiod_highlight: Rgb,
    /// The background of the loop.
    pub loop_highlight: Rgb,
    pub mismatch: Rgb,
    /// The options x − s of the selected cell.
    pub option: Rgb,
    /// The successors x + s of the selected cell.
    pub successor: Rgb,
    /// The value 0, which determines the outcome and is therefore always the darkest.
    zero: Rgb,
    /// All nonzero values, when colouring by outcome.
    nonzero: Rgb,
    /// The values 1, 2, …, if there is a hue for each.
    hues: &'static [Rgb],
    /// A gradient from dark to light, used if there are more nonzero values than `hues`.
    pub gradient_stops: &'static [Rgb],
}

impl Theme {
    pub const LIGHT: Self = Self {
        background: rgb(0xffffff),
        foreground: rgb(0x17202e),
        muted: rgb(0x566174),
        neutral_highlight: rgb(0xf2f4f7),
        preperiod_highlight: rgb(0xfcefea),
        loop_highlight: rgb(0xe2f3ec),
        mismatch: rgb(0xc8102e),
        option: rgb(0x00856f),
        successor: rgb(0xc2188f),
        zero: rgb(0x1c3559),
        nonzero: rgb(0xf0d6a0),
        hues: &[
            rgb(0x86bde6),
            rgb(0xf7dc6f),
            rgb(0xe08a2c),
            rgb(0x8a4fa8),
            rgb(0x2f8f6b),
            rgb(0x6b3f1d),
            rgb(0xf9d9ec),
        ],
        gradient_stops: &[
            rgb(0x3f5ba9),
            rgb(0x2a93a5),
            rgb(0x58bd7a),
            rgb(0xb9d74a),
            rgb(0xfbe86a),
        ],
    };

    pub const DARK: Self = Self {
        background: rgb(0x171c26),
        foreground: rgb(0xe8ecf3),
        muted: rgb(0xa3adbe),
        neutral_highlight: rgb(0x202734),
        preperiod_highlight: rgb(0x33272a),
        loop_highlight: rgb(0x1a312d),
        mismatch: rgb(0xff7583),
        option: rgb(0x3fe0bd),
        successor: rgb(0xff8ad8),
        zero: rgb(0x28497c),
        ..Self::LIGHT
    };

    pub const GREY: Self = Self {
        background: rgb(0xffffff),
        foreground: rgb(0),
        muted: rgb(0x404040),
        neutral_highlight: rgb(0xf8f8f8),
        preperiod_highlight: rgb(0xfdfdfd),
        loop_highlight: rgb(0xefefef),
        mismatch: rgb(0),
        option: rgb(0),
        successor: rgb(0),
        zero: rgb(0),
        nonzero: rgb(0xd4d4d4),
        hues: &[],
        // Ends before white, so that the maximum value is visible on paper and on highlights.
        gradient_stops: &[rgb(0x4a4a4a), rgb(0xd4d4d4)],
    };

    /// Returns the colours for "holds", "holds on the loop only" and "fails", which also differ in
    /// lightness.
    pub fn grade_colours(&self) -> [Rgb; 3] {
        let hues = self.value_colours(5);
        // "Fails" is the darkest in every theme.
        if *self == Self::GREY { [hues[4], hues[3], hues[1]] } else { [hues[1], hues[2], hues[4]] }
    }

    /// Returns five colours for unordered categories. The last, for "none", is the darkest.
    pub fn categorical_colours(&self) -> [Rgb; 5] {
        if *self == Self::GREY {
            [0xe0e0e0, 0xb4b4b4, 0x848484, 0x545454, 0x181818].map(rgb)
        } else {
            [0, 1, 2, 4, 5].map(|i| self.hues[i])
        }
    }

    /// Returns colours for `count` ordered classes, along the spectrum or, in greyscale, from dark
    /// to light. They alternate darker and lighter, so that adjacent classes differ for any
    /// `count`.
    pub fn ordinal_colours(&self, count: usize) -> Vec<Rgb> {
        const SPECTRUM: [Rgb; 7] = [
            rgb(0x7a4fc0),
            rgb(0x3f6fd0),
            rgb(0x22a7c0),
            rgb(0x3fae62),
            rgb(0xe8cf3a),
            rgb(0xee8a2c),
            rgb(0xd23c4b),
        ];
        let (hues, darkening, lightening) = if *self == Self::GREY {
            (self.gradient_stops, 0.5, 0.45)
        } else {
            (&SPECTRUM[..], 0.2, 0.55)
        };
        let class_colour = |i: usize| {
            let hue = sample_gradient(hues, i as f64 / (count - 1).max(1) as f64);
            if i.is_multiple_of(2) {
                hue.lerp(rgb(0), darkening)
            } else {
                hue.lerp(rgb(0xffffff), lightening)
            }
        };
        (0..count).map(class_colour).collect()
    }

    /// Returns the colours of P-positions and of N-positions.
    pub fn outcome_colours(&self) -> [Rgb; 2] {
        [self.zero, self.nonzero]
    }

    /// Returns a colour for each value in `0..=max_value`.
    pub fn value_colours(&self, max_value: Value) -> Vec<Rgb> {
        let max_value = usize::from(max_value);
        let colour = |i: usize| match self.hues.get(..max_value) {
            Some(hues) => hues[i],
            None => sample_gradient(self.gradient_stops, i as f64 / (max_value - 1).max(1) as f64),
        };
        std::iter::once(self.zero).chain((0..max_value).map(colour)).collect()
    }
}
