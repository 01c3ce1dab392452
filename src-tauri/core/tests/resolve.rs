//! Following the name at a place, by scope and import.

mod support;

use std::sync::Arc;

use rubricator_core::snapshot::syntax::{Certainty, NameAt, Navigator, Traced};
use support::TestRepo;

/// The first file has a `§` before the name that is asked about.
fn traced(files: &[(&str, &str)], ask: fn(&Navigator, &NameAt) -> Traced) -> Vec<String> {
    let (file, marked) = files[0];
    let (before, after) = marked.split_once('§').unwrap();
    let name: String = after.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let words_before = before.rsplit('\n').next().unwrap().split(|c: char| !c.is_alphanumeric() && c != '_');
    let earlier = words_before.filter(|word| *word == name).count();
    let at = NameAt { file: file.into(), line: before.split('\n').count() as u32, name, earlier };

    let source = format!("{before}{after}");
    let repo = TestRepo::with(&[&[(file, source.as_str())], &files[1..]].concat());
    let Traced { certainty, found } = ask(&Navigator::new(Arc::new(repo.snapshot("HEAD"))), &at);
    let heading = match certainty {
        Certainty::Resolved => None,
        Certainty::Guess => Some("guess".to_owned()),
        Certainty::Outside { name } => Some(format!("outside {name}")),
    };
    heading.into_iter().chain(found.rows.iter().map(|row| format!("{}:{} {}", row.file, row.line, row.label))).collect()
}

#[track_caller]
fn definition(files: &[(&str, &str)], expected: &[&str]) {
    assert_eq!(traced(files, Navigator::definition_at), expected);
}

#[track_caller]
fn references(files: &[(&str, &str)], expected: &[&str]) {
    assert_eq!(traced(files, Navigator::references_at), expected);
}

#[test]
fn a_dependencys_name_is_outside_although_the_project_has_a_namesake() {
    let own = ("fs/a.go", "package fs\nfunc HasPrefix() {}");
    definition(
        &[("a.go", "package a\nimport \"strings\"\nvar x = strings.§HasPrefix()"), own],
        &["outside strings.HasPrefix"],
    );
    let user = ("a.go", "package a\nimport \"m/fs\"\nvar x = fs.§HasPrefix()");
    definition(&[user, own, ("go.mod", "module m")], &["fs/a.go:2 function"]);
    let package =
        [("app/a.py", "import json\njson.§load()"), ("app/__init__.py", ""), ("app/json.py", "def load(): pass")];
    definition(&package, &["outside json.load"]);
}

#[test]
fn a_local_name_keeps_to_its_scope() {
    let source = "def f(n):\n    n = n + 1\n    return §n\ndef g():\n    n = 2\n    x.n = n\n";
    let other = ("b.py", "n = 3");
    definition(&[("a.py", source), other], &["a.py:2 local variable"]);
    references(&[("a.py", source), other], &["a.py:2 use", "a.py:3 use", "a.py:1 definition"]);
    definition(&[("a.ts", "const a = 1;\nfunction f() {\n  { const a = 2; }\n  return §a;\n}")], &["a.ts:1 variable"]);
    definition(&[("a.rs", "fn f(a: u8) {\n    let a = §a + 1;\n}")], &["a.rs:1 parameter"]);
}

#[test]
fn imports_are_followed_through_aliases_and_modules_that_hand_names_on() {
    let python = [
        ("a.py", "from pkg import go as start\n§start()"),
        ("pkg/__init__.py", "from .inner import *"),
        ("pkg/inner.py", "def go(): pass"),
        ("other.py", "def go(): pass\ndef start(): pass"),
    ];
    definition(&python, &["pkg/inner.py:1 function"]);
    let script = [
        ("app/a.ts", "import { go } from '@own/core';\n§go();"),
        ("core/package.json", r#"{"name": "@own/core"}"#),
        ("core/src/index.ts", "export * from './inner.js';"),
        ("core/src/inner.ts", "export const go = () => {};"),
    ];
    definition(&script, &["core/src/inner.ts:1 function"]);
    definition(
        &[("a.js", "const { go } = require('./b');\n§go();"), ("b.js", "function go() {}")],
        &["b.js:1 function"],
    );
    definition(
        &[("a.js", "import run from './b';\n§run();"), ("b.js", "export default function go() {}")],
        &["b.js:1 function"],
    );
    let rust = [
        ("src/a/b.rs", "use crate::c::{self, d::go as start};\nfn f() { §start(); }"),
        ("src/lib.rs", "mod a;\nmod c;"),
        ("src/c/mod.rs", "pub mod d;"),
        ("src/c/d.rs", "pub fn go() {}"),
    ];
    definition(&rust, &["src/c/d.rs:1 function"]);
}

#[test]
fn a_method_is_found_by_its_receivers_type() {
    for (path, source, line) in [
        (
            "a.py",
            "class A:\n    def go(s): pass\nclass B:\n    def go(s): pass\n    def __init__(self, a: A): self.a = a\n    def f(self): self.a.§go()",
            2,
        ),
        ("a.ts", "class A { go() {} }\nclass B { go() {}\n constructor(private a: A) {}\n f() { this.a.§go(); } }", 1),
        (
            "a.go",
            "package a\ntype A struct{}\nfunc (a *A) go1() {}\nfunc n() *A {}\nfunc f() { x := n(); x.§go1() }",
            3,
        ),
        ("a.rs", "struct A;\nimpl A { fn go(&self) {} }\nfn f(a: Arc<Mutex<A>>) { a.lock().unwrap().§go(); }", 2),
        ("A.java", "class A { void go() {} }\nclass B { A a; void go() {}\n void f() { a.§go(); } }", 1),
        ("A.cs", "class A { void Go() {} }\nclass B { void Go() {}\n void F() { var a = new A(); a.§Go(); } }", 1),
        ("A.kt", "class A {\n  fun go() {\n  }\n}\nclass B(val a: A) {\n  fun f() {\n    a.§go()\n  }\n}\n", 2),
    ] {
        definition(&[(path, source)], &[&format!("{path}:{line} method")]);
    }
}

#[test]
fn an_interfaces_method_lists_its_implementations_and_an_unknown_receiver_is_a_guess() {
    let go = "package a\ntype G interface{ Ask() }\ntype g struct{}\nfunc (x g) Ask() {}\nfunc f(it G) { it.§Ask() }";
    definition(&[("a.go", go)], &["a.go:2 method", "a.go:4 implementation"]);
    let python = "import os\nclass A:\n    def ask(s): pass\ndef f(it, a: A):\n    it.ask()\n    a.ask()\n    os.ask()";
    definition(&[("a.py", &python.replace("it.", "it.§"))], &["guess", "a.py:3 method"]);
    let asked = python.replace("def ask", "def §ask");
    references(&[("a.py", &asked)], &["a.py:6 call", "a.py:3 definition", "a.py:5 call, a guess"]);
}

#[test]
fn a_notebooks_names_are_resolved_on_its_own_lines() {
    let notebook = "{\"cells\": [{\"cell_type\": \"code\", \"source\": [\n\"from lib import go\\n\",\n\"§go()\"\n]}]}";
    definition(
        &[("a.ipynb", notebook), ("lib.py", "def go(): pass"), ("b.py", "def go(): pass")],
        &["lib.py:1 function"],
    );
}
