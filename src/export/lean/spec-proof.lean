/-! ## `mex` is the least missing number, and the recurrences have one solution -/

theorem IsMex.unique {P m k} (hm : IsMex P m) (hk : IsMex P k) : m = k := by
  rcases Nat.lt_trichotomy m k with hlt | heq | hgt
  · exact absurd (hk.2 m hlt) hm.1
  · exact heq
  · exact absurd (hm.2 k hgt) hk.1

/-- The pigeonhole principle. -/
theorem le_length_of_forall_mem : ∀ (n : Nat) (values : List Nat), (∀ j < n, j ∈ values) → n ≤ values.length
  | 0, _, _ => Nat.zero_le _
  | n + 1, values, hall => by
    have hlast := hall n (by omega)
    have := le_length_of_forall_mem n (values.erase n) fun j hlt =>
      (List.mem_erase_of_ne (by omega)).2 (hall j (by omega))
    have := List.length_erase_of_mem hlast
    have := List.length_pos_of_mem hlast
    omega

theorem mex.search_spec (values : List Nat) : ∀ remaining k,
    (∀ j, k ≤ j → j < mex.search values remaining k → j ∈ values) ∧
    (mex.search values remaining k ∉ values ∨ mex.search values remaining k = k + remaining)
  | 0, k => by simp [mex.search]; omega
  | remaining + 1, k => by
    have := mex.search_spec values remaining (k + 1)
    rw [mex.search]; split <;> grind

theorem MexSpec.proof : MexSpec := fun values => by
  have ⟨hbelow, hresult⟩ := mex.search_spec values values.length 0
  refine ⟨fun hmem => ?_, fun j hlt => hbelow j (by omega) hlt⟩
  rcases hresult with hmissing | hexhausted
  · exact hmissing hmem
  · have := le_length_of_forall_mem (values.length + 1) values fun j hlt => by
      by_cases hlast : j = values.length
      · rw [mex, hexhausted] at hmem; simpa [hlast] using hmem
      · exact hbelow j (by omega) (by omega)
    omega

theorem isMex_iff {P : Nat → Prop} {values m} (hsame : ∀ v, v ∈ values ↔ P v) : IsMex P m ↔ m = mex values := by
  obtain rfl : (· ∈ values) = P := funext fun v => propext (hsame v)
  exact ⟨(·.unique (MexSpec.proof values)), (· ▸ MexSpec.proof values)⟩

theorem mem_options_iff {S : List Nat} {g G : Nat → Nat} {x} (ih : ∀ y < x, g y = G y) (v) :
    v ∈ (S.filterMap fun s => if _hlegal : 0 < s ∧ s ≤ x then some (G (x - s)) else none) ↔
      ∃ s ∈ S, (0 < s ∧ s ≤ x) ∧ g (x - s) = v := by
  rw [List.mem_filterMap]
  refine exists_congr fun s => and_congr_right fun _ => ?_
  by_cases hlegal : 0 < s ∧ s ≤ x
  · simp [hlegal, ih (x - s) (by omega)]
  · simp [hlegal]

/-- If the recurrence `R` determines each value of `g` from the earlier ones, `G` is its unique solution. -/
theorem recurrence_iff {R : Nat → Prop} {g G : Nat → Nat}
    (hstep : ∀ x, (∀ y < x, g y = G y) → (R x ↔ g x = G x)) : (∀ x, R x) ↔ g = G := by
  refine ⟨fun hR => funext fun x => ?_, fun hsame x => (hstep x fun y _ => congrFun hsame y).2 (congrFun hsame x)⟩
  induction x using Nat.strongRecOn with | ind x ih => exact (hstep x ih).1 (hR x)

theorem GrundySpec.proof : GrundySpec := fun canPass S g => by
  refine ⟨recurrence_iff fun x ih => ?_, recurrence_iff fun x ih => ?_⟩
  · rw [G0]; exact isMex_iff (mem_options_iff ih)
  · rw [G1]; refine isMex_iff fun v => ?_
    rw [List.mem_append, mem_options_iff ih]; simp
