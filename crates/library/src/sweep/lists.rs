//! The lists that span a grid, as users type them: `K10,K20`, `1n..2n..0.25n`, `0..9`.

use avoider_basics::names::{grouped, quoted};
use avoider_basics::{Error, Result, ensure};
use avoider_boards::board;

/// The most games in a sweep. Each row is held in memory, packed.
pub const MOST_GAMES: usize = 2_000_000;

pub fn check_count(count: usize) -> Result<()> {
    ensure!(count <= MOST_GAMES, Limit, "a sweep has at most {} games", grouped(MOST_GAMES as u64));
    Ok(())
}

fn items(list: &str) -> Result<Vec<&str>> {
    let items =
        Vec::from_iter(list.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()));
    ensure!(!items.is_empty(), Input, "a list needs at least one item");
    Ok(items)
}

/// A number in millionths, and the text behind it. A lone `n` is `1n`.
fn decimal(text: &str) -> Option<(u128, &str)> {
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let (number, unit) =
        if end == 0 && text.starts_with('n') { ("1", text) } else { text.split_at(end) };
    let (whole, part) = number.split_once('.').unwrap_or((number, ""));
    let fits = !number.is_empty() && whole.len() <= 20 && part.len() <= 6;
    let value = fits.then(|| format!("{whole}{part:0<6}").parse().ok())??;
    Some((value, unit.trim_start_matches([' ', '*'])))
}

/// The members of `FROM..TO`, `FROM..TO..STEP` or `FROM..TO..xFACTOR`, both ends included. Any other
/// text is its own only member.
fn members(item: &str) -> Result<Vec<String>> {
    let parts = Vec::from_iter(
        item.split("..").map(|part| part.trim().trim_start_matches(['=', 'K', 'k', '_'])),
    );
    let malformed = || {
        Error::Input(format!(
            "{} is not a range; write one like 1..8, 100..1000..x10 or 1n..2n..0.25n",
            quoted(item)
        ))
    };
    let (from, to, step) = match parts[..] {
        [_] => return Ok(vec![item.into()]),
        [from, to] => (from, to, "1"),
        [from, to, step] => (from, to, step),
        _ => return Err(malformed()),
    };
    let factor = step.strip_prefix(['x', '*']);
    let [Some((from, unit)), Some((to, same)), Some((step, steps))] =
        [from, to, factor.unwrap_or(step)].map(decimal)
    else {
        return Err(malformed());
    };
    let grows = if factor.is_some() {
        from > 0 && step > 1_000_000 && step % 1_000_000 == 0
    } else {
        step > 0
    };
    let is_multiple = unit.is_empty() || unit.starts_with('n') && !unit.contains(['+', '-']);
    if unit != same || !["", unit].contains(&steps) || !grows || !is_multiple {
        return Err(malformed());
    }
    ensure!(from <= to, Input, "the range {} is empty; put the smaller end first", quoted(item));
    let next = |&value: &u128| {
        if factor.is_some() { value.checked_mul(step / 1_000_000) } else { Some(value + step) }
    };
    let values = std::iter::successors(Some(from), next).take_while(|&value| value <= to);
    check_count(values.clone().take(MOST_GAMES + 1).count())?;
    ensure!(
        from == to || values.clone().nth(1).is_some(),
        Input,
        "the first step of {} passes its end; give a smaller one, as in 1n..2n..0.25n",
        quoted(item)
    );
    let show = |value: u128| {
        let digits = format!("{}.{:06}", value / 1_000_000, value % 1_000_000);
        format!("{}{unit}", digits.trim_end_matches('0').trim_end_matches('.'))
    };
    Ok(values.map(show).collect())
}

fn expand<T>(list: &str, mut read: impl FnMut(&str, &str) -> Result<T>) -> Result<Vec<T>> {
    let mut values = Vec::new();
    for item in items(list)? {
        // A bias may have a range on either side of its colon.
        let (fronts, range) = match item.split_once(':').filter(|_| item.contains("..")) {
            Some((front, range)) => {
                (Vec::from_iter(members(front)?.into_iter().map(|p| p + ":")), range)
            }
            None => (vec![String::new()], item),
        };
        let members = members(range)?;
        check_count(fronts.len().saturating_mul(members.len()))?;
        for (front, member) in
            fronts.iter().flat_map(|front| members.iter().map(move |member| (front, member)))
        {
            values.push(read(front, member)?);
        }
        check_count(values.len())?;
    }
    Ok(values)
}

/// Numbers of vertices.
pub fn sizes(list: &str) -> Result<Vec<u32>> {
    let items = items(list)?;
    let named = items.iter().filter(|item| item.starts_with(['K', 'k'])).count();
    ensure!(
        (named == 0 || named == items.len())
            && !items.iter().skip(1).any(|item| item.starts_with("00")),
        Input,
        "{} is not a list of complete graphs; write each as in K3,K4,K1000, with no commas in a number",
        quoted(list)
    );
    expand(list, |front, size| {
        board::complete(&format!("K{front}{}", size.trim_start_matches(['K', 'k'])))
    })
}

pub fn biases(list: &str) -> Result<Vec<String>> {
    expand(list, |p, q| Ok(format!("{p}{q}")))
}

/// Whole numbers, each of which is a `what`.
pub fn numbers<T: std::str::FromStr>(list: &str, what: &str) -> Result<Vec<T>> {
    expand(list, |front, number| {
        let number = format!("{front}{number}");
        number.parse().map_err(|_| {
            Error::Input(format!("a {what} is a whole number from 0, not {}", quoted(&number)))
        })
    })
}

/// Names of strategies. A comma also separates one strategy's parameters.
pub fn strategies(list: &str) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for item in items(list)? {
        let head = item.split(':').next().unwrap_or(item);
        match names.last_mut() {
            Some(last)
                if last.contains(':') && (head.contains('=') || head.parse::<f64>().is_ok()) =>
            {
                *last += &format!(",{item}")
            }
            _ => names.push(item.into()),
        }
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_ranges_are_spelt_out() {
        assert_eq!(sizes("K4..K6, k10..k1000..x10,K_7").unwrap(), [4, 5, 6, 10, 100, 1000, 7]);
        assert_eq!(sizes("100,200..400..100").unwrap(), [100, 200, 300, 400]);
        assert_eq!(
            biases("n..1.3n..0.1, 2:1..2,n ln n").unwrap(),
            ["1n", "1.1n", "1.2n", "1.3n", "2:1", "2:2", "n ln n"]
        );
        assert_eq!(biases("1..2:3..4").unwrap(), ["1:3", "1:4", "2:3", "2:4"]);
        assert_eq!(
            numbers::<u64>("0..2,18446744073709551615", "seed").unwrap(),
            [0, 1, 2, u64::MAX]
        );
        assert_eq!(
            strategies("non-planarity:k=6,split=0.2,girth:k=5,trap").unwrap(),
            ["non-planarity:k=6,split=0.2", "girth:k=5", "trap"]
        );
    }

    #[test]
    fn doubtful_lists_are_refused() {
        for list in [
            "K3,4",
            "1,000",
            "K5..K3",
            "K1..K9..0",
            "K0..K9..x2",
            "K1..K2..0.5",
            "",
            "K1..K999999999",
        ] {
            assert!(sizes(list).is_err(), "{list}");
        }
        for list in ["1..n", "n+1..2n+1", "1..2..3..4", "n/2..n", "1e1..2e1", "0.5n..n"] {
            assert!(biases(list).is_err(), "{list}");
        }
    }
}
