/-! ## The outcomes of a loop satisfy the recurrence in both directions

If `z` is a P-position, exactly one of `z + a + b` and `z + a + b - c` is one. The *shift map* sends `z` to
that P-position. It is injective and commutes with the period, so it is also surjective. -/

/-- At every integer `x`, `P x` holds iff `P` holds at no option `x - s`. -/
def ForwardRule (P : Int → Prop) (a b c : Int) : Prop := ∀ x, P x ↔ ¬ P (x - a) ∧ ¬ P (x - b) ∧ ¬ P (x - c)
/-- At every integer `x`, `P x` holds iff `P` holds at no successor `x + s`. -/
def ReverseRule (P : Int → Prop) (a b c : Int) : Prop := ∀ x, P x ↔ ¬ P (x + a) ∧ ¬ P (x + b) ∧ ¬ P (x + c)

/-- The sum of `term (start + i)` over `i < length`. -/
def sumRange (term : Int → Nat) (start : Int) : Nat → Nat
  | 0 => 0
  | length + 1 => sumRange term start length + term (start + length)

theorem sumRange_add (f g start length) :
    sumRange (fun x => f x + g x) start length = sumRange f start length + sumRange g start length := by
  induction length <;> simp [sumRange, *]; omega

theorem sumRange_succ_start (f start length) :
    sumRange f (start + 1) length + f start = sumRange f start length + f (start + length) := by
  induction length with
  | zero => simp [sumRange]
  | succ n ih => simp only [sumRange]; grind

theorem sumRange_translate (f : Int → Nat) (offset start length) :
    sumRange (fun x => f (x + offset)) start length = sumRange f (start + offset) length := by
  induction length <;> simp [sumRange, Int.add_right_comm, *]

/-- The sum over one period `p` does not depend on the start index. -/
theorem sumRange_periodic {f : Int → Nat} {p : Nat} (periodic : ∀ x, f (x + p) = f x) (x y) :
    sumRange f x p = sumRange f y p := by
  have step (x) (k : Nat) : sumRange f (x + k) p = sumRange f x p := by
    induction k with
    | zero => simp
    | succ k ih =>
      have := sumRange_succ_start f (x + k) p
      rw [periodic] at this; rw [Int.natCast_succ, ← Int.add_assoc]; omega
  rw [← step x (y - x).toNat, ← step y (x - y).toNat]; congr 1; omega

theorem sumRange_lt {f g : Int → Nat} {start} (pointwise : ∀ x, f x ≤ g x) (strict : f start < g start) (n) :
    sumRange f start (n + 1) < sumRange g start (n + 1) := by
  induction n with
  | zero => simpa [sumRange]
  | succ n ih => rw [sumRange, sumRange.eq_2 g]; have := pointwise (start + (n + 1 : Nat)); omega

/-- The shift map is surjective, by counting the P-positions in one period `p`. -/
theorem preimage_exists {P a b c} {p : Nat} (rule : ForwardRule P a b c) (positive : 0 < p)
    (periodic : ∀ x, P (x + p) ↔ P x) (y) (image : P (y + (a + b))) : P y ∨ P (y + c) := by
  classical
  false_or_by_contra; rename_i noPreimage
  let first (x) := if P x ∧ P (x + (a + b)) then 1 else 0
  let second (x) := if P x ∧ ¬ P (x + (a + b)) then 1 else 0
  let indicator (x) := if P x then 1 else 0
  obtain ⟨n, rfl⟩ : ∃ n, p = n + 1 := ⟨p - 1, by omega⟩
  have bound := sumRange_lt (f := fun x => first x + second (x + c)) (g := fun x => indicator (x + (a + b))) (start := y)
    (fun x => by
      have := rule (x + c); have := rule (x + c + a); have := rule (x + c + b); have := rule (x + c + (a + b))
      simp only [first, second, indicator]; grind (splits := 40))
    (by simp only [first, second, indicator]; grind) n
  have total : indicator = fun x => first x + second x := by
    funext x; simp only [first, second, indicator]; grind
  rw [sumRange_add first (fun x => second (x + c)), sumRange_translate second, sumRange_translate indicator,
    sumRange_periodic (f := second) (fun x => by simp only [second, Int.add_right_comm x _ (a + b), periodic]) _ y,
    sumRange_periodic (f := indicator) (fun x => by simp only [indicator, periodic]) _ y, total, sumRange_add] at bound
  omega

theorem ForwardRule.swap {P a b c} (rule : ForwardRule P a b c) : ForwardRule P a c b :=
  fun x => by have := rule x; grind
theorem ReverseRule.swap {P a b c} (rule : ReverseRule P a b c) : ReverseRule P a c b :=
  fun x => by have := rule x; grind

/-- For a periodic `P`, `ForwardRule` implies `ReverseRule`, whatever the order of `a`, `b` and `c`. -/
theorem ForwardRule.reverse {P a b c} {p : Nat} (rule : ForwardRule P a b c) (positive : 0 < p)
    (periodic : ∀ x, P (x + p) ↔ P x) : ReverseRule P a b c := by
  have predecessor {a b c} (rule : ForwardRule P a b c) (y) (h : ¬ P y ∧ ¬ P (y + a) ∧ ¬ P (y + b) ∧ ¬ P (y + c)) :
      P (y - c) := by
    have := preimage_exists rule positive periodic y
    have := preimage_exists rule positive periodic (y - c)
    have := rule (y + (a + b))
    grind (splits := 40)
  intro y
  have := predecessor rule y; have := predecessor rule.swap y
  have ruleA := rule (y + a); have := rule (y + b); have := rule (y + c)
  have := (rule (y + a - b)).1; have := (rule (y + a - c)).1
  grind (splits := 40)
