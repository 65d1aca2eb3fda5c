//! Writes the winner's strategy as a graph of positions. `docs/proofs.md` defines the format.
//!
//! The search only guides this: each position is justified afresh by a rule that the checker knows.

use crate::contraction::{self, Multigraph, Roots};
use crate::depth_first;
use crate::hypergraph::Hypergraph;
use crate::oracle::Edges;
use crate::position::{Goal, Provable, Refutation, Round, Statement};
use crate::search::{Answer, Moves, Search, Shared};
use avoider_basics::Error;
use avoider_basics::bits::Bits;
use avoider_basics::limits::bytes;
use avoider_files::atomic::AtomicFile;
use avoider_rules::state::State;
use avoider_rules::{Game, Move, Side};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// What is kept of a claim costs this at worst, while the map is doubling.
const BYTES_PER_POSITION: u64 = 200;

/// An earlier claim's number, and the permutation that leads to it.
type Link = (u32, Vec<u8>);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One line of a proof.
#[derive(Default, Serialize)]
struct Claim {
    own: String,
    rest: String,
    mover: Side,
    quota: u32,
    #[serde(skip_serializing_if = "is_default")]
    then: u32,
    #[serde(skip_serializing_if = "is_default")]
    need: u32,
    #[serde(skip_serializing_if = "is_default")]
    flag: bool,
    #[serde(skip_serializing_if = "is_default")]
    rounds: Option<u32>,
    value: bool,
    rule: &'static str,
    #[serde(skip_serializing_if = "is_default")]
    picks: Vec<Option<u8>>,
    #[serde(skip_serializing_if = "is_default")]
    after: Option<Link>,
    #[serde(skip_serializing_if = "is_default")]
    steps: Vec<(Option<u8>, u32, Vec<u8>)>,
    #[serde(skip_serializing_if = "is_default")]
    answers: Vec<(String, String, u32, Vec<u8>)>,
}

impl Claim {
    fn new<const N: usize>(statement: Statement<N>, value: bool) -> Claim {
        Claim {
            own: format!("{:x}", statement.own),
            rest: format!("{:x}", statement.rest),
            mover: statement.phase.mover,
            quota: statement.phase.quota,
            then: statement.then,
            need: statement.need,
            flag: statement.flag,
            rounds: statement.rounds.left(),
            value,
            ..Claim::default()
        }
    }
}

struct Prover<'a, 'b, P, const N: usize> {
    search: &'a mut Search<'b, N>,
    file: &'a mut AtomicFile,
    /// The board, if links contract.
    contracted: Option<&'b Edges<N>>,
    /// Each claim's number, by its position in a normal form and the family's mark.
    written: FxHashMap<(P, bool), u32>,
    /// If links contract, the roots of each claim's components.
    roots: Vec<Roots>,
}

/// The board, if the links of a proof go by contraction and not by symmetry.
pub fn contracted<'a, const N: usize>(
    hypergraph: &'a Hypergraph<N>,
    shared: &Shared<N>,
) -> Option<&'a Edges<N>> {
    let edges = hypergraph.contractible(shared.driver.techniques)?;
    let applies = matches!(shared.rulebook.game, Game::AvoiderEnforcer | Game::MakerBreaker);
    let fits = contraction::multigraph(edges, Bits::EMPTY, hypergraph.elements).is_some();
    (applies && fits).then_some(edges)
}

/// Proves the value of each state for each goal, and counts the claims written.
pub fn write<P: Provable<N>, const N: usize>(
    search: &mut Search<N>,
    states: &[State],
    goals: &[Goal],
    file: &mut AtomicFile,
) -> Answer<u64> {
    let contracted = contracted(search.sets.hypergraph, search.shared);
    let mut prover = Prover::<P, N> {
        search,
        file,
        contracted,
        written: FxHashMap::default(),
        roots: Vec::new(),
    };
    let mut roots = Vec::new();
    for &state in states {
        for &goal in goals {
            let position = P::of(prover.search, state, goal);
            let value = depth_first::value(prover.search, position)?;
            roots.push(prover.prove(position, value)?);
        }
    }
    let positions = prover.written.len() as u64;
    file.json_line(&serde_json::json!({ "roots": roots, "positions": positions }))?;
    Ok(positions)
}

impl<P: Provable<N>, const N: usize> Prover<'_, '_, P, N> {
    /// Writes the position after all that it rests on. A leaf needs no line.
    fn prove(&mut self, position: P, value: bool) -> Answer<Option<Link>> {
        if position.is_leaf(self.search) {
            return Ok(None);
        }
        self.search.step()?;
        let link = match self.contracted {
            Some(edges) => self.by_contraction(edges, position, value)?,
            None => self.by_symmetry(position, value)?,
        };
        Ok(Some(link))
    }

