//! Renders the theorem, its tables and its proof for the Family view's slots.

mod html;

use super::build_strips_fields;
use super::collapsible::ExpandedParts;
use super::stack::Stack;
use super::summary::MAX_LINES;
use crate::export::document::Statement;
use crate::export::lean::LeanFile;
use crate::export::theorem::{
    ClauseId, Overview, TheoremFormatter, build_computed_table, build_proof, build_statement,
    describe_proof_method, format_block_definition, format_case_verdict,
    format_game_verdict_in_family, iter_clause_ids,
};
use crate::figure::Theme;
use crate::sequence::Cycle;
use crate::text::{Text, math, text};
use crate::theory::derive::{Case, Claim, Class, Computed, Theorem, Track};
use crate::view::controls::{Controls, Deriver, VariedParameters};
use crate::view::fields::{Field, make_field};
use crate::view::html::{render_comma_list, render_value_chip};
use crate::view::link;
use html::{render_clause, render_step, render_table};
use maud::{Markup, Render, html};

/// The maximum total length of the blocks at which values are rendered as chips instead of digits.
const MAX_CHIPS: usize = 180;
/// The maximum number of links in a list of exceptions or classes.
const MAX_LINKS: usize = 20;

/// Renders a link that sets `fields`. Its `href` also includes the family, so it works in a new
/// tab.
fn render_link(theorem: &Theorem, fields: &[Field], text: impl Render) -> Markup {
    let question = &theorem.question;
    let mut link_fields = vec![
        make_field("set", &question.family),
        make_field("pass", question.pass_rule),
        make_field("view", "family"),
    ];
    link_fields.extend(
        question.fixed.iter().map(|(letter, value)| make_field(&letter.to_string(), value)),
    );
    link_fields.push(make_field("vary", question.letter));
    link_fields.extend_from_slice(fields);
    html! { a href=(link::encode(&link_fields)) data-name="follow" data-value=(link::encode(fields)) { (text) } }
}

/// Renders a button per parameter to select the varying one, and a button for the region, if the
/// family has several parameters.
pub fn render_parameter_selector(controls: &Controls) -> Markup {
    let Some(question) = controls.deriver.question().filter(|question| !question.fixed.is_empty())
    else {
        return html! {};
    };
    let is_region = controls.is_region_requested();
    html! {
        span.muted { "Vary" }
        @for letter in question.family.parameters() {
            button name="vary" value=(letter) aria-pressed=(!is_region && *letter == question.letter) { var { (letter) } }
        }
        button name="vary" value=(VariedParameters::All) aria-pressed=(is_region) { "together" }
    }
}

/// Renders a progress bar while `is_busy` is true.
pub fn render_status(deriver: &Deriver, is_busy: bool) -> Markup {
    html! { @if let Some(question) = deriver.question().filter(|_| is_busy) { p.card {
        "Deriving " (math![question.family]) " " progress name="derived" aria-label="Share of the classes done" {}
    } } }
}

