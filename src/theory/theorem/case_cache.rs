//! Derives single classes of n on demand, and shares each derivation between the games of a family.

use super::Question;
use super::driver::prove_class;
use super::moves::extract_linear_moves;
use super::reason::MAX_MODULUS;
use crate::game::{Formula, PassRule};
use crate::task::Task;
use crate::theory::blocks::Class;
use crate::theory::checker::Claim;
use crate::theory::meter::{CellCount, CostMeter};
use crate::theory::symbolic::SymbolicError;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

/// The number of questions that are kept. It bounds the memory of a batch of many families.
const MAX_QUESTIONS: usize = 64;

/// The finished and unfinished derivations of [`FamilySearch`](super::FamilySearch)es. Searches
/// that share a cache derive each class of n once, even on several threads. Clones share their
/// contents.
#[derive(Clone, Debug, Default)]
pub struct CaseCache {
    roots: Arc<Mutex<Roots>>,
}

/// The derivation of each question's whole domain, oldest first.
type Roots = VecDeque<(Question, Arc<ClassDerivation>)>;

impl CaseCache {
    /// The derivation of the whole domain of the first cached question that satisfies `predicate`.
    pub(super) fn find_root(
        &self,
        predicate: impl Fn(&Question) -> bool,
    ) -> Option<Arc<ClassDerivation>> {
        let roots = self.roots.lock().expect("no search panicked");
        roots.iter().find(|(question, _)| predicate(question)).map(|(_, root)| root.clone())
    }

    /// The derivation of the whole domain of `question`; `None` if its moves are not supported.
    pub(super) fn get_or_insert_root(&self, question: Question) -> Option<Arc<ClassDerivation>> {
        let mut roots = self.roots.lock().expect("no search panicked");
        if let Some((_, root)) = roots.iter().find(|(cached, _)| *cached == question) {
            return Some(root.clone());
        }
        let (moves, domain) = extract_linear_moves(&question).ok()?;
        let root = ClassDerivation::new(moves.into(), question.pass_rule, domain);
        if roots.len() == MAX_QUESTIONS {
            roots.pop_front();
        }
        roots.push_back((question, root.clone()));
        Some(root)
    }
}

/// The result of deriving one class.
#[derive(Debug)]
pub(super) enum Resolution {
    /// The checker accepted this claim. Its class may start later than the derived class.
    Proved(Box<Claim>),
    /// The class must be derived as these subclasses.
    Split(Vec<Arc<ClassDerivation>>),
    Open,
}

/// The derivation of one class, which any search may advance.
#[derive(Debug)]
pub(super) struct ClassDerivation {
    moves: Arc<[Formula]>,
    pass_rule: PassRule,
    pub class: Class,
    /// `None` before the first step.
    task: Mutex<Option<Task<Resolution>>>,
    step_count: AtomicU64,
    resolution: OnceLock<Resolution>,
}

impl ClassDerivation {
    fn new(moves: Arc<[Formula]>, pass_rule: PassRule, class: Class) -> Arc<Self> {
        let (task, step_count, resolution) = Default::default();
        Arc::new(Self { moves, pass_rule, class, task, step_count, resolution })
    }

    /// The steps that all searches together have run.
    pub fn step_count(&self) -> u64 {
        self.step_count.load(Ordering::Acquire)
    }

    /// The result within `max_steps`, or `None` if that is undecided. It is open even if another
    /// search went on to a proof, so that no result depends on the order of the searches.
    pub fn get_resolution(&self, max_steps: u64) -> Option<&Resolution> {
        let resolution = self.resolution.get();
        if self.step_count() > max_steps { Some(&Resolution::Open) } else { resolution }
    }

    /// Runs for about a millisecond, after any step that another thread is running.
    pub fn step(&self) {
        self.step_task(&mut self.task.lock().expect("no derivation panicked"));
    }

    /// Like [`step`](Self::step), but returns `false` at once if another thread is running a step.
    pub fn try_step(&self) -> bool {
        self.task.try_lock().map(|mut task| self.step_task(&mut task)).is_ok()
    }

    fn step_task(&self, task: &mut Option<Task<Resolution>>) {
        if self.resolution.get().is_none() {
            self.step_count.fetch_add(1, Ordering::Release);
            if let Some(resolution) = task.get_or_insert_with(|| self.create_task()).step() {
                self.resolution.get_or_init(|| resolution);
            }
        }
    }

    fn create_task(&self) -> Task<Resolution> {
        let (moves, pass_rule, class) = (self.moves.clone(), self.pass_rule, self.class);
        Task::new(|context| async move {
            let mut meter = CostMeter { context, cells_read: CellCount(0) };
            match prove_class(&moves, pass_rule, class, &mut meter).await {
                Ok(Ok(proof)) => Resolution::Proved(Box::new(proof.claim().clone())),
                Err(SymbolicError::NeedsSplit(subclass_count))
                    if class.modulus * subclass_count <= MAX_MODULUS =>
                {
                    let derive_subclass = |subclass| Self::new(moves.clone(), pass_rule, subclass);
                    Resolution::Split(class.split(subclass_count).map(derive_subclass).collect())
                }
                _ => Resolution::Open,
            }
        })
    }
}
