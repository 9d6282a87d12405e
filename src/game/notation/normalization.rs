//! Normalizes to ASCII the Unicode that word processors, PDFs and input methods put in a formula.

use std::ops::Range;

/// Text in which each character that has an ASCII equivalent is replaced by it, with the source
/// span of each byte.
pub struct NormalizedText {
    pub text: String,
    source_spans: Vec<Range<usize>>,
}

impl NormalizedText {
    pub fn new(source: &str) -> Self {
        let mut normalized = Self { text: String::new(), source_spans: Vec::new() };
        // A copied set often includes quotes, a full stop or Markdown backticks.
        let is_padding = |c: char| c.is_whitespace() || "\"'`“”‘’".contains(c);
        let start = source.len() - source.trim_start_matches(is_padding).len();
        let inner = source.trim_matches(is_padding);
        let inner = inner
            .strip_suffix(['.', '。'])
            .filter(|rest| !rest.trim_end().ends_with('.'))
            .unwrap_or(inner);

        let mut is_in_superscript = false;
        for (offset, c) in inner.char_indices() {
            let end = offset + c.len_utf8();
            match decode_superscript(c) {
                Some(c) => {
                    normalized.text += if is_in_superscript { "" } else { "^(" };
                    normalized.text.push(c);
                    is_in_superscript =
                        inner[end..].starts_with(|next| decode_superscript(next).is_some());
                    normalized.text += if is_in_superscript { "" } else { ")" };
                }
                None => normalized.push_normalized(c),
            }
            normalized.source_spans.resize(normalized.text.len(), start + offset..start + end);
        }
        normalized
    }

    /// Maps the non-empty byte range `span` of the normalized text to a byte range of the source.
    pub fn to_source_span(&self, span: Range<usize>) -> Range<usize> {
        self.source_spans[span.start].start..self.source_spans[span.end - 1].end
    }

    fn push_normalized(&mut self, c: char) {
        let shift_char = |from: char, to: u8, modulus: u32| {
            char::from(to + ((c as u32 - from as u32) % modulus) as u8)
        };
        let normalized = match c {
            '…' | '⋯' => return self.text += "...",
            '‥' => return self.text += "..",
            '∅' => return self.text += "{}",
            '∞' => return self.text += "\\infty ",
            '₀'..='₉' => return self.text.extend(['_', shift_char('₀', b'0', 10)]),
            // Zero-width characters, direction marks and MathML's invisible operators.
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => return,
            '！'..='～' => shift_char('！', b'!', 128),
            // Mathematical alphabets, each A to Z and then a to z.
            '𝐀'..='𝚣' => match shift_char('𝐀', b'A', 52) {
                upper @ 'A'..='Z' => upper,
                _ => shift_char('𝐀', b'a' - 26, 52),
            },
            '𝟎'..='𝟿' => shift_char('𝟎', b'0', 10),
            // Greek alphabets of 58 characters, in which α to ω start at offset 26.
            '𝚨'..='𝟉' => {
                let offset = (c as usize - '𝚨' as usize) % 58;
                let mut alphabet =
                    ('Α'..='Ω').chain(['∇']).chain('α'..='ω').chain("∂εθκφρπ".chars());
                alphabet.nth(offset).unwrap_or(c)
            }
            'ϵ' => 'ε',
            'ϑ' => 'θ',
            'ϕ' => 'φ',
            '\u{b5}' => 'μ',
            '\u{2206}' => 'Δ',
            '〜' => '~',
            'ℎ' => 'h',
            '‐'..='―' | '−' | 'ー' => '-',
            '⩾' | '≧' => '≥',
            '⩽' | '≦' => '≤',
            '⋃' => '∪',
            '×' | '・' | '·' | '⋅' | '∙' | '∗' => '*',
            '÷' | '⁄' | '∕' => '/',
            '、' | '､' | '،' => ',',
            'ˆ' => '^',
            '≔' => '=',
            '⟨' | '【' | '「' => '[',
            '⟩' | '】' | '」' => ']',
            _ if c.is_whitespace() => ' ',
            _ => c,
        };
        self.text.push(normalized);
    }
}

fn decode_superscript(c: char) -> Option<char> {
    // Nearly all input is ASCII, and the linear search below is slow.
    if c.is_ascii() {
        return None;
    }
    let mut pairs = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵏ".chars().zip("0123456789+-nk".chars());
    pairs.find(|&(superscript, _)| superscript == c).map(|(_, normalized)| normalized)
}
