import Certify.Positions.Strict
/-! Claims about positions of monotone Avoider-Enforcer. -/
namespace Certify.Positions.Monotone
open Elements Family Avoids
variable {f : Family} {g : Timing} (oracle : Oracle f) (scales : Scales g) (isMonotone : g.rules = .monotone)

structure State where
  mover : Side
  quota : Nat
  left : Option Nat
  /-- The claim takes it as known that Avoider, who is to move, has no final turn. -/
  noFinal : Bool
  deriving DecidableEq

abbrev State.clock (state : State) : Clock := ⟨⟨state.mover, state.quota, []⟩, state.left⟩

abbrev HasFinal (f : Family) (g : Timing) (spot : Spot State) : Prop :=
  HasSafeSet (f.gain spot.own) spot.free (g.finalSize spot.free.size spot.state.quota spot.state.left)

def Valid (f : Family) (g : Timing) (spot : Spot State) : Prop := spot.state.noFinal → ¬HasFinal f g spot
def Value (f : Family) (g : Timing) (spot : Spot State) : Prop := Avoids g (f.gain spot.own) spot.free spot.state.clock

theorem symmetric (σ : Symmetry f) (spot) (valid : Valid f g spot) :
    Valid f g (spot.image σ.map) ∧ (Value f g (spot.image σ.map) ↔ Value f g spot) := by
  refine ⟨fun flag ⟨s, within, safe, large⟩ => ?_,
    by simp only [Value, Avoids, Spot.image, ← Turns.renamed_iff σ.injective, σ.gain, never_renamed]⟩
  obtain ⟨t, sub, rfl⟩ := exists_preimage within
  exact valid flag ⟨t, sub, by rwa [← σ.gain], by simpa only [Spot.image, size_image σ.injective] using large⟩

theorem matched (spot claimed : Spot State) (h : Matches f spot.own spot.free claimed.own claimed.free)
    (same : claimed.state = spot.state) (valid : Valid f g spot) : Valid f g claimed ∧ (Value f g claimed ↔ Value f g spot) := by
  obtain ⟨ρ, injective, onto, keeps⟩ := h
  refine ⟨fun flag ⟨s, within, safe, large⟩ => ?_, .trans ?_ (Avoids.congr keeps)⟩
  · obtain ⟨t, sub, rfl⟩ := exists_preimage (onto ▸ within)
    exact valid (same ▸ flag) ⟨t, sub, mt (keeps t sub).mpr safe, by simpa only [← onto, same, size_image injective] using large⟩
  · simp only [Value, Avoids, ← onto, same, ← Turns.renamed_iff injective, never_renamed]

def leaf : (spot : Spot State) → Option (Given (Valid f g spot) (Value f g spot))
  | ⟨own, _, free, mover, quota, left, noFinal⟩ =>
    if complete : oracle.has own then some <| .no fun _ wins => wins.safe (by simpa using (oracle.has_iff _).mp complete) else
    have safe : ¬f.gain own ∅ := by simpa [oracle.has_iff] using complete
    if over : left = some 0 then some <| .yes fun _ => mt (Turns.of_over (.inr (.inr over))).mp safe
    else if all : mover = .Q ∧ free.size ≤ quota then some <| .yes fun _ => by
      obtain ⟨rfl, all⟩ := all; exact of_enforcer_takes_all isMonotone safe (.inr all)
    else if any : (mover = .Q ∨ noFinal) ∧ oracle.threats own free ≠ ∅ then some <| .no fun valid => by
      obtain ⟨e, mem⟩ := ne_empty.mp any.2
      obtain ⟨mem, threat⟩ := (oracle.mem_threats ..).mp mem
      have threat : f.gain own (single e) := f.mono threat (by grind)
      cases mover with
      | Q => exact not_of_threat isMonotone mem threat over (by simpa using all)
      | P => exact not_of_own_threat isMonotone mem threat over (valid (by simpa using any.1))
    else if none : ¬oracle.has (free ∪ own) then some <| .yes fun _ => of_no_set (mt (oracle.has_iff _).mpr none)
    else .none

