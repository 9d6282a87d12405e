/-! ## Words whose run lengths are affine -/

namespace Region

structure Run where (value : Nat) (length : Formula)
/-- A stated word, with its stated loop start and period. -/
structure Word where (preperiod loop : List Run) (start period : Formula)

def toBlocks (runs : List Run) (point : List Nat) : List (List Nat) :=
  runs.map fun run => [run.value] ** run.length.eval point
def Word.valueAt (word : Word) (point : List Nat) : Nat → Nat :=
  expand (toBlocks word.preperiod point) (toBlocks word.loop point)

/-- A run with its position: the heaps `start ≤ x < stop` have `value`. -/
structure Segment where (value : Nat) (start stop : Form)

def Segment.Holds (segment : Segment) (G : Nat → Nat) (point : List Nat) : Prop :=
  ∀ x, Form.eval segment.start point ≤ x → x < Form.eval segment.stop point → 0 ≤ x ∧ G x.toNat = segment.value

/-- Whether `segments` are the first of `runs`, with the first run at `start`. -/
def checkSegments : List Segment → List Run → Form → Bool
  | [], _, _ => true
  | _, [], _ => false
  | segment :: segments, run :: runs, start =>
    segment.value.beq run.value && Form.isEq segment.start start &&
      Form.isEq segment.stop (Form.add start run.length.toForm) && checkSegments segments runs segment.stop

def sumLengths (runs : List Run) : Form := runs.foldr (fun run => Form.add run.length.toForm) []

/-- `G` has `values` from the heap `start` on. -/
def HasValues (G : Nat → Nat) (start : Nat) (values : List Nat) : Prop :=
  ∀ i < values.length, G (start + i) = values.getD i 0

theorem hasValues_append {G start left right} :
    HasValues G start (left ++ right) ↔ HasValues G start left ∧ HasValues G (start + left.length) right := by
  refine ⟨fun h => ⟨fun i hlt => ?_, fun i hlt => ?_⟩, fun h i hlt => ?_⟩
  · have := h i (by simp; omega); grind
  · have := h (left.length + i) (by simp; omega); grind
  · have := h.1 i; have := h.2 (i - left.length); grind

section
variable {point : List Nat}

theorem flatten_toBlocks_cons {run runs} : (toBlocks (run :: runs) point).flatten =
    List.replicate (run.length.eval point) run.value ++ (toBlocks runs point).flatten := by
  simp [toBlocks, copies]

theorem eval_sumLengths {runs} (h : ∀ run ∈ runs, 0 ≤ Form.eval run.length.toForm point) :
    Form.eval (sumLengths runs) point = (toBlocks runs point).flatten.length := by
  induction runs with
  | nil => rfl
  | cons run runs ih =>
    have ⟨_, hothers⟩ := List.forall_mem_cons.1 h
    have := ih hothers
    rw [flatten_toBlocks_cons, List.length_append, List.length_replicate, Formula.eval_eq]
    simp only [sumLengths, List.foldr_cons, Form.eval_add] at *; omega

theorem checkSegments_spec {G} : ∀ {segments runs start} {offset : Nat}, checkSegments segments runs start →
    (∀ run ∈ runs, 0 ≤ Form.eval run.length.toForm point) → Form.eval start point = offset →
    HasValues G offset (toBlocks runs point).flatten → ∀ segment ∈ segments, segment.Holds G point
  | [], _, _, _, _, _, _, _ => by simp
  | _ :: _, [], _, _, h, _, _, _ => by simp [checkSegments] at h
  | segment :: segments, run :: runs, start, offset, h, hlengths, hoffset, hvalues => by
    simp only [checkSegments, Bool.and_eq_true, Nat.beq_eq] at h
    obtain ⟨⟨⟨hvalue, hstart⟩, hstop⟩, h⟩ := h
    have hstart := Form.isEq_spec hstart point
    have hstop := Form.isEq_spec hstop point
    have := run.length.eval_eq point
    rw [Form.eval_add] at hstop
    rw [List.forall_mem_cons] at hlengths ⊢
    rw [flatten_toBlocks_cons, hasValues_append, List.length_replicate] at hvalues
    refine ⟨fun x _ _ => ⟨by omega, ?_⟩, checkSegments_spec h hlengths.2 (by omega) hvalues.2⟩
    have hlt : x.toNat - offset < run.length.eval point := by omega
    simpa [hlt, hvalue, show offset + (x.toNat - offset) = x.toNat by omega] using
      hvalues.1 (x.toNat - offset) (by simpa using hlt)

