/-! ## Conjecture 2 -/

def Conjecture2 : Prop := ∀ a b, 0 < a → a < b → ConditionA a b (a + b)
