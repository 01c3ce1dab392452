//! The one thing that a model may do to an audit: add proposals, up to a number and a size.

use anyhow::Result;

use super::author::{Author, Circumstances};
use crate::audit::Document;
use crate::audit::proposals::{Content, Proposal};
use crate::error::refuse;
use crate::scorecard::prose_without_credentials;
use crate::wording::is_hidden_character;

/// Proposals that no person has decided, in one audit.
const MOST_UNDECIDED: usize = 1000;
/// In characters.
const LONGEST_TEXT: usize = 2000;
const LARGEST_PROPOSAL: usize = 16 << 10;
const LONGEST_NAME: usize = 60;

/// Their evidence has been checked. What the same author has proposed already, and nobody has answered, is skipped.
pub(super) fn propose(document: &mut Document, contents: &[Content], given: &Circumstances<'_>) -> Result<()> {
    let Author::Model { name, is_blind } = &given.author else {
        return Err(refuse("only a model makes proposals", "Edit the audit instead."));
    };
    let claims = document.claims();
    let standings = document.standings();
    let mut waiting: Vec<_> = standings.iter().filter(|it| it.ruling.is_none()).collect();
    let room = MOST_UNDECIDED.saturating_sub(waiting.len());
    waiting.retain(|it| !it.is_superseded);

    let mut added: Vec<Proposal> = Vec::new();
    for content in contents {
        let proposal = Proposal {
            uid: uuid::Uuid::new_v4().simple().to_string(),
            by: model_name(name),
            time: format!("{:.3}", jiff::Timestamp::now()),
            is_blind: *is_blind,
            basis: document.basis_of(&content.change, &claims),
            content: tidied(content)?,
        };
        let mut known = waiting.iter().map(|it| it.proposal).chain(&added);
        if !known.any(|other| says_the_same(other, &proposal)) {
            added.push(proposal);
        }
    }
    if added.len() > room {
        return Err(refuse(
            format!("an audit holds at most {MOST_UNDECIDED} proposals that nobody has decided"),
            "Stop here. The reviewer must accept or reject some first.",
        ));
    }
    document.proposals.extend(added);
    Ok(())
}

fn says_the_same(a: &Proposal, b: &Proposal) -> bool {
    (&a.by, a.is_blind, &a.basis, &a.content) == (&b.by, b.is_blind, &b.basis, &b.content)
}

/// The name under which a client's or a model's proposals are stored.
pub(crate) fn model_name(given: &str) -> String {
    let name: String = one_visible_line(given).chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "unnamed model".into() } else { name }
}

fn tidied(content: &Content) -> Result<Content> {
    let mut content = content.clone();
    for text in content.all_texts_mut() {
        let length = text.chars().count();
        if length > LONGEST_TEXT {
            let cause = format!("a text has {length} characters, and the limit is {LONGEST_TEXT}");
            return Err(refuse(cause, "Shorten it. A finding is one sentence."));
        }
        *text = prose_without_credentials(&one_visible_line(text));
    }
    if serde_json::to_vec(&content)?.len() > LARGEST_PROPOSAL {
        let cause = format!("a proposal is larger than {} KiB", LARGEST_PROPOSAL >> 10);
        return Err(refuse(cause, "Give less evidence, with shorter quotes and notes."));
    }
    Ok(content)
}

/// A reviewer must be able to see all that they accept.
fn one_visible_line(text: &str) -> String {
    let visible: String = text.chars().filter(|c| c.is_whitespace() || !is_hidden_character(*c)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}
