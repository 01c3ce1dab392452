//! What a model is asked to do. The words are in `prompts/`.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Access;
use super::sight::Sight;
use crate::audit::Job;
use crate::audit::proposals::claim_title;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::library::Library;
use crate::rubric::{Guide, GuideTopic};
use crate::scorecard::{ClaimId, RatingRef};

pub const INSTRUCTIONS: &str = include_str!("prompts/instructions.md");
const RATING: &str = include_str!("prompts/rating.md");
const CHALLENGE: &str = include_str!("prompts/challenge.md");
const WRITING: &str = include_str!("prompts/writing.md");

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Assignment {
    Score,
    Verify,
    /// Look for what is wrong with ratings that have just been given.
    Challenge,
    Reaudit,
    /// Rate without seeing the card.
    Blind,
}

/// The part of an audit that an assignment is about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "on", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Focus {
    Audit,
    Criterion { criterion: String },
    Rating { at: RatingRef },
    Claim { claim: ClaimId },
    Step { step: String },
}

impl Assignment {
    pub fn usual(job: Job) -> Self {
        match job {
            Job::Score => Self::Score,
            Job::Verify => Self::Verify,
            Job::Reaudit => Self::Reaudit,
        }
    }
}

/// A model that may not see the card can only rate blind, whatever it was asked.
pub fn prompt(library: &Library, access: &Access, assignment: Assignment, focus: &Focus) -> Result<String> {
    let cancel = Cancel::default();
    let sight = access.audit.map(|_| Sight::open(library, access, None, &cancel)).transpose()?;
    let is_blind = sight.as_ref().map_or(access.is_blind, |sight| sight.is_blind);
    let assignment = if is_blind { Assignment::Blind } else { assignment };
    if let Some(sight) = &sight {
        check_fits(sight, assignment)?;
    }
    let mut parts = match assignment {
        Assignment::Score => vec!["Audit this repository by the Defense-in-Depth rubric.\n", RATING],
        Assignment::Blind => {
            vec!["Rate this repository blind: its card is hidden from you. Propose no report text.\n", RATING]
        }
        Assignment::Verify => vec![include_str!("prompts/verify.md")],
        Assignment::Challenge => vec![CHALLENGE],
        Assignment::Reaudit => vec![include_str!("prompts/reaudit.md")],
    };
    if assignment == Assignment::Score && matches!(focus, Focus::Audit | Focus::Criterion { .. }) {
        parts.push(WRITING);
    }
    let mut text = with_rules(&parts.join("\n"), &library.method().guide);
    if let Some(subject) = subject(library, sight.as_ref(), focus)? {
        text += &format!("\nDo this for {subject} only. Read what that needs, and propose nothing else.\n");
    }
    if access.audit.is_none() {
        text += "\nFirst call `list_audits`, and ask which audit is meant unless you have been told.\n";
    }
    Ok(text)
}

/// Replaces each line such as `{headline summary}` with the rules for those topics, and `{kinds}` with the kinds of project.
fn with_rules(template: &str, guide: &Guide) -> String {
    let mut text = String::new();
    for line in template.lines() {
        let content = line.trim_start();
        let Some(names) = content.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
            text += &format!("{line}\n");
            continue;
        };
        let items: Vec<_> = if names == "kinds" {
            guide.kinds.iter().map(|kind| format!("- {}: {}", kind.label, kind.line)).collect()
        } else {
            let topic = |name: &str| serde_json::from_value(name.into()).expect("tests fill in every prompt");
            let topics: Vec<GuideTopic> = names.split(' ').map(topic).collect();
            guide.rules_at(&topics).map(|rule| super::method::rule(guide, rule)).collect()
        };
        let indent = &line[..line.len() - content.len()];
        text.extend(items.iter().map(|item| format!("{indent}{item}\n")));
    }
    text
}

fn check_fits(sight: &Sight<'_>, assignment: Assignment) -> Result<()> {
    sight.code().map_err(|_| {
        refuse("this audit has no clone with its pinned commit", "Choose one in the window, or give it with --repo.")
    })?;
    let is_rated = sight.public.claims().iter().any(|claim| claim.level.is_some() || !claim.text.is_empty());
    match assignment {
        Assignment::Blind if !sight.is_blind => Err(refuse("this model can see the card", "Connect it with --blind.")),
        Assignment::Verify | Assignment::Challenge if !is_rated => {
            Err(refuse("nothing is rated yet, so there is nothing to judge", "Ask the model to score it."))
        }
        Assignment::Reaudit => sight.public.carry().map(drop),
        _ => Ok(()),
    }
}

fn subject(library: &Library, sight: Option<&Sight<'_>>, focus: &Focus) -> Result<Option<String>> {
    let unknown = || refuse("the model may not see that part of the audit, or it is gone", "Ask about another part.");
    Ok(Some(match focus {
        Focus::Audit => return Ok(None),
        Focus::Criterion { criterion } => {
            super::sight::criterion_named(&library.method().rubric, criterion)?.id.clone()
        }
        Focus::Rating { at } => format!("the rating {at}"),
        Focus::Claim { claim } => {
            let claims = sight.map(|sight| sight.public.claims()).unwrap_or_default();
            let claim = claims.iter().find(|other| other.id == *claim).ok_or_else(unknown)?;
            format!("the claim \"{}\", under {},", claim_title(claim), claim.criterion)
        }
        Focus::Step { step } => {
            let (_, steps) = super::changes::open_steps(sight.ok_or_else(unknown)?)?;
            steps.iter().find(|open| open.id == *step).ok_or_else(unknown)?;
            format!("the step {}", crate::secrets::masked(&serde_json::json!(step).to_string()))
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::Method;

    #[test]
    fn prompts_take_their_rules_from_the_rubric() {
        let mut guide = Method::load(None).unwrap().guide;
        let zero = guide.rules.iter_mut().find(|rule| rule.at == [GuideTopic::ChallengeZero]).unwrap();
        zero.text = "Ask a colleague.".into();
        let [rating, challenge, writing] = [RATING, CHALLENGE, WRITING].map(|template| with_rules(template, &guide));
        assert!(rating.contains("\n   - Ask a colleague.\n") && challenge.contains("\n   - Ask a colleague.\n"));
        assert!(rating.contains("- Tool server: ") && writing.contains("- The headline is "));
        assert!(![rating, challenge, writing].concat().contains('{'));
    }
}
