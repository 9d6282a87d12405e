//! Verifies one clause of a claim for the large members of one class.
//!
//! [`IntervalIter`] proposes a partition of the heaps into segments, and is not trusted. The
//! segments must be contiguous, and each must satisfy its constraints in its first and last row.
//! The constraints are linear in j, so they then hold in all rows between.

use super::bound::LowerBound;
use super::certificate::{Certificate, CommonLoop};
use super::{Claim, Clause, Defect, Track};
use crate::game::{MAX_MOVES, Mark, Value, mex};
use crate::sequence::find_prime_factors;
use crate::theory::blocks::{BlockWord, Class, Factor, Power};
use crate::theory::meter::{CostMeter, LOOKUP_COST_CELLS};
use crate::theory::symbolic::{
    Cursor, Interval, IntervalIter, Poly, PolyRun, Rows, Segment, SymbolicError, SymbolicSequence,
};
use num_integer::Integer;

/// The reason why a clause was not verified for a class.
#[derive(Clone, Copy, Debug)]
pub enum ClauseError {
    /// The class must be split into this many subclasses.
    NeedsSplit(u64),
    Defect(Defect),
}

impl From<SymbolicError> for ClauseError {
    fn from(error: SymbolicError) -> Self {
        match error {
            SymbolicError::NeedsSplit(subclass_count) => Self::NeedsSplit(subclass_count),
            SymbolicError::LimitExceeded { .. } | SymbolicError::Unsupported(_) => {
                Self::Defect(Defect::TooLong)
            }
        }
    }
}

fn ensure(condition: bool, defect: Defect) -> Result<(), ClauseError> {
    if condition { Ok(()) } else { Err(ClauseError::Defect(defect)) }
}

/// Verifies one clause of a claim for the large members of one class.
pub struct Verifier<'a> {
    claim: &'a Claim,
    class: Class,
    /// A value of m from which all assumed constraints hold.
    pub lower_bound: LowerBound,
    meter: &'a mut CostMeter,
}

impl<'a> Verifier<'a> {
    pub fn new(claim: &'a Claim, class: Class, meter: &'a mut CostMeter) -> Self {
        Self { claim, class, lower_bound: LowerBound::default(), meter }
    }

    /// Verifies `clause` for all m ≥ `lower_bound`, raising that bound as necessary.
    pub async fn verify_clause(&mut self, clause: Clause) -> Result<Certificate, ClauseError> {
        let claim = self.claim;
        let rule = claim.pass_rule;
        for words in [&claim.strips, &claim.outcomes] {
            ensure(words.keys().eq(rule.strips().iter().copied()), Defect::Malformed)?;
        }
        ensure(claim.marks.keys().eq(rule.marks()), Defect::Malformed)?;
        let moves = self.validate_moves()?;
        self.meter
            .record_cells_read(
                4 * LOOKUP_COST_CELLS * claim.strips[rule.main_strip()].powers().count(),
            )
            .await;
        match clause {
            Clause::Mex(strip) => {
                let sequence = self.build_sequence(&claim.strips[strip])?;
                let after_pass = strip
                    .after_pass()
                    .map(|next| self.build_sequence(&claim.strips[next]))
                    .transpose()?;
                let mut cursors = create_neighbour_cursors(&sequence, &moves, -1);
                if let Some((sequence, first_heap)) =
                    after_pass.as_ref().zip(self.compute_first_pass(&moves))
                {
                    cursors.push(Cursor { sequence, shift: Poly::ZERO, first_heap });
                }
                self.verify_all_columns(&cursors, |column| {
                    column[0] == mex(column[1..].iter().copied())
                })
                .await
            }
            Clause::Marks(mark) => {
                let (sequence, marks) = (
                    self.build_sequence(&claim.strips[mark.strip()])?,
                    self.build_sequence(&claim.marks[mark])?,
                );
                let mut cursors = create_neighbour_cursors(&sequence, &moves, mark.direction());
                cursors.push(marks.cursor(Poly::ZERO));
                self.verify_all_columns(&cursors, |column| {
                    let (values, stated_mark) = column.split_at(column.len() - 1);
                    stated_mark[0]
                        == u8::from(Mark::applies(values[0], values[1..].iter().copied()))
                })
                .await
            }
            Clause::Outcomes(strip) => {
                let sequences = [
                    self.build_sequence(&claim.strips[strip])?,
                    self.build_sequence(&claim.outcomes[strip])?,
                ];
                let cursors = sequences.each_ref().map(|sequence| sequence.cursor(Poly::ZERO));
                self.verify_all_columns(&cursors, |column| column[1] == u8::from(column[0] == 0))
                    .await
            }
            Clause::Start(track) => {
                let sequence = self.build_sequence(claim.word(track))?;
                if sequence.loop_start == Poly::ZERO {
                    return Ok(Certificate::default());
                }
                self.find_difference_witness(
                    &sequence,
                    sequence.period,
                    sequence.loop_start - Poly::ONE,
                    Poly::ONE,
                )
                .await
            }
            Clause::Period(track) => self.find_period_divisor_candidates(track).await,
            Clause::Part(track, prime) => {
                let sequence = self.build_sequence(claim.word(track))?;
                match sequence.period.div_rem(prime as usize)? {
                    (candidate_period, 0) => {
                        self.find_difference_witness(
                            &sequence,
                            candidate_period,
                            sequence.loop_start,
                            sequence.period,
                        )
                        .await
                    }
                    _ => Ok(Certificate::default()),
                }
            }
        }
    }

