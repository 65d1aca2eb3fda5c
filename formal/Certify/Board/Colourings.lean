import Certify.Board.Components
/-! Whether a graph can be coloured. -/
namespace Certify.Graph
variable {G : Graph} {S : Elements}

theorem colourable_iff {k} : ¬G.Has S (.nonColourable k) ↔
    ∃ colour : Nat → Fin k, ∀ pair ∈ G.pairs S, colour pair.1 ≠ colour pair.2 := by
  simp only [Has, Classical.not_not, adjacent_iff]
  exact exists_congr fun _ => by grind

/-- Vertex v has the copies 2v and 2v + 1, one for each colour. They meet exactly if an odd cycle is in reach. -/
def doubled (n : Nat) (pairs : List (Nat × Nat)) : Labels :=
  .ofPairs (2 * n) (pairs.flatMap fun (u, v) => [(2 * u, 2 * v + 1), (2 * u + 1, 2 * v)])

def areApart (n : Nat) (labels : Labels) : Bool := ∀ v < n, labels.of (2 * v) ≠ labels.of (2 * v + 1)

theorem areApart_iff (valid : G.IsValid) {pairs} (same : ∀ pair, pair ∈ G.pairs S ↔ pair ∈ pairs) :
    areApart G.order (doubled G.order pairs) ↔ ¬G.Has S (.nonColourable 2) := by
  have ends := fun pair mem => valid.pairs (S := S) pair ((same pair).mpr mem)
  rw [areApart, decide_eq_true_eq]
  simp only [colourable_iff, same, doubled]
  clear same
  have h := @Labels.ofPairs_describe (2 * G.order) (pairs.flatMap fun (u, v) => [(2 * u, 2 * v + 1), (2 * u + 1, 2 * v)]) (by grind)
  generalize Labels.ofPairs _ _ = labels at h
  constructor
  · refine fun apart => ⟨fun v => if labels.of (2 * v) < labels.of (2 * v + 1) then 0 else 1, fun (u, v) mem => ?_⟩
    have := h.step (2 * u) (2 * v + 1) (List.mem_flatMap.mpr ⟨_, mem, by simp⟩)
    have := h.step (2 * u + 1) (2 * v) (List.mem_flatMap.mpr ⟨_, mem, by simp⟩)
    have := apart u (ends _ mem).1
    clear h apart ends; grind
  · intro ⟨colour, proper⟩ v _ same
    have half : ∀ v, (2 * v + 1) / 2 = v := by omega
    have := (h.same_iff.mp same).same (fun copy => ((colour (copy / 2)).val + copy) % 2) fun a b mem => by
      obtain ⟨⟨u, v⟩, edge, mem⟩ := List.mem_flatMap.mp mem
      have := Fin.val_ne_of_ne (proper _ edge)
      simp at mem this
      obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ := mem <;> simp [half] <;> omega
    simp [half] at this; omega

def isBipartite (G : Graph) (S : Elements) : Bool := areApart G.order (doubled G.order (G.pairs S))

theorem isBipartite_iff (valid : G.IsValid) : G.isBipartite S ↔ ¬G.Has S (.nonColourable 2) := areApart_iff valid fun _ => .rfl

/-- The same for S and one more edge, given the labels for S. -/
def staysBipartite (G : Graph) (labels : Labels) (e : Nat) : Bool := match G.edges[e]? with
  | some (u, v) => areApart G.order ((labels.join (2 * u + 1) (2 * v)).join (2 * u) (2 * v + 1))
  | none => areApart G.order labels

theorem staysBipartite_iff (valid : G.IsValid) {e} :
    G.staysBipartite (doubled G.order (G.pairs S)) e ↔ ¬G.Has (S ∪ single e) (.nonColourable 2) := by
  unfold staysBipartite; split
  · exact areApart_iff (pairs := (_, _) :: G.pairs S) valid fun _ => by simp only [List.mem_cons, mem_pairs]; grind
  · exact areApart_iff valid fun _ => by simp only [mem_pairs]; grind

/-- Whether the vertices below v can be given colours that suit those of the others. -/
def canColour {k} (pairs : List (Nat × Nat)) : Nat → (Nat → Fin k) → Bool
  | 0, _ => true
  | v + 1, colour => (List.finRange k).any fun c =>
    let colour := fun u => if u = v then c else colour u
    pairs.all (fun pair => min pair.1 pair.2 != v || colour pair.1 != colour pair.2) && canColour pairs v colour

theorem canColour_iff {k pairs v} {given : Nat → Fin k} : canColour pairs v given ↔ ∃ colour : Nat → Fin k,
    (∀ u, v ≤ u → colour u = given u) ∧ ∀ pair ∈ pairs, min pair.1 pair.2 < v → colour pair.1 ≠ colour pair.2 := by
  induction v generalizing given with
  | zero => simpa [canColour] using ⟨given, fun _ => rfl⟩
  | succ v ih =>
    simp only [canColour, List.any_eq_true, List.mem_finRange, true_and, Bool.and_eq_true, ih, List.all_eq_true]
    clear ih
    constructor
    · intro ⟨c, here, colour, same, proper⟩
      exact ⟨colour, by grind, fun pair mem _ => by
        have := here pair mem; have := proper pair mem; have := same pair.1; have := same pair.2; grind⟩
    · intro ⟨colour, same, proper⟩
      exact ⟨colour v, fun pair mem => by have := proper pair mem; have := same pair.1; have := same pair.2; grind,
        colour, by grind, by grind⟩

def isColourable (G : Graph) (S : Elements) : Nat → Bool
  | 0 => false
  | k + 1 => canColour (k := k + 1) (G.pairs S) G.order fun _ => 0

theorem isColourable_iff (valid : G.IsValid) {k} : G.isColourable S k ↔ ¬G.Has S (.nonColourable k) := by
  unfold isColourable; split
  · simpa [colourable_iff] using fun colour => (colour 0).elim0
  · have ends := valid.pairs (S := S)
    rw [canColour_iff, colourable_iff]
    exact ⟨fun ⟨colour, _, proper⟩ => ⟨colour, by grind⟩,
      fun ⟨colour, proper⟩ => ⟨fun v => if v < G.order then colour v else 0, by grind, by grind⟩⟩
