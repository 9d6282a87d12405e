/-! ## Block words and the positions of their runs -/

/-- A word and its exponent. -/
structure Power where (word : List Nat) (count : Formula)

inductive Factor
  | power (word : List Nat) (count : Formula)
  | rows (count : Formula) (row : List Power)

structure BlockWord where (preperiod loop : List Factor)

def Power.cells (n j : Nat) (p : Power) : List Nat := p.word ** p.count.eval n j

namespace Factor

def cells (n : Nat) : Factor → List Nat
  | .power word count => word ** count.eval n 0
  | .rows count row => band (count.eval n 0) fun j => row.map (Power.cells n j)

/-- The row count. A power counts as a band of one row. -/
def count : Factor → Formula | .power .. => .num 1 | .rows count _ => count
def row : Factor → List Power | .power word count => [⟨word, count⟩] | .rows _ row => row

theorem cells_eq (f : Factor) (n : Nat) :
    f.cells n = band (f.count.eval n 0) fun j => f.row.map (Power.cells n j) := by
  cases f <;> simp [cells, count, row, band, Formula.eval, Power.cells]

end Factor

def BlockWord.valueAt (w : BlockWord) (n : Nat) : Nat → Nat :=
  expand (w.preperiod.map (Factor.cells n)) (w.loop.map (Factor.cells n))

/-- In each row `j < rows`, `word` repeats over `length` heaps from `start`; infinitely if `length` is `none`. -/
structure Run where (word : List Nat) (start : Poly) (length : Option Poly) (rows : Poly)

def Run.Holds (r : Run) (G : Int → Nat) (m : Nat) : Prop :=
  ∀ j i : Nat, j < r.rows.eval m 0 → (∀ length ∈ r.length, i < length.eval m j) →
    G (r.start.eval m j + i) = r.word.getD (i % r.word.length) 0

/-- `cells` occurs in `G` at heap `x`. -/
def OccursAt (G : Int → Nat) (x : Int) (cells : List Nat) : Prop :=
  ∀ i : Nat, i < cells.length → G (x + i) = cells.getD i 0

theorem OccursAt.split {G x a b} (h : OccursAt G x (a ++ b)) : OccursAt G x a ∧ OccursAt G (x + a.length) b := by
  refine ⟨fun i hi => ?_, fun i hi => ?_⟩
  · simpa [List.getElem?_append_left hi] using h i (by simp; omega)
  · simpa [List.getElem?_append_right, Int.add_assoc] using h (a.length + i) (by simp; omega)

@[simp] theorem copies_length {word k} : (word ** k).length = word.length * k := by
  simp [copies, Nat.mul_comm]

theorem copies_get {word : List Nat} : ∀ {k i}, i < word.length * k →
    (word ** k).getD i 0 = word.getD (i % word.length) 0
  | k + 1, i, h => by
    have hstep : word ** (k + 1) = word ++ word ** k := by simp [copies, List.replicate_succ]
    by_cases hearly : i < word.length
    · simp [hstep, List.getElem?_append_left hearly, Nat.mod_eq_of_lt hearly]
    · have hlate := Nat.le_of_not_lt hearly
      simpa [hstep, List.getElem?_append_right hlate, ← Nat.mod_eq_sub_mod hlate] using
        copies_get (word := word) (k := k) (i := i - word.length) (by grind)

theorem band_spec {row : Nat → List (List Nat)} {width : Int} : ∀ {rows : Nat},
    (∀ j < rows, (row j).flatten.length = width) → (band rows row).length = width * rows ∧
      ∀ G x, OccursAt G x (band rows row) → ∀ j < rows, OccursAt G (x + width * j) (row j).flatten
  | 0, _ => by simp [band]
  | rows + 1, h => by
    have hstep : band (rows + 1) row = band rows row ++ (row rows).flatten := by simp [band, List.range_succ]
    have ⟨hlength, ih⟩ := band_spec (row := row) (rows := rows) fun j hj => h j (by omega)
    rw [hstep]
    refine ⟨by have := h rows (by omega); rw [List.length_append]; grind, fun G x hoccurs j hj => ?_⟩
    obtain hj | rfl := Nat.lt_or_eq_of_le (Nat.le_of_lt_succ hj)
    · exact ih G x hoccurs.split.1 j hj
    · exact hlength ▸ hoccurs.split.2

section
variable (c : Class)

def Power.length (p : Power) : Poly := (Poly.const p.word.length).mul (p.count.toPoly c)

def rowWidth : List Power → Poly
  | [] => .const 0
  | p :: rest => (p.length c).add (rowWidth rest)

