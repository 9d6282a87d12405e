//! Derives the theorem of the requested family. The Family view displays the theorem, and the
//! Strips view takes its formula labels from it.

use crate::game::{Bindings, Family, PassRule};
use crate::theory::Analysis;
use crate::theory::derive::{Derivation, Question, Theorem};
use std::fmt;
use std::sync::Arc;

/// The choice under Vary. `Display` writes the value of the link key `vary`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariedParameters {
    One(char),
    /// The Family view displays the region around the game.
    All,
}

impl fmt::Display for VariedParameters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::One(parameter) => parameter.fmt(f),
            Self::All => f.write_str("all"),
        }
    }
}

#[derive(Default)]
pub struct Deriver {
    /// What the user selected to vary. It is ignored while the family has no such choice.
    pub selection: Option<VariedParameters>,
    /// The value of the varying parameter.
    pub n: u64,
    derivation: Option<Derivation>,
    theorem: Option<Arc<Theorem>>,
}

impl Deriver {
    /// Restarts the derivation for `family`, unless the question is unchanged.
    pub fn set_question(&mut self, family: &Family, bindings: &Bindings, rule: PassRule) {
        let selected_parameter = match self.selection {
            Some(VariedParameters::One(parameter)) => Some(parameter),
            Some(VariedParameters::All) | None => None,
        };
        let mut candidates =
            selected_parameter.into_iter().chain(['n']).chain(family.parameters().last().copied());
        let parameter = candidates.find(|parameter| bindings.contains_key(parameter));
        self.n = parameter.map_or(0, |parameter| bindings[&parameter]);
        let question =
            parameter.map(|parameter| Question::new(family.clone(), parameter, bindings, rule));
        if question.as_ref() != self.question() {
            (self.derivation, self.theorem) = (question.map(Derivation::new), None);
        }
    }

    /// The current question, or `None` if the family has no parameter.
    pub fn question(&self) -> Option<&Question> {
        let answered = self.theorem.as_ref().map(|theorem| &theorem.question);
        answered.or(self.derivation.as_ref().map(Derivation::question))
    }

    /// The theorem, once the derivation is complete.
    pub fn theorem(&self) -> Option<&Arc<Theorem>> {
        self.theorem.as_ref()
    }

    /// The analysis of the game at `n`, if a case with bands covers it.
    pub fn build_analysis(&self) -> Option<Analysis> {
        self.theorem.as_ref()?.build_banded_analysis(self.n)
    }

    pub fn is_running(&self) -> bool {
        self.derivation.is_some()
    }

    /// The fraction of all n that the derivation has processed.
    pub fn progress(&self) -> f64 {
        self.derivation.as_ref().map_or(1.0, Derivation::progress)
    }

    /// Runs for about a millisecond. Returns whether a derivation was running.
    pub fn step(&mut self) -> bool {
        let Some(derivation) = &mut self.derivation else { return false };
        if let Some(theorem) = derivation.step() {
            (self.derivation, self.theorem) = (None, Some(Arc::new(theorem)));
        }
        true
    }
}
