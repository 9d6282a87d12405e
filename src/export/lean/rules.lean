/-- The least natural number that is not in `values`. -/
def mex (values : List Nat) : Nat := search values.length 0 where
  search : Nat → Nat → Nat
    | 0, k => k
    | remaining + 1, k => if values.contains k then search remaining (k + 1) else k

/-- G(x,0): the Grundy value of a heap of size `x` with the subtraction set `S` and no pass. -/
def G0 (S : List Nat) (x : Nat) : Nat :=
  mex (S.filterMap fun s => if _hlegal : 0 < s ∧ s ≤ x then some (G0 S (x - s)) else none)

/-- The pass rules: `nonempty` allows the pass at every `x ≥ 1`, and `movable` wherever a move is legal. -/
def nonempty (_S : List Nat) (x : Nat) : Bool := 1 ≤ x
def movable (S : List Nat) (x : Nat) : Bool := S.any (· ≤ x)

/-- G(x,1): the Grundy value while the pass is unused. The pass moves from (x,1) to (x,0). -/
def G1 (canPass : List Nat → Nat → Bool) (S : List Nat) (x : Nat) : Nat :=
  mex ((S.filterMap fun s => if _hlegal : 0 < s ∧ s ≤ x then some (G1 canPass S (x - s)) else none)
    ++ if canPass S x then [G0 S x] else [])

/-- 1 where reverse-mex fails in the strip `G`, and 0 elsewhere. -/
def mismatch (S : List Nat) (G : Nat → Nat) (x : Nat) : Nat :=
  if G x = mex (S.map fun s => G (x + s)) then 0 else 1

/-- 1 where the pass is needed, that is, where `G x` is not the mex of the `G (x - s)`, and 0 elsewhere. -/
def passMatters (S : List Nat) (G : Nat → Nat) (x : Nat) : Nat :=
  if G x = mex (S.filterMap fun s => if s ≤ x then some (G (x - s)) else none) then 0 else 1

/-- `p` is a period of `G` for `x ≥ q`. -/
def Repeats (G : Nat → Nat) (q p : Nat) : Prop := 0 < p ∧ ∀ x, q ≤ x → G (x + p) = G x
/-- No period of `G` starts before `q`. -/
def LeastPreperiod (G : Nat → Nat) (q : Nat) : Prop := ∀ q' p', Repeats G q' p' → q ≤ q'
/-- No period of `G` is less than `p`. -/
def LeastPeriod (G : Nat → Nat) (p : Nat) : Prop := ∀ q' p', Repeats G q' p' → p ≤ p'

/-- `word ** k` is `k` copies of `word`. `band rows row` concatenates `row 0`, …, `row (rows - 1)`. -/
def copies (word : List Nat) (k : Nat) : List Nat := (List.replicate k word).flatten
infixl:75 " ** " => copies
def band (rows : Nat) (row : Nat → List (List Nat)) : List Nat :=
  (List.range rows).flatMap fun j => (row j).flatten

/-- The value at index `x` of the blocks of `preperiod`, followed by those of `loop` repeated infinitely. -/
def expand (preperiod loop : List (List Nat)) (x : Nat) : Nat :=
  if x < preperiod.flatten.length then preperiod.flatten.getD x 0
  else loop.flatten.getD ((x - preperiod.flatten.length) % loop.flatten.length) 0
