/-! ## Values and marks -/

def movesAt (moves : List Formula) (n : Nat) : List Nat := moves.map (·.eval n 0)

def arePositive (moves : List Formula) (c : Class) : Bool :=
  moves.all fun s => s.isExact c (.const 1) && ((s.toPoly c).sub (.const 1)).isNonneg

/-- Cursors that read `t` at x, at the successor x + `s`, and at the option x − `s`. -/
def SymbolicSequence.cursor (t : SymbolicSequence) : Cursor := ⟨t, .const 0, .const 0⟩
def SymbolicSequence.successorCursor (t : SymbolicSequence) (s : Poly) : Cursor := ⟨t, s, .const 0⟩
def SymbolicSequence.optionCursor (t : SymbolicSequence) (s : Poly) : Cursor := ⟨t, (Poly.const 0).sub s, s⟩

/-- The values of `G` at the options `x - s` of `x`. -/
def options (S : List Nat) (G : Nat → Nat) (x : Nat) : List Nat :=
  S.filterMap fun s => if s ≤ x then some (G (x - s)) else none

/-- Whether the first value of a column is the mex of the others. -/
def satisfiesMex : List (Option Nat) → Bool
  | some value :: others => value.beq (KernelOps.computeMex (KernelOps.filterSome others))
  | _ => false

/-- Whether the first value of a column is 0 if the rest satisfies `satisfiesMex`, and 1 otherwise. -/
def isMarkCorrect : List (Option Nat) → Bool
  | some mark :: column => mark.beq (bif satisfiesMex column then 0 else 1)
  | _ => false

section
variable {moves : List Formula} {w : BlockWord} {c : Class} {m x : Nat}

@[simp] theorem toNat_sum (a b : Nat) : (a + b : Int).toNat = a + b := rfl

@[simp] theorem cursor_value : (w.toSymbolic c).cursor.value m x = some (w.valueAt (c.member m) x) := by
  simp [SymbolicSequence.cursor, Cursor.value, BlockWord.toSymbolic]

theorem arePositive_spec (h : arePositive moves c) {s} (hs : s ∈ moves) (m) :
    (s.toPoly c).eval m 0 = s.eval (c.member m) 0 ∧ 0 < s.eval (c.member m) 0 := by
  have h := Bool.and_eq_true_iff.1 (List.all_eq_true.1 h s hs)
  have := Poly.eval_nonneg (m := m) h.2
  have := Formula.eval_toPoly_single_row h.1 m
  simp at *; omega

theorem filterMap_congr {α β} {f g : α → Option β} {l : List α} (h : ∀ a ∈ l, f a = g a) :
    l.filterMap f = l.filterMap g := by
  simpa [List.filterMap_map] using congrArg (List.filterMap id) (List.map_congr_left h)

theorem optionCursor_values (h : arePositive moves c) :
    ((moves.map fun s => (w.toSymbolic c).optionCursor (s.toPoly c)).map (·.value m x)).filterMap id =
      options (movesAt moves (c.member m)) (w.valueAt (c.member m)) x := by
  simp only [options, movesAt, List.filterMap_map]
  refine filterMap_congr fun s hs => ?_
  simp [SymbolicSequence.optionCursor, Cursor.value, BlockWord.toSymbolic, (arePositive_spec h hs m).1,
    ← Int.sub_eq_add_neg]

theorem successorCursor_values (h : arePositive moves c) :
    ((moves.map fun s => (w.toSymbolic c).successorCursor (s.toPoly c)).map (·.value m x)).filterMap id =
      (movesAt moves (c.member m)).map fun s => w.valueAt (c.member m) (x + s) := by
  simp only [movesAt, List.filterMap_map, List.map_map, ← List.filterMap_eq_map (f := _ ∘ Formula.eval _ _)]
  refine filterMap_congr fun s hs => ?_
  simp [SymbolicSequence.successorCursor, Cursor.value, BlockWord.toSymbolic, (arePositive_spec h hs m).1]