/-- The runs of one row of powers that starts at the given heap. -/
def layOutRow (rows : Poly) : List Power → Poly → List Run
  | [], _ => []
  | p :: rest, x => ⟨p.word, x, p.length c, rows⟩ :: layOutRow rows rest (x.add (p.length c))

def Factor.length (f : Factor) : Poly := (rowWidth c f.row).mul (f.count.toPoly c)

def Factor.isExact (f : Factor) : Bool :=
  f.count.isExact c (.const 1) && f.row.all (·.count.isExact c (f.count.toPoly c)) &&
    (f.count.toPoly c).canLayOutRows (rowWidth c f.row)

def totalLength : List Factor → Poly
  | [] => .const 0
  | f :: rest => (f.length c).add (totalLength rest)

/-- The runs of a list of factors that starts at the given heap. -/
def layOutRuns : List Factor → Poly → List Run
  | [], _ => []
  | f :: rest, x =>
    layOutRow c (f.count.toPoly c) f.row (x.rowStart (f.count.toPoly c) (rowWidth c f.row)) ++
      layOutRuns rest (x.add (f.length c))

variable {c} {m : Nat}

theorem row_spec {rows : Poly} {j : Nat} (hhigh : j < rows.eval m 0) : ∀ {row : List Power},
    row.all (·.count.isExact c rows) →
    (row.map (Power.cells (c.member m) j)).flatten.length = (rowWidth c row).eval m j ∧
      ∀ G x, OccursAt G (x.eval m j) (row.map (Power.cells (c.member m) j)).flatten →
        ∀ r ∈ layOutRow c rows row x, ∀ i : Nat, (∀ length ∈ r.length, i < length.eval m j) →
          G (r.start.eval m j + i) = r.word.getD (i % r.word.length) 0
  | [], _ => by simp [rowWidth, layOutRow]
  | p :: rest, h => by
    rw [List.all_cons, Bool.and_eq_true] at h
    have ⟨hlength, ih⟩ := row_spec hhigh h.2
    have hself : (p.length c).eval m j = (p.cells (c.member m) j).length := by
      rw [Power.length, Poly.eval_mul (by simp [Poly.const, Poly.canMul, Poly.isConst, Poly.isRowIndependent])]
      simp [Formula.eval_toPoly hhigh h.1, Power.cells]
    simp only [List.map_cons, List.flatten_cons, List.length_append, rowWidth, layOutRow, Poly.eval_add]
    refine ⟨by omega, fun G x hoccurs r hr i hi => ?_⟩
    obtain rfl | hr := List.mem_cons.1 hr
    · have hinside : i < (p.cells (c.member m) j).length := by have := hi _ rfl; omega
      exact (hoccurs.split.1 i hinside).trans (copies_get (by simpa [Power.cells] using hinside))
    · exact ih G _ (by simpa [hself] using hoccurs.split.2) r hr i hi

theorem layOutRow_rows {rows r} : ∀ {row x}, r ∈ layOutRow c rows row x → r.rows = rows
  | _ :: _, _, h => (List.mem_cons.1 h).elim (· ▸ rfl) layOutRow_rows

theorem factors_spec : ∀ {factors : List Factor}, factors.all (·.isExact c) →
    (factors.map (Factor.cells (c.member m))).flatten.length = (totalLength c factors).eval m 0 ∧
      ∀ G x, OccursAt G (x.eval m 0) (factors.map (Factor.cells (c.member m))).flatten →
        ∀ r ∈ layOutRuns c factors x, r.Holds G m
  | [], _ => by simp [totalLength, layOutRuns]
  | f :: rest, h => by
    rw [List.all_cons, Bool.and_eq_true, Factor.isExact, Bool.and_eq_true, Bool.and_eq_true] at h
    obtain ⟨⟨⟨hexact, hrow⟩, hlayout⟩, hrest⟩ := h
    have ⟨hlength, ih⟩ := factors_spec hrest
    have hcount := Formula.eval_toPoly_single_row hexact m
    have hlayout (x) := Poly.canLayOutRows_spec (m := m) (x := x) hlayout
    have ⟨hself, hrows⟩ := band_spec (row := fun j => f.row.map (Power.cells (c.member m) j))
      (rows := f.count.eval (c.member m) 0) (width := (rowWidth c f.row).eval m 0) fun j hj =>
        (row_spec (by omega) hrow).1.trans ((hlayout .rowIndex).2.2 j (by omega) (by omega)).1
    rw [← f.cells_eq] at hself hrows
    rw [← hcount, ← (hlayout .rowIndex).2.1, ← Factor.length] at hself
    simp only [List.map_cons, List.flatten_cons, List.length_append, totalLength, layOutRuns, Poly.eval_add]
    refine ⟨by omega, fun G x hoccurs r hr => ?_⟩
    obtain hr | hr := List.mem_append.1 hr
    · intro j i hhigh
      rw [layOutRow_rows hr] at hhigh
      refine (row_spec hhigh hrow).2 G _ ?_ r hr i
      rw [((hlayout x).2.2 j (by omega) hhigh).2]
      exact hrows G _ hoccurs.split.1 j (by omega)
    · exact ih G _ (by simpa [hself] using hoccurs.split.2) r hr

