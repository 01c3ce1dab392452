//! What SafetyCard's validator demands of a scorecard.json or an entry.json, as far as that needs no repository.
//!
//! It shares no code or data with the product, so that it can judge the product's exports.

use serde_json::Value;

const PARAMETERS: [&str; 4] = ["S", "C", "D", "B"];
const CRITERIA: [&str; 10] = ["C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8", "C9", "C10"];
const CATEGORIES: &str = "agent_frameworks ai_assistants coding cybersecurity data_analytics infrastructure_ops";
const SURFACE: &str = "code_execution filesystem_write network_egress external_credentials persistent_memory \
    untrusted_input third_party_extensions sub_agents external_communication";
const CAPS: &str = "G1 G2 C1-SELFESC C1-PASSTHRU C2-SELFAPPROVE C2-POWERBYPASS C4-HOSTROOT C5-WORSTCASE \
    C5-PUBLICTRIGGER C6-REPOCONFIG C7-RCELOAD C8-MODELSECRETS";

/// Every reason to refuse the file. Each starts with its place and a colon, as in `C4 S: no evidence`.
pub fn refusals(json: &Value, is_entry: bool) -> Vec<String> {
    let mut validator = Validator { is_entry, place: String::new(), refusals: Vec::new() };
    validator.header(json);
    validator.setup(&json["safe_setup"]);
    validator.gaps(&json["critical_findings"]);
    let total = validator.criteria(&json["criteria"]);
    validator.closing_sections(json);
    if is_entry {
        validator.totals(json, total);
    }
    validator.refusals
}

struct Validator {
    is_entry: bool,
    place: String,
    refusals: Vec<String>,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

fn is_close(value: &Value, expected: f64) -> bool {
    value.as_f64().is_some_and(|number| (number - expected).abs() < 1e-6)
}

fn is_absent(rating: &Value) -> bool {
    rating["level"] == "SA" || rating["structural_absence"] == true
}

fn level_of(rating: &Value) -> u64 {
    if is_absent(rating) { 4 } else { rating["level"].as_u64().unwrap_or(0) }
}

/// In thousandths.
fn weight_of(parameter: &str) -> u64 {
    if matches!(parameter, "S" | "C") { 300 } else { 200 }
}

fn has_search(evidence: &Value) -> bool {
    items(evidence).iter().any(|item| item.get("search").is_some())
}

/// How many backticks outside code spans have a backslash before them.
fn escaped_backticks(mut prose: &str) -> usize {
    let run_length = |text: &str| text.len() - text.trim_start_matches('`').len();
    let mut count = 0;
    while let Some(at) = prose.find(['\\', '`']) {
        prose = &prose[at..];
        if let Some(rest) = prose.strip_prefix('\\') {
            count += usize::from(rest.starts_with('`'));
            prose = rest.strip_prefix(['\\', '`']).unwrap_or(rest);
            continue;
        }
        let opening = run_length(prose);
        prose = &prose[opening..];
        let closes = |at: &usize| !prose[..*at].ends_with('`') && run_length(&prose[*at..]) == opening;
        if let Some(closing) = prose.match_indices('`').map(|(at, _)| at).find(closes) {
            prose = &prose[closing + opening..];
        }
    }
    count
}

impl Validator {
    fn at(&mut self, place: impl Into<String>) {
        self.place = place.into();
    }

    fn require(&mut self, holds: bool, fault: &str) {
        if !holds {
            self.refusals.push(format!("{}: {fault}", self.place));
        }
    }

