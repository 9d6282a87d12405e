/-! ## Affine forms, and inequalities that follow from the constraints -/

namespace Region

/-- The constant, then the coefficient of each parameter. Missing coefficients are 0. -/
abbrev Form := List Int

namespace Form

def dot : Form → List Nat → Int
  | [], _ => 0
  | head :: rest, values => head * values.headD 0 + dot rest values.tail

/-- The value of `form` where the parameters have the values `point`. -/
def eval (form : Form) (point : List Nat) : Int := dot form (1 :: point)

/-- Applies `operation` to each pair of coefficients. Like `KernelOps`, it uses recursors for speed. -/
def zipWith (operation : Int → Int → Int) (left : Form) : Form → Form :=
  left.rec (fun right => right.rec [] fun b _ recur => operation (.ofNat .zero) b :: recur)
    fun a rest recur right => right.rec (a :: rest) fun b others _ => operation a b :: recur others
def add : Form → Form → Form := zipWith KernelOps.add
def sub : Form → Form → Form := zipWith KernelOps.sub
def scale (k : Nat) (form : Form) : Form := form.rec [] fun a _ recur =>
  a.rec (fun a => .ofNat (k.mul a)) (fun a => KernelOps.subNat .zero (k.mul a.succ)) :: recur
def isNonneg (form : Form) : Bool := form.rec true fun a _ recur => (isNonnegInt a).rec false recur
def isEq (left right : Form) : Bool := isNonneg (sub left right) && isNonneg (sub right left)

theorem dot_zipWith {operation sign} (hlinear : ∀ a b, operation a b = a + sign * b) :
    ∀ left right values, dot (zipWith operation left right) values = dot left values + sign * dot right values
  | [], [], _ => by simp [zipWith, dot]
  | _ :: _, [], _ => by simp [zipWith, dot]
  | [], b :: others, values => by
    show dot (operation 0 b :: zipWith operation [] others) values = _
    simp only [dot, dot_zipWith hlinear [] others, hlinear]; grind
  | a :: rest, b :: others, values => by
    show dot (operation a b :: zipWith operation rest others) values = _
    simp only [dot, dot_zipWith hlinear rest others, hlinear]; grind

variable {left right form : Form} {point : List Nat}

@[simp] theorem eval_nil : eval [] point = 0 := rfl
@[simp] theorem eval_const {k} : eval [k] point = k := by simp [eval, dot]
@[simp] theorem eval_add : eval (add left right) point = eval left point + eval right point := by
  simpa [eval, add] using dot_zipWith (operation := KernelOps.add) (sign := 1) (by simp) left right (1 :: point)
@[simp] theorem eval_sub : eval (sub left right) point = eval left point - eval right point := by
  have := dot_zipWith (operation := KernelOps.sub) (sign := -1) (by simp; omega) left right (1 :: point)
  simp only [eval, sub]; omega
@[simp] theorem eval_scale {k} : eval (scale k form) point = k * eval form point := by
  unfold eval; generalize 1 :: point = values
  induction form generalizing values with
  | nil => simp [scale, dot]
  | cons a rest ih =>
    have hcons : scale k (a :: rest) = k * a :: scale k rest := by
      cases a <;> simp [scale, Int.negSucc_eq, Int.mul_neg]
    simp only [hcons, dot, ih]; grind

theorem eval_nonneg (h : isNonneg form) (point) : 0 ≤ eval form point := by
  unfold eval; generalize 1 :: point = values
  induction form generalizing values with
  | nil => simp [dot]
  | cons a rest ih => cases a with
    | ofNat a => exact Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg _) (Int.natCast_nonneg _)) (ih h _)
    | negSucc a => cases h

theorem isEq_spec (h : isEq left right) (point) : eval left point = eval right point := by
  have h := Bool.and_eq_true_iff.1 h
  have := eval_nonneg h.1 point
  have := eval_nonneg h.2 point
  simp only [eval_sub] at *; omega

end Form

