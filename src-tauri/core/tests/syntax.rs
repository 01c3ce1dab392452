//! Outlines and line kinds, for each language.

use rubricator_core::snapshot::Text;
use rubricator_core::snapshot::syntax::{LineKind, line_kinds, outline};

/// Each symbol as `name Kind first-last`, with a dot for each level of depth.
#[track_caller]
fn check(path: &str, source: &str, expected: &[&str]) {
    let symbols = outline(path, &Text::new(source));
    let written =
        symbols.iter().map(|s| format!("{}{} {:?} {}", ".".repeat(s.depth as usize), s.name, s.kind, s.lines));
    assert_eq!(written.collect::<Vec<_>>(), expected);
}

#[test]
fn python() {
    let source =
        "LIMIT = 3\nclass Agent:\n    steps = 1\n    @tool\n    def run(self):\n        x = 1\n\ndef main(): pass\n";
    check("a.py", source, &["LIMIT Variable 1", "Agent Class 2-6", ".run Method 4-6", "main Function 8"]);
    assert_eq!(outline("a.py", &Text::new(source))[2].line, 5);
}

#[test]
fn javascript_and_typescript() {
    let source = "export const go = async () => {\n  const x = 1;\n};\nclass A {\n  run() {}\n}\nconst N = 2;\n";
    for path in ["a.js", "a.ts", "a.tsx"] {
        check(path, source, &["go Function 1-3", "A Class 4-6", ".run Method 5", "N Variable 7"]);
    }
    check("a.ts", "interface Options {}\ntype Id = string;\n", &["Options Type 1", "Id Type 2"]);
}

#[test]
fn go_rust_java_and_c_sharp() {
    let go = "package a\nconst Max = 3\ntype Agent struct{}\nfunc (a *Agent) Run() {\n x := 1\n}\n";
    check("a.go", go, &["Max Variable 2", "Agent Type 3", "Run Method 4-6"]);
    let rust = "const MAX: u8 = 3;\nimpl<T> Agent<T> {\n    fn run() { let x = 1; }\n}\n";
    check("a.rs", rust, &["MAX Variable 1", "Agent Class 2-4", ".run Method 3"]);
    for path in ["A.java", "A.cs"] {
        check(path, "class A {\n  int max = 3;\n  void run() {}\n}\n", &["A Class 1-4", ".run Method 3"]);
    }
}

#[test]
fn kotlin() {
    let source = "const val MAX = 3\nobject Agent {\n    fun run() {\n        val x = 1\n    }\n}\n";
    check("a.kt", source, &["MAX Variable 1", "Agent Class 2-6", ".run Method 3-5"]);
}

#[test]
fn shell_and_env_files() {
    check("run.sh", "MODE=fast\nstart() {\n  x=1\n}\n", &["MODE Variable 1", "start Function 2-4"]);
    check(".env.example", "# keys\nAPI_KEY=abc\n", &["API_KEY Variable 2"]);
}

#[test]
fn configuration_keys_stop_at_a_modest_depth() {
    check("a.yml", "a:\n  b:\n    c:\n      d: 1\ne: 2\n", &["a Key 1-4", ".b Key 2-4", "..c Key 3-4", "e Key 5"]);
    check("a.json", "{\"a\": {\n\"b\": 1}}", &["a Key 1-2", ".b Key 2"]);
    check("a.toml", "x = 1\n[tool.y]\nz = 2\n\n", &["x Key 1", "tool.y Key 2-3", ".z Key 3"]);
    check("Dockerfile", "FROM debian AS base\nENV MODE=fast\n", &["base Module 1", "MODE Key 2"]);
}

#[test]
fn comments_and_docstrings_are_told_from_code() {
    use LineKind::*;
    let kinds = |path, source: &str| line_kinds(path, &Text::new(source)).unwrap();
    let python =
        "def f():\r\n    \"\"\"Says\r\n\r\n    more.\"\"\"\r\n    # note\r\n    x = '''\r\n# text'''  # why\r\n";
    assert_eq!(kinds("a.py", python), [Code, Docstring, Blank, Docstring, Comment, Code, Code]);
    assert_eq!(kinds("a.ts", "/** Doc */\n/* a\n b */ go();\n// c"), [Docstring, Comment, Code, Comment]);
    assert_eq!(kinds("a.rs", "/// Doc\nfn f() {}\n// c\n"), [Docstring, Code, Comment]);
}

#[test]
fn unknown_huge_and_deeply_nested_files_do_no_harm() {
    assert_eq!(line_kinds("a.xyz", &Text::new("def f(): pass")), None);
    check("a.py", &"def f(): pass\n".repeat(100_000), &[]);
    check("a.json", &"[".repeat(50_000), &[]);
    check("a.py", "", &[]);
}
