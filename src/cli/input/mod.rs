//! Extracts the text of each set from the input, which is a list with one set per line or a table.

mod cells;
mod columns;
mod lines;

pub use columns::Column;

use anyhow::{Context, Result, bail, ensure};
use cells::{CellParser, DELIMITERS, detect_delimiter, is_column_name, join_cells};
use columns::select_cells;
use lines::LineReader;
use nimscope::game::{Family, Game, PassRule, parse_literal_game};
use std::{io::Read, iter};

/// The maximum number of lines in a record. It bounds the memory that an unclosed quote consumes.
const MAX_RECORD_LINES: usize = 100;
/// The maximum number of characters of a line that an error message quotes.
const MAX_EXCERPT_LENGTH: usize = 60;

/// One set, not yet parsed.
pub struct SetText {
    /// The prefix for error messages, such as `line 3`.
    pub location: String,
    pub text: String,
}

/// The result of one step of a [`SetReader`].
pub enum Entry {
    /// A set that is a list of numbers.
    Game(Game),
    Set(SetText),
    /// A line without a set, or a notice that the next step may block.
    Pause,
}

/// An error after which no further line can be interpreted.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FatalError(String);

/// How the next line is interpreted.
enum Layout {
    /// No `--columns`, and neither a header nor a set so far.
    Unknown,
    /// A set on each line.
    List,
    /// `--columns` has names, and no matching header has been read yet.
    BeforeHeader { first_line: Option<String> },
    /// A table whose header has the selected names.
    Named { indices: Vec<usize>, delimiter: char, header: Vec<String> },
    /// `--columns` has only numbers. The first row of data determines the delimiter.
    Numbered { indices: Vec<usize>, delimiter: Option<char>, allows_header: bool },
}

pub struct SetReader<R> {
    lines: LineReader<R>,
    parser: CellParser,
    layout: Layout,
    columns: Vec<Column>,
    /// The parameters with values. `a,b` is a set if both are bound, and a header otherwise.
    bound_parameters: Vec<char>,
    /// Whether the last entry was the notice that the next step may block.
    is_paused: bool,
    has_failed: bool,
}

/// Lazily reads the text of each set of `source`. The iterator ends after a [`FatalError`].
pub fn read_sets(
    source: impl Read,
    columns: Vec<Column>,
    bound_parameters: Vec<char>,
) -> impl Iterator<Item = Result<SetText>> {
    let mut reader = SetReader::new(source, columns, bound_parameters);
    iter::from_fn(move || reader.read_entry(None)).filter_map(|entry| match entry {
        Ok(Entry::Set(set)) => Some(Ok(set)),
        Ok(Entry::Pause) => None,
        Ok(Entry::Game(_)) => unreachable!("literal_rule is None"),
        Err(error) => Some(Err(error)),
    })
}

impl<R: Read> SetReader<R> {
    pub fn new(source: R, columns: Vec<Column>, bound_parameters: Vec<char>) -> Self {
        let indices = columns.iter().map(|column| match column {
            Column::Index(index) => Some(*index),
            Column::Name(_) => None,
        });
        let layout = match indices.collect() {
            _ if columns.is_empty() => Layout::Unknown,
            Some(indices) => Layout::Numbered { indices, delimiter: None, allows_header: true },
            None => Layout::BeforeHeader { first_line: None },
        };
        let (lines, parser) = (LineReader::new(source), CellParser::new());
        Self {
            lines,
            parser,
            layout,
            columns,
            bound_parameters,
            is_paused: false,
            has_failed: false,
        }
    }

    /// Reads the next line as a game with `rule`, if it has arrived and is a list of numbers. This
    /// is the game that [`read_entry`](Self::read_entry) would return, without decoding the line.
    #[inline]
    pub fn read_literal_game(&mut self, rule: PassRule) -> Option<Game> {
        let is_list = matches!(self.layout, Layout::List) && !self.has_failed;
        let line = self.lines.peek_line().filter(|_| is_list)?;
        let ([text @ .., b'\r', _] | [text @ .., _]) = line else { return None };
        let game = parse_literal_game(text, rule)?;
        self.lines.skip_line(line.len());
        Some(game)
    }

