//! What an import statement brings into a file.

use tree_sitter::Node;

use super::expression::{last_named, named_children};
use super::facts::{Import, Span};
use super::language::Language;
use super::names::field;

/// Rust's `use` lists nest, and a hostile file must not overflow the stack.
const DEEPEST_LIST: usize = 16;

pub(super) struct ImportReader<'a> {
    pub source: &'a str,
    pub found: &'a mut Vec<Import>,
    pub scope: Span,
}

impl<'a> ImportReader<'a> {
    pub fn statement(&mut self, language: Language, node: Node<'_>) {
        match language {
            Language::Python => self.python(node),
            Language::JavaScript | Language::TypeScript | Language::Tsx => self.javascript(node),
            Language::Go => self.go(node),
            Language::Rust => field(node, &["argument"]).into_iter().for_each(|tree| self.rust(tree, &[], 0)),
            Language::Java | Language::Kotlin | Language::CSharp => self.dotted(language, node),
            _ => {}
        }
    }

    /// `const { a } = require("m")`. False if `value` is something else.
    pub fn required(&mut self, pattern: Node<'_>, value: Node<'_>) -> bool {
        let written = self.text(value).trim_start_matches("await ");
        let argument = written.strip_prefix("require(").or_else(|| written.strip_prefix("import("));
        let Some(module) = argument.and_then(|rest| rest.split(['"', '\'']).nth(1)) else { return false };
        if pattern.kind() == "identifier" {
            let member = written.rsplit_once(").").map(|(_, member)| member);
            self.add(Some(self.text(pattern)), module, member.as_slice());
        }
        for part in named_children(pattern) {
            let (member, local) = (field(part, &["key"]).unwrap_or(part), field(part, &["value"]).unwrap_or(part));
            self.add(Some(self.text(local)), module, &[self.text(member)]);
        }
        true
    }

    fn text(&self, node: Node<'_>) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default().trim_matches(['"', '\'', '`'])
    }

    fn add(&mut self, local: Option<&str>, module: &str, members: &[&str]) {
        let members = members.iter().map(|&member| member.into()).collect();
        self.found.push(Import { local: local.map(Into::into), module: module.into(), members, scope: self.scope });
    }

    /// The name in the module, and the alias if there is one.
    fn aliased(&self, node: Node<'_>) -> (&'a str, Option<&'a str>) {
        (self.text(field(node, &["name"]).unwrap_or(node)), field(node, &["alias"]).map(|alias| self.text(alias)))
    }

    fn python(&mut self, node: Node<'_>) {
        let from = field(node, &["module_name"]).map(|module| self.text(module));
        for part in named_children(node).into_iter().skip(usize::from(from.is_some())) {
            match (from, self.aliased(part)) {
                (Some(module), ("*", _)) => self.add(None, module, &[]),
                (Some(module), (name, alias)) => self.add(alias.or(Some(name)), module, &[name]),
                (None, (module, Some(alias))) => self.add(Some(alias), module, &[]),
                (None, (module, None)) => {
                    let package = module.split('.').next().unwrap_or_default();
                    self.add(Some(package), package, &[]);
                }
            }
        }
    }

    /// Also `export … from`, which hands a name on.
    fn javascript(&mut self, node: Node<'_>) {
        let Some(source) = field(node, &["source"]) else { return };
        let (module, mut parts) = (self.text(source), named_children(node));
        if node.kind() == "export_statement" && parts.len() == 1 {
            self.add(None, module, &[]);
        }
        while let Some(part) = parts.pop() {
            match part.kind() {
                "import_clause" | "named_imports" | "export_clause" => parts.extend(named_children(part)),
                "identifier" => self.add(Some(self.text(part)), module, &["default"]),
                "namespace_import" | "namespace_export" => {
                    self.add(last_named(part).map(|name| self.text(name)), module, &[]);
                }
                "import_specifier" | "export_specifier" => {
                    let (name, alias) = self.aliased(part);
                    self.add(alias.or(Some(name)), module, &[name]);
                }
                _ => {}
            }
        }
    }

    fn go(&mut self, node: Node<'_>) {
        let Some(module) = field(node, &["path"]).map(|path| self.text(path)) else { return };
        let is_version = |part: &&str| part.strip_prefix('v').is_some_and(|rest| rest.parse::<u32>().is_ok());
        let last_part = module.rsplit('/').find(|part| !is_version(part)).unwrap_or(module);
        // By custom, the package at `go-yaml` or `yaml.v3` is named `yaml`.
        let customary = last_part.trim_start_matches("go-").split(['.', '-']).next().unwrap_or_default();
        let local = field(node, &["name"]).map_or(customary, |name| self.text(name));
        self.add(Some(local).filter(|local| *local != "."), module, &[]);
    }

    fn rust(&mut self, tree: Node<'_>, prefix: &[&'a str], depth: usize) {
        let extended = |node: Option<Node<'_>>| {
            let parts = node.map(|node| self.text(node)).unwrap_or_default().split("::").map(str::trim);
            let mut path: Vec<_> = prefix.iter().copied().chain(parts.filter(|part| !part.is_empty())).collect();
            path.pop_if(|last| *last == "self" && !prefix.is_empty());
            path
        };
        let (path, local) = match tree.kind() {
            _ if depth > DEEPEST_LIST => return,
            "scoped_use_list" | "use_list" => {
                let (path, list) = (extended(field(tree, &["path"])), field(tree, &["list"]).unwrap_or(tree));
                let items = named_children(list).into_iter().filter(|item| item.kind() != "use_list");
                return items.for_each(|item| self.rust(item, &path, depth + 1));
            }
            "use_wildcard" => (extended(tree.named_child(0)), None),
            "use_as_clause" => (extended(field(tree, &["path"])), field(tree, &["alias"]).map(|it| self.text(it))),
            _ => {
                let path = extended(Some(tree));
                let name = path.last().copied();
                (path, name)
            }
        };
        if let Some((module, members)) = path.split_first() {
            self.add(local, module, members);
        }
    }

    fn dotted(&mut self, language: Language, node: Node<'_>) {
        let parts: Vec<_> = named_children(node).into_iter().map(|part| self.text(part)).collect();
        let is_whole_package = self.text(node).trim_end_matches(';').ends_with('*');
        let (path, alias) = match (language, parts.as_slice()) {
            (Language::CSharp, &[alias, path]) | (Language::Kotlin, &[path, alias]) => (path, Some(alias)),
            (Language::CSharp, &[path]) => return self.add(None, path, &[]),
            (_, &[path, ..]) if is_whole_package => return self.add(None, path, &[]),
            (_, &[path, ..]) => (path, None),
            _ => return,
        };
        if let Some((package, name)) = path.rsplit_once('.') {
            self.add(alias.or(Some(name)), package, &[name]);
        }
    }
}
