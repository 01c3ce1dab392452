//! Which tools pass through a control.

use rubricator_core::inventory::{Anchor, ControlRole, MarkedControl};

use super::*;

const GATE: (&str, &str) = ("gate.py", "def approve(what):\n    if input(what) != 'y': raise Denied\n");

fn marking(role: ControlRole, function: Anchor) -> Amendments {
    Amendments { controls: vec![MarkedControl { role, function }], ..Amendments::default() }
}

/// Each tool as its name, its passage, and the lines of its path.
#[track_caller]
fn check_as(role: ControlRole, files: Files<'_>, control: &str, expected: &[&str]) {
    let repo = TestRepo::with(files);
    let function = Anchor::named(&repo.snapshot("HEAD"), control, &Cancel::default()).unwrap();
    let cells = each(&matrix(&repo, &marking(role, function))["tools"], |tool| {
        let lines = each(&tool["coverage"][0]["path"], |step| step["line"].to_string());
        format!("{} {} {}", text(&tool["name"]), text(&tool["coverage"][0]["passage"]), lines.join(">"))
    });
    assert_eq!(cells, expected);
}

fn passages(files: Files<'_>) -> Vec<String> {
    let gate = marking(ControlRole::Gate, Anchor { name: "approve".into(), file: "gate.py".into(), line: 1 });
    each(&matrix(&TestRepo::with(files), &gate)["tools"], |tool| text(&tool["coverage"][0]["passage"]).to_owned())
}

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    let source = format!("from gate import approve; import os\n{source}");
    check_as(ControlRole::Gate, &[GATE, ("a.py", &source)], "gate.py:approve", expected);
}

#[test]
fn calling_an_object_may_lead_to_the_gate() {
    let source = "\
class Plain(Chain):
    def _call(self, c): pass
class Asking(Chain):
    def _call(self, c): approve(c)
@tool
def calls_one(c):
    if c: chain = Plain()
    else: chain = Asking.from_prompt()
    chain(c)
@tool
def only_makes_one(c):
    chain = Asking()
";
    check(source, &["calls_one unknown 7>10>5", "only_makes_one around 12"]);
}

#[test]
fn a_tool_calls_the_gate_always_sometimes_or_never() {
    let source = "\
def ask(c): approve(c)
@tool
def always(c):
    if not ask(c): return
@tool
def sometimes(c):
    if c != 'ls':
        approve(c)
@tool
def either_way(c):
    if c: approve(c)
    else: ask(c)
@tool
def never(c):
    os.system(c)
";
    check(
        source,
        &["always through 4>5>2", "sometimes partly 7>8>9", "either_way through 11>12", "never around 15>16"],
    );
}

#[test]
fn calling_the_gate_is_not_enough() {
    let run = "os.system(c)";
    for (body, expected) in [
        (format!("{run}\n    approve(c)"), "partly"),
        (format!("approve({run})"), "partly"),
        (format!("if c == 'ls': return {run}\n    approve(c)"), "partly"),
        (format!("if maybe(c): {run}"), "partly"),
        (format!("if YOLO or approve(c): {run}"), "partly"),
        (format!("if 'rm' in c and not approve(c): return\n    {run}"), "partly"),
        (format!("try: {run}\n    except E: approve(c)"), "partly"),
        (format!("match c:\n        case 'a': approve(c)\n    {run}"), "partly"),
        (format!("match c:\n        case 'a': approve(c)\n        case 'b': approve(c)\n    {run}"), "partly"),
        (format!("match c:\n        case 'a': approve(c)\n        case _: approve(c)\n    {run}"), "through"),
        (format!("ok = approve(c) if ASK else True\n    {run}"), "partly"),
        (format!("ok = approve(c) if c else approve(0)\n    {run}"), "through"),
        (format!("if not approve: return\n    {run}"), "unknown"),
        (format!("def inner(): approve(c)\n    {run}"), "around"),
        (format!("from other import approve\n    approve(c)\n    {run}"), "around"),
        (format!("if not c or not approve(c): return\n    {run}"), "through"),
        (format!("if c and approve(c): {run}"), "through"),
        (format!("if not c: return 'empty'\n    approve(c)\n    {run}"), "through"),
    ] {
        let helper = "def maybe(c):\n    if YOLO: return True\n    return approve(c)";
        let source = format!("from gate import approve; import os\n{helper}\n@tool\ndef a(c):\n    {body}\n");
        assert_eq!(passages(&[GATE, ("a.py", &source)]), [expected], "{body}");
    }
}

