use std::path::Path;

use rubricator_core::cancel::Cancel;
use rubricator_core::error::remedy;
use rubricator_core::snapshot::{Repository, Unreadable, clone_or_fetch};

use crate::support::{TestRepo, git};

fn text_at_head(folder: &Path, path: &str) -> Result<String, Unreadable> {
    Repository::open(folder).unwrap().snapshot("HEAD").unwrap().text(path).map(|text| text.as_str().to_owned())
}

fn refusal(folder: &Path) -> String {
    let error = Repository::open(folder).and_then(|clone| clone.snapshot("HEAD")).err().unwrap();
    format!("{error} | {}", remedy(&error).unwrap())
}

#[test]
fn uncommitted_edits_are_not_seen() {
    let repo = TestRepo::with(&[("a.py", "committed\n")]);
    repo.write("a.py", "edited\n");
    repo.write("new.py", "staged\n");
    repo.git(&["add", "new.py"]);
    assert_eq!(text_at_head(repo.path(), "a.py").unwrap(), "committed\n");
    assert_eq!(text_at_head(repo.path(), "new.py"), Err(Unreadable::NoSuchFile));
}

#[test]
fn every_kind_of_clone_opens() {
    let repo = TestRepo::with(&[("pkg/a.py", "one\n"), ("other/b.py", "b\n")]);
    repo.commit(&[("pkg/a.py", "two\n")]);
    repo.git(&["config", "uploadpack.allowFilter", "true"]);
    let (dir, source) = (tempfile::tempdir().unwrap(), format!("file://{}", repo.path().display()));
    let clone = |name: &str, flags: &[&str]| {
        git(dir.path(), &[&["clone", "-q"], flags, &[&source, name]].concat());
        dir.path().join(name)
    };
    let (linked, detached) = (dir.path().join("linked"), clone("detached", &[]));
    repo.git(&["worktree", "add", "-q", linked.to_str().unwrap()]);
    git(&detached, &["checkout", "-q", "--detach"]);
    let mut folders =
        vec![clone("shallow", &["--depth=1"]), clone("partial", &["--filter=blob:none"]), clone("bare", &["--bare"])];
    folders.extend([clone("sparse", &["--sparse"]), linked, detached, repo.path().join("pkg")]);
    folders.push(clone("unconfigured", &["--bare"]));
    std::fs::remove_file(dir.path().join("unconfigured/config")).unwrap();
    // Reftables came with git 2.45.
    if std::process::Command::new("git")
        .args(["init", "-q", "--ref-format=reftable", "probe"])
        .current_dir(&dir)
        .output()
        .unwrap()
        .status
        .success()
    {
        folders.push(clone("reftable", &["--ref-format=reftable"]));
    }
    for folder in &folders {
        let folder = &Repository::open(folder).unwrap().root().to_owned();
        assert_eq!(text_at_head(folder, "pkg/a.py").as_deref(), Ok("two\n"), "{}", folder.display());
        assert!(!Repository::open(folder).unwrap().references().unwrap().is_empty(), "{}", folder.display());
        let snapshot = Repository::open(folder).unwrap().snapshot("HEAD").unwrap();
        // It closes the clone, which is then opened again.
        snapshot.preload(&Cancel::default()).unwrap();
        assert_eq!(snapshot.repository().resolve("HEAD").unwrap(), *snapshot.commit(), "{}", folder.display());
    }
    assert_eq!(Repository::open(&repo.path().join("pkg")).unwrap().subfolder(), "pkg");

    let shallow = Repository::open(&folders[0]).unwrap().resolve("HEAD~1").unwrap_err();
    assert!(remedy(&shallow).unwrap().contains("--unshallow"));
    let blobless = clone("blobless", &["--filter=blob:none", "--no-checkout"]);
    assert_eq!(text_at_head(&blobless, "pkg/a.py"), Err(Unreadable::NotInClone));
}

