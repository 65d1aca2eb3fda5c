import Certify.Theory.Family
/-! The four kinds of game in which the sides take turns, as one question: does a side complete a set first? -/
namespace Certify
open Elements Family

/-- A turn, with the number of turns that P has left if that is limited. -/
structure Clock extends Turn where
  left : Option Nat
  deriving DecidableEq

/-- The rounds that are left after one more. -/
def fewer (left : Option Nat) : Option Nat := left.map (· - 1)

def Clock.pass (c : Clock) (t : Turn) : Clock :=
  ⟨t, if c.mover = .P ∧ t.mover = .Q then fewer c.left else c.left⟩

/-- An element, or `none` for the end of a turn. -/
scoped notation "Pick" => Option Nat

@[simp] def picked : Pick → Elements
  | some e => single e
  | none => ∅

def Timing.next (g : Timing) (c : Clock) : Pick → Clock
  | some _ => c.pass (g.afterPick c.toTurn)
  | none => c.pass (g.handOver c.toTurn)

def Timing.Legal (g : Timing) (free : Elements) (c : Clock) : Pick → Prop
  | some e => e ∈ free
  | none => g.rules = .monotone ∧ c.quota = 0

instance (g : Timing) {free c pick} : Decidable (g.Legal free c pick) := by
  unfold Timing.Legal; split <;> infer_instance

theorem Timing.next_none_quota (g : Timing) (c) : 0 < (g.next c none).quota := g.bias_pos _

theorem Timing.next_over (g : Timing) {c pick} (over : c.left = some 0) : (g.next c pick).left = some 0 := by
  cases pick <;> simp [next, Clock.pass, fewer, over]

theorem Timing.next_monotone {g : Timing} (monotone : g.rules = .monotone) (c e) :
    g.next c (some e) = { c with quota := c.quota - 1 } := by
  simp [next, afterPick, monotone, Clock.pass]; grind

/-- A bound on the number of moves that are left. -/
def movesLeft (free : Elements) (c : Clock) : Nat := 2 * free.size + if c.quota = 0 then 1 else 0

theorem Timing.Legal.smaller {g : Timing} {free c pick} (legal : g.Legal free c pick) :
    movesLeft (free \ picked pick) (g.next c pick) < movesLeft free c := by
  cases pick with
  | none => have := g.next_none_quota c; simp [movesLeft, legal.2]; omega
  | some e => have := size_erase legal; simp only [movesLeft, picked]; grind

theorem Timing.induction (g : Timing) {motive : Elements → Clock → Prop}
    (step : ∀ free c, (∀ pick, g.Legal free c pick → motive (free \ picked pick) (g.next c pick)) → motive free c)
    (free c) : motive free c :=
  step free c fun _ legal => have := legal.smaller; g.induction step _ _
termination_by movesLeft free c

/-- The question is about the owner's sets. The chooser is the side who gains if one is completed. -/
structure Contest extends Timing where
  (owner chooser : Side)

/-- What a pick adds to a side's elements. -/
def Clock.share (c : Clock) (side : Side) (pick : Pick) : Elements := if c.mover = side then picked pick else ∅

/-- With perfect play, the owner completes a set of f before the other side completes one of g. -/
def Turns (k : Contest) (f g : Family) (free : Elements) (c : Clock) : Prop :=
  f ∅ ∨ ¬g ∅ ∧ free ≠ ∅ ∧ c.left ≠ some 0 ∧
    Chooses (c.mover = k.chooser) (k.Legal free c) fun pick => ∃ legal : k.Legal free c pick,
      have := legal.smaller
      Turns k (f.gain (c.share k.owner pick)) (g.gain (c.share k.owner.other pick))
        (free \ picked pick) (k.next c pick)
termination_by movesLeft free c

namespace Turns
variable {k : Contest} {f g f' g' : Family} {free : Elements} {c : Clock} {d e : Nat}

def After (k : Contest) (f g : Family) (free : Elements) (c : Clock) (pick : Pick) : Prop :=
  Turns k (f.gain (c.share k.owner pick)) (g.gain (c.share k.owner.other pick)) (free \ picked pick) (k.next c pick)

