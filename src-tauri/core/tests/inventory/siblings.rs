//! Tools that the reviewer adds or strikes.

use rubricator_core::inventory::{AddedTool, Anchor};

use super::*;

fn pointing(file: &str, line: u32, name: &str, with_siblings: bool) -> Amendments {
    let at = Anchor { name: name.into(), file: file.into(), line };
    Amendments { added: vec![AddedTool { at, with_siblings }], ..Amendments::default() }
}

#[test]
fn one_tool_leads_to_those_that_are_declared_like_it() {
    for (file, source, line, expected) in [
        ("a.py", "@verb\ndef a(): pass\n@verb('x y')\ndef b(): pass\ndef c(): pass", 2, ["a", "b"].as_slice()),
        (
            "a.py",
            "class a(Verb):\n    def run(s): pass\nclass b(Verb):\n    def run(s): pass\nclass c: pass",
            1,
            &["a", "b"],
        ),
        ("a.ts", "expose('a', () => 1);\nexpose('b', () => 2);\nhide('c', () => 3);", 1, &["a", "b"]),
        ("a.py", "def a(): pass\ndef b(): pass\ndef c(): pass\nVERBS = [a, b]", 1, &["a", "b"]),
        ("a.py", "class K:\n    def a(s): pass\n    def b(s): pass\n    def _c(s): pass", 2, &["a", "b"]),
        ("a.py", "def f(v, w):\n    if v == 'a': x()\n    elif v == 'b': y()\n    if w == 'c': z()", 2, &["a", "b"]),
        ("a.yaml", "verbs:\n  a: 1\n  b: 2\nc: 3", 2, &["a", "b"]),
        ("a.yaml", "- verb: a\n- verb: b\n- noun: c", 1, &["a", "b"]),
    ] {
        assert_eq!(tool_names(&[(file, source)], &Amendments::default()), [""; 0], "{source}");
        assert_eq!(tool_names(&[(file, source)], &pointing(file, line, "a", true)), expected, "{source}");
        assert_eq!(tool_names(&[(file, source)], &pointing(file, line, "a", false)), ["a"], "{source}");
    }
}

#[test]
fn a_struck_tool_is_left_out_and_a_lost_example_does_no_harm() {
    let files = [("a.py", "@tool\ndef a(): pass\n@tool\ndef b(): pass"), ("empty.py", "")];
    let struck = vec![Anchor { name: "a".into(), file: "a.py".into(), line: 9 }];
    assert_eq!(tool_names(&files, &Amendments { struck, ..pointing("gone.py", 3, "c", true) }), ["b"]);
    assert_eq!(tool_names(&files, &pointing("empty.py", 3, "c", true)), ["a", "b"]);
}
