/-! ## Polynomials

The members of a class are n = first + modulus · m, and j is the row index in a band. -/

/-- The coefficients of 1, m, m², j and m·j. -/
structure Poly where (constant m mm j mj : Int)

namespace Poly

def eval (p : Poly) (m : Nat) (j : Int) : Int := p.constant + p.m * m + p.mm * m * m + (p.j + p.mj * m) * j
def const (a : Int) : Poly := ⟨a, 0, 0, 0, 0⟩
def rowIndex : Poly := ⟨0, 0, 0, 1, 0⟩
def add (p q : Poly) : Poly :=
  ⟨KernelOps.add p.constant q.constant, KernelOps.add p.m q.m, KernelOps.add p.mm q.mm, KernelOps.add p.j q.j,
    KernelOps.add p.mj q.mj⟩
def sub (p q : Poly) : Poly :=
  ⟨KernelOps.sub p.constant q.constant, KernelOps.sub p.m q.m, KernelOps.sub p.mm q.mm, KernelOps.sub p.j q.j,
    KernelOps.sub p.mj q.mj⟩
def atFirstRow (p : Poly) : Poly := ⟨p.constant, p.m, p.mm, 0, 0⟩
/-- The coefficient of j, as a polynomial in m. -/
def drift (p : Poly) : Poly := ⟨p.j, p.mj, 0, 0, 0⟩
def isRowIndependent (p : Poly) : Bool := isZeroInt p.j && isZeroInt p.mj
def isConst (p : Poly) : Bool := isZeroInt p.m && isZeroInt p.mm && p.isRowIndependent
def isZero (p : Poly) : Bool := isZeroInt p.constant && p.isConst
/-- A sufficient condition for `p ≥ 0` at j = 0 and all m. -/
def isNonneg (p : Poly) : Bool := isNonnegInt p.constant && isNonnegInt p.m && isNonnegInt p.mm

/-- The product `p * q`. Requires `canMul p q`, which ensures that it has no other monomials. -/
def mul (p q : Poly) : Poly :=
  ⟨p.constant * q.constant, p.constant * q.m + p.m * q.constant, p.constant * q.mm + p.m * q.m + p.mm * q.constant,
    p.constant * q.j, p.constant * q.mj + p.m * q.j⟩
def canMul (p q : Poly) : Bool :=
  p.isRowIndependent && (p.isConst || q.isConst || isZeroInt p.mm && isZeroInt q.mm && isZeroInt q.mj)

/-- The coefficient-wise quotient by `k`. If `hasConstRemainder p k`, the remainder is `p.constant % k`. -/
def div (p : Poly) (k : Int) : Poly := ⟨p.constant / k, p.m / k, p.mm / k, p.j / k, p.mj / k⟩
def hasConstRemainder (p : Poly) (k : Nat) : Bool :=
  KernelOps.divides k p.m && KernelOps.divides k p.mm && KernelOps.divides k p.j && KernelOps.divides k p.mj

/-- `p` with `r` substituted for j. Requires `canSubstRow p r`. -/
def atRow (p r : Poly) : Poly := bif p.isRowIndependent then p else p.atFirstRow.add (p.drift.mul r)
def canSubstRow (p r : Poly) : Bool := p.isRowIndependent || p.drift.canMul r

/-- Whether `p ≥ 0` for all `0 ≤ j < rows`. `p` is linear in j, so the first and last row suffice. -/
def isNonnegInRows (p rows : Poly) : Bool :=
  p.isNonneg &&
    (p.isRowIndependent || p.canSubstRow (rows.atFirstRow.sub (const 1)) &&
      (p.atRow (rows.atFirstRow.sub (const 1))).isNonneg)

/-- The first heap of row j, for a band at `x` with `rows` rows of length `width`. -/
def rowStart (x rows width : Poly) : Poly :=
  bif (rows.sub (const 1)).isZero then x.atFirstRow else x.atFirstRow.add (width.mul rowIndex)

/-- Whether `rows ≥ 0`, and `rowStart` and `width * rows` are representable as a `Poly`. -/
def canLayOutRows (rows width : Poly) : Bool :=
  rows.isNonneg && width.canMul rows && ((rows.sub (const 1)).isZero || width.canMul rowIndex)

variable {p q r x rows width : Poly} {m : Nat} {j k : Int}

