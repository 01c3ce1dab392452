//! Finds mistakes in the evidence rules, and runs each rule's examples.

use anyhow::Result;

use super::pattern::Pattern;
use super::rule_set::{Rule, RuleSet, criterion_files};
use super::scan::ScannedFile;
use crate::rubric::{Rubric, RubricFolder};
use crate::snapshot::syntax::FileForm;
use crate::snapshot::{ParseOnDemand, Text};

/// The text at which the mistake stands, and what is wrong.
type Mistake = (String, String);

pub(super) fn check(set: &RuleSet, folder: &RubricFolder, rubric: &Rubric) -> Result<()> {
    let mistake = (broken_pattern(set).or_else(|| unknown_name(set, rubric)))
        .or_else(|| (0..set.rules.len()).find_map(|index| failed_example(set, index)));
    let Some((text, what)) = mistake else { return Ok(()) };
    let holder = criterion_files(folder).chain(folder.files_in("evidence/")).find(|file| file.text.contains(&text));
    Err(holder.map_or_else(|| anyhow::anyhow!("{text}: {what}"), |file| file.mistake_at(&text, &what)))
}

fn broken_pattern(set: &RuleSet) -> Option<Mistake> {
    let of_rules =
        set.rules.iter().flat_map(|rule| [&rule.pattern, &rule.with, &rule.unless, &rule.lacking, &rule.path]);

    let (pattern, why) =
        of_rules.flatten().chain(set.paths.kinds.values()).chain([&set.paths.ignored]).find_map(Pattern::mistake)?;
    Some((pattern.to_owned(), format!("this is not a usable pattern: {why}")))
}

fn unknown_name(set: &RuleSet, rubric: &Rubric) -> Option<Mistake> {
    let unknown = |name: &String, what: &str| (format!("\"{name}\""), format!("there is no such {what}"));
    let legs = [&set.legs.untrusted_input, &set.legs.sensitive_data, &set.legs.state_change_or_egress];
    let mut surface = set.rules.iter().map(|rule| &rule.surface).chain(legs).flatten();
    let mut caps = set.rules.iter().filter_map(|rule| rule.cap.as_ref());
    let searches = set.criteria.iter().flat_map(|criterion| &criterion.searches);
    let excusing = set.rules.iter().flat_map(|rule| &rule.cap_unless);
    let mut rules = searches.clone().flat_map(|search| &search.found_by).chain(excusing);
    let mut languages = searches.flat_map(|search| search.in_language.keys());
    (surface.find(|id| !set.surface.contains(id)).map(|id| unknown(id, "agent surface")))
        .or_else(|| caps.find(|id| rubric.cap(id).is_none()).map(|id| unknown(id, "cap")))
        .or_else(|| rules.find(|id| set.rules.iter().all(|rule| &rule.id != *id)).map(|id| unknown(id, "rule")))
        .or_else(|| {
            let name = languages.find(|name| !set.languages.contains_key(*name))?;
            Some((format!("in.{name}"), "there is no such language in repository.toml".into()))
        })
}

fn failed_example(set: &RuleSet, index: usize) -> Option<Mistake> {
    let rule: &Rule = &set.rules[index];
    if rule.finds.is_empty() || rule.spares.is_empty() {
        return Some((rule.heading(), "a rule needs an example that it finds and one that it spares".into()));
    }
    let examples =
        rule.finds.iter().map(|example| (example, true)).chain(rule.spares.iter().map(|example| (example, false)));
    for (example, wanted) in examples {
        let what = match matches(set, index, example) {
            None => "start the example with an extension or a file name, as in \"py: run()\"",
            Some(false) if wanted => "the rule does not find its example",
            Some(true) if !wanted => "the rule does not spare its example",
            Some(_) => continue,
        };
        return Some((rule.heading(), format!("{what}: {example:?}")));
    }
    None
}

fn matches(set: &RuleSet, index: usize, example: &str) -> Option<bool> {
    let (name, code) = example.split_once(": ")?;
    let path = if FileForm::of(name).is_some() { name.to_owned() } else { format!("example.{name}") };
    let text = Text::new(format!("{code}\n"));
    let scanned = ScannedFile::scan(&path, FileForm::of(&path)?, text, ParseOnDemand::default(), set);
    Some(scanned.matched_lines(set).iter().any(|matched| matched.rules.contains(&index)))
}
