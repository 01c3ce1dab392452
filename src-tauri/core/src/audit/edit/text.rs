//! Typed text. Two windows can type in different fields at once; in the same field they clash.

use anyhow::Result;

use super::address::*;
use super::author::{Circumstances, Outcome};
use super::{evidence, pinning, reviewing};
use crate::audit::Document;
use crate::audit::merge::{Clash, MergeSide};
use crate::scorecard::log::gone;
use crate::scorecard::{
    Cap, Evidence, Mechanism, MechanismKind, prose, prose_without_credentials, score_criterion, without_credentials,
};

/// How a field keeps what is typed into it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Prose,
    Literal,
    Address,
    Path,
}

impl Form {
    fn of(field: &TextField) -> Self {
        match field {
            TextField::Card { key: CardText::RepoUrl } => Self::Address,
            TextField::Card { key: CardText::Subpath } => Self::Path,
            TextField::Card { key: CardText::Id | CardText::ScoredDate } => Self::Literal,
            TextField::Evidence { key: EvidenceText::Contains, .. } => Self::Literal,
            _ => Self::Prose,
        }
    }

    fn stored(self, typed: &str, before: &str) -> String {
        match self {
            Self::Prose => prose::retyped(&prose_without_credentials(typed), before),
            Self::Literal => typed.to_owned(),
            Self::Address => without_credentials(typed.trim()),
            Self::Path => typed.replace('\\', "/"),
        }
    }

    fn typed(self, stored: &str) -> String {
        if self == Self::Prose { prose::to_typed(stored) } else { stored.to_owned() }
    }
}

pub(super) fn write(
    document: &mut Document,
    field: &TextField,
    before: &str,
    after: &str,
    keep: Option<MergeSide>,
    given: &Circumstances<'_>,
) -> Result<Outcome> {
    let form = Form::of(field);
    let stored = slot(document, field, given)?;
    let theirs = form.typed(stored);
    let is_stored = |typed: &str| typed == theirs || form.stored(typed, stored) == *stored;
    let text = match keep {
        _ if is_stored(before) || is_stored(after) => after.to_owned(),
        Some(MergeSide::Mine) => after.to_owned(),
        Some(MergeSide::Theirs) => theirs,
        Some(MergeSide::Both) => format!("{after} {theirs}").trim().to_owned(),
        None => {
            let can_keep_both = form == Form::Prose;
            let clash = Clash { path: field.to_string(), mine: after.into(), theirs: theirs.into(), can_keep_both };
            return Ok(Outcome::Clashes { clashes: vec![clash] });
        }
    };
    *stored = form.stored(&text, stored);

    match field {
        TextField::CapReason { criterion, mechanism, cap }
            if text.is_empty() && is_automatic(document, criterion, *mechanism, cap, given) =>
        {
            mechanism_of(document, criterion, *mechanism)?.caps.retain(|set| set.id != *cap);
        }
        TextField::Evidence { at, key: EvidenceText::Contains } => {
            let (list, index) = at.find(document)?;
            list[index].citation().map_or(Ok(()), evidence::check_quote)?;
        }
        TextField::VerdictNote { .. } => reviewing::drop_empty_notes(document),
        _ => {}
    }
    Ok(Outcome::DONE)
}

