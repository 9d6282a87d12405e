//! The JSON representation of the verdict on the paper's equations.

use crate::theory::{EquationVerdict, Validity};
use serde::Serialize;
use std::collections::BTreeMap;

/// The validity of each equation, by its number in the paper.
#[derive(Debug, Serialize)]
pub struct EquationsJson<Threshold>(BTreeMap<String, ValidityJson<Threshold>>);

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum ValidityJson<Threshold> {
    Always,
    From { from: Threshold },
    FailsForever,
    SoFar { last_failure: Option<u64>, checked: u64 },
}

impl<Threshold> From<EquationVerdict<Threshold>> for EquationsJson<Threshold> {
    fn from(verdict: EquationVerdict<Threshold>) -> Self {
        let entries = verdict.0.into_iter().map(|(equation, validity)| {
            let validity = match validity {
                Validity::Always => ValidityJson::Always,
                Validity::From(from) => ValidityJson::From { from },
                Validity::FailsForever => ValidityJson::FailsForever,
                Validity::Checked { last_failure, heap_count } => {
                    ValidityJson::SoFar { last_failure, checked: heap_count }
                }
            };
            (equation.number.to_string(), validity)
        });
        Self(entries.collect())
    }
}
