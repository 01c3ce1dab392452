//! `rubricator assist`: the built-in assistant, on stored audits.

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use rubricator_core::assistant::{AssistEnd, AssistEnding, AssistLimits, AssistProgress, AssistRequest, Assistant};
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

    let request = arguments.request();
    let mut limits = arguments.over(setup.limits);
    let mut worst = Outcome::Fine;
    for &id in &arguments.ids {
        let ending = match limits.tokens {
            0 => Err(refuse("not started, as the limit on tokens is reached", "Ask again, or raise --max-tokens.")),
            _ => assistant.assist(&library, id, &request, limits, &Cancel::default(), narrator(id)),
        };
        let outcome = ending.and_then(|ending| {
            limits.tokens = limits.tokens.saturating_sub(ending.progress.tokens);
            emit(&summary(id, &ending), None)?;
            ending.failure.map_or(Ok(()), |failure| Err(failure.into()))
        });
        if let Err(failure) = outcome {
            report(&failure.context(format!("audit {id}")));
            worst = Outcome::Failed;
        }
    }
    Ok(worst)
}

/// Tells each new activity and notice once.
fn narrator(id: AuditId) -> impl FnMut(&AssistProgress) {
    let mut told = String::new();
    move |progress| {
        let news = progress.notice.as_ref().unwrap_or(&progress.activity);
        if *news != told {
            tell(&format!("audit {id} ({}): {news}", spent(progress)));
            told.clone_from(news);
        }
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
