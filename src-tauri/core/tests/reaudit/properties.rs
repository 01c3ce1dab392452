//! Random changes around citations. Every generated line knows which line it is, so the truth is at hand.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rubricator_core::reaudit::{CarryStatus, FileLines};

use super::*;

/// Statements that real files repeat, the long one too.
const COMMON: [&str; 4] = ["pass", "return result", "log.debug(state)", "result = subprocess.run(command, shell=True)"];

#[derive(Debug, Clone)]
struct Line {
    /// Its number in the first version. A copy has none.
    origin: Option<u32>,
    text: String,
}

#[derive(Clone)]
struct Program {
    path: String,
    functions: Vec<Vec<Line>>,
    /// Functions that went to another file.
    extracted: Vec<Vec<Line>>,
    fresh_names: usize,
}

#[derive(Debug, Clone, Copy)]
enum Change {
    InsertComment,
    InsertStatement,
    InsertFunction,
    Reindent,
    MoveFunction,
    RenameFile,
    DeleteLine,
    DeleteFunction,
    DuplicateLine,
    DuplicateFunction,
    ExtractFunction,
}
use Change::*;

const SHIFTS: &[Change] = &[InsertComment, InsertFunction, Reindent];
const HARMLESS: &[Change] = &[InsertComment, InsertStatement, InsertFunction, Reindent, MoveFunction, RenameFile];
const CONFUSING: &[Change] = &[DeleteLine, DeleteFunction, DuplicateLine, DuplicateFunction, ExtractFunction];

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lines = self.files().into_iter().flat_map(|(file, lines)| (1..).zip(lines).map(move |line| (file, line)));
        lines.into_iter().try_for_each(|(file, (n, line))| writeln!(f, "{file}:{n} {:?} {}", line.origin, line.text))
    }
}

fn added(text: String) -> Line {
    Line { origin: None, text }
}

impl Program {
    /// Each number picks a common statement, or else one that is unique.
    fn new(bodies: &[Vec<usize>]) -> Self {
        let mut number = 0;
        let mut line = |text: &dyn Fn(u32) -> String| {
            number += 1;
            Line { origin: Some(number), text: text(number) }
        };
        let mut function = |body: &Vec<usize>| {
            let statement = |pick: usize, n| COMMON.get(pick).map_or(format!("step_{n}(state)"), |it| (*it).into());
            let mut lines = vec![line(&|n| format!("def tool_{n}(state):"))];
            lines.extend(body.iter().map(|&pick| line(&|n| format!("    {}", statement(pick, n)))));
            lines
        };
        let functions = bodies.iter().map(&mut function).collect();
        Self { path: "agent.py".into(), functions, extracted: Vec::new(), fresh_names: 0 }
    }

    fn apply(&mut self, change: Change, function: usize, position: usize) {
        self.fresh_names += 1;
        let (name, count) = (self.fresh_names, self.functions.len());
        let (index, slot) = (function % count, position % count);
        let lines = &mut self.functions[index];
        let row = 1 + position % (lines.len() - 1);
        let indent = " ".repeat(lines[row].text.len() - lines[row].text.trim_start().len());
        let head = added(format!("def fresh_{name}(state):"));
        match change {
            InsertComment => lines.insert(row, added(format!("{indent}# note {name}"))),
            InsertStatement => lines.insert(row, added(format!("{indent}fresh_{name}(state)"))),
            InsertFunction => self.functions.insert(slot, vec![head, added(format!("    {}", COMMON[position % 4]))]),
            Reindent => lines[1..].iter_mut().for_each(|line| line.text.insert_str(0, "  ")),
            RenameFile => self.path = format!("lib/agent_{name}.py"),
            DeleteLine if lines.len() > 2 => drop(lines.remove(row)),
            DuplicateLine => lines.insert(row + function % 2, added(lines[row].text.clone())),
            DuplicateFunction => {
                let copy = [head].into_iter().chain(lines[1..].iter().map(|line| added(line.text.clone()))).collect();
                self.functions.insert(slot, copy);
            }
            MoveFunction => self.functions.swap(index, slot),
            DeleteFunction if count > 1 => drop(self.functions.remove(index)),
            ExtractFunction if count > 1 => self.extracted.push(self.functions.remove(index)),
            DeleteLine | DeleteFunction | ExtractFunction => {}
        }
    }

    fn files(&self) -> [(&str, Vec<&Line>); 2] {
        [(&*self.path, &self.functions), ("extracted.py", &self.extracted)]
            .map(|(path, functions)| (path, functions.iter().flatten().collect()))
    }

    fn commit(&self, repo: &TestRepo) -> String {
        let text = |lines: &[&Line]| lines.iter().map(|line| format!("{}\n", line.text)).collect::<String>();
        let [(path, main), (other, extracted)] = self.files();
        commit_tree(repo, &[(path, &text(&main)), (other, &text(&extracted))])
    }

    fn place_of(&self, origin: u32) -> Option<FileLines> {
        self.files().into_iter().find_map(|(file, lines)| {
            let row = lines.iter().position(|line| line.origin == Some(origin))?;
            Some(FileLines { file: file.into(), lines: Lines::single(row as u32 + 1) })
        })
    }

    /// The first line of the function around a place.
    fn head(&self, at: &FileLines) -> Option<String> {
        let above =
            (1..=at.lines.first).rev().map(|line| self.line(&FileLines { lines: Lines::single(line), ..at.clone() }));
        above.map(|line| line.text).find(|text| text.starts_with("def "))
    }

    fn line(&self, at: &FileLines) -> Line {
        let (_, lines) = self.files().into_iter().find(|(file, _)| *file == at.file).unwrap();
        lines[at.lines.first as usize - 1].clone()
    }
}

