import Lean
/-!
# What the proofs rest on

`#check_trust` fails unless every declaration outside Lean's own libraries is checked by the kernel
and runs as it is written.
-/
open Lean Elab Command

/-- Lean's three axioms. An unfinished proof, or one by compiled code, adds another. -/
def Trust.standard : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- The reasons not to trust a declaration. -/
def Trust.faults (name : Name) (info : ConstantInfo) : CommandElabM (List String) := do
  let env ← getEnv
  let axioms := (← collectAxioms name).toList.filter (· ∉ standard)
  let flags := [
    (info.isUnsafe, "is unsafe"),
    (info matches .opaqueInfo _, "is opaque"),
    ((Compiler.getImplementedBy? env name).isSome, "runs as other code"),
    (isExtern env name, "runs as foreign code")]
  return axioms.map (s!"rests on the axiom {·}") ++ (flags.filter (·.1)).map (·.2)

elab "#check_trust" : command => do
  let env ← getEnv
  let isOurs (module : Name) := module.getRoot ∉ [`Init, `Std, `Lean, `Trust]
  let imported := (env.header.moduleNames.zip env.header.moduleData).filter (isOurs ·.1)
  let here := env.constants.map₂.toList.map (·.2)
  let mut faults : Array String := #[]
  for info in (imported.flatMap (·.2.constants)).toList ++ here do
    -- Lean derives this twin from a recursive definition itself, to run it without its proofs.
    unless Compiler.isUnsafeRecName? info.name |>.isSome do
      faults := faults ++ (← Trust.faults info.name info).map (s!"{info.name} {·}")
  unless faults.isEmpty do
    throwError "{"\n".intercalate faults.qsort.toList}"
