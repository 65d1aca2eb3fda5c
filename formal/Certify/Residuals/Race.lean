import Certify.Residuals.MakerBreaker
/-! The rules of Maker-Maker on residuals. -/
namespace Certify.Residuals
open Elements Family Schedule
variable {g : Timing} (context : Context g)

/-- Where the defender wins as Breaker, he has a zone. -/
inductive Raced (f rival : Family) (σ : Schedule)
  | plain (found : Decidable (Race f rival σ))
  | breaker (zone : Elements) (wins : ¬Maker (f.beyond zone) σ)

def Raced.decide {f rival σ} : Raced f rival σ → Decidable (Race f rival σ)
  | plain found => found
  | breaker _ wins => isFalse fun h => wins ((Maker.of_race h).mono le_beyond)

/-- The defender's sets that she has enough picks for, and that leave the attacker one of his. -/
def relevant (short rival : List Elements) (picks : Nat) : List Elements :=
  rival.filter fun t => t.size ≤ picks && short.any (· ∩ t = ∅)

theorem relevant_iff {sets rival σ} :
    Race (listed (atMost σ.length sets)) (listed (relevant (atMost σ.length sets) rival σ.sum)) σ ↔
      Race (listed sets) (listed rival) σ := by
  refine ⟨(·.mono_short (fun s has _ => listed_filter_le s has) ?_),
    (·.mono_short (fun _ has small => (listed_atMost small).mpr has) fun _ t _ _ has _ _ => listed_filter_le t has)⟩
  intro s t ⟨u, mem, _⟩ _ has small apart
  refine (listed_filter fun part within => ?_).mpr has
  simp only [Bool.and_eq_true, decide_eq_true_eq, List.any_eq_true]
  exact ⟨Nat.le_trans (size_mono within) small, u, mem, by simp [eq_empty] at *; grind⟩

