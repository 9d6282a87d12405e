//! Formats the sentences and table cells of a theorem.

use crate::export::notation;
use crate::game::Strip;
use crate::text::{Text, ToText, math, text};
use crate::theory::derive::{
    BlockWord, Case, Class, Computed, Factor, Open, Question, Theorem, Track,
};
use crate::theory::{Formula, Mark};

/// The least pre-period and a period of a block word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CycleFormulas {
    pub preperiod: Formula,
    pub period: Formula,
    /// Whether the period is proved to be the least.
    pub is_period_least: bool,
}

impl CycleFormulas {
    pub fn from_word(word: &BlockWord) -> Self {
        Self {
            preperiod: word.loop_start(),
            period: word.period(),
            is_period_least: word.has_least_period(),
        }
    }
}

/// Formats the parts of one theorem as [`Text`].
#[derive(Clone, Copy, Debug)]
pub struct TheoremFormatter<'a> {
    theorem: &'a Theorem,
    /// The family's varying parameter. The three variables below differ from every parameter.
    pub(super) parameter: char,
    pub(super) heap_variable: char,
    pub(super) copy_variable: char,
    pub(super) row_variable: char,
}

impl<'a> TheoremFormatter<'a> {
    /// Creates a formatter for `theorem`, with variable names that its family does not use.
    pub fn new(theorem: &'a Theorem) -> Self {
        let Question { family, letter, .. } = &theorem.question;
        let parameters = family.parameters();
        Self {
            theorem,
            parameter: *letter,
            heap_variable: notation::find_heap_variable(parameters),
            copy_variable: notation::find_copy_variable(parameters),
            row_variable: notation::find_row_variable(parameters),
        }
    }

    /// Returns `letter` as a bound variable, with a prime if that name is already in use.
    pub(super) fn create_fresh_variable(&self, letter: char) -> Text {
        let is_taken = self.theorem.question.family.parameters().contains(&letter)
            || [self.heap_variable, self.copy_variable, self.row_variable].contains(&letter);
        math![letter, is_taken.then_some("'")]
    }

    /// The strips of the theorem's games.
    pub fn strips(&self) -> impl Iterator<Item = Strip> + use<> {
        self.theorem.question.pass_rule.strips().iter().copied()
    }

    /// The kinds of mark that the theorem's games have.
    pub fn mark_kinds(&self) -> impl Iterator<Item = Mark> + use<> {
        self.theorem.question.pass_rule.marks()
    }

    /// Formats the subtraction set, with the values of its fixed parameters.
    pub fn format_family(&self) -> Text {
        let Question { family, fixed, .. } = &self.theorem.question;
        let values =
            Text::join(fixed.iter().map(|(letter, value)| math![letter, " = ", value]), ", ");
        text![math!["S = ", family], if fixed.is_empty() { "" } else { " with " }, values]
    }

    /// Formats the sentence that defines the set and the pass rule.
    pub fn format_game_definition(&self) -> Text {
        let pass_rule = self.theorem.question.pass_rule;
        text![
            notation::format_game_definition(self.format_family(), pass_rule),
            self.format_domain_note()
        ]
    }

    /// Formats the sentence that says for which n the moves are integers, unless that is all n.
    fn format_domain_note(&self) -> Option<Text> {
        let domain = self.theorem.domain();
        let conclusion = text![". Other ", math![self.parameter], " give no game."];
        (domain.modulus > 1).then(|| {
            text![" The moves are integers for ", self.format_residues(&[domain]), conclusion]
        })
    }

