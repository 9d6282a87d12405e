/-! ## Condition (a) -/

/-- A P-position: the player to move loses. -/
def IsP (S : List Nat) (x : Nat) : Prop := G0 S x = 0

/-- The paper's "z mod p" (Definition 12), for a loop of length `p` that starts at `q + 1`. Any `z`
below `q + 1`, negative or not, maps into the first iteration of the loop. -/
def wrap (q p : Nat) (z : Int) : Nat :=
  if q + 1 ≤ z then z.toNat else q + 1 + ((z - (q + 1)) % p).toNat

/-- dist(w) = k (Definition 13): `k` is the least number of steps of `s₁`, one or more, that lead
back from `w` to a P-position. -/
def HasDist (S : List Nat) (s₁ q p w k : Nat) : Prop :=
  1 ≤ k ∧ IsP S (wrap q p (w - k * s₁)) ∧ ∀ j : Nat, 1 ≤ j → j < k → ¬ IsP S (wrap q p (w - j * s₁))

/-- Condition (a) at the heap `w`, for the loop of length `p` that starts at `q + 1`. -/
def ConditionAAt (s₁ s₂ s₃ q p w : Nat) : Prop :=
  ∀ m, IsP [s₁, s₂, s₃] w → 2 ≤ m → HasDist [s₁, s₂, s₃] s₁ q p w (2 * m) →
    ¬ IsP [s₁, s₂, s₃] (wrap q p (w + s₃ - s₁)) ∧ IsP [s₁, s₂, s₃] (wrap q p (w + s₃ - 3 * s₁))

/-- Condition (a), for any loop, least or not, and any P-position, in the loop or before it. -/
def ConditionA (s₁ s₂ s₃ : Nat) : Prop :=
  ∀ q p, Repeats (G0 [s₁, s₂, s₃]) (q + 1) p → ∀ w, ConditionAAt s₁ s₂ s₃ q p w
