//! The JSON representation of a guessed formula.

use crate::game::{Formula, Strip};
use crate::theory::derive::{Guess, Length};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(super) struct GuessJson {
    strip: &'static str,
    length: &'static str,
    formula: Formula,
    modulus: u64,
    residue: u64,
    from: u64,
    to: u64,
    confirmations: u64,
    far_samples: Vec<u64>,
}

impl GuessJson {
    pub fn new(&Guess { strip, length, fit, far_samples }: &Guess) -> Self {
        Self {
            strip: if strip == Strip::G0 { "g0" } else { "g1" },
            length: if length == Length::Period { "period" } else { "preperiod" },
            formula: fit.formula,
            modulus: fit.class.modulus,
            residue: fit.class.residue(),
            from: fit.class.from,
            to: fit.to,
            confirmations: fit.confirmations(),
            far_samples: far_samples.into(),
        }
    }
}
