/-! ## Periodic sequences, and `wrap` -/

theorem wrap_lower_bound (q p z) : q + 1 ≤ wrap q p z := by unfold wrap; split <;> omega

/-- `wrap q p z` is congruent to `z` modulo `p`. -/
theorem wrap_dvd {q p : Nat} (positive : 0 < p) (z) : (p : Int) ∣ wrap q p z - z := by
  have := Int.emod_nonneg (z - (q + 1)) (b := p) (by omega)
  unfold wrap; split
  · exact ⟨0, by omega⟩
  · have := Int.emod_def (z - (q + 1)) p
    exact ⟨-((z - (q + 1)) / p), by rw [Int.mul_neg]; omega⟩

/-- If `F` has the period `p` from `q` on, it is equal at indices from `q` on that are congruent modulo `p`. -/
theorem eq_of_period_dvd {α} {F : Nat → α} {q p : Nat} (loop : ∀ x, q ≤ x → F (x + p) = F x) {x y : Nat}
    (hx : q ≤ x) (hy : q ≤ y) (divides : (p : Int) ∣ y - x) : F y = F x := by
  have multiple (x) (h : q ≤ x) (n) : F (x + p * n) = F x := by
    induction n with
    | zero => rfl
    | succ n ih => rw [Nat.mul_succ, ← Nat.add_assoc, loop _ (by omega), ih]
  obtain ⟨k, equation⟩ := divides
  obtain ⟨n, rfl | rfl⟩ := Int.eq_nat_or_neg k
  · rw [← multiple x hx n]; congr 1; grind
  · rw [← multiple y hy n]; congr 1; grind

/-- If `F (x + a)`, `F (x + b)` and `F (x + c)` determine `F x`, a period from `q` on is a period from 0 on. -/
theorem periodic_of_reverse_recurrence {α} {F : Nat → α} {a b c q p : Nat} (ha : 0 < a) (hb : 0 < b) (hc : 0 < c)
    (reverse : ∀ x y, F (x + a) = F (y + a) → F (x + b) = F (y + b) → F (x + c) = F (y + c) → F x = F y)
    (loop : ∀ x, q ≤ x → F (x + p) = F x) (x) : F (x + p) = F x := by
  if inLoop : q ≤ x then exact loop x inLoop else
  have successor (s) (_ : 0 < s) : F (x + p + s) = F (x + s) := by
    rw [Nat.add_right_comm]; exact periodic_of_reverse_recurrence ha hb hc reverse loop (x + s)
  exact reverse _ _ (successor a ha) (successor b hb) (successor c hc)
termination_by q - x
