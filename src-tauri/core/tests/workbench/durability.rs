use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rubricator_core::error::remedy;
use rubricator_core::workbench::Workbench;

use crate::Desk;

const HOME_OF_CHILD: &str = "RUBRICATOR_TEST_SAVE_FOREVER";
const KILLS: u64 = 200;

/// Counts up in the card's version, and says each number once it is stored.
fn save_until_killed(home: &Path) {
    let bench = Workbench::open(home).unwrap();
    let mut sheet = bench.view(1).unwrap().sheet;
    loop {
        let mut next = sheet.clone();
        next.card.version = (sheet.card.version.parse::<u64>().unwrap() + 1).to_string();
        next.card.headline = next.card.version.repeat(2000);
        sheet = bench.edit(1, &"Count".into(), &sheet, &next, &Default::default()).unwrap().view.sheet;
        println!("stored {}", sheet.card.version);
    }
}

#[test]
fn a_kill_at_any_moment_leaves_every_acknowledged_edit() {
    if let Some(home) = std::env::var_os(HOME_OF_CHILD) {
        return save_until_killed(Path::new(&home));
    }
    let (mut desk, id) = Desk::with_sample();
    desk.edit(id, |sheet| sheet.card.version = "0".into());
    for round in 0..KILLS {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "durability::a_kill_at_any_moment_leaves_every_acknowledged_edit", "--nocapture"])
            .env(HOME_OF_CHILD, desk.home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut stored = lines.filter_map(|line| line.split_once("stored ")?.1.parse::<u64>().ok());
        let first = stored.next().expect("the child stores an edit");
        // A fixed scatter over the length of a save or two.
        std::thread::sleep(Duration::from_micros(round * 7919 % 40_000));
        child.kill().unwrap();
        child.wait().unwrap();
        let acknowledged = stored.last().unwrap_or(first);

        desk.restart();
        let card = desk.sheet(id).card;
        assert!(
            [acknowledged, acknowledged + 1].contains(&card.version.parse().unwrap()),
            "{acknowledged}, {}",
            card.version
        );
        assert_eq!(card.headline, card.version.repeat(2000));
    }
    let last: u64 = desk.sheet(id).card.version.parse().unwrap();
    desk.bench.undo(id).unwrap();
    assert_eq!(desk.sheet(id).card.version, (last - 1).to_string());
}

#[test]
fn a_damaged_newer_or_foreign_store_is_reported_and_left_untouched() {
    let (desk, _) = Desk::with_sample();
    let sound = std::fs::read(desk.home.path().join("audits.sqlite")).unwrap();
    let with = |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    // The file's header has the schema's version at byte 60, and the application's id at 68.
    for (content, cause) in [
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
        (with(8192, &[0xAB; 4096]), "is damaged"),
        (with(60, &[0, 0, 0, 99]), "a newer Rubricator"),
        (with(68, &[0; 4]), "another program's database"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("audits.sqlite");
        std::fs::write(&path, &content).unwrap();
        let error = Workbench::open(home.path()).err().unwrap();
        assert!(error.to_string().contains(cause) && remedy(&error).unwrap().contains("untouched"), "{error}");
        assert!(std::fs::read(&path).unwrap() == content);
    }
}

#[test]
fn one_damaged_audit_does_not_lock_the_library_after_an_upgrade() {
    let (mut desk, damaged) = Desk::with_sample();
    let sound = desk.bench.add_sample().unwrap();
    let store = rusqlite::Connection::open(desk.home.path().join("audits.sqlite")).unwrap();
    store.execute("UPDATE documents SET document = '{' WHERE audit = ?", [damaged]).unwrap();
    assert_eq!(store.execute("DELETE FROM settings WHERE key = 'indexed_with'", []).unwrap(), 1);
    desk.restart();
    assert!(desk.bench.open_audit(sound).is_ok());
    assert!(desk.bench.open_audit(damaged).unwrap_err().to_string().contains("is damaged"));
}
