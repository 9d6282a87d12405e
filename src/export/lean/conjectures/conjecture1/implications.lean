/-! ## Statements 1 to 3 -/

theorem Sufficiency.proof : Sufficiency := by
  intro a b c q p ⟨ha, hab, hbc, loop⟩ condition
  refine (reverseMexAt_iff_mismatch loop).1 ((isExtendedLoop_extendLoop ha hab hbc loop).reverseMexAt_of_gapCondition
    (fun x zero => hasGapIndex_exists (p - 1) x ?_) (gapCondition_of_conditionAAt loop condition))
  have := loop.1
  exact (periodic_of_dvd (P := (extendLoop [a, b, c] q p · = 0)) (extendLoop_periodic loop)
    ⟨a, by rw [Int.natCast_sub (by omega)]; grind⟩).1 zero

section
variable {a b c q p : Nat} (ha : 0 < a) (hab : a < b) (hbc : b < c) (loop : Repeats (G0 [a, b, c]) (q + 1) p)
include ha hab hbc loop

/-- A bad gap on the loop implies `NearAdditive a b c`. The hypothesis `entry` excludes `c = a + b`. -/
theorem nearAdditive_of_pattern {e} (pattern : HasPattern (extendLoop [a, b, c] q p · = 0) c a b e)
    (entry : extendLoop [a, b, c] q p (e - b - a) ≠ 0) : NearAdditive a b c := by
  have extended := isExtendedLoop_extendLoop ha hab hbc loop
  obtain ⟨y, _, equal⟩ := extendLoop_window loop e c
  have := bounds_of_pattern (isGrundy_extendGrundy ha hab hbc).isOutcome (by omega) (by omega) (by omega) y (by
    simp only [HasPattern, Int.add_sub_assoc] at pattern ⊢
    rwa [equal _ (by omega), equal _ (by omega), equal _ (by omega)] at pattern)
  have start := (pattern_outcomes_loop extended.forward pattern).2.2.2
  have : c ≠ a + b := fun _ => entry (by rw [← start]; congr 1; omega)
  unfold NearAdditive; omega

/-- If the outcomes have a period `r` from 0 on, reverse-mex on the loop implies condition (a) at every `w`. -/
theorem conditionAAt_of_no_preperiod {r} (outcomes : OutcomesRepeat [a, b, c] 0 r)
    (reverseMex : ReverseMexFrom a b c (q + 1)) (w) : ConditionAAt a b c q p w := by
  have extended := isExtendedLoop_extendLoop ha hab hbc loop
  have agree (x : Nat) : extendLoop [a, b, c] q p x = 0 ↔ IsP [a, b, c] x :=
    extendLoop_outcome loop outcomes.1 outcomes.2 (by omega) (by simp)
  refine conditionAAt_of_gapCondition (extended.gapCondition_of_reverseMexAt
    ((reverseMexAt_iff_mismatch loop).2 reverseMex) fun ⟨e, pattern, entry⟩ => ?_) w (agree w).2
  obtain ⟨_, _, _, _⟩ := nearAdditive_of_pattern ha hab hbc loop pattern entry
  have translate {y z : Int} (h : wrap q p e - e = z - y) :=
    periodic_of_dvd (P := (extendLoop [a, b, c] q p · = 0)) (extendLoop_periodic loop) (h ▸ wrap_dvd (q := q) loop.1 e)
  refine pattern_absent_of_no_preperiod extended.forward extended.reverse (isGrundy_extendGrundy ha hab hbc).isOutcome
    (by omega) (by omega) (by omega) loop.1 (extendLoop_periodic loop) (fun x h => ?_) (by omega) (by omega)
    (wrap q p e) (by omega)
    ⟨(translate (by omega)).2 pattern.1, (translate (by omega)).2 pattern.2.1, (translate (by omega)).2 pattern.2.2⟩
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le h
  rw [extendGrundy_natCast]; exact agree x

omit ha hab hbc in
/-- A period `r` of the outcomes from `start` on is a period of the loop's outcomes at every integer. -/
theorem extendLoop_outcome_period {start r} (outcomes : OutcomesRepeat [a, b, c] start r) (z : Int) :
    extendLoop [a, b, c] q p (z + r) = 0 ↔ extendLoop [a, b, c] q p z = 0 := by
  obtain ⟨positive, periodic⟩ := outcomes
  have bound := wrap_lower_bound start r z
  have congruent := wrap_dvd (q := start) positive z
  rw [extendLoop_outcome loop positive periodic (by omega) congruent,
    extendLoop_outcome loop positive periodic (x := wrap start r z) (by omega)
      (cast (congrArg ((r : Int) ∣ ·) (by omega)) (Int.dvd_sub congruent (Int.dvd_refl _)))]

end

theorem Necessity.proof : Necessity := by
  intro a b c q p ⟨ha, hab, hbc, loop⟩ covered reverseMex w large
  have extended := isExtendedLoop_extendLoop ha hab hbc loop
  have of_no_pattern (noPattern) : ConditionAAt a b c q p w :=
    conditionAAt_of_gapCondition (extended.gapCondition_of_reverseMexAt ((reverseMexAt_iff_mismatch loop).2 reverseMex) noPattern)
      w fun zero => by rwa [extendLoop_natCast loop large]
  obtain notNearAdditive | ⟨r, outcomes⟩ | ⟨start, r, outcomes, divides⟩ := covered
  · exact of_no_pattern fun ⟨_, pattern, entry⟩ => notNearAdditive (nearAdditive_of_pattern ha hab hbc loop pattern entry)
  · exact conditionAAt_of_no_preperiod ha hab hbc loop outcomes reverseMex w
  · exact of_no_pattern fun ⟨e, pattern, _⟩ =>
      pattern_absent_of_period extended.forward (extendLoop_outcome_period loop outcomes) (by exact_mod_cast divides) e pattern

theorem EveryXNecessity.proof : EveryXNecessity := fun _ _ _ ha hab hbc reverseMex _ _ loop =>
  conditionAAt_of_no_preperiod ha hab hbc loop
    ⟨loop.1, fun x _ => by rw [IsP, IsP, reverseMex.periodic ⟨ha, hab, hbc, loop⟩]⟩ fun x _ => reverseMex x (by omega)
