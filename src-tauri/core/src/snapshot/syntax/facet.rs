//! What each kind of node has to do with names. A node's `Role` says what it is to the outline.

use super::facts::BranchKind;
use super::language::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Facet {
    None,
    Name,
    /// `a.b` or `a::b`.
    Member,
    /// It has the value of its first child, as `await a`, `a[0]` and `(a)` do for our purposes.
    Wrapper,
    /// A struct or composite literal.
    Construction,
    /// Its local names end with it.
    Block,
    /// A function with no name.
    Lambda,
    Parameters,
    /// It gives values to the names in a pattern.
    Variables,
    /// A loop over a collection, or a `catch`.
    Iteration,
    Field,
    Variant,
    /// A method that has no body.
    Signature,
    Bases,
    Decorator,
    Branch(BranchKind),
    Export,
    /// The arguments of a Rust macro or attribute, which have no syntax.
    Tokens,
}

impl Facet {
    pub fn of(language: Language, kind: &str) -> Self {
        use Language::*;
        match (language, kind) {
            _ if language.is_configuration() => Self::None,
            (Shell, "command_name") => Self::Name,
            (Shell, "if_statement") => Self::Branch(BranchKind::If),
            (Shell, _) => Self::None,

            (Python, "attribute") => Self::Member,
            (Rust | CSharp, "attribute") => Self::Decorator,
            (Python, "block") => Self::None,
            (Python, "assignment" | "named_expression" | "as_pattern") => Self::Variables,
            (Python | Kotlin, "for_statement") => Self::Iteration,
            (Go, "assignment_statement") | (Kotlin, "assignment") => Self::None,
            (Java | CSharp, "field_declaration") => Self::None,
            (Kotlin, "property_declaration") => Self::Variables,
            (Kotlin, "parameter") => Self::None,
            (_, kind) => Self::shared(kind),
        }
    }

    fn shared(kind: &str) -> Self {
        match kind {
            "identifier"
            | "property_identifier"
            | "private_property_identifier"
            | "field_identifier"
            | "type_identifier"
            | "package_identifier"
            | "shorthand_property_identifier"
            | "shorthand_property_identifier_pattern"
            | "shorthand_field_identifier"
            | "implicit_parameter"
            | "this"
            | "this_expression"
            | "super"
            | "super_expression"
            | "self"
            | "crate" => Self::Name,
            "member_expression"
            | "selector_expression"
            | "field_expression"
            | "field_access"
            | "member_access_expression"
            | "member_binding_expression"
            | "conditional_access_expression"
            | "navigation_expression"
            | "scoped_identifier"
            | "scoped_type_identifier"
            | "nested_type_identifier"
            | "qualified_type"
            | "qualified_name"
            | "method_reference"
            | "callable_reference" => Self::Member,
            "await"
            | "await_expression"
            | "try_expression"
            | "parenthesized_expression"
            | "non_null_expression"
            | "as_expression"
            | "satisfies_expression"
            | "type_assertion_expression"
            | "unary_expression"
            | "reference_expression"
            | "spread_element"
            | "subscript"
            | "subscript_expression"
            | "index_expression"
            | "element_access_expression"
            | "array_access"
            | "generic_function"
            | "generic_type"
            | "generic_name"
            | "pointer_type"
            | "user_type"
            | "constructor_invocation"
            | "literal_element"
            | "expression_list" => Self::Wrapper,
            "composite_literal" | "struct_expression" => Self::Construction,
            "block" | "statement_block" | "for_statement" | "function_body" => Self::Block,
            "lambda"
            | "arrow_function"
            | "function_expression"
            | "func_literal"
            | "closure_expression"
            | "lambda_expression"
            | "lambda_literal" => Self::Lambda,
            "parameters"
            | "formal_parameters"
            | "parameter_list"
            | "lambda_parameters"
            | "closure_parameters"
            | "inferred_parameters"
            | "function_value_parameters"
            | "class_parameters" => Self::Parameters,
            "variable_declarator"
            | "assignment_expression"
            | "short_var_declaration"
            | "var_spec"
            | "const_spec"
            | "let_declaration"
            | "let_condition"
            | "const_item"
            | "static_item"
            | "range_clause" => Self::Variables,
            "for_in_statement"
            | "for_in_clause"
            | "for_expression"
            | "enhanced_for_statement"
            | "foreach_statement"
            | "catch_clause" => Self::Iteration,
            "field_declaration"
            | "field_definition"
            | "public_field_definition"
            | "property_signature"
            | "property_declaration" => Self::Field,
            "enum_variant" | "enum_assignment" | "enum_constant" | "enum_member_declaration" => Self::Variant,
            "method_signature" => Self::Signature,
            "class_heritage"
            | "extends_clause"
            | "implements_clause"
            | "extends_type_clause"
            | "superclass"
            | "type_list"
            | "base_list"
            | "delegation_specifier" => Self::Bases,
            "decorator" | "annotation" | "marker_annotation" => Self::Decorator,
            "if_statement" | "if_expression" | "elif_clause" | "conditional_expression" | "ternary_expression" => {
                Self::Branch(BranchKind::If)
            }
            "match_statement"
            | "match_expression"
            | "switch_statement"
            | "switch_expression"
            | "expression_switch_statement"
            | "when_expression" => Self::Branch(BranchKind::Switch),
            "case_clause"
            | "switch_case"
            | "switch_default"
            | "default_case"
            | "expression_case"
            | "match_arm"
            | "when_entry"
            | "switch_rule"
            | "switch_block_statement_group"
            | "switch_section"
            | "switch_expression_arm" => Self::Branch(BranchKind::Case),
            "boolean_operator" | "binary_expression" => Self::Branch(BranchKind::ShortCircuit),
            "except_clause" | "catch_block" => Self::Branch(BranchKind::Handler),
            "export_statement" => Self::Export,
            "token_tree" => Self::Tokens,
            _ => Self::None,
        }
    }
}
