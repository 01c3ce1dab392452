//! The one place where a change is applied.

use anyhow::{Result, ensure};

use super::author::{Author, Circumstances, Outcome};
use super::kinds::Edit;
use super::{
    amending, challenging, deciding, evidence, items, mending, pinning, private, proposing, ratings, reviewing,
    scanning, starting, text,
};
use crate::audit::merge::Choices;
use crate::audit::outdated::WordingPart;
use crate::audit::proposals::Content;
use crate::audit::{Dismissal, Document};
use crate::error::refuse;
use crate::scorecard::{RepoPath, SafeSetup, log};

/// An edit, or one of the changes that only the core itself makes.
pub(crate) enum Change<'a> {
    Edits(&'a [Edit]),
    /// Takes in another copy of the audit. `lineage` names the versions that it descends from.
    Merge {
        theirs: &'a Document,
        ancestor: Option<&'a Document>,
        lineage: &'a [String],
        choices: &'a Choices,
    },
    /// Of a scan that the store has, by its uid.
    ImportScan(&'a str),
    /// The only change that a model may make.
    Propose(&'a [Content]),
    /// For the released fronts, whose callers hand over a whole sheet.
    Front(&'a dyn Fn(&mut Document) -> Result<Outcome>),
}

/// The caller stores `document` only if the outcome is done.
pub(crate) fn apply(document: &mut Document, change: &Change<'_>, given: &Circumstances<'_>) -> Result<Outcome> {
    if let Author::Model { .. } = given.author {
        ensure!(matches!(change, Change::Propose(_)), "a model can only propose");
    }
    let before = document.card().clone();
    let claims = document.audit.review.is_some().then(|| document.claims());
    let levels: Vec<_> = document.card().ratings().map(|(at, rating)| (at, rating.level)).collect();

    let mut outcome = Outcome::DONE;
    match change {
        Change::Edits(edits) => {
            for edit in *edits {
                outcome = apply_edit(document, edit, given)?;
                if !outcome.is_done() {
                    break;
                }
            }
        }
        Change::Merge { theirs, ancestor, lineage, choices } => {
            outcome = take_in(document, theirs, *ancestor, lineage, choices)?;
        }
        Change::ImportScan(scan) => scanning::import(document, scan)?,
        Change::Propose(contents) => return proposing::propose(document, contents, given).map(|()| outcome),
        Change::Front(change) => outcome = change(document)?,
    }

    ensure!(document.card().pinned_commit == before.pinned_commit, "an edit cannot change the pinned commit");
    document.card_mut().drop_credentials();
    document.tidy_cap_evidence();
    document.renew_seals();
    let is_own = !matches!(change, Change::Merge { .. });
    if let Some(claims) = claims {
        document.note_corrections(&claims, is_own.then(|| given.author.name()));
    }
    // A colleague's copy brings its own marks, less those that they have confirmed.
    if is_own {
        document.mark_outdated_wording(&before);
    }
    let audit = &mut document.audit;
    for (at, rating) in audit.sheet.card.ratings() {
        if !levels.contains(&(at.clone(), rating.level)) {
            audit.rubric.record(given.rubric, &at);
        }
    }
    Ok(outcome)
}

pub(super) fn apply_edit(document: &mut Document, edit: &Edit, given: &Circumstances<'_>) -> Result<Outcome> {
    match edit {
        Edit::Text { field, before, after, keep } => return text::write(document, field, before, after, *keep, given),
        Edit::StartText { field } => starting::start_field(document, field, given)?,
        Edit::StartCriterion { criterion } => return starting::start_criterion(document, criterion, given),
        Edit::ConfirmWording { at, part } => {
            for part in WordingPart::ALL.into_iter().filter(|each| part.is_none_or(|only| only == *each)) {
                document.extras.outdated.retain(|mark| !mark.wording.is_of_text(at, part));
            }
        }

        Edit::Level { at, before, keep, level, reason } => {
            let choice = ratings::LevelChoice { before: *before, level: *level, keep: *keep };
            return ratings::set_level(document, at, choice, reason.as_deref(), given);
        }
        Edit::BlindLevel { at, level } => return reviewing::choose_blind(document, at, *level, given),
        Edit::HoldChallenge { at, held } => challenging::hold(document, at, *held)?,
        Edit::ChallengeLevel { at, level, reason } => {
            return challenging::change_level(document, at, *level, reason.as_deref(), given);
        }
        Edit::Status { at, status } => ratings::rating(document, at)?.status = *status,
        Edit::Withheld { at, withheld } => ratings::rating(document, at)?.withheld = *withheld,
        Edit::ConfirmLadder { at } => document.audit.rubric.record(given.rubric, at),
        Edit::Cap { criterion, mechanism, cap, set, reason } => {
            return ratings::logged(document, &edit.label(), reason.as_deref(), |card, reason| {
                let switch = if *set { log::set_cap } else { log::lift_cap };
                switch(given.rubric, card, criterion, *mechanism, cap, reason)
            });
        }
        Edit::Absence { criterion, absent, reason } => {
            return ratings::set_absence(document, criterion, *absent, &edit.label(), reason.as_deref());
        }
        Edit::OptIn { criterion, present, reason } => {
            return ratings::set_opt_in(document, criterion, *present, &edit.label(), reason.as_deref());
        }

        Edit::Category { category } => document.card_mut().category = category.clone(),
        Edit::Surface { term, answer } => _ = document.card_mut().capability_profile.insert(term.clone(), *answer),
        Edit::SameSession { answer } => document.card_mut().rule_of_two.same_session = Some(*answer),
        Edit::SafeSetup { present: true } => _ = document.card_mut().safe_setup.get_or_insert_with(SafeSetup::default),
        Edit::SafeSetup { present: false } => items::remove_setup(document),
        Edit::Style { style } => document.card_mut().layout.set_style(*style),
        Edit::Host { host } => document.card_mut().layout.set_host_kind(*host),
        Edit::ToolServer { is_tool_server } => document.audit.sheet.tool_server = *is_tool_server,
        Edit::ProjectKind { project } => document.set_project_kind(*project),
        Edit::Scope { paths } => document.audit.sheet.scope = checked_scope(paths, given)?,

        Edit::AddItem { item } => items::add(document, item)?,
        Edit::MoveItem { item, by } => items::shift(document, item, *by)?,
        Edit::RemoveItem { item } => items::remove(document, item)?,
        Edit::ClassifyGap { item, criterion, owasp } => items::classify_gap(document, item, criterion, owasp)?,
        Edit::ClassifyStep { item, criterion, source } => items::classify_step(document, item, criterion, *source)?,
        Edit::AimItem { item, criterion, parameter, from_level, to_level } => {
            items::aim(document, item, criterion, *parameter, [*from_level, *to_level])?;
        }

        Edit::AddEvidence { evidence, to } => {
            return evidence::add(document, evidence, None, std::slice::from_ref(to), given);
        }
        Edit::CiteTo { evidence, to, note } => return evidence::add(document, evidence, note.as_deref(), to, given),
        Edit::AddPrivately { evidence, note, near } => {
            return private::add(document, evidence, note.as_ref(), near, given);
        }
        Edit::MoveEvidence { at, by } => evidence::shift(document, at, *by)?,
        Edit::RemoveEvidence { at } => evidence::remove(document, at)?,
        Edit::Repoint { at, file, lines } => evidence::repoint(document, at, file, *lines, given)?,
        Edit::Recount { at } => evidence::recount(document, at, given)?,
        Edit::CaptureCitations => evidence::capture(document, given)?,
        Edit::MakePrivate { at } => private::hide(document, at)?,
        Edit::MakePublic { note, evidence } => private::publish(document, note, evidence, given)?,

        Edit::Pin { evidence, note } => return pinning::add(document, evidence, note.as_deref(), given),
        Edit::Unpin { pin } => pinning::remove(document, pin)?,
        Edit::MarkRead { file, read } => pinning::mark_read(document, file, *read, given)?,
        Edit::LimitUnread { files } => starting::limit_unread(document, files)?,

        Edit::DismissSuggestion { criterion, file, line } => {
            let dismissal = Dismissal { criterion: criterion.clone(), file: file.clone(), line: *line };
            document.audit.sheet.dismissed.push(dismissal);
        }
        Edit::RestoreSuggestions { criterion } => {
            document.audit.sheet.dismissed.retain(|it| it.criterion != *criterion)
        }
        Edit::DismissWarning { key, reason } => {
            return Ok(reviewing::dismiss_warning(document, key, reason.as_deref(), given));
        }
        Edit::RestoreWarning { key } => _ = document.extras.dismissed_warnings.remove(key),

        Edit::MarkControl { control, marked } => amending::mark_control(document, control, *marked)?,
        Edit::AddTool { tool, added } => amending::add_tool(document, tool, *added)?,
        Edit::StrikeTool { tool, struck } => amending::strike_tool(document, tool, *struck)?,
        Edit::RemoveScan { scan } => document.extras.scans.imported.retain(|known| known != scan),
        Edit::DismissLeads { leads, dismissed } => scanning::dismiss(document, leads, *dismissed),

        Edit::Verdict { claim, verdict } => return reviewing::judge(document, claim, *verdict, given),
        Edit::TakeBackLeading { claim } => reviewing::take_back_leading(document, claim)?,
        Edit::Unsure { claim } => return reviewing::doubt(document, claim, given),
        Edit::Mend { claim, mending, keep } => return mending::mend(document, claim, mending, *keep, given),
        Edit::ReviewProse { step, rewordings } => mending::review_prose(document, step, rewordings)?,
        Edit::Resolve { step, decision } => reviewing::resolve(document, step, decision, given)?,
        Edit::CarryOver => return reviewing::carry_over(document, given),

        Edit::Decide { proposals, choice, near } => {
            return deciding::decide(document, proposals, choice, near.as_ref(), given);
        }
        Edit::CiteProposed { proposal, index, to } => return deciding::cite(document, *proposal, *index, to, given),
    }
    Ok(Outcome::DONE)
}

fn checked_scope(paths: &[String], given: &Circumstances<'_>) -> Result<Vec<String>> {
    let snapshot = (given.code)()?;
    let mut scope: Vec<String> = Vec::new();
    for path in paths.iter().map(|path| RepoPath::typed(path)).filter(|path| !path.is_empty()) {
        if !snapshot.has_path(&path) {
            return Err(refuse(format!("this commit has no {path}"), "Give each path from the repository's root."));
        }
        if !scope.iter().any(|known| known == path.as_str()) {
            scope.push(path.into());
        }
    }
    Ok(scope)
}

fn take_in(
    document: &mut Document,
    theirs: &Document,
    ancestor: Option<&Document>,
    lineage: &[String],
    choices: &Choices,
) -> Result<Outcome> {
    let merged = document.content().merged_with(&theirs.content(), ancestor, choices)?;
    if !merged.clashes.is_empty() {
        return Ok(Outcome::Clashes { clashes: merged.clashes });
    }
    let history = sorted_union(&document.audit.history, &theirs.audit.history);
    let versions = sorted_union(&document.audit.merged, lineage);
    let own_corrections = std::mem::take(&mut document.extras.own_corrections);
    *document = merged.value;
    document.extras.own_corrections = own_corrections;
    document.audit.history = history;
    document.audit.merged = versions;
    Ok(Outcome::DONE)
}

fn sorted_union<T: Ord + Clone>(a: &[T], b: &[T]) -> Vec<T> {
    let mut all = [a, b].concat();
    all.sort();
    all.dedup();
    all
}
