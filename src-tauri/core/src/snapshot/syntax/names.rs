//! Where each grammar keeps the name and the value of a node.

use tree_sitter::Node;

pub(crate) fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub(super) fn field<'t>(node: Node<'t>, names: &[&str]) -> Option<Node<'t>> {
    names.iter().find_map(|name| node.child_by_field_name(name))
}

pub(super) fn defined_name(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "impl_item" => field(node, &["type"]).map(|named| field(named, &["type"]).unwrap_or(named)),
        "from_instruction" => field(node, &["as"]).or_else(|| node.named_child(0)),
        "table" | "table_array_element" => node.named_child(0),
        _ => field(node, &["name"]),
    }
}

/// The name and the value, where the node gives the name a value.
pub(super) fn bound(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    if node.kind() == "shorthand_property_identifier" {
        return Some((node, node));
    }
    let named = field(node, &["name", "left", "key", "pattern", "property", "field"]);
    let name = named.or_else(|| kotlin_variable(node).unwrap_or(node).named_child(0))?;
    let value = field(node, &["value", "right", "default"]).or_else(|| {
        // C#, Kotlin and TOML give the value no field name.
        let last = node.named_child((node.named_child_count() as u32).checked_sub(1)?)?;
        let mut cursor = node.walk();
        node.children(&mut cursor).any(|child| child.kind() == "=").then_some(last)
    })?;
    Some((name, value))
}

/// The name and type in a Kotlin property, which modifiers may come before.
pub(super) fn kotlin_variable(property: Node<'_>) -> Option<Node<'_>> {
    property.named_children(&mut property.walk()).find(|child| child.kind() == "variable_declaration")
}

pub(super) fn is_function(value: Node<'_>) -> bool {
    matches!(value.kind(), "arrow_function" | "function_expression" | "generator_function" | "func_literal")
}
