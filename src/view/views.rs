//! The page's tabs: the [`View`] trait, and the set of all views.

use super::conjectures::ConjecturesView;
use super::context::ViewContext;
use super::controls::Controls;
use super::export::Exporter;
use super::family::FamilyView;
use super::fields::{Field, MenuHtml};
use super::gesture::{Canvas, Gesture, GestureResponse};
use super::play::PlayView;
use super::strips::StripsView;
use super::two_heaps::TwoHeapsView;
use crate::figure::Figure;
use maud::Markup;

/// One tab of the page. The names of its keys, slots and canvases are unique across views.
pub trait View {
    /// Returns the view's state as fields that its action parser accepts.
    fn collect_fields(&self, context: ViewContext) -> Vec<Field>;

    /// Renders the options of the view's menus.
    fn render_menus(&self) -> Vec<MenuHtml>;

    /// Returns the values of progress bars and controls that links do not store.
    fn collect_transient_fields(&self, _: ViewContext) -> Vec<Field> {
        Vec::new()
    }

    /// Runs for about a millisecond, while the view is active. Returns whether work remains.
    fn step(&mut self, _: ViewContext) -> bool {
        false
    }

    /// Renders the HTML of the view's slots, by element id.
    fn render_slots(&self, context: ViewContext) -> Vec<(&'static str, Markup)>;

    /// Draws `canvas` if it belongs to this view. A `figure` of height 0 hides the canvas.
    fn draw_canvas(&self, canvas: Canvas, figure: &mut Figure, context: ViewContext);

    fn handle_gesture(
        &mut self,
        canvas: Canvas,
        gesture: Gesture,
        context: ViewContext,
    ) -> GestureResponse;
}

/// Identifies a view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ViewId {
    #[default]
    Strips,
    Family,
    TwoHeaps,
    Conjectures,
    Play,
}

impl ViewId {
    /// All views, in tab order.
    pub const ALL: [Self; 5] =
        [Self::Strips, Self::Family, Self::TwoHeaps, Self::Conjectures, Self::Play];

    /// The value of the link key `view`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Strips => "strips",
            Self::Family => "family",
            Self::TwoHeaps => "two-heaps",
            Self::Conjectures => "conjectures",
            Self::Play => "play",
        }
    }

    /// The label of the view's tab.
    pub fn title(self) -> &'static str {
        match self {
            Self::Strips => "Strips",
            Self::Family => "Family",
            Self::TwoHeaps => "Two heaps",
            Self::Conjectures => "Conjectures",
            Self::Play => "Play",
        }
    }
}

/// The state of every view.
#[derive(Default)]
pub struct Views {
    pub strips: StripsView,
    pub family: FamilyView,
    pub two_heaps: TwoHeapsView,
    pub conjectures: ConjecturesView,
    pub play: PlayView,
}

impl Views {
    pub fn get(&self, id: ViewId) -> &dyn View {
        match id {
            ViewId::Strips => &self.strips,
            ViewId::Family => &self.family,
            ViewId::TwoHeaps => &self.two_heaps,
            ViewId::Conjectures => &self.conjectures,
            ViewId::Play => &self.play,
        }
    }

    pub fn get_mut(&mut self, id: ViewId) -> &mut dyn View {
        match id {
            ViewId::Strips => &mut self.strips,
            ViewId::Family => &mut self.family,
            ViewId::TwoHeaps => &mut self.two_heaps,
            ViewId::Conjectures => &mut self.conjectures,
            ViewId::Play => &mut self.play,
        }
    }

    pub fn get_exporter(&self, id: ViewId, controls: &Controls) -> &dyn Exporter {
        match id {
            ViewId::Strips => &self.strips,
            ViewId::Family if controls.is_region_requested() => &self.family.region,
            ViewId::Family => &self.family,
            ViewId::TwoHeaps => &self.two_heaps,
            ViewId::Conjectures => &self.conjectures,
            ViewId::Play => &self.play,
        }
    }

    /// Clears the viewports and selections that refer to the previous family.
    pub fn handle_family_change(&mut self) {
        self.strips.handle_family_change();
        self.family.handle_family_change();
    }
}
