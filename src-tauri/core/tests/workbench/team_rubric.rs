use rubricator_core::rubric::{Parameter, RubricFolder};
use rubricator_core::scorecard::{Cap, MechanismKind, Place, RatingRef};

use crate::Desk;

fn c4_with(from: &str, to: &str) -> String {
    RubricFolder::built_in().file("criteria/c04.toml").unwrap().text.replacen(from, to, 1)
}

#[test]
fn a_changed_ladder_flags_its_rating_and_a_new_cap_counts() {
    let (mut desk, id) = Desk::with_sample();
    let own = c4_with("a stock container", "a rootless container")
        + "\n[[caps]]\nid = \"C4-OURS\"\nceiling = 100\nwhen = \"We say so.\"\n";
    desk.file("ours/criteria/c04.toml", &own);
    desk.bench.use_rubric(Some(&desk.home.path().join("ours"))).unwrap();
    desk.restart();

    let flagged = |desk: &Desk| -> Vec<Place> {
        desk.bench
            .checks(id)
            .unwrap()
            .checked
            .problems
            .into_iter()
            .filter(|it| it.code == "ladder-changed")
            .map(|it| it.place)
            .collect()
    };
    let [default, alt] = [MechanismKind::Default, MechanismKind::Alt].map(|mechanism| RatingRef {
        criterion: "C4".into(),
        mechanism,
        parameter: Parameter::S,
    });
    assert_eq!(flagged(&desk), [Place::Rating(default.clone()), Place::Rating(alt.clone())]);
    desk.bench.confirm_ladder(id, &default).unwrap();
    assert_eq!(flagged(&desk), [Place::Rating(alt)]);

    desk.edit(id, |sheet| {
        sheet.card.criteria[3].alt.as_mut().unwrap().caps.push(Cap { id: "C4-OURS".into(), reason: "Yes.".into() })
    });
    assert_eq!(desk.bench.library().unwrap()[0].summary.criteria[3], "0.10");
}

#[test]
fn a_mistake_names_file_and_line_and_changes_nothing() {
    let mut desk = Desk::new();
    let folder = desk.home.path().join("ours");
    desk.file("ours/criteria/c04.toml", &c4_with("playbook = 3", "playbook = \"three\""));
    let mistake = format!("{:#}", desk.bench.use_rubric(Some(&folder)).err().unwrap());
    assert!(mistake.contains("criteria/c04.toml:6: invalid type"), "{mistake}");
    assert_eq!(desk.bench.method().folder, None);

    desk.file("ours/criteria/c04.toml", &c4_with("", ""));
    desk.bench.use_rubric(Some(&folder)).unwrap();
    std::fs::remove_dir_all(&folder).unwrap();
    desk.restart();
    assert!(desk.bench.method().failure.is_some(), "a folder that has gone is reported, and the app still starts");
}