@[simp] theorem eval_const : (const k).eval m j = k := by simp [eval, const]
@[simp] theorem eval_rowIndex : rowIndex.eval m j = j := by simp [eval, rowIndex]
@[simp] theorem eval_atFirstRow : p.atFirstRow.eval m j = p.eval m 0 := by simp [eval, atFirstRow]
@[simp] theorem eval_add : (p.add q).eval m j = p.eval m j + q.eval m j := by
  simp only [eval, add, KernelOps.add_eq]; grind
@[simp] theorem eval_sub : (p.sub q).eval m j = p.eval m j - q.eval m j := by
  simp only [eval, sub, KernelOps.sub_eq]; grind

theorem eval_drift : p.eval m j = p.eval m 0 + p.drift.eval m k * j := by simp [eval, drift]
theorem eval_of_isRowIndependent (h : p.isRowIndependent) : p.eval m j = p.eval m 0 := by
  simp_all [eval, isRowIndependent]
theorem eval_isConst (h : p.isConst) : p.eval m j = p.constant := by simp_all [eval, isConst, isRowIndependent]
theorem eval_isZero (h : p.isZero) : p.eval m j = 0 := by simp_all [eval, isZero, isConst, isRowIndependent]

theorem eval_nonneg (h : p.isNonneg) : 0 ≤ p.eval m 0 := by
  simp [isNonneg] at h
  have := Int.mul_nonneg h.1.2 (Int.natCast_nonneg m)
  have := Int.mul_nonneg (Int.mul_nonneg h.2 (Int.natCast_nonneg m)) (Int.natCast_nonneg m)
  simp [eval]; omega

theorem eval_mul (h : p.canMul q) : (p.mul q).eval m j = p.eval m j * q.eval m j := by
  simp [canMul, isConst, isRowIndependent] at h
  obtain ⟨hindep, (h | h) | h⟩ := h <;> simp [eval, mul, hindep, h] <;> grind

theorem eval_div {k : Nat} (h : p.hasConstRemainder k) : p.eval m j = k * (p.div k).eval m j + p.constant % k := by
  simp only [hasConstRemainder, Bool.and_eq_true, KernelOps.divides_iff] at h
  have hdiv (a : Int) := Int.mul_ediv_add_emod a k
  have := hdiv p.constant; have := hdiv p.m; have := hdiv p.mm; have := hdiv p.j; have := hdiv p.mj
  simp only [eval, div]
  generalize p.constant / k = a, p.m / k = b, p.mm / k = c, p.j / k = d, p.mj / k = e at *
  generalize p.constant % k = a', p.m % k = b', p.mm % k = c', p.j % k = d', p.mj % k = e' at *
  grind

theorem eval_atRow (h : p.canSubstRow r) : (p.atRow r).eval m j = p.eval m (r.eval m j) := by
  cases hindep : p.isRowIndependent
  · simp [canSubstRow, hindep] at h
    simp [atRow, hindep, eval_mul h, ← eval_drift]
  · simp [atRow, hindep, eval_of_isRowIndependent hindep (j := j), eval_of_isRowIndependent hindep (j := r.eval m j)]

theorem eval_nonneg_in_rows (h : p.isNonnegInRows rows) (hlow : 0 ≤ j) (hhigh : j < rows.eval m 0) :
    0 ≤ p.eval m j := by
  simp only [isNonnegInRows, Bool.and_eq_true, Bool.or_eq_true] at h
  have hfirst := eval_nonneg (m := m) h.1
  obtain hindep | ⟨hsubst, hlast⟩ := h.2
  · rwa [eval_of_isRowIndependent hindep]
  · have hlast := eval_nonneg (m := m) hlast
    rw [eval_atRow hsubst, eval_drift (k := 0)] at hlast
    simp at hlast
    rw [eval_drift (k := 0)]
    obtain hnonneg | hnonpos := Int.le_total 0 (p.drift.eval m 0)
    · have := Int.mul_nonneg hnonneg hlow; omega
    · have := Int.mul_le_mul_of_nonpos_left hnonpos (show j ≤ rows.eval m 0 - 1 by omega); omega

theorem canLayOutRows_spec (h : rows.canLayOutRows width) :
    0 ≤ rows.eval m 0 ∧ (width.mul rows).eval m 0 = width.eval m 0 * rows.eval m 0 ∧
      ∀ j, 0 ≤ j → j < rows.eval m 0 → width.eval m j = width.eval m 0 ∧
        (x.rowStart rows width).eval m j = x.eval m 0 + width.eval m 0 * j := by
  simp only [canLayOutRows, Bool.and_eq_true, Bool.or_eq_true] at h
  refine ⟨eval_nonneg h.1.1, eval_mul h.1.2, fun j hlow hhigh => ?_⟩
  have hindep : width.eval m j = width.eval m 0 := eval_of_isRowIndependent (by have := h.1.2; simp_all [canMul])
  cases hsingle : (rows.sub (const 1)).isZero
  · simp [rowStart, hsingle, eval_mul (h.2.resolve_left (by simp [hsingle])), hindep]
  · have := eval_isZero (m := m) (j := 0) hsingle
    simp at this
    simp [rowStart, hsingle, show j = 0 by omega]

