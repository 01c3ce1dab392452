//! Where a setting gets its values, and what it controls.

use std::sync::Arc;

use rubricator_core::inventory::{Inventory, SettingTrail};
use rubricator_core::library::Method;

use super::*;

const FILES: Files<'_> = &[
    ("cli.py", "parser.add_argument('--auto-approve', action='store_true')\n"),
    ("main.go", "package main\nfunc f() { c.Flags().BoolP(\"auto-approve\", \"y\", true, \"Skip\") }\n"),
    (
        "agent.py",
        "def run(auto_approve=False):\n    if not auto_approve:\n        ask()\n    go(auto_approve=auto_approve)\n",
    ),
    ("env.py", "def f():\n    return os.getenv('APP_AUTO_APPROVE', '1')\n"),
    ("models.py", "class User(Base):\n    auto_approve = Column(Boolean, default=True)\n"),
    ("schema.sql", "CREATE TABLE a (\n  auto_approve BOOLEAN DEFAULT true\n);\n"),
    ("web/App.tsx", "function App() {\n  const [autoApprove, set] = useState(true);\n}\n"),
    ("config.yaml", "auto:\n  approve: false\n"),
    ("docker-compose.yml", "services:\n  a:\n    environment:\n      AUTO_APPROVE: 'yes'\n"),
    ("chart/Chart.yaml", "name: a\n"),
    ("chart/values.yaml", "autoApprove: true\n"),
    ("tests/test_a.py", "auto_approve = 3\n"),
];

#[test]
fn every_kind_of_source_is_told_apart_and_tests_come_last() {
    let repo = TestRepo::with(FILES);
    let trail = serde_json::to_value(SettingTrail::of(&Arc::new(repo.snapshot("HEAD")), &[], "auto_approve")).unwrap();
    let values = each(&trail["values"], |it| {
        format!("{} {} {}", text(&it["source"]), place(it), it["value"].as_str().unwrap_or("?"))
    });
    let expected = [
        "flag cli.py:1 false",
        "flag main.go:2 true",
        "code agent.py:1 False",
        "environment env.py:2 '1'",
        "database models.py:2 True",
        "database schema.sql:2 true",
        "interface web/App.tsx:2 true",
        "config config.yaml:2 false",
        "compose docker-compose.yml:4 'yes'",
        "helm chart/values.yaml:1 true",
        "passed agent.py:4 auto_approve",
        "code tests/test_a.py:1 3",
    ];
    assert_eq!(values, expected);
    assert_eq!(
        each(&trail["branches"], |it| format!("{} {}", place(it), text(&it["condition"]))),
        ["agent.py:2 not auto_approve"]
    );
}

#[test]
fn a_default_is_read_as_each_library_writes_it() {
    for (file, source, expected) in [
        ("a.py", "class S:\n    yolo: bool = Field(False, description='x')", "False"),
        ("a.py", "p.add_argument('--yes', dest='yolo', action='store_false')", "true"),
        ("a.py", "@click.option('--yolo', is_flag=True)\ndef f(): pass", "false"),
        ("a.js", "program.option('--yolo', 'skip');", "false"),
        ("a.js", "yargs.option('yolo', { type: 'boolean', default: true });", "true"),
        ("a.js", "function f(o) { const { yolo = true } = o; }", "true"),
        ("a.rs", "struct C {\n    #[serde(default = \"yes\")]\n    yolo: bool,\n}\nfn yes() -> bool { true }", "true"),
        ("a.svelte", "<script>\n  let yolo = $state(true);\n</script>", "true"),
        ("compose.yml", "environment:\n  - \"YOLO=false\"", "false"),
    ] {
        let trail = SettingTrail::of(&Arc::new(TestRepo::with(&[(file, source)]).snapshot("HEAD")), &[], "yolo");
        assert_eq!(trail.values.first().and_then(|it| it.value.as_deref()), Some(expected), "{source}");
    }
}

#[test]
fn loops_short_circuits_and_templates_are_branches_too() {
    let code = "while n < a.cap: pass\nfor i in range(a.cap): pass\na.cap or ask()\nprint(a.cap)\nok = asked or a.cap";
    let repo = TestRepo::with(&[("a.py", code), ("b.svelte", "{#if cap}\n{cap}")]);
    let trail = SettingTrail::of(&Arc::new(repo.snapshot("HEAD")), &[], "cap");
    let places: Vec<_> = trail.branches.iter().map(|it| it.place.to_string()).collect();
    assert_eq!(places, ["a.py:1", "a.py:2", "a.py:3", "a.py:5", "b.svelte:1"]);
}

#[test]
fn a_description_that_names_a_setting_gives_it_no_value() {
    let repo = TestRepo::with(&[("news.json", "{\"text\": \"There is now a flag named --yolo for this\"}")]);
    assert_eq!(SettingTrail::of(&Arc::new(repo.snapshot("HEAD")), &[], "yolo").values, []);
}

#[test]
fn a_value_is_followed_into_its_other_names() {
    let source = "def make(a, skip): pass\ndef f(args):\n    cfg.unsafe = args.yolo\n    make(1, args.yolo)\n\
        \x20   Gate(is_open=not args.yolo, yolo=args.yolo)\n    n = count(args.yolo) + 1\n";
    let repo = TestRepo::with(&[("a.py", source)]);
    let trail = SettingTrail::of(&Arc::new(repo.snapshot("HEAD")), &[], "yolo");
    let names: Vec<_> = trail.renamings.iter().map(|it| format!("{} {}", it.place.line, it.name)).collect();
    assert_eq!(names, ["3 unsafe", "4 skip", "5 is_open"]);
}

#[test]
fn settings_that_matter_are_listed_once_without_being_asked_for() {
    let other = ("limits.py", "MAX_STEPS = 20\nMAX_WIDTH = 80\nAPPROVAL_PROMPT = 'Shall I?'\n");
    let (repo, method) = (TestRepo::with(&[FILES, &[other]].concat()), Method::load(None).unwrap());
    let found = Inventory::of(&repo.snapshot("HEAD"), method.rules(), &[], &Amendments::default(), &Cancel::default());
    let found = serde_json::to_value(found.unwrap()).unwrap();
    let listed = each(&found["defaults"], |it| {
        format!("{} {} {} {}", text(&it["topic"]), text(&it["name"]), text(&it["value"]), it["branches"])
    });
    assert_eq!(listed, ["approval auto-approve false 1", "limits MAX_STEPS 20 0"]);
}
