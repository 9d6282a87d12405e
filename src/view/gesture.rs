//! The page's canvases, and the pointer and keyboard events on them.

use super::fields::Field;
use crate::figure::{HitTarget, Point};
use serde::Deserialize;

/// A canvas of the page. Its element's id is its name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Canvas {
    Scale,
    Overview,
    Folded,
    Wrapped,
    Members,
    Growth,
    RegionMap,
    Heaps,
    Map,
    OneStrip,
    Shares,
    GridLegend,
    GridA,
    GridB,
    GridC,
    Stones,
    Trail,
}

/// A pointer event, as the browser reports it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pointer {
    Hover,
    Click,
    /// A tap on a touch screen.
    Touch,
    /// A drag rightward and downward, in CSS pixels.
    Drag(f64, f64),
    /// A zoom by this magnification factor.
    Zoom(f64),
}

/// A key that canvases handle, deserialised from its DOM name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Keystroke {
    ArrowLeft,
    ArrowRight,
    ArrowUp,
    ArrowDown,
    #[serde(rename = "Shift+ArrowLeft")]
    PanLeft,
    #[serde(rename = "Shift+ArrowRight")]
    PanRight,
    #[serde(rename = "Shift+ArrowUp", alias = "PageUp")]
    PanUp,
    #[serde(rename = "Shift+ArrowDown", alias = "PageDown")]
    PanDown,
    Home,
    End,
    Enter,
    Escape,
    #[serde(rename = "+", alias = "=")]
    ZoomIn,
    #[serde(rename = "-")]
    ZoomOut,
    #[serde(rename = "0", alias = "f")]
    Fit,
    /// Any other key, which is left to the browser.
    #[serde(other)]
    Other,
}

impl Keystroke {
    pub(super) fn to_zoom(self) -> Option<Zoom> {
        match self {
            Self::ZoomIn => Some(Zoom::In),
            Self::ZoomOut => Some(Zoom::Out),
            Self::Fit => Some(Zoom::Fit),
            _ => None,
        }
    }

    /// Returns an arrow key's unit step as `(right, up)`.
    pub(super) fn to_direction(self) -> Option<(i64, i64)> {
        match self {
            Self::ArrowLeft => Some((-1, 0)),
            Self::ArrowRight => Some((1, 0)),
            Self::ArrowUp => Some((0, 1)),
            Self::ArrowDown => Some((0, -1)),
            _ => None,
        }
    }
}

/// The command of a zoom button or key.
#[derive(Clone, Copy, Debug)]
pub(super) enum Zoom {
    In,
    Out,
    Fit,
}

impl Zoom {
    /// The magnification factor, or `None` for [`Fit`](Self::Fit).
    pub fn factor(self) -> Option<f64> {
        match self {
            Self::In => Some(2.0),
            Self::Out => Some(0.5),
            Self::Fit => None,
        }
    }
}

/// The values of the zoom buttons.
pub(super) const ZOOM_CHOICES: &[(&str, Zoom)] =
    &[("in", Zoom::In), ("out", Zoom::Out), ("fit", Zoom::Fit)];

/// A pointer or keyboard event in the coordinates of a canvas's figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    Hover(Option<HitTarget>),
    /// Sent first for a touch, which has no hover. If the view ignores it, as it does when the
    /// target is already selected, a [`Tap`](Self::Tap) follows.
    Select(Option<HitTarget>),
    /// A click, or a touch that did not change the selection.
    Tap(Option<HitTarget>),
    /// A drag by `delta`, in fractions of the cell area's width and height. `target` is under the
    /// pointer.
    Drag {
        delta: Point,
        target: Option<HitTarget>,
    },
    /// A zoom by `factor` about `anchor`, in fractions of the cell area's width and height.
    Zoom {
        factor: f64,
        anchor: Point,
    },
    Key(Keystroke),
}

/// A view's response to a [`Gesture`].
#[derive(Clone, Debug, PartialEq)]
pub(super) enum GestureResponse {
    /// The browser may run its default action, such as scrolling the page.
    Ignored,
    Handled,
    /// The app must apply these fields, which open another view or another game.
    Navigate(Vec<Field>),
}
