/-! ## The least pre-period and period -/

/-- As `Repeats`, but `p` may be 0. -/
def PeriodicFrom (G : Nat → Nat) (q p : Nat) : Prop := ∀ x, q ≤ x → G (x + p) = G x

namespace PeriodicFrom
variable {G : Nat → Nat} {q q' p d : Nat}

theorem mul (h : PeriodicFrom G q p) : ∀ k, PeriodicFrom G q (p * k)
  | 0, _, _ => rfl
  | k + 1, x, hx => by rw [Nat.mul_succ, ← Nat.add_assoc, h _ (by omega), mul h k x hx]

/-- A period `d` from any `q'` on is also a period from `q` on. -/
theorem of_repeats (h : Repeats G q p) (hother : PeriodicFrom G q' d) : PeriodicFrom G q d := fun x hx => by
  have hle := Nat.le_mul_of_pos_left q' h.1
  rw [← mul h.2 q' x hx, ← mul h.2 q' (x + d) (by omega), ← hother (x + p * q') (by omega), Nat.add_right_comm]

theorem gcd : PeriodicFrom G q d → PeriodicFrom G q p → PeriodicFrom G q (d.gcd p) := by
  induction d, p using Nat.gcd.induction with
  | H0 p => simp
  | H1 d p _ ih =>
    intro hd hp
    rw [Nat.gcd_rec]
    refine ih (fun x hx => ?_) hd
    rw [← hd.mul (p / d) (x + p % d) (by omega), Nat.add_assoc, Nat.mod_add_div, hp x hx]

/-- If `d` is a period, and shifting by `w` preserves `d` consecutive values of the loop, then `w` is a period. -/
theorem of_window {a w} (h : Repeats G q d) (hstart : q ≤ a) (hwindow : ∀ i < d, G (a + i + w) = G (a + i)) :
    PeriodicFrom G q w := of_repeats h (q' := a) fun x hx => by
  obtain ⟨i, rfl⟩ := Nat.le.dest hx
  rw [← Nat.mod_add_div i d, ← Nat.add_assoc, mul h.2 _ _ (by omega), Nat.add_right_comm,
    mul h.2 _ _ (by omega), hwindow _ (Nat.mod_lt _ h.1)]

end PeriodicFrom

/-- A heap `x` with G(x) ≠ G(x + shift), and the run positions of both heaps. -/
structure Witness where (x : Poly) (positions : List RunPosition)

def areDifferent : List (Option Nat) → Bool
  | [some a, some b] => !a.beq b
  | _ => false

/-- Whether `witness` shows that `shift` is not a period of `t` from `firstHeap` on. -/
def Witness.check (witness : Witness) (t : SymbolicSequence) (firstHeap shift : Poly) : Bool :=
  firstHeap.isNonneg && (witness.x.sub firstHeap).isNonneg &&
    Segment.check areDifferent [t.cursor, t.successorCursor shift] ⟨.const 1, 1, witness.positions⟩ (.const 1) witness.x

section
variable {w : BlockWord} {c : Class} {m : Nat}

theorem Witness.sound {witness : Witness} {firstHeap shift} {q d : Nat} (hexact : w.isExact c)
    (h : witness.check (w.toSymbolic c) firstHeap shift) (hq : firstHeap.eval m 0 = q) (hd : shift.eval m 0 = d) :
    ¬ PeriodicFrom (w.valueAt (c.member m)) q d := fun hperiodic => by
  simp only [check, Bool.and_eq_true] at h
  have hlate := Poly.eval_nonneg (m := m) h.1.2
  simp at hlate
  obtain ⟨x, hx⟩ := Int.eq_ofNat_of_zero_le (a := witness.x.eval m 0) (by omega)
  have hcolumn := Segment.sound (m := m) (j := 0)
    (by simp [SymbolicSequence.cursor, SymbolicSequence.successorCursor, w.toSymbolic_holds hexact])
    h.2 (by omega) (by simp) 0 (by simp)
  have hsame := hperiodic x (by omega)
  simp [hx, SymbolicSequence.cursor, SymbolicSequence.successorCursor, Cursor.value, BlockWord.toSymbolic, hd,
    areDifferent, hsame] at hcolumn

/-- Whether `q` and `p` are the lengths of `w.preperiod` and `w.loop`. -/
def BlockWord.hasLengths (w : BlockWord) (q p : Formula) (c : Class) : Bool :=
  w.isExact c && q.isExact c (.const 1) && p.isExact c (.const 1) &&
    ((w.toSymbolic c).loopStart.sub (q.toPoly c)).isZero && ((w.toSymbolic c).period.sub (p.toPoly c)).isZero

theorem BlockWord.hasLengths_spec {q p} (h : w.hasLengths q p c) (m) :
    w.isExact c ∧ (w.toSymbolic c).loopStart.eval m 0 = q.eval (c.member m) 0 ∧
      (w.toSymbolic c).period.eval m 0 = p.eval (c.member m) 0 ∧
      Repeats (w.valueAt (c.member m)) (q.eval (c.member m) 0) (p.eval (c.member m) 0) := by
  simp only [hasLengths, Bool.and_eq_true] at h
  obtain ⟨⟨⟨⟨hexact, hexactQ⟩, hexactP⟩, hq⟩, hp⟩ := h
  have hq := Poly.eval_isZero (m := m) (j := 0) hq
  have hp := Poly.eval_isZero (m := m) (j := 0) hp
  simp only [Poly.eval_sub, Formula.eval_toPoly_single_row hexactQ, Formula.eval_toPoly_single_row hexactP,
    Int.sub_eq_zero] at hq hp
  have hseq := w.toSymbolic_holds hexact m
  refine ⟨hexact, hq, hp, by have := hseq.bounds; omega, fun x hx => ?_⟩
  have := hseq.repeats x 1 (by omega)
  rw [hp] at this
  simpa [toSymbolic] using this

end

/-- Whether `q` is the least pre-period: it is 0, or the value at `q - 1` differs from the last value of the loop. -/
def checkPreperiod (w : BlockWord) (q p : Formula) (c : Class) (witness : Option Witness) : Bool :=
  w.hasLengths q p c && ((w.toSymbolic c).loopStart.isZero ||
    witness.any (·.check (w.toSymbolic c) ((w.toSymbolic c).loopStart.sub (.const 1)) (w.toSymbolic c).period))

theorem checkPreperiod_spec {w q p certificates n G} {c : Class} (h : c.isVerified certificates (checkPreperiod w q p))
    (hmem : c.contains n) (hvalues : G = w.valueAt n) :
    Repeats G (q.eval n 0) (p.eval n 0) ∧ LeastPreperiod G (q.eval n 0) := by
  obtain ⟨c, witness, m, rfl, h⟩ := Class.isVerified_spec h hmem
  simp only [checkPreperiod, Bool.and_eq_true, Bool.or_eq_true, Option.any_eq_true] at h
  have ⟨hexact, hq, hp, hrepeats⟩ := w.hasLengths_spec h.1 m
  subst hvalues
  refine ⟨hrepeats, fun q' p' hother => Nat.le_of_not_lt fun hlt => ?_⟩
  obtain hzero | ⟨witness, _, h⟩ := h.2
  · have := Poly.eval_isZero (m := m) (j := 0) hzero; omega
  · exact Witness.sound (q := q.eval (c.member m) 0 - 1) hexact h (by simp; omega) hp
      fun x _ => PeriodicFrom.of_repeats hother hrepeats.2 x (by omega)

/-- Whether `k` does not divide `p`, or `p / k` is not a period. -/
def checkPeriodDivisor (w : BlockWord) (q p : Formula) (k : Nat) (c : Class) (witness : Option Witness) : Bool :=
  w.hasLengths q p c && (w.toSymbolic c).period.hasConstRemainder k &&
    (!isZeroInt ((w.toSymbolic c).period.constant % k) ||
    witness.any (·.check (w.toSymbolic c) (w.toSymbolic c).loopStart ((w.toSymbolic c).period.div k)))

theorem checkPeriodDivisor_spec {w q p k certificates n d} {c : Class}
    (h : c.isVerified certificates (checkPeriodDivisor w q p k)) (hmem : c.contains n)
    (hfactor : p.eval n 0 = k * d) : ¬ PeriodicFrom (w.valueAt n) (q.eval n 0) d := by
  obtain ⟨c, witness, m, rfl, h⟩ := Class.isVerified_spec h hmem
  simp only [checkPeriodDivisor, Bool.and_eq_true, Bool.or_eq_true, Option.any_eq_true] at h
  have ⟨hexact, hq, hp, hrepeats⟩ := w.hasLengths_spec h.1.1 m
  have hsplit := Poly.eval_div (m := m) (j := 0) h.1.2
  rw [hp, hfactor, Int.natCast_mul] at hsplit
  have hdvd : (w.toSymbolic c).period.constant % k = 0 := by simpa using (congrArg (· % (k : Int)) hsplit).symm
  obtain ⟨witness, _, h⟩ := h.2.resolve_left (by simp [hdvd, isZeroInt])
  have hne : (k : Int) ≠ 0 := by have := hrepeats.1; grind
  exact Witness.sound hexact h hq (Int.eq_of_mul_eq_mul_left hne (by omega))

/-- A certificate that `p / k` is a period only if `k ≤ maxDivisor`. Either `p ≤ maxDivisor`, or a shorter
period would make the word length of `run` a period too, which its witness refutes. -/
structure DivisorBound where (maxDivisor : Nat) (run : Option (Nat × Witness))

def DivisorBound.check (bound : DivisorBound) (t : SymbolicSequence) : Bool :=
  match bound.run with
  | none => ((Poly.const bound.maxDivisor).sub t.period).isNonneg
  | some (index, witness) => t.runs[index]?.any fun run => run.length.any fun length =>
    (run.rows.sub (.const 1)).isNonneg && (run.start.sub t.loopStart).isNonneg &&
    (((Poly.const (bound.maxDivisor + 1)).mul (length.sub (.const run.word.length))).sub t.period).isNonneg &&
    witness.check t t.loopStart (.const run.word.length)

theorem DivisorBound.sound {bound : DivisorBound} {w : BlockWord} {q p c m k d} (hlengths : w.hasLengths q p c)
    (h : bound.check (w.toSymbolic c)) (hfactor : p.eval (c.member m) 0 = k * d)
    (hrepeats : Repeats (w.valueAt (c.member m)) (q.eval (c.member m) 0) d) : k ≤ bound.maxDivisor := by
  have ⟨hexact, hq, hp, _⟩ := w.hasLengths_spec hlengths m
  unfold check at h
  split at h
  · have := Poly.eval_nonneg (m := m) h
    have := Nat.le_mul_of_pos_right k hrepeats.1
    simp at *; omega
  simp only [Option.any_eq_true, Bool.and_eq_true] at h
  obtain ⟨run, hfound, length, hlength, ⟨⟨hrows, hloop⟩, hbound⟩, witness⟩ := h
  have hrows := Poly.eval_nonneg (m := m) hrows
  have hloop := Poly.eval_nonneg (m := m) hloop
  have hbound := Poly.eval_nonneg (m := m) hbound
  rw [Poly.eval_sub, Poly.eval_mul (by simp [Poly.const, Poly.canMul, Poly.isConst, Poly.isRowIndependent])] at hbound
  simp only [Poly.eval_sub, Poly.eval_const, hp, hfactor, Int.natCast_mul] at hrows hloop hbound
  refine Nat.le_of_not_lt fun hgt => ?_
  have hshort : (d : Int) ≤ length.eval m 0 - run.word.length := by
    have := Int.mul_le_mul_of_nonneg_right (show (bound.maxDivisor + 1 : Int) ≤ k by omega) (Int.natCast_nonneg d)
    exact Int.le_of_mul_le_mul_left (a := bound.maxDivisor + 1) (by omega) (by omega)
  obtain ⟨a, ha⟩ := Int.eq_ofNat_of_zero_le (a := run.start.eval m 0) (by omega)
  have hcell (i : Nat) (hinside : i < length.eval m 0) :
      w.valueAt (c.member m) (a + i) = run.word.getD (i % run.word.length) 0 := by
    have := (w.toSymbolic_holds hexact m).runs run (List.mem_of_getElem? hfound) 0 i (by omega) (by simpa [hlength])
    simpa [BlockWord.toSymbolic, ha] using this
  refine Witness.sound hexact witness hq (Poly.eval_const)
    (PeriodicFrom.of_window (a := a) hrepeats (by omega) fun i _ => ?_)
  rw [Nat.add_assoc, hcell _ (by omega), hcell _ (by omega), Nat.add_mod_right]

/-- Whether `p` is the least period: each `1 < k ≤ maxDivisor` does not divide `p`, or is a multiple of
one of the `divisors`, whose certificates pass `checkPeriodDivisor`. -/
def checkPeriod (w : BlockWord) (q p : Formula) (divisors : List (Nat × List (Class × Option Witness))) (c : Class)
    (bound : DivisorBound) : Bool :=
  w.hasLengths q p c && bound.check (w.toSymbolic c) && allBelow (fun k =>
    Nat.ble k 1 || (w.toSymbolic c).period.isConst && !isZeroInt ((w.toSymbolic c).period.constant % k) ||
      divisors.any fun divisor => (k % divisor.1).beq 0 &&
        c.isVerified divisor.2 (checkPeriodDivisor w q p divisor.1)) (bound.maxDivisor + 1)

theorem checkPeriod_spec {w q p divisors certificates n G} {c : Class}
    (h : c.isVerified certificates (checkPeriod w q p divisors))
    (hmem : c.contains n) (hvalues : G = w.valueAt n) : LeastPeriod G (p.eval n 0) := by
  obtain ⟨c, bound, m, rfl, h⟩ := Class.isVerified_spec h hmem
  simp only [checkPeriod, Bool.and_eq_true] at h
  have ⟨_, _, hp, hrepeats⟩ := w.hasLengths_spec h.1.1 m
  subst hvalues
  refine fun q' p' hother => Nat.le_of_not_lt fun hlt => ?_
  -- The gcd of the two periods is also a period, and equals `p / k` for some `k`.
  have hgcd := (PeriodicFrom.of_repeats hrepeats hother.2).gcd hrepeats.2
  have hpos := Nat.gcd_pos_of_pos_left (p.eval (c.member m) 0) hother.1
  have hsmall := Nat.gcd_le_left (p.eval (c.member m) 0) hother.1
  obtain ⟨k, hfactor⟩ := Nat.gcd_dvd_right p' (p.eval (c.member m) 0)
  generalize p'.gcd _ = d at *
  rw [Nat.mul_comm] at hfactor
  have hexcluded := allBelow_spec h.2 (Nat.lt_succ_of_le (DivisorBound.sound h.1.1 h.1.2 hfactor ⟨hpos, hgcd⟩))
  simp only [Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true, Nat.ble_eq, Nat.beq_eq] at hexcluded
  obtain (hle | ⟨hconst, hremainder⟩) | ⟨⟨prime, _⟩, _, hdivides, hverified⟩ := hexcluded
  · have := Nat.mul_le_mul_right d hle; omega
  · rw [← Poly.eval_isConst (m := m) (j := 0) hconst, hp, hfactor] at hremainder; simp [isZeroInt] at hremainder
  · obtain ⟨quotient, rfl⟩ := Nat.dvd_of_mod_eq_zero hdivides
    exact checkPeriodDivisor_spec (d := d * quotient) hverified (Class.contains_iff.2 ⟨m, rfl⟩) (by grind)
      (hgcd.mul quotient)