def child (lookup : Lookup f (Valid f g) (Value f g)) (spot : Spot State) (link : Option (Link f)) :
    (pick : Pick) → g.Legal spot.free spot.state.clock pick →
      Checked (Option (Given (Valid f g spot) (After g (f.gain spot.own) spot.free spot.state.clock pick)))
  | none, _ =>
    let next := g.next spot.state.clock none
    viewed (lookup { spot with state := ⟨next.mover, next.quota, next.left, false⟩ } link) fun _ =>
      ⟨by simp [Valid], by simp [After, Clock.share]; rfl⟩
  | some e, mem =>
    let isAvoider := spot.state.mover = .P
    let state := { spot.state with quota := spot.state.quota - 1, noFinal := spot.state.noFinal && isAvoider }
    viewed (lookup ⟨spot.own ∪ spot.state.clock.share .P (some e), spot.rival, spot.free \ single e, state⟩ link) fun valid => by
      refine ⟨fun flag ⟨s, within, safe, large⟩ => ?_, by rw [After, gain_gain, g.next_monotone isMonotone]; rfl⟩
      obtain ⟨flag, mover⟩ : spot.state.noFinal ∧ spot.state.mover = .P := by simpa [state, isAvoider] using flag
      simp only [Clock.share, mover, if_true, picked, state] at within safe large
      have mem : e ∈ spot.free := mem
      refine valid flag ⟨s ∪ single e, by grind, mt (f.mono · (by grind)) safe, ?_⟩
      rw [size_insert (by grind), size_erase mem]
      clear safe within valid; grind [Timing.finalSize]

