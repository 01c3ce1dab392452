//! The user's git settings. Git reads them from the environment, so each test runs again in a process of its own.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use rubricator_core::cancel::Cancel;
use rubricator_core::error::remedy;
use rubricator_core::snapshot::{Repository, clone_or_fetch};

use crate::support::TestRepo;

/// In the process of its own, gives the file that `GIT_CONFIG_GLOBAL` names. In the first, runs that process.
fn global_settings_file(variables: &[(&str, &str)]) -> Option<PathBuf> {
    if let Some(file) = std::env::var_os("RUBRICATOR_TEST_SETTINGS") {
        return Some(file.into());
    }
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("elsewhere");
    std::fs::write(home.path().join(".gitconfig"), "[url \"https://wrong.example/\"]\ninsteadOf = home:\n").unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .envs([("HOME", home.path()), ("GIT_CONFIG_GLOBAL", &file), ("RUBRICATOR_TEST_SETTINGS", &file)])
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("1 passed"), "{report}");
    None
}

fn in_full(error: anyhow::Error) -> String {
    format!("{error:?} | {}", remedy(&error).unwrap())
}

/// The address of a server of the test's own, which hangs up on every caller.
fn own_server() -> String {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("https://{}/", server.local_addr().unwrap());
    std::thread::spawn(move || server.incoming().for_each(drop));
    address
}

fn download(url: &str, clones: &Path) -> anyhow::Result<Repository> {
    clone_or_fetch(url, None, clones, &Cancel::default(), |_| {})
}

#[test]
fn the_address_of_a_remote_follows_instead_of() {
    let variables = [
        ("GIT_CONFIG_COUNT", "1"),
        ("GIT_CONFIG_KEY_0", "url.https://example.org/Env/.insteadOf"),
        ("GIT_CONFIG_VALUE_0", "env:"),
    ];
    let Some(file) = global_settings_file(&variables) else { return };
    let rules = [
        ("https://u:TOKEN@example.org/", "ex:"),
        ("git@example.org:team/", "ex:t/"),
        ("/srv/mirror/", "https://example.org/mirrored/"),
    ];
    std::fs::write(file, rules.map(|(base, prefix)| format!("[url \"{base}\"]\ninsteadOf = {prefix}\n")).concat())
        .unwrap();
    let repo = TestRepo::with(&[("a.py", "a\n")]);
    repo.git(&["config", "url.https://example.org/local/.insteadOf", "here:"]);
    for (remote, address) in [
        ("ex:o/r.git", Some("https://example.org/o/r")),
        ("ex:t/r", Some("https://example.org/team/r")),
        ("here:r", Some("https://example.org/local/r")),
        ("env:r", Some("https://example.org/Env/r")),
        ("https://example.org/mirrored/r", Some("https://example.org/mirrored/r")),
        ("home:o/r", None),
    ] {
        repo.git(&["config", "remote.origin.url", remote]);
        assert_eq!(Repository::open(repo.path()).unwrap().remote_url().as_deref(), address, "{remote}");
    }
}

#[cfg(unix)]
#[test]
fn a_download_follows_instead_of_or_names_it() {
    let Some(file) = global_settings_file(&[]) else { return };
    let (repo, clones, server) = (TestRepo::with(&[("a.py", "a\n")]), tempfile::tempdir().unwrap(), own_server());
    let folder = repo.path().display();
    std::fs::write(file, format!("[url \"{folder}\"]\ninsteadOf = {server}o/r\n")).unwrap();
    let clone = download(&format!("{server}o/r"), clones.path()).unwrap();
    assert!(clone.snapshot("HEAD").unwrap().entry("a.py").is_some());
    let error = download(&format!("{server}o/r-missing"), clones.path()).err().unwrap();
    assert!(error.to_string().contains("insteadOf"), "{error}");
}

