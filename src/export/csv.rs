//! Exports CSV: Grundy values with their marks, results on the conjectures, and played games.
//!
//! The set and the pass rule are columns rather than a comment, so that any CSV reader accepts the
//! file and files of several games can be concatenated. For the same reason, a game without a pass
//! has the pass columns, with empty cells.

use crate::game::{Game, MAX_HEAP, Strip};
use crate::sequence::Cycle;
use crate::theory::conjectures::{
    Checker, Finding, Grade, Instance, Map, Property, Shard, Sum, Triple,
};
use crate::theory::derive::Theorem;
use crate::theory::play::{Match, Turn};
use crate::theory::{Analysis, Limit, Mark, TwoHeaps};
use std::{io, io::Write, ops::Range};

/// The number of rows per batch. It bounds both the memory use and the number of writes.
const BATCH_ROW_COUNT: u64 = 2048;

/// The reason why a range of heaps cannot be exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RangeError {
    /// The last heap exceeds [`MAX_HEAP`].
    #[error("the last heap is past the limit of 10^18")]
    TooFar,
    /// The range extends past the computed values, and no loop was found.
    #[error("no loop was found, so only the values below x = {known} are known")]
    Unknown {
        /// The number of known values.
        known: u64,
    },
}

/// A CSV table with one row per heap of a range whose values are all known.
///
/// ```
/// use nimscope::{export::csv::Values, game::{Game, PassRule}, theory::Analysis};
///
/// let analysis = Analysis::new(Game::new([2, 12, 14], PassRule::Nonempty)?);
/// let mut csv = Vec::new();
/// Values::new(&analysis, 14, 1)?.write(&mut csv)?;
/// assert!(csv.ends_with(b"\n14,3,4,0,1,1,\"{2, 12, 14}\",nonempty\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Values<'a> {
    analysis: &'a Analysis,
    heaps: Range<u64>,
}

impl<'a> Values<'a> {
    /// Returns the range of `count` heaps that starts at `from`, or [`RangeError::TooFar`] if its
    /// last heap exceeds [`MAX_HEAP`].
    pub fn heaps(from: u64, count: u64) -> Result<Range<u64>, RangeError> {
        let end = from.checked_add(count).filter(|&end| end <= MAX_HEAP + 1);
        Ok(from..end.ok_or(RangeError::TooFar)?)
    }

    /// Creates the table of the `count` heaps that start at `from`. Fails if the range exceeds
    /// [`MAX_HEAP`] or the known values of `analysis`.
    pub fn new(analysis: &'a Analysis, from: u64, count: u64) -> Result<Self, RangeError> {
        let heaps = Self::heaps(from, count)?;
        let strips = analysis.game().strips().iter();
        let known = strips.map(|&strip| analysis.strip(strip).known()).min().unwrap_or(0);
        if heaps.end > known {
            Err(RangeError::Unknown { known })
        } else {
            Ok(Self { analysis, heaps })
        }
    }

    /// Writes the header and the rows. A mark is 1 or 0, or empty where it is not known.
    pub fn write(&self, writer: &mut dyn Write) -> io::Result<()> {
        let Self { analysis, heaps } = self;
        let game = analysis.game();
        let row_suffix = format_row_suffix(game)?;
        let has_strip = |strip| game.strips().contains(&strip);
        let headers = Strip::BOTH
            .map(format_strip_column_name)
            .into_iter()
            .chain(Mark::ALL.map(format_mark_column_name));
        writeln!(writer, "x,{},set,pass_rule", headers.collect::<Vec<_>>().join(","))?;
        let (mut digits, mut rows) = (itoa::Buffer::new(), Vec::new());
        for start in heaps.clone().step_by(BATCH_ROW_COUNT as usize) {
            let batch = start..heaps.end.min(start + BATCH_ROW_COUNT);
            // A column is shorter than `batch` if its last cells are unknown.
            let values = Strip::BOTH.map(|strip| match has_strip(strip) {
                true => analysis.strip(strip).read(batch.clone()),
                false => Vec::new(),
            });
            let marks =
                Mark::ALL.map(|mark| match has_strip(mark.strip()).then(|| analysis.marks(mark)) {
                    Some(marks) => marks.read(start..batch.end.min(marks.checked_len())),
                    None => Vec::new(),
                });
            for (index, x) in batch.enumerate() {
                rows.extend_from_slice(digits.format(x).as_bytes());
                for values in &values {
                    rows.push(b',');
                    match values.get(index) {
                        Some(&digit @ ..10) => rows.push(b'0' + digit),
                        Some(&value) => rows.extend_from_slice(digits.format(value).as_bytes()),
                        None => {}
                    }
                }
                for marks in &marks {
                    rows.push(b',');
                    rows.extend(marks.get(index).map(|&is_marked| b'0' + u8::from(is_marked)));
                }
                rows.push(b',');
                rows.extend_from_slice(&row_suffix);
            }
            writer.write_all(&rows)?;
            rows.clear();
        }
        Ok(())
    }
}