def dominance (own free : Elements) (c : Clock) :
    Checked (Dominance free fun e => After g (f.gain own) free c (some e) ↔ ¬c.mover = .P) := do
  let ⟨sets, same⟩ ← oracle.lacking own free
  have after : ∀ e ∈ free, (After g (listed sets) free c (some e) ↔ After g (f.gain own) free c (some e)) := fun e mem =>
    have := Turns.share_within (k := g.avoiding) (c := c) (side := .P) (pick := some e) mem
    Avoids.congr fun s _ => lacking_iff same (by grind)
  pure ⟨isLighter sets, fun better mem e mem' lighter => by
    have := take_lighter (g := g) (c := c) (lighter_of lighter) mem mem'
    rw [after _ mem, after _ mem'] at this; clear after; grind⟩

def byMoves (lookup : Lookup f (Valid f g) (Value f g)) (line : Line f) (spot : Spot State) :
    Checked (Given (Valid f g spot) (Value f g spot)) := do
  let ⟨h⟩ ← need (¬oracle.has spot.own ∧ spot.free ≠ ∅ ∧ spot.state.left ≠ some 0) "the game is over"
  let found ← byPicks line (spot.state.mover = .P) (g.Legal spot.free spot.state.clock) spot.free (fun _ => .rfl) _
    (fun pick legal link => child isMonotone lookup spot link pick legal) fun _ => dominance oracle spot.own spot.free spot.state.clock
  pure <| found.via fun valid => ⟨valid, by rw [Value, Avoids.unfold]; simp [← oracle.has_iff, h]⟩

/-- The counting bound, for p = 1: whatever Enforcer takes, Avoider has a final turn. -/
def count (own free : Elements) (quota : Nat) (left : Option Nat) :
    Checked (Proof (Avoids g (f.gain own) free (enforcerOwes quota left))) := do
  let ⟨h⟩ ← need (g.bias .P = 1 ∧ ¬oracle.has own ∧ oracle.threats own free = ∅) "the bound does not apply"
  have calm : ∀ e ∈ free, ¬f (own ∪ single e) := fun e mem threat => eq_empty.mp h.2.2 e ((oracle.mem_threats ..).mpr ⟨mem, threat⟩)
  have enough := of_final_turns isMonotone (f := f.gain own) (free := free) (quota := quota) (left := left) h.1
    (by simpa [oracle.has_iff] using h.2.1) fun e mem => mt (f.mono · (by grind)) (calm e mem)
  let size := max 1 (free.size - (quota + g.bias .Q))
  if done : quota = 0 then
    let isTrue found := oracle.hasSafeSet own free size | reject "Avoider has no final turn"
    pure ⟨enough fun rest within _ => found.elim fun s ⟨sub, safe, large⟩ => by
      clear enough calm
      have := size_add_le rest s (s ∩ rest) free (by grind) (by grind)
      exact ⟨s ∩ rest, by grind, mt (f.mono · (by grind)) safe, by omega⟩⟩
  else
    let ⟨answers⟩ ← need (Strict.hasAnswers oracle size ⟨own, ∅, free, quota :: .replicate (size - 1) 0⟩) "Avoider has too few answers"
    pure ⟨enough fun rest within room =>
      (Survives.safe_in_any (Strict.of_hasAnswers oracle answers calm) within room).imp fun s ⟨sub, safe, large⟩ =>
        ⟨sub, safe, by simp only [List.length_replicate] at large; omega⟩⟩

def reply (lookup : Lookup f (Valid f g) (Value f g)) (line : Line f) (own free : Elements) (quota : Nat) (left : Option Nat) :
    Checked (Proof (Avoids g (f.gain own) free (enforcerOwes quota left))) := do
  let picks := line.picked
  let ⟨h⟩ ← need (picks ⊆ free ∧ min (g.bias .P) free.size ≤ picks.size) "the reply is not legal"
  let ⟨replied⟩ ← Given.expect True (← lookup ⟨own ∪ picks, ∅, free \ picks, .Q, quota + g.bias .Q, fewer left, false⟩ line.after)
  let ⟨spoilt⟩ ← checkAll (p := fun e => Avoids g (f.gain own) (free \ single e) (enforcerOwes (quota - 1) left)) picks.toList fun e _ => do
    let ⟨wins⟩ ← Given.expect True (← lookup ⟨own, ∅, free \ single e, .Q, quota - 1, left, false⟩ (line.step (some e)))
    pure ⟨(wins (by simp [Valid])).mpr trivial⟩
  pure ⟨of_reply isMonotone (killed := ∅) h.1 h.2 (by simp)
    (by simpa [gain_gain, Value] using replied (by simp [Valid])) (by simpa using spoilt)⟩

def justify (lookup : Lookup f (Valid f g) (Value f g)) (line : Line f) (spot : Spot State) :
    Checked (Given (Valid f g spot) (Value f g spot)) := do
  let c := spot.state.clock
  match line.rule, mover : spot.state.mover with
  | "potential", _ =>
    let ⟨sets, same⟩ ← oracle.lacking spot.own spot.free
    let ⟨h⟩ ← need ((c.mover = .P → c.quota ≤ g.bias .P) ∧ scales.avoids sets False) "the potential is too large"
    pure <| .yes fun _ => (Avoids.congr fun _ => lacking_iff same).mp
      (of_potential isMonotone h.1 (by simpa using Scales.avoids_light h.2))
  | "extremal", _ =>
    let isFalse tooFew := oracle.hasSafeSet spot.own spot.free (g.fewest spot.free.size c) | reject "Avoider may stay within the bound"
    pure (.no fun _ => mt (fewest_bounds isMonotone).1 tooFew)
  | "few", _ =>
    let ⟨safe⟩ ← oracle.allSafe spot.own spot.free (g.fewest spot.free.size c)
    pure (.yes fun _ => (fewest_bounds isMonotone).2 safe)
  | "count", .Q =>
    let ⟨wins⟩ ← count oracle isMonotone spot.own spot.free spot.state.quota spot.state.left
    pure (.yes fun _ => by rwa [Value, State.clock, mover])
  | "reply", .Q =>
    let ⟨wins⟩ ← reply isMonotone lookup line spot.own spot.free spot.state.quota spot.state.left
    pure (.yes fun _ => by rwa [Value, State.clock, mover])
  | "each", .P =>
    if spot.state.noFinal then byMoves oracle isMonotone lookup line spot else
    let isFalse tooFew := oracle.hasSafeSet spot.own spot.free (g.finalSize spot.free.size spot.state.quota spot.state.left)
      | reject "Avoider has a final turn here"
    let found ← byMoves oracle isMonotone lookup line { spot with state.noFinal := true }
    pure (found.via fun _ => ⟨fun _ => tooFew, .rfl⟩)
  | _, _ => byMoves oracle isMonotone lookup line spot

def theory : Theory f State :=
  ⟨Valid f g, Value f g, symmetric, fun line => (⟨line.own, ∅, line.rest, line.mover, line.quota, line.rounds, line.flag⟩, line.value),
    leaf oracle isMonotone, justify oracle scales isMonotone, some ⟨matched⟩⟩
