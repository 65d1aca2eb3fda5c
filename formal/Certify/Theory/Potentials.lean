import Certify.Theory.Weights
import Certify.Theory.MakerBreaker
import Certify.Theory.Monotone
/-! The potentials of Beck, and of Hefetz, Krivelevich and Szabó. -/
namespace Certify
open Elements Family Schedule

/-- By how much Maker can raise the potential under a schedule, against a Breaker who takes the heaviest element. -/
def Base.lead (b : Base) : Schedule → Rat
  | [] => 1
  | gap :: later => max 1 (b.ratio * b.lead later - gap)

theorem Base.one_le_lead (b : Base) (σ) : 1 ≤ b.lead σ := by cases σ <;> simp only [lead] <;> grind

theorem Maker.not_of_potential (b : Base) {sets σ} (light : b.potential sets * b.lead σ < 1) :
    ¬Maker (listed sets) σ := by
  suffices ∀ most, (∀ e, b.degree sets e ≤ most) → b.potential sets + (b.lead σ - 1) * most < 1 →
      ¬Maker (listed sets) σ from this _ (b.degree_le sets) (by grind)
  clear light
  induction σ using Schedule.induction generalizing sets with intro most bound light
  | done => exact fun wins => by have := b.one_le_potential (done.mp wins); simp [Base.lead, Rat.sub_self] at light; grind
  | own later ih =>
    intro wins
    obtain ⟨e, wins⟩ := own.mp wins
    refine ih (b.ratio * most) (fun d => Rat.le_trans (b.degree_shrunk_le sets e d)
      (Rat.mul_le_mul_of_nonneg_left (bound d) b.ratio_nonneg)) ?_ (listed_shrunk ▸ wins)
    have one := b.one_le_lead later
    have lead : b.lead (0 :: later) = b.ratio * b.lead later := by
      have := b.le_ratio_mul (x := b.lead later) (by grind); grind [Base.lead]
    have := Rat.mul_le_mul_of_nonneg_left (bound e) (c := b.ratio - 1) (by have := b.one_le; grind)
    rw [lead] at light; rw [b.potential_shrunk]; clear lead; grind
  | other gap later ih =>
    obtain ⟨e, heaviest⟩ := b.exists_heaviest sets
    refine fun wins => ih (b.degree sets e) (fun d => Rat.le_trans (b.degree_blocked_le ..) (heaviest d)) ?_
      (listed_blocked ▸ other.mp wins e)
    have step : b.lead (gap :: later) - 2 ≤ b.lead ((gap + 1) :: later) - 1 := by
      simp only [Base.lead, Rat.natCast_add]; grind
    have := Rat.mul_le_mul_of_nonneg_right step (b.degree_nonneg sets e)
    have := Rat.mul_le_mul_of_nonneg_left (bound e) (c := b.lead ((gap + 1) :: later) - 1)
      (by have := b.one_le_lead ((gap + 1) :: later); grind)
    have := b.potential_blocked sets e
    clear step ih; grind

/-- The ratio 1 + 1/p. -/
def avoidersBase (p : Nat) : Base := ⟨1 + (p : Rat)⁻¹, by
  cases p with
  | zero => decide +kernel
  | succ p => have := Rat.inv_pos.mpr (Rat.natCast_pos.mpr p.succ_pos); grind⟩

/-- Avoider has made so many lightest picks since the potential was at most `bound`. Any pick of
Enforcer's brings it back there. -/
structure Light (p : Nat) (bound : Rat) (sets : List Elements) (free : Elements) (picks : Nat) : Prop where
  few : picks ≤ p
  grown : (avoidersBase p).potential sets ≤ (avoidersBase p).ratio ^ picks * bound
  repaid : ∀ e ∈ free, (avoidersBase p).potential sets ≤ bound + picks * (p : Rat)⁻¹ * (avoidersBase p).degree sets e

namespace Light
variable {p picks e : Nat} {bound : Rat} {sets : List Elements} {free : Elements}

theorem start (h : (avoidersBase p).potential sets ≤ bound) : Light p bound sets free 0 :=
  ⟨Nat.zero_le _, by simpa, fun _ _ => by simpa [Rat.add_zero]⟩

