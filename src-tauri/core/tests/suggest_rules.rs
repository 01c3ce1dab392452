//! The evidence rules: their own examples, and mistakes in their files.

use rubricator_core::rubric::RubricFolder;
use rubricator_core::suggest::Rules;

#[test]
fn every_built_in_rule_finds_and_spares_its_examples() {
    assert_eq!(Rules::load(&RubricFolder::built_in()).err().map(|mistake| mistake.to_string()), None);
}
