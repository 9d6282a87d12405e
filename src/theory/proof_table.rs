//! Lays out a finished proof as table rows. The checker does not depend on this module.

use super::checker::{Clause, Proof, Track};
use crate::game::{Formula, Value};
use crate::theory::blocks::Class;
use crate::theory::symbolic::{ABSENT, Interval, IntervalIter, Poly, Rows};

/// A range of heaps, and the word that each of several sequences repeats over it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofRow {
    /// The first heap.
    pub first: Formula,
    /// The last heap.
    pub last: Formula,
    /// The progression of the range, if it occurs in each row j of a band.
    pub rows: Option<ProofRows>,
    /// One word for each sequence, all of length `width`; `None` where a move is illegal.
    pub words: Vec<Option<Vec<Value>>>,
    /// The length of each word.
    pub width: usize,
    /// Whether the range is longer than `width`, so that the words repeat.
    pub repeats: bool,
    /// In a row that refutes a period: that period. The words are then G(x) and G(x + `shift`).
    pub shift: Formula,
}

/// For each j below `count`, a [`ProofRow`] ranges from `first` + j · `first_step` to `last` + j ·
/// `last_step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofRows {
    /// The number of rows.
    pub count: Formula,
    /// The increment of the first heap per row.
    pub first_step: Formula,
    /// The increment of the last heap per row.
    pub last_step: Formula,
}

impl Proof {
    /// Returns each clause with an infinite class for which one table of [`rows`](Self::rows)
    /// proves it, in the order of the claim.
    pub fn lemmas(&self) -> Vec<(Clause, Class)> {
        let mut lemmas: Vec<_> =
            self.verified_goals().iter().copied().filter(|(_, class)| !class.is_single()).collect();
        let rank_track = |track| match track {
            Track::Values(strip) => strip as u8,
            Track::Outcomes(strip) => 2 + strip as u8,
        };
        // First the mex rule, then the outcomes, the loops and the marks.
        lemmas.sort_by_key(|&(clause, class)| match clause {
            Clause::Mex(strip) => (0, strip as u8, 0, class),
            Clause::Outcomes(strip) => (1, strip as u8, 0, class),
            Clause::Start(track) => (2, rank_track(track), 0, class),
            Clause::Period(track) => (2, rank_track(track), 1, class),
            Clause::Part(track, prime) => (2, rank_track(track), prime, class),
            Clause::Marks(mark) => (3, enum_map::Enum::into_usize(mark) as u8, 0, class),
        });
        lemmas
    }

    /// Returns the n below some lemma's class, which the checker verified individually, ascending.
    pub fn singles(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
        let singles = self.verified_goals().iter().filter(|(_, class)| class.is_single());
        let mut singles: Vec<_> = singles.map(|lemma| lemma.1.from).collect();
        singles.sort_unstable();
        singles.dedup();
        singles.into_iter()
    }

    /// Returns the intervals that the checker verified for one of the [`lemmas`](Self::lemmas). The
    /// result is empty for any other clause or class.
    ///
    /// The words of a [`Clause::Mex`] are G(x), then G(x − s) for each move, and for G(x,1) lastly
    /// the pass. Those of a [`Clause::Marks`] are G(x), its neighbours, and lastly the marks. Those
    /// of a [`Clause::Outcomes`] are G(x) and the outcomes.
    pub fn rows(&self, (clause, class): (Clause, Class)) -> Vec<ProofRow> {
        if class.is_single() || !self.verified_goals().contains(&(clause, class)) {
            return Vec::new();
        }
        let certificate = self.compute_certificate((clause, class));
        certificate
            .intervals
            .iter()
            .flat_map(|rows| self.build_proof_rows(class, rows, certificate.refuted_period))
            .collect()
    }

    /// Returns the values of all strips up to the end of the main strip's first loop, and the class
    /// for which these rows are valid: for smaller n they may overlap. A claim about a single n has
    /// no rows.
    pub fn values(&self) -> (Class, Vec<ProofRow>) {
        let claim = self.claim();
        let mex_rule = Clause::Mex(claim.pass_rule.main_strip());
        let Some((_, class)) = self.lemmas().into_iter().find(|lemma| lemma.0 == mex_rule) else {
            return (claim.class, Vec::new());
        };
        let sequences = self.build_strip_sequences(class);
        let main_strip = &sequences[sequences.len() - 1];
        let cursors: Vec<_> =
            sequences.iter().map(|sequence| sequence.cursor(Poly::ZERO)).collect();
        // Verifying the lemma read a superset of these cursors, so no error can occur.
        let heaps = Poly::ZERO..main_strip.loop_start + main_strip.period;
        let intervals = IntervalIter::new(&cursors, heaps).map_while(Result::ok);
        (
            class,
            intervals.flat_map(|rows| self.build_proof_rows(class, &rows, Poly::ZERO)).collect(),
        )
    }

    fn build_proof_rows(&self, class: Class, rows: &Rows<Interval>, shift: Poly) -> Vec<ProofRow> {
        let to_formula = |x| class.poly_to_formula(self.claim().letter(), x);
        let build_row = |interval: &Interval| {
            let (first, length) = (interval.segment.start, interval.segment.length);
            let last = first + length - Poly::ONE;
            let read_word = |cursor: usize| {
                let word: Vec<_> = interval.columns().map(|column| column[cursor]).collect();
                (word[0] != ABSENT).then_some(word)
            };
            ProofRow {
                first: to_formula(first),
                last: to_formula(last),
                rows: rows.is_band().then(|| ProofRows {
                    count: to_formula(rows.row_count),
                    first_step: to_formula(first.drift()),
                    last_step: to_formula(last.drift()),
                }),
                words: (0..interval.segment.positions.len()).map(read_word).collect(),
                width: interval.columns().len(),
                repeats: length > interval.columns().len().into(),
                shift: to_formula(shift),
            }
        };
        rows.items.iter().map(build_row).collect()
    }
}
