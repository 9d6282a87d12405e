//! Renders a document tree as a LaTeX article.

use super::{
    Clause, Document, List, Node, Proof, Statement, Table, TitledParagraph, ValueGroup, ValueTable,
};
use crate::export::tabular::{self, ColumnGroup};
use crate::game::Value;
use crate::text::{Text, math, text, wrap_latex_source};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage{amsmath,amsthm}
\usepackage{array,longtable} % for the tables only
\usepackage[margin=2.5cm]{geometry}
\newtheorem{theorem}{Theorem}
\allowdisplaybreaks
\setlength{\emergencystretch}{10em}
\begin{document}
";

/// Determines whether a statement has a heading, and whether it defines the game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StatementRole {
    /// The only case of a document: it defines the game.
    Standalone,
    /// The only case of an appendix.
    OnlyInAppendix,
    /// One of several cases: it has a heading.
    OneOfSeveral,
}

/// Renders `document` as a complete source file for pdflatex.
pub fn render_document(document: &Document) -> String {
    let Document { title, definition, conventions, body } = document;
    let mut paragraphs = vec![format_title(title), conventions.to_latex()];
    // The game is defined once. An only theorem defines it, so that it can be pasted alone.
    let role = if count_statements(body) == 1 {
        StatementRole::Standalone
    } else {
        paragraphs.push(definition.to_latex());
        StatementRole::OneOfSeveral
    };
    body.iter().for_each(|node| append_node(&mut paragraphs, node, role));
    wrap_latex_source(&format!("{PREAMBLE}\n{}\n\n\\end{{document}}\n", paragraphs.join("\n\n")))
}

fn count_statements(nodes: &[Node]) -> usize {
    nodes.iter().filter(|node| matches!(node, Node::Statement(_))).count()
}

fn append_node(paragraphs: &mut Vec<String>, node: &Node, role: StatementRole) {
    match node {
        Node::Paragraph(text) => paragraphs.push(text.to_latex()),
        Node::TitledParagraph(TitledParagraph { title, body }) => {
            paragraphs.push(format!("\\paragraph{{{}.}}\n{}", title.to_latex(), body.to_latex()));
        }
        Node::Section { title, introduction, children } => {
            paragraphs.push(format_section(title, [introduction]));
            children.iter().for_each(|child| append_node(paragraphs, child, role));
        }
        Node::Group { title, children } => {
            paragraphs.push(format_section(title, []));
            children.iter().for_each(|child| append_node(paragraphs, child, role));
        }
        Node::Remarks { title, sentences } => {
            paragraphs.push(format_section(title, [&Text::join(sentences, " ")]));
        }
        Node::List(List { title, introduction, items, note }) => {
            let texts = [introduction].into_iter().chain(items).chain([note]);
            paragraphs.push(format_section(&Text::from(*title), texts));
        }
        Node::Table(table) => {
            let caption = format_paragraphs([&table.caption]).pop();
            paragraphs.extend(caption.map(|caption| format!(r"\noindent {caption}")));
            paragraphs.push(format_table(table));
        }
        Node::CompactTable(table) => paragraphs.push(format_compact_table(table)),
        Node::Proposition { name, statement, proof } => {
            let (name, statement) = (Text::from(*name).to_latex(), format_paragraphs(statement));
            paragraphs.push(format!(
                "\\begin{{trivlist}}\\item\\textbf{{{name}.}} \\slshape\n{}\n\\end{{trivlist}}",
                statement.join("\\\\*[\\smallskipamount]\n")
            ));
            if !proof.is_empty() {
                let proof = format_paragraphs(proof).join("\n\n\\smallskip\n");
                paragraphs.push(format!("\\begin{{proof}}\n{proof}\n\\end{{proof}}"));
            }
        }
        Node::Statement(statement) => {
            if role == StatementRole::OneOfSeveral {
                paragraphs.push(format_section(&text!["The case ", statement.condition], []));
            }
            paragraphs.push(format_statement(statement, role));
        }
        Node::Proof(proof) => append_proof(paragraphs, proof),
        // `document.definition` is omitted, because the parent document has defined the set.
        Node::Appendix { introduction, document } => {
            paragraphs.push(format_title(&document.title));
            paragraphs.extend(format_paragraphs([introduction, &document.conventions]));
            let role = match count_statements(&document.body) {
                1 => StatementRole::OnlyInAppendix,
                _ => StatementRole::OneOfSeveral,
            };
            document.body.iter().for_each(|child| append_node(paragraphs, child, role));
        }
    }
}

fn format_title(title: &Text) -> String {
    format!(r"\section*{{{}}}", title.to_latex())
}

/// Formats a heading, followed by a paragraph for each nonempty item of `texts`.
fn format_section<'a>(title: &Text, texts: impl IntoIterator<Item = &'a Text>) -> String {
    let body = format_paragraphs(texts).join("\n\n");
    let separator = if body.is_empty() { "" } else { "\n" };
    format!(r"\subsection*{{\boldmath {}}}{separator}{body}", title.to_latex())
}

fn format_paragraphs<'a>(texts: impl IntoIterator<Item = &'a Text>) -> Vec<String> {
    texts.into_iter().filter(|text| !text.is_empty()).map(Text::to_latex).collect()
}

