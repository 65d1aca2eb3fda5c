//! The numbers in the name of a board.

use avoider_basics::names::{grouped, quoted};
use avoider_basics::{Error, Result, ensure};

/// The whole numbers between commas.
pub fn numbers(text: &str) -> Result<Vec<u32>> {
    let number = |word: &str| {
        let digits = word.trim().trim_matches(['_', '{', '}']);
        ensure!(
            !digits.starts_with('0') || digits == "0",
            Input,
            "a number has no commas and no leading 0, as in K1000000"
        );
        ensure!(
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()),
            Input,
            "{} is no whole number",
            quoted(word)
        );
        Ok(digits.parse().unwrap_or(u32::MAX))
    };
    text.split(',').map(number).collect()
}

/// The same, if there are so many.
pub fn exactly<const COUNT: usize>(text: &str) -> Result<[u32; COUNT]> {
    numbers(text)?.try_into().map_err(|_| {
        Error::Input(format!("it takes {}", avoider_basics::names::counted(COUNT as u64, "number")))
    })
}

/// The rows and the columns of `4x5`, or of `4` for a square.
pub fn sides(text: &str) -> Result<[u32; 2]> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let sides = [exactly::<1>(rows)?[0], exactly::<1>(columns)?[0]];
    ensure!(!sides.contains(&0), Input, "it has no cells");
    check_size(u64::from(sides[0]) * u64::from(sides[1]))?;
    Ok(sides)
}

pub fn check_size(count: u64) -> Result<()> {
    let most = avoider_basics::room::MAX_LISTED as u64;
    ensure!(
        count <= most,
        Limit,
        "a board that is not K_n has at most {} vertices, edges or elements",
        grouped(most)
    );
    Ok(())
}
