import Certify.Positions.Claims
/-! Claims about positions of Avoider-Avoider. The state is the side who may be made to complete a set, with the clock. -/
namespace Certify.Positions.Avoiders
open Elements Family Turns
variable {f : Family} (oracle : Oracle f) (g : Timing)

abbrev State := Side × Clock

def Value (f : Family) (g : Timing) (spot : Spot State) : Prop :=
  Turns ⟨g, spot.state.1, spot.state.1.other⟩ (f.gain spot.own) (f.gain spot.rival) spot.free spot.state.2

def leaf (spot : Spot State) : Option (Given True (Value f g spot)) :=
  if complete : oracle.has spot.own then some <| .yes fun _ => of_complete (by simpa [oracle.has_iff] using complete)
  else if over : oracle.has spot.rival ∨ spot.state.2.left = some 0 then some <| .no fun _ =>
    mt (of_over (over.imp (by simp [oracle.has_iff]) .inr)).mp (by simpa [oracle.has_iff] using complete)
  else if none : ¬oracle.has (spot.free ∪ spot.own) then some <| .no fun _ h => none ((oracle.has_iff _).mpr h.exists_set)
  else .none

def justify (lookup : Lookup f (fun _ => True) (Value f g)) (line : Line f) : (spot : Spot State) → Checked (Given True (Value f g spot))
  | ⟨own, rival, free, owner, c⟩ => do
    let ⟨h⟩ ← need (¬oracle.has own ∧ ¬oracle.has rival ∧ free ≠ ∅ ∧ c.left ≠ some 0) "the game is over"
    let found ← byPicks (assumed := True) line (c.mover = owner.other) (g.Legal free c) free (fun _ => .rfl)
      (After ⟨g, owner, owner.other⟩ (f.gain own) (f.gain rival) free c)
      (fun pick _ link => viewed
        (lookup ⟨own ∪ c.share owner pick, rival ∪ c.share owner.other pick, free \ picked pick, owner, g.next c pick⟩ link)
        fun _ => ⟨trivial, by rw [After, gain_gain, gain_gain]; rfl⟩)
      noDominance
    pure <| found.via fun _ => ⟨trivial, by rw [Value, Turns.unfold]; simp [← oracle.has_iff, h]⟩

/-- With the flag, the question is about P's sets. The stated value is whether P reaches his goal. -/
def stated (board : Elements) (line : Line f) : Spot State × Bool :=
  let free := board \ (line.own ∪ line.rest)
  if line.flag then (⟨line.own, line.rest, free, .P, line.clock⟩, !line.value)
  else (⟨line.rest, line.own, free, .Q, line.clock⟩, line.value)

def theory (board : Elements) : Theory f State :=
  ⟨fun _ => True, Value f g, fun σ _ _ => ⟨trivial, by simp only [Value, Spot.image, ← renamed_iff σ.injective, σ.gain]⟩,
    stated board, leaf oracle g, justify oracle g, none⟩
