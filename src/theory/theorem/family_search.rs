//! Analyses one game of a family by the engine or by a proved case, whichever finishes first.

use super::CaseCache;
use super::case_search::CaseSearch;
use crate::engine::Limit;
use crate::game::{Bindings, Family, Game, Strip};
use crate::sequence::MAX_SEARCH_HEAP;
use crate::theory::analysis::{Analysis, Search};

/// The engine computes each row of a band, and their number is about n. From this n on, that
/// usually costs more than the derivation.
const MIN_LARGE_N: u64 = 500;
/// For a large n, the engine runs only briefly before the derivation: most games without bands
/// need no more, and most derivations then end within the pause.
const LARGE_N_SCHEDULE: Schedule = Schedule { next_derivation_turn: 2, engine_pause_steps: 12 };
const SMALL_N_SCHEDULE: Schedule = Schedule { next_derivation_turn: 4, engine_pause_steps: 0 };

/// Determines whether the engine or the derivation has the next step.
#[derive(Debug)]
struct Schedule {
    /// The number of engine steps after which the derivation has a step.
    next_derivation_turn: u64,
    /// The derivation of a class runs this many steps before it alternates with the engine.
    engine_pause_steps: u64,
}

/// Like [`Search`], for a game that is a member of a family. If the engine does not finish at once,
/// its steps alternate with those of a derivation of the one case that covers the game. So a
/// quadratic family costs the same at any n: see [`Theorem::analysis`](super::Theorem::analysis).
/// If neither gives the loop of G(x,0), a case of the family without the pass may.
///
/// ```
/// use nimscope::game::{Bindings, Family, PassRule, Strip};
/// use nimscope::theory::{FamilySearch, Limit};
///
/// let family: Family = "{n, 2n+1, 3n+1}".parse()?;
/// let bindings = Bindings::from([('n', 100_000)]);
/// let game = family.game(&bindings, PassRule::Nonempty)?;
/// let analysis = FamilySearch::new(game, &family, &bindings, Limit::DEFAULT).run_to_completion();
/// assert_eq!(analysis.strip(Strip::G1).cycle().unwrap().period, 40_000_300_000);
/// # Ok::<(), nimscope::game::NotationError>(())
/// ```
#[derive(Debug)]
pub struct FamilySearch {
    /// `None` once the analysis has been returned.
    search: Option<Search>,
    /// The heaps below this are requested.
    end: u64,
    /// `None` if the family has no parameter.
    case_search: Option<CaseSearch>,
    /// The engine's result, while a case may still improve on it.
    incomplete: Option<Analysis>,
    engine_step_count: u64,
    schedule: Schedule,
}

impl From<Search> for FamilySearch {
    /// A search by the engine alone.
    fn from(search: Search) -> Self {
        Self {
            search: Some(search),
            end: MAX_SEARCH_HEAP,
            case_search: None,
            incomplete: None,
            engine_step_count: 0,
            schedule: SMALL_N_SCHEDULE,
        }
    }
}

impl FamilySearch {
    /// Creates a search of `game`. Each parameter varies in turn in the derivation, the one with the
    /// largest value first. No case is used unless `game` is the game of `family` at `bindings`.
    pub fn new(game: Game, family: &Family, bindings: &Bindings, limit: Limit) -> Self {
        Self::below(MAX_SEARCH_HEAP, game, family, bindings, limit)
    }

    /// Like [`new`](Self::new), but may stop once the values and marks of the heaps below `end` are
    /// known.
    pub fn below(end: u64, game: Game, family: &Family, bindings: &Bindings, limit: Limit) -> Self {
        let search = Search::below(end, game.clone(), limit);
        Self { end, ..Self::with_engine_search(search, game, family, bindings, limit) }
    }