    /// Formats the paragraph that explains a statement's notation.
    pub fn format_conventions(&self) -> Text {
        let (heap_variable, pass_rule) = (self.heap_variable, self.theorem.question.pass_rule);
        let symbol_meanings = "a digit is one value, a capital is a block of values";
        let pass = pass_rule
            .has_pass()
            .then_some(" The pass is needed where the moves alone give another mex.");
        let has_paper_letters = self
            .theorem
            .cases
            .iter()
            .any(|case| case.alphabet.iter().any(|(letter, _)| letter == 'S'.into()));
        let paper_letters_note = has_paper_letters.then(|| {
            let (g, s) = (math!["G"], math!["S"]);
            text![" Within a word, ", g, " and ", s, " are blocks, as in arXiv:2605.14321."]
        });
        let move_size = self.create_fresh_variable('s');
        text![
            notation::format_word_convention(pass_rule, heap_variable, symbol_meanings),
            paper_letters_note,
            " Reverse-mex holds at ",
            math![heap_variable],
            " if the value there is the mex of those at ",
            math![heap_variable, "+", move_size],
            " for ",
            math![move_size, " ∈ S"],
            ".",
            pass,
            " A P-position is a heap of value 0, where the player to move loses, and the outcome of a heap is whether it is one.",
            self.format_band_convention(&self.theorem.cases).map(|band| text![" ", band])
        ]
    }

    /// Formats `class` as a condition, such as "n ≡ 1 (mod 6), n ≥ 13".
    pub fn format_class(&self, class: Class) -> Text {
        let (n, Class { modulus, from }) = (self.parameter, class);
        match modulus {
            1 => math![n, " ≥ ", from],
            _ => text![self.format_residues(&[class]), ", ", math![n, " ≥ ", from]],
        }
    }

    /// Formats the residues of `classes`, such as "n ≡ 1, 3 (mod 10)". All must have the same
    /// modulus.
    ///
    /// # Panics
    ///
    /// Panics if `classes` is empty.
    pub(crate) fn format_residues(&self, classes: &[Class]) -> Text {
        let residues = Text::join(classes.iter().map(|class| math![class.residue()]), ", ");
        text![math![self.parameter, " ≡ "], residues, Text::modulo(classes[0].modulus)]
    }

    /// Formats `strip` as a function of the heap variable, such as "G(x,0)".
    pub fn format_strip_name(&self, strip: Strip) -> Text {
        strip.format_at(self.heap_variable)
    }

    /// Formats the pre-period and period of `track` in `case`, without final punctuation.
    pub fn format_cycle(&self, case: &Case, track: Track) -> Text {
        let CycleFormulas { preperiod, period, is_period_least } =
            CycleFormulas::from_word(case.claim().word(track));
        let subject = match track {
            Track::Values(strip) => text![self.format_strip_name(strip), " has"],
            Track::Outcomes(strip) => {
                text!["The outcomes of ", self.format_strip_name(strip), " have"]
            }
        };
        let period_label = if is_period_least { " and least period " } else { " and a period " };
        text![subject, " least pre-period ", math![preperiod], period_label, math![period]]
    }

    /// Formats the sentence that lists the P-positions of `strip` in `case`.
    pub fn format_p_positions(&self, case: &Case, strip: Strip) -> Text {
        let heaps = self.format_marked_heaps(&case.claim().outcomes[strip], case.claim().class);
        text!["The P-positions of ", self.format_strip_name(strip), " are exactly at ", heaps, "."]
    }

    /// Formats the sentence that lists the heaps that have `mark` in `case`.
    pub fn format_marks(&self, case: &Case, mark: Mark) -> Text {
        match self.format_marked_heaps(&case.claim().marks[mark], case.claim().class) {
            Some(heaps) => text![self.format_mark_label(mark), " exactly at ", heaps, "."],
            None => text![self.format_mark_summary(case, mark), "."],
        }
    }

    /// Formats whether the heaps that have `mark` in `case` end or recur, without final punctuation.
    pub fn format_mark_summary(&self, case: &Case, mark: Mark) -> Text {
        let (word, x) = (&case.claim().marks[mark], self.heap_variable);
        let label = self.format_mark_label(mark);
        match (word.series().last(), mark) {
            (Some(series), _) if series.recurs => {
                text![label, " at heaps that recur with period ", word.period()]
            }
            (Some(_), _) => text![label, " only below ", math![x, " = ", word.loop_start()]],
            (None, Mark::Mismatch(strip)) => {
                text![
                    "Reverse-mex holds in ",
                    self.format_strip_name(strip),
                    " at every ",
                    math![x]
                ]
            }
            (None, Mark::PassMatters) => "The pass is never needed".into(),
        }
    }

