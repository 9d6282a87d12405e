//! The text about one game's analysis: the headline, the notes and the tables.

use super::MARK_CHOICES;
use crate::figure::Colouring;
use crate::figure::strips::{Loop, StripsRenderer, format_formula_and_value};
use crate::game::{Game, PassRule, Strip};
use crate::sequence::{Count, Cycle};
use crate::text::{Text, format_count, format_grouped, math, text};
use crate::theory::{Analysis, Mark, paper};
use crate::view::controls::DisplayedGame;
use crate::view::export::format_pass_rule;
use crate::view::fields::get_choice_name;
use crate::view::html::render_comma_list;
use crate::view::link;
use maud::{Markup, html};

/// A headline with more characters uses a smaller font, so that it fits the same height.
const MAX_SHORT_HEADLINE_LEN: usize = 265;

/// The number of marked heaps that a list links to.
const MAX_MARK_LINKS: usize = 8;

const ELLIPSIS_NOTE: &str = "Dots stand for more copies of the cells just before them.";

/// Renders the headline: the main strip's loop, and from which heap the pass is not needed and
/// reverse-mex holds.
pub fn render_summary(strips: &StripsRenderer, displayed: &DisplayedGame) -> Markup {
    let analysis = &displayed.analysis;
    let (main, has_pass) = (analysis.game().main_strip(), analysis.game().pass_rule().has_pass());
    // "There" refers to the loop of the values. Marks do not describe the loop of the outcomes.
    let loop_start = strips.loops[main]
        .filter(|_| strips.colouring == Colouring::Value)
        .map(|found| found.start.value);
    let pass_start = has_pass.then(|| find_unmarked_start(analysis, Mark::PassMatters)).flatten();
    let last_stated_heap = if has_pass { pass_start } else { loop_start };

    let loop_sentence = describe_loop(strips);
    let pass_sentence = has_pass.then(|| text![describe_pass(analysis, loop_start), ". "]);
    let has_passless_mismatch =
        has_pass && analysis.marks(Mark::Mismatch(Strip::G0)).next(0).is_some();
    let mark_sentences = text![
        pass_sentence,
        "Reverse-mex (a value is also the mex of those one move above) ",
        describe_reverse_mex(analysis, main, last_stated_heap),
        ".",
        has_passless_mismatch.then(|| {
            text![" With no pass, it ", describe_reverse_mex(analysis, Strip::G0, None), "."]
        })
    ];
    let headline_len = text![loop_sentence, mark_sentences].to_string().chars().count();
    html! {
        p.long[headline_len > MAX_SHORT_HEADLINE_LEN] { strong { (loop_sentence) } " " (mark_sentences) }
    }
}

/// Returns the sentence about the main strip's loop, in the displayed colouring.
fn describe_loop(strips: &StripsRenderer) -> Text {
    let (analysis, main) = (strips.analysis, strips.analysis.game().main_strip());
    let describe_repetition = |Loop { start, period }| {
        let length = text!["a loop of length ", format_formula_and_value(period)];
        match start.value {
            0 => text!["repeat from the start, in ", length],
            _ => text![
                "settle at ",
                math!["x = ", format_formula_and_value(start)],
                " into ",
                length
            ],
        }
    };
    let subject = if analysis.game().pass_rule().has_pass() { "With the pass, the" } else { "The" };
    let predicate = strips.loops[main].map(describe_repetition).unwrap_or_else(|| {
        let status = match analysis.is_provisional() {
            true => "have a loop that is not known yet".into(),
            false if analysis.is_derived() => {
                text!["have a loop that ends past heap ", math!["10", Text::exponent(18u64)]]
            }
            false => {
                let heaps = format_count(analysis.strip(main).known(), "heap");
                text!["were searched over ", heaps, ", and no loop was found"]
            }
        };
        // The outcomes may have a proved period even if the values do not.
        let outcomes = analysis.outcome_cycle(main).map(Loop::from).map(describe_repetition);
        text![status, outcomes.map(|repetition| text!["; the outcomes ", repetition])]
    });
    text![subject, " ", strips.colouring.cell_noun(), "s ", predicate, "."]
}

/// Returns the heap after the last one with `mark`, if the marks are proved to end and not absent.
fn find_unmarked_start(analysis: &Analysis, mark: Mark) -> Option<u64> {
    let marks = analysis.marks(mark);
    let is_finite = matches!(marks.count(), Count::Finite(_));
    marks.previous(u64::MAX).filter(|_| is_finite).map(|last| last + 1)
}

