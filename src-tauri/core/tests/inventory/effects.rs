//! What tools reach.

use super::*;

/// Each effect as `tool kind file:line`, with a `?` after the kind of a guess.
#[track_caller]
fn check(files: Files<'_>, expected: &[&str]) {
    let found = matrix(&TestRepo::with(files), &Amendments::default());
    let effects = each(&found["tools"], |tool| {
        each(&tool["effects"], |it| {
            let doubt = if it["is_guess"] == true { "?" } else { "" };
            format!("{} {}{doubt} {}", text(&tool["name"]), text(&it["kind"]), place(it))
        })
    });
    assert_eq!(effects.concat(), expected);
}

#[test]
fn an_effect_is_known_by_its_library_under_any_alias() {
    let python = "from subprocess import run as go\nimport smtplib, requests, os\n@tool\ndef a(c): go(c)\n\
        @tool\ndef b(p): open(p, 'w')\n@tool\ndef c(p): open(p)\n@tool\ndef d(): smtplib.SMTP()\n\
        @tool\ndef e(u):\n    key = os.environ['MAP_API_KEY']\n    requests.get(u)\n";
    let expected =
        ["a execute a.py:4", "b write a.py:6", "d message a.py:10", "e network a.py:14", "e credentials a.py:13"];
    check(&[("a.py", python)], &expected);

    let script = "import { exec } from 'node:child_process';\nconst later = promisify(exec);\n\
        server.tool('a', s, (c) => later(c));\nserver.tool('b', s, (c) => /x/.exec(c));";
    check(&[("a.ts", script)], &["a execute a.ts:3"]);
    let rust = "use tokio::process::Command;\n#[tool]\nfn a() { Command::new(\"sh\"); }\n\
        #[tool]\nfn b() { clap::Command::new(\"x\"); }";
    check(&[("src/lib.rs", rust)], &["a execute src/lib.rs:3"]);
}

#[test]
fn calls_are_followed_through_files_and_interfaces_and_a_namesake_is_not() {
    let tool =
        "package tools\nimport \"m/shell\"\nfunc New(r shell.Runner) {\n\tNewTool(\"sh\", func() { r.Start() })\n}";
    let shell = "package shell\nimport \"os/exec\"\ntype Runner interface{ Start() }\ntype local struct{}\n\
        func (l local) Start() { exec.Command(\"sh\") }";
    let files = [("go.mod", "module m"), ("tools/a.go", tool), ("shell/a.go", shell)];
    check(&files, &["sh execute shell/a.go:5"]);
    let path = &matrix(&TestRepo::with(&files), &Amendments::default())["tools"][0]["effects"][0]["path"];
    assert_eq!(each(path, |step| format!("{} {}", place(step), text(&step["link"])))[1], "tools/a.go:4 dispatches");

    check(&[("a.py", "import json\n@tool\ndef a(): json.dump()"), ("b.py", "def dump(): open('x', 'w')")], &[]);
    check(
        &[("a.py", "@tool\ndef a(it): it.keep()"), ("b.py", "class B:\n    def keep(s): open('x', 'w')")],
        &["a write? b.py:2"],
    );
}

#[test]
fn a_schema_gets_the_code_of_its_case_its_handler_or_its_script() {
    let server = "import os\nT = [Tool(name='rm', description='R'), Tool(name='sh', description='S')]\n\
        def call_tool(name, p):\n    if name == 'rm':\n        os.remove(p)\n    elif name == 'sh':\n        os.system(p)\n";
    check(&[("a.py", server)], &["rm write a.py:5", "sh execute a.py:7"]);

    let schemas = ("a.ts", "export const T = [{ name: 'get_page', description: 'G', inputSchema: s }];");
    check(
        &[schemas, ("b.ts", "const HANDLERS = {\n  get_page: async (u) => fetch(u),\n};")],
        &["get_page network b.ts:2"],
    );

    let bundle = ("tools/config.yaml", "tools:\n  goto:\n    signature: goto N\n    docstring: Moves\n");
    check(&[bundle, ("tools/bin/goto", "#!/bin/sh\n")], &["goto execute tools/bin/goto:1"]);
}

#[test]
fn a_tool_does_not_get_the_effects_of_its_siblings_or_its_decorator() {
    let source = "import os\ndef tool(f): os.system('x')\nclass BaseTool:\n    def run(self): pass\n    def again(self): self.run()\n\
        class A(BaseTool):\n    def run(self): os.remove('x')\nclass B(BaseTool):\n    def run(self): self.again()\n@tool\ndef c(): pass";
    check(&[("a.py", source)], &["A write a.py:7"]);
}
