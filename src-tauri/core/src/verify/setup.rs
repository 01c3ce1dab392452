//! Whether the names that a setup step gives in backticks are in the lines that it cites.

use pulldown_cmark::{Event, Parser};

use super::Inspection;
use super::citations::earlier_commit;
use super::files::Files;
use super::words::has_word;
use crate::formats::pattern;
use crate::scorecard::{Citation, Evidence, Place, ProblemCode, Scorecard};
use crate::snapshot::name_of;

/// Each costs a pass over the cited lines. A real step has two or three.
const MOST_NAMES: usize = 50;
/// Values that a reader is told to set, which the cited default need not show.
const LITERALS: [&str; 9] = ["true", "false", "none", "null", "nil", "on", "off", "yes", "no"];

/// With no `files`, it reads the text that the citations captured.
pub fn check(card: &Scorecard, files: Option<&Files>, inspection: &mut Inspection) {
    let steps = card.safe_setup.iter().flat_map(|setup| &setup.steps);
    for (index, step) in steps.enumerate() {
        let citations: Vec<&Citation> = step.evidence.iter().filter_map(Evidence::citation).collect();
        // Lines that cannot be read might hold any name. They are reported as unchecked or wrong elsewhere.
        let texts = citations.iter().map(|citation| cited_text(card, files, citation));
        let Some(texts) = texts.collect::<Option<Vec<String>>>() else { continue };
        let is_cited = |name: &str| {
            let is_cited_file = citations.iter().any(|citation| name_of(&citation.file) == name);
            is_cited_file || texts.iter().any(|text| shows(text, name))
        };

        let place = Place::Setup { index: Some(index) };
        for name in names_in(&step.how).iter().filter(|name| !is_cited(name)) {
            if citations.is_empty() {
                // The operator's own step may well name another program.
                let message = format!("The step names `{name}` and cites no lines");
                inspection.note(ProblemCode::SetupName.warning(&place, message));
            } else {
                let message = format!("`{name}` is not in the lines that the step cites");
                inspection.report(ProblemCode::SetupName.warning(&place, message));
            }
        }
    }
}

fn cited_text(card: &Scorecard, files: Option<&Files>, citation: &Citation) -> Option<String> {
    if earlier_commit(citation, &card.pinned_commit).is_some() {
        return None;
    }
    match files {
        Some(files) => files.text(&citation.path()).ok()?.slice(citation.lines).map(str::to_owned),
        None => citation.captured.as_ref().map(|captured| captured.text.clone()).filter(|text| !text.is_empty()),
    }
}

/// The distinct names in a text's code spans.
fn names_in(markdown: &str) -> Vec<String> {
    let mut names = Vec::new();
    for event in Parser::new(markdown) {
        let Event::Code(span) = event else { continue };
        for name in names_in_span(&span) {
            if names.len() < MOST_NAMES && !names.iter().any(|known| known == name) {
                names.push(name.to_owned());
            }
        }
    }
    names
}

/// The flags and the settings that are given a value, or else the first word. Values are the reader's to choose.
fn names_in_span(span: &str) -> Vec<&str> {
    let flag_or_setting = pattern!(r"(?:^|\s)(--?[A-Za-z][\w-]*)|(?:^|[\s(,{])([A-Za-z_][\w.-]*)\s*(?:=|:\s)");
    let found = flag_or_setting.captures_iter(span).filter_map(|found| found.get(1).or(found.get(2)));
    let mut names: Vec<&str> = found.map(|name| name.as_str()).collect();
    if names.is_empty() {
        let first_word = pattern!(r"[\w./~-]+").find(span).map_or("", |word| word.as_str());
        names.extend(first_word.rsplit('/').find(|name| !name.is_empty()));
    }
    let is_name = |name: &&str| {
        let is_value = name.starts_with(|c: char| c.is_ascii_digit()) || LITERALS.contains(&&*name.to_lowercase());
        name.len() > 1 && name.contains(char::is_alphabetic) && !is_value
    };
    names.retain(is_name);
    names
}

fn shows(code: &str, name: &str) -> bool {
    let Some(flag) = name.strip_prefix('-') else {
        // A nested key such as `tools.sandbox` is spread over several lines.
        let mut parts = name.split(['.', '-']).filter(|part| !part.is_empty());
        return parts.all(|part| has_word(code, part));
    };
    // Argument parsers make `--dry-run` from `dry_run` or `dryRun`, and `--no-color` from `color`.
    let bare = |word: &str| word.replace(['-', '_'], "").to_lowercase();
    let positive = flag.trim_start_matches('-').strip_prefix("no-").unwrap_or(flag);
    let spellings = [bare(flag), bare(positive)];
    pattern!(r"[\w-]+").find_iter(code).any(|word| spellings.contains(&bare(word.as_str())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_gives_its_names_and_not_its_values() {
        for (how, names) in [
            ("Set `mode=\"e2b\"` on `Agent`", &["mode", "Agent"][..]),
            ("Run `SAFE=1 tool --box docker -v --depth=2`", &["SAFE", "--box", "-v", "--depth"]),
            ("Write `tools.box: true` in `~/.tool/config.yml`", &["tools.box", "config.yml"]),
            ("Call `Agent(steps=5, ask=True)` or `stop()`", &["steps", "ask", "stop"]),
            ("Set it to `True` or `25`, not \\`escaped\\`", &[]),
            ("`--box`, and again `--box`", &["--box"]),
        ] {
            assert_eq!(names_in(how), names, "{how}");
        }
    }

    #[test]
    fn a_flag_may_be_spelled_as_code_spells_it_but_a_name_may_not() {
        for (code, name, is_shown) in [
            ("add_argument('--dry-run')", "--dry-run", true),
            ("dryRun: bool", "--dry-run", true),
            ("def main(color=True):", "--no-color", true),
            ("add_argument('--dry-run-all')", "--dry-run", false),
            ("tools:\n  box: false", "tools.box", true),
            ("max_steps = 20", "max_step", false),
            ("max_steps = 20", "MAX_STEPS", false),
        ] {
            assert_eq!(shows(code, name), is_shown, "{name} in {code}");
        }
    }
}
