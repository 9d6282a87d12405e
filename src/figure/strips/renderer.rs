//! The data and the legends shared by the figures of the strips.

use super::strip_rows::StripRows;
use crate::figure::{Colouring, Palette, Rgb, Swatch, Theme, build_outcome_legend};
use crate::game::{MAX_HEAP, Mark, Position, Strip, Value};
use crate::sequence::Cycle;
use crate::text::{Text, ToText, format_grouped, math};
use crate::theory::{Analysis, Blocks, Quantity};
use enum_map::EnumMap;
use std::ops::Range;

/// The start and the period of a strip's loop, with their formulas if known.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub start: Quantity,
    pub period: Quantity,
}

impl From<Cycle> for Loop {
    fn from(cycle: Cycle) -> Self {
        Self { start: cycle.preperiod.into(), period: cycle.period.into() }
    }
}

/// A theorem's loops and bands, evaluated for one game.
#[derive(Clone, Debug, Default)]
pub struct Formulas {
    /// The least loop of the values and of the outcomes of each strip.
    pub loops: EnumMap<Colouring, EnumMap<Strip, Option<Loop>>>,
    pub bands: Vec<PlacedBand>,
}

/// A layer of annotations that can be hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum)]
pub enum Layer {
    Preperiod,
    Loop,
    Blocks,
    Mismatches,
    Pass,
}

/// The moves of the selected cell that are drawn as arcs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arcs {
    #[default]
    Both,
    Options,
    Successors,
}

/// Draws the figures of the strips of one game.
#[derive(Clone, Copy, Debug)]
pub struct StripsRenderer<'a> {
    pub analysis: &'a Analysis,
    pub colouring: Colouring,
    pub blocks: Option<&'a Blocks>,
    pub bands: &'a [PlacedBand],
    /// The highlighted loop of each strip, or `None` if no loop was found.
    pub loops: EnumMap<Strip, Option<Loop>>,
    pub hidden_layers: EnumMap<Layer, bool>,
    /// The selected cell, from which arcs lead to its options and successors.
    pub selected: Option<Position>,
    pub arcs: Arcs,
    /// The first heap that is drawn blank to scale, or `None` if all cells are filled.
    pub filled_len: Option<u64>,
    /// Whether to reserve space for absent markers and block labels, so that the layout is stable
    /// while a slider moves.
    pub has_fixed_layout: bool,
}

/// Formats `quantity` as `12n+9 = 81`, or as `81` if its formula is absent or constant.
pub fn format_formula_and_value(quantity: Quantity) -> Text {
    match quantity.formula {
        Some(formula) if !formula.is_constant() => {
            math![formula, " = ", format_grouped(quantity.value)]
        }
        _ => math![format_grouped(quantity.value)],
    }
}

/// Formats the formula of `quantity`, or its value if it has no formula.
pub fn format_formula_or_value(quantity: Quantity) -> Text {
    quantity
        .formula
        .map_or_else(|| math![format_grouped(quantity.value)], |formula| formula.to_text())
}

impl<'a> StripsRenderer<'a> {
    /// Creates a renderer with all layers visible. `blocks` factorizes the values, so it is ignored
    /// when colouring by outcome.
    pub fn new(analysis: &'a Analysis, blocks: Option<&'a Blocks>, colouring: Colouring) -> Self {
        let blocks = blocks.filter(|_| colouring == Colouring::Value);
        let mut loops = EnumMap::default();
        for &strip in analysis.game().strips() {
            loops[strip] = colouring.get_cycle(analysis, strip).map(Loop::from);
        }
        let main_strip = analysis.game().main_strip();
        if let Some(blocks) = blocks.filter(|_| loops[main_strip].is_some()) {
            loops[main_strip] = Some(Loop { start: blocks.loop_start, period: blocks.period });
        }
        Self {
            analysis,
            colouring,
            blocks,
            bands: &[],
            loops,
            hidden_layers: EnumMap::default(),
            selected: None,
            arcs: Arcs::default(),
            filled_len: None,
            has_fixed_layout: false,
        }
    }

    /// Adds the loops and bands of `formulas`. Bands describe values, so they are ignored when
    /// colouring by outcome.
    pub fn with_formulas(mut self, formulas: &'a Formulas) -> Self {
        self.loops =
            self.loops.map(|strip, computed| formulas.loops[self.colouring][strip].or(computed));
        if self.colouring == Colouring::Value {
            self.bands = &formulas.bands;
        }
        self
    }

    /// Returns the heap range that covers the pre-period and two periods of each strip, limited to
    /// the known values.
    pub fn full_heap_range(&self) -> Range<u64> {
        let end = |&strip: &Strip| {
            let second_period_end =
                |Loop { start, period }| (start.value + 2 * period.value).max(24);
            // The outcomes can have a proved loop while only a prefix of the values is known.
            self.loops[strip]
                .map_or(u64::MAX, second_period_end)
                .min(self.analysis.strip(strip).known())
        };
        0..self.analysis.game().strips().iter().map(end).max().unwrap_or(0).clamp(1, MAX_HEAP + 1)
    }

