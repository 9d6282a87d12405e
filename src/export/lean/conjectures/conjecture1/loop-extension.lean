/-! ## The loop of `G0`, extended to all integers

This section translates between the definitions of Part 1 and those on integer indices. -/

/-- The Grundy values of the loop with start `q + 1` and period `p`, at every integer `z`. -/
def extendLoop (S : List Nat) (q p : Nat) (z : Int) : Nat := G0 S (wrap q p z)

section
variable {S : List Nat} {q p : Nat} (loop : Repeats (G0 S) (q + 1) p)
include loop

/-- The extended loop at `z` has the Grundy value of any heap `x` of the loop that is congruent to `z`. -/
theorem extendLoop_eq {x z : Int} (large : q + 1 ≤ x) (divides : (p : Int) ∣ x - z) : extendLoop S q p z = extendGrundy S x := by
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le (a := x) (by omega)
  rw [extendGrundy_natCast]
  exact eq_of_period_dvd loop.2 (by omega) (wrap_lower_bound ..)
    (cast (congrArg ((p : Int) ∣ ·) (by omega)) (Int.dvd_sub (wrap_dvd (q := q) loop.1 z) divides))

/-- For every `z` and `radius`, the loop from `z - radius` on equals the Grundy sequence from some `y - radius` on. -/
theorem extendLoop_window (z : Int) (radius : Nat) : ∃ y : Nat, q + 1 + radius ≤ y ∧
    ∀ k : Int, -radius ≤ k → extendLoop S q p (z + k) = extendGrundy S (y + k) := by
  have := wrap_lower_bound q p (z - radius)
  exact ⟨wrap q p (z - radius) + radius, by omega, fun k _ => extendLoop_eq loop (by omega)
    (cast (congrArg ((p : Int) ∣ ·) (by omega)) (wrap_dvd (q := q) loop.1 (z - radius)))⟩

theorem extendLoop_periodic (z : Int) : extendLoop S q p (z + p) = 0 ↔ extendLoop S q p z = 0 := by
  have := wrap_lower_bound q p z
  rw [extendLoop_eq loop (x := wrap q p z) (z := z + p) (by omega)
    (cast (congrArg ((p : Int) ∣ ·) (by omega)) (Int.dvd_sub (wrap_dvd (q := q) loop.1 z) (Int.dvd_refl _))), extendGrundy_natCast]
  rfl

theorem extendLoop_natCast {x : Nat} (large : q + 1 ≤ x) : extendLoop S q p x = G0 S x := by
  rw [extendLoop_eq loop (x := x) (by omega) (by simp), extendGrundy_natCast]

omit loop in
/-- dist(w) is one more than the gap index of `w - a`. -/
theorem hasDist_iff {a w k : Nat} :
    HasDist S a q p w (k + 1) ↔ HasGapIndex (extendLoop S q p · = 0) a (w - a) k := by
  have shift (j : Nat) : (w : Int) - (j + 1 : Nat) * a = w - a - j * a := by grind
  rw [hasGapIndex_iff, HasDist, shift]
  refine ⟨fun ⟨_, start, least⟩ => ⟨start, fun j _ => shift j ▸ least (j + 1) (by omega) (by omega)⟩,
    fun ⟨start, least⟩ => ⟨by omega, start, fun j _ _ => ?_⟩⟩
  obtain ⟨j, rfl⟩ : ∃ i, j = i + 1 := ⟨j - 1, by omega⟩
  rw [shift]; exact least j (by omega)

end

section
variable {a b c q p : Nat} (ha : 0 < a) (hab : a < b) (hbc : b < c) (loop : Repeats (G0 [a, b, c]) (q + 1) p)
include ha hab hbc loop

theorem isExtendedLoop_extendLoop : IsExtendedLoop (extendLoop [a, b, c] q p) a b c := by
  have game := isGrundy_extendGrundy ha hab hbc
  have recurrence (z) : IsMex3 (extendLoop [a, b, c] q p z) (extendLoop [a, b, c] q p (z - a))
      (extendLoop [a, b, c] q p (z - b)) (extendLoop [a, b, c] q p (z - c)) := by
    obtain ⟨y, _, equal⟩ := extendLoop_window loop z c
    have center := equal 0 (by omega); simp only [Int.add_zero] at center
    simp only [Int.sub_eq_add_neg]
    rw [center, equal _ (by omega), equal _ (by omega), equal _ (by omega)]
    exact game.recurrence y (by omega)
  refine ⟨recurrence, fun z => ?_, (forwardRule_of_recurrence recurrence).reverse loop.1 (extendLoop_periodic loop)⟩
  obtain ⟨y, _, equal⟩ := extendLoop_window loop z c
  have center := equal 0 (by omega); simp only [Int.add_zero] at center
  rw [Int.sub_eq_add_neg, center, equal _ (by omega)]
  exact game.eq_one_iff (by omega) (by omega) (by omega) y

