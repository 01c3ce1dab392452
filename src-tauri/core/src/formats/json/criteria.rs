//! Reads the criteria of scorecard.json and entry.json, with their ratings and evidence.

use std::collections::BTreeSet;

use super::node::Node;
use super::reader::Reader;
use super::syntax::is_empty;
use crate::formats::format::Format;
use crate::formats::printed::Figure;
use crate::rubric::{Parameter, PerParameter};
use crate::scorecard::*;

impl Reader<'_> {
    pub fn criteria(&mut self, list: &Node) {
        let mut seen = BTreeSet::new();
        for node in list.items() {
            let id = node.get("id").text();
            if self.rubric.criterion(&id).is_none() {
                node.get("id").expected::<()>("a criterion such as \"C4\"");
            } else if seen.insert(id.clone()) {
                let node = self.placed(node, &Place::Criterion { criterion: id.clone() });
                self.criterion(id, &node);
            } else {
                node.fault(&format!("is {id} again, and is not read"));
            }
        }
        for spec in self.rubric.criteria.iter().filter(|spec| !seen.contains(&spec.id)) {
            list.clone().at(&Place::Criterion { criterion: spec.id.clone() }).fault(&format!("has no {}", spec.id));
        }
    }

    fn criterion(&mut self, id: String, node: &Node) {
        let is_entry = self.reading.format == Format::Entry;
        let own_keys = match is_entry {
            true => "name number owasp question status score max counted confidence cap mechanisms",
            false => "caps alt structural_absence",
        };
        node.object(&["id summary parameters absence_evidence notes", own_keys]);
        let mut criterion = Criterion {
            summary: node.get("summary").text(),
            notes: node.get("notes").text(),
            structural_absence: match is_entry {
                true => node.value["status"] == "structural_absence",
                false => node.get("structural_absence").optional("true or false").unwrap_or(false),
            },
            absence_evidence: self.evidence(&node.get("absence_evidence")),
            id,
            ..Default::default()
        };
        if !criterion.structural_absence && !criterion.absence_evidence.is_empty() {
            node.get("absence_evidence").fault("is given, but the criterion is not structurally absent");
        }
        if is_entry {
            return self.computed_criterion(criterion, node);
        }
        if criterion.structural_absence && ["parameters", "alt", "caps"].iter().any(|key| !is_empty(&node.value[key])) {
            node.fault("is structurally absent and also has ratings or caps; keep one of the two");
        }
        criterion.default = self.mechanism(&criterion.id, MechanismKind::Default, node);
        let alt = node.get("alt");
        alt.object(&["label parameters caps"]);
        criterion.alt = alt.is_given().then(|| self.mechanism(&criterion.id, MechanismKind::Alt, &alt));
        self.keep(criterion);
    }

    fn keep(&mut self, criterion: Criterion) {
        if let Some(slot) = self.reading.card.criterion_mut(&criterion.id) {
            *slot = criterion;
        }
    }

    /// An entry's mechanisms are the details; what the criterion repeats of them is checked as a table is.
    fn computed_criterion(&mut self, mut criterion: Criterion, node: &Node) {
        let place = &Place::Criterion { criterion: criterion.id.clone() };
        self.note_question(&criterion.id, node.get("question").text());
        check_repeated_evidence(node, criterion.structural_absence);
        let mut caps = Vec::new();
        for item in node.get("mechanisms").items() {
            item.object(&["kind label score raw cap confidence parameters"]);
            let Some(kind) =
                item.get("kind").required("\"default\" or \"alt\"").filter(|_| !criterion.structural_absence)
            else {
                continue;
            };
            let place = Place::Mechanism { criterion: criterion.id.clone(), mechanism: kind };
            if caps.iter().any(|(seen, _)| *seen == place) {
                item.fault("repeats a kind of mechanism, and is not read");
                continue;
            }
            let (item, id) = (item.at(&place), &criterion.id);
            match (kind, self.mechanism(id, kind, &item)) {
                (MechanismKind::Default, mechanism) => criterion.default = mechanism,
                (MechanismKind::Alt, mechanism) => criterion.alt = Some(mechanism),
            }
            self.figures(&item, &[("score", Figure::Score), ("raw", Figure::Raw), ("confidence", Figure::Confidence)]);
            caps.push((place, item.get("cap")));
        }
        self.keep(criterion);
        for (place, cap) in caps {
            self.printed_cap(&place, &cap, Figure::Cap);
            if cap.is_given() {
                self.reading.adopt_cap(
                    self.rubric,
                    &place,
                    &cap.get("id").text(),
                    Some(&cap.get("reason").text()),
                    cap.line(),
                );
            }
        }
        self.figures(
            node,
            &[("score", Figure::Score), ("counted", Figure::Counted), ("confidence", Figure::Confidence)],
        );
        self.printed_cap(place, &node.get("cap"), Figure::TableCap);
        for parameter in Parameter::ALL {
            let rating = node.get("parameters").get(&parameter.to_string());
            if let Some(level) = rating.is_given().then(|| self.level_of(&rating)).flatten() {
                self.reading.note_figure(Figure::TableLevel(parameter), place, &level.to_string(), rating.line());
            }
        }
    }

    fn note_question(&mut self, criterion: &str, question: String) {
        let is_ours = self.rubric.criterion(criterion).is_some_and(|spec| spec.question == question);
        if !is_ours && !question.is_empty() {
            self.reading.card.layout.json.questions.insert(criterion.into(), question);
        }
    }

    fn printed_cap(&mut self, place: &Place, cap: &Node, figure: Figure) {
        cap.object(&["id max reason"]);
        self.reading.note_figure(figure, place, &cap.get("id").text(), cap.line());
        if cap.is_given() {
            self.figures(cap, &[("max", Figure::Ceiling)]);
        }
    }

    fn mechanism(&mut self, criterion: &str, kind: MechanismKind, node: &Node) -> Mechanism {
        let place = Place::Mechanism { criterion: criterion.into(), mechanism: kind };
        let caps = self.placed(node.get("caps"), &place).items().into_iter().map(|cap| {
            cap.object(&["id reason"]);
            Cap { id: cap.get("id").text(), reason: cap.get("reason").text() }
        });
        let parameters = node.get("parameters");
        parameters.object(&["S C D B"]);
        let ratings = PerParameter::from_fn(|parameter| {
            let place = Place::Rating(RatingRef { criterion: criterion.into(), mechanism: kind, parameter });
            let rating = self.placed(parameters.get(&parameter.to_string()), &place);
            if rating.is_given() { self.rating(&rating) } else { Rating::default() }
        });
        let label = if kind == MechanismKind::Alt { node.get("label").text() } else { String::new() };
        Mechanism { label, ratings, caps: caps.collect() }
    }

    fn rating(&mut self, node: &Node) -> Rating {
        node.object(&["level status finding gap evidence structural_absence", self.computed("weight points")]);
        self.figures(node, &[("weight", Figure::Weight), ("points", Figure::Points)]);
        Rating {
            level: self.level_of(node),
            status: node.get("status").required("\"verified\" or \"inferred\"").unwrap_or_default(),
            finding: node.get("finding").text(),
            gap: node.get("gap").text(),
            evidence: self.evidence(&node.get("evidence")),
            withheld: false,
        }
    }

    fn level_of(&mut self, rating: &Node) -> Option<Level> {
        let (given, flag) = (rating.get("level"), rating.get("structural_absence"));
        match (given.is_given().then(|| given.level())??, flag.optional("true or false")) {
            (Level::L4, Some(true)) => {
                self.reading.card.layout.json.absence_as_flag = self.reading.format == Format::Json;
                Some(Level::SA)
            }
            (level, Some(true)) if level != Level::SA => {
                flag.fault(&format!("is true, but the level is {level}; a structurally absent rating is level 4"));
                Some(level)
            }
            (level, _) => Some(level),
        }
    }

    pub fn evidence(&mut self, list: &Node) -> Vec<Evidence> {
        let mut evidence = Vec::new();
        for node in list.items() {
            let item = match (node.get("file").is_given(), node.get("search").is_given()) {
                (true, false) => self.citation(&node),
                (false, true) => search(&node),
                _ => node.expected("a citation with \"file\" or a search with \"search\""),
            };
            let Some(item) = item else { continue };
            if let Some(place) = &node.place {
                self.reading.lines.insert((place.clone(), Some(evidence.len())), node.line());
                if let Some(Citation { lines, .. }) = item.citation()
                    && lines.has_equal_ends_in(&node.get("lines").text())
                {
                    self.reading.note_equal_ends(place, evidence.len(), lines.first);
                }
            }
            evidence.push(item);
        }
        evidence
    }

    fn citation(&self, node: &Node) -> Option<Evidence> {
        node.object(&["file lines contains note", self.computed("url")]);
        let lines = node.get("lines");
        let lines = lines.text().parse().ok().or_else(|| lines.expected("a line or a range such as \"12-14\""))?;
        Some(Evidence::Citation(Citation {
            contains: node.get("contains").text(),
            note: node.get("note").text(),
            url: (self.reading.format == Format::Entry && node.value.get("url").is_some())
                .then(|| node.get("url").text()),
            ..Citation::new(node.get("file").text(), lines)
        }))
    }
}

