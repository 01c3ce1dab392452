//! The assistant over many audits in turn, under one limit on tokens.

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::{AssistEnd, AssistEnding, AssistLimits, AssistProgress, AssistRequest, Assistant};
use crate::cancel::{Cancel, Cancelled};
use crate::library::{BatchEnding, BatchProgress, Failure, Library};
use crate::store::AuditId;
use crate::wording::counted;

#[derive(Debug, Clone, Serialize, TS)]
#[non_exhaustive]
pub struct AssistedMany {
    pub ending: BatchEnding,
    /// What to resume. Those that failed come last, so that they cannot use up the tokens of the rest again.
    pub unfinished: Vec<AuditId>,
    pub tokens: usize,
    pub proposals: usize,
    pub is_out_of_tokens: bool,
}

/// What the work on many audits tells as it goes.
#[non_exhaustive]
pub enum AssistNews<'a> {
    OfAll(BatchProgress),
    Working(AuditId, &'a AssistProgress),
    Ended(AuditId, &'a AssistEnding),
    CouldNotStart(AuditId, &'a Failure),
}

impl Assistant {
    /// The limit on steps is for each audit. An audit that a stop or the limit on tokens cuts short is left. Its
    /// conversation goes on if a later request says to resume, and so does that of an audit that failed.
    pub fn assist_many(
        &self,
        library: &Library,
        ids: &[AuditId],
        request: &AssistRequest,
        limits: AssistLimits,
        cancel: &Cancel,
        mut hear: impl FnMut(AssistNews<'_>),
    ) -> Result<AssistedMany> {
        self.check_ready(library)?;
        let (mut ending, mut tokens, mut proposals) = (BatchEnding::of(ids), 0, 0);
        for &id in ids {
            if cancel.check().is_err() || tokens >= limits.tokens {
                break;
            }
            let so_far = ending.progress();
            hear(AssistNews::OfAll(so_far.clone()));
            let outcome = library.attempt(id, || {
                let tell = |now: &AssistProgress| {
                    let (made, spent) =
                        (counted(proposals + now.proposals, "proposal"), counted(tokens + now.tokens, "token"));
                    let detail = format!("{made}, {spent}. {}", now.notice.as_ref().unwrap_or(&now.activity));
                    hear(AssistNews::OfAll(BatchProgress { detail, ..so_far }));
                    hear(AssistNews::Working(id, now));
                };
                let remaining = AssistLimits { tokens: limits.tokens - tokens, ..limits };
                let run = self.assist(library, id, request, remaining, cancel, tell);
                let run = run.inspect_err(|error| hear(AssistNews::CouldNotStart(id, &Failure::of(error))))?;
                hear(AssistNews::Ended(id, &run));
                tokens += run.progress.tokens;
                proposals += run.progress.proposals;
                if run.end == AssistEnd::Stopped || (run.end == AssistEnd::Limit && tokens >= limits.tokens) {
                    return Err(Cancelled.into());
                }
                run.failure.map_or(Ok(()), |failure| Err(failure.into()))
            });
            ending.record(id, outcome.map_err(Failure::from));
        }
        let is_out_of_tokens = tokens >= limits.tokens && !ending.left.is_empty();
        let unfinished = ending.left.iter().chain(ending.failed.iter().map(|(id, _)| id)).copied().collect();
        Ok(AssistedMany { ending, unfinished, tokens, proposals, is_out_of_tokens })
    }
}
