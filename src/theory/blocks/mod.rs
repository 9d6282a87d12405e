//! Sequences written as words with exponents, such as A B^(n−1) C.
//!
//! A [`BlockWord`] represents every n of a [`Class`], and [`Blocks`] represents one game.

mod alphabet;
mod class;
mod concrete;
mod factorization;
mod fold;
mod quantity;
mod repetition;
mod word;

pub use alphabet::{Alphabet, Letter};
pub use class::Class;
pub(super) use concrete::instantiate_blocks;
pub use concrete::{Block, Blocks};
pub(super) use factorization::Factorizer;
pub use fold::{BlockColumns, Column, Region, Section, fold};
pub(crate) use fold::{MAX_COLUMNS, fold_outcomes};
pub use quantity::Quantity;
pub(super) use repetition::{compute_prefix_periods, find_leading_repetition, find_primitive_root};
pub use word::{Band, BlockWord, Exponent, Factor, Power, Series, SeriesRows};
