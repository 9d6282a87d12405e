//! The displayed game, with its analysis and its labels.

use super::build_game_fields;
use super::formulas::{evaluate_formulas, get_block_words};
use crate::export::theorem::TheoremFormatter;
use crate::figure::Colouring;
use crate::figure::strips::Formulas;
use crate::game::{Bindings, Family};
use crate::text::{Text, math, text};
use crate::theory::derive::{BlockWord, Question, Theorem};
use crate::theory::{Analysis, Blocks, Limit, MAX_COLUMNS, Section, fold, fold_outcomes, paper};
use crate::view::fields::Field;
use enum_map::EnumMap;
use std::cell::OnceCell;

/// A strip whose bands expand to more powers than this is not factorized into blocks.
const MAX_BAND_POWERS: u64 = 120;

/// The most recent valid game that has an analysis.
pub struct DisplayedGame {
    pub family: Family,
    /// The values of the family's parameters, and of no others.
    pub bindings: Bindings,
    pub limit: Limit,
    pub analysis: Analysis,
    pub blocks: Option<Blocks>,
    pub formulas: Formulas,
    /// Computed on first use.
    sections: EnumMap<Colouring, OnceCell<Vec<Section>>>,
    pub scope_notes: ScopeNotes,
}

/// For each colouring, an optional sentence that states the n to which the formulas apply.
type ScopeNotes = EnumMap<Colouring, Option<Text>>;
/// Blocks, further formulas, and their scope.
type Labels = (Option<Blocks>, Formulas, ScopeNotes);

impl DisplayedGame {
    pub fn new(
        family: Family,
        bindings: Bindings,
        limit: Limit,
        analysis: Analysis,
        theorem: Option<&Theorem>,
    ) -> Self {
        let (blocks, formulas, sections, scope_notes) = Default::default();
        let mut displayed =
            Self { family, bindings, limit, analysis, blocks, formulas, sections, scope_notes };
        let derived = theorem.and_then(|theorem| displayed.extract_theorem_labels(theorem));
        displayed.set_labels(derived.unwrap_or_else(|| displayed.compute_labels()));
        displayed
    }

    /// Replaces the labels with those of `theorem`, if it covers this game.
    pub(super) fn apply_theorem(&mut self, theorem: &Theorem) {
        if let Some(derived) = self.extract_theorem_labels(theorem) {
            self.set_labels(derived);
        }
    }

    fn set_labels(&mut self, labels: Labels) {
        (self.blocks, self.formulas, self.scope_notes) = labels;
        self.sections = EnumMap::default();
    }

    /// Returns the pre-period and loop sections of the sequence that `colouring` displays.
    pub fn get_sections(&self, colouring: Colouring) -> &[Section] {
        self.sections[colouring].get_or_init(|| match colouring {
            Colouring::Value => fold(&self.analysis, self.blocks.as_ref()),
            Colouring::Outcome => fold_outcomes(&self.analysis, self.blocks.as_ref()),
        })
    }

    /// Whether the sequence that `colouring` displays has no blocks, and is too long to fold whole.
    pub fn is_unstructured(&self, colouring: Colouring) -> bool {
        // Each row takes a column, so such a band is known to be truncated without folding it.
        let has_long_band = self.formulas.bands.iter().any(|band| {
            band.strip == self.analysis.game().main_strip()
                && band.row_count.value > MAX_COLUMNS as u64
        });
        self.blocks.is_none()
            && (has_long_band && colouring == Colouring::Value
                || self.get_sections(colouring).iter().any(|section| section.cut > 0))
    }

