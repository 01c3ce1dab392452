//! The part of the walk that finds declarations, and the scope of each.

use tree_sitter::Node;

use super::SymbolKind;
use super::expression::{expression, last_named, named_children};
use super::facet::Facet;
use super::facts::{Attached, BranchKind, Declaration, DeclarationKind, Expression, Span};
use super::language::{Language, Role};
use super::names::{self, field};
use super::walk::Walk;

/// How far up a block is looked for. It keeps the walk linear on deeply nested input.
const FARTHEST_BLOCK: usize = 64;

/// What the names in a pattern are given.
#[derive(Clone, Copy, Default)]
struct Given<'t> {
    typed: Option<Node<'t>>,
    value: Option<Node<'t>>,
}

impl<'a> Walk<'a> {
    pub(super) fn find_declarations(&mut self, node: Node<'a>, role: Role, facet: Facet) {
        match (role, facet) {
            (Role::Definition(kind), _) if !self.language.is_configuration() => self.definition(node, kind),
            (_, Facet::Signature) => self.definition(node, SymbolKind::Method),
            (_, Facet::Parameters) => named_children(node).into_iter().for_each(|it| self.parameter(it)),
            (_, Facet::Lambda) => {
                let single = field(node, &["parameter", "parameters"]).filter(|it| self.is_name(*it));
                single.into_iter().for_each(|name| self.pattern(name, DeclarationKind::Parameter, node.into(), None));
            }
            (_, Facet::Variables) => self.variables(node),
            (_, Facet::Iteration) => self.iteration(node),
            (_, Facet::Field) => self.class_field(node),
            (_, Facet::Variant) => {
                let Some(name) = field(node, &["name"]) else { return };
                let given = Given { typed: field(node, &["body"]), value: field(node, &["value"]) };
                self.declare(node, name, DeclarationKind::Variant, Span::default(), given);
            }
            (_, Facet::Bases) => named_children(node).into_iter().for_each(|base| self.base(base)),
            (_, Facet::Branch(_)) if node.kind() == "match_arm" => {
                let subject = self.ancestors.iter().rev().nth(1).and_then(|all| field(*all, &["value"]));
                let patterns = field(node, &["pattern"]).into_iter();
                patterns.for_each(|pattern| self.pattern(pattern, DeclarationKind::Local, node.into(), subject));
            }
            (Role::Binding(_), _) if node.kind() == "pair" => self.object_member(node),
            _ => {}
        }
    }

    fn is_name(&self, node: Node<'_>) -> bool {
        self.language.meaning_of(node).1 == Facet::Name
    }

    fn open_declaration(&self) -> Option<&Declaration> {
        self.open_declarations.last().map(|&index| &self.found.declarations[index as usize])
    }

    /// The body of the class that is being read, unless a function or block lies between.
    fn open_class(&self) -> Option<Span> {
        let is_class = |it: &&Declaration| matches!(it.kind, DeclarationKind::Class | DeclarationKind::Implementation);
        self.open_declaration().filter(is_class).map(|it| it.bytes).filter(|bytes| !bytes.covers(self.block()))
    }

    fn member_scope(&self, class: Span) -> Span {
        if self.language.has_bare_members() { class } else { Span::default() }
    }

