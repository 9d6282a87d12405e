//! The analysis of a game whose sequences come from a proved case, not from the engine.

use super::Analysis;
use crate::engine::ResumeState;
use crate::game::{Game, Mark, Strip};
use crate::keyed::Keyed;
use crate::sequence::{BandedSequence, Marks, Scaled, SearchPath, Sequence, StripStore};
use enum_map::EnumMap;
use std::sync::Arc;

impl Analysis {
    /// Assembles the analysis of `game`. The cycle of each sequence must be the least.
    pub(in crate::theory) fn from_banded(
        game: Game,
        strips: Vec<(Strip, BandedSequence)>,
        outcomes: Vec<(Strip, BandedSequence)>,
        marks: Vec<(Mark, BandedSequence)>,
    ) -> Self {
        let mut outcome_cycles = EnumMap::default();
        for (strip, sequence) in outcomes {
            outcome_cycles[strip] = sequence.cycle();
        }
        let strips = Keyed::from_iter(strips.into_iter().map(|(strip, sequence)| {
            (strip, Sequence::new(Scaled::new(1, vec![Arc::new(sequence) as _])))
        }));
        let marks = Keyed::from_iter(marks.into_iter().map(|(mark, sequence)| {
            (mark, Marks::new(Scaled::new(1, vec![Arc::new(sequence) as _])))
        }));
        let resume_state = ResumeState::default();
        Self { game, strips, outcome_cycles, marks, resume_state, is_provisional: false }
    }

    /// Replaces G(x,0), its outcomes and its marks with those of `source`, a game with the same
    /// moves.
    pub(in crate::theory) fn with_g0_of(&self, source: &Self) -> Self {
        let select = |strip| if strip == Strip::G0 { source } else { self };
        let strips = self.game.strips().iter();
        let marks = self.game.marks();
        Self {
            strips: strips.map(|&strip| (strip, select(strip).strip(strip).clone())).collect(),
            outcome_cycles: EnumMap::from_fn(|strip| select(strip).outcome_cycle(strip)),
            marks: marks.map(|mark| (mark, select(mark.strip()).marks(mark).clone())).collect(),
            ..self.clone()
        }
    }

    /// Whether all results come from a proved case of the game's family.
    pub fn is_derived(&self) -> bool {
        self.is_strip_derived(self.game.main_strip())
    }

    /// Whether `strip` comes from a proved case of the game's family. It then lacks a cycle only if
    /// its first loop ends past heap 10^18, and no search limit gives more.
    ///
    /// # Panics
    /// If the game does not have `strip`.
    pub fn is_strip_derived(&self, strip: Strip) -> bool {
        self.strip(strip).search_path() == SearchPath::Theorem
    }
}
