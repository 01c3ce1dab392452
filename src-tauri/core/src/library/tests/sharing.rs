use super::*;

#[test]
fn an_undone_edit_travels() {
    let (mine, theirs) = (Desk::of("Kim"), Desk::of("Sam"));
    let work = mine.sample();
    let original = work.card().headline;
    let copy = theirs.work(work.send_to(&theirs).id);
    work.write(HEADLINE, "A mistake.");
    work.send_to(&theirs);
    work.handle().undo().unwrap();
    assert_eq!((work.send_to(&theirs).arrival, copy.card().headline), (Arrival::Merged, original));

    work.handle().redo().unwrap();
    assert_eq!((work.send_to(&theirs).arrival, &*copy.card().headline), (Arrival::Merged, "A mistake."));
    assert_eq!(work.send_to(&theirs).arrival, Arrival::Known);
}

#[test]
fn ids_and_private_notes_stay_on_their_gaps_through_a_merge() {
    let (mine, theirs) = (Desk::of("Kim"), Desk::of("Sam"));
    let work = mine.sample();
    let copy = theirs.work(work.send_to(&theirs).id);
    let (id, second) = (work.view().item_ids.gaps[1].clone(), Place::Gap { index: Some(1) });
    work.edit(Edit::AddItem { item: NewItem::Private { near: work.holder(&second) } });
    copy.edit(Edit::RemoveItem { item: copy.gap(0) });

    assert_eq!(copy.send_to(&mine).arrival, Arrival::Merged);
    let view = work.view();
    assert_eq!((&view.item_ids.gaps[0], &view.sheet.private[0].place), (&id, &Place::Gap { index: Some(0) }));
}

#[test]
fn two_verdicts_on_one_claim_are_one_clash_and_each_keeps_what_it_judged() {
    let (mine, theirs, at) = (Desk::of("Kim"), Desk::of("Sam"), rating("C1", Parameter::S));
    let work = mine.verification();
    let copy = theirs.work(work.send_to(&theirs).id);
    work.judge(&at, Verdict::Wrong);
    copy.write(finding(&at), "Sam's wording.");
    copy.judge(&at, Verdict::Supports);

    let clashes = copy.send_to(&mine).clashes;
    assert_eq!(clashes.iter().map(|clash| &*clash.path).collect::<Vec<_>>(), ["review/verdicts/C1:default:S"]);
    let choices = [(clashes[0].path.clone(), MergeSide::Theirs)].into();
    mine.library.import(&mine.file("in", &copy.export(ExportKind::Audit)), &choices).unwrap();
    let claim = work.claim(&ClaimId::of_rating(&at)).queued;
    assert_eq!((&*claim.judged.unwrap().text, claim.is_open), ("Sam's wording.", false));
}

#[test]
fn one_card_in_two_formats_or_saved_two_ways_is_imported_once() {
    let desk = Desk::of("Kim");
    let sample = desk.sample();
    let report = sample.export(ExportKind::Markdown);
    let id = desk.import(&report).id;
    for same in [sample.export(ExportKind::Json), sample.export(ExportKind::Entry), report.replace('\n', "\r\n")] {
        let imported = desk.import(&same);
        assert_eq!((imported.id, imported.arrival), (id, Arrival::Known));
    }
    assert_eq!(desk.import(&report.replace("Errand runs", "Errand executes")).arrival, Arrival::New);
}

#[test]
fn two_processes_that_start_together_import_a_folder_once() {
    let author = Desk::of("Kim");
    let report = author.sample().export(ExportKind::Markdown);
    let (cards, home) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for number in 0..4 {
        std::fs::write(
            cards.path().join(format!("{number}.md")),
            report.replace("Errand runs", &format!("{number} runs")),
        )
        .unwrap();
    }
    let import = || {
        Library::open(home.path())
            .unwrap()
            .import_folder(cards.path(), &Cancel::default(), |_, _| (), |_, _| ())
            .unwrap()
    };
    let [first, second] =
        std::thread::scope(|scope| [scope.spawn(import), scope.spawn(import)].map(|it| it.join().unwrap()));
    assert_eq!((first.added + second.added, first.known + second.known), (4, 4), "{first:?} {second:?}");
}

#[test]
fn a_store_cut_to_nothing_is_reported_and_left_so() {
    let desk = Desk::of("Kim");
    let path = desk.file("audits.sqlite", "");
    let error = Library::open(desk.home.path()).err().unwrap();
    assert!(error.to_string().contains("audits.sqlite is damaged: the file is empty"), "{error}");
    assert_eq!(std::fs::metadata(path).unwrap().len(), 0);
}
