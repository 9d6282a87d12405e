/-! ## A bad gap occurs only in a near-additive set

`HasPattern` at a heap `e ≥ c` implies `HasPattern` at a smaller heap, possibly for another move. The descent
ends below `c`, where only `a` and `b` are legal, and the outcomes there bound `c - a - b`. -/

theorem IsOutcome.swap {P a b c} (rule : IsOutcome P a b c) : IsOutcome P a c b := fun x => by have := rule x; grind
theorem IsOutcome.rotate {P a b c} (rule : IsOutcome P a b c) : IsOutcome P b c a := fun x => by have := rule x; grind
theorem HasPattern.swap {P s t u e} (pattern : HasPattern P s t u e) : HasPattern P s u t e := ⟨pattern.1, pattern.2.2, pattern.2.1⟩

theorem HasPattern.outcomes {P s t u e} (pattern : HasPattern P s t u e) (rule : IsOutcome P s t u) :
    0 ≤ e ∧ ¬ P e ∧ ¬ P (e - t) ∧ ¬ P (e - u) ∧ P (e - s) := by
  have := (rule _).1 pattern.1; have := (rule _).1 pattern.2.1; have := (rule _).1 pattern.2.2
  have := rule e; grind (splits := 40)

/-- One step of the descent. The alternative depends on whether `e - t - u` is a P-position. -/
theorem HasPattern.descend {P s t u e} (pattern : HasPattern P s t u e) (rule : IsOutcome P s t u)
    (hs : 0 < s) (ht : t ≤ e) (hu : u ≤ e) :
    HasPattern P s t u (e - t - u) ∨ (HasPattern P t s u (e - u) ∧ HasPattern P u s t (e - t)) := by
  obtain ⟨-, -, h1, h2, h3⟩ := pattern.outcomes rule
  have ⟨k1, k2, k3⟩ := pattern
  have ⟨_, _, h4, h5⟩ := (rule _).1 k1
  have ⟨_, _, h6, h7⟩ := (rule _).1 h3
  by_cases zero : P (e - t - u)
  · have : ¬ P (e - t - u + s) := by have := (rule (e - t - u + s)).1; grind
    have : P (e + s - t - t) := by have := (rule (e + s - t)).2; grind
    have : P (e + s - u - u) := by have := (rule (e + s - u)).2; grind
    right; unfold HasPattern; grind
  · have : P (e - t - t) := by have := (rule (e - t)).2; grind
    have : P (e - u - u) := by have := (rule (e - u)).2; grind
    have : ¬ P (e + s - t - t) := by have := (rule (e + s - t - t)).1; grind
    have : P (e - t - u + s) := by have := (rule (e + s - t)).2; grind
    left; unfold HasPattern; grind

section
variable {P : Int → Prop} {a b c : Int} (rule : IsOutcome P a b c) (ha : 0 < a) (hab : a < b) (hbc : b < c)
include rule ha hab hbc

omit ha in
/-- A heap below `a` has no legal move. -/
theorem terminal_outcome (x) (low : 0 ≤ x) (high : x < a) : P x := by
  have := rule x; have := (rule (x - a)).1; have := (rule (x - b)).1; have := (rule (x - c)).1; grind

omit ha hab in
/-- A heap below `b` has no legal move but `a`. -/
theorem single_move_outcome (x) (low : 0 ≤ x) (high : x < b) : P x ↔ ¬ P (x - a) := by
  have := rule x; have := (rule (x - b)).1; have := (rule (x - c)).1; grind

omit hbc in
/-- If `x + a + b < c`, then `P x` implies `P (x + a + b)`: the period of the two-move game. -/
theorem two_move_period (x) (zero : P x) (high : x + (a + b) < c) : P (x + (a + b)) := by
  have := ((rule x).1 zero).1
  have := (rule (x + (a + b))).2; have := (rule (x + a)).1; have := (rule (x + b)).1; have := (rule (x + (a + b) - c)).1
  grind

omit hbc in
/-- A heap `h < c` with the pattern of the move `a` is in `[max a (c - b), b - a)`. -/
theorem pattern_a_bounds {h} (pattern : HasPattern P a b c h) (small : h < c) : a ≤ h ∧ c - b ≤ h ∧ h < b - a := by
  obtain ⟨-, -, h1, h2, h3⟩ := pattern.outcomes rule
  have ⟨_, _, h4, _⟩ := (rule _).1 pattern.1
  have ⟨_, _, h5, _⟩ := (rule _).1 h3
  have := ((rule _).1 pattern.2.1).1
  refine ⟨by omega, by omega, ?_⟩
  false_or_by_contra
  have h6 : P (h + a - b - b) := by have := (rule (h + a - b)).2; have := (rule (h + a - b - c)).1; grind
  have ⟨_, h7, _⟩ := (rule _).1 h6
  have := (rule (h - b)).2; have := (rule (h - b - c)).1; grind

