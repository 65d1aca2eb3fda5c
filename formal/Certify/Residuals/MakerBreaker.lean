import Certify.Residuals.Claims
/-! The rules of Maker-Breaker on residuals. -/
namespace Certify.Residuals
open Elements Family Schedule Zone
variable {g : Timing} (context : Context g)

def makerBreaker (sets : List Elements) (σ : Schedule) (link : Link) : Checker g (Zoned (listed sets) σ) :=
  match sets with
  | [] => pure (.breaker ∅ fun wins => wins.exists_set.elim fun _ ⟨⟨_, has, _⟩, _⟩ => by simp at has)
  | first :: others =>
    if empty : first = ∅ then pure (.maker ∅ (.of_complete ⟨first, .head _, by simp [empty]⟩))
    else if over : link = none ∧ σ = [] ∧ ∅ ∉ first :: others then
      pure <| .breaker (support (first :: others)) fun wins => by
        obtain ⟨_, ⟨s, mem, _⟩, _⟩ := Maker.done.mp (over.2.1 ▸ wins)
        have := subset_support mem
        exact over.2.2 ((show s = ∅ by rw [eq_empty]; grind) ▸ mem)
    else do
      let shown ← context.follow (.makerBreaker (first :: others) (cut (support (first :: others)).size σ)) link
      pure (Zoned.uncut liesIn_support shown)

namespace MakerBreaker

def afterMaker (sets : List Elements) (σ : Schedule) (e : Nat) (link : Link) :
    Checker g (Zoned ((listed sets).gain (single e)) σ) :=
  (Zoned.cast listed_taken) <$> makerBreaker context (taken sets e) σ link

def afterBreaker (sets : List Elements) (σ : Schedule) (e : Nat) (link : Link) :
    Checker g (Zoned ((listed sets).lose (single e)) σ) :=
  (Zoned.cast listed_blocked) <$> makerBreaker context (blocked sets (single e)) σ link

