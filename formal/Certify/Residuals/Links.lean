import Certify.Residuals.Race
import Certify.Residuals.Strict
import Certify.Residuals.Monotone
/-! Following a link: to a claim that was checked before, through a renaming, or to a rule. -/
namespace Certify.Residuals
open Elements Family
variable {g : Timing}

/-- Renaming the elements, one to one, does not change the game. -/
@[inline] def renamed (context : Context g) (ρ : Nat → Nat) (inj : ρ.Injective) (link : Link) :
    (residual : Residual) → Checker g (residual.Shown g)
  | .makerBreaker sets σ => Zone.unrenamed ρ (support sets) inj (listed_renamedSets inj) liesIn_support liesIn_renamedSets <$>
    context.follow (.makerBreaker (renamedSets ρ sets) σ) link
  | .race sets rival σ => (Decidable.via · <| by
      rw [← Certify.Race.renamed_iff inj, listed_renamedSets inj, listed_renamedSets inj]
      refine fun e => (Classical.em _).imp_right fun outside => ⟨liesIn_renamedSets.dead ?_, liesIn_renamedSets.dead ?_⟩ <;>
        exact fun mem => (mem_image.mp mem).elim fun d h => outside ⟨d, h.2⟩) <$>
    context.follow (.race (renamedSets ρ sets) (renamedSets ρ rival) σ) link
  | .strict sets free σ => (Decidable.via · <| by rw [← Survives.renamed_iff inj, listed_renamedSets inj]) <$>
    context.follow (.strict (renamedSets ρ sets) (free.image ρ) σ) link
  | .monotone sets free c => (Decidable.via · <| by
      rw [Avoids, ← Turns.renamed_iff inj, listed_renamedSets inj]; rfl) <$>
    context.follow (.monotone (renamedSets ρ sets) (free.image ρ) c) link
  | .avoiders owner sets rival free c => (Decidable.via · <| by
      rw [← Turns.renamed_iff inj, listed_renamedSets inj, listed_renamedSets inj]) <$>
    context.follow (.avoiders owner (renamedSets ρ sets) (renamedSets ρ rival) (free.image ρ) c) link

/-- An element with no new name goes beyond the board. -/
@[inline] def newName (names : Array Nat) (old : Elements) (e : Nat) : Nat := if e ∈ old then names.getD e 0 else e + 256

def relabel (context : Context g) (residual : Residual) (claim : Claim) : Checker g (residual.Shown g) := do
  let [link] := claim.links | misapplied
  let old := unionOf claim.pairs (single ·.1)
  let table (pairs : List (Nat × Nat)) := pairs.foldl (fun table (key, value) => table.setIfInBounds key value)
    (Array.replicate (pairs.foldl (max · ·.1) 0 + 1) 0)
  let (names, sources) := (table claim.pairs, table (claim.pairs.map Prod.swap))
  let ⟨h⟩ ← need (∀ e ∈ old.toList, names.getD e 0 < 256 ∧ sources.getD (names.getD e 0) 0 = e) "the renaming is not one to one"
  renamed context (newName names old) (fun a b => by
    have one := h a; have other := h b
    simp only [mem_toList] at one other
    clear h; unfold newName; grind only) link residual

def byRule (context : Context g) (claim : Claim) : (residual : Residual) → Checker g (residual.Shown g)
  | .makerBreaker sets σ => MakerBreaker.rule context sets σ claim
  | .race sets rival σ => Race.rule context sets rival σ claim
  | .strict sets free σ => Strict.rule context sets free σ claim
  | .monotone sets free c =>
    if isMonotone : g.rules = .monotone then Monotone.rule context isMonotone sets free claim c else misapplied
  | .avoiders owner sets rival free c => Avoiders.rule context owner sets rival free c claim

/-- What the linked claim shows about a residual that is no leaf. -/
def follow (scales : Scales g) (owner : Side) (claims : Nat → Option Claim) :
    Nat → (residual : Residual) → Link → Checker g (residual.Shown g)
  | 0, _, _ => reject "the claims are nested too deeply"
  | _, _, none => reject "a branch is missing"
  | depth + 1, residual, some number => do
    let (uses, earlier) ← modifyGet fun memory =>
      let uses := memory.uses.getD number 0
      ((uses, memory.checked.getD number none), { memory with
        uses := memory.uses.setIfInBounds number (uses - 1)
        checked := if uses = 1 then memory.checked.setIfInBounds number none else memory.checked })
    if uses = 0 then reject "a link is followed twice" else
    match earlier with
    | some ⟨known, shown⟩ => if same : known = residual then pure (same ▸ shown) else reject s!"position {number} is about another residual"
    | none =>
      let context : Context g := ⟨scales, owner, claims, follow scales owner claims depth⟩
      let claim ← context.linked (some number)
      let shown ← tryCatch (if claim.rule = .relabel then relabel context residual claim else byRule context claim residual)
        fun fault => throw (Fault.inClaim number fault)
      if 1 < uses then modify fun memory => { memory with checked := memory.checked.setIfInBounds number (some ⟨residual, shown⟩) }
      pure shown
