//! The rules of a finished scorecard that need no repository.

use pulldown_cmark::{Event, Parser, TagEnd};

use super::*;
use crate::rubric::{Parameter, Rubric};

/// The cap for a control that ships switched off. Several rules treat it apart from the others.
pub const OFF_BY_DEFAULT: &str = "G1";
/// The cap for a control that can be got round while running.
pub const BYPASSABLE: &str = "G2";
pub const MOST_FIXES: usize = 5;
const SETUP_STEPS: std::ops::RangeInclusive<usize> = 2..=8;
const MOST_INTRO_SENTENCES: usize = 3;

/// Published cards bend some rules that a card being written must keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Strictness {
    /// On for a card being written. Missing evidence, a search in the safest setup and an invalid id are then
    /// errors; otherwise they are warnings.
    pub evidence_required: bool,
    /// Off for Markdown, which carries neither quotes nor the source of a setup step.
    pub quotes_required: bool,
}

impl Strictness {
    pub const AUTHORING: Self = Self { evidence_required: true, quotes_required: true };
}

pub fn check(rubric: &Rubric, card: &Scorecard, strictness: Strictness) -> Vec<Problem> {
    let mut checker = Checker { rubric, card, strictness, problems: Vec::new() };
    checker.header();
    checker.criteria();
    checker.critical_gaps();
    checker.closing_sections();
    checker.safest_setup();
    if strictness.quotes_required {
        checker.quotes();
    }
    checker.problems
}

/// Why a criterion belongs among the critical gaps, if it does.
pub fn critical_gap_reason(rubric: &Rubric, criterion: &Criterion) -> Option<String> {
    let scored = score_criterion(rubric, criterion);
    if let Some(cap) = critical_cap(&scored) {
        return Some(format!("it is capped by {}", cap.id));
    }
    let worst = !scored.absent && criterion.default.ratings.b.level == Some(Level::L0);
    (worst && rubric.criterion(&criterion.id)?.worst_blast_radius_is_critical).then(|| "its blast radius is L0".into())
}

/// The cap of the default mechanism that makes its criterion a critical gap.
pub(crate) fn critical_cap(scored: &CriterionScore) -> Option<&AppliedCap> {
    let default_counts = scored.counted == MechanismKind::Default;
    scored.default.caps.iter().find(|cap| cap.id == BYPASSABLE || (default_counts && cap.id != OFF_BY_DEFAULT))
}

/// The criteria that the rule puts among the critical gaps and the card does not, each with the reason.
pub fn missing_critical_gaps<'a>(
    rubric: &'a Rubric,
    card: &'a Scorecard,
) -> impl Iterator<Item = (&'a Criterion, String)> {
    let unlisted = card.criteria.iter().filter(|c| card.critical_findings.iter().all(|gap| gap.criterion != c.id));
    unlisted.filter_map(|criterion| Some((criterion, critical_gap_reason(rubric, criterion)?)))
}

/// Whether the citations at a place must carry a quote.
pub fn needs_quote(card: &Scorecard, place: &Place) -> bool {
    match place {
        Place::Gap { .. } => true,
        Place::Setup { index: Some(index) } => {
            let step = card.safe_setup.as_ref().and_then(|setup| setup.steps.get(*index));
            step.is_some_and(|step| step.source != SetupSource::Operator)
        }
        Place::Rating(at) => {
            card.criterion(&at.criterion).and_then(|c| c.mechanism(at.mechanism)).is_some_and(|mechanism| {
                let off_by_default = at.mechanism == MechanismKind::Alt || mechanism.has_cap(OFF_BY_DEFAULT);
                matches!(mechanism.ratings[at.parameter].level, Some(Level::L3 | Level::L4))
                    || mechanism.caps.iter().any(|cap| cap.id != OFF_BY_DEFAULT)
                    || (at.parameter == Parameter::D && off_by_default)
            })
        }
        _ => false,
    }
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

fn has_search(evidence: &[Evidence]) -> bool {
    evidence.iter().any(|item| item.search().is_some())
}

/// A full stop inside backticks, a number or an abbreviation ends no sentence.
fn count_sentences(markdown: &str) -> usize {
    const ABBREVIATIONS: [&str; 6] = ["e.g.", "i.e.", "etc.", "vs.", "cf.", "approx."];
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(part) => text += &part,
            Event::Code(_) => text += "name",
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => text += " ",
            _ => {}
        }
    }
    let ends_sentence = |word: &&str| {
        let word = word.trim_matches(['(', ')', '"', '\'', '“', '”', '’']).to_lowercase();
        word.ends_with(['.', '!', '?']) && !ABBREVIATIONS.contains(&word.as_str())
    };
    let mut words = text.split_whitespace();
    // The last word ends a sentence, with or without a full stop.
    let last = words.next_back();
    words.filter(ends_sentence).count() + usize::from(last.is_some())
}