#[test]
fn certificates_that_cannot_be_used_name_their_setting() {
    let Some(file) = global_settings_file(&[]) else { return };
    std::fs::write(file, "[http]\nsslCAInfo = ~/missing.pem\n").unwrap();
    let clones = tempfile::tempdir().unwrap();
    let error = download(&format!("{}o/r", own_server()), clones.path()).err().unwrap().to_string();
    assert!(error.contains("http.sslCAInfo") && error.contains("missing.pem"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_host_is_trusted_once_its_certificate_is_in_ssl_ca_info() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let Some(file) = global_settings_file(&[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null());
        command.spawn().expect("this test needs openssl")
    };
    let new_key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem";
    let names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    assert!(openssl(&format!("req -x509 {new_key} {names} -out cert.pem")).wait().unwrap().success());
    // It answers every request with a web page, so a download that trusts it fails for that reason.
    let mut server = openssl("s_server -accept 127.0.0.1:0 -key key.pem -cert cert.pem -www");
    let mut said = BufReader::new(server.stdout.take().unwrap()).lines().map_while(Result::ok);
    let host = said.find_map(|line| Some(line.strip_prefix("ACCEPT ")?.to_owned())).unwrap();
    let failure = || in_full(download(&format!("https://{host}/o/r"), folder.path()).err().unwrap());

    let without_setting = failure();
    std::fs::write(file, format!("[http]\nsslCAInfo = {}/cert.pem\n", folder.path().display())).unwrap();
    let with_setting = failure();
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(without_setting.contains("http.sslCAInfo"), "{without_setting}");
    assert!(with_setting.contains("content-type"), "{with_setting}");
}

#[cfg(unix)]
#[test]
fn safe_directory_is_read_as_git_reads_it() {
    let Some(file) = global_settings_file(&[]) else { return };
    let repo = TestRepo::with(&[("pkg/a.py", "a\n")]);
    let root = repo.path().canonicalize().unwrap();
    // Only root can give a folder away.
    if std::os::unix::fs::chown(&root, Some(54321), None).is_err() {
        return;
    }
    let (folder, parent) = (root.display(), root.parent().unwrap().display());
    for (values, is_trusted) in [
        (vec![format!("{parent}/*")], true),
        (vec![format!("{folder}")], true),
        (vec!["*".into()], true),
        (vec![format!("{folder}/*")], false),
        (vec![format!("{folder}-other")], false),
        (vec![format!("{parent}/*"), String::new()], false),
    ] {
        let settings: String = values.iter().map(|value| format!("[safe]\ndirectory = {value}\n")).collect();
        std::fs::write(&file, settings).unwrap();
        match Repository::open(&root.join("pkg")) {
            Ok(clone) => {
                assert!(is_trusted, "{values:?}");
                assert_eq!((clone.root(), clone.subfolder()), (root.as_path(), "pkg"));
                let snapshot = clone.snapshot("HEAD").unwrap();
                // It closes the clone, which is then opened again.
                snapshot.preload(&Cancel::default()).unwrap();
                assert!(clone.resolve("main").is_ok());
            }
            Err(error) => assert!(!is_trusted && in_full(error).contains("safe.directory"), "{values:?}"),
        }
    }
}

#[test]
fn a_token_in_an_address_given_as_a_path_is_in_no_message() {
    for address in [
        "https://user:TOKEN@example.org/o/r",
        "https://user:TOKEN/TOKEN@example.org/o/r",
        "https://TOKEN@example.org/o/r",
        "/home/me/https:/user:TOKEN@example.org/o/r",
        "user:TOKEN@example.org/o/r",
        "TOKEN@example.org:o/r",
        "example.org/o/r?ref=main&access_token=TOKEN",
    ] {
        let message = in_full(Repository::open(Path::new(address)).err().unwrap());
        assert!(!message.contains("TOKEN") && message.contains("Clone the repository"), "{message}");
    }
    let message = in_full(Repository::open(Path::new("missing/@scope/pkg")).err().unwrap());
    assert!(message.contains("missing/@scope/pkg"), "{message}");
}

#[test]
fn a_token_is_in_no_message_of_a_download() {
    if global_settings_file(&[]).is_none() {
        return;
    }
    let (clones, server) = (tempfile::tempdir().unwrap(), own_server());
    let host = server.trim_start_matches("https://");
    for url in [
        format!("https://user:TOKEN/TOKEN@{host}o/r"),
        format!("{server}o/r?a=1&key=TOKEN"),
        format!("user:TOKEN@{host}o/r"),
    ] {
        let message = in_full(download(&url, clones.path()).err().unwrap());
        assert!(!message.contains("TOKEN"), "{message}");
    }
}
