//! Proposals as the window shows them.

use serde::Serialize;
use ts_rs::TS;

use crate::audit::Document;
use crate::audit::blind::Blindfold;
use crate::audit::proposals::*;
use crate::rubric::Rubric;
use crate::scorecard::*;
use crate::verify::Verdict;

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ProposalsView {
    /// Without those that their author has replaced.
    pub list: Vec<ShownProposal>,
    /// How many blind mode keeps back.
    pub held_back: usize,
    /// The reviewer's setting.
    pub hides_levels: bool,
    /// If every open proposal were accepted. `None` if that changes no figure, or would give a hidden level away.
    pub would_score: Option<Scores>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ShownProposal {
    pub id: usize,
    pub by: String,
    pub time: String,
    pub kind: ProposalKind,
    pub state: ProposalState,
    pub title: String,
    pub place: Place,
    pub claim: Option<ClaimId>,
    /// Of a re-audit.
    pub step: Option<String>,
    pub level: Option<Level>,
    /// The level, and the texts that would tell it, are left out until the reviewer has chosen.
    pub is_level_hidden: bool,
    pub verdict: Option<Verdict>,
    /// Accepting it changes the card.
    pub corrects: bool,
    pub is_blind: bool,
    pub is_doubt: bool,
    pub reason: String,
    /// What else accepting does, in words.
    pub facts: Vec<String>,
    pub texts: Vec<ProposedText>,
    pub evidence: Vec<Evidence>,
    /// Its criterion's score if it is accepted, where that is another.
    pub would_score: Option<Points>,
    pub decision: Option<Ruling>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub(crate) struct ProposedText {
    pub label: String,
    pub text: String,
    /// What it would replace.
    pub now: String,
}

pub(super) struct ProposalViewer<'a> {
    pub rubric: &'a Rubric,
    pub document: &'a Document,
    pub blindfold: &'a Blindfold,
    pub hides_levels: bool,
}

impl ProposalViewer<'_> {
    pub fn view(&self, standings: &[Standing<'_>]) -> ProposalsView {
        let claims = if standings.is_empty() { Vec::new() } else { self.document.claims() };
        let current = standings.iter().filter(|standing| !standing.is_superseded);
        let mut list: Vec<_> = current.map(|standing| self.shown(standing, &claims)).collect();
        let held_back = list.extract_if(.., |shown| self.blindfold.hides_proposal_at(&shown.place)).count();
        let would_tell = self.blindfold.hides_any() || list.iter().any(|shown| shown.is_level_hidden);
        let would_score = (!would_tell).then(|| self.score_with_all(standings, &claims)).flatten();
        ProposalsView { list, held_back, hides_levels: self.hides_levels, would_score }
    }

    fn score_with_all(&self, standings: &[Standing<'_>], claims: &[Claim]) -> Option<Scores> {
        let mut open = standings.iter().filter(|standing| standing.state == ProposalState::Open).peekable();
        open.peek()?;
        let mut card = self.document.card().clone();
        with_proposals(&mut card.criteria, claims, open.map(|standing| &standing.proposal.content.change));
        let (now, then) = (score(self.rubric, self.document.card()), score(self.rubric, &card));
        let figures = |it: &Scores| (it.rated, Vec::from_iter(it.criteria.iter().map(|one| one.counted().score)));
        (figures(&now) != figures(&then)).then_some(then)
    }

    fn score_with(&self, change: &Proposed, place: &Place, claims: &[Claim]) -> Option<Points> {
        let criterion = self.document.card().criterion(place.criterion()?)?;
        let mut changed = [criterion.clone()];
        with_proposals(&mut changed, claims, [change]);
        let [now, then] = [criterion, &changed[0]].map(|it| score_criterion(self.rubric, it).counted().score);
        (now != then).then_some(then)
    }

    fn shown(&self, standing: &Standing<'_>, claims: &[Claim]) -> ShownProposal {
        let Proposal { by, time, is_blind, content, .. } = standing.proposal;
        let change = &content.change;
        let place = self.document.place_of_proposal(change, claims);
        let may_score = standing.ruling.is_none() && !self.blindfold.hides_any();
        let mut shown = ShownProposal {
            id: standing.number,
            by: by.clone(),
            time: time.clone(),
            kind: change.into(),
            state: standing.state,
            title: self.document.title_of_proposal(change, claims),
            claim: change.claim(),
            step: if let Proposed::Step { step, .. } = change { Some(step.clone()) } else { None },
            level: change.level(),
            is_level_hidden: false,
            verdict: change.verdict(),
            corrects: change.verdict().is_none() || !change.corrections().is_empty(),
            is_blind: *is_blind,
            is_doubt: self.document.is_doubt(standing.proposal),
            reason: content.reason.clone(),
            facts: self.facts(content, claims),
            texts: self.texts(change, claims),
            evidence: content.evidence.clone(),
            would_score: may_score.then(|| self.score_with(change, &place, claims)).flatten(),
            decision: standing.ruling.cloned(),
            place,
        };
        if self.hides_levels && self.document.awaits_own_level(change) {
            hide_level(&mut shown);
        }
        shown
    }

    fn texts(&self, change: &Proposed, claims: &[Claim]) -> Vec<ProposedText> {
        let mut replaced = self.document.texts_replaced_by(change, claims).into_iter();
        // A step can reword several claims, so each text says whose it is.
        let corrections = if matches!(change, Proposed::Step { .. }) { change.corrections() } else { &[] };
        let mut owners = corrections.iter().flat_map(|it| it.text.iter().chain(&it.gap).map(|_| name_of(it, claims)));
        let shown = |(label, text): (&str, &mut String)| ProposedText {
            label: owners.next().map_or(label.to_owned(), |owner| format!("{owner}: {}", label.to_lowercase())),
            text: std::mem::take(text),
            now: replaced.next().unwrap_or_default(),
        };
        change.clone().texts_mut().into_iter().map(shown).collect()
    }

    fn facts(&self, content: &Content, claims: &[Claim]) -> Vec<String> {
        let label = |terms: &[crate::rubric::Term], id: &str| {
            terms.iter().find(|term| term.id == id).map_or(id.to_owned(), |term| term.label.clone())
        };
        let mut facts: Vec<String> = match &content.change {
            Proposed::Rating { status: Status::Inferred, .. } => vec!["Inferred".into()],
            Proposed::Cap { cap, set, .. } => vec![format!("{} cap {cap}", if *set { "Sets" } else { "Lifts" })],
            Proposed::Category { category } => vec![label(&self.rubric.categories, category)],
            Proposed::ToolServer { is_tool_server: true } => vec!["A tool server, with its own S ladders".into()],
            Proposed::ToolServer { is_tool_server: false } => vec!["Not a tool server".into()],
            Proposed::Surface { answers } => {
                let in_order = self.rubric.surface.iter().filter_map(|term| Some((term, answers.get(&term.id)?)));
                in_order.map(|(term, answer)| format!("{}: {}", term.label, presence(*answer))).collect()
            }
            Proposed::RuleOfTwo { rule } => {
                let answer = |same| if same { "All three in one session" } else { "Not all three in one session" };
                rule.same_session.map(|same| answer(same).to_owned()).into_iter().collect()
            }
            Proposed::Gap { owasp, .. } if !owasp.is_empty() => vec![owasp.join(", ")],
            Proposed::Fix { fix } => vec![format!("{} → {}", fix.from_level, fix.to_level)],
            Proposed::SetupStep { source, .. } => vec![source_of_setting(*source).into()],
            Proposed::Step { action, .. } => vec![match (action, content.evidence.first()) {
                (StepAction::Repoint, Some(to)) => format!("Points the citation at {}", to.label()),
                (StepAction::Drop, _) => "Drops the step".into(),
                _ => "Confirms the step".into(),
            }],
            _ => Vec::new(),
        };
        for correction in content.change.corrections() {
            let name = name_of(correction, claims);
            facts.extend(correction.withdraws.then(|| format!("Withdraws {name}")));
            let level = correction.level.filter(|_| matches!(content.change, Proposed::Step { .. }));
            facts.extend(level.map(|level| format!("{name} becomes {level}")));
            let status = correction.status.map(|it| if it == Status::Inferred { "inferred" } else { "verified" });
            facts.extend(status.map(|status| format!("{name} becomes {status}")));
            facts.extend(correction.dropped.iter().map(|item| format!("Drops {}", item.label())));
        }
        facts
    }
}

/// An absence is shown as a rating, since its very kind would tell the level.
fn hide_level(shown: &mut ShownProposal) {
    if shown.kind == ProposalKind::Absence {
        (shown.kind, shown.title) = (ProposalKind::Rating, shown.place.to_string());
    }
    shown.texts.retain(|text| text.label == "Finding");
    shown.facts.clear();
    shown.reason.clear();
    (shown.level, shown.would_score, shown.is_level_hidden) = (None, None, true);
}

fn name_of(correction: &Correction, claims: &[Claim]) -> String {
    claims.iter().find(|claim| claim.id == correction.claim).map_or_else(|| correction.claim.to_string(), claim_title)
}

fn presence(answer: Presence) -> &'static str {
    match answer {
        Presence::Yes => "yes",
        Presence::No => "no",
        Presence::OptIn => "opt-in",
    }
}

fn source_of_setting(source: SetupSource) -> &'static str {
    match source {
        SetupSource::Default => "On by default",
        SetupSource::OptIn => "An opt-in setting",
        SetupSource::Operator => "Up to the operator",
    }
}