/// Formats `heap` as "there" if it equals `last_stated_heap`, and as "x = 81" otherwise.
fn format_heap_reference(heap: u64, last_stated_heap: Option<u64>) -> Text {
    if last_stated_heap == Some(heap) {
        "there".into()
    } else {
        math!["x = ", format_grouped(heap)]
    }
}

fn describe_unchecked(analysis: &Analysis) -> &'static str {
    if analysis.is_provisional() {
        "is not checked yet"
    } else {
        "was not checked within the search limit"
    }
}

/// Returns the sentence, without its full stop, about the heaps whose mex needs the pass.
fn describe_pass(analysis: &Analysis, last_stated_heap: Option<u64>) -> Text {
    if let Some(start) = find_unmarked_start(analysis, Mark::PassMatters) {
        let start = format_heap_reference(start, last_stated_heap);
        return text!["From ", start, " on, the pass is never needed in the mex"];
    }
    match analysis.marks(Mark::PassMatters).count() {
        Count::Finite(_) => "The pass is never needed in the mex".into(),
        Count::Recurring { .. } => "The pass is needed in the mex again and again, for ever".into(),
        Count::SoFar { checked: 0, .. } => {
            text!["Where the pass is needed ", describe_unchecked(analysis)]
        }
        Count::SoFar { found: 0, checked } => {
            text!["The pass is not needed in the first ", format_count(checked, "heap")]
        }
        Count::SoFar { found, checked } => text![
            "The pass is needed in the mex at ",
            format_grouped(found),
            " of the first ",
            format_count(checked, "heap")
        ],
    }
}

/// Returns the predicate of a sentence whose subject is reverse-mex in `strip`.
fn describe_reverse_mex(analysis: &Analysis, strip: Strip, last_stated_heap: Option<u64>) -> Text {
    let mark = Mark::Mismatch(strip);
    let format_mismatch_count =
        |count| text![format_grouped(count), if count == 1 { " mismatch" } else { " mismatches" }];
    match (analysis.marks(mark).count(), find_unmarked_start(analysis, mark)) {
        (Count::Finite(total), Some(start)) => text![
            "holds from ",
            format_heap_reference(start, last_stated_heap),
            " on, after ",
            format_mismatch_count(total)
        ],
        (Count::Finite(_), None) => "holds at every heap".into(),
        (Count::Recurring { .. }, _) => "fails again and again, for ever".into(),
        (Count::SoFar { checked: 0, .. }, _) => describe_unchecked(analysis).into(),
        (Count::SoFar { found, checked }, _) => {
            text![
                "has ",
                format_mismatch_count(found),
                " in the first ",
                format_count(checked, "heap")
            ]
        }
    }
}

/// Renders links to the first [`MAX_MARK_LINKS`] marked heaps. If there are more, adds their count
/// and previous and next buttons.
fn render_mark_links(mark: Mark, displayed: &DisplayedGame) -> Markup {
    let marks = displayed.analysis.marks(mark);
    let key = format!("go-{}", mark.strip() as u8);
    let game_link = link::encode(&displayed.collect_fields());
    let render_link = |x: u64| {
        let href = format!("{game_link}&{key}={x}");
        html! { a href=(href) data-name=(key) data-value=(x) { (x) } }
    };
    let count_note = match marks.count() {
        Count::Finite(total) if total <= MAX_MARK_LINKS as u64 => None,
        Count::Finite(total) => Some(format!("{} in all", format_grouped(total))),
        Count::Recurring { each, cycle, .. } => Some(format!(
            "for ever, {} in every {}",
            format_grouped(each),
            format_grouped(cycle.period)
        )),
        Count::SoFar { found, checked } => {
            Some(format!("{} in the first {}", format_grouped(found), format_grouped(checked)))
        }
    };
    let mark_label = match mark {
        Mark::Mismatch(strip) => format!("mismatch of {strip}"),
        Mark::PassMatters => "heap where the pass is needed".into(),
    };
    html! {
        (render_comma_list(marks.iter().take(MAX_MARK_LINKS).map(render_link)))
        @if let Some(count_note) = count_note {
            " … " span.muted { "(" (count_note) ")" } " "
            span.stepper {
                @for (name, arrow) in [("previous", "‹"), ("next", "›")] {
                    button name=(name) value=(get_choice_name(mark, MARK_CHOICES)) aria-label={ (name) " " (mark_label) } { (arrow) }
                }
            }
        }
    }
}

/// Returns n if `game` is the paper's {2, 4n, 4n+2} with a pass, which its theorems and blocks
/// require.
fn find_paper_parameter(game: &Game) -> Option<u64> {
    paper::n_of(game).filter(|_| game.pass_rule().has_pass())
}

