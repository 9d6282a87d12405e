//! LaTeX tables in the paper's style: a row of heaps, followed by one row per strip.

use crate::text::Text;

/// The approximate number of characters per line at the tables' font size.
const MAX_LINE_CHARS: usize = 90;

/// Adjacent columns between two vertical rules.
pub struct ColumnGroup {
    /// The formula above the columns, or empty.
    pub label: Text,
    /// Each column's heap and its value in each strip, as LaTeX for math mode.
    pub columns: Vec<Vec<String>>,
}

/// A group's label, and those of its columns that are in one table.
type GroupSlice<'a> = (&'a Text, &'a [Vec<String>]);

/// Formats `groups` as tables of at most one line's width, breaking between groups where possible.
/// Each column must have one cell per item of `row_headers`.
pub fn format_tables(row_headers: &[String], groups: &[ColumnGroup]) -> String {
    let measure_width = |column: &Vec<String>| 2 + column[0].len();
    let mut lines: Vec<Vec<GroupSlice>> = Vec::new();
    let mut line_width = MAX_LINE_CHARS;
    // `line_width` is the width of the last line in characters. A group that does not fit starts a
    // new line.
    for ColumnGroup { label, columns } in groups {
        let mut remaining = &columns[..];
        while !remaining.is_empty() {
            if line_width + remaining.iter().map(measure_width).sum::<usize>() > MAX_LINE_CHARS {
                lines.push(Vec::new());
                line_width = 0;
            }
            let try_fit = |column: &&Vec<String>| {
                line_width += measure_width(column);
                line_width <= MAX_LINE_CHARS
            };
            let (slice, tail) =
                remaining.split_at(remaining.iter().take_while(try_fit).count().max(1));
            lines.last_mut().expect("the first group starts a line").push((label, slice));
            remaining = tail;
        }
    }
    lines.iter().map(|line| format_table(row_headers, line)).collect()
}

fn format_table(row_headers: &[String], slices: &[GroupSlice]) -> String {
    let (mut column_spec, mut labels, mut rows) =
        (String::new(), String::new(), row_headers.to_vec());
    for (label, columns) in slices {
        column_spec += &format!("{}|", "c".repeat(columns.len()));
        let label = label.to_latex_math();
        labels += &format!(" & \\multicolumn{{{}}}{{c|}}{{${label}$}}", columns.len());
        for column in *columns {
            for (row, cell) in rows.iter_mut().zip(column) {
                // The braces remove the spacing around operators, as in the paper.
                *row += &format!(" & ${}$", cell.replace('+', "{+}").replace('-', "{-}"));
            }
        }
    }
    let labels = if slices[0].0.is_empty() { String::new() } else { labels + " \\\\\n" };
    let (heaps, values) = (&rows[0], rows[1..].join(" \\\\\n"));
    format!(
        "\n\\smallskip\\noindent\n\
         {{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\\renewcommand{{\\arraystretch}}{{1.35}}%\n\
         \\begin{{tabular}}{{|r|{column_spec}}}\\hline\n\
         {labels}{heaps} \\\\\\hline\n{values} \\\\\\hline\n\\end{{tabular}}}}\n"
    )
}
