/-! ## The verdict

No neighbour `x ± s` has the value of `x`, so an equation holds at `x` exactly if the neighbours have each smaller value. -/

namespace Region

/-- `mark` is that of the equation which compares the word of `table` with the mex of what `cursors` read. -/
structure IsMark (mark : Nat → Nat) (table : Table) (cursors : List Cursor) (point : List Nat) : Prop where
  table_holds : table.Holds point
  cursors_hold : ∀ cursor ∈ cursors, cursor.table.Holds point
  eq_zero_iff : ∀ x, mark x = 0 ↔ Rule.cover.Holds point cursors x (table.word.valueAt point x)

/-- A heap at which an equation fails. It can depend on the part of the region. -/
inductive Witness
  /-- The word has a value above `missing` at `heap`, and `others` show that no cursor reads `missing` there. -/
  | found (heap : Form) (missing : Nat) (own : Chain) (others : List Chain)
  | split (form : Form) (nonneg negative : Witness)

/-- Checks `witness`, whose heap must pass `accepts`. A chain that is not recurring may skip the heaps at which its move is illegal. -/
def Witness.check (isRecurring : Bool) (table : Table) (cursors : List Cursor) (accepts : Form → Bool) (witness : Witness) :
    List Form → Bool :=
  witness.rec (fun heap missing own others constraints => accepts heap &&
      own.check isRecurring [⟨table, []⟩] missing.blt heap (Form.add heap [1]) constraints heap &&
      checkEach (fun cursor (chain : Chain) => chain.check isRecurring [cursor] (!·.beq missing)
        (bif isRecurring then heap else cursor.shift) (Form.add heap [1]) constraints heap) cursors others)
    fun form _ _ checkNonneg checkNegative constraints =>
      checkNonneg (form :: constraints) && checkNegative (Form.sub [-1] form :: constraints)

section
variable (constraints : List Form) (table : Table) (cursors : List Cursor)
def holdsAlways.check (scan : Scan) : Bool := scan.check constraints .cover table cursors []
def holdsFrom.check (start : Formula) (scan : Scan) : Bool := scan.check constraints .cover table cursors start.toForm
def holdsFromLeast.check (start : Formula) (scan : Scan) (witness : Witness) : Bool :=
  holdsFrom.check constraints table cursors start scan &&
    witness.check false table cursors (Form.isEq (Form.sub start.toForm [1])) constraints
def failsForever.check (period : Period) (witness : Witness) : Bool :=
  period.check constraints (⟨table, []⟩ :: cursors) && witness.check true table cursors (fun _ => true) constraints
end

section
variable {point : List Nat} {constraints : List Form} {moves : List Formula} {table : Table} {cursors : List Cursor}
  {G mark : Nat → Nat}

theorem mark_eq_zero_iff {x value values} (hvalues : ∀ v, v ∈ values ↔ ∃ cursor ∈ cursors, cursor.Reads point x v)
    (hdiffers : ¬ ∃ cursor ∈ cursors, cursor.Reads point x value) :
    (if value = mex values then 0 else 1) = 0 ↔ Rule.cover.Holds point cursors x value :=
  Iff.trans (by simp) ((isMex_iff hvalues).symm.trans (and_iff_right hdiffers))

theorem mismatch_isMark (hproper : table.IsProper moves point) (hG : table.word.Describes G point) :
    IsMark (mismatch (evalMoves moves point) G) table (forward moves table) point := by
  obtain ⟨rfl, _⟩ := hG
  exact ⟨hproper.holds, List.forall_mem_map.2 fun _ _ => hproper.holds, fun x =>
    mark_eq_zero_iff (fun _ => by rw [forward_reads hproper.positive, List.mem_map]) fun h =>
      have ⟨s, hs, hequal⟩ := (forward_reads hproper.positive).1 h
      hproper.differs x s hs hequal⟩

theorem passMatters_isMark (hproper : table.IsProper moves point) (hG : table.word.Describes G point) :
    IsMark (passMatters (evalMoves moves point) G) table (backward moves table) point := by
  obtain ⟨rfl, _⟩ := hG
  refine ⟨hproper.holds, List.forall_mem_map.2 fun _ _ => hproper.holds, fun x =>
    mark_eq_zero_iff (fun _ => ?_) (mt (backward_reads hproper.positive).1 (hproper.no_equal_option x))⟩
  rw [backward_reads hproper.positive, List.mem_filterMap]
  refine exists_congr fun s => and_congr_right fun hs => ?_
  have : 0 < s := Nat.pos_of_ne_zero fun hzero => hproper.differs 0 s hs (by rw [hzero])
  simp [this]

variable (hmark : IsMark mark table cursors point)
include hmark