theorem share_nonneg (p : Nat) : 0 ≤ (p : Rat)⁻¹ := by have := (avoidersBase p).one_le; grind [avoidersBase]

theorem avoider (h : Light p bound sets free picks) (more : picks < p) (nonempty : free ≠ ∅) :
    ∃ e ∈ free, Light p bound (shrunk sets (single e)) (free \ single e) (picks + 1) := by
  obtain ⟨_, grown, repaid⟩ := h
  have share : (avoidersBase p).ratio - 1 = (p : Rat)⁻¹ := by grind [avoidersBase]
  obtain ⟨e, mem, lightest⟩ := exists_max (-(avoidersBase p).degree sets ·) nonempty
  refine ⟨e, mem, more, ?_, fun d _ => ?_⟩ <;> rw [Base.potential_shrunk] <;> generalize avoidersBase p = b at *
  · have := Rat.mul_le_mul_of_nonneg_left grown b.ratio_nonneg
    have := Rat.mul_le_mul_of_nonneg_left (b.degree_le sets e) (c := b.ratio - 1) (share ▸ share_nonneg p)
    rw [Rat.pow_succ]; clear share lightest repaid; grind
  · have grows := b.le_degree_shrunk sets (show d ≠ e by grind)
    have := repaid d (by grind)
    have := Rat.mul_le_mul_of_nonneg_left grows (Rat.mul_nonneg (@Rat.natCast_nonneg picks) (share_nonneg p))
    have := Rat.mul_le_mul_of_nonneg_left (a := b.degree sets e)
      (Rat.le_trans (Rat.neg_le_neg_iff.mp (lightest d (by grind))) grows) (share_nonneg p)
    rw [share, Rat.natCast_add]; clear share lightest repaid grown
    generalize (p : Rat)⁻¹ = u at *; grind

theorem after_enforcer (h : Light p bound sets free picks) (mem : e ∈ free) :
    (avoidersBase p).potential (blocked sets (single e)) ≤ bound := by
  have whole : picks * (p : Rat)⁻¹ ≤ 1 := by
    have := Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.mpr h.few) (share_nonneg p)
    refine Rat.le_trans this ?_
    by_cases zero : (p : Rat) = 0
    · rw [zero]; decide +kernel
    · exact Rat.mul_inv_cancel _ zero ▸ Rat.le_refl
  have := Rat.mul_le_mul_of_nonneg_right whole ((avoidersBase p).degree_nonneg sets e)
  have := h.repaid e mem
  have := (avoidersBase p).potential_blocked sets e
  clear whole; generalize picks * (p : Rat)⁻¹ = u at *; grind

theorem safe (h : Light p bound sets free picks) (nonneg : 0 ≤ bound) (small : bound * (avoidersBase p).ratio ^ p < 1) :
    ¬listed sets ∅ := by
  intro complete
  have one := (avoidersBase p).one_le_potential complete
  obtain ⟨few, grown, -⟩ := h
  generalize avoidersBase p = b at *
  have : b.ratio ^ picks ≤ b.ratio ^ p := by
    clear small grown
    induction few with
    | refl => exact Rat.le_refl
    | @step n _ ih => have := b.le_ratio_mul (Rat.pow_nonneg (n := n) b.ratio_nonneg); rw [Rat.pow_succ]; grind
  have := Rat.mul_le_mul_of_nonneg_right this nonneg
  generalize b.ratio ^ picks = x at *; generalize b.ratio ^ p = y at *; grind

end Light

/-- No turn has more than p picks, if so many have just been made. -/
def Schedule.fits (p : Nat) : Nat → Schedule → Bool
  | _, [] => true
  | picks, 0 :: later => picks < p && fits p (picks + 1) later
  | _, (_ + 1) :: later => 0 < p && fits p 1 later

