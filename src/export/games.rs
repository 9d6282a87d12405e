//! Exports the analyses of many games as CSV, with one row per game.

use super::csv::format_strip_column_name;
use crate::game::{Bindings, Game, Mark, Strip};
use crate::sequence::Cycle;
use crate::theory::{Analysis, MarkTotal, Summary};

/// The suffixes of each strip's column names.
const STRIP_COLUMN_SUFFIXES: [&str; 6] =
    ["preperiod", "period", "outcome_preperiod", "outcome_period", "mismatches", "first_mismatch"];

/// Formats the header for [`row`], with one column per item of `parameters` and no line terminator.
pub fn header(parameters: &[char]) -> String {
    let format_strip_headers = |strip| {
        STRIP_COLUMN_SUFFIXES.map(|name| format!("{}_{name}", format_strip_column_name(strip)))
    };
    let strips = Strip::BOTH.into_iter().flat_map(format_strip_headers);
    let other_columns =
        ["pass_matters", "first_pass_matters", "set", "pass_rule"].map(String::from);
    Vec::from_iter(parameters.iter().map(char::to_string).chain(strips).chain(other_columns))
        .join(",")
}

/// Formats the row of `analysis`, without a line terminator. `values` gives the values of
/// `parameters`. A mark count is a number or `inf`. A cell is empty if its value is unknown or does
/// not exist.
pub fn row(analysis: &Analysis, parameters: &[char], values: &Bindings) -> String {
    let mut row = Vec::new();
    append_row(&mut row, analysis.game(), &analysis.into(), parameters, values);
    String::from_utf8(row).expect("all cells are ASCII")
}

/// Appends the [`row`] of `game`, which has this `summary`, to `out`.
pub fn append_row(
    out: &mut Vec<u8>,
    game: &Game,
    summary: &Summary,
    parameters: &[char],
    values: &Bindings,
) {
    let cell_count = parameters.len() + 2 * STRIP_COLUMN_SUFFIXES.len() + 4 + game.moves().len();
    let start = out.len();
    out.resize(start + cell_count * MAX_CELL_BYTES, 0);
    let mut row = RowWriter { bytes: &mut out[start..], length: 0 };
    for parameter in parameters {
        row.write_cell(values.get(parameter).copied());
    }
    row.write_strip_cells(summary, Strip::G0);
    if game.pass_rule().has_pass() {
        row.write_strip_cells(summary, Strip::G1);
        row.write_mark_cells(summary, Mark::PassMatters);
    } else {
        row.write_bytes(&[b','; STRIP_COLUMN_SUFFIXES.len() + 2]);
    }
    row.write_game_cells(game);
    let end = start + row.length;
    out.truncate(end);
}

/// The digits of a `u64` and a separator.
const MAX_CELL_BYTES: usize = 22;

/// It follows a move, and its first byte follows a cell.
const SEPARATOR: &[u8; 2] = b", ";

/// For each number below 1000: its digits, [`SEPARATOR`], padding, and the number of digits.
static SHORT_NUMBERS: [[u8; 8]; 1000] = {
    let (mut table, mut number) = ([[0; 8]; 1000], 0);
    while number < table.len() {
        let mut entry = if number < 10 { [0; 8] } else { table[number / 10] };
        let index = entry[7] as usize;
        entry[index] = b'0' + (number % 10) as u8;
        [entry[index + 1], entry[index + 2]] = *SEPARATOR;
        entry[7] += 1;
        table[number] = entry;
        number += 1;
    }
    table
};

/// Writes a row to a buffer that is large enough. A CSV writer costs more than a small game does.
struct RowWriter<'a> {
    bytes: &'a mut [u8],
    length: usize,
}

impl RowWriter<'_> {
    #[inline(always)]
    fn write_bytes(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    /// Writes `number`, and then the first `separator_len` bytes of [`SEPARATOR`].
    #[inline(always)]
    fn write_number(&mut self, number: u64, separator_len: usize) {
        match usize::try_from(number).ok().and_then(|index| SHORT_NUMBERS.get(index)) {
            Some(entry @ [.., digit_count]) => {
                self.write_bytes(entry);
                self.length -= entry.len() - usize::from(*digit_count) - separator_len;
            }
            None => {
                self.write_bytes(itoa::Buffer::new().format(number).as_bytes());
                self.write_bytes(&SEPARATOR[..separator_len]);
            }
        }
    }

    #[inline(always)]
    fn write_cell(&mut self, number: Option<u64>) {
        match number {
            Some(number) => self.write_number(number, 1),
            None => self.write_bytes(b","),
        }
    }

    #[inline(always)]
    fn write_strip_cells(&mut self, summary: &Summary, strip: Strip) {
        self.write_cycle_cells(summary.cycles[strip]);
        self.write_cycle_cells(summary.outcome_cycles[strip]);
        self.write_mark_cells(summary, Mark::Mismatch(strip));
    }

    #[inline(always)]
    fn write_cycle_cells(&mut self, cycle: Option<Cycle>) {
        self.write_cell(cycle.map(|cycle| cycle.preperiod));
        self.write_cell(cycle.map(|cycle| cycle.period));
    }

    #[inline(always)]
    fn write_mark_cells(&mut self, summary: &Summary, mark: Mark) {
        match summary.mark_totals[mark] {
            Some(MarkTotal::Finite(count)) => self.write_cell(Some(count)),
            Some(MarkTotal::Infinite) => self.write_bytes(b"inf,"),
            None => self.write_cell(None),
        }
        self.write_cell(summary.first_marks[mark]);
    }

    /// Writes the cells `set` and `pass_rule`.
    #[inline(always)]
    fn write_game_cells(&mut self, game: &Game) {
        // Only a set of several moves contains the delimiter, and needs quotes.
        let is_quoted = game.moves().len() > 1;
        if is_quoted {
            self.write_bytes(b"\"{")
        } else {
            self.write_bytes(b"{")
        }
        for &size in game.moves() {
            self.write_number(size, SEPARATOR.len());
        }
        self.length -= SEPARATOR.len();
        if is_quoted {
            self.write_bytes(b"}\",")
        } else {
            self.write_bytes(b"},")
        }
        self.write_bytes(game.pass_rule().name().as_bytes());
    }
}
