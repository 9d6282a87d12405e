/-! ## The two counterexamples

The kernel does not evaluate `G0`, so each set has a table of values that it checks against the recurrence. -/

/-- A `table` that satisfies the mex recurrence below `size` equals `G0 S` there. -/
theorem G0_eq_table {S} {table : Nat → Nat} {size}
    (recurrence : ∀ x, x < size → table x = mex (S.filterMap fun s => if 0 < s ∧ s ≤ x then some (table (x - s)) else none))
    (x) (small : x < size) : G0 S x = table x := by
  rw [G0, recurrence x small]; congr 2; funext s; split
  · rw [G0_eq_table recurrence (x - s) (by omega)]
  · rfl
termination_by x

/-! ### {2, 4, 7} -/

theorem table_2_4_7 : ∀ x, x < 18 → G0 [2, 4, 7] x = expand [[0, 0, 1, 1, 2, 2, 0, 3]] [[1, 0, 2]] x :=
  G0_eq_table (by decide +kernel)

theorem repeats_2_4_7 : Repeats (G0 [2, 4, 7]) 8 3 :=
  repeats_of_window (by omega) (by omega) (by omega) (by omega) fun i small => by
    rw [table_2_4_7 _ (by omega), table_2_4_7 _ (by omega)]; revert i; decide +kernel

/-- Every multiple of 3 is a P-position of the loop, so dist(w) ≤ 3 and (a) holds. Reverse-mex fails at x = 3. -/
theorem EveryXCounterexample.proof : EveryXCounterexample := by
  refine ⟨fun q p loop w m _ _ ⟨_, _, least⟩ => ?_, fun reverseMex => ?_⟩
  · obtain ⟨j, low, high, divides⟩ : ∃ j : Nat, 1 ≤ j ∧ j ≤ 3 ∧ (3 : Int) ∣ 9 - (w - j * 2) := ⟨3 - w % 3, by omega⟩
    refine absurd ?_ (least j low (by omega))
    refine (extendLoop_outcome loop (start := 8) (r := 3) (x := 9) (by omega)
      (fun x large => by rw [IsP, IsP, repeats_2_4_7.2 x large]) (by omega) (by omega)).2 ?_
    rw [IsP, table_2_4_7 _ (by omega)]; decide +kernel
  · have := (mismatch_eq_zero_iff.1 (reverseMex 3 (by omega))).2.2.2.2.1
    simp (disch := omega) only [table_2_4_7] at this
    exact absurd this (by decide +kernel)

/-! ### {10, 19, 30} -/

/-- `G0 [10, 19, 30] x` for `x < 250`, at 2 bits per index. -/
def lookup_10_19_30 (x : Nat) : Nat :=
  (0x91111c4444911114444411112444471111244445111204447f1112a4445511200447ff112aa445551200047fff12aaa45555200007ffff2aaaa5555500000 >>> (2 * x)) % 4

theorem table_10_19_30 : ∀ x, x < 250 → G0 [10, 19, 30] x = lookup_10_19_30 x := G0_eq_table (by decide +kernel)

theorem repeats_10_19_30 : Repeats (G0 [10, 19, 30]) (162 + 1) 49 :=
  repeats_of_window (by omega) (by omega) (by omega) (by omega) fun i small => by
    rw [table_10_19_30 _ (by omega), table_10_19_30 _ (by omega)]; revert i; decide +kernel

/-- Condition (a) fails at `w = 4`, which has dist(w) = 4. -/
theorem PreperiodCounterexample.proof : PreperiodCounterexample := by
  have wrapped (z) (small : wrap 162 49 z < 250) := table_10_19_30 _ small
  refine ⟨by unfold NearAdditive; omega, ⟨by omega, by omega, by omega, repeats_10_19_30⟩, ?_, fun condition => ?_⟩
  · have table : ∀ x, x < 212 → 163 ≤ x → mismatch [10, 19, 30] lookup_10_19_30 x = 0 := by decide +kernel
    intro x; induction x using Nat.strongRecOn with | _ x ih =>
    intro large
    if small : x < 212 then
      have := table x small large
      rw [mismatch_eq_zero_iff] at this ⊢
      simpa (disch := omega) only [table_10_19_30] using this
    else
      obtain ⟨y, rfl⟩ : ∃ y, x = y + 49 := ⟨x - 49, by omega⟩
      have := ih y (by omega) (by omega)
      rw [mismatch_eq_zero_iff] at this ⊢
      simp only [Nat.add_right_comm y 49]
      rwa [repeats_10_19_30.2 _ (by omega), repeats_10_19_30.2 _ (by omega), repeats_10_19_30.2 _ (by omega),
        repeats_10_19_30.2 _ (by omega)]
  · have := (condition 162 49 repeats_10_19_30 4 2 (by rw [IsP, table_10_19_30 _ (by omega)]; decide +kernel) (by omega)
      ⟨by omega, by rw [IsP, wrapped _ (by decide +kernel)]; decide +kernel, fun j _ _ => by
        obtain rfl | rfl | rfl : j = 1 ∨ j = 2 ∨ j = 3 := by omega
        all_goals (rw [IsP, wrapped _ (by decide +kernel)]; decide +kernel)⟩).2
    rw [IsP, wrapped _ (by decide +kernel)] at this
    exact absurd this (by decide +kernel)