#[test]
fn what_cannot_be_audited_says_why_and_what_to_do() {
    let dir = tempfile::tempdir().unwrap();
    assert!(refusal(dir.path()).contains("is not a git repository | Choose a clone"));
    assert!(refusal(&dir.path().join("nowhere")).contains("Check the path"));
    assert!(refusal(TestRepo::empty().path()).contains("is an empty repository | An audit is of one commit"));
    git(dir.path(), &["init", "-q", "--object-format=sha256", "wide"]);
    assert!(refusal(&dir.path().join("wide")).contains("is a SHA-256 repository"));
}

#[cfg(unix)]
#[test]
fn another_users_repository_is_refused_with_the_remedy() {
    let repo = TestRepo::with(&[("a.py", "a\n")]);
    // Only root can give a folder away.
    if std::os::unix::fs::chown(repo.path(), Some(54321), None).is_ok() {
        assert!(refusal(repo.path()).contains("belongs to another user, so git does not trust it | Clone it"));
    }
}

#[cfg(unix)]
#[test]
fn links_submodules_and_pointers_are_named_and_cannot_be_cited() {
    let repo = TestRepo::with(&[
        ("real/a.py", "a\n"),
        ("model.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"),
    ]);
    std::os::unix::fs::symlink("real", repo.path().join("link")).unwrap();
    let commit = repo.commit(&[]);
    repo.git(&["update-index", "--add", "--cacheinfo", &format!("160000,{commit},vendor/lib")]);
    repo.git(&["commit", "-q", "-m", "Add a submodule"]);
    let snapshot = repo.snapshot("HEAD");
    for (path, why) in [
        ("link", Unreadable::Symlink("real".into())),
        ("link/a.py", Unreadable::Symlink("real".into())),
        ("vendor/lib/x.py", Unreadable::Submodule("vendor/lib".into())),
        ("model.bin", Unreadable::LfsPointer),
        ("real", Unreadable::Folder),
    ] {
        assert_eq!(snapshot.cite(path, "1".parse().unwrap()).unwrap_err().to_string(), format!("{path} {why}"));
    }
}

#[test]
fn a_token_in_an_address_is_in_no_url_or_message() {
    let repo = TestRepo::with(&[("a.py", "a\n")]);
    assert_eq!(Repository::open(repo.path()).unwrap().remote_url(), None);
    repo.git(&["remote", "add", "origin", "https://user:TOKEN@example.org/o/r.git"]);
    assert_eq!(Repository::open(repo.path()).unwrap().remote_url().unwrap(), "https://example.org/o/r");

    // A server of this test's own, which hangs up on every caller.
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://user:TOKEN@{}/o/r", server.local_addr().unwrap());
    std::thread::spawn(move || server.incoming().take(4).for_each(drop));
    let clones = tempfile::tempdir().unwrap();
    for url in [url.as_str(), "ssh://user:TOKEN@localhost/o/r"] {
        let error = clone_or_fetch(url, None, clones.path(), &Cancel::default(), |_| {}).err().unwrap();
        assert!(!format!("{error:?}").contains("TOKEN") && remedy(&error).is_some(), "{error:?}");
    }
    assert_eq!(std::fs::read_dir(clones.path()).unwrap().count(), 0, "a failed clone leaves nothing behind");
}

#[test]
fn a_commit_of_300_000_files_is_listed_without_reading_any() {
    let repo = TestRepo::empty();
    let git = git2::Repository::open(repo.path()).unwrap();
    let tree_of = |count: usize, id: git2::Oid, mode: i32| {
        let mut tree = git.treebuilder(None).unwrap();
        (0..count).for_each(|n| _ = tree.insert(format!("n{n}"), id, mode).unwrap());
        tree.write().unwrap()
    };
    let root = tree_of(300, tree_of(1000, git.blob(b"x\n").unwrap(), 0o100_644), 0o040_000);
    let commit = repo.git(&["commit-tree", "-m", "Many files", &root.to_string()]);
    repo.lose_blob(&format!("{commit}:n0/n0"));
    let snapshot = repo.snapshot(&commit);
    assert_eq!((snapshot.entries().len(), snapshot.entries_under("n29").len()), (300_000, 1000));
}
