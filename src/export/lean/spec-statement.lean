/-! ## Specifications that transfer the results to any other definition of the game -/

/-- `m` is the least number without the property `P`. -/
def IsMex (P : Nat → Prop) (m : Nat) : Prop := ¬ P m ∧ ∀ j < m, P j
def MexSpec : Prop := ∀ values : List Nat, IsMex (· ∈ values) (mex values)

/-- The recurrences of G(x,0) and G(x,1). `G0` and `G1` satisfy them, and no other functions do. -/
def IsG0 (S : List Nat) (g₀ : Nat → Nat) : Prop :=
  ∀ x, IsMex (fun v => ∃ s ∈ S, (0 < s ∧ s ≤ x) ∧ g₀ (x - s) = v) (g₀ x)
def IsG1 (canPass : List Nat → Nat → Bool) (S : List Nat) (g₀ g₁ : Nat → Nat) : Prop :=
  ∀ x, IsMex (fun v => (∃ s ∈ S, (0 < s ∧ s ≤ x) ∧ g₁ (x - s) = v) ∨ (canPass S x ∧ v = g₀ x)) (g₁ x)
def GrundySpec : Prop := ∀ canPass S g,
  (IsG0 S g ↔ g = G0 S) ∧ (IsG1 canPass S (G0 S) g ↔ g = G1 canPass S)
