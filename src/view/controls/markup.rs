//! The HTML of the game's controls and of the status line.

use super::examples::EXAMPLES;
use super::{Controls, SearchState};
use crate::text::{ToText, format_count, math, text};
use maud::{Markup, html};
use std::sync::LazyLock;

static EXAMPLES_MARKUP: LazyLock<Markup> = LazyLock::new(render_examples);

impl Controls {
    pub fn render_slots(&self) -> Vec<(&'static str, Markup)> {
        let parameters = html! {
            @for parameter in self.family.parameters() {
                div.parameter {
                    label for={ "slider:" (parameter) } { var { (parameter) } }
                    input id={ "slider:" (parameter) } name={ "slider:" (parameter) } type="range" min="1";
                    input name=(parameter) role="spinbutton" inputmode="numeric" autocomplete="off"
                        aria-label={ "Value of " (parameter) };
                }
            }
        };
        vec![
            ("parameters", parameters),
            ("examples", EXAMPLES_MARKUP.clone()),
            ("echo", self.render_parsed_set()),
            ("status", self.render_status()),
        ]
    }

    /// Renders the moves that the input evaluates to.
    fn render_parsed_set(&self) -> Markup {
        let (Ok(game), None) = (self.build_game(), &self.draft) else {
            return html! {};
        };
        // The layout depends on the family and not on its values, so that a slider does not shift it.
        let family = self.family.to_string();
        let is_long = family.contains("..") || family.len() > 30;
        html! { span.long[is_long] title=(game) { (text![math!["= "], game.format_echo()]) } }
    }

    /// Estimates the number of heaps searched so far, to three significant digits. Until a loop is
    /// found, the estimate is at least the number of displayed values.
    fn estimate_searched_heaps(&self) -> u64 {
        let game = self.displayed.analysis.game();
        let heap_count = (self.search_progress() * self.limit.get_end_heap(game) as f64) as u64;
        let rounded =
            heap_count - heap_count % 10u64.pow(heap_count.max(1).ilog10().saturating_sub(2));
        let values = self.displayed.analysis.strip(game.main_strip());
        if values.cycle().is_some() { rounded } else { rounded.max(values.known()) }
    }

    fn describe_unmet_condition(&self) -> Option<String> {
        let condition = self.family.find_unmet_condition(&self.bindings())?;
        Some(format!("This game does not meet the condition {condition}."))
    }

    fn render_status(&self) -> Markup {
        let title = self.displayed.format_title();
        let stale_note = html! {
            @if self.is_stale() { span.muted { " Still showing the last good picture, " (title) "." } }
        };
        let main = self.displayed.analysis.game().main_strip();
        let values = self.displayed.analysis.strip(main);
        html! {
            @match (&self.draft, &self.state) {
                (Some((_, error)), _) | (_, SearchState::Invalid(error)) => p.error.parse-error[self.draft.is_some()] role="alert" {
                    strong { (error) "." }
                    @if !error.span.is_empty() {
                        @let (before, rest) = self.input_text().split_at(error.span.start);
                        " " code { (truncate_start(before)) mark { (truncate_start(&rest[..error.span.len()])) } }
                    }
                    (stale_note)
                },
                _ if self.is_cancelled() => p {
                    "The search was cancelled. "
                    button name="search" value="again" { "Search again" }
                    (stale_note)
                },
                (_, SearchState::Changed | SearchState::Searching(_)) => p {
                    "Searching for the loop "
                    progress name="progress" aria-label="Share of the search limit used" {}
                    button name="search" value="cancel" { "Cancel" }
                    @if !self.is_stale() {
                        // A screen reader would otherwise read out every new count.
                        span.muted aria-hidden="true" { " About " (format_count(self.estimate_searched_heaps(), "heap")) " so far" }
                    }
                    (stale_note)
                },
                (_, SearchState::UpToDate) if values.cycle().is_none() && self.displayed.analysis.is_derived() => p {
                    "The values are proved, and given up to heap 10" sup { "18" } ". The Family view has the formulas for the loop."
                },
                (_, SearchState::UpToDate) if values.cycle().is_none() => p {
                    "No loop found in " (main.to_text()) " within " (format_count(values.known(), "value")) ". "
                    @match self.limit.find_further(self.displayed.analysis.game(), values.known()) {
                        Some(further) => button name="limit" value=(further.0) { "Search further" },
                        None => "That is as far as the search goes with these moves.",
                    }
                },
                (_, SearchState::UpToDate) => @if let Some(note) = self.describe_unmet_condition() { p { (note) } },
            }
        }
    }
}

fn render_examples() -> Markup {
    // Examples without a pass are simpler, so they are listed first.
    let filter_examples = |has_pass| {
        EXAMPLES.iter().enumerate().filter(move |(_, (.., rule, _))| rule.has_pass() == has_pass)
    };
    html! {
        @for (index, (text, values, _, description)) in filter_examples(false).chain(filter_examples(true)) {
            button name="example" value=(index) {
                span {
                    span.set { (math![text]) }
                    @for (parameter, value) in *values {
                        " " small { (math![parameter, " = ", value]) }
                    }
                }
                small { (description) }
            }
        }
    }
}

/// Returns the last 25 characters of `text`.
fn truncate_start(text: &str) -> &str {
    &text[text.char_indices().rev().nth(24).map_or(0, |(offset, _)| offset)..]
}