theorem Witness.check_spec {isRecurring accepts} {witness : Witness} (hpoint : Satisfies point constraints)
    (h : witness.check isRecurring table cursors accepts constraints) :
    ∃ heap, ∃ x : Nat, accepts heap ∧ Form.eval heap point = x ∧ ∀ offset,
      (∀ cursor ∈ ⟨table, []⟩ :: cursors, cursor.Allows point isRecurring offset) → mark (x + offset) ≠ 0 := by
  induction witness generalizing constraints with
  | split form _ _ hnonneg hnegative =>
    have h := Bool.and_eq_true_iff.1 h
    exact (hpoint.split form).elim (hnonneg · h.1) (hnegative · h.2)
  | found heap missing own others =>
  simp only [check, Bool.and_eq_true] at h
  have hstop : Form.eval heap point < Form.eval (Form.add heap [1]) point := by rw [Form.eval_add, Form.eval_const]; omega
  have hown {offset} (hallows : Cursor.Allows ⟨table, []⟩ point isRecurring offset) :
      0 ≤ Form.eval heap point + offset ∧ missing < table.word.valueAt point (Form.eval heap point + offset).toNat := by
    simpa [Cursor.Reads, and_assoc] using
      Chain.check_spec hpoint (List.forall_mem_singleton.2 hallows) h.1.2 (Int.le_refl _) (Int.le_refl _) hstop
  obtain ⟨x, hx⟩ := Int.eq_ofNat_of_zero_le (a := Form.eval heap point) (by simpa using (hown (Cursor.allows_zero hmark.table_holds)).1)
  refine ⟨heap, x, h.1.1, hx, fun offset hallows hzero => ?_⟩
  have ⟨hallows, hcursors⟩ := List.forall_mem_cons.1 hallows
  have hlt := (hown hallows).2
  rw [hx, ← Int.natCast_add, Int.toNat_natCast] at hlt
  have ⟨cursor, hcursor, hreads⟩ := (hmark.eq_zero_iff _).1 hzero missing hlt
  have ⟨_, h⟩ := checkEach_spec h.2 cursor hcursor
  have hmin : Form.eval (bif isRecurring then heap else cursor.shift) point ≤ Form.eval heap point := by
    obtain ⟨_, k, rfl, hk⟩ := hallows
    have := hreads.1
    cases isRecurring
    · simp only [hk rfl, cond_false] at this ⊢; omega
    · exact Int.le_refl _
  obtain ⟨_, hsame, _, hother, haccepts⟩ :=
    Chain.check_spec hpoint (List.forall_mem_singleton.2 (hcursors _ hcursor)) h hmin (Int.le_refl _) hstop
  cases List.mem_singleton.1 hsame
  rw [hx, ← Int.natCast_add] at hother
  simp [hother.2.symm.trans hreads.2] at haccepts

theorem holdsAlways {scan} (h : holdsAlways.check constraints table cursors scan) (hpoint : Satisfies point constraints) :
    HoldsAlways mark := fun x =>
  (hmark.eq_zero_iff x).2 (Scan.check_spec hpoint hmark.table_holds hmark.cursors_hold h x (by simp))

theorem holdsFrom {start scan} (h : holdsFrom.check constraints table cursors start scan) (hpoint : Satisfies point constraints) :
    HoldsFrom mark (start.eval point) := fun x hx =>
  (hmark.eq_zero_iff x).2 (Scan.check_spec hpoint hmark.table_holds hmark.cursors_hold h x (by rw [start.eval_eq] at hx; omega))

theorem holdsFromLeast {start scan witness} (h : holdsFromLeast.check constraints table cursors start scan witness)
    (hpoint : Satisfies point constraints) : HoldsFromLeast mark (start.eval point) := by
  have h := Bool.and_eq_true_iff.1 h
  have ⟨_, x, hheap, hx, hfails⟩ := Witness.check_spec hmark hpoint h.2
  rw [← Form.isEq_spec hheap, Form.eval_sub, Form.eval_const] at hx
  refine ⟨holdsFrom hmark h.1 hpoint, ?_⟩
  rw [show start.eval point = x + 1 by rw [start.eval_eq]; omega]
  exact ⟨x.succ_pos, hfails 0 (List.forall_mem_cons.2
    ⟨Cursor.allows_zero hmark.table_holds, fun _ h => Cursor.allows_zero (hmark.cursors_hold _ h)⟩)⟩

theorem failsForever {period witness} (h : failsForever.check constraints table cursors period witness)
    (hpoint : Satisfies point constraints) : FailsForever mark := fun q =>
  have h := Bool.and_eq_true_iff.1 h
  have ⟨_, _, _, _, hfails⟩ := Witness.check_spec hmark hpoint h.2
  have ⟨_, hpositive, _, hallows⟩ :=
    Period.check_spec hpoint (List.forall_mem_cons.2 ⟨hmark.table_holds, hmark.cursors_hold⟩) h.1
  ⟨_, Nat.le_add_left_of_le (Nat.le_mul_of_pos_right q hpositive), hfails _ (hallows q)⟩

end
end Region
