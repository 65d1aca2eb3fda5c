import Std.Data.HashMap
import Certify.Positions.Claims
/-! Claims about the start of a round in the games of Waiter and Client. The state is the rounds that are left. -/
namespace Certify.Positions.Rounds
open Elements Family Offers
variable {f : Family} (oracle : Oracle f) (g : Game) (scales : Scales g.toTiming)

abbrev State := Option Nat

def Value (f : Family) (g : Game) (spot : Spot State) : Prop := Offers g (f.gain spot.own) spot.free spot.state

def leaf (spot : Spot State) : Option (Given True (Value f g spot)) :=
  if complete : oracle.has spot.own then some <| .yes fun _ => of_complete (by simpa [oracle.has_iff] using complete)
  else if none : g.clientsShare spot.free.size spot.state = 0 ∨ ¬oracle.has (spot.free ∪ spot.own) then
    some <| .no fun _ h => not_never <| h.mono_short fun s _ small has => by
      obtain zero | none := none
      · obtain rfl := size_eq_zero.mp (by omega : s.size = 0)
        exact complete ((oracle.has_iff _).mpr (by simpa using has))
      · exact none ((oracle.has_iff _).mpr (f.mono has (by grind)))
  else
  let threats := oracle.threats spot.own spot.free
  have all : ∀ e ∈ threats, e ∈ spot.free ∧ f.gain spot.own (single e) := fun _ mem =>
    ((oracle.mem_threats ..).mp mem).imp_right (f.mono · (by grind))
  if h : g.kind = .waiterClient ∧ spot.state ≠ some 0 ∧ g.bias .Q < threats.size then
    some <| .yes fun _ => of_many_threats h.1 h.2.1 all h.2.2
  else if h : g.kind ≠ .waiterClient ∧ threats ≠ ∅ ∧ ∀ rounds ∈ spot.state, (spot.free.size - threats.size) / g.bias .P < rounds then
    some <| .yes fun _ => of_threat h.1 all h.2.1 h.2.2
  else .none

/-- Client wins after a round in which he keeps these elements of an offer. -/
def Good (f : Family) (g : Game) (spot : Spot State) (offer kept : Elements) : Prop :=
  Offers g ((f.gain spot.own).gain kept) (spot.free \ offer) (fewer spot.state) ↔ g.kind ≠ .waiterClient

/-- What a claim says about the rounds from its position. -/
structure Round (f : Family) (g : Game) (spot : Spot State) where
  /-- The choices that it lists for an offer. -/
  listed : Elements → List Elements
  after : (offer kept : Elements) → Checked (Option (Decidable (Good f g spot offer kept)))

def Round.of (lookup : Lookup f (fun _ => True) (Value f g)) (line : Line f) (spot : Spot State) : Round f g spot :=
  let answers : Std.HashMap Nat (List (Elements × Link f)) := line.answers.foldr (init := {}) fun (kept, offer, link) answers =>
    answers.insert offer.bits ((kept, link) :: answers.getD offer.bits [])
  { listed := fun offer => (answers.getD offer.bits []).map (·.1)
    after := fun offer kept => do
      let found ← lookup ⟨spot.own ∪ kept, ∅, spot.free \ offer, fewer spot.state⟩ ((answers.getD offer.bits []).lookup kept)
      pure <| found.map fun given => decided (given.1 ↔ g.kind ≠ .waiterClient) <| by
        rw [Good, gain_gain, ← given.2 trivial]; rfl }

variable {g} {spot : Spot State} (round : Round f g spot)

abbrev Answered (f : Family) (g : Game) (spot : Spot State) (offer : Elements) (keeps : Nat) : Prop :=
  ∃ kept, (kept ⊆ offer ∧ kept.size = keeps) ∧ Good f g spot offer kept

def answer (offer : Elements) (keeps : Nat) : Checked (Option (Proof (Answered f g spot offer keeps))) :=
  (round.listed offer ++ subsets offer keeps).findSomeM? fun kept => do
    if legal : kept ⊆ offer ∧ kept.size = keeps then
      if let some (isTrue good) ← round.after offer kept then return some ⟨kept, legal, good⟩
    pure none