end Poly

/-! ## Formulas -/

/-- A natural-number expression of the statement, as a tree. -/
inductive Formula
  | n | j | square | num (k : Nat)
  | add (a b : Formula) | sub (a b : Formula) | mul (k : Nat) (a : Formula) | div (a : Formula) (k : Nat)

/-- The residue class n = `first` + `modulus` · m for m ≥ 0. A `modulus` of 0 gives the single n = `first`. -/
structure Class where (first modulus : Nat)

def Class.member (c : Class) (m : Nat) : Nat := c.first + c.modulus * m
def Class.toPoly (c : Class) : Poly := ⟨c.first, c.modulus, 0, 0, 0⟩

namespace Formula

def eval (n j : Nat) : Formula → Nat
  | .n => n | .j => j | .square => n ^ 2 | .num k => k
  | .add a b => a.eval n j + b.eval n j
  | .sub a b => a.eval n j - b.eval n j
  | .mul k a => k * a.eval n j
  | .div a k => a.eval n j / k

def toPoly (c : Class) : Formula → Poly
  | .n => c.toPoly | .j => .rowIndex | .square => c.toPoly.mul c.toPoly | .num k => .const k
  | .add a b => (a.toPoly c).add (b.toPoly c)
  | .sub a b => (a.toPoly c).sub (b.toPoly c)
  | .mul k a => (Poly.const k).mul (a.toPoly c)
  | .div a k => (a.toPoly c).div k

/-- Whether no subtraction truncates and no division rounds, for all n in `c` and `0 ≤ j < rows`. -/
def isExact (c : Class) (rows : Poly) : Formula → Bool
  | .n | .j | .square | .num _ => true
  | .add a b => a.isExact c rows && b.isExact c rows
  | .sub a b => a.isExact c rows && b.isExact c rows && ((a.toPoly c).sub (b.toPoly c)).isNonnegInRows rows
  | .mul _ a => a.isExact c rows
  | .div a k => a.isExact c rows && k != 0 && (a.toPoly c).hasConstRemainder k && isZeroInt ((a.toPoly c).constant % k)

theorem eval_toPoly {c : Class} {rows : Poly} {m j : Nat} (hhigh : j < rows.eval m 0) :
    ∀ {a : Formula}, a.isExact c rows → (a.toPoly c).eval m j = a.eval (c.member m) j := by
  have hmem : c.toPoly.eval m j = c.member m := by simp [Class.toPoly, Class.member, Poly.eval]
  intro a h
  induction a with
  | n => exact hmem
  | j | num => simp [toPoly, eval]
  | square =>
    rw [toPoly, Poly.eval_mul (by simp [Class.toPoly, Poly.canMul, Poly.isRowIndependent]), hmem]
    simp [eval, Nat.pow_two]
  | add a b => simp_all [isExact, toPoly, eval]
  | sub a b ha hb =>
    simp [isExact] at h
    have := Poly.eval_nonneg_in_rows h.2 (Int.natCast_nonneg j) hhigh
    simp only [toPoly, eval, Poly.eval_sub, ha h.1.1, hb h.1.2] at this ⊢
    omega
  | mul k a ha =>
    rw [toPoly, Poly.eval_mul (by simp [Poly.const, Poly.canMul, Poly.isConst, Poly.isRowIndependent]), ha h]
    simp [eval]
  | div a k ha =>
    simp only [isExact, Bool.and_eq_true, isZeroInt_iff, bne_iff_ne] at h
    have := Poly.eval_div (m := m) (j := j) h.1.2
    rw [ha h.1.1.1, h.2] at this
    simp only [toPoly, eval, Int.natCast_ediv, this, Int.add_zero]
    rw [Int.mul_ediv_cancel_left _ (by omega)]

/-- `eval_toPoly` for a formula outside a band, where j = 0. -/
theorem eval_toPoly_single_row {c : Class} {a : Formula} (h : a.isExact c (.const 1)) (m : Nat) :
    (a.toPoly c).eval m 0 = a.eval (c.member m) 0 :=
  eval_toPoly (j := 0) (by simp) h

end Formula
