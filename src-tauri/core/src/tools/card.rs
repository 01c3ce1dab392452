//! The `audit` and `list_audits` tools.

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::files::cited_lines;
use super::lenient::{Arguments, parse};
use super::method::Which;
use super::sight::{Earlier, Sight};
use super::{Answer, lacking};
use crate::audit::Job;
use crate::audit::problems::Urgency;
use crate::audit::proposals::{RulingKind, claim_title};
use crate::library::Library;
use crate::rubric::{CriterionSpec, Parameter};
use crate::scorecard::prose::to_typed;
use crate::scorecard::*;
use crate::snapshot::Snapshot;

const MOST_IN_A_LINE: usize = 20;
const MOST_PROBLEMS: usize = 40;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Nothing {}

/// It gives no score, since the client may go on to rate one of them blind.
pub(super) fn list_audits(library: &Library, arguments: Arguments) -> Result<Answer> {
    parse::<Nothing>(arguments)?;
    let audits = library.list()?.into_iter().filter(|listed| !listed.deleted);
    let lines: Vec<_> =
        audits.map(|it| format!("audit {}: {} at {}", it.id, it.summary.name, it.summary.commit)).collect();
    Ok(Answer::new(
        "Listing the audits",
        if lines.is_empty() { "The library is empty.".into() } else { lines.join("\n") },
    ))
}

pub(super) fn audit(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let chosen = Which::criteria(arguments, sight.rubric())?;
    let code = sight.code().ok();
    let mut page = Page { sight, code: code.as_deref(), claims: sight.public.claims(), lines: Vec::new() };
    if chosen.is_empty() || sight.is_blind {
        page.header();
    }
    if chosen.is_empty() && !sight.is_blind {
        page.overview();
        page.report_sections();
    }
    chosen.iter().filter(|_| !sight.is_blind).for_each(|spec| page.criterion(spec));
    let is_chosen = |place: &Place| chosen.is_empty() || chosen.iter().any(|spec| place.criterion() == Some(&spec.id));
    page.problems(is_chosen)?;
    if chosen.is_empty() {
        page.as_proposed();
    }
    page.proposals(is_chosen);
    let names: Vec<_> = chosen.iter().map(|spec| format!(" {}", spec.id)).collect();
    Ok(Answer::new(format!("Reading the audit{}", names.concat()), page.lines.join("\n")))
}

struct Page<'a> {
    sight: &'a Sight<'a>,
    code: Option<&'a Snapshot>,
    claims: Vec<Claim>,
    lines: Vec<String>,
}

