import Certify.Positions.Proof
import Certify.Residuals.Proof
/-! The checker, and the theorem that whatever it accepts is true. -/
namespace Certify

/-- The header of a file, and the place after it. A byte-order mark is passed over. -/
def readHeader (file : ByteArray) : Checked (Header × Nat) := do
  let some (fields, stop) := Json.readObject file (if file.extract 0 3 == "\uFEFF".toUTF8 then 3 else 0)
    | reject "this is no proof: it does not start with a whole header"
  pure (← Read.header fields, stop)

def check (file : ByteArray) (start : Nat) (header : Header) :
    Checked (Proof (header.game.Solved header.limit header.moves header.winner header.length)) := do
  let first ← Oracle.ofBoard .P header.game.board
  let second ← match Positions.sameSets header.game.board with
    | .ok ⟨same⟩ => pure (first.cast (same .Q).symm)
    | .error _ => Oracle.ofBoard .Q header.game.board
  let oracles : Oracles header.game := fun | .P => first | .Q => second
  if header.claims = .residuals then Residuals.check file start header oracles else Positions.check file start header oracles

/-- The header of a proof that passes. -/
def certify (file : ByteArray) : Checked Header := do
  let (header, start) ← readHeader file
  let _ ← check file start header
  pure header

theorem certify_sound {file header} (accepted : certify file = .ok header) :
    header.game.Solved header.limit header.moves header.winner header.length := by
  unfold certify at accepted
  cases read : readHeader file with
  | error => simp [read, bind, Except.bind] at accepted
  | ok found =>
    cases checked : check file found.2 found.1 with
    | error => simp [read, checked, bind, Except.bind] at accepted
    | ok proof =>
      obtain rfl : found.1 = header := by simpa [read, checked, bind, Except.bind, pure, Except.pure] using accepted
      exact proof.down
