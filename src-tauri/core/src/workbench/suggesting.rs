//! Suggestions and prompts for an audit, given what its reviewer has done so far.

use std::sync::Arc;

use anyhow::Result;

use super::{RankingCache, Workbench, locked};
use crate::scorecard::Lines;
use crate::store::{AuditId, Sheet};
use crate::suggest::{Analysis, Feedback, Judged, Prompts, Suggestion};

impl Workbench {
    /// The first call for a scope reads the code, and is slow, unless the audit is as it was last left.
    pub fn suggestions(&self, id: AuditId, criterion: &str, top: usize) -> Result<Vec<Suggestion>> {
        let (method, session) = (self.method(), self.session(id)?);
        let inputs = || -> Result<_> {
            let sheet = self.store.audit(id)?.sheet;
            let feedback = feedback(&sheet);
            Ok((
                RankingCache::new(&self.home, &method, session.snapshot()?, &sheet.effective_scope(), &feedback, top),
                feedback,
            ))
        };
        if let Some(kept) = inputs()?.0.read().and_then(|mut rankings| rankings.remove(criterion)) {
            return Ok(kept);
        }
        let analysis = self.analysis(id)?;
        // Read again, since the reviewer may have gone on while the analysis was built.
        let (cache, feedback) = inputs()?;
        let ranked = analysis.rank(criterion, &feedback, top);
        // The other criteria are for later, and must not hold this one up.
        std::thread::spawn(move || cache.fill(&method, &analysis, &feedback));
        Ok(ranked)
    }

    pub fn prompts(&self, id: AuditId) -> Result<Prompts> {
        Ok(self.analysis(id)?.prompts())
    }

    fn analysis(&self, id: AuditId) -> Result<Arc<Analysis>> {
        let session = self.session(id)?;
        // Held while building, so that callers who come meanwhile wait for the one result.
        let mut kept = locked(&session.analysis);
        let scope = self.store.audit(id)?.sheet.effective_scope();
        if let Some((_, analysis)) = kept.as_ref().filter(|(built_for, _)| *built_for == scope) {
            return Ok(analysis.clone());
        }
        let analysis = Arc::new(Analysis::build(session.snapshot()?, self.method().rules(), &scope, &session.closed)?);
        *kept = Some((scope, analysis.clone()));
        Ok(analysis)
    }
}

fn feedback(sheet: &Sheet) -> Feedback {
    let private = sheet.private.iter().flat_map(|note| note.evidence.iter().map(|item| (note.place.clone(), item)));
    let public = sheet.card.evidence().map(|(place, _, item)| (place, item));
    let mut cited = Vec::new();
    for (place, citation) in public.chain(private).filter_map(|(place, item)| Some((place, item.citation()?))) {
        let judged =
            Judged { file: citation.file.clone(), lines: citation.lines, criterion: place.criterion().map(Into::into) };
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
