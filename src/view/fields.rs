//! Fields, the key-value pairs of controls and links, and parsers for their values.

use crate::game::parse_number;
use maud::{Markup, html};
use std::ops::RangeInclusive;

/// A key and its value.
pub type Field = (String, String);

/// The result of one receiver's action parser: `Ok(None)` if the key belongs to another receiver,
/// and `Err` with the reason if the value is invalid.
pub type ParseResult<T> = Result<Option<T>, String>;

pub fn make_field(key: &str, value: impl ToString) -> Field {
    (key.into(), value.to_string())
}

/// The values of a checkbox.
pub const CHECKBOX_CHOICES: &[(&str, bool)] = &[("on", true), ("off", false)];

/// The increments of a number input's step buttons.
pub const STEP_CHOICES: &[(&str, i64)] = &[("up", 1), ("down", -1)];

/// Returns the choice named `value`, ignoring ASCII case and surrounding whitespace. The error
/// names `key`.
pub fn parse_choice<T: Copy>(key: &str, value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(value.trim()));
    found.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        format!("{key} must be {}", names.join(" or "))
    })
}

/// Returns the name of `selected`.
///
/// # Panics
///
/// If `selected` is not in `choices`.
pub fn get_choice_name<T: PartialEq>(selected: T, choices: &[(&'static str, T)]) -> &'static str {
    choices.iter().find(|choice| choice.1 == selected).expect("every choice has a name").0
}

/// The single definition of a `<select>` element and its options.
pub struct Menu<T: 'static> {
    /// The name of the control, and its key in links.
    pub key: &'static str,
    /// Each option's name in links, its value, and its label.
    pub options: &'static [(&'static str, T, &'static str)],
}

/// The key of a menu, and the HTML of its options.
pub type MenuHtml = (&'static str, Markup);

impl<T: Copy + PartialEq> Menu<T> {
    fn choices(&self) -> Vec<(&'static str, T)> {
        self.options.iter().map(|&(name, choice, _)| (name, choice)).collect()
    }

    pub fn parse_value(&self, value: &str) -> Result<T, String> {
        parse_choice(self.key, value, &self.choices())
    }

    pub fn get_name(&self, selected: T) -> &'static str {
        get_choice_name(selected, &self.choices())
    }

    pub fn to_field(&self, selected: T) -> Field {
        make_field(self.key, self.get_name(selected))
    }

    pub fn render_html(&self) -> MenuHtml {
        (self.key, render_options(self.options.iter().map(|&(name, _, label)| (name, label))))
    }
}

/// Renders `<option>` elements from pairs of a name and a label.
pub fn render_options(options: impl Iterator<Item = (&'static str, impl maud::Render)>) -> Markup {
    html! { @for (name, label) in options { option value=(name) { (label) } } }
}

/// Parses `text` as a number. The error message starts with `label`.
pub fn parse_number_field(label: &str, text: &str) -> Result<u64, String> {
    parse_number(text).map_err(|error| format!("{label}: {error}"))
}

/// Parses `text` as a number in `range`. The error for a number outside `range` ends with `hint`.
pub fn parse_number_in_range(
    label: &str,
    text: &str,
    range: RangeInclusive<u64>,
    hint: &str,
) -> Result<u64, String> {
    let number = Some(parse_number_field(label, text)?).filter(|number| range.contains(number));
    number.ok_or_else(|| format!("{label} must be from {} to {}{hint}", range.start(), range.end()))
}
