/-! ## Gaps

A *gap* of length `m` is a pair of P-positions `u` and `u + m * a` with no P-position `u + k * a` between
them; so `m` is dist(u + m * a). The heap `u + k * a` has the *gap index* `k`. The gap is *straight* with
the move `s` at a heap `x` of gap index 2 to `m - 2` if `x - s` and `x + s` are P-positions.
In this section, `s` and `t` are the moves `b` and `c` in either order. -/

/-- `G` satisfies the mex recurrence, Ferguson's lemma and `ReverseRule` at every integer. -/
structure IsExtendedLoop (G : Int → Nat) (a b c : Int) : Prop where
  recurrence : ∀ x, IsMex3 (G x) (G (x - a)) (G (x - b)) (G (x - c))
  ferguson : ∀ x, G x = 1 ↔ G (x - a) = 0
  reverse : ReverseRule (G · = 0) a b c

theorem forwardRule_of_recurrence {G : Int → Nat} {a b c : Int}
    (recurrence : ∀ x, IsMex3 (G x) (G (x - a)) (G (x - b)) (G (x - c))) : ForwardRule (G · = 0) a b c :=
  fun x => by have := recurrence x; unfold IsMex3 at this; grind

theorem IsExtendedLoop.forward {G a b c} (loop : IsExtendedLoop G a b c) : ForwardRule (G · = 0) a b c :=
  forwardRule_of_recurrence loop.recurrence

theorem IsExtendedLoop.swap {G a b c} (loop : IsExtendedLoop G a b c) : IsExtendedLoop G a c b :=
  ⟨fun x => by have := loop.recurrence x; unfold IsMex3 at *; grind, loop.ferguson, loop.reverse.swap⟩

/-- `k` is the least natural number with `P (x - k * a)`. -/
def HasGapIndex (P : Int → Prop) (a x : Int) : Nat → Prop
  | 0 => P x
  | k + 1 => ¬ P x ∧ HasGapIndex P a (x - a) k

theorem hasGapIndex_iff {P a} (k : Nat) : ∀ x, HasGapIndex P a x k ↔ P (x - k * a) ∧ ∀ j : Nat, j < k → ¬ P (x - j * a) := by
  induction k with
  | zero => simp [HasGapIndex]
  | succ k ih =>
    intro x
    have shift (j : Nat) : x - (j + 1 : Nat) * a = x - a - j * a := by grind
    rw [HasGapIndex, ih, Nat.forall_lt_succ_left]; simp only [shift]; simp; grind

theorem hasGapIndex_exists {P a} (n : Nat) : ∀ x, P (x - n * a) → ∃ k, HasGapIndex P a x k := by
  induction n with
  | zero => exact fun x h => ⟨0, by simpa [HasGapIndex] using h⟩
  | succ n ih =>
    intro x h
    by_cases zero : P x
    · exact ⟨0, zero⟩
    · obtain ⟨k, index⟩ := ih (x - a) (cast (congrArg P (by grind)) h)
      exact ⟨k + 1, zero, index⟩

/-- Both `x - s` and `x + s` are P-positions. -/
def IsStraight (P : Int → Prop) (s x : Int) : Prop := P (x - s) ∧ P (x + s)

section
variable {P : Int → Prop} {a s t : Int} (forward : ForwardRule P a s t) (reverse : ReverseRule P a s t)
include forward reverse

