import Certify.Theory.MakerBreaker
import Certify.Theory.Pairs
/-! Zones in Maker-Breaker: the winner wins even if the loser owns all that is outside. -/
namespace Certify
open Elements Family Schedule

inductive Zoned (f : Family) (σ : Schedule)
  | maker (zone : Elements) (wins : Maker (f.within zone) σ)
  | breaker (zone : Elements) (wins : ¬Maker (f.beyond zone) σ)

variable {f f' : Family} {σ : Schedule} {zone zone' support : Elements} {e x y : Nat}

theorem within_mono (le : f ≤ f') (_ : zone ⊆ zone') : f.within zone ≤ f'.within zone' :=
  fun _ has => f'.mono (le _ has) (by grind)

theorem beyond_mono (le : f ≤ f') (_ : zone' ⊆ zone) : f.beyond zone ≤ f'.beyond zone' :=
  fun _ ⟨s, has, _⟩ => ⟨s, le _ has, by grind⟩

@[inline] def Zoned.cast (same : f = f') : Zoned f σ → Zoned f' σ
  | maker zone wins => maker zone (same ▸ wins)
  | breaker zone wins => breaker zone (same ▸ wins)

@[inline] def Zoned.uncut (lies : f.LiesIn support) : Zoned f (cut support.size σ) → Zoned f σ
  | maker zone wins => maker zone ((Maker.cut_iff lies.within (Nat.le_refl _)).mp wins)
  | breaker zone wins => breaker zone (mt (Maker.cut_iff lies.beyond (Nat.le_refl _)).mpr wins)

namespace Zone

theorem makers_move (wins : Maker ((f.gain (single e)).within zone) σ) : Maker (f.within (zone ∪ single e)) (0 :: σ) :=
  Maker.own.mpr ⟨e, wins.mono fun _ has => f.mono has (by grind)⟩

theorem breakers_move (breaker : σ.head? ≠ some 0) (wins : ¬Maker ((f.lose (single e)).beyond zone) (tick σ)) :
    ¬Maker (f.beyond (zone ∪ single e)) σ := fun h =>
  wins (((Maker.breakers_move breaker).mp h e).mono fun _ ⟨s, has, _⟩ => ⟨s, f.mono has (by grind), by grind⟩)

theorem forced {gap} (threat : f (single e)) (wins : Maker ((f.lose (single e)).within zone) (gap :: σ)) :
    Maker (f.within (zone ∪ single e)) ((gap + 1) :: σ) :=
  Maker.of_forced (e := e) (f.mono threat (by grind)) (wins.mono fun _ has => f.mono has (by grind))

/-- The mover loses within this zone after this pick. -/
def Refuted (f : Family) (σ : Schedule) (zone : Elements) (e : Nat) : Prop :=
  if σ.head? = some 0 then ¬Maker ((f.beyond zone).gain (single e)) (tick σ)
  else Maker ((f.within zone).lose (single e)) (tick σ)

theorem Refuted.widen (h : Refuted f σ zone e) (wider : zone ⊆ zone') : Refuted f σ zone' e := by
  unfold Refuted at *
  split <;> rename_i mover <;> simp only [mover, if_true, if_false] at h
  · exact fun wins => h (wins.mono fun s => beyond_mono (f := f) le_refl wider (s ∪ single e))
  · exact h.mono fun s => within_mono (f := f) le_refl wider (s \ single e)

/-- A move outside the zone of a refutation is refuted by the same play. -/
theorem gain_outside (outside : y = x ∨ y ∉ zone) : (f.beyond zone).gain (single y) ≤ (f.gain (single x)).beyond zone :=
  fun _ ⟨s, has, _⟩ => ⟨s \ single x, f.mono has (by grind), by grind⟩

theorem lose_outside (outside : y = x ∨ y ∉ zone) : (f.lose (single x)).within zone ≤ (f.within zone).lose (single y) :=
  fun _ has => f.mono has (by grind)

theorem Refuted.lighter (h : Refuted f σ zone x) (lighter : f.Lighter y x) (inside : σ.head? = some 0 → x ∈ zone) :
    Refuted f σ zone y := by
  unfold Refuted at *
  split <;> rename_i mover <;> simp only [mover, if_true, if_false] at h
  · exact mt (Maker.gain_heavier (lighter.beyond (inside mover))) h
  · exact Maker.lose_lighter lighter.within h

/-- The mover loses if every pick that matters is refuted. -/
def conclude (zone : Elements) (lies : f.LiesIn support) (nonempty : support ≠ ∅) (all : ∀ e ∈ support, Refuted f σ zone e) :
    Zoned f σ :=
  if mover : σ.head? = some 0 then .breaker zone fun wins => by
    obtain _ | ⟨_ | _, later⟩ := σ <;> simp at mover
    obtain ⟨e, mem⟩ := ne_empty.mp nonempty
    obtain has | ⟨_, d, mem, wins⟩ := (Race.own_within lies.beyond liesIn_never nonempty).mp wins
    · exact all e mem (Maker.of_complete (le_gain _ has))
    · exact all d mem wins
  else .maker zone <| (Maker.breakers_move mover).mpr fun d => by
    simp only [Refuted, if_neg mover] at all
    obtain ⟨e, mem⟩ := ne_empty.mp nonempty
    by_cases inside : d ∈ support
    · exact all d inside
    · exact Maker.lose_lighter (lies.within.dead inside).lighter (all e mem)

/-- What is left when Maker has x and Breaker has y. -/
abbrev shared (f : Family) (x y : Nat) : Family := (f.lose (single y)).gain (single x)

theorem shared_lies (lies : f.LiesIn support) : (shared f x y).LiesIn (support \ (single x ∪ single y)) :=
  lies.lose.gain.mono (by grind)

theorem shared_of_not_both {s} (twins : f.Twins x y) (has : f s) (notBoth : ¬(x ∈ s ∧ y ∈ s)) : shared f x y s := by
  have := twins.1
  by_cases mem : y ∈ s
  · exact f.mono ((twins.2 (s \ single y) (by grind) (by simp)).mpr (f.mono has (by grind))) (by grind)
  · exact f.mono has (by grind)

theorem maker_with_twins {gap picks} (twins : f.Twins x y) (lies : f.LiesIn support) (soon : gap ≤ 1)
    (wins : Maker ((shared f x y).within zone) (gap :: List.replicate picks 1).dropLast) :
    Maker (f.within (zone ∪ (single x ∪ single y))) (gap :: .replicate picks 1) := by
  have lies := (shared_lies (x := x) (y := y) lies).within (t := zone)
  have either : ∀ s, (shared f x y).within zone s →
      f.within (zone ∪ (single x ∪ single y)) (s ∪ single x) ∧ f.within (zone ∪ (single x ∪ single y)) (s ∪ single y) :=
    fun s has => ⟨f.mono has (by grind), f.mono ((twins.2 ((s ∩ zone) \ (single x ∪ single y)) (by simp) (by simp)).mp
      (f.mono has (by grind))) (by grind)⟩
  have lemma := fun picks => Maker.of_twins (picks := picks) twins.1 (lies.dead (by simp)) (lies.dead (by simp)) either
  match gap, picks with
  | 1, picks => exact (lemma picks).1 (by simpa [← List.replicate_succ] using wins)
  | 0, 0 => exact Maker.own.mpr ⟨x, .of_complete (either _ (Maker.done.mp wins)).1⟩
  | 0, picks + 1 => exact (lemma picks).2 (by simpa [List.dropLast_cons_of_ne_nil] using wins)

theorem breaker_with_pair (different : x ≠ y) (lies : f.LiesIn support)
    (gaps : (∀ gap ∈ σ.tail, 0 < gap) ∧ σ.tail.Pairwise (· ≤ ·))
    (covered : ∀ s, f s → ¬(x ∈ s ∧ y ∈ s) → shared f x y s) (wins : ¬Maker ((shared f x y).beyond zone) σ) :
    ¬Maker (f.beyond (zone ∪ (single x ∪ single y))) σ := by
  have lies := (shared_lies (x := x) (y := y) lies).beyond (t := zone)
  refine Maker.not_with_pair different (lies.dead (by simp)) (lies.dead (by simp)) gaps.1 gaps.2 wins fun t ⟨s, has, _⟩ => ?_
  by_cases both : x ∈ s ∧ y ∈ s
  · exact .inr (by clear covered; grind)
  · exact .inl ⟨s, covered s has both, by clear covered; grind⟩

/-- After x, Breaker has to take y. -/
theorem after_private (pair : f (single y ∪ single x)) (breaker : σ.head? ≠ some 0)
    (wins : ¬Maker ((f.gain (single x)).beyond zone) σ) : ¬Maker ((shared f x y).beyond zone) (tick σ) := by
  have le : (shared f x y).beyond zone ≤ ((f.gain (single x)).beyond zone).lose (single y) :=
    fun _ ⟨s, has, _⟩ => ⟨s \ single y, f.mono has (by grind), by grind⟩
  refine mt (fun h => ?_) wins
  match σ with
  | [] => exact (h.mono le).mono lose_le
  | (gap + 1) :: later => exact Maker.of_forced (le_beyond (f := f.gain _) _ pair) (h.mono le)

/-- A zone under a renaming. -/
@[inline] def unrenamed (ρ : Nat → Nat) (support : Elements) (inj : ρ.Injective) (same : f'.renamed ρ = f)
    (lies : f.LiesIn support) (lies' : f'.LiesIn (support.image ρ)) (shown : Zoned f' σ) : Zoned f σ :=
  have transfer : ∀ {h : Family}, h.LiesIn (support.image ρ) → (Maker (h.renamed ρ) σ ↔ Maker h σ) := fun lies =>
    Race.renamed_iff (g := never) inj fun e => (Classical.em _).imp_right fun outside =>
      ⟨lies.dead (by simp only [mem_image]; exact fun ⟨d, _, h⟩ => outside ⟨d, h⟩), dead_never⟩
  match shown with
  | .maker zone wins => .maker (support.filter (ρ · ∈ zone)) <| ((transfer lies'.within).mpr wins).mono fun s has => by
    subst same
    refine f'.mono (lies' _ has) (subset_iff.mpr ?_)
    simp only [mem_inter, mem_image, mem_filter, decide_eq_true_eq]
    rintro _ ⟨⟨⟨d, mem, rfl⟩, inside⟩, e, supported, same⟩
    exact ⟨d, ⟨mem, inj same ▸ supported, inside⟩, rfl⟩
  | .breaker zone wins => .breaker (support.filter (ρ · ∈ zone)) fun h => wins <| (transfer lies'.beyond).mp <|
    h.mono fun t ⟨s, has, sub⟩ => ⟨(s ∩ support).image ρ, (same ▸ lies _ has : f'.renamed ρ _), by
      simp only [subset_iff, mem_inter, mem_image, mem_filter, decide_eq_true_eq] at sub ⊢
      rintro _ ⟨⟨d, mem, rfl⟩, inside⟩
      exact ⟨d, sub d ⟨mem.1, mem.2, inside⟩, rfl⟩⟩

end Zone
