//! Builds a [`Rubric`] from its files and checks what scoring relies on.

use std::collections::HashSet;

use anyhow::Result;

use super::{CapSpec, CriterionSpec, DataFile, Rubric, RubricFolder};

impl Rubric {
    pub fn load(folder: &RubricFolder) -> Result<Rubric> {
        let main = folder.file("rubric.toml")?;
        let mut rubric: Rubric = main.parse_toml()?;
        check_arithmetic(&rubric, main)?;

        let mut cap_ids = HashSet::new();
        check_caps(&rubric.caps, &mut cap_ids, main)?;
        for file in folder.files_in("criteria/") {
            let criterion: CriterionSpec = file.parse_toml()?;
            if rubric.criterion(&criterion.id).is_some() {
                return Err(file.mistake_at(&criterion.id, "another criterion has this id"));
            }
            check_caps(&criterion.caps, &mut cap_ids, file)?;
            rubric.criteria.push(criterion);
        }
        Ok(rubric)
    }

    /// A team's rubric. It keeps the method's ten criteria, since every card and file format has exactly those.
    pub fn load_compatible(folder: &RubricFolder) -> Result<Rubric> {
        let rubric = Self::load(folder)?;
        let mut expected = Rubric::built_in().criteria.iter().map(|criterion| &criterion.id);
        for (file, criterion) in folder.files_in("criteria/").zip(&rubric.criteria) {
            if expected.next() != Some(&criterion.id) {
                return Err(
                    file.mistake_at(&criterion.id, "the criteria must be C1 to C10, in the order of their files")
                );
            }
        }
        Ok(rubric)
    }
}

fn check_arithmetic(rubric: &Rubric, file: &DataFile) -> Result<()> {
    let weights = || rubric.parameters.iter().map(|(_, spec)| u64::from(spec.weight));
    if weights().sum::<u64>() != 1000 || weights().any(|weight| weight % 4 != 0) {
        return Err(file.mistake_at("weight =", "the weights must be multiples of 4 that add up to 1000"));
    }
    let falling = rubric.bands.is_sorted_by(|a, b| a.from > b.from);
    if !falling || rubric.bands.last().is_none_or(|band| band.from != 0) {
        return Err(file.mistake_at("bands =", "the bands must run from the highest down to 0"));
    }
    Ok(())
}

fn check_caps(caps: &[CapSpec], seen: &mut HashSet<String>, file: &DataFile) -> Result<()> {
    for cap in caps {
        let quoted = format!("\"{}\"", cap.id);
        if !seen.insert(cap.id.clone()) {
            return Err(file.mistake_at(&quoted, "another cap has this id"));
        }
        if cap.ceiling > 1000 {
            return Err(file.mistake_at(&quoted, "a ceiling is at most 1000 thousandths"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_after(path: &str, from: &str, to: &str) -> String {
        let mut files: Vec<DataFile> = RubricFolder::built_in().files_in("").cloned().collect();
        let file = files.iter_mut().find(|file| file.path == path).unwrap();
        file.text = file.text.replacen(from, to, 1);
        Rubric::load(&RubricFolder::new(files)).unwrap_err().to_string()
    }

    #[test]
    fn the_built_in_rubric_has_ten_criteria_in_order() {
        let ids: Vec<_> = Rubric::built_in().criteria.iter().map(|c| c.id.clone()).collect();
        assert_eq!(ids, (1..=10).map(|n| format!("C{n}")).collect::<Vec<_>>());
    }

    #[test]
    fn a_criterion_is_offered_the_general_caps_and_its_own() {
        let caps: Vec<_> = Rubric::built_in().caps_for("C4").map(|cap| cap.id.as_str()).collect();
        assert_eq!(caps, ["G1", "G2", "C4-HOSTROOT"]);
    }

    #[test]
    fn mistakes_name_file_and_line() {
        let unknown = error_after("criteria/c03.toml", "short_name", "nickname");
        assert!(unknown.starts_with("criteria/c03.toml:3: unknown field `nickname`"), "{unknown}");
        let twin = error_after("criteria/c03.toml", "\"C3\"", "\"C2\"");
        assert_eq!(twin, "criteria/c03.toml:1: another criterion has this id");
        assert!(error_after("rubric.toml", "weight = 300", "weight = 400").contains("add up to 1000"));
        assert!(error_after("rubric.toml", "from = 0", "from = 10").contains("down to 0"));
        assert!(error_after("criteria/c04.toml", "C4-HOSTROOT", "G2").contains("another cap"));
    }
}
