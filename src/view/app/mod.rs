//! The state of the whole page. It dispatches actions to the controls and the views.

/// Builds the [`ViewContext`] of `$app`. Unlike a method, it leaves `$app.views` free to be
/// borrowed mutably.
macro_rules! view_context {
    ($app:expr) => {
        $crate::view::context::ViewContext::new(
            &$app.controls,
            $app.export_options.colouring,
            $app.theme,
            $app.window_width,
        )
    };
}

mod canvases;
mod exports;
mod frame;

pub use frame::Frame;

use super::action::Action;
use super::context::{DEFAULT_WINDOW_WIDTH, ViewContext};
use super::controls::{Controls, ControlsAction, DisplayedGame};
use super::export::ExportOptions;
use super::fields::{Field, make_field};
use super::gesture::Canvas;
use super::link;
use super::views::{ViewId, Views};
use crate::figure::{Figure, Theme};
use crate::theory::conjectures::Tally;
use std::collections::BTreeMap;

/// The keys that count as a navigation, and so add an entry to the browser's history.
const NAVIGATION_KEYS: &[&str] =
    &["view", "example", "follow", "go", "go-0", "go-1", "next", "previous"];

/// The page's state.
pub struct App {
    controls: Controls,
    views: Views,
    active_view: ViewId,
    export_options: ExportOptions,
    /// A message for the user, such as the reason why the last input was rejected.
    notice: Option<String>,
    /// Whether the rejected input was a setting, in which case an export would not match the
    /// controls.
    is_setting_rejected: bool,
    /// The link of the state before the last navigation.
    navigation_origin: Option<String>,
    theme: &'static Theme,
    window_width: f64,
    /// Each canvas's last figure and the height down to which it was painted, for hit testing and
    /// to skip redraws.
    drawn_figures: BTreeMap<Canvas, (Figure, f64)>,
}

impl Default for App {
    fn default() -> Self {
        Self {
            controls: Controls::with_displayed_game(DisplayedGame::default()),
            views: Views::default(),
            active_view: ViewId::default(),
            export_options: ExportOptions::default(),
            notice: None,
            is_setting_rejected: false,
            navigation_origin: None,
            theme: &Theme::LIGHT,
            window_width: DEFAULT_WINDOW_WIDTH,
            drawn_figures: BTreeMap::new(),
        }
    }
}

impl App {
    /// Sets the colour theme and the window's `width` in CSS pixels.
    pub fn set_display(&mut self, theme: &'static Theme, width: f64) {
        (self.theme, self.window_width) = (theme, width);
    }

    /// Parses and applies one field. The error is the reason for rejecting it.
    fn try_set_field(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.apply_action(Action::parse(key, value, &self.controls)?)
    }

    fn apply_action(&mut self, action: Action) -> Result<(), String> {
        match action {
            Action::SelectView(view) => self.active_view = view,
            Action::DismissNotice => self.notice = None,
            Action::Controls(action) => self.apply_controls_action(action),
            Action::Export(action) => self.export_options.apply_action(action),
            Action::Strips(action) => {
                self.views.strips.apply_action(action, view_context!(self))?
            }
            Action::Family(action) => self.views.family.apply_action(action),
            Action::TwoHeaps(action) => {
                self.views.two_heaps.apply_action(action, view_context!(self))
            }
            Action::Conjectures(action) => self.views.conjectures.apply_action(action),
            Action::Play(action) => self.views.play.apply_action(action, view_context!(self))?,
        }
        Ok(())
    }

    fn apply_controls_action(&mut self, action: ControlsAction) {
        let is_example = matches!(action, ControlsAction::LoadExample(_));
        let previous_family = self.controls.family().clone();
        self.controls.apply_action(action);
        if is_example || *self.controls.family() != previous_family {
            self.views.handle_family_change();
        }
    }

