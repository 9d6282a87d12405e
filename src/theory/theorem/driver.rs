//! Runs the search and the checker on each class of n, and computes the exceptions.

use super::computed::{SMALL_SEARCH, compute_game};
use super::guess::add_guesses;
use super::moves::extract_linear_moves;
use super::reason::{MAX_EXCEPTIONS, MAX_MODULUS, Reason};
use super::{Case, Open, Question, Theorem};
use crate::game::{Formula, PassRule};
use crate::theory::blocks::{Alphabet, Class};
use crate::theory::checker::{Defect, Proof, Refusal, check_after_last_failure};
use crate::theory::meter::{CellCount, CostMeter};
use crate::theory::symbolic::SymbolicError;
use crate::theory::synthesis;

/// No further class is started once this budget, about 30 seconds, is exceeded.
const CELL_BUDGET: CellCount = CellCount(3_000_000_000);
/// Replaces [`CELL_BUDGET`] once a class is open, since the theorem cannot then be complete.
const CELL_BUDGET_WITH_OPEN_CLASS: CellCount = CellCount(150_000_000);
/// The progress total for all n. Each resolved class adds a fraction equal to its density.
const TOTAL_PROGRESS: u64 = 1 << 40;

/// Derives the proved cases of `question`, and adds guesses for the open classes.
pub(crate) async fn derive_theorem(question: Question, meter: &mut CostMeter) -> Theorem {
    meter.context.set_progress_total(TOTAL_PROGRESS);
    let mut theorem = prove_family(question, meter).await;
    if theorem.question.pass_rule.has_pass() && !theorem.open.is_empty() {
        // The second derivation has a budget of its own.
        meter.cells_read = CellCount(0);
        let question = Question { pass_rule: PassRule::None, ..theorem.question.clone() };
        let without_pass = prove_family(question, meter).await;
        let intersects_open_class =
            |case: &Case| theorem.open.iter().any(|open| open.class.intersects(case.claim().class));
        if without_pass.cases.iter().any(intersects_open_class) {
            theorem.without_pass = Some(Box::new(without_pass));
        }
    }
    if !theorem.is_domain_empty() {
        add_guesses(&mut theorem, &mut meter.context).await;
    }
    theorem
}

/// Returns a theorem with the cases, exceptions and open classes of `question`, but no guesses.
async fn prove_family(question: Question, meter: &mut CostMeter) -> Theorem {
    let moves = extract_linear_moves(&question);
    let domain = moves.as_ref().map_or(Class::ALL_POSITIVE, |&(_, domain)| domain);
    let mut theorem = Theorem::empty(question, domain);
    let exceptions = match moves {
        Ok((moves, _)) => resolve_classes(&mut theorem, &moves, meter).await,
        Err(reason) => {
            theorem.open.push(Open { class: domain, reason });
            meter.context.advance_progress(TOTAL_PROGRESS);
            Vec::new()
        }
    };
    theorem.cases.sort_by_key(|case| (case.claim().class.modulus, case.claim().class.residue()));
    theorem.open.sort_by_key(|open| (open.class.modulus, open.class.residue()));
    for n in exceptions {
        theorem
            .exceptions
            .extend(compute_game(&theorem.question, n, SMALL_SEARCH, &mut meter.context).await);
    }
    theorem
}

/// Splits n into classes until each is a case of `theorem` or is open. Returns the n that lie below
/// the cases' thresholds, ascending.
async fn resolve_classes(
    theorem: &mut Theorem,
    moves: &[Formula],
    meter: &mut CostMeter,
) -> Vec<u64> {
    let pass_rule = theorem.question.pass_rule;
    let mut exceptions = Vec::new();
    // A stack. Each class starts at its minimum n that gives a game.
    let mut classes = vec![theorem.domain()];
    while let Some(class) = classes.pop() {
        let cell_budget =
            if theorem.open.is_empty() { CELL_BUDGET } else { CELL_BUDGET_WITH_OPEN_CLASS };
        let proof = if meter.cells_read > cell_budget {
            Err(Reason::Budget)
        } else {
            match prove_class(moves, pass_rule, class, meter).await {
                Ok(check_result) => check_result.map_err(Reason::Refused),
                Err(SymbolicError::NeedsSplit(subclass_count))
                    if class.modulus * subclass_count <= MAX_MODULUS =>
                {
                    classes.extend(class.split(subclass_count).rev());
                    continue;
                }
                Err(SymbolicError::NeedsSplit(_)) => Err(Reason::Modulus),
                Err(SymbolicError::LimitExceeded { .. } | SymbolicError::Unsupported(_)) => {
                    Err(Reason::NoLoop)
                }
            }
        };
        let accepted = proof.and_then(|proof| {
            let class_exceptions =
                (class.from..proof.claim().class.from).step_by(class.modulus as usize);
            if exceptions.len() + class_exceptions.clone().count() > MAX_EXCEPTIONS {
                return Err(Reason::Exceptions);
            }
            exceptions.extend(class_exceptions);
            Ok(proof)
        });
        match accepted {
            Ok(proof) => theorem.cases.push(build_case(proof, &theorem.question)),
            Err(reason) => theorem.open.push(Open { class, reason }),
        }
        meter.context.advance_progress(TOTAL_PROGRESS.div_ceil(class.modulus / theorem.spacing));
    }
    exceptions.sort_unstable();
    exceptions
}

/// Synthesises a claim for `class`, and proves it for the members above its greatest failure.
pub(super) async fn prove_class(
    moves: &[Formula],
    pass_rule: PassRule,
    class: Class,
    meter: &mut CostMeter,
) -> Result<Result<Proof, Refusal>, SymbolicError> {
    let claim = synthesis::synthesize_claim(moves, pass_rule, class, meter).await?;
    match check_after_last_failure(claim, meter).await {
        // The period can be shorter in a subclass. The search finds it once the class is split.
        Err(Refusal { class: subclass, defect: Defect::False, .. })
            if subclass.modulus > class.modulus =>
        {
            Err(SymbolicError::NeedsSplit(subclass.modulus / class.modulus))
        }
        check_result => Ok(check_result.map(|(proof, _)| proof)),
    }
}

/// Assigns letters to the words of `proof`, those of the main strip first.
fn build_case(proof: Proof, question: &Question) -> Case {
    let strips = question.pass_rule.strips().iter().rev();
    let powers = strips.flat_map(|&strip| proof.claim().strips[strip].powers());
    let alphabet =
        Alphabet::from_words(powers.map(|power| &power.word), question.family.parameters());
    Case { proof, alphabet }
}
