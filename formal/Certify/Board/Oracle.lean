import Certify.Fault
import Certify.Board.Lists
import Certify.Board.Colourings
import Certify.Board.Copies
import Certify.Theory.Lehman
/-! The questions that the rules put about a family, each answered with a proof. -/
namespace Certify
open Elements Family

/-- A renaming of the elements that maps a family to itself. -/
structure Symmetry (f : Family) where
  map : Nat → Nat
  injective : map.Injective
  keeps : f.renamed map = f

structure Oracle (f : Family) where
  has : Elements → Bool
  has_iff : ∀ s, has s ↔ f s
  /-- The elements of the second set that complete a set with the first. -/
  threats : Elements → Elements → Elements := fun own among => among.filter fun e => has (own ∪ single e)
  mem_threats : ∀ own among e, e ∈ threats own among ↔ e ∈ among ∧ f (own ∪ single e) := by simp [*]
  /-- Its minimal sets, unless they are too many. -/
  sets : Thunk (Option {sets // listed sets = f})
  /-- The board, if the family is `connected`. -/
  network : Option {G : Graph // G.IsValid ∧ f = G.family .connected} := none

def tooMany {α} : Checked α := throw (.outside "a rule needs more sets listed than this checker lists")

/-- No list of sets is longer. -/
def mostListed : Nat := 2 ^ 23

namespace Oracle
variable {f : Family}

@[inline] def cast {f'} (same : f = f') (oracle : Oracle f) : Oracle f' := same ▸ oracle

def threatsAmong (sets : List Elements) (own among : Elements) : Elements :=
  among ∩ unionOf sets fun s =>
    let missing := s \ own
    if missing = ∅ then among else if missing.size = 1 then missing else ∅

theorem mem_threatsAmong {sets own among e} : e ∈ threatsAmong sets own among ↔ e ∈ among ∧ listed sets (own ∪ single e) := by
  simp only [threatsAmong, mem_inter, mem_unionOf, listed_has]
  refine and_congr_right fun mem => exists_congr fun s => and_congr_right fun _ => ?_
  rw [show s ⊆ own ∪ single e ↔ s \ own ⊆ single e by grind]
  generalize s \ own = missing
  split
  · simp [*]
  constructor
  · intro h
    split at h
    · exact eq_of_size_le (single_subset.mpr h) (by simp [*]) ▸ subset_refl
    · simp at h
  · intro within
    have := mt size_eq_zero.mp ‹_›
    obtain rfl := eq_of_size_le within (by simp; omega)
    simp

def ofSets (sets : List Elements) : Oracle (listed sets) where
  has := anyWithin sets
  has_iff _ := anyWithin_iff
  threats := threatsAmong sets
  mem_threats _ _ _ := mem_threatsAmong
  sets := .mk fun _ => some ⟨minimal sets, listed_minimal⟩

/-- Adds to `found` the sets that come of adding these elements to `chosen` in their order. -/
def grow (has : Elements → Bool) : List Nat → Elements → List Elements × Nat → Option (List Elements × Nat)
  | _, _, (_, 0) => none
  | later, chosen, (found, budget + 1) =>
    if has chosen then some (chosen :: found, budget) else match later with
      | [] => some (found, budget)
      | e :: rest =>
        if has (chosen ∪ ofList later) then (grow has rest (chosen ∪ single e) (found, budget)).bind (grow has rest chosen)
        else some (found, budget)

theorem grow_spec {has} (has_iff : ∀ s, has s = true ↔ f s) {later chosen before after} (h : grow has later chosen before = some after) :
    (∀ t, listed after.1 t → listed before.1 t ∨ f t) ∧
    ∀ t, listed before.1 t ∨ chosen ⊆ t ∧ f (t ∩ (chosen ∪ ofList later)) → listed after.1 t := by
  induction later generalizing chosen before after with
    (obtain ⟨found, _ | budget⟩ := before <;> rw [grow] at h
     · cases h
     split at h
     · rename_i complete; cases h
       have : ∀ t, listed (chosen :: found) t ↔ chosen ⊆ t ∨ listed found t := by simp [listed_has]
       exact ⟨fun t h => ((this t).mp h).symm.imp_right (f.mono ((has_iff _).mp complete)),
         fun t h => (this t).mpr (h.symm.imp_left And.left)⟩
     rename_i incomplete)
  | nil =>
    cases h
    exact ⟨fun _ => .inl, fun t h => h.resolve_right fun h => incomplete ((has_iff _).mpr (f.mono h.2 (by grind)))⟩
  | cons e rest ih =>
    split at h
    · obtain ⟨middle, first, second⟩ := Option.bind_eq_some_iff.mp h
      have first := ih first
      have second := ih second
      clear ih h
      refine ⟨fun t h => (second.1 t h).elim (first.1 t) .inr, fun t h => second.2 t ?_⟩
      obtain h | ⟨within, has⟩ := h
      · exact .inl (first.2 t (.inl h))
      by_cases mem : e ∈ t
      · exact .inl (first.2 t (.inr ⟨by clear first second; grind, f.mono has (by clear first second; grind)⟩))
      · exact .inr ⟨within, f.mono has (by clear first second; grind)⟩
    · rename_i hopeless; cases h
      exact ⟨fun _ => .inl, fun t h => h.resolve_right fun h => hopeless ((has_iff _).mpr (f.mono h.2 (by clear ih; grind)))⟩

/-- The minimal sets of a family that can only be tested. -/
def listByTests (has : Elements → Bool) (has_iff : ∀ s, has s ↔ f s) (size : Nat) (lies : f.LiesIn (below size)) :
    Option {sets // listed sets = f} :=
  match h : grow has (List.range size) ∅ ([], mostListed) with
  | none => none
  | some (found, _) =>
    -- A set is minimal if no element can go, which is quicker to test than to compare all the sets.
    let isMinimal (s : Elements) := s.toList.all fun e => !has (s \ single e)
    some ⟨sorted (found.filter isMinimal), by
      obtain ⟨sound, complete⟩ := grow_spec has_iff h
      replace sound : ∀ t, listed found t → f t := by simpa using sound
      rw [listed_sorted]
      ext t
      refine ⟨sound t ∘ listed_filter_le t, fun holds => ?_⟩
      induction t using erase_induction with | step t ih
      obtain ⟨s, mem, within⟩ := complete t (.inr ⟨empty_subset, f.mono (lies t holds) (by simp [subset_iff])⟩)
      by_cases least : isMinimal s
      · exact ⟨s, List.mem_filter.mpr ⟨mem, least⟩, within⟩
      obtain ⟨e, inside, smaller⟩ : ∃ e ∈ s, f (s \ single e) := by simpa [isMinimal, has_iff] using least
      exact (listed _).mono (ih e (subset_iff.mp within e inside) (f.mono smaller (by clear ih complete sound; grind)))
        (by clear ih complete sound; grind)⟩

theorem _root_.Certify.Graph.liesIn (G : Graph) (property) : (G.family property).LiesIn (below G.edges.size) :=
  fun _ has => Graph.Has.mono has (by simp +contextual)

def ofTest (G : Graph) (property) (has : Elements → Bool) (has_iff : ∀ s, has s ↔ G.family property s) :
    Oracle (G.family property) :=
  { has, has_iff, sets := .mk fun _ => listByTests has has_iff _ (G.liesIn property) }

/-- For so many cycles, one pass finds all the threats. -/
def ofRank (G : Graph) (valid : G.IsValid) (property) (least : Nat)
    (means : ∀ {s rank}, G.HasRank s rank → (G.Has s property ↔ least ≤ rank)) : Oracle (G.family property) :=
  { ofTest G property (fun s => least ≤ (G.scan s.toList).2) (fun s => by simpa [Graph.family] using (means (G.scan_spec valid s).2).symm) with
    threats := fun own among =>
      let found := G.scan own.toList
      if least ≤ found.2 then among else if least = found.2 + 1 then (among \ own).filter (G.closes found.1) else ∅
    mem_threats := fun own among e => by
      obtain ⟨labelled, rank⟩ := G.scan_spec valid own
      rw [show G.family property _ ↔ _ from means (rank.insert (e := e) labelled)]
      clear labelled rank; grind }

def ofConnected (G : Graph) (valid : G.IsValid) : Oracle (G.family .connected) :=
  { ofTest G .connected (fun s => G.parts s ≤ 1) (fun s => by simpa [Graph.family] using (G.connected_iff valid).symm) with
    threats := fun own among =>
      let parts := G.parts own
      if parts ≤ 1 then among else if parts = 2 then
        let labels := G.labels own
        among.filter fun e => e < G.edges.size && !G.closes labels e
      else ∅
    mem_threats := fun own among e => by
      rw [show G.family .connected (own ∪ single e) ↔ _ from G.connected_iff valid]
      have := G.parts_insert valid own e
      rw [← G.closes_iff (G.labelled valid own)] at this
      grind
    network := some ⟨G, valid, rfl⟩ }

def ofBipartite (G : Graph) (valid : G.IsValid) : Oracle (G.family (.nonColourable 2)) :=
  { ofTest G (.nonColourable 2) (!G.isBipartite ·) (fun s => by
      rw [Bool.not_eq_true', ← Bool.not_eq_true, G.isBipartite_iff valid, Classical.not_not]; rfl) with
    threats := fun own among =>
      let labels := Graph.doubled G.order (G.pairs own)
      among.filter (!G.staysBipartite labels ·)
    mem_threats := fun own among e => by
      rw [mem_filter, Bool.not_eq_true', ← Bool.not_eq_true, G.staysBipartite_iff valid, Classical.not_not]; rfl }

/-- The copies are listed at once if they are few. -/
def ofPattern (G H : Graph) : Oracle (G.family (.subgraph H)) :=
  let board := below G.edges.size
  have same : listed (minimal (G.copies H board)) = G.family (.subgraph H) := by
    ext s
    rw [listed_minimal, Graph.listed_copies]
    exact ⟨(·.mono (by grind)), (Graph.Has.mono · (by grind))⟩
  let list (budget : Nat) : Option {sets // listed sets = G.family (.subgraph H)} :=
    if Graph.budgetAfter (G.arcs board) H.edges.toList [] budget = 0 then none else some ⟨_, same⟩
  match (list (2 ^ 17)).filter (·.1.length ≤ 4096) with
  | some ⟨sets, same⟩ => (ofSets sets).cast same
  | none => { has := G.hasCopy H, has_iff := fun _ => Graph.hasCopy_iff, sets := .mk fun _ => list (2 * mostListed),
              mem_threats := by simp [Graph.hasCopy_iff, Graph.family] }

def ofGraph (G : Graph) (valid : G.IsValid) : (property : Property) → Oracle (G.family property)
  | .cycle => ofRank G valid _ 1 And.left
  | .twoCycles => ofRank G valid _ 2 And.right
  | .connected => ofConnected G valid
  | .nonColourable 2 => ofBipartite G valid
  | .nonColourable k => ofTest G _ (!G.isColourable · k) fun s => by
    rw [Bool.not_eq_true', ← Bool.not_eq_true, G.isColourable_iff valid, Classical.not_not]; rfl
  | .subgraph H => ofPattern G H
  | .either one other =>
    let (one, other) := (ofGraph G valid one, ofGraph G valid other)
    ofTest G _ (fun s => one.has s || other.has s) fun s => by rw [Bool.or_eq_true, one.has_iff, other.has_iff]; rfl

/-- A fraction of a set is any of its parts of the least size that will do. -/
theorem fraction_iff {part whole} {s t : Elements} (positive : 0 < whole) :
    part * s.size ≤ whole * (s ∩ t).size ↔ listed (subsets s ((part * s.size + whole - 1) / whole)) t := by
  have least : ∀ n, part * s.size ≤ whole * n ↔ (part * s.size + whole - 1) / whole ≤ n := fun n => by
    rw [Nat.div_le_iff_le_mul_add_pred positive]; omega
  simp only [least, listed_has, mem_subsets]
  exact ⟨fun h => (exists_subset h).imp fun u _ => by grind, fun ⟨u, ⟨_, size⟩, _⟩ => size ▸ size_mono (by grind)⟩

def ofBoard (side : Side) : (board : Board) → Checked (Oracle (board.family side))
  | .edges G property => do
    let ⟨valid⟩ ← need G.IsValid "an edge has an end that is no vertex"
    pure (ofGraph G valid property)
  | .several size sets needed => pure {
    has := fun s => needed ≤ sets.countP (· ⊆ s)
    has_iff := fun _ => decide_eq_true_iff
    mem_threats := by simp [Board.family, Board.Includes]
    sets := .pure none }
  | .sets _ sets part whole => do
    let ⟨positive⟩ ← need (0 < whole) "a fraction has the denominator 0"
    if same : part = whole then
      pure <| (ofSets (sets side)).cast <| Family.ext fun t => exists_congr fun s => and_congr_right fun _ => by
        rw [same, Nat.mul_le_mul_left_iff positive]
        exact ⟨fun within => size_mono (by grind), fun large => eq_of_size_le (by grind) large⟩
    else
      let least (s : Elements) := (part * s.size + whole - 1) / whole
      if mostListed < ((sets side).map fun s => binomial s.size (least s)).sum then tooMany else
      pure <| (ofSets ((sets side).flatMap fun s => subsets s (least s))).cast <| Family.ext fun t => by
        show _ ↔ ∃ s ∈ sets side, _
        simp only [fraction_iff positive, listed_has, List.mem_flatMap, least]
        exact ⟨fun ⟨u, ⟨s, a, b⟩, c⟩ => ⟨s, a, u, b, c⟩, fun ⟨s, a, u, b, c⟩ => ⟨u, ⟨s, a, b⟩, c⟩⟩

/-- What the sets within reach still lack. -/
def lacking (oracle : Oracle f) (own free : Elements) : Checked {sets // listed sets = f.left own free} :=
  match oracle.sets.get with
  | none => tooMany
  | some ⟨sets, same⟩ =>
    let reach := own ∪ free
    pure ⟨shrunk (sets.filter (· ⊆ reach)) own, by
      subst same; ext t
      rw [listed_shrunk]
      exact ⟨fun ⟨s, mem, _⟩ => ⟨s, (List.mem_filter.mp mem).1, by have := (List.mem_filter.mp mem).2; grind⟩,
        fun ⟨s, mem, _⟩ => ⟨s, List.mem_filter.mpr ⟨mem, by grind⟩, by grind⟩⟩⟩

/-- The same for a side with only so many picks. -/
def lackingWithin (oracle : Oracle f) (own free : Elements) (picks : Nat) :
    Checked {sets // ∀ s, s.size ≤ picks → (listed sets s ↔ f.left own free s)} := do
  if let some ⟨G, valid, same⟩ := oracle.network then
    if far : picks + 1 < G.parts own then
      return ⟨[], fun s _ => iff_of_false (by simp) fun has => by
        have := (G.connected_iff valid).mp ((G.family _).mono (same ▸ has :) (show s ∩ free ∪ own ⊆ own ∪ s by grind))
        have := (G.parts_union valid own s).2; omega⟩
  let ⟨sets, same⟩ ← oracle.lacking own free
  pure ⟨atMost picks sets, fun s small => by rw [listed_atMost small, same]⟩

end Oracle