theorem unfold : Turns k f g free c ↔ f ∅ ∨ ¬g ∅ ∧ free ≠ ∅ ∧ c.left ≠ some 0 ∧
    Chooses (c.mover = k.chooser) (k.Legal free c) (After k f g free c) := by
  rw [Turns, Chooses.congr (value' := After k f g free c)]
  simp +contextual [After]

theorem after_owner (owner : c.mover = k.owner) : After k f g free c (some e) ↔
    Turns k (f.gain (single e)) g (free \ single e) (k.next c (some e)) := by simp [After, Clock.share, owner]

theorem after_other (other : c.mover ≠ k.owner) : After k f g free c (some e) ↔
    Turns k f (g.gain (single e)) (free \ single e) (k.next c (some e)) := by
  simp [After, Clock.share, Side.eq_other.mpr other]

theorem after_end : After k f g free c none ↔ Turns k f g free (k.next c none) := by simp [After, Clock.share]

theorem of_complete (has : f ∅) : Turns k f g free c := unfold.mpr (.inl has)

theorem of_over (over : g ∅ ∨ free = ∅ ∨ c.left = some 0) : Turns k f g free c ↔ f ∅ := by
  rw [unfold]; grind

theorem exists_legal (some : free ≠ ∅) : ∃ pick, k.Legal free c pick :=
  (ne_empty.mp some).elim fun e mem => ⟨.some e, mem⟩

theorem share_within {side pick} (legal : k.Legal free c pick) : c.share side pick ⊆ free := by
  cases pick <;> simp only [Clock.share] <;> split <;> simp_all [Timing.Legal]

theorem mono (h : Turns k f g free c) (more : ∀ s, s ⊆ free → f s → f' s)
    (fewer : ∀ s, s ⊆ free → g' s → g s) : Turns k f' g' free c := by
  induction free, c using k.induction generalizing f g f' g' with | step free c ih
  rw [unfold] at h ⊢
  refine h.imp (more ∅ empty_subset) fun ⟨safe, nonempty, time, h⟩ =>
    ⟨mt (fewer ∅ empty_subset) safe, nonempty, time, h.mono fun pick legal h => ?_⟩
  have := share_within (side := k.owner) legal
  have := share_within (side := k.owner.other) legal
  exact ih pick legal h (fun s _ => more _ (by grind)) fun s _ => fewer _ (by grind)

theorem exists_set (h : Turns k f g free c) : f free := by
  induction free, c using k.induction generalizing f g with | step free c ih
  obtain h | ⟨_, some, _, h⟩ := unfold.mp h
  · exact f.mono h empty_subset
  obtain ⟨pick, legal, h⟩ : ∃ pick, k.Legal free c pick ∧ After k f g free c pick := by
    by_cases wants : c.mover = k.chooser
    · exact h.1 wants
    · exact (exists_legal some).imp fun pick legal => ⟨legal, h.2 wants pick legal⟩
  have := share_within (side := k.owner) legal
  exact f.mono (gain_has.mp (ih pick legal h)) (by grind)

theorem renamed_iff {ρ : Nat → Nat} (inj : ρ.Injective) :
    Turns k (f.renamed ρ) (g.renamed ρ) free c ↔ Turns k f g (free.image ρ) c := by
  induction free, c using k.induction generalizing f g with | step free c ih
  have after : ∀ pick, k.Legal free c pick → (After k (f.renamed ρ) (g.renamed ρ) free c pick ↔
      After k f g (free.image ρ) c (pick.map ρ)) := by
    intro pick legal
    simp only [After, renamed_gain, ih pick legal, image_sdiff inj]
    cases pick <;> simp [Clock.share, apply_ite (image ρ), Timing.next]
  have legal : ∀ pick', k.Legal (free.image ρ) c pick' ↔ ∃ pick, k.Legal free c pick ∧ pick.map ρ = pick' := by
    intro pick'; cases pick' <;> simp [Timing.Legal, Option.exists]
  rw [unfold, unfold, Chooses.congr after]
  simp only [renamed_has, image_empty, ne_eq, image_eq_empty, Chooses, legal]
  clear ih after legal; grind

/-- A limit on the rounds that the board cannot reach is none. -/
theorem unlimited {rounds} (left : c.left = some rounds)
    (many : free.size + (if c.mover = .P ∧ c.quota = 0 then 1 else 0) ≤ rounds) :
    Turns k f g free { c with left := none } ↔ Turns k f g free c := by
  induction free, c using k.induction generalizing f g rounds with | step free c ih
  have after : ∀ pick, k.Legal free c pick →
      (After k f g free { c with left := none } pick ↔ After k f g free c pick) := by
    intro pick legal
    have same : k.next { c with left := none } pick = { k.next c pick with left := none } := by
      cases pick <;> simp [Timing.next, Clock.pass, fewer]
    rw [After, same]
    refine ih pick legal (rounds := if c.mover = .P ∧ (k.next c pick).mover = .Q then rounds - 1 else rounds) ?_ ?_
    · cases pick <;> simp [Timing.next, Clock.pass, fewer, left] <;> grind
    · cases pick with
      | none => have := k.next_none_quota c; have := legal.2; simp; grind
      | some e => have := size_erase legal; simp only [picked]; grind
  have : free ≠ ∅ → c.left ≠ some 0 := fun some => by have := mt size_eq_zero.mp some; grind
  rw [unfold, unfold, ← Chooses.congr after]
  exact or_congr_right (and_congr_right fun _ => and_congr_right fun some => and_congr (by simp [this some]) .rfl)

/-- The lighter element is the one that either side would rather take, if owning a set loses. -/
theorem take_lighter (lighter : f.Lighter d e) (lighter' : g.Lighter d e) (mem : d ∈ free) (mem' : e ∈ free) :
    if c.mover = k.owner then After k f g free c (some d) → After k f g free c (some e)
    else After k f g free c (some e) → After k f g free c (some d) := by
  have swapped := swapped_erase mem mem'
  split <;> rename_i mover
  · rw [after_owner mover, after_owner mover, ← swapped, ← renamed_iff swap_injective]
    refine (·.mono (fun s _ => lighter.gain_swapped) fun s _ has => ?_)
    simpa using lighter'.swapped has (by rw [mem_swapped]; grind [swap])
  · rw [after_other mover, after_other mover, ← swapped_swapped (d := d) (e := e) (s := free \ single d), swapped,
      ← renamed_iff swap_injective]
    exact (·.mono (fun s _ has => lighter.swapped has (by grind)) fun s _ has => by
      simpa using lighter'.gain_swapped has)

/-- Under monotone rules, a lower quota never hurts the mover. -/
theorem lower_quota (monotone : k.rules = .monotone) {mover later left a b} (le : a ≤ b) :
    if mover = k.chooser then Turns k f g free ⟨⟨mover, b, later⟩, left⟩ → Turns k f g free ⟨⟨mover, a, later⟩, left⟩
    else Turns k f g free ⟨⟨mover, a, later⟩, left⟩ → Turns k f g free ⟨⟨mover, b, later⟩, left⟩ := by
  induction free using erase_induction generalizing f g a b with | step free ih
  have ih := fun e mem f g => @ih e mem f g (a - 1) (b - 1) (by omega)
  rw [unfold, unfold]
  simp only [Chooses, Option.exists, Option.forall, after_end, Timing.Legal]
  simp only [After, Timing.next_monotone monotone, picked, Clock.share]
  simp only [Timing.next, Timing.handOver, Clock.pass]
  split <;> rename_i mover <;> simp only [mover, if_true, if_false] at ih ⊢ <;> grind

/-- Where owning a set loses, the mover takes a dead element first. -/
theorem take_dead (avoids : k.chooser = k.owner.other) (dead : f.Dead d) (dead' : g.Dead d) (mem : d ∈ free) :
    Turns k f g (free \ single d) (k.next c (some d)) ↔ Turns k f g free c := by
  have after : ∀ c, After k f g free c (some d) ↔ Turns k f g (free \ single d) (k.next c (some d)) := by
    intro c
    by_cases mover : c.mover = k.owner
    · rw [after_owner mover, dead.gain_eq]
    · rw [after_other mover, dead'.gain_eq]
  by_cases complete : f ∅
  · simp [of_complete complete]
  by_cases over : g ∅ ∨ c.left = some 0
  · rw [of_over (over.imp_right (.inr ∘ k.next_over)), of_over (over.imp_right .inr)]
  have ending : k.Legal free c none →
      if c.mover = k.owner then After k f g free c (some d) → After k f g free c none
      else After k f g free c none → After k f g free c (some d) := by
    intro legal
    have same : k.next c (some d) = c := by
      rw [k.next_monotone legal.1, legal.2, Nat.zero_sub, ← legal.2]
    -- After the end of the turn the other side may take it, and is then no worse off.
    have lower : if c.mover = k.owner
        then Turns k f g (free \ single d) (k.next c none) → After k f g free (k.next c none) (some d)
        else After k f g free (k.next c none) (some d) → Turns k f g (free \ single d) (k.next c none) := by
      rw [after, k.next_monotone legal.1]
      have := @lower_quota k f g (free \ single d) legal.1 c.mover.other [] (k.next c none).left _ _
        (Nat.sub_le (k.bias c.mover.other) 1)
      simpa [avoids, Side.other_eq, Side.eq_other, Timing.next, Timing.handOver, Clock.pass] using this
    have mover : (k.next c none).mover = k.chooser ↔ c.mover = k.owner := by
      simp [avoids, Timing.next, Timing.handOver, Clock.pass, Side.other_eq, Side.eq_other]
    have chooser : c.mover = k.chooser ↔ c.mover ≠ k.owner := by rw [avoids, Side.eq_other]
    have legal' : k.Legal (free \ single d) c none := legal
    have legalD : k.Legal free (k.next c none) (some d) := mem
    have some := ne_empty_of_mem mem
    rw [after, same, after_end]
    split <;> rename_i owner <;> simp only [owner, if_true, if_false] at lower <;> intro h
    · have := ((unfold.mp h).resolve_left complete).2.2.2.2 (by grind) none legal'
      rw [after_end] at this
      have ⟨safe, _, time, _⟩ := (unfold.mp this).resolve_left complete
      exact unfold.mpr (.inr ⟨safe, some, time, (Chooses.wanted (mover.mpr owner)).mpr ⟨_, legalD, lower this⟩⟩)
    · have := lower (((unfold.mp h).resolve_left complete).2.2.2.2 (mt mover.mp owner) _ legalD)
      obtain ⟨safe, some, _⟩ := (unfold.mp this).resolve_left complete
      exact unfold.mpr (.inr ⟨safe, some, by grind,
        (Chooses.wanted (chooser.mpr owner)).mpr ⟨none, legal', after_end.mpr this⟩⟩)
  have others := fun e => take_lighter (k := k) (c := c) (dead.lighter (e := e)) dead'.lighter mem
  have some := ne_empty_of_mem mem
  rw [← after, unfold]
  simp only [Chooses, Option.exists, Option.forall, avoids, Side.eq_other]
  simp only [Timing.Legal] at ending ⊢
  clear after; grind

/-- A mover who wants a set, and may take all that is free, does so. -/
theorem take_all (makes : k.chooser = k.owner) (monotone : k.rules = .monotone) (open' : ¬f ∅) (safe : ¬g ∅)
    (time : c.left ≠ some 0) : Turns k f g free c ↔ c.mover = k.owner ∧ f free := by
  induction free using erase_induction generalizing f g c with | step free ih
  by_cases empty : free = ∅
  · rw [of_over (.inr (.inl empty))]; simp [empty, open']
  obtain ⟨e, mem⟩ := ne_empty.mp empty
  have next := k.next_monotone monotone c e
  by_cases mover : c.mover = k.owner
  · refine ⟨fun h => ⟨mover, h.exists_set⟩, fun ⟨_, has⟩ => unfold.mpr (.inr ⟨safe, empty, time,
      (Chooses.wanted (makes ▸ mover)).mpr ⟨some e, mem, (after_owner mover).mpr ?_⟩⟩)⟩
    by_cases complete : f.gain (single e) ∅
    · exact of_complete complete
    · exact (ih e mem complete safe (next ▸ time)).mpr ⟨next ▸ mover, f.mono has (by grind)⟩
  · refine ⟨fun h => ?_, (absurd ·.1 mover)⟩
    have := ((unfold.mp h).resolve_left open').2.2.2.2 (makes ▸ mover) (some e) mem
    rw [after_other mover] at this
    by_cases beaten : g.gain (single e) ∅
    · exact absurd ((of_over (.inl beaten)).mp this) open'
    · rw [next] at this
      exact absurd ((ih e mem open' beaten (by exact time)).mp this).1 mover

theorem congr (same : ∀ s, s ⊆ free → (f s ↔ f' s)) (same' : ∀ s, s ⊆ free → (g s ↔ g' s)) :
    Turns k f g free c ↔ Turns k f' g' free c :=
  ⟨(·.mono (fun s h => (same s h).mp) fun s h => (same' s h).mpr), (·.mono (fun s h => (same s h).mpr) fun s h => (same' s h).mp)⟩

theorem take_all_dead {dead : Elements} (avoids : k.chooser = k.owner.other) (all : ∀ e ∈ dead, f.Dead e ∧ g.Dead e)
    (within : dead ⊆ free) : Turns k f g (free \ dead) (dead.size.repeat (k.next · (some 0)) c) ↔ Turns k f g free c := by
  induction dead using insert_induction with
  | empty => simp [Nat.repeat]
  | insert dead e new ih =>
    rw [size_insert new, Nat.repeat, ← sdiff_sdiff, ← ih (by grind) (by grind)]
    exact take_dead (d := e) avoids (all e (by simp)).1 (all e (by simp)).2 (by grind)

end Turns

/-- The clock without a limit that so many free elements cannot reach. -/
def Clock.trimmed (c : Clock) (free : Nat) : Clock := { c with left := c.left.filter (· ≤ free) }

theorem Turns.trimmed_iff {k f g free} {c : Clock} {n} (many : free.size ≤ n) :
    Turns k f g free (c.trimmed n) ↔ Turns k f g free c := by
  obtain ⟨turn, _ | rounds⟩ := c
  · rfl
  by_cases few : rounds ≤ n <;> simp only [Clock.trimmed, Option.filter, few, decide_true, decide_false, if_true]
  exact unlimited (c := ⟨turn, some rounds⟩) rfl (by split <;> omega)
