/-! ## The recurrence of P-positions, forward and backward -/

theorem mex_eq_zero {values : List Nat} : mex values = 0 ↔ 0 ∉ values := by
  rw [eq_comm, ← isMex_iff fun _ => Iff.rfl]; simp [IsMex]

/-- A P-position is a heap with no move to one. -/
theorem isP_iff {S x} : IsP S x ↔ ∀ s ∈ S, 0 < s → s ≤ x → ¬ IsP S (x - s) := by
  rw [IsP, G0, mex_eq_zero]; simp [IsP]

section
variable {a b q p : Nat} (ha : 0 < a) (hb : 0 < b)
include ha hb

theorem isP_forward (x) : IsP [a, b, a + b] (x + (a + b)) ↔
    ¬ IsP [a, b, a + b] (x + b) ∧ ¬ IsP [a, b, a + b] (x + a) ∧ ¬ IsP [a, b, a + b] x := by
  rw [isP_iff (x := x + (a + b))]
  simp only [List.forall_mem_cons, show x + (a + b) - a = x + b by omega, show x + (a + b) - b = x + a by omega]
  grind

/-- The recurrence is reversible, because the third move is the sum of the other two. -/
theorem isP_backward (x) : IsP [a, b, a + b] x ↔
    ¬ IsP [a, b, a + b] (x + a) ∧ ¬ IsP [a, b, a + b] (x + b) ∧ ¬ IsP [a, b, a + b] (x + (a + b)) := by
  have hmoveA := fun h => (isP_iff (S := [a, b, a + b]) (x := x + a)).1 h a (by simp) ha (by omega)
  have hmoveB := fun h => (isP_iff (S := [a, b, a + b]) (x := x + b)).1 h b (by simp) hb (by omega)
  have := isP_forward ha hb x
  rw [Nat.add_sub_cancel] at hmoveA hmoveB
  grind

/-- The outcomes have pre-period 0. -/
theorem outcomes_repeat (hloop : Repeats (G0 [a, b, a + b]) q p) (x) :
    IsP [a, b, a + b] (x + p) = IsP [a, b, a + b] x :=
  periodic_of_reverse_recurrence (c := a + b) ha hb (by omega)
    (fun x y hmoveA hmoveB hmoveSum => by rw [isP_backward ha hb x, isP_backward ha hb y, hmoveA, hmoveB, hmoveSum])
    (fun x hge => by rw [IsP, IsP, hloop.2 x hge]) x

end

/-! ## The outcomes, extended to all integers -/

section
variable {a b q p : Nat} (ha : 0 < a) (hb : 0 < b) (hloop : Repeats (G0 [a, b, a + b]) (q + 1) p)
include ha hb hloop

theorem outcome_wrap {x : Nat} {z : Int} (hsame : (p : Int) ∣ x - z) :
    IsP [a, b, a + b] (wrap q p z) ↔ IsP [a, b, a + b] x :=
  Eq.to_iff (eq_of_period_dvd (q := 0) (fun x _ => outcomes_repeat ha hb hloop x) (by omega) (by omega)
    (cast (congrArg ((p : Int) ∣ ·) (by omega)) (Int.dvd_sub (wrap_dvd (q := q) hloop.1 z) hsame)))

/-- Under `wrap`, every integer satisfies the recurrence of P-positions. -/
theorem isP_wrap (z : Int) : IsP [a, b, a + b] (wrap q p z) ↔ ¬ IsP [a, b, a + b] (wrap q p (z - a)) ∧
    ¬ IsP [a, b, a + b] (wrap q p (z - b)) ∧ ¬ IsP [a, b, a + b] (wrap q p (z - a - b)) := by
  have hshift (s : Nat) (y : Int) (h : z - a - b + s = y) :=
    outcome_wrap ha hb hloop (x := wrap q p (z - a - b) + s) (z := y)
      (cast (congrArg ((p : Int) ∣ ·) (by omega)) (wrap_dvd (q := q) hloop.1 (z - a - b)))
  rw [hshift (a + b) z (by omega), hshift b (z - a) (by omega), hshift a (z - b) (by omega), isP_forward ha hb]

end

/-! ## The induction -/

/-- If `P u`, and `¬ P (u + k * a)` for 0 < k < 2m, then `P (u + 2 * j * a + b)` for 0 < j < m. -/
theorem isP_of_gap {P : Int → Prop} {a b u : Int} {m : Nat}
    (hrule : ∀ z, P z ↔ ¬ P (z - a) ∧ ¬ P (z - b) ∧ ¬ P (z - a - b)) (hstart : P u)
    (hgap : ∀ k : Nat, 0 < k → k < 2 * m → ¬ P (u + k * a)) (j : Nat) (hlow : 0 < j) (hhigh : j < m) :
    P (u + 2 * j * a + b) := by
  induction j with
  | zero => omega
  | succ j ih =>
    refine (hrule _).2 ⟨fun hthird => ?_, fun h => ?_, fun h => ?_⟩
    · obtain ⟨hmoveA, -, hmoveSum⟩ := (hrule _).1 hthird
      if hzero : j = 0 then exact hmoveSum (cast (congrArg P (by grind)) hstart)
      else exact hmoveA (cast (congrArg P (by grind)) (ih (by omega) (by omega)))
    · exact hgap (2 * j + 2) (by omega) (by omega) (cast (congrArg P (by grind)) h)
    · exact hgap (2 * j + 1) (by omega) (by omega) (cast (congrArg P (by grind)) h)

theorem Conjecture2.proof : Conjecture2 := by
  intro a b ha hlt q p hloop w m hP hlarge ⟨_, hstart, hmin⟩
  have hb : 0 < b := by omega
  let P z := IsP [a, b, a + b] (wrap q p z)
  have hrule : ∀ z, P z ↔ ¬ P (z - a) ∧ ¬ P (z - b) ∧ ¬ P (z - a - b) := isP_wrap ha hb hloop
  have hself : P w := (outcome_wrap ha hb hloop (by simp)).2 hP
  refine ⟨fun h => ((hrule _).1 h).2.1 (cast (congrArg P (by omega)) hself), ?_⟩
  obtain ⟨j, rfl⟩ : ∃ j, m = j + 1 := ⟨m - 1, by omega⟩
  refine cast (congrArg P (by grind)) (isP_of_gap (m := j + 1) hrule hstart ?_ j (by omega) (by omega))
  intro k hlow hhigh h
  refine hmin (2 * (j + 1) - k) (by omega) (by omega) (cast (congrArg P ?_) h)
  rw [Int.natCast_sub (by omega)]; grind
