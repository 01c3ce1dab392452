//! The part of the walk that finds where names are mentioned: in calls, conditions, imports and anywhere else.

use tree_sitter::Node;

use super::expression::{arguments, callee, expression, head};
use super::facet::Facet;
use super::facts::{Branch, BranchKind, Expression, Mention, Receiver, Span, Usage};
use super::imports::ImportReader;
use super::language::{BindingKind, Language, Role};
use super::names::field;
use super::structure::{Binding, Call};
use super::walk::Walk;

impl<'a> Walk<'a> {
    pub(super) fn find_mentions(&mut self, node: Node<'a>, role: Role, facet: Facet) {
        match (role, facet) {
            (_, Facet::Name) => self.mention(node),
            (Role::Call, _) | (_, Facet::Construction) => self.call(node),
            (Role::Import, _) | (_, Facet::Export) => {
                let language = self.language;
                self.import_reader().statement(language, node);
            }
            (Role::Loop, _) => self.branch(node, BranchKind::Loop),
            (_, Facet::Iteration) if node.kind() == "catch_clause" => self.branch(node, BranchKind::Handler),
            (_, Facet::Decorator) => {
                let is_on_parameter = self.ancestors.iter().rev().take(2).any(|it| it.kind().contains("parameter"));
                self.decorators.extend((!is_on_parameter).then(|| expression(self.language, node)));
            }
            (_, Facet::Branch(kind)) => self.branch(node, kind),
            (_, Facet::Tokens) => self.tokens(node),
            _ => {}
        }
    }