    /// Computes labels from the values alone, without a theorem.
    fn compute_labels(&self) -> Labels {
        // Only the paper's blocks have formulas. They are dropped if the paper's n differs from the
        // slider's n.
        let paper_n = paper::n_of(self.analysis.game());
        let slider_n = self.bindings.get(&'n').copied();
        let has_conflict = slider_n.is_some() && slider_n != paper_n;
        let blocks = Blocks::of(&self.analysis)
            .map(|blocks| blocks.avoid_parameters(self.family.parameters()))
            .map(|blocks| if has_conflict { blocks.without_formulas() } else { blocks });
        let must_define_n = slider_n.is_none()
            && blocks.as_ref().is_some_and(|blocks| blocks.period.formula.is_some());
        let mut scope = ScopeNotes::default();
        scope[Colouring::Value] = paper_n
            .filter(|_| must_define_n)
            .map(|n| text!["This is ", math!["{2, 4n, 4n+2}"], " at ", math!["n = ", n], "."]);
        (blocks, Formulas::default(), scope)
    }

    /// Returns the labels of `theorem`, if it covers this game and the search has found the loop.
    fn extract_theorem_labels(&self, theorem: &Theorem) -> Option<Labels> {
        let (parameter, rule) = (theorem.question.letter, self.analysis.game().pass_rule());
        let question = Question::new(self.family.clone(), parameter, &self.bindings, rule);
        let n = *self.bindings.get(&parameter).filter(|_| question == theorem.question)?;
        self.analysis.strip(self.analysis.game().main_strip()).cycle()?;
        let (formatter, case) = (TheoremFormatter::new(theorem), theorem.case(n)?);
        let fixed = Text::Row(
            question
                .fixed
                .iter()
                .map(|(parameter, value)| text![", ", math![parameter, " = ", value]])
                .collect(),
        );
        let scope = text![
            "The formulas are proved for ",
            formatter.format_class(case.claim().class),
            fixed,
            "."
        ];
        let formulas = evaluate_formulas(&formatter, case, n, &self.analysis);
        let scope = EnumMap::from_fn(|colouring| {
            let is_quadratic = |(strip, word): (_, &BlockWord)| {
                let loop_labels = formulas.loops[colouring][strip];
                loop_labels.is_some_and(|labels| labels.period.formula.is_some())
                    && !word.has_least_period()
            };
            let caveat = get_block_words(case, colouring).iter().any(is_quadratic).then(|| {
                text![
                    " A quadratic one gives a period, which is the least at this ",
                    math![parameter],
                    "."
                ]
            });
            Some(text![scope, caveat])
        });
        let blocks = theorem.blocks(n).or_else(|| {
            // Factorizing many rows of a band would take most of a frame, and yield no blocks.
            if case.claim().strips[rule.main_strip()].count_band_powers(n) > MAX_BAND_POWERS {
                return None;
            }
            let blocks = Blocks::of(&self.analysis)?.without_formulas();
            Some(blocks.with_symbols(case.alphabet.clone(), self.family.parameters()))
        });
        Some((blocks, formulas, scope))
    }

    /// Returns the link fields that request this game.
    pub fn collect_fields(&self) -> Vec<Field> {
        let pass = self.analysis.game().pass_rule();
        build_game_fields(&self.family.to_string(), &self.bindings, pass, self.limit)
    }

    /// Formats the set as a title, such as "{2, 4n, 4n+2} at n = 6".
    pub fn format_title(&self) -> Text {
        let values: Vec<_> =
            self.bindings.iter().map(|(parameter, value)| math![parameter, " = ", value]).collect();
        match &values[..] {
            [] => text![self.family],
            _ => text![self.family, " at ", Text::join(&values, ", ")],
        }
    }

    /// Formats a file name stem such as `2-24-26_n6_nonempty`.
    pub fn format_file_stem(&self) -> String {
        let game = self.analysis.game();
        let mut moves: Vec<_> = game.moves().iter().take(6).map(u64::to_string).collect();
        moves.extend((game.moves().len() > 6).then(|| format!("of-{}-moves", game.moves().len())));
        let values =
            self.bindings.iter().take(4).map(|(parameter, value)| format!("{parameter}{value}"));
        let parts = [moves.join("-")].into_iter().chain(values);
        parts.chain([game.pass_rule().to_string()]).collect::<Vec<_>>().join("_")
    }
}
