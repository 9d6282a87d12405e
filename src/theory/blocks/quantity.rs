//! A number of one game, together with its formula.

use crate::game::Formula;
use crate::text::{Text, ToText, math};
use std::fmt;

/// A number that belongs to one game, and its formula for the game's family where one is known.
/// It displays as the formula, or else as the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantity {
    /// The number for this game.
    pub value: u64,
    /// The formula that gives this number for every game of the family.
    pub formula: Option<Formula>,
}

impl Formula {
    /// Pairs this formula with its value at `n`. Returns `None` if that value is not a `u64`.
    pub fn quantity(self, n: u64) -> Option<Quantity> {
        Some(Quantity { value: self.at(n)?, formula: Some(self) })
    }
}

impl Quantity {
    /// Adds `delta` to the formula and the value. The value saturates.
    ///
    /// # Panics
    /// If the formula's constant term overflows.
    pub fn offset(self, delta: i64) -> Self {
        let formula = self.formula.map(|formula| formula.offset(delta));
        Self { value: self.value.saturating_add_signed(delta), formula }
    }
}

impl From<u64> for Quantity {
    fn from(value: u64) -> Self {
        Self { value, formula: None }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.formula {
            Some(formula) => formula.fmt(f),
            None => self.value.fmt(f),
        }
    }
}

impl ToText for Quantity {
    fn to_text(&self) -> Text {
        self.formula.map_or_else(|| math![self.value], |formula| formula.to_text())
    }
}