end

/-- A block word laid out for one class. `valueAt m` is its expansion for the m-th member. -/
structure SymbolicSequence where (valueAt : Nat → Int → Nat) (runs : List Run) (loopStart period : Poly)

/-- The runs, `loopStart` and `period` of `t` describe `t.valueAt m` correctly. -/
structure SymbolicSequence.Holds (t : SymbolicSequence) (m : Nat) : Prop where
  runs : ∀ r ∈ t.runs, r.Holds (t.valueAt m) m
  repeats : ∀ x (iterations : Nat), t.loopStart.eval m 0 ≤ x →
    t.valueAt m (x + t.period.eval m 0 * iterations) = t.valueAt m x
  bounds : 0 ≤ t.loopStart.eval m 0 ∧ 0 < t.period.eval m 0

/-- The cells of a loop that does not depend on n, or `none`. Such a loop is also listed as one infinite run. -/
def constCells : List Factor → Option (List Nat)
  | [] => some []
  | .power word (.num k) :: rest => (constCells rest).map (word ** k ++ ·)
  | _ => none

theorem constCells_spec {n loop} : ∀ {cells}, constCells loop = some cells →
    (loop.map (Factor.cells n)).flatten = cells := by
  fun_induction constCells loop <;> simp_all [Factor.cells, Formula.eval]

def BlockWord.toSymbolic (w : BlockWord) (c : Class) : SymbolicSequence where
  valueAt m x := w.valueAt (c.member m) x.toNat
  runs := layOutRuns c w.preperiod (.const 0) ++ (layOutRuns c w.loop (totalLength c w.preperiod) ++
    (constCells w.loop).toList.map (⟨·, (totalLength c w.preperiod).atFirstRow, none, .const 1⟩))
  loopStart := (totalLength c w.preperiod).atFirstRow
  period := (totalLength c w.loop).atFirstRow

def BlockWord.isExact (w : BlockWord) (c : Class) : Bool :=
  w.preperiod.all (·.isExact c) && w.loop.all (·.isExact c) && ((totalLength c w.loop).sub (.const 1)).isNonneg

theorem BlockWord.toSymbolic_holds {w : BlockWord} {c} (h : w.isExact c) (m) : (w.toSymbolic c).Holds m := by
  simp only [isExact, Bool.and_eq_true] at h
  have ⟨q, hpreperiodRuns⟩ := factors_spec (m := m) h.1.1
  have ⟨p, hloopRuns⟩ := factors_spec (m := m) h.1.2
  have hpos := Poly.eval_nonneg (m := m) h.2
  have hconstCells := @constCells_spec (c.member m) w.loop
  have hvalue (x) : (w.toSymbolic c).valueAt m x = w.valueAt (c.member m) x.toNat := rfl
  simp only [valueAt, expand] at hvalue
  generalize (w.preperiod.map (Factor.cells (c.member m))).flatten = preperiod at *
  generalize (w.loop.map (Factor.cells (c.member m))).flatten = loop at *
  have hloop (i : Nat) : (w.toSymbolic c).valueAt m (preperiod.length + i) = loop.getD (i % loop.length) 0 := by
    rw [hvalue, if_neg (by omega)]; congr 2; omega
  refine ⟨fun r hr => ?_, fun x iterations hx => ?_, by simp [toSymbolic] at *; omega⟩
  · obtain hr | hr := List.mem_append.1 hr
    · exact hpreperiodRuns _ _ (fun i hi => by simp [hvalue, hi]) r hr
    obtain hr | hr := List.mem_append.1 hr
    · exact hloopRuns _ _ (fun i hi => by rw [← q, hloop, Nat.mod_eq_of_lt hi]) r hr
    · simp at hr
      obtain ⟨cells, hconst, rfl⟩ := hr
      intro j i _ _
      simp only [Poly.eval_atFirstRow, ← q, hloop, hconstCells hconst]
  · have hx : preperiod.length ≤ x := by simpa [toSymbolic, q] using hx
    obtain ⟨i, rfl⟩ := Int.le.dest hx
    have hperiod : (w.toSymbolic c).period.eval m 0 = loop.length := by simp [toSymbolic, p]
    rw [hperiod, Int.add_assoc, ← Int.natCast_mul, ← Int.natCast_add, hloop, hloop, Nat.add_mul_mod_self_left]
