//! Formats the heaps that a binary block word marks, in set notation.

use super::block_words::{MIN_ABBREVIATED_LENGTH, format_signed_term};
use super::formatter::TheoremFormatter;
use crate::text::{Text, math, text};
use crate::theory::Formula;
use crate::theory::derive::{BlockWord, Class, Series};

/// One operand of a union: {`elements` : `bounds`}.
struct HeapSet {
    elements: Vec<Text>,
    /// Whether `elements` are the ends of an interval. An interval shares its braces with no other
    /// element, because {0, n, …, 2n} would read as a progression with step n.
    is_interval: bool,
    /// The ranges of the bound variables, or empty.
    bounds: Text,
}

impl HeapSet {
    fn is_list(&self) -> bool {
        !self.is_interval && self.bounds.is_empty()
    }

    fn format(&self) -> Text {
        let elements = Text::join(&self.elements, if self.is_interval { ", …, " } else { ", " });
        math!["{", elements, (!self.bounds.is_empty()).then_some(" : "), self.bounds, "}"]
    }
}

impl TheoremFormatter<'_> {
    /// Formats the heaps at which `word` is 1 for the n of `class`, as a phrase that follows "at".
    /// Returns `None` if there are none.
    pub(super) fn format_marked_heaps(&self, word: &BlockWord, class: Class) -> Option<Text> {
        let [preperiod_sets, loop_sets] = [false, true].map(|recurs| {
            let series = word.series().filter(|series| series.recurs == recurs);
            merge_sets(series.flat_map(|series| self.build_sets(&series, class)))
        });
        let x = self.heap_variable;
        let preperiod_heaps = match &preperiod_sets[..] {
            [] => None,
            [set] if set.is_list() => {
                Some(text![math![x, " ="], " ", Text::join(&set.elements, ", ")])
            }
            sets => Some(text![math![x, " ∈ "], format_union(sets)]),
        };
        let (start, period) = (word.loop_start(), word.period());
        let every_heap = text!["every ", math![x, (!start.is_zero()).then(|| math![" ≥ ", start])]];
        let loop_heaps = match &loop_sets[..] {
            [] => None,
            _ if period.is_one() => Some(every_heap),
            [set] if set.is_list() => {
                let residues = Text::join(&set.elements, ", ");
                Some(text![every_heap, " with ", math![x, " ≡ "], residues, Text::modulo(period)])
            }
            sets => Some(text![
                every_heap,
                " congruent modulo ",
                period,
                " to an element of ",
                format_union(sets)
            ]),
        };
        let phrases = Text::join(preperiod_heaps.into_iter().chain(loop_heaps), ", and at ");
        (!phrases.is_empty()).then_some(phrases)
    }

    /// Returns sets whose union is `series`, each with one heap or one interval.
    fn build_sets(&self, series: &Series, class: Class) -> Vec<HeapSet> {
        let &Series { ref firsts, step, count, rows, .. } = series;
        let drift = rows.map_or(0, |rows| rows.drift);
        let mut offset = rows.map(|rows| self.format_row_offset(rows.step)).unwrap_or_default();
        let mut bounds =
            Vec::from_iter(rows.map(|rows| math!["0 ≤ ", self.row_variable, " < ", rows.count]));
        // An ellipsis would misrepresent an empty range. Counts never decrease with n, so checking
        // `class.from` suffices.
        let is_interval = step == 1
            && drift == 0
            && !count.is_one()
            && count.at(class.from).is_some_and(|count| count > 0);
        if !is_interval && (drift != 0 || !count.is_one()) {
            offset = text![offset, "+", (step > 1).then_some(step), self.copy_variable];
            bounds.push(math![
                "0 ≤ ",
                self.copy_variable,
                " < ",
                self.format_count_in_row(count, drift)
            ]);
        }
        let build_set = |heaps: &[Formula]| HeapSet {
            elements: heaps.iter().map(|&heap| format_sum(heap, &offset)).collect(),
            is_interval: heaps.len() > 1,
            bounds: Text::join(&bounds, ", "),
        };
        if is_interval {
            return vec![build_set(&[firsts[0], firsts[0].plus(1, count).offset(-1)])];
        }
        let build_run_sets = |heaps: &[Formula]| match *heaps {
            [first, .., last] if heaps.len() >= MIN_ABBREVIATED_LENGTH => {
                vec![build_set(&[first, last])]
            }
            _ => heaps.chunks(1).map(build_set).collect(),
        };
        firsts.chunk_by(|a, b| a.offset(1) == *b).flat_map(build_run_sets).collect()
    }
}

/// Merges those of `sets` that have equal bounds and are not intervals.
fn merge_sets(sets: impl Iterator<Item = HeapSet>) -> Vec<HeapSet> {
    let mut merged_sets: Vec<HeapSet> = Vec::new();
    for set in sets {
        let can_merge = |other: &&mut HeapSet| {
            !set.is_interval && !other.is_interval && other.bounds == set.bounds
        };
        match merged_sets.iter_mut().find(can_merge) {
            Some(other) => other.elements.extend(set.elements),
            None => merged_sets.push(set),
        }
    }
    merged_sets
}

/// The spaces are prose, so that a line breaks between two sets rather than within one.
fn format_union(sets: &[HeapSet]) -> Text {
    Text::join(sets.iter().map(HeapSet::format), text![" ", math!["∪"], " "])
}

/// Formats `first` plus the signed `terms`, with an integer constant last: 8n+4k+10.
fn format_sum(first: Formula, terms: &Text) -> Text {
    let constant = if first.denominator() == 1 { first.numerator(0) as i64 } else { 0 };
    let (leading, constant) =
        (first.offset(-constant), Formula::linear(first.letter(), 0, constant));
    let trailing = math![terms, (!constant.is_zero()).then(|| format_signed_term(constant))];
    // `terms` is linear, so converting it to a string loses no exponent.
    match trailing.to_string().strip_prefix('+') {
        _ if terms.is_empty() => math![first],
        Some(unsigned) if leading.is_zero() => math![unsigned],
        _ if leading.is_zero() => math![first, terms],
        _ => math![leading, trailing],
    }
}
