import Std.Data.HashSet
import Certify.Board.Contraction
/-! Checks that a permutation is a symmetry of the board, or takes it as a renaming of components. -/
namespace Certify
open Elements Family

def Symmetry.identity {f : Family} : Symmetry f := ⟨fun e => e, fun _ _ => id, by ext; simp⟩

def Symmetry.ofBothWays {f : Family} {n} (ρ : Permutation n) (there : ∀ s, f s → f (s.image ρ.map))
    (back : ∀ s, f s → f (s.image ρ.inverse)) : Symmetry f :=
  ⟨ρ.map, ρ.injective, Family.ext fun s =>
    ⟨fun has => f.mono (back _ has) (by simp [subset_iff, ρ.inverse_map]), there s⟩⟩

/-- The vertices go by π, and the edges by ρ. -/
def Graph.respects (G : Graph) (π ρ : Nat → Nat) : Bool := G.edges.size.all fun e _ =>
  let (u, v) := (π G.edges[e].1, π G.edges[e].2)
  G.edges[ρ e]?.any fun (a, b) => a == u && b == v || a == v && b == u

theorem Graph.of_respects {G : Graph} {property n} (π : Permutation G.order) (ρ : Permutation n) (h : G.respects π.map ρ.map)
    (s) (has : G.family property s) : G.family property (s.image ρ.map) :=
  Has.map has π ρ.injective fun e mem u v joins => ⟨mem_image.mpr ⟨e, mem, rfl⟩, by
    have lt := joins.lt
    have := all_spec h e lt
    simp only [Joins, Array.getElem?_eq_getElem lt, Option.some.injEq, Option.any_eq_true] at joins this ⊢
    clear h has; grind⟩

abbrev SymmetryTest (f : Family) := Array Nat → Option (Symmetry f)

def Graph.symmetryTest (G : Graph) (property : Property) (numbers : Array Nat) : SymmetryTest (G.family property) := fun images => do
  let π ← Permutation.ofArray G.order images
  let ρ ← Permutation.ofArray G.edges.size (G.edges.map fun (u, v) => numbers.getD (π.map u * G.order + π.map v) 0)
  if h : G.respects π.map ρ.map ∧ G.respects π.inverse ρ.inverse then
    some (.ofBothWays ρ (G.of_respects π ρ h.1) (G.of_respects π.symm ρ.symm h.2))
  else none

/-- The number of the edge uv is at the place u · order + v. -/
def Graph.numbers (G : Graph) : Array Nat :=
  G.edges.zipIdx.foldl (init := .replicate (G.order * G.order) 0) fun numbers ((u, v), e) =>
    (numbers.setIfInBounds (u * G.order + v) e).setIfInBounds (v * G.order + u) e

def setsSymmetryTest (size : Nat) (sets : List Elements) (known : Std.HashSet Nat)
    (isKnown : ∀ s : Elements, known.contains s.bits → s ∈ sets) : SymmetryTest (listed sets) := fun images => do
  let ρ ← Permutation.ofArray size images
  have maps : ∀ map : Nat → Nat, sets.all (fun s => known.contains (s.image map).bits) → ∀ t, listed sets t → listed sets (t.image map) :=
    fun _ all _ ⟨s, mem, within⟩ => ⟨_, isKnown _ (List.all_eq_true.mp all s mem), image_mono within⟩
  if h : sets.all (fun s => known.contains (s.image ρ.map).bits) ∧ sets.all fun s => known.contains (s.image ρ.inverse).bits then
    some (.ofBothWays ρ (maps _ h.1) (maps _ h.2))
  else none

/-- Sets are counted, so each has to be there as often as its image. -/
def severalSymmetryTest (size : Nat) (sets : List Elements) (needed : Nat) :
    SymmetryTest ((Board.several size sets needed).family .P) := fun images => do
  let ρ ← Permutation.ofArray size images
  let sorted (list : List Elements) := list.mergeSort (·.bits ≤ ·.bits)
  if h : sorted (sets.map (·.image ρ.map)) = sorted sets then
    some ⟨ρ.map, ρ.injective, Family.ext fun s => by
      have same : (sets.map (·.image ρ.map)).Perm sets :=
        (List.mergeSort_perm ..).symm.trans ((List.Perm.of_eq h).trans (List.mergeSort_perm ..))
      show needed ≤ sets.countP (· ⊆ s.image ρ.map) ↔ needed ≤ sets.countP (· ⊆ s)
      rw [← same.countP_eq, List.countP_map]
      simp only [Function.comp_def, image_subset_image ρ.injective]⟩
  else none

/-- The test, with the tables that it needs made once. -/
structure Symmetries (f : Family) where
  test : SymmetryTest f

def Board.symmetries : (board : Board) → Oracle (board.family .P) → Checked (Symmetries (board.family .P))
  | .edges G property, _ => pure ⟨G.symmetryTest property G.numbers⟩
  | .several size all needed, _ => pure ⟨severalSymmetryTest size all needed⟩
  | .sets size .., oracle => match oracle.sets.get with
    | none => tooMany
    | some ⟨all, same⟩ => pure <| same ▸ ⟨setsSymmetryTest size all (.ofList (all.map (·.bits))) (fun s h => by
      obtain ⟨t, mem, same⟩ : ∃ t ∈ all, t.bits = s.bits := by simpa using h
      cases s; cases t; cases same; exact mem)⟩

/-- How a link leads from a position to an earlier claim. -/
inductive Renaming (f : Family)
  | symmetry (σ : Symmetry f)
  | contraction (test : MatchTest f)

/-- What the permutations in a proof stand for. -/
structure Renamings (f : Family) where
  read : Array Nat → Checked (Renaming f)

def Symmetries.renamings {f} (symmetries : Symmetries f) : Renamings f := ⟨fun images =>
  (symmetries.test images).elim (reject "the permutation is not a symmetry of the board") (pure ∘ .symmetry)⟩

def Board.contractions : (board : Board) → Checked (Renamings (board.family .P))
  | .edges G property => do
    let ⟨valid⟩ ← need G.IsValid "an edge has an end that is no vertex"
    let some test := G.contractionTest valid property | reject "this game cannot be contracted"
    pure ⟨fun images => (Permutation.ofArray G.order images).elim (reject "the permutation is not one of the vertices")
      fun π => pure (.contraction (test π))⟩
  | _ => reject "this game cannot be contracted"
