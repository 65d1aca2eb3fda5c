import Certify.Positions.Claims
/-! Claims about positions of strict Avoider-Enforcer. Only the safe elements are free, and the state is Avoider's schedule. -/
namespace Certify.Positions.Strict
open Elements Family Schedule Survives
variable {f : Family} {g : Timing} (oracle : Oracle f) (scales : Scales g)

def Valid (f : Family) (spot : Spot Schedule) : Prop := ∀ e ∈ spot.free, ¬f (spot.own ∪ single e)
def Value (f : Family) (spot : Spot Schedule) : Prop := Survives (f.gain spot.own) spot.free spot.state

theorem symmetric (σ : Symmetry f) (spot) (valid : Valid f spot) :
    Valid f (spot.image σ.map) ∧ (Value f (spot.image σ.map) ↔ Value f spot) := by
  refine ⟨fun e mem => ?_, by simp only [Value, Spot.image, ← renamed_iff σ.injective, σ.gain]⟩
  obtain ⟨d, inside, rfl⟩ := mem_image.mp mem
  simpa only [← σ.has (spot.own ∪ single d), image_union, image_single, Spot.image] using valid d inside

theorem matched (spot claimed : Spot Schedule) (h : Matches f spot.own spot.free claimed.own claimed.free)
    (same : claimed.state = spot.state) (valid : Valid f spot) : Valid f claimed ∧ (Value f claimed ↔ Value f spot) := by
  obtain ⟨ρ, injective, onto, keeps⟩ := h
  refine ⟨fun e mem threat => ?_, by rw [Value, same, ← onto, ← renamed_iff injective]; exact Survives.congr fun s within _ => keeps s within⟩
  obtain ⟨d, inside, rfl⟩ := mem_image.mp (onto ▸ mem)
  exact valid d inside (f.mono ((keeps (single d) (single_subset.mpr inside)).mp
    (f.mono threat (by rw [image_single]; grind))) (by grind))

/-- The position without its threats. -/
def safely (own free : Elements) (σ : Schedule) : Spot Schedule := ⟨own, ∅, free \ oracle.threats own free, σ⟩

theorem safely_spec {own free σ} : Valid f (safely oracle own free σ) ∧
    (Value f (safely oracle own free σ) ↔ Survives (f.gain own) free σ) :=
  ⟨by simp +contextual [Valid, safely, oracle.mem_threats],
    without_threats (f := f.gain own) fun _ mem => f.mono ((oracle.mem_threats ..).mp mem).2 (by grind)⟩

/-- The position once Avoider has made his next pick, in his turn or ahead of it. -/
def answered (spot : Spot Schedule) (e : Nat) : Spot Schedule :=
  safely oracle (spot.own ∪ single e) (spot.free \ single e) (early spot.state)

theorem answered_spec {spot e} : Valid f (answered oracle spot e) ∧
    (Value f (answered oracle spot e) ↔ Survives ((f.gain spot.own).gain (single e)) (spot.free \ single e) (early spot.state)) :=
  gain_gain ▸ safely_spec oracle

/-- Whether more than so many items pass a test. -/
@[specialize] def moreThan (test : Nat → Bool) : Nat → List Nat → Bool
  | _, [] => false
  | count, e :: rest => if test e then count = 0 || moreThan test (count - 1) rest else moreThan test count rest

theorem moreThan_spec {test count} {s : Elements} (h : moreThan test count s.toList) : count < (s.filter test).size := by
  suffices ∀ items : List Nat, items.Nodup → ∀ count, moreThan test count items → count < (ofList (items.filter test)).size by
    simpa only [show ofList (s.toList.filter test) = s.filter test by ext; simp] using this _ nodup_toList _ h
  intro items nodup
  induction items with
  | nil => simp [moreThan]
  | cons e rest ih =>
    obtain ⟨new, nodup⟩ := List.nodup_cons.mp nodup
    by_cases passes : test e
    · rw [show ofList ((e :: rest).filter test) = ofList (rest.filter test) ∪ single e by ext; simp [passes, or_comm],
        size_insert (by simp [new])]
      intro count; have := ih nodup (count - 1); simp [moreThan, passes]; grind
    · simpa [moreThan, passes] using ih nodup

/-- The counting bound: Avoider has more answers than Enforcer has picks. -/
def hasAnswers : Nat → Spot Schedule → Bool
  | 0, _ => false
  | fuel + 1, spot => match spot.state with
    | [] => false
    | [gap] => gap < spot.free.size
    | gap :: _ => moreThan (fun e => hasAnswers fuel (answered oracle spot e)) gap spot.free.toList

theorem of_hasAnswers {fuel spot} (h : hasAnswers oracle fuel spot) (valid : Valid f spot) : Value f spot := by
  induction fuel generalizing spot with
  | zero => cases h
  | succ fuel ih =>
    rw [hasAnswers] at h
    split at h <;> rename_i schedule
    · cases h
    · rw [Value, schedule]
      exact of_answers (fun e mem => ⟨mem, by rw [early, Survives]; exact mt (f.mono · (by grind)) (valid e mem); simp⟩)
        (of_decide_eq_true h)
    · rw [Value, schedule]
      refine of_answers (fun e mem => ⟨(mem_filter.mp mem).1, ?_⟩) (moreThan_spec h)
      exact schedule ▸ (answered_spec oracle).2.mp (ih (mem_filter.mp mem).2 (answered_spec oracle).1)

