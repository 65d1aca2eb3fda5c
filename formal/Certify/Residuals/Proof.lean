import Certify.Residuals.Links
import Certify.Theory.Scheduled
import Certify.Winner
/-! A whole proof by residuals. -/
namespace Certify.Residuals
open Elements Family Game
variable {g : Game} (oracles : Oracles g)

def residualOf (x : Position) (side : Side) : Checked {sets // listed sets = (g.goal x side).within x.free} :=
  if counts : g.kind.Counts side then do
    let ⟨sets, same⟩ ← (oracles side).lacking (x.owned side) x.free
    pure ⟨if x.owned side = ∅ then sets else minimal sets, by rw [goal, if_pos counts]; split <;> simpa⟩
  else pure ⟨[], by simp [goal, counts]⟩

def ask (context : Context g.toTiming) {limit} (q : Question g limit) (link : Link) : Checker g.toTiming q.Answer := do
  let ⟨turns⟩ ← need (¬g.kind.HasOffers) "this game has no proofs by residuals"
  let ⟨sets, isSets⟩ ← lift (residualOf oracles q.x q.owner)
  let ⟨rival, isRival⟩ ← lift (residualOf oracles q.x q.owner.other)
  let k := g.contest q.owner q.side
  let σ := g.schedule q.owner q.x.free.size (q.x.clock limit)
  if unbarred : q.x.barred = ∅ then
    have decided := (decided_by_turns (limit := limit) turns q.hinges unbarred (not_both q.goesOn)).congr <|
      Turns.congr (f' := listed sets) (g' := listed rival) (fun _ _ => by rw [isSets]; exact Family.congr (by grind))
        fun _ _ => by rw [isRival]; exact Family.congr (by grind)
    if makes : q.side = q.owner then
      let ⟨scheduled⟩ ← need (g.rules ≠ .monotone) "this game has no proofs by residuals"
      pure <| q.answer (← race context sets rival σ link).decide <| by
        rw [isSets, isRival]
        exact (decided_by_turns turns q.hinges unbarred (not_both q.goesOn)).congr (Turns.iff_race (k := k) scheduled makes)
    else
    have avoids := Side.eq_other.mpr makes
    if counts : g.kind.Counts q.owner.other then
      pure (q.answer (← avoiders context q.owner sets rival q.x.free (q.x.clock limit) link) (decided.congr (by rw [avoids]; rfl)))
    else
    have idle : listed rival = never := by rw [isRival, goal, if_neg counts]; rfl
    if isMonotone : g.rules = .monotone then
      let found ← monotone context isMonotone sets q.x.free (q.x.clock limit) link
      pure <| q.answer (instDecidableNot (dp := found)) <| decided.congr <| by
        have owner : q.owner = .P := by cases owner : q.owner <;> simp [owner] at counts ⊢
        rw [idle, avoids, owner]; exact Classical.not_not.symm
    else
      let found ← strict context sets q.x.free σ link
      pure (q.answer (instDecidableNot (dp := found)) (decided.congr (idle ▸ Turns.iff_survives (k := k) isMonotone avoids)))
  else
    let ⟨h⟩ ← need (q.side = q.owner ∧ g.rules ≠ .monotone ∧ q.x.free \ q.x.barred ≠ ∅) "no first pick can be barred here"
    let found ← Race.among context sets rival σ (← context.linked link) (q.x.free \ q.x.barred) ⟨∅, by simp⟩
    pure <| q.answer found <| (decided_by_first_pick turns q.hinges h.2.1 q.goesOn h.2.2).congr <| by
      have after := fun e (mem : e ∈ q.x.free \ q.x.barred) => Turns.after_iff_race (k := k) (f := g.goal q.x q.owner)
        (g := g.goal q.x q.owner.other) h.2.1 h.1 (of_open q.goesOn).2.2 (mem_sdiff.mp mem).1
      obtain ⟨e, mem⟩ := ne_empty.mp h.2.2
      rw [isSets, isRival, show (q.x.turn.mover = q.side) = (σ.head? = some 0) from h.1 ▸ propext (after e mem).1.symm]
      exact Chooses.congr fun e mem => (after e mem).2

/-- A line of play has at most 256 picks, and a few claims for each. -/
def deepest : Nat := 1500

/-- The claims stay in the file, and each is read again when it is reached. -/
def check (file : ByteArray) (start : Nat) (header : Header) (oracles : Oracles header.game) :
    Checked (Proof (header.game.Solved header.limit header.moves header.winner header.length)) := do
  let count (uses : Array Nat) (links : List Link) : Checked (Array Nat) := links.foldlM (init := uses) fun
    | uses, none => pure uses
    | uses, some number => if number < uses.size then pure (uses.modify number (· + 1)) else reject s!"position {number} has not been proved yet"
  let ((places, uses), roots) ← readClaims file (fun (places, uses) fields place => do
    let some claim := Claim.ofFields fields | reject "it cannot be read"
    pure (places.push place, (← count uses claim.links).push 0)) file.size start 0 ((#[], #[]) : Array Nat × Array Nat)
  let some roots := roots.mapM (Json.orNull Json.toNat) | reject "the roots cannot be read"
  let claims (number : Nat) : Option Claim := do Claim.ofFields (← Json.readObject file (← places[number]?)).1
  let scales := header.game.scales header.game.board.size
  let prover : Prover header.game (Memory header.game.toTiming) := {
    owners := [.P, .Q], asksAll := false
    ask := fun q => do
      let link ← modifyGet fun memory => (memory.roots.head?.join, { memory with roots := memory.roots.tail })
      ask oracles ⟨scales, q.owner, claims, follow scales q.owner claims deepest⟩ q link }
  withRoots (solve oracles prover _ _ _ _) ⟨← count uses roots, .replicate places.size none, roots⟩ (·.roots.isEmpty)
