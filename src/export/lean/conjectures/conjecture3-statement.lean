/-! ## Conjecture 3. The pass is allowed from every heap but the empty one. -/

/-- The clauses that each part claims for the moves `S` and the threshold `t`. -/
structure Clauses (S : List Nat) (t : Nat) : Prop where
  /-- (35): G(x,0) has the reverse-mex property at every x. -/
  reverseMex : ∀ x, mismatch S (G0 S) x = 0
  /-- (36): from `t` on, G(x,1) is the mex of the values G(x−s,1) alone. -/
  passNotNeeded : ∀ x, t ≤ x → passMatters S (G1 nonempty S) x = 0
  /-- (37): from `t` on, G(x,1) has the reverse-mex property. -/
  reverseMexWithPass : ∀ x, t ≤ x → mismatch S (G1 nonempty S) x = 0
  /-- From `t` on, both strips are in their loops. -/
  inLoop : (∃ p, Repeats (G0 S) t p) ∧ ∃ p, Repeats (G1 nonempty S) t p

def BelowFour (S : List Nat) : Prop := ∀ x, G1 nonempty S x < 4

/-- The three parts. The paper prints the last as (iii). -/
def PartA (a n : Nat) : Prop := Clauses [a, 2 * a * n, 2 * a * n + a] (6 * a * n + (4 * a + 1))
def PartB (a n : Nat) : Prop :=
  let S := [a, (2 * n + 1) * a, (2 * n + 3) * a]
  Clauses S (a * (2 * n + 3) + 1) ∧ BelowFour S
def PartC (a n : Nat) : Prop :=
  let S := [a, (2 * n + 1) * a, (2 * n + 5) * a]
  Clauses S (a * (2 * n + 5) + 1) ∧ BelowFour S

/-- The corrected statements: whatever `a` is, each part holds for every `n` but one. -/
def CorrectedA : Prop := ∀ a n, 1 ≤ a → 1 ≤ n → (PartA a n ↔ n ≠ 2)
def CorrectedB : Prop := ∀ a n, 1 ≤ a → 1 ≤ n → (PartB a n ↔ n ≠ 1)
def CorrectedC : Prop := ∀ a n, 1 ≤ a → 1 ≤ n → (PartC a n ↔ n ≠ 2)

/-- (36) fails at the heap `x`, which is at or past the threshold `t`: the pass is needed there. -/
def Fails36 (S : List Nat) (t x : Nat) : Prop := t ≤ x ∧ passMatters S (G1 nonempty S) x = 1

/-- At the `n` that a part excludes, (36) fails for every `a`. -/
def FailureA : Prop := ∀ a n, 1 ≤ a → n = 2 →
  Fails36 [a, 2 * a * n, 2 * a * n + a] (6 * a * n + (4 * a + 1)) (a * 18)
def FailureB : Prop := ∀ a n, 1 ≤ a → n = 1 →
  Fails36 [a, (2 * n + 1) * a, (2 * n + 3) * a] (a * (2 * n + 3) + 1) (a * 6)
def FailureC : Prop := ∀ a n, 1 ≤ a → n = 2 →
  Fails36 [a, (2 * n + 1) * a, (2 * n + 5) * a] (a * (2 * n + 5) + 1) (a * 10)

/-- As printed, a part is claimed for all `a` and `n`. None of the three is true. -/
def AsPrinted (part : Nat → Nat → Prop) : Prop := ∀ a n, 1 ≤ a → 1 ≤ n → part a n
def FalseAsPrinted : Prop := ¬ AsPrinted PartA ∧ ¬ AsPrinted PartB ∧ ¬ AsPrinted PartC

/-- The clauses and their failure, for any functions `g₀` and `g₁` that satisfy the recurrences. -/
def ClausesSpec : Prop := ∀ S t g₀ g₁, IsG0 S g₀ → IsG1 nonempty S g₀ g₁ →
  (Clauses S t ↔
    (∀ x, IsMex (fun v => ∃ s ∈ S, g₀ (x + s) = v) (g₀ x)) ∧
    (∀ x, t ≤ x → IsMex (fun v => ∃ s ∈ S, s ≤ x ∧ g₁ (x - s) = v) (g₁ x)) ∧
    (∀ x, t ≤ x → IsMex (fun v => ∃ s ∈ S, g₁ (x + s) = v) (g₁ x)) ∧
    (∃ p, Repeats g₀ t p) ∧ ∃ p, Repeats g₁ t p) ∧
  ∀ x, Fails36 S t x ↔ t ≤ x ∧ ¬ IsMex (fun v => ∃ s ∈ S, s ≤ x ∧ g₁ (x - s) = v) (g₁ x)

/-- The scaling identity: `x` in the game a·S has the values of `φ a x` in the game 2·S. -/
def scaled (a : Nat) (S : List Nat) : List Nat := S.map (a * ·)
def φ (a x : Nat) : Nat := 2 * (x / a) + if x % a = 0 then 0 else 1
def ScalingIdentity : Prop := ∀ a S x, 1 ≤ a →
  G0 (scaled a S) x = G0 (scaled 2 S) (φ a x) ∧
  G1 nonempty (scaled a S) x = G1 nonempty (scaled 2 S) (φ a x)
