//! Renders [`Text`] as LaTeX, escaping every special character.

use super::{MODULO_PREFIX, Text, letters::find_command};

/// The maximum width of an inline formula, in characters. TeX does not break a formula at a comma
/// or between two blocks, so a longer one is split into several, separated by spaces.
const MAX_INLINE_WIDTH: usize = 28;
/// The maximum width of a display line, in characters, that fits the text width of `article`.
const MAX_DISPLAY_WIDTH: usize = 64;
/// The maximum number of digits without a break. Only a word of values has more, since a heap has
/// at most 20.
const MAX_UNBROKEN_DIGITS: usize = 24;
/// The target length of a line of LaTeX source, in bytes.
const MAX_SOURCE_LINE_LENGTH: usize = 78;

impl Text {
    /// Renders for text mode, with mathematics in `$…$`.
    pub(crate) fn to_latex(&self) -> String {
        let parts = self.flatten();
        let is_math = |index: usize| match parts[index] {
            // The space after "x =" belongs to the formula, so that the list after it does too.
            Self::Prose(space) if space == " " && index > 0 => {
                matches!(parts[index - 1], Self::Symbols(previous) if previous.ends_with('='))
            }
            _ if find_modulo_delimiter(&parts, index).is_some() => true,
            part => !matches!(part, Self::Prose(_) | Self::Strong(_)),
        };
        let indices: Vec<_> = (0..parts.len()).collect();
        let render_span = |indices: &[usize]| match &parts[indices[0]..][..indices.len()] {
            [Self::Prose(words)] => escape_prose(words),
            [Self::Strong(words)] => format!(r"\textbf{{{}}}", escape_prose(words)),
            formula => format!("${}$", wrap_formula(formula, MAX_INLINE_WIDTH).join("$ $")),
        };
        indices.chunk_by(|&a, &b| is_math(a) && is_math(b)).map(render_span).collect()
    }

    /// Renders for math mode, without delimiters.
    pub(crate) fn to_latex_math(&self) -> String {
        wrap_formula(&self.flatten(), usize::MAX).concat()
    }

    /// Renders as display mathematics, wrapped to [`MAX_DISPLAY_WIDTH`].
    pub(crate) fn to_latex_display(&self) -> String {
        let lines = wrap_formula(&self.flatten(), MAX_DISPLAY_WIDTH);
        // A loop starts a source line, so that `wrap_latex_source` does not split a short one.
        let body = lines.join(" \\\\\n  & \\quad ").replace(r" \, (", " \\,\n  (");
        match lines.len() {
            1 => format!("\\[\n  {body}\n\\]"),
            _ => format!("\\begin{{align*}}\n  & {body}\n\\end{{align*}}"),
        }
    }
}

/// Returns the LaTeX for `parts[index]` if that opens or closes a [`Text::modulo`].
fn find_modulo_delimiter(parts: &[&Text], index: usize) -> Option<&'static str> {
    let mut prose = parts[..=index].iter().rev().filter_map(|part| match part {
        Text::Prose(words) => Some(words.as_str()),
        _ => None,
    });
    match matches!(parts[index], Text::Prose(_)).then(|| prose.next())?? {
        MODULO_PREFIX => Some(r"\pmod{"),
        ")" if prose.next() == Some(MODULO_PREFIX) => Some("}"),
        _ => None,
    }
}

/// Wraps `source` at spaces to [`MAX_SOURCE_LINE_LENGTH`], outside formulas where possible.
pub(crate) fn wrap_latex_source(source: &str) -> String {
    let mut wrapped = String::new();
    for line in source.lines() {
        let (mut column, mut is_in_formula) = (0, false);
        // Continuation lines of an item, a table row or a display line are indented.
        let indent = if line.starts_with(r"\item") || line.contains(" & ") { "    " } else { "" };
        let phrases = line.split_inclusive(|c| {
            is_in_formula ^= c == '$';
            c == ' ' && !is_in_formula
        });
        let words = phrases.flat_map(|phrase| {
            phrase.split_inclusive(move |c| c == ' ' && phrase.len() > MAX_SOURCE_LINE_LENGTH)
        });
        for word in words {
            if column > indent.len() && column + word.trim_end().len() > MAX_SOURCE_LINE_LENGTH {
                wrapped.truncate(wrapped.trim_end().len());
                wrapped.extend(["\n", indent]);
                column = indent.len();
            }
            wrapped += word;
            column += word.len();
        }
        wrapped.push('\n');
    }
    wrapped
}

/// An unbreakable segment of a formula.
#[derive(Default)]
struct Term {
    /// The separator from the previous term, if both are on the same line.
    separator: &'static str,
    latex: String,
    /// The approximate printed width, in characters.
    width: usize,
    /// The number of parentheses and square brackets that the term opens, minus those it closes.
    depth_change: i32,
}

/// Returns the width of `terms` up to where the brackets that the first term opens are closed.
fn measure_group(terms: &[Term]) -> usize {
    let (mut depth, mut width) = (0, 0);
    for term in terms {
        (depth, width) = (depth + term.depth_change, width + term.width);
        if depth <= 0 {
            break;
        }
    }
    width
}

/// Renders `parts` as lines of about `max_width` characters.
fn wrap_formula(parts: &[&Text], max_width: usize) -> Vec<String> {
    let (mut lines, mut line_width) = (Vec::<String>::new(), 0);
    let terms = split_terms(parts);
    for (index, term) in terms.iter().enumerate() {
        // A loop or a band that does not fit in the rest of the line starts a new one.
        let required_width = match &terms[index..] {
            // The last term does not get a line of its own.
            [_, last] => term.width + last.width,
            remaining_terms => measure_group(remaining_terms),
        };
        match lines.last_mut() {
            Some(line) if line_width + required_width <= max_width => {
                *line += &[term.separator, &term.latex].concat()
            }
            _ => {
                lines.push(term.latex.clone());
                line_width = 0;
            }
        }
        line_width += term.width;
    }
    lines
}