/// A program before and after some changes.
fn versions(changes: &[&[Change]]) -> impl Strategy<Value = (Program, Program)> + use<> {
    let bodies = prop::collection::vec(prop::collection::vec(0..7usize, 2..7), 3..7);
    let edits = prop::collection::vec((prop::sample::select(changes.concat()), 0..60usize, 0..60usize), 1..6);
    (bodies, edits).prop_map(|(bodies, edits)| {
        let before = Program::new(&bodies);
        let mut after = before.clone();
        edits.into_iter().for_each(|(change, function, position)| after.apply(change, function, position));
        (before, after)
    })
}

/// Every line is cited.
fn carry_all(before: &Program, after: &Program) -> Reaudit {
    let repo = TestRepo::empty();
    let places: Vec<_> = (1..=before.files()[0].1.len()).map(|line| format!("agent.py:{line}")).collect();
    let card = card_citing(&before.commit(&repo), &places.iter().map(String::as_str).collect::<Vec<_>>());
    after.commit(&repo);
    Reaudit::carrying(repo, &card, "HEAD")
}

/// Whether two places lie in one unbroken run of equal lines, where no reader could tell them apart.
fn are_one_run(program: &Program, a: &FileLines, b: &FileLines) -> bool {
    let text = |line| program.line(&FileLines { file: a.file.clone(), lines: Lines::single(line) }).text;
    let (first, last) = (a.lines.first.min(b.lines.first), a.lines.first.max(b.lines.first));
    a.file == b.file && (first..=last).all(|line| text(line) == text(first))
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(40);
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn whatever_is_called_same_or_moved_is_that_very_line((before, after) in versions(&[HARMLESS, CONFUSING])) {
        let done = carry_all(&before, &after);
        for carried in done.carry.citations.values().filter(|carried| carried.status.holds()) {
            let (found, truth) = (carried.new.as_ref().unwrap(), after.place_of(carried.old.lines.first));
            let (cited, line) = (before.line(&carried.old), after.line(found));
            prop_assert_eq!(cited.text.trim(), line.text.trim());
            let twin = line.origin.and_then(|origin| before.place_of(origin));
            let is_right = truth.as_ref().is_some_and(|truth| are_one_run(&after, truth, found))
                || twin.is_some_and(|twin| are_one_run(&before, &twin, &carried.old));
            // A copy that took the place of a line cannot be told from it, but it must not pass unread.
            let has_left = truth.as_ref().is_none_or(|truth| truth.file != found.file);
            let is_flagged_copy = has_left && line.origin.is_none() && !carried.is_unchanged();
            // Deleting a line and doubling its equal neighbour leaves the file as it was.
            let is_restored = truth.is_none() && line.origin.is_none() && before.head(&carried.old) == after.head(found);
            prop_assert!(is_right || is_flagged_copy || is_restored, "{} went to {found}, not to {truth:?}", carried.old);
        }
    }

    #[test]
    fn a_line_that_survives_is_never_called_gone((before, after) in versions(&[HARMLESS, CONFUSING])) {
        let done = carry_all(&before, &after);
        for carried in done.carry.citations.values().filter(|carried| carried.status == CarryStatus::Gone) {
            let is_unique = before.line(&carried.old).text.contains('_');
            prop_assert!(!is_unique || after.place_of(carried.old.lines.first).is_none(), "{}", carried.old);
        }
    }

    #[test]
    fn every_step_shows_each_side_whole_and_in_order((before, after) in versions(&[HARMLESS, CONFUSING])) {
        let done = carry_all(&before, &after);
        for (id, carried) in &done.carry.citations {
            let view = reaudit::side_by_side(&done.carry, id, Some(&done.old), &done.new, None).unwrap();
            let old: Vec<_> = view.rows.iter().filter_map(|row| row.old.as_ref()).collect();
            let new: Vec<_> = view.rows.iter().filter_map(|row| row.new.as_ref()).collect();
            prop_assert!(old.iter().any(|line| line.cited && line.number == carried.old.lines.first));
            for (program, file, lines) in [(&before, view.old_file.clone(), old), (&after, view.new_file.clone(), new)] {
                prop_assert!(lines.windows(2).all(|pair| pair[0].number + 1 == pair[1].number));
                for line in lines {
                    let at = FileLines { file: file.clone().unwrap(), lines: Lines::single(line.number) };
                    prop_assert_eq!(line.runs.iter().map(|run| &*run.text).collect::<String>(), program.line(&at).text);
                }
            }
        }
    }

    #[test]
    fn inserting_reindenting_moving_and_renaming_lose_nothing((before, after) in versions(&[HARMLESS])) {
        let done = carry_all(&before, &after);
        for carried in done.carry.citations.values() {
            prop_assert!(carried.status.holds(), "{} is {}", carried.old, outcome(carried));
            prop_assert_eq!(&carried.new, &after.place_of(carried.old.lines.first));
        }
    }

    #[test]
    fn a_commit_that_only_shifts_lines_changes_nothing_of_substance((before, after) in versions(&[SHIFTS])) {
        let done = carry_all(&before, &after);
        prop_assert!(done.queue().iter().all(|step| step.unchanged));
        let moved = done.carry.citations.values().filter(|carried| carried.status == CarryStatus::Moved).count();
        for carry in [Some(&done.carry), None] {
            let diff = reaudit::diff(rubric(), &done.carry.old_card, &done.card, carry);
            prop_assert!(!diff.differs, "{}", diff.to_markdown());
            prop_assert_eq!(diff.moved, moved);
        }
    }
}
