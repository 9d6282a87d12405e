//! The search for Lean's `Scan`: one half of the mex rule, at every heap from some heap on.
//!
//! A scan ends with the first period whose chains read only loops, since those hold in every later
//! period too. It reaches a long move only if that move supplies a value that shorter moves do not.

use super::chain::{Chain, ChainGoal, ValueFilter};
use super::prover::{Evidence, Prover};
use super::table::{Address, Cursor, Segment, Table};
use crate::theory::region::Form;
use num_integer::{gcd, lcm};

/// The maximum number of runs in one scan. It is far above what Lean checks in a minute.
const MAX_SCANNED_RUNS: u64 = 20_000;

#[derive(Clone, Copy)]
pub enum Rule {
    /// No cursor reads the heap's value.
    Avoid,
    /// Some cursor reads each value below the heap's.
    Cover,
}

pub struct RunStep {
    pub address: Address,
    pub starts_before: Evidence,
    pub chains: Vec<Chain>,
}

pub struct RunRange {
    pub steps: Vec<RunStep>,
    pub reaches_stop: Evidence,
}

/// A common period of a word and its cursors.
pub struct Period {
    pub length: Form,
    pub is_positive: Evidence,
    /// The number of iterations of the word's loop in `length`, then that of each cursor's loop.
    pub iteration_counts: Vec<u64>,
}

pub struct Scan {
    pub loop_start: Form,
    pub period: Period,
    pub transient: RunRange,
    pub recurring: RunRange,
}

/// A word, and the cursors whose values are compared with it.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub table: &'a Table,
    pub cursors: &'a [Cursor<'a>],
}

impl<'a> Comparison<'a> {
    /// Finds the proof of `rule` at every heap from `start` on.
    pub fn find_scan(self, rule: Rule, start: Form, prover: &Prover) -> Option<Scan> {
        let period = self.find_period(prover)?;
        let period_run_count = period.iteration_counts[0] * self.table.loop_run_count();
        let find_chains = |position, is_recurring: bool| {
            let min_heap = (!is_recurring).then_some(start);
            let goals = self.list_goals(rule, self.table.get_segment(position), is_recurring);
            (goals.into_iter().map(|goal| ChainGoal { min_heap, ..goal }.find_chain(prover)))
                .collect::<Option<Vec<_>>>()
        };
        let first_position = self.table.count_started(start, prover).checked_sub(1)?;
        let mut loop_position = first_position.max(self.table.loop_position());
        let mut transient = (first_position..loop_position)
            .map(|position| find_chains(position, false))
            .collect::<Option<Vec<_>>>()?;
        let mut recurring = Vec::new();
        while (recurring.len() as u64) < period_run_count {
            let position = loop_position + recurring.len() as u64;
            if position > first_position + MAX_SCANNED_RUNS {
                return None;
            }
            match find_chains(position, true) {
                Some(chains) => recurring.push(chains),
                None => {
                    transient.append(&mut recurring);
                    transient.push(find_chains(position, false)?);
                    loop_position = position + 1;
                }
            }
        }
        let loop_start = self.table.get_segment(loop_position).start;
        let loop_range = [loop_start, loop_start + period.length];
        Some(Scan {
            loop_start,
            period,
            transient: self.create_range(first_position, [start, loop_start], transient, prover)?,
            recurring: self.create_range(loop_position, loop_range, recurring, prover)?,
        })
    }

    /// Finds the least common multiple of the periods. They must be multiples of one form.
    pub fn find_period(self, prover: &Prover) -> Option<Period> {
        let compute_content = |form: Form| {
            form.iter_terms().map(|term| term.1).fold(form.constant().abs(), gcd).max(1)
        };
        let tables = [self.table].into_iter().chain(self.cursors.iter().map(|cursor| cursor.table));
        let periods = tables.map(|table| table.period);
        let content = periods.clone().map(compute_content).fold(1, lcm);
        let length = self.table.period * (content / compute_content(self.table.period));
        let count_iterations = |period| {
            let count = content / compute_content(period);
            (period * count == length).then_some(count as u64)
        };
        Some(Period {
            length,
            is_positive: prover.prove_le(1.into(), length)?,
            iteration_counts: periods.map(count_iterations).collect::<Option<_>>()?,
        })
    }

    /// Lists what `rule` claims about `run`: one goal for each cursor, or for each smaller value.
    pub fn list_goals(self, rule: Rule, run: Segment, is_recurring: bool) -> Vec<ChainGoal<'a>> {
        let Segment { value, start, stop } = run;
        let create_goal = |cursors, filter| ChainGoal {
            cursors,
            filter,
            is_recurring,
            min_heap: None,
            start,
            stop,
        };
        match rule {
            Rule::Avoid => (self.cursors.chunks(1))
                .map(|cursor| create_goal(cursor, ValueFilter::NotEqual(value)))
                .collect(),
            Rule::Cover => (0..value)
                .map(|smaller| create_goal(self.cursors, ValueFilter::Equal(smaller)))
                .collect(),
        }
    }

    /// Joins the consecutive runs from `first_position` on, which cover the heaps `start..stop`.
    fn create_range(
        self,
        first_position: u64,
        [start, stop]: [Form; 2],
        chains_by_run: Vec<Vec<Chain>>,
        prover: &Prover,
    ) -> Option<RunRange> {
        let (mut heap, mut steps) = (start, Vec::new());
        for (position, chains) in (first_position..).zip(chains_by_run) {
            let (run, address) =
                (self.table.get_segment(position), self.table.get_address(position));
            steps.push(RunStep {
                address,
                starts_before: prover.prove_le(run.start, heap)?,
                chains,
            });
            heap = run.stop;
        }
        Some(RunRange { steps, reaches_stop: prover.prove_le(stop, heap)? })
    }
}