/// Formats the set, the pass rule and the line terminator. These are the only cells that need
/// quoting, and they are the same in every row.
pub(super) fn format_row_suffix(game: &Game) -> io::Result<Vec<u8>> {
    let mut suffix = Vec::new();
    ::csv::Writer::from_writer(&mut suffix)
        .write_record([game.to_string(), game.pass_rule().to_string()])?;
    Ok(suffix)
}

/// Writes a header and one row per cell of `heaps`, ordered by x and then by y. `g1` is empty if
/// the game has no pass.
pub fn two_heaps(heaps: &TwoHeaps, writer: &mut dyn Write) -> io::Result<()> {
    let (row_suffix, mut digits, mut rows) =
        (format_row_suffix(heaps.game())?, itoa::Buffer::new(), Vec::new());
    writer.write_all(b"x,y,g0,g1,set,pass_rule\n")?;
    for x in 0..heaps.size() {
        for y in 0..heaps.size() {
            // The grid is symmetric, and reading it in row-major order is faster.
            let [g0, g1] = [heaps.g0(y, x), heaps.g1(y, x)].map(|value| value.map(u64::from));
            for cell in [Some(x), Some(y), g0, g1] {
                rows.extend_from_slice(cell.map_or("", |number| digits.format(number)).as_bytes());
                rows.push(b',');
            }
            rows.extend_from_slice(&row_suffix);
        }
        writer.write_all(&rows)?;
        rows.clear();
    }
    Ok(())
}

/// Formats the column name of `strip`, such as `g0`.
pub(super) fn format_strip_column_name(strip: Strip) -> String {
    format!("g{}", strip as u8)
}

fn format_mark_column_name(mark: Mark) -> String {
    match mark {
        Mark::Mismatch(strip) => format_strip_column_name(strip) + "_mismatch",
        Mark::PassMatters => "pass_matters".into(),
    }
}

/// The header for [`triple_row`]. The columns describe G(x,0), so there is no pass rule.
pub const TRIPLE_HEADER: &str = "s1,s2,s3,preperiod,period,reverse_mex_everywhere,reverse_mex_on_loop,condition_a,first_mismatch,loop_mismatch,breaks_a";

/// Appends the cells of `triple` to `row`, without a line terminator. A property is 1 or 0, and a
/// witness is a heap, or empty if there is none. If `finding` is `None` (no loop was found), only
/// the moves are filled in.
pub fn triple_row(row: &mut String, triple: Triple, finding: Option<Finding>) {
    let cells =
        finding.map_or([None; 8], |Finding { cycle, first_mismatch, loop_mismatch, breaks_a }| {
            let [everywhere, on_loop, condition_a] = [first_mismatch, loop_mismatch, breaks_a]
                .map(|witness| Some(witness.is_none().into()));
            [
                Some(cycle.preperiod),
                Some(cycle.period),
                everywhere,
                on_loop,
                condition_a,
                first_mismatch,
                loop_mismatch,
                breaks_a,
            ]
        });
    let mut digits = itoa::Buffer::new();
    for cell in triple.moves().map(Some).into_iter().chain(cells) {
        row.push_str(cell.map_or("", |number| digits.format(number)));
        row.push(',');
    }
    row.pop();
}

/// The suffix of [`TRIPLE_HEADER`] for [`append_divides_cells`].
pub const DIVIDES_COLUMNS: &str = ",divides_s1_s2,divides_s1_s3,divides_s2_s3";

/// Appends one cell per sum of two moves to a [`triple_row`]: 1 if the period divides the sum, 0 if
/// it does not, and empty if `finding` is `None`.
pub fn append_divides_cells(row: &mut String, triple: Triple, finding: Option<Finding>) {
    for sum in Sum::ALL {
        let divides = finding.map(|finding| sum.of(triple).is_multiple_of(finding.cycle.period));
        row.push(',');
        row.extend(divides.map(|divides| if divides { '1' } else { '0' }));
    }
}

/// Formats a CSV table in memory. All `rows` must have the same length.
fn format_table(header: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = ::csv::Writer::from_writer(format!("{header}\n").into_bytes());
    rows.for_each(|row| writer.write_record(row).expect("all rows have the same length"));
    String::from_utf8(writer.into_inner().expect("writing to a Vec cannot fail"))
        .expect("all cells are UTF-8")
}

