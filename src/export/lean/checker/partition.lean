/-! ## Checking a predicate on several shifted sequences

A certificate partitions the heaps into segments, and gives the run that each cursor reads in each
segment. The columns of a segment repeat with period `width`, so only the first `width` are checked. -/

/-- Reads `sequence` at `x + shift` for each `x ≥ firstHeap`. -/
structure Cursor where (sequence : SymbolicSequence) (shift firstHeap : Poly)

def Cursor.value (c : Cursor) (m : Nat) (x : Int) : Option Nat :=
  if c.firstHeap.eval m 0 ≤ x then some (c.sequence.valueAt m (x + c.shift.eval m 0)) else none

/-- A cursor is `inactive` below its `firstHeap`. Otherwise it reads run number `run`, in the given
`row` of its band and `iteration` of the loop. -/
inductive RunPosition | inactive | inRun (run : Nat) (row iteration : Poly)

def RunPosition.ofRun (run : Nat) : RunPosition := .inRun run (.const 0) (.const 0)

structure Segment where (length : Poly) (width : Nat) (positions : List RunPosition)

/-- `count` rows, each made of the consecutive `segments`. -/
structure Rows where (count : Poly) (segments : List Segment)

/-- The value at index `position` of the infinite repetition of `word`. -/
def getCyclic (word : List Nat) (position : Nat) : Nat :=
  KernelOps.force (position.mod word.length) fun i => (KernelOps.get word i).rec .zero id

theorem getCyclic_eq {word position} : getCyclic word position = word.getD (position % word.length) 0 := by
  rw [getCyclic, KernelOps.force_eq, KernelOps.get_eq, List.getD_eq_getElem?_getD]
  show (Option.rec 0 id word[position % _]? : Nat) = _
  cases word[position % word.length]? <;> rfl

namespace Cursor
variable (c : Cursor) (rows x length : Poly) (width : Nat)

/-- The heap that `c` reads at `x`, minus `iteration` periods. -/
def heap (iteration : Poly) : Poly :=
  bif iteration.isZero then x.add c.shift.atFirstRow
  else (x.add c.shift.atFirstRow).sub (c.sequence.period.mul iteration)

/-- The index into `run.word` of the value that `c` reads at `x`. -/
def phase (run : Run) (row iteration : Poly) : Nat :=
  (((c.heap x iteration).sub (run.start.atRow row)).constant.emod (.ofNat run.word.length)).toNat

/-- The value that `c` reads at `x + i`, according to `position`. -/
def cell (position : RunPosition) (i : Nat) : Option Nat :=
  position.rec none fun index row iteration => (KernelOps.get c.sequence.runs index).rec none fun run =>
    KernelOps.force (getCyclic run.word ((c.phase x run row iteration).add i)) some

/-- Whether `c` stays within `run` over the `length` heaps from `x`, in each of the `rows`. -/
def readsRun (run : Run) (row iteration : Poly) : Bool :=
  let offset := (c.heap x iteration).sub (run.start.atRow row)
  (x.sub c.firstHeap.atFirstRow).isNonnegInRows rows &&
  (iteration.isZero || c.sequence.period.isRowIndependent && c.sequence.period.canMul iteration &&
    iteration.isNonnegInRows rows && ((c.heap x iteration).sub c.sequence.loopStart.atFirstRow).isNonnegInRows rows) &&
  row.isNonnegInRows rows && ((run.rows.atFirstRow.sub (.const 1)).sub row).isNonnegInRows rows &&
  run.start.canSubstRow row && offset.isNonnegInRows rows &&
  run.length.all (fun runLength => runLength.canSubstRow row &&
    ((runLength.atRow row).sub (offset.add length)).isNonnegInRows rows) &&
  Nat.ble 1 run.word.length && offset.hasConstRemainder run.word.length &&
  ((width.mod run.word.length).beq 0 || ((Poly.const width).sub length).isNonnegInRows rows)

def isValidPosition : RunPosition → Bool
  | .inactive => (c.firstHeap.atFirstRow.sub (x.add length)).isNonnegInRows rows
  | .inRun index row iteration => (KernelOps.get c.sequence.runs index).any fun run =>
    c.readsRun rows x length width run row iteration

variable {c rows x length width} {m : Nat} {j : Int}