    /// Like [`new`](Self::new), where `search` is the engine's search of `game`.
    pub(crate) fn with_engine_search(
        search: Search,
        game: Game,
        family: &Family,
        bindings: &Bindings,
        limit: Limit,
    ) -> Self {
        let case_search = (!family.parameters().is_empty())
            .then(|| CaseSearch::new(game, family.clone(), bindings.clone(), limit));
        let is_large = bindings.values().any(|&n| n >= MIN_LARGE_N);
        let schedule = if is_large { LARGE_N_SCHEDULE } else { SMALL_N_SCHEDULE };
        Self { case_search, schedule, ..search.into() }
    }

    /// Shares the derivations with the other searches of `cache`. A case that is already proved
    /// answers in the first step.
    #[must_use]
    pub fn with_cache(mut self, cache: &CaseCache) -> Self {
        self.case_search.iter_mut().for_each(|search| search.cache = cache.clone());
        self
    }

    /// Lets the engine run alone for its first `step_count` steps.
    pub(crate) fn with_derivation_delay(mut self, step_count: u64) -> Self {
        self.schedule.next_derivation_turn = step_count;
        self
    }

    /// Runs for a few milliseconds at most. Returns the analysis once, on completion.
    pub fn step(&mut self) -> Option<Analysis> {
        self.search.as_ref()?;
        let analysis = match self.incomplete {
            None => self.step_engine_or_derivation(),
            Some(_) => self.step_derivation(),
        }?;
        (self.search, self.case_search, self.incomplete) = (None, None, None);
        Some(analysis)
    }

    fn step_engine_or_derivation(&mut self) -> Option<Analysis> {
        if let Some(case_search) = &mut self.case_search {
            if let Some(analysis) = case_search.find_analysis() {
                return Some(analysis);
            }
            if self.engine_step_count >= self.schedule.next_derivation_turn
                && let Some(derivation) = case_search.get_derivation()
                && derivation.try_step()
            {
                if derivation.step_count() >= self.schedule.engine_pause_steps {
                    self.schedule.next_derivation_turn = self.engine_step_count + 1;
                }
                return None;
            }
        }
        self.engine_step_count += 1;
        let analysis = self.search.as_mut()?.step()?;
        let is_complete = |&strip| is_strip_complete(&analysis, strip, self.end);
        if self.case_search.is_none() || analysis.game().strips().iter().all(is_complete) {
            return Some(analysis);
        }
        self.incomplete = Some(analysis);
        None
    }

    /// Advances the derivation after the engine has reached its limit.
    fn step_derivation(&mut self) -> Option<Analysis> {
        let (case_search, incomplete) = (self.case_search.as_mut()?, self.incomplete.as_ref()?);
        if let Some(derived) = case_search.find_analysis() {
            let is_whole_game = derived.game() == incomplete.game();
            return Some(if is_whole_game { derived } else { incomplete.with_g0_of(&derived) });
        }
        if let Some(derivation) = case_search.get_derivation() {
            derivation.step();
        } else if case_search.game().pass_rule().has_pass()
            && !is_strip_complete(incomplete, Strip::G0, self.end)
        {
            case_search.restart_without_pass();
        } else {
            return self.incomplete.take();
        }
        None
    }

    /// Runs all remaining steps.
    ///
    /// # Panics
    /// If [`step`](Self::step) has already returned the analysis.
    pub fn run_to_completion(mut self) -> Analysis {
        assert!(self.search.is_some(), "`step` has already returned the analysis");
        loop {
            if let Some(analysis) = self.step() {
                return analysis;
            }
        }
    }

    /// The fraction of the limit that the engine has consumed, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.search.as_ref().map_or(1.0, Search::progress)
    }
}

/// Whether `analysis` has the values and the marks of `strip` for all heaps below `end`.
fn is_strip_complete(analysis: &Analysis, strip: Strip, end: u64) -> bool {
    let mut marks = analysis.game().marks().filter(|mark| mark.strip() == strip);
    analysis.strip(strip).known() >= end
        && marks.all(|mark| analysis.marks(mark).checked_len() >= end)
}
