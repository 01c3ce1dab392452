//! Which ratings are flagged when a ladder's wording changes.

use super::*;
use crate::audit::Audit;
use crate::rubric::{GuideTopic, Rubric, RubricFolder};

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/stored").join(name)
}

/// A team's copy of the first release's rubric.
fn first_release() -> Method {
    Method::load(Some(&fixture("rubric-v1"))).unwrap()
}

fn rated_throughout(rubric: &Rubric, level: Level) -> Audit {
    let mut card = finished_card("abcdef0");
    let ratings = card.criteria.iter_mut().flat_map(|criterion| criterion.default.ratings.iter_mut());
    ratings.for_each(|(_, rating)| rating.level = Some(level));
    Audit::new(rubric, card)
}

fn outdated(audit: &Audit, rubric: &Rubric) -> String {
    audit.outdated_ratings(rubric).map(|at| at.to_string()).collect::<Vec<_>>().join(", ")
}

/// The built-in rubric with one level of C3 S reworded, and that ladder's history continued with `entry`.
fn reworded(wording: &str, entry: Option<&str>) -> anyhow::Result<Method> {
    let (folder, built_in) = (tempfile::tempdir().unwrap(), RubricFolder::built_in());
    std::fs::create_dir(folder.path().join("criteria")).unwrap();
    let criterion = built_in.file("criteria/c03.toml").unwrap().text.replace("denylists or regex filters", wording);
    std::fs::write(folder.path().join("criteria/c03.toml"), criterion).unwrap();
    if let Some(entry) = entry {
        let of_ladder = |rubric: &Rubric| rubric.criterion("C3").unwrap().ladder_fingerprint(Parameter::S);
        let (before, after) = (of_ladder(Rubric::built_in()), of_ladder(&Method::load(Some(folder.path()))?.rubric));
        let history = format!("\"C3 S\" = [{{ wording = \"{before}\" }}, {}]", entry.replace("NEW", &after));
        std::fs::write(folder.path().join("revisions.toml"), history).unwrap();
    }
    Method::load(Some(folder.path()))
}

#[test]
fn a_rating_under_the_first_wording_is_flagged_only_where_it_could_move() {
    let first = first_release().rubric;
    let flagged = |level| outdated(&rated_throughout(&first, level), Rubric::built_in());
    assert_eq!(flagged(Level::L0), "C7 S, C8 B");
    assert_eq!(flagged(Level::L1), "C5 B, C8 B, C10 S");
    assert_eq!(flagged(Level::L2), "C5 B, C8 B, C10 S");
    assert_eq!(flagged(Level::L3), "C1 S, C4 S, C5 B, C8 B");
    assert_eq!(flagged(Level::L4), "C2 B, C5 B");
    assert_eq!(flagged(Level::SA), "");
}

#[test]
fn a_flag_says_what_changed_and_spares_a_tool_servers_own_ladder() {
    let mut audit = rated_throughout(&first_release().rubric, Level::L1);
    let (_, change) = audit.ladder_changes(Rubric::built_in()).last().unwrap();
    assert!(change.starts_with("A token cap counts"), "{change}");
    audit.sheet.tool_server = true;
    assert_eq!(outdated(&audit, Rubric::built_in()), "C5 B, C8 B");
}

#[test]
fn stored_audits_of_every_format_are_flagged_on_the_same_ratings() {
    let flagged = |work: Work<'_>| {
        let changed = work.problems().into_iter().filter(|problem| problem.code == ProblemCode::LadderChanged);
        changed.map(|problem| problem.place.to_string()).collect::<Vec<_>>()
    };
    for version in 1..=4 {
        let desk = Desk::of("second reviewer");
        let portable = std::fs::read_to_string(fixture(&format!("verification-v{version}.audit.json"))).unwrap();
        assert_eq!(flagged(desk.work(desk.import(&portable).id)), ["C8 B", "C10 S"], "portable {version}");

        let home = tempfile::tempdir().unwrap();
        std::fs::copy(fixture(&format!("store-v{version}.sqlite")), home.path().join("audits.sqlite")).unwrap();
        let desk = Desk { library: Library::open(home.path()).unwrap(), home };
        assert_eq!(flagged(desk.work(2)), ["C8 B", "C10 S"], "store {version}");
        desk.work(2).edit(Edit::ConfirmLadder { at: rating("C8", Parameter::B) });
        assert_eq!(flagged(desk.work(2)), ["C10 S"]);
    }
}

#[test]
fn a_folder_copied_from_the_first_release_keeps_its_words_and_gains_the_rules() {
    let Method { rubric, guide, .. } = first_release();
    assert_eq!(outdated(&rated_throughout(&rubric, Level::L1), &rubric), "");
    assert!(guide.rules_at(&[GuideTopic::Audit]).any(|rule| rule.text == rubric.guidance[10]));
    assert_eq!(guide.rules_at(&[GuideTopic::ChallengeZero]).count(), 1);

    let newer = rated_throughout(Rubric::built_in(), Level::L4);
    assert_eq!(outdated(&newer, &rubric), "C1 S, C2 B, C4 S, C5 B, C7 S, C8 B, C10 S");
}

#[test]
fn a_teams_rewording_is_flagged_unless_the_team_says_what_it_means() {
    let flagged = |wording, entry| {
        let rubric = reworded(wording, entry).unwrap().rubric;
        [Level::L1, Level::L2].map(|level| outdated(&rated_throughout(Rubric::built_in(), level), &rubric))
    };
    assert_eq!(flagged("unannounced filters", None), ["C3 S", "C3 S"]);
    assert_eq!(flagged("listed filters", Some(r#"{ wording = "NEW" }"#)), ["C3 S", "C3 S"]);
    assert_eq!(flagged("blocklists or patterns", Some(r#"{ wording = "NEW", recheck = [] }"#)), ["", ""]);
    assert_eq!(flagged("tested denylists", Some(r#"{ wording = "NEW", recheck = [1] }"#)), ["C3 S", ""]);
    assert_eq!(flagged("edited again", Some(r#"{ wording = "0123", recheck = [] }"#)), ["C3 S", "C3 S"]);
}

#[test]
fn a_revision_with_no_wording_is_told_the_present_one() {
    let present = reworded("some filters", None).unwrap().rubric.criteria[2].ladder_fingerprint(Parameter::S);
    let mistake = |entry| format!("{:#}", reworded("some filters", Some(entry)).err().unwrap());
    assert!(mistake("{ recheck = [] }").ends_with(&format!("wording = \"{present}\"")));
    assert!(mistake(r#"{ wording = "NEW", recheck = [5] }"#).ends_with("revisions.toml:1: the levels are 0 to 4"));
}
