//! Suggestions and hints for an audit, given what its reviewer has done so far.

use std::sync::Arc;

use anyhow::Result;

use super::handle::AuditHandle;
use super::rankings::RankingCache;
use crate::audit::Sheet;
use crate::cancel::Cancel;
use crate::scorecard::Lines;
use crate::suggest::{Analysis, Feedback, Judged, Prompts, Suggestion};

/// A longer list is asked for only now and then, and must not push the usual one out of the cache.
const LONGEST_KEPT: usize = 100;

impl AuditHandle<'_> {
    /// The first call for a scope reads the code, and is slow, unless the audit is as it was last left.
    pub fn suggestions(self, criterion: &str, top: usize, cancel: &Cancel) -> Result<Vec<Suggestion>> {
        let (method, snapshot) = (self.library.method(), self.snapshot()?);
        let inputs = || -> Result<_> {
            let sheet = self.document()?.audit.sheet;
            let feedback = feedback(&sheet);
            let cache =
                RankingCache::new(&self.library.home, &method, &snapshot, &sheet.effective_scope(), &feedback, top);
            Ok((cache, feedback))
        };
        if let Some(kept) = inputs()?.0.read().and_then(|mut rankings| rankings.remove(criterion)) {
            return Ok(kept);
        }
        let analysis = self.analysis(cancel)?;
        // Read again, since the reviewer may have gone on while the analysis was built.
        let (cache, feedback) = inputs()?;
        let ranked = analysis.rank(criterion, &feedback, top);
        // The other criteria are for later, and must not hold this one up.
        if top <= LONGEST_KEPT {
            std::thread::spawn(move || cache.fill(&method, &analysis, &feedback));
        }
        Ok(ranked)
    }

    /// For a reader who may know only `sheet`, and whose ranking must not tell of anything else.
    pub(crate) fn suggestions_given(
        self,
        sheet: &Sheet,
        criterion: &str,
        top: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Suggestion>> {
        Ok(self.analysis(cancel)?.rank(criterion, &feedback(sheet), top))
    }

    pub fn hints(self, cancel: &Cancel) -> Result<Prompts> {
        self.analysis(cancel)?.counted_prompts(&*self.snapshot()?, cancel)
    }

    fn analysis(self, cancel: &Cancel) -> Result<Arc<Analysis>> {
        let code = self.code()?;
        // Held while building, so that callers who come meanwhile wait for the one result.
        let mut analyses = code.analyses.lock();
        let scope = self.document()?.audit.sheet.effective_scope();
        let build = || Analysis::build(&code.snapshot, self.library.method().rules(), &scope, cancel).map(Arc::new);
        Ok(analyses.try_get_or_insert(scope.clone(), build)?.clone())
    }
}

fn feedback(sheet: &Sheet) -> Feedback {
    let private = sheet.private.iter().flat_map(|note| note.evidence.iter().map(|item| (note.place.clone(), item)));
    let public = sheet.card.evidence().map(|(place, _, item)| (place, item));
    let mut cited = Vec::new();
    for (place, citation) in public.chain(private).filter_map(|(place, item)| Some((place, item.citation()?))) {
        let judged = Judged {
            file: citation.path().into(),
            lines: citation.lines,
            criterion: place.criterion().map(Into::into),
        };
        if !cited.contains(&judged) {
            cited.push(judged);
        }
    }
    let dismissed = sheet.dismissed.iter().map(|dismissal| Judged {
        file: dismissal.file.clone(),
        lines: Lines::single(dismissal.line),
        criterion: Some(dismissal.criterion.clone()),
    });
    Feedback { cited, dismissed: dismissed.collect() }
}
