//! Where a job keeps its progress.

use crate::{Limits, Result, Setup};
use avoider_basics::ensure;
use avoider_families::Family;
use avoider_search::checkpoint::Checkpoint;
use avoider_solver::Options;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// A checkpoint of the job's own, or that of a larger job which it is part of.
#[derive(Clone)]
pub enum Checkpointing {
    /// In this file.
    Own(PathBuf),
    /// With the larger job.
    Shared(Checkpoint),
}

impl Checkpointing {
    /// The checkpoint for a search in this game. `job` gives what its own file is about, in words and exactly.
    pub fn open<Job: Serialize>(
        &self,
        setup: &Setup,
        options: Options,
        limits: &Limits,
        job: impl FnOnce() -> (String, Job),
    ) -> Result<Checkpoint> {
        check_family(setup.board.family())?;
        options.check_table()?;
        match self {
            Checkpointing::Shared(checkpoint) => Ok(checkpoint.clone()),
            Checkpointing::Own(path) => {
                let (about, job) = job();
                Checkpoint::open(path, &about, &job, limits.start().memory())
            }
        }
    }

    /// The job's own file.
    pub fn path(&self) -> Option<&Path> {
        if let Checkpointing::Own(path) = self { Some(path) } else { None }
    }

    /// Saves a file of the job's own. It gives a note for the reader if that fails, or if the job is to go on.
    pub fn close(
        &self,
        checkpoint: Checkpoint,
        is_complete: bool,
    ) -> Result<Option<String>, String> {
        let Checkpointing::Own(path) = self else { return Ok(None) };
        checkpoint.close().map_err(|cause| format!("the checkpoint was not saved: {cause}"))?;
        Ok((!is_complete).then(|| resumable(path)))
    }
}

/// Refuses a family that a checkpoint could not know again.
pub fn check_family(family: Option<&Family>) -> Result<()> {
    ensure!(
        !matches!(family, Some(Family::Predicate(_))),
        Input,
        "a checkpoint cannot tell whether a test of your own has changed; give the losing sets as a list instead"
    );
    Ok(())
}

/// The note on a job that stopped at a limit.
pub fn resumable(path: &Path) -> String {
    format!(
        "the progress is saved in {}, and the same command goes on from there",
        avoider_basics::names::printable(&path.display().to_string())
    )
}
