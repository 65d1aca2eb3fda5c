import Certify.Theory.Potentials
import Certify.Theory.OfferPotentials
/-! Potentials in whole numbers. Weights are rounded up, so a sum that passes is surely small enough. -/
namespace Certify

def unit : Nat := 2 ^ 50

/-- The weights of a base in units, by size. -/
structure Scale (b : Base) where
  weights : Array Nat
  enough : ∀ size, b.ratio⁻¹ ^ size * unit ≤ weights.getD size unit

def Base.scale (b : Base) (largest : Nat) : Scale b where
  weights := .ofFn (n := largest + 1) fun size => (b.ratio⁻¹ ^ size.val * unit).ceil.toNat
  enough size := by
    by_cases small : size < largest + 1
    · simp only [Array.getD, Array.size_ofFn, small, dite_true, Array.getInternal_eq_getElem, Array.getElem_ofFn]
      exact Rat.le_trans Rat.le_ceil (Rat.intCast_le_intCast.mpr (Int.self_le_toNat _))
    · simp only [Array.getD, Array.size_ofFn, small, dite_false]
      suffices b.ratio⁻¹ ^ size ≤ 1 by simpa using Rat.mul_le_mul_of_nonneg_right this (@Rat.natCast_nonneg unit)
      clear small
      induction size with
      | zero => simp
      | succ size ih =>
        have := Rat.mul_le_mul_of_nonneg_right ih b.inv_nonneg
        have := b.le_ratio_mul b.inv_nonneg
        rw [b.ratio_mul_inv] at this; rw [Rat.pow_succ]
        exact Rat.le_trans ‹_› (by simpa)

def Scale.isLight {b} (scale : Scale b) (sets : List Elements) (factor : Rat) : Bool :=
  0 ≤ factor && (sets.foldl (fun sum s => sum + scale.weights.getD s.size unit) 0 : Nat) * factor < unit

theorem Scale.light {b} {scale : Scale b} {sets factor} (h : scale.isLight sets factor) : b.potential sets * factor < 1 := by
  obtain ⟨nonneg, small⟩ := by simpa only [isLight, Bool.and_eq_true, decide_eq_true_eq] using h
  have above : ∀ start : Nat, start + b.potential sets * unit ≤
      (sets.foldl (fun sum s => sum + scale.weights.getD s.size unit) start : Nat) := by
    clear small h
    induction sets with intro start
    | nil => simp [Base.potential, Rat.add_zero]
    | cons s sets ih =>
      refine Rat.le_trans ?_ (ih _)
      have : b.weight s * unit ≤ _ := scale.enough s.size
      simp only [Base.potential, total_cons, Rat.natCast_add, Rat.add_mul, Rat.add_assoc]
      exact Rat.add_le_add_left.mpr (Rat.add_le_add_right.mpr this)
  have := Std.lt_of_le_of_lt (Rat.mul_le_mul_of_nonneg_right (above 0) nonneg) small
  exact Rat.lt_of_mul_lt_mul_right (c := unit) (by clear above small h; grind) Rat.natCast_nonneg

/-- A base just below Beck's, whose p-th power is 1 + q. Any base is sound, and this one is the best. -/
def becksBase (p q : Nat) : Base :=
  let (p, q) := (min p 256, min q 256)
  let limit := (1 + q) * 2 ^ (40 * p)
  let root := (50).foldRev (fun bit _ root => if (root + 2 ^ bit) ^ p ≤ limit then root + 2 ^ bit else root) 0
  ⟨max 1 (mkRat root (2 ^ 40)), by grind⟩

def clientsBase (p q : Nat) : Base := ⟨max 1 (mkRat (p + q) p), by grind⟩

/-- The scales of one game, each made when a rule first needs it. -/
structure Scales (g : Timing) where
  (becksP becksQ : Thunk ((b : Base) × Scale b))
  avoiders : Thunk (Scale (avoidersBase (g.bias .P)))
  clients : Thunk (Scale (clientsBase (g.bias .P) (g.bias .Q)))
  waiters : Thunk (Scale Offers.two)

def Timing.scales (g : Timing) (largest : Nat) : Scales g :=
  let becks (maker : Side) : Thunk ((b : Base) × Scale b) :=
    .mk fun _ => ⟨becksBase (g.bias maker) (g.bias maker.other), Base.scale _ largest⟩
  ⟨becks .P, becks .Q, .mk fun _ => Base.scale _ largest, .mk fun _ => Base.scale _ largest, .mk fun _ => Base.scale _ largest⟩

variable {g : Timing}

/-- Beck's bound, for this side as Maker. -/
def Scales.blocks (scales : Scales g) (maker : Side) (sets : List Elements) (σ : Schedule) : Bool :=
  let becks := (if maker = .P then scales.becksP else scales.becksQ).get
  becks.2.isLight sets (becks.1.lead σ)

theorem Scales.not_maker {scales : Scales g} {maker sets σ} (h : scales.blocks maker sets σ) : ¬Maker (.listed sets) σ :=
  Maker.not_of_potential _ (Scale.light h)

/-- Avoider's bound, with or without room for one whole turn. No set is as large as a bias above 256. -/
def Scales.avoids (scales : Scales g) (sets : List Elements) (spare : Prop) [Decidable spare] : Bool :=
  (spare || g.bias .P ≤ 256) &&
    scales.avoiders.get.isLight sets (if spare then 1 else (avoidersBase (g.bias .P)).ratio ^ g.bias .P)

theorem Scales.avoids_light {scales : Scales g} {sets spare} [Decidable spare] (h : scales.avoids sets spare) :
    (avoidersBase (g.bias .P)).potential sets * (if spare then 1 else (avoidersBase (g.bias .P)).ratio ^ g.bias .P) < 1 :=
  Scale.light (Bool.and_eq_true_iff.mp h).2
