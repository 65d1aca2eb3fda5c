import Trust
/-! Each way round the kernel has to be caught. -/

axiom assumed : False

theorem computed : 10 < 11 := by native_decide

#guard_msgs (drop error, drop warning) in
theorem unfinished : False := sorry

unsafe def other : Nat := 1

@[implemented_by other] def swapped : Nat := 0

partial def endless (n : Nat) : Nat := endless (n + 1)

/--
error: assumed rests on the axiom assumed
computed rests on the axiom computed._native.native_decide.ax_1_1
computed._native.native_decide.ax_1_1 rests on the axiom computed._native.native_decide.ax_1_1
endless is opaque
other is unsafe
swapped runs as other code
unfinished rests on the axiom sorryAx
-/
#guard_msgs in
#check_trust