/-- Every legal offer that adds some of these elements to `part` has an answer. -/
abbrev AllAnswered (f : Family) (g : Game) (spot : Spot State) (part : Elements) (others : List Nat) : Prop :=
  ∀ offer, g.IsOffer spot.free offer → part ⊆ offer → (∀ e ∈ offer, e ∈ part ∨ e ∈ others) → Answered f g spot offer (g.keeps offer.size)

/-- In Waiter-Client, a whole choice from a part of an offer answers all of it. -/
theorem of_part {part} (kind : g.kind = .waiterClient)
    (h : Answered f g spot part (g.keeps (min (g.bias .P + g.bias .Q) spot.free.size))) {offer}
    (legal : g.IsOffer spot.free offer) (within : part ⊆ offer) : Answered f g spot offer (g.keeps offer.size) := by
  obtain ⟨kept, ⟨sub, size⟩, good⟩ := h
  have := size_mono legal.1
  have whole : offer.size = min (g.bias .P + g.bias .Q) spot.free.size := by have := legal.2; grind
  simp only [Answered, Good, kind, ne_eq, not_true, iff_false] at good ⊢
  exact ⟨kept, ⟨by grind, whole ▸ size⟩, mt (·.more_free kind (by grind)) good⟩

@[specialize] def eachFirst (part : Elements) (least : Nat)
    (enough : ∀ offer, g.IsOffer spot.free offer → least ≤ offer.size)
    (here : g.IsOffer spot.free part → Answered f g spot part (g.keeps part.size))
    (deeper : (e : Nat) → (others : List Nat) → Checked (Proof (AllAnswered f g spot (part ∪ single e) others))) :
    (others : List Nat) → Checked (Proof (AllAnswered f g spot part others))
  | [] => pure ⟨fun offer legal within only => by
    obtain rfl : offer = part := by clear enough here deeper legal; ext; grind
    exact here legal⟩
  | e :: others =>
    if few : part.size + (e :: others).length < least then pure ⟨fun offer legal _ only => by
      have := enough offer legal
      have := size_mono (show offer ⊆ part ∪ ofList (e :: others) by simpa [subset_iff] using only)
      have := size_union_le part (ofList (e :: others))
      have := size_ofList_le (e :: others); omega⟩
    else do
      let ⟨including⟩ ← deeper e others
      let ⟨without⟩ ← eachFirst part least enough here deeper others
      pure ⟨fun offer legal within only =>
        if mem : e ∈ offer then including offer legal (by clear including without enough here deeper legal; grind)
          (by clear including without enough here deeper legal; grind)
        else without offer legal within (by clear including without enough here deeper legal; grind)⟩

