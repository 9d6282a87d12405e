//! A structured representation of sentences and labels that contain mathematics.
//!
//! A [`Text`] is built from typed parts with [`text!`] and [`math!`]. Only string literals are
//! ever parsed, so user input cannot be interpreted as markup. Each output format has one renderer:
//! plain text and LaTeX here, `figure::typeset` for figures, and `view::html` for the page.

mod latex;
mod letters;
mod markup;
mod numbers;

pub(crate) use latex::wrap_latex_source;
pub(crate) use letters::{find_letter, is_parameter_letter};
pub(crate) use numbers::{format_count, format_grouped};

use std::fmt;

/// The start of [`Text::modulo`].
const MODULO_PREFIX: &str = " (mod ";

/// A tree of prose and mathematics. It displays as plain text, such as `Loop of B^(n-1)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    /// Ordinary prose.
    Prose(String),
    /// Emphasized prose.
    Strong(String),
    /// Mathematical letters, digits and symbols. No character is markup.
    Symbols(String),
    /// A superscript on the preceding part.
    Exponent(Box<Text>),
    /// A subscript on the preceding part.
    Index(Box<Text>),
    /// The ∏ operator with its index variable and inclusive upper bound. The lower bound is 0.
    Product(char, Box<Text>),
    /// A concatenation of parts.
    Row(Vec<Text>),
}

/// Concatenates its arguments into a [`Text`]. Strings and numbers become prose, and formulas, sets
/// and strips mathematics: `text!["the period of ", strip, " is ", formula]`.
macro_rules! text {
    ($($part:expr),* $(,)?) => {
        $crate::text::Text::Row(vec![$($crate::text::ToText::to_text(&$part)),*])
    };
}

/// Like [`text!`], but strings and numbers are mathematics too: `math!["x = ", 40]`.
macro_rules! math {
    ($($part:expr),* $(,)?) => { $crate::text::text![$($part),*].into_math() };
}

pub(crate) use {math, text};

impl Text {
    /// Emphasized prose.
    pub(crate) fn strong(words: impl ToString) -> Self {
        Self::Strong(words.to_string())
    }

    /// `script` as a superscript on the preceding part.
    pub(crate) fn exponent(script: impl ToText) -> Self {
        Self::Exponent(Box::new(script.to_text().into_math()))
    }

    /// `script` as a subscript on the preceding part.
    pub(crate) fn index(script: impl ToText) -> Self {
        Self::Index(Box::new(script.to_text().into_math()))
    }

    /// The suffix of a congruence, such as " (mod 6)".
    pub(crate) fn modulo(modulus: impl ToText) -> Self {
        text![MODULO_PREFIX, math![modulus], ")"]
    }

    /// `self` raised to `exponent`, if there is one. A base that is itself a power is bracketed.
    pub(crate) fn raise_to(self, exponent: Option<impl ToText>) -> Self {
        let Some(exponent) = exponent else { return self };
        let is_power = matches!(self.flatten().last(), Some(Self::Exponent(_)));
        math![if is_power { math!["(", self, ")"] } else { self }, Self::exponent(exponent)]
    }

    /// `items` with `separator` between them.
    pub(crate) fn join(items: impl IntoIterator<Item: ToText>, separator: impl ToText) -> Self {
        let parts = items.into_iter().flat_map(|item| [separator.to_text(), item.to_text()]);
        Self::Row(parts.skip(1).collect())
    }

    /// Converts all prose to mathematical symbols.
    pub(crate) fn into_math(self) -> Self {
        match self {
            Self::Prose(symbols) | Self::Strong(symbols) => Self::Symbols(symbols),
            Self::Row(parts) => Self::Row(parts.into_iter().map(Self::into_math).collect()),
            math => math,
        }
    }

    /// Converts emphasized prose to ordinary prose.
    pub(crate) fn without_emphasis(self) -> Self {
        match self {
            Self::Strong(words) => Self::Prose(words),
            Self::Row(parts) => Self::Row(parts.into_iter().map(Self::without_emphasis).collect()),
            other => other,
        }
    }

    /// The non-empty parts from left to right, with nested rows expanded.
    pub(crate) fn flatten(&self) -> Vec<&Self> {
        match self {
            Self::Row(parts) => parts.iter().flat_map(Self::flatten).collect(),
            Self::Prose(text) | Self::Strong(text) | Self::Symbols(text) if text.is_empty() => {
                Vec::new()
            }
            part => vec![part],
        }
    }

    /// Whether the text renders as nothing.
    pub(crate) fn is_empty(&self) -> bool {
        self.flatten().is_empty()
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::Row(Vec::new())
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::Prose(words.into())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (marker, script) = match self {
            Self::Prose(text) | Self::Strong(text) | Self::Symbols(text) => {
                return f.write_str(text);
            }
            Self::Row(parts) => return parts.iter().try_for_each(|part| part.fmt(f)),
            Self::Product(letter, last) => {
                return write!(f, "∏_({letter}=0){} ", Self::Exponent(last.clone()));
            }
            Self::Exponent(script) => ('^', script.to_string()),
            Self::Index(script) => ('_', script.to_string()),
        };
        if script.chars().count() == 1 || script.bytes().all(|byte| byte.is_ascii_digit()) {
            write!(f, "{marker}{script}")
        } else {
            write!(f, "{marker}({script})")
        }
    }
}

/// Conversion to [`Text`], for the arguments of [`text!`] and [`math!`].
pub(crate) trait ToText {
    fn to_text(&self) -> Text;
}

impl ToText for Text {
    fn to_text(&self) -> Text {
        self.clone()
    }
}

impl<T: ToText + ?Sized> ToText for &T {
    fn to_text(&self) -> Text {
        T::to_text(self)
    }
}

/// `None` converts to empty text.
impl<T: ToText> ToText for Option<T> {
    fn to_text(&self) -> Text {
        self.as_ref().map(T::to_text).unwrap_or_default()
    }
}

macro_rules! impl_to_text_as_prose {
    ($($type:ty),*) => {$(
        impl ToText for $type {
            fn to_text(&self) -> Text {
                Text::Prose(self.to_string())
            }
        }
    )*};
}

impl_to_text_as_prose!(str, String, char, u8, u64, usize, i32, i64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compound_scripts_are_bracketed() {
        let word = math!["B", Text::exponent("n-1"), " A", Text::index(1u8), Text::exponent(12u8)];
        assert_eq!(text!["Loop ", word].to_string(), "Loop B^(n-1) A_1^12");
    }

    #[test]
    fn greek_letters_become_commands() {
        let sentence = text!["each δ: ", math!["2δn+ℓ"]];
        assert_eq!(sentence.to_latex(), r"each \ensuremath{\delta}: $2\delta n+\ell$");
    }

    #[test]
    fn latex_special_characters_are_escaped() {
        let sentence = text!["50% \\ ", math!["{a}", Text::exponent("$")], " & ~"];
        assert_eq!(sentence.to_latex(), r"50\% \textbackslash{} $\{a\}^{\$}$ \& \~{}");
    }
}
