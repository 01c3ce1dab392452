//! The assistant over many audits in turn, under one limit on tokens.

use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use super::{AssistEnd, AssistLimits, AssistProgress, AssistRequest, Assistant};
use crate::cancel::Cancel;
use crate::library::{BatchEnding, BatchProgress, Failure, Library};
use crate::store::AuditId;
use crate::wording::counted;

#[derive(Debug, Clone, Serialize, TS)]
pub struct AssistedMany {
    ending: BatchEnding,
    tokens: usize,
    proposals: usize,
    is_out_of_tokens: bool,
}

impl Assistant {
    /// The limit on steps is for each audit. An audit that a stop or the limit on tokens cuts short is left, and its
    /// conversation goes on if the request says to resume.
    pub fn assist_many(
        &self,
        library: &Library,
        ids: &[AuditId],
        request: &AssistRequest,
        limits: AssistLimits,
        cancel: &Cancel,
        mut progress: impl FnMut(BatchProgress),
    ) -> Result<AssistedMany> {
        self.check_ready(library)?;
        let (mut ending, mut tokens, mut proposals) = (BatchEnding::of(ids), 0, 0);
        for &id in ids {
            if cancel.check().is_err() || tokens >= limits.tokens {
                break;
            }
            let so_far = ending.progress();
            progress(so_far.clone());
            let tell = |now: &AssistProgress| {
                let (made, spent) =
                    (counted(proposals + now.proposals, "proposal"), counted(tokens + now.tokens, "token"));
                let detail = format!("{made}, {spent}. {}", now.notice.as_ref().unwrap_or(&now.activity));
                progress(BatchProgress { detail, ..so_far });
            };
            let remaining = AssistLimits { tokens: limits.tokens - tokens, ..limits };
            let outcome = match self.assist(library, id, request, remaining, cancel, tell) {
                Ok(run) => {
                    tokens += run.progress.tokens;
                    proposals += run.progress.proposals;
                    if run.end == AssistEnd::Stopped || (run.end == AssistEnd::Limit && tokens >= limits.tokens) {
                        break;
                    }
                    run.failure.map_or(Ok(()), |failure| Err(failure.into()))
                }
                Err(failure) => Err(failure),
            };
            ending.record(id, library.note_outcome(id, outcome).map_err(Failure::from));
        }
        let is_out_of_tokens = tokens >= limits.tokens && !ending.left.is_empty();
        Ok(AssistedMany { ending, tokens, proposals, is_out_of_tokens })
    }
}
