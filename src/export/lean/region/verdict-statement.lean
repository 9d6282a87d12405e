/-! ## The verdict on the paper's equations

An equation holds at the heap `x` exactly if its `mark` is 0 there:

    (35)  G(x,0) = mex { G(x+s,0) : s in S }           `mismatch` of G(x,0)
    (36)  G(x,1) = mex { G(x-s,1) : s in S, s ≤ x }    `passMatters` of G(x,1)
    (37)  G(x,1) = mex { G(x+s,1) : s in S }           `mismatch` of G(x,1)
-/

def HoldsAlways (mark : Nat → Nat) : Prop := ∀ x, mark x = 0
def HoldsFrom (mark : Nat → Nat) (q : Nat) : Prop := ∀ x, q ≤ x → mark x = 0
/-- The equation holds from `q` on, and `q` is the least such heap. -/
def HoldsFromLeast (mark : Nat → Nat) (q : Nat) : Prop := HoldsFrom mark q ∧ 0 < q ∧ mark (q - 1) ≠ 0
def FailsForever (mark : Nat → Nat) : Prop := ∀ q, ∃ x, q ≤ x ∧ mark x ≠ 0
