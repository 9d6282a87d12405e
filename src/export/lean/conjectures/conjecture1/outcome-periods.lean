/-! ## Outcome periods that exclude a bad gap

A loop has no index with `HasPattern P c a b` if its outcomes have no pre-period, or have a period that
divides `a + c` or `b + c`. -/

/-- A predicate with the period `p` is equal at integers that are congruent modulo `p`. -/
theorem periodic_of_dvd {P : Int → Prop} {p : Int} (periodic : ∀ x, P (x + p) ↔ P x) {x y} (divides : p ∣ y - x) :
    P y ↔ P x := by
  have multiple (x) (n : Nat) : P (x + p * n) ↔ P x := by
    induction n with
    | zero => simp
    | succ n ih => rw [← ih, ← periodic (x + p * n)]; grind
  obtain ⟨k, equation⟩ := divides
  obtain ⟨n, rfl | rfl⟩ := Int.eq_nat_or_neg k
  · rw [← multiple x n]; grind
  · rw [← multiple y n]; grind

section
variable {P : Int → Prop} {a b c : Int} (forward : ForwardRule P a b c) (reverse : ReverseRule P a b c)
include forward reverse

omit reverse in
theorem pattern_outcomes_loop {e} (pattern : HasPattern P c a b e) : ¬ P e ∧ ¬ P (e - a) ∧ ¬ P (e - b) ∧ P (e - c) := by
  have := (forward _).1 pattern.1; have := (forward _).1 pattern.2.1; have := (forward _).1 pattern.2.2
  have := forward e; grind (splits := 40)

/-- The inverse of the shift map, applied to `e - c`, preserves `HasPattern P c a b e`. -/
theorem pattern_predecessor {e} (pattern : HasPattern P c a b e) :
    HasPattern P c a b (iterateInverse P (a + b) c (e - c) 1 + c) := by
  obtain ⟨-, h1, h2, h3⟩ := pattern_outcomes_loop forward pattern
  have ⟨k1, k2, k3⟩ := pattern
  have ⟨h4, h5, _⟩ := (forward _).1 k1
  have ⟨h6, h7, _⟩ := (forward _).1 h3
  have step := iterateInverse_one P (a + b) c (e - c)
  by_cases zero : P (e - a - b)
  · have : ¬ P (e - a - b + c) := ((reverse _).1 zero).2.2
    have : P (e + c - a - a) := by have := (forward (e + c - a)).2; grind
    have : P (e + c - b - b) := by have := (forward (e + c - b)).2; grind
    have : P (e - a - b + c + c) := by have := (reverse (e - a - b + c)).2; grind
    have : ¬ P (e - c - (a + b)) := by have := ((forward _).1 zero).2.2; grind
    rw [(step.resolve_left fun h => this h.1).2]; unfold HasPattern; grind
  · have : P (e - a - a) := by have := (forward (e - a)).2; grind
    have : P (e - b - b) := by have := (forward (e - b)).2; grind
    have : ¬ P (e + c - a - a) := by have := (forward (e + c - a - a)).1; grind
    have : P (e - a - b + c) := by have := (forward (e + c - a)).2; grind
    have : P (e - c - (a + b)) := by have := (reverse (e - c - (a + b))).2; grind
    rw [(step.resolve_right fun h => h.1 this).2]; unfold HasPattern; grind