def allAnswered : Nat → (part : Elements) → (others : List Nat) → Checked (Proof (AllAnswered f g spot part others))
  | 0, _, _ => reject "the board is too large"
  | fuel + 1, part, others => do
    let most := min (g.bias .P + g.bias .Q) spot.free.size
    let ⟨here⟩ : Proof (g.IsOffer spot.free part → Answered f g spot part (g.keeps part.size)) ←
      if legal : g.IsOffer spot.free part then do
        let some ⟨found⟩ ← answer round part (g.keeps part.size) | reject "an offer has no answer"
        pure ⟨fun _ => found⟩
      else pure ⟨(absurd · legal)⟩
    if full : most ≤ part.size then return ⟨fun offer legal within _ => by
      obtain rfl := eq_of_size_le within (by have := size_mono legal.1; have := legal.2.1; omega)
      exact here legal⟩
    let harmless : {harmless : Elements // ∀ e ∈ harmless, g.kind = .waiterClient ∧ Answered f g spot (part ∪ single e) (g.keeps most)} ←
      if kind : g.kind = .waiterClient ∧ g.keeps most ≤ part.size + 1 ∧ part.size + 1 < most then
        others.foldlM (init := ⟨∅, by simp⟩) fun harmless e => do
          let some ⟨found⟩ ← answer round (part ∪ single e) (g.keeps most) | pure harmless
          pure ⟨harmless.1 ∪ single e, fun d mem => (mem_union.mp mem).elim (harmless.2 d) (mem_single.mp · ▸ ⟨kind.1, found⟩)⟩
      else pure ⟨∅, by simp⟩
    let ⟨rest⟩ ← eachFirst part _ (fun _ legal => legal.2.2) here (fun e => allAnswered fuel (part ∪ single e)) (others.filter (· ∉ harmless.1))
    pure ⟨fun offer legal within only =>
      open Classical in if meets : ∃ e ∈ offer, e ∈ harmless.1 then meets.elim fun e ⟨mem, spare⟩ =>
        of_part (harmless.2 e spare).1 (harmless.2 e spare).2 legal (by clear rest here legal; grind)
      else rest offer legal within fun e mem => (only e mem).imp_right fun h => by simpa [h] using fun spare => meets ⟨e, mem, spare⟩⟩

variable (g)

def potential (spot : Spot State) : Checked (Proof ¬Value f g spot) := do
  let ⟨sets, same⟩ ← oracle.lackingWithin spot.own spot.free (g.clientsShare spot.free.size spot.state)
  have listing : Value f g spot → Offers g (listed sets) spot.free spot.state :=
    (·.mono_short fun s _ small has => (same s small).mpr (f.mono has (by grind)))
  if none : sets = [] then pure ⟨mt listing (by simpa [none] using not_never)⟩
  else if kind : g.kind = .waiterClient then
    let ⟨h⟩ ← need (g.bias .P ≤ (clientsBase (g.bias .P) (g.bias .Q)).ratio⁻¹ * (g.bias .P + g.bias .Q : Nat) ∧
      scales.clients.get.isLight sets 1) "the potential is too large"
    pure ⟨mt listing (not_of_clients_potential kind _ h.1 (by simpa using Scale.light h.2))⟩
  else
    let ⟨h⟩ ← need (g.bias .P = 1 ∧ scales.waiters.get.isLight sets 2) "the potential is too large"
    pure ⟨mt listing (not_of_waiters_potential kind h.1 (Scale.light h.2))⟩

def justify (lookup : Lookup f (fun _ => True) (Value f g)) (line : Line f) (spot : Spot State) : Checked (Given True (Value f g spot)) := do
  let ⟨h⟩ ← need (¬oracle.has spot.own ∧ spot.free ≠ ∅ ∧ spot.state ≠ some 0) "the game is over"
  have unfolded : Value f g spot ↔ Chooses (g.kind = .waiterClient) (g.IsOffer spot.free) (After g (f.gain spot.own) spot.free spot.state) := by
    rw [Value, Offers.unfold]; simp [← oracle.has_iff, h]
  let round := Round.of g lookup line spot
  match line.rule with
  | "potential" =>
    let ⟨light⟩ ← potential oracle g scales spot
    pure (.no fun _ => light)
  | "each" =>
    let ⟨all⟩ ← allAnswered round 258 ∅ spot.free.toList
    pure <| .of (g.kind ≠ .waiterClient) fun _ => unfolded.trans <| Chooses.by_all (by simp) (g.exists_offer _) fun offer legal =>
      have ⟨kept, choice, good⟩ := all offer legal empty_subset fun e mem => .inr (mem_toList.mpr (subset_iff.mp legal.1 e mem))
      Chooses.by_one kept .rfl choice good
  | "offer" =>
    let offer := line.picked
    let ⟨legal⟩ ← need (g.IsOffer spot.free offer) "the offer is not legal"
    if mostListed < binomial offer.size (g.keeps offer.size) then tooMany else
    let ⟨all⟩ ← checkAll (p := (¬Good f g spot offer ·)) (subsets offer (g.keeps offer.size)) fun kept _ => do
      let some (isFalse bad) ← round.after offer kept | reject "a choice of Client's is not refuted"
      pure ⟨bad⟩
    pure <| .of (g.kind = .waiterClient) fun _ => unfolded.trans <| Chooses.by_one offer .rfl legal <|
      Chooses.by_all .rfl (g.exists_choice _) fun kept choice => by
        have := all kept (mem_subsets.mpr choice)
        by_cases kind : g.kind = .waiterClient <;> simpa [Good, kind] using this
  | _ => misapplied

/-- The stated value is whether Client wins. -/
def theory : Theory f State :=
  ⟨fun _ => True, Value f g, fun σ _ _ => ⟨trivial, by simp only [Value, Spot.image, ← renamed_iff σ.injective, σ.gain]⟩,
    fun line => (⟨line.own, ∅, line.rest, line.rounds⟩, line.value == (g.kind ≠ .waiterClient)), leaf oracle g, justify oracle g scales, none⟩
