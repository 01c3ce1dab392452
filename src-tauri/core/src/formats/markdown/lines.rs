//! The grammar of the lines that mix prose with structure, in both directions.

use super::blocks::unwrap;
use super::escape::{Escape, restore};
use super::evidence::{self, Separator, Split};
use super::grammar::{ARROW, DASH, EMPHASIS, LABEL_END, NUMBER};
use crate::formats::pattern::pattern;
use crate::formats::words::excerpt;
use crate::rubric::Parameter;
use crate::scorecard::*;

/// What a line is printed with.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub card: &'a Scorecard,
    pub place: &'a Place,
    pub escape: Escape,
}

impl Pen<'_> {
    pub fn prose(&self, text: &str) -> String {
        self.escape.apply(text)
    }

    fn style(&self, part: StyledPart) -> Style {
        self.card.layout.style_of(part)
    }

    /// Evidence with its separator, or nothing.
    fn then_evidence(&self, separator: &str, list: &[Evidence]) -> String {
        if list.is_empty() {
            String::new()
        } else {
            separator.to_owned() + &evidence::print(self.card, self.place, list, self.escape)
        }
    }
}

/// A line as read.
pub struct Parsed<T> {
    pub line: T,
    pub style: Option<Style>,
    /// What is wrong with it, although it could be read.
    pub fault: Option<String>,
    /// See [`evidence::List::equal_ends`].
    pub equal_ends: Vec<(usize, u32)>,
}

impl<T> Parsed<T> {
    pub fn plain(line: T) -> Self {
        Self { line, style: None, fault: None, equal_ends: Vec::new() }
    }

    pub fn styled(line: T, style: Style) -> Self {
        Self { style: Some(style), ..Self::plain(line) }
    }

    fn with_evidence(line: T, split: &Split) -> Self {
        let style = if split.separator.contains(':') { Style::Colon } else { Style::Dash };
        Self {
            line,
            style: (!split.separator.is_empty()).then_some(style),
            fault: split.unreadable.map(unreadable_evidence),
            equal_ends: split.evidence.equal_ends.clone(),
        }
    }
}

fn unreadable_evidence(rest: &str) -> String {
    let forms = "[path:12-14](link) or searched `COMMAND` in `SCOPE` → N hits, joined by \"; \"";
    format!("The evidence cannot be read from {} on; write {forms}", excerpt(rest))
}

pub trait Line: Sized {
    fn print(&self, pen: Pen) -> String;
    fn parse(text: &str) -> Option<Parsed<Self>>;

    /// Prose goes out with the lightest escaping under which the line reads back as itself.
    fn write(&self, card: &Scorecard, place: &Place) -> String {
        let pen = |escape| Pen { card, place, escape };
        let unmistakable = self.print(pen(Escape::Full));
        let reads_back = |text: &String| {
            let parsed = Self::parse(&unwrap(text)).filter(|parsed| parsed.fault.is_none());
            parsed.is_some_and(|parsed| parsed.line.print(pen(Escape::Full)) == unmistakable)
        };
        let mut lighter = [Escape::Light, Escape::Guarded].into_iter().map(|escape| self.print(pen(escape)));
        lighter.find(reads_back).unwrap_or(unmistakable)
    }
}

fn parse_level(text: &str) -> Option<Level> {
    match text.to_ascii_uppercase().as_str() {
        "SA" => Some(Level::SA),
        text => Level::from_number(text.strip_prefix('L')?.parse().ok()?),
    }
}

/// A draft can hold an item whose criterion is not chosen yet.
fn print_criterion(id: &str) -> &str {
    if id.is_empty() { "C?" } else { id }
}

fn parse_criterion(text: &str) -> String {
    if text == "C?" { String::new() } else { text.to_owned() }
}

const CRITERION: &str = r"(C[0-9]+|C\?)";
const LEVEL: &str = "(L[0-4]|SA)";

/// `**S L2:** finding — evidence (verified)`
pub struct RatingLine(pub Parameter, pub Rating);

impl Line for RatingLine {
    fn print(&self, pen: Pen) -> String {
        let Self(parameter, rating) = self;
        let level = level_name(rating.level);
        let separator = if pen.style(StyledPart::RatingEvidence) == Style::Dash { " — " } else { " Evidence: " };
        let status = match (rating.status, rating.level) {
            (Status::Inferred, _) => " (inferred)",
            (Status::Verified, Some(_)) => " (verified)",
            (Status::Verified, None) => "",
        };
        let body = pen.prose(&rating.finding) + &pen.then_evidence(separator, &rating.evidence) + status;
        format!("**{parameter} {level}:** {}", body.trim_start()).trim_end().to_owned()
    }

