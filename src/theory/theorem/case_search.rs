//! Searches for a proved case that covers one game of a family.

use super::Question;
use super::case_cache::{CaseCache, ClassDerivation, Resolution};
use super::instance::instantiate_claim;
use crate::engine::Limit;
use crate::game::{Bindings, Family, Game, PassRule};
use crate::theory::analysis::Analysis;
use std::sync::Arc;

/// The steps that the derivation of a class gets under any limit.
const MIN_CLASS_STEPS: u64 = 500;
/// It gets one more step for this many heaps of the limit, so the default limit does not bound it.
const HEAPS_PER_STEP: u64 = 1 << 20;

/// Derives the class of each parameter's value in turn, largest value first, until a case covers
/// the game.
#[derive(Debug)]
pub(super) struct CaseSearch {
    pub cache: CaseCache,
    family: Family,
    bindings: Bindings,
    game: Game,
    limit: Limit,
    /// The number of parameters whose derivation did not cover the game.
    failure_count: usize,
    /// The smallest known class that contains the current parameter's value.
    derivation: Option<Arc<ClassDerivation>>,
}

impl CaseSearch {
    pub fn new(game: Game, family: Family, mut bindings: Bindings, limit: Limit) -> Self {
        bindings.retain(|letter, _| family.parameters().contains(letter));
        let cache = CaseCache::default();
        Self { cache, family, bindings, game, limit, failure_count: 0, derivation: None }
    }

    /// Restarts the search for the same moves without a pass.
    pub fn restart_without_pass(&mut self) {
        self.game = Game::new(self.game.moves().iter().copied(), PassRule::None)
            .expect("the moves of a game are valid under every rule");
        (self.failure_count, self.derivation) = (0, None);
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The value and the letter of the parameter that varies; `None` if the search has failed.
    fn get_parameter(&self) -> Option<(u64, char)> {
        let mut parameters = Vec::from_iter(self.bindings.iter().map(|(&letter, &n)| (n, letter)));
        parameters.sort_unstable();
        parameters.into_iter().nth_back(self.failure_count)
    }

    fn skip_parameter(&mut self) {
        (self.failure_count, self.derivation) = (self.failure_count + 1, None);
    }

    /// The derivation to advance. Returns `None` if the search has failed.
    pub fn get_derivation(&mut self) -> Option<&ClassDerivation> {
        while self.derivation.is_none() {
            let (_, letter) = self.get_parameter()?;
            let question =
                Question::new(self.family.clone(), letter, &self.bindings, self.game.pass_rule());
            match self.cache.get_or_insert_root(question) {
                None => self.skip_parameter(),
                root => self.derivation = root,
            }
        }
        self.derivation.as_deref()
    }

    /// Returns the analysis of the game if the finished derivations give it. It derives nothing.
    pub fn find_analysis(&mut self) -> Option<Analysis> {
        loop {
            let (n, letter) = self.get_parameter()?;
            let derivation = self.derivation.clone().or_else(|| self.find_cached_root(letter))?;
            self.derivation = Some(derivation.clone());
            match derivation.get_resolution(self.compute_max_steps())? {
                Resolution::Split(subclasses) => {
                    match subclasses.iter().find(|subclass| subclass.class.contains(n)) {
                        Some(subclass) => self.derivation = Some(subclass.clone()),
                        None => self.skip_parameter(),
                    }
                }
                Resolution::Proved(claim) if claim.class.contains(n) && self.is_member() => {
                    match instantiate_claim(claim, self.game.clone(), n) {
                        None => self.skip_parameter(),
                        analysis => return analysis,
                    }
                }
                Resolution::Proved(_) | Resolution::Open => self.skip_parameter(),
            }
        }
    }

    /// It builds no [`Question`], which would cost as much as the engine spends on a small game.
    fn find_cached_root(&self, letter: char) -> Option<Arc<ClassDerivation>> {
        self.cache.find_root(|question| {
            (question.letter, question.pass_rule) == (letter, self.game.pass_rule())
                && question
                    .fixed
                    .iter()
                    .eq(self.bindings.iter().filter(|(other, _)| **other != letter))
                && question.family == self.family
        })
    }

    /// Whether the game is that of the family at the bindings.
    fn is_member(&self) -> bool {
        self.family.game(&self.bindings, self.game.pass_rule()).is_ok_and(|game| game == self.game)
    }

    fn compute_max_steps(&self) -> u64 {
        // With a larger value as a constant, a case rarely starts early enough to cover the game.
        let heap_count = if self.failure_count == 0 { self.limit.0 } else { 0 };
        MIN_CLASS_STEPS + heap_count / HEAPS_PER_STEP
    }
}
