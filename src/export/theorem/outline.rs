//! Builds the document tree of a theorem: which sections it has, and in which order.

use super::formatter::{TheoremFormatter, count_powers};
use super::guesses::{
    build_guess_list, format_without_pass_introduction, format_without_pass_title,
};
use super::overview::{Overview, format_class_union};
use super::proof_method::describe_proof_method;
use super::proof_steps::build_proof;
use super::statement::build_statement;
use super::verdict::format_case_verdict;
use crate::export::document::{Document, Node, Table};
use crate::export::notation;
use crate::text::{Text, format_count, text};
use crate::theory::derive::{Case, Class, Computed, Theorem, Track};

/// The maximum sum of [`count_powers`] at which a brief outline states its cases: about two screens.
const MAX_BRIEF_POWERS: usize = 400;
/// The maximum number of exceptions that a brief outline lists.
const MAX_BRIEF_EXCEPTIONS: usize = 24;
/// The maximum number of distinct verdicts that an abridged outline lists.
const MAX_BRIEF_VERDICTS: usize = 6;

/// How much of a theorem an outline includes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verbosity {
    /// Like `Full`, within [`MAX_BRIEF_POWERS`] and [`MAX_BRIEF_EXCEPTIONS`].
    Brief,
    /// Every case and every exception.
    Full,
    /// Like `Full`, with the proofs.
    Proof,
}

/// The order of the supporting sections.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Results come first: the band notation follows the cases, and the guesses precede the samples.
    Terminal,
    /// The notation is in the document's conventions, and the samples precede the guesses.
    Article,
}

pub fn build_outline(theorem: &Theorem, verbosity: Verbosity, layout: Layout) -> Document<'_> {
    let formatter = TheoremFormatter::new(theorem);
    Document {
        title: notation::format_title(theorem.question.pass_rule),
        definition: formatter.format_game_definition(),
        conventions: formatter.format_conventions(),
        body: build_body(theorem, verbosity, layout),
    }
}

fn build_body(theorem: &Theorem, verbosity: Verbosity, layout: Layout) -> Vec<Node<'_>> {
    let formatter = TheoremFormatter::new(theorem);
    let mut body = build_case_nodes(formatter, &theorem.cases, verbosity, layout);
    if !theorem.exceptions.is_empty() {
        let max_rows = (verbosity == Verbosity::Brief).then_some(MAX_BRIEF_EXCEPTIONS);
        let table = build_game_table(&formatter, Text::default(), &theorem.exceptions, max_rows);
        body.push(Node::Section {
            title: "Exceptions".into(),
            introduction: formatter.format_exceptions_caption(),
            children: vec![table],
        });
    }
    if !theorem.open.is_empty() {
        let sentences = formatter.format_underived_classes();
        body.push(Node::Remarks { title: "Not derived".into(), sentences });
    }
    let guesses = build_guess_list(theorem).map(Node::List);
    let samples = (!theorem.samples.is_empty()).then(|| {
        build_game_table(&formatter, formatter.format_samples_caption(), &theorem.samples, None)
    });
    body.extend(match layout {
        Layout::Terminal => guesses.into_iter().chain(samples),
        Layout::Article => samples.into_iter().chain(guesses),
    });
    if let Some(without_pass) = &theorem.without_pass {
        let nested_formatter = TheoremFormatter::new(without_pass);
        let document = Document {
            title: format_without_pass_title(&formatter),
            definition: nested_formatter.format_game_definition(),
            conventions: text![nested_formatter.format_band_convention(&without_pass.cases)],
            body: build_body(without_pass, verbosity, layout),
        };
        let introduction = format_without_pass_introduction(&formatter);
        body.push(Node::Appendix { introduction, document });
    }
    body
}

