//! The loop: ask the model, run its calls, and ask again.

use anyhow::Result;
use genai::chat::{ContentPart, MessageContent, ToolCall, ToolResponse};

use super::answer::Answer;
use super::calls::{Headway, mend};
use super::conversation::{Conversation, Subject};
use super::link::Link;
use super::retry::wait_before_retry;
use super::trouble::Trouble;
use super::{AssistEnd, AssistEnding, AssistLimits, AssistProgress, AssistRequest, Assistant};
use crate::cancel::{Cancel, Cancelled};
use crate::error::refuse;
use crate::library::{Failure, Library};
use crate::store::AuditId;
use crate::tools::{self, Access, Assignment};

const MOST_CALLS_IN_A_STEP: usize = 50;
const MOST_RESULT_BYTES_IN_A_STEP: usize = 160_000;
const LONGEST_LAST_WORDS: usize = 4_000;
const BYTES_PER_TOKEN: usize = 4;
/// While an answer streams in, progress is told once for this many tokens.
const TOKENS_PER_REPORT: usize = 50;

impl Assistant {
    /// Blocks until the run ends. An error means that it could not start, and that nothing was sent.
    pub fn assist(
        &self,
        library: &Library,
        id: AuditId,
        request: &AssistRequest,
        limits: AssistLimits,
        cancel: &Cancel,
        mut on_progress: impl FnMut(&AssistProgress),
    ) -> Result<AssistEnding> {
        let mut unfinished = self.unfinished.lock();
        let audit = library.audit(id);
        let job = audit.document()?.audit.job();
        // Without the code, the model could only spend tokens.
        audit.snapshot()?;
        let link = self.link(library, limits)?;

        let model = link.choice.model.clone();
        let assignment = request.assignment.unwrap_or(Assignment::usual(job));
        let access = Access::new(Some(id), &model, assignment == Assignment::Blind);
        let prompt = link.key.mask(&tools::prompt(library, &access, assignment, &request.focus)?);
        let subject = Subject { choice: link.choice.clone(), assignment, focus: request.focus.clone() };
        let earlier = unfinished.remove(&id).filter(|earlier| request.resume && earlier.subject == subject);
        let mut run = Run {
            conversation: earlier.unwrap_or_else(|| Conversation::new(subject, &access, prompt)),
            progress: AssistProgress { model, limits, activity: "Waiting for the model".into(), ..Default::default() },
            headway: Headway::default(),
            last_words: String::new(),
            on_progress: &mut on_progress,
            library,
            access,
            link,
            cancel,
        };

        let (end, failure) = match run.converse() {
            Ok(None) => (AssistEnd::Finished, None),
            Ok(Some(limit)) => (AssistEnd::Limit, Some(limit_reached(limit))),
            Err(error) if error.is::<Cancelled>() => (AssistEnd::Stopped, None),
            Err(error) => (AssistEnd::Failed, Some(error.into())),
        };
        let can_resume = end != AssistEnd::Finished;
        if can_resume {
            unfinished.insert(id, run.conversation);
        }
        let progress = AssistProgress { notice: None, ..run.progress };
        Ok(AssistEnding { end, failure, can_resume, last_words: run.last_words, progress })
    }
}

fn limit_reached(limit: &str) -> Failure {
    refuse(
        format!("the assistant reached its limit on {limit}"),
        "Its proposals are kept. Ask again to go on, or raise the limit in Settings or with a flag.",
    )
    .into()
}

struct Run<'a> {
    library: &'a Library,
    access: Access,
    link: Link,
    cancel: &'a Cancel,
    conversation: Conversation,
    headway: Headway,
    last_words: String,
    progress: AssistProgress,
    on_progress: &'a mut dyn FnMut(&AssistProgress),
}

