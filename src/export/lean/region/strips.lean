/-! ## The two strips -/

namespace Region

def evalMoves (moves : List Formula) (point : List Nat) : List Nat := moves.map (·.eval point)
/-- The cursors that read `table` at `x - s`, and those that read it at `x + s`, for each move `s`. -/
def backward (moves : List Formula) (table : Table) : List Cursor := moves.map fun s => ⟨table, s.toForm⟩
def forward (moves : List Formula) (table : Table) : List Cursor := moves.map fun s => ⟨table, Form.sub [] s.toForm⟩

def checkMoves (constraints : List Form) : List Formula → List Evidence → Bool :=
  checkEach fun s => isLe constraints [1] s.toForm

/-- A pass rule. `check` verifies that a form is the minimum heap at which the pass is legal. -/
structure PassRule where
  canPass : List Nat → Nat → Bool
  check : List Form → List Formula → Form → List Evidence → Bool
  spec : ∀ {point constraints moves first evidence}, Satisfies point constraints →
    check constraints moves first evidence → ∀ x, canPass (evalMoves moves point) x ↔ Form.eval first point ≤ x

def nonemptyRule : PassRule where
  canPass := nonempty
  check _ _ first _ := Form.isEq first [1]
  spec _ h x := by simp [nonempty, Form.isEq_spec h]; omega

def movableRule : PassRule where
  canPass := movable
  check constraints moves first evidence := moves.any (Form.isEq first ·.toForm) &&
    checkEach (fun s : Formula => isLe constraints first s.toForm) moves evidence
  spec {point _ _ _ _} hpoint h x := by
    simp only [movable, evalMoves, List.any_map, Bool.and_eq_true, List.any_eq_true, Function.comp,
      decide_eq_true_eq, Formula.eval_eq] at h ⊢
    have ⟨⟨minMove, hlisted, hfirst⟩, hmin⟩ := h
    refine ⟨fun ⟨s, hs, _⟩ => ?_, fun _ => ⟨minMove, hlisted, by have := Form.isEq_spec hfirst point; omega⟩⟩
    have ⟨_, h⟩ := checkEach_spec hmin s hs
    have := isLe_spec hpoint h
    omega

/-- What the statement says about one strip `G`. -/
def Word.Describes (word : Word) (G : Nat → Nat) (point : List Nat) : Prop :=
  G = word.valueAt point ∧ Repeats G (word.start.eval point) (word.period.eval point)

/-- The moves are positive, `table` is valid, and no move connects two heaps of equal value in its word. -/
structure Table.IsProper (table : Table) (moves : List Formula) (point : List Nat) : Prop where
  positive : ∀ s ∈ moves, 0 < Form.eval s.toForm point
  holds : table.Holds point
  differs : ∀ x, ∀ s ∈ evalMoves moves point, table.word.valueAt point (x + s) ≠ table.word.valueAt point x

section
variable {point : List Nat} {constraints : List Form} {moves : List Formula} {table table0 : Table}

theorem exists_move {P : Cursor → Prop} {Q : Nat → Prop} {toCursor : Formula → Cursor}
    (h : ∀ s ∈ moves, P (toCursor s) ↔ Q (s.eval point)) :
    (∃ cursor ∈ moves.map toCursor, P cursor) ↔ ∃ s ∈ evalMoves moves point, Q s := by
  simp only [evalMoves, List.mem_map]
  constructor <;> rintro ⟨_, ⟨s, hs, rfl⟩, hfound⟩
  · exact ⟨_, ⟨s, hs, rfl⟩, (h s hs).1 hfound⟩
  · exact ⟨_, ⟨s, hs, rfl⟩, (h s hs).2 hfound⟩

theorem backward_reads (hmoves : ∀ s ∈ moves, 0 < Form.eval s.toForm point) {x value : Nat} :
    (∃ cursor ∈ backward moves table, cursor.Reads point x value) ↔
      ∃ s ∈ evalMoves moves point, (0 < s ∧ s ≤ x) ∧ table.word.valueAt point (x - s) = value :=
  exists_move fun s hs => by
    have := hmoves s hs
    have := s.eval_eq point
    simp only [Cursor.Reads, show (x - Form.eval s.toForm point).toNat = x - s.eval point by omega]
    omega

theorem forward_reads (hmoves : ∀ s ∈ moves, 0 < Form.eval s.toForm point) {x value : Nat} :
    (∃ cursor ∈ forward moves table, cursor.Reads point x value) ↔
      ∃ s ∈ evalMoves moves point, table.word.valueAt point (x + s) = value :=
  exists_move fun s hs => by
    have := hmoves s hs
    have := s.eval_eq point
    simp only [Cursor.Reads, Form.eval_sub, Form.eval_nil,
      show (x - (0 - Form.eval s.toForm point)).toNat = x + s.eval point by omega]
    omega

