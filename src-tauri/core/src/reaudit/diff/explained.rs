//! A diff with what its reader needs to act on it: the code behind each change, and the order of the two commits.

use std::collections::HashMap;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::evidence::{EvidenceChange, EvidenceLink, PlaceChange, TouchedClaim, link};
use super::{CardDiff, diff_in_detail};
use crate::cancel::Cancel;
use crate::reaudit::history::{CommitOrder, commit_order, commit_that_changed};
use crate::reaudit::record::{citation_id, commit_of};
use crate::reaudit::{CarriedCitation, Carry, FileLines};
use crate::rubric::Rubric;
use crate::scorecard::{Captured, Citation, Evidence, ItemIds, RepoPath, Scorecard};
use crate::secrets::masked;
use crate::snapshot::{CommitInfo, Repository, Snapshot};

#[derive(Debug, Clone)]
pub struct ExplainedDiff {
    /// From the card that was given as the old one, whatever the order of their commits.
    pub diff: CardDiff,
    pub(super) order: CommitOrder,
    /// One for each of the diff's changes of evidence.
    pub(super) details: Vec<ChangeDetail>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub(super) struct ChangeDetail {
    pub old_code: Option<Excerpt>,
    pub new_code: Option<Excerpt>,
    /// The commit between the two cards that changed the lines.
    pub commit: Option<CommitInfo>,
    pub touches: Vec<TouchedClaim>,
}

/// Never more than cited lines, since the lines around them may be private.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Excerpt {
    #[serde(flatten)]
    pub at: FileLines,
    pub text: String,
    /// It is only the card's quote from those lines.
    pub is_quote: bool,
}

impl Excerpt {
    /// A commit may put a real key where the card cited a placeholder.
    fn masking(at: &FileLines, text: &str, is_quote: bool) -> Self {
        Self { at: at.clone(), text: masked(text).into_owned(), is_quote }
    }
}

/// Two cards as they are for publication, and what else is known of them.
pub(crate) struct DiffSources<'a> {
    pub old: &'a Scorecard,
    pub new: &'a Scorecard,
    pub carry: Option<&'a Carry>,
    /// See [`diff_in_detail`].
    pub new_ids: Option<&'a ItemIds>,
    pub clone: Option<&'a Repository>,
    /// Whether evidence touches what is private or withheld.
    pub hides: &'a (dyn Fn(&Evidence) -> bool + Sync),
}

impl ExplainedDiff {
    pub(crate) fn of(rubric: &Rubric, sources: &DiffSources<'_>, cancel: &Cancel) -> Result<Self> {
        let DiffSources { old, new, carry, new_ids, clone, .. } = *sources;
        let (diff, by_place) = diff_in_detail(rubric, old, new, carry, new_ids);
        let order = clone.map_or(CommitOrder::Unknown, |it| commit_order(it, &old.pinned_commit, &new.pinned_commit));
        let clone = clone.filter(|_| !diff.evidence.is_empty());
        let explainer = Explainer { sources, old: Side::of(old, clone), new: Side::of(new, clone), by_place };
        let details = diff.evidence.par_iter().map(|change| explainer.detail(change, cancel)).collect();
        cancel.check()?;
        Ok(Self { diff, order, details })
    }

    /// The keys of [`CardDiff`], with `order`, and more in each entry of `evidence`.
    pub fn to_json(&self) -> Result<String> {
        let mut json = serde_json::to_value(&self.diff)?;
        json["order"] = serde_json::to_value(self.order)?;
        for (entry, detail) in json["evidence"].as_array_mut().into_iter().flatten().zip(&self.details) {
            for (key, value) in serde_json::to_value(detail)?.as_object().into_iter().flatten() {
                entry[key] = value.clone();
            }
        }
        Ok(serde_json::to_string_pretty(&json)? + "\n")
    }
}

/// One card, with its commit if the clone has it.
struct Side<'a> {
    commit: &'a str,
    snapshot: Option<Snapshot>,
    by_label: HashMap<String, &'a Citation>,
}

