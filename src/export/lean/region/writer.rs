//! Certificates as Lean terms.

use super::chain::{Chain, ChainStep};
use super::prover::Evidence;
use super::scan::{Period, RunRange, RunStep, Scan};
use super::table::{Address, Segment};
use super::terms::format_coefficients;
use super::witness::Witness;
use crate::export::lean::terms::format_list;
use crate::theory::region::Form;
use rustc_hash::FxHashMap;

/// The chunk size of Lean's `getChunked`.
const SEGMENTS_PER_CHUNK: usize = 16;

/// Formats terms, and defines the common ones once: Lean reads a name much faster than a term.
#[derive(Clone)]
pub struct Writer<'a> {
    parameters: &'a [char],
    /// The definitions of the names in the terms so far.
    pub definitions: String,
    names_by_term: FxHashMap<String, String>,
    /// The number of inequalities in the terms so far, to which Lean's time is proportional.
    pub inequality_count: usize,
}

impl<'a> Writer<'a> {
    pub fn new(parameters: &'a [char]) -> Self {
        let (definitions, names_by_term) = Default::default();
        Self { parameters, definitions, names_by_term, inequality_count: 0 }
    }

    fn define_term(&mut self, prefix: char, term: String) -> String {
        let index = self.names_by_term.len();
        let name = self.names_by_term.entry(term).or_insert_with_key(|term| {
            self.definitions += &format!("noncomputable def {prefix}{index} := {term}\n");
            format!("{prefix}{index}")
        });
        name.clone()
    }

    fn format_number(&mut self, number: u64) -> String {
        self.define_term('n', format!("nat_lit {number}"))
    }

    pub fn format_form(&self, form: Form) -> String {
        format_coefficients(form, self.parameters)
    }

    pub fn format_evidence(&mut self, evidence: &Evidence) -> String {
        self.inequality_count += 1;
        let term = match evidence {
            Evidence::Farkas { denominator, weights } => {
                let weights = format_list(weights.iter().map(u64::to_string));
                format!("Evidence.farkas {denominator} {weights}")
            }
            Evidence::Rounding { divisor, quotient, evidence } => {
                let (quotient, first) =
                    (self.format_form(**quotient), self.format_evidence(evidence));
                format!("Evidence.cut {quotient} {first} (.farkas 1 [{divisor}])")
            }
        };
        self.define_term('e', term)
    }

    pub fn format_segments(&self, segments: &[Segment]) -> String {
        let format_segment = |&Segment { value, start, stop }: &Segment| {
            format!("\n  ⟨{value}, {}, {}⟩", self.format_form(start), self.format_form(stop))
        };
        let chunks = segments.chunks(SEGMENTS_PER_CHUNK);
        format_list(chunks.map(|chunk| format_list(chunk.iter().map(format_segment))))
    }

    fn format_address(&mut self, Address { part, index }: Address) -> String {
        format!("{} {}", self.format_number(part), self.format_number(index as u64))
    }

    pub fn format_chain(&mut self, chain: &Chain) -> String {
        match chain {
            Chain::Steps { steps, reaches_stop } => {
                let mut text = String::from_iter(steps.iter().map(|step| match step {
                    ChainStep::Read { cursor_index, address, starts_before } => format!(
                        "(Chain.read {} {} {} ",
                        self.format_number(*cursor_index as u64),
                        self.format_address(*address),
                        self.format_evidence(starts_before)
                    ),
                    ChainStep::Skip => "(Chain.skip ".into(),
                }));
                let done = format!("Chain.done {}", self.format_evidence(reaches_stop));
                text += &self.define_term('c', done);
                text + &")".repeat(steps.len())
            }
            Chain::Split { condition, sides } => {
                let [nonnegative, negative] = sides.each_ref().map(|side| self.format_chain(side));
                format!("(Chain.split {} {nonnegative} {negative})", self.format_form(**condition))
            }
        }
    }

    fn format_chains(&mut self, chains: &[Chain]) -> String {
        format_list(chains.iter().map(|chain| self.format_chain(chain)))
    }

    fn format_range(&mut self, RunRange { steps, reaches_stop }: &RunRange) -> String {
        let steps = format_list(steps.iter().map(|RunStep { address, starts_before, chains }| {
            let (address, evidence) =
                (self.format_address(*address), self.format_evidence(starts_before));
            format!("\n  RunStep.mk {address} {evidence} {}", self.format_chains(chains))
        }));
        format!("⟨{steps}, {}⟩", self.format_evidence(reaches_stop))
    }

    pub fn format_period(&mut self, period: &Period) -> String {
        let term = format!(
            "Period.mk {} {} {}",
            self.format_form(period.length),
            self.format_evidence(&period.is_positive),
            format_list(period.iteration_counts.iter().map(u64::to_string))
        );
        self.define_term('p', term)
    }

    pub fn format_scan(&mut self, scan: &Scan) -> String {
        let term = format!(
            "Scan.mk {} {} {} {}",
            self.format_form(scan.loop_start),
            self.format_period(&scan.period),
            self.format_range(&scan.transient),
            self.format_range(&scan.recurring)
        );
        self.define_term('s', term)
    }

    pub fn format_witness(&mut self, witness: &Witness) -> String {
        let term = match witness {
            Witness::Found { heap, missing_value, own_chain, cursor_chains } => format!(
                "Witness.found {} {missing_value} {} {}",
                self.format_form(*heap),
                self.format_chain(own_chain),
                self.format_chains(cursor_chains)
            ),
            Witness::Split { condition, sides } => {
                let [nonnegative, negative] =
                    sides.each_ref().map(|side| self.format_witness(side));
                format!("Witness.split {} {nonnegative} {negative}", self.format_form(*condition))
            }
        };
        self.define_term('w', term)
    }
}