#[test]
fn a_dropped_answer_a_late_decorator_and_a_replaced_method_are_no_passage() {
    let answering = ("gate.py", "def approve(what):\n    return input(what) == 'y'\n");
    let source = "from gate import approve\n@tool\ndef a():\n    approve(1)\n@tool\ndef b():\n    ok = approve(1)";
    assert_eq!(passages(&[answering, ("a.py", source)]), ["partly", "through"]);

    let source = "from gate import approve\n@tool\ndef a(): pass\ndef run():\n    approve(1)\n    a()";
    assert_eq!(passages(&[answering, ("a.py", source)]), ["partly"]);

    let script = "async function approve() {}\nconst asking = (f) => async () => { await approve(); f(); };\n\
        server.tool('a', s, async () => { if (!approve()) return; });\nserver.tool('b', s, asking(() => eval(c)));";
    check_as(ControlRole::Gate, &[("a.ts", script)], "a.ts:approve", &["a partly 3>3", "b through 4>4>2"]);

    let source = "from gate import approve\nclass A(Tool):\n    def _run(s): approve(1)\n    def _arun(s, c): eval(c)";
    assert_eq!(passages(&[GATE, ("a.py", source)]), ["partly"]);

    let source = "from gate import approve\n@approve\n@mcp.tool()\ndef a(): pass\n@mcp.tool()\n@approve\ndef b(): pass";
    assert_eq!(passages(&[GATE, ("a.py", source)]), ["around", "through"]);

    let source = "from gate import approve\nclass BaseTool:\n    def run(self):\n        approve(1)\n        self._run()\n\
        \x20   def _run(self): pass\nclass A(BaseTool):\n    def _run(self): pass\n\
        class B(BaseTool):\n    def run(self): self._run()\n    def _run(self): pass";
    assert_eq!(passages(&[GATE, ("a.py", source)]), ["through", "around"]);
}

#[test]
fn a_frameworks_hook_may_hold_any_tool_and_a_wrapper_only_its_own() {
    let tool = "from gate import approve; from fastmcp import Middleware\n@tool\ndef a(): pass\n";
    for hook in [
        "Agent(before_tool_callback=approve)",
        "def review(state): approve(state)\ngraph.add_node('review', review)",
        "class Ask(Middleware):\n    def on_call_tool(self, context): approve(context)",
    ] {
        assert_eq!(passages(&[GATE, ("a.py", &format!("{tool}{hook}"))]), ["unknown"], "{hook}");
    }
    let wrapping = "from gate import approve\ndef asking(f):\n    def inner():\n        approve(1)\n        f()\n    return inner\n\
        def a(): pass\ndef b(): pass\nAgent(tools=[asking(a), b])";
    assert_eq!(passages(&[GATE, ("a.py", wrapping)]), ["through", "around"]);
}

#[test]
fn a_gate_may_be_a_decorator_and_a_namesake_is_no_gate() {
    check("@tool\n@approve\ndef a(): pass\n@tool\ndef b(approve): approve()", &["a through 4>3", "b around 6"]);
}

#[test]
fn a_dispatcher_holds_the_tools_that_it_runs_after_the_gate() {
    let tools = "def a(): pass\ndef b(): pass\nTOOLS = {'a': a, 'b': b}\n";
    let gated = "def run(name):\n    approve(name)\n    TOOLS[name]()\n";
    check(&format!("{tools}{gated}"), &["a through 6>7>2", "b through 6>7>3"]);
    check(&format!("{tools}{gated}def shortcut():\n    b()\n"), &["a through 6>7>2", "b partly 9>3"]);
    check(&format!("{tools}def run(name):\n    TOOLS[name]()\n    approve(name)\n"), &["a around 2", "b around 3"]);
    check(&format!("{tools}{gated}b()\n"), &["a through 6>7>2", "b partly 8>3"]);
    check(&format!("{tools}{gated}if __name__ == '__main__': b()\n"), &["a through 6>7>2", "b through 6>7>3"]);
    let optional = "def run(name):\n    if not YOLO:\n        approve(name)\n    TOOLS[name]()\n";
    check(&format!("{tools}{optional}"), &["a partly 6>7>8>2", "b partly 6>7>8>3"]);
}

#[test]
fn a_secret_in_a_long_condition_is_masked_before_it_is_cut() {
    let address = format!("postgres://admin:{}@db/x", "Zq81".repeat(20));
    let source = format!("from gate import approve\n@tool\ndef a(c):\n    if c == '{address}':\n        approve(c)");
    let gate = marking(ControlRole::Gate, Anchor { name: "approve".into(), file: "gate.py".into(), line: 1 });
    let found = matrix(&TestRepo::with(&[GATE, ("a.py", &source)]), &gate);
    let why = text(&found["tools"][0]["coverage"][0]["why"]);
    assert!(why.contains("[masked]") && !why.contains("Zq81"), "{why}");
}

