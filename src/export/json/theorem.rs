//! The JSON representation of a theorem.

use super::cycle::{BlocksJson, CycleJson};
use super::equations::EquationsJson;
use super::guess::GuessJson;
use crate::game::{Bindings, Formula, Mark, PassRule, Strip, Value};
use crate::theory::ClassVerdict;
use crate::theory::derive::{
    BlockWord, Case, Class, Computed, Factor, Open, Power, SeriesRows, Theorem,
};
use serde::Serialize;

/// The output of `nimscope derive --json`.
#[derive(Debug, Serialize)]
pub struct TheoremJson {
    family: String,
    parameter: char,
    fixed: Bindings,
    pass_rule: PassRule,
    domain: Option<ClassJson>,
    cases: Vec<CaseJson>,
    exceptions: Vec<ComputedGameJson>,
    not_derived: Vec<UnderivedClassJson>,
    computed: Vec<ComputedGameJson>,
    without_pass: Option<Box<TheoremJson>>,
    guesses: Vec<GuessJson>,
}

impl TheoremJson {
    /// Converts `theorem`, including its exceptions, samples and guesses.
    pub fn new(theorem: &Theorem) -> Self {
        let question = &theorem.question;
        let convert_open = |open: &Open| UnderivedClassJson {
            class: open.class.into(),
            reason: open.reason.to_string(),
        };
        Self {
            family: question.family.to_string(),
            parameter: question.letter,
            fixed: question.fixed.clone(),
            pass_rule: question.pass_rule,
            domain: (!theorem.is_domain_empty()).then(|| theorem.domain().into()),
            cases: theorem.cases.iter().map(CaseJson::new).collect(),
            exceptions: theorem.exceptions.iter().map(ComputedGameJson::new).collect(),
            not_derived: theorem.open.iter().map(convert_open).collect(),
            computed: theorem.samples.iter().map(ComputedGameJson::new).collect(),
            without_pass: theorem.without_pass.as_deref().map(Self::new).map(Box::new),
            guesses: theorem.guesses.iter().map(GuessJson::new).collect(),
        }
    }
}

#[derive(Debug, Serialize)]
struct ClassJson {
    modulus: u64,
    residue: u64,
    from: u64,
}

impl From<Class> for ClassJson {
    fn from(class: Class) -> Self {
        Self { modulus: class.modulus, residue: class.residue(), from: class.from }
    }
}

#[derive(Debug, Serialize)]
struct UnderivedClassJson {
    #[serde(flatten)]
    class: ClassJson,
    reason: String,
}

#[derive(Debug, Serialize)]
struct CaseJson {
    #[serde(flatten)]
    class: ClassJson,
    g0: StripFormulasJson,
    g1: Option<StripFormulasJson>,
    pass_matters: Option<Vec<SeriesJson>>,
    equations: EquationsJson<Formula>,
    equation_exceptions: Vec<EquationExceptionJson>,
}

#[derive(Debug, Serialize)]
struct EquationExceptionJson {
    n: u64,
    equations: EquationsJson<u64>,
}

impl CaseJson {
    fn new(case: &Case) -> Self {
        let claim = case.claim();
        let convert_power = |Power { word, copies, drift }: &Power| PowerJson {
            letter: case.alphabet.letter(word).map(|letter| letter.to_string()),
            word: word.clone(),
            copies: *copies,
            drift: (*drift != 0).then_some(*drift),
        };
        let convert_factor = |factor: &Factor| match factor {
            Factor::Power(power) => FactorJson::Power(convert_power(power)),
            Factor::Band(band) => FactorJson::Band {
                rows: band.rows,
                row: band.powers.iter().map(convert_power).collect(),
            },
        };
        let convert_strip = |strip| {
            let (word, outcomes) = (&claim.strips[strip], &claim.outcomes[strip]);
            StripFormulasJson {
                preperiod: word.loop_start(),
                period: word.period(),
                least: word.has_least_period(),
                blocks: BlocksJson::new(&word.preperiod, &word.cycle, convert_factor),
                mismatches: SeriesJson::list_from_word(&claim.marks[Mark::Mismatch(strip)]),
                outcome: OutcomesJson {
                    preperiod: outcomes.loop_start(),
                    period: outcomes.period(),
                    least: outcomes.has_least_period(),
                    p_positions: SeriesJson::list_from_word(outcomes),
                },
            }
        };
        let ClassVerdict { general, exceptions } = ClassVerdict::from_claim(claim);
        Self {
            class: claim.class.into(),
            g0: convert_strip(Strip::G0),
            g1: claim.pass_rule.has_pass().then(|| convert_strip(Strip::G1)),
            pass_matters: claim.marks.get(Mark::PassMatters).map(SeriesJson::list_from_word),
            equations: general.into(),
            equation_exceptions: exceptions
                .into_iter()
                .map(|(n, verdict)| EquationExceptionJson { n, equations: verdict.into() })
                .collect(),
        }
    }
}

#[derive(Debug, Serialize)]
struct StripFormulasJson {
    preperiod: Formula,
    period: Formula,
    least: bool,
    blocks: BlocksJson<FactorJson>,
    mismatches: Vec<SeriesJson>,
    outcome: OutcomesJson,
}

#[derive(Debug, Serialize)]
struct OutcomesJson {
    preperiod: Formula,
    period: Formula,
    least: bool,
    p_positions: Vec<SeriesJson>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum FactorJson {
    Power(PowerJson),
    Band { rows: Formula, row: Vec<PowerJson> },
}

#[derive(Debug, Serialize)]
struct PowerJson {
    letter: Option<String>,
    word: Vec<Value>,
    copies: Formula,
    #[serde(skip_serializing_if = "Option::is_none")]
    drift: Option<i64>,
}

/// The heaps `x` + k · `step` for 0 ≤ k < `count`, plus any multiple of `every`.
#[derive(Debug, Serialize)]
struct SeriesJson {
    x: Formula,
    count: Formula,
    step: usize,
    every: Option<Formula>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<SeriesRowsJson>,
}

/// In row j, for 0 ≤ j < `count`, the heaps are offset by j · `step`, and the bound on k increases
/// by j · `drift`.
#[derive(Clone, Copy, Debug, Serialize)]
struct SeriesRowsJson {
    count: Formula,
    step: Formula,
    drift: i64,
}

impl SeriesJson {
    fn list_from_word(marks: &BlockWord) -> Vec<Self> {
        let period = marks.period();
        let entries = marks.series().flat_map(|series| {
            let every = series.recurs.then_some(period);
            let (count, step) = (series.count, series.step);
            let rows = series.rows.map(|SeriesRows { count, step, drift }| SeriesRowsJson {
                count,
                step,
                drift,
            });
            series.firsts.into_iter().map(move |x| Self { x, count, step, every, rows })
        });
        entries.collect()
    }
}

#[derive(Debug, Serialize)]
struct ComputedGameJson {
    n: u64,
    set: Vec<u64>,
    g0: CycleJson,
    g1: Option<CycleJson>,
}

impl ComputedGameJson {
    fn new(Computed { n, game, cycles }: &Computed) -> Self {
        let g0 = cycles[Strip::G0].into();
        let g1 = game.pass_rule().has_pass().then(|| cycles[Strip::G1].into());
        Self { n: *n, set: game.moves().into(), g0, g1 }
    }
}
