import Certify.Theory.Elements
/-!
# What a side has left to complete

In every theory, what a side owns is folded into a `Family`: the sets of further picks that would give him a set.
-/
namespace Certify
open Elements

/-- A property of sets that more elements never destroy. -/
structure Family where
  has : Elements → Prop
  mono : ∀ {s t}, has s → s ⊆ t → has t

instance : CoeFun Family fun _ => Elements → Prop := ⟨Family.has⟩

namespace Family
variable {f g : Family} {s t : Elements} {d e : Nat}

@[ext] theorem ext (h : ∀ s, f s ↔ g s) : f = g := by
  cases f; cases g; congr; funext s; exact propext (h s)

theorem congr (h : ∀ e, e ∈ s ↔ e ∈ t) : f s ↔ f t := by rw [Elements.ext h]

instance : LE Family := ⟨fun f g => ∀ s, f s → g s⟩

theorem le_refl : f ≤ f := fun _ h => h

/-- What is left once he has these elements. -/
def gain (f : Family) (s : Elements) : Family := ⟨fun t => f (t ∪ s), fun h _ => f.mono h (by grind)⟩

/-- What is left once his opponent has them. -/
def lose (f : Family) (s : Elements) : Family := ⟨fun t => f (t \ s), fun h _ => f.mono h (by grind)⟩

/-- What is left if his opponent has all that is outside a zone. -/
def within (f : Family) (zone : Elements) : Family :=
  ⟨fun t => f (t ∩ zone), fun h _ => f.mono h (by grind)⟩

/-- What is left if he has all that is outside a zone. -/
def beyond (f : Family) (zone : Elements) : Family :=
  ⟨fun t => ∃ s, f s ∧ s ∩ zone ⊆ t, fun ⟨s, h, _⟩ _ => ⟨s, h, by grind⟩⟩

def renamed (f : Family) (ρ : Nat → Nat) : Family :=
  ⟨fun t => f (t.image ρ), fun h sub => f.mono h (image_mono sub)⟩

def either (f g : Family) : Family := ⟨fun t => f t ∨ g t, fun h sub => h.imp (f.mono · sub) (g.mono · sub)⟩

def never : Family := ⟨fun _ => False, fun h _ => h⟩

def listed (sets : List Elements) : Family :=
  ⟨fun t => ∃ s ∈ sets, s ⊆ t, fun ⟨s, h, _⟩ _ => ⟨s, h, by grind⟩⟩

@[simp] theorem gain_has : f.gain s t ↔ f (t ∪ s) := Iff.rfl
@[simp] theorem lose_has : f.lose s t ↔ f (t \ s) := Iff.rfl
@[simp] theorem within_has : f.within s t ↔ f (t ∩ s) := Iff.rfl
@[simp] theorem renamed_has {ρ} : f.renamed ρ t ↔ f (t.image ρ) := Iff.rfl
@[simp] theorem either_has : f.either g t ↔ f t ∨ g t := Iff.rfl
@[simp] theorem never_has : ¬never t := id
theorem listed_has {sets} : listed sets t ↔ ∃ s ∈ sets, s ⊆ t := Iff.rfl

@[simp] theorem gain_empty : f.gain ∅ = f := by ext; simp
@[simp] theorem never_gain : never.gain s = never := rfl
@[simp] theorem never_lose : never.lose s = never := rfl
@[simp] theorem never_within : never.within s = never := rfl
@[simp] theorem never_renamed {ρ} : never.renamed ρ = never := rfl
@[simp] theorem listed_nil : listed [] = never := by ext; simp [listed_has]
theorem gain_gain : (f.gain s).gain t = f.gain (s ∪ t) := by ext; exact f.congr (by grind)
theorem lose_comm : (f.lose s).lose t = (f.lose t).lose s := by ext; exact f.congr (by grind)
theorem le_gain : f ≤ f.gain s := fun _ h => f.mono h (by grind)
theorem lose_le : f.lose s ≤ f := fun _ h => f.mono h (by grind)
theorem within_le : f.within s ≤ f := fun _ h => f.mono h (by grind)
theorem le_beyond : f ≤ f.beyond s := fun t h => ⟨t, h, by grind⟩

theorem within_gain (_ : e ∈ s) : (f.within s).gain (single e) = (f.gain (single e)).within (s \ single e) := by
  ext; exact f.congr (by grind)

theorem within_lose : (f.within s).lose t = f.within (s \ t) := by ext; exact f.congr (by grind)

theorem renamed_gain {ρ} : (f.renamed ρ).gain s = (f.gain (s.image ρ)).renamed ρ := by ext; simp

theorem renamed_lose {ρ : Nat → Nat} (inj : ρ.Injective) :
    (f.renamed ρ).lose s = (f.lose (s.image ρ)).renamed ρ := by ext; simp [image_sdiff inj]

/-- Only these elements matter. -/
def LiesIn (f : Family) (support : Elements) : Prop := ∀ s, f s → f (s ∩ support)

theorem LiesIn.gain (h : f.LiesIn s) : (f.gain t).LiesIn (s \ t) :=
  fun _ has => f.mono (h _ has) (by grind)

theorem LiesIn.lose (h : f.LiesIn s) : (f.lose t).LiesIn (s \ t) :=
  fun _ has => f.mono (h _ has) (by grind)

theorem LiesIn.mono (h : f.LiesIn s) (_ : s ⊆ t) : f.LiesIn t := fun _ has => f.mono (h _ has) (by grind)