/-- If `y`, `y - d` and `y + d + 2 * a` are P-positions below `b`, then `2 * |d| < a`. -/
theorem offset_bounds {d} (low : -a < d) (high : d < a) : ∀ y, P y → P (y - d) → P (y + d + a + a) →
    y + a + a < b → y + d + a + a < b → -a < 2 * d ∧ 2 * d < a := by
  have terminal := terminal_outcome rule hab hbc
  have step := single_move_outcome rule hbc
  have reduce (x) (zero : P x) (high : x < b) : (0 ≤ x ∧ x < a) ∨ (a + a ≤ x ∧ P (x - a - a)) := by
    have ⟨_, _, _⟩ := (rule x).1 zero
    have := terminal (x - a); have := step (x - a); clear terminal step; grind
  apply int_strong_induction
  · intro y _ zero; have := ((rule y).1 zero).1; omega
  · intro y _ ih p1 p2 p3 _ _
    rcases reduce _ p3 (by omega) with _ | ⟨_, q3⟩
    · omega
    rcases reduce _ p1 (by omega) with _ | ⟨_, q1⟩ <;> rcases reduce _ p2 (by omega) with _ | ⟨_, q2⟩
    · rcases reduce _ q3 (by omega) with _ | ⟨_, _⟩ <;> omega
    · omega
    · omega
    · exact ih (y - a - a) (by omega) q1 (cast (congrArg P (by omega)) q2) (cast (congrArg P (by omega)) q3) (by omega) (by omega)

/-- The pattern of the move `c` implies `b > 2a` and `2|c - a - b| < a`. -/
theorem bounds_of_pattern : ∀ e, HasPattern P c a b e → 2 * a < b ∧ -a < 2 * (c - a - b) ∧ 2 * (c - a - b) < a := by
  have ruleB : IsOutcome P b a c := rule.rotate.swap
  have ruleC : IsOutcome P c a b := rule.rotate.rotate
  apply int_strong_induction
  · intro e _ pattern; have := (pattern.outcomes ruleC).1; omega
  intro e _ ih pattern
  false_or_by_contra; rename_i violated
  have least (y) (h : y < e) : ¬ HasPattern P c a b y := fun k => violated (ih y h k)
  have := ((rule _).1 (pattern.outcomes ruleC).2.2.2.2).1
  obtain smaller | ⟨patternA, patternB⟩ := pattern.descend ruleC (by omega) (by omega) (by omega)
  · exact least _ (by omega) smaller
  have descendA : ∀ y, y < e → HasPattern P a b c y → ∃ h, h < c ∧ HasPattern P a b c h := by
    apply int_strong_induction
    · exact fun y _ _ k => ⟨y, by omega, k⟩
    · intro y _ ih _ k
      if small : y < c then exact ⟨y, small, k⟩ else
      obtain next | ⟨_, next⟩ := k.descend rule ha (by omega) (by omega)
      · exact ih _ (by omega) (by omega) next
      · exact absurd next (least _ (by omega))
  have descendB : ∀ y, y < e → HasPattern P b a c y → ∃ g, g < c ∧ HasPattern P b a c g := by
    apply int_strong_induction
    · exact fun y _ _ k => ⟨y, by omega, k⟩
    · intro y _ ih _ k
      if small : y < c then exact ⟨y, small, k⟩ else
      obtain next | ⟨_, next⟩ := k.descend ruleB (by omega) (by omega) (by omega)
      · exact ih _ (by omega) (by omega) next
      · exact absurd next.swap (least _ (by omega))
  obtain ⟨h, smallH, kh⟩ := descendA _ (by omega) patternA.swap
  obtain ⟨g, smallG, kg⟩ := descendB _ (by omega) patternB.swap
  clear descendA descendB least ih
  have boundsH := pattern_a_bounds rule ha hab kh smallH
  obtain ⟨-, g0, g1, -, g2⟩ := kg.outcomes ruleB
  have := ((rule _).1 kg.2.1).1
  have := ((rule _).1 g2).1
  have belowSum : g < a + b := by
    false_or_by_contra
    have := two_move_period rule ha hab (g - (a + b))
    have := two_move_period rule ha hab (g - (a + b) - a)
    have := single_move_outcome rule hbc (g - (a + b)) (by omega) (by omega)
    clear violated; grind
  have belowB : h + c - b < b := by
    false_or_by_contra
    exact ((rule _).1 kh.2.2).2.2.1 (terminal_outcome rule hab hbc _ (by omega) (by omega))
  have := offset_bounds rule ha hab hbc (d := c - a - b) (by omega) (by omega) (h - a) (kh.outcomes rule).2.2.2.2
    (cast (congrArg P (by omega)) kh.2.1) (cast (congrArg P (by omega)) kh.2.2) (by omega) (by omega)
  omega

end
