import Cubes.Play
/-! # The four claims of `Cubes/Statement.lean` -/
namespace Cubes

theorem hasMove : HasMove := exists_mayTake

theorem almostAcyclic : AlmostAcyclic := fun _ _ _ _ _ hb reached => (reached.good hb).1

theorem acyclic : Acyclic := fun _ _ _ _ hb many reached => reached.forest hb many

theorem acyclicAtSomeBias : AcyclicAtSomeBias := fun n =>
  have ⟨b, least, most, many⟩ := exists_full_last_turn n
  ⟨b, least, most, fun _ reached => reached.forest least many⟩

end Cubes