impl Run<'_> {
    /// Returns the limit that ended it, if one did.
    fn converse(&mut self) -> Result<Option<&'static str>> {
        loop {
            self.cancel.check()?;
            self.headway.check(&self.progress.model)?;
            if self.progress.steps >= self.progress.limits.steps {
                return Ok(Some("steps"));
            }
            if self.progress.tokens >= self.progress.limits.tokens {
                return Ok(Some("tokens"));
            }
            let answer = self.next_answer()?;
            self.count(&answer);
            self.keep_words(&answer.content);
            if !answer.content.contains_tool_call() {
                return Ok(None);
            }
            self.run_calls(answer.content);
        }
    }

    fn next_answer(&mut self) -> Result<Answer> {
        let mut tries = 0;
        loop {
            (self.on_progress)(&self.progress);
            let trouble = match self.ask_once()? {
                Ok(answer) => {
                    self.progress.notice = None;
                    return Ok(answer);
                }
                Err(trouble) => trouble,
            };
            let failure = trouble.explain(&self.link);
            if matches!(trouble, Trouble::Overfull) && self.conversation.make_room() {
                self.progress.notice = Some(format!("{failure}; trying again with old results shortened"));
                continue;
            }
            tries += 1;
            let Some(wait) = wait_before_retry(&trouble, tries) else { return Err(failure) };
            let (seconds, next, most) = (wait.as_secs(), tries + 1, trouble.tries());
            self.progress.notice = Some(format!("{failure}; trying again in {seconds} s ({next} of {most})"));
            (self.on_progress)(&self.progress);
            self.link.wait(wait, self.cancel)?;
        }
    }

    fn ask_once(&mut self) -> Result<Result<Answer, Trouble>, Cancelled> {
        let mut shown = self.progress.clone();
        self.link.ask(self.conversation.request(), self.cancel, |bytes| {
            let tokens = self.progress.tokens + bytes / BYTES_PER_TOKEN;
            if tokens >= shown.tokens + TOKENS_PER_REPORT {
                (shown.tokens, shown.notice) = (tokens, None);
                (self.on_progress)(&shown);
            }
        })
    }

    fn count(&mut self, answer: &Answer) {
        let estimate = || (self.conversation.size() + answer.content.size()) / BYTES_PER_TOKEN;
        self.progress.tokens += answer.tokens.unwrap_or_else(estimate);
        self.progress.is_estimate |= answer.tokens.is_none();
        self.progress.steps += 1;
    }

    fn keep_words(&mut self, answer: &MessageContent) {
        let words = self.link.key.mask(answer.joined_texts().unwrap_or_default().trim());
        if !words.is_empty() {
            self.last_words = words[..words.floor_char_boundary(LONGEST_LAST_WORDS)].to_owned();
        }
    }

    /// Every call gets a result, even after a stop, so that the conversation can be resumed.
    fn run_calls(&mut self, mut answer: MessageContent) {
        self.headway.start_step();
        let mut results: Vec<ToolResponse> = Vec::new();
        let mut bytes = 0;
        for part in answer.iter_mut() {
            let ContentPart::ToolCall(call) = part else { continue };
            let form = mend(call);
            let text = if self.cancel.check().is_err() {
                "Not run: the reviewer paused the work. Call it again.".to_owned()
            } else if results.len() >= MOST_CALLS_IN_A_STEP || bytes >= MOST_RESULT_BYTES_IN_A_STEP {
                "Not run: too much was asked in one step. Call it again.".to_owned()
            } else if let Err(complaint) = form {
                self.headway.note(call, true);
                self.progress.activity = "Refused: a malformed call".to_owned();
                complaint
            } else {
                self.run_call(call)
            };
            bytes += text.len();
            results.push(ToolResponse::from_tool_call(call, text));
        }
        self.conversation.add_step(answer, results);
    }

    fn run_call(&mut self, call: &ToolCall) -> String {
        // The provider knows the key, and could put it into a proposal, which is stored and exported.
        let key = &self.link.key;
        let mut arguments = call.fn_arguments.clone();
        key.mask_json(&mut arguments);
        let reply = tools::call(self.library, &self.access, &key.mask(&call.fn_name), arguments, self.cancel);
        self.headway.note(call, reply.is_error);
        self.progress.proposals += reply.proposed;
        self.progress.activity = key.mask(&reply.activity);
        (self.on_progress)(&self.progress);
        key.mask(&reply.text)
    }
}