/-- The induction step on x: if `G` equals `F` below `x`, their options at `x` have equal values. -/
theorem options_eq {F G : Nat → Nat} (h : arePositive moves c) (ih : ∀ y < x, G y = F y) :
    ((movesAt moves (c.member m)).filterMap fun s => if _hlegal : 0 < s ∧ s ≤ x then some (G (x - s)) else none) =
      options (movesAt moves (c.member m)) F x := by
  refine filterMap_congr fun s hs => ?_
  obtain ⟨s, hlisted, rfl⟩ := List.mem_map.1 hs
  have := (arePositive_spec h hlisted m).2
  grind

end

def checkG0 (moves : List Formula) (w : BlockWord) (c : Class) (partition : Partition) : Bool :=
  arePositive moves c && w.isExact c &&
    partition.check satisfiesMex ((w.toSymbolic c).cursor :: moves.map fun s =>
      (w.toSymbolic c).optionCursor (s.toPoly c))

theorem G0_eq {moves w certificates n} {c : Class} (h : c.isVerified certificates (checkG0 moves w))
    (hmem : c.contains n) : G0 (movesAt moves n) = w.valueAt n := by
  obtain ⟨c, partition, m, rfl, h⟩ := Class.isVerified_spec h hmem
  simp only [checkG0, Bool.and_eq_true] at h
  funext x
  induction x using Nat.strongRecOn with | ind x ih =>
  have hcolumn := Partition.sound (m := m)
    (by simp [SymbolicSequence.cursor, SymbolicSequence.optionCursor, w.toSymbolic_holds h.1.2]) h.2 x
  simp only [List.map_cons, cursor_value, satisfiesMex, KernelOps.computeMex_eq, KernelOps.filterSome_eq,
    optionCursor_values h.1.1, Nat.beq_eq] at hcolumn
  rw [G0, options_eq h.1.1 ih, hcolumn]

/-- A pass rule. `firstPass` returns the minimum heap at which the pass is legal, if it can determine it. -/
structure PassRule where
  canPass : List Nat → Nat → Bool
  firstPass : List Formula → Class → Option Poly
  spec : ∀ {moves c first}, arePositive moves c → firstPass moves c = some first →
    ∀ m x, canPass (movesAt moves (c.member m)) x ↔ first.eval m 0 ≤ x

def nonemptyRule : PassRule where
  canPass := nonempty
  firstPass _ _ := some (.const 1)
  spec _ h m x := by cases h; simp [nonempty]; omega

def movableRule : PassRule where
  canPass := movable
  firstPass moves c := (moves.find? fun minMove => moves.all fun s =>
    ((s.toPoly c).sub (minMove.toPoly c)).isNonneg).map (·.toPoly c)
  spec hpos h m x := by
    obtain ⟨minMove, hfound, rfl⟩ := Option.map_eq_some_iff.1 h
    have hlisted := List.mem_of_find?_eq_some hfound
    have hself := (arePositive_spec hpos hlisted m).1
    simp only [movable, movesAt, List.any_map, List.any_eq_true, Function.comp, decide_eq_true_eq]
    refine ⟨fun ⟨s, hs, _⟩ => ?_, fun _ => ⟨minMove, hlisted, by omega⟩⟩
    have hmin := List.find?_some hfound
    have := Poly.eval_nonneg (m := m) (List.all_eq_true.1 hmin s hs)
    simp [(arePositive_spec hpos hs m).1] at this; omega

def checkG1 (rule : PassRule) (moves : List Formula) (w0 w : BlockWord) (c : Class) (partition : Partition) : Bool :=
  arePositive moves c && w0.isExact c && w.isExact c && (rule.firstPass moves c).any fun first =>
    partition.check satisfiesMex ((w.toSymbolic c).cursor ::
      ((moves.map fun s => (w.toSymbolic c).optionCursor (s.toPoly c)) ++ [⟨w0.toSymbolic c, .const 0, first⟩]))