theorem isValidPosition_spec {position} (h : c.isValidPosition rows x length width position) (hseq : c.sequence.Holds m)
    (hlow : 0 ≤ j) (hhigh : j < rows.eval m 0) (i : Nat) (hinside : i < length.eval m j) :
    c.value m (x.eval m j + i) = c.cell x position (i % width) := by
  have hnonneg {p : Poly} (h : p.isNonnegInRows rows) := Poly.eval_nonneg_in_rows h hlow hhigh
  cases position with
  | inactive => have := hnonneg h; simp at this; simp [value, cell]; omega
  | inRun index row iteration =>
    obtain ⟨run, hfound, h⟩ := (Option.any_eq_true _ _).1 h
    simp only [readsRun, Bool.and_eq_true, Bool.or_eq_true] at h
    obtain ⟨⟨⟨⟨⟨⟨⟨⟨⟨hfirstHeap, hiter⟩, hfirstRow⟩, hlastRow⟩, hsubst⟩, hoffset⟩, hend⟩, hword⟩, hremainder⟩,
      hwidth⟩ := h
    have hshift : c.sequence.valueAt m (x.eval m j + i + c.shift.eval m 0) =
        c.sequence.valueAt m ((c.heap x iteration).eval m j + i) := by
      cases hzero : iteration.isZero
      · obtain ⟨⟨⟨hindep, hmul⟩, hiter⟩, hloop⟩ := hiter.resolve_left (by simp [hzero])
        obtain ⟨t, ht⟩ := Int.eq_ofNat_of_zero_le (hnonneg hiter)
        rw [← hseq.repeats ((c.heap x iteration).eval m j + i) t (by have := hnonneg hloop; simp at this; omega)]
        simp [heap, hzero, Poly.eval_mul hmul, ht, Poly.eval_of_isRowIndependent hindep (j := j)]; congr 1; omega
      · simp [heap, hzero]; congr 1; omega
    simp only [cell, hfound, KernelOps.force_eq, getCyclic_eq, phase, Nat.add_eq]
    rw [KernelOps.get_eq] at hfound
    generalize hoffsetEq : (c.heap x iteration).sub (run.start.atRow row) = offset at *
    obtain ⟨r, hr⟩ := Int.eq_ofNat_of_zero_le (hnonneg hfirstRow)
    obtain ⟨d, hd⟩ := Int.eq_ofNat_of_zero_le (hnonneg hoffset)
    have hcell := hseq.runs run (List.mem_of_getElem? hfound) r (d + i)
      (by have := hnonneg hlastRow; simp at this; omega) fun runLength hlength => by
        simp [Option.mem_def.1 hlength] at hend
        have := hnonneg hend.2; simp [Poly.eval_atRow hend.1, hr] at this; omega
    have hheap : (c.heap x iteration).eval m j + i = run.start.eval m r + ↑(d + i) := by
      rw [← hoffsetEq, Poly.eval_sub, Poly.eval_atRow hsubst, hr] at hd; omega
    have hphase : (offset.constant.emod (.ofNat run.word.length)).toNat = d % run.word.length := by
      have := congrArg (· % (run.word.length : Int)) (hd ▸ Poly.eval_div (m := m) (j := j) hremainder)
      simp at this; exact (congrArg Int.toNat this).symm
    have hcolumn : i % width % run.word.length = i % run.word.length := by
      obtain hdvd | hshort := hwidth
      · exact Nat.mod_mod_of_dvd _ (Nat.dvd_of_mod_eq_zero (Nat.eq_of_beq_eq_true hdvd))
      · rw [Nat.mod_eq_of_lt (a := i) (b := width) (by have := hnonneg hshort; simp at this; omega)]
    rw [value, if_pos (by have := hnonneg hfirstHeap; simp at this; omega), hshift, hheap, hcell, hphase]
    congr 2
    rw [Nat.add_mod (d % _), hcolumn, Nat.mod_mod, ← Nat.add_mod]

end Cursor

section
variable (predicate : List (Option Nat) → Bool) (cursors : List Cursor)

def areValidPositions (rows x length : Poly) (width : Nat) : List Cursor → List RunPosition → Bool
  | [], _ => true
  | c :: cursors, position :: positions => c.isValidPosition rows x length width position &&
    areValidPositions rows x length width cursors positions
  | _, _ => false

