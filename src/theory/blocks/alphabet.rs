//! Assigns letters to words, and the symbols that theorems and figures display for them.

use crate::game::Value;
use crate::text::{Text, ToText, math};
use std::collections::HashSet;
use std::fmt::{self, Write};
use std::num::NonZeroUsize;

/// The name of a word: `A` to `Z`, then `A_1` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter {
    capital: char,
    subscript: Option<NonZeroUsize>,
}

impl From<char> for Letter {
    fn from(capital: char) -> Self {
        Self { capital, subscript: None }
    }
}

impl ToText for Letter {
    fn to_text(&self) -> Text {
        math![self.capital, self.subscript.map(|subscript| Text::index(subscript.get()))]
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.subscript {
            None => f.write_char(self.capital),
            Some(_) => self.to_text().fmt(f),
        }
    }
}

impl serde::Serialize for Letter {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The names of a list of words.
///
/// Each word has a letter, which identifies it in JSON and Lean. Theorems and figures display its
/// symbol: a power of the digit for a word that repeats one digit, and otherwise the letter, or a
/// substitute if the letter is a parameter's in either case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alphabet(Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    word: Vec<Value>,
    letter: Letter,
    /// `None` if the word is displayed as its digit.
    displayed_letter: Option<Letter>,
}

impl Entry {
    fn new(letter: Letter, word: &[Value]) -> Self {
        let is_one_digit = word.iter().all(|&value| value < 10 && value == word[0]);
        Self { word: word.into(), letter, displayed_letter: (!is_one_digit).then_some(letter) }
    }
}

impl Alphabet {
    /// Creates the alphabet with the given `letters`, each with its word.
    pub(crate) fn from_letters<'a>(letters: impl Iterator<Item = (Letter, &'a [Value])>) -> Self {
        let mut alphabet = Self::default();
        for (letter, word) in letters {
            if alphabet.find_entry(word).is_none() {
                alphabet.0.push(Entry::new(letter, word));
            }
        }
        alphabet
    }

    /// Assigns letters other than `parameters` to `words`, in order of first occurrence.
    pub(crate) fn from_words<'a>(
        words: impl Iterator<Item = &'a Vec<Value>>,
        parameters: &[char],
    ) -> Self {
        Self::default().with_words(words, parameters)
    }

    /// Adds those of `words` that are new, with unused letters other than `parameters`.
    pub(crate) fn with_words<'a>(
        mut self,
        words: impl Iterator<Item = &'a Vec<Value>>,
        parameters: &[char],
    ) -> Self {
        let mut letters = self.iter_unused_letters(parameters.into());
        for word in words {
            if self.find_entry(word).is_none() {
                self.0.push(Entry::new(letters.next().expect("letters is infinite"), word));
            }
        }
        self.avoid_parameters(parameters)
    }

    /// Replaces each displayed letter that is the capital of one of `parameters` by an unused one.
    pub(crate) fn avoid_parameters(mut self, parameters: &[char]) -> Self {
        if parameters.is_empty() {
            return self;
        }
        let capitals: Vec<_> = parameters.iter().map(char::to_ascii_uppercase).collect();
        let mut substitutes = self.iter_unused_letters(capitals.clone());
        for letter in self.0.iter_mut().filter_map(|entry| entry.displayed_letter.as_mut()) {
            if capitals.contains(&letter.capital) {
                *letter = substitutes.next().expect("substitutes is infinite");
            }
        }
        self
    }

    /// Iterates over the letters that no word has. It skips the `reserved` capitals, O (which
    /// resembles zero), and S and G (which name the set and its values).
    fn iter_unused_letters(&self, reserved: Vec<char>) -> impl Iterator<Item = Letter> + use<> {
        let used_letters: HashSet<_> =
            self.iter_letters().chain(self.iter()).map(|(letter, _)| letter).collect();
        let iter_capitals = |subscript| {
            ('A'..='Z')
                .map(move |capital| Letter { capital, subscript: NonZeroUsize::new(subscript) })
        };
        (0..).flat_map(iter_capitals).filter(move |letter| {
            !"GOS".contains(letter.capital)
                && !reserved.contains(&letter.capital)
                && !used_letters.contains(letter)
        })
    }

    /// Each displayed letter with its word. These are the symbols that need a definition.
    pub fn iter(&self) -> impl Iterator<Item = (Letter, &[Value])> {
        self.0.iter().filter_map(|entry| Some((entry.displayed_letter?, &entry.word[..])))
    }

    /// Every word with its [`letter`](Self::letter).
    pub fn iter_letters(&self) -> impl Iterator<Item = (Letter, &[Value])> {
        self.0.iter().map(|entry| (entry.letter, &entry.word[..]))
    }

    /// The letter that identifies `word` in JSON and Lean, if it has one.
    pub fn letter(&self, word: &[Value]) -> Option<Letter> {
        self.find_entry(word).map(|entry| entry.letter)
    }

    /// Formats the digit or letter that is displayed for `word`, if it has one.
    pub fn format_symbol(&self, word: &[Value]) -> Option<Text> {
        let letter = self.find_entry(word)?.displayed_letter;
        let format_digits = || math![word[0], (word.len() > 1).then(|| Text::exponent(word.len()))];
        Some(letter.map_or_else(format_digits, |letter| letter.to_text()))
    }

    fn find_entry(&self, word: &[Value]) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.word == word)
    }
}
