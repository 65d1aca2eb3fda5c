import Certify.Residuals.Claims
/-! The rules of strict Avoider-Enforcer on residuals. -/
namespace Certify.Residuals
open Elements Family Schedule Survives
variable {g : Timing} (context : Context g)

/-- Drops the sets that Avoider cannot complete, and takes the dead elements, for as long as there are any. -/
def reduce (link : Link) : Nat → (sets : List Elements) → (safe : Elements) → (σ : Schedule) →
    Checker g (Decidable (Survives (listed sets) safe σ))
  | 0, _, _, _ => reject "the board is too large"
  | fuel + 1, sets, safe, σ =>
    if room : safe.size < span σ then pure (isFalse fun h => by have := h.span_le; omega) else
    let picks := σ.length
    let live := sets.filter fun s => s ⊆ safe && s.size ≤ picks
    have same : Survives (listed live) safe σ ↔ Survives (listed sets) safe σ :=
      Survives.congr fun t _ _ => listed_filter fun s within => by
        have := size_mono within
        simp only [Bool.and_eq_true, decide_eq_true_eq]; exact ⟨by grind, by omega⟩
    if none : live = [] then pure (isTrue (same.mp (of_no_set (by omega) (by simp [none])))) else
    let dead := safe \ support live
    if dead = ∅ then (Decidable.via · same) <$> context.follow (.strict live safe σ) link
    else (Decidable.via · ((take_all_dead (fun _ mem => liesIn_support.dead (mem_sdiff.mp mem).2) (by clear same; grind)).trans same)) <$>
      reduce link fuel live (safe \ dead) (dead.size.repeat tick σ)

def strict (sets : List Elements) (free : Elements) (σ : Schedule) (link : Link) :
    Checker g (Decidable (Survives (listed sets) free σ)) :=
  (Decidable.via · (without_threats fun _ => threat_of_mem)) <$> reduce context link 258 sets (free \ inSetsOf 1 sets) σ

namespace Strict

def after (sets : List Elements) (free : Elements) (σ : Schedule) (e : Nat) (link : Link) :
    Checker g (Decidable (After (listed sets) free σ e)) :=
  if mover : σ.head? = some 0 then
    (Decidable.via · (by simp [After, mover])) <$> strict context (taken sets e) (free \ single e) (tick σ) link
  else (Decidable.via · (by rw [After, if_neg mover])) <$> strict context sets (free \ single e) (tick σ) link

def each (sets : List Elements) (free : Elements) (σ : Schedule) (claim : Claim) :
    Checker g (Decidable (Survives (listed sets) free σ)) := do
  let ⟨nonempty⟩ ← need (free ≠ ∅) "no move is left"
  let covered ← coverPicks (Good := fun e => After (listed sets) free σ e ↔ σ.head? ≠ some 0)
    (fun e link => do expect _ (← after context sets free σ e link)) claim.picks claim.links
  let covered ← coverPairs claim.pairs covered fun better e => do
    let ⟨h⟩ ← need (isLighter sets better e ∧ better ∈ free ∧ e ∈ free) "a move is not dominated"
    pure ⟨by have := take_lighter (σ := σ) (lighter_of h.1) h.2.1 h.2.2; clear h; grind⟩
  let ⟨all⟩ ← covered.all free
  pure (decided _ ((unfold nonempty).trans (Chooses.by_all (by simp) (ne_empty.mp nonempty) all)))

def rule (sets : List Elements) (free : Elements) (σ : Schedule) (claim : Claim) :
    Checker g (Decidable (Survives (listed sets) free σ)) :=
  match claim.rule, claim.picks, claim.links, σ with
  | .move, [e], [link], σ => do
    let ⟨mem⟩ ← need (e ∈ free) "a move is not legal"
    let ⟨wins⟩ ← expect (σ.head? = some 0) (← after context sets free σ e link)
    pure (decided _ ((unfold (ne_empty_of_mem mem)).trans (Chooses.by_one e .rfl mem wins)))
  | .each, _, _, σ => each context sets free σ claim
  | .reply, [e], [replied, spoilt], (gap + 1) :: later => do
    let ⟨mem⟩ ← need (e ∈ free) "a move is not legal"
    let ⟨replied⟩ ← expectTrue (← strict context (taken sets e) (free \ single e) (early ((gap + 1) :: later)) replied)
    let ⟨spoilt⟩ ← expectTrue (← strict context sets (free \ single e) (gap :: later) spoilt)
    pure (isTrue (of_reply ⟨mem, listed_taken ▸ replied⟩ spoilt))
  | .relax, [size], [link], σ => do
    let ⟨loses⟩ ← expectFalse (← strict context (atMost size sets) free σ link)
    pure (isFalse (mt (·.mono subset_refl listed_filter_le) loses))
  | .twins, [x, y], [link], σ => do
    let starts : Bool := σ.head? = some 0
    let ⟨twins⟩ ← need (x ≠ y ∧ onlyWith sets x y = onlyWith sets y x) "these are no twins"
    let ⟨h⟩ ← need (x ∈ free ∧ y ∈ free ∧ σ = alternate starts free.size) "the sides do not alternate"
    let found ← strict context (taken (blocked sets (single y)) x) (free \ (single x ∪ single y)) (alternate starts (free.size - 2)) link
    pure <| found.via <| by
      rw [congrArg (Survives _ _) h.2.2, twins_iff (twins_of twins) h.1 h.2.1, listed_taken]
      exact Survives.congr fun _ _ _ => blocked_iff (free := free) (by have := twins.1; have := h.1; clear twins h found; grind)
  | .pairing, [], [], σ => do
    let ⟨h⟩ ← need (isPairing sets claim.pairs ∧ (∀ gap ∈ σ.tail, gap = 1) ∧ span σ ≤ free.size) "these pairs are no pairing"
    pure (isTrue (of_pairing (pairing_of h.1).1 h.2.1 h.2.2 fun s _ => (pairing_of h.1).2 s))
  | .potential, [], [], σ => do
    let ⟨h⟩ ← need (fits (g.bias .P) 0 σ ∧ span σ ≤ free.size ∧ context.scales.avoids sets (span σ < free.size))
      "the potential is too large"
    pure (isTrue (of_potential h.1 h.2.1 (Scales.avoids_light h.2.2)))
  | _, _, _, _ => misapplied

end Strict
