//! Who has checked each claim. The author's word, a model's verdict and a person's are three facts, and stay apart.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::text::visible;
use crate::audit::Document;
use crate::audit::proposals::{ProposalState, Proposed};
use crate::scorecard::{ClaimId, Place, without_credentials};
use crate::verify::Verdict;
use crate::wording::{counted, short_commit};

/// The verdicts on the claims that a card still makes. Their notes and reasons are not for publication.
#[derive(Default)]
pub(in crate::jobs) struct Checks {
    /// By the claim's place, and its id if it is a cap.
    by_claim: BTreeMap<(Place, Option<String>), Vec<Check>>,
}

struct Check {
    reader: Reader,
    name: String,
    /// RFC 3339.
    time: String,
    verdict: &'static str,
    /// What has become of the verdict or its claim, if it no longer stands as it was given.
    sequel: Option<&'static str>,
    /// The earlier commit at which it was given.
    carried_from: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reader {
    Person,
    Model,
}

const SUPPORTED: &str = "supported";
const WRONG: &str = "wrong";

fn in_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Supports => SUPPORTED,
        Verdict::Partly => "partly supported",
        Verdict::Wrong => WRONG,
    }
}

/// To be unsure is no verdict that a reader could use.
fn by_people(public: &Document) -> Vec<(ClaimId, Check)> {
    let checks = public.standing_verdicts().into_iter().filter_map(|given| {
        let check = Check {
            reader: Reader::Person,
            name: given.signed.reviewer,
            time: given.signed.time,
            verdict: in_words(given.stance.as_verdict()?),
            sequel: given.is_mended.then_some("changed since"),
            carried_from: given.carried_from,
        };
        Some((given.claim, check))
    });
    checks.collect()
}

fn by_models(public: &Document) -> Vec<(ClaimId, Check)> {
    let checks = public.standings().into_iter().filter(|standing| !standing.is_superseded).filter_map(|standing| {
        let Proposed::Verdict { claim, verdict, correction } = &standing.proposal.content.change else { return None };
        let sequel = match standing.state {
            ProposalState::Open => None,
            ProposalState::Accepted => correction.as_ref().map(|_| "corrected since"),
            ProposalState::Rejected => Some("overruled by a person"),
            ProposalState::Outdated => Some("changed or judged since"),
        };
        let (name, time) = (standing.proposal.by.clone(), standing.proposal.time.clone());
        let verdict = in_words(*verdict);
        Some((claim.clone(), Check { reader: Reader::Model, name, time, verdict, sequel, carried_from: None }))
    });
    checks.collect()
}

impl Checks {
    /// `public` is the audit as it is for publication.
    pub fn of(public: &Document) -> Self {
        let mut by_id = BTreeMap::<ClaimId, Vec<Check>>::new();
        for (id, check) in by_people(public).into_iter().chain(by_models(public)) {
            by_id.entry(id).or_default().push(check);
        }
        // Setup steps are advice, and no queue asks for a verdict on them.
        let claims = public.claims().into_iter().filter(|claim| !matches!(claim.place, Place::Setup { .. }));
        let by_claim = claims.map(|claim| ((claim.place, claim.cap), by_id.remove(&claim.id).unwrap_or_default()));
        Self { by_claim: by_claim.collect() }
    }

    /// A mark for each verdict on one claim.
    pub(super) fn marks(&self, place: &Place, cap: Option<&str>) -> Vec<Markup> {
        let checks = self.by_claim.get(&(place.clone(), cap.map(str::to_owned)));
        checks.into_iter().flatten().map(Check::mark).collect()
    }

    /// For the top of the page: how far people have checked the card, and what they dispute.
    pub(super) fn in_brief(&self) -> Markup {
        let is_dispute = |check: &Check| check.reader == Reader::Person && check.is_standing(WRONG);
        let disputed = self.by_claim.values().filter(|checks| checks.iter().any(is_dispute)).count();
        html! {
            a href="#checks" {
                @match self.claims_read_by(Reader::Person) {
                    0 => "No person’s verdict is recorded",
                    read => { "A person has judged " (read) " of " (counted(self.by_claim.len(), "claim")) },
                }
            }
            @if disputed > 0 { " " strong class="mark wrong" { (disputed) " judged wrong and not changed" } }
        }
    }

    pub(super) fn account(&self) -> Markup {
        html! {
            dl class="facts" {
                dt { span class="mark" { "Author" } }
                dd {
                    "The card’s own word on each rating: " em { "verified" } " in the code, or only " em { "inferred" }
                    ". The author may be a person or a model, and this is no second opinion."
                }
                dt { span class="mark model" { "Model" } }
                dd { (self.tally(Reader::Model)) }
                dt { span class="mark person" { "Person" } }
                dd { (self.tally(Reader::Person)) }
            }
        }
    }

    fn claims_read_by(&self, reader: Reader) -> usize {
        self.by_claim.values().filter(|checks| checks.iter().any(|check| check.reader == reader)).count()
    }

    fn tally(&self, reader: Reader) -> Markup {
        let checks: Vec<_> = self.by_claim.values().flatten().filter(|check| check.reader == reader).collect();
        if checks.is_empty() {
            return html! { "No verdict is recorded." };
        }
        let names = Vec::from_iter(checks.iter().map(|check| check.signer()).collect::<BTreeSet<_>>());
        let mut counts = BTreeMap::<String, usize>::new();
        for check in checks {
            *counts.entry(check.outcome()).or_default() += 1;
        }
        let counts: Vec<_> = counts.iter().map(|(outcome, count)| format!("{count} {outcome}")).collect();
        html! {
            (visible(&names.join(", "))) " judged " (self.claims_read_by(reader)) " of "
            (counted(self.by_claim.len(), "claim")) ": " (counts.join(", ")) "."
            @if reader == Reader::Model { " None of these counts as a person’s verdict." }
        }
    }
}

impl Check {
    fn is_standing(&self, verdict: &str) -> bool {
        self.verdict == verdict && self.sequel.is_none()
    }

    fn signer(&self) -> String {
        if self.name.is_empty() { "Unnamed".to_owned() } else { without_credentials(&self.name) }
    }

    fn outcome(&self) -> String {
        let carried = self.carried_from.as_deref().map(|commit| format!("carried from {}", short_commit(commit)));
        let asides: Vec<&str> = self.sequel.into_iter().chain(carried.as_deref()).collect();
        if asides.is_empty() { self.verdict.to_owned() } else { format!("{} ({})", self.verdict, asides.join("; ")) }
    }

    fn mark(&self) -> Markup {
        let (label, class) = match self.reader {
            Reader::Model => ("Model", "model"),
            Reader::Person if self.is_standing(SUPPORTED) => ("Person", "person supported"),
            Reader::Person if self.is_standing(WRONG) => ("Person", "person wrong"),
            Reader::Person => ("Person", "person"),
        };
        let date = self.time.split('T').next().unwrap_or_default();
        html! {
            span class={ "mark " (class) } {
                (label) ": " b { (self.outcome()) } " · " (visible(&self.signer())) ", " (visible(date))
            }
        }
    }
}