/-- A periodic `P` that equals the game's outcomes `Q` at every `x ≥ 0` has no pattern of the move `c`.
Otherwise the orbit of `e - c` is bounded below. For `c < a + b` it decreases strictly. For `c > a + b` it bounds
the orbit of a terminal heap `z`, which then is a cycle; but every later iterate of `z` is negative. -/
theorem pattern_absent_of_no_preperiod {Q} {p : Nat} (rule : IsOutcome Q a b c) (ha : 0 < a) (hab : a < b) (hbc : b < c)
    (positive : 0 < p) (periodic : ∀ x, P (x + p) ↔ P x) (agree : ∀ x, 0 ≤ x → (P x ↔ Q x))
    (high : c - (a + b) < a) (nonzero : c ≠ a + b) (e) (large : 0 ≤ e) : ¬ HasPattern P c a b e := by
  intro pattern
  have sound (x) (h : Q x) : P x := (agree x ((rule x).1 h).1).2 h
  have terminal (x) (l : 0 ≤ x) (h : x < a) := sound x (terminal_outcome rule hab hbc x l h)
  have complete (x) (l : 0 ≤ x) (h : x < c) (h1 : ¬ P (x - a)) (h2 : ¬ P (x - b)) : P x :=
    sound x ((rule x).2 ⟨l, fun h => h1 (sound _ h), fun h => h2 (sound _ h), fun h => by have := ((rule _).1 h).1; omega⟩)
  have window (e) (l : 0 ≤ e) (pattern : HasPattern P c a b e) : c ≤ e ∧ a + b ≤ e := by
    obtain ⟨h0, h1, h2, -⟩ := pattern_outcomes_loop forward pattern
    have : ¬ e < c := fun h => h0 (complete e l h h1 h2)
    have : ¬ e - b < a := fun h => h2 (terminal _ (by omega) h)
    omega
  have bounded (k) : 0 ≤ iterateInverse P (a + b) c (e - c) k + c ∧ HasPattern P c a b (iterateInverse P (a + b) c (e - c) k + c) := by
    induction k with
    | zero => simpa [iterateInverse] using ⟨large, pattern⟩
    | succ k ih =>
      have := window _ ih.1 ih.2
      refine ⟨by rw [iterateInverse]; split <;> omega, ?_⟩
      have := pattern_predecessor forward reverse ih.2
      rwa [Int.add_sub_cancel, ← iterateInverse_add] at this
  if negative : c < a + b then
    have decreasing (k : Nat) : iterateInverse P (a + b) c (e - c) k + k ≤ e - c := by
      induction k with
      | zero => simp [iterateInverse]
      | succ k ih => rw [iterateInverse]; split <;> omega
    have := decreasing (e.toNat + 1); have := (bounded (e.toNat + 1)).1; omega
  else
  -- Some iterate of `e - c` is congruent modulo `c` to an index `z` in `[a - d, a)`, where `d = c - a - b`.
  have hitsInterval : ∀ m : Int, ∀ x, x + m = a - 1 → 0 ≤ m →
      ∃ k : Nat, a - (c - (a + b)) ≤ x + k * (c - (a + b)) ∧ x + k * (c - (a + b)) < a := by
    apply int_strong_induction
    · intros; omega
    · intro m _ ih x _ _
      if inside : a - (c - (a + b)) ≤ x then exact ⟨0, by omega⟩ else
      obtain ⟨k, _⟩ := ih (m - (c - (a + b))) (by omega) (x + (c - (a + b))) (by omega) (by omega)
      exact ⟨k + 1, by grind⟩
  have le_mul (x y : Int) (hx : 0 ≤ x) (hy : 1 ≤ y) : x ≤ x * y := by
    simpa using Int.mul_le_mul_of_nonneg_left hy hx
  have := le_mul e c large (by omega)
  obtain ⟨k, zLow, zHigh⟩ := hitsInterval (a - 1 - (e - c - e * c)) (e - c - e * c) (by omega) (by omega)
  obtain ⟨j, congruent⟩ := iterateInverse_dvd P (a + b) c (e - c) k
  generalize definition : e - c - e * c + k * (c - (a + b)) = z at *
  have pz := terminal z (by omega) zHigh
  -- The iterates of `z` are bounded below, because a translate of `z` is above that iterate.
  obtain ⟨m, above⟩ : ∃ m : Nat, j + e ≤ m * p :=
    ⟨(j + e).toNat, by have := le_mul (j + e).toNat p (by omega) (by omega); omega⟩
  have translate (x) : P (x + m * p * c) ↔ P x := periodic_of_dvd periodic ⟨m * c, by grind⟩
  have lower (i) : -c - m * p * c ≤ iterateInverse P (a + b) c z i := by
    obtain ⟨l, equation⟩ := iterateInverse_monotone (P := P) (a := a) (b := b) (c := c)
      (y := iterateInverse P (a + b) c (e - c) k) (z := z + m * p * c) (m * p - (j + e)).toNat (by rw [Int.toNat_of_nonneg (by omega)]; grind) i
    rw [iterateInverse_translate translate, ← iterateInverse_add] at equation
    have := (bounded (k + i)).1; have : 0 ≤ l * c := Int.mul_nonneg (by omega) (by omega)
    omega
  -- Every iterate of `z` after the first step is negative.
  have upper (i) : iterateInverse P (a + b) c z (i + 1) < 0 := by
    induction i with
    | zero =>
      have h1 := ((reverse _).1 (terminal (z + c - (a + b) - a) (by omega) (by omega))).1
      have h2 := iterateInverse_outcome forward reverse pz 1
      rcases iterateInverse_one P (a + b) c z with ⟨_, step⟩ | ⟨_, step⟩
      · rw [step]; omega
      · exact absurd (cast (congrArg P (by omega)) h2) h1
    | succ i ih =>
      have h1 := iterateInverse_outcome forward reverse pz (i + 1)
      rw [iterateInverse]; generalize iterateInverse P (a + b) c z (i + 1) = y at *
      split
      · omega
      false_or_by_contra
      have ⟨h2, h3, _⟩ := (reverse _).1 (terminal (y - (a + b) + c) (by omega) (by omega))
      exact ((reverse y).1 h1).2.2 (complete _ (by omega) (by omega)
        (fun h => h3 (cast (congrArg P (by omega)) h)) (fun h => h2 (cast (congrArg P (by omega)) h)))
  obtain ⟨i, l, equal⟩ := exists_duplicate (-c - m * p * c) (z + 1 + c + m * p * c).toNat (iterateInverse P (a + b) c z) fun i => by
    have := lower i
    cases i with
    | zero => simp only [iterateInverse] at *; omega
    | succ i => have := upper i; omega
  rw [Nat.add_comm, iterateInverse_add] at equal
  have := iterateInverse_injective forward reverse (iterateInverse_outcome forward reverse pz _) pz i equal
  have := upper l; omega

omit reverse in
/-- The pattern has a P-position at `e + c` and none at `e - a` or `e - b`, so `r` cannot be a period. -/
theorem pattern_absent_of_period {r : Int} (periodic : ∀ x, P (x + r) ↔ P x) (divides : r ∣ a + c ∨ r ∣ b + c) (e) :
    ¬ HasPattern P c a b e := fun pattern => by
  obtain ⟨-, h1, h2, -⟩ := pattern_outcomes_loop forward pattern
  rcases divides with divides | divides
  · exact h1 ((periodic_of_dvd periodic (cast (congrArg (r ∣ ·) (by omega)) divides)).1 pattern.1)
  · exact h2 ((periodic_of_dvd periodic (cast (congrArg (r ∣ ·) (by omega)) divides)).1 pattern.1)

end