impl<'a> Side<'a> {
    fn of(card: &'a Scorecard, clone: Option<&Repository>) -> Self {
        let commit = card.pinned_commit.as_str();
        let cited = card.published_evidence().filter_map(|(.., item)| Some((link(card, item).label, item.citation()?)));
        // One that is left from an earlier commit counts that commit's lines.
        let by_label = cited.filter(|(_, citation)| commit_of(citation, commit) == commit).collect();
        let snapshot = clone.and_then(|clone| clone.snapshot(commit).ok()).filter(|found| found.is_at(commit));
        Self { commit, snapshot, by_label }
    }

    fn citation(&self, link: Option<&EvidenceLink>) -> Option<&'a Citation> {
        self.by_label.get(&link?.label).copied()
    }

    /// From the clone, or else as much as the card holds.
    fn excerpt(&self, citation: &Citation) -> Option<Excerpt> {
        let at = FileLines::of(citation);
        let held = |text: &str, is_quote| (!text.is_empty()).then(|| Excerpt::masking(&at, text, is_quote));
        self.excerpt_at(&at)
            .or_else(|| held(&citation.captured.as_ref()?.text, false))
            .or_else(|| held(&citation.contains, true))
    }

    fn excerpt_at(&self, at: &FileLines) -> Option<Excerpt> {
        Some(Excerpt::masking(at, &self.text_at(at)?, false))
    }

    fn text_at(&self, at: &FileLines) -> Option<String> {
        let file = self.snapshot.as_ref()?.text(&RepoPath::new(&at.file)).ok()?;
        Some(file.slice(at.lines)?.to_owned())
    }
}

struct Explainer<'a> {
    sources: &'a DiffSources<'a>,
    old: Side<'a>,
    new: Side<'a>,
    by_place: Vec<PlaceChange>,
}

impl Explainer<'_> {
    fn detail(&self, change: &EvidenceChange, cancel: &Cancel) -> ChangeDetail {
        let (old, new) = (self.old.citation(change.old.as_ref()), self.new.citation(change.new.as_ref()));
        let carried = old.and_then(|old| self.sources.carry?.citations.get(&citation_id(old, self.old.commit)));
        let (old_code, touches) = (old.and_then(|old| self.old.excerpt(old)), self.touched(change));
        // The re-audit's record tells what became of lines that the new card does not cite.
        let new_code = match (new, carried) {
            (Some(new), _) => self.new.excerpt(new),
            (None, Some(carried)) if carried.status.holds() || self.is_hidden(carried) => {
                return ChangeDetail { old_code, new_code: None, commit: None, touches };
            }
            (None, Some(carried)) => carried.new.as_ref().and_then(|at| self.new.excerpt_at(at)),
            (None, None) => None,
        };
        let places = [old.map(FileLines::of), new_code.as_ref().map(|code| code.at.clone())];
        ChangeDetail { old_code, new_code, commit: self.commit(&places, cancel), touches }
    }

    /// A rating that withholds these lines may still hold them as they were at the old commit.
    fn is_hidden(&self, carried: &CarriedCitation) -> bool {
        let hides = |at: &FileLines, side: &Side<'_>| {
            let text = side.text_at(at).unwrap_or_default();
            let captured = Some(Captured { commit: side.commit.to_owned(), text });
            (self.sources.hides)(&Evidence::Citation(Citation { captured, ..Citation::new(&at.file, at.lines) }))
        };
        hides(&carried.old, &self.old) || carried.new.as_ref().is_some_and(|at| hides(at, &self.new))
    }

    /// Where the old lines stand, as when a block has only grown, it is the commit that brought the new ones.
    fn commit(&self, [old, new]: &[Option<FileLines>; 2], cancel: &Cancel) -> Option<CommitInfo> {
        let (before, after) = (self.old.snapshot.as_ref()?, self.new.snapshot.as_ref()?);
        let changed = |at: &Option<FileLines>, other: &Option<FileLines>, start, end| {
            commit_that_changed(at.as_ref()?, other.as_ref().map(|other| &*other.file), start, end, cancel)
        };
        changed(old, new, before, after).or_else(|| changed(new, old, after, before))
    }

    fn touched(&self, change: &EvidenceChange) -> Vec<TouchedClaim> {
        let has_change = |place: &&PlaceChange| {
            change.claims.contains(&place.claim.name)
                && change.old.as_ref().is_none_or(|old| place.removed.contains(old))
                && change.new.as_ref().is_none_or(|new| place.added.contains(new))
        };
        self.by_place.iter().filter(has_change).map(|place| place.claim.clone()).collect()
    }
}