    /// Finds primes k such that, if the loop has a shorter period, some period / k is one.
    ///
    /// A growing loop has a run of some length ℓ whose word has a constant length w. A period of at
    /// most ℓ − w would map every heap into that run, and so make w a period of the whole loop.
    /// Once w is refuted, every shorter period therefore equals period / k with k < period / (ℓ −
    /// w).
    async fn find_period_divisor_candidates(
        &mut self,
        track: Track,
    ) -> Result<Certificate, ClauseError> {
        let sequence = self.build_sequence(self.claim.word(track))?;
        let to_part_clauses =
            |primes: Vec<u64>| primes.into_iter().map(|k| Clause::Part(track, k)).collect();
        if !self.claim.word(track).has_least_period() {
            return Ok(Certificate::default());
        } else if let Some(period) = sequence.period.as_constant() {
            return Ok(Certificate {
                max_period_divisor: period as u64,
                required_clauses: to_part_clauses(find_prime_factors(period as u64)),
                ..Certificate::default()
            });
        }
        let longest_run_index = sequence.find_longest_loop_run();
        let run = &sequence.runs[longest_run_index];
        let length = run
            .length
            .filter(|length| length.is_unbounded() && run.row_count == Poly::ONE)
            .ok_or(ClauseError::Defect(Defect::TooLong))?;
        let (word_len, max_divisor) = (
            run.word.len().into(),
            sequence.period.leading_coefficient() / length.leading_coefficient() + 1,
        );
        ensure(max_divisor < 1 << 12, Defect::TooLong)?;
        self.assume_non_negative(
            (length - word_len) * (max_divisor + 1) - sequence.period,
            Defect::False,
        )?;
        let primes = (2..=max_divisor as u64).filter(|&k| find_prime_factors(k) == [k]).collect();
        Ok(Certificate {
            max_period_divisor: max_divisor as u64,
            longest_run_index,
            required_clauses: to_part_clauses(primes),
            ..self
                .find_difference_witness(&sequence, word_len, sequence.loop_start, sequence.period)
                .await?
        })
    }

