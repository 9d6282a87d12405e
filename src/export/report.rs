//! Formats the analysis of one game as plain text, as `nimscope analyze` prints it.

use super::theorem::format_game_verdict;
use crate::game::{Mark, Strip};
use crate::sequence::{Count, Cycle, Sequence};
use crate::theory::conjectures::ConditionA;
use crate::theory::{Analysis, Block, Blocks, Evidence, Limit, paper};
use std::fmt::{Display, Write};

/// The maximum number of values that are printed from a window.
const MAX_WINDOW_VALUES: usize = 32;
/// The maximum pre-period plus period at which the nim-sequence is printed.
const MAX_NIM_SEQUENCE_LENGTH: u64 = 64;

/// Formats `analysis`, which was computed with the search `limit`. At most `max_listed` heaps are
/// listed for each kind of mark and for the P-positions.
pub fn text(analysis: &Analysis, limit: Limit, max_listed: usize) -> String {
    let game = analysis.game();
    let rule = game.pass_rule();
    let mut lines = vec![match game.first_pass() {
        Some(x) => format!("S = {game}, pass rule {rule} (a pass is allowed from x = {x})"),
        None => format!("S = {game}, no pass"),
    }];
    let format_marks = |mark, empty_label, verb| {
        let marks = analysis.marks(mark);
        format_heap_list(marks.count(), &marks.list_first(max_listed), empty_label, verb)
    };
    let format_row = |name: &str, content: String| format!("  {name:<14}{content}");
    let format_cycle = |Cycle { preperiod, period }| {
        format!("pre-period {preperiod}, period {period} (least, proved)")
    };
    let advice = match limit.find_further(game, analysis.strip(game.main_strip()).known()) {
        Some(Limit(next_limit)) => format!("--limit {next_limit} searches further"),
        None => "that is as far as the search goes with these moves".into(),
    };
    for &strip in game.strips() {
        let values = analysis.strip(strip);
        let format_not_found = || match analysis.is_strip_derived(strip) {
            true => "the loop ends past heap 10^18; `nimscope derive` gives its formulas".into(),
            false => format!("no loop found in {} heaps; {advice}", values.known()),
        };
        lines.push(match strip {
            Strip::G0 if rule.has_pass() => format!("\n{strip}, without the pass"),
            Strip::G0 => format!("\n{strip}"),
            Strip::G1 => format!("\n{strip}, with the pass"),
        });
        lines.extend(format_nim_sequence(values).map(|digits| format_row("nim-sequence", digits)));
        lines
            .push(format_row("values", values.cycle().map_or_else(format_not_found, format_cycle)));
        for (index, line) in analysis.evidence(strip).iter().flat_map(format_evidence).enumerate() {
            lines.push(format_row(if index == 0 { "evidence" } else { "" }, line));
        }
        lines.extend(
            analysis.outcome_cycle(strip).map(|cycle| format_row("outcomes", format_cycle(cycle))),
        );
        let p_positions = analysis.p_positions(strip);
        let p_positions = format_heap_list(
            p_positions.count(),
            &p_positions.first(max_listed),
            "none",
            "the player to move loses",
        );
        lines.push(format_row("P-positions", p_positions));
        let mismatches = Mark::Mismatch(strip);
        lines.push(format_row(
            "reverse-mex",
            format_marks(mismatches, "holds for every x", "fails"),
        ));
        if strip == Strip::G0
            && let Some(verdict) = ConditionA::check(analysis)
        {
            lines.push(format_row("condition (a)", format_condition_a(verdict)));
        }
    }
    if rule.has_pass() {
        lines.push(format_row(
            "the pass",
            format_marks(Mark::PassMatters, "is never needed", "is needed"),
        ));
    }
    if let Some(Blocks { preperiod, cycle, .. }) = Blocks::of(analysis) {
        lines.extend(
            (!preperiod.is_empty())
                .then(|| format_row("pre-period", format_block_word(&preperiod))),
        );
        lines.push(format_row("loop", format_block_word(&cycle)));
        let mut distinct_blocks: Vec<&Block> = Vec::new();
        for block in preperiod.iter().chain(&cycle) {
            let is_digit = block.symbol.to_string().starts_with(|c: char| c.is_ascii_digit());
            if !is_digit && distinct_blocks.iter().all(|seen| seen.letter != block.letter) {
                distinct_blocks.push(block);
            }
        }
        let format_definition =
            |block: &Block| format!("{} = {}", block.symbol, join_items(&block.word, " "));
        lines.extend(
            distinct_blocks.into_iter().map(|block| format_row("", format_definition(block))),
        );
    }
    lines.push(format!("\n{}", format_game_verdict(analysis)));
    let verdicts = paper::verdicts(analysis);
    if !verdicts.is_empty() {
        lines.push("\nThe paper's theorems, claimed for n ≥ 3 and the rule nonempty".into());
    }
    for paper::Verdict { theorem, statement, holds } in verdicts {
        let verdict = if holds { "holds" } else { "fails" };
        lines.push(format_row(&format!("Theorem {theorem}"), format!("{verdict}: {statement}")));
    }
    lines.join("\n")
}

