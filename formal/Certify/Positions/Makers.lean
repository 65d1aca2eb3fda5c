import Certify.Positions.Claims
import Certify.Theory.Scheduled
/-! Claims about positions of Maker-Breaker and Maker-Maker. The state is the attacker, with his schedule. -/
namespace Certify.Positions.Makers
open Elements Family Schedule
variable {f : Family} {g : Timing} (oracle : Oracle f) (scales : Scales g) (isRace : Bool)

abbrev State := Side × Schedule

/-- What the defender has left to complete. -/
def defence (f : Family) (isRace : Bool) (spot : Spot State) : Family := if isRace then f.left spot.rival spot.free else never

def Value (f : Family) (isRace : Bool) (spot : Spot State) : Prop :=
  Race (f.left spot.own spot.free) (defence f isRace spot) spot.state.2

theorem defence_lies {spot} : (defence f isRace spot).LiesIn spot.free := by
  unfold defence; split; exact liesIn_within; exact liesIn_never

theorem defence_has {spot s} : defence f isRace spot s ↔ isRace ∧ f (s ∩ spot.free ∪ spot.rival) := by
  unfold defence; split <;> simp [*]

theorem symmetric (σ : Symmetry f) (spot) : Value f isRace (spot.image σ.map) ↔ Value f isRace spot := by
  have left : ∀ own, (f.left (own.image σ.map) (spot.free.image σ.map)).renamed σ.map = f.left own spot.free := fun own => by
    ext; simp only [renamed_has, left_has, ← image_inter σ.injective, ← image_union, σ.has]
  rw [Value, ← Race.renamed_iff σ.injective]
  · cases isRace <;> simp [defence, Spot.image, left, Value]
  · refine fun e => (Classical.em _).imp_right fun outside => ⟨liesIn_within.dead ?_, (defence_lies isRace).dead ?_⟩ <;>
      exact fun mem => (mem_image.mp mem).elim fun d h => outside ⟨d, h.2⟩

theorem matched (spot claimed : Spot State) (h : Matches f spot.own spot.free claimed.own claimed.free)
    (same : claimed.state = spot.state) : Value f false claimed ↔ Value f false spot := by
  obtain ⟨ρ, injective, onto, keeps⟩ := h
  have left : (f.left claimed.own (spot.free.image ρ)).renamed ρ = f.left spot.own spot.free := by
    ext s; simp only [renamed_has, left_has, ← image_inter injective]; exact keeps _ (by clear keeps; grind)
  rw [Value, ← onto, ← Race.renamed_iff injective]
  · simp [defence, left, Value, same]
  · refine fun e => (Classical.em _).imp_right fun outside => ⟨liesIn_within.dead ?_, dead_never⟩
    exact fun mem => (mem_image.mp mem).elim fun d h => outside ⟨d, h.2⟩

