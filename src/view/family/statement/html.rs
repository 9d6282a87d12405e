//! Renders nodes of a document tree as HTML. The caller supplies the links and buttons.

use crate::export::document::{Clause, List, Step, Table, TitledParagraph};
use crate::text::{Text, format_count};
use crate::view::family::summary::MAX_LINES;
use maud::{Markup, Render, html};

/// Renders `clause` as a list item with its `toggle_button`. If `is_expanded` is false, only the
/// summary is rendered.
pub fn render_clause(clause: &Clause, is_expanded: bool, toggle_button: Markup) -> Markup {
    html! { li { @match clause {
        Clause::Word { summary, word, .. } if is_expanded => {
            (summary) ":" (toggle_button) " " span.display { (word()) }
        }
        Clause::Detailed { summary, detail } if is_expanded => {
            (summary) "." (toggle_button) " " (detail())
        }
        Clause::Sentence { sentence, .. } if is_expanded => { (sentence()) (toggle_button) }
        Clause::Word { summary, .. } | Clause::Detailed { summary, .. } | Clause::Sentence { summary, .. } => {
            (summary) "." (toggle_button)
        }
    } } }
}

/// Renders `table` as a card, or nothing if it has no rows. `render_row_header` receives each row's
/// index and first cell. `export_hint` is passed to [`render_truncation_note`].
pub fn render_table(
    title: &str,
    table: &Table,
    render_row_header: impl Fn(usize, &Text) -> Markup,
    export_hint: &str,
) -> Markup {
    html! { @if !table.rows.is_empty() { section.card {
        h2 { (title) }
        small { (table.caption) }
        div.scroll tabindex="0" role="group" aria-label=(title) { table {
            thead { tr { @for header in &table.headers { th { (header) } } } }
            tbody { @for (index, cells) in table.rows.iter().enumerate() { tr {
                th scope="row" { (render_row_header(index, &cells[0])) }
                @for cell in &cells[1..] { td { (cell) } }
            } } }
        } }
        (render_truncation_note(table.omitted_row_count, export_hint))
    } } }
}

/// Renders the introduction and the first [`MAX_LINES`] lines of `step`.
pub fn render_step(step: &Step, export_hint: &str) -> Markup {
    let lines = (step.lines)();
    html! {
        p.muted { (step.introduction) }
        ol.lines { @for line in lines.iter().take(MAX_LINES) { li { (line) } } }
        (render_truncation_note(lines.len().saturating_sub(MAX_LINES), export_hint))
    }
}

/// Renders `export_hint`, the start of a sentence, followed by `omitted_count` if that is not 0.
fn render_truncation_note(omitted_count: usize, export_hint: &str) -> Markup {
    html! { @if omitted_count > 0 { small {
        (export_hint) " " (format_count(omitted_count as u64, "more line")) "."
    } } }
}

impl Render for TitledParagraph {
    fn render(&self) -> Markup {
        html! { p { strong { (self.title) ". " } (self.body) } }
    }
}

impl Render for List {
    fn render(&self) -> Markup {
        let Self { title, introduction, items, note } = self;
        html! {
            h2 { (title) }
            @if !items.is_empty() {
                small { (introduction) }
                ul tabindex="0" aria-label=(title) {
                    @for item in items.iter().take(MAX_LINES) { li { (item) } }
                    @if items.len() > MAX_LINES { li { "The command “nimscope derive” lists the rest." } }
                }
            }
            @if !note.is_empty() { p.muted { (note) } }
        }
    }
}
