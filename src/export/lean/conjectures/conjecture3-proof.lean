/-! ## From a = 2 to every a -/

namespace Scaling
variable {a : Nat} {S : List Nat} {F G : Nat → Nat} (ha : 1 ≤ a)
include ha

theorem φ_add (x s) : φ a (x + a * s) = φ a x + 2 * s := by
  rw [φ, φ, Nat.add_mul_div_left _ _ ha, Nat.add_mul_mod_self_left]; omega

theorem φ_mul (s) : φ a (a * s) = 2 * s := by simpa [φ] using φ_add ha 0 s

/-- `φ` preserves the legality of moves. -/
theorem le_φ (x s) : 2 * s ≤ φ a x ↔ a * s ≤ x := by
  rw [Nat.mul_comm a, ← Nat.le_div_iff_mul_le ha, φ]; split <;> omega

theorem φ_sub {x s} (hlegal : a * s ≤ x) : φ a (x - a * s) = φ a x - 2 * s := by
  have := φ_add ha (x - a * s) s
  rw [Nat.sub_add_cancel hlegal] at this; omega

/-- `φ` preserves thresholds. With k = 0, it preserves the legality of the pass. -/
theorem lt_φ (x k) : 2 * k + 1 ≤ φ a x ↔ a * k + 1 ≤ x := by
  if hlegal : a * k ≤ x then
    obtain ⟨y, rfl⟩ := Nat.le.dest hlegal
    have := Nat.div_add_mod y a
    rw [Nat.add_comm (a * k) y, φ_add ha, φ]
    cases y
    · simp; omega
    · grind
  else have := le_φ ha x k; omega

/-- The induction step on x: `φ` maps the options of `x` onto those of `φ a x`. -/
theorem options_eq {x} (ih : ∀ y < x, G y = F (φ a y)) :
    ((scaled a S).filterMap fun s => if _hlegal : 0 < s ∧ s ≤ x then some (G (x - s)) else none) =
      (scaled 2 S).filterMap fun s => if _hlegal : 0 < s ∧ s ≤ φ a x then some (F (φ a x - s)) else none := by
  simp only [scaled, List.filterMap_map]
  congr 1; funext s
  have hpos : 0 < 2 * s ↔ 0 < a * s := by rw [Nat.mul_pos_iff_of_pos_left ha]; omega
  simp only [Function.comp, hpos, le_φ ha]
  split
  next hlegal => rw [ih _ (by omega), φ_sub ha hlegal.2]
  next => rfl

theorem G0_scaled (x) : G0 (scaled a S) x = G0 (scaled 2 S) (φ a x) := by
  induction x using Nat.strongRecOn with | ind x ih =>
  rw [G0, options_eq ha ih, ← G0]

theorem G1_scaled (x) : G1 nonempty (scaled a S) x = G1 nonempty (scaled 2 S) (φ a x) := by
  induction x using Nat.strongRecOn with | ind x ih =>
  have hpass : nonempty (scaled a S) x = nonempty (scaled 2 S) (φ a x) := decide_eq_decide.2 (lt_φ ha x 0).symm
  rw [G1, options_eq ha ih, hpass, G0_scaled ha, ← G1]

theorem mismatch_scaled (hvalues : ∀ x, G x = F (φ a x)) (x) :
    mismatch (scaled a S) G x = mismatch (scaled 2 S) F (φ a x) := by
  simp only [mismatch, scaled, List.map_map, Function.comp_def, hvalues, φ_add ha]

theorem passMatters_scaled (hvalues : ∀ x, G x = F (φ a x)) (x) :
    passMatters (scaled a S) G x = passMatters (scaled 2 S) F (φ a x) := by
  simp +contextual only [passMatters, scaled, List.filterMap_map, Function.comp_def, hvalues, le_φ ha, φ_sub ha]

theorem repeats_scaled {k} (hvalues : ∀ x, G x = F (φ a x)) :
    (∃ p, Repeats F (2 * k + 1) p) → ∃ p, Repeats G (a * k + 1) p := fun ⟨p, hpos, hloop⟩ =>
  ⟨a * p, Nat.mul_pos ha hpos, fun x hlate => by
    have hlate := (lt_φ ha x k).2 hlate
    rw [hvalues, hvalues, φ_add ha, Nat.two_mul, ← Nat.add_assoc, hloop _ (by omega), hloop _ hlate]⟩

