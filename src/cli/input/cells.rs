//! Splits a line into cells, and joins cells into the text of a set.

use anyhow::{Result, bail, ensure};
use nimscope::game::parse_number;
use std::io::{Cursor, SeekFrom};

/// In order of precedence: an unquoted set may contain commas or semicolons, but rarely tabs.
pub const DELIMITERS: [char; 3] = ['\t', ';', ','];
/// Spreadsheet error values. These are invalid cells, not comments.
const FORMULA_ERRORS: [&str; 7] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

/// The first of [`DELIMITERS`] that occurs in `line` outside quotes.
pub fn detect_delimiter(line: &str) -> Option<char> {
    let occurs_unquoted =
        |delimiter: &char| line.split('"').step_by(2).any(|segment| segment.contains(*delimiter));
    DELIMITERS.into_iter().find(occurs_unquoted)
}

/// Splits one record at a time. Readers are reused, since building one costs as much as analyzing a
/// game.
pub struct CellParser([csv::Reader<Cursor<String>>; DELIMITERS.len()]);

impl CellParser {
    pub fn new() -> Self {
        Self(DELIMITERS.map(|delimiter| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        }))
    }

    /// The trimmed cells of `record`, or `None` if it ends inside a quoted cell.
    pub fn split_cells(&mut self, record: &str, delimiter: char) -> Result<Option<Vec<String>>> {
        let index = DELIMITERS.iter().position(|&other| other == delimiter);
        let reader = &mut self.0[index.expect("the delimiter is one of DELIMITERS")];
        // The sentinel is a record of its own, unless an open quote consumes it.
        *reader.get_mut() = Cursor::new(format!("{record}\n."));
        reader.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        let mut cells = csv::StringRecord::new();
        reader.read_record(&mut cells)?;
        let is_closed = reader.position().byte() <= record.len() as u64 + 1;
        Ok(is_closed.then(|| cells.iter().map(|cell| cell.trim().into()).collect()))
    }
}

/// `text` without the delimiters, quotes and spaces around it.
fn trim_padding(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c))
}

/// Whether `line` has only empty cells, or is a comment. In `#,s1,s2` the `#` names a column.
pub fn is_blank_or_comment(line: &str) -> bool {
    let content = trim_padding(line);
    let Some(comment) = content.strip_prefix('#') else { return content.is_empty() };
    !line.starts_with(DELIMITERS)
        && !comment.trim_start_matches('"').starts_with(DELIMITERS)
        && !FORMULA_ERRORS.iter().any(|error| content.starts_with(error))
}

/// `text` up to a `#` that has whitespace on both sides.
pub fn strip_comment(text: &str) -> &str {
    let mut prefixes = text.match_indices("# ").map(|(index, _)| &text[..index]);
    prefixes.find(|prefix| prefix.ends_with(char::is_whitespace)).unwrap_or(text).trim_end()
}

/// Whether `cell` could name a column.
pub fn is_column_name(cell: &str) -> bool {
    trim_padding(cell).starts_with(char::is_alphabetic)
}

/// The text of the set in `cells`: a single cell holds a set, and several hold one move each.
pub fn join_cells(cells: &[&str]) -> Result<String> {
    let mut cells = Vec::from_iter(cells.iter().map(|cell| strip_comment(cell)));
    ensure!(cells.iter().any(|cell| !cell.is_empty()), "the selected cells are empty");
    if let [set] = cells[..] {
        return Ok(set.into());
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    if let Some(cell) = cells.iter().find(|cell| cell.contains(DELIMITERS) || cell.contains('\n')) {
        bail!(
            "the cell {cell:?} is not one move: give each move a cell, or select the one column \
             that holds the set with --columns"
        );
    }
    Ok(format!("{{{}}}", cells.join(", ")))
}

/// Rejects undecodable text, and a bare number, which may be one move of a set saved as a column.
pub fn validate_set_text(text: &str) -> Result<()> {
    ensure!(
        !text.contains([char::REPLACEMENT_CHARACTER, '\0']),
        "the text is neither UTF-8 nor UTF-16 with a byte order mark"
    );
    let number = trim_padding(text);
    let is_one_token = number.chars().all(|c| c.is_numeric() || "_^eE+.".contains(c));
    ensure!(
        !(is_one_token && parse_number(number).is_ok()),
        "the bare number {number} is ambiguous: write {{{number}}} for a game with one move, or \
         put all moves of a set on one line"
    );
    Ok(())
}
