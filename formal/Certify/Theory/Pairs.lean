import Certify.Theory.Strict
/-! Pairings and twins in strict Avoider-Enforcer. -/
namespace Certify
open Elements Family Schedule

/-- Disjoint pairs. -/
structure IsPairing (Paired : Nat → Nat → Prop) : Prop where
  symm : ∀ x y, Paired x y → x ≠ y ∧ Paired y x
  unique : ∀ x y z, Paired x y → Paired x z → y = z

theorem IsPairing.even {Paired} (pairing : IsPairing Paired) (s : Elements) (all : ∀ x ∈ s, ∃ y ∈ s, Paired x y) :
    s.size % 2 = 0 := by
  by_cases empty : s = ∅
  · simp [empty]
  obtain ⟨x, mem⟩ := ne_empty.mp empty
  obtain ⟨y, mem', paired⟩ := all x mem
  have ⟨different, back⟩ := pairing.symm _ _ paired
  have := size_erase mem
  have := size_erase (show y ∈ s \ single x by simp [mem', different.symm])
  have := pairing.even ((s \ single x) \ single y) fun a inside => by
    simp only [mem_sdiff, mem_single] at inside ⊢
    obtain ⟨b, mem, mates⟩ := all a inside.1.1
    have mates' := (pairing.symm _ _ mates).2
    exact ⟨b, ⟨⟨mem, fun same => inside.2 (pairing.unique _ _ _ (same ▸ mates') paired)⟩,
      fun same => inside.1.2 (pairing.unique _ _ _ (same ▸ mates') back)⟩, mates⟩
  omega
termination_by s.size

/-- Either of two elements does the same for a set that has neither. -/
def Family.Twins (f : Family) (x y : Nat) : Prop :=
  x ≠ y ∧ ∀ s, x ∉ s → y ∉ s → (f (s ∪ single x) ↔ f (s ∪ single y))

/-- The schedule of so many alternate picks, given whether he makes the first. -/
def Schedule.alternate : Bool → Nat → Schedule
  | _, 0 => []
  | true, picks + 1 => 0 :: alternate false picks
  | false, picks + 1 => delay (alternate true picks)

namespace Survives
variable {f : Family} {free : Elements} {σ : Schedule} {x y : Nat}

/-- Avoider takes an element whose partner is gone. If there is none, parity leaves him room to give one up. -/
theorem of_pairing {Paired} (pairing : IsPairing Paired) (alternates : ∀ gap ∈ σ.tail, gap = 1)
    (room : span σ ≤ free.size) (covered : ∀ s, s ⊆ free → f s → ∃ x ∈ s, ∃ y ∈ s, Paired x y) : Survives f free σ := by
  induction σ using Schedule.induction generalizing f free with rw [Survives]
  | done => exact fun has => by simpa using covered ∅ (by simp) has
  | other gap later ih =>
    exact ⟨by rintro rfl; simp at room, fun e mem =>
      ih alternates (by have := size_erase mem; simp at room ⊢; omega) fun s _ => covered s (by clear ih covered; grind)⟩
  | own later ih =>
    suffices ∃ e ∈ free, ∃ rest, rest ⊆ free \ single e ∧ span later ≤ rest.size ∧ ∀ y ∈ rest, ¬Paired e y by
      obtain ⟨e, mem, rest, within, room, lone⟩ := this
      refine ⟨e, mem, (ih (f := f.gain (single e)) (fun gap mem => alternates gap (List.mem_of_mem_tail mem)) room
        fun s sub has => ?_).mono within le_refl⟩
      obtain ⟨x, _, y, _, paired⟩ := covered _ (by clear ih covered; grind) has
      have := pairing.symm _ _ paired
      clear ih covered
      exact ⟨x, by grind, y, by grind, paired⟩
    clear ih covered
    by_cases all : ∀ x ∈ free, ∃ y ∈ free, Paired x y
    · have := pairing.even free all
      have odd : span later % 2 = 0 := by
        clear room; simp only [List.tail_cons] at alternates
        induction later with
        | nil => rfl
        | cons gap _ ih => have := ih (alternates · <| .tail _ ·); have := alternates gap (.head _); simp; omega
      obtain ⟨e, mem⟩ := @exists_mem free (by simp at room; omega)
      obtain ⟨y, _, paired⟩ := all e mem
      have := size_erase mem
      have := size_le_erase (free \ single e) y
      exact ⟨e, mem, (free \ single e) \ single y, by clear all; grind, by simp at room; omega,
        fun z mem other => by simp [pairing.unique _ _ _ paired other] at mem⟩
    · obtain ⟨e, mem, lone⟩ : ∃ e ∈ free, ∀ y ∈ free, ¬Paired e y := by simpa using all
      exact ⟨e, mem, _, subset_refl, by have := size_erase mem; simp at room; omega, fun y mem => lone y (mem_sdiff.mp mem).1⟩

theorem alternately {starts picks} (nonempty : free ≠ ∅) : Survives f free (alternate starts (picks + 1)) ↔
    Chooses starts (· ∈ free) fun e =>
      Survives (if starts then f.gain (single e) else f) (free \ single e) (alternate (!starts) picks) := by
  cases starts <;> simp [alternate, Chooses, Survives, delayed nonempty]

/-- If the sides alternate to the end, each gets one twin: the winner answers one with the other. -/
theorem twins_iff {starts} (twins : f.Twins x y) (mem : x ∈ free) (mem' : y ∈ free) :
    Survives f free (alternate starts free.size) ↔
      Survives (f.gain (single x)) (free \ (single x ∪ single y)) (alternate starts (free.size - 2)) := by
  have different := twins.1
  have size : free.size = (free \ (single x ∪ single y)).size + 2 := by
    rw [size_erase mem, size_erase (show y ∈ free \ single x by simp [mem', different.symm]), sdiff_sdiff]
  rw [size, Nat.add_sub_cancel]
  induction free using erase_induction generalizing f starts with | step free ih
  generalize isRest : free \ (single x ∪ single y) = rest at size ⊢
  have inRest : ∀ e, e ∈ rest ↔ e ∈ free ∧ e ≠ x ∧ e ≠ y := by simp [← isRest]
  -- After both twins it is the smaller game, whichever Avoider has.
  have both : ∀ a b, a = x ∧ b = y ∨ a = y ∧ b = x →
      (Survives (if !starts then (if starts then f.gain (single a) else f).gain (single b) else if starts then f.gain (single a) else f)
        ((free \ single a) \ single b) (alternate (!!starts) rest.size) ↔
        Survives (f.gain (single x)) rest (alternate starts rest.size)) := by
    have same : Survives (f.gain (single y)) rest (alternate starts rest.size) ↔ Survives (f.gain (single x)) rest _ :=
      congr fun s within _ => (twins.2 s (by simpa [inRest] using subset_iff.mp within x)
        (by simpa [inRest] using subset_iff.mp within y)).symm
    intro a b pair
    rw [show (free \ single a) \ single b = rest by ext; simp [inRest]; clear ih same; grind]
    obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ := pair <;> cases starts <;> simp [same]
  have others : ∀ e ∈ rest, (Survives (if starts then f.gain (single e) else f) (free \ single e) (alternate (!starts) (rest.size + 1)) ↔
      Survives (if starts then (f.gain (single x)).gain (single e) else f.gain (single x)) (rest \ single e)
        (alternate (!starts) (rest.size - 1))) := by
    intro e inside
    obtain ⟨isFree, notX, notY⟩ := (inRest e).mp inside
    have twins : (if starts then f.gain (single e) else f).Twins x y := by
      split
      · refine ⟨different, fun s _ _ => ?_⟩
        have := twins.2 (s ∪ single e) (by simp [*, notX.symm]) (by simp [*, notY.symm])
        exact (f.congr (by simp [or_right_comm])).trans (this.trans (f.congr (by simp [or_right_comm])))
      · exact twins
    have less : (free \ single e) \ (single x ∪ single y) = rest \ single e := by rw [sdiff_comm, isRest]
    have := @ih e isFree _ (!starts) twins (by simp [mem, notX.symm]) (by simp [mem', notY.symm])
      (by have := size_erase isFree; have := size_erase inside; rw [less]; omega)
    rw [less] at this
    rw [size_erase inside, Nat.add_sub_cancel]
    refine this.trans ?_
    cases starts <;> simp [gain_gain, show single e ∪ single x = single x ∪ single e by ext; simp [or_comm]]
  have afterX := both x y (by simp)
  have afterY := both y x (by simp)
  have firstX := alternately (f := if starts then f.gain (single x) else f) (starts := !starts) (picks := rest.size)
    (ne_empty_of_mem (show y ∈ free \ single x by simp [mem', different.symm]))
  have firstY := alternately (f := if starts then f.gain (single y) else f) (starts := !starts) (picks := rest.size)
    (ne_empty_of_mem (show x ∈ free \ single y by simp [mem, different]))
  rw [alternately (ne_empty_of_mem mem)]
  clear ih both
  by_cases moverWins : (starts ↔ Survives (f.gain (single x)) rest (alternate starts rest.size))
  · by_cases empty : rest = ∅
    · refine Chooses.by_one x moverWins mem (firstX.trans (Chooses.by_all (by cases starts <;> simpa using moverWins)
        ⟨y, by simp [mem', different.symm]⟩ fun e inside => ?_))
      obtain rfl : e = y := by have := inRest e; simp [empty] at this inside; exact this inside.1 inside.2
      exact afterX
    obtain ⟨picks, count⟩ : ∃ picks, rest.size = picks + 1 := Nat.exists_eq_succ_of_ne_zero (mt size_eq_zero.mp empty)
    have smaller := @alternately (f.gain (single x)) rest starts picks empty
    rw [← count, ← show rest.size - 1 = picks by omega, ← Chooses.congr others] at smaller
    obtain ⟨e, inside, good⟩ := Chooses.exists_best (moverWins.trans smaller)
    exact Chooses.by_one e moverWins ((inRest e).mp inside).1 (good.trans moverWins)
  · refine Chooses.by_all (by cases starts <;> simpa using moverWins) ⟨x, mem⟩ fun e isFree => ?_
    have answers : (!starts) = true ↔ Survives (f.gain (single x)) rest (alternate starts rest.size) := by
      cases starts <;> simpa using moverWins
    by_cases isX : e = x
    · exact isX ▸ firstX.trans (Chooses.by_one y answers (by simp [mem', different.symm]) afterX)
    by_cases isY : e = y
    · exact isY ▸ firstY.trans (Chooses.by_one x answers (by simp [mem, different]) afterY)
    have inside := (inRest e).mpr ⟨isFree, isX, isY⟩
    have smaller := @alternately (f.gain (single x)) rest starts (rest.size - 1) (ne_empty_of_mem inside)
    rw [show rest.size - 1 + 1 = rest.size by have := size_erase inside; omega, ← Chooses.congr others] at smaller
    rw [smaller] at moverWins ⊢
    exact Chooses.all_alike moverWins e inside

end Survives
