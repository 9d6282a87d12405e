//! The search for Lean's `Witness`: a heap at which a smaller value is missing among the neighbours.

use super::chain::{Chain, ChainGoal, Gap, MAX_SPLIT_DEPTH, ValueFilter};
use super::prover::Prover;
use super::scan::{Comparison, Rule};
use super::table::{Cursor, Segment};
use crate::game::Value;
use crate::theory::region::Form;

pub enum Witness {
    Found { heap: Form, missing_value: Value, own_chain: Chain, cursor_chains: Vec<Chain> },
    Split { condition: Form, sides: Box<[Witness; 2]> },
}

impl Comparison<'_> {
    /// Finds a failure that recurs in every later period.
    pub fn find_recurring_failure(self, prover: &Prover) -> Option<Witness> {
        let table = self.table;
        let loop_start = table.loop_segments[0].start;
        let is_in_loop = |&position: &u64| {
            let heap = table.get_segment(position).start;
            self.cursors.iter().all(|cursor| prover.is_le(loop_start + cursor.shift, heap))
        };
        // The iteration is arbitrary, as long as every cursor is in the loop.
        let iterations = (0..u32::BITS).map(|exponent| (1u64 << exponent) - 1);
        let first_position = iterations
            .map(|iteration| table.loop_position() + iteration * table.loop_run_count())
            .find(is_in_loop)?;
        let goals = (first_position..first_position + table.loop_run_count())
            .flat_map(|position| self.list_goals(Rule::Cover, table.get_segment(position), true));
        self.find_failure(&Vec::from_iter(goals), prover, 0)
    }

    /// Finds the proof of a failure at `heap`.
    pub fn find_failure_at(self, heap: Form, prover: &Prover, depth: usize) -> Option<Witness> {
        let run = self.table.get_segment(self.table.count_started(heap, prover).checked_sub(1)?);
        let stop = heap + 1.into();
        if let Some(&condition) = prover.list_undecided([run.stop - stop])?.first() {
            let find_side = |prover: &Prover| self.find_failure_at(heap, prover, depth + 1);
            return split_region(condition, prover, depth, find_side);
        }
        let goals = self.list_goals(Rule::Cover, Segment { start: heap, stop, ..run }, false);
        self.find_failure(&goals, prover, depth)
    }

    /// Finds a heap at which one of `goals` is false.
    fn find_failure(self, goals: &[ChainGoal], prover: &Prover, depth: usize) -> Option<Witness> {
        let mut open_goals = Vec::new();
        let mut fewest_conditions: Option<Vec<Form>> = None;
        for goal in goals {
            let Err(Some(gap)) = goal.find_uniform_chain(prover) else { continue };
            let Gap { heap, conditions } = *gap;
            if conditions.is_empty() {
                // A goal that is not recurring has one heap, which Lean compares as a form.
                let heap = if goal.is_recurring { heap } else { goal.start };
                return self.prove_failure(goal, heap, prover);
            }
            open_goals.push(*goal);
            if fewest_conditions.as_ref().is_none_or(|fewest| conditions.len() < fewest.len()) {
                fewest_conditions = Some(conditions);
            }
        }
        let find_side = |prover: &Prover| self.find_failure(&open_goals, prover, depth + 1);
        split_region(fewest_conditions?[0], prover, depth, find_side)
    }

    /// Finds the chains which show that no cursor reads the value of `goal` at `heap`.
    fn prove_failure(self, goal: &ChainGoal, heap: Form, prover: &Prover) -> Option<Witness> {
        let ValueFilter::Equal(missing_value) = goal.filter else { return None };
        let find_chain = |cursor: Cursor, filter, min_heap| {
            let (cursors, stop) = (&[cursor], heap + 1.into());
            ChainGoal { cursors, filter, min_heap, start: heap, stop, ..*goal }.find_chain(prover)
        };
        let find_cursor_chain = |&cursor: &Cursor| {
            let first_legal_heap = (!goal.is_recurring).then_some(cursor.shift);
            find_chain(cursor, ValueFilter::NotEqual(missing_value), first_legal_heap)
        };
        let own_cursor = Cursor::new(self.table);
        Some(Witness::Found {
            heap,
            missing_value,
            own_chain: find_chain(own_cursor, ValueFilter::Greater(missing_value), None)?,
            cursor_chains: self.cursors.iter().map(find_cursor_chain).collect::<Option<_>>()?,
        })
    }
}

/// Finds a witness for the points with `condition ≥ 0`, and one for the others.
fn split_region(
    condition: Form,
    prover: &Prover,
    depth: usize,
    find_side: impl Fn(&Prover) -> Option<Witness>,
) -> Option<Witness> {
    let [nonnegative, negative] = prover.split(condition).filter(|_| depth < MAX_SPLIT_DEPTH)?;
    let sides = [find_side(&nonnegative)?, find_side(&negative)?];
    Some(Witness::Split { condition, sides: sides.into() })
}