/-- The clauses for a = 2 imply the clauses for every a. -/
theorem clauses {k} (h : Clauses (scaled 2 S) (2 * k + 1)) : Clauses (scaled a S) (a * k + 1) where
  reverseMex x := (mismatch_scaled ha (G0_scaled ha) x).trans (h.reverseMex _)
  passNotNeeded x hlate := (passMatters_scaled ha (G1_scaled ha) x).trans (h.passNotNeeded _ ((lt_φ ha x k).2 hlate))
  reverseMexWithPass x hlate :=
    (mismatch_scaled ha (G1_scaled ha) x).trans (h.reverseMexWithPass _ ((lt_φ ha x k).2 hlate))
  inLoop := ⟨repeats_scaled ha (G0_scaled ha) h.inLoop.1, repeats_scaled ha (G1_scaled ha) h.inLoop.2⟩

theorem belowFour (h : BelowFour (scaled 2 S)) : BelowFour (scaled a S) := fun x => G1_scaled ha x ▸ h _

/-- If the pass is needed at an even heap past the threshold for a = 2, then (36) fails for every a. -/
theorem fails36_scaled (S k y) (hlate : k < y)
    (hmarked : passMatters (scaled 2 S) (G1 nonempty (scaled 2 S)) (2 * y) = 1) :
    Fails36 (scaled a S) (a * k + 1) (a * y) :=
  ⟨Nat.mul_lt_mul_of_pos_left hlate ha, by rw [passMatters_scaled ha (G1_scaled ha), φ_mul ha, hmarked]⟩

end Scaling

theorem ScalingIdentity.proof : ScalingIdentity := fun _ _ x ha => ⟨Scaling.G0_scaled ha x, Scaling.G1_scaled ha x⟩

/-! ## Deriving the clauses from the formulas -/

theorem expand_zero {preperiod : List (List Nat)} {x} (hlate : preperiod.flatten.length ≤ x) :
    expand preperiod [[0] ** 1] x = 0 := by
  rw [expand, if_neg (by omega)]; simp [copies, Nat.mod_one]

/-- Blocks whose digits are all below 4. -/
inductive DigitsBelowFour : List (List Nat) → Prop
  | nil : DigitsBelowFour []
  | cons {word k rest} : word.all (· < 4) → DigitsBelowFour rest → DigitsBelowFour (word ** k :: rest)

theorem DigitsBelowFour.getD_lt {blocks} (h : DigitsBelowFour blocks) (i) : blocks.flatten.getD i 0 < 4 := by
  have : ∀ value ∈ blocks.flatten, value < 4 := by
    induction h with
    | nil => simp
    | cons hdigits _ rest =>
      simp only [copies, List.flatten_cons, List.forall_mem_append, List.forall_mem_flatten]
      exact ⟨by grind, List.forall_mem_flatten.1 rest⟩
  rw [List.getD_eq_getElem?_getD]
  cases hfound : blocks.flatten[i]? with
  | none => decide
  | some value => exact this value (List.mem_of_getElem? hfound)

/-- The form of each `statement` above: the blocks of G(x,1), the pre-periods and periods, and the finitely many marks. -/
def Formulas (S : List Nat) (preperiod loop mismatches passMarks : List (List Nat)) (G : Nat → Nat)
    (p₀ q p : Nat) : Prop :=
  G0 S = G ∧ Repeats (G0 S) 0 p₀ ∧ LeastPreperiod (G0 S) 0 ∧ LeastPeriod (G0 S) p₀ ∧
  G1 nonempty S = expand preperiod loop ∧
  Repeats (G1 nonempty S) q p ∧ LeastPreperiod (G1 nonempty S) q ∧ LeastPeriod (G1 nonempty S) p ∧
  mismatch S (G0 S) = expand [] [[0] ** 1] ∧
  mismatch S (G1 nonempty S) = expand mismatches [[0] ** 1] ∧
  passMatters S (G1 nonempty S) = expand passMarks [[0] ** 1]