/// Renders the note that states for which n the Rows panel's formulas are proved.
pub fn render_rows_note(displayed: &DisplayedGame, colouring: Colouring) -> Markup {
    html! { @if let Some(scope) = &displayed.scope_notes[colouring] { (scope) } }
}

/// Renders the note under the blocks panel: how to read it, or why it has no blocks.
pub fn render_blocks_note(displayed: &DisplayedGame, colouring: Colouring) -> Markup {
    let game = displayed.analysis.game();
    let n_without_paper_blocks =
        find_paper_parameter(game).filter(|_| paper::blocks(&displayed.analysis).is_none());
    let note = match n_without_paper_blocks {
        _ if colouring == Colouring::Outcome => {
            text![displayed.blocks.is_some().then_some(ELLIPSIS_NOTE)]
        }
        Some(n @ ..3) => text![
            "The paper’s blocks are absent: they need ",
            math!["n ≥ 3"],
            ". At ",
            math!["n = ", n],
            " its irregular stretches run into each other, so these are the true \
             pre-period and loop."
        ],
        Some(_) if game.pass_rule() == PassRule::Movable => "The paper’s blocks are absent: its \
            tables let a player pass from any non-empty heap, and this rule gives other values."
            .into(),
        _ if displayed.blocks.is_none() && displayed.analysis.is_provisional() => {
            "Blocks are not known yet.".into()
        }
        _ if displayed.blocks.is_none() && !displayed.formulas.bands.is_empty() => {
            "These values drift, in bands that Rows outlines.".into()
        }
        _ if displayed.blocks.is_none() => "No short block structure was found.".into(),
        _ => ELLIPSIS_NOTE.into(),
    };
    html! { (note) @if let Some(scope) = &displayed.scope_notes[colouring] { " " (scope) } }
}

/// Renders the table of periods, the links to the marked heaps, and the verdicts on the paper's theorems.
pub fn render_findings(displayed: &DisplayedGame) -> Markup {
    let (analysis, game) = (&displayed.analysis, displayed.analysis.game());
    let render_row = |name: Text, strip: Strip, cycle: Option<Cycle>| {
        html! { tr {
            th scope="row" { (name) }
            @match cycle {
                Some(cycle) => {
                    td { (format_grouped(cycle.preperiod)) } td { (format_grouped(cycle.period)) } td.good { "proved" }
                },
                None if analysis.is_provisional() => td colspan="3" { "not known yet" },
                None if analysis.is_strip_derived(strip) => td colspan="3" { "the loop ends past heap 10" sup { "18" } },
                None => td colspan="3" { "no loop found within " (format_count(analysis.strip(strip).known(), "value")) },
            }
        } }
    };
    let verdicts = paper::verdicts(analysis);
    html! {
        section.card {
            h2 { "Least pre-period and period" }
            table {
                thead { tr { th { "Sequence" } th { "Pre-period" } th { "Period" } th { "Status" } } }
                tbody { @for &strip in game.strips() {
                    (render_row(text![strip], strip, analysis.strip(strip).cycle()))
                    (render_row(text!["Who wins, by ", strip], strip, analysis.outcome_cycle(strip)))
                } }
            }
            @for &strip in game.strips() {
                @let mark = Mark::Mismatch(strip);
                p.mismatches {
                    i.triangle {}
                    @if analysis.marks(mark).next(0).is_some() {
                        (text!["Reverse-mex mismatches of ", strip, ": "]) (render_mark_links(mark, displayed))
                    } @else {
                        (text!["Reverse-mex of ", strip, " ", describe_reverse_mex(analysis, strip, None)])
                    }
                }
            }
            @if game.pass_rule().has_pass() {
                p {
                    i.circle {}
                    @if analysis.marks(Mark::PassMatters).next(0).is_some() {
                        "The pass is needed in the mex at " (render_mark_links(Mark::PassMatters, displayed))
                    } @else {
                        (describe_pass(analysis, None))
                    }
                }
            }
            p.muted { (format_pass_rule(game.pass_rule())) "." }
        }
        @if let Some(n) = find_paper_parameter(game) {
            section.card {
                h2 { "The paper’s theorems, checked at " (math!["n = ", n]) }
                ul.verdicts { @for verdict in &verdicts { li {
                    @if verdict.holds { span.good { "✓ holds" } } @else { span.bad { "✗ fails" } }
                    span.muted { "Theorem " (verdict.theorem) }
                    span { (verdict.statement) }
                } } }
                @if n < 3 || game.pass_rule() != PassRule::Nonempty {
                    p.muted { (text!["The paper claims them only for ", math!["n ≥ 3"], ", with a pass from any non-empty heap."]) }
                }
            }
        }
    }
}