def leaf (spot : Spot State) : Option (Given True (Value f isRace spot)) :=
  let σ := spot.state.2
  if complete : oracle.has spot.own then some <| .yes fun _ => .of_complete (by simpa using (oracle.has_iff _).mp complete) else
  have open' : ¬f.left spot.own spot.free ∅ := by simpa [oracle.has_iff] using complete
  if beaten : isRace ∧ oracle.has spot.rival then
    some <| .no fun _ => mt (Race.of_beaten (by simpa [defence_has, oracle.has_iff] using beaten)).mp open' else
  have safe : ¬defence f isRace spot ∅ := by simpa [defence_has, oracle.has_iff] using beaten
  if hopeless : ¬oracle.has (spot.free ∪ spot.own) then some <| .no fun _ wins =>
    wins.exists_set.elim fun _ h => hopeless ((oracle.has_iff _).mpr (f.mono h.1 (by grind)))
  else if all : spot.free.size ≤ run σ then some <| .yes fun _ =>
    .of_run (f.mono ((oracle.has_iff _).mp (Decidable.not_not.mp hopeless)) (by grind)) all safe
  else
  have threat : ∀ own, ∀ e ∈ oracle.threats own spot.free, f.left own spot.free (single e) := fun own e mem =>
    have := (oracle.mem_threats ..).mp mem; f.mono this.2 (by have := this.1; grind)
  match schedule : σ with
  | [] => some <| .no fun _ => by rwa [Value, show spot.state.2 = _ from schedule, Race]
  | gap :: later =>
    have value : Value f isRace spot ↔ Race _ _ (gap :: later) := by rw [Value, show spot.state.2 = _ from schedule]
    if turn : isRace ∧ 0 < gap then
      if any : oracle.threats spot.rival spot.free ≠ ∅ then some <| .no fun _ => (ne_empty.mp any).elim fun e mem =>
        mt value.mp (Race.not_of_gap (s := single e) ((defence_has isRace).mpr ⟨turn.1, threat _ e mem⟩) (by simp; omega) open')
      else none
    else if many : gap < (oracle.threats spot.own spot.free).size then some <| .yes fun _ => value.mpr <| by
      cases isRace with
      | false => exact Maker.of_threats (threat _) many
      | true =>
        obtain rfl : gap = 0 := by simpa using turn
        exact (exists_mem many).elim fun e mem => .of_run (threat _ e mem) (by simp [run]) safe
    else none

def child (spot : Spot State) (e : Nat) : Spot State :=
  let attacks := spot.state.2.head? = some 0
  ⟨if attacks then spot.own ∪ single e else spot.own, if ¬attacks ∧ isRace then spot.rival ∪ single e else spot.rival,
    spot.free \ single e, spot.state.1, tick spot.state.2⟩

theorem child_iff {spot : Spot State} {e} (mem : e ∈ spot.free) :
    Value f isRace (child isRace spot e) ↔ Race.After (f.left spot.own spot.free) (defence f isRace spot) spot.state.2 e := by
  by_cases attacks : spot.state.2.head? = some 0 <;> cases isRace <;>
    simp [Value, child, defence, Race.After, attacks, left_gain mem, left_lose]

/-- In Maker-Breaker the heavier element is at least as good for the mover. -/
def dominance (own free : Elements) (σ : Schedule) :
    Checked (Dominance free fun e => Race.After (f.left own free) never σ e ↔ ¬σ.head? = some 0) := do
  let ⟨sets, same⟩ ← oracle.lackingWithin own free σ.length
  have after : ∀ e, Race.After (f.left own free) never σ e ↔ Race.After (listed sets) never σ e := fun e => by
    have congr : ∀ {f f' : Family} {τ : Schedule}, (∀ s, s.size ≤ τ.length → (f' s ↔ f s)) → (Maker f τ ↔ Maker f' τ) :=
      fun h => ⟨(·.mono_short fun s a b => (h s b).mpr a), (·.mono_short fun s a b => (h s b).mp a)⟩
    match σ with
    | 0 :: later => exact congr fun s _ => same _ (by have := size_insert_le s e; simp [tick] at *; omega)
    | [] | (_ + 1) :: _ => exact congr fun s small => same _ (Nat.le_trans (size_sdiff_le ..) small)
  pure ⟨fun better e => isLighter sets e better, fun better _ e _ lighter => by
    simp only [after]
    by_cases attacks : σ.head? = some 0 <;> simp only [Race.After, attacks, if_true, if_false, not_true, not_false_eq_true, iff_true, iff_false]
    · exact mt (Maker.gain_heavier (lighter_of lighter))
    · exact Maker.lose_lighter (lighter_of lighter)⟩

def byTheorem (line : Line f) (spot : Spot State) : Checked (Given True (Value f isRace spot)) := do
  let some ⟨G, valid, same⟩ := oracle.network | misapplied
  let picks := line.picked
  if line.rule = "trees" then
    let ⟨h⟩ ← need (isRace = false ∧ (∀ gap ∈ spot.state.2, gap ≤ 1) ∧ picks ⊆ spot.free ∧ G.parts (spot.own ∪ picks) ≤ 1 ∧
      G.parts (spot.own ∪ spot.free \ picks) ≤ 1 + run spot.state.2 ∧ G.parts spot.own ≤ 1 + spot.state.2.length)
      "the trees do not span the board in time"
    pure <| .yes fun _ => by
      obtain ⟨rfl, answered, _, whole, nearly, time⟩ := h
      exact same ▸ Maker.of_trees valid answered (by grind) (by grind) whole nearly time
  else
    let ⟨few⟩ ← need ((cut picks.size spot.state.2).length + 1 < G.parts (spot.own ∪ spot.free \ picks)) "Maker gets enough of the cut"
    pure <| .no fun _ wins => Maker.not_of_cut valid few (same ▸ Maker.of_race wins)

def justify (lookup : Lookup f (fun _ => True) (Value f isRace)) (line : Line f) (spot : Spot State) :
    Checked (Given True (Value f isRace spot)) := do
  match line.rule with
  | "potential" =>
    let ⟨sets, same⟩ ← oracle.lackingWithin spot.own spot.free spot.state.2.length
    let ⟨light⟩ ← need (scales.blocks spot.state.1 sets spot.state.2) "the potential is too large"
    pure <| .no fun _ wins => Scales.not_maker light ((Maker.of_race wins).mono_short fun s has small => (same s small).mpr has)
  | "trees" | "cut" => byTheorem oracle isRace line spot
  | _ =>
    let ⟨h⟩ ← need (spot.free ≠ ∅ ∧ ¬oracle.has spot.own ∧ ¬(isRace ∧ oracle.has spot.rival)) "the game is over"
    let found ← byElements (assumed := True) line (spot.state.2.head? = some 0) spot.free
      (Race.After (f.left spot.own spot.free) (defence f isRace spot) spot.state.2)
      (fun e mem link => viewed (lookup (child isRace spot e) link) fun _ => ⟨trivial, child_iff isRace mem⟩)
      (match isRace with | true => noDominance | false => fun _ => dominance oracle spot.own spot.free spot.state.2)
    pure <| found.via fun _ => ⟨trivial, .symm <| Race.unfold_within liesIn_within (defence_lies isRace) h.1
      (by simpa [oracle.has_iff] using h.2.1) (by simpa [defence_has, oracle.has_iff] using h.2.2)⟩

/-- In a race the flag says that Q attacks, and `rest` is his elements. The stated value is P's. -/
def stated (g : Timing) (board : Elements) (line : Line f) : Spot State × Bool :=
  let attacker := if isRace ∧ line.flag then Side.Q else .P
  let (own, rival, free) :=
    if !isRace then (line.own, ∅, line.rest)
    else if attacker = .P then (line.own, line.rest, board \ (line.own ∪ line.rest))
    else (line.rest, line.own, board \ (line.own ∪ line.rest))
  (⟨own, rival, free, attacker, g.schedule attacker free.size line.clock⟩, line.value == (attacker = .P))

def theory (board : Elements) : Theory f State :=
  ⟨fun _ => True, Value f isRace, fun σ spot _ => ⟨trivial, symmetric isRace σ spot⟩, stated isRace g board,
    leaf oracle isRace, justify oracle scales isRace,
    match isRace with | true => none | false => some ⟨fun spot claimed h same _ => ⟨trivial, matched spot claimed h same⟩⟩⟩