/// An entry holds each list of evidence more than once. Only one copy is read and checked, so the others must equal it.
fn check_repeated_evidence(criterion: &Node, is_absent: bool) {
    let mechanisms = criterion.value["mechanisms"].as_array().map_or(&[][..], Vec::as_slice);
    for parameter in Parameter::ALL.map(|parameter| parameter.to_string()) {
        let copy = criterion.get("parameters").get(&parameter).get("evidence");
        let mut in_mechanisms = mechanisms.iter().map(|mechanism| &mechanism["parameters"][&parameter]["evidence"]);
        let agrees = if is_absent {
            in_mechanisms.chain([copy.value]).all(|list| *list == criterion.value["absence_evidence"])
        } else {
            in_mechanisms.any(|list| list == copy.value)
        };
        if !agrees {
            let complaint = match is_absent {
                true => "or the mechanism's copy of it differs from absence_evidence, and is not checked",
                false => "differs from the mechanism's evidence, and is not checked",
            };
            copy.error(ProblemCode::TableMismatch, complaint);
        }
    }
}

fn search(node: &Node) -> Option<Evidence> {
    node.object(&["search scope hits note"]);
    if !node.get("scope").is_given() {
        let complaint = "is missing, so the command's own paths are searched, or else the whole repository";
        node.get("scope").warn(ProblemCode::SearchScope, complaint);
    }
    let hits = node.get("hits");
    Some(Evidence::Search(Search {
        search: node.get("search").text(),
        scope: node.get("scope").text(),
        hits: hits.whole_number().or_else(|| hits.expected("a whole number"))?,
        note: node.get("note").text(),
    }))
}
