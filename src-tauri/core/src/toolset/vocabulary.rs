//! The words by which tools are known, in the common frameworks and in most projects' own code.

use crate::formats::pattern;
use crate::snapshot::syntax::subwords;

/// `registerTool` as `register_tool`.
pub(crate) fn snake_case(name: &str) -> String {
    subwords(name).collect::<Vec<_>>().join("_").to_ascii_lowercase()
}

/// A name without its case and punctuation, so that `read_file` is `ReadFile`.
pub(crate) fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a method of this name is what runs a tool.
pub(crate) fn is_run_name(name: &str) -> bool {
    pattern!(
        r"(?-u)^(a?run|execute|exec|a?call|a?invoke|a?forward|func|handler?|apply|use|do_execute|run_tool|call_tool|",
        r"invokable_run|streamable_run)(_(a?sync|impl|inner|internal|with_\w+))?$"
    )
    .is_match(&snake_case(name))
}

/// Whether a text could be the name that a model calls a tool by.
pub(super) fn is_tool_name(text: &str) -> bool {
    text.len() <= 64 && text.split(' ').count() <= 5 && pattern!(r"(?-u)^[A-Za-z_][\w .:-]*$").is_match(text)
}

pub(super) fn speaks_of_tools(text: &str) -> bool {
    subwords(text).any(|word| ["tool", "tools", "toolkit", "functions"].iter().any(|it| it.eq_ignore_ascii_case(word)))
}

/// What a key of a record, or a member of a class, says of a tool.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Name,
    Description,
    /// Parameters, under a name that only tools use.
    ToolSchema,
    Parameters,
    Handler,
    /// Only something else has it, such as the `in` of an OpenAPI parameter.
    Foreign,
}

impl Part {
    pub fn of(key: &str) -> Option<Self> {
        Some(match squeezed(key).trim_start_matches("get") {
            "name" | "toolname" | "nameoverride" => Self::Name,
            "description" | "desc" | "docstring" | "tooldescription" => Self::Description,
            "inputschema"
            | "argsschema"
            | "parametersschema"
            | "parametersjsonschema"
            | "paramsoneof"
            | "paramsjsonschema" => Self::ToolSchema,
            "parameters" | "params" | "schema" | "arguments" | "args" | "inputs" | "input" | "signature" => {
                Self::Parameters
            }
            "execute" | "handler" | "func" | "fn" | "function" | "run" | "callback" | "coroutine" | "invoke"
            | "call" | "handle" | "entrypoint" | "oninvoketool" => Self::Handler,
            "in" | "uri" | "uritemplate" | "systemprompt" | "instructions" | "messages" => Self::Foreign,
            _ => return None,
        })
    }
}

/// The usual words, and those learnt from the reviewer's examples. Those are kept as they are written.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub decorators: Vec<String>,
    pub bases: Vec<String>,
    pub callees: Vec<String>,
}

fn last_name(path: &str) -> &str {
    path.rsplit(['.', ':']).next().unwrap_or(path)
}

impl Vocabulary {
    /// `path` is the decorator without its arguments, such as `mcp.tool`.
    pub fn marks_tool(&self, path: &str) -> bool {
        let own = pattern!(
            r"(?-u)^((\w+_)?tool(_?(wrapper|plain|fn|function|decorator))?|(kernel|ai|llm|openai|agent)_function|",
            r"register_(for_llm|action)|ability|llm_callable)$"
        );
        let name = snake_case(last_name(path));
        let is_about_tools =
            pattern!(r"(?-u)^(call|list|is|requires?|with|on|before|after|wrap|handle|track|trace|log)_");
        let is_action =
            pattern!(r"(?i-u)(registry|controller|tools|agent)\.(action|register)$").is_match(path) && name == "action";
        own.is_match(&name) && !is_about_tools.is_match(&name)
            || is_action
            || self.decorators.iter().any(|learnt| learnt == last_name(path))
    }

    pub fn is_tool_base(&self, name: &str) -> bool {
        pattern!(r"(?-u)^(\w+_)?tool(_(trait|base|interface|protocol|abc|handler|impl|dyn))?$")
            .is_match(&snake_case(name))
            || self.bases.iter().any(|learnt| learnt == name)
    }

    /// `path` is a callee, such as `server.registerTool` or `Tool::new`.
    pub fn makes_tool(&self, path: &str) -> bool {
        let mut names = path.rsplit(['.', ':']).filter(|name| !name.is_empty());
        let last = names.next().unwrap_or_default();
        if self.callees.iter().any(|learnt| learnt == last) {
            return true;
        }
        let is_constructor =
            matches!(last, "new" | "New" | "builder" | "create" | "define" | "from_function" | "from_defaults");
        let name = if is_constructor { names.next().unwrap_or_default() } else { last };
        let lowered = name.to_ascii_lowercase();
        if !lowered.contains("tool") && !lowered.contains("function") {
            return false;
        }
        let verb = pattern!(
            r"(?-u)^(register|add|create|define|new|make|build|infer)_((\w+_)?tool(_(task|spec|definition|with_\w+))?|function)$"
        );
        let kind = pattern!(
            r"(?-u)^((\w+_)?tool(_(spec(ification)?|def(inition)?|info|descriptor|schema|declaration|metadata|param))?|",
            r"functiontool|function_(definition|declaration|spec|schema))$"
        );
        let is_use = pattern!(
            r"(?-u)^(get|call|execute|run|invoke|find|has|is|remove|unregister|use|handle|with|load|on|check)_"
        );
        let is_type =
            name.starts_with(char::is_uppercase) || !name.contains(char::is_uppercase) && name.split('_').count() <= 2;
        let words = snake_case(name);
        verb.is_match(&words) || is_type && kind.is_match(&words) && !is_use.is_match(&words)
    }
}

/// A call or type that takes a name, a description and arguments, and is no tool.
pub(super) fn makes_something_else(path: &str) -> bool {
    let other = pattern!(
        r"(?-u)(^|_)(prompt|resource|argument|param(eter)?|option|flag|agent|field|property|template|skill)s?(_(spec|def\w*|info|schema))?$"
    );
    other.is_match(&snake_case(last_name(path)))
}

/// A class that only stands in for tools.
pub(super) fn is_stand_in(class: &str) -> bool {
    pattern!(r"(?-u)^(abstract|mock|fake|test|dummy|stub|invalid|exception)_").is_match(&snake_case(class))
}

/// A class or function that makes a tool of whatever it is given.
pub(super) fn wraps_others(name: &str) -> bool {
    let general = pattern!(
        r"(?-u)(^|_)(base|mcp|proxy|wrapper|wrapped|adapter|remote|callable|function|func|fn|method|handler|",
        r"agent|dynamic|custom|structured|generic)(_|$)"
    );
    general.is_match(&snake_case(name))
}
