import Certify.Theory.Turns
import Certify.Theory.Strict
/-! Monotone Avoider-Enforcer, in whole turns. -/
namespace Certify
open Elements Family

def Timing.avoiding (g : Timing) : Contest := { g with owner := .P, chooser := .Q }

/-- Avoider wins. -/
def Avoids (g : Timing) (f : Family) (free : Elements) (c : Clock) : Prop := ¬Turns g.avoiding f never free c

abbrev avoiderOwes (quota : Nat) (left : Option Nat) : Clock := ⟨⟨.P, quota, []⟩, left⟩
abbrev enforcerOwes (quota : Nat) (left : Option Nat) : Clock := ⟨⟨.Q, quota, []⟩, left⟩

/-- The least size of a turn of Avoider's that is his last. -/
def Timing.finalSize (g : Timing) (free quota : Nat) (left : Option Nat) : Nat :=
  max (if left = some 1 then 0 else free - g.bias .Q) (min quota free)

/-- So many free elements complete no set. -/
def HasSafeSet (f : Family) (free : Elements) (size : Nat) : Prop := ∃ s, s ⊆ free ∧ ¬f s ∧ size ≤ s.size

/-- Avoider's picks to come, if every turn is as short as it may be. -/
def Timing.fewest (g : Timing) : Nat → Clock → Nat
  | 0, _ => 0
  | free + 1, c =>
    let c := if c.quota = 0 then g.next c none else c
    if c.left = some 0 then 0 else (if c.mover = .P then 1 else 0) + g.fewest free (g.next c (some 0))

theorem Timing.fewest_succ (g : Timing) (n c) : g.fewest n c ≤ g.fewest (n + 1) c ∧ g.fewest (n + 1) c ≤ g.fewest n c + 1 := by
  induction n generalizing c with
  | zero => simp only [fewest]; grind
  | succ n ih =>
    have := ih (g.next (if c.quota = 0 then g.next c none else c) (some 0))
    rw [fewest.eq_2 g c n, fewest.eq_2 g c (n + 1)]; grind