theorem Survives.of_potential {p sets free σ} (fits : fits p 0 σ) (room : span σ ≤ free.size)
    (light : (avoidersBase p).potential sets * (if span σ < free.size then 1 else (avoidersBase p).ratio ^ p) < 1) :
    Survives (listed sets) free σ := by
  have nonneg := (avoidersBase p).potential_nonneg sets
  have h := @Light.start p _ sets free Rat.le_refl
  generalize (avoidersBase p).potential sets = bound at *
  generalize (0 : Nat) = picks at h fits
  induction σ using Schedule.induction generalizing sets free picks with rw [Survives]
  | done =>
    split at light
    · obtain ⟨e, mem⟩ := @exists_mem free ‹_›
      intro complete
      have := (avoidersBase p).one_le_potential (sets := blocked sets (single e)) (by simpa)
      have := h.after_enforcer mem
      grind
    · exact h.safe nonneg light
  | own later ih =>
    simp only [Schedule.fits, Bool.and_eq_true, decide_eq_true_eq] at fits
    obtain ⟨e, mem, h⟩ := h.avoider fits.1 (by rintro rfl; simp at room)
    rw [size_erase mem] at light room
    exact ⟨e, mem, listed_shrunk ▸ ih (by grind) (by simpa using light) _ h fits.2⟩
  | other gap later ih =>
    refine ⟨by rintro rfl; simp at room, fun e mem => ?_⟩
    rw [size_erase mem, show span ((gap + 1) :: later) = span (gap :: later) + 1 by grind] at light room
    refine (ih (by omega) (by simpa using light) 0 (.start (h.after_enforcer mem)) ?_).mono_short subset_refl ?_
    · cases gap <;> simpa [Schedule.fits] using fits
    · exact fun s _ _ has => listed_blocked ▸ (listed sets).mono has (by grind)

theorem Avoids.of_potential {g : Timing} (monotone : g.rules = .monotone) {sets free c}
    (short : c.mover = .P → c.quota ≤ g.bias .P)
    (light : (avoidersBase (g.bias .P)).potential sets * (avoidersBase (g.bias .P)).ratio ^ g.bias .P < 1) :
    Avoids g (listed sets) free c := by
  have nonneg := (avoidersBase (g.bias .P)).potential_nonneg sets
  have h := @Light.start (g.bias .P) _ sets free Rat.le_refl
  generalize (avoidersBase (g.bias .P)).potential sets = bound at *
  -- Enforcer always picks between two of Avoider's turns.
  replace short : if c.mover = .P then 0 + c.quota ≤ g.bias .P else c.quota = 0 → 0 = 0 := by grind
  generalize count : (0 : Nat) = picks at h
  replace short : if c.mover = .P then picks + c.quota ≤ g.bias .P else c.quota = 0 → picks = 0 := by grind
  clear count
  induction free, c using g.induction generalizing sets picks with | step free c ih
  refine unfold.mpr ⟨h.safe nonneg light, fun nonempty _ => ⟨fun mover => ?_, fun mover pick legal => ?_⟩⟩
  · rw [if_pos mover] at short
    by_cases ends : c.quota = 0
    · refine ⟨none, ⟨monotone, ends⟩, ?_⟩
      simpa [After, Clock.share] using ih none ⟨monotone, ends⟩ picks (by simpa using h)
        (by have := g.bias_pos .Q; simp [Timing.next, Timing.handOver, Clock.pass, mover]; omega)
    obtain ⟨e, mem, h⟩ := h.avoider (by omega) nonempty
    refine ⟨some e, mem, ?_⟩
    simpa [After, Clock.share, mover] using ih (some e) mem _ h (by simp [g.next_monotone monotone, mover]; omega)
  · rw [if_neg mover] at short
    rw [After, Clock.share, if_neg mover, gain_empty]
    cases pick with
    | none =>
      obtain rfl := short legal.2
      exact ih none legal 0 (by simpa using h)
        (by simp [Timing.next, Timing.handOver, Clock.pass, Side.other_eq.mpr mover])
    | some e =>
      have := ih (some e) legal 0 (.start (h.after_enforcer legal)) (by simp [g.next_monotone monotone, mover])
      exact mt (·.mono (fun s _ has => listed_blocked ▸ (listed sets).mono has (by simp at *; grind)) fun _ _ => id) this