    /// The keys that only an entry has.
    fn computed(&self, keys: &'static str) -> &'static str {
        if self.is_entry { keys } else { "" }
    }

    fn keys(&mut self, object: &Value, required: &[&str], optional: &[&str]) {
        let Some(object) = object.as_object() else { return self.require(false, "not an object") };
        let (required, optional) = (required.join(" "), optional.join(" "));
        for key in required.split_whitespace() {
            self.require(object.contains_key(key), &format!("{key} is missing"));
        }
        for key in object.keys() {
            self.require(is_among(key, &required) || is_among(key, &optional), &format!("{key} is an unknown key"));
        }
    }

    fn optional_prose(&mut self, value: &Value, name: &str) {
        self.require(value.is_null() || value.is_string(), &format!("{name} is not text"));
        self.require(escaped_backticks(text(value)) < 2, &format!("{name} has backslashes before its backticks"));
    }

    fn prose(&mut self, value: &Value, name: &str) {
        self.require(!text(value).trim().is_empty(), &format!("{name} is empty"));
        self.optional_prose(value, name);
    }

    fn prose_in(&mut self, object: &Value, keys: &str) {
        keys.split(' ').for_each(|key| self.prose(&object[key], key));
    }

    fn list<'a>(&mut self, value: &'a Value, place: &str) -> impl Iterator<Item = (usize, &'a Value)> + use<'a> {
        self.at(place);
        self.require(value.is_array(), "not a list");
        (1..).zip(items(value))
    }

    fn criterion_of(&mut self, object: &Value) {
        self.require(CRITERIA.contains(&text(&object["criterion"])), "no known criterion");
    }

    fn header(&mut self, card: &Value) {
        self.at("Header");
        let own = "id name repo_url subpath description category pinned_commit version scored_date scored_configuration \
            capability_profile headline criteria critical_findings rule_of_two fixes reaudit_log limitations";
        let computed = self.computed("schema_version scorecard_version score max_score band applicable");
        self.keys(card, &[own, computed], &["safe_setup schema_version scorecard_version"]);
        self.prose_in(card, "name description scored_configuration");
        self.optional_prose(&card["version"], "version");
        self.require(card["subpath"].is_null() || !text(&card["subpath"]).is_empty(), "subpath is not a path or null");

        let id = text(&card["id"]);
        let is_slug = id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
        self.require(is_slug && !id.is_empty(), "the id is not a slug");
        let commit = text(&card["pinned_commit"]);
        let is_lower_hex = commit.chars().all(|c| matches!(c, '0'..='9' | 'a'..='f'));
        self.require(is_lower_hex && commit.len() == 40, "the commit is not 40 lower-case hex digits");
        let date_shape = text(&card["scored_date"]).replace(|c: char| c.is_ascii_digit(), "0");
        self.require(date_shape == "0000-00-00", "the date is not YYYY-MM-DD");
        self.require(is_among(text(&card["category"]), CATEGORIES), "unknown category");
        self.repo_url(text(&card["repo_url"]));

        self.at("Agent surface");
        self.keys(&card["capability_profile"], &[SURFACE], &[]);
        let is_answered = |key| is_among(text(&card["capability_profile"][key]), "yes no opt_in");
        self.require(SURFACE.split_whitespace().all(is_answered), "an answer is not yes, no or opt_in");
        self.at("Headline");
        self.prose_in(card, "headline");
    }

    fn repo_url(&mut self, url: &str) {
        let Some(address) = url.strip_prefix("https://") else { return self.require(false, "repo_url is not https") };
        let parts: Vec<&str> = address.split('/').collect();
        let has_fixed_depth = is_among(parts[0], "github.com bitbucket.org codeberg.org");
        let names_page = parts.iter().skip(3).any(|part| has_fixed_depth || is_among(part, "- tree blob"));
        let has_extras = parts[0].contains('@') || address.contains(['?', '#']) || address.ends_with('/');
        self.require(!names_page && !has_extras, "repo_url is not the repository's root");
    }

    fn setup(&mut self, setup: &Value) {
        if setup.is_null() {
            return;
        }
        let steps = self.list(&setup["steps"], "Safest setup");
        self.keys(setup, &["intro steps"], &["approving handling"]);
        self.prose_in(setup, "intro");
        self.require((2..=8).contains(&items(&setup["steps"]).len()), "not two to eight steps");
        for advice in items(&setup["approving"]).iter().chain(items(&setup["handling"])) {
            self.prose(advice, "an item");
        }
        for (number, step) in steps {
            self.at(format!("Setup step {number}"));
            self.keys(step, &["setup how gives_you criterion source"], &["evidence"]);
            self.prose_in(step, "setup how gives_you");
            self.criterion_of(step);
            self.require(is_among(text(&step["source"]), "default opt_in operator"), "unknown source");
            self.require(!has_search(&step["evidence"]), "a search among its evidence");
            let rests_on_code = step["source"] != "operator";
            self.require(!rests_on_code || !items(&step["evidence"]).is_empty(), "no evidence");
            self.evidence(&step["evidence"], rests_on_code);
        }
    }

    fn gaps(&mut self, gaps: &Value) {
        for (number, gap) in self.list(gaps, "Critical gaps") {
            self.at(format!("Critical gap {number}"));
            self.keys(gap, &["summary criterion owasp evidence"], &[]);
            self.prose_in(gap, "summary");
            self.criterion_of(gap);
            self.require(gap["owasp"].is_array(), "owasp is not a list");
            self.require(!items(&gap["evidence"]).is_empty(), "no evidence");
            self.evidence(&gap["evidence"], true);
        }
    }

    fn evidence(&mut self, list: &Value, needs_quotes: bool) {
        for item in items(list) {
            self.optional_prose(&item["note"], "a note");
            if item.get("search").is_some() {
                self.keys(item, &["search scope hits"], &["note"]);
                self.require(text(&item["search"]).split_whitespace().next() == Some("rg"), "a search is not rg");
                self.require(!text(&item["scope"]).trim().is_empty(), "an empty scope");
                self.require(item["hits"].is_u64(), "hits is not a count");
            } else {
                self.citation(item, needs_quotes);
            }
        }
    }

    fn citation(&mut self, citation: &Value, needs_quote: bool) {
        self.keys(citation, &["file lines"], &["contains note", self.computed("url")]);
        let names: Vec<&str> = text(&citation["file"]).split('/').collect();
        self.require(!matches!(names[0], "" | ".") && !names.contains(&".."), "a file is not named from the root");
        let lines = text(&citation["lines"]);
        let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
        let range = first.parse::<u64>().ok().zip(last.parse::<u64>().ok());
        self.require(range.is_some_and(|(first, last)| 1 <= first && first <= last), "lines is not a range");
        self.require(!needs_quote || !text(&citation["contains"]).is_empty(), "a citation has no quote");
        self.require(citation.get("url").is_none_or(|url| !text(url).is_empty()), "url is null or empty");
    }

    /// Returns the sum of an entry's scores, in thousandths.
    fn criteria(&mut self, criteria: &Value) -> u64 {
        let listed: Vec<&str> = self.list(criteria, "Score").map(|(_, criterion)| text(&criterion["id"])).collect();
        self.require(listed == CRITERIA, "the criteria are not C1 to C10");
        let mut total = 0;
        for criterion in items(criteria) {
            self.at(text(&criterion["id"]));
            self.prose_in(criterion, "summary");
            self.optional_prose(&criterion["notes"], "notes");
            if criterion["structural_absence"] == true || criterion["status"] == "structural_absence" {
                self.require(has_search(&criterion["absence_evidence"]), "absence with no search");
                self.evidence(&criterion["absence_evidence"], false);
            }
            if self.is_entry {
                total += self.computed_criterion(criterion);
            } else {
                self.authored_criterion(criterion);
            }
        }
        total
    }

    fn authored_criterion(&mut self, criterion: &Value) {
        if criterion["structural_absence"] == true {
            return self.keys(criterion, &["id summary structural_absence absence_evidence"], &["notes"]);
        }
        let id = text(&criterion["id"]);
        self.keys(criterion, &["id summary parameters"], &["caps alt notes structural_absence absence_evidence"]);
        self.require(items(&criterion["absence_evidence"]).is_empty(), "absence evidence, but no absence");
        self.mechanism(id, "", criterion, items(&criterion["caps"]));
        let alt = &criterion["alt"];
        if !alt.is_null() {
            self.mechanism(id, " (alt)", alt, items(&alt["caps"]));
            self.keys(alt, &["label parameters"], &["caps"]);
            self.prose_in(alt, "label");
        }
    }

    /// Returns the criterion's score in thousandths.
    fn computed_criterion(&mut self, criterion: &Value) -> u64 {
        let id = text(&criterion["id"]);
        let own = "id name number owasp question summary status score max counted confidence cap parameters mechanisms";
        self.keys(criterion, &[own], &["absence_evidence notes"]);
        self.require(is_among(text(&criterion["status"]), "scored structural_absence"), "unknown status");
        let mut best: Option<(u64, &Value)> = None;
        for mechanism in items(&criterion["mechanisms"]) {
            let suffix = if mechanism["kind"] == "alt" { " (alt)" } else { "" };
            let cap = &mechanism["cap"];
            if criterion["status"] == "structural_absence" {
                let stands_for_absence =
                    |rating: &Value| is_absent(rating) && rating["evidence"] == criterion["absence_evidence"];
                let all_do = PARAMETERS.iter().all(|parameter| stands_for_absence(&mechanism["parameters"][parameter]));
                self.require(all_do && mechanism["label"] == "structural absence", "not four absent ratings");
            } else {
                self.mechanism(id, suffix, mechanism, if cap.is_null() { &[] } else { std::slice::from_ref(cap) });
            }
            self.keys(mechanism, &["kind label score raw cap confidence parameters"], &[]);
            self.prose_in(mechanism, "label");
            self.require(is_among(text(&mechanism["confidence"]), "high medium low"), "unknown confidence");

            let points = |parameter: &&str| weight_of(parameter) * level_of(&mechanism["parameters"][parameter]) / 4;
            let raw: u64 = PARAMETERS.iter().map(points).sum();
            let score = raw.min(cap["id"].as_str().map_or(1000, |id| if id == "G1" { 500 } else { 250 }));
            self.require(is_close(&mechanism["raw"], raw as f64 / 1000.0), "wrong raw score");
            self.require(is_close(&mechanism["score"], score as f64 / 1000.0), "wrong score");
            best = best.filter(|(other, _)| *other >= score).or(Some((score, mechanism)));
        }
        self.at(id);
        let (score, counted) = best.unwrap_or((0, &Value::Null));
        let repeats = ["score", "cap", "confidence", "parameters"].iter().all(|key| criterion[key] == counted[key]);
        self.require(repeats && criterion["counted"] == counted["kind"], "it does not repeat its counted mechanism");
        score
    }

    /// Leaves the place at the mechanism.
    fn mechanism(&mut self, criterion: &str, suffix: &str, mechanism: &Value, caps: &[Value]) {
        let ratings = &mechanism["parameters"];
        // An entry does not say who set a cap, but this one comes by itself.
        let is_automatic = |id: &str| self.is_entry && id == "C5-WORSTCASE";
        let has_hard_cap = caps.iter().any(|cap| cap["id"] != "G1" && !is_automatic(text(&cap["id"])));
        let is_off_by_default = !suffix.is_empty() || caps.iter().any(|cap| cap["id"] == "G1");
        for parameter in PARAMETERS {
            self.at(format!("{criterion} {parameter}{suffix}"));
            let rating = &ratings[parameter];
            self.rating(rating, parameter, &ratings["S"]);
            let is_high = level_of(rating) >= 3 && !is_absent(rating);
            self.evidence(&rating["evidence"], is_high || has_hard_cap || (parameter == "D" && is_off_by_default));
        }
        self.at(format!("{criterion}{suffix}"));
        self.keys(ratings, &PARAMETERS, &[]);
        for cap in caps {
            self.keys(cap, &["id reason", self.computed("max")], &[]);
            let id = text(&cap["id"]);
            let belongs = id.split_once('-').is_none_or(|(owner, _)| owner == criterion);
            self.require(is_among(id, CAPS) && belongs, "a cap that is unknown or another criterion's");
            self.prose_in(cap, "reason");
        }
    }

    fn rating(&mut self, rating: &Value, parameter: &str, strength: &Value) {
        let required = ["level status finding evidence", self.computed("structural_absence weight points")];
        self.keys(rating, &required, &["gap structural_absence"]);
        let is_number = rating["level"].as_u64().is_some_and(|level| level <= 4);
        self.require(is_number || (rating["level"] == "SA" && !self.is_entry), "no level");
        self.require(is_among(text(&rating["status"]), "verified inferred"), "unknown status");
        self.prose_in(rating, "finding");
        self.optional_prose(&rating["gap"], "gap");
        self.require(!items(&rating["evidence"]).is_empty(), "no evidence");

        let level = level_of(rating);
        self.require(rating["status"] != "inferred" || level <= 2, "inferred, and above L2");
        if is_absent(rating) {
            self.require(has_search(&rating["evidence"]), "absence with no search");
            self.require(text(&rating["gap"]).is_empty(), "absent, with text about a next level");
        } else if matches!(parameter, "C" | "D") {
            self.require(level <= level_of(strength) + 1, "more than one level above S");
        }
        if self.is_entry {
            let weight = weight_of(parameter) as f64 / 1000.0;
            let are_right =
                is_close(&rating["weight"], weight) && is_close(&rating["points"], weight * level as f64 / 4.0);
            self.require(are_right, "wrong weight or points");
        }
    }

    fn closing_sections(&mut self, card: &Value) {
        self.at("Rule of Two");
        let legs = "untrusted_input sensitive_data state_change_or_egress";
        self.keys(&card["rule_of_two"], &[legs, "same_session"], &[]);
        self.prose_in(&card["rule_of_two"], legs);
        self.require(card["rule_of_two"]["same_session"].is_boolean(), "same_session is not true or false");

        let fixes = self.list(&card["fixes"], "Improvements");
        self.require(items(&card["fixes"]).len() <= 5, "more than five");
        for (number, fix) in fixes {
            self.at(format!("Improvement {number}"));
            self.change(fix, "summary", self.computed("estimated_gain"), "playbook");
            self.optional_prose(&fix["playbook"], "playbook");
        }
        for (number, entry) in self.list(&card["reaudit_log"], "Re-audit log") {
            self.at(format!("Log entry {number}"));
            self.change(entry, "reason", "", "");
        }
        for (_, limitation) in self.list(&card["limitations"], "Limitations") {
            self.prose(limitation, "a limitation");
        }
        self.require(!items(&card["limitations"]).is_empty(), "none is given");
    }

    fn change(&mut self, change: &Value, prose: &str, required: &str, optional: &str) {
        self.keys(change, &["criterion parameter from_level to_level", prose, required], &[optional]);
        self.prose_in(change, prose);
        self.criterion_of(change);
        self.require(PARAMETERS.contains(&text(&change["parameter"])), "unknown parameter");
        let is_level = |key: &&str| change[key].as_u64().is_some_and(|level| level <= 4);
        self.require(["from_level", "to_level"].iter().all(is_level), "a level is not a number from 0 to 4");
    }

    fn totals(&mut self, entry: &Value, thousandths: u64) {
        self.at("Score");
        self.require(entry["schema_version"] == "2.0", "schema_version is not 2.0");
        self.require(!text(&entry["scorecard_version"]).is_empty(), "no scorecard_version");
        self.keys(&entry["band"], &["id label color"], &[]);
        self.keys(&entry["applicable"], &["count score max percent"], &[]);
        let tenths = (thousandths + 50) / 100;
        self.require(is_close(&entry["score"], tenths as f64 / 10.0), "wrong total");
        self.require(is_close(&entry["max_score"], 10.0), "max_score is not 10");
        let band = match tenths {
            85.. => "hardened",
            70.. => "strong",
            50.. => "moderate",
            _ => "weak",
        };
        self.require(entry["band"]["id"] == band, "wrong band");
    }
}