end

/-- Indexes a list that is stored in chunks of 16. In one long list, the look-ups would take quadratic time. -/
def getChunked (chunks : List (List Segment)) (index : Nat) : Option Segment :=
  (KernelOps.get chunks (index.div 16)).rec none (KernelOps.get · (index.mod 16))

theorem mem_of_getChunked {chunks index segment} (h : getChunked chunks index = some segment) : segment ∈ chunks.flatten := by
  simp only [getChunked, KernelOps.get_eq] at h
  cases hchunk : chunks[index.div 16]? <;> rw [hchunk] at h
  · cases h
  · exact List.mem_flatten.2 ⟨_, List.mem_of_getElem? hchunk, List.mem_of_getElem? h⟩

/-- A word with the segments of its pre-period, and those of the first iteration of its loop, in chunks. -/
structure Table where
  (word : Word) (preperiod loop : List (List Segment)) (nonnegLengths : List Evidence) (positivePeriod : Evidence)

def Table.check (constraints : List Form) (table : Table) : Bool :=
  let word := table.word
  checkEach (fun run : Run => isLe constraints [] run.length.toForm) (word.preperiod ++ word.loop) table.nonnegLengths &&
    Form.isEq word.start.toForm (sumLengths word.preperiod) && Form.isEq word.period.toForm (sumLengths word.loop) &&
    isLe constraints [1] word.period.toForm table.positivePeriod &&
    checkSegments table.preperiod.flatten word.preperiod [] && checkSegments table.loop.flatten word.loop word.start.toForm

structure Table.Holds (table : Table) (point : List Nat) : Prop where
  preperiod : ∀ segment ∈ table.preperiod.flatten, segment.Holds (table.word.valueAt point) point
  loop : ∀ k, ∀ segment ∈ table.loop.flatten,
    segment.Holds (fun x => table.word.valueAt point (x + k * table.word.period.eval point)) point
  period : Form.eval table.word.period.toForm point = table.word.period.eval point
  repeats : Repeats (table.word.valueAt point) (table.word.start.eval point) (table.word.period.eval point)

theorem Table.check_spec {point constraints} {table : Table} (hpoint : Satisfies point constraints)
    (h : table.check constraints) : table.Holds point := by
  obtain ⟨word, _, _, _, _⟩ := table
  simp only [check, Bool.and_eq_true] at h
  obtain ⟨⟨⟨⟨⟨hlengths, hstart⟩, hperiod⟩, hpositive⟩, hpreperiod⟩, hloop⟩ := h
  have hlengths : ∀ run ∈ word.preperiod ++ word.loop, 0 ≤ Form.eval run.length.toForm point := fun run hrun =>
    (checkEach_spec hlengths run hrun).elim fun _ h => isLe_spec hpoint h
  rw [List.forall_mem_append] at hlengths
  have hstart := (Form.isEq_spec hstart point).trans (eval_sumLengths hlengths.1)
  have hperiod := (Form.isEq_spec hperiod point).trans (eval_sumLengths hlengths.2)
  have hq : word.start.eval point = (toBlocks word.preperiod point).flatten.length := by rw [Formula.eval_eq]; omega
  have hp : word.period.eval point = (toBlocks word.loop point).flatten.length := by rw [Formula.eval_eq]; omega
  have hpositive := Form.eval_const ▸ isLe_spec hpoint hpositive
  refine ⟨checkSegments_spec (offset := 0) hpreperiod hlengths.1 rfl fun i hlt => ?_,
    fun k => checkSegments_spec hloop hlengths.2 hstart fun i hlt => ?_, hp ▸ hperiod, by dsimp only; omega, fun x hx => ?_⟩
  · rw [Word.valueAt, expand, Nat.zero_add, if_pos hlt]
  · dsimp only
    rw [Word.valueAt, expand, if_neg (by omega), Nat.add_assoc, Nat.add_sub_cancel_left, hp,
      Nat.add_mul_mod_self_right, Nat.mod_eq_of_lt hlt]
  · simp only [Word.valueAt, expand, ← hq, ← hp] at hx ⊢
    rw [if_neg (by omega), if_neg (by omega), Nat.sub_add_comm hx, Nat.add_mod_right]

end Region
