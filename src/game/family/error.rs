//! An error with a location in the source text.

use std::ops::Range;

/// The cause and location of an error in the text of a set, a game or a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} (at character {character})")]
pub struct NotationError {
    /// The cause, without the location.
    pub message: String,
    /// The byte range of the error in the source text.
    pub span: Range<usize>,
    /// The 1-based character position of the start of `span`.
    pub character: usize,
}

impl NotationError {
    /// Creates an error at `span`. `character` is valid only after
    /// [`with_character_position`](Self::with_character_position).
    pub(crate) fn new(message: impl ToString, span: Range<usize>) -> Self {
        Self { message: message.to_string(), span, character: 1 }
    }

    /// Sets `character` from the position of `span` in `text`, the source text.
    pub(crate) fn with_character_position(self, text: &str) -> Self {
        Self { character: text[..self.span.start].chars().count() + 1, ..self }
    }
}