    /// Applies one key and its value. For the key `follow`, `value` is a link whose fields are all
    /// applied. If the input is rejected, the next frame shows the reason.
    pub fn set_field(&mut self, key: &str, value: &str) {
        if NAVIGATION_KEYS.contains(&key) {
            self.navigation_origin = Some(self.encode_link());
        }
        self.notice = match key {
            "follow" => link::decode(value).and_then(|fields| self.apply_fields(&fields)).err(),
            _ => self.try_set_field(key, value).err(),
        };
        self.is_setting_rejected =
            self.notice.is_some() && self.collect_fields().iter().any(|field| field.0 == key);
    }

    /// If there was a navigation since the last call, returns the link of the state before it.
    pub fn take_navigation_origin(&mut self) -> Option<String> {
        self.navigation_origin.take()
    }

    fn apply_fields(&mut self, fields: &[Field]) -> Result<(), String> {
        fields.iter().try_for_each(|(key, value)| self.try_set_field(key, value))
    }

    /// Restores the state from a link's `fragment`. Invalid fields are skipped and reported in the
    /// next frame.
    pub fn open_link(&mut self, fragment: &str) {
        self.controls.reset();
        // The views are reset field by field, so that they keep their computed results.
        self.apply_fields(&self.collect_default_settings()).expect("the defaults are valid");
        let errors = match link::decode(fragment) {
            Ok(fields) => fields
                .iter()
                .filter_map(|(key, value)| self.try_set_field(key, value).err())
                .collect(),
            Err(error) => vec![error],
        };
        let errors = errors[..errors.len().min(3)].join("; ");
        self.set_notice(if errors.is_empty() {
            errors
        } else {
            format!("Part of the link was left out: {errors}")
        });
    }

    /// Returns the URL fragment that restores the current state.
    pub fn encode_link(&self) -> String {
        self.encode_link_with_game(self.controls.collect_fields())
    }

    /// Encodes `game_fields` and the current settings as a link.
    fn encode_link_with_game(&self, game_fields: Vec<Field>) -> String {
        let defaults = [Controls::default_fields(), self.collect_default_settings()].concat();
        link::encode_non_default([game_fields, self.collect_current_settings()].concat(), &defaults)
    }

    /// Returns every link key with its current value.
    fn collect_fields(&self) -> Vec<Field> {
        [self.controls.collect_fields(), self.collect_current_settings()].concat()
    }

    fn collect_current_settings(&self) -> Vec<Field> {
        collect_settings(&self.views, self.active_view, &self.export_options, view_context!(self))
    }

    fn collect_default_settings(&self) -> Vec<Field> {
        let (views, options) = (Views::default(), ExportOptions::default());
        collect_settings(&views, ViewId::default(), &options, view_context!(self))
    }

    /// Runs pending computations for about a millisecond. Returns whether work remains.
    pub fn step(&mut self) -> bool {
        self.controls.step() | self.views.get_mut(self.active_view).step(view_context!(self))
    }

    /// The values of s3 that workers should pass to [`sweep_layer`](super::sweep_layer), in order
    /// of priority.
    pub fn pending_sweep_layers(&self) -> Vec<u32> {
        match self.active_view {
            ViewId::Conjectures => self.views.conjectures.sweep.pending_layers(),
            _ => Vec::new(),
        }
    }

    /// Stores a worker's `tally` for `s3`, whichever view is active.
    ///
    /// # Panics
    ///
    /// If `s3` exceeds 500, the maximum that [`pending_sweep_layers`](Self::pending_sweep_layers)
    /// returns.
    pub fn store_sweep_layer(&mut self, s3: u32, tally: Tally) {
        self.views.conjectures.sweep.layers[s3 as usize] = tally;
    }

    /// Shows `message` until the next input. An empty `message` clears the notice.
    pub fn set_notice(&mut self, message: String) {
        self.notice = Some(message).filter(|message| !message.is_empty());
        self.is_setting_rejected = false;
    }
}

/// Returns the fields that do not belong to the game's controls.
fn collect_settings(
    views: &Views,
    active_view: ViewId,
    options: &ExportOptions,
    context: ViewContext,
) -> Vec<Field> {
    let mut fields = vec![make_field("view", active_view.name())];
    fields.extend(ViewId::ALL.into_iter().flat_map(|id| views.get(id).collect_fields(context)));
    fields.extend(options.collect_fields());
    fields
}
