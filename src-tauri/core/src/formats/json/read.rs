//! From scorecard.json or entry.json to a card.

use anyhow::Result;
use serde_json::Value;

use super::node::{Node, Walk};
use super::positions::{Positions, child};
use super::reader::Reader;
use super::syntax::{DRAFT, ENTRY_SCHEMA, is_empty};
use super::write;
use crate::error::refuse;
use crate::formats::format::Format;
use crate::formats::printed::Figure;
use crate::formats::reading::Reading;
use crate::rubric::{Parameter, Rubric};
use crate::scorecard::*;

const KEYS: &str = "id name repo_url subpath description category pinned_commit version scored_date scored_configuration \
    capability_profile headline safe_setup criteria critical_findings rule_of_two fixes reaudit_log limitations";
const VERSION_KEYS: &str = "schema_version scorecard_version";
const CHANGE_KEYS: &str = "criterion parameter from_level to_level";

pub fn read(rubric: &Rubric, text: &str) -> Result<Reading> {
    let walk = Walk { positions: Positions::of(text)?, problems: Default::default() };
    let value: Value = serde_json::from_str(text).map_err(|error| {
        let remedy = match error.is_eof() {
            true => "The file is cut short. Get a whole copy.",
            false => "Mend it at that line. JSON allows no comments, single quotes or commas before a closing bracket.",
        };
        refuse(format!("this is not valid JSON: {error}"), remedy)
    })?;
    if !["criteria", "pinned_commit"].iter().any(|key| value.get(key).is_some()) {
        return Err(refuse(
            "this JSON is not a scorecard: it is not an object with \"criteria\" and \"pinned_commit\"",
            "Name a scorecard.json or an entry.json that holds one card.",
        ));
    }
    let has_mechanisms = value["criteria"].as_array().into_iter().flatten().any(|it| it.get("mechanisms").is_some());
    let format = if has_mechanisms { Format::Entry } else { Format::Json };
    let mut reader = Reader { rubric, reading: Reading::new(rubric, format) };
    reader.card(&Node::root(&walk, &value));
    let mut reading = reader.reading;
    reading.problems.extend(walk.problems.take());
    for (pointer, line) in &walk.positions.repeated {
        let message = format!("{pointer} is given twice, and only the last is read");
        reading.problems.push(ProblemCode::Incomplete.file_error(None, Some(*line), message));
    }
    if format == Format::Json {
        let written = write::authored(rubric, &reading.card, reading.draft);
        let is_clean = reading.problems.iter().all(|problem| problem.code != ProblemCode::UnknownKey);
        note_choices(&mut reading.card.layout.json, "", &value, &written, is_clean);
    }
    Ok(reading)
}

/// Notes the empty keys that the file has and the writer would not, and the other way round.
fn note_choices(layout: &mut JsonLayout, pointer: &str, file: &Value, written: &Value, all_keys_are_known: bool) {
    if let (Value::Array(file), Value::Array(written)) = (file, written) {
        for (index, (file, written)) in file.iter().zip(written).enumerate() {
            note_choices(layout, &format!("{pointer}/{index}"), file, written, all_keys_are_known);
        }
    }
    let (Value::Object(file), Value::Object(written)) = (file, written) else { return };
    for (key, value) in file {
        let is_version = pointer.is_empty() && VERSION_KEYS.split(' ').any(|known| known == key);
        match written.get(key) {
            Some(other) if value == other => {}
            Some(other) => note_choices(layout, &child(pointer, key), value, other, all_keys_are_known),
            None if is_version || (is_empty(value) && all_keys_are_known) => {
                layout.spelled_out.insert(child(pointer, key), value.clone());
            }
            _ => {}
        }
    }
    let left_out = written.keys().filter(|key| !file.contains_key(*key)).map(|key| child(pointer, key));
    layout.left_out.extend(left_out.filter(|pointer| write::may_be_left_out(pointer)));
}

