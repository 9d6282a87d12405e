//! Folds the runs of a word into a block word: first repeated runs into powers, then powers whose
//! exponents change at a constant rate into bands.

use super::{AffineRun, Form, RegionWord};
use crate::game::Value;
use crate::theory::blocks::{Band, BlockWord, Exponent, Factor, Power, find_leading_repetition};

/// The minimum number of powers that folding must save, which pays for the brackets.
const MIN_SAVED_POWERS: usize = 2;

/// The base of a power whose exponent is a [`Form`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Base {
    Value(Value),
    Group(Vec<Factor<Form>>),
}

impl Exponent for Form {
    type Word = Base;
    type Drift = Self;
}

impl RegionWord {
    pub(crate) fn fold(&self) -> BlockWord<Form> {
        BlockWord { preperiod: fold_runs(&self.preperiod_runs), cycle: fold_runs(&self.loop_runs) }
    }
}

fn fold_runs(mut runs: &[AffineRun]) -> Vec<Factor<Form>> {
    let mut factors = Vec::new();
    while let [run, ..] = runs {
        let (period, count) =
            find_leading_repetition(runs, MIN_SAVED_POWERS, |min_period| min_period..)
                .unwrap_or((1, 1));
        let (word, copies) = match count {
            1 => (Base::Value(run.value), run.length),
            _ => (Base::Group(fold_runs(&runs[..period])), Form::from(count as i64)),
        };
        factors.push(Factor::Power(Power { word, copies, drift: Form::default() }));
        runs = &runs[period * count..];
    }
    let mut start = 0;
    while start < factors.len() {
        if let Some(band) = find_leading_band(&factors[start..]) {
            let end = start + band.powers.len() * band.rows.constant() as usize;
            factors.splice(start..end, [Factor::Band(band)]);
        }
        start += 1;
    }
    factors
}

/// Returns the band at the start of `factors` that saves the most. Its row costs as much as two,
/// because each exponent has two parts.
fn find_leading_band(factors: &[Factor<Form>]) -> Option<Band<Form>> {
    let count_rows = |row_len: usize| {
        let get_rows = |first| [0, 1, 2].map(|row| &factors[(first + row) * row_len..][..row_len]);
        2 + (0..factors.len() / row_len - 2)
            .map(get_rows)
            .take_while(|&rows| is_progression(rows))
            .count()
    };
    let shapes = (1..=factors.len() / 3).rev().map(|row_len| (row_len, count_rows(row_len)));
    let (row_len, row_count) = shapes
        .filter(|(row_len, row_count)| row_len * (row_count - 2) > MIN_SAVED_POWERS)
        .max_by_key(|(row_len, row_count)| row_len * (row_count - 2))?;
    let powers = attach_drifts(&factors[..row_len], &factors[row_len..]);
    Some(Band { rows: Form::from(row_count as i64), powers })
}

/// Whether `rows` are powers that differ only in exponents, each of which changes at a constant rate.
fn is_progression(rows: [&[Factor<Form>]; 3]) -> bool {
    let is_linear = |index| match rows.map(|row| &row[index]) {
        [Factor::Power(first), Factor::Power(second), Factor::Power(third)] => {
            (match [&first.word, &second.word, &third.word] {
                [Base::Group(x), Base::Group(y), Base::Group(z)] => is_progression([x, y, z]),
                [x, y, z] => x == y && y == z,
            }) && second.copies - first.copies == third.copies - second.copies
        }
        _ => false,
    };
    rows.iter().all(|row| row.len() == rows[0].len()) && (0..rows[0].len()).all(is_linear)
}

/// Returns the powers of `row`, with the drifts that lead to those of `next_row`.
fn attach_drifts(row: &[Factor<Form>], next_row: &[Factor<Form>]) -> Vec<Power<Form>> {
    let attach_drift = |(power, next): (&Power<Form>, &Power<Form>)| {
        let word = match (&power.word, &next.word) {
            (Base::Group(group), Base::Group(next_group)) => Base::Group(
                attach_drifts(group, next_group).into_iter().map(Factor::Power).collect(),
            ),
            (word, _) => word.clone(),
        };
        Power { word, copies: power.copies, drift: next.copies - power.copies }
    };
    let pairs = row.iter().flat_map(Factor::powers).zip(next_row.iter().flat_map(Factor::powers));
    pairs.map(attach_drift).collect()
}
