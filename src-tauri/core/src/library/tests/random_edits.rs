//! Whatever a reviewer does, nothing private gets out.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::mending::mending;
use super::*;
use crate::reaudit::Decision;
use crate::test_support::citation;

/// Each topic has a file of its own and a note that names it, so any trace of it in an output can be found.
const TOPICS: usize = 4;

fn file_of(topic: usize) -> String {
    format!("topic{topic}.py")
}

fn topic_of(item: &Evidence) -> Option<usize> {
    (0..TOPICS).find(|topic| item.citation().is_some_and(|citation| citation.file.ends_with(&file_of(*topic))))
}

/// A commit that shifts every topic's lines, and in odd versions also edits some.
fn commit_version(repo: &TestRepo, version: usize) {
    for topic in 0..TOPICS {
        let edit = if (topic + version).is_multiple_of(2) { "" } else { ", strict" };
        let body = (1..=12).map(|line| format!("topic{topic}_{line} = check({line}{edit})\n"));
        repo.write(&file_of(topic), "import os\n".repeat(version) + &body.collect::<String>());
    }
    repo.commit(&[("agent.py", "run\n")]);
}

fn imported_card(card: &mut Scorecard) {
    let noted = |topic: usize| {
        let mut item = citation(&file_of(topic), "5", &format!("topic{topic}_5"));
        *item.note_mut() = format!("about topic{topic}");
        item
    };
    for topic in 0..TOPICS {
        card.criteria[topic].default.ratings.s.evidence.push(noted(topic));
        let (summary, criterion) = (format!("Gap {topic}."), format!("C{}", topic + 1));
        let evidence = vec![citation("agent.py", "1", "run"), noted(topic)];
        card.critical_findings.push(CriticalFinding { summary, criterion, owasp: vec![], evidence });
    }
    card.criteria[5].default.ratings.b.evidence.push(noted(0));
}

struct Story<'a> {
    repo: &'a TestRepo,
    colleague: &'a Desk,
    work: Work<'a>,
    /// Topics of which the reviewer has locked every citation, and has not shown one again.
    locked: BTreeSet<usize>,
    version: usize,
}

