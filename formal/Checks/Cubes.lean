import Cubes
/-! The statement is not empty: games are reached, and some graphs are not forests. -/
open Cubes

example : board 3 = [(0, 1), (0, 2), (1, 2)] := rfl

example : ¬ Forest (board 3) := fun forest =>
  forest (0, 1) (by decide) (.step (.step (v := 0) (w := 2) (.refl 0) (by decide)) (by decide))

/-- Every position in which something is free has a next one. -/
example {n b rules first position} (reached : Reached n b rules first position) (hb : 0 < b)
    (h : position.free ≠ []) :
    ∃ next, Reached n b rules first next ∧ next.free.length < position.free.length := by
  obtain ⟨graph, free, _ | _⟩ := position <;> have := List.length_pos_iff.mpr h
  · obtain ⟨e, takes⟩ := hasMove n graph free h
    exact ⟨_, .avoider reached takes, by simp only [List.length_erase_of_mem takes.1] at *; omega⟩
  · refine ⟨_, .enforcer reached (List.drop_sublist b free) ?_, by simp at *; omega⟩
    cases rules <;> simp [Rules.Allow] <;> omega
