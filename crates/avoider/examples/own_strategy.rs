//! An Enforcer of one's own, against the paper's `forest` strategy.

use avoider::{Play, Result, Setup, Side, Strategy, Turn};

/// Takes the edges at vertex 0, then those at vertex 1, and so on: just where `forest` builds.
struct FromBelow {
    vertex: u32,
}

impl Strategy for FromBelow {
    fn name(&self) -> &str {
        "from-below"
    }

    fn play(&mut self, turn: &mut Turn) -> Result<()> {
        while turn.needed() > 0 {
            let v = self.vertex;
            let n = turn.n();
            if turn.needed() >= n.into() {
                turn.claim_block(v..v + 1, 0..n)?;
            }
            for u in v + 1..n {
                if turn.needed() == 0 {
                    return Ok(());
                }
                if turn.is_free(v, u) {
                    turn.claim(v, u)?;
                }
            }
            self.vertex += 1;
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let setup = Setup::new("K2000", "cycle")?.bias("2n")?;
    let report = Play::new(&setup).strategy(Side::Enforcer, &mut FromBelow { vertex: 0 }).run()?;
    println!("{} won in {} rounds", report.winner, report.rounds);
    Ok(())
}