    /// Verifies `predicate` on the column at every heap. It reads up to the end of the first common
    /// loop of `cursors`, since all later columns are repetitions.
    async fn verify_all_columns(
        &mut self,
        cursors: &[Cursor<'_>],
        predicate: fn(&[Value]) -> bool,
    ) -> Result<Certificate, ClauseError> {
        let common_loop = self.compute_common_loop(cursors)?;
        let end = common_loop.start + common_loop.period;
        let (mut x, mut intervals) = (Poly::ZERO, Vec::new());
        for rows in IntervalIter::new(cursors, x..end) {
            let rows = rows?;
            x = self.verify_intervals(cursors, x, &rows)?;
            ensure(rows.items.iter().flat_map(Interval::columns).all(predicate), Defect::False)?;
            self.meter.record_cells_read(2 * rows.cost_in_cells()).await;
            intervals.push(rows);
        }
        ensure(x == end, Defect::False)?;
        Ok(Certificate { intervals, common_loop, ..Certificate::default() })
    }

    /// Returns a loop in which all `cursors` repeat.
    fn compute_common_loop(&mut self, cursors: &[Cursor]) -> Result<CommonLoop, ClauseError> {
        let starts = cursors
            .iter()
            .flat_map(|cursor| [cursor.first_heap, cursor.sequence.loop_start - cursor.shift]);
        let start = starts.clone().fold(Poly::ZERO, Poly::max);
        starts.chain([Poly::ZERO]).try_for_each(|cursor_start| {
            self.assume_non_negative(start - cursor_start, Defect::False)
        })?;

        let periods = cursors.iter().map(|cursor| cursor.sequence.period);
        let mut period = periods.clone().fold(Poly::ONE, Poly::max);
        for cursor_period in periods.clone() {
            let missing_factor =
                cursor_period.content() / cursor_period.content().gcd(&period.content());
            period = period.try_mul(Poly::constant(missing_factor))?;
        }
        let mut iteration_counts = Vec::new();
        for cursor_period in periods {
            let count = period
                .div_floor(cursor_period)
                .map_err(|_| ClauseError::Defect(Defect::TooLong))?;
            ensure(count.try_mul(cursor_period)? == period, Defect::TooLong)?;
            self.assume_non_negative(count - Poly::ONE, Defect::False)?;
            iteration_counts.extend((!iteration_counts.contains(&count)).then_some(count));
        }
        Ok(CommonLoop { start, period, iteration_counts })
    }

    /// Verifies that the intervals of `rows` are contiguous from `start`, and that `cursors` are at
    /// the stated positions throughout. Returns the heap after the last interval.
    fn verify_intervals(
        &mut self,
        cursors: &[Cursor],
        start: Poly,
        rows: &Rows<Interval>,
    ) -> Result<Poly, ClauseError> {
        let width: Poly = rows.items.iter().map(|interval| interval.segment.length).sum();
        ensure(width.drift() == Poly::ZERO, Defect::False)?;
        self.assume_non_negative(rows.row_count, Defect::False)?;
        let mut x = if rows.is_band() { start + Poly::ROW_INDEX.try_mul(width)? } else { start };
        for Interval { segment, .. } in &rows.items {
            ensure(segment.start == x, Defect::False)?;
            let mut result = Ok(());
            segment.emit_constraints(cursors, |constraint| {
                result =
                    result.and(self.assume_in_all_rows(constraint, rows.row_count, Defect::False))
            })?;
            result?;
            x = x + segment.length;
        }
        Ok(start + rows.row_count.try_mul(width)?)
    }

    /// Finds and verifies an x in `start..start + heap_count` with G(x) ≠ G(x + `shift`).
    async fn find_difference_witness(
        &mut self,
        sequence: &SymbolicSequence,
        shift: Poly,
        start: Poly,
        heap_count: Poly,
    ) -> Result<Certificate, ClauseError> {
        let cursors = [sequence.cursor(Poly::ZERO), sequence.cursor(shift)];
        let is_witness = |column: &[Value]| column[0] != column[1];
        self.assume_non_negative(start, Defect::False)?;
        for rows in IntervalIter::new(&cursors, start..start + heap_count) {
            let rows = rows?;
            self.meter.record_cells_read(rows.cost_in_cells()).await;
            for interval in rows.items {
                let Some(index) = interval.columns().position(is_witness) else { continue };
                let segment = interval.segment.into_first_row();
                let x = segment.start + index.into();
                let witness = Rows::single_row(vec![
                    Segment { start: x, length: Poly::ONE, ..segment }.read_interval(&cursors)?,
                ]);
                self.verify_intervals(&cursors, x, &witness)?;
                self.assume_non_negative(x - start, Defect::False)?;
                self.assume_non_negative(start + heap_count - x - Poly::ONE, Defect::False)?;
                ensure(
                    witness.items[0].segment.positions.iter().all(Option::is_some),
                    Defect::False,
                )?;
                ensure(witness.items[0].columns().any(is_witness), Defect::False)?;
                return Ok(Certificate {
                    intervals: vec![witness],
                    refuted_period: shift,
                    ..Certificate::default()
                });
            }
        }
        Err(ClauseError::Defect(Defect::False))
    }

    fn validate_moves(&mut self) -> Result<Vec<Poly>, ClauseError> {
        ensure((1..=MAX_MOVES).contains(&self.claim.moves.len()), Defect::Malformed)?;
        let moves = self.claim.moves.iter().map(|&s| self.class.formula_to_poly(s));
        let moves: Vec<_> =
            moves.collect::<Option<_>>().ok_or(ClauseError::Defect(Defect::Malformed))?;
        moves
            .iter()
            .try_for_each(|&s| self.assume_non_negative(s - Poly::ONE, Defect::Malformed))?;
        Ok(moves)
    }

    /// Returns the minimum heap at which the pass is legal, if any. If that is the minimum move,
    /// this raises the lower bound until that move is the minimum for all m.
    fn compute_first_pass(&mut self, moves: &[Poly]) -> Option<Poly> {
        let first = self.claim.pass_rule.first_pass(*moves.iter().min()?)?;
        moves.iter().for_each(|&s| _ = self.lower_bound.assume_non_negative(s - first));
        Some(first)
    }

    /// Converts `word` to a sequence in terms of m, and verifies that it is well formed.
    pub fn build_sequence(&mut self, word: &BlockWord) -> Result<SymbolicSequence, ClauseError> {
        let mut build_all_rows = |factors: &[Factor]| -> Result<Vec<_>, _> {
            factors.iter().map(|factor| self.build_rows(factor)).collect()
        };
        let (preperiod, cycle) = (build_all_rows(&word.preperiod)?, build_all_rows(&word.cycle)?);
        ensure(!cycle.is_empty(), Defect::Malformed)?;
        let is_fixed =
            |factor: &Factor| matches!(factor, Factor::Power(power) if power.copies.is_constant());
        let sequence = SymbolicSequence::new(&preperiod, &cycle, word.cycle.iter().all(is_fixed))?;
        self.assume_non_negative(sequence.period - Poly::ONE, Defect::Malformed)?;
        Ok(sequence)
    }

    fn build_rows(&mut self, factor: &Factor) -> Result<Rows<PolyRun>, ClauseError> {
        let to_poly = |formula| {
            self.class.formula_to_poly(formula).ok_or(ClauseError::Defect(Defect::Malformed))
        };
        let (row_count, is_band) = match factor {
            Factor::Band(band) => (to_poly(band.rows)?, true),
            Factor::Power(_) => (Poly::ONE, false),
        };
        let mut items = Vec::new();
        for &Power { ref word, copies, drift } in factor.powers() {
            ensure(
                !word.is_empty() && (drift == 0 || is_band && copies.degree() < 2),
                Defect::Malformed,
            )?;
            let copies = to_poly(copies)? + Poly::ROW_INDEX.try_mul(Poly::constant(drift))?;
            items.push(PolyRun { word: word.clone(), length: copies.try_mul(word.len().into())? });
        }
        let rows = Rows { row_count, items };
        ensure(!rows.items.is_empty() && rows.width().drift() == Poly::ZERO, Defect::Malformed)?;
        row_count.try_mul(rows.width())?;
        self.assume_non_negative(row_count, Defect::Malformed)?;
        rows.items.iter().try_for_each(|run| {
            self.assume_in_all_rows(run.length, row_count, Defect::Malformed)
        })?;
        Ok(if rows.is_band() { rows } else { Rows::single_row(rows.runs_at_row(Poly::ZERO)?) })
    }

    /// Assumes `constraint` ≥ 0 in each of the first `row_count` rows, or fails with `defect`.
    fn assume_in_all_rows(
        &mut self,
        constraint: Poly,
        row_count: Poly,
        defect: Defect,
    ) -> Result<(), ClauseError> {
        self.assume_non_negative(constraint.at_first_row(), defect)?;
        if constraint.drift() != Poly::ZERO {
            self.assume_non_negative(constraint.at_row(row_count - Poly::ONE)?, defect)?;
        }
        Ok(())
    }

    /// Assumes `constraint` ≥ 0, or fails with `defect`. `constraint` must not depend on j.
    #[inline]
    fn assume_non_negative(&mut self, constraint: Poly, defect: Defect) -> Result<(), ClauseError> {
        ensure(self.lower_bound.assume_non_negative(constraint), defect)
    }
}

/// Returns cursors for G(x) and for G(x + `direction` · s) for each move s.
fn create_neighbour_cursors<'a>(
    sequence: &'a SymbolicSequence,
    moves: &[Poly],
    direction: i64,
) -> Vec<Cursor<'a>> {
    [Poly::ZERO].iter().chain(moves).map(|&s| sequence.cursor(s * direction)).collect()
}