namespace Avoids
variable {g : Timing} {f f' : Family} {free s : Elements} {c : Clock} {quota e : Nat} {left : Option Nat}

theorem safe (h : Avoids g f free c) : ¬f ∅ := mt Turns.of_complete h
theorem of_no_set (safe : ¬f free) : Avoids g f free c := mt Turns.exists_set safe

theorem mono (h : Avoids g f free c) (fewer : f' ≤ f) : Avoids g f' free c :=
  mt (·.mono (fun s _ => fewer s) fun _ _ => id) h

def After (g : Timing) (f : Family) (free : Elements) (c : Clock) (pick : Pick) : Prop :=
  Avoids g (f.gain (c.share .P pick)) (free \ picked pick) (g.next c pick)

theorem unfold : Avoids g f free c ↔ ¬f ∅ ∧ (free ≠ ∅ → c.left ≠ some 0 →
    Chooses (c.mover = .P) (g.Legal free c) (After g f free c)) := by
  have after : ∀ pick, Turns.After g.avoiding f never free c pick ↔ ¬After g f free c pick :=
    fun _ => Classical.not_not.symm
  have mover : c.mover = g.avoiding.chooser ↔ ¬c.mover = .P := Side.eq_other (b := .P)
  rw [Avoids, Turns.unfold]
  simp only [Chooses, after, mover, never_has, show g.avoiding.toTiming = g from rfl]
  by_cases mover : c.mover = .P <;> simp [mover]

theorem congr (same : ∀ s, s ⊆ free → (f s ↔ f' s)) : Avoids g f free c ↔ Avoids g f' free c :=
  not_congr (Turns.congr same fun _ _ => .rfl)

theorem take_lighter {d} (lighter : f.Lighter d e) (mem : d ∈ free) (mem' : e ∈ free) :
    if c.mover = .P then After g f free c (some e) → After g f free c (some d)
    else After g f free c (some d) → After g f free c (some e) := by
  have : if c.mover = .P then _ else _ := Turns.take_lighter (k := g.avoiding) (c := c) lighter dead_never.lighter mem mem'
  split <;> rename_i mover <;> simp only [mover, if_true, if_false] at this <;> exact mt this

variable (monotone : g.rules = .monotone)
include monotone

theorem after_avoider : After g f free (avoiderOwes quota left) (some e) ↔
    Avoids g (f.gain (single e)) (free \ single e) (avoiderOwes (quota - 1) left) := by
  simp [After, Clock.share, g.next_monotone monotone]

theorem after_enforcer : After g f free (enforcerOwes quota left) (some e) ↔
    Avoids g f (free \ single e) (enforcerOwes (quota - 1) left) := by
  simp [After, Clock.share, g.next_monotone monotone]

theorem enforcers_pick : Avoids g f free (enforcerOwes quota left) ↔ ¬f ∅ ∧ (free ≠ ∅ → left ≠ some 0 →
    (quota = 0 → Avoids g f free (avoiderOwes (g.bias .P) left)) ∧
    ∀ e ∈ free, Avoids g f (free \ single e) (enforcerOwes (quota - 1) left)) := by
  rw [unfold, Chooses.unwanted (by simp)]
  simp [Option.forall, After, Clock.share, Timing.Legal, monotone, Timing.next, Timing.afterPick,
    Timing.handOver, Clock.pass]

theorem avoiders_pick : Avoids g f free (avoiderOwes quota left) ↔ ¬f ∅ ∧ (free ≠ ∅ → left ≠ some 0 →
    quota = 0 ∧ Avoids g f free (enforcerOwes (g.bias .Q) (fewer left)) ∨
    ∃ e ∈ free, Avoids g (f.gain (single e)) (free \ single e) (avoiderOwes (quota - 1) left)) := by
  rw [unfold, Chooses.wanted rfl]
  simp [Option.exists, After, Clock.share, Timing.Legal, monotone, Timing.next, Timing.afterPick,
    Timing.handOver, Clock.pass]

/-- Enforcer's turn is given by what he leaves. -/
theorem enforcers_turn : Avoids g f free (enforcerOwes quota left) ↔ ¬f ∅ ∧ (left ≠ some 0 →
    ∀ rest, rest ⊆ free → rest ≠ ∅ → rest.size + quota ≤ free.size →
      Avoids g f rest (avoiderOwes (g.bias .P) left)) := by
  induction free using erase_induction generalizing quota with | step free ih
  rw [enforcers_pick monotone]
  refine and_congr_right fun safe => ⟨fun h time rest within some room => ?_, fun h some time => ⟨?_, ?_⟩⟩
  · obtain ⟨ends, picks⟩ := h (by rintro rfl; simp_all) time
    by_cases all : free.size ≤ rest.size
    · exact eq_of_size_le within all ▸ ends (by omega)
    obtain ⟨e, _⟩ := @exists_mem (free \ rest) (by have := size_sdiff within; omega)
    have mem : e ∈ free := by grind
    exact ((ih e mem).mp (picks e mem)).2 time rest (by grind) some (by have := size_erase mem; omega)
  · exact fun _ => h time free subset_refl some (by omega)
  · exact fun e mem => (ih e mem).mpr ⟨safe, fun _ rest _ some _ =>
      h time rest (by grind) some (by have := size_erase mem; omega)⟩

/-- Avoider's turn is given by what he takes. -/
theorem avoiders_turn (time : left ≠ some 0) : Avoids g f free (avoiderOwes quota left) ↔
    ∃ s, s ⊆ free ∧ min quota free.size ≤ s.size ∧
      Avoids g (f.gain s) (free \ s) (enforcerOwes (g.bias .Q) (fewer left)) := by
  induction free using erase_induction generalizing f quota with | step free ih
  rw [avoiders_pick monotone]
  constructor
  · intro ⟨safe, h⟩
    by_cases empty : free = ∅
    · exact ⟨∅, by simp, by simp [empty], of_no_set (by simpa [empty])⟩
    obtain ⟨rfl, h⟩ | ⟨e, mem, h⟩ := h empty time
    · exact ⟨∅, by simpa⟩
    obtain ⟨s, _, _, h⟩ := (ih e mem).mp h
    rw [gain_gain, sdiff_sdiff] at h
    have := size_erase mem
    have := size_add_le s (single e) (single e ∪ s) ∅ (by grind) (by grind)
    exact ⟨single e ∪ s, by grind, by simp at this; omega, h⟩
  · intro ⟨s, within, enough, h⟩
    refine ⟨mt (le_gain ∅) h.safe, fun some _ => ?_⟩
    by_cases empty : s = ∅
    · subst empty; simp [some] at enough h; exact .inl ⟨enough, h⟩
    obtain ⟨e, mem⟩ := ne_empty.mp empty
    have mem' : e ∈ free := by grind
    have := size_erase mem
    have := size_erase mem'
    refine .inr ⟨e, mem', (ih e mem').mpr ⟨s \ single e, by grind, by omega, ?_⟩⟩
    rwa [gain_gain, sdiff_sdiff, show single e ∪ s \ single e = s by ext; grind]

theorem of_enforcer_takes_all (safe : ¬f ∅) (all : left = some 0 ∨ free.size ≤ quota) :
    Avoids g f free (enforcerOwes quota left) :=
  (enforcers_turn monotone).mpr ⟨safe, fun _ rest _ some _ => by have := mt size_eq_zero.mp some; grind⟩

/-- Enforcer leaves only the threat. -/
theorem not_of_threat (mem : e ∈ free) (threat : f (single e)) (time : left ≠ some 0) (room : quota < free.size) :
    ¬Avoids g f free (enforcerOwes quota left) := by
  intro h
  have := ((enforcers_turn monotone).mp h).2 time (single e) (by simpa) (ne_empty_of_mem (mem_single_self e))
    (by simp; omega)
  obtain ⟨s, within, enough, h⟩ := (avoiders_turn monotone time).mp this
  have := g.bias_pos .P
  obtain rfl := eq_of_size_le within (by simp at *; omega)
  exact h.safe (by simpa)

/-- If Avoider has no final turn, one that wins leaves no threat. It also wins after any one of its picks. -/
theorem quiet_turn (h : Avoids g f free (avoiderOwes quota left)) (time : left ≠ some 0)
    (noFinal : ¬HasSafeSet f free (g.finalSize free.size quota left)) :
    ∃ s, s ⊆ free ∧ ¬f s ∧ (s = ∅ → quota = 0) ∧ (∀ e ∈ free, ¬f (single e ∪ s)) ∧
      (∀ e ∈ s, Avoids g (f.gain (single e)) (free \ single e) (avoiderOwes (quota - 1) left)) ∧
      ∀ rest, rest ⊆ free \ s → rest ≠ ∅ → rest.size + g.bias .Q ≤ (free \ s).size →
        Avoids g f rest (avoiderOwes (g.bias .P) (fewer left)) := by
  obtain ⟨s, within, enough, h⟩ := (avoiders_turn monotone time).mp h
  have safe : ¬f s := by simpa using h.safe
  have short : ¬g.finalSize free.size quota left ≤ s.size := fun long => noFinal ⟨s, within, safe, long⟩
  have := size_sdiff within
  have ⟨last, room⟩ : left ≠ some 1 ∧ g.bias .Q < (free \ s).size := by grind [Timing.finalSize]
  have later : fewer left ≠ some 0 := by cases left <;> simp_all [fewer]; omega
  refine ⟨s, within, safe, by rintro rfl; simp only [size_empty, sdiff_empty] at enough room; omega, fun e _ threat => ?_, fun e mem => ?_, ?_⟩
  · by_cases e ∈ s
    · exact safe (f.mono threat (by grind))
    · exact not_of_threat monotone (f := f.gain s) (e := e) (by grind) threat later room h
  · have := size_erase mem
    have := size_erase (show e ∈ free by grind)
    refine (avoiders_turn monotone time).mpr ⟨s \ single e, by grind, by omega, ?_⟩
    rwa [gain_gain, sdiff_sdiff, show single e ∪ s \ single e = s by ext; grind]
  · exact fun rest within some room => (((enforcers_turn monotone).mp h).2 later rest within some room).mono le_gain

theorem not_of_own_threat (mem : e ∈ free) (threat : f (single e)) (time : left ≠ some 0)
    (noFinal : ¬HasSafeSet f free (g.finalSize free.size quota left)) :
    ¬Avoids g f free (avoiderOwes quota left) := fun h =>
  have ⟨_, _, _, _, quiet, _⟩ := quiet_turn monotone h time noFinal
  quiet e mem (f.mono threat (by grind))

/-- A reply answers every turn that leaves it free. Avoider also takes what it has killed. -/
theorem of_reply {reply killed} (within : reply ⊆ free) (enough : min (g.bias .P) free.size ≤ reply.size)
    (dead : ∀ s, f (s ∪ reply) → f (s \ killed ∪ reply))
    (replied : Avoids g (f.gain reply) ((free \ reply) \ killed)
      (enforcerOwes (quota - killed.size + g.bias .Q) (fewer left)))
    (spoilt : ∀ e ∈ reply, Avoids g f (free \ single e) (enforcerOwes (quota - 1) left)) :
    Avoids g f free (enforcerOwes quota left) := by
  obtain ⟨safe, replied⟩ := (enforcers_turn monotone).mp replied
  refine (enforcers_turn monotone).mpr ⟨mt (le_gain ∅) safe, fun time rest sub some room => ?_⟩
  by_cases kept : reply ⊆ rest
  · have fewer : f.gain (reply ∪ killed ∩ rest) ≤ f.gain reply := fun s has =>
      f.mono (dead (s ∪ killed) (f.mono has (by grind))) (by grind)
    have := size_mono (show reply ⊆ reply ∪ killed ∩ rest by grind)
    have := size_mono sub
    refine (avoiders_turn monotone time).mpr ⟨reply ∪ killed ∩ rest, by grind, by omega,
      mono ((enforcers_turn monotone).mpr ⟨safe, fun later last _ some _ => ?_⟩) fewer⟩
    have := size_sdiff sub
    have := size_add_le (free \ rest) (rest \ (reply ∪ killed ∩ rest)) ((free \ reply) \ killed) killed
      (by grind) (by grind)
    have := size_mono (show rest \ (reply ∪ killed ∩ rest) ⊆ (free \ reply) \ killed by grind)
    exact replied later last (by grind) some (by omega)
  · obtain ⟨e, mem, gone⟩ : ∃ e ∈ reply, e ∉ rest := by simpa [subset_iff] using kept
    have := size_erase (show e ∈ free by grind)
    have := size_mono (show rest ⊆ free \ single e by grind)
    exact ((enforcers_turn monotone).mp (spoilt e mem)).2 time rest (by grind) some (by omega)

/-- At p = 1, Avoider wins if all that Enforcer may leave has a safe part with at most q elements missing. -/
theorem of_final_turns (lone : g.bias .P = 1) (safe : ¬f ∅) (calm : ∀ e ∈ free, ¬f (single e))
    (final : ∀ rest, rest ⊆ free → rest.size + quota ≤ free.size → HasSafeSet f rest (rest.size - g.bias .Q)) :
    Avoids g f free (enforcerOwes quota left) := by
  refine (enforcers_turn monotone).mpr ⟨safe, fun time rest within some room => ?_⟩
  obtain ⟨s, sub, safe, large, some⟩ : ∃ s, s ⊆ rest ∧ ¬f s ∧ rest.size - g.bias .Q ≤ s.size ∧ 0 < s.size := by
    obtain ⟨s, sub, safe, large⟩ := final rest within room
    obtain ⟨e, mem⟩ := ne_empty.mp some
    by_cases 0 < s.size
    · exact ⟨s, sub, safe, large, ‹_›⟩
    · exact ⟨single e, by simpa, calm e (by grind), by simp; omega, by simp⟩
  exact (avoiders_turn monotone time).mpr ⟨s, sub, by omega,
    of_enforcer_takes_all monotone (by simpa) (.inr (by have := size_sdiff sub; omega))⟩

/-- With short turns, Enforcer makes Avoider take at least his fewest picks, and Avoider keeps to them. -/
theorem fewest_bounds : (Avoids g f free c → HasSafeSet f free (g.fewest free.size c)) ∧
    ((∀ s, s ⊆ free → s.size ≤ g.fewest free.size c → ¬f s) → Avoids g f free c) := by
  induction free, c using g.induction generalizing f with | step free c ih
  by_cases over : free = ∅ ∨ c.left = some 0
  · have : g.fewest free.size c = 0 := by
      obtain rfl | over := over
      · simp [Timing.fewest]
      · have := g.next_over (pick := none) over
        cases free.size <;> simp only [Timing.fewest] <;> grind
    rw [this, Avoids, Turns.of_over (.inr over)]
    exact ⟨fun safe => ⟨∅, by simpa⟩, fun safe => safe ∅ (by simp) (by simp)⟩
  obtain ⟨some, time⟩ := not_or.mp over
  obtain ⟨d, mem⟩ := ne_empty.mp some
  -- The count after each move, and the move of a short turn.
  have count : ∀ pick, g.Legal free c pick →
      let after := (c.share .P pick).size + g.fewest (free \ picked pick).size (g.next c pick)
      (c.mover = .P ∨ (pick = none ↔ c.quota = 0) → g.fewest free.size c ≤ after) ∧
      (c.mover ≠ .P ∨ (pick = none ↔ c.quota = 0) → after ≤ g.fewest free.size c) := by
    intro pick legal
    cases pick with
    | none =>
      have := Nat.ne_of_gt (g.next_none_quota c)
      simp [size_erase mem, Timing.fewest, legal.2, this, Clock.share]
    | some e =>
      have size : (c.share .P (.some e)).size = if c.mover = .P then 1 else 0 := by
        simp [Clock.share, apply_ite size]
      simp only [size, picked, size_erase legal]
      by_cases ends : c.quota = 0
      · have := g.fewest_succ (free \ single e).size c
        rw [show g.next c (.some e) = c by rw [g.next_monotone monotone, ends, Nat.zero_sub, ← ends]]
        simp only [ends]; grind
      · simp [Timing.fewest, ends, time, Timing.next]
  obtain ⟨short, legal, isShort⟩ : ∃ pick, g.Legal free c pick ∧ (pick = none ↔ c.quota = 0) := by
    by_cases ends : c.quota = 0
    · exact ⟨none, ⟨monotone, ends⟩, by simpa⟩
    · exact ⟨.some d, mem, by simpa⟩
  have share : ∀ pick, c.share .P pick ⊆ picked pick := fun _ => by unfold Clock.share; split <;> simp
  constructor
  · intro h
    obtain ⟨pick, legal, suits, h⟩ : ∃ pick, g.Legal free c pick ∧
        (c.mover = .P ∨ (pick = none ↔ c.quota = 0)) ∧ After g f free c pick := by
      have := (unfold.mp h).2 some time
      by_cases mover : c.mover = .P
      · exact (this.1 mover).imp fun _ h => ⟨h.1, .inl mover, h.2⟩
      · exact ⟨short, legal, .inr isShort, this.2 mover _ legal⟩
    obtain ⟨s, within, safe, _⟩ := (ih pick legal).1 h
    have := (count pick legal).1 suits
    have inFree := Turns.share_within (k := g.avoiding) (side := .P) legal
    have share := share pick
    clear count ih
    have := size_add_le s (c.share .P pick) (s ∪ c.share .P pick) ∅ (by grind) (by grind)
    exact ⟨s ∪ c.share .P pick, by grind, safe, by simp at this; omega⟩
  · intro safe
    have wins : ∀ pick, g.Legal free c pick → c.mover ≠ .P ∨ (pick = none ↔ c.quota = 0) → After g f free c pick := by
      refine fun pick legal suits => (ih pick legal).2 fun s _ _ => ?_
      have := (count pick legal).2 suits
      have := size_union_le s (c.share .P pick)
      have inFree := Turns.share_within (k := g.avoiding) (side := .P) legal
      clear count ih
      exact safe _ (by grind) (by omega)
    exact unfold.mpr ⟨safe ∅ (by simp) (by simp), fun _ _ =>
      ⟨fun _ => ⟨short, legal, wins _ legal (.inr isShort)⟩, fun mover _ legal => wins _ legal (.inl mover)⟩⟩

end Avoids