def allBelow (test : Nat → Bool) : Nat → Bool
  | 0 => true
  | k + 1 => test k && allBelow test k

theorem allBelow_spec {test i} : ∀ {k}, allBelow test k → i < k → test i
  | k + 1, h, _ => by
    simp [allBelow] at h
    by_cases i = k
    · simp_all
    · exact allBelow_spec h.2 (by omega)

/-- The values of all `cursors` at `x + i`, according to their positions. -/
def column (x : Poly) (i : Nat) (cursors : List Cursor) : List RunPosition → List (Option Nat) :=
  cursors.rec (fun _ => []) fun c _ recur positions => positions.rec [] fun position rest _ =>
    c.cell x position i :: recur rest

/-- Whether `predicate` holds for every column of the segment `p` that starts at `x`. -/
def Segment.check (p : Segment) (rows x : Poly) : Bool :=
  Nat.ble 1 p.width && areValidPositions rows x p.length p.width cursors p.positions &&
    allBelow (fun i => predicate (column x i cursors p.positions)) p.width

def rowLength : List Segment → Poly
  | [] => .const 0
  | p :: rest => p.length.add (rowLength rest)

def checkRow (rows : Poly) : List Segment → Poly → Bool
  | [], _ => true
  | p :: rest, x => p.check predicate cursors rows x && checkRow rows rest (x.add p.length)

/-- Whether `predicate` holds for every column from the given heap up to `stop`. -/
def checkRows (stop : Poly) : List Rows → Poly → Bool
  | [], x => (x.sub stop).isNonneg
  | ⟨count, segments⟩ :: rest, x =>
    count.canLayOutRows (rowLength segments) &&
      checkRow predicate cursors count segments (x.rowStart count (rowLength segments)) &&
      checkRows stop rest (x.add ((rowLength segments).mul count))

/-- `rows` partitions the heaps below `start + period`. From `start` on, every cursor has the common
`period`, which is its own period times one of the `iterations`. -/
structure Partition where (start period : Poly) (iterations : List Poly) (rows : List Rows)

/-- Whether `predicate` holds for the column at every heap. -/
def Partition.check (w : Partition) : Bool :=
  w.start.isNonneg && (w.period.sub (.const 1)).isNonneg &&
  cursors.all (fun c => (w.start.sub c.firstHeap).isNonneg &&
    ((w.start.add c.shift).sub c.sequence.loopStart).isNonneg &&
    w.iterations.any fun t => t.isNonneg && c.sequence.period.canMul t &&
      ((c.sequence.period.mul t).sub w.period).isZero) &&
  checkRows predicate cursors (w.start.add w.period) w.rows (.const 0)

variable {predicate cursors} {m : Nat} (hseqs : ∀ c ∈ cursors, c.sequence.Holds m)
include hseqs

theorem Segment.sound {p : Segment} {rows x j} (h : p.check predicate cursors rows x) (hlow : 0 ≤ j)
    (hhigh : j < rows.eval m 0) (i : Nat) (hinside : i < p.length.eval m j) :
    predicate (cursors.map (·.value m (x.eval m j + i))) := by
  simp only [check, Bool.and_eq_true, Nat.ble_eq] at h
  have hcolumn := allBelow_spec h.2 (Nat.mod_lt i h.1.1)
  refine Eq.trans (congrArg predicate ?_) hcolumn
  have hvalid := h.1.2
  clear h hcolumn
  generalize p.positions = positions at hvalid
  induction cursors generalizing positions with
  | nil => rfl
  | cons c rest ih =>
    cases positions <;> simp [areValidPositions] at hvalid
    rw [List.map_cons, Cursor.isValidPosition_spec hvalid.1 (hseqs c (by simp)) hlow hhigh i hinside,
      ih (fun c hc => hseqs c (by simp [hc])) _ hvalid.2]
    rfl

