/-! ## Reverse-mex and condition (a), in terms of gaps

Reverse-mex holds on the loop iff every gap of even length `m ≥ 4` is straight. Condition (a) holds iff
every such gap is straight with the move `b` at its even indices. So (a) implies reverse-mex, and the
converse fails only at a *bad gap*: one of even length that is straight with `c` at its even indices. -/

/-- At gap index `k + 2`, the value is `2 + k % 2` unless the gap is straight. -/
theorem IsExtendedLoop.value_or_straight {G a b c} (loop : IsExtendedLoop G a b c) (k : Nat) : ∀ x, HasGapIndex (G · = 0) a x (k + 2) →
    G x = 2 + k % 2 ∨ (G (x + a) ≠ 0 ∧ (IsStraight (G · = 0) b x ∨ IsStraight (G · = 0) c x)) ∨
      (G (x + a) = 0 ∧ G (x - a - a) ≠ 0 ∧ (IsStraight (G · = 0) b (x - a) ∨ IsStraight (G · = 0) c (x - a))) := by
  induction k with
  | zero =>
    intro x ⟨h2, h1, start⟩
    have entryC := straight_of_entry loop.forward loop.reverse start h1 h2
    have entryB := straight_of_entry loop.swap.forward loop.swap.reverse start h1 h2
    have rule := loop.recurrence x
    have := loop.ferguson x; have := loop.ferguson (x - a); have := loop.ferguson (x - b); have := loop.ferguson (x - c)
    have := rule.2.2.2.1; have := rule.2.2.2.2.2.2
    simp only [HasGapIndex] at start
    clear rule; grind (splits := 40)
  | succ k ih =>
    intro x ⟨h0, index⟩
    have ⟨h1, h2, _⟩ := index
    have previous := ih _ index
    rw [Int.sub_add_cancel] at previous
    rcases previous with value | ⟨_, straight⟩ | ⟨zero, _⟩
    · left
      have rule := loop.recurrence x
      have := loop.ferguson x; have := loop.ferguson (x - b); have := loop.ferguson (x - c)
      have inLetter : G (x - b - a) = 0 ∨ G (x - c - a) = 0 := by have := loop.forward (x - a); grind
      have inNext : G (x - b) = 0 ∨ G (x - c) = 0 := by have := loop.forward x; grind
      have := rule.1; have := rule.2.2.2.1; have := rule.2.2.2.2.2.2
      clear rule ih; grind (splits := 40)
    · have := straight_succ loop.forward loop.reverse (x := x - a)
      have := straight_succ loop.swap.forward loop.swap.reverse (x := x - a)
      simp only [Int.sub_add_cancel] at *
      clear ih; grind (splits := 40)
    · exact absurd zero h0

/-- Reverse-mex holds at `x` unless `G x = 3` and no successor has a value of 2 or more. -/
theorem IsExtendedLoop.reverseMexAt_iff {G a b c} (loop : IsExtendedLoop G a b c) (x) :
    ReverseMexAt G a b c x ↔ (G x = 3 → 2 ≤ G (x + a) ∨ 2 ≤ G (x + b) ∨ 2 ≤ G (x + c)) := by
  have ruleA := loop.recurrence (x + a); have ruleB := loop.recurrence (x + b); have ruleC := loop.recurrence (x + c)
  rw [Int.add_sub_cancel] at ruleA ruleB ruleC
  have bound := (loop.recurrence x).2.2.2.1
  refine ⟨fun h three => by have := h.2.2.2.2.2.2; omega, fun h =>
    ⟨ruleA.1.symm, ruleB.2.1.symm, ruleC.2.2.1.symm, bound, ?_, ?_, ?_⟩⟩
  · have := loop.reverse x; grind
  · have := loop.reverse (x - a); have := loop.ferguson x; have := loop.ferguson (x + b); have := loop.ferguson (x + c)
    clear h; grind (splits := 40)
  · have := ruleA.1; have := ruleB.2.1; have := ruleC.2.2.1
    have := ruleA.2.2.2.1; have := ruleB.2.2.2.1; have := ruleC.2.2.2.1
    omega

/-- Condition (a) for an outcome predicate on the integers; `x + a` is the paper's `w`. -/
def GapCondition (P : Int → Prop) (a c : Int) : Prop :=
  ∀ x j, P (x + a) → HasGapIndex P a x (2 * j + 3) → ¬ P (x + c) ∧ P (x + c - a - a)

