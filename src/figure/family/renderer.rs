//! The data and the legend shared by the figures of a family.

use crate::figure::{Colouring, Palette, Swatch, Theme, build_outcome_legend};
use crate::game::Strip;
use crate::sequence::Cycle;
use crate::text::{Text, text};
use crate::theory::derive::{Case, Theorem, Track};
use crate::theory::{Analysis, Mark};

/// Draws the figures of a family. All values are computed by the mex rule; the theorem supplies
/// only the formula lines and their labels.
#[derive(Clone, Copy, Debug)]
pub struct FamilyRenderer<'a> {
    pub theorem: &'a Theorem,
    /// The displayed games as `(n, analysis)`, in ascending order of n.
    pub games: &'a [(u64, Analysis)],
    pub strip: Strip,
    pub colouring: Colouring,
    /// The selected n, whose case is traced.
    pub n: u64,
    /// The selected n and the hovered n.
    pub highlighted: [Option<u64>; 2],
}

impl FamilyRenderer<'_> {
    /// Returns a palette that covers the values of all games.
    pub fn build_palette(&self, theme: &Theme) -> Palette {
        let strips = self
            .games
            .iter()
            .flat_map(|game| game.1.game().strips().iter().map(|&strip| game.1.strip(strip)));
        Palette::new(
            self.colouring,
            theme,
            strips.map(|values| values.max_value()).max().unwrap_or(0),
        )
    }

    /// Returns the legend of the stacked strips.
    pub fn build_legend(&self, theme: &Theme) -> Vec<(Swatch, Text)> {
        let tile = |(value, colour): (usize, _)| {
            (Swatch::Tile(colour, value.to_string()), Text::default())
        };
        let mut entries: Vec<_> = match self.colouring {
            Colouring::Value => {
                self.build_palette(theme).colours.into_iter().enumerate().map(tile).collect()
            }
            Colouring::Outcome => build_outcome_legend(theme),
        };
        let has_loop = self.games.iter().any(|game| self.get_cycle(&game.1).is_some());
        let faded_label = "pale after the first loop";
        if self.colouring == Colouring::Outcome {
            let colour = self.build_palette(theme).fade_towards(theme.background).get_colour(0);
            entries.extend(
                has_loop.then(|| (Swatch::Tile(colour, String::new()), faded_label.into())),
            );
        } else if let Some((_, label)) = entries.last_mut() {
            *label = text!["Grundy value", has_loop.then(|| text![", ", faded_label])];
        }
        let loop_start_label = text!["the ", self.colouring.qualify_term("loop"), " starts"];
        entries.extend(has_loop.then_some((Swatch::LoopStartBar, loop_start_label)));
        entries.extend(
            self.displayed_mark().map(|mark| (Swatch::Mark(mark), "reverse-mex mismatch".into())),
        );
        entries
    }

    /// The displayed kind of mark. `None` for outcomes, whose first loop may end before the last
    /// mismatch.
    pub(super) fn displayed_mark(&self) -> Option<Mark> {
        (self.colouring == Colouring::Value).then_some(Mark::Mismatch(self.strip))
    }

    /// Returns the cycle of the displayed track in `analysis`.
    pub(super) fn get_cycle(&self, analysis: &Analysis) -> Option<Cycle> {
        self.colouring.get_cycle(analysis, self.strip)
    }

    /// The displayed sequence: the values or the outcomes of `strip`.
    pub fn displayed_track(&self) -> Track {
        match self.colouring {
            Colouring::Value => Track::Values(self.strip),
            Colouring::Outcome => Track::Outcomes(self.strip),
        }
    }

    /// Returns the case whose formulas are traced.
    pub fn find_selected_case(&self) -> Option<&Case> {
        self.theorem.case_beside(self.n)
    }

    /// Whether a proved formula gives the period of `cycle`, the least cycle at `n`. A quadratic
    /// period formula may give a multiple of the least period.
    pub(super) fn has_formula(&self, n: u64, cycle: Cycle) -> bool {
        let period =
            self.theorem.case(n).map(|case| case.claim().word(self.displayed_track()).period());
        period.is_some_and(|period| period.at(n) == Some(cycle.period))
    }

    /// Whether all games are in the residue class of `case`.
    pub(super) fn are_all_in_class(&self, case: &Case) -> bool {
        self.games.iter().all(|game| case.claim().class.is_beside(game.0))
    }

    /// Returns the indices of the first and last game that `case` covers, or `None` if it covers
    /// fewer than two.
    pub(super) fn find_covered_indices(&self, case: &Case) -> Option<[usize; 2]> {
        let covers = |game: &(u64, Analysis)| case.claim().class.contains(game.0);
        let ends = [self.games.iter().position(covers)?, self.games.iter().rposition(covers)?];
        (ends[0] < ends[1]).then_some(ends)
    }
}