theorem checkRow_sound {rows j y} (hlow : 0 ≤ j) (hhigh : j < rows.eval m 0) : ∀ {segments x},
    checkRow predicate cursors rows segments x → x.eval m j ≤ y → y < x.eval m j + (rowLength segments).eval m j →
      predicate (cursors.map (·.value m y))
  | [], _, _, _, hupper => by simp [rowLength] at hupper; omega
  | p :: rest, x, h, hlower, hupper => by
    simp only [checkRow, Bool.and_eq_true, rowLength, Poly.eval_add] at h hupper
    obtain ⟨i, rfl⟩ := Int.le.dest hlower
    by_cases hinside : i < p.length.eval m j
    · exact Segment.sound hseqs h.1 hlow hhigh i hinside
    · exact checkRow_sound hlow hhigh h.2 (by simp; omega) (by simp; omega)

theorem checkRows_sound {stop : Poly} {y} (hupper : y < stop.eval m 0) : ∀ {groups x},
    checkRows predicate cursors stop groups x → x.eval m 0 ≤ y → predicate (cursors.map (·.value m y))
  | [], _, h, _ => by have := Poly.eval_nonneg (m := m) h; simp at this; omega
  | ⟨count, segments⟩ :: rest, x, h, hlower => by
    simp only [checkRows, Bool.and_eq_true] at h
    have ⟨hrows, hlength, hrow⟩ := Poly.canLayOutRows_spec (m := m) (x := x) h.1.1
    generalize (rowLength segments).eval m 0 = width at hlength hrow
    by_cases hinside : y - x.eval m 0 < width * count.eval m 0
    · have hwidth : 0 < width := Int.lt_of_not_ge fun hnonpos => by
        have := Int.mul_nonpos_of_nonpos_of_nonneg hnonpos hrows; omega
      have hlow : 0 ≤ (y - x.eval m 0) / width := Int.ediv_nonneg (by omega) (by omega)
      have hhigh : (y - x.eval m 0) / width < count.eval m 0 :=
        Int.ediv_lt_of_lt_mul hwidth (Int.mul_comm .. ▸ hinside)
      have := hrow _ hlow hhigh
      have := Int.mul_ediv_add_emod (y - x.eval m 0) width
      have := Int.emod_nonneg (y - x.eval m 0) (Int.ne_of_gt hwidth)
      have := Int.emod_lt_of_pos (y - x.eval m 0) hwidth
      exact checkRow_sound hseqs hlow hhigh h.1.2 (by omega) (by omega)
    · exact checkRows_sound hupper h.2 (by simp; omega)

theorem Partition.sound {w : Partition} (h : w.check predicate cursors) (x : Nat) :
    predicate (cursors.map (·.value m x)) := by
  simp only [check, Bool.and_eq_true, List.all_eq_true, List.any_eq_true] at h
  have hstart := Poly.eval_nonneg (m := m) h.1.1.1
  have hperiod := Poly.eval_nonneg (m := m) h.1.1.2
  simp at hperiod
  induction x using Nat.strongRecOn with | ind x ih =>
  by_cases hearly : x < w.start.eval m 0 + w.period.eval m 0
  · exact checkRows_sound hseqs (by simpa) h.2 (by simp)
  obtain ⟨y, hy⟩ := Int.eq_ofNat_of_zero_le (a := x - w.period.eval m 0) (by omega)
  refine Eq.trans (congrArg predicate (List.map_congr_left fun c hc => ?_)) (ih y (by omega))
  obtain ⟨⟨hfirstHeap, hloop⟩, t, _, ⟨hiter, hmul⟩, hmultiple⟩ := h.1.2 c hc
  have hfirstHeap := Poly.eval_nonneg (m := m) hfirstHeap
  have hloop := Poly.eval_nonneg (m := m) hloop
  have hmultiple := Poly.eval_isZero (m := m) (j := 0) hmultiple
  obtain ⟨iterations, ht⟩ := Int.eq_ofNat_of_zero_le (Poly.eval_nonneg (m := m) hiter)
  simp [Poly.eval_mul hmul, ht] at hfirstHeap hloop hmultiple
  rw [Cursor.value, Cursor.value, if_pos (by omega), if_pos (by omega),
    ← (hseqs c hc).repeats (y + _) iterations (by omega)]
  congr 2; omega

end

/-! ## From certificates for subclasses to all n -/

def Class.contains (c : Class) (n : Nat) : Bool := Nat.ble c.first n && ((n - c.first) % c.modulus).beq 0

