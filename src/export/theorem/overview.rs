//! The formulas for pre-period and period of all cases, with the classes that share them merged.

use super::formatter::{CycleFormulas, TheoremFormatter};
use crate::export::document::Table;
use crate::game::Strip;
use crate::text::{Text, math, text};
use crate::theory::derive::{Case, Class, Track};

/// A set of cases with identical formulas.
#[derive(Clone, Debug)]
pub struct CaseGroup {
    /// The residue classes of the cases. They are disjoint.
    pub classes: Vec<Class>,
    /// The formulas of each strip.
    cycles: Vec<CycleFormulas>,
}

/// The pre-period and period formulas of all cases, for either the values or the outcomes.
#[derive(Clone, Debug)]
pub struct Overview {
    track: fn(Strip) -> Track,
    /// One group per table row, in order of first occurrence.
    pub groups: Vec<CaseGroup>,
}

impl Overview {
    /// Groups `cases` by their formulas. `track` is `Track::Values` or `Track::Outcomes`.
    pub fn new(track: fn(Strip) -> Track, cases: &[Case]) -> Self {
        let mut overview = Self { track, groups: Vec::new() };
        cases.iter().for_each(|case| overview.add_case(case));
        overview
    }

    /// Adds `case` to the group with the same formulas, or to a new group.
    pub fn add_case(&mut self, case: &Case) {
        let claim = case.claim();
        let get_cycle = |strip| CycleFormulas::from_word(claim.word((self.track)(strip)));
        let cycles: Vec<_> = claim.strips.keys().map(get_cycle).collect();
        match self.groups.iter_mut().find(|group| group.cycles == cycles) {
            Some(group) => group.classes.push(claim.class),
            None => self.groups.push(CaseGroup { classes: vec![claim.class], cycles }),
        }
    }

    /// Builds the table with one row per group, truncated to `max_rows` if that is given.
    pub fn build_table(&self, formatter: &TheoremFormatter, max_rows: Option<usize>) -> Table {
        let listed_groups = self.groups.iter().take(max_rows.unwrap_or(self.groups.len()));
        let rows: Vec<_> = listed_groups.map(|group| group.format_row(formatter)).collect();
        Table {
            caption: self.format_caption(),
            has_index_column: false,
            headers: self.format_headers(formatter),
            omitted_row_count: self.groups.len() - rows.len(),
            rows,
        }
    }

    fn format_caption(&self) -> Text {
        let qualifier = match (self.track)(Strip::G0) {
            Track::Values(_) => "",
            Track::Outcomes(_) => " of the outcomes",
        };
        match self.groups.iter().flat_map(|group| &group.cycles).all(|cycle| cycle.is_period_least)
        {
            true => text!["The least pre-periods and periods", qualifier, "."],
            false => text![
                "The least pre-periods",
                qualifier,
                ", each with a period. A period that is not quadratic is proved to be the least."
            ],
        }
    }

    fn format_headers(&self, formatter: &TheoremFormatter) -> Vec<Text> {
        let format_header = |(column, strip)| {
            let is_least = self.groups.iter().all(|group| {
                group.cycles.get(column).is_some_and(|cycle: &CycleFormulas| cycle.is_period_least)
            });
            text![
                formatter.format_strip_name(strip),
                ": pre-period, ",
                if is_least { "period" } else { "a period" }
            ]
        };
        ["Proved for".into()]
            .into_iter()
            .chain(formatter.strips().enumerate().map(format_header))
            .collect()
    }
}

impl CaseGroup {
    /// Formats the classes, followed by the formulas of each strip.
    fn format_row(&self, formatter: &TheoremFormatter) -> Vec<Text> {
        let cells = self
            .cycles
            .iter()
            .map(|cycle| text![math![cycle.preperiod], ", ", math![cycle.period]]);
        [self.format_classes(formatter)].into_iter().chain(cells).collect()
    }

    /// Formats the classes with [`format_class_union`].
    pub fn format_classes(&self, formatter: &TheoremFormatter) -> Text {
        format_class_union(formatter, self.classes.clone())
    }
}

/// Formats disjoint `classes` as a short condition, such as "n ≡ 1, 3 (mod 10), n ≥ 21". Every n that
/// satisfies it is proved, so it may exclude small proved n if the thresholds differ.
pub(super) fn format_class_union(formatter: &TheoremFormatter, classes: Vec<Class>) -> Text {
    let mut classes = merge_classes(classes);
    classes.sort_by_key(|class| (class.modulus, class.residue()));
    let format_condition = |same_modulus: &[Class]| match same_modulus {
        [class] => formatter.format_class(*class),
        _ => text![
            formatter.format_residues(same_modulus),
            ", ",
            math![formatter.parameter, " ≥ ", find_common_threshold(same_modulus)]
        ],
    };
    Text::join(classes.chunk_by(|a, b| a.modulus == b.modulus).map(format_condition), "; or ")
}

/// Replaces each subset of `classes` that covers a coarser class by that class. `classes` must be
/// disjoint.
fn merge_classes(mut classes: Vec<Class>) -> Vec<Class> {
    let mut merged = Vec::new();
    while let Some(&first) = classes.first() {
        let is_subclass = |class: &Class, modulus: u64| {
            class.modulus.is_multiple_of(modulus) && class.from % modulus == first.from % modulus
        };
        // Disjoint subclasses cover a class if their densities sum to its density.
        let is_covered = |&modulus: &u64| {
            let subclasses = || classes.iter().filter(|class| is_subclass(class, modulus));
            let lcm = subclasses().try_fold(modulus, |lcm, class| {
                (lcm / num_integer::gcd(lcm, class.modulus)).checked_mul(class.modulus)
            });
            lcm.is_some_and(|lcm| {
                subclasses().map(|class| lcm / class.modulus).sum::<u64>() == lcm / modulus
            })
        };
        let mut divisors =
            (1..first.modulus).filter(|&divisor| first.modulus.is_multiple_of(divisor));
        let modulus = divisors.find(is_covered).unwrap_or(first.modulus);
        let subclasses: Vec<_> =
            classes.extract_if(.., |class| is_subclass(class, modulus)).collect();
        merged.push(Class { modulus, from: find_common_threshold(&subclasses) });
    }
    merged
}

/// Returns the smallest member of `classes` such that every larger n with one of their residues is
/// a member too.
fn find_common_threshold(classes: &[Class]) -> u64 {
    let lower_bound = classes.iter().map(|class| (class.from + 1).saturating_sub(class.modulus));
    let lower_bound = lower_bound.max().unwrap_or(0);
    let find_first_member = |class: &Class| {
        class.skip(lower_bound.saturating_sub(class.from).div_ceil(class.modulus)).from
    };
    classes.iter().map(find_first_member).min().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_class_starts_after_all_unproved_members() {
        let classes = |items: &[(u64, u64)]| {
            items.iter().map(|&(modulus, from)| Class { modulus, from }).collect::<Vec<_>>()
        };
        assert_eq!(merge_classes(classes(&[(2, 2), (4, 1), (4, 15)])), classes(&[(1, 12)]));
        assert_eq!(merge_classes(classes(&[(6, 1), (6, 16), (6, 2)])), classes(&[(3, 13), (6, 2)]));
        assert_eq!(find_common_threshold(&classes(&[(10, 1), (10, 33)])), 31);
    }
}