impl Reader<'_> {
    fn card(&mut self, root: &Node) {
        root.object(&[KEYS, VERSION_KEYS, self.computed("score max_score band applicable")]);
        self.header(root);
        self.reading.card.headline = self.placed(root.get("headline"), &Place::Headline).text();
        self.reading.card.safe_setup = self.setup(root.get("safe_setup"));
        self.criteria(&root.get("criteria"));
        self.reading.card.critical_findings =
            self.list(root.get("critical_findings"), |index| Place::Gap { index }, Self::gap);
        self.reading.card.fixes = self.list(root.get("fixes"), |index| Place::Fix { index }, Self::fix);
        self.reading.card.reaudit_log =
            self.list(root.get("reaudit_log"), |index| Place::Log { index }, Self::log_entry);
        self.reading.card.limitations = self.placed(root.get("limitations"), &Place::Limitations).texts();
        let rule = self.placed(root.get("rule_of_two"), &Place::RuleOfTwo);
        rule.object(&["untrusted_input sensitive_data state_change_or_egress same_session"]);
        self.reading.card.rule_of_two = RuleOfTwo {
            untrusted_input: rule.get("untrusted_input").text(),
            sensitive_data: rule.get("sensitive_data").text(),
            state_change_or_egress: rule.get("state_change_or_egress").text(),
            same_session: rule.get("same_session").optional("true or false"),
        };
        if self.reading.format == Format::Entry {
            self.totals(root);
        }
    }

    fn header(&mut self, root: &Node) {
        let (root, surface) = (self.placed(root.clone(), &Place::Header), root.get("capability_profile"));
        let surface = self.placed(surface, &Place::Surface);
        let card = &mut self.reading.card;
        for (key, field) in [
            ("id", &mut card.id),
            ("name", &mut card.name),
            ("repo_url", &mut card.repo_url),
            ("subpath", &mut card.subpath),
            ("description", &mut card.description),
            ("category", &mut card.category),
            ("pinned_commit", &mut card.pinned_commit),
            ("version", &mut card.version),
            ("scored_date", &mut card.scored_date),
            ("scored_configuration", &mut card.scored_configuration),
        ] {
            *field = root.get(key).text();
        }
        if let Some(name) = card.name.strip_prefix(DRAFT) {
            (card.name, self.reading.draft) = (name.to_owned(), true);
        }
        let ids: Vec<&str> = self.rubric.surface.iter().map(|term| term.id.as_str()).collect();
        surface.object(&ids);
        let answer = |id: &&str| Some((id.to_string(), surface.get(id).optional("\"yes\", \"no\" or \"opt_in\"")?));
        card.capability_profile = ids.iter().filter_map(answer).collect();
    }

    fn totals(&mut self, root: &Node) {
        let version = root.get("schema_version");
        if version.text() != ENTRY_SCHEMA {
            let message = format!("The entry's schema_version is not \"{ENTRY_SCHEMA}\"; it was read as if it were");
            self.reading.problems.push(ProblemCode::Version.file_warning(None, Some(version.line()), message));
        }
        let scored_under = root.get("scorecard_version").text();
        self.reading.card.layout.json.scored_under = Some(scored_under).filter(|version| !version.is_empty());
        self.reading.note_line(&Place::Score, root.get("score").line());
        let root = root.clone().at(&Place::Score);
        self.figures(&root, &[("score", Figure::Total), ("max_score", Figure::MostTotal)]);
        let (band, applicable) = (root.get("band"), root.get("applicable"));
        band.object(&["id label color"]);
        self.figures(&band, &[("id", Figure::BandId), ("label", Figure::Band)]);
        applicable.object(&["count score max percent"]);
        self.figures(
            &applicable,
            &[("count", Figure::PresentCount), ("score", Figure::Subtotal), ("max", Figure::PresentCount)],
        );
        if applicable.get("percent").is_given() {
            self.figures(&applicable, &[("percent", Figure::Percent)]);
        }
    }

    fn list<T>(
        &mut self,
        list: Node,
        place: fn(Option<usize>) -> Place,
        read: fn(&mut Self, &Node) -> Option<T>,
    ) -> Vec<T> {
        let mut entries = Vec::new();
        for item in self.placed(list, &place(None)).items() {
            let item = self.placed(item, &place(Some(entries.len())));
            entries.extend(read(self, &item));
        }
        entries
    }

    fn setup(&mut self, setup: Node) -> Option<SafeSetup> {
        let setup = setup.is_given().then(|| self.placed(setup, &Place::Setup { index: None }))?;
        setup.object(&["intro steps approving handling"]);
        Some(SafeSetup {
            intro: setup.get("intro").text(),
            steps: self.list(setup.get("steps"), |index| Place::Setup { index }, Self::step),
            approving: setup.get("approving").texts(),
            handling: setup.get("handling").texts(),
        })
    }

    fn step(&mut self, step: &Node) -> Option<SetupStep> {
        step.object(&["setup how gives_you criterion source evidence"]);
        let source = step.get("source").required("\"default\", \"opt_in\" or \"operator\"");
        Some(SetupStep {
            setup: step.get("setup").text(),
            how: step.get("how").text(),
            gives_you: step.get("gives_you").text(),
            criterion: step.get("criterion").text(),
            source: source.unwrap_or(SetupSource::Operator),
            evidence: self.evidence(&step.get("evidence")),
        })
    }

    fn gap(&mut self, gap: &Node) -> Option<CriticalFinding> {
        gap.object(&["summary criterion owasp evidence"]);
        Some(CriticalFinding {
            summary: gap.get("summary").text(),
            criterion: gap.get("criterion").text(),
            owasp: gap.get("owasp").texts(),
            evidence: self.evidence(&gap.get("evidence")),
        })
    }

    fn fix(&mut self, fix: &Node) -> Option<Fix> {
        fix.object(&[CHANGE_KEYS, "summary playbook", self.computed("estimated_gain")]);
        let (criterion, parameter, from_level, to_level) = change(fix)?;
        self.figures(fix, &[("estimated_gain", Figure::Gain)]);
        let (summary, playbook) = (fix.get("summary").text(), fix.get("playbook").text());
        Some(Fix { summary, criterion, parameter, from_level, to_level, playbook })
    }

    fn log_entry(&mut self, entry: &Node) -> Option<LogEntry> {
        entry.object(&[CHANGE_KEYS, "reason"]);
        let (criterion, parameter, from_level, to_level) = change(entry)?;
        Some(LogEntry { criterion, parameter, from_level, to_level, reason: entry.get("reason").text() })
    }
}

fn change(node: &Node) -> Option<(String, Parameter, Level, Level)> {
    let parameter = node.get("parameter").required("\"S\", \"C\", \"D\" or \"B\"");
    let (from, to) = (node.get("from_level").level(), node.get("to_level").level());
    Some((node.get("criterion").text(), parameter?, from?, to?))
}
