import Certify.Theory.Turns
import Certify.Theory.Race
import Certify.Theory.Strict
/-! Unless the rules are monotone, a game of turns is a game under a schedule. -/
namespace Certify
open Elements Family Schedule

/-- A side's schedule, with so many elements free. -/
def Timing.schedule (g : Timing) (side : Side) : Nat → Clock → Schedule
  | 0, _ => []
  | free + 1, c =>
    if c.left = some 0 then []
    else
      let later := g.schedule side free (g.next c (some 0))
      if c.mover = side then 0 :: later else delay later

variable {k : Contest} {f g : Family} {free : Elements} {c : Clock}

theorem Turns.unfold_scheduled (scheduled : k.rules ≠ .monotone) :
    Turns k f g free c ↔ f ∅ ∨ ¬g ∅ ∧ free ≠ ∅ ∧ c.left ≠ some 0 ∧
      Chooses (c.mover = k.chooser) (· ∈ free) fun e => Turns.After k f g free c (some e) := by
  rw [Turns.unfold]; simp [Chooses, Option.exists, Option.forall, Timing.Legal, scheduled]

theorem Timing.schedule_over {g : Timing} {side} (over : free = ∅ ∨ c.left = some 0) :
    g.schedule side free.size c = [] := by
  obtain rfl | over := over
  · simp [schedule]
  · cases free.size <;> simp [schedule, over]

theorem Turns.iff_race (scheduled : k.rules ≠ .monotone) (makes : k.chooser = k.owner) :
    Turns k f g free c ↔ Race (f.within free) (g.within free) (k.schedule k.owner free.size c) := by
  generalize size : free.size = n
  induction n generalizing f g free c with
    (by_cases over : free = ∅ ∨ c.left = some 0
     · rw [← size, Timing.schedule_over over, Turns.of_over (.inr over)]; simp [Race])
  | zero => simp_all
  | succ n ih =>
    obtain ⟨some, time⟩ := not_or.mp over
    have ih := fun e (mem : e ∈ free) f g => @ih f g (free \ single e) (k.next c (.some 0))
      (by have := size_erase mem; omega)
    rw [Turns.unfold_scheduled scheduled, Timing.schedule, if_neg time, makes]
    by_cases mover : c.mover = k.owner
    · simp only [if_pos mover, Race.own_within liesIn_within liesIn_within some, Chooses.wanted mover]
      simp only [ne_eq, some, time, within_has, empty_inter, not_false_eq_true, true_and, within_lose]
      refine or_congr_right (and_congr_right fun _ => exists_congr fun e => and_congr_right fun mem => ?_)
      rw [Turns.after_owner mover, within_gain mem]; exact ih e mem ..
    · simp only [if_neg mover, Race.other_within liesIn_within liesIn_within some, Chooses.unwanted mover]
      simp only [ne_eq, some, time, within_has, empty_inter, not_false_eq_true, true_and, within_lose]
      refine or_congr_right (and_congr_right fun _ => forall_congr' fun e => forall_congr' fun mem => ?_)
      rw [Turns.after_other mover, within_gain mem]; exact ih e mem ..

theorem Turns.after_iff_race {e} (scheduled : k.rules ≠ .monotone) (makes : k.chooser = k.owner) (time : c.left ≠ some 0)
    (mem : e ∈ free) : ((k.schedule k.owner free.size c).head? = some 0 ↔ c.mover = k.owner) ∧
    (Turns.After k f g free c (some e) ↔ Race.After (f.within free) (g.within free) (k.schedule k.owner free.size c) e) := by
  have delayed : ∀ σ, (delay σ).head? ≠ some 0 ∧ tick (delay σ) = σ := fun σ => by cases σ <;> simp [delay, tick]
  rw [size_erase mem, Timing.schedule, if_neg time]
  by_cases mover : c.mover = k.owner
  · simp only [mover, if_true, Turns.after_owner mover, Turns.iff_race scheduled makes, Race.After, List.head?_cons,
      within_gain mem, within_lose, tick, Timing.next, and_self]
  · simp only [mover, if_false, Turns.after_other mover, Turns.iff_race scheduled makes, Race.After, delayed,
      within_gain mem, within_lose, Timing.next, and_self]

theorem Turns.iff_survives (scheduled : k.rules ≠ .monotone) (avoids : k.chooser = k.owner.other) :
    Turns k f never free c ↔ ¬Survives f free (k.schedule k.owner free.size c) := by
  generalize size : free.size = n
  induction n generalizing f free c with
    (by_cases over : free = ∅ ∨ c.left = some 0
     · rw [← size, Timing.schedule_over over, Turns.of_over (.inr over)]; simp [Survives])
  | zero => simp_all
  | succ n ih =>
    obtain ⟨some, time⟩ := not_or.mp over
    by_cases complete : f ∅
    · exact iff_of_true (Turns.of_complete complete) (·.safe complete)
    have ih := fun e (mem : e ∈ free) f => @ih f (free \ single e) (k.next c (.some 0))
      (by have := size_erase mem; omega)
    rw [Turns.unfold_scheduled scheduled, Timing.schedule, if_neg time, avoids]
    simp only [complete, never_has, ne_eq, some, time, not_false_eq_true, true_and, false_or, Side.eq_other]
    by_cases mover : c.mover = k.owner
    · rw [Chooses.unwanted (not_not_intro mover), if_pos mover, Survives]
      simp only [Turns.after_owner mover, not_exists, not_and]
      exact forall_congr' fun e => forall_congr' fun mem => ih e mem _
    · rw [Chooses.wanted mover, if_neg mover, Survives.delayed some]
      simp only [Turns.after_other mover, Classical.not_forall, exists_prop]
      exact exists_congr fun e => and_congr_right fun mem => ih e mem _
