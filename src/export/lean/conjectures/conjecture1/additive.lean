/-! ## Statement 4: the additive sets, with c = a + b

No successor `x + s` has the value `G x`, so it suffices to find each smaller value among the successors. -/

/-- No `x` of value 3 has P-positions at `x - c` and `x + b`, because `x - 2 * a` would be a smaller one. -/
theorem additive_no_three_between_zeros {G a b} (game : IsGrundy G a b (a + b)) (ha : 0 < a) (hab : a < b) :
    ∀ x, ¬ (G x = 3 ∧ G (x - (a + b)) = 0 ∧ G (x + b) = 0) := by
  have ferguson := game.eq_one_iff ha hab (by omega)
  have outcome := game.isOutcome
  apply int_strong_induction
  · intro x h; rw [game.sentinel x h]; omega
  · intro x h ih ⟨value, lower, upper⟩
    have nonneg : 0 ≤ x - (a + b) := ((outcome _).1 lower).1
    have h1 : G (x - b) = 1 := (ferguson _).2 (by rw [← lower]; congr 1; omega)
    have h2 : G (x - a) = 2 := by have := game.recurrence x h; unfold IsMex3 at this; grind
    have rule := game.recurrence (x - a) (by omega)
    unfold IsMex3 at rule
    have h3 : G (x - a - a) ≠ 0 := by have := ferguson (x - a); omega
    have h4 : G (x + b - a) ≠ 0 := ((outcome _).1 upper).2.1
    have h5 : G (x - a - a + b) = 0 := by have := outcome (x + b - a); grind
    have h6 : G (x - a - a) ≠ 1 := by
      have := ferguson (x - a - a); have := outcome (x - a - a + b); grind
    have h7 : G (x - a - a) = 3 := by
      have := (game.recurrence (x - a - a) (by omega)).2.2.2.1; omega
    have h8 : G (x - a - (a + b)) = 1 := by grind
    have h9 : G (x - a - a - (a + b)) = 0 := by have := ferguson (x - a - (a + b)); grind
    exact ih (x - a - a) (by omega) ⟨h7, h9, h5⟩

/-- Reverse-mex holds at every `x ≥ 0`. -/
theorem additive_reverseMexAt {G a b} (game : IsGrundy G a b (a + b)) (ha : 0 < a) (hab : a < b)
    (x) (h : 0 ≤ x) : ReverseMexAt G a b (a + b) x := by
  have ferguson := game.eq_one_iff ha hab (by omega)
  have outcome := game.isOutcome
  have rule := game.recurrence x h
  have ruleA := game.recurrence (x + a) (by omega)
  have ruleB := game.recurrence (x + b) (by omega)
  have ruleC := game.recurrence (x + (a + b)) (by omega)
  rw [Int.add_sub_cancel] at ruleA ruleB ruleC
  rw [show x + (a + b) - a = x + b by omega, show x + (a + b) - b = x + a by omega] at ruleC
  have fergusonA : G (x + a) = 1 ↔ G x = 0 := by simpa using ferguson (x + a)
  have fergusonC : G (x + (a + b)) = 1 ↔ G (x + b) = 0 := by rw [ferguson, show x + (a + b) - a = x + b by omega]
  have cases : 2 ≤ G x → G (x + b - a) = 0 ∨ G (x + b) = 0 := by
    have := outcome (x + b); have := ferguson x; grind
  have fergusonB := ferguson (x + b)
  refine ⟨ruleA.1.symm, ruleB.2.1.symm, ruleC.2.2.1.symm, rule.2.2.2.1, ?_, by grind, fun three => ?_⟩
  · have := ruleC.2.2.2.2.1; omega
  · have := additive_no_three_between_zeros game ha hab x
    have := rule.2.2.2.1; have := rule.2.2.2.2.1; have := ferguson x
    have := ruleA.1; have := ruleA.2.2.2.1; have := ruleC.2.2.1; have := ruleC.2.2.2.1; have := ruleC.2.1
    have := ruleA.2.2.1
    rw [show x + a - (a + b) = x - b by omega] at this
    clear rule ruleA ruleB ruleC ferguson outcome
    grind (splits := 40)

/-- If reverse-mex holds at every `x`, a period `p` from `q` on is a period from 0 on. -/
theorem ReverseMexFrom.periodic {a b c q p} (reverseMex : ReverseMexFrom a b c 0) (hasLoop : HasLoop a b c q p) :
    ∀ x, G0 [a, b, c] (x + p) = G0 [a, b, c] x := by
  obtain ⟨ha, hab, hbc, loop⟩ := hasLoop
  have equation (x) : G0 [a, b, c] x = mex [G0 [a, b, c] (x + a), G0 [a, b, c] (x + b), G0 [a, b, c] (x + c)] := by
    simpa [mismatch] using reverseMex x (by omega)
  exact periodic_of_reverse_recurrence (b := b) (c := c) ha (by omega) (by omega)
    (fun x y equalA equalB equalC => by rw [equation x, equation y, equalA, equalB, equalC]) loop.2

theorem AdditiveReverseMex.proof : AdditiveReverseMex := by
  intro a b ha hab
  have reverseMex : ReverseMexFrom a b (a + b) 0 := fun x _ => by
    have := additive_reverseMexAt (isGrundy_extendGrundy (c := a + b) ha hab (by omega)) (by omega) (by omega) x (by omega)
    simp only [ReverseMexAt, ← Int.natCast_add, extendGrundy_natCast] at this
    exact mismatch_eq_zero_iff.2 this
  obtain ⟨q, p, hasLoop⟩ := LoopExists.proof a b (a + b) ha hab (by omega)
  exact ⟨reverseMex, p, hasLoop.2.2.2.1, fun x _ => reverseMex.periodic hasLoop x⟩