/// Renders the case of the selected n as a theorem. If no case covers that n, the game's own results
/// come first. `theorem` is the stack's theorem, or its theorem about G(x,0) alone. The proof refers
/// to the clauses, so they are listed while `is_proof_open` is true.
pub fn render_theorem(
    &Stack { ref summary, ref games, slider_n, n, .. }: &Stack,
    theorem: &Theorem,
    overview: &Overview,
    expanded_parts: ExpandedParts,
    is_proof_open: bool,
    theme: &Theme,
) -> Markup {
    let has_clause_list = is_proof_open || expanded_parts.has_clause_list();
    let (formatter, case) = (TheoremFormatter::new(theorem), theorem.case_beside(n));
    let mut computed = theorem.exceptions.iter().chain(&summary.game_at_zero);
    let selected_exception = computed.find(|game| game.n == slider_n && case.is_some());
    let slider_equation = math![theorem.question.letter, " = ", slider_n];
    let has_displayed_word = |case: &&Case| {
        formatter
            .strips()
            .any(|strip| expanded_parts.is_displayed(ClauseId::Blocks(strip), case.claim()))
    };
    let displayed_case = case.filter(|_| has_clause_list).filter(has_displayed_word);
    let is_uncovered = case.is_some() && theorem.case(slider_n).is_none();
    let game_verdict = games
        .iter()
        .find(|game| game.0 == slider_n && theorem.case(slider_n).is_none())
        .filter(|game| game.1.game().pass_rule() == theorem.question.pass_rule)
        .map(|game| format_game_verdict_in_family(&formatter, &game.1));
    html! {
        div.bar {
            @match case {
                _ if n != slider_n && !theorem.cases.is_empty() => h2 { "There is no game at " (slider_equation) },
                Some(_) if is_uncovered => h2 { "The theorem does not cover " (slider_equation) },
                Some(case) => h2.good { "✓ Proved for every " (formatter.format_class(case.claim().class)) },
                None => h2 { "No theorem for " @if theorem.cases.is_empty() { "this family" } @else { "this class" } },
            }
            (render_class_links(theorem, n))
        }
        @if let Some(game) = selected_exception { (render_exception_cycles(&formatter, game)) }
        @if let Some(verdict) = game_verdict {
            div.serif { p.equations { strong { "At " (slider_equation) ". " } (verdict) } }
        }
        div.stated.muted[is_uncovered] {
            div.serif {
                @if let Some(case) = case {
                    @if has_clause_list {
                        (render_statement(&formatter, &build_statement(formatter, case), case.claim(), expanded_parts))
                    } @else {
                        (render_cycle_formulas(&formatter, case))
                    }
                    p.equations { (format_case_verdict(&formatter, case)) }
                    p.muted {
                        (render_exceptions(theorem, case)) (render_shared_formulas_note(&formatter, overview, case))
                        @if displayed_case.is_some() {
                            " A power repeats a block, and " (math!["(…)", Text::exponent("∞")]) " is the loop."
                        }
                        @if let Some(band) = formatter.format_band_convention(displayed_case) { " " (band) }
                        @if !is_proof_open { " " (expanded_parts.render_list_button()) }
                    }
                } @else {
                    p { (formatter.format_game_definition()) }
                    @for sentence in formatter.format_underived_classes() { p { (sentence) } }
                }
            }
            @if let Some(case) = displayed_case { (render_block_definitions(case, expanded_parts, theme)) }
        }
    }
}

fn render_exception_cycles(
    formatter: &TheoremFormatter,
    Computed { cycles, .. }: &Computed,
) -> Markup {
    let sentences =
        formatter.strips().map(|strip| match (formatter.format_strip_name(strip), cycles[strip]) {
            (name, Some(Cycle { preperiod, period })) => {
                text![
                    name,
                    " has least pre-period ",
                    math![preperiod],
                    " and least period ",
                    math![period],
                    "."
                ]
            }
            (name, None) => text!["A short search found no loop in ", name, "."],
        });
    html! { div.serif { p { strong { "This game. " } (Text::join(sentences, " ")) } } }
}

/// Renders a link to each residue class, if there are between 2 and [`MAX_LINKS`].
fn render_class_links(theorem: &Theorem, n: u64) -> Markup {
    let mut classes: Vec<_> = theorem.classes().collect();
    classes.sort_by_key(|class| (class.0.modulus, class.0.residue()));
    let letter = theorem.question.letter;
    let same_modulus = |a: &(Class, _), b: &(Class, _)| a.0.modulus == b.0.modulus;
    html! { @if (2..=MAX_LINKS).contains(&classes.len()) {
        div.classes role="group" aria-label="Residue classes" { @for group in classes.chunk_by(same_modulus) {
            span.muted { (math![letter, " ≡"]) }
            @for (class, case) in group {
                span.open[case.is_none()] aria-current=[class.is_beside(n).then_some("true")] {
                    (render_link(theorem, &[make_field(&letter.to_string(), class.from)], html! { (class.residue()) }))
                }
            }
            span.muted { "(mod " (group[0].0.modulus) ")" }
        } }
    } }
}

