//! Renders a document tree as plain text for a terminal.

use super::{Clause, Document, List, Node, Statement, Step, Table, TitledParagraph};
use crate::text::Text;

/// Renders `document` without a trailing newline.
pub fn render_document(document: &Document) -> String {
    let mut lines = Vec::new();
    append_document(&mut lines, document);
    lines.join("\n")
}

fn append_document(lines: &mut Vec<String>, document: &Document) {
    lines.push(document.definition.to_string());
    document.body.iter().for_each(|node| append_node(lines, node));
}

fn append_node(lines: &mut Vec<String>, node: &Node) {
    match node {
        Node::Paragraph(text) => lines.push(format!("\n{text}")),
        Node::TitledParagraph(TitledParagraph { title, body }) => {
            lines.push(format!("\n  {title}. {body}"));
        }
        Node::Section { title, introduction, children } => {
            lines.push(format_heading(title, introduction));
            children.iter().for_each(|child| append_node(lines, child));
        }
        Node::Group { children, .. } => children.iter().for_each(|child| append_node(lines, child)),
        Node::Remarks { sentences, .. } => {
            lines.extend(sentences.iter().map(|sentence| format!("\n{sentence}")));
        }
        Node::List(List { title, introduction, items, note }) => {
            lines.push(format_heading(&Text::from(*title), introduction));
            let sentences = items.iter().chain([note]).filter(|sentence| !sentence.is_empty());
            lines.extend(sentences.map(|sentence| format!("  {sentence}")));
        }
        Node::Table(table) | Node::CompactTable(table) => append_table(lines, table),
        Node::Proposition { name, statement, proof } => {
            lines.push(format!("\n{name}. {}", Text::join(statement, "\n  ")));
            if !proof.is_empty() {
                lines.push(format!("\n  Proof. {} ∎", Text::join(proof, "\n\n  ")));
            }
        }
        Node::Statement(statement) => append_statement(lines, statement),
        Node::Proof(proof) => proof.steps.iter().for_each(|step| append_step(lines, step)),
        Node::Appendix { introduction, document } => {
            lines.push(format_heading(&document.title, introduction));
            append_document(lines, document);
        }
    }
}

fn format_heading(title: &Text, introduction: &Text) -> String {
    format!("\n{title}. {introduction}").trim_end().into()
}

/// Appends all summaries before any detail, because a detail can fill many screens.
fn append_statement(lines: &mut Vec<String>, statement: &Statement) {
    lines.push(format!("\nProved for {}:", statement.condition));
    for clause in &statement.clauses {
        if let Clause::Word { summary, .. } | Clause::Detailed { summary, .. } = clause {
            lines.push(format!("  {summary}."));
        }
    }
    lines.extend(statement.clauses.iter().map(|clause| match clause {
        Clause::Word { name, word, .. } => format!("  {name} is {}", word()),
        Clause::Detailed { detail, .. } => format!("  {}", detail()),
        Clause::Sentence { sentence, .. } => format!("  {}", sentence()),
    }));
    let equations = (statement.block_definitions)();
    lines.extend((!equations.is_empty()).then(|| "  The blocks are".into()));
    lines.extend(equations.iter().map(|equation| format!("    {equation}")));
}

fn append_step(lines: &mut Vec<String>, step: &Step) {
    lines.push(format!("\n  {}. {}", step.title, step.introduction));
    lines.extend((step.lines)().iter().map(|line| format!("    {line}")));
}

/// Appends `table` with each column padded to its widest cell.
fn append_table(lines: &mut Vec<String>, table: &Table) {
    let Table { caption, headers, rows, omitted_row_count, .. } = table;
    if !caption.is_empty() {
        lines.push(format!("\n{caption}"));
    }
    let rows = [headers].into_iter().chain(rows);
    let rows: Vec<Vec<_>> = rows.map(|row| row.iter().map(Text::to_string).collect()).collect();
    let widths: Vec<_> = (0..headers.len())
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    for row in &rows {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        lines.push(format!("  {}", cells.join("   ").trim_end()));
    }
    if *omitted_row_count > 0 {
        lines.push(format!("  --full adds {omitted_row_count} more."));
    }
}
