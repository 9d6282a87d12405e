//! The results on Conjecture 1 and their proofs: one document for the terminal and for LaTeX, and
//! an outline for the page.

mod gap_table;
mod proofs;
mod results;

use crate::export::document::{Document, Node, latex, plain};
use crate::text::Text;

/// Formats the results on Conjecture 1 and their proofs as plain text.
pub fn conjecture1_text() -> String {
    plain::render_document(&build_document())
}

/// Formats the results on Conjecture 1 and their proofs as a document for pdflatex.
pub fn conjecture1_paper() -> String {
    latex::render_document(&build_document()).trim_end().into()
}

/// Formats the argument without its details, one item per paragraph.
pub fn format_conjecture1_outline() -> Vec<Text> {
    parse_paragraphs(&[
        "*The rule runs backwards.* Let the moves be $a < b < c$. On the loop, $x$ is a \
         P-position exactly when none of $x+a$, $x+b$ and $x+c$ is. So reverse-mex can fail only \
         at a heap $x$ of value 3 for which $x+a$ is a P-position.",
        "*Gaps.* A gap runs in steps of $a$ from one P-position $u$ to the next, $w$, so it has \
         dist$(w)$ steps. Reverse-mex holds on the loop exactly when, in every gap of 4, 6, 8, … \
         steps, $u+2a−s$ and $u+2a+s$ are both P-positions for $s = b$ or for $s = c$. Condition \
         (a) holds exactly when they are for $s = b$. So (a) implies reverse-mex.",
        "*The converse.* A gap with $s = c$ contains a pattern of three P-positions, which \
         forces a similar pattern at a smaller heap, and so on. This descent ends below $c$, \
         where only $a$ and $b$ can be played and the outcomes are known. There it forces a \
         near-additive set: $b > 2a$ and $0 < 2|c−a−b| < a$. The pattern is also impossible if \
         the outcomes have no pre-period, or if their period divides $a+c$ or $b+c$.",
        "*At every heap.* Reverse-mex at every $x$ leaves no pre-period, so it implies (a). If \
         $c = a+b$ it does hold at every $x$, by a second descent.",
    ])
}

fn build_document() -> Document<'static> {
    Document {
        title: "Reverse-mex in subtraction games with three moves".into(),
        definition: Text::from_markup(results::SUMMARY),
        conventions: Text::default(),
        body: vec![
            results::build_definitions(),
            results::build_results(),
            proofs::build_rules_section(),
            proofs::build_gaps_section(),
            proofs::build_descent_section(),
            proofs::build_periodic_section(),
            proofs::build_additive_section(),
            results::build_references(),
        ],
    }
}

fn parse_paragraphs(sources: &[&'static str]) -> Vec<Text> {
    sources.iter().copied().map(Text::from_markup).collect()
}

fn build_section(title: &str, children: Vec<Node<'static>>) -> Node<'static> {
    Node::Section { title: title.into(), introduction: Text::default(), children }
}

fn build_paragraph(source: &'static str) -> Node<'static> {
    Node::Paragraph(Text::from_markup(source))
}

fn build_proposition(
    name: &'static str,
    statement: &[&'static str],
    proof: &[&'static str],
) -> Node<'static> {
    Node::Proposition {
        name,
        statement: parse_paragraphs(statement),
        proof: parse_paragraphs(proof),
    }
}
