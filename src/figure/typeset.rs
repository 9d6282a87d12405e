//! Typesets a [`Text`] as spans, each with one typeface and one script level.
//!
//! In mathematics, letters are italic, `-` becomes a minus sign and `*` a centred dot.

use super::metrics::{self, Face};
use crate::text::Text;

/// The vertical position of a span relative to the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Base,
    Super,
    Sub,
}

/// A part of a label with one typeface and one script level.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub face: Face,
    pub script: Script,
}

impl Span {
    /// The font size as a multiple of the label's. Times is enlarged to match Helvetica visually.
    pub(super) fn relative_size(&self) -> f64 {
        let face_scale = if matches!(self.face, Face::Sans | Face::Bold) { 1.0 } else { 1.15 };
        if self.script == Script::Base { face_scale } else { face_scale * 0.72 }
    }

    /// The downward offset of the span's centre from the label's, as a multiple of the label's font
    /// size.
    pub(super) fn vertical_offset(&self) -> f64 {
        // A canvas centres a span on its em box; a label is centred on its digits.
        let to_common_baseline = 0.35 - 0.27 * self.relative_size();
        to_common_baseline
            + match self.script {
                Script::Base => 0.0,
                Script::Super => -0.46,
                Script::Sub => 0.22,
            }
    }

    /// The width as a multiple of the label's font size.
    pub(super) fn relative_width(&self) -> f64 {
        self.measure_part(&self.text)
    }

    /// The width of `count` spaces in this span's typeface on the baseline, as a multiple of the
    /// label's font size.
    pub(super) fn measure_spaces(&self, count: usize) -> f64 {
        let base = Self { text: String::new(), script: Script::Base, ..*self };
        if count == 0 { 0.0 } else { base.measure_part(&" ".repeat(count)) }
    }

    /// The width of `text` in this span's typeface and script, as a multiple of the label's font
    /// size.
    fn measure_part(&self, text: &str) -> f64 {
        // Italic correction: a capital overhangs the next span.
        let has_overhang = self.face == Face::Italic && text.ends_with(char::is_uppercase);
        (metrics::measure_text(text, self.face) + if has_overhang { 0.07 } else { 0.0 })
            * self.relative_size()
    }
}

/// Text that a figure can draw. Strings are prose, which avoids building a [`Text`] for each cell
/// and tick.
pub trait Label {
    /// Returns the spans from left to right, with prose set in `prose_face`.
    fn to_spans(&self, prose_face: Face) -> Vec<Span>;
}

impl Label for str {
    fn to_spans(&self, prose_face: Face) -> Vec<Span> {
        vec![Span { text: self.into(), face: prose_face, script: Script::Base }]
    }
}

impl Label for String {
    fn to_spans(&self, prose_face: Face) -> Vec<Span> {
        self.as_str().to_spans(prose_face)
    }
}

impl Label for Text {
    fn to_spans(&self, prose_face: Face) -> Vec<Span> {
        let mut spans = Vec::new();
        append_text(self, prose_face, Script::Base, &mut spans);
        spans
    }
}

impl Label for [&Text] {
    fn to_spans(&self, prose_face: Face) -> Vec<Span> {
        let mut spans = Vec::new();
        self.iter().for_each(|part| append_text(part, prose_face, Script::Base, &mut spans));
        spans
    }
}

fn append_text(label: &Text, prose_face: Face, script: Script, spans: &mut Vec<Span>) {
    match label {
        Text::Row(parts) => {
            parts.iter().for_each(|part| append_text(part, prose_face, script, spans))
        }
        Text::Prose(text) => append_span(spans, text, prose_face, script),
        Text::Strong(text) => append_span(spans, text, Face::Bold, script),
        Text::Symbols(symbols) => append_symbols(symbols, script, spans),
        // Spans cannot be stacked, so both limits go in the subscript.
        Text::Product(variable, upper_limit) => {
            append_symbols("∏", script, spans);
            append_symbols(&format!("0≤{variable}≤"), Script::Sub, spans);
            append_text(upper_limit, prose_face, Script::Sub, spans);
        }
        // There is no size for nested scripts, so they use plain-text notation such as `n^2`.
        _ if script != Script::Base => append_symbols(&label.to_string(), script, spans),
        Text::Exponent(exponent) => append_text(exponent, prose_face, Script::Super, spans),
        Text::Index(index) => append_text(index, prose_face, Script::Sub, spans),
    }
}