/// Formats a `theorem` environment that defines its blocks.
fn format_statement(statement: &Statement, role: StatementRole) -> String {
    let Statement { definition, condition, clauses, block_definitions } = statement;
    let definition = (role == StatementRole::Standalone).then(|| text![definition, " "]);
    let blocks = Text::join(block_definitions(), ", ");
    let blocks = (!blocks.is_empty()).then(|| text![", with the blocks ", blocks]);
    let hypothesis = text![definition, "For ", condition, ", the following hold", blocks];
    let items: String = clauses.iter().map(format_clause).collect();
    // \raggedright lets long lists of formulas break at any page width.
    format!(
        "\\begin{{theorem}}\\raggedright\n{}.\n\
         \\begin{{enumerate}}\n{items}\\end{{enumerate}}\n\\end{{theorem}}",
        hypothesis.to_latex()
    )
}

fn format_clause(clause: &Clause) -> String {
    match clause {
        Clause::Word { summary, word, .. } => {
            let item = format_item(&text![summary, ". It is the word"]);
            format!("{item}{}\n", math![word(), "."].to_latex_display())
        }
        Clause::Detailed { summary, detail } => format_item(&text![summary, ". ", detail()]),
        Clause::Sentence { sentence, .. } => format_item(&sentence()),
    }
}

fn format_item(line: &Text) -> String {
    format!("\\item {}\n", line.to_latex())
}

fn append_proof(paragraphs: &mut Vec<String>, proof: &Proof) {
    if let Some(build_table) = &proof.value_table {
        append_value_table(paragraphs, &build_table());
    }
    paragraphs.push("\\begin{proof}\nWe list the lines that the method of proof requires.".into());
    for step in &proof.steps {
        let (title, introduction) = (step.title.to_latex(), step.introduction.to_latex());
        paragraphs.push(format!("\\medskip\\noindent\\textbf{{{title}.}}\n{introduction}"));
        let items: String = (step.lines)().iter().map(format_item).collect();
        if !items.is_empty() {
            paragraphs.push(format!(
                "\\begin{{enumerate}}\\small\\raggedright\\setlength{{\\itemsep}}{{-0.3em}}\n\
                 {items}\\end{{enumerate}}"
            ));
        }
    }
    paragraphs.push("\\noindent This settles every clause of the theorem.\n\\end{proof}".into());
}

/// Appends `table` in the style of the paper's tables.
fn append_value_table(paragraphs: &mut Vec<String>, table: &ValueTable) {
    let format_value = |value: &Option<Value>| value.map(|v| v.to_string()).unwrap_or_default();
    let format_group = |ValueGroup { columns, repeats }: &ValueGroup| {
        let cells = columns.iter().map(|(heap, values)| {
            [heap.to_latex_math()].into_iter().chain(values.iter().map(format_value)).collect()
        });
        let ellipsis = repeats.then(|| {
            let mut cells = vec![format!(r"\cdots_{{{}}}", columns.len())];
            cells.resize(table.row_headers.len(), r"\cdots".into());
            cells
        });
        ColumnGroup { label: Text::default(), columns: cells.chain(ellipsis).collect() }
    };
    let row_headers: Vec<_> = table.row_headers.iter().map(Text::to_latex).collect();
    let groups: Vec<_> = table.groups.iter().map(format_group).collect();
    paragraphs.push(format!(
        r"\noindent These are the values for {}. Dots such as $\cdots_{{4}}$ repeat the last 4 columns, up to the next heap shown.",
        table.condition.to_latex(),
    ));
    paragraphs.push(tabular::format_tables(&row_headers, &groups));
}

fn format_row(cells: &[Text]) -> String {
    cells.iter().map(Text::to_latex).collect::<Vec<_>>().join(" & ") + " \\\\\n"
}

/// Formats `table` as a centred `tabular`, on the same page as its caption.
fn format_compact_table(table: &Table) -> String {
    format!(
        "\\begin{{center}}\\begin{{minipage}}{{0.9\\linewidth}}\\small\n{}\n\n\\smallskip\\centering\n\
         \\begin{{tabular}}{{*{{{}}}{{c}}}}\n\\hline\n{}\\hline\n{}\\hline\n\\end{{tabular}}\n\
         \\end{{minipage}}\\end{{center}}",
        table.caption.to_latex(),
        table.headers.len(),
        format_row(&table.headers),
        table.rows.iter().map(|row| format_row(row)).collect::<String>()
    )
}

/// Formats the headers and rows of `table` as a `longtable`, which can span pages.
fn format_table(table: &Table) -> String {
    let index_column = if table.has_index_column { "r" } else { "" };
    let data_column_count = table.headers.len() - 1 - usize::from(table.has_index_column);
    let column_spec = format!(
        "{index_column}>{{\\raggedright}}p{{0.3\\linewidth}}\n  \
         *{{{data_column_count}}}{{>{{\\centering\\arraybackslash}}p{{0.25\\linewidth}}}}"
    );
    format!(
        "\\begin{{longtable}}{{{column_spec}}}\n{}\\hline\\endhead\n{}\\end{{longtable}}",
        format_row(&table.headers),
        table.rows.iter().map(|row| format_row(row)).collect::<String>()
    )
}