/-- A sum as it is written in the statement. A parameter is given by its index. -/
inductive Terms | num (k : Nat) | var (index : Nat) | mul (k index : Nat) | add (left right : Terms)
/-- A formula as it is written in the statement: all subtractions come last. -/
inductive Formula | sum (terms : Terms) | sub (left : Formula) (right : Terms)

def Terms.eval (point : List Nat) : Terms → Nat
  | num k => k
  | var index => point.getD index 0
  | mul k index => k * point.getD index 0
  | add left right => left.eval point + right.eval point
def Formula.eval (point : List Nat) : Formula → Nat
  | sum terms => terms.eval point
  | sub left right => left.eval point - right.eval point

def Terms.toForm : Terms → Form
  | num k => [(k : Int)]
  | var index => 0 :: (List.replicate index 0 ++ [1])
  | mul k index => 0 :: (List.replicate index 0 ++ [(k : Int)])
  | add left right => Form.add left.toForm right.toForm
def Formula.toForm : Formula → Form
  | sum terms => terms.toForm
  | sub left right => Form.sub left.toForm right.toForm

@[simp] theorem Terms.eval_toForm {terms : Terms} {point} : Form.eval terms.toForm point = terms.eval point := by
  have hsingle (k index) : ∀ values, Form.dot (List.replicate index 0 ++ [k]) values = k * values.getD index 0 := by
    induction index <;> intro values <;> cases values <;> simp_all [Form.dot, List.replicate_succ]
  induction terms with
  | add _ _ hleft hright => simp [toForm, eval, hleft, hright]
  | _ => simp [toForm, eval, Form.eval, Form.dot, hsingle]

/-- Subtraction truncates only if the whole formula is negative. -/
theorem Formula.eval_eq (formula : Formula) (point) : formula.eval point = (Form.eval formula.toForm point).toNat := by
  induction formula <;> simp only [toForm, eval, Form.eval_sub, Terms.eval_toForm] <;> omega

def Satisfies (point : List Nat) (constraints : List Form) : Prop := ∀ form ∈ constraints, 0 ≤ Form.eval form point

/-- The sum of the constraints times their `weights`. -/
def combine (weights : List Nat) : List Form → Form :=
  weights.rec (fun _ => []) fun weight _ recur constraints => constraints.rec []
    fun constraint others _ => (weight.beq .zero).rec (Form.add (Form.scale weight constraint) (recur others)) (recur others)

theorem eval_combine {point} : ∀ weights {constraints}, Satisfies point constraints →
    0 ≤ Form.eval (combine weights constraints) point
  | [], _, _ | _ :: _, [], _ => Int.le_refl _
  | 0 :: weights, _ :: _, h => eval_combine weights (List.forall_mem_cons.1 h).2
  | (weight + 1) :: weights, constraint :: others, h => by
    have ⟨hhead, hothers⟩ := List.forall_mem_cons.1 h
    show 0 ≤ Form.eval (Form.add (Form.scale (weight + 1) constraint) (combine weights others)) point
    rw [Form.eval_add, Form.eval_scale]
    exact Int.add_nonneg (Int.mul_nonneg (Int.natCast_nonneg _) hhead) (eval_combine weights hothers)

/-- A cutting-plane proof of `0 ≤ form` at the integer points of a region. -/
inductive Evidence
  /-- `denominator * (form + 1)` exceeds a combination of the constraints. -/
  | farkas (denominator : Nat) (weights : List Nat)
  /-- `first` proves `0 ≤ form`, which `rest` uses as its first constraint. -/
  | cut (form : Form) (first rest : Evidence)

def Evidence.check (evidence : Evidence) : List Form → Form → Bool :=
  evidence.rec (fun denominator weights constraints form => Form.isNonneg <|
      Form.sub ((denominator.beq 1).rec (Form.scale denominator form) form)
        (Form.add (combine weights constraints) [KernelOps.subNat 1 denominator]))
    fun cut _ _ checkFirst checkRest constraints form => checkFirst constraints cut && checkRest (cut :: constraints) form