theorem Table.IsProper.no_equal_option (h : table.IsProper moves point) (x) :
    ¬ ∃ s ∈ evalMoves moves point, (0 < s ∧ s ≤ x) ∧ table.word.valueAt point (x - s) = table.word.valueAt point x :=
  fun ⟨s, hs, hlegal, hequal⟩ => h.differs (x - s) s hs (by rw [Nat.sub_add_cancel hlegal.2, hequal])

variable (hpoint : Satisfies point constraints)
include hpoint

theorem isProper {evidence} {scan : Scan} (hmoves : checkMoves constraints moves evidence) (htable : table.check constraints)
    (h : scan.check constraints .avoid table (forward moves table) []) : table.IsProper moves point := by
  have hmoves : ∀ s ∈ moves, 0 < Form.eval s.toForm point := fun s hs =>
    (checkEach_spec hmoves s hs).elim fun _ h => Int.lt_of_lt_of_le (by simp) (isLe_spec hpoint h)
  have hholds := Table.check_spec hpoint htable
  refine ⟨hmoves, hholds, fun x s hs hequal => ?_⟩
  have ⟨cursor, hcursor, hreads⟩ := (forward_reads hmoves).2 ⟨s, hs, hequal⟩
  exact Scan.check_spec hpoint hholds (List.forall_mem_map.2 fun _ _ => hholds) h x (by simp) cursor hcursor hreads

theorem describes_G0 {scan : Scan} (hproper : table.IsProper moves point)
    (h : scan.check constraints .cover table (backward moves table) []) :
    table.word.Describes (G0 (evalMoves moves point)) point := by
  have hcover := Scan.check_spec hpoint hproper.holds (List.forall_mem_map.2 fun _ _ => hproper.holds) h
  rw [← (GrundySpec.proof nonempty _ _).1.1 fun x => ⟨hproper.no_equal_option x, fun smaller hlt =>
    (backward_reads hproper.positive).1 (hcover x (by simp) smaller hlt)⟩]
  exact ⟨rfl, hproper.holds.repeats⟩

/-- `hzeros` shows that the word is 0 below `first`, so the pass is legal wherever a smaller value is needed. -/
theorem describes_G1 {rule : PassRule} {first evidence} {zeros : Chain} {avoid cover : Scan}
    (hproper0 : table0.IsProper moves point) (hG0 : table0.word.Describes (G0 (evalMoves moves point)) point)
    (hproper : table.IsProper moves point) (hfirst : rule.check constraints moves first evidence)
    (hzeros : zeros.check false [⟨table, []⟩] (Nat.beq 0) [] first constraints [])
    (havoid : avoid.check constraints .avoid table [⟨table0, []⟩] first)
    (hcover : cover.check constraints .cover table (⟨table0, []⟩ :: backward moves table) []) :
    table.word.Describes (G1 rule.canPass (evalMoves moves point)) point := by
  have havoid := Scan.check_spec hpoint hproper.holds (List.forall_mem_singleton.2 hproper0.holds) havoid
  have hcover := Scan.check_spec hpoint hproper.holds
    (List.forall_mem_cons.2 ⟨hproper0.holds, List.forall_mem_map.2 fun _ _ => hproper.holds⟩) hcover
  have hpass (x value : Nat) : Cursor.Reads ⟨table0, []⟩ point x value ↔ value = G0 (evalMoves moves point) x := by
    simp [Cursor.Reads, hG0.1, eq_comm]
  suffices hmex : IsG1 rule.canPass (evalMoves moves point) (G0 (evalMoves moves point)) (table.word.valueAt point) by
    rw [← (GrundySpec.proof rule.canPass _ _).2.1 hmex]
    exact ⟨rfl, hproper.holds.repeats⟩
  refine fun x => ⟨fun h => h.elim (hproper.no_equal_option x) fun ⟨hlegal, hequal⟩ => ?_, fun smaller hlt => ?_⟩
  · exact havoid x ((rule.spec hpoint hfirst x).1 hlegal) _ (List.mem_singleton_self _) ((hpass ..).2 hequal)
  obtain ⟨cursor, _ | ⟨_, hcursor⟩, hreads⟩ := hcover x (by simp) smaller hlt
  · refine .inr ⟨(rule.spec hpoint hfirst x).2 (Int.not_lt.1 fun hbelow => ?_), (hpass ..).1 hreads⟩
    have := Chain.check_spec (x := x) hpoint (List.forall_mem_singleton.2 (Cursor.allows_zero hproper.holds)) hzeros
      (by simp) (by simp) hbelow
    simp [Cursor.Reads] at this; omega
  · exact .inl ((backward_reads hproper.positive).1 ⟨cursor, hcursor, hreads⟩)

end
end Region
