import Certify.Residuals.Avoiders
/-! The rules of monotone Avoider-Enforcer on residuals. -/
namespace Certify.Residuals
open Elements Family Avoids
variable {g : Timing} (context : Context g) (isMonotone : g.rules = .monotone)

def noSafeSet (sets : List Elements) (free : Elements) (size : Nat) (why : String) :
    Checker g (Proof ¬HasSafeSet (listed sets) free size) :=
  match (Oracle.ofSets sets).hasSafeSet ∅ free size with
  | isFalse tooFew => pure ⟨by simpa using tooFew⟩
  | isTrue _ => reject why

def noFinalTurn (sets : List Elements) (free : Elements) (quota : Nat) (left : Option Nat) :
    Checker g (Proof ¬HasSafeSet (listed sets) free (g.finalSize free.size quota left)) :=
  noSafeSet sets free _ "Avoider has a final turn here"

def monotoneLeaf (sets : List Elements) (free : Elements) (link : Link) :
    (c : Clock) → Checker g (Option (Decidable (Avoids g (listed sets) free c)))
  | ⟨⟨mover, quota, []⟩, left⟩ => do
    if complete : anyWithin sets ∅ then return some (isFalse (·.safe (anyWithin_iff.mp complete)))
    else
    let threats := if link = none then inSetsOf 1 sets ∩ free else ∅
    have threat : threats ≠ ∅ → ∃ e ∈ free, listed sets (single e) := fun h => (ne_empty.mp h).imp fun e mem => by
      have : e ∈ inSetsOf 1 sets ∧ e ∈ free := by grind
      exact ⟨this.2, threat_of_mem this.1⟩
    match isMover : mover with
    | .Q =>
      if all : left = some 0 ∨ free.size ≤ quota then
        return some (isTrue (isMover ▸ of_enforcer_takes_all isMonotone (mt anyWithin_iff.mpr complete) all))
      else if any : threats ≠ ∅ then
        return some <| isFalse <| (threat any).elim fun _ h =>
          isMover ▸ not_of_threat isMonotone (quota := quota) h.1 h.2 (all ∘ .inl) (by omega)
      else return none
    | .P =>
      if any : threats ≠ ∅ ∧ left ≠ some 0 then
        let ⟨noFinal⟩ ← noFinalTurn sets free quota left
        return some <| isFalse <| (threat any.1).elim fun _ h => isMover ▸ not_of_own_threat isMonotone h.1 h.2 any.2 noFinal
      else return none
  | _ => pure none

def monotone (sets : List Elements) (free : Elements) (c : Clock) (link : Link) :
    Checker g (Decidable (Avoids g (listed sets) free c)) := do
  let ⟨(live, c), same⟩ := withoutDead g .P (f := listed sets) (support sets) liesIn_support liesIn_never free c
  let found ← match ← monotoneLeaf isMonotone sets live link c with
    | some found => pure found
    | none => context.follow (.monotone sets live c) link
  pure (Decidable.via found (not_congr same))

namespace Monotone

/-- What a turn of Avoider's leaves, and the elements that it kills. -/
structure Outcome (sets : List Elements) (free picks : Elements) where
  left : List Elements
  killed : Elements
  same : listed left = (listed sets).gain picks
  within : killed ⊆ free \ picks
  dead : ∀ s, listed sets (s ∪ picks) → listed sets (s \ killed ∪ picks)

def outcome (sets : List Elements) (free : Elements) (picks : List Nat) : Outcome sets free (ofList picks) :=
  let left := picks.foldl taken sets
  ⟨left, (free \ ofList picks) \ support left, listed_takenAll, by grind, fun s has => by
    have : listed left s := listed_takenAll ▸ has
    have : (listed sets).gain (ofList picks) (s ∩ support left) := listed_takenAll ▸ liesIn_support _ this
    exact (listed sets).mono this (by grind)⟩

/-- Checks that Enforcer wins by leaving just these elements. -/
def leaving (sets : List Elements) (rest : Elements) (left : Option Nat) (link : Link) :
    Checker g (Proof ¬Avoids g (listed sets) rest (avoiderOwes (g.bias .P) left)) := do
  let ⟨loses⟩ ← expectFalse (← monotone context isMonotone (sets.filter (· ⊆ rest)) rest (avoiderOwes (g.bias .P) left) link)
  pure ⟨mt (·.mono listed_filter_le) loses⟩