struct Checker<'a> {
    rubric: &'a Rubric,
    card: &'a Scorecard,
    strictness: Strictness,
    problems: Vec<Problem>,
}

impl Checker<'_> {
    fn require(&mut self, holds: bool, place: &Place, message: impl Into<String>) {
        if !holds {
            self.problems.push(ProblemCode::Incomplete.error(place, message));
        }
    }

    fn require_text(&mut self, text: &str, place: &Place, what: &str) {
        self.require(!is_blank(text), place, format!("{what} is missing"));
    }

    fn require_criterion(&mut self, id: &str, place: &Place) {
        self.require(self.rubric.criterion(id).is_some(), place, format!("\"{id}\" is not a criterion"));
    }

    /// A broken rule that published cards are allowed to bend.
    fn bent_rule(&self, code: ProblemCode, place: &Place, message: impl Into<String>) -> Problem {
        if self.strictness.evidence_required { code.error(place, message) } else { code.warning(place, message) }
    }

    fn header(&mut self) {
        let (card, place) = (self.card, &Place::Header);
        // An empty id is fine: exports derive one from the name.
        if !card.id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            let message = format!("The id \"{}\" may hold only a to z in lower case, digits and hyphens", card.id);
            self.problems.push(self.bent_rule(ProblemCode::InvalidId, place, message));
        }
        self.require_text(&card.name, place, "The project's name");
        self.require(
            card.repo_url.starts_with("https://"),
            place,
            "The repository needs an address that starts with https://",
        );
        let commit = &card.pinned_commit;
        let is_full_id = commit.len() == 40 && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
        self.require(is_full_id, place, "The commit must be given in full, as 40 hex digits");
        let is_date = card.scored_date.len() == 10 && card.scored_date.parse::<jiff::civil::Date>().is_ok();
        self.require(is_date, place, "The review date must be written as YYYY-MM-DD");
        self.require_text(&card.description, place, "The description (what it is)");
        let is_category = self.rubric.categories.iter().any(|category| category.id == card.category);
        self.require(is_category, place, "The category is not chosen");
        self.require_text(&card.scored_configuration, place, "The scored configuration");
        let open = self.rubric.surface.iter().filter(|term| !card.capability_profile.contains_key(&term.id));
        let open: Vec<_> = open.map(|term| term.label.as_str()).collect();
        self.require(open.is_empty(), &Place::Surface, format!("Not answered: {}", open.join(", ")));
        self.require_text(&card.headline, &Place::Headline, "The headline");
    }

    fn criteria(&mut self) {
        for spec in &self.rubric.criteria {
            let count = self.card.criteria.iter().filter(|criterion| criterion.id == spec.id).count();
            let message = if count == 0 { "The criterion is missing" } else { "The criterion is rated more than once" };
            self.require(count == 1, &Place::Criterion { criterion: spec.id.clone() }, message);
        }
        for criterion in &self.card.criteria {
            let place = Place::Criterion { criterion: criterion.id.clone() };
            self.require_criterion(&criterion.id, &place);
            for (kind, mechanism) in criterion.mechanisms() {
                for parameter in Parameter::ALL {
                    self.rating(RatingRef { criterion: criterion.id.clone(), mechanism: kind, parameter }, mechanism);
                }
                self.caps(&criterion.id, kind, mechanism);
            }
            self.require_text(&criterion.summary, &place, "The summary");
            if criterion.structural_absence {
                self.require(
                    has_search(&criterion.absence_evidence),
                    &place,
                    "Structural absence needs a recorded search",
                );
            }
        }
    }

    fn rating(&mut self, at: RatingRef, mechanism: &Mechanism) {
        let (parameter, rating) = (at.parameter, &mechanism.ratings[at.parameter]);
        let place = &Place::Rating(at);
        let Some(level) = rating.level else {
            return self.require(false, place, "Not rated yet");
        };
        self.require_text(&rating.finding, place, "The finding");
        if level == Level::SA {
            self.require(has_search(rating.published_evidence()), place, "Structural absence needs a recorded search");
        } else if rating.evidence.is_empty() && !self.strictness.evidence_required {
            self.problems.push(ProblemCode::NoEvidence.warning(place, "The rating has no evidence"));
        } else if rating.evidence.is_empty() && !rating.withheld {
            let message = "No evidence: cite lines, record a search, or mark the evidence as withheld";
            self.problems.push(ProblemCode::NoEvidence.error(place, message));
        }
        if rating.status == Status::Inferred && level > Level::L2 {
            let message = format!("An inferred rating is at most L2; this one is {level}");
            self.problems.push(ProblemCode::LevelRule.error(place, message));
        }
        if let (Parameter::C | Parameter::D, Some(strength)) = (parameter, mechanism.ratings.s.level)
            && level != Level::SA
            && level.number() > strength.number() + 1
        {
            let message = format!("{parameter} is at most one level above S; it is {level} and S is {strength}");
            self.problems.push(ProblemCode::LevelRule.error(place, message));
        }
        if level < Level::L4 && is_blank(&rating.gap) {
            self.problems.push(ProblemCode::NoGap.warning(place, "It does not say what the next level needs"));
        }
    }

    fn caps(&mut self, criterion: &str, kind: MechanismKind, mechanism: &Mechanism) {
        let place = &Place::Mechanism { criterion: criterion.to_owned(), mechanism: kind };
        let applied = applied_caps(self.rubric, criterion, kind, mechanism);
        for Cap { id, .. } in &mechanism.caps {
            let fault = match applied.iter().find(|cap| cap.id == *id) {
                None => format!("{id} is not a known cap"),
                Some(_) if self.rubric.caps_for(criterion).all(|cap| cap.id != *id) => {
                    format!("{id} does not belong to {criterion}")
                }
                Some(cap) if is_blank(&cap.reason) => format!("{id} needs a reason"),
                Some(_) => continue,
            };
            self.problems.push(ProblemCode::Cap.error(place, fault));
        }
        let ratings = &mechanism.ratings;
        if kind == MechanismKind::Alt {
            self.require_text(&mechanism.label, place, "The opt-in mechanism's label");
        } else if ratings.s.level.is_some_and(|s| s >= Level::L1 && s != Level::SA)
            && ratings.d.level == Some(Level::L0)
            && !mechanism.has_cap(OFF_BY_DEFAULT)
        {
            let message = format!("A control exists (S is L1 or more) but D is L0: does {OFF_BY_DEFAULT} apply?");
            self.problems.push(ProblemCode::MissingG1.warning(place, message));
        }
    }

    fn critical_gaps(&mut self) {
        for (index, gap) in self.card.critical_findings.iter().enumerate() {
            let place = &Place::Gap { index: Some(index) };
            self.require_text(&gap.summary, place, "The gap's text");
            self.require_criterion(&gap.criterion, place);
            if gap.evidence.is_empty() {
                let message = "The gap has no evidence: cite lines or record a search";
                self.problems.push(self.bent_rule(ProblemCode::GapEvidence, place, message));
            }
        }
        for (criterion, reason) in missing_critical_gaps(self.rubric, self.card) {
            let message = format!("{} is not among the critical gaps, although {reason}", criterion.id);
            self.problems.push(ProblemCode::MissingCriticalGap.warning(&Place::Gap { index: None }, message));
        }
    }

    fn closing_sections(&mut self) {
        let card = self.card;
        let rule = &card.rule_of_two;
        let legs = [&rule.untrusted_input, &rule.sensitive_data, &rule.state_change_or_egress];
        self.require(
            !legs.iter().any(|leg| is_blank(leg)),
            &Place::RuleOfTwo,
            "Each of the three legs needs an answer",
        );
        self.require(
            rule.same_session.is_some(),
            &Place::RuleOfTwo,
            "Say whether the legs meet in one default session",
        );

        let too_many = format!("At most {MOST_FIXES} improvements; there are {}", card.fixes.len());
        self.require(card.fixes.len() <= MOST_FIXES, &Place::Fix { index: None }, too_many);
        for (index, fix) in card.fixes.iter().enumerate() {
            let place = &Place::Fix { index: Some(index) };
            self.require_text(&fix.summary, place, "The improvement's text");
            self.require_criterion(&fix.criterion, place);
        }
        for (index, entry) in card.reaudit_log.iter().enumerate() {
            let place = &Place::Log { index: Some(index) };
            self.require_text(&entry.reason, place, "The reason");
            self.require_criterion(&entry.criterion, place);
        }
        self.require(!card.limitations.is_empty(), &Place::Limitations, "At least one limitation is needed");
        self.require(!card.limitations.iter().any(|text| is_blank(text)), &Place::Limitations, "A limitation is empty");
    }

    fn safest_setup(&mut self) {
        let Some(setup) = &self.card.safe_setup else { return };
        let section = &Place::Setup { index: None };
        self.require_text(&setup.intro, section, "The introduction");
        if count_sentences(&setup.intro) > MOST_INTRO_SENTENCES {
            self.problems.push(ProblemCode::SetupIntro.warning(section, "The introduction runs past three sentences"));
        }
        let count = setup.steps.len();
        self.require(SETUP_STEPS.contains(&count), section, format!("It needs two to eight steps; it has {count}"));
        let lists_are_filled = !setup.approving.iter().chain(&setup.handling).any(|text| is_blank(text));
        self.require(lists_are_filled, section, "An item in one of its lists is empty");
        for (index, step) in setup.steps.iter().enumerate() {
            let place = &Place::Setup { index: Some(index) };
            let is_filled = ![&step.setup, &step.how, &step.gives_you].iter().any(|cell| is_blank(cell));
            self.require(is_filled, place, "A step needs its name, how to do it, and what it gives");
            self.require_criterion(&step.criterion, place);
            self.setup_evidence(step, place);
        }
    }

    fn setup_evidence(&mut self, step: &SetupStep, place: &Place) {
        for (index, item) in step.evidence.iter().enumerate() {
            if let Some(Search { search, .. }) = item.search() {
                let message = format!("A step's evidence is citations, never searches: remove `{search}`");
                self.problems.push(self.bent_rule(ProblemCode::SetupEvidence, place, message).on_evidence(index));
            }
        }
        // The source of a step that came from Markdown is only a guess.
        let source_is_known = self.strictness.quotes_required;
        let cites_lines = step.evidence.iter().any(|item| item.citation().is_some());
        if source_is_known && step.source != SetupSource::Operator && !cites_lines {
            let message = "The step uses a default or an option of the project: cite the lines that define it";
            self.problems.push(self.bent_rule(ProblemCode::SetupEvidence, place, message));
        }
    }

    fn quotes(&mut self) {
        for (place, index, evidence) in self.card.evidence() {
            if let Some(citation) = evidence.citation()
                && is_blank(&citation.contains)
                && needs_quote(self.card, &place)
            {
                self.problems
                    .push(ProblemCode::Quote.error(&place, format!("{citation} needs a quote")).on_evidence(index));
            }
        }
    }
}