pub(super) fn format_cell(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// Formats each turn of `game` with its resulting position. A pass has the move size 0. The column
/// `grundy` is empty unless `with_values` is true.
pub(crate) fn format_turns(game: &Match, with_values: bool) -> String {
    let game_rules = game.analysis.game();
    let format_row = |turn: &Turn| {
        let numbers = [
            turn.player as u64 + 1,
            turn.from.heap - turn.to.heap,
            turn.to.heap,
            turn.to.strip as u64,
        ];
        let other_cells = [
            format_cell(turn.to.value(game.analysis).filter(|_| with_values)),
            game_rules.to_string(),
            game_rules.pass_rule().to_string(),
        ];
        numbers.iter().map(u64::to_string).chain(other_cells).collect()
    };
    format_table("player,takes,x,pass_left,grundy,set,pass_rule", game.turns.iter().map(format_row))
}

/// Formats one [`triple_row`] per triple of `map`, ending with the [`DIVIDES_COLUMNS`].
/// [`Property::Pass`] adds two columns before those.
pub fn map(map: &Map) -> String {
    let extra_columns = match map.property {
        Property::Pass(_) => ",pass_stops_mattering,pass_rule",
        _ => "",
    };
    let mut text = format!("{TRIPLE_HEADER}{extra_columns}{DIVIDES_COLUMNS}\n");
    let mut checker = Checker::new(Limit::DEFAULT);
    for (s2, row) in (2..).zip(&map.rows) {
        for (triple, &grade) in Shard::WHOLE.row(s2, map.s3).zip(row) {
            let finding = checker.check(triple);
            triple_row(&mut text, triple, finding);
            if let Property::Pass(rule) = map.property {
                let pass_stops_mattering =
                    (grade != Grade::NotFound).then_some(u8::from(grade == Grade::Holds));
                text.push_str(&format!(",{},{rule}", format_cell(pass_stops_mattering)));
            }
            append_divides_cells(&mut text, triple, finding);
            text.push('\n');
        }
    }
    text
}

/// Formats one row per clause of Conjecture 3 for each of `instances`. A heap cell is empty if
/// there is no such heap.
pub fn instances(instances: &[Instance]) -> String {
    let rows = instances.iter().flat_map(|Instance { part, a, n, game, outcomes }| {
        outcomes.iter().map(move |outcome| {
            let names =
                [part.to_string(), a.to_string(), n.to_string(), outcome.clause.name().into()];
            let heaps =
                [Some(outcome.claimed_from), outcome.true_from, outcome.witness].map(format_cell);
            [&names[..], &heaps, &[game.to_string(), game.pass_rule().to_string()]].concat()
        })
    });
    format_table("part,a,n,clause,claimed_from,true_from,witness,set,pass_rule", rows)
}

/// Formats the computed least pre-periods and periods of `games`, each given with its n: first
/// those of the values, last those of the outcomes. `derived` is 1 if a case of `theorem` covers
/// the game. A cycle's cells are empty if no loop was found.
pub fn members(theorem: &Theorem, games: &[(u64, Analysis)]) -> String {
    let strips = theorem.question.pass_rule.strips();
    let format_cycle_cells = |cycle: &dyn Fn(Strip) -> Option<Cycle>| {
        let cycles = Strip::BOTH.map(|strip| strips.contains(&strip).then(|| cycle(strip))?);
        cycles
            .map(|cycle| {
                [cycle.map(|cycle| cycle.preperiod), cycle.map(|cycle| cycle.period)]
                    .map(format_cell)
            })
            .concat()
    };
    let format_row = |(n, analysis): &(u64, Analysis)| {
        let (game, derived) = (analysis.game(), u8::from(theorem.case(*n).is_some()));
        [
            vec![n.to_string()],
            format_cycle_cells(&|strip| analysis.strip(strip).cycle()),
            vec![derived.to_string(), game.to_string(), game.pass_rule().to_string()],
            format_cycle_cells(&|strip| analysis.outcome_cycle(strip)),
        ]
        .concat()
    };
    let [values, outcomes] = ["", "_outcome"].map(|infix| {
        Strip::BOTH
            .map(|strip| {
                format!("{0}{infix}_preperiod,{0}{infix}_period", format_strip_column_name(strip))
            })
            .join(",")
    });
    let header = format!("{},{values},derived,set,pass_rule,{outcomes}", theorem.question.letter);
    format_table(&header, games.iter().map(format_row))
}