/-- Every move that is not open is refuted within the zone. -/
structure Progress (f : Family) (σ : Schedule) (live : Elements) where
  (zone open' : Elements)
  refuted : ∀ e ∈ live, e ∉ open' → Refuted f σ zone e

def Progress.add {f σ live} (progress : Progress f σ live) (pick : Nat) (zone : Elements)
    (outside : ∀ e, e = pick ∨ e ∉ zone → Refuted f σ zone e) : Progress f σ live :=
  ⟨progress.zone ∪ zone, (progress.open' ∩ zone) \ single pick, fun e mem closed =>
    if before : e ∈ progress.open' then (outside e (by clear outside; grind)).widen (by clear outside; grind)
    else (progress.refuted e mem before).widen (by clear outside; grind)⟩

def refutePicks (sets : List Elements) (σ : Schedule) {live} :
    List Nat → List Link → Progress (listed sets) σ live → Checker g (Progress (listed sets) σ live)
  | [], [], progress => pure progress
  | pick :: picks, link :: links, progress => do
    let progress ← if mover : σ.head? = some 0 then do
        let .breaker zone wins ← afterMaker context sets (tick σ) pick link | wrongWay
        pure (progress.add pick zone fun _ outside => (if_pos mover).mpr (mt (·.mono (gain_outside outside)) wins))
      else do
        let .maker zone wins ← afterBreaker context sets (tick σ) pick link | wrongWay
        pure (progress.add pick zone fun _ outside => (if_neg mover).mpr (wins.mono (lose_outside outside)))
    refutePicks sets σ picks links progress
  | _, _, _ => reject "a branch is missing"

def each (sets : List Elements) (σ : Schedule) (claim : Claim) : Checker g (Zoned (listed sets) σ) := do
  let live := support sets
  let progress ← refutePicks context sets σ (live := live) claim.picks claim.links ⟨∅, live, fun _ mem h => absurd mem h⟩
  let progress ← claim.pairs.foldlM (init := progress) fun progress (pick, better) => do
    let ⟨h⟩ ← need (better ∈ live ∧ better ∉ progress.open' ∧ isLighter sets pick better) "a move is not dominated"
    let zone := if σ.head? = some 0 then progress.zone ∪ single better else progress.zone
    have wider : progress.zone ⊆ zone := by grind
    pure ⟨zone, progress.open' \ single pick, fun e mem closed =>
      if same : e = pick then
        same ▸ ((progress.refuted _ h.1 h.2.1).widen wider).lighter (lighter_of h.2.2) (by simp +contextual [zone])
      else (progress.refuted e mem (by simpa [same] using closed)).widen wider⟩
  let ⟨h⟩ ← need (progress.open' = ∅ ∧ live ≠ ∅) "a branch is missing"
  pure (conclude progress.zone liesIn_support h.2 fun e mem => progress.refuted e mem (by simp [h.1]))

/-- Maker never picks twice in a row, and Breaker's turns never get shorter. -/
def needGaps (σ : Schedule) : Checker g (Proof ((∀ gap ∈ σ.tail, 0 < gap) ∧ σ.tail.Pairwise (· ≤ ·))) :=
  if steady : σ.tail.all (· = 1) then
    have steady : ∀ gap ∈ σ.tail, gap = 1 := by simpa using steady
    pure ⟨by grind, List.pairwise_of_forall_mem_list (by grind)⟩
  else need _ "Breaker has fewer picks in a later turn than in an earlier one"

def twins (sets : List Elements) (σ : Schedule) (x y : Nat) (link : Link) : Checker g (Zoned (listed sets) σ) := do
  let ⟨twins⟩ ← need (x ≠ y ∧ onlyWith sets x y = onlyWith sets y x) "these are no twins"
  have twins := twins_of twins
  let pair := single x ∪ single y
  let shown ← afterMaker context (blocked sets (single y)) σ x link
  match shown.cast (f' := shared (listed sets) x y) (by rw [listed_blocked]) with
  | .maker zone wins =>
    if unneeded : ∀ s ∈ sets, s \ (zone \ single x) ≠ single x then
      pure <| .maker (zone \ single x) <| wins.mono fun t ⟨s, mem, within⟩ => ⟨s, mem, by
        have : x ∉ s := fun _ => unneeded s mem (by clear unneeded; ext; grind)
        clear unneeded; grind⟩
    else
      let gap :: later := σ | misapplied
      let ⟨h⟩ ← need (σ = gap :: .replicate later.length 1 ∧ gap ≤ 1 ∧ cut (support sets \ pair).size σ = σ.dropLast)
        "Maker may not get his twin in time"
      pure <| .maker (zone ∪ pair) <| by
        have := (Maker.cut_iff (shared_lies liesIn_support).within (Nat.le_refl (support sets \ pair).size)).mpr wins
        rw [h.2.2, h.1] at this
        exact h.1 ▸ maker_with_twins twins liesIn_support h.2.1 this
  | .breaker zone wins =>
    if apart : ∀ s ∈ sets, ¬pair ⊆ s then
      pure <| .breaker zone <| fun h => wins (h.mono fun t ⟨_, ⟨s, mem, _⟩, _⟩ =>
        ⟨s, shared_of_not_both twins (listed_of_mem mem) (by have := apart s mem; clear apart; grind), by clear apart; grind⟩)
    else
      let ⟨gaps⟩ ← needGaps σ
      pure (.breaker _ (breaker_with_pair twins.1 liesIn_support gaps (fun _ => shared_of_not_both twins) wins))

def privately (sets : List Elements) (later : Schedule) (x y : Nat) (link : Link) :
    Checker g (Zoned (listed sets) (0 :: later)) := do
  let pair := single x ∪ single y
  let others := (support sets \ pair).size
  let ⟨h⟩ ← need (x ≠ y ∧ pair ∈ sets ∧ ∀ s ∈ sets, y ∈ s → s = pair) "the element is not private"
  let ⟨time⟩ ← need (later.head? ≠ some 0 ∧ cut others (0 :: later) = cut others (tick later)) "the sides do not alternate"
  let ⟨gaps⟩ ← needGaps (0 :: later)
  let .breaker zone wins ← afterMaker context sets later x link | wrongWay
  pure <| .breaker _ <| breaker_with_pair (zone := zone) h.1 liesIn_support gaps
    (fun t ⟨s, mem, _⟩ _ => ⟨s, mem, by have := h.2.2 s mem; clear h time gaps; grind⟩) <| by
      have lies := (shared_lies (x := x) (y := y) (@liesIn_support sets)).beyond (t := zone)
      rw [← Maker.cut_iff lies (Nat.le_refl others), time.2, Maker.cut_iff lies (Nat.le_refl others)]
      exact after_private ⟨pair, h.2.1, by clear h time gaps; grind⟩ time.1 wins

/-- The elements that chains of sets reach from these. -/
def component (sets : List Elements) (start : Elements) : Nat → Elements
  | 0 => start
  | fuel + 1 =>
    let grown := sets.foldl (fun grown s => if s ∩ grown = ∅ then grown else grown ∪ s) start
    if grown = start then start else component sets grown fuel

/-- Each pick names a component. -/
def split (later : Schedule) : List Nat → List Link → (sets : List Elements) → Checker g (Zoned (listed sets) (0 :: later))
  | pick :: picks, link :: links, sets => do
    let part := component sets (single pick) 256
    let inside := sets.filter (· ⊆ part)
    let outside := sets.filter (¬· ⊆ part)
    match ← makerBreaker context inside (0 :: later) link with
    | .maker zone wins => pure (.maker zone (wins.mono (within_mono listed_filter_le subset_refl)))
    | .breaker zone first => match ← split later picks links outside with
      | .maker zone wins => pure (.maker zone (wins.mono (within_mono listed_filter_le subset_refl)))
      | .breaker zone' second =>
        let ⟨apart⟩ ← need (support inside ∩ support outside = ∅) "that is no component"
        let ⟨gaps⟩ ← needGaps (0 :: later)
        pure <| .breaker (zone ∪ zone') fun wins => by
          refine Maker.not_either (fun e => ?_) gaps.2 first second (wins.mono fun t ⟨_, ⟨s, mem, _⟩, _⟩ => ?_)
          · have : e ∉ support inside ∨ e ∉ support outside := by simpa [Decidable.imp_iff_not_or] using eq_empty.mp apart e
            exact this.imp liesIn_support.beyond.dead liesIn_support.beyond.dead
          · clear gaps apart
            by_cases within : s ⊆ part
            · exact .inl ⟨s, listed_of_mem (by simp [inside, mem, within]), by grind⟩
            · exact .inr ⟨s, listed_of_mem (by simp [outside, mem, within]), by grind⟩
  | [], [], [] => makerBreaker context [] _ none
  | _, _, _ => reject "a component is missing"

def short (sets : List Elements) (σ : Schedule) (extra : Elements) (link : Link) : Checker g (Zoned (listed sets) σ) := do
  let picks := σ.length
  match ← makerBreaker context (atMost picks sets) σ link with
  | .maker zone wins => pure (.maker (zone ∪ extra) (wins.mono (within_mono listed_filter_le (by grind))))
  | .breaker zone wins =>
    let ⟨long⟩ ← need (∀ s ∈ sets, s.size ≤ picks ∨ picks < (s ∩ (zone ∪ extra)).size) "a set is short enough within the zone"
    pure <| .breaker (zone ∪ extra) <| mt (·.mono_short fun t ⟨_, ⟨s, mem, _⟩, _⟩ _ => by
      have long := long s mem
      clear ‹∀ s ∈ sets, _›
      have := size_mono (show s ∩ (zone ∪ extra) ⊆ t by grind)
      exact ⟨s, (listed_atMost (by omega)).mpr (listed_of_mem mem), by grind⟩) wins

def rule (sets : List Elements) (σ : Schedule) (claim : Claim) : Checker g (Zoned (listed sets) σ) :=
  match claim.rule, claim.picks, claim.links, σ with
  | .set, picks, [], σ => do
    let s := ofList picks
    let ⟨h⟩ ← need (s ∈ sets ∧ s.size ≤ run σ) "Maker cannot complete that set now"
    pure (.maker s (Race.of_run (s := s) ⟨s, h.1, by grind⟩ h.2 id))
  | .move, [e], [link], 0 :: later => do
    let .maker _ wins ← afterMaker context sets later e link | wrongWay
    pure (.maker _ (makers_move wins))
  | .move, [e], [link], σ => do
    let ⟨mover⟩ ← need (σ.head? ≠ some 0) "Maker is to move"
    let .breaker _ wins ← afterBreaker context sets (tick σ) e link | wrongWay
    pure (.breaker _ (breakers_move mover wins))
  | .forced, [e], [link], (gap + 1) :: later => do
    let ⟨threat⟩ ← need (single e ∈ sets) "that is no threat"
    let .maker _ wins ← afterBreaker context sets (gap :: later) e link | wrongWay
    pure (.maker _ (forced (listed_of_mem threat) wins))
  | .each, _, _, σ => each context sets σ claim
  | .short, picks, [link], σ => short context sets σ (ofList picks) link
  | .potential, [], [], σ => do
    let ⟨light⟩ ← need (context.scales.blocks context.owner sets σ) "the potential is too large"
    pure <| .breaker (support sets) <| mt (·.mono fun _ ⟨_, has, within⟩ => (listed sets).mono (liesIn_support _ has) within)
      (Scales.not_maker light)
  | .pairing, [], [], σ => do
    let ⟨h⟩ ← need (isPairing sets claim.pairs ∧ ∀ gap ∈ σ.tail, 0 < gap) "these pairs are no pairing"
    have ⟨pairing, covered⟩ := pairing_of h.1
    pure <| .breaker (ofList (pairMembers claim.pairs)) <| Maker.not_of_pairing _ pairing.symm pairing.unique h.2
      fun t ⟨s, has, within⟩ => have ⟨x, inS, y, inS', paired⟩ := covered s has
        ⟨x, subset_iff.mp within x (by simp [inS, paired.mem]), y, subset_iff.mp within y (by simp [inS', paired.mem]), paired⟩
  | .twins, [x, y], [link], σ => twins context sets σ x y link
  | .private, [x, y], [link], 0 :: later => privately context sets later x y link
  | .split, picks, links, 0 :: later => split context later picks links sets
  | _, _, _, _ => misapplied

end MakerBreaker
