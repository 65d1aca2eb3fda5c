//! Formulas, biases and the paper's arithmetic.

use avoider_basics::Result;
use avoider_basics::rng::Rng;
use avoider_rules::bias::Bias;
use avoider_rules::{Game, Rulebook, Side, paper};

fn bias(text: &str, n: u32) -> Result<[u64; 2]> {
    text.parse::<Bias>()?.at(n, &mut Vec::new())
}

#[test]
fn formulas_are_exact_and_rounded_up() {
    #[rustfmt::skip]
    let cases = [
        ("3", 10, 3), ("2n", 10, 20), ("n/2", 7, 4), ("n^1.5", 100, 1000), ("n^1.5", 10, 32),
        ("0.55n", 100, 55), ("0.59n", 101, 60), ("floor(0.59n)", 101, 59), ("⌊0.59 N⌋", 101, 59),
        ("200 n ln n", 1_000_000, 2_763_102_112), ("200*n*ln(n)", 1_000_000, 2_763_102_112),
        ("200nlnn", 1_000_000, 2_763_102_112), (r"200 n \ln n", 1_000_000, 2_763_102_112),
        ("theorem-1.1", 1_000_000, 2_763_102_112), ("n/ln n", 1000, 145), ("ln^2 n", 1000, 48),
        ("log2(n)", 1024, 10), ("log2 n", 1025, 11), ("log10(n)", 1000, 3), ("sqrt(n)", 49, 7),
        ("2n^(5/4)", 16, 64), ("n**2/4", 6, 9), ("n(n-1)/2 - 2", 6, 13), ("(n-1)/2", 8, 4),
        ("2e3", 5, 2000), ("2^3^2", 5, 512), ("-1^2 + 3", 5, 2), ("n^-1", 5, 1), ("n^(1/3)", 1000, 10),
        ("n^{3/2}", 4, 8), ("1 + ln(1)", 5, 1), ("2^n", 100, u64::MAX),
    ];
    for (text, n, expected) in cases {
        assert_eq!(bias(text, n), Ok([1, expected]), "{text}");
    }
    assert_eq!(bias("2 : 0.59n", 100), Ok([2, 59]));
    assert_eq!(bias("(2:n)", 9), Ok([2, 9]));
    assert_eq!(bias("(n+1):(n-1)", 9), Ok([10, 8]));
}

#[test]
fn unusable_biases_name_their_cause() {
    #[rustfmt::skip]
    let cases = [
        ("0", "at least 1"), ("-2", "at least 1"), ("0:1", "at least 1"), ("n - 100", "at least 1"),
        ("1/0", "divides by zero"), ("ln(0)", "not real"), ("sqrt(-1)", "not real"),
        ("1/2n", "add the brackets"), ("ln 2n", "add brackets"), ("1,5", "without commas"),
        ("1 000", "operator is missing"), ("(n", "never closed"), ("n)", "never opened"),
        ("", "missing"), ("1:2:3", "P:Q"), ("2m", "not understood"), ("9^9^9", "1,000 digits"),
        ("sqrt(2) sqrt(2)", "too close"), ("theorem-12", "`theorem-1.2`"), (&"(".repeat(999), "at most"),
    ];
    for (text, cause) in cases {
        let message = bias(text, 10).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn intervals_agree_with_floating_point_away_from_integers() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let n = 2 + rng.below(10_000_000) as u32;
        let x = f64::from(n);
        for (text, value) in
            [("200 n ln n", 200.0 * x * x.ln()), ("n^1.37/log2(n)", x.powf(1.37) / x.log2())]
        {
            if (value - value.round()).abs() > 1e-3 {
                assert_eq!(bias(text, n), Ok([1, value.ceil() as u64]), "{text} at {n}");
            }
        }
    }
}

#[test]
fn any_text_gives_a_bias_or_a_message() {
    let pieces = [
        "n", "0", "2", "9", ".", "e", "^", "-", "/", "(", ")", "ln", "log2", "sqrt", "⌊", " ", ":",
    ];
    let mut rng = Rng::new(2);
    for _ in 0..20_000 {
        let text: String = (0..1 + rng.below(8)).map(|_| rng.pick(&pieces)).collect();
        assert!(bias(&text, rng.below(4) as u32).map_or(true, |bias| !bias.contains(&0)), "{text}");
    }
}

#[test]
fn the_last_stage_is_that_of_inequality_1() {
    assert_eq!([10_000, 100_000, 1_000_000, 10_000_000].map(paper::last_stage), [3, 4, 4, 5]);
}

#[test]
fn theorem_1_2_has_a_bias_even_where_its_recipe_misses() {
    for n in (3238..3266).chain(7110..7138) {
        let mut notes = Vec::new();
        let b = paper::theorem_1_2_bias(n, &mut notes).unwrap();
        let unit = f64::from(n) * f64::from(n).ln();
        assert!((200.0 * unit..=201.0 * unit).contains(&(b as f64)));
        assert!((u64::from(n) * u64::from(n - 1) / 2 % (b + 1)) as f64 >= unit);
        assert_eq!(
            !notes.is_empty(),
            (3243..=3261).contains(&n) || (7115..=7133).contains(&n),
            "{n}"
        );
    }
    assert!(bias("theorem-1.2", 3).unwrap_err().to_string().contains("no bias for n = 3"));
}

#[test]
fn avoiders_share_is_what_a_strict_game_gives_him() {
    let mut rng = Rng::new(3);
    for _ in 0..2000 {
        let bias = [1 + rng.below(9), 1 + rng.below(9)];
        let first = rng.pick(&[Side::Avoider, Side::Enforcer]);
        let rulebook = Rulebook { first, ..Rulebook::new(Game::default(), bias) };
        let elements = rng.below(30);
        let mut free = elements;
        let mut side = first;
        let mut owned = [0; 2];
        while free > 0 {
            let taken = *rulebook.allowed(side, free).end();
            owned[side as usize] += taken;
            free -= taken;
            side = side.other();
        }
        assert_eq!(rulebook.share_of_p(elements), owned[0]);
    }
}