fn append_symbols(symbols: &str, script: Script, spans: &mut Vec<Span>) {
    for c in symbols.chars() {
        let face = if c.is_alphabetic() { Face::Italic } else { Face::Roman };
        let c = match c {
            '-' => '−',
            '*' => '·',
            c => c,
        };
        append_span(spans, c.encode_utf8(&mut [0; 4]), face, script);
    }
}

/// Extends the last span if it has the same `face` and `script`; otherwise starts a new span.
fn append_span(spans: &mut Vec<Span>, characters: &str, face: Face, script: Script) {
    match spans.last_mut() {
        Some(last) if (last.face, last.script) == (face, script) => last.text += characters,
        _ if characters.is_empty() => {}
        _ => spans.push(Span { text: characters.into(), face, script }),
    }
}

/// Returns the total width of `spans` as a multiple of the label's font size.
pub(super) fn measure_spans(spans: &[Span]) -> f64 {
    spans.iter().map(Span::relative_width).sum()
}

/// Breaks `spans` at spaces into lines of at most `max_width` times the label's font size. A longer
/// word overflows its line.
pub(super) fn wrap_lines(spans: &[Span], max_width: f64) -> Vec<Vec<Span>> {
    let segments: Vec<_> = (spans.iter())
        .flat_map(|span| span.text.split_inclusive(' ').map(move |segment| (segment, span)))
        .collect();
    let (mut lines, mut line, mut line_width) = (Vec::new(), Vec::new(), 0.0);
    // A word ends at a space and may consist of several spans.
    for word in segments.split_inclusive(|(segment, _)| segment.ends_with(' ')) {
        let (mut width, mut trimmed_width) = (0.0, 0.0);
        for (segment, span) in word {
            width += span.measure_part(segment);
            trimmed_width += span.measure_part(segment.trim_end());
        }
        if !line.is_empty() && line_width + trimmed_width > max_width {
            lines.push(std::mem::take(&mut line));
            line_width = 0.0;
        }
        for (segment, span) in word {
            append_span(&mut line, segment, span.face, span.script);
        }
        line_width += width;
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{math, text};

    fn format_spans(spans: &[Span]) -> String {
        let format_span = |span: &Span| match span.script {
            Script::Base => span.text.clone(),
            Script::Super => format!("[{}]", span.text),
            Script::Sub => format!("<{}>", span.text),
        };
        spans.iter().map(format_span).collect::<String>().replace("][", "")
    }

    #[test]
    fn only_mathematics_has_scripts_and_minus_signs() {
        let label = text!["a-b $^ ", math!["A", Text::index(1), Text::exponent("n-2")]];
        assert_eq!(format_spans(&label.to_spans(Face::Sans)), "a-b $^ A<1>[n−2]");
        let nested_exponent = math![2, Text::exponent(math!["n", Text::exponent(2)]), "+1"];
        assert_eq!(format_spans(&nested_exponent.to_spans(Face::Sans)), "2[n^2]+1");
    }

    #[test]
    fn lines_break_only_at_spaces() {
        let label = text!["is ", math!["P", Text::exponent("n"), " Q"], "."];
        let lines = wrap_lines(&label.to_spans(Face::Sans), 0.1);
        assert_eq!(
            lines.iter().map(|line| format_spans(line)).collect::<Vec<_>>(),
            ["is ", "P[n] ", "Q."]
        );
    }
}
