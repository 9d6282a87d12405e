//! A format-independent document tree for theorems.
//!
//! The nodes contain only [`Text`] and numbers, so any kind of theorem can build them. Each format
//! has one renderer: [`plain`], [`latex`], and `view::family::statement::html`, which renders
//! individual nodes into the page's slots.

pub mod latex;
pub mod plain;

use crate::game::Value;
use crate::text::Text;

/// Content that can be very large, and is therefore built only when a renderer outputs it.
pub type Lazy<'a, T> = Box<dyn Fn() -> T + 'a>;

/// The root of the tree.
pub struct Document<'a> {
    pub title: Text,
    /// The sentence that defines the game.
    pub definition: Text,
    /// An explanation of the notation, or empty. Plain text omits it.
    pub conventions: Text,
    pub body: Vec<Node<'a>>,
}

/// A block-level element.
pub enum Node<'a> {
    Paragraph(Text),
    TitledParagraph(TitledParagraph),
    /// A heading, an introduction that may be empty, and child nodes.
    Section {
        title: Text,
        introduction: Text,
        children: Vec<Node<'a>>,
    },
    /// A section whose `children` are self-explanatory, so plain text omits its `title`.
    Group {
        title: Text,
        children: Vec<Node<'a>>,
    },
    /// Self-explanatory `sentences`. Plain text omits the `title`.
    Remarks {
        title: Text,
        sentences: Vec<Text>,
    },
    List(List),
    Table(Table),
    /// A table of short cells, whose columns have their natural widths.
    CompactTable(Table),
    /// A theorem or lemma in prose. Its `proof` has one item per paragraph, and can be empty.
    Proposition {
        name: &'static str,
        statement: Vec<Text>,
        proof: Vec<Text>,
    },
    Statement(Statement<'a>),
    Proof(Proof<'a>),
    /// A nested `document`, with an `introduction` that relates it to its parent.
    Appendix {
        introduction: Text,
        document: Document<'a>,
    },
}

/// A paragraph with a run-in heading.
pub struct TitledParagraph {
    pub title: Text,
    pub body: Text,
}

/// A titled list of sentences.
pub struct List {
    pub title: &'static str,
    /// The text before the items, or empty.
    pub introduction: Text,
    pub items: Vec<Text>,
    /// The text after the items, or empty.
    pub note: Text,
}

/// A table whose rows each have one cell per header.
pub struct Table {
    /// The text before the table, or empty.
    pub caption: Text,
    /// Whether the first column is numeric. The next column, or else the first, describes the row.
    pub has_index_column: bool,
    pub headers: Vec<Text>,
    pub rows: Vec<Vec<Text>>,
    /// The number of rows that were truncated from the end of `rows`.
    pub omitted_row_count: usize,
}

/// A self-contained theorem statement.
pub struct Statement<'a> {
    /// The sentence that defines the game.
    pub definition: Text,
    /// The parameter values for which the clauses hold, such as "n ≥ 3".
    pub condition: Text,
    pub clauses: Vec<Clause<'a>>,
    /// One equation for each block letter that the clauses use.
    pub block_definitions: Lazy<'a, Vec<Text>>,
}

/// One assertion of a [`Statement`]. A `summary` is a sentence without its final punctuation.
/// A collapsed clause displays only its summary.
pub enum Clause<'a> {
    /// A `summary`, followed by the block `word` of the sequence `name`.
    Word { summary: Text, name: Text, word: Lazy<'a, Text> },
    /// A `summary`, followed by a sentence of `detail`.
    Detailed { summary: Text, detail: Lazy<'a, Text> },
    /// A `sentence` that replaces its `summary` unless the clause is collapsed.
    Sentence { summary: Text, sentence: Lazy<'a, Text> },
}

/// The proof of the preceding [`Statement`].
pub struct Proof<'a> {
    /// The sequences that the steps refer to. Only LaTeX outputs them.
    pub value_table: Option<Lazy<'a, ValueTable>>,
    pub steps: Vec<Step<'a>>,
}

/// One step of a [`Proof`].
pub struct Step<'a> {
    pub title: Text,
    pub introduction: Text,
    pub lines: Lazy<'a, Vec<Text>>,
}

/// A table with one column per symbolic heap and one row per sequence.
pub struct ValueTable {
    /// The parameter values for which the table holds.
    pub condition: Text,
    /// The heap variable, followed by the name of each sequence.
    pub row_headers: Vec<Text>,
    pub groups: Vec<ValueGroup>,
}

/// The columns of consecutive heaps in a [`ValueTable`].
pub struct ValueGroup {
    /// Each heap, with its value in each sequence (`None` if undefined).
    pub columns: Vec<(Text, Vec<Option<Value>>)>,
    /// Whether `columns` repeat up to the first heap of the next group.
    pub repeats: bool,
}