namespace Formulas
variable {S preperiod loop mismatches passMarks G p₀ q p} (h : Formulas S preperiod loop mismatches passMarks G p₀ q p)
include h

/-- The clauses hold if the loop starts and the marks end by the threshold. -/
theorem clauses {t}
    (hearly : q ≤ t ∧ mismatches.flatten.length ≤ t ∧ passMarks.flatten.length ≤ t := by simp <;> omega) :
    Clauses S t := by
  obtain ⟨-, hloop0, -, -, -, hloop1, -, -, hmarks0, hmarks1, hpassMarks⟩ := h
  exact {
    reverseMex := fun x => hmarks0 ▸ expand_zero (Nat.zero_le x)
    passNotNeeded := fun x hlate => hpassMarks ▸ expand_zero (by omega)
    reverseMexWithPass := fun x hlate => hmarks1 ▸ expand_zero (by omega)
    inLoop := ⟨⟨p₀, hloop0.1, fun x _ => hloop0.2 x (by omega)⟩, p, hloop1.1, fun x _ => hloop1.2 x (by omega)⟩ }

theorem belowFour (hdigits : DigitsBelowFour preperiod ∧ DigitsBelowFour loop := by
    constructor <;> repeat first | exact .nil | refine .cons (by decide) ?_) :
    BelowFour S := fun x => by
  obtain ⟨-, -, -, -, hvalues, -⟩ := h
  rw [hvalues, expand]; split
  · exact hdigits.1.getD_lt _
  · exact hdigits.2.getD_lt _

theorem passMatters_at (x) (hmarked : expand passMarks [[0] ** 1] x = 1 := by decide) :
    passMatters S (G1 nonempty S) x = 1 := by
  obtain ⟨-, -, -, -, -, -, -, -, -, -, hpassMarks⟩ := h
  rw [hpassMarks, hmarked]

end Formulas

/-! ## The three parts -/

theorem FailureA.proof : FailureA := by
  rintro a _ ha rfl
  have := Scaling.fails36_scaled ha [1, 4, 5] 16 18 (by decide)
    (Formulas.passMatters_at (CaseA2.proof 1 (by decide)) 36)
  rwa [show scaled a [1, 4, 5] = [a, 2 * a * 2, 2 * a * 2 + a] by simp [scaled]; omega,
    show a * 16 + 1 = 6 * a * 2 + (4 * a + 1) by omega] at this

theorem FailureB.proof : FailureB := by
  rintro a _ ha rfl
  have := Scaling.fails36_scaled ha [1, 3, 5] 5 6 (by decide) (Formulas.passMatters_at (CaseB1.proof 1 (by decide)) 12)
  simpa [scaled, Nat.mul_comm] using this

theorem FailureC.proof : FailureC := by
  rintro a _ ha rfl
  have := Scaling.fails36_scaled ha [1, 5, 9] 9 10 (by decide) (Formulas.passMatters_at (CaseC2.proof 1 (by decide)) 20)
  simpa [scaled, Nat.mul_comm] using this

theorem Fails36.not_clauses {S t x} (hfails : Fails36 S t x) : ¬ Clauses S t := fun hclauses =>
  absurd ((hclauses.passNotNeeded x hfails.1).symm.trans hfails.2) (by decide)

theorem CorrectedA.proof : CorrectedA := fun a n ha hn => by
  have hmoves (a) : scaled a [1, 2 * n, 2 * n + 1] = [a, 2 * a * n, 2 * a * n + a] := by simp [scaled]; grind
  refine ⟨fun hclauses hexcluded => (FailureA.proof a n ha hexcluded).not_clauses hclauses, fun _ => ?_⟩
  rw [PartA, ← hmoves, show 6 * a * n + (4 * a + 1) = a * (6 * n + 4) + 1 by grind]
  refine Scaling.clauses ha ?_
  obtain rfl | hlarge : n = 1 ∨ 3 ≤ n := by omega
  · exact Formulas.clauses (CaseA1.proof 1 (by decide))
  · rw [show scaled 2 [1, 2 * n, 2 * n + 1] = [2, 4 * n, 4 * n + 2] by simp [scaled]; omega]
    exact Formulas.clauses (CaseA.proof n hlarge)

