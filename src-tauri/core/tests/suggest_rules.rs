//! The evidence rules: their own examples, and mistakes in their files.

use rubricator_core::rubric::RubricFolder;
use rubricator_core::suggest::Rules;

#[test]
fn every_built_in_rule_finds_and_spares_its_examples() {
    assert_eq!(Rules::load(&RubricFolder::built_in()).err().map(|mistake| mistake.to_string()), None);
}

/// The error after one change to a file, and the line on which the change was made.
fn mistake(path: &str, from: &str, to: &str) -> (String, usize) {
    let mut files: Vec<_> = RubricFolder::built_in().files_in("").cloned().collect();
    let file = files.iter_mut().find(|file| file.path == path).unwrap();
    let line = file.text[..file.text.find(from).unwrap()].matches('\n').count() + 1;
    file.text = file.text.replacen(from, to, 1);
    (Rules::load(&RubricFolder::new(files)).unwrap_err().to_string(), line)
}

#[test]
fn a_mistake_names_its_file_and_line() {
    for (path, from, to, what) in [
        ("evidence/c04.toml", "lacking =", "missing =", "unknown field `missing`"),
        ("evidence/c04.toml", "'--privileged'", "'(privileged'", "this is not a usable pattern: unclosed group"),
        ("evidence/c04.toml", "\"C4 S 3\"", "\"C4 X 3\"", "write a criterion, a parameter and a weight"),
        ("evidence/c04.toml", "\"C4-HOSTROOT\"", "\"C4-ROOT\"", "there is no such cap"),
        ("evidence/c04.toml", "\"code_execution\"", "\"running\"", "there is no such agent surface"),
        ("evidence/c04.toml", "\"sandbox-started\"", "\"nothing\"", "there is no such rule"),
        ("evidence/c04.toml", "id = \"host-root\"", "id = \"oauth-scope\"", "another rule has this id"),
        ("evidence/c04.toml", "\"C4\"", "\"C44\"", "the rubric has no such criterion"),
        ("evidence/c04.toml", "in.python", "in.cobol", "there is no such language"),
        ("model.toml", "strong_share", "share", "unknown field `share`"),
    ] {
        let (message, line) = mistake(path, from, to);
        assert!(message.starts_with(&format!("{path}:{line}: {what}")), "{message}");
    }
}

#[test]
fn an_example_that_fails_is_a_mistake() {
    let (missed, _) = mistake("evidence/c04.toml", "yml: privileged: true", "yml: restart: always");
    assert!(missed.contains("does not find its example"), "{missed}");
    let (caught, _) = mistake("evidence/c04.toml", "yml: privileged: false", "yml: privileged: true");
    assert!(caught.contains("does not spare its example"), "{caught}");
}

#[test]
fn rules_that_name_no_languages_still_load() {
    let mut files: Vec<_> = RubricFolder::built_in().files_in("").cloned().collect();
    for file in files.iter_mut().filter(|file| file.path.starts_with("evidence/")) {
        let mut table: toml::Table = file.text.parse().unwrap();
        table.remove("languages");
        for search in table.get_mut("search").and_then(toml::Value::as_array_mut).into_iter().flatten() {
            search.as_table_mut().unwrap().retain(|key, _| ["control", "pattern", "found_by"].contains(&key));
        }
        file.text = table.to_string();
    }
    assert_eq!(Rules::load(&RubricFolder::new(files)).err().map(|mistake| mistake.to_string()), None);
}
