//! The form of the built-in ladders and rules.

use std::collections::HashSet;

use super::*;

fn guide_after(from: &str, to: &str) -> anyhow::Result<Guide> {
    let mut files: Vec<DataFile> = RubricFolder::built_in().files_in("").cloned().collect();
    let file = files.iter_mut().find(|file| file.path == "applying.toml").unwrap();
    file.text = file.text.replacen(from, to, 1);
    Guide::load(&RubricFolder::new(files), Rubric::built_in())
}

fn guide() -> Guide {
    Guide::load(&RubricFolder::built_in(), Rubric::built_in()).unwrap()
}

#[test]
fn every_level_is_a_sentence_that_stands_alone() {
    const LEANING_OPENINGS: [&str; 8] = ["It ", "Its ", "They ", "On,", "On;", "Off ", "Also ", "None"];
    const LEANING_WORDS: [&str; 9] =
        ["+", "nothing", "those ", "the two", "as above", "level below", " is.", " do.", " too."];
    let mut seen = HashSet::new();
    for criterion in &Rubric::built_in().criteria {
        let ladders = criterion.ladders.iter().map(|(_, ladder)| ladder).chain(&criterion.tool_server_strength);
        for level in ladders.flatten() {
            assert!(level.starts_with(char::is_uppercase) && level.ends_with('.'), "not a sentence: {level}");
            assert!(level.split(' ').count() >= 4 && level.len() <= 320, "too short or too long: {level}");
            assert!(!LEANING_OPENINGS.iter().any(|words| level.starts_with(words)), "has no subject: {level}");
            let leaning = LEANING_WORDS.iter().find(|words| level.to_lowercase().contains(**words));
            assert!(leaning.is_none(), "leans on {leaning:?}: {level}");
            assert!(seen.insert(level), "fits two ladders: {level}");
        }
    }
    assert_eq!(seen.len(), (40 + 3) * 5);
}

#[test]
fn no_rule_is_given_twice() {
    let mut seen = HashSet::new();
    for rule in guide().rules {
        assert!(seen.insert(rule.text.clone()), "{}", rule.text);
    }
}

#[test]
fn a_criterions_notes_are_rules_for_its_ratings() {
    let guide = guide();
    let note = &Rubric::built_in().criterion("C4").unwrap().notes[0];
    let rule = guide.rules_at(&[GuideTopic::Rating]).find(|rule| rule.text == *note).unwrap();
    assert_eq!(rule.criteria, ["C4"]);
}

#[test]
fn a_rule_that_could_never_be_shown_is_a_mistake() {
    let mistake = |from, to| guide_after(from, to).unwrap_err().to_string();
    assert!(mistake("[\"C9\"]", "[\"C11\"]").ends_with("no criterion has this id"));
    assert!(mistake("[\"headline\"]", "[]").ends_with("names no place"));
    assert!(mistake("[\"headline\"]", "[\"title\"]").contains("unknown variant `title`"));
    assert_eq!(
        mistake("id = \"platform\"", "id = \"agent\""),
        "applying.toml:4: each kind of project must be listed once"
    );
}