/-- At gap index 2: if neither `x - t` nor `x - t - a` is a P-position, the gap is straight with `s` at `x`. -/
theorem straight_of_entry {x} (_start : P (x - a - a)) (h1 : ¬ P (x - a)) (h2 : ¬ P x)
    (h3 : ¬ P (x - t)) (h4 : ¬ P (x - t - a)) : ¬ P (x + a) ∧ IsStraight P s x := by
  have inLetter : P (x - s) := by have := forward x; grind
  have h5 : P (x - t - a + s) := by have := reverse (x - t - a); grind
  have h6 : ¬ P (x - a + s) := by have := reverse (x - t - a + s); grind
  have h7 : ¬ P (x - t + s) := by have := reverse (x - t - a + s); grind
  have h8 : P (x - t + a) := by have := reverse (x - t); grind
  have h9 : ¬ P (x + a) := by have := reverse (x - t + a); grind
  have h10 : P (x - a + t) := by have := reverse (x - a); grind
  have h11 : ¬ P (x + t) := by have := reverse (x - a + t); grind
  exact ⟨h9, inLetter, by have := reverse x; grind⟩

/-- The converse of `straight_of_entry`. -/
theorem entry_of_straight {x} (start : P (x - a - a)) (h1 : ¬ P (x - a)) (h2 : ¬ P (x + a))
    (straight : IsStraight P s x) : ¬ P (x - t) ∧ ¬ P (x - t - a) := by
  obtain ⟨inLetter, outLetter⟩ := straight
  have h0 : ¬ P x := by have := forward x; grind
  have h3 : ¬ P (x - a + s) := by have := forward (x + s); grind
  have h4 : ¬ P (x - a - a + s) := by have := reverse (x - a - a); grind
  have h5 : P (x - a + s - t) := by have := forward (x - a + s); grind
  have h6 : ¬ P (x + a - s) := by have := reverse (x - s); grind
  have h7 : P (x + a - t) := by have := forward (x + a); grind
  have := forward (x - a + s - t); have := forward (x + a - t); grind

/-- In a straight gap, the moves `s` and `t` alternate between adjacent gap indices. -/
theorem straight_succ {x} (h1 : ¬ P (x + a)) (h2 : ¬ P (x + a + a)) (straight : IsStraight P s x) :
    IsStraight P t (x + a) := by
  unfold IsStraight at *
  have := forward x; have := forward (x + a); have := reverse (x + a); have := reverse (x - s); have := reverse (x + s)
  grind (splits := 40)

theorem straight_pred {x} (h1 : ¬ P (x - a)) (h2 : ¬ P (x - a - a)) (straight : IsStraight P s x) :
    IsStraight P t (x - a) := by
  unfold IsStraight at *
  have := forward x; have := forward (x - a); have := reverse (x - a); have := forward (x - s); have := forward (x + s)
  grind (splits := 40)

/-- The reflection `x ↦ -x` preserves both rules. -/
theorem reflect_rules : ForwardRule (fun x => P (-x)) a s t ∧ ReverseRule (fun x => P (-x)) a s t :=
  ⟨fun x => by have := reverse (-x); grind, fun x => by have := forward (-x); grind⟩

/-- At the last gap index: if neither `x + t` nor `x + t - a` is a P-position, the gap is straight with
`s` at `x - a`. This is the reflection of `straight_of_entry`. -/
theorem straight_of_exit {x} (stop : P (x + a)) (h1 : ¬ P x) (h2 : ¬ P (x - a))
    (h3 : ¬ P (x + t)) (h4 : ¬ P (x + t - a)) : ¬ P (x - a - a) ∧ IsStraight P s (x - a) := by
  have ⟨f, r⟩ := reflect_rules forward reverse
  have := straight_of_entry f r (x := a - x) (by grind) (by grind) (by grind) (by grind) (by grind)
  unfold IsStraight at *; grind

/-- The converse of `straight_of_exit`. -/
theorem exit_of_straight {x} (stop : P (x + a)) (h1 : ¬ P x) (h2 : ¬ P (x - a - a))
    (straight : IsStraight P s (x - a)) : ¬ P (x + t) ∧ ¬ P (x + t - a) := by
  have ⟨f, r⟩ := reflect_rules forward reverse
  unfold IsStraight at straight
  have := entry_of_straight f r (x := a - x) (by grind) (by grind) (by grind) (by unfold IsStraight; grind)
  grind

end