/// Builds the overview tables, the method of proof, and the statement and proof of each case.
fn build_case_nodes<'a>(
    formatter: TheoremFormatter<'a>,
    cases: &'a [Case],
    verbosity: Verbosity,
    layout: Layout,
) -> Vec<Node<'a>> {
    let is_abridged = verbosity == Verbosity::Brief
        && cases.iter().map(count_powers).sum::<usize>() > MAX_BRIEF_POWERS;
    let mut nodes = Vec::new();
    if cases.len() > 1 || is_abridged {
        let tables = [Track::Values, Track::Outcomes]
            .map(|track| Node::Table(Overview::new(track, cases).build_table(&formatter, None)));
        nodes
            .push(Node::Group { title: "Pre-periods and periods".into(), children: tables.into() });
    }
    if is_abridged {
        nodes.extend(build_shared_verdicts(&formatter, cases));
        nodes.push(Node::Paragraph(text![
            "--full adds the ",
            format_count(cases.len() as u64, "case"),
            ", each with its own threshold, blocks, P-positions, marks and verdict."
        ]));
        return nodes;
    }
    let has_proofs = verbosity == Verbosity::Proof;
    let method_index = nodes.len();
    for case in cases {
        nodes.push(Node::Statement(build_statement(formatter, case)));
        nodes.push(Node::Paragraph(format_case_verdict(&formatter, case).without_emphasis()));
        nodes.extend(has_proofs.then(|| Node::Proof(build_proof(formatter, case))));
    }
    if has_proofs && !cases.is_empty() {
        let paragraphs = describe_proof_method(&formatter, cases);
        let method = Node::Section {
            title: "The method of proof".into(),
            introduction: Text::default(),
            children: paragraphs.into_iter().map(Node::TitledParagraph).collect(),
        };
        if layout == Layout::Article && cases.len() == 1 {
            // An only theorem has no heading, so it precedes every section.
            let proof =
                Node::Group { title: "The proof".into(), children: Vec::from_iter(nodes.pop()) };
            nodes.extend([method, proof]);
        } else {
            nodes.insert(method_index, method);
        }
    }
    if layout == Layout::Terminal {
        nodes.extend(formatter.format_band_convention(cases).map(Node::Paragraph));
    }
    nodes
}

/// Builds one paragraph per distinct verdict of `cases`, with the classes that share it, up to
/// [`MAX_BRIEF_VERDICTS`].
fn build_shared_verdicts(formatter: &TheoremFormatter, cases: &[Case]) -> Vec<Node<'static>> {
    let mut groups: Vec<(Text, Vec<Class>)> = Vec::new();
    for case in cases {
        let (verdict, class) = (format_case_verdict(formatter, case), case.claim().class);
        match groups.iter_mut().find(|group| group.0 == verdict) {
            Some((_, classes)) => classes.push(class),
            None => groups.push((verdict, vec![class])),
        }
    }
    let omitted_count = groups.len().saturating_sub(MAX_BRIEF_VERDICTS) as u64;
    let note = (omitted_count > 0).then(|| {
        text!["Omitted for the other classes: ", format_count(omitted_count, "verdict"), "."]
    });
    let paragraphs = groups.into_iter().take(MAX_BRIEF_VERDICTS).map(|(verdict, classes)| {
        text!["For ", format_class_union(formatter, classes), ": ", verdict]
    });
    paragraphs.chain(note).map(Node::Paragraph).collect()
}

/// Builds the table of `games`, truncated to `max_rows` if that is given.
fn build_game_table(
    formatter: &TheoremFormatter,
    caption: Text,
    games: &[Computed],
    max_rows: Option<usize>,
) -> Node<'static> {
    let listed_games = games.iter().take(max_rows.unwrap_or(games.len()));
    let rows = listed_games.map(|game| formatter.format_computed_row(game)).collect();
    Node::Table(build_computed_table(formatter, caption, rows, games.len()))
}

/// Builds a table from the formatted `rows` of the first of `game_count` computed games.
pub fn build_computed_table(
    formatter: &TheoremFormatter,
    caption: Text,
    rows: Vec<Vec<Text>>,
    game_count: usize,
) -> Table {
    Table {
        caption,
        has_index_column: true,
        headers: formatter.format_computed_headers(),
        omitted_row_count: game_count - rows.len(),
        rows,
    }
}
