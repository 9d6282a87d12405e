/-! ## Conjecture 1, for the moves a < b < c and no pass -/

/-- The moves are 0 < a < b < c, and G(x,0) has a loop of length `p` that starts at `q + 1`, least or not. -/
def HasLoop (a b c q p : Nat) : Prop := 0 < a ∧ a < b ∧ b < c ∧ Repeats (G0 [a, b, c]) (q + 1) p

/-- G(x,0) has the reverse-mex property at every `x ≥ start`. -/
def ReverseMexFrom (a b c start : Nat) : Prop := ∀ x, start ≤ x → mismatch [a, b, c] (G0 [a, b, c]) x = 0

/-- Condition (a) at every P-position of the loop. -/
def ConditionAOnLoop (a b c q p : Nat) : Prop := ∀ w, q + 1 ≤ w → ConditionAAt a b c q p w

/-- `r` is a period of the outcomes for `x ≥ start`. -/
def OutcomesRepeat (S : List Nat) (start r : Nat) : Prop := 0 < r ∧ ∀ x, start ≤ x → (IsP S (x + r) ↔ IsP S x)

/-- b > 2a and 0 < 2|c − a − b| < a. -/
def NearAdditive (a b c : Nat) : Prop :=
  2 * a < b ∧ c ≠ a + b ∧ 2 * c < 2 * (a + b) + a ∧ 2 * (a + b) < 2 * c + a

/-- Every set has a loop, so no statement about loops is vacuous. -/
def LoopExists : Prop := ∀ a b c, 0 < a → a < b → b < c → ∃ q p, HasLoop a b c q p

/-- Statement 1: on the loop, condition (a) implies reverse-mex. -/
def Sufficiency : Prop := ∀ a b c q p, HasLoop a b c q p →
  ConditionAOnLoop a b c q p → ReverseMexFrom a b c (q + 1)

/-- Statement 2: the converse holds if the set is not near-additive, or the outcomes have no
pre-period, or they have a period that divides a + c or b + c. For the other sets it is open. -/
def Necessity : Prop := ∀ a b c q p, HasLoop a b c q p →
  (¬ NearAdditive a b c ∨ (∃ r, OutcomesRepeat [a, b, c] 0 r) ∨
    ∃ start r, OutcomesRepeat [a, b, c] start r ∧ (r ∣ a + c ∨ r ∣ b + c)) →
  ReverseMexFrom a b c (q + 1) → ConditionAOnLoop a b c q p

/-- Statement 2 is false if condition (a) is also required of the P-positions before the loop. -/
def PreperiodCounterexample : Prop :=
  ¬ NearAdditive 10 19 30 ∧ HasLoop 10 19 30 162 49 ∧ ReverseMexFrom 10 19 30 163 ∧ ¬ ConditionA 10 19 30

/-- Statement 3: reverse-mex at every x implies condition (a). -/
def EveryXNecessity : Prop := ∀ a b c, 0 < a → a < b → b < c → ReverseMexFrom a b c 0 → ConditionA a b c

/-- The converse of statement 3 is false. -/
def EveryXCounterexample : Prop := ConditionA 2 4 7 ∧ ¬ ReverseMexFrom 2 4 7 0

/-- Statement 4: {a, b, a + b} has reverse-mex at every x, and no pre-period. -/
def AdditiveReverseMex : Prop := ∀ a b, 0 < a → a < b →
  ReverseMexFrom a b (a + b) 0 ∧ ∃ p, Repeats (G0 [a, b, a + b]) 0 p