    /// Where a name that is declared at this point can be seen.
    pub(super) fn block(&self) -> Span {
        let is_python = self.language == Language::Python;
        let opens_scope = |node: &&Node<'_>| match self.language.meaning_of(**node) {
            (Role::Definition(SymbolKind::Function | SymbolKind::Method), _) | (_, Facet::Lambda) => true,
            (Role::Definition(SymbolKind::Module), _) => self.language == Language::Rust,
            (_, Facet::Branch(BranchKind::ShortCircuit)) => false,
            (_, Facet::Block | Facet::Branch(_) | Facet::Iteration) => !is_python,
            _ => false,
        };
        let around = self.ancestors.iter().rev().take(FARTHEST_BLOCK).find(opens_scope);
        around.map_or(Span::EVERYWHERE, |node| Span::from(*node))
    }

    fn declare(&mut self, whole: Node<'_>, name: Node<'_>, kind: DeclarationKind, scope: Span, given: Given<'_>) {
        let index = self.found.declarations.len() as u32;
        let value = given.value.map(|value| expression(self.language, value));
        let (parent, typed) = (self.open_declarations.last().copied(), given.typed.map(Span::from));
        self.found.declarations.push(Declaration {
            name: name.into(),
            kind,
            bytes: whole.into(),
            scope,
            parent,
            typed,
            value,
        });
        let has_members = !matches!(kind, DeclarationKind::Local | DeclarationKind::Parameter | DeclarationKind::Field);
        if has_members {
            self.open_declarations.push(index);
        }
    }

    fn definition(&mut self, node: Node<'a>, symbol: SymbolKind) {
        let Some(name) = names::defined_name(node) else { return };
        let kind = match symbol {
            SymbolKind::Function | SymbolKind::Method => DeclarationKind::Function,
            SymbolKind::Module => DeclarationKind::Module,
            _ if node.kind() == "impl_item" => DeclarationKind::Implementation,
            _ => DeclarationKind::Class,
        };
        let is_in_object = self.ancestors.last().is_some_and(|parent| parent.kind() == "object");
        if is_in_object && !self.is_in_variables_object() {
            return;
        }
        let receiver = field(node, &["receiver"]).and_then(|list| field(list.named_child(0)?, &["type"]));
        let scope = match self.open_class() {
            _ if receiver.is_some() || is_in_object || kind == DeclarationKind::Implementation => Span::default(),
            Some(class) if kind == DeclarationKind::Function => self.member_scope(class),
            Some(class) => class,
            None => self.block(),
        };
        let returned = match (kind, self.language) {
            (DeclarationKind::Function, Language::Kotlin) => kotlin_type(node, name),
            (DeclarationKind::Function, _) => field(node, &["return_type", "result", "returns", "type"]),
            _ => None,
        };
        self.declare(node, name, kind, scope, Given { typed: returned, value: receiver });
        let superclasses = field(node, &["superclasses"]).map(named_children).unwrap_or_default();
        superclasses.into_iter().chain(field(node, &["trait"])).for_each(|base| self.base(base));
    }

    fn base(&mut self, base: Node<'_>) {
        let expression = expression(self.language, base);
        let class = self.open_declarations.last().filter(|_| expression.head.is_some());
        self.found.bases.extend(class.map(|&to| Attached { to, expression }));
    }

    fn parameter(&mut self, node: Node<'a>) {
        let Some(&function) = self.ancestors.last() else { return };
        let mut names: Vec<_> = node.children_by_field_name("name", &mut node.walk()).collect();
        if names.is_empty() {
            let is_plain = self.is_name(node) || node.kind().ends_with("_pattern");
            let first = || named_children(node).into_iter().find(|child| self.is_name(*child));
            names.extend(field(node, &["pattern", "left"]).or(is_plain.then_some(node)).or_else(first));
        }
        // In TypeScript and Kotlin, a constructor's parameter can be a field too.
        let first_word = self.text_of(node).split(' ').next().unwrap_or_default();
        let is_field =
            matches!(first_word, "private" | "public" | "protected" | "readonly" | "val" | "var" | "override")
                && node.kind() != "identifier";
        for name in names {
            let typed = field(node, &["type"]).or_else(|| kotlin_type(node, name));
            let given = Given { typed, value: field(node, &["value", "right"]) };
            if !self.is_name(name) {
                self.pattern(name, DeclarationKind::Parameter, function.into(), None);
            } else if node.kind() != "self_parameter" {
                self.declare(node, name, DeclarationKind::Parameter, function.into(), given);
            }
            if is_field {
                self.own_field(node, name, given);
            }
        }
    }

    /// A field that a method gives to its own class.
    fn own_field(&mut self, whole: Node<'_>, name: Node<'_>, given: Given<'_>) {
        let declarations = &self.found.declarations;
        let is_class = |index: &&u32| declarations[**index as usize].kind == DeclarationKind::Class;
        let Some(&class) = self.open_declarations.iter().rev().find(is_class) else { return };
        let scope = self.member_scope(declarations[class as usize].bytes);
        self.declare(whole, name, DeclarationKind::Field, scope, given);
        self.found.declarations.last_mut().into_iter().for_each(|field| field.parent = Some(class));
    }

    fn class_field(&mut self, node: Node<'a>) {
        let Some(class) = self.open_class() else { return };
        let value = field(node, &["value"]);
        let given = Given { typed: field(node, &["type"]), value };
        let mut names: Vec<_> = node.children_by_field_name("name", &mut node.walk()).collect();
        names.extend(field(node, &["property"]));
        if names.is_empty() {
            // Go's embedded struct lends its methods, as a base class does.
            given.typed.into_iter().for_each(|base| self.base(base));
        }
        let kind =
            if value.is_some_and(names::is_function) { DeclarationKind::Function } else { DeclarationKind::Field };
        names.into_iter().for_each(|name| self.declare(node, name, kind, self.member_scope(class), given));
    }

    /// Whether the node's parent is the object literal that a variable at the top of the file holds.
    fn is_in_variables_object(&self) -> bool {
        let variable = self.open_declaration().filter(|open| open.kind == DeclarationKind::Variable);
        let start = variable.and_then(|variable| variable.value).map(|value| value.bytes.start as usize);
        self.ancestors.last().is_some_and(|object| Some(object.start_byte()) == start)
    }

    fn object_member(&mut self, pair: Node<'a>) {
        let Some((name, value)) = names::bound(pair).filter(|(name, _)| self.is_name(*name)) else { return };
        if self.language != Language::Python && self.is_in_variables_object() {
            let kind = if names::is_function(value) { DeclarationKind::Function } else { DeclarationKind::Field };
            self.declare(pair, name, kind, Span::default(), Given { typed: None, value: Some(value) });
        }
    }

    fn variables(&mut self, node: Node<'a>) {
        let (pattern, given) = match (node.kind(), self.language) {
            ("as_pattern", _) => (last_named(node), Given { typed: None, value: node.named_child(0) }),
            (_, Language::Kotlin) => kotlin_property(node),
            _ => {
                let in_parent = || self.ancestors.last().and_then(|parent| field(*parent, &["type"]));
                let typed = field(node, &["type"]).or_else(|| in_parent().filter(|_| self.language.has_bare_members()));
                let value = field(node, &["value", "right"]).or_else(|| Some(names::bound(node)?.1));
                (field(node, &["name", "left", "pattern"]), Given { typed, value })
            }
        };
        let Some(pattern) = pattern else { return };
        if self.language.meaning_of(pattern).1 == Facet::Member {
            let is_own = pattern.named_child(0).is_some_and(|object| matches!(self.text_of(object), "self" | "this"));
            let name = last_named(pattern).filter(|_| is_own && self.language.declares_fields_by_assigning());
            return name.into_iter().for_each(|name| self.own_field(node, name, given));
        }
        let mut imports = self.import_reader();
        if node.kind() == "assignment_expression" || given.value.is_some_and(|value| imports.required(pattern, value)) {
            return;
        }
        let (kind, scope) = match (self.open_class(), self.block()) {
            (Some(class), _) => (DeclarationKind::Field, self.member_scope(class)),
            (None, Span::EVERYWHERE) => (DeclarationKind::Variable, Span::EVERYWHERE),
            (None, block) => (DeclarationKind::Local, block),
        };
        if self.is_name(pattern) {
            let kind = if given.value.is_some_and(names::is_function) { DeclarationKind::Function } else { kind };
            self.declare(node, pattern, kind, scope, given);
        } else {
            self.pattern(pattern, DeclarationKind::Local, scope, given.value);
        }
    }

    fn iteration(&mut self, node: Node<'a>) {
        let (pattern, collection) = match self.language {
            Language::Kotlin => (node.named_child(0), node.named_child(1)),
            _ => (field(node, &["left", "pattern", "name", "parameter"]), field(node, &["right", "value"])),
        };
        let scope = match node.kind() {
            "for_in_clause" => self.ancestors.last().map_or(Span::default(), |all| Span::from(*all)),
            _ if self.language == Language::Python => self.block(),
            _ => node.into(),
        };
        pattern.into_iter().for_each(|pattern| self.pattern(pattern, DeclarationKind::Local, scope, collection));
    }

    /// Each name gets the whole value. Since a collection or a result counts as what it holds, that is mostly right.
    fn pattern(&mut self, pattern: Node<'a>, kind: DeclarationKind, scope: Span, value: Option<Node<'a>>) {
        let mut parts = vec![(pattern, value)];
        while let Some((part, value)) = parts.pop() {
            if self.is_name(part) {
                let is_constant = self.language == Language::Rust && self.text_of(part).starts_with(char::is_uppercase);
                if !is_constant {
                    self.declare(part, part, kind, scope, Given { typed: None, value });
                }
            } else if part.kind().contains("pattern")
                || part.kind().ends_with("_list")
                || self.language == Language::Kotlin
            {
                let variant = field(part, &["type"]).filter(|it| !matches!(self.text_of(*it), "Some" | "Ok"));
                let takes_parts = matches!(part.kind(), "object_pattern" | "struct_pattern");
                let value = variant.or(value).filter(|_| !takes_parts);
                let others = ["type", "key", "right", "condition"].map(|name| part.child_by_field_name(name));
                let inner = named_children(part).into_iter().rev().filter(|child| !others.contains(&Some(*child)));
                parts.extend(inner.filter(|child| child.kind() != "user_type").map(|child| (child, value)));
            }
        }
    }

    /// Gives each decorator to the declaration that follows it. Grammars differ on whether it is a part of that.
    pub(super) fn attach_decorators(&mut self, decorators: &[Expression]) {
        let can_have_one = |it: &Declaration| !matches!(it.kind, DeclarationKind::Local | DeclarationKind::Parameter);
        let mut declarations = (0..).zip(&mut self.found.declarations).filter(|(_, it)| can_have_one(it)).peekable();
        for &expression in decorators {
            while declarations.next_if(|(_, it)| it.name.start < expression.bytes.end).is_some() {}
            let Some((to, declaration)) = declarations.peek_mut() else { return };
            declaration.bytes.start = declaration.bytes.start.min(expression.bytes.start);
            self.found.decorators.push(Attached { to: *to, expression });
        }
    }
}

/// Kotlin's grammar names few fields, so a type is known by standing after the name.
fn kotlin_type<'t>(node: Node<'t>, name: Node<'_>) -> Option<Node<'t>> {
    let is_type = |child: &Node<'_>| matches!(child.kind(), "user_type" | "nullable_type");
    named_children(node).into_iter().find(|child| is_type(child) && child.start_byte() > name.start_byte())
}

fn kotlin_property(node: Node<'_>) -> (Option<Node<'_>>, Given<'_>) {
    let Some(variable) = names::kotlin_variable(node) else { return (None, Given::default()) };
    let typed = variable.named_child(0).and_then(|name| kotlin_type(variable, name));
    (variable.named_child(0), Given { typed, value: names::bound(node).map(|(_, value)| value) })
}
