//! The search for the requested game, with a preview if the search is slow.

use super::Controls;
use crate::game::Game;
use crate::theory::{Analysis, FamilySearch, Limit, Search};

/// The number of search steps before the preview starts. Most searches finish sooner, and a preview
/// would flicker while a slider is dragged.
const PREVIEW_DELAY_STEPS: u64 = 12;
/// Enough heaps to fill a figure, and few enough to compute in one or two frames.
const PREVIEW_LIMIT: Limit = Limit(50_000);

/// A cancellable search that may return a provisional analysis before the final one.
pub struct StagedSearch {
    /// `None` once it is cancelled.
    full_search: Option<(FamilySearch, Limit)>,
    /// Continues after cancellation, so that a link to a cancelled search still has a figure.
    preview_search: Option<Search>,
    step_count: u64,
}

impl StagedSearch {
    /// Starts a search for `game`, which `controls` request. If `game` is already displayed, there
    /// is no preview, and the search resumes from the displayed analysis unless the limit is lower.
    pub fn new(game: Game, controls: &Controls) -> Self {
        let Controls { family, limit, case_cache, .. } = controls;
        let limit = *limit;
        let displayed = controls.is_requested_game_displayed().then_some(&controls.displayed);
        let needs_preview = limit > PREVIEW_LIMIT && displayed.is_none();
        let preview = needs_preview.then(|| Search::new(game.clone(), PREVIEW_LIMIT));
        let search = match displayed
            .filter(|displayed| displayed.limit.heaps(&game) <= limit.heaps(&game))
        {
            Some(displayed) => Search::resume(displayed.analysis.clone(), limit),
            None => Search::new(game.clone(), limit),
        };
        // The `Deriver` runs meanwhile, and its theorem answers most games that need a case.
        let search =
            FamilySearch::with_engine_search(search, game, family, &controls.bindings(), limit)
                .with_cache(case_cache)
                .with_derivation_delay(PREVIEW_DELAY_STEPS);
        Self { full_search: Some((search, limit)), preview_search: preview, step_count: 0 }
    }

    /// The full search, unless it was cancelled.
    pub fn running_search(&self) -> Option<&FamilySearch> {
        self.full_search.as_ref().map(|(search, _)| search)
    }

    pub fn cancel(&mut self) {
        self.full_search = None;
    }

    pub fn has_work(&self) -> bool {
        self.full_search.is_some() || self.preview_search.is_some()
    }

    /// Runs for about a millisecond. Returns the preview or the final analysis when it completes,
    /// with its limit.
    pub fn step(&mut self) -> Option<(Analysis, Limit)> {
        self.step_count += 1;
        let is_due = self.step_count > PREVIEW_DELAY_STEPS || self.full_search.is_none();
        if let Some(preview) = self.preview_search.as_mut().filter(|_| is_due) {
            let mut analysis = preview.step()?;
            analysis.set_provisional(true);
            self.preview_search = None;
            return Some((analysis, PREVIEW_LIMIT));
        }
        let (search, limit) = self.full_search.as_mut()?;
        Some((search.step()?, *limit))
    }
}
