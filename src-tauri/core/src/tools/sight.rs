//! All that a model may see of one audit.

use std::sync::Arc;

use anyhow::Result;

use super::Access;
use crate::audit::proposals::{Content, Proposal, ProposalState, Proposed, RulingKind, with_proposals};
use crate::audit::{Document, Job};
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::library::{AuditHandle, Library, Method};
use crate::rubric::{CriterionSpec, Rubric};
use crate::scorecard::Scorecard;
use crate::snapshot::{Snapshot, name_of};
use crate::store::AuditId;
use crate::suggest::{Prompts, Suggestion};

/// Tools get this and never the audit itself, so none of them can reach what it leaves out.
pub(super) struct Sight<'a> {
    /// Without private notes and withheld evidence. In a blind pass it has only the header, and the model's own
    /// proposals.
    pub public: Document,
    pub is_blind: bool,
    pub cancel: &'a Cancel,
    pub by: &'a str,
    earlier: Vec<Earlier>,
    method: Arc<Method>,
    audit: AuditHandle<'a>,
}

/// What became of one of the public document's proposals.
pub(super) struct Earlier {
    pub proposal: Proposal,
    pub state: ProposalState,
    pub ruling: Option<RulingKind>,
}

impl<'a> Sight<'a> {
    /// `named` is the audit that the call names, if any.
    pub fn open(library: &'a Library, access: &'a Access, named: Option<i64>, cancel: &'a Cancel) -> Result<Self> {
        let audit = library.audit(chosen_audit(library, access, named)?);
        let whole = audit.document()?;
        let method = library.method();
        // The reviewer reads what the model answers, so what is hidden from them is hidden from it.
        let is_blind = access.is_blind || audit.blindfold(&whole)?.hides_any();
        let mut public = whole.for_publication();
        if is_blind {
            public = without_card(&method.rubric, &public, &access.by);
        }
        let is_public = |proposal: &Proposal| public.proposals.iter().any(|other| other.uid == proposal.uid);
        let standings = whole.standings().into_iter().filter(|it| !it.is_superseded && is_public(it.proposal));
        let earlier = standings.map(|it| Earlier {
            proposal: it.proposal.clone(),
            // Whether a level was accepted tells what the card has.
            state: if is_blind { ProposalState::Open } else { it.state },
            ruling: it.ruling.filter(|_| !is_blind).map(|ruling| ruling.how),
        });
        Ok(Self { earlier: earlier.collect(), public, is_blind, cancel, by: &access.by, method, audit })
    }

    pub fn rubric(&self) -> &Rubric {
        &self.method.rubric
    }

    /// As the rules that hold for it name it.
    pub fn kind_of_project(&self) -> Option<&str> {
        let id = self.public.project_kind()?;
        self.method.guide.kinds.iter().find(|kind| kind.id == id).map(|kind| kind.label.as_str())
    }

    pub fn card(&self) -> &Scorecard {
        self.public.card()
    }

    pub fn job(&self) -> Job {
        self.public.audit.job()
    }

    pub fn earlier(&self) -> &[Earlier] {
        &self.earlier
    }

    /// `name` may be written as "c4" or "4".
    pub fn criterion(&self, name: &str) -> Result<&CriterionSpec> {
        criterion_named(self.rubric(), name)
    }

    /// The pinned commit, and never one that stands in for it. The cause of a failure would name folders on the disk.
    pub fn code(&self) -> Result<Arc<Snapshot>> {
        let open = || self.audit.snapshot().ok().filter(|code| code.is_at(&self.card().pinned_commit));
        open().or_else(|| self.audit.borrow_clone().ok().and_then(|()| open())).ok_or_else(|| {
            refuse(
                "this audit has no clone with its pinned commit",
                "Stop, and ask the reviewer to choose one in the window or with --repo.",
            )
        })
    }

    pub fn suggestions(&self, criterion: &str, top: usize) -> Result<Vec<Suggestion>> {
        self.code()?;
        self.audit.suggestions_given(&self.public.audit.sheet, criterion, top, self.cancel)
    }

    pub fn hints(&self) -> Result<Prompts> {
        self.code()?;
        self.audit.hints(self.cancel)
    }

    pub fn scope(&self) -> Vec<String> {
        self.public.audit.sheet.effective_scope()
    }

    pub fn similar_paths(&self, path: &str) -> Vec<String> {
        let name = name_of(path);
        self.audit.find_files(name).unwrap_or_default().into_iter().take(3).collect()
    }

    /// The only way in which a tool writes.
    pub fn propose(&self, contents: &[Content]) -> Result<()> {
        self.cancel.check()?;
        self.audit.propose(self.by, self.is_blind, contents)
    }

    /// The card with the levels and caps of this model's open proposals, and then those of `more`.
    pub fn card_as_proposed<'b>(&'b self, more: impl IntoIterator<Item = &'b Proposed>) -> Scorecard {
        let mut card = self.card().clone();
        with_proposals(&mut card.criteria, &self.public.claims(), self.own_proposals().chain(more));
        card
    }

    /// What this model has proposed, and nobody has turned down.
    pub fn own_proposals(&self) -> impl Iterator<Item = &Proposed> {
        let own = self.earlier.iter().filter(|it| it.proposal.by == self.by && it.state == ProposalState::Open);
        own.map(|it| &it.proposal.content.change)
    }
}

pub(super) fn criterion_named<'a>(rubric: &'a Rubric, name: &str) -> Result<&'a CriterionSpec> {
    let id = format!("C{}", name.trim().trim_start_matches(['c', 'C']));
    rubric.criterion(&id).ok_or_else(|| refuse(format!("there is no criterion \"{name}\""), "Give one of C1 to C10."))
}

fn chosen_audit(library: &Library, access: &Access, named: Option<i64>) -> Result<AuditId> {
    match (access.audit, named) {
        (Some(own), Some(other)) if own != other => {
            Err(refuse("this connection reaches one audit only", "Leave out `audit`."))
        }
        (Some(own), _) => Ok(own),
        (None, Some(id)) if library.list()?.iter().any(|listed| listed.id == id && !listed.deleted) => Ok(id),
        (None, Some(id)) => Err(refuse(format!("there is no audit {id}"), "`list_audits` gives their numbers.")),
        (None, None) => Err(refuse("the call names no audit", "Give `audit`, a number from `list_audits`.")),
    }
}

/// Built up from nothing, since a finding, a cap or a citation tells a level nearly as well as the level does.
fn without_card(rubric: &Rubric, public: &Document, by: &str) -> Document {
    let card = public.card();
    let header = Scorecard {
        name: card.name.clone(),
        subpath: card.subpath.clone(),
        pinned_commit: card.pinned_commit.clone(),
        ..Scorecard::blank(rubric)
    };
    let mut blind = Document::new(rubric, header);
    blind.audit.sheet.scope = public.audit.sheet.scope.clone();
    blind.set_project_kind(public.project_kind());
    blind.proposals = public.proposals.iter().filter(|it| it.is_blind && it.by == by).cloned().collect();
    blind
}
