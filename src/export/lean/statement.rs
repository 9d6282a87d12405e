//! The Lean statement of one case.

use super::terms::{self, LeanTerm};
use crate::game::{Mark, PassRule, Strip};
use crate::theory::derive::{BlockWord, Case, Claim, Class};

/// One conjunct of the statement. [`Conjunct::iter_for_claim`] defines their order.
#[derive(Clone, Copy)]
pub enum Conjunct {
    Values(Strip),
    /// The strip has the claimed period, and the claimed pre-period is the least.
    LeastPreperiod(Strip),
    LeastPeriod(Strip),
    Marks(Mark),
}

impl Conjunct {
    /// Returns the strip whose `Values` conjunct is a hypothesis in the proof of this one.
    pub fn required_strip(self) -> Option<Strip> {
        match self {
            Self::Values(strip) => strip.after_pass(),
            Self::LeastPreperiod(strip) | Self::LeastPeriod(strip) => Some(strip),
            Self::Marks(mark) => Some(mark.strip()),
        }
    }

    /// Iterates over the conjuncts of `claim`, each after the one that its proof requires.
    pub fn iter_for_claim(claim: &Claim) -> impl Iterator<Item = Self> {
        let iter_for_strip = |(strip, word): (Strip, &BlockWord)| {
            [Self::Values(strip), Self::LeastPreperiod(strip)]
                .into_iter()
                .chain(word.has_least_period().then_some(Self::LeastPeriod(strip)))
        };
        claim.strips.iter().flat_map(iter_for_strip).chain(claim.marks.keys().map(Self::Marks))
    }
}

/// Formats the namespace `name`, with the blocks of `case` and the proposition `statement`.
pub fn format_statement(name: &str, case: &Case) -> String {
    let claim = case.claim();
    let format_block_word = |word: &BlockWord| {
        let [preperiod, cycle] = [&word.preperiod, &word.cycle]
            .map(|part| terms::convert_factors(part, &case.alphabet).notation);
        format!("expand\n    {preperiod}\n    {cycle}")
    };
    let format_conjunct = |conjunct| match conjunct {
        Conjunct::Values(strip) => {
            format!(
                "{} = {}",
                format_strip_function(strip, claim.pass_rule),
                format_block_word(&claim.strips[strip])
            )
        }
        Conjunct::LeastPreperiod(strip) | Conjunct::LeastPeriod(strip) => {
            let (function, word) =
                (format_strip_function(strip, claim.pass_rule), &claim.strips[strip]);
            let [q, p] = [word.loop_start(), word.period()]
                .map(|length| terms::convert_formula(length).notation);
            match conjunct {
                Conjunct::LeastPreperiod(_) => {
                    format!("Repeats ({function}) ({q}) ({p}) ∧ LeastPreperiod ({function}) ({q})")
                }
                _ => format!("LeastPeriod ({function}) ({p})"),
            }
        }
        Conjunct::Marks(mark) => {
            format!(
                "{} moves ({}) = {}",
                get_mark_function_name(mark),
                format_strip_function(mark.strip(), claim.pass_rule),
                format_block_word(&claim.marks[mark])
            )
        }
    };
    let conjuncts =
        Vec::from_iter(Conjunct::iter_for_claim(claim).map(format_conjunct)).join(" ∧\n  ");
    let format_block = |(letter, word)| format!("def {letter} := {}\n", terms::format_word(word));
    let blocks: String = case.alphabet.iter_letters().map(format_block).collect();
    let Class { modulus, from } = claim.class;
    let residue = if modulus > 1 {
        format!(" n % {modulus} = {} →", claim.class.residue())
    } else {
        String::new()
    };
    let moves =
        LeanTerm::from_list(claim.moves.iter().map(|&s| terms::convert_formula(s))).notation;
    format!(
        "\nnamespace {name}\n{blocks}\ndef statement : Prop := ∀ n : Nat, {from} ≤ n →{residue}\n  \
         let moves := {moves}\n  {conjuncts}\nend {name}\n"
    )
}

/// Formats `strip` as a Lean function of the heap size.
pub fn format_strip_function(strip: Strip, rule: PassRule) -> String {
    match strip {
        Strip::G0 => "G0 moves".into(),
        Strip::G1 => format!("G1 {rule} moves"),
    }
}

/// Returns the name of the function in `rules.lean` that computes `mark`.
pub fn get_mark_function_name(mark: Mark) -> &'static str {
    match mark {
        Mark::Mismatch(_) => "mismatch",
        Mark::PassMatters => "passMatters",
    }
}