/-- The picks after which the mover loses. -/
def losing (sets : List Elements) (free : Elements) (c : Clock) (claim : Claim) (links : List Link) :
    Checker g (Covered fun e => After g (listed sets) free c (some e) ↔ c.mover ≠ .P) := do
  let covered ← coverPicks (Good := fun e => After g (listed sets) free c (some e) ↔ c.mover ≠ .P) (fun e link => do
    let left := if c.mover = .P then taken sets e else blocked sets (single e)
    let found ← monotone context isMonotone left (free \ single e) (g.next c (some e)) link
    expect _ <| found.via <| Avoids.congr fun s within => by
      by_cases mover : c.mover = .P
      · simp [left, mover, Clock.share]
      · simpa only [left, mover, Clock.share, if_false, gain_empty] using blocked_iff within) claim.picks links
  coverPairs claim.pairs covered fun better e => do
    let ⟨h⟩ ← need (isLighter sets better e ∧ better ∈ free ∧ e ∈ free) "a move is not dominated"
    pure ⟨by have := take_lighter (g := g) (c := c) (lighter_of h.1) h.2.1 h.2.2; clear h; grind⟩

/-- With no final turn, a turn that wins has only picks that are neither refuted nor in a set of two. -/
def quietTurn (sets : List Elements) (free : Elements) (quota : Nat) (left : Option Nat) (each : Claim) : Checker g
    {quiet : Elements // Avoids g (listed sets) free (avoiderOwes quota left) → ∃ s, s ⊆ quiet ∩ free ∧ ¬listed sets s ∧ (s = ∅ → quota = 0) ∧
      ∀ rest, rest ⊆ free \ s → rest ≠ ∅ → rest.size + g.bias .Q ≤ (free \ s).size →
        Avoids g (listed sets) rest (avoiderOwes (g.bias .P) (fewer left))} := do
  let ⟨h⟩ ← need (left ≠ some 0 ∧ support sets ⊆ free) "the game is over"
  let ⟨noFinal⟩ ← noFinalTurn sets free quota left
  let refuted ← losing context isMonotone sets free (avoiderOwes quota left) each each.links
  pure ⟨(free \ inSetsOf 2 sets) \ refuted.1, fun wins => by
    obtain ⟨s, within, safe, enough, calm, picks, rest⟩ := quiet_turn isMonotone wins h.1 noFinal
    refine ⟨s, subset_iff.mpr fun e mem => ?_, safe, enough, rest⟩
    simp only [mem_inter, mem_sdiff, subset_iff.mp within e mem, true_and, and_true]
    refine ⟨fun pair => ?_, fun lost => ?_⟩
    · obtain ⟨d, live, has⟩ := pair_of_mem pair
      exact calm d (subset_iff.mp h.2 d live) ((listed sets).mono has (by clear rest picks calm; grind))
    · exact (refuted.2 e lost).mp ((after_avoider isMonotone).mpr (picks e mem)) rfl⟩

