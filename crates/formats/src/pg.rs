//! Positional Game Description 1.0: a code word alone on a line, and its content on the lines after it.

use super::text::numbered;
use avoider_basics::bits::{Elements, MAX_SOLVED};
use avoider_basics::names::quoted;
use avoider_basics::{Error, Result, bail, ensure};
use avoider_families::labels::{Label, Labels};
use avoider_families::sets::SetSystem;
use avoider_rules::FixedOrder;
use rustc_hash::FxHashMap;

const CODE_WORDS: &str = "#version #positions #times #blackturns #blackwins #whitewins #blackinitials \
    #whiteinitials #firstmoves";

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

/// The lines under each code word.
struct Sections<'a>(FxHashMap<&'static str, Vec<Line<'a>>>);

/// Distinct names, each with its number.
struct Names<'a> {
    code_word: &'static str,
    names: Vec<&'a str>,
    numbers: FxHashMap<&'a str, u8>,
}

impl<'a> Sections<'a> {
    fn of(text: &'a str) -> Result<Self> {
        let mut sections = FxHashMap::<_, Vec<Line>>::default();
        let mut current = None;
        for (number, line) in numbered(text) {
            let line = line.split_once('%').map_or(line, |(content, _)| content.trim_end());
            if line.is_empty() {
                continue;
            }
            ensure!(
                !line.starts_with("# ") && line.rfind('#').is_none_or(|at| at == 0),
                Input,
                "line {number}: in a .pg file, `#` starts a code word, and `%` a comment"
            );
            if line.starts_with('#') {
                let word = line.split_whitespace().next().unwrap_or(line);
                let Some(known) =
                    CODE_WORDS.split(' ').find(|known| known.eq_ignore_ascii_case(word))
                else {
                    bail!(
                        Input,
                        "line {number}: the code word {} is not in Positional Game Description 1.0, and may change the game",
                        quoted(word)
                    );
                };
                ensure!(word == line, Input, "line {number}: {known} stands alone on its line");
                ensure!(
                    sections.insert(known, Vec::new()).is_none(),
                    Input,
                    "line {number}: {known} is there twice"
                );
                current = Some(known);
            } else {
                let lines = current.and_then(|word| sections.get_mut(word));
                let Some(lines) = lines else {
                    bail!(
                        Input,
                        "line {number}: a .pg file starts with a code word, such as #positions"
                    )
                };
                lines.push((number, line));
            }
        }
        for needed in ["#positions", "#times", "#blackturns", "#blackwins"] {
            ensure!(sections.contains_key(needed), Input, "there is no {needed}");
        }
        Ok(Sections(sections))
    }

    fn lines(&self, code_word: &str) -> &[Line<'a>] {
        self.0.get(code_word).map_or(&[], Vec::as_slice)
    }

    fn names(&self, code_word: &'static str) -> Result<Names<'a>> {
        let mut names = Names { code_word, names: Vec::new(), numbers: FxHashMap::default() };
        for &(number, line) in self.lines(code_word) {
            for name in line.split_whitespace() {
                ensure!(
                    names.names.len() < MAX_SOLVED,
                    Limit,
                    "{code_word} has at most {MAX_SOLVED} names"
                );
                let is_new = names.numbers.insert(name, names.names.len() as u8).is_none();
                ensure!(is_new, Input, "line {number}: {} is in {code_word} twice", quoted(name));
                names.names.push(name);
            }
        }
        Ok(names)
    }
}

impl Names<'_> {
    /// All the names on these lines.
    fn set(&self, lines: &[Line]) -> Result<Elements> {
        let words = lines
            .iter()
            .flat_map(|&(number, line)| line.split_whitespace().map(move |word| (number, word)));
        let unknown = |number, word| {
            Error::Input(format!("line {number}: {} is not in {}", quoted(word), self.code_word))
        };
        words
            .map(|(number, word)| {
                self.numbers.get(word).copied().ok_or_else(|| unknown(number, word))
            })
            .collect()
    }

    /// A set for each line.
    fn sets(&self, lines: &[Line]) -> Result<SetSystem> {
        let sets =
            lines.iter().map(|&line| Ok(self.set(&[line])?.members().map(u32::from).collect()));
        Ok(SetSystem::from_sets(self.names.len() as u32, sets.collect::<Result<Vec<_>>>()?))
    }
}

/// Black's sets with White's as the second, the names of the elements, and the rest of the rules.
pub fn read(text: &str) -> Result<(SetSystem, Labels, FixedOrder)> {
    let sections = Sections::of(text)?;
    if let Some((number, version)) =
        sections.lines("#version").iter().find(|(_, version)| !["1.0", "1"].contains(version))
    {
        bail!(Input, "line {number}: version {} is not read, only 1.0", quoted(version));
    }
    let positions = sections.names("#positions")?;
    let times = sections.names("#times")?;
    let elements = |code_word| positions.set(sections.lines(code_word));
    let stones = [elements("#blackinitials")?, elements("#whiteinitials")?];
    if let Some(both) = (stones[0] & stones[1]).lowest() {
        bail!(
            Input,
            "{} is both Black's and White's at the start",
            quoted(positions.names[usize::from(both)])
        );
    }
    let free = Elements::below(positions.names.len()) - stones[0] - stones[1];
    let first_moves = elements("#firstmoves")?;
    // Files with no restriction leave the list empty.
    ensure!(
        first_moves.is_empty() || first_moves.meets(free),
        Input,
        "none of the #firstmoves is free"
    );
    let fixed_order = FixedOrder {
        times: times.names.len() as u32,
        black_times: times.set(sections.lines("#blackturns"))?,
        stones,
        barred: if first_moves.is_empty() { Elements::EMPTY } else { free - first_moves },
    };
    let mut sets = positions.sets(sections.lines("#blackwins"))?;
    let second = positions.sets(sections.lines("#whitewins"))?;
    let owns_set =
        |sets: &SetSystem, stones: Elements| sets.find_owned(|e| stones.has(e as u8)).is_some();
    ensure!(
        !owns_set(&sets, stones[0]) || !owns_set(&second, stones[1]),
        Input,
        "both players own a set at the start"
    );
    sets.second = Some(second.into());
    Ok((sets, Labels::new(positions.names.into_iter().map(Label::from).collect()), fixed_order))
}
