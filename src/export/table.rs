//! Exports the strips as LaTeX tables in the paper's style, with repeated blocks abbreviated.

use super::tabular::{self, ColumnGroup};
use super::theorem::format_game_verdict;
use crate::game::{Bindings, Strip};
use crate::sequence::Cycle;
use crate::text::{Text, ToText, math, wrap_latex_source};
use crate::theory::{self, Analysis, Column, Mark, Region, Section};

/// Formats `sections` of `analysis` as a document for pdflatex. The tables need no package, so they
/// can be pasted into another document.
///
/// `bindings` are the parameter values. `scope` is an optional sentence about the parameter in the
/// blocks' formulas, for what `bindings` do not state.
///
/// # Panics
///
/// May panic if `sections` were not built from `analysis`, or if one of them has no heaps.
pub fn latex(
    analysis: &Analysis,
    sections: &[Section],
    bindings: &Bindings,
    scope: Option<&Text>,
) -> String {
    let game = analysis.game();
    let set = math!["S = {", Text::join(game.moves(), ", "), "}"].to_latex();
    let values: String =
        bindings.iter().map(|(letter, value)| format!(", ${letter} = {value}$")).collect();
    let scope = scope.map(|scope| scope.to_latex() + "\n").unwrap_or_default();
    let cycle_sentences = game
        .strips()
        .iter()
        .map(|&strip| format_cycle_sentence(analysis, strip))
        .collect::<String>();
    let verdict = format_game_verdict(analysis).without_emphasis().to_latex();
    let tables: String = sections.iter().map(|section| format_section(analysis, section)).collect();
    let (pass_phrase, circle_legend) = match game.first_pass() {
        Some(first) => (
            format!(
                "one pass under the rule \\texttt{{{}}}, which allows it for $x \\geq {first}$",
                game.pass_rule()
            ),
            ", and a circle a heap where the pass is needed in the mex",
        ),
        None => ("no pass".into(), ""),
    };
    wrap_latex_source(&format!(
        "\\documentclass{{article}}\n\\usepackage{{amsmath}}\n\\usepackage[margin=2cm]{{geometry}}\n\
         \\setlength{{\\parindent}}{{0pt}}\n\\begin{{document}}\n\
         \\raggedright\n\n\
         Grundy values for {set}{values}, with {pass_phrase}.\n\
         {scope}{cycle_sentences}{verdict}\n\
         An underline marks a reverse-mex mismatch{circle_legend}.\n\
         Dots stand for more copies of the columns just before them.\n{tables}\n\\end{{document}}\n",
    ))
}

/// Formats a sentence with the pre-period and period of `strip`.
fn format_cycle_sentence(analysis: &Analysis, strip: Strip) -> String {
    let (name, sequence) = (format_strip_name(strip), analysis.strip(strip));
    match sequence.cycle() {
        Some(Cycle { preperiod, period }) => {
            format!("{name} has pre-period ${preperiod}$ and period ${period}$.\n")
        }
        None if analysis.is_provisional() => format!("The loop of {name} is not known yet.\n"),
        None if analysis.is_strip_derived(strip) => {
            format!("The loop of {name} ends past heap $10^{{18}}$.\n")
        }
        None => format!("No loop of {name} was found within ${}$ values.\n", sequence.known()),
    }
}

fn format_strip_name(strip: Strip) -> String {
    format!("$\\mathcal{{G}}(x,{})$", strip as u8)
}

fn format_section(analysis: &Analysis, section: &Section) -> String {
    let game = analysis.game();
    let (g0, main) = (format_strip_name(Strip::G0), format_strip_name(game.main_strip()));
    let title = match section.part {
        Region::Preperiod => format!("Pre-period of {main}"),
        Region::Loop => format!("Loop of {main}"),
        Region::Repeats => format!("The rest of the first loop of {g0}"),
        Region::Computed if analysis.is_provisional() || analysis.is_derived() => {
            format!("The first values of {main}")
        }
        Region::Computed => format!("No loop of {main} found"),
    };
    let (first, last) = (section.heaps.start, section.heaps.end - 1);
    let format_group = |group: &theory::BlockColumns| {
        let columns =
            group.columns.iter().map(|column| format_column_cells(analysis, column)).collect();
        ColumnGroup { label: group.label.clone(), columns }
    };
    let names = game.strips().iter().map(|&strip| format_strip_name(strip));
    let row_headers: Vec<_> = ["$x$".into()].into_iter().chain(names).collect();
    let tables = tabular::format_tables(
        &row_headers,
        &section.groups.iter().map(format_group).collect::<Vec<_>>(),
    );
    let truncation_note = match section.cut {
        0 => String::new(),
        omitted_count => format!(
            "\n\\medskip\nThe remaining {omitted_count} values do not fold and are left out.\n"
        ),
    };
    format!("\n\\subsection*{{{title}: $x = {first}, \\dots, {last}$}}\n{tables}{truncation_note}")
}

/// Formats the heap range of `column`, followed by its value in each strip.
fn format_column_cells(analysis: &Analysis, column: &Column) -> Vec<String> {
    let strips = analysis.game().strips();
    let Column::Heaps { x, count, marks } = *column else {
        return vec!["\\cdots".into(); 1 + strips.len()];
    };
    let format_value = |&strip: &Strip| {
        let value =
            analysis.strip(strip).get(x.value).map_or("?".into(), |value| value.to_string());
        let value =
            if marks[Mark::Mismatch(strip)] { format!("\\underline{{{value}}}") } else { value };
        let is_circled = strip == Mark::PassMatters.strip() && marks[Mark::PassMatters];
        if is_circled { value + "^\\circ" } else { value }
    };
    let [first, last] = [x, x.offset(count as i64 - 1)].map(|x| x.to_text().to_latex_math());
    let heaps = if count == 1 { first } else { format!("{first} \\dots {last}") };
    [heaps].into_iter().chain(strips.iter().map(format_value)).collect()
}
