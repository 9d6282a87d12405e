//! The proof of Conjecture 3 as a short paper. `conjecture3.tex` is a template, whose placeholders
//! are replaced by the derived formulas, failures and proof cases.

use crate::export::lean::TESTED_WITH;
use crate::export::theorem::{TheoremFormatter, build_proof_steps, format_block_equation};
use crate::game::Strip;
use crate::text::{Text, math, text};
use crate::theory::conjectures::{Assertion, Decision, Part};
use crate::theory::derive::{Case, Clause};

/// Formats the proof of Conjecture 3 as a document for pdflatex. It uses only standard packages.
pub fn third_paper() -> String {
    let decisions = Part::ALL.map(|part| (part, part.decide()));
    let format_parts = |format_part: fn(Part, &Decision) -> String, separator| {
        decisions.each_ref().map(|(part, decision)| format_part(*part, decision)).join(separator)
    };
    include_str!("conjecture3.tex")
        .trim_end()
        .replace("<version>", env!("CARGO_PKG_VERSION"))
        .replace("<lean>", TESTED_WITH)
        .replace("<formulas>", &format_parts(format_proposition, "\n\n"))
        .replace("<failures>", &format_parts(format_failures, "; "))
        .replace("<cases>", &format_parts(format_proof_cases, "\n\n"))
}

/// Formats the strips and marks of `part` for a = 2: the general cases, then each exceptional n.
fn format_proposition(part: Part, Decision { theorem, .. }: &Decision) -> String {
    let formatter = TheoremFormatter::new(theorem);
    let general_items = theorem.cases.iter().map(|case| {
        format_case_formulas(&formatter, formatter.format_class(case.claim().class), case)
    });
    let exception_items = theorem.exceptions.iter().map(|exception| {
        format_case_formulas(
            &formatter,
            math!["n = ", exception.n],
            &part.derive_case_at(exception.n),
        )
    });
    let items: String = general_items.chain(exception_items).collect();
    let (slope, intercept) = part.threshold;
    let definition = text![
        "In part (",
        part.name,
        ") with ",
        math!["a = 2"],
        ", the moves are ",
        Text::join(theorem.cases[0].claim().moves.iter(), ", "),
        " and ",
        math!["t = ", 2 * slope, "n+", 2 * intercept + 1],
        "."
    ];
    format!(
        "\\begin{{proposition}}\n{}\n\\begin{{itemize}}\\raggedright\\upshape\n{items}\\end{{itemize}}\n\\end{{proposition}}",
        definition.to_latex()
    )
}

/// Formats `case` as a list item about the n that satisfy `condition`.
fn format_case_formulas(formatter: &TheoremFormatter, condition: Text, case: &Case) -> String {
    let blocks = case.alphabet.iter().map(format_block_equation);
    let introduction = text!["Let ", condition, ", and ", Text::join(blocks, ", "), ". Then"];
    let format_word = |strip| {
        format!(
            "{} &: {}",
            formatter.format_strip_name(strip).to_latex_math(),
            formatter.format_block_word(case, strip).to_latex_math()
        )
    };
    let words = Vec::from_iter(formatter.strips().map(format_word)).join(" \\\\\n");
    let marks =
        Text::join(formatter.mark_kinds().map(|mark| formatter.format_marks(case, mark)), " ");
    let start = math!["x = ", case.claim().strips[Strip::G1].loop_start()];
    let facts = text!["The loop of ", Strip::G1, " starts at ", start, ". ", marks];
    format!(
        "\\item {}\n\\begin{{align*}}\n{words}\n\\end{{align*}}\n{}\n",
        introduction.to_latex(),
        facts.to_latex()
    )
}

/// Formats the heaps past the threshold at which the pass is needed, for a = 2.
fn format_failures(part: Part, decision: &Decision) -> String {
    let rulings = decision.rulings.iter().filter(|ruling| ruling.clause == Assertion::PassIdle);
    let heaps = rulings
        .flat_map(|ruling| &ruling.failures)
        .map(|failure| text!["at ", math!["x = ", failure.x], " for ", math!["n = ", failure.n]]);
    text![Text::join(heaps, " and "), " in (", part.name, ")"].to_latex()
}

/// Formats the proof steps for the values and the marks. The conjecture does not depend on the
/// other steps.
fn format_proof_cases(part: Part, Decision { theorem, .. }: &Decision) -> String {
    let formatter = TheoremFormatter::new(theorem);
    let mut lines = vec![format!(r"\subsection*{{Part ({})}}", part.name)];
    for case in &theorem.cases {
        for step in build_proof_steps(&formatter, case) {
            if matches!(step.first_clause(), None | Some(Clause::Mex(_) | Clause::Marks(_))) {
                let (title, introduction) = (step.title.to_latex(), step.introduction.to_latex());
                lines.push(format!(
                    r"\medskip{{\bfseries\boldmath {title}.}} {introduction}\smallskip"
                ));
                lines.extend(step.format_lines(&formatter, case).iter().map(Text::to_latex));
            }
        }
    }
    lines.join("\\par\n")
}