    fn parse(text: &str) -> Option<Parsed<Self>> {
        let label = pattern!("(?i)^", EMPHASIS, r"([SCDB])\s+(L[0-9]+|SA|unrated)", LABEL_END).captures(text)?;
        let (level, body) = (parse_level(&label[2]), text[label[0].len()..].trim());
        let ending = pattern!("(?i)", EMPHASIS, r"\(", EMPHASIS, "(verified|inferred)", EMPHASIS, r"\)[*_]*\.?$");
        let status = ending.captures(body).map(|found| (found[0].len(), found[1].eq_ignore_ascii_case("inferred")));
        let before_status = body[..body.len() - status.map_or(0, |(length, _)| length)].trim_end();
        let split = evidence::split(before_status, Separator::DashOrLabel);
        let rating = Rating {
            level,
            status: if status.is_some_and(|(_, inferred)| inferred) { Status::Inferred } else { Status::Verified },
            finding: restore(split.prose),
            evidence: split.evidence.items.clone(),
            ..Default::default()
        };
        let mut parsed = Parsed::with_evidence(Self(Parameter::from_letter(&label[1])?, rating), &split);
        if level.is_none() && !label[2].eq_ignore_ascii_case("unrated") {
            parsed.fault = Some(format!("{} is not a level; write L0 to L4, or SA", &label[2]));
        } else if level.is_some() && status.is_none() {
            parsed.fault = Some("The rating does not end in (verified) or (inferred)".into());
        }
        Some(parsed)
    }
}

/// `**Structural absence:** evidence`
pub struct AbsenceLine(pub Vec<Evidence>);

impl Line for AbsenceLine {
    fn print(&self, pen: Pen) -> String {
        format!("**Structural absence:**{}", pen.then_evidence(" ", &self.0))
    }

    fn parse(text: &str) -> Option<Parsed<Self>> {
        let body = text[pattern!("(?i)^", EMPHASIS, r"Structural\s+absence", LABEL_END).find(text)?.end()..].trim();
        Some(match evidence::parse(body) {
            Ok(list) => Parsed { equal_ends: list.equal_ends, ..Parsed::plain(Self(list.items)) },
            Err(rest) => Parsed {
                fault: (!body.is_empty()).then(|| unreadable_evidence(rest)),
                ..Parsed::plain(Self(Vec::new()))
            },
        })
    }
}

/// `text (ASI01, T6; C5) — evidence`
impl Line for CriticalFinding {
    fn print(&self, pen: Pen) -> String {
        let tags: Vec<String> = self.owasp.iter().map(|tag| Escape::Full.apply(tag).replace(',', "&#x002C;")).collect();
        let tags = if tags.is_empty() { String::new() } else { tags.join(", ") + "; " };
        let separator = if pen.style(StyledPart::GapEvidence) == Style::Dash { " — " } else { ". Evidence: " };
        let (summary, criterion) = (pen.prose(&self.summary), print_criterion(&self.criterion));
        format!("{summary} ({tags}{criterion}){}", pen.then_evidence(separator, &self.evidence)).trim_start().to_owned()
    }

    fn parse(text: &str) -> Option<Parsed<Self>> {
        let split = evidence::split(text, Separator::DashOrLabel);
        let tagged = pattern!(r"^(.*)\((?:([^()]*);)?\s*", CRITERION, r"\)\.?(?:\s+(?:", DASH, "|Evidence:))?$");
        let found = tagged.captures(split.prose)?;
        let tags = found.get(2).map_or("", |tags| tags.as_str()).split(',').map(restore);
        let gap = CriticalFinding {
            summary: restore(&found[1]),
            criterion: parse_criterion(&found[3]),
            owasp: tags.filter(|tag| !tag.is_empty()).collect(),
            evidence: split.evidence.items.clone(),
        };
        Some(Parsed::with_evidence(gap, &split))
    }
}

/// `text — C4 S L1→L3, +0.150 before caps (Playbook 3)`
pub struct FixLine {
    pub fix: Fix,
    pub gain: String,
}

impl Line for FixLine {
    fn print(&self, pen: Pen) -> String {
        let Self { fix: Fix { summary, criterion, parameter, from_level, to_level, playbook }, gain } = self;
        let change = format!("{} {parameter} {from_level}→{to_level}, {gain} before caps", print_criterion(criterion));
        let (summary, playbook) = (pen.prose(summary), pen.prose(playbook));
        let line = match (pen.style(StyledPart::Improvement), playbook.is_empty()) {
            (Style::Dash, true) => format!("{summary} — {change}"),
            (Style::Dash, false) => format!("{summary} — {change} ({playbook})"),
            (Style::Colon, true) => format!("{summary} ({change})"),
            (Style::Colon, false) => format!("{summary} ({change}; {playbook})"),
        };
        line.trim_start().to_owned()
    }