theorem CorrectedB.proof : CorrectedB := fun a n ha hn => by
  have hmoves : [a, (2 * n + 1) * a, (2 * n + 3) * a] = scaled a [1, 2 * n + 1, 2 * n + 3] := by
    simp [scaled, Nat.mul_comm]
  refine ⟨fun hclauses hexcluded => (FailureB.proof a n ha hexcluded).not_clauses hclauses.1, fun _ => ?_⟩
  simp only [PartB, hmoves]
  refine And.imp (Scaling.clauses ha) (Scaling.belowFour ha) ?_
  rw [show scaled 2 [1, 2 * n + 1, 2 * n + 3] = [2, 4 * n + 2, 4 * n + 6] by simp [scaled]; omega]
  have hformulas := CaseB.proof n (by omega)
  exact ⟨Formulas.clauses hformulas, Formulas.belowFour hformulas⟩

theorem CorrectedC.proof : CorrectedC := fun a n ha hn => by
  have hmoves : [a, (2 * n + 1) * a, (2 * n + 5) * a] = scaled a [1, 2 * n + 1, 2 * n + 5] := by
    simp [scaled, Nat.mul_comm]
  refine ⟨fun hclauses hexcluded => (FailureC.proof a n ha hexcluded).not_clauses hclauses.1, fun _ => ?_⟩
  simp only [PartC, hmoves]
  refine And.imp (Scaling.clauses ha) (Scaling.belowFour ha) ?_
  obtain rfl | hlarge : n = 1 ∨ 3 ≤ n := by omega
  · have hformulas := CaseC1.proof 1 (by decide)
    exact ⟨Formulas.clauses hformulas, Formulas.belowFour hformulas⟩
  · rw [show scaled 2 [1, 2 * n + 1, 2 * n + 5] = [2, 4 * n + 2, 4 * n + 10] by simp [scaled]; omega]
    have hformulas := CaseC.proof n hlarge
    exact ⟨Formulas.clauses hformulas, Formulas.belowFour hformulas⟩

theorem FalseAsPrinted.proof : FalseAsPrinted :=
  ⟨fun h => (CorrectedA.proof 1 2 (by decide) (by decide)).1 (h 1 2 (by decide) (by decide)) rfl,
    fun h => (CorrectedB.proof 1 1 (by decide) (by decide)).1 (h 1 1 (by decide) (by decide)) rfl,
    fun h => (CorrectedC.proof 1 2 (by decide) (by decide)).1 (h 1 2 (by decide) (by decide)) rfl⟩

/-! ## The clauses for any other definition of the game -/

theorem ClausesSpec.proof : ClausesSpec := fun S t g₀ g₁ hG0 hG1 => by
  obtain rfl := (GrundySpec.proof nonempty S g₀).1.1 hG0
  obtain rfl := (GrundySpec.proof nonempty S g₁).2.1 hG1
  have hsuccessors (G : Nat → Nat) (x) : IsMex (fun v => ∃ s ∈ S, G (x + s) = v) (G x) ↔ mismatch S G x = 0 := by
    rw [isMex_iff (values := S.map fun s => G (x + s)) (by simp)]; simp [mismatch]
  have hoptions (G : Nat → Nat) (x) :
      IsMex (fun v => ∃ s ∈ S, s ≤ x ∧ G (x - s) = v) (G x) ↔ passMatters S G x = 0 := by
    rw [isMex_iff (values := S.filterMap fun s => if s ≤ x then some (G (x - s)) else none) (by simp)]
    simp [passMatters]
  simp only [hsuccessors, hoptions]
  refine ⟨⟨fun ⟨h35, h36, h37, hloops⟩ => ⟨h35, h36, h37, hloops⟩,
      fun ⟨h35, h36, h37, hloops⟩ => ⟨h35, h36, h37, hloops⟩⟩,
    fun x => and_congr_right fun _ => ?_⟩
  rw [passMatters]; split <;> decide
