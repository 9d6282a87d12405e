//! The search for Lean's `Chain`: intervals on which cursors read accepted values.

use super::prover::{Evidence, Prover};
use super::table::{Address, Cursor};
use crate::game::Value;
use crate::theory::region::Form;

/// The maximum number of heaps that one search reaches.
const MAX_REACHED_HEAPS: usize = 4096;
/// The maximum number of nested splits of a region.
pub const MAX_SPLIT_DEPTH: usize = 24;

#[derive(Clone)]
pub enum ChainStep {
    Read { cursor_index: usize, address: Address, starts_before: Evidence },
    Skip,
}

pub enum Chain {
    Steps { steps: Vec<ChainStep>, reaches_stop: Evidence },
    Split { condition: Box<Form>, sides: Box<[Chain; 2]> },
}

/// A heap of the range at which no cursor reads an accepted value, wherever all `conditions` are ≥ 0.
/// None of them is decided.
pub struct Gap {
    pub heap: Form,
    pub conditions: Vec<Form>,
}

/// The claim that some cursor reads an accepted value at each heap of `start..stop`.
#[derive(Clone, Copy)]
pub struct ChainGoal<'a> {
    pub cursors: &'a [Cursor<'a>],
    pub filter: ValueFilter,
    /// Whether the cursors may read only their loops.
    pub is_recurring: bool,
    /// Nothing is claimed below this heap.
    pub min_heap: Option<Form>,
    pub start: Form,
    pub stop: Form,
}

#[derive(Clone, Copy)]
pub enum ValueFilter {
    Equal(Value),
    NotEqual(Value),
    Greater(Value),
}

impl ValueFilter {
    fn accepts(self, value: Value) -> bool {
        match self {
            Self::Equal(other) => value == other,
            Self::NotEqual(other) => value != other,
            Self::Greater(other) => value > other,
        }
    }
}

impl ChainGoal<'_> {
    /// Finds a chain, and splits the region where no single one serves all its points.
    pub fn find_chain(&self, prover: &Prover) -> Option<Chain> {
        self.find_chain_at_depth(prover, 0)
    }

    fn find_chain_at_depth(&self, prover: &Prover, depth: usize) -> Option<Chain> {
        let gap = match self.find_uniform_chain(prover) {
            Ok(chain) => return Some(chain),
            Err(gap) => gap.filter(|_| depth < MAX_SPLIT_DEPTH)?,
        };
        let condition = *gap.conditions.first()?;
        let [nonnegative, negative] = prover.split(condition)?;
        let sides = [
            self.find_chain_at_depth(&nonnegative, depth + 1)?,
            self.find_chain_at_depth(&negative, depth + 1)?,
        ];
        Some(Chain::Split { condition: condition.into(), sides: sides.into() })
    }

    /// Finds a shortest chain without a split, or else the gap with the fewest conditions.
    ///
    /// The search is breadth-first: the ends of two intervals need not be comparable, so no step is
    /// the best. If it fails, then at each point the greatest heap that it reached is a gap, unless
    /// one of that gap's conditions is false there.
    pub fn find_uniform_chain(&self, prover: &Prover) -> Result<Chain, Option<Box<Gap>>> {
        if let Some(reaches_stop) = prover.prove_le(self.stop, self.start) {
            return Ok(Chain::Steps { steps: Vec::new(), reaches_stop });
        }
        let mut reached = vec![(self.start, Vec::new())];
        let mut index = 0;
        while let Some((heap, steps)) = reached.get(index).cloned() {
            for (step, next_heap) in self.iter_steps(heap, prover) {
                if prover.is_le(next_heap, heap) || reached.iter().any(|other| other.0 == next_heap)
                {
                    continue;
                }
                let steps = [&steps[..], &[step]].concat();
                match prover.prove_le(self.stop, next_heap) {
                    Some(reaches_stop) => return Ok(Chain::Steps { steps, reaches_stop }),
                    None if reached.len() < MAX_REACHED_HEAPS => reached.push((next_heap, steps)),
                    None => return Err(None),
                }
            }
            index += 1;
        }
        let gaps = reached.iter().rev().filter_map(|&(heap, _)| self.find_gap(heap, prover));
        Err(gaps.min_by_key(|gap| gap.conditions.len()).map(Box::new))
    }

    /// Iterates over the steps from `heap`, each with the heap at which it ends.
    fn iter_steps(&self, heap: Form, prover: &Prover) -> impl Iterator<Item = (ChainStep, Form)> {
        let find_step = move |(cursor_index, cursor): (usize, &Cursor)| {
            let position = self.find_accepted(cursor, heap, prover).0?;
            let (segment, address) =
                (cursor.get_segment(position), cursor.table.get_address(position));
            let starts_before = prover.prove_le(segment.start, heap)?;
            Some((ChainStep::Read { cursor_index, address, starts_before }, segment.stop))
        };
        let skip = self.min_heap.map(|min_heap| (ChainStep::Skip, min_heap));
        skip.into_iter().chain(self.cursors.iter().enumerate().filter_map(find_step))
    }

    /// Returns `None` if `heap` is proved not to be a gap.
    fn find_gap(&self, heap: Form, prover: &Prover) -> Option<Gap> {
        let mut conditions = vec![self.stop - heap - 1.into(), heap - self.start];
        conditions.extend(self.min_heap.map(|min_heap| heap - min_heap));
        for cursor in self.cursors {
            let (previous, next) = self.find_accepted(cursor, heap, prover);
            conditions.extend(previous.map(|position| heap - cursor.get_segment(position).stop));
            conditions
                .extend(next.map(|position| cursor.get_segment(position).start - heap - 1.into()));
        }
        Some(Gap { heap, conditions: prover.list_undecided(conditions)? })
    }

    /// Returns the position of the last accepted segment of `cursor` that is proved to start at or
    /// before `heap`, and that of the next accepted segment.
    fn find_accepted(
        &self,
        &Cursor { table, shift }: &Cursor,
        heap: Form,
        prover: &Prover,
    ) -> (Option<u64>, Option<u64>) {
        let is_accepted = |&position: &u64| self.filter.accepts(table.get_value(position));
        let (loop_position, loop_run_count) = (table.loop_position(), table.loop_run_count());
        let min_position = if self.is_recurring { loop_position } else { 0 };
        let count = table.count_started(heap - shift, prover).max(min_position);
        // One iteration has every value of the loop.
        let last_iteration = count.saturating_sub(loop_run_count).max(loop_position)..count;
        let earlier = (min_position..count.min(loop_position)).chain(last_iteration);
        let mut later = count..count.max(loop_position) + loop_run_count;
        (earlier.rev().find(is_accepted), later.find(is_accepted))
    }
}
