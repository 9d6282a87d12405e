/-! ## The values that a shifted word has on an interval of heaps

A segment is addressed by its index and its iteration of the loop, so a long shift costs no more than a short one.
A *recurring* check reads only loops. Its result therefore also holds any number of periods later. -/

namespace Region

/-- Reads the word of `table` at `x - shift`, for each heap `x`. -/
structure Cursor where (table : Table) (shift : Form)

def Cursor.Reads (cursor : Cursor) (point : List Nat) (x : Int) (value : Nat) : Prop :=
  0 ≤ x - Form.eval cursor.shift point ∧ cursor.table.word.valueAt point (x - Form.eval cursor.shift point).toNat = value

/-- A check with `cursor` is valid for the heaps that lie `offset` after those it covers. -/
def Cursor.Allows (cursor : Cursor) (point : List Nat) (isRecurring : Bool) (offset : Nat) : Prop :=
  cursor.table.Holds point ∧ ∃ k, offset = k * cursor.table.word.period.eval point ∧ (isRecurring = false → k = 0)

def Segment.translate (shift : Form) (segment : Segment) : Segment :=
  segment.rec fun value start stop => ⟨value, Form.add start shift, Form.add stop shift⟩

/-- The shifted segment at `index` of `part`. Part 0 is the pre-period, and part `k + 1` is iteration `k` of the loop. -/
def Cursor.getSegment (cursor : Cursor) (isRecurring : Bool) (part index : Nat) : Option Segment :=
  cursor.rec fun table shift =>
    part.rec (isRecurring.rec ((getChunked table.preperiod index).rec none (some <| ·.translate shift)) none)
      fun k _ => (getChunked table.loop index).rec none
        (some <| ·.translate (Form.add shift (Form.scale k table.word.period.toForm)))

theorem Cursor.getSegment_spec {cursor : Cursor} {point isRecurring offset part index segment} {x : Int}
    (hcursor : cursor.Allows point isRecurring offset) (h : cursor.getSegment isRecurring part index = some segment)
    (hstart : Form.eval segment.start point ≤ x) (hstop : x < Form.eval segment.stop point) :
    cursor.Reads point (x + offset) segment.value := by
  obtain ⟨table, shift⟩ := cursor
  obtain ⟨hholds, j, rfl, hzero⟩ := hcursor
  simp only [getSegment] at h
  cases part with
  | zero =>
    cases isRecurring <;> cases hfound : getChunked table.preperiod index <;> rw [hfound] at h <;> cases h
    simp only [Segment.translate, Form.eval_add] at hstart hstop
    simpa [Reads, hzero, Segment.translate] using
      hholds.preperiod _ (mem_of_getChunked hfound) (x - Form.eval shift point) (by omega) (by omega)
  | succ k =>
    cases hfound : getChunked table.loop index <;> rw [hfound] at h <;> cases h
    simp only [Segment.translate, Form.eval_add, Form.eval_scale, hholds.period, ← Int.natCast_mul] at hstart hstop
    have ⟨_, hvalue⟩ := hholds.loop (k + j) _ (mem_of_getChunked hfound)
      (x - Form.eval shift point - (k * table.word.period.eval point : Nat)) (by omega) (by omega)
    simp only [Nat.add_mul] at hvalue
    exact ⟨by dsimp only; omega, Eq.trans (congrArg _ (by dsimp only; omega)) hvalue⟩

/-- Consecutive intervals that cover a range of heaps. Each step starts at the heap where the previous one ended. -/
inductive Chain
  /-- The range ends at or before the heap. -/
  | done (reachesStop : Evidence)
  /-- A segment of a cursor has an accepted value, and starts at or before the heap. -/
  | read (cursorIndex part index : Nat) (startsBefore : Evidence) (rest : Chain)
  /-- Nothing is claimed below a minimum heap, so the chain continues there. -/
  | skip (rest : Chain)
  /-- The part of the region with `0 ≤ form` has one chain, and the rest has another. -/
  | split (form : Form) (nonneg negative : Chain)

/-- Whether some cursor reads a value that `accepts`, at each heap below `stop`, from both `minHeap` and the last argument on. -/
def Chain.check (isRecurring : Bool) (cursors : List Cursor) (accepts : Nat → Bool) (minHeap stop : Form) (chain : Chain) :
    List Form → Form → Bool :=
  chain.rec (fun evidence constraints heap => isLe constraints stop heap evidence)
    (fun cursorIndex part index evidence _ recur constraints heap =>
      (KernelOps.get cursors cursorIndex).rec false fun cursor => (cursor.getSegment isRecurring part index).rec false
        fun segment => segment.rec fun value start next =>
          (accepts value).rec false ((isLe constraints start heap evidence).rec false (recur constraints next)))
    (fun _ recur constraints _ => recur constraints minHeap)
    fun form _ _ checkNonneg checkNegative constraints heap =>
      checkNonneg (form :: constraints) heap && checkNegative (Form.sub [-1] form :: constraints) heap

theorem Chain.check_spec {point isRecurring offset cursors accepts minHeap stop constraints heap} {chain : Chain} {x : Int}
    (hpoint : Satisfies point constraints) (hcursors : ∀ cursor ∈ cursors, cursor.Allows point isRecurring offset)
    (h : chain.check isRecurring cursors accepts minHeap stop constraints heap)
    (hmin : Form.eval minHeap point ≤ x) (hheap : Form.eval heap point ≤ x) (hstop : x < Form.eval stop point) :
    ∃ cursor ∈ cursors, ∃ value, cursor.Reads point (x + offset) value ∧ accepts value := by
  induction chain generalizing constraints heap with
  | done => have := isLe_spec hpoint h; omega
  | read cursorIndex part index _ _ ih =>
    cases hcursor : KernelOps.get cursors cursorIndex with simp only [check, hcursor, Bool.false_eq_true] at h | some cursor =>
    cases hsegment : cursor.getSegment isRecurring part index with simp only [hsegment, Bool.false_eq_true] at h | some segment =>
    have hcursor := List.mem_of_getElem? (KernelOps.get_eq ▸ hcursor)
    have ⟨haccepts, h⟩ := rec_eq_true.1 h
    have ⟨hstart, h⟩ := rec_eq_true.1 h
    exact (Int.lt_or_le x _).elim (fun hlt => ⟨cursor, hcursor, _,
      cursor.getSegment_spec (hcursors _ hcursor) hsegment (Int.le_trans (isLe_spec hpoint hstart) hheap) hlt, haccepts⟩)
      (ih hpoint h)
  | skip _ ih => exact ih hpoint h hmin
  | split form _ _ hnonneg hnegative =>
    have h := Bool.and_eq_true_iff.1 h
    exact (hpoint.split form).elim (hnonneg · h.1 hheap) (hnegative · h.2 hheap)

end Region
