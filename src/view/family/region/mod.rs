//! The region around the requested game, which the Family view displays in place of a theorem in
//! one parameter.

mod exports;
mod map;
mod solver;
mod statement;

use super::collapsible::ExpandedParts;
use crate::figure::Figure;
use crate::game::{Bindings, Family, PassRule};
use crate::theory::region::{RegionDerivation, RegionQuestion, RegionTheorem};
use crate::view::context::ViewContext;
use crate::view::controls::Controls;
use crate::view::gesture::{Gesture, GestureResponse};
use map::RegionMap;
use maud::Markup;
use statement::RegionStatement;

/// Most derivations end within this many slices, so that the first frame has the theorem. After that
/// frame, the next one waits for the map.
const FIRST_STEP_SLICE_COUNT: usize = 8;

/// The inputs that a region depends on.
#[derive(Clone, PartialEq)]
struct Request {
    family: Family,
    bindings: Bindings,
    pass_rule: PassRule,
}

impl Request {
    fn new(controls: &Controls) -> Self {
        let (family, bindings) = (controls.family().clone(), controls.bindings());
        Self { family, bindings, pass_rule: controls.pass_rule }
    }
}

/// A checked theorem and its sentences, which are formatted once instead of in every frame.
struct Region {
    theorem: RegionTheorem,
    statement: RegionStatement,
}

#[derive(Default)]
pub struct RegionPanel {
    request: Option<Request>,
    derivation: Option<RegionDerivation>,
    /// The latest region, or the reason why there is none. While `derivation` runs, it belongs to an
    /// earlier request.
    outcome: Option<Result<Region, String>>,
    /// `None` unless the game has three moves that fit on a map.
    map: Option<RegionMap>,
    /// Decides whether long words are displayed and exported.
    expanded_parts: ExpandedParts,
}

impl RegionPanel {
    /// Runs one slice, or [`FIRST_STEP_SLICE_COUNT`] for a new request. Returns whether work remains.
    pub fn step(&mut self, controls: &Controls, expanded_parts: ExpandedParts) -> bool {
        self.expanded_parts = expanded_parts;
        let (request, mut slice_count) = (Request::new(controls), 1);
        if self.request.as_ref() != Some(&request) {
            self.start_derivation(request, controls);
            slice_count = FIRST_STEP_SLICE_COUNT;
        }
        let Some(derivation) = &mut self.derivation else {
            return self.map.as_mut().is_some_and(|map| map.grades.step());
        };
        if let Some(result) = (0..slice_count).find_map(|_| derivation.step()) {
            if let (Some(map), Ok(theorem)) = (&mut self.map, &result) {
                map.trace_outline(theorem.claim());
            }
            let region =
                result.map(|theorem| Region { statement: RegionStatement::new(&theorem), theorem });
            (self.derivation, self.outcome) =
                (None, Some(region.map_err(|error| error.to_string())));
        }
        true
    }

    fn start_derivation(&mut self, request: Request, controls: &Controls) {
        let previous_map = self.map.take();
        self.derivation = None;
        match RegionQuestion::new(&request.family, &request.bindings, request.pass_rule) {
            Ok(question) => {
                self.map = map::find_triple(controls)
                    .map(|triple| RegionMap::new(triple, &request.family, &question, previous_map));
                self.derivation = Some(RegionDerivation::new(question));
            }
            Err(error) => self.outcome = Some(Err(error.to_string())),
        }
        self.request = Some(request);
    }

    /// Renders the panel's slots, which are empty until it has a request.
    pub fn render_slots(&self, context: ViewContext) -> [(&'static str, Markup); 3] {
        let has_request = self.request.is_some();
        [
            ("region", has_request.then(|| self.render_statement(context))),
            ("region-caption", self.map.as_ref().map(|map| maud::html! { (map.format_caption()) })),
            ("single-game", has_request.then(|| statement::render_single_game(context))),
        ]
        .map(|(id, markup)| (id, markup.unwrap_or_default()))
    }

    pub fn draw_map(&self, figure: &mut Figure) {
        if let Some(map) = &self.map {
            map.draw(figure, map.cursor);
        }
    }

    pub fn handle_gesture(&mut self, gesture: Gesture) -> GestureResponse {
        let response = self.map.as_mut().and_then(|map| map.handle_gesture(gesture));
        response.unwrap_or(GestureResponse::Ignored)
    }
}