/// Splits a formula between blocks, after the commas of a list and within a long word.
fn split_terms(parts: &[&Text]) -> Vec<Term> {
    let mut terms = vec![Term::default()];
    let (mut previous, mut follows_space, mut digit_count) = ('=', false, 0);
    let convert_part = |index| match find_modulo_delimiter(parts, index) {
        Some(latex) => vec![('"', latex.into(), 3)],
        None => convert_symbols(parts[index]),
    };
    // The bounds of a set, between its colon and its closing brace, are not split.
    let mut is_in_bounds = false;
    for (c, latex, width) in (0..parts.len()).flat_map(convert_part) {
        is_in_bounds = c == ':' || is_in_bounds && c != '}';
        if c == ' ' {
            (follows_space, digit_count) = (true, 0);
            continue;
        }
        digit_count = if c.is_ascii_digit() { digit_count + 1 } else { 0 };
        let is_long = terms.last().is_some_and(|term| term.width >= MAX_UNBROKEN_DIGITS);
        let follows_block = previous.is_ascii_alphanumeric() || ")]^".contains(previous);
        let separator = match c {
            _ if is_in_bounds => None,
            _ if previous == ',' && follows_space => Some(" "),
            // A thin space would let "1 0" read as 10.
            '0'..='9' if follows_space && previous.is_ascii_digit() => Some(r" \; "),
            'A'..='Z' | '0'..='9' | '(' | '∏' if follows_space && follows_block => Some(r" \, "),
            '0'..='9' if digit_count > MAX_UNBROKEN_DIGITS || previous == ',' && is_long => {
                Some("")
            }
            _ => None,
        };
        if let Some(separator) = separator {
            terms.push(Term { separator, ..Term::default() });
            (follows_space, digit_count) = (false, digit_count.min(1));
        }
        let term = terms.last_mut().expect("terms starts non-empty");
        let is_command = "·*…≤≥≠⌊⌋≡∈∪∞".contains(previous) || find_command(previous).is_some();
        let ends_command = is_command && c.is_alphabetic();
        term.latex += if is_in_bounds && previous == ',' { r"\;" } else { "" };
        term.latex += if follows_space || ends_command { " " } else { "" };
        term.latex += &latex;
        term.width += width;
        term.depth_change += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        (previous, follows_space) = (c, false);
    }
    terms
}

/// Converts `part` to one `(representative character, LaTeX, width)` per symbol.
fn convert_symbols(part: &Text) -> Vec<(char, String, usize)> {
    // Parentheses are narrow enough to ignore.
    let measure_width = |script: &Text| script.to_string().replace(['(', ')'], "").chars().count();
    // A capital, or a comma with its space, is about twice as wide as a digit.
    let measure_char = |c: char| if c.is_ascii_uppercase() || c == ',' { 2 } else { 1 };
    let convert_chars = |symbols: &str| {
        symbols.chars().map(|c| (c, escape_math_char(c), measure_char(c))).collect()
    };
    match part {
        Text::Symbols(dots) if dots == " … " => convert_chars(", …, "),
        Text::Symbols(symbols) => convert_chars(symbols),
        Text::Prose(space) if space == " " => convert_chars(space),
        Text::Exponent(script) => {
            vec![('^', format!("^{{{}}}", script.to_latex_math()), measure_width(script))]
        }
        Text::Index(script) => {
            vec![('^', format!("_{{{}}}", script.to_latex_math()), measure_width(script))]
        }
        Text::Product(letter, last) => {
            let latex = format!(r"\prod_{{{letter}=0}}^{{{}}}", last.to_latex_math());
            vec![('∏', latex, 2 + measure_width(last))]
        }
        words => vec![('"', format!(r"\text{{{}}}", words.to_latex()), measure_width(words))],
    }
}

fn escape_prose(words: &str) -> String {
    // TeX would typeset two hyphens as a dash.
    words.chars().map(escape_prose_char).collect::<String>().replace("--", "-{}-")
}

fn escape_prose_char(c: char) -> String {
    match c {
        '“' => "``".into(),
        '”' => "''".into(),
        '’' => "'".into(),
        '\\' => r"\textbackslash{}".into(),
        '^' | '~' => format!(r"\{c}{{}}"),
        '{' | '}' | '_' | '%' | '&' | '#' | '$' => format!(r"\{c}"),
        _ => find_command(c).map_or(c.into(), |name| format!(r"\ensuremath{{\{name}}}")),
    }
}

fn escape_math_char(c: char) -> String {
    let command = match c {
        '−' => "-",
        '–' => r"\text{--}",
        '·' | '*' => r"\cdot",
        '…' => r"\dots",
        '≤' => r"\le",
        '≥' => r"\ge",
        '≠' => r"\ne",
        '⌊' => r"\lfloor",
        '⌋' => r"\rfloor",
        '≡' => r"\equiv",
        '∈' => r"\in",
        '∪' => r"\cup",
        '∞' => r"\infty",
        '\\' | '^' | '~' => return format!(r"\text{{{}}}", escape_prose_char(c)),
        _ => {
            return find_command(c)
                .map_or_else(|| escape_prose_char(c), |name| format!(r"\{name}"));
        }
    };
    command.into()
}