theorem LiesIn.within (h : f.LiesIn s) : (f.within t).LiesIn s :=
  fun _ has => f.mono (h _ has) (by grind)

theorem LiesIn.beyond (h : f.LiesIn s) : (f.beyond t).LiesIn s :=
  fun _ ⟨u, has, _⟩ => ⟨u ∩ s, h _ has, by grind⟩

theorem liesIn_within : (f.within s).LiesIn s := fun _ has => f.mono has (by grind)
theorem liesIn_never : never.LiesIn s := fun _ => id

/-- The element lies in no minimal set. -/
def Dead (f : Family) (e : Nat) : Prop := ∀ s, f s → f (s \ single e)

theorem LiesIn.dead (h : f.LiesIn s) (_ : e ∉ s) : f.Dead e := fun _ has => f.mono (h _ has) (by grind)

@[simp] theorem dead_never : never.Dead e := fun _ => id

theorem Dead.gain_eq (h : f.Dead e) : f.gain (single e) = f := by
  ext s; exact ⟨fun has => f.mono (h _ has) (by grind), le_gain s⟩

theorem Dead.lose_eq (h : f.Dead e) : f.lose (single e) = f := by ext s; exact ⟨lose_le s, h s⟩

theorem Dead.gain (h : f.Dead e) : (f.gain t).Dead e := fun _ has => f.mono (h _ has) (by grind)
theorem Dead.lose (h : f.Dead e) : (f.lose t).Dead e := fun _ has => f.mono (h _ has) (by grind)

/-- Every minimal set with d also has e, which is then the heavier of the two. -/
def Lighter (f : Family) (d e : Nat) : Prop := ∀ s, f s → e ∉ s → f (s \ single d)

theorem Dead.lighter (h : f.Dead d) : f.Lighter d e := fun s has _ => h s has

theorem Lighter.gain_swapped (h : f.Lighter d e) (has : f (s ∪ single d)) :
    f (s.image (swap d e) ∪ single e) := by
  by_cases e ∈ s ∪ single d
  · exact f.mono has (by simp only [subset_iff, mem_union, mem_swapped]; grind [swap])
  · exact f.mono (h _ has ‹_›) (by simp only [subset_iff, mem_union, mem_swapped]; grind [swap])

theorem Lighter.swapped (h : f.Lighter d e) (has : f s) (lacks : e ∉ s) : f (s.image (swap d e)) :=
  f.mono (h _ has lacks) (by simp only [subset_iff, mem_swapped]; grind [swap])

theorem Lighter.within (h : f.Lighter d e) : (f.within t).Lighter d e :=
  fun _ has _ => f.mono (h _ has (by grind)) (by grind)

theorem Lighter.beyond (h : f.Lighter d e) (_ : e ∈ t) : (f.beyond t).Lighter d e :=
  fun _ ⟨u, has, _⟩ _ => ⟨_, h u has (by grind), by grind⟩

end Family

@[simp] theorem swapped_swapped {d e} {s : Elements} : (s.image (swap d e)).image (swap d e) = s := by
  ext; simp only [mem_swapped, swap_swap]

theorem swapped_erase {d e} {s : Elements} (_ : d ∈ s) (_ : e ∈ s) :
    (s \ single d).image (swap d e) = s \ single e := by
  ext; simp only [mem_swapped]; grind [swap]

/-- One step of minimax: whoever chooses wants the value to be true, or wants it to be false. -/
def Chooses {α} (wants : Prop) (legal value : α → Prop) : Prop :=
  (wants → ∃ a, legal a ∧ value a) ∧ (¬wants → ∀ a, legal a → value a)

namespace Chooses
variable {α : Type} {wants : Prop} {legal value value' : α → Prop}

theorem mono (h : Chooses wants legal value) (step : ∀ a, legal a → value a → value' a) :
    Chooses wants legal value' := by unfold Chooses at *; grind

theorem congr (step : ∀ a, legal a → (value a ↔ value' a)) :
    Chooses wants legal value ↔ Chooses wants legal value' := by unfold Chooses; grind

theorem by_one {v : Prop} (a) (suits : wants ↔ v) (_ : legal a) (_ : value a ↔ v) :
    Chooses wants legal value ↔ v := by unfold Chooses; grind

theorem by_all {v : Prop} (spoils : wants ↔ ¬v) (_ : ∃ a, legal a) (_ : ∀ a, legal a → (value a ↔ v)) :
    Chooses wants legal value ↔ v := by unfold Chooses; grind

theorem not_false (canMove : ∃ a, legal a) : ¬Chooses wants legal fun _ => False := by
  by_cases h : wants <;> simp [Chooses, h, canMove]

theorem exists_best (h : wants ↔ Chooses wants legal value) : ∃ a, legal a ∧ (value a ↔ wants) := by
  by_cases w : wants <;> simpa [Chooses, w] using h

theorem all_alike (h : ¬(wants ↔ Chooses wants legal value)) (a) (_ : legal a) : value a ↔ Chooses wants legal value := by
  by_cases w : wants <;> simp_all [Chooses]

theorem wanted (h : wants) : Chooses wants legal value ↔ ∃ a, legal a ∧ value a := by simp [Chooses, h]
theorem unwanted (h : ¬wants) : Chooses wants legal value ↔ ∀ a, legal a → value a := by simp [Chooses, h]

end Chooses
