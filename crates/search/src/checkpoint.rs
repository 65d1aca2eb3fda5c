//! A file that keeps the findings of a job's searches. `docs/formats.md` has its layout.
//!
//! A thread saves it at intervals while the searches go on. Each search is filed under a digest of its
//! whole game and its techniques, so none can be handed another's findings.

use crate::findings::{self, Findings, Solved, Subject};
use crate::techniques::{Technique, Techniques};
use avoider_basics::names::printable;
use avoider_basics::{Error, Result, bail, ensure, limits};
use avoider_boards::board::{Board, Shape};
use avoider_files::atomic::{AtomicFile, Contents};
use avoider_rules::Rulebook;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const FORMAT: &str = "avoider-checkpoint";
const VERSION: u64 = 2;
/// How every such file starts.
const OPENING: &[u8] = br#"{"format":"avoider-checkpoint","version":"#;
/// The searches that are not running have so many words together, which is 256 MiB.
const MOST_IDLE_WORDS: u64 = 1 << 25;
/// Or one part in so many of the memory, if that is less.
const IDLE_SHARE: u64 = 16;
/// A search that ends after so few positions is not worth a place.
const LEAST_KEPT_POSITIONS: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    /// The job, for people.
    about: String,
    job: String,
    /// The digest of each search, and the number of its words.
    searches: Vec<(String, usize)>,
}

/// How a search has ended.
pub enum Ending {
    /// With all that was asked.
    Settled {
        /// The positions that this run took.
        positions: u64,
    },
    /// At a limit.
    Open,
}

/// The findings of one job's searches, and the file that keeps them. Its clones share both.
#[derive(Clone)]
pub struct Checkpoint {
    store: Arc<Store>,
    /// The saving thread ends when the last of these is dropped.
    _alive: Sender<()>,
}

struct Store {
    path: PathBuf,
    about: String,
    job: String,
    memory: u64,
    searches: Mutex<BTreeMap<String, Arc<Findings>>>,
    /// Held while the file is written. It says whether that has been done for the last time.
    is_closed: Mutex<bool>,
}