impl Page<'_> {
    fn line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// What is not written yet takes no line.
    fn field(&mut self, label: &str, markdown: &str) {
        if !markdown.is_empty() {
            self.line(format!("{label}: {}", to_typed(markdown)));
        }
    }

    fn header(&mut self) {
        let (sight, card) = (self.sight, self.sight.card());
        self.line(format!("# {} at {}", to_typed(&card.name), card.pinned_commit));
        self.line(match sight.job() {
            _ if sight.is_blind => "A blind pass: the card is hidden from you. Propose your own ratings.",
            Job::Score => "An audit that is being written.",
            Job::Verify => "A finished card that is being verified.",
            Job::Reaudit => "A re-audit: the card was carried from another commit. `changes` lists its steps.",
        });
        self.field("The part of the repository that is audited", &sight.public.audit.sheet.effective_scope().join(" "));
        self.field("Description", &card.description);
        self.field("Scored configuration", &card.scored_configuration);
        self.field("Category", &card.category);
        self.field("Kind of project", sight.kind_of_project().unwrap_or_default());
        if self.code.is_none() {
            self.line("Its code is not at hand, so nothing can be read or cited.");
        }
    }

    fn overview(&mut self) {
        if score(self.sight.rubric(), self.sight.card()).rated == 0 {
            return self.line("The reviewer has set no level yet.");
        }
        self.levels("Score", self.sight.card());
        self.line("Ask for a criterion to read its findings, critical gaps and evidence.");
    }

    /// Lets a model check its draft as a whole.
    fn as_proposed(&mut self) {
        let proposed = self.sight.card_as_proposed([]);
        if proposed != *self.sight.card() {
            self.levels("If your open proposals are accepted: score", &proposed);
            let lacking = lacking::of_draft(self.sight, &proposed);
            self.line(match lacking.is_empty() {
                true => "No required part would be missing.".to_owned(),
                false => format!("Still missing: {}.", lacking.join(", ")),
            });
        }
    }

    fn levels(&mut self, heading: &str, card: &Scorecard) {
        let scores = score(self.sight.rubric(), card);
        self.line(format!("\n## {heading} {} of 10, with {} of {} rated", scores.total, scores.rated, scores.ratable));
        for (criterion, scored) in card.criteria.iter().zip(&scores.criteria) {
            let mechanisms = criterion.mechanisms().map(|(kind, mechanism)| {
                let levels = mechanism.ratings.iter().map(|(letter, it)| format!("{letter} {}", level_name(it.level)));
                let applied = scored.alt.as_ref().filter(|_| kind == MechanismKind::Alt).unwrap_or(&scored.default);
                let caps = applied.caps.iter().map(|cap| format!("cap {}", cap.id));
                let name = if kind == MechanismKind::Alt { "alt: " } else { "" };
                format!("{name}{}", levels.chain(caps).collect::<Vec<_>>().join(", "))
            });
            let levels = if scored.absent { "SA".to_owned() } else { mechanisms.collect::<Vec<_>>().join("; ") };
            self.line(format!("{} scores {}: {levels}", criterion.id, scored.counted().score));
        }
    }

    fn report_sections(&mut self) {
        let card = self.sight.card();
        self.field("Headline", &card.headline);
        let surface = card.capability_profile.iter().map(|(term, answer)| format!("{term} {answer:?}"));
        self.field("Agent surface", &surface.collect::<Vec<_>>().join(", "));
        self.field("Rule of Two, untrusted input", &card.rule_of_two.untrusted_input);
        self.field("Rule of Two, sensitive data", &card.rule_of_two.sensitive_data);
        self.field("Rule of Two, state change or egress", &card.rule_of_two.state_change_or_egress);
        for (index, gap) in card.critical_findings.iter().enumerate() {
            self.field(&format!("Critical gap {} ({})", index + 1, gap.criterion), &gap.summary);
        }
        for fix in &card.fixes {
            let label =
                format!("Improvement {} {} {} → {}", fix.criterion, fix.parameter, fix.from_level, fix.to_level);
            self.field(&label, &fix.summary);
        }
        if let Some(setup) = &card.safe_setup {
            self.field("Safest setup", &setup.intro);
            for (index, step) in setup.steps.iter().enumerate() {
                self.field(&format!("Setup step {}", index + 1), &format!("{} {}", step.setup, step.how));
            }
            setup.approving.iter().chain(&setup.handling).for_each(|tip| self.field("Tip", tip));
        }
        card.limitations.iter().for_each(|text| self.field("Limitation", text));
    }

    fn criterion(&mut self, spec: &CriterionSpec) {
        let Some(criterion) = self.sight.card().criterion(&spec.id) else { return };
        let scored = score_criterion(self.sight.rubric(), criterion);
        self.line(format!("\n## {} {}, scoring {}", spec.id, spec.name, scored.counted().score));
        self.field("Summary", &criterion.summary);
        self.field("Notes", &criterion.notes);
        self.field("Opt-in mechanism (alt)", criterion.alt.as_ref().map_or("", |alt| &alt.label));
        let claims: Vec<_> = self.claims.iter().filter(|claim| claim.criterion == spec.id).cloned().collect();
        let mut shown = Vec::new();
        for claim in claims.iter().filter(|claim| !matches!(claim.place, Place::Setup { .. })) {
            self.claim(claim, spec, &mut shown);
        }
    }

    /// `shown` has the citations whose code has been given already.
    fn claim(&mut self, claim: &Claim, spec: &CriterionSpec, shown: &mut Vec<String>) {
        let rating = if let Place::Rating(at) = &claim.place { self.sight.card().rating(at) } else { None };
        let mut heading = format!("\n### {}", claim_title(claim));
        if rating.is_some() {
            let inferred = if claim.status == Status::Inferred { ", inferred" } else { "" };
            heading += &format!(": {}{inferred}", level_name(claim.level));
        }
        self.line(heading);
        if let (Some(parameter), Some(level)) = (claim.place.parameter(), claim.level.filter(|it| *it != Level::SA)) {
            self.rung(spec, parameter, level);
        }
        self.field("Claim", &claim.text);
        self.field("Next level needs", rating.map_or("", |rating| &rating.gap));
        if rating.is_some() && claim.level.is_some() && claim.evidence.is_empty() {
            self.line("No evidence is published. It may be withheld, which is no fault. Judge it by the code.");
        }
        if claim.cap.is_some() {
            self.line("A cap has no evidence of its own. Judge it by the code, and by what its ratings cite.");
        }
        for (index, item) in claim.evidence.iter().enumerate() {
            let note = if item.note().is_empty() { String::new() } else { format!(" ({})", to_typed(item.note())) };
            self.line(format!("Evidence {}: {}{note}", index + 1, item.label()));
            let (Some(citation), Some(code)) = (item.citation(), self.code) else { continue };
            if citation.captured.as_ref().is_some_and(|captured| !code.is_at(&captured.commit)) {
                self.line("These lines are of the old commit. See `changes`.");
            } else if !shown.contains(&item.label()) {
                shown.push(item.label());
                self.line(cited_lines(code, &citation.path(), citation.lines).trim_end());
            }
        }
    }

    /// A published card does not say whether it is about a tool server, so both rungs are given until that is set.
    fn rung(&mut self, spec: &CriterionSpec, parameter: Parameter, level: Level) {
        let index = level.number() as usize;
        let for_servers = spec.tool_server_strength.as_ref().filter(|_| parameter == Parameter::S);
        if for_servers.is_none() || !self.sight.public.audit.sheet.tool_server {
            self.line(format!("That rung: {}", spec.ladders[parameter][index]));
        }
        self.lines.extend(for_servers.map(|ladder| format!("That rung, for a tool server: {}", ladder[index])));
    }

    fn problems(&mut self, is_chosen: impl Fn(&Place) -> bool) -> Result<()> {
        let sight = self.sight;
        if sight.is_blind {
            return Ok(());
        }
        let mut problems = sight.public.problem_list(sight.rubric(), self.code, sight.cancel)?.problems;
        problems.retain(|it| it.urgency <= Urgency::Warning && !it.in_file && is_chosen(&it.place));
        if !problems.is_empty() {
            self.line(format!("\n## Problems that the program found: {}", problems.len()));
        }
        problems.iter().take(MOST_PROBLEMS).for_each(|it| self.line(format!("{}: {}", it.place, it.message)));
        Ok(())
    }

    /// Grouped by fate and criterion, since a whole draft is a hundred proposals.
    fn proposals(&mut self, is_chosen: impl Fn(&Place) -> bool) {
        let public = &self.sight.public;
        let mut groups: Vec<(_, Vec<String>)> = Vec::new();
        for Earlier { proposal, state, ruling } in self.sight.earlier() {
            let change = &proposal.content.change;
            let place = public.place_of_proposal(change, &self.claims);
            if !is_chosen(&place) {
                continue;
            }
            let kind = format!("{:?}", crate::audit::proposals::ProposalKind::from(change)).to_lowercase();
            let verdict = change.verdict().map(|verdict| format!("{verdict:?}").to_lowercase());
            let said = verdict.into_iter().chain(change.level().map(|level| level.to_string()));
            let said: String = said.map(|word| format!(" {word}")).collect();
            let fate = match ruling {
                Some(RulingKind::Amended) => "accepted with changes".to_owned(),
                Some(RulingKind::EvidenceOnly) => "rejected, but its evidence was taken".to_owned(),
                _ => state.to_string(),
            };
            let by = if proposal.by == self.sight.by { "you" } else { &proposal.by };
            let group = (format!("By {by}, {fate}"), place.criterion().map(str::to_owned));
            let entry = format!("{}, {kind}{said}", public.title_of_proposal(change, &self.claims));
            match groups.iter_mut().find(|(known, entries)| *known == group && entries.len() < MOST_IN_A_LINE) {
                Some((_, entries)) => entries.push(entry),
                None => groups.push((group, vec![entry])),
            }
        }
        if !groups.is_empty() {
            self.line("\n## Earlier proposals");
        }
        groups.into_iter().for_each(|((heading, _), entries)| self.line(format!("{heading}: {}", entries.join("; "))));
    }
}