fn slot<'a>(document: &'a mut Document, field: &TextField, given: &Circumstances<'_>) -> Result<&'a mut String> {
    let missing = || gone(&format!("{field} any more"));
    Ok(match field {
        TextField::Card { key } => card_slot(document, *key),
        TextField::RuleOfTwo { key } => {
            let rule = &mut document.card_mut().rule_of_two;
            match key {
                Leg::UntrustedInput => &mut rule.untrusted_input,
                Leg::SensitiveData => &mut rule.sensitive_data,
                Leg::StateChangeOrEgress => &mut rule.state_change_or_egress,
            }
        }
        TextField::Criterion { criterion, key } => {
            let criterion = document.card_mut().criterion_mut(criterion).ok_or_else(missing)?;
            match key {
                CriterionText::Summary => &mut criterion.summary,
                CriterionText::Notes => &mut criterion.notes,
            }
        }
        TextField::OptInLabel { criterion } => &mut mechanism_of(document, criterion, MechanismKind::Alt)?.label,
        TextField::Rating { at, key } => {
            let rating = document.card_mut().rating_mut(at).ok_or_else(missing)?;
            match key {
                RatingText::Finding => &mut rating.finding,
                RatingText::Gap => &mut rating.gap,
            }
        }
        TextField::CapReason { criterion, mechanism, cap } => {
            // A cap that applies by itself is in the card only while it has a reason of the reviewer's.
            let may_add = is_automatic(document, criterion, *mechanism, cap, given);
            let mechanism = mechanism_of(document, criterion, *mechanism)?;
            if may_add && !mechanism.has_cap(cap) {
                mechanism.caps.push(Cap { id: cap.clone(), reason: String::new() });
            }
            &mut mechanism.caps.iter_mut().find(|set| set.id == *cap).ok_or_else(missing)?.reason
        }
        TextField::SetupIntro => &mut document.card_mut().safe_setup.as_mut().ok_or_else(missing)?.intro,
        TextField::Item { item, key } => item_slot(document, item, *key).ok_or_else(missing)?,
        TextField::Evidence { at, key } => {
            let (list, index) = at.find(document)?;
            match (&mut list[index], key) {
                (item, EvidenceText::Note) => item.note_mut(),
                (Evidence::Citation(citation), EvidenceText::Contains) => &mut citation.contains,
                (Evidence::Search(_), EvidenceText::Contains) => return Err(missing()),
            }
        }
        TextField::PinNote { pin } => pinning::note(document, pin)?,
        TextField::VerdictNote { claim } => reviewing::own_note(document, claim, given.author.name())?,
    })
}

fn card_slot(document: &mut Document, key: CardText) -> &mut String {
    let card = document.card_mut();
    match key {
        CardText::Id => &mut card.id,
        CardText::Name => &mut card.name,
        CardText::RepoUrl => &mut card.repo_url,
        CardText::Subpath => &mut card.subpath,
        CardText::Version => &mut card.version,
        CardText::ScoredDate => &mut card.scored_date,
        CardText::Description => &mut card.description,
        CardText::ScoredConfiguration => &mut card.scored_configuration,
        CardText::Headline => &mut card.headline,
    }
}

fn item_slot<'a>(document: &'a mut Document, item: &ItemRef, key: Option<ItemText>) -> Option<&'a mut String> {
    // Where the text is the item's key, another text at that position is a clash, and not a missing item.
    let is_keyed_by_text = key.is_none() && !matches!(item.list, ItemList::Gaps | ItemList::Steps);
    let index = item.find(document).ok().or(is_keyed_by_text.then_some(item.index))?;
    let sheet = &mut document.audit.sheet;
    let (card, private) = (&mut sheet.card, &mut sheet.private);
    let setup = card.safe_setup.as_mut();
    Some(match (item.list, key) {
        (ItemList::Gaps, None) => &mut card.critical_findings.get_mut(index)?.summary,
        (ItemList::Steps, None) => &mut setup?.steps.get_mut(index)?.setup,
        (ItemList::Steps, Some(ItemText::How)) => &mut setup?.steps.get_mut(index)?.how,
        (ItemList::Steps, Some(ItemText::GivesYou)) => &mut setup?.steps.get_mut(index)?.gives_you,
        (ItemList::Fixes, None) => &mut card.fixes.get_mut(index)?.summary,
        (ItemList::Fixes, Some(ItemText::Playbook)) => &mut card.fixes.get_mut(index)?.playbook,
        (ItemList::Log, None) => &mut card.reaudit_log.get_mut(index)?.reason,
        (ItemList::Limitations, None) => card.limitations.get_mut(index)?,
        (ItemList::Approving, None) => setup?.approving.get_mut(index)?,
        (ItemList::Handling, None) => setup?.handling.get_mut(index)?,
        (ItemList::Private, None) => &mut private.get_mut(index)?.text,
        (_, Some(_)) => return None,
    })
}

fn mechanism_of<'a>(document: &'a mut Document, criterion: &str, kind: MechanismKind) -> Result<&'a mut Mechanism> {
    let found = document.card_mut().criterion_mut(criterion).and_then(|criterion| criterion.mechanism_mut(kind));
    found.ok_or_else(|| gone(&format!("that mechanism of {criterion}")))
}

fn is_automatic(
    document: &Document,
    criterion: &str,
    kind: MechanismKind,
    cap: &str,
    given: &Circumstances<'_>,
) -> bool {
    let Some(criterion) = document.card().criterion(criterion) else { return false };
    score_criterion(given.rubric, criterion).applies_by_itself(kind, cap)
}