/-- Condition (a) implies reverse-mex, if every `x` with a P-position at `x + a` has a gap index. -/
theorem IsExtendedLoop.reverseMexAt_of_gapCondition {G a b c} (loop : IsExtendedLoop G a b c)
    (indexed : ∀ x, G (x + a) = 0 → ∃ k, HasGapIndex (G · = 0) a x k) (condition : GapCondition (G · = 0) a c) (x) :
    ReverseMexAt G a b c x := by
  refine (loop.reverseMexAt_iff x).2 fun three => ?_
  have := loop.ferguson x; have := loop.ferguson (x + b); have := loop.ferguson (x + c)
  if stop : G (x + a) = 0 then
    obtain ⟨k, index⟩ := indexed x stop
    match k, index with
    | 0, index => simp only [HasGapIndex] at index; omega
    | 1, index => simp only [HasGapIndex] at index; omega
    | k + 2, index =>
      if odd : k % 2 = 1 then
        have := condition x (k / 2) stop (by rwa [show 2 * (k / 2) + 3 = k + 2 by omega])
        have := (loop.forward (x + c - a)).1
        grind
      else
        have := loop.value_or_straight k x index
        have := exit_of_straight loop.forward loop.reverse stop index.1
        have := exit_of_straight loop.swap.forward loop.swap.reverse stop index.1
        grind (splits := 40)
  else
    have := loop.ferguson (x + a); rw [Int.add_sub_cancel] at this; omega

/-- Three P-positions around `e`, for the move `s` and the other two moves `t` and `u`. -/
def HasPattern (P : Int → Prop) (s t u e : Int) : Prop := P (e + s) ∧ P (e + t - u) ∧ P (e + u - t)

/-- A gap that is straight with `c` at an even gap index has `HasPattern P c a b` at gap index 2. -/
theorem pattern_of_straight {P a b c} (forward : ForwardRule P a b c) (reverse : ReverseRule P a b c) (j : Nat) :
    ∀ x, HasGapIndex P a x (2 * j + 2) → ¬ P (x + a) → IsStraight P c x → ∃ e, HasPattern P c a b e ∧ ¬ P (e - b - a) := by
  induction j with
  | zero =>
    intro x ⟨h2, h1, start⟩ h3 straight
    refine ⟨x, ⟨straight.2, ?_, ?_⟩, (entry_of_straight forward.swap reverse.swap start h1 h3 straight).2⟩
    · have := straight.1; have := forward (x + a); have := (reverse (x - c)).1; grind
    · have := straight.2; have := reverse (x - a); have := (forward (x + c)).1; grind
  | succ j ih =>
    intro x ⟨_, h1, index⟩ _ straight
    exact ih _ index (by rwa [Int.sub_add_cancel])
      (straight_pred forward reverse index.1 index.2.1 (straight_pred forward.swap reverse.swap h1 index.1 straight))

/-- Reverse-mex implies condition (a), if `noPattern` excludes the bad gaps. -/
theorem IsExtendedLoop.gapCondition_of_reverseMexAt {G a b c} (loop : IsExtendedLoop G a b c) (reverseMex : ∀ x, ReverseMexAt G a b c x)
    (noPattern : ¬ ∃ e, HasPattern (G · = 0) c a b e ∧ G (e - b - a) ≠ 0) : GapCondition (G · = 0) a c := by
  intro x j stop index
  have ⟨h0, h1, h2, _⟩ := index
  have straight : IsStraight (G · = 0) b (x - a) ∨ IsStraight (G · = 0) c (x - a) := by
    have := loop.value_or_straight (2 * j + 1) x index
    have := (loop.reverseMexAt_iff x).1 (reverseMex x)
    have := straight_of_exit loop.forward loop.reverse stop h0 h1
    have := straight_of_exit loop.swap.forward loop.swap.reverse stop h0 h1
    have := loop.ferguson (x + b); have := loop.ferguson (x + c)
    clear noPattern reverseMex; grind (splits := 40)
  rcases straight with straight | straight
  · refine ⟨(exit_of_straight loop.forward loop.reverse stop h0 h2 straight).1, ?_⟩
    have := straight.2; have := loop.reverse (x - a - a); have := (loop.forward (x - a + b)).1
    clear noPattern reverseMex; grind
  · exact absurd (pattern_of_straight loop.forward loop.reverse j (x - a) index.2 (by rwa [Int.sub_add_cancel]) straight) noPattern