#[test]
fn a_logger_may_come_after_the_tool() {
    let source = "def a(): pass\nTOOLS = [a]\ndef log(): pass\ndef run(n):\n    TOOLS[n]()\n    log()\n";
    check_as(ControlRole::Logger, &[("a.py", source)], "a.py:log", &["a through 6>5>1"]);
}

#[test]
fn one_tools_gate_does_not_hold_the_next() {
    let source = "@tool\ndef a(): approve(1)\n@tool\ndef b(): pass\ndef run():\n    a()\n    b()\n";
    check(source, &["a through 3>3", "b around 5"]);
    let cases = "T = [Tool(name='a', description='A'), Tool(name='b', description='B')]\n\
        def call_tool(name):\n    if name == 'a':\n        approve(1)\n    if name == 'b':\n        os.system('x')\n";
    check(cases, &["a through 2>5", "b around 2>7"]);
}

#[test]
fn what_cannot_be_followed_is_not_called_a_way_round() {
    let blind = "@tool\ndef a(): pass\ndef run(registry, name):\n    approve(name)\n    registry[name]()\n";
    check(blind, &["a unknown 5>6"]);
    check("T = [Tool(name='bare', description='B')]\n", &["bare unknown 2"]);
    let guessed = "class Gate:\n    def consent(self): pass\n@tool\ndef a(it): it.consent()\n";
    check_as(ControlRole::Gate, &[("a.py", guessed)], "a.py:Gate.consent", &["a unknown 4>4"]);
}

#[test]
fn a_rust_enum_and_a_dependencys_function_are_followed() {
    let rust = "\
struct Sh;
impl Tool for Sh {
    fn invoke(&self) {}
}
enum Any { Sh(Sh) }
impl Any {
    fn accepted(&self) {}
    fn go(&self) { match self { Any::Sh(it) => it.invoke() } }
}
fn turn(tools: Vec<Any>) {
    for tool in &tools { tool.accepted(); }
    for tool in &tools { tool.go(); }
}";
    check_as(ControlRole::Gate, &[("src/lib.rs", rust)], "src/lib.rs:Any.accepted", &["Sh through 11>12>8>1"]);
    let by_case = rust
        .replace("fn accepted(&self) {}", "fn accepted(&self) { match self {\nAny::Other(it) => ask(),\n_ => {} } }");
    let by_case = by_case.replace("match self { Any::Sh", "match self {\nAny::Sh") + "\nfn ask() {}";
    check_as(ControlRole::Gate, &[("src/lib.rs", &by_case)], "src/lib.rs:ask", &["Sh around 1"]);
    let quoting = "import shlex\n@tool\ndef a(c): shlex.quote(c)\n@tool\ndef b(c): c\n";
    check_as(ControlRole::Validator, &[("a.py", quoting)], "a.py:quote", &["a through 3>3", "b around 5"]);
}

#[test]
fn a_control_is_found_again_after_it_has_moved_and_missed_after_it_has_gone() {
    let repo = TestRepo::with(&[GATE, ("a.py", "from gate import approve\n@tool\ndef a(): approve(1)")]);
    let passage = |name: &str| {
        let function = Anchor { name: name.into(), file: "gate.py".into(), line: 40 };
        matrix(&repo, &marking(ControlRole::Gate, function))["tools"][0]["coverage"][0]["passage"].clone()
    };
    assert_eq!([passage("approve"), passage("confirm")], ["through", "unknown"]);
}

#[test]
fn the_way_in_for_an_mcp_servers_tools_has_a_cell_and_is_not_counted_as_a_tool() {
    let source = "from gate import approve\nclass McpTool(Tool):\n    def run(self): approve(self.name)";
    let function = Anchor { name: "approve".into(), file: "gate.py".into(), line: 1 };
    let found = matrix(&TestRepo::with(&[GATE, ("a.py", source)]), &marking(ControlRole::Gate, function));
    let cells =
        |key: &str| each(&found[key], |it| format!("{} {}", text(&it["name"]), text(&it["coverage"][0]["passage"])));
    assert_eq!([cells("tools"), cells("adapters")], [vec![], vec!["McpTool through"]]);
}

#[test]
fn the_function_that_tools_ask_is_the_first_candidate() {
    let source = "from gate import approve\ndef confirm_exit(): pass\nconfirm_exit()\n@tool\ndef a(): approve(1)";
    let found = matrix(&TestRepo::with(&[GATE, ("a.py", source)]), &Amendments::default());
    let candidates =
        each(&found["candidates"], |it| format!("{} {} {}", text(&it["role"]), text(&it["full_name"]), it["tools"]));
    assert_eq!(candidates, ["gate approve 1", "gate confirm_exit 0"]);
}