    /// Returns a palette that covers the values of all strips.
    pub fn build_palette(&self, theme: &Theme) -> Palette {
        Palette::new(self.colouring, theme, self.max_value())
    }

    fn max_value(&self) -> Value {
        let strips = self.analysis.game().strips().iter();
        strips.map(|&strip| self.analysis.strip(strip).max_value()).max().unwrap_or(0)
    }

    /// Returns the values to list in a legend: all of them, or a sample if there are more than 13.
    pub fn iter_legend_values(&self) -> impl Iterator<Item = Value> + use<> {
        let max_value = self.max_value();
        let step = [1, 2, 5, 10, 20].into_iter().find(|step| max_value / step <= 12).unwrap_or(25);
        (0..=max_value).filter(move |&value| value % step == 0 || value == 1 || value == max_value)
    }

    /// Returns a sample colour and a label that explain blending, if `heaps` has more than one cell
    /// per unit of `width`.
    pub fn build_blend_legend_entry(
        &self,
        heaps: &Range<u64>,
        width: f64,
        theme: &Theme,
    ) -> Option<(Rgb, &'static str)> {
        let colours = self.build_palette(theme).colours;
        let blend = colours[0].lerp(*colours.get(1)?, 0.5);
        ((heaps.end - heaps.start) as f64 > width).then_some((blend, "thin cells blend"))
    }

    /// Returns the legend entries for the cell colours.
    pub fn build_cell_legend(&self, theme: &Theme) -> Vec<(Swatch, Text)> {
        if self.colouring == Colouring::Outcome {
            return build_outcome_legend(theme);
        }
        let colours = self.build_palette(theme).colours;
        let tile = |value: Value| Swatch::Tile(colours[usize::from(value)], value.to_string());
        let mut entries: Vec<_> =
            self.iter_legend_values().map(|value| (tile(value), Text::default())).collect();
        if let Some((_, label)) = entries.last_mut() {
            *label = "Grundy value (0: the player to move loses)".into();
        }
        entries
    }

    /// Returns the legend entries for the cell colours and the displayed marks.
    pub fn build_legend(&self, theme: &Theme) -> Vec<(Swatch, Text)> {
        let mut entries = self.build_cell_legend(theme);
        let marks = [
            (Mark::Mismatch(self.main_strip()), "reverse-mex mismatch"),
            (Mark::PassMatters, "the pass is needed in the mex"),
        ];
        let marks = marks.into_iter().filter(|&(mark, _)| self.is_mark_displayed(mark));
        entries.extend(marks.map(|(mark, label)| (Swatch::Mark(mark), label.into())));
        entries
    }

    /// Names the displayed sequences and the game, for the figure's description.
    pub(super) fn format_subject(&self) -> String {
        let game = self.analysis.game();
        let names = Text::join(game.strips(), " and ");
        match self.colouring {
            Colouring::Value => format!("{names} of {game}"),
            Colouring::Outcome => format!("The outcomes, P or N, of {names} of {game}"),
        }
    }

    /// The strip that the blocks and sections describe.
    pub(super) fn main_strip(&self) -> Strip {
        self.analysis.game().main_strip()
    }

    /// Whether `mark` applies to the game and its layer is visible. Marks describe values, so they
    /// are hidden when colouring by outcome.
    pub(super) fn is_mark_displayed(&self, mark: Mark) -> bool {
        self.colouring == Colouring::Value
            && self.analysis.game().strips().contains(&mark.strip())
            && !self.hidden_layers
                [if mark == Mark::PassMatters { Layer::Pass } else { Layer::Mismatches }]
    }

    pub(super) fn displayed_blocks(&self) -> Option<&'a Blocks> {
        self.blocks.filter(|_| !self.hidden_layers[Layer::Blocks])
    }

    /// Lays out the strips vertically from y = `top`, with space for markers between them and
    /// at least `min_gap` apart.
    pub(super) fn lay_out_strip_rows(
        &self,
        top: f64,
        strip_height: f64,
        min_gap: f64,
    ) -> StripRows {
        let g0_marks = Mark::Mismatch(Strip::G0);
        let has_g0_marks =
            self.is_mark_displayed(g0_marks) && self.analysis.marks(g0_marks).next(0).is_some();
        let gap = if has_g0_marks || self.has_fixed_layout { 35.0 } else { min_gap };
        StripRows::new(self.analysis.game().strips(), top, strip_height, gap)
    }
}

/// The first occurrence of a band in one game.
#[derive(Clone, Debug)]
pub struct PlacedBand {
    pub strip: Strip,
    pub start: Quantity,
    /// Never 0.
    pub row_count: Quantity,
    /// The number of heaps per row.
    pub row_width: Quantity,
    /// The band's values in product notation, or `None` if that is too long.
    pub product: Option<Text>,
}