    /// The next entry, or `None` at the end of the input and after a [`FatalError`]. A list of
    /// numbers may be returned as a game with `literal_rule`, if that is given.
    pub fn read_entry(&mut self, literal_rule: Option<PassRule>) -> Option<Result<Entry>> {
        if self.has_failed {
            return None;
        }
        let (line, is_list) = (self.lines.peek_line(), matches!(self.layout, Layout::List));
        // In a table, a quoted cell may continue on a line that has not arrived.
        let may_block = line.is_none_or(|line| !is_list && line.contains(&b'"'));
        self.is_paused = may_block && !self.is_paused;
        if self.is_paused {
            return Some(Ok(Entry::Pause));
        }
        let entry = self.read_next_record(literal_rule).transpose()?;
        self.has_failed = entry.as_ref().is_err_and(|error| error.is::<FatalError>());
        Some(entry)
    }

    fn read_next_record(&mut self, literal_rule: Option<PassRule>) -> Result<Option<Entry>> {
        let line_number = self.lines.line_number + 1;
        let format_location = || format!("line {line_number}");
        let Some(line) = self.lines.read_line().with_context(format_location)? else {
            return self.ensure_header_found().map(|()| None);
        };
        let Some(text) = self.extract_set(&line).with_context(format_location)? else {
            return Ok(Some(Entry::Pause));
        };
        if let Some(game) = literal_rule.and_then(|rule| parse_literal_game(text.as_bytes(), rule))
        {
            return Ok(Some(Entry::Game(game)));
        }
        // Error positions are relative to `text`, so it is quoted unless it is a prefix of the line.
        let location = match line.starts_with(&text) {
            true => format_location(),
            false => format!("{}: in {}", format_location(), quote_excerpt(&text)),
        };
        Ok(Some(Entry::Set(SetText { location, text })))
    }

    fn ensure_header_found(&self) -> Result<()> {
        if let Layout::BeforeHeader { first_line: Some(first_line) } = &self.layout {
            let names = Vec::from_iter(self.columns.iter().map(Column::to_string)).join(",");
            bail!(FatalError(format!(
                "no line is a header with all of --columns {names}; the input starts with {first_line}"
            )));
        }
        Ok(())
    }

    /// The set in the record that starts with `line`, unless that is blank, a title or a header.
    fn extract_set(&mut self, line: &str) -> Result<Option<String>> {
        if cells::is_blank_or_comment(line) {
            return Ok(None);
        }
        let text = match &mut self.layout {
            Layout::Unknown => self.detect_layout(line)?,
            Layout::List => Some(unquote_line(&mut self.parser, line)?),
            Layout::BeforeHeader { first_line } => {
                first_line.get_or_insert_with(|| quote_excerpt(line));
                if let Some(layout) = match_header(&mut self.parser, line, &self.columns)? {
                    self.layout = layout;
                }
                None
            }
            Layout::Named { indices, delimiter, header } => {
                let cells = read_record(&mut self.lines, &mut self.parser, line, *delimiter)?;
                ensure!(
                    cells.iter().skip(header.len()).all(String::is_empty),
                    "the row has {} cells and the header has {}: quote a cell that contains {delimiter:?}",
                    cells.len(),
                    header.len()
                );
                // Concatenated files repeat their header.
                (cells != *header)
                    .then(|| join_cells(&select_cells(&cells, indices)?))
                    .transpose()?
            }
            Layout::Numbered { indices, delimiter, allows_header } => {
                let detected = delimiter.or_else(|| detect_delimiter(line));
                let row_delimiter = detected.unwrap_or(DELIMITERS[0]);
                let cells = read_record(&mut self.lines, &mut self.parser, line, row_delimiter)?;
                let selected = select_cells(&cells, indices)?;
                if std::mem::take(allows_header)
                    && selected.iter().all(|cell| is_column_name(cell))
                    && check_family(&selected.join(", "), &self.bound_parameters).is_err()
                {
                    return Ok(None);
                }
                *delimiter = detected;
                Some(join_cells(&selected)?)
            }
        };
        text.as_deref().map(cells::validate_set_text).transpose()?;
        Ok(text)
    }