impl Story<'_> {
    fn cited(&self, topic: usize) -> Vec<EvidenceRef> {
        let card = self.work.card();
        let about = card.evidence().filter(|(.., item)| topic_of(item) == Some(topic));
        about.map(|(place, index, _)| self.work.evidence(&place, index)).collect()
    }

    /// An act that does not fit the audit as it is may be refused, as it would be in the window.
    fn act(&mut self, (kind, topic, number): (u8, usize, usize)) {
        let (work, view) = (self.work, self.work.view());
        let one_citation = || self.cited(topic).into_iter().cycle().nth(number);
        let at = rating(&format!("C{}", number % 6 + 1), Parameter::S);
        let edit = match kind {
            0..=2 => {
                while let Some(at) = self.cited(topic).pop() {
                    work.edit(Edit::MakePrivate { at });
                    self.locked.insert(topic);
                }
                None
            }
            3 | 4 => {
                let lines = Lines { first: 4 + number as u32, last: 5 + number as u32 };
                one_citation().map(|at| Edit::Repoint { at, file: file_of(topic), lines })
            }
            5 => one_citation().map(|at| Edit::AddEvidence {
                evidence: NewEvidence::Card { at },
                to: work.holder(&Place::Rating(rating("C7", Parameter::C))),
            }),
            6 => (number < view.sheet.private.len()).then(|| Edit::RemoveItem { item: work.private_note(number) }),
            7 => (number < view.item_ids.gaps.len()).then(|| Edit::MoveItem { item: work.gap(number), by: 1 }),
            8 => (number < view.item_ids.gaps.len()).then(|| Edit::RemoveItem { item: work.gap(number) }),
            9 => view
                .claims
                .get(number)
                .map(|it| Edit::Verdict { claim: it.queued.step.id.clone(), verdict: Some(Verdict::Wrong) }),
            10 => Some(Edit::Verdict { claim: ClaimId::of_rating(&at), verdict: Some(Verdict::Supports) }),
            11 => Some(level(&at, Level::L2, Some("A reason."))),
            12 => view
                .carry
                .and_then(|carry| carry.steps.into_iter().nth(number))
                .map(|step| Edit::Resolve { step: step.id, decision: Decision::Confirm }),
            13 => {
                self.version += 1;
                commit_version(self.repo, self.version);
                self.work = work.reaudit(self.repo.path(), "HEAD");
                None
            }
            14 => {
                self.exchange_copies(&at);
                None
            }
            15 | 16 => one_citation().map(|at| Edit::Pin { evidence: NewEvidence::Card { at }, note: None }),
            17 | 18 => view.pins.get(number).map(|pin| Edit::Unpin { pin: pin.id.clone() }),
            19 | 20 => one_citation().map(|cited| {
                work.try_edit(switch_cap(&at.criterion, "G2", true));
                let to = vec![cap_holder(&at.criterion, "G2"), work.holder(&Place::Rating(at.clone()))];
                Edit::CiteTo { evidence: NewEvidence::Card { at: cited }, to, note: None }
            }),
            21 => Some(Edit::HoldChallenge { at, held: true }),
            22 => Some(Edit::ChallengeLevel { at, level: Level::L1, reason: Some("A reason.".into()) }),
            23 => Some(Edit::ConfirmWording { at, part: None }),
            24 => Some(Edit::StartCriterion { criterion: at.criterion }),
            25 => Some(Edit::MarkRead { file: "agent.py".into(), read: number > 0 }),
            26 => Some(Edit::ProjectKind { project: Some(crate::rubric::ProjectKind::Framework) }),
            27 | 28 => Some(Edit::Unsure { claim: ClaimId::of_rating(&at) }),
            29..=31 => {
                let level = Some(LevelMending { before: view.sheet.card.level_at(&at), after: Level::L0 });
                let mut removed = self.cited(topic);
                removed.retain(|cited| cited.holder.place.place == Place::Rating(at.clone()) && number > 1);
                let added = one_citation().map(|at| NewEvidence::Card { at }).filter(|_| removed.is_empty());
                let mending = Mending { level, removed, added: Vec::from_iter(added), ..mending("A reason.") };
                Some(Edit::Mend { claim: ClaimId::of_rating(&at), mending, keep: None })
            }
            32 => view.pins.get(number).map(|pin| Edit::Text {
                field: TextField::PinNote { pin: pin.id.clone() },
                before: String::new(),
                after: "Look again.".into(),
                keep: Some(MergeSide::Mine),
            }),
            33 => {
                let is_open = |item: &Evidence| topic_of(item).is_some_and(|topic| !self.locked.contains(&topic));
                view.pins.get(number).filter(|pin| is_open(&pin.evidence)).map(|pin| Edit::AddEvidence {
                    evidence: NewEvidence::Pin { pin: pin.id.clone() },
                    to: work.holder(&Place::Rating(at.clone())),
                })
            }
            34 => Some(Edit::Verdict { claim: ClaimId::of_rating(&at), verdict: None }),
            _ => view.sheet.private.get(number).and_then(|note| note.evidence.first()).map(|evidence| {
                self.locked.remove(&topic_of(evidence).unwrap());
                Edit::MakePublic { note: work.private_note(number), evidence: evidence.clone() }
            }),
        };
        edit.map(|edit| work.try_edit(edit));
    }

    /// The colleague's copy is as new as the last exchange, so it may still cite what has been locked since.
    fn exchange_copies(&self, at: &RatingRef) {
        let settle = |desk: &Desk, text: &str, side: MergeSide| {
            let file = desk.file("in", text);
            let imported = desk.library.import(&file, &Default::default()).unwrap();
            let choices = imported.clashes.into_iter().map(|clash| (clash.path, side)).collect();
            desk.library.import(&file, &choices).unwrap().id
        };
        let uid = self.work.handle().document().unwrap().audit.uid;
        if let Some(id) = self.colleague.library.store.find_by_uid(&uid).unwrap() {
            let copy = self.colleague.work(id);
            copy.write(finding(at), "The colleague's wording.");
            copy.try_edit(Edit::Verdict { claim: ClaimId::of_rating(at), verdict: Some(Verdict::Partly) });
            settle(self.work.desk, &copy.export(ExportKind::Audit), MergeSide::Theirs);
        }
        settle(self.colleague, &self.work.export(ExportKind::Audit), MergeSide::Theirs);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(10), failure_persistence: None, max_shrink_iters: 40, ..Default::default() })]

    #[test]
    fn no_public_output_holds_a_private_marker_or_its_place(acts in prop::collection::vec((0..36u8, 0..TOPICS, 0..4usize), 10..22)) {
        let (repo, mine, colleague) = (TestRepo::empty(), Desk::of("Kim"), Desk::of("Sam"));
        commit_version(&repo, 0);
        let first = verification_of(&mine, &repo, imported_card);
        let mut story = Story { repo: &repo, colleague: &colleague, work: first, locked: BTreeSet::new(), version: 0 };
        story.exchange_copies(&rating("C1", Parameter::S));
        acts.into_iter().for_each(|act| story.act(act));

        let mut outputs = story.work.public_outputs();
        prop_assert!(outputs.len() >= 6);
        outputs.push((ExportKind::DiffMarkdown, mine.library.compare(first.id, story.work.id).unwrap().diff));
        for (kind, text) in outputs {
            for topic in &story.locked {
                let trace = text.lines().find(|line| line.contains(&format!("topic{topic}")));
                prop_assert_eq!(trace, None, "{:?}", kind);
            }
        }
    }
}