def avoidersRule (sets : List Elements) (free : Elements) (quota : Nat) (left : Option Nat) (claim : Claim) :
    Checker g (Decidable (Avoids g (listed sets) free (avoiderOwes quota left))) := do
  match claim.rule, claim.links with
  | .turn, [link] =>
    let turn := outcome sets free claim.picks
    let all := ofList claim.picks ∪ turn.killed
    let ⟨h⟩ ← need (left ≠ some 0 ∧ all ⊆ free ∧ min quota free.size ≤ all.size) "the turn is not legal"
    let ⟨wins⟩ ← expectTrue (← monotone context isMonotone turn.left (free \ all) (enforcerOwes (g.bias .Q) (fewer left)) link)
    pure <| isTrue <| (avoiders_turn isMonotone h.1).mpr ⟨all, h.2.1, h.2.2, wins.mono fun s has => turn.same ▸
      (listed sets).mono (turn.dead (s ∪ turn.killed) ((listed sets).mono has (by clear h; grind))) (by clear h; grind)⟩
  | .each, _ =>
    let ⟨quiet, turn⟩ ← quietTurn context isMonotone sets free quota left claim
    let ⟨h⟩ ← need (quiet = ∅ ∧ 0 < quota) "a branch is missing"
    pure <| isFalse fun wins => (turn wins).elim fun s ⟨within, _, enough, _⟩ => by
      have := enough (by simpa [h.1] using within); omega
  | .trap, [sprung, each] =>
    let trap := ofList claim.picks
    let outside := free \ trap
    let ⟨legal⟩ ← need (trap ⊆ free ∧ trap ≠ ∅) "Enforcer cannot leave that"
    let ⟨sprung⟩ ← leaving context isMonotone sets trap (fewer left) sprung
    let ⟨quiet, turn⟩ ← quietTurn context isMonotone sets free quota left (← context.linked each)
    let ⟨misses⟩ ← need (quiet ∩ trap = ∅) "a branch is missing"
    let ⟨kept⟩ : Proof (g.bias .Q ≤ (outside \ quiet).size ∨ ¬HasSafeSet (listed sets) outside (outside.size + 1 - g.bias .Q)) ←
      if room : g.bias .Q ≤ (outside \ quiet).size then pure ⟨.inl room⟩
      else (⟨.inr ·.down⟩) <$> noSafeSet sets outside _ "Avoider may keep Enforcer from leaving the trap"
    pure <| isFalse fun wins => by
      obtain ⟨s, within, safe, _, rest⟩ := turn wins
      rw [eq_empty] at misses
      have sub : s ⊆ outside := by clear rest turn; grind
      refine sprung (rest trap (by clear rest turn; grind) legal.2 ?_)
      clear rest turn
      have := size_add_le trap (outside \ s) (free \ s) ∅ (by grind) (by grind)
      have := size_mono (show outside \ quiet ⊆ outside \ s by grind)
      have := size_sdiff sub
      have := kept.imp_right (mt fun large => (⟨s, sub, safe, large⟩ : HasSafeSet ..))
      simp only [size_empty] at *; omega
  | _, _ => misapplied

def enforcersRule (sets : List Elements) (free : Elements) (quota : Nat) (left : Option Nat) (claim : Claim) :
    Checker g (Decidable (Avoids g (listed sets) free (enforcerOwes quota left))) := do
  let picks := ofList claim.picks
  let ⟨within⟩ ← need (picks ⊆ free) "a move is not legal"
  match claim.rule, claim.links with
  | .turn, [link] =>
    let ⟨h⟩ ← need (left ≠ some 0 ∧ picks ≠ ∅ ∧ picks.size + quota ≤ free.size) "Enforcer cannot leave that"
    let ⟨loses⟩ ← leaving context isMonotone sets picks left link
    pure (isFalse fun wins => loses (((enforcers_turn isMonotone).mp wins).2 h.1 picks within h.2.1 h.2.2))
  | .each, links =>
    let ⟨h⟩ ← need (¬anyWithin sets ∅ ∧ quota ≠ 0) "Enforcer may end his turn"
    let ⟨all⟩ ← (← losing context isMonotone sets free (enforcerOwes quota left) claim links).all free
    pure <| isTrue <| (enforcers_pick isMonotone).mpr ⟨mt anyWithin_iff.mpr h.1, fun _ _ =>
      ⟨(absurd · h.2), fun e mem => (after_enforcer isMonotone).mp ((all e mem).mpr (by simp))⟩⟩
  | .reply, replied :: links =>
    let turn := outcome sets free claim.picks
    let ⟨enough⟩ ← need (min (g.bias .P) free.size ≤ picks.size) "the reply is too short"
    let ⟨replied⟩ ← expectTrue (← monotone context isMonotone turn.left ((free \ picks) \ turn.killed)
      (enforcerOwes (quota - turn.killed.size + g.bias .Q) (fewer left)) replied)
    let ⟨all⟩ ← (← losing context isMonotone sets free (enforcerOwes quota left) { claim with pairs := [] } links).all picks
    pure <| isTrue <| of_reply isMonotone within enough turn.dead (turn.same ▸ replied)
      fun e mem => (after_enforcer isMonotone).mp ((all e mem).mpr (by simp))
  | .potential, [] =>
    let ⟨light⟩ ← need (context.scales.avoids sets False) "the potential is too large"
    pure (isTrue (of_potential isMonotone (by simp) (by simpa using Scales.avoids_light light)))
  | _, _ => misapplied

def rule (sets : List Elements) (free : Elements) (claim : Claim) : (c : Clock) → Checker g (Decidable (Avoids g (listed sets) free c))
  | ⟨⟨.P, quota, []⟩, left⟩ => avoidersRule context isMonotone sets free quota left claim
  | ⟨⟨.Q, quota, []⟩, left⟩ => enforcersRule context isMonotone sets free quota left claim
  | _ => misapplied

end Monotone
