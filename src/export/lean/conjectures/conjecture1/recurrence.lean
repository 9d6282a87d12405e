/-! ## The mex recurrence on integer indices

Integer indices avoid truncated subtraction. A negative heap has the sentinel value 4, which no mex of
three values equals, so an illegal move needs no separate case. -/

/-- `v` is the mex of `x`, `y` and `z`. -/
def IsMex3 (v x y z : Nat) : Prop :=
  v ≠ x ∧ v ≠ y ∧ v ≠ z ∧ v ≤ 3 ∧ (1 ≤ v → x = 0 ∨ y = 0 ∨ z = 0) ∧
    (2 ≤ v → x = 1 ∨ y = 1 ∨ z = 1) ∧ (3 ≤ v → x = 2 ∨ y = 2 ∨ z = 2)

theorem isMex3_mex_nil : IsMex3 (mex []) 4 4 4 := by simp [mex, mex.search, IsMex3]
theorem isMex3_mex_singleton (x) : IsMex3 (mex [x]) x 4 4 := by
  simp [mex, mex.search, IsMex3]; grind
theorem isMex3_mex_pair (x y) : IsMex3 (mex [x, y]) x y 4 := by
  simp [mex, mex.search, IsMex3]; grind (splits := 40)
theorem isMex3_mex_triple (x y z) : IsMex3 (mex [x, y, z]) x y z := by
  simp only [mex, mex.search, List.length, List.contains_iff_mem, List.mem_cons, List.not_mem_nil, or_false]
  repeat' split
  all_goals (unfold IsMex3; grind)

/-- `mismatch` is 0 at `x` iff `G x` is the mex of the values of its three successors. -/
theorem mismatch_eq_zero_iff {a b c x : Nat} {G : Nat → Nat} :
    mismatch [a, b, c] G x = 0 ↔ IsMex3 (G x) (G (x + a)) (G (x + b)) (G (x + c)) := by
  have spec := isMex3_mex_triple (G (x + a)) (G (x + b)) (G (x + c))
  have equation : mismatch [a, b, c] G x = 0 ↔ G x = mex [G (x + a), G (x + b), G (x + c)] := by simp [mismatch]
  rw [equation]; clear equation
  generalize mex _ = v at *
  unfold IsMex3 at *
  grind (splits := 40)

/-- `G0 S` on integer indices, with the sentinel value 4 at `x < 0`. -/
def extendGrundy (S : List Nat) (x : Int) : Nat := if x < 0 then 4 else G0 S x.toNat

theorem extendGrundy_natCast (S) (x : Nat) : extendGrundy S x = G0 S x := by
  simp [extendGrundy]; omega

/-- `G` is the Grundy sequence of the moves `a`, `b`, `c`, with the sentinel value 4 at `x < 0`. -/
structure IsGrundy (G : Int → Nat) (a b c : Int) : Prop where
  sentinel : ∀ x, x < 0 → G x = 4
  recurrence : ∀ x, 0 ≤ x → IsMex3 (G x) (G (x - a)) (G (x - b)) (G (x - c))

theorem isGrundy_extendGrundy {a b c : Nat} (ha : 0 < a) (hab : a < b) (hbc : b < c) :
    IsGrundy (extendGrundy [a, b, c]) a b c := by
  refine ⟨fun x h => by simp [extendGrundy, h], fun x h => ?_⟩
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le h
  have option (s : Nat) : extendGrundy [a, b, c] (x - s) = if s ≤ x then G0 [a, b, c] (x - s) else 4 := by
    unfold extendGrundy; split <;> split <;> first | omega | (congr 1; omega)
  have hb : 0 < b := by omega
  have hc : 0 < c := by omega
  rw [option, option, option, extendGrundy_natCast, G0.eq_1 _ x]
  by_cases h1 : a ≤ x <;> by_cases h2 : b ≤ x <;> by_cases h3 : c ≤ x <;>
    first
    | omega
    | simp [ha, hb, hc, h1, h2, h3, isMex3_mex_nil, isMex3_mex_singleton, isMex3_mex_pair, isMex3_mex_triple]

/-- Strong induction on integers: the step at `x` may use every `y < x` if `0 ≤ x`. -/
theorem int_strong_induction {motive : Int → Prop} (negative : ∀ x, x < 0 → motive x)
    (step : ∀ x, 0 ≤ x → (∀ y, y < x → motive y) → motive x) (x) : motive x := by
  have bounded : ∀ (n : Nat) (x : Int), x < n → motive x := by
    intro n; induction n with
    | zero => exact negative
    | succ n ih =>
      intro x h
      if sign : x < 0 then exact negative x sign
      else exact step x (by omega) fun y _ => ih y (by omega)
  exact bounded (x.toNat + 1) x (by omega)

/-- `P` is the outcome predicate of the moves `a`, `b`, `c`; it is false at `x < 0`. -/
def IsOutcome (P : Int → Prop) (a b c : Int) : Prop :=
  ∀ x, P x ↔ 0 ≤ x ∧ ¬ P (x - a) ∧ ¬ P (x - b) ∧ ¬ P (x - c)

theorem IsGrundy.isOutcome {G a b c} (game : IsGrundy G a b c) : IsOutcome (G · = 0) a b c := by
  intro x
  have := game.sentinel x; have := game.recurrence x
  unfold IsMex3 at this; grind

/-- Ferguson's lemma: `G x = 1` iff the least move leads from `x` to a P-position. -/
theorem IsGrundy.eq_one_iff {G a b c} (game : IsGrundy G a b c) (ha : 0 < a) (hab : a < b) (hbc : b < c) :
    ∀ x, G x = 1 ↔ G (x - a) = 0 := by
  apply int_strong_induction
  · intro x h; rw [game.sentinel x h, game.sentinel (x - a) (by omega)]; omega
  · intro x h ih
    have rule := game.recurrence x h
    have := game.isOutcome (x - a)
    have := ih (x - a) (by omega); have := ih (x - b) (by omega); have := ih (x - c) (by omega)
    have := game.sentinel (x - a); have := game.sentinel (x - b); have := game.sentinel (x - c)
    rw [show x - a - b = x - b - a by omega, show x - a - c = x - c - a by omega] at *
    unfold IsMex3 at rule; grind (splits := 40)

/-- The reverse-mex equation at `x`. -/
def ReverseMexAt (G : Int → Nat) (a b c x : Int) : Prop := IsMex3 (G x) (G (x + a)) (G (x + b)) (G (x + c))
