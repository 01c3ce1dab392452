//! Code that git's lines do not show plainly: after a lone CR, and inside a notebook.

use std::sync::Arc;

use rubricator_core::cancel::Cancel;
use rubricator_core::snapshot::Text;
use rubricator_core::snapshot::highlight::{Token, highlight};
use rubricator_core::snapshot::syntax::{LineKind, Navigator, line_kinds, outline};
use rubricator_core::suggest::{Analysis, Feedback, Rules, Suggestion};
use serde_json::{Value, json};

use crate::support::TestRepo;

fn suggestions(path: &str, content: &str) -> Vec<Suggestion> {
    let repo = TestRepo::with(&[(path, content)]);
    let analysis = Analysis::build(&repo.snapshot("HEAD"), Rules::built_in(), &[], &Cancel::default()).unwrap();
    analysis.rank("C4", &Feedback::default(), 20)
}

/// The colour at the start of `word` in a line. The runs must cover that line exactly.
fn colour_of(path: &str, content: &str, line: u32, word: &str) -> Token {
    let text = Text::new(content);
    let runs = highlight(path, &text).nth(line as usize - 1).unwrap();
    let tokens: Vec<_> = runs.iter().flat_map(|run| vec![run.1; run.0 as usize]).collect();
    let line = text.line(line).unwrap();
    assert_eq!(tokens.len(), line.encode_utf16().count());
    tokens[line[..line.find(word).unwrap()].encode_utf16().count()]
}

fn line_with(content: &str, word: &str) -> u32 {
    content.lines().position(|line| line.contains(word)).unwrap() as u32 + 1
}

#[test]
fn what_follows_a_lone_cr_is_code() {
    let content =
        "import os\n# one\r# two\n# here\rdef go(cmd):\n    # os.system(cmd) is bad\r    return os.system(cmd)\n";
    let text = Text::new(content);
    assert_eq!(line_kinds("a.py", &text).unwrap(), [LineKind::Code, LineKind::Comment, LineKind::Code, LineKind::Code]);
    let go = &outline("a.py", &text)[0];
    assert_eq!((go.name.as_str(), go.line, go.lines.last), ("go", 3, 4));
    assert_eq!(colour_of("a.py", content, 4, "bad"), Token::Comment);
    assert_eq!(colour_of("a.py", content, 4, "return"), Token::Keyword);
    let best = &suggestions("a.py", content)[0];
    assert_eq!((best.line, best.intent), (4, false));
    assert_ne!(best.rule, "words", "a rule matches the call");
    assert_eq!(suggestions("a.py", "import os  # needed\ros.system(cmd)\n")[0].rule, best.rule);
}

#[test]
fn a_comment_ends_where_its_language_ends_it() {
    for (path, content, kind) in [
        ("a.js", "// note\rrun();\n", LineKind::Code),
        ("a.ts", "// note\u{2028}run();\n", LineKind::Code),
        ("A.java", "// note\rclass A {}\n", LineKind::Code),
        ("A.cs", "// note\u{85}class A {}\n", LineKind::Code),
        ("a.yml", "# note\rprivileged: true\n", LineKind::Code),
        ("a.sh", "# note\rrun\n", LineKind::Comment),
        ("a.py", "# note\u{2028}run()\n", LineKind::Comment),
        ("a.py", "# note\r\n", LineKind::Comment),
    ] {
        assert_eq!(line_kinds(path, &Text::new(content)).unwrap(), [kind], "{path} {content:?}");
    }
}

const CELL: [&str; 6] = [
    "!pip install it's-a-tool\n",
    "import subprocess\n",
    "# A note\n",
    "def run_tool(command):\n",
    "    print(\"é😀\\n\"); assert command\n",
    "    return subprocess.run(command, shell=True)",
];

fn notebook(language: &str, code: Value) -> Value {
    json!({
        "cells": [
            { "cell_type": "markdown", "source": ["Never call os.system(cmd)\n"] },
            { "cell_type": "code", "outputs": [{ "text": ["eval(answer)\n", "x".repeat(2 << 20)] }], "source": code },
        ],
        "metadata": { "kernelspec": { "language": language } },
    })
}

#[test]
fn the_code_of_a_notebook_is_known_by_the_lines_of_its_file() {
    let content = format!("{:#}", notebook("python", json!(CELL))).replace('é', r"\u00e9");
    let (text, call) = (Text::new(content.as_str()), line_with(&content, "shell=True"));

    let found = suggestions("agent.ipynb", &content);
    assert_eq!((found[0].line, found[0].intent), (call, false));
    assert_eq!(Some(found[0].code.as_str()), text.line(call));
    assert!(found.iter().all(|it| it.line >= line_with(&content, "!pip")), "prose and output are no code: {found:?}");

    let kinds = line_kinds("agent.ipynb", &text).unwrap();
    let kind_at = |word| kinds[line_with(&content, word) as usize - 1];
    assert_eq!(
        ["Never", "A note", "shell=True"].map(kind_at),
        [LineKind::Docstring, LineKind::Comment, LineKind::Code]
    );
    let function = &outline("agent.ipynb", &text)[0];
    assert_eq!((function.name.as_str(), function.line, function.lines.last), ("run_tool", call - 2, call));
    assert_eq!(colour_of("agent.ipynb", &content, call - 1, "assert"), Token::Keyword);
    assert_eq!(colour_of("agent.ipynb", &content, call - 1, "u00e9"), Token::String);
    assert_eq!(colour_of("agent.ipynb", &content, call, "\""), Token::Plain);

    let repo = TestRepo::with(&[("agent.ipynb", &content)]);
    let snapshot = Arc::new(repo.snapshot("HEAD"));
    assert!(snapshot.cite("agent.ipynb", found[0].lines).unwrap().contains.contains("subprocess.run"));
    assert_eq!(Navigator::new(snapshot).definitions("run_tool", "").rows[0].line, call - 2);
}

#[test]
fn a_notebook_is_read_however_it_is_laid_out() {
    let cell_as_one_string = format!("{:#}", notebook("python", json!(CELL.concat())));
    let all_on_one_line = notebook("python", json!(CELL)).to_string();
    let typescript =
        format!("{:#}", notebook("typescript", json!(["// A note\n", "spawn(command, { shell: true });"])));
    for content in [cell_as_one_string, all_on_one_line, typescript] {
        let best = &suggestions("a.ipynb", &content)[0];
        assert_eq!((best.line, best.intent), (line_with(&content, "shell"), false));
        assert!(best.code.contains("shell") && best.code.len() < 1000);
    }
    assert_eq!(line_kinds("a.ipynb", &Text::new("{\"cells\": [")), None);
}
