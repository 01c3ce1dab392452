//! `rubricator assist`: the built-in assistant, on stored audits.

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use rubricator_core::assistant::{
    AssistEnd, AssistEnding, AssistLimits, AssistNews, AssistProgress, AssistRequest, Assistant,
};
use rubricator_core::cancel::Cancel;
use rubricator_core::error::refuse;
use rubricator_core::store::AuditId;
use rubricator_core::tools::{Assignment, Focus};
use rubricator_core::wording::counted;

use super::{Outcome, emit, open_library, printable, report, tell};

#[derive(clap::Args)]
#[command(after_help = "The model is the one chosen in the window's Settings. RUBRICATOR_MODEL, RUBRICATOR_MODEL_URL \
    (an OpenAI-compatible base address) and RUBRICATOR_MODEL_KEY override it.")]
pub struct Arguments {
    /// The audits' numbers, as `rubricator list` shows them
    #[arg(required = true, value_name = "ID")]
    ids: Vec<AuditId>,
    /// Only this criterion, such as C4
    #[arg(long)]
    criterion: Option<String>,
    /// What to do [default: what each audit is for]
    #[arg(long, value_name = "JOB")]
    assignment: Option<Job>,
    /// The most answers from the model, for each audit [default: as in Settings]
    #[arg(long, value_name = "N", value_parser = at_least_one::<usize>())]
    max_steps: Option<usize>,
    /// The most tokens, for all the audits together [default: as in Settings]
    #[arg(long, value_name = "N", value_parser = at_least_one::<usize>())]
    max_tokens: Option<usize>,
    /// How long the provider may stay silent [default: as in Settings]
    #[arg(long, value_name = "SECONDS", value_parser = at_least_one::<u64>())]
    patience: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Job {
    /// Propose ratings and their evidence
    Score,
    /// Give a verdict on each claim
    Verify,
    /// Look for what speaks against the ratings
    Challenge,
    /// Judge what the new commit changes
    Reaudit,
    /// Rate without seeing the card's levels
    Blind,
}

impl From<Job> for Assignment {
    fn from(job: Job) -> Self {
        match job {
            Job::Score => Self::Score,
            Job::Verify => Self::Verify,
            Job::Challenge => Self::Challenge,
            Job::Reaudit => Self::Reaudit,
            Job::Blind => Self::Blind,
        }
    }
}

fn at_least_one<T: TryFrom<u64>>() -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(1..)
}

impl Arguments {
    fn request(&self) -> AssistRequest {
        let focus = self.criterion.clone().map_or(Focus::Audit, |criterion| Focus::Criterion { criterion });
        AssistRequest::new(self.assignment.map(Assignment::from), focus)
    }

    fn over(&self, mut limits: AssistLimits) -> AssistLimits {
        limits.steps = self.max_steps.unwrap_or(limits.steps);
        limits.tokens = self.max_tokens.unwrap_or(limits.tokens);
        limits.patience_seconds = self.patience.unwrap_or(limits.patience_seconds);
        limits
    }
}

/// Ctrl+C needs no handling, since each proposal is stored as it is made.
pub fn run(arguments: Arguments) -> Result<Outcome> {
    let library = open_library()?;
    let assistant = Assistant::default();
    assistant.check_ready(&library)?;
    let setup = assistant.setup(&library)?;
    if let Some((choice, disclosed)) = setup.choice.zip(setup.disclosed) {
        tell(&format!("Asking {} at {}, which receives the code that it reads.", choice.model, disclosed.host));
    }

    let (request, limits, mut narrator) = (arguments.request(), arguments.over(setup.limits), Narrator::default());
    let hear = |news: AssistNews<'_>| narrator.hear(news);
    let ending = assistant.assist_many(&library, &arguments.ids, &request, limits, &Cancel::default(), hear)?.ending;
    for &id in &ending.left {
        if narrator.last_ended != Some(id) {
            let remedy = "Ask again, or raise --max-tokens.";
            narrator.fail(id, refuse("not started, as the limit on tokens is reached", remedy));
        }
    }
    Ok(if narrator.has_failed || !ending.failed.is_empty() { Outcome::Failed } else { Outcome::Fine })
}

#[derive(Default)]
struct Narrator {
    /// The last activity or notice, which is not told twice.
    told: String,
    last_ended: Option<AuditId>,
    has_failed: bool,
}

impl Narrator {
    fn hear(&mut self, news: AssistNews<'_>) {
        match news {
            AssistNews::Working(id, progress) => {
                let doing = progress.notice.as_ref().unwrap_or(&progress.activity);
                if *doing != self.told {
                    tell(&format!("audit {id} ({}): {doing}", spent(progress)));
                    self.told.clone_from(doing);
                }
            }
            AssistNews::Ended(id, ending) => {
                self.told.clear();
                self.last_ended = Some(id);
                let unwritten = emit(&summary(id, ending), None).err();
                if let Some(failure) = unwritten.or_else(|| ending.failure.clone().map(Into::into)) {
                    self.fail(id, failure);
                }
            }
            AssistNews::CouldNotStart(id, failure) => self.fail(id, failure.clone().into()),
            _ => {}
        }
    }

    fn fail(&mut self, id: AuditId, failure: anyhow::Error) {
        report(&failure.context(format!("audit {id}")));
        self.has_failed = true;
    }
}

fn spent(progress: &AssistProgress) -> String {
    let about = if progress.is_estimate { "about " } else { "" };
    format!("{}, {about}{}", counted(progress.steps, "step"), counted(progress.tokens, "token"))
}

fn summary(id: AuditId, AssistEnding { end, last_words, progress, .. }: &AssistEnding) -> String {
    let state = if *end == AssistEnd::Finished { "finished" } else { "not finished" };
    let quoted: String = last_words.lines().map(|line| format!("  > {}\n", printable(line))).collect();
    format!("audit {id}: {state}, {}, {}\n{quoted}", counted(progress.proposals, "proposal"), spent(progress))
}
