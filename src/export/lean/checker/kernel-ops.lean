/-! ## Operations optimised for kernel reduction

Pattern matching and type classes cost the kernel dozens of reduction steps. Each operation here
uses a recursor directly, and is proved equal to the standard one. -/

noncomputable section
namespace KernelOps

def subNat (a b : Nat) : Int := (b.ble a).rec (.negSucc (b.sub a).pred) (.ofNat (a.sub b))
def add (a b : Int) : Int :=
  a.rec (fun a => b.rec (fun b => .ofNat (a.add b)) fun b => subNat a b.succ)
    fun a => b.rec (fun b => subNat b a.succ) fun b => .negSucc (a.add b).succ
def sub (a b : Int) : Int :=
  a.rec (fun a => b.rec (fun b => subNat a b) fun b => .ofNat (a.add b.succ))
    fun a => b.rec (fun b => .negSucc (a.add b)) fun b => subNat b a
def isNonnegInt (a : Int) : Bool := a.rec (fun _ => true) fun _ => false
def isZeroInt (a : Int) : Bool := a.rec (fun a => a.beq .zero) fun _ => false
def divides (k : Nat) (a : Int) : Bool :=
  a.rec (fun a => (a.mod k).beq .zero) fun a => (a.succ.mod k).beq .zero

/-- `next n`, with `n` evaluated first: the kernel caches results only for syntactically equal terms. -/
def force {α : Type} (n : Nat) (next : Nat → α) : α := n.rec (next .zero) fun k _ => next k.succ

def get {α : Type} (list : List α) : Nat → Option α :=
  list.rec (fun _ => none) fun head _ recur i => i.rec (some head) fun i _ => recur i
def contains (values : List Nat) (k : Nat) : Bool := values.rec false fun head _ recur => (head.beq k).rec recur true
def filterSome (column : List (Option Nat)) : List Nat :=
  column.rec [] fun head _ recur => head.rec recur fun value => value :: recur
def computeMex (values : List Nat) : Nat :=
  values.rec (motive := fun _ => Nat → Nat) id (fun _ _ recur k => (contains values k).rec k (recur k.succ)) .zero

@[simp] theorem subNat_eq {a b} : subNat a b = (a - b : Int) := by
  cases h : b.ble a <;> simp only [subNat, h] <;> simp [← Bool.not_eq_true] at * <;> omega
@[simp] theorem add_eq {a b} : add a b = a + b := by cases a <;> cases b <;> simp [add] <;> omega
@[simp] theorem sub_eq {a b} : sub a b = a - b := by cases a <;> cases b <;> simp [sub] <;> omega
@[simp] theorem isNonnegInt_iff {a} : isNonnegInt a ↔ 0 ≤ a := by cases a <;> simp [isNonnegInt]
@[simp] theorem isZeroInt_iff {a} : isZeroInt a ↔ a = 0 := by cases a <;> simp [isZeroInt]
@[simp] theorem divides_iff {k a} : divides k a ↔ a % k = 0 := by
  rw [← Int.dvd_iff_emod_eq_zero, Int.ofNat_dvd_left, Nat.dvd_iff_mod_eq_zero]
  cases a <;> exact Nat.beq_eq.to_iff
@[simp] theorem force_eq {α n} {next : Nat → α} : force n next = next n := by cases n <;> rfl
@[simp] theorem get_eq {α} : ∀ {list : List α} {i}, get list i = list[i]?
  | [], _ | _ :: _, 0 => rfl
  | _ :: rest, _ + 1 => get_eq (list := rest)
theorem contains_eq {k} : ∀ {values}, contains values k = values.contains k
  | [] => rfl
  | head :: rest => by
    show ((head.beq k).rec (contains rest k) true : Bool) = _
    cases h : head.beq k <;> simp [contains_eq (values := rest)] <;>
      grind [Nat.ne_of_beq_eq_false, Nat.eq_of_beq_eq_true]
@[simp] theorem filterSome_eq : ∀ {column}, filterSome column = column.filterMap id
  | [] => rfl
  | none :: rest => filterSome_eq (column := rest)
  | some value :: rest => congrArg (value :: ·) (filterSome_eq (column := rest))
@[simp] theorem computeMex_eq {values} : computeMex values = mex values := by
  suffices ∀ (remaining : List Nat) k, remaining.rec (motive := fun _ => Nat → Nat) id
      (fun _ _ recur k => (contains values k).rec k (recur k.succ)) k =
        mex.search values remaining.length k from this ..
  intro remaining
  induction remaining with
  | nil => exact fun _ => rfl
  | cons _ _ ih => intro k; simp only [ih, List.length_cons, mex.search, ← contains_eq]; cases contains values k <;> rfl

end KernelOps
open KernelOps (isNonnegInt isZeroInt isNonnegInt_iff isZeroInt_iff)