    /// Classifies `line` as the first set of a list, a header, or an invalid line that leaves the
    /// layout unknown.
    fn detect_layout(&mut self, line: &str) -> Result<Option<String>> {
        if let Some(layout) = match_header(&mut self.parser, line, &[Column::Name("set".into())])? {
            self.layout = layout;
            return Ok(None);
        }
        let text = unquote_line(&mut self.parser, line);
        let cause = match &text {
            Ok(text) => {
                check_family(text, &self.bound_parameters).err().map(|error| error.to_string())
            }
            Err(error) => Some(error.to_string()),
        };
        match cause {
            None => self.layout = Layout::List,
            Some(cause) if resembles_header(line) => bail!(FatalError(format!(
                "{} looks like the header or title of a table, and has no column named set. \
                 Select the moves with --columns, by name or by number from 1, as in \
                 --columns s1,s2,s3 or --columns 1. If the line is a comment, start it with #. \
                 If it is a set: {cause}",
                quote_excerpt(line)
            ))),
            Some(_) => {}
        }
        text.map(Some)
    }
}

/// Succeeds if `text` is a family whose parameters are all in `bound_parameters`.
fn check_family(text: &str, bound_parameters: &[char]) -> Result<()> {
    super::game::ensure_parameters_bound(&text.parse::<Family>()?, |letter| {
        bound_parameters.contains(&letter)
    })
}

/// Whether `line`, which is not a set, names columns. A column of row labels may have no name.
fn resembles_header(line: &str) -> bool {
    let line = cells::strip_comment(line);
    let is_bracketed = line.starts_with(['{', '[']) && line.ends_with(['}', ']']);
    !is_bracketed && (line.starts_with(DELIMITERS) || line.split(DELIMITERS).any(is_column_name))
}

/// The layout of a table, if `line` is a header with all of `columns`.
fn match_header(parser: &mut CellParser, line: &str, columns: &[Column]) -> Result<Option<Layout>> {
    for delimiter in DELIMITERS {
        let Some(header) = parser.split_cells(line, delimiter)? else { continue };
        let indices = columns.iter().map(|column| column.find_index(&header));
        if let Some(indices) = indices.collect::<Result<_, _>>()? {
            return Ok(Some(Layout::Named { indices, delimiter, header }));
        }
    }
    Ok(None)
}

/// The cells of the record that starts with `line`. A quoted cell may span further `lines`.
fn read_record(
    lines: &mut LineReader<impl Read>,
    parser: &mut CellParser,
    line: &str,
    delimiter: char,
) -> Result<Vec<String>> {
    let mut record = line.to_owned();
    for _ in 0..MAX_RECORD_LINES {
        if let Some(cells) = parser.split_cells(&record, delimiter)? {
            return Ok(cells);
        }
        let Ok(Some(next_line)) = lines.read_line() else { break };
        record.extend(["\n", &next_line]);
    }
    bail!(FatalError(format!("a quoted cell is not closed within {MAX_RECORD_LINES} lines")))
}

/// The set on a line of a list, without any CSV quoting that a spreadsheet added.
fn unquote_line(parser: &mut CellParser, line: &str) -> Result<String> {
    let line = cells::strip_comment(line);
    if !line.contains('"') {
        return Ok(line.into());
    }
    let cells = parser.split_cells(line.trim_start(), detect_delimiter(line).unwrap_or(','))?;
    let cells = cells.context("a quoted cell is not closed on its line")?;
    let cell_count = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |index| index + 1);
    // After a space, as in `"2", "4"`, CSV takes the quotes as part of the cell.
    join_cells(&Vec::from_iter(cells[..cell_count].iter().map(|cell| cell.trim_matches('"'))))
}

fn quote_excerpt(text: &str) -> String {
    let excerpt = String::from_iter(text.chars().take(MAX_EXCERPT_LENGTH));
    format!("{excerpt:?}{}", if excerpt.len() < text.len() { "…" } else { "" })
}
