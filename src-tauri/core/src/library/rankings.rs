//! The last suggestions for a commit, kept on disk so that reopening shows them at once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::method::Method;
use crate::fingerprint::fingerprint;
use crate::snapshot::Snapshot;
use crate::suggest::{Analysis, Feedback, Suggestion};

/// By criterion.
pub type Rankings = BTreeMap<String, Vec<Suggestion>>;

/// One file for each commit and scope. It is only a cache: a failure to read or write it is no error.
pub struct RankingCache {
    path: PathBuf,
    /// Everything else that the rankings depend on.
    inputs: String,
    top: usize,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    inputs: String,
    rankings: Rankings,
}

impl RankingCache {
    pub fn new(
        home: &Path,
        method: &Method,
        snapshot: &Snapshot,
        scope: &[String],
        feedback: &Feedback,
        top: usize,
    ) -> Self {
        // The program's own time stamp stands for its code and its built-in rules.
        let program = std::env::current_exe().and_then(std::fs::metadata).and_then(|found| found.modified()).ok();
        // A fetch into a partial clone brings files that could not be read before.
        let clone = (snapshot.repository().root(), snapshot.repository().last_fetched());
        let inputs = format!("{program:?} {clone:?} {:?} {feedback:?} {top}", method.files_fingerprint);
        let name = format!("{}-{}.json", snapshot.commit().id, fingerprint(&scope.join("\n")));
        Self { path: home.join("cache").join(name), inputs: fingerprint(&inputs), top }
    }

    pub fn read(&self) -> Option<Rankings> {
        let kept: Kept = serde_json::from_slice(&std::fs::read(&self.path).ok()?).ok()?;
        (kept.inputs == self.inputs).then_some(kept.rankings)
    }

    /// Ranks every criterion, and keeps the result.
    pub fn fill(&self, method: &Method, analysis: &Analysis, feedback: &Feedback) -> Rankings {
        let ranked = method
            .rubric
            .criteria
            .par_iter()
            .map(|spec| (spec.id.clone(), analysis.rank(&spec.id, feedback, self.top)));
        let kept = Kept { inputs: self.inputs.clone(), rankings: ranked.collect() };
        let _ = self.write(&kept);
        kept.rankings
    }

    /// Not synced, since a file that a crash has cut short simply does not read.
    fn write(&self, kept: &Kept) -> std::io::Result<()> {
        std::fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
        std::fs::write(&self.path, serde_json::to_vec(kept)?)
    }
}
