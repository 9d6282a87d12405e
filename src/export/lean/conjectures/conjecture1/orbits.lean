/-! ## Orbits of the shift map

`iterateInverse P (a + b) c` iterates the inverse of the shift map, which permutes the P-positions of a loop. -/

open Classical in
/-- The inverse of the shift map, iterated `k` times from `z`; `n` is `a + b`. -/
noncomputable def iterateInverse (P : Int → Prop) (n c z : Int) : Nat → Int
  | 0 => z
  | k + 1 => if P (iterateInverse P n c z k - n) then iterateInverse P n c z k - n else iterateInverse P n c z k - n + c

theorem iterateInverse_one (P : Int → Prop) (n c z) :
    (P (z - n) ∧ iterateInverse P n c z 1 = z - n) ∨ (¬ P (z - n) ∧ iterateInverse P n c z 1 = z - n + c) := by
  by_cases zero : P (z - n)
  · exact .inl ⟨zero, if_pos zero⟩
  · exact .inr ⟨zero, if_neg zero⟩

theorem iterateInverse_add (P n c z) (i j : Nat) :
    iterateInverse P n c z (i + j) = iterateInverse P n c (iterateInverse P n c z i) j := by
  induction j with
  | zero => rfl
  | succ j ih => rw [← Nat.add_assoc, iterateInverse, iterateInverse, ih]

theorem iterateInverse_translate {P : Int → Prop} {n c z offset} (periodic : ∀ x, P (x + offset) ↔ P x) (k) :
    iterateInverse P n c (z + offset) k = iterateInverse P n c z k + offset := by
  induction k with
  | zero => rfl
  | succ k ih => have := periodic (iterateInverse P n c z k - n); simp only [iterateInverse, ih]; grind

/-- Each step adds `c - n` modulo `c`. -/
theorem iterateInverse_dvd (P n c z) (k : Nat) : c ∣ iterateInverse P n c z k - (z + k * (c - n)) := by
  induction k with
  | zero => simp [iterateInverse]
  | succ k ih =>
    obtain ⟨j, equation⟩ := ih
    rw [iterateInverse]; split
    · exact ⟨j - 1, by grind⟩
    · exact ⟨j, by grind⟩

section
variable {P : Int → Prop} {a b c : Int} (forward : ForwardRule P a b c) (reverse : ReverseRule P a b c)
include forward reverse

/-- Every iterate of a P-position is a P-position. -/
theorem iterateInverse_outcome {z} (zero : P z) (k) : P (iterateInverse P (a + b) c z k) := by
  induction k with
  | zero => exact zero
  | succ k ih =>
    rw [iterateInverse]; generalize iterateInverse P (a + b) c z k = y at *
    have := (forward y).1 ih; have := (reverse (y - (a + b))).2; grind

omit reverse in
theorem inverse_step_ne {y z} (py : P y) (pz : P z) : y - (a + b) ≠ z - (a + b) + c := by
  have := (forward y).1 py; grind

theorem iterateInverse_injective {y z} (py : P y) (pz : P z) (k)
    (equal : iterateInverse P (a + b) c y k = iterateInverse P (a + b) c z k) : y = z := by
  induction k with
  | zero => exact equal
  | succ k ih =>
    have py := iterateInverse_outcome forward reverse py k
    have pz := iterateInverse_outcome forward reverse pz k
    have := inverse_step_ne forward py pz; have := inverse_step_ne forward pz py
    apply ih; simp only [iterateInverse] at equal; split at equal <;> split at equal <;> omega

omit forward reverse in
/-- The iteration preserves the order of indices that are congruent modulo `c`. -/
theorem iterateInverse_monotone {y z : Int} (j : Nat) (congruent : z = y + j * c) (k) :
    ∃ j : Nat, iterateInverse P (a + b) c z k = iterateInverse P (a + b) c y k + j * c := by
  induction k with
  | zero => exact ⟨j, congruent⟩
  | succ k ih =>
    obtain ⟨j, equation⟩ := ih
    rw [iterateInverse, iterateInverse, equation]
    generalize iterateInverse P (a + b) c y k = x
    cases j with
    | zero => exact ⟨0, by rw [show x + (0 : Nat) * c = x by omega]; omega⟩
    | succ j =>
      split <;> split
      · exact ⟨j + 1, by grind⟩
      · exact ⟨j, by grind⟩
      · exact ⟨j + 2, by grind⟩
      · exact ⟨j + 1, by grind⟩

end
