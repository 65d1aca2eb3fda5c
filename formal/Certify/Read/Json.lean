/-! JSON, as far as proofs use it. -/
namespace Certify

inductive Json
  | null
  | bool (value : Bool)
  | number (value : Nat)
  /-- A number with a sign or a point, which only a label may be. -/
  | otherNumber
  | text (value : String)
  | list (items : List Json)
  | object (fields : List (String × Json))

namespace Json

/-- A parser is given a place in the file, and gives the place after what it has read. -/
abbrev Parser (α : Type) := Nat → Option (α × Nat)

@[inline] def byteAt (file : ByteArray) (place : Nat) : UInt8 := if h : place < file.size then file[place] else 0

/-- The first place from here on whose byte fails a test. -/
@[specialize] def skip (file : ByteArray) (test : UInt8 → Bool) (place : Nat) : Nat :=
  if h : place < file.size then if test file[place] then skip file test (place + 1) else place else place

def skipSpace (file : ByteArray) : Nat → Nat := skip file fun byte => byte == 32 || byte == 10 || byte == 13 || byte == 9

@[inline] def isDigit (byte : UInt8) : Bool := byte - 48 < 10

def digits (file : ByteArray) (stop place value : Nat) : Nat :=
  if place < stop then digits file stop (place + 1) (10 * value + (byteAt file place - 48).toNat) else value

def readNumber (file : ByteArray) : Parser Json := fun place =>
  let stop := skip file isDigit place
  let further := skip file (fun byte => isDigit byte || byte == 43 || byte == 45 || byte == 46 || byte ||| 32 == 101) stop
  if further = place ∨ place + 40 < further then none
  else some (if stop = further then number (digits file stop place 0) else otherNumber, further)

/-- From after the opening quote. Only `\"`, `\\` and `\/` are undone. Any other escape spoils the text with
a `#`, so that it is the name of nothing. -/
def readText (file : ByteArray) (bytes : ByteArray) : Nat → Parser String
  | 0, _ => none
  | fuel + 1, place =>
    let stop := skip file (fun byte => byte != 34 && byte != 92 && 32 ≤ byte) place
    let bytes := if bytes.isEmpty then file.extract place stop else bytes ++ file.extract place stop
    match byteAt file stop with
    | 34 => (String.fromUTF8? bytes).map (·, stop + 1)
    | 92 =>
      let escaped := byteAt file (stop + 1)
      readText file (bytes.push (if escaped == 34 || escaped == 92 || escaped == 47 then escaped else 35)) fuel (stop + 2)
    | _ => none

/-- Items with commas between them, up to the closing bracket. -/
@[specialize] def readItems {α} (file : ByteArray) (item : Parser α) (close : UInt8) (before : List α) : Nat → Parser (List α)
  | 0, _ => none
  | fuel + 1, place => do
    let place := skipSpace file place
    if before.isEmpty && byteAt file place == close then return ([], place + 1)
    let (one, place) ← item place
    let place := skipSpace file place
    if byteAt file place == 44 then readItems file item close (one :: before) fuel (place + 1)
    else if byteAt file place == close then some ((one :: before).reverse, place + 1)
    else none

def readWord (file word : ByteArray) (value : Json) : Parser Json := fun place =>
  if word.size.all fun i _ => byteAt file (place + i) == word[i] then some (value, place + word.size) else none

/-- One value, nested at most so deep. -/
def read (file : ByteArray) : Nat → Parser Json
  | 0, _ => none
  | depth + 1, place =>
    let place := skipSpace file place
    match byteAt file place with
    | 34 => do let (value, place) ← readText file .empty file.size (place + 1); some (text value, place)
    | 91 => do let (items, place) ← readItems file (read file depth) 93 [] file.size (place + 1); some (list items, place)
    | 123 => do
      let field : Parser (String × Json) := fun place => do
        guard (byteAt file place == 34)
        let (key, place) ← readText file .empty file.size (place + 1)
        let place := skipSpace file place
        guard (byteAt file place == 58)
        let (value, place) ← read file depth (place + 1)
        some ((key, value), place)
      let (fields, place) ← readItems file field 125 [] file.size (place + 1)
      some (object fields, place)
    | 110 => readWord file "null".toUTF8 null place
    | 116 => readWord file "true".toUTF8 (bool true) place
    | 102 => readWord file "false".toUTF8 (bool false) place
    | _ => readNumber file place

abbrev Fields := List (String × Json)

def readObject (file : ByteArray) : Parser Fields := fun place => match read file 64 place with
  | some (object fields, place) => some (fields, place)
  | _ => none

def toNat : Json → Option Nat | number value => value | _ => none
def toText : Json → Option String | text value => value | _ => none
def toBool : Json → Option Bool | bool value => value | _ => none

/-- An element or a vertex. -/
def toElement (json : Json) : Option Nat := json.toNat.filter (· < 256)

@[specialize] def toList {α} (item : Json → Option α) : Json → Option (List α)
  | list items => items.mapM item
  | _ => none

@[inline] def toPair {α} (item : Json → Option α) : Json → Option (α × α)
  | list [first, second] => do some (← item first, ← item second)
  | _ => none

@[inline] def orNull {α} (value : Json → Option α) : Json → Option (Option α)
  | null => some none
  | json => (value json).map some