    pub(super) fn import_reader(&mut self) -> ImportReader<'_> {
        ImportReader { source: self.text.as_str(), scope: self.block(), found: &mut self.found.imported }
    }

    fn mention(&mut self, node: Node<'a>) {
        let mut around = self.ancestors.iter().rev().copied().skip_while(|it| it.kind() == "generic_name");
        let Some(parent) = around.next() else { return };
        let receiver = match self.language.meaning_of(parent) {
            (_, Facet::Member) if parent.kind() == "member_binding_expression" => Receiver::Unnamed,
            (_, Facet::Member) => self.receiver(parent.named_child(0), node),
            (Role::Call, _) if self.language == Language::Java => self.receiver(field(parent, &["object"]), node),
            (_, Facet::Tokens) => self.receiver_among_tokens(node),
            _ => Receiver::None,
        };
        let usage = if parent.kind() == "export_specifier" { Usage::Listed } else { Usage::Read };
        self.found.mentions.push(Mention { name: node.into(), receiver, usage });
    }

    fn receiver(&self, object: Option<Node<'_>>, name: Node<'_>) -> Receiver {
        let Some(object) = object.filter(|object| object.end_byte() <= name.start_byte()) else {
            return Receiver::None;
        };
        head(self.language, object).map_or(Receiver::Unnamed, |head| Receiver::Named(head.start_byte() as u32))
    }

    fn receiver_among_tokens(&self, name: Node<'_>) -> Receiver {
        let before = self.text.as_str().get(..name.start_byte()).unwrap_or_default();
        let Some(object) = before.strip_suffix("::").or_else(|| before.strip_suffix('.')) else {
            return Receiver::None;
        };
        let previous = self.found.mentions.last().filter(|it| it.name.end as usize == object.trim_end().len());
        previous.map_or(Receiver::Unnamed, |it| Receiver::Named(it.name.start))
    }

    fn call(&mut self, node: Node<'a>) {
        let Some(named) = callee(node) else { return };
        self.found.calls.push(Call {
            callee: field(node, &["object"]).unwrap_or(named).start_byte()..named.end_byte(),
            bytes: node.byte_range(),
            head: head(self.language, named).map(|name| name.start_byte() as u32),
            arguments: arguments(self.language, node),
        });
    }

    fn branch(&mut self, node: Node<'a>, kind: BranchKind) {
        let bytes = Span::from(node);
        let is_inverted = self.language == Language::Python && node.kind() == "conditional_expression";
        let mut otherwise = field(node, &["alternative"]).map_or(bytes.end, |it| it.start_byte() as u32);
        let condition = match kind {
            BranchKind::Case if node.kind().contains("default") => node.child(0).map(Span::from),
            BranchKind::Handler => Some(Span { end: bytes.start, ..bytes }),
            BranchKind::Loop => field(node, &["condition", "right", "value"])
                .or(node.named_child(0).filter(|it| Some(*it) != field(node, &["body"])))
                .map(Span::from),
            BranchKind::ShortCircuit => {
                let first = field(node, &["left"]).map(Span::from);
                match field(node, &["operator"]).map(|operator| operator.kind()) {
                    Some("and" | "&&") => {}
                    Some("or" | "||") => otherwise = first.map_or(otherwise, |first| first.end),
                    _ => return,
                }
                first
            }
            _ => field(node, &["condition", "pattern", "subject", "value"])
                .or_else(|| node.named_child(u32::from(is_inverted)))
                .map(Span::from),
        };
        let Some(condition) = condition else { return };
        let otherwise = if is_inverted { condition.end } else { otherwise };
        self.found.branches.push(Branch { kind, condition, bytes, otherwise, is_inverted });
    }

    /// Reads `f(a)` and `A { b }` as calls, and `"key": value` or `key = value` as a named argument.
    fn tokens(&mut self, tree: Node<'a>) {
        let tokens: Vec<_> = tree.children(&mut tree.walk()).collect();
        for item in items(&tokens) {
            if let [name, sign, value @ ..] = item
                && matches!(sign.kind(), ":" | "=")
                && let Some(Expression { bytes, head }) = token_expression(value)
            {
                let (name, value) = (name.byte_range(), bytes.range());
                self.found.bindings.push(Binding {
                    kind: BindingKind::Argument,
                    name,
                    value,
                    head,
                    holder: tree.into(),
                });
            }
            for pair in item.windows(2).filter(|pair| pair[0].kind() == "identifier") {
                let is_struct =
                    self.text_of(pair[0]).starts_with(char::is_uppercase) && self.text_of(pair[1]).starts_with('{');
                if is_struct || self.text_of(pair[1]).starts_with('(') {
                    let inner: Vec<_> = pair[1].children(&mut pair[1].walk()).collect();
                    self.found.calls.push(Call {
                        callee: pair[0].byte_range(),
                        bytes: pair[0].start_byte()..pair[1].end_byte(),
                        head: Some(pair[0].start_byte() as u32),
                        arguments: items(&inner).filter_map(token_expression).collect(),
                    });
                }
            }
        }
    }

    /// Says of each mention what it does, which only the nodes around it could tell.
    pub(super) fn settle_usages(&mut self) {
        let found = &mut self.found;
        let receivers: Vec<_> = (found.mentions.iter())
            .filter_map(|mention| if let Receiver::Named(head) = mention.receiver { Some(head) } else { None })
            .collect();
        let mut mark = |start: u32, usage: Usage| {
            if let Ok(at) = found.mentions.binary_search_by_key(&start, |mention| mention.name.start) {
                found.mentions[at].usage = usage;
            }
        };
        receivers.into_iter().for_each(|head| mark(head, Usage::Receiver));
        let decorators = found.decorators.iter().map(|decorator| decorator.expression.head);
        found.calls.iter().map(|call| call.head).chain(decorators).flatten().for_each(|head| mark(head, Usage::Called));
        for binding in found
            .bindings
            .iter()
            .filter(|binding| binding.kind == BindingKind::Argument && binding.name != binding.value)
        {
            mark(binding.name.start as u32, Usage::Label);
        }
        found.declarations.iter().for_each(|declaration| mark(declaration.name.start, Usage::Declared));
        for import in found.imports.iter().map(Span::from) {
            let from = found.mentions.partition_point(|mention| mention.name.start < import.start);
            let inside = found.mentions[from..].iter_mut().take_while(|mention| import.covers(mention.name));
            inside.for_each(|mention| mention.usage = Usage::Listed);
        }
    }
}

/// What stands between the commas, without the brackets around it all.
fn items<'s, 't>(tokens: &'s [Node<'t>]) -> impl Iterator<Item = &'s [Node<'t>]> {
    tokens.get(1..tokens.len().saturating_sub(1)).unwrap_or_default().split(|token| token.kind() == ",")
}

fn token_expression(tokens: &[Node<'_>]) -> Option<Expression> {
    let bytes = Span::from(&(tokens.first()?.start_byte()..tokens.last()?.end_byte()));
    let head = tokens.iter().rfind(|token| token.kind() == "identifier");
    Some(Expression { bytes, head: head.map(|name| name.start_byte() as u32) })
}
