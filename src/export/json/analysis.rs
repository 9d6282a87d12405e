//! The JSON representation of a game's analysis.

use super::cycle::{BlocksJson, CycleJson};
use super::equations::EquationsJson;
use crate::game::{MAX_HEAP, Mark, PassRule, Strip, Value};
use crate::sequence::Count;
use crate::theory::conjectures::ConditionA;
use crate::theory::{Analysis, Block, Blocks, EquationVerdict, Evidence, Letter};
use serde::Serialize;

/// The maximum number of values that are listed from a window.
const MAX_WINDOW_VALUES: u64 = 1024;

/// The output of `nimscope analyze --json`.
#[derive(Debug, Serialize)]
pub struct AnalysisJson {
    set: Vec<u64>,
    pass_rule: PassRule,
    g0: StripJson,
    g1: Option<StripJson>,
    pass_matters: Option<MarksJson>,
    blocks: Option<BlocksJson<BlockJson>>,
    equations: EquationsJson<u64>,
    condition_a: Option<ConditionAJson>,
}

impl AnalysisJson {
    /// Converts `analysis`. At most `max_listed` heaps are listed for each kind of mark and for the
    /// P-positions.
    pub fn new(analysis: &Analysis, max_listed: usize) -> Self {
        let has_pass = analysis.game().pass_rule().has_pass();
        let convert_marks = |mark| {
            let marks = analysis.marks(mark);
            MarksJson::new(marks.count(), marks.list_first(max_listed))
        };
        let convert_strip = |strip| {
            let values = analysis.strip(strip);
            StripJson {
                cycle: values.cycle().into(),
                evidence: analysis
                    .evidence(strip)
                    .map(|window| EvidenceJson::new(analysis, &window)),
                outcome: analysis.outcome_cycle(strip).into(),
                checked: values.cycle().is_none().then(|| values.known()),
                loop_ends_past: (analysis.is_strip_derived(strip) && values.cycle().is_none())
                    .then_some(MAX_HEAP),
                mismatches: convert_marks(Mark::Mismatch(strip)),
                p_positions: {
                    let positions = analysis.p_positions(strip);
                    MarksJson::new(positions.count(), positions.first(max_listed))
                },
            }
        };
        let convert_block = |block: &Block| BlockJson {
            letter: block.letter,
            word: block.word.clone(),
            start: block.start.value,
            copies: block.copies.value,
        };
        Self {
            set: analysis.game().moves().into(),
            pass_rule: analysis.game().pass_rule(),
            g0: convert_strip(Strip::G0),
            g1: has_pass.then(|| convert_strip(Strip::G1)),
            pass_matters: has_pass.then(|| convert_marks(Mark::PassMatters)),
            blocks: Blocks::of(analysis)
                .map(|blocks| BlocksJson::new(&blocks.preperiod, &blocks.cycle, convert_block)),
            equations: EquationVerdict::from_analysis(analysis).into(),
            condition_a: ConditionA::check(analysis).map(ConditionAJson::from),
        }
    }
}

#[derive(Debug, Serialize)]
struct StripJson {
    #[serde(flatten)]
    cycle: CycleJson,
    evidence: Option<EvidenceJson>,
    outcome: CycleJson,
    checked: Option<u64>,
    /// Present only if the loop is proved, but ends past this heap.
    #[serde(skip_serializing_if = "Option::is_none")]
    loop_ends_past: Option<u64>,
    mismatches: MarksJson,
    p_positions: MarksJson,
}

#[derive(Debug, Serialize)]
struct EvidenceJson {
    start: u64,
    again: u64,
    length: u64,
    g0: Option<Vec<Value>>,
    g1: Option<Vec<Value>>,
}

impl EvidenceJson {
    fn new(analysis: &Analysis, evidence: &Evidence) -> Self {
        let end = evidence.start + evidence.length.min(MAX_WINDOW_VALUES);
        let list_values = |strip| analysis.strip(strip).read(evidence.start..end);
        let [g0, g1] =
            Strip::BOTH.map(|strip| evidence.strips.contains(&strip).then(|| list_values(strip)));
        Self { start: evidence.start, again: evidence.again, length: evidence.length, g0, g1 }
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum ConditionAJson {
    Holds,
    Fails { witness: u64 },
    NotChecked,
}

impl From<ConditionA> for ConditionAJson {
    fn from(verdict: ConditionA) -> Self {
        match verdict {
            ConditionA::Holds => Self::Holds,
            ConditionA::Fails { witness } => Self::Fails { witness },
            ConditionA::NotChecked => Self::NotChecked,
        }
    }
}

#[derive(Debug, Serialize)]
struct BlockJson {
    letter: Letter,
    word: Vec<Value>,
    start: u64,
    copies: u64,
}

#[derive(Debug, Serialize)]
struct MarksJson {
    #[serde(flatten)]
    count: CountJson,
    first: Vec<u64>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum CountJson {
    Finite { count: u64 },
    Recurring { before: u64, from: u64, each: u64, period: u64 },
    SoFar { count: u64, checked: u64 },
}

impl MarksJson {
    fn new(count: Count, first: Vec<u64>) -> Self {
        let count = match count {
            Count::Finite(count) => CountJson::Finite { count },
            Count::Recurring { before, each, cycle } => {
                CountJson::Recurring { before, from: cycle.preperiod, each, period: cycle.period }
            }
            Count::SoFar { found, checked } => CountJson::SoFar { count: found, checked },
        };
        Self { count, first }
    }
}