theorem Class.contains_iff {c : Class} {n} : c.contains n ↔ ∃ m, n = c.member m := by
  simp only [contains, member, Bool.and_eq_true, Nat.ble_eq, Nat.beq_eq, ← Nat.dvd_iff_mod_eq_zero]
  exact ⟨fun ⟨_, m, _⟩ => ⟨m, by omega⟩, fun ⟨m, _⟩ => ⟨by omega, m, by omega⟩⟩

theorem Class.contains_of_mod_eq {first modulus n : Nat} (hlarge : first ≤ n)
    (hresidue : n % modulus = first % modulus) :
    Class.contains ⟨first, modulus⟩ n := by
  simp [contains, hlarge, Nat.sub_mod_eq_zero_of_mod_eq hresidue]

/-- Whether every member of `c` is in one of the `subclasses`. After `prefixLength` members,
membership has period `step`, so finitely many members are tested. -/
def Class.isCovered (c : Class) (subclasses : List Class) : Bool :=
  let prefixLength := (subclasses.foldl (max · ·.first) 0 - c.first) / c.modulus + 1
  let step := subclasses.foldl (fun step subclass => step.lcm (max 1 subclass.modulus)) 1 / c.modulus |>.max 1
  allBelow (fun m => subclasses.any fun subclass =>
    subclass.contains (c.member m) && (Nat.blt m prefixLength || (c.modulus * step % subclass.modulus).beq 0))
      (prefixLength + step)

theorem Class.isCovered_spec {c : Class} {subclasses n} (h : c.isCovered subclasses) (hmem : c.contains n) :
    ∃ subclass ∈ subclasses, subclass.contains n := by
  obtain ⟨m, rfl⟩ := contains_iff.1 hmem
  simp only [isCovered] at h
  generalize _ / c.modulus + 1 = prefixLength, hpos : Nat.max _ 1 = step at h
  have hpos : 0 < step := hpos ▸ Nat.le_max_right ..
  by_cases hearly : m < prefixLength
  · have := allBelow_spec (i := m) h (by omega)
    simp only [List.any_eq_true, Bool.and_eq_true] at this
    exact this.imp fun _ h => ⟨h.1, h.2.1⟩
  have := allBelow_spec (i := prefixLength + (m - prefixLength) % step) h
    (by have := Nat.mod_lt (m - prefixLength) hpos; omega)
  simp only [List.any_eq_true, Bool.and_eq_true, Bool.or_eq_true, Nat.blt_eq, Nat.beq_eq] at this
  obtain ⟨subclass, hsubclass, hcontains, hdivides⟩ := this
  obtain ⟨a, ha⟩ := contains_iff.1 hcontains
  obtain ⟨b, hb⟩ := Nat.dvd_of_mod_eq_zero (hdivides.resolve_left (by omega))
  refine ⟨subclass, hsubclass, contains_iff.2 ⟨a + b * ((m - prefixLength) / step), ?_⟩⟩
  have hsplit : m = prefixLength + (m - prefixLength) % step + step * ((m - prefixLength) / step) := by
    have := Nat.mod_add_div (m - prefixLength) step; omega
  generalize (m - prefixLength) % step = r, (m - prefixLength) / step = t at *
  simp only [Class.member, hsplit] at ha ⊢
  grind

/-- Whether each of the `certificates` passes `check` for its class, and their classes cover `c`. -/
def Class.isVerified {α} (c : Class) (certificates : List (Class × α)) (check : Class → α → Bool) : Bool :=
  c.isCovered (certificates.map (·.1)) && certificates.all fun certificate => check certificate.1 certificate.2

theorem Class.isVerified_spec {α c n} {certificates : List (Class × α)} {check} (h : isVerified c certificates check)
    (hmem : c.contains n) : ∃ subclass certificate m, n = subclass.member m ∧ check subclass certificate := by
  simp only [isVerified, Bool.and_eq_true, List.all_eq_true] at h
  obtain ⟨_, hsubclass, hcontains⟩ := isCovered_spec h.1 hmem
  obtain ⟨certificate, hlisted, rfl⟩ := List.mem_map.1 hsubclass
  obtain ⟨m, hm⟩ := contains_iff.1 hcontains
  exact ⟨_, _, m, hm, h.2 certificate hlisted⟩