/// How long a job that has run for this time may go on before its progress is saved again.
pub fn interval(run: Duration) -> Duration {
    (run / 4).clamp(Duration::from_secs(1), Duration::from_secs(60))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn digest(value: &impl Serialize) -> String {
    Sha256::digest(serde_json::to_vec(value).expect("a job is plain data"))
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// All that a search's findings depend on. The names of a listed board and of its elements are not part of it.
pub struct Identity {
    /// The game, and the techniques that are off.
    pub game: (avoider_files::header::Header, Vec<&'static str>),
    has_shrinking_gap: bool,
}

impl Identity {
    /// What its findings are filed under. A game with a shrinking gap has a name of its own, since what is
    /// filed under its bare digest may rest on `twins` or `components`, which do not hold there.
    fn name(&self) -> String {
        if self.has_shrinking_gap { digest(&(&self.game, "gaps")) } else { digest(&self.game) }
    }
}

/// Those two techniques can err only in White's favour.
fn is_blacks_win(solved: &Solved) -> bool {
    solved.entry(Subject::State).is_some_and(|entry| entry.first() == Some(&0))
        || solved
            .entry(Subject::Residual)
            .and_then(<[u64]>::first)
            .is_some_and(|head| head & 1 == 1)
}

/// The identity of a search.
pub fn identity(board: &Board, rulebook: Rulebook, techniques: Techniques) -> Identity {
    let mut game = board.header(FORMAT, rulebook);
    let is_named = matches!(board.shape, Shape::Complete(..));
    game.retain(|key| key != "version" && key != "labels" && (is_named || key != "board"));
    game.sort_keys();
    // The plain search is one search, however many techniques there come to be.
    let all =
        if techniques.has(Technique::Threats) { Technique::ALL } else { &[Technique::Threats] };
    let off = all.iter().filter(|&&technique| !techniques.has(technique));
    Identity {
        game: (game, off.map(|technique| technique.as_str()).collect()),
        has_shrinking_gap: rulebook
            .fixed_order
            .is_some_and(|fixed_order| fixed_order.has_shrinking_gap()),
    }
}

impl Checkpoint {
    /// Opens the file of a job, or starts it. One that is damaged or from another job is refused and left as it is.
    pub fn open(path: &Path, about: &str, job: &impl Serialize, memory: u64) -> Result<Checkpoint> {
        let job = digest(job);
        let searches = read(path, &job, memory).map_err(|cause| cause.at(path.display()))?;
        let store = Arc::new(Store {
            path: path.into(),
            about: about.into(),
            job,
            memory,
            searches: searches.into(),
            is_closed: false.into(),
        });
        // A file that cannot be written is refused before the search.
        AtomicFile::create(path, Contents::Checkpoint)?;
        let (alive, dropped) = mpsc::channel();
        let saved = Arc::clone(&store);
        let started = Instant::now();
        limits::spawn(move || {
            while dropped.recv_timeout(interval(started.elapsed()))
                == Err(RecvTimeoutError::Timeout)
            {
                // A full disk may have room again later, and the last save reports it if not.
                let _ = saved.save(false);
            }
        })?;
        Ok(Checkpoint { store, _alive: alive })
    }

    /// Saves the file for the last time.
    pub fn close(self) -> Result<()> {
        self.store.save(true)
    }

    /// The findings of the search with this [`identity`].
    pub fn findings(&self, identity: &Identity) -> Arc<Findings> {
        let mut searches = locked(&self.store.searches);
        if identity.has_shrinking_gap
            && let Some(doubted) = searches.remove(&digest(&identity.game))
        {
            findings::retain(&mut doubted.words(), is_blacks_win);
            searches.entry(identity.name()).or_insert(doubted);
        }
        let new = || Findings::within(self.store.memory).into();
        Arc::clone(searches.entry(identity.name()).or_insert_with(new))
    }

    /// Runs one search of many, and makes room afterwards. Of one that is settled only the answers are
    /// kept, and not even those if it was quick.
    pub fn lend<T>(
        &self,
        identity: &Identity,
        search: impl FnOnce(Arc<Findings>) -> (T, Ending),
    ) -> T {
        let findings = self.findings(identity);
        let was_empty = findings.words().is_empty();
        let (result, ending) = search(Arc::clone(&findings));
        match ending {
            Ending::Settled { positions } if was_empty && positions < LEAST_KEPT_POSITIONS => {
                locked(&self.store.searches).remove(&identity.name());
            }
            Ending::Settled { .. } => findings::retain(&mut findings.words(), |solved| {
                solved.entry(Subject::State).is_some()
            }),
            Ending::Open => {
                drop(findings);
                self.thin_idle();
            }
        }
        result
    }

    /// Halves the largest of the searches that are not running, until they fit.
    fn thin_idle(&self) {
        let searches = locked(&self.store.searches);
        let most = MOST_IDLE_WORDS.min(self.store.memory / IDLE_SHARE / 8) as usize;
        let idle = || searches.values().filter(|findings| Arc::strong_count(findings) == 1);
        while idle().map(|findings| findings.words().len()).sum::<usize>() > most {
            let largest = idle().max_by_key(|findings| findings.words().len());
            let mut words = largest.expect("some search has the words").words();
            let before = words.len();
            findings::thin(&mut words, before / 2);
            if words.len() == before {
                break;
            }
        }
    }
}

impl Store {
    fn save(&self, is_last: bool) -> Result<()> {
        let mut is_closed = locked(&self.is_closed);
        if std::mem::replace(&mut *is_closed, is_last) {
            *is_closed = true;
            return Ok(());
        }
        let mut body = Vec::new();
        let mut searches = Vec::new();
        for (name, findings) in locked(&self.searches).iter() {
            let words = findings.words();
            body.extend(words.iter().flat_map(|word| word.to_le_bytes()));
            searches.push((name.clone(), words.len()));
        }
        let Store { about, job, .. } = self;
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
            about: about.clone(),
            job: job.clone(),
            searches,
        };
        let line = format!("{}\n", json!(header));
        let sum = Sha256::new().chain_update(&line).chain_update(&body).finalize();
        let mut file = AtomicFile::create(&self.path, Contents::Checkpoint)?;
        file.write(|out| {
            [line.as_bytes(), &body, &sum].iter().try_for_each(|part| out.write_all(part))
        })?;
        file.commit()
    }
}

/// The searches in a file, which need not exist.
fn read(path: &Path, job: &str, memory: u64) -> Result<BTreeMap<String, Arc<Findings>>> {
    ensure!(path.is_file() || !path.exists(), Input, "a checkpoint has to be an ordinary file");
    let size = path.metadata().map_or(0, |about| about.len());
    if size == 0 {
        return Ok(BTreeMap::new());
    }
    let unreadable = |cause: std::io::Error| Error::Input(format!("cannot read: {cause}"));
    let mut file = std::fs::File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    Read::take(&mut file, OPENING.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    ensure!(bytes == OPENING, Input, "this is not a checkpoint, and it was left as it is");
    ensure!(size <= memory / 2, Limit, "reading it needs {} of memory", limits::bytes(2 * size));
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    let (header, mut body) = parse(&bytes)?;
    ensure!(
        header.job == job,
        Input,
        "this checkpoint is from another game or other techniques: {}; repeat those options, or name a new file",
        printable(&header.about)
    );
    let mut searches = BTreeMap::new();
    for (name, count) in header.searches {
        let words = body.split_off(..count).ok_or_else(damaged)?;
        let words = words.iter().copied().map(u64::from_le_bytes).collect();
        searches.insert(name, Findings::resumed(words, memory).into());
    }
    Ok(searches)
}

fn damaged() -> Error {
    Error::Input(
        "this checkpoint is damaged, and was left as it is; name a new file to start again".into(),
    )
}

/// The header and the words, once the sum at the end has been checked.
fn parse(bytes: &[u8]) -> Result<(Header, &[[u8; 8]])> {
    let digits = bytes[OPENING.len()..].iter().take_while(|byte| byte.is_ascii_digit());
    let version = String::from_iter(digits.take(20).map(|&digit| char::from(digit)));
    if version.parse().is_ok_and(|version: u64| version > VERSION) {
        bail!(Input, "version {version} of {FORMAT} needs a newer avoider");
    }
    let (summed, sum) = bytes.split_last_chunk::<32>().ok_or_else(damaged)?;
    let end = summed.iter().position(|&byte| byte == b'\n');
    let end = end.filter(|_| Sha256::digest(summed)[..] == sum[..]).ok_or_else(damaged)?;
    let header = serde_json::from_slice(&summed[..end]).map_err(|_| damaged())?;
    Ok((header, summed[end + 1..].as_chunks().0))
}
