//! Definitions, references, settings and symbol search.

mod support;

use std::sync::Arc;

use rubricator_core::snapshot::syntax::{NameUses, Navigator};
use support::TestRepo;

fn navigator(files: &[(&str, &str)]) -> (Navigator, TestRepo) {
    let repo = TestRepo::with(files);
    (Navigator::new(Arc::new(repo.snapshot("HEAD"))), repo)
}

/// Each row as `file:line label`, then its enclosing symbol and its value where it has them.
#[track_caller]
fn check(found: NameUses, expected: &[&str]) {
    let written = found.rows.iter().map(|row| {
        let within = row.within.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
        let value = row.value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        format!("{}:{} {}{within}{value}", row.file, row.line, row.label)
    });
    assert_eq!(written.collect::<Vec<_>>(), expected);
}

#[test]
fn every_definition_is_listed_and_the_nearest_comes_first() {
    let (navigator, _repo) = navigator(&[
        ("cli/main.py", "launch()\n"),
        ("cli/jobs.py", "class Jobs:\n    def launch(self): pass\n"),
        ("api/jobs.py", "def launch(): pass\n"),
        ("cli/tests/fake.py", "def launch(): pass\n"),
    ]);
    let expected = ["cli/jobs.py:2 method in Jobs", "api/jobs.py:1 function", "cli/tests/fake.py:1 function"];
    check(navigator.definitions("launch", "cli/main.py"), &expected);
    assert_eq!(navigator.definitions("launch", "cli/tests/fake.py").rows[0].file, "cli/tests/fake.py");
    check(navigator.definitions("absent", "cli/main.py"), &[]);
}

#[test]
fn definitions_are_found_in_every_language() {
    for (path, source, label) in [
        ("a.ts", "export const launch = async (x) => {};", "function"),
        ("a.ts", "class A {\n  private async launch<T>(x: T) {}\n}", "method"),
        ("a.js", "export default function launch() {}", "function"),
        ("a.go", "package a\nfunc (a *Agent) launch() {}", "method"),
        ("a.go", "package a\nconst (\n\tlaunch = 1\n)", "variable"),
        ("a.rs", "impl A {\n    pub(crate) async fn launch() {}\n}", "method"),
        ("A.java", "class A {\n  public List<String> launch() {}\n}", "method"),
        ("A.cs", "class A {\n  public async Task launch() {}\n}", "method"),
        ("a.sh", "launch() {\n  true\n}", "function"),
    ] {
        let rows = navigator(&[(path, source)]).0.definitions("launch", "").rows;
        assert_eq!(rows.iter().map(|row| row.label.as_str()).collect::<Vec<_>>(), [label], "{source}");
    }
}

#[test]
fn a_field_is_defined_where_it_is_set() {
    let (navigator, _repo) = navigator(&[("a.py", "class A:\n    limit: int = 3\n")]);
    check(navigator.definitions("limit", "a.py"), &["a.py:2 field default in A = 3"]);
}

#[test]
fn callers_come_first_with_their_function() {
    let user = "from jobs import launch\n# launch it\ndef go():\n    later(launch)\n    jobs.launch(1)\n    relaunch('launch')\n";
    let (navigator, _repo) = navigator(&[("jobs.py", "def launch(): pass\n"), ("use.py", user)]);
    let found = navigator.references("launch");
    assert_eq!(found.rows.iter().filter(|row| row.is_call).map(|row| row.line).collect::<Vec<_>>(), [5]);
    let expected = [
        "use.py:5 call in go",
        "use.py:4 use in go",
        "jobs.py:1 definition in launch",
        "use.py:1 import",
        "use.py:6 string in go",
        "use.py:2 comment",
    ];
    check(found, &expected);
}

#[test]
fn a_setting_is_found_under_each_spelling_with_its_default() {
    let (navigator, _repo) = navigator(&[
        ("cli.py", "parser.add_argument(\n    '--max-steps',\n    type=int,\n    default=12,\n)\n"),
        ("agent.py", "def run(max_steps=8):\n    print(max_steps)\n    loop(max_steps=max_steps)\n"),
        (
            "settings.py",
            "class S:\n    max_steps: int = Field(default=9)\ndef f():\n    g(os.getenv('APP_MAX_STEPS', '5'))\n",
        ),
        ("config.yml", "# max_steps: 1\nmaxSteps: 40\n"),
        ("main.go", "package main\nfunc main() { flag.Int(\"max-steps\", 6, \"\") }\n"),
        ("main.rs", "struct A {\n    #[arg(long, default_value_t = 7)]\n    max_steps: u32,\n}\n"),
    ]);
    let expected = [
        "cli.py:2 command-line option = 12",
        "main.go:2 command-line option in main = 6",
        "main.rs:3 field default in A = 7",
        "settings.py:2 field default in S = 9",
        "agent.py:1 parameter default in run = 8",
        "settings.py:4 looked up in f = '5'",
        "config.yml:2 configuration in maxSteps = 40",
        "agent.py:3 argument in run = max_steps",
    ];
    check(navigator.settings("max_steps"), &expected);
}

#[test]
fn symbols_are_found_by_a_loose_name() {
    let (navigator, _repo) =
        navigator(&[("a.py", "def run_tool_call(): pass\ndef run_tool(): pass\nclass Other: pass\n")]);
    check(navigator.symbols("runtool"), &["a.py:2 function", "a.py:1 function"]);
}

#[test]
fn odd_names_find_nothing() {
    let (navigator, _repo) = navigator(&[("a.py", "x = 'é'\n")]);
    for name in ["", "(", "[a", "ü"] {
        for found in [navigator.definitions(name, ""), navigator.references(name), navigator.settings(name)] {
            check(found, &[]);
        }
    }
    check(navigator.symbols(" "), &[]);
}

#[test]
fn a_very_common_name_is_cut_short_and_says_so() {
    let (navigator, _repo) = navigator(&[("a.py", &"step()\n".repeat(600)), ("b.py", "other()\n")]);
    let found = navigator.references("step");
    assert_eq!((found.rows.len(), found.truncated), (500, true));
    assert!(!navigator.references("other").truncated);
    let (twice, _repo) = self::navigator(&[("a.py", &"step(); step()\n".repeat(400))]);
    assert_eq!(twice.references("step").rows.len(), 400);
}