    /// Formats the meaning of `mark` as the start of a sentence.
    pub fn format_mark_label(&self, mark: Mark) -> Text {
        match mark {
            Mark::Mismatch(strip) => text!["Reverse-mex fails in ", self.format_strip_name(strip)],
            Mark::PassMatters => "The pass is needed".into(),
        }
    }

    /// Formats the explanation of band notation, if one of `cases` has a band.
    pub fn format_band_convention<'c>(
        &self,
        cases: impl IntoIterator<Item = &'c Case>,
    ) -> Option<Text> {
        cases.into_iter().any(has_band).then(|| {
            let definition = notation::format_band_convention(self.row_variable, 'r');
            text![definition, ". It is empty if ", math!["r < 0"], "."]
        })
    }

    /// Formats the column headers for [`Self::format_computed_row`].
    pub fn format_computed_headers(&self) -> Vec<Text> {
        let strips =
            self.strips().map(|strip| text![self.format_strip_name(strip), ": pre-period, period"]);
        [math![self.parameter], "Set".into()].into_iter().chain(strips).collect()
    }

    /// Formats an exception or a sample as the cells of a table row.
    pub fn format_computed_row(&self, computed: &Computed) -> Vec<Text> {
        let cycles = self.strips().map(|strip| match computed.cycles[strip] {
            Some(cycle) => text![math![cycle.preperiod], ", ", math![cycle.period]],
            None => "no loop found".into(),
        });
        let star = if self.theorem.nearly_fits(computed) { "*" } else { "" };
        [text![math![computed.n], star], computed.game.abridged().to_text()]
            .into_iter()
            .chain(cycles)
            .collect()
    }

    /// Formats the caption of the table of exceptions.
    pub fn format_exceptions_caption(&self) -> Text {
        let Theorem { exceptions, .. } = self.theorem;
        let has_star = exceptions.iter().any(|exception| self.theorem.nearly_fits(exception));
        let note = " For those with a star, the formulas for pre-period and period fit, but not all blocks and marks.";
        text![
            "The smaller ",
            math![self.parameter],
            " were computed one by one.",
            if has_star { note } else { "" }
        ]
    }

    /// Formats one sentence per failure reason, listing the classes that were not derived.
    pub fn format_underived_classes(&self) -> Vec<Text> {
        let open = &self.theorem.open;
        let is_first_with_reason =
            |index: usize| open[..index].iter().all(|earlier| earlier.reason != open[index].reason);
        let format_sentence = |Open { reason, class }: &Open| {
            let same_reason =
                open.iter().filter(|other| other.reason == *reason).map(|other| other.class);
            let same_reason: Vec<_> = same_reason.collect();
            let classes = same_reason
                .chunk_by(|a, b| a.modulus == b.modulus)
                .map(|classes| self.format_residues(classes));
            match class.modulus {
                1 => text!["Not derived: ", reason, "."],
                _ => text!["Not derived for ", Text::join(classes, ", "), ": ", reason, "."],
            }
        };
        (0..open.len())
            .filter(|&index| is_first_with_reason(index))
            .map(|index| format_sentence(&open[index]))
            .collect()
    }

    /// Formats the caption of the table of samples.
    pub fn format_samples_caption(&self) -> Text {
        text![
            "These were computed one by one, and prove nothing about other ",
            math![self.parameter],
            "."
        ]
    }
}

/// Whether a strip of `case` has a band.
pub(super) fn has_band(case: &Case) -> bool {
    let words = case.claim().strips.values();
    let mut factors = words.flat_map(|word| word.preperiod.iter().chain(&word.cycle));
    factors.any(|factor| matches!(factor, Factor::Band(_)))
}

/// Counts the powers in the strips, outcomes and marks of `case`, as a measure of its printed
/// length.
pub fn count_powers(case: &Case) -> usize {
    let claim = case.claim();
    let words = claim.strips.values().chain(claim.outcomes.values()).chain(claim.marks.values());
    words.map(|word| word.powers().count()).sum()
}