fn format_condition_a(verdict: ConditionA) -> String {
    match verdict {
        ConditionA::Holds => "holds".into(),
        ConditionA::Fails { witness } => format!("fails at the P-position w = {witness}"),
        ConditionA::NotChecked => "not checked: it needs a loop with a period up to 2^20".into(),
    }
}

/// Formats the two positions of the repeated window, followed by one line of values per strip.
fn format_evidence(evidence: &Evidence) -> Vec<String> {
    let Evidence { start, again, length, strips, .. } = evidence;
    let format_window = |x: &u64| format!("x = {x} … {}", x + length - 1);
    let mut lines = vec![format!(
        "the window at {} stands again at {}",
        format_window(start),
        format_window(again)
    )];
    let truncation_note = if *length > MAX_WINDOW_VALUES as u64 {
        format!(" … ({length} values)")
    } else {
        "".into()
    };
    for &strip in strips {
        lines.push(format!(
            "{strip}: {}{truncation_note}",
            join_items(evidence.values(strip).take(MAX_WINDOW_VALUES), " ")
        ));
    }
    lines
}

fn join_items(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let separator = if index == 0 { "" } else { separator };
        write!(text, "{separator}{item}").expect("writing to a string cannot fail");
    }
    text
}

fn format_block_word(blocks: &[Block]) -> String {
    let format_power = |block: &Block| {
        let copies = block.copies.value;
        (copies > 0).then(|| block.symbol.clone().raise_to((copies > 1).then_some(copies)))
    };
    join_items(blocks.iter().filter_map(format_power), " ")
}

/// Formats `values` in the conventional notation, with the loop in parentheses: 00112203(102).
/// Spaces separate the values if one exceeds 9. Returns `None` if there is no loop within
/// [`MAX_NIM_SEQUENCE_LENGTH`] heaps.
fn format_nim_sequence(values: &Sequence) -> Option<String> {
    let cycle = values.cycle().filter(|cycle| cycle.end() <= MAX_NIM_SEQUENCE_LENGTH)?;
    let separator = if values.max_value() > 9 { " " } else { "" };
    let [before, repeated] = [0..cycle.preperiod, cycle.preperiod..cycle.end()]
        .map(|heaps| join_items(values.read(heaps), separator));
    Some(format!("{before}{separator}({repeated})").trim_start().into())
}

/// Formats a set of `count` heaps that starts with `first`, as a phrase that begins with `verb`.
/// The empty set is `empty_label`.
fn format_heap_list(count: Count, first: &[u64], empty_label: &str, verb: &str) -> String {
    let list = join_items(first, ", ");
    let ellipsis = if first.is_empty() { "…" } else { ", …" };
    let format_list = |count| {
        if count > first.len() as u64 {
            format!("{list}{ellipsis} ({count} heaps)")
        } else {
            list.clone()
        }
    };
    match count {
        Count::Finite(0) => empty_label.into(),
        Count::Finite(count) => format!("{verb} only at {}", format_list(count)),
        Count::Recurring { each, cycle: Cycle { preperiod, period }, .. } => {
            format!(
                "{verb} at {list}{ellipsis} and for ever: {each} in every {period} from x = {preperiod}"
            )
        }
        Count::SoFar { checked: 0, .. } => {
            "not checked: it needs values past those that were computed".into()
        }
        Count::SoFar { found: 0, checked } => {
            format!("{verb} at none of the {checked} heaps checked")
        }
        Count::SoFar { found, checked } => {
            format!("{verb} at {} among the {checked} checked", format_list(found))
        }
    }
}
