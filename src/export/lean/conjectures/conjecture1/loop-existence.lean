/-! ## Every set has a loop

A window of `c` consecutive values determines all later values, and there are at most `4 ^ c` windows. -/

/-- The pigeonhole principle for an integer sequence in `[low, low + size)`. -/
theorem exists_duplicate (low : Int) (size : Nat) : ∀ sequence : Nat → Int,
    (∀ k, low ≤ sequence k ∧ sequence k < low + size) → ∃ i j, sequence (i + (j + 1)) = sequence i := by
  induction size with
  | zero => intro sequence h; have := h 0; omega
  | succ size ih =>
    intro sequence h
    by_cases found : ∃ i, sequence i = low + size
    · obtain ⟨i, first⟩ := found
      by_cases again : ∃ j, sequence (i + (j + 1)) = sequence i
      · exact ⟨i, again⟩
      · obtain ⟨k, j, equal⟩ := ih (fun k => sequence (i + (k + 1))) fun k => by
          have := h (i + (k + 1)); have := not_exists.1 again k; omega
        exact ⟨i + (k + 1), j, by rw [← equal]; congr 1; omega⟩
    · exact ih sequence fun k => by have := h k; have := not_exists.1 found k; omega

/-- The `length` values of `G` from `start` on, as the digits of a number in base 4. -/
def encodeWindow (G : Nat → Nat) (start : Nat) : Nat → Nat
  | 0 => 0
  | length + 1 => 4 * encodeWindow G start length + G (start + length)

theorem encodeWindow_lt {G} (bounded : ∀ x, G x ≤ 3) (start length) : encodeWindow G start length < 4 ^ length := by
  induction length with
  | zero => simp [encodeWindow]
  | succ n ih => have := bounded (start + n); rw [encodeWindow]; omega

theorem encodeWindow_injective {G x y} (bounded : ∀ x, G x ≤ 3) (length)
    (equal : encodeWindow G x length = encodeWindow G y length) (i) (small : i < length) : G (x + i) = G (y + i) := by
  induction length with
  | zero => omega
  | succ n ih =>
    have := bounded (x + n); have := bounded (y + n)
    simp only [encodeWindow] at equal
    if last : i = n then subst last; omega else exact ih (by omega) (by omega)

/-- If the `c` values from `q` on recur at `q + p`, then `p` is a period from `q` on. -/
theorem repeats_of_window {a b c q p : Nat} (ha : 0 < a) (hab : a < b) (hbc : b < c) (positive : 0 < p)
    (window : ∀ i, i < c → G0 [a, b, c] (q + p + i) = G0 [a, b, c] (q + i)) : Repeats (G0 [a, b, c]) q p := by
  refine ⟨positive, fun x => ?_⟩
  induction x using Nat.strongRecOn with | _ x ih =>
  intro large
  if small : x < q + c then
    obtain ⟨i, rfl⟩ := Nat.exists_eq_add_of_le large
    rw [Nat.add_right_comm, window i (by omega)]
  else
    have option (s) (low : 0 < s) (high : s ≤ c) : G0 [a, b, c] (x + p - s) = G0 [a, b, c] (x - s) := by
      rw [← ih (x - s) (by omega) (by omega)]; congr 1; omega
    rw [G0.eq_1 _ x, G0.eq_1 _ (x + p)]
    simp (disch := omega) only [List.filterMap, dif_pos, option]

theorem LoopExists.proof : LoopExists := by
  intro a b c ha hab hbc
  have bounded (x : Nat) : G0 [a, b, c] x ≤ 3 :=
    extendGrundy_natCast _ x ▸ ((isGrundy_extendGrundy ha hab hbc).recurrence x (by omega)).2.2.2.1
  obtain ⟨q, j, equal⟩ := exists_duplicate 0 (4 ^ c) (fun x => encodeWindow (G0 [a, b, c]) x c) fun x => by
    have := encodeWindow_lt bounded x c; omega
  have loop := repeats_of_window (q := q) (p := j + 1) ha hab hbc (by omega)
    (encodeWindow_injective bounded c (Int.ofNat_inj.1 equal))
  exact ⟨q, j + 1, ha, hab, hbc, loop.1, fun x _ => loop.2 x (by omega)⟩