theorem Evidence.check_spec {point} {evidence : Evidence} : ∀ {constraints form}, Satisfies point constraints →
    evidence.check constraints form → 0 ≤ Form.eval form point := by
  induction evidence with intro constraints form hpoint h
  | farkas denominator weights =>
    have hscale : Form.eval ((denominator.beq 1).rec (Form.scale denominator form) form) point =
        denominator * Form.eval form point := by
      cases hone : denominator.beq 1 <;> simp_all
    have hbound := Form.eval_nonneg h point
    simp only [Form.eval_sub, Form.eval_add, Form.eval_const, KernelOps.subNat_eq, hscale] at hbound
    have := eval_combine weights hpoint
    refine Int.not_lt.1 fun hnegative => ?_
    have := Int.mul_le_mul_of_nonneg_left (show Form.eval form point ≤ -1 by omega) (Int.natCast_nonneg denominator)
    omega
  | cut _ _ _ hfirst hrest =>
    have h := Bool.and_eq_true_iff.1 h
    exact hrest (List.forall_mem_cons.2 ⟨hfirst hpoint h.1, hpoint⟩) h.2

/-- Whether `evidence` shows that `constraints` imply `low ≤ high`. -/
def isLe (constraints : List Form) (low high : Form) (evidence : Evidence) : Bool :=
  evidence.check constraints (Form.sub high low)

theorem isLe_spec {point constraints low high evidence} (hpoint : Satisfies point constraints)
    (h : isLe constraints low high evidence) : Form.eval low point ≤ Form.eval high point :=
  Int.le_of_sub_nonneg (Form.eval_sub ▸ Evidence.check_spec hpoint h)

/-- At an integer point, `0 ≤ form` or `0 ≤ -1 - form`. -/
theorem Satisfies.split {point constraints} (hpoint : Satisfies point constraints) (form) :
    Satisfies point (form :: constraints) ∨ Satisfies point (Form.sub [-1] form :: constraints) := by
  simp only [Satisfies, List.forall_mem_cons, Form.eval_sub, Form.eval_const, eq_true (show ∀ _ ∈ _, _ from hpoint), and_true]
  omega

/-- No integer point meets constraints that imply both `0 ≤ form` and `form ≤ -1`. -/
theorem Satisfies.elim {point constraints form nonneg negative} {P : Prop}
    (h : isLe constraints [] form nonneg && isLe constraints form [-1] negative) (hpoint : Satisfies point constraints) : P :=
  have h := Bool.and_eq_true_iff.1 h
  absurd (Int.le_trans (isLe_spec hpoint h.1) (isLe_spec hpoint h.2)) (by simp)

/-- The constraints that the hypotheses `low ≤ high` of the statement express. -/
def toConstraints (inequalities : List (Terms × Terms)) : List Form :=
  inequalities.map fun (low, high) => Form.sub high.toForm low.toForm

theorem Satisfies.nil {point} : Satisfies point (toConstraints []) := by simp [Satisfies, toConstraints]
theorem Satisfies.cons {point others} {low high : Terms} (hle : low.eval point ≤ high.eval point)
    (h : Satisfies point (toConstraints others)) : Satisfies point (toConstraints ((low, high) :: others)) :=
  List.forall_mem_cons.2 ⟨by simp only [Form.eval_sub, Terms.eval_toForm]; omega, h⟩

/-- The recursor is a faster `&&`. -/
theorem rec_eq_true {left right : Bool} : (left.rec false right : Bool) ↔ left ∧ right := by cases left <;> simp

/-- Whether each of `items` passes `check` with the certificate at the same index. -/
def checkEach {α β : Type} (check : α → β → Bool) (items : List α) : List β → Bool :=
  items.rec (fun _ => true) fun item _ recur certificates =>
    certificates.rec false fun certificate others _ => (check item certificate).rec false (recur others)

theorem checkEach_spec {α β} {check : α → β → Bool} : ∀ {items certificates}, checkEach check items certificates →
    ∀ item ∈ items, ∃ certificate, check item certificate
  | [], _, _ => by simp
  | _ :: _, [], h => by cases h
  | _ :: rest, certificate :: others, h =>
    have h := rec_eq_true.1 h
    List.forall_mem_cons.2 ⟨⟨certificate, h.1⟩, checkEach_spec (items := rest) (certificates := others) h.2⟩

end Region
