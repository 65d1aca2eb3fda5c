//! What the paper's introduction cites, and the standard examples of the field.

use super::claim::{Claim, ClaimEvidence, list};
use super::run::Run;
use avoider_basics::Error;
use avoider_basics::rng::Rng;
use avoider_graphs::graph::pairs;
use avoider_library::{Finding, Game, Result, Rules, Setup, Side, Winner};

/// f⁻, f⁺ and the monotone threshold.
fn thresholds(run: &Run, n: u32, family: &str) -> Result<[u64; 3]> {
    let setup = Setup::new(&format!("K{n}"), family)?;
    let strict = run.solver(&setup).thresholds()?;
    let monotone = run.solver(&setup.clone().rules(Rules::Monotone)).thresholds()?;
    let known = [strict.lower, strict.upper, monotone.upper]
        .map(|bias| bias.least.filter(|_| bias.least == bias.most));
    match known {
        [Some(lower), Some(upper), Some(monotone)] => Ok([lower, upper, monotone]),
        _ => Err(Error::Limit(format!(
            "the thresholds of {family} on K{n} were not found within the limits"
        ))),
    }
}

pub fn claims(run: &mut Run) -> Result<()> {
    let sizes: Vec<u32> = (4..=if run.quick { 7 } else { 9 }).collect();
    let range = format!("n = 4 to {}", sizes[sizes.len() - 1]);
    let table = |family| {
        sizes.iter().map(|&n| Ok((n, thresholds(run, n, family)?))).collect::<Result<Vec<_>>>()
    };
    let connected = table("connected")?;
    let paths = table("P3")?;
    let column = |table: &[(u32, [u64; 3])], at: usize| list(table.iter().map(|(_, row)| row[at]));
    let columns = |table: &[(u32, [u64; 3])]| {
        format!(
            "f⁻ = {}; f⁺ = {}; monotone = {}",
            column(table, 0),
            column(table, 1),
            column(table, 2)
        )
    };

    let holds =
        connected.iter().all(|&(n, [lower, upper, _])| [lower, upper] == [u64::from(n - 1) / 2; 2]);
    let claim =
        "f⁻ = f⁺ = ⌊(n − 1)/2⌋ (the monotone threshold, about n/ln n for large n, is only shown)";
    run.add(Claim::exact("Connectivity", claim, range.clone(), columns(&connected), holds))?;
    let holds = paths.iter().all(|&(n, [_, upper, monotone])| {
        [upper, monotone] == [pairs(n) - 2, pairs(n) - u64::from(n / 2) - 1]
    });
    run.add(Claim::exact(
        "P3 thresholds",
        "f⁺ = C(n,2) − 2, and the monotone threshold is C(n,2) − ⌊n/2⌋ − 1",
        range.clone(),
        columns(&paths),
        holds,
    ))?;
    let failing: Vec<u32> = paths
        .iter()
        .filter(|(_, [lower, upper, monotone])| !(lower..=upper).contains(&monotone))
        .map(|&(n, _)| n)
        .collect();
    let (figure, evidence) = match failing.is_empty() {
        true => ("it holds at each".into(), ClaimEvidence::Exact),
        false => {
            (format!("by exact search it fails at n = {}", list(failing)), ClaimEvidence::Failing)
        }
    };
    run.add(Claim {
        sizes: range,
        ..Claim::new("P3 order", "f⁻ ≤ monotone threshold ≤ f⁺ for large n", &[], figure, evidence)
    })?;

    let sim = |board, rules| {
        run.winner(&Setup::new(board, "triangle")?.game(Game::AvoiderAvoider).rules(rules))
    };
    let winners =
        [sim("K6", Rules::Strict)?, sim("K6", Rules::Monotone)?, sim("K5", Rules::Strict)?];
    let figure = format!("Sim: {}; Sim+: {}; Sim on K5: {}", winners[0], winners[1], winners[2]);
    let claim =
        "the second player wins Sim and Sim+, which are Avoider-Avoider games; K5 is a draw";
    run.add(Claim::exact(
        "Sim",
        claim,
        "n = 6 and 5".into(),
        figure,
        winners == [Winner::Second, Winner::Second, Winner::Draw],
    ))?;

    let pairs = Setup::from_sets(None, [["w", "x"], ["y", "z"]])?;
    let letters = |first| {
        ["1:1", "1:2", "2:2"]
            .into_iter()
            .map(|bias| Ok(&run.winner(&pairs.clone().bias(bias)?.first(first))?.title()[..1]))
            .collect()
    };
    let letters: [Result<String>; 2] = Side::BOTH.map(letters);
    let [first, second] = [letters[0].clone()?, letters[1].clone()?];
    let claim =
        "(1:1), (1:2) and (2:2) go to A, E, A if Avoider starts, and to A, A, E if Enforcer does";
    run.add(Claim::exact(
        "{w,x}, {y,z}",
        claim,
        "4 elements".into(),
        format!("{first} and {second}"),
        first == "AEA" && second == "AAE",
    ))?;
    partial_avoidance(run)
}

fn partial_avoidance(run: &mut Run) -> Result<()> {
    let mut rng = Rng::new(0);
    let games = if run.quick { 300 } else { 3000 };
    let mut decided = 0;
    let mut agreed = 0;
    for _ in 0..games {
        let elements = 8 + 2 * rng.below(4);
        let mut set = |_| Vec::from_iter((0..elements).filter(|_| rng.below(4) > 0));
        let sets: Vec<Vec<u64>> = (0..1 + elements / 4).map(&mut set).collect();
        let setup = Setup::from_sets(Some((0..elements).collect()), sets)?
            .fraction(rng.pick(&["2/3", "3/4", "4/5", "1"]))?;
        if avoider_library::criteria(&setup, &run.limits)?.criteria[0].finding == Finding::Decides {
            decided += 1;
            agreed += usize::from(run.winner(&setup)? == Winner::Avoider);
        }
    }
    let quarter = Setup::from_sets(None, [["a", "b"]])?.fraction("1/4")?;
    let monotone =
        Setup::from_sets(Some(vec![0, 1, 2, 3]), [vec![0, 3], vec![1]])?.rules(Rules::Monotone);
    let outside = [run.winner(&quarter)?, run.winner(&monotone)?];
    let figure = format!(
        "it decided {decided} of {games} random games, and exact search agreed in {agreed}; with a sum below 1, \
         {{a,b}} at t = 1/4 goes to {} and a monotone game to {}",
        outside[0].title(),
        outside[1].title()
    );
    let claim = "Avoider wins if Σ c^(−|F|) < 1, provided that t > 1/2, the game is strict (1:1), and Enforcer moves last";
    run.add(Claim::exact(
        "Partial avoidance",
        claim,
        "8 to 14 elements".into(),
        figure,
        agreed == decided && outside == [Winner::Enforcer; 2],
    ))
}