theorem G1_eq {rule moves w0 w certificates n} {c : Class} (h : c.isVerified certificates (checkG1 rule moves w0 w))
    (hmem : c.contains n) (hG0 : G0 (movesAt moves n) = w0.valueAt n) :
    G1 rule.canPass (movesAt moves n) = w.valueAt n := by
  obtain ⟨c, partition, m, rfl, h⟩ := Class.isVerified_spec h hmem
  simp only [checkG1, Bool.and_eq_true, Option.any_eq_true] at h
  obtain ⟨⟨⟨hpos, hexact0⟩, hexact⟩, first, hfirst, h⟩ := h
  funext x
  induction x using Nat.strongRecOn with | ind x ih =>
  have hcolumn := Partition.sound (m := m) (by
    simp only [List.forall_mem_cons, List.forall_mem_append, List.forall_mem_map]
    simp [SymbolicSequence.cursor, SymbolicSequence.optionCursor, w.toSymbolic_holds hexact,
      w0.toSymbolic_holds hexact0]) h x
  simp only [List.map_cons, List.map_append, cursor_value, satisfiesMex, KernelOps.computeMex_eq,
    KernelOps.filterSome_eq, List.filterMap_append, optionCursor_values hpos, Nat.beq_eq] at hcolumn
  rw [G1, options_eq hpos ih, hcolumn, hG0]
  by_cases hallowed : first.eval m 0 ≤ x <;>
    simp [rule.spec hpos hfirst, Cursor.value, BlockWord.toSymbolic, hallowed]

/-- Whether `marks` is 1 exactly where `w` differs from the mex of the values that the `neighbour` cursors read. -/
def checkMarks (neighbour : SymbolicSequence → Poly → Cursor) (moves : List Formula) (w marks : BlockWord) (c : Class)
    (partition : Partition) : Bool :=
  arePositive moves c && w.isExact c && marks.isExact c &&
    partition.check isMarkCorrect
      ((marks.toSymbolic c).cursor :: (w.toSymbolic c).cursor ::
        moves.map fun s => neighbour (w.toSymbolic c) (s.toPoly c))

theorem mismatch_eq {moves w marks certificates n G} {c : Class}
    (h : c.isVerified certificates (checkMarks SymbolicSequence.successorCursor moves w marks)) (hmem : c.contains n)
    (hvalues : G = w.valueAt n) : mismatch (movesAt moves n) G = marks.valueAt n := by
  obtain ⟨c, partition, m, rfl, h⟩ := Class.isVerified_spec h hmem
  simp only [checkMarks, Bool.and_eq_true] at h
  funext x
  have hcolumn := Partition.sound (m := m)
    (by simp [SymbolicSequence.cursor, SymbolicSequence.successorCursor, w.toSymbolic_holds h.1.1.2,
      marks.toSymbolic_holds h.1.2]) h.2 x
  simp only [List.map_cons, cursor_value, isMarkCorrect, satisfiesMex, KernelOps.computeMex_eq,
    KernelOps.filterSome_eq, successorCursor_values h.1.1.1, Nat.beq_eq] at hcolumn
  simp [hcolumn, mismatch, hvalues, Bool.cond_eq_ite]

theorem passMatters_eq {moves w marks certificates n G} {c : Class}
    (h : c.isVerified certificates (checkMarks SymbolicSequence.optionCursor moves w marks)) (hmem : c.contains n)
    (hvalues : G = w.valueAt n) : passMatters (movesAt moves n) G = marks.valueAt n := by
  obtain ⟨c, partition, m, rfl, h⟩ := Class.isVerified_spec h hmem
  simp only [checkMarks, Bool.and_eq_true] at h
  funext x
  have hcolumn := Partition.sound (m := m)
    (by simp [SymbolicSequence.cursor, SymbolicSequence.optionCursor, w.toSymbolic_holds h.1.1.2,
      marks.toSymbolic_holds h.1.2]) h.2 x
  simp only [List.map_cons, cursor_value, isMarkCorrect, satisfiesMex, KernelOps.computeMex_eq,
    KernelOps.filterSome_eq, optionCursor_values h.1.1.1, Nat.beq_eq] at hcolumn
  simp [hcolumn, passMatters, options, hvalues, Bool.cond_eq_ite]