omit ha hab hbc in
theorem reverseMexAt_iff_mismatch : (∀ z, ReverseMexAt (extendLoop [a, b, c] q p) a b c z) ↔ ReverseMexFrom a b c (q + 1) := by
  constructor
  · intro h x large
    have := h x
    simp only [ReverseMexAt, ← Int.natCast_add] at this
    rwa [extendLoop_natCast loop large, extendLoop_natCast loop (by omega), extendLoop_natCast loop (by omega),
      extendLoop_natCast loop (by omega), ← mismatch_eq_zero_iff] at this
  · intro h z
    obtain ⟨y, _, equal⟩ := extendLoop_window loop z 0
    have center := equal 0 (by omega); simp only [Int.add_zero] at center
    rw [ReverseMexAt, center, equal _ (by omega), equal _ (by omega), equal _ (by omega)]
    simp only [← Int.natCast_add, extendGrundy_natCast]
    exact mismatch_eq_zero_iff.1 (h y (by omega))

omit ha hab hbc loop in
theorem conditionAAt_of_gapCondition (condition : GapCondition (extendLoop [a, b, c] q p · = 0) a c) (w : Nat)
    (agree : IsP [a, b, c] w → extendLoop [a, b, c] q p w = 0) : ConditionAAt a b c q p w := by
  intro m zero large distance
  rw [show 2 * m = 2 * (m - 2) + 3 + 1 by omega, hasDist_iff] at distance
  have := condition (w - a) (m - 2) (by rw [Int.sub_add_cancel]; exact agree zero) distance
  rwa [show (w : Int) - a + c - a - a = w + c - 3 * a by omega, show (w : Int) - a + c = w + c - a by omega] at this

omit ha hab hbc in
theorem gapCondition_of_conditionAAt (condition : ConditionAOnLoop a b c q p) :
    GapCondition (extendLoop [a, b, c] q p · = 0) a c := by
  intro x j zero index
  have divides := wrap_dvd (q := q) loop.1 (x + a)
  have translate {y z : Int} (h : wrap q p (x + a) - (x + a) = z - y) :=
    periodic_of_dvd (P := (extendLoop [a, b, c] q p · = 0)) (extendLoop_periodic loop) (h ▸ divides)
  have ⟨start, least⟩ := (hasGapIndex_iff _ _).1 index
  have ⟨first, second⟩ := condition (wrap q p (x + a)) (wrap_lower_bound ..) (j + 2) zero (by omega)
    ((hasDist_iff (k := 2 * j + 3)).2 ((hasGapIndex_iff _ _).2
      ⟨(translate (by omega)).2 start, fun i h k => least i h ((translate (by omega)).1 k)⟩))
  exact ⟨fun h => first ((translate (by omega)).2 h), (translate (by omega)).1 second⟩

omit ha hab hbc in
/-- An outcome period `r` from index `start` gives the outcomes of the loop at every `z` congruent to `x` modulo `r`. -/
theorem extendLoop_outcome {start r : Nat} (positive : 0 < r)
    (periodic : ∀ x, start ≤ x → (IsP [a, b, c] (x + r) ↔ IsP [a, b, c] x)) {x : Nat} {z : Int}
    (large : start ≤ x) (divides : (r : Int) ∣ x - z) : extendLoop [a, b, c] q p z = 0 ↔ IsP [a, b, c] x := by
  obtain ⟨n, _⟩ : ∃ n : Nat, (q + 1 + start : Int) ≤ z + n := ⟨(q + 1 + start - z).toNat, by omega⟩
  have : n ≤ n * (p * r) := Nat.le_mul_of_pos_right _ (Nat.mul_pos loop.1 positive)
  obtain ⟨y, equation⟩ := Int.eq_ofNat_of_zero_le (a := z + (n * (p * r) : Nat)) (by omega)
  obtain ⟨k, _⟩ := divides
  rw [extendLoop_eq loop (x := y) (by omega) ⟨n * r, by grind⟩, extendGrundy_natCast]
  exact Eq.to_iff (eq_of_period_dvd (F := IsP [a, b, c]) (fun x h => propext (periodic x h)) large (by omega) ⟨n * p - k, by grind⟩)

end
