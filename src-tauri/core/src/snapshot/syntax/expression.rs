//! Reading an expression as the name that gives it its value.

use tree_sitter::Node;

use super::facet::Facet;
use super::facts::Expression;
use super::language::{Language, Role};
use super::names::field;

pub(super) fn expression(language: Language, node: Node<'_>) -> Expression {
    Expression { bytes: node.into(), head: head(language, node).map(|name| name.start_byte() as u32) }
}

pub(super) fn last_named(node: Node<'_>) -> Option<Node<'_>> {
    node.named_child((node.named_child_count() as u32).checked_sub(1)?)
}

pub(super) fn named_children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

/// See [`Expression::head`].
pub(super) fn head(language: Language, mut node: Node<'_>) -> Option<Node<'_>> {
    loop {
        node = match language.meaning_of(node) {
            (_, Facet::Name) => return Some(node),
            (_, Facet::Member) => last_named(node)?,
            (_, Facet::Wrapper) => field(node, &["value"]).or_else(|| node.named_child(0))?,
            (Role::Call, _) | (_, Facet::Construction | Facet::Decorator) => callee(node)?,
            _ if is_fallback(node) => last_named(node)?,
            _ => return None,
        };
    }
}

pub(super) fn callee(call: Node<'_>) -> Option<Node<'_>> {
    field(call, &["function", "constructor", "macro", "name", "type"]).or_else(|| call.named_child(0))
}

/// In `given or Default()`, the second part tells what the value is.
fn is_fallback(node: Node<'_>) -> bool {
    matches!(node.kind(), "boolean_operator" | "binary_expression")
        && field(node, &["operator"]).is_some_and(|operator| matches!(operator.kind(), "or" | "||" | "??"))
}

/// The arguments that have no name.
pub(super) fn arguments(language: Language, call: Node<'_>) -> Box<[Expression]> {
    let list = field(call, &["arguments"]).or_else(|| last_named(call).filter(|it| it.kind() == "value_arguments"));
    let unnamed =
        list.map(named_children).unwrap_or_default().into_iter().filter_map(|argument| match argument.kind() {
            "keyword_argument" => None,
            "argument" | "value_argument" => last_named(argument).filter(|_| argument.named_child_count() == 1),
            _ => Some(argument),
        });
    unnamed.map(|argument| expression(language, argument)).collect()
}
