//! A one-dimensional viewport.

use crate::game::MAX_HEAP;
use std::ops::Range;

/// The limits of a [`Viewport`], in cells.
#[derive(Clone, Copy, Debug)]
pub struct ViewportBounds {
    /// The length of the full range, which "fit" displays.
    pub full_len: u64,
    /// The initial visible length.
    pub initial_len: u64,
    /// The number of cells whose values are known.
    pub known_len: u64,
    /// The minimum visible length when zoomed in.
    pub min_visible_len: u64,
    /// The maximum visible length.
    pub max_visible_len: u64,
}

impl ViewportBounds {
    /// The number of cells that panning can reach.
    pub fn reachable_len(self) -> u64 {
        self.known_len.clamp(1, MAX_HEAP + 1)
    }
}

/// The visible range of cells. It is stored as requested and clamped only when read, since a link
/// sets it before the game is analysed.
#[derive(Clone, Debug, Default)]
pub struct Viewport {
    /// `None` for the initial view and for the full range, which both depend on the game.
    requested: Option<Range<u64>>,
    shows_all: bool,
    /// The accumulated fractions of a cell from small gestures: offset, then length.
    remainder: (f64, f64),
}

impl Viewport {
    pub fn from_range(cells: Range<u64>) -> Self {
        Self { requested: Some(cells), ..Self::default() }
    }

    /// A viewport on the full range, whatever the initial view is.
    pub fn full_range() -> Self {
        Self { shows_all: true, ..Self::default() }
    }

    /// A viewport on the full range. It is the default viewport if possible, which keeps links
    /// short.
    pub fn fitted(bounds: ViewportBounds) -> Self {
        Self { shows_all: bounds.initial_len != bounds.full_len, ..Self::default() }
    }

    /// Formats the viewport as a link value.
    pub fn to_field_value(&self) -> String {
        match &self.requested {
            Some(requested) => format!("{}-{}", requested.start, requested.end - 1),
            None if self.shows_all => "all".into(),
            None => String::new(),
        }
    }

    /// A viewport on `count` cells centred on `x`.
    ///
    /// # Panics
    ///
    /// In debug builds, if `count` exceeds `MAX_HEAP + 1`.
    pub fn centred_on(x: u64, count: u64) -> Self {
        let start = x.saturating_sub(count / 2).min(MAX_HEAP + 1 - count);
        Self::from_range(start..start + count)
    }

    /// Whether it was neither zoomed nor panned.
    pub fn is_default(&self) -> bool {
        self.requested.is_none() && !self.shows_all
    }

    pub fn requested(&self) -> Option<&Range<u64>> {
        self.requested.as_ref()
    }

    pub fn visible_cells(&self, bounds: ViewportBounds) -> Range<u64> {
        let Some(requested) = &self.requested else {
            return 0..if self.shows_all {
                bounds.full_len.min(bounds.max_visible_len)
            } else {
                bounds.initial_len
            };
        };
        let end = bounds.reachable_len();
        let count = (requested.end - requested.start).min(end).min(bounds.max_visible_len);
        let start = requested.start.min(end - count);
        start..start + count
    }

    /// Pans rightward by `fraction` of the visible length.
    pub fn pan(&mut self, fraction: f64, bounds: ViewportBounds) {
        let cells = self.visible_cells(bounds);
        if fraction != 0.0
            && (self.requested.is_some() || cells.end < bounds.full_len && fraction > 0.0)
        {
            let count = cells.end - cells.start;
            self.shift(cells.start, fraction * count as f64, count, bounds);
        }
    }

    /// Zooms by `factor` about `anchor`, a fraction of the visible length.
    pub fn zoom(&mut self, factor: f64, anchor: f64, bounds: ViewportBounds) {
        let cells = self.visible_cells(bounds);
        let previous_count = cells.end - cells.start;
        let exact_count = ((previous_count as f64 + self.remainder.1) / factor)
            .max(bounds.min_visible_len.min(previous_count) as f64);
        let exact_count = exact_count.min(bounds.max_visible_len as f64);
        // Zooming out must keep every visible cell visible, so it snaps to the full range only from
        // inside it.
        let is_within_full_range = cells.end <= bounds.full_len;
        if factor < 1.0 && is_within_full_range && exact_count >= bounds.full_len as f64 {
            *self = Self::fitted(bounds);
            return;
        }
        let exact_count = exact_count.min(bounds.reachable_len() as f64);
        let count = (exact_count.round() as u64).max(1);
        self.remainder.1 = exact_count - count as f64;
        self.shift(cells.start, (previous_count as f64 - count as f64) * anchor, count, bounds);
        // A viewport inside the full range stays inside it.
        if is_within_full_range {
            let start = self.visible_cells(bounds).start.min(bounds.full_len.saturating_sub(count));
            self.requested = Some(start..start + count);
        }
    }

    /// Pans by the minimum distance that makes cell `x` visible.
    pub fn scroll_into_view(&mut self, x: u64, bounds: ViewportBounds) {
        let cells = self.visible_cells(bounds);
        if !cells.contains(&x) {
            let count = cells.end - cells.start;
            let start = if x < cells.start { x } else { x + 1 - count };
            *self = Self::from_range(start..start + count);
        }
    }

    fn shift(&mut self, start: u64, offset: f64, count: u64, bounds: ViewportBounds) {
        let offset = offset + self.remainder.0;
        self.remainder.0 = offset - offset.round();
        let start = start.saturating_add_signed(offset.round() as i64).min(MAX_HEAP);
        self.requested = Some(start..start + count);
        self.requested = Some(self.visible_cells(bounds));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOUNDS: ViewportBounds = ViewportBounds {
        full_len: 200,
        initial_len: 200,
        known_len: u64::MAX,
        min_visible_len: 8,
        max_visible_len: u64::MAX,
    };

    #[test]
    fn zoom_preserves_anchor_and_snaps_to_full_range() {
        let mut viewport = Viewport::default();
        viewport.zoom(4.0, 0.5, BOUNDS);
        assert_eq!(viewport.visible_cells(BOUNDS), 75..125);
        viewport.zoom(0.2, 0.0, BOUNDS);
        assert_eq!(viewport.requested(), None);
    }

    #[test]
    fn zoom_out_beyond_full_range_keeps_visible_cells() {
        for x in [190, 1000, MAX_HEAP] {
            let mut viewport = Viewport::centred_on(x, 64);
            for _ in 0..70 {
                let before = viewport.visible_cells(BOUNDS);
                viewport.zoom(0.5, 0.5, BOUNDS);
                let after = viewport.visible_cells(BOUNDS);
                assert!(after.start <= before.start && after.contains(&x), "{before:?}, {after:?}");
            }
        }
    }

    #[test]
    fn fractional_gestures_accumulate() {
        let mut viewport = Viewport::from_range(10..20);
        (0..100).for_each(|_| viewport.pan(0.005, BOUNDS));
        assert_eq!(viewport.visible_cells(BOUNDS), 15..25);
        (0..70).for_each(|_| viewport.zoom(0.99, 0.0, BOUNDS));
        assert_eq!(viewport.visible_cells(BOUNDS), 15..35);
    }

    #[test]
    fn viewport_is_clamped_to_known_len() {
        let viewport = Viewport::centred_on(MAX_HEAP, 10);
        assert_eq!(viewport.visible_cells(BOUNDS), MAX_HEAP - 9..MAX_HEAP + 1);
        assert_eq!(
            viewport.visible_cells(ViewportBounds { full_len: 50, known_len: 50, ..BOUNDS }),
            40..50
        );
    }
}