def race (sets rival : List Elements) (whole : Schedule) (link : Link) : Checker g (Raced (listed sets) (listed rival) whole) := do
  if complete : anyWithin sets ∅ then return .plain (isTrue (.of_complete (anyWithin_iff.mp complete)))
  else if beaten : anyWithin rival ∅ then
    return .plain (isFalse (by rwa [Race.of_beaten (anyWithin_iff.mp beaten), ← anyWithin_iff]))
  else
  let σ := cut (support sets ∪ support rival).size whole
  let short := atMost σ.length sets
  let threats := relevant short rival σ.sum
  have same : Race (listed short) (listed threats) σ ↔ Race (listed sets) (listed rival) whole :=
    relevant_iff.trans (Race.cut_iff (liesIn_support.mono (by grind)) (liesIn_support.mono (by grind)) (Nat.le_refl _))
  have asBreaker : ∀ {zone}, ¬Maker ((listed sets).beyond zone) σ → ¬Maker ((listed sets).beyond zone) whole :=
    mt (Maker.cut_iff liesIn_support.beyond (size_mono (by clear same; grind))).mpr
  if none : threats = [] then
    match ← makerBreaker context sets σ link with
    | .breaker zone wins => return .breaker zone (asBreaker wins)
    | .maker _ wins =>
      have wins := wins.mono_short (f' := listed short) fun s has small => (listed_atMost small).mpr (within_le s has)
      return .plain (isTrue (same.mp (by rwa [none, listed_nil])))
  else if now : ∃ s ∈ short, s.size ≤ run σ then
    return .plain <| isTrue <| same.mp <| now.elim fun _ h =>
      .of_run (listed_of_mem h.1) h.2 (beaten ∘ anyWithin_iff.mpr ∘ listed_filter_le ∅)
  else if now : ∃ s ∈ threats, s.size ≤ σ.headD 0 then
    return .plain <| isFalse <| mt same.mpr <| now.elim fun _ h => by
      have safe : ¬listed short ∅ := complete ∘ anyWithin_iff.mpr ∘ listed_filter_le ∅
      have has := listed_of_mem h.1
      have small := h.2
      generalize listed short = f at safe; generalize listed threats = f' at has
      match σ with
      | [] => rwa [Race]
      | _ :: _ => exact Race.not_of_gap has small safe
  else
  let claim ← context.linked link
  if claim.rule = .relax then
    let .breaker zone wins ← makerBreaker context sets σ claim.links.head?.join | wrongWay
    return .breaker zone (asBreaker wins)
  let found ← context.follow (.race short threats (cut (support short ∪ support threats).size σ)) link
  return .plain <| Decidable.via found <| .trans
    (Race.cut_iff (liesIn_support.mono (by clear same asBreaker; grind)) (liesIn_support.mono (by clear same asBreaker; grind)) (Nat.le_refl _)) same

namespace Race
open Certify.Race

/-- The value after a pick, and the other picks that are refuted with it. -/
def after (sets rival : List Elements) (σ : Schedule) (e : Nat) (link : Link) : Checker g
    (Decidable (After (listed sets) (listed rival) σ e) × Covered fun d => σ.head? = some 0 ∧ ¬After (listed sets) (listed rival) σ d) := do
  if mover : σ.head? = some 0 then
    let raced ← race context (taken sets e) (blocked rival (single e)) (tick σ) link
    let outside := match raced with
      | .plain _ => ⟨∅, by simp⟩
      | .breaker zone wins => ⟨below 256 \ zone, fun d mem => ⟨mover, fun h => wins <| by
        rw [listed_taken]
        exact (Maker.of_race ((if_pos mover).mp h)).mono fun s has =>
          Zone.gain_outside (.inr (mem_sdiff.mp mem).2) s (le_beyond (f := listed sets) _ has)⟩⟩
    pure (raced.decide.via (by simp [After, mover]), outside)
  else
    let raced ← race context (blocked sets (single e)) (taken rival e) (tick σ) link
    pure (raced.decide.via (by simp [After, mover]), ⟨∅, by simp⟩)

def refute (sets rival : List Elements) (σ : Schedule) : List Nat → List Link →
    (Covered fun e => After (listed sets) (listed rival) σ e ↔ σ.head? ≠ some 0) →
    Checker g (Covered fun e => After (listed sets) (listed rival) σ e ↔ σ.head? ≠ some 0)
  | [], [], covered => pure covered
  | e :: picks, link :: links, covered => do
    let (found, outside) ← after context sets rival σ e link
    let ⟨refuted⟩ ← expect (σ.head? ≠ some 0) found
    let covered := covered.insert e refuted
    refute sets rival σ picks links ⟨covered.1 ∪ outside.1, fun d mem =>
      (mem_union.mp mem).elim (covered.2 d) fun mem => by simp [outside.2 d mem]⟩
  | _, _, _ => reject "a branch is missing"

/-- The mover picks from `legal`. The picks in `lost` are known to lose. -/
def among (sets rival : List Elements) (σ : Schedule) (claim : Claim) (legal : Elements)
    (lost : Covered fun e => After (listed sets) (listed rival) σ e ↔ σ.head? ≠ some 0) :
    Checker g (Decidable (Chooses (σ.head? = some 0) (· ∈ legal) (After (listed sets) (listed rival) σ))) := do
  match claim.rule, claim.picks, claim.links with
  | .move, [e], [link] =>
    let ⟨mem⟩ ← need (e ∈ legal) "a move is not legal"
    let ⟨wins⟩ ← expect (σ.head? = some 0) (← after context sets rival σ e link).1
    pure (decided _ (Chooses.by_one e .rfl mem wins))
  | .each, picks, links =>
    let ⟨nonempty⟩ ← need (legal ≠ ∅) "no move is left"
    let ⟨all⟩ ← (← refute context sets rival σ picks links lost).all legal
    pure (decided _ (Chooses.by_all (by simp) (ne_empty.mp nonempty) all))
  | _, _, _ => misapplied

/-- The last pick of a turn has to stop a set that the other side would complete next. -/
def ignoring (sets rival : List Elements) (live : Elements) (σ : Schedule) :
    Covered fun e => After (listed sets) (listed rival) σ e ↔ σ.head? ≠ some 0 :=
  let careless (own other : List Elements) : {picks : Elements //
      ∀ e ∈ picks, ¬(listed own).gain (single e) ∅ ∧ ∃ s : Elements, (listed other).lose (single e) s ∧ s.size ≤ 1} :=
    match found : other.find? (·.size = 1) with
    | none => ⟨∅, by simp⟩
    | some threat => ⟨(live \ threat) \ Oracle.threatsAmong own ∅ live, fun e mem => by
      simp only [mem_sdiff, Oracle.mem_threatsAmong, not_and] at mem
      exact ⟨mem.2 mem.1.1, threat, ⟨threat, List.mem_of_find?_eq_some found, by grind⟩,
        Nat.le_of_eq (by simpa using List.find?_some found)⟩⟩
  match σ with
  | [0] => let picks := careless sets rival; ⟨picks.1, fun e mem => by simpa [After, tick, Race] using (picks.2 e mem).1⟩
  | 0 :: (gap + 1) :: later => let picks := careless sets rival; ⟨picks.1, fun e mem => by
    obtain ⟨safe, s, has, _⟩ := picks.2 e mem
    simpa [After, tick] using not_of_gap (gap := gap + 1) has (by omega) safe⟩
  | 1 :: later => let picks := careless rival sets; ⟨picks.1, fun e mem => by
    obtain ⟨safe, s, has, _⟩ := picks.2 e mem
    simpa [After, tick] using of_run (σ := 0 :: later) has (by simp [run]; omega) safe⟩
  | _ => ⟨∅, by simp⟩

def rule (sets rival : List Elements) (σ : Schedule) (claim : Claim) : Checker g (Decidable (Race (listed sets) (listed rival) σ)) := do
  let live := support sets ∪ support rival
  let ⟨h⟩ ← need (live ≠ ∅ ∧ ¬anyWithin sets ∅ ∧ ¬anyWithin rival ∅) "the game is over"
  let lost := if claim.rule = .each then ignoring sets rival live σ else ⟨∅, by simp⟩
  let found ← among context sets rival σ claim live lost
  pure <| found.via <| .symm <| unfold_within (liesIn_support.mono (by grind)) (liesIn_support.mono (by grind)) h.1
    (mt anyWithin_iff.mpr h.2.1) (mt anyWithin_iff.mpr h.2.2)

end Race