def leaf (spot : Spot Schedule) : Option (Given (Valid f spot) (Value f spot)) :=
  if room : spot.free.size < span spot.state then some <| .no fun _ wins => by have := wins.span_le; omega
  else if complete : oracle.has spot.own then some <| .no fun _ wins => wins.safe (by simpa using (oracle.has_iff _).mp complete)
  else if last : spot.state.length ≤ 1 then some <| .yes fun valid => of_no_set (by omega) fun s within _ has => by
    by_cases empty : s = ∅
    · exact complete ((oracle.has_iff _).mpr (by simpa [empty] using has))
    obtain ⟨e, mem⟩ := ne_empty.mp empty
    obtain rfl := eq_of_size_le (single_subset.mpr mem) (by simp; omega)
    exact valid e (by simpa using within) (f.mono has (by grind))
  else if none : ¬oracle.has (spot.free ∪ spot.own) then
    some <| .yes fun _ => of_no_set (by omega) fun _ _ _ has => none ((oracle.has_iff _).mpr (f.mono has (by grind)))
  else .none

def child (lookup : Lookup f (Valid f) (Value f)) (spot : Spot Schedule) (e : Nat) (link : Option (Link f)) :
    Checked (Option (Given (Valid f spot) (After (f.gain spot.own) spot.free spot.state e))) :=
  if mover : spot.state.head? = some 0 then
    viewed (lookup (safely oracle (spot.own ∪ single e) (spot.free \ single e) (tick spot.state)) link) fun _ => by
      rw [After, if_pos mover, gain_gain]; exact safely_spec oracle
  else viewed (lookup { spot with free := spot.free \ single e, state := tick spot.state } link) fun valid =>
    ⟨fun d mem => valid d (mem_sdiff.mp mem).1, by rw [After, if_neg mover]; rfl⟩

def dominance (own free : Elements) (σ : Schedule) :
    Checked (Dominance free fun e => After (f.gain own) free σ e ↔ ¬σ.head? = some 0) := do
  let ⟨sets, same⟩ ← oracle.lacking own free
  have after : ∀ e ∈ free, (After (listed sets) free σ e ↔ After (f.gain own) free σ e) := fun e _ =>
    Survives.congr fun s _ _ => by split <;> exact lacking_iff same (by grind)
  pure ⟨isLighter sets, fun better mem e mem' lighter => by
    have := take_lighter (σ := σ) (lighter_of lighter) mem mem'
    rw [after _ mem, after _ mem'] at this; clear after; grind⟩

def justify (lookup : Lookup f (Valid f) (Value f)) (line : Line f) (spot : Spot Schedule) :
    Checked (Given (Valid f spot) (Value f spot)) := do
  match line.rule with
  | "potential" =>
    let ⟨sets, same⟩ ← oracle.lacking spot.own spot.free
    let ⟨h⟩ ← need (fits (g.bias .P) 0 spot.state ∧ span spot.state ≤ spot.free.size ∧
      scales.avoids sets (span spot.state < spot.free.size)) "the potential is too large"
    pure <| .yes fun _ => (Survives.congr fun _ within _ => lacking_iff same within).mp
      (of_potential h.1 h.2.1 (Scales.avoids_light h.2.2))
  | "extremal" =>
    let isFalse tooFew := oracle.hasSafeSet spot.own spot.free spot.state.length | reject "Avoider may stay within the bound"
    pure <| .no fun _ wins => tooFew (wins.exists_safe.imp fun _ h => ⟨h.1, h.2.2, Nat.le_of_eq h.2.1.symm⟩)
  | "count" =>
    let ⟨h⟩ ← need (hasAnswers oracle spot.state.length spot) "Avoider has too few answers"
    pure (.yes (of_hasAnswers oracle h))
  | "reply" =>
    let [some e] := line.picks | misapplied
    let ⟨h⟩ ← need (e ∈ spot.free ∧ spot.state.headD 0 ≠ 0) "the reply is not legal"
    let ⟨replied⟩ ← Given.expect True (← lookup (answered oracle spot e) line.after)
    let ⟨spoilt⟩ ← Given.expect True (← child oracle lookup spot e (line.step (some e)))
    pure <| .yes fun valid => by
      have replied := (answered_spec oracle).2.mp ((replied (answered_spec oracle).1).mpr trivial)
      have spoilt := (spoilt valid).mpr trivial
      obtain ⟨own, rival, free, _ | ⟨_ | gap, later⟩⟩ := spot <;> simp at h
      exact of_reply ⟨h, replied⟩ spoilt
  | _ =>
    let ⟨nonempty⟩ ← need (spot.free ≠ ∅) "no move is left"
    let found ← byElements line (spot.state.head? = some 0) spot.free _ (fun e _ => child oracle lookup spot e)
      fun _ => dominance oracle spot.own spot.free spot.state
    pure (found.via fun valid => ⟨valid, (unfold nonempty).symm⟩)

/-- The schedule of so many picks, after a gap and with so many in the first turn. -/
def written (g : Timing) : Nat → Nat → Nat → Schedule
  | 0, _, _ => []
  | picks + 1, gap, turn => gap :: if turn ≤ 1 then written g picks (g.bias .Q) (g.bias .P) else written g picks 0 (turn - 1)

def stated (g : Timing) (line : Line f) : Spot Schedule × Bool :=
  let (gap, turn) := if line.mover = .P then (0, line.quota) else (line.quota, line.then)
  (⟨line.own, ∅, line.rest, written g (min line.need 257) gap turn⟩, line.value)

def theory : Theory f Schedule := ⟨Valid f, Value f, symmetric, stated g, leaf oracle, justify oracle scales, some ⟨matched⟩⟩