    /// The claim is about the position's normal form.
    fn by_symmetry(&mut self, position: P, value: bool) -> Answer<Link> {
        let symmetry = &self.search.sets.hypergraph.symmetry;
        let Statement { own, rest, .. } = position.statement();
        let (normal, permutation) = symmetry.normal_by_permutation([own, rest]);
        let key = (position.with_sets(normal), false);
        let number = match self.written.get(&key) {
            Some(&number) => number,
            None => self.write_claim(key, key.0, value)?,
        };
        Ok((number, permutation))
    }

    /// The claim is about the first position that had this multigraph.
    fn by_contraction(&mut self, edges: &Edges<N>, position: P, value: bool) -> Answer<Link> {
        let Statement { own, rest, .. } = position.statement();
        let Multigraph { sets, roots } =
            contraction::multigraph(edges, own, rest).expect("that of the whole board fits");
        let key = (position.with_sets(sets), self.search.representative(own, rest).1);
        if let Some(&number) = self.written.get(&key) {
            return Ok((number, roots.onto(&self.roots[number as usize], edges.stars.len())));
        }
        let number = self.write_claim(key, position, value)?;
        self.roots.push(roots);
        Ok((number, Vec::new()))
    }

    fn write_claim(&mut self, key: (P, bool), position: P, value: bool) -> Answer<u32> {
        let claim = self.justify(position, value)?;
        self.file.json_line(&self.search.trusted(claim)?)?;
        let number = self.next_number()?;
        self.written.insert(key, number);
        Ok(number)
    }

    /// The table has a third of the memory, and the proof may take half.
    fn next_number(&self) -> Result<u32, Error> {
        let memory = self.search.shared.driver.watch.memory();
        let fits = self.written.len() as u64 * BYTES_PER_POSITION <= memory / 2;
        let number = u32::try_from(self.written.len()).ok().filter(|_| fits);
        number.ok_or_else(|| {
            Error::Limit(format!("the proof outgrew the memory limit of {}", bytes(memory)))
        })
    }

    fn justify(&mut self, position: P, value: bool) -> Answer<Claim> {
        let mut claim = Claim::new(position.statement(), value);
        if let Some(certificate) = position.certificate(self.search) {
            let (rule, picks) = certificate.rule();
            return Ok(Claim { rule, picks: picks.members().map(Some).collect(), ..claim });
        }
        let frame = self.search.sets.frame;
        position.narrow(self.search);
        if position.is_bounded(self.search) {
            self.search.sets.frame = frame;
            return Ok(Claim { rule: "potential", ..claim });
        } else if let Some(Round { offer, answers }) = position.round(self.search, value)? {
            self.search.sets.frame = frame;
            claim.rule = if offer.is_some() { "offer" } else { "each" };
            claim.picks = offer.unwrap_or_default().members().map(Some).collect();
            for (kept, offer, child) in answers {
                let link = self.prove(child, value)?;
                claim.answers.extend(link.map(|(number, images)| {
                    (format!("{kept:x}"), format!("{offer:x}"), number, images)
                }));
            }
            return Ok(claim);
        }
        let mut parent = position;
        let mut replied = None;
        let mut moves = Moves::new();
        if value == (position.mover() == Side::P) {
            let candidates = position.candidates(self.search)?;
            let step = depth_first::winning_move(self.search, position, &candidates)?;
            moves.push(self.search.trusted(step)?.expect("the winner has a winning move"));
            claim.rule = "move";
            claim.picks = vec![moves[0].element()];
        } else {
            match position.refutation(self.search)? {
                Refutation::Count => claim.rule = "count",
                Refutation::Each(restricted, each) => {
                    claim.rule = "each";
                    parent = restricted;
                    moves = each;
                }
                Refutation::Reply { turn, after } => {
                    claim.rule = "reply";
                    claim.picks = turn.members().map(Some).collect();
                    replied = Some(after);
                    moves.extend(turn.members().map(Move::Take));
                }
            }
        }
        // The children are relabelled, so the sets that were live here are of no use to them.
        self.search.sets.frame = frame;

        if let Some(after) = replied {
            claim.after = self.prove(after, value)?;
        }
        for step in moves {
            let child = parent.child(self.search, step);
            if let Some((number, permutation)) = self.prove(child, value)? {
                claim.steps.push((step.element(), number, permutation));
            }
        }
        Ok(claim)
    }
}
