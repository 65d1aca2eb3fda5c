import Certify.Residuals.Claims
/-! The rules of Avoider-Avoider on residuals. -/
namespace Certify.Residuals
open Elements Family Turns
variable {g : Timing} (context : Context g)

/-- The live elements, and the clock once the dead ones are taken. -/
def withoutDead (g : Timing) (owner : Side) {f f' : Family} (live : Elements) (lies : f.LiesIn live) (lies' : f'.LiesIn live)
    (free : Elements) (c : Clock) :
    {left : Elements × Clock // Turns (misere g owner) f f' left.1 left.2 ↔ Turns (misere g owner) f f' free c} :=
  let dead := free \ live
  ⟨(free \ dead, (dead.size.repeat (g.next · (some 0)) c).trimmed (free \ dead).size),
    (trimmed_iff (Nat.le_refl _)).trans <| take_all_dead (k := misere g owner) rfl
      (fun _ mem => ⟨lies.dead (mem_sdiff.mp mem).2, lies'.dead (mem_sdiff.mp mem).2⟩) (by grind)⟩

def avoiders (owner : Side) (sets rival : List Elements) (free : Elements) (c : Clock) (link : Link) :
    Checker g (Decidable (Turns (misere g owner) (listed sets) (listed rival) free c)) :=
  let ⟨(live, c), same⟩ := withoutDead g owner (f := listed sets) (f' := listed rival) (support sets ∪ support rival)
    (liesIn_support.mono (by grind)) (liesIn_support.mono (by grind)) free c
  if none : sets = [] then pure (isFalse fun h => by simpa [none] using h.exists_set)
  else if over : c.left = some 0 then
    pure (decided (anyWithin sets ∅) (by rw [← same, of_over (.inr (.inr over)), anyWithin_iff]))
  else (Decidable.via · same) <$> context.follow (.avoiders owner sets rival live c) link

namespace Avoiders

def after (owner : Side) (sets rival : List Elements) (free : Elements) (c : Clock) (link : Link) :
    (pick : Pick) → Checker g (Decidable (After (misere g owner) (listed sets) (listed rival) free c pick))
  | none => (Decidable.via · after_end.symm) <$> avoiders context owner sets rival free (g.next c none) link
  | some e =>
    if mover : c.mover = owner then
      (Decidable.via · (.trans (Turns.congr (by simp) fun _ => blocked_iff) (after_owner mover).symm)) <$>
        avoiders context owner (taken sets e) (blocked rival (single e)) (free \ single e) (g.next c (some e)) link
    else (Decidable.via · (.trans (Turns.congr (fun _ => blocked_iff) (by simp)) (after_other mover).symm)) <$>
      avoiders context owner (blocked sets (single e)) (taken rival e) (free \ single e) (g.next c (some e)) link

def rule (owner : Side) (sets rival : List Elements) (free : Elements) (c : Clock) (claim : Claim) :
    Checker g (Decidable (Turns (misere g owner) (listed sets) (listed rival) free c)) := do
  let ⟨h⟩ ← need (¬anyWithin sets ∅ ∧ ¬anyWithin rival ∅ ∧ free ≠ ∅ ∧ c.left ≠ some 0) "the game is over"
  let Value := After (misere g owner) (listed sets) (listed rival) free c
  have safe : ¬listed sets ∅ := mt anyWithin_iff.mpr h.1
  have unfolded : Turns (misere g owner) (listed sets) (listed rival) free c ↔ Chooses (c.mover = owner.other) (g.Legal free c) Value := by
    rw [Turns.unfold]; simp [safe, mt anyWithin_iff.mpr h.2.1, h.2.2, Value]
  let winBy (pick : Pick) (link : Link) := do
    let ⟨legal⟩ ← need (g.Legal free c pick) "a move is not legal"
    let ⟨wins⟩ ← expect (c.mover = owner.other) (← after context owner sets rival free c link pick)
    pure (decided _ (unfolded.trans (Chooses.by_one pick .rfl legal wins)))
  match claim.rule, claim.picks, claim.links with
  | .move, [e], [link] => winBy (some e) link
  | .end, [], [link] => winBy none link
  | .each, picks, links =>
    let ends := g.Legal free c none
    let ⟨ended⟩ ← if legal : ends then do
        let ⟨lost⟩ ← expect (c.mover = owner) (← after context owner sets rival free c links.getLast?.join none)
        pure (⟨fun _ => lost⟩ : Proof (ends → (Value none ↔ c.mover = owner)))
      else pure ⟨(absurd · legal)⟩
    let covered ← coverPicks (Good := fun e => Value (some e) ↔ c.mover = owner)
      (fun e link => do expect _ (← after context owner sets rival free c link (some e))) picks (if ends then links.dropLast else links)
    let covered ← coverPairs claim.pairs covered fun better e => do
      let ⟨h⟩ ← need (isLighter sets better e ∧ isLighter rival better e ∧ better ∈ free ∧ e ∈ free) "a move is not dominated"
      pure ⟨by
        have : if c.mover = owner then _ else _ :=
          take_lighter (k := misere g owner) (c := c) (lighter_of h.1) (lighter_of h.2.1) h.2.2.1 h.2.2.2
        split at this <;> rename_i mover <;> simp only [mover, iff_true, iff_false]
        · exact this
        · exact mt this⟩
    let fatal := inSetsOf 1 (if c.mover = owner then sets else rival)
    let ⟨all⟩ ← covered.all (free \ fatal)
    pure <| decided (c.mover = owner) <| unfolded.trans <| Chooses.by_all Side.eq_other (exists_legal (k := misere g owner) h.2.2.1)
      fun
        | none, legal => ended legal
        | some e, legal => by
          by_cases own : e ∈ fatal
          · by_cases mover : c.mover = owner <;> simp only [fatal, mover, if_true, if_false] at own
            · exact iff_of_true ((after_owner mover).mpr (of_complete (by simpa using threat_of_mem own))) mover
            · exact iff_of_false (fun h => safe ((of_over (.inl (by simpa using threat_of_mem own))).mp ((after_other mover).mp h))) mover
          · exact all e (mem_sdiff.mpr ⟨legal, own⟩)
  | _, _, _ => misapplied

end Avoiders
