//! Each way of declaring a tool, and what only looks like one.

use super::*;

/// Each case is a file and the names of its tools. They share a repository, each in a package of its own.
#[track_caller]
fn check(cases: &[(&str, &str, &[&str])]) {
    let repo = TestRepo::empty();
    for (number, (path, source, _)) in cases.iter().enumerate() {
        repo.write(&format!("p{number}/{path}"), source);
        repo.write(&format!("p{number}/package.json"), format!(r#"{{"name": "p{number}"}}"#));
    }
    repo.commit(&[]);
    let found = each(&matrix(&repo, &Amendments::default())["tools"], |it| (place(it), text(&it["name"]).to_owned()));
    let wrong = cases.iter().enumerate().filter_map(|(number, (_, source, expected))| {
        let own = found.iter().filter(|(place, _)| place.starts_with(&format!("p{number}/")));
        let names: Vec<_> = own.map(|(_, name)| name.as_str()).collect();
        (names != *expected).then(|| format!("{source}\n  gives {names:?}, not {expected:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn by_a_decorator_an_annotation_or_a_macro() {
    check(&[
        ("a.py", "@tool\ndef look(q): pass\n@mcp.tool(name='find')\nasync def f(q): pass", &["look", "find"]),
        ("a.py", "@tool('web_search')\ndef a(q): pass\n@function_tool\ndef b(q): pass", &["web_search", "b"]),
        (
            "a.py",
            "@registry.action('Go back')\ndef back(): pass\n@agent.tool_plain\ndef roll(): pass",
            &["back", "roll"],
        ),
        ("a.py", "@toolwrapper()\nclass Files:\n    def read(self): pass\n    def _own(self): pass", &["read"]),
        ("a.py", "@register_tool('draw')\nclass Draw(Thing):\n    def call(self, p): pass", &["draw"]),
        ("a.ts", "class A {\n  @Tool({ name: 'sum', description: 'Adds' })\n  add(a: number) {}\n}", &["sum"]),
        (
            "a.rs",
            "impl S {\n    #[tool(description = \"Adds\", param(name = \"a\"))]\n    async fn add(&self) {}\n}",
            &["add"],
        ),
        (
            "A.java",
            "class A {\n  @Tool(name = \"sum\")\n  int add(@ToolParam(name = \"a\") int a) {}\n  int b() {}\n}",
            &["sum"],
        ),
        ("A.cs", "class A {\n  [McpServerTool, Description(\"Adds\")]\n  public int Add(int a) {}\n}", &["Add"]),
        (
            "A.kt",
            "class A : ToolSet {\n  @Tool\n  @LLMDescription(\"Adds\")\n  fun add(a: Int): Int {\n    return a\n  }\n}\n",
            &["add"],
        ),
        (
            "a.ipynb",
            "{\"cells\": [{\"cell_type\": \"code\", \"source\": [\n\"@tool\\n\",\n\"def look(q): pass\"\n]}]}",
            &["look"],
        ),
    ]);
}

#[test]
fn by_a_base_or_by_a_tools_methods() {
    check(&[
        ("a.py", "class Shell(BaseTool):\n    name: str = 'shell'\n    def _run(self): pass", &["shell"]),
        ("a.py", "N = 'ask'\nclass A(Tool):\n    def __init__(self):\n        super().__init__(name=N)", &["ask"]),
        ("a.py", "class Lookup(Tool):\n    def run(self): pass", &["Lookup"]),
        (
            "a.py",
            "class Mail(Toolkit):\n    def __init__(self):\n        self.register(self.send)\n    def send(self): pass\n    def other(self): pass",
            &["send"],
        ),
        (
            "a.ts",
            "class L extends BaseTool<P> {\n  static Name = 'ls';\n  constructor() { super(L.Name, 'List'); }\n}",
            &["ls"],
        ),
        (
            "a.rs",
            "struct Add;\nimpl Tool for Add {\n    const NAME: &'static str = \"add\";\n    fn call(&self) {}\n}",
            &["add"],
        ),
        (
            "a.rs",
            "struct Sh;\nimpl Tool for Sh {\n    fn name(&self) -> &str { \"sh\" }\n    fn execute(&self) {}\n}",
            &["sh"],
        ),
        (
            "tools/a.go",
            "package tools\ntype T struct{}\nfunc (t *T) Name() string { return \"exec\" }\n\
             func (t *T) Description() string { return \"Runs\" }\nfunc (t *T) Execute() {}",
            &["exec"],
        ),
        (
            "a.go",
            "package a\nconst N = \"view\"\ntype v struct{}\n\
             func (t *v) Info() ToolInfo { return ToolInfo{Name: N, Description: \"Shows\"} }\nfunc (t *v) Run() {}",
            &["view"],
        ),
        ("A.kt", "object Ask : SimpleTool<Args>(name = \"ask\") {\n  fun execute(a: Args) {\n  }\n}\n", &["ask"]),
    ]);
}

#[test]
fn by_a_call_or_a_builder() {
    check(&[
        ("a.ts", "server.tool('a', 'Does a', { name: z.string() }, async () => {});", &["a"]),
        ("a.ts", "const name = 'b';\nserver.registerTool(name, config, async () => {});", &["b"]),
        ("a.js", "server.addTool({ name: 'c', description: 'Does c', execute: async () => {} });", &["c"]),
        (
            "a.ts",
            "export const weather = tool({ description: 'W', inputSchema: s, execute: async () => {} });",
            &["weather"],
        ),
        (
            "a.ts",
            "export const w = createTool({ id: 'forecast', description: 'W', execute: async () => {} });",
            &["forecast"],
        ),
        ("a.ts", "const t = tool(async (q) => q, { name: 'echo', description: 'E', schema: s });", &["echo"]),
        (
            "a.ts",
            "const t = defineTool({ schema: { name: 'click', description: 'C', inputSchema: s }, handle: f });",
            &["click"],
        ),
        ("a.py", "def f(q): pass\nT = [Tool(name='Search', func=f, description='S')]", &["Search"]),
        ("a.py", "def add(a, b): pass\nt = FunctionTool.from_defaults(fn=add)", &["add"]),
        (
            "a.go",
            "package a\nfunc f() { s.AddTool(mcp.NewTool(\"hello\", mcp.WithDescription(\"H\")), handler) }",
            &["hello"],
        ),
        (
            "a.go",
            "package a\nfunc f() { mcp.AddTool(s, &mcp.Tool{Name: \"greet\", Description: \"G\"}, greet) }",
            &["greet"],
        ),
        (
            "a.go",
            "package a\nfunc made(name string) { NewTool(set, mcp.Tool{Name: name, Description: \"D\"}, func() {}) }\n\
             func all() { made(\"star\"); made(\"unstar\") }",
            &["star", "unstar"],
        ),
        ("a.rs", "fn f() { Tool::new(\"shell\".to_string(), \"Runs\", schema); }", &["shell"]),
        ("a.rs", "fn f() { ToolSpec::builder().name(\"plan\").description(\"Plans\").build(); }", &["plan"]),
        (
            "a.rs",
            "fn f() { vec![ToolDefinition { name: \"grep\".into(), description: \"G\".into(), parameters: p }]; }",
            &["grep"],
        ),
    ]);
}

#[test]
fn by_a_schema_or_a_registry() {
    check(&[
        (
            "a.py",
            "T = [{'type': 'function', 'function': {'name': 'ls', 'description': 'L', 'parameters': {}}}]",
            &["ls"],
        ),
        ("a.ts", "const ALL = [{ name: 'cat' as const, description: 'C', inputSchema: s }];", &["cat"]),
        ("a.rs", "fn f() { json!({\"name\": \"mv\", \"description\": \"M\", \"input_schema\": {}}); }", &["mv"]),
        ("tools.json", "[{\"name\": \"rm\", \"description\": \"R\", \"parameters\": {}}]", &["rm"]),
        ("config.yaml", "tools:\n  goto:\n    signature: goto N\n    docstring: Moves\n", &["goto"]),
        ("a.py", "def a(): pass\ndef b(): pass\nTOOLS = {'first': a, 'second': b}", &["first", "second"]),
        ("a.py", "def weather(city): pass\nagent = Agent(name='w', tools=[weather])", &["weather"]),
        (
            "a.rs",
            "#[serde(rename_all = \"snake_case\")]\nenum Tools {\n    ReadFile(R),\n    B(B),\n    C(C),\n    D(D),\n}",
            &["read_file", "b", "c", "d"],
        ),
    ]);
}

#[test]
fn ready_made_by_a_framework_or_a_provider() {
    check(&[
        (
            "a.py",
            "from langchain_community.tools import ShellTool, StructuredTool\nt = [ShellTool(), StructuredTool(x)]",
            &["ShellTool"],
        ),
        ("a.py", "from langchain.agents import load_tools\nload_tools(['terminal'], llm='x')", &["terminal"]),
        ("a.py", "ask(tools=[{'type': 'bash_20250124', 'name': 'bash'}])\nevent = {'type': 'web_search'}", &["bash"]),
        ("a.py", "from claude_agent_sdk import Options\nOptions(allowed_tools=['Bash', 'mcp__own__x'])", &["Bash"]),
    ]);
}

#[test]
fn a_name_comes_from_the_declaration_and_not_from_a_handler_or_a_description() {
    check(&[
        ("a.go", "package a\nfunc h() { run(\"push\") }\nfunc f() { s.AddTool(mcp.NewTool(\"git\", d), h) }", &["git"]),
        ("a.ts", "function reg(name, h) { server.tool(name, 'Runs a thing', h); }\nreg('run', () => {});", &["run"]),
        ("A.cs", "class A {\n  [KernelFunction(\"write_it\")]\n  public int W() {}\n}", &["write_it"]),
        ("a.py", "def g(f): pass\ndef sh(): pass\nmcp.add_tool(g(sh))", &["sh"]),
    ]);
}

#[test]
fn namesakes_on_one_line_are_one_row() {
    let source = "class A extends BaseTool { name = 'x' } class B extends BaseTool { name = 'x' }";
    assert_eq!(tool_names(&[("a.ts", source)], &Amendments::default()), ["x"]);
}

#[test]
fn a_file_that_cannot_be_parsed_is_named() {
    let repo = TestRepo::with(&[("a.rb", "tool :a"), ("b.py", "x = 1"), ("tests/c.rb", "")]);
    assert_eq!(matrix(&repo, &Amendments::default())["unread_files"], serde_json::json!(["a.rb"]));
}

#[test]
fn what_only_looks_like_a_tool_is_none() {
    check(&[
        (
            "a.py",
            "@server.list_tools()\ndef a(): pass\n@server.call_tool()\ndef b(): pass\n@action(detail=True)\ndef c(): pass",
            &[],
        ),
        ("a.py", "class BaseTool(ABC):\n    def run(self): pass\nclass ToolError(Exception): pass", &[]),
        (
            "a.py",
            "class Remote(Tool):\n    def __init__(self, name):\n        self.name = name\n    def run(self): pass",
            &[],
        ),
        ("a.py", "P = Prompt(name='fetch', description='F', arguments=[])\nr = client.call_tool('ls', {})", &[]),
        (
            "a.ts",
            "const c = { name: 'help', description: 'Shows help', args: [] };\nconst t = getTool('ls', all);",
            &[],
        ),
        (
            "tools/api.yaml",
            "paths:\n  /a:\n    get:\n      parameters:\n        - name: q\n          in: query\n          description: Q\n          schema: {}\n",
            &[],
        ),
        ("tests/test_a.py", "@tool\ndef fake(): pass", &[]),
        ("examples/a.py", "@tool\ndef demo(): pass", &[]),
        ("a.rs", "#[cfg(test)]\nmod tests {\n    #[tool]\n    fn fake() {}\n}", &[]),
        ("a.py", "# @tool\n# def old(): pass\nDOC = '''\n@tool\ndef shown(): pass\n'''", &[]),
    ]);
}

#[test]
fn a_scope_among_the_examples_has_its_tools() {
    let repo = TestRepo::with(&[("examples/bot/a.py", "@tool\ndef own(): pass"), ("b.py", "@tool\ndef other(): pass")]);
    let scope = ["examples/bot".to_owned()];
    let found = ToolMatrix::of(&repo.snapshot("HEAD"), &scope, &Amendments::default(), &Cancel::default()).unwrap();
    assert_eq!(found.tools.iter().map(|tool| &*tool.name).collect::<Vec<_>>(), ["own"]);
}

#[test]
fn the_operations_of_an_openapi_document_are_tools_where_code_makes_them_so() {
    let document = ("api.json", r#"{"paths": {"/a": {"get": {"operationId": "get-a"}}}}"#);
    let converter = ("a.ts", "const tool = (it) => ({ name: it.operationId, inputSchema: it.schema });");
    assert_eq!(tool_names(&[document, converter], &Amendments::default()), ["get-a"]);
    assert_eq!(tool_names(&[document], &Amendments::default()), [""; 0]);
}

#[test]
fn a_tool_is_on_off_or_conditional_as_the_code_that_offers_it_says() {
    let tools = "class A(Tool):\n    name = 'a'\nclass B(Tool):\n    name = 'b'\nclass C(Tool):\n    name = 'c'\n\
                 class D(Tool):\n    name = 'd'\n@mcp.tool(enabled=False)\ndef e(): pass\n@mcp.tool()\ndef f(): pass\nif G:\n    @mcp.tool()\n    def g(): pass\n";
    let agent = "from tools import *\ndef make(use_b=False):\n    all = [A()]\n    if use_b:\n        all.append(B())\n\
                 \x20   if os.getenv('C'):\n        all.append(C())\n";
    let found = matrix(&TestRepo::with(&[("tools.py", tools), ("agent.py", agent)]), &Amendments::default());
    let states = each(&found["tools"], |tool| text(&tool["offer"]["state"]).to_owned());
    assert_eq!(states, ["on", "off", "conditional", "unknown", "off", "on", "conditional"]);
    assert_eq!(place(&found["tools"][1]["offer"]["place"]), "agent.py:4");
}

#[test]
fn code_that_goes_round_in_circles_or_does_not_parse_does_no_harm() {
    let nested = format!("@tool\ndef deep():\n    return {}1{}", "f(\n".repeat(3000), ")".repeat(3000));
    let imports = format!("use a::{{{}x{};", "self::{\n".repeat(20_000), "}\n".repeat(20_001));
    let calls = format!("{}x{}", "addTool(\n".repeat(3000), ")\n".repeat(3000));
    let files = [
        ("f.rs", imports.as_str()),
        ("g.js", &calls),
        (
            "a.py",
            "from b import *\nfrom b import x\nclass A(B, Tool):\n    name = name\n    def run(self): x.y.run()\ny = y.z",
        ),
        ("b.py", "from a import *\nfrom a import x\nclass B(A): pass"),
        ("c.rs", "use crate::c::*;\nimpl Self { fn a() { Self::a(); } }\nimpl Tool for"),
        ("d.ts", "server.tool(((('"),
        ("e.py", &nested),
    ];
    assert_eq!(tool_names(&files, &Amendments::default()), ["deep"]);
}