    fn parse(text: &str) -> Option<Parsed<Self>> {
        let change = pattern!(
            r"(\(|(?:^|\s)",
            DASH,
            r"\s+|—)",
            CRITERION,
            r"\s+([SCDB])\s+",
            LEVEL,
            r"\s*",
            ARROW,
            r"\s*",
            LEVEL,
            r",\s+([-+−]*",
            NUMBER,
            r")\s+before\s+caps"
        );
        let found = change.captures_iter(text).last()?;
        let (before, after) = (&text[..found.get(0)?.start()], text[found.get(0)?.end()..].trim());
        let style = if &found[1] == "(" { Style::Colon } else { Style::Dash };
        let playbook = match (style, after) {
            (Style::Dash, "") | (Style::Colon, ")") => "",
            (Style::Dash, _) => after.strip_prefix('(')?.strip_suffix(')')?,
            (Style::Colon, _) => after.strip_prefix(';')?.strip_suffix(')')?,
        };
        let fix = Fix {
            summary: restore(before),
            criterion: parse_criterion(&found[2]),
            parameter: Parameter::from_letter(&found[3])?,
            from_level: parse_level(&found[4])?,
            to_level: parse_level(&found[5])?,
            playbook: restore(playbook),
        };
        Some(Parsed::styled(Self { fix, gain: found[6].to_owned() }, style))
    }
}

/// `C2 S: L3 → L2. reason`
impl Line for LogEntry {
    fn print(&self, pen: Pen) -> String {
        let Self { criterion, parameter, from_level, to_level, reason } = self;
        let line =
            format!("{} {parameter}: {from_level} → {to_level}. {}", print_criterion(criterion), pen.prose(reason));
        line.trim_end().to_owned()
    }

    fn parse(text: &str) -> Option<Parsed<Self>> {
        let entry = pattern!("^", CRITERION, r"\s+([SCDB]):\s+", LEVEL, r"\s*", ARROW, r"\s*", LEVEL, r"(?:\.|$)");
        let found = entry.captures(text)?;
        Some(Parsed::plain(Self {
            criterion: parse_criterion(&found[1]),
            parameter: Parameter::from_letter(&found[2])?,
            from_level: parse_level(&found[3])?,
            to_level: parse_level(&found[4])?,
            reason: restore(&text[found[0].len()..]),
        }))
    }
}

impl Line for RuleOfTwo {
    fn print(&self, pen: Pen) -> String {
        let [a, b, c] =
            [&self.untrusted_input, &self.sensitive_data, &self.state_change_or_egress].map(|leg| pen.prose(leg));
        let same = self.same_session.map_or("Unanswered", |same| if same { "Yes" } else { "No" });
        format!(
            "[A] untrusted input: {a} · [B] sensitive data/systems: {b} · [C] state change / egress: {c} · \
             Same default session? {same}"
        )
    }

    fn parse(text: &str) -> Option<Parsed<Self>> {
        let legs = pattern!(
            r"(?i)^\\?\[A\\?\]\s+untrusted\s+input:(.*?)",
            r"(?:[·•]\s+)?\\?\[B\\?\]\s+sensitive\s+data\s*/\s*systems:(.*?)",
            r"(?:[·•]\s+)?\\?\[C\\?\]\s+state\s+change\s*/\s*egress:(.*?)",
            r"(?:[·•]\s+)?Same\s+default\s+session\?\s+[*_]*(yes|no|unanswered)[*_.]*$"
        );
        let (_, [a, b, c, same]) = legs.captures(text)?.extract();
        Some(Parsed::plain(Self {
            untrusted_input: restore(a),
            sensitive_data: restore(b),
            state_change_or_egress: restore(c),
            same_session: (!same.eq_ignore_ascii_case("unanswered")).then(|| same.eq_ignore_ascii_case("yes")),
        }))
    }
}

/// The How cell of a setup step: `text (evidence)`
pub struct HowCell(pub String, pub Vec<Evidence>);

impl Line for HowCell {
    fn print(&self, pen: Pen) -> String {
        let close = if self.1.is_empty() { "" } else { ")" };
        (pen.prose(&self.0) + &pen.then_evidence(" (", &self.1) + close).trim_start().to_owned()
    }

    fn parse(text: &str) -> Option<Parsed<Self>> {
        let closed = text.strip_suffix(')');
        let split = evidence::split(closed.unwrap_or(text), Separator::Parenthesis);
        let how = if split.evidence.items.is_empty() { text } else { split.prose };
        let mut parsed = Parsed::with_evidence(Self(restore(how), split.evidence.items.clone()), &split);
        if closed.is_none() && !split.evidence.items.is_empty() {
            parsed.fault = Some("The parenthesis around the evidence is not closed".into());
        }
        Some(parsed)
    }
}

/// The last cell of a setup step: `text (C4)`
pub fn print_gain_cell(step: &SetupStep) -> String {
    format!("{} ({})", Escape::Light.apply(&step.gives_you), print_criterion(&step.criterion)).trim_start().to_owned()
}

pub fn parse_gain_cell(text: &str) -> (String, String) {
    match pattern!(r"^(.*)\(", CRITERION, r"\)$").captures(text) {
        Some(found) => (restore(&found[1]), parse_criterion(&found[2])),
        None => (restore(text), String::new()),
    }
}
