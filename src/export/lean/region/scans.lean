/-! ## The two halves of the mex rule, at every heap from some heap on -/

namespace Region

/-- `avoid`: no cursor reads the heap's value. `cover`: some cursor reads each smaller value. -/
inductive Rule | avoid | cover

def Rule.Holds (point : List Nat) (cursors : List Cursor) (x : Int) (value : Nat) : Rule → Prop
  | avoid => ∀ cursor ∈ cursors, ¬ cursor.Reads point x value
  | cover => ∀ smaller < value, ∃ cursor ∈ cursors, cursor.Reads point x smaller

/-- Checks `rule` on `segment` from `minHeap` on, with one chain for each cursor or for each smaller value. -/
def Rule.check (constraints : List Form) (isRecurring : Bool) (cursors : List Cursor) (minHeap : Form) (rule : Rule)
    (segment : Segment) : List Chain → Bool :=
  segment.rec fun value start stop => rule.rec
    (checkEach (fun cursor (chain : Chain) =>
      chain.check isRecurring [cursor] (fun other => (other.beq value).rec true false) minHeap stop constraints start) cursors)
    (checkEach (fun smaller (chain : Chain) =>
      chain.check isRecurring cursors smaller.beq minHeap stop constraints start) (List.range value))

/-- One run of a word, addressed as in `Cursor.getSegment`, with its chains. -/
structure RunStep where (part index : Nat) (startsBefore : Evidence) (chains : List Chain)
/-- Consecutive runs that cover a range of heaps. -/
structure RunRange where (steps : List RunStep) (reachesStop : Evidence)

def RunRange.check (constraints : List Form) (isRecurring : Bool) (rule : Rule) (table : Table) (cursors : List Cursor)
    (start stop : Form) (range : RunRange) : Bool :=
  range.steps.rec (motive := fun _ => Form → Bool) (fun heap => isLe constraints stop heap range.reachesStop)
    (fun step _ recur heap => step.rec fun part index startsBefore chains =>
      (Cursor.getSegment ⟨table, []⟩ isRecurring part index).rec false fun segment =>
        isLe constraints segment.start heap startsBefore && rule.check constraints isRecurring cursors start segment chains &&
          recur segment.stop) start

/-- A common period of some cursors. It is as many iterations of their loops as `iterationCounts` says. -/
structure Period where (length : Form) (isPositive : Evidence) (iterationCounts : List Nat)

def Period.check (constraints : List Form) (cursors : List Cursor) (period : Period) : Bool :=
  isLe constraints [1] period.length period.isPositive &&
    checkEach (fun (cursor : Cursor) k => Form.isEq period.length (Form.scale k cursor.table.word.period.toForm))
      cursors period.iterationCounts

/-- A rule at every heap from some heap on: `transient` ends at `loopStart`, and `recurring` is one period from there. -/
structure Scan where (loopStart : Form) (period : Period) (transient recurring : RunRange)

def Scan.check (constraints : List Form) (rule : Rule) (table : Table) (cursors : List Cursor) (start : Form) (scan : Scan) : Bool :=
  scan.period.check constraints (⟨table, []⟩ :: cursors) &&
    scan.transient.check constraints false rule table cursors start scan.loopStart &&
    scan.recurring.check constraints true rule table cursors scan.loopStart (Form.add scan.loopStart scan.period.length)

theorem Cursor.allows_zero {cursor : Cursor} {point isRecurring} (h : cursor.table.Holds point) :
    cursor.Allows point isRecurring 0 := ⟨h, 0, by simp⟩

section
variable {point : List Nat} {constraints : List Form} {cursors : List Cursor} {rule : Rule} {table : Table}
  (hpoint : Satisfies point constraints)
include hpoint

theorem Rule.check_spec {isRecurring offset minHeap segment chains} {x : Int}
    (hcursors : ∀ cursor ∈ cursors, cursor.Allows point isRecurring offset)
    (h : rule.check constraints isRecurring cursors minHeap segment chains) (hmin : Form.eval minHeap point ≤ x)
    (hstart : Form.eval segment.start point ≤ x) (hstop : x < Form.eval segment.stop point) :
    rule.Holds point cursors (x + offset) segment.value := by
  obtain ⟨value, start, stop⟩ := segment
  cases rule with
  | avoid =>
    intro cursor hcursor hreads
    have ⟨_, h⟩ := checkEach_spec h cursor hcursor
    obtain ⟨_, hsame, _, hother, haccepts⟩ :=
      Chain.check_spec hpoint (List.forall_mem_singleton.2 (hcursors _ hcursor)) h hmin hstart hstop
    cases List.mem_singleton.1 hsame
    simp [hother.2.symm.trans hreads.2] at haccepts
  | cover =>
    intro smaller hlt
    have ⟨_, h⟩ := checkEach_spec h smaller (List.mem_range.2 hlt)
    have ⟨cursor, hcursor, _, hreads, haccepts⟩ := Chain.check_spec hpoint hcursors h hmin hstart hstop
    exact ⟨cursor, hcursor, Nat.eq_of_beq_eq_true haccepts ▸ hreads⟩