/// Renders the short form of `case`: the pre-period and period of each strip.
fn render_cycle_formulas(formatter: &TheoremFormatter, case: &Case) -> Markup {
    let cycles = formatter.strips().map(|strip| formatter.format_cycle(case, Track::Values(strip)));
    html! { p {
        strong { "Theorem. " } (formatter.format_game_definition())
        " Then for " (formatter.format_class(case.claim().class)) ", " (Text::join(cycles, "; ")) "."
    } }
}

fn render_statement(
    formatter: &TheoremFormatter,
    statement: &Statement,
    claim: &Claim,
    expanded_parts: ExpandedParts,
) -> Markup {
    html! {
        p { strong { "Theorem. " } (statement.definition) " Then for " (statement.condition) ":" }
        ol { @for (id, clause) in iter_clause_ids(formatter).zip(&statement.clauses) {
            (render_clause(clause, expanded_parts.is_displayed(id, claim), expanded_parts.render_toggle_button(id, claim)))
        } }
    }
}

/// Renders a sentence with the classes whose value formulas equal those of `case`, if there are
/// others.
fn render_shared_formulas_note(
    formatter: &TheoremFormatter,
    overview: &Overview,
    case: &Case,
) -> Markup {
    let group = overview.groups.iter().find(|group| group.classes.contains(&case.claim().class));
    html! { @if let Some(group) = group.filter(|group| group.classes.len() > 1) {
        " The values’ pre-periods and periods have these formulas for all " (group.format_classes(formatter)) "."
    } }
}

fn render_exceptions(theorem: &Theorem, case: &Case) -> Markup {
    let letter = theorem.question.letter;
    let exceptions =
        theorem.exceptions.iter().filter(|exception| case.claim().class.is_beside(exception.n));
    let render_game_link = |exception: &Computed| {
        render_link(theorem, &build_strips_fields(letter, exception.n), math![exception.n])
    };
    html! { @match exceptions.clone().count() {
        0 => "There are no exceptions.",
        count => {
            @if count == 1 { "The exception is " } @else { "The exceptions are " }
            (math![letter, " = "]) (render_comma_list(exceptions.take(MAX_LINKS).map(render_game_link)))
            @if count > MAX_LINKS { " and " (count - MAX_LINKS) " more" } "."
        },
    } }
}

/// Renders the definitions of the blocks that the displayed words use.
fn render_block_definitions(case: &Case, expanded_parts: ExpandedParts, theme: &Theme) -> Markup {
    let claim = case.claim();
    let displayed_words = claim
        .strips
        .iter()
        .filter(|word| expanded_parts.is_displayed(ClauseId::Blocks(word.0), claim));
    let used_blocks: Vec<_> =
        displayed_words.flat_map(|word| word.1.powers()).map(|power| &power.word[..]).collect();
    let blocks: Vec<_> =
        case.alphabet.iter().filter(|block| used_blocks.contains(&block.1)).collect();
    if blocks.is_empty() {
        return html! {};
    }
    let max_value = case.alphabet.iter_letters().flat_map(|block| block.1).copied().max();
    let colours = theme.value_colours(max_value.unwrap_or(0));
    let use_chips = blocks.iter().map(|block| block.1.len()).sum::<usize>() <= MAX_CHIPS;
    html! { ul.definitions aria-label="The blocks" { @for (letter, word) in blocks { li {
        (math![letter])
        span { @if use_chips { @for &value in word { (render_value_chip(value, &colours)) } } @else { (math!["= ", format_block_definition(word)]) } }
    } } } }
}

