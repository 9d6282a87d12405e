//! Subtraction games: their rules, parametric families, and the input notation for both.

// A single game. Pass rules are defined in `rules`.
mod position;
mod rules;
mod set;

// Parametric sets, and polynomials in one parameter.
mod family;
mod formula;

// The parser for families and numbers.
mod notation;

pub use family::{Bindings, Condition, Family, Fault, NotationError};
pub use formula::Formula;
pub use notation::{
    MAX_LENGTH, MAX_NESTING, MAX_PARAMETERS, parse_heaps, parse_literal_game, parse_number,
};
pub use position::{Move, Position};
pub use rules::{Mark, PassRule, Strip, UnknownPassRule, Value, mex};
pub use set::{Game, GameError, MAX_HEAP, MAX_MOVE, MAX_MOVES};