theorem RunRange.check_spec {isRecurring offset start stop} {range : RunRange} {x : Int}
    (hcursors : ∀ cursor ∈ ⟨table, []⟩ :: cursors, cursor.Allows point isRecurring offset)
    (h : range.check constraints isRecurring rule table cursors start stop)
    (hstart : Form.eval start point ≤ x) (hstop : x < Form.eval stop point) :
    rule.Holds point cursors (x + offset) (table.word.valueAt point (x + offset).toNat) := by
  obtain ⟨steps, reachesStop⟩ := range
  have ⟨hown, hcursors⟩ := List.forall_mem_cons.1 hcursors
  revert h; unfold check; dsimp only
  generalize hchecker : List.rec (motive := fun _ => Form → Bool) _ _ steps = checker
  suffices ∀ heap, Form.eval heap point ≤ x → checker heap → _ from this start hstart
  subst hchecker
  induction steps with intro heap hheap h
  | nil => have := isLe_spec hpoint h; omega
  | cons step _ ih =>
    obtain ⟨part, index, _, _⟩ := step
    cases hsegment : Cursor.getSegment ⟨table, []⟩ isRecurring part index with
      simp only [hsegment, Bool.false_eq_true, Bool.and_eq_true] at h | some segment =>
    refine (Int.lt_or_le x _).elim (fun hlt => ?_) (ih _ · h.2)
    have hle := Int.le_trans (isLe_spec hpoint h.1.1) hheap
    have hvalue := (Cursor.getSegment_spec hown hsegment hle hlt).2
    rw [Form.eval_nil, Int.sub_zero] at hvalue
    exact hvalue ▸ Rule.check_spec hpoint hcursors h.1.2 hstart hle hlt

theorem Period.check_spec {period : Period} (hcursors : ∀ cursor ∈ cursors, cursor.table.Holds point)
    (h : period.check constraints cursors) : ∃ length : Nat, 0 < length ∧ Form.eval period.length point = length ∧
      ∀ j, ∀ cursor ∈ cursors, cursor.Allows point true (j * length) := by
  have h := Bool.and_eq_true_iff.1 h
  have := Form.eval_const ▸ isLe_spec hpoint h.1
  refine ⟨(Form.eval period.length point).toNat, by omega, by omega, fun j cursor hcursor => ?_⟩
  have ⟨k, h⟩ := checkEach_spec h.2 cursor hcursor
  refine ⟨hcursors _ hcursor, j * k, ?_, nofun⟩
  rw [Form.isEq_spec h, Form.eval_scale, (hcursors _ hcursor).period, ← Int.natCast_mul, Int.toNat_natCast, Nat.mul_assoc]

theorem Scan.check_spec {start} {scan : Scan} (htable : table.Holds point) (hcursors : ∀ cursor ∈ cursors, cursor.table.Holds point)
    (h : scan.check constraints rule table cursors start) (x : Nat) (hstart : Form.eval start point ≤ x) :
    rule.Holds point cursors x (table.word.valueAt point x) := by
  simp only [check, Bool.and_eq_true] at h
  have hcursors : ∀ cursor ∈ ⟨table, []⟩ :: cursors, cursor.table.Holds point := List.forall_mem_cons.2 ⟨htable, hcursors⟩
  if hlt : x < Form.eval scan.loopStart point then
    simpa using RunRange.check_spec hpoint (fun _ h => Cursor.allows_zero (hcursors _ h)) h.1.2 hstart hlt
  else
  have ⟨length, hpositive, hlength, hallows⟩ := Period.check_spec hpoint hcursors h.1.1
  obtain ⟨distance, hx⟩ : ∃ distance : Nat, x = Form.eval scan.loopStart point + distance :=
    ⟨(x - Form.eval scan.loopStart point).toNat, by omega⟩
  have := Nat.div_add_mod' distance length
  have := Nat.mod_lt distance hpositive
  simpa using RunRange.check_spec (x := x - (distance / length * length : Nat)) hpoint (hallows (distance / length)) h.2
    (by omega) (by rw [Form.eval_add]; omega)

end
end Region
