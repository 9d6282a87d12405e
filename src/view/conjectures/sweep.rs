//! The sweep of Conjectures 1 and 2 and Ward's conjecture on the page, and its verdicts.
//!
//! Workers sweep one *layer* at a time: all triples with the same s3. A layer's tally depends only
//! on s3, so it never becomes stale.

use super::render_witness_link;
use crate::text::{Text, format_count, format_grouped, math, text};
use crate::theory::Limit;
use crate::theory::conjectures::{Checker, Counterexamples, Property, Tally, Triple};
use crate::view::html::render_definition_item;
use maud::{Markup, html};

/// Tallies the triples whose largest move is `s3`. Workers call this.
pub fn sweep_layer(s3: u32) -> Tally {
    Tally::of_layer(&mut Checker::new(Limit::DEFAULT), s3.into())
}

pub struct Sweep {
    pub max_s3: u64,
    pub is_cancelled: bool,
    /// The tallies, indexed by s3. A layer that is not yet computed has `sets == 0`.
    pub layers: Vec<Tally>,
}

impl Sweep {
    /// The values of s3 that remain to be swept, ascending. Empty if the sweep is cancelled.
    pub fn pending_layers(&self) -> Vec<u32> {
        self.iter_missing_layers().filter(|_| !self.is_cancelled).map(|s3| s3 as u32).collect()
    }

    fn iter_missing_layers(&self) -> impl Iterator<Item = u64> {
        (3..=self.max_s3).filter(|&s3| self.layers[s3 as usize].sets == 0)
    }

    /// Returns the largest s3 up to which all layers are complete, and the sum of their tallies.
    fn sum_completed_layers(&self) -> (u64, Tally) {
        let completed_s3 = self.iter_missing_layers().next().map_or(self.max_s3, |s3| s3 - 1);
        (completed_s3, self.layers[..=completed_s3 as usize].iter().copied().sum())
    }

    /// The fraction of the triples that has been checked.
    pub fn progress(&self) -> f64 {
        self.sum_completed_layers().1.sets as f64 / Triple::count(self.max_s3) as f64
    }

    pub fn render_status(&self) -> Markup {
        html! {
            @if self.iter_missing_layers().next().is_none() {
                (format_count(self.sum_completed_layers().1.sets, "set")) " checked"
            } @else if self.is_cancelled {
                "Cancelled " button name="sweeping" value="on" { "Go on" }
            } @else {
                progress name="swept" aria-label="Share of the sets checked" {}
                button name="sweeping" value="off" { "Cancel" }
            }
        }
    }

    pub fn render_verdicts(&self, map_property: Property) -> [(&'static str, Markup); 5] {
        let (completed_s3, tally) = self.sum_completed_layers();
        let render_verdict = |counterexamples: Counterexamples, set_count: u64, property| {
            let bound = math!["s", Text::index(3), " ≤ ", completed_s3];
            html! {
                @match counterexamples.smallest {
                    _ if set_count == 0 => span.muted { "Not checked yet" },
                    Some(triple) => {
                        strong.bad { "✗ False." } " Smallest witness: " (render_witness_link(triple, property))
                        " "
                        small { "Fails for " (format_grouped(counterexamples.count)) " of " (format_count(set_count, "set")) " with " (bound) }
                    }
                    None => {
                        strong.good { "No counterexample" } " up to " (math!["s", Text::index(3), " = ", completed_s3])
                        " "
                        small { (format_count(set_count, "set")) " checked, which is not a proof" }
                    }
                }
            }
        };
        // Conjecture 2 is proved, so a counterexample would indicate a bug in the sweep.
        let cross_check = html! { small {
            @match tally.against_sums.smallest {
                Some(triple) => { span.bad { "The sweep disagrees: " } (render_witness_link(triple, Property::ConditionA)) }
                None if tally.sums > 0 => { "The sweep agrees: " (format_count(tally.sums, "set")) " checked" }
                None => {}
            }
        } };
        let ward = html! {
            @if map_property == Property::PeriodDivides {
                p {
                    dfn { "Ward’s conjecture" } ", still open: unless "
                    (math!["s", Text::index(3), " = s", Text::index(1), "+s", Text::index(2)])
                    ", the period divides at least one of these sums, and is the gcd of those that it divides."
                }
                p.verdict { (render_verdict(tally.against_ward, tally.ward_set_count(), map_property)) }
            }
        };
        let solved_count = tally.sets - tally.not_found;
        let counts = [
            (text!["Reverse-mex on the loop"], tally.reverse_mex_on_loop),
            (text!["For every ", math!["x"]], tally.reverse_mex_everywhere),
            (text!["Condition (a)"], tally.condition_a),
            (text!["Near-additive"], tally.near_additive),
            (text!["No loop found"], tally.not_found),
        ];
        [
            (
                "on-loop",
                render_verdict(tally.against_loop_reading, solved_count, Property::Agreement),
            ),
            (
                "everywhere",
                render_verdict(tally.against_everywhere_reading, solved_count, Property::Agreement),
            ),
            ("sums", cross_check),
            ("ward", ward),
            (
                "counts",
                html! { @for (label, count) in counts { (render_definition_item(label, html! { (format_grouped(count)) })) } },
            ),
        ]
    }
}