/// Renders the tables of the cases' formulas, of the exceptions, and of the computed samples.
pub fn render_tables(stack @ Stack { theorem, summary, .. }: &Stack) -> Markup {
    let Theorem { cases, exceptions, samples, question, .. } = &**theorem;
    let (formatter, export_hint) = (TheoremFormatter::new(theorem), get_export_hint(stack));
    let case_table = (cases.len() > 1).then(|| {
        let mut table = summary.overview.build_table(&formatter, Some(MAX_LINES));
        table.caption = text![table.caption, " A click shows a row’s first case."];
        table
    });
    let render_case_link = |index: usize, label: &Text| {
        let first_n = summary.overview.groups[index].classes[0].from;
        render_link(theorem, &[make_field(&question.letter.to_string(), first_n)], label)
    };
    let render_game_table = |title, caption, games: &[Computed], rows| {
        let render_game_link = |index: usize, label: &Text| {
            render_link(theorem, &build_strips_fields(question.letter, games[index].n), label)
        };
        let table = build_computed_table(&formatter, caption, rows, games.len());
        render_table(title, &table, render_game_link, export_hint)
    };
    // If there is no case, `render_theorem` already displays the reasons.
    let reasons = if cases.is_empty() { Vec::new() } else { formatter.format_underived_classes() };
    let sample_caption =
        Text::join(reasons.into_iter().chain([formatter.format_samples_caption()]), " ");
    let sample_rows =
        samples.iter().take(MAX_LINES).map(|game| formatter.format_computed_row(game));
    html! {
        @if let Some(table) = &case_table { (render_table("All cases", table, render_case_link, export_hint)) }
        (render_game_table("Exceptions", formatter.format_exceptions_caption(), exceptions, summary.exception_rows.clone()))
        (render_game_table("Computed, not derived", sample_caption, samples, sample_rows.collect()))
    }
}

/// Returns the start of the sentence that says where truncated lines can be found.
fn get_export_hint(stack: &Stack) -> &'static str {
    if stack.summary.can_export_latex {
        "The LaTeX export has"
    } else {
        "The command “nimscope derive --proof” writes"
    }
}

/// Renders the proof of the selected case at index `open_step`, with a button for each step, or
/// collapsed if that is `None`. An index past the last step opens the method of proof.
pub fn render_proof(stack @ Stack { theorem, n, .. }: &Stack, open_step: Option<u64>) -> Markup {
    let (formatter, Some(case)) = (TheoremFormatter::new(theorem), theorem.case_beside(*n)) else {
        return html! {};
    };
    let steps = build_proof(formatter, case).steps;
    // The method comes last, because stored links identify a step by its index.
    let titles = steps.iter().map(|step| step.title.clone()).chain(["Why this suffices".into()]);
    let open_index = open_step.map(|index| index.min(steps.len() as u64) as usize);
    html! {
        div.bar {
            h2 { "The proof, as the checker verified it" }
            div.steps { @if open_index.is_none() {
                button name="proof" value="0" { "Show the proof" }
            } @else { @for (index, title) in titles.enumerate() {
                // The button of the open step has no value, so it collapses the step.
                @let is_open = open_index == Some(index);
                button name="proof" value=[(!is_open).then_some(index)] aria-pressed=(is_open) { (title) }
            } } }
        }
        @if let Some(step) = open_index.and_then(|index| steps.get(index)) {
            (render_step(step, get_export_hint(stack)))
        } @else if open_index.is_some() {
            @for paragraph in describe_proof_method(&formatter, [case]) { (paragraph) }
        }
        div.bar {
            @match LeanFile::new(theorem, Some(*n)) {
                Ok(file) => {
                    p.muted { "To check it with no trust in Nimscope, run " code { "lean FILE" } ". " (file.scope()) }
                    button data-save="lean" { "Export Lean" }
                }
                Err(refusal) => p.muted { "There is no Lean file: " (refusal) "." },
            }
        }
    }
}
