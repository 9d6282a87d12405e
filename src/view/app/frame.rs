//! Renders the page's HTML and the values of its controls.

use super::App;
use crate::view::controls::Controls;
use crate::view::export::Format;
use crate::view::fields::make_field;
use crate::view::views::ViewId;
use maud::html;

/// The page's content, except for its canvases.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Frame {
    /// The link name of the active view.
    pub view: String,
    /// Whether the displayed game differs from the game that the controls request.
    pub stale: bool,
    /// Whether the selected rule has no pass, in which case the page hides all text about the pass.
    pub passless: bool,
    /// The HTML for each slot, by element id.
    pub slots: Vec<(&'static str, String)>,
    /// The `<option>` elements of each visible menu, by name.
    pub menus: Vec<(&'static str, String)>,
    /// The value of each control, by name.
    pub fields: Vec<(String, String)>,
    /// The maximum of each parameter slider, by name.
    pub ends: Vec<(String, String)>,
    /// The formats whose export would exceed a limit. The slot `limits` gives the reasons.
    pub disabled: Vec<Format>,
}

impl App {
    /// Renders the page's HTML and collects the values of its controls.
    pub fn render_frame(&self) -> Frame {
        let tabs = html! {
            @for id in ViewId::ALL {
                button name="view" value=(id.name())
                    aria-current=[(id == self.active_view).then_some("page")] { (id.title()) }
            }
        };
        let notice = html! {
            @if let Some(notice) = &self.notice {
                p { (notice) } button name="dismiss" aria-label="Dismiss" { "×" }
            }
        };
        let printed_width = html! { (self.export_options.format_printed_width()) };
        let view = self.views.get(self.active_view);
        let exporter = self.views.get_exporter(self.active_view, &self.controls);
        let find_limit_error =
            |format| Some((format, exporter.find_export_limit_error(format, view_context!(self))?));
        let (disabled, reasons): (_, Vec<_>) =
            Format::ALL.into_iter().filter_map(find_limit_error).unzip();
        let limits = html! { (reasons.join(" ")) };
        let slots = [
            ("tabs", tabs),
            ("notice", notice),
            ("printed-width", printed_width),
            ("limits", limits),
        ];
        let slots = slots
            .into_iter()
            .chain(self.controls.render_slots())
            .chain(view.render_slots(view_context!(self)));

        let mut fields = [
            self.controls.collect_fields(),
            view.collect_fields(view_context!(self)),
            view.collect_transient_fields(view_context!(self)),
            self.export_options.collect_fields(),
        ]
        .concat();
        fields.push(make_field("set", self.controls.input_text()));
        fields.push(make_field("progress", self.controls.search_progress()));
        fields
            .extend(self.controls.iter_sliders().map(|(name, value, _)| make_field(&name, value)));
        let menus = view.render_menus().into_iter().chain([Controls::render_pass_menu()]);
        Frame {
            view: self.active_view.name().into(),
            stale: self.controls.is_stale(),
            passless: !self.controls.pass_rule.has_pass(),
            slots: slots.map(|(id, markup)| (id, markup.into_string())).collect(),
            menus: menus.map(|(key, markup)| (key, markup.into_string())).collect(),
            fields,
            ends: self
                .controls
                .iter_sliders()
                .map(|(name, _, max)| make_field(&name, max))
                .collect(),
            disabled,
        }
    }
}
