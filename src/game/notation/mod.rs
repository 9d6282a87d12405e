//! Parses families and numbers, as typed or as pasted from papers and programs.
//!
//! `normalization` maps Unicode to ASCII, `lexer` tokenizes ASCII and LaTeX, `condition` parses the
//! conditions after the set, `list` splits the set into items, `grammar` parses each expression and
//! `ellipsis` infers the progression that "..." denotes. `parse` runs these stages. All spans are
//! byte ranges of the source text.

mod abridged;
mod ambiguous_digits;
mod brackets;
mod condition;
mod ellipsis;
mod grammar;
mod lexer;
mod list;
mod literal;
mod normalization;
mod numbers;
mod parse;

pub use lexer::{MAX_LENGTH, MAX_NESTING};
pub use literal::parse_literal_game;
pub use numbers::{parse_heaps, parse_number};
pub use parse::MAX_PARAMETERS;
