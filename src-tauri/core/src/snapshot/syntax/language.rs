//! Which grammar reads a file, and what each kind of node means to us.

use std::sync::OnceLock;

use super::SymbolKind;
use super::facet::Facet;
use crate::snapshot::name_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    Python,
    JavaScript,
    TypeScript,
    Tsx,
    Go,
    Rust,
    Java,
    Kotlin,
    CSharp,
    Shell,
    Yaml,
    Json,
    Toml,
    Dockerfile,
}

/// What a file is for, going by its name. Wider than [`Language`], since text rules need no grammar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FileForm {
    Code,
    Configuration,
    Prose,
}

impl FileForm {
    pub fn of(path: &str) -> Option<Self> {
        let name = name_of(path).to_ascii_lowercase();
        let is_env_file = name.starts_with(".env") || name.ends_with(".env");
        match (Language::of(path), name.rsplit_once('.').map_or("", |(_, extension)| extension)) {
            (Some(language), _) if language.is_configuration() || is_env_file => Some(Self::Configuration),
            (Some(_), _) => Some(Self::Code),
            (_, "c" | "cc" | "cpp" | "h" | "dart" | "ex" | "lua" | "php" | "ps1" | "rb") => Some(Self::Code),
            (_, "ipynb" | "scala" | "svelte" | "swift" | "vue" | "zig") => Some(Self::Code),
            (_, "cfg" | "conf" | "ini" | "prisma" | "properties" | "sbpl" | "sql" | "tf") => Some(Self::Configuration),
            (_, "md" | "mdx" | "rst") => Some(Self::Prose),
            _ => None,
        }
    }
}

/// How a name comes by a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BindingKind {
    /// The default of a function's parameter.
    Parameter,
    /// The initial value of a field of a class.
    Field,
    /// A named argument, or a key of an object literal.
    Argument,
    Assignment,
    /// A key of a configuration file.
    Key,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    None,
    Definition(SymbolKind),
    Binding(BindingKind),
    Call,
    Import,
    Loop,
    Comment,
    String,
}

impl Language {
    pub fn of(path: &str) -> Option<Self> {
        let name = name_of(path).to_ascii_lowercase();
        Some(match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "py" | "pyi" | "pyw" | "ipy" => Self::Python,
            "js" | "jsx" | "mjs" | "cjs" => Self::JavaScript,
            "ts" | "mts" | "cts" => Self::TypeScript,
            "tsx" => Self::Tsx,
            "go" => Self::Go,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "kt" | "kts" => Self::Kotlin,
            "cs" => Self::CSharp,
            "sh" | "bash" | "zsh" | "env" => Self::Shell,
            "yml" | "yaml" => Self::Yaml,
            "json" | "jsonc" => Self::Json,
            "toml" => Self::Toml,
            "dockerfile" => Self::Dockerfile,
            "md" | "dockerignore" => return None,
            _ if name.starts_with("dockerfile") || name.starts_with("containerfile") => Self::Dockerfile,
            // An env file is a list of shell assignments.
            _ if name.starts_with(".env") => Self::Shell,
            _ => return None,
        })
    }

    pub fn is_configuration(self) -> bool {
        matches!(self, Self::Yaml | Self::Json | Self::Toml | Self::Dockerfile)
    }

    /// Whether a method can name its class's members without `this`.
    pub fn has_bare_members(self) -> bool {
        matches!(self, Self::Java | Self::Kotlin | Self::CSharp)
    }

    /// Whether a name that a module imports can be imported from that module in turn.
    pub fn hands_imports_on(self) -> bool {
        self.declares_fields_by_assigning() || self == Self::Rust
    }

    pub(super) fn declares_fields_by_assigning(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript | Self::TypeScript | Self::Tsx)
    }

    /// What ends a line of this language, and so a comment, although git sees no line end there.
    pub fn other_line_ends(self) -> &'static [char] {
        match self {
            Self::Python | Self::Java | Self::Kotlin | Self::Yaml => &['\r'],
            Self::JavaScript | Self::TypeScript | Self::Tsx => &['\r', '\u{2028}', '\u{2029}'],
            Self::CSharp => &['\r', '\u{85}', '\u{2028}', '\u{2029}'],
            Self::Go | Self::Rust | Self::Shell | Self::Json | Self::Toml | Self::Dockerfile => &[],
        }
    }

    pub(super) fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::JavaScript => tree_sitter_javascript::LANGUAGE,
            Self::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            Self::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
            Self::Go => tree_sitter_go::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::Kotlin => tree_sitter_kotlin_ng::LANGUAGE,
            Self::CSharp => tree_sitter_c_sharp::LANGUAGE,
            Self::Shell => tree_sitter_bash::LANGUAGE,
            Self::Yaml => tree_sitter_yaml::LANGUAGE,
            Self::Json => tree_sitter_json::LANGUAGE,
            Self::Toml => tree_sitter_toml_ng::LANGUAGE,
            Self::Dockerfile => tree_sitter_containerfile::LANGUAGE,
        }
        .into()
    }

    /// By the id of a node's kind, so that the walk compares no strings.
    pub(super) fn meaning_of(self, node: tree_sitter::Node<'_>) -> (Role, Facet) {
        type Table = OnceLock<Vec<(Role, Facet)>>;
        const NOTHING: (Role, Facet) = (Role::None, Facet::None);
        static TABLES: [Table; Language::Dockerfile as usize + 1] = [const { OnceLock::new() }; _];
        let table = TABLES[self as usize].get_or_init(|| {
            let grammar = self.grammar();
            let named = |id| grammar.node_kind_for_id(id).filter(|_| grammar.node_kind_is_named(id));
            (0..grammar.node_kind_count() as u16)
                .map(|id| named(id).map_or(NOTHING, |kind| (self.role(kind), Facet::of(self, kind))))
                .collect()
        });
        table.get(usize::from(node.kind_id())).copied().unwrap_or(NOTHING)
    }

    /// The grammars mostly agree on what a name means, so one table serves them all.
    fn role(self, kind: &str) -> Role {
        match kind {
            "comment" | "line_comment" | "block_comment" => Role::Comment,
            "pair" | "block_mapping_pair" | "flow_pair" | "env_pair" | "arg_pair" | "arg_instruction"
                if self.is_configuration() =>
            {
                Role::Binding(BindingKind::Key)
            }
            "table" | "table_array_element" if self == Self::Toml => Role::Definition(SymbolKind::Key),
            "from_instruction" => Role::Definition(SymbolKind::Module),
            "block_scalar" => Role::String,
            _ if self.is_configuration() => Role::None,

            "import" if self == Self::Kotlin => Role::Import,
            "property_declaration" if self == Self::Kotlin => Role::Binding(BindingKind::Assignment),
            "class_parameter" => Role::Binding(BindingKind::Field),
            "value_argument" | "attribute_argument" | "shorthand_property_identifier" => {
                Role::Binding(BindingKind::Argument)
            }

            "function_definition"
            | "function_declaration"
            | "generator_function_declaration"
            | "function_item"
            | "function_signature_item"
            | "macro_definition"
            | "local_function_statement" => Role::Definition(SymbolKind::Function),
            "method_definition"
            | "method_declaration"
            | "constructor_declaration"
            | "abstract_method_signature"
            | "method_elem" => Role::Definition(SymbolKind::Method),
            "class_definition"
            | "class_declaration"
            | "abstract_class_declaration"
            | "struct_item"
            | "impl_item"
            | "struct_declaration"
            | "object_declaration"
            | "record_declaration" => Role::Definition(SymbolKind::Class),
            "interface_declaration"
            | "type_alias_declaration"
            | "enum_declaration"
            | "type_spec"
            | "enum_item"
            | "trait_item"
            | "type_item" => Role::Definition(SymbolKind::Type),
            "mod_item" | "internal_module" | "namespace_declaration" => Role::Definition(SymbolKind::Module),

            "default_parameter"
            | "typed_default_parameter"
            | "assignment_pattern"
            | "object_assignment_pattern"
            | "required_parameter"
            | "optional_parameter" => Role::Binding(BindingKind::Parameter),
            "parameter" if self == Self::CSharp => Role::Binding(BindingKind::Parameter),
            "field_definition" | "public_field_definition" | "property_declaration" => {
                Role::Binding(BindingKind::Field)
            }
            "keyword_argument" | "pair" | "keyed_element" | "field_initializer" | "element_value_pair" => {
                Role::Binding(BindingKind::Argument)
            }
            "assignment"
            | "assignment_expression"
            | "assignment_statement"
            | "variable_declarator"
            | "variable_assignment"
            | "short_var_declaration"
            | "const_spec"
            | "var_spec"
            | "let_declaration"
            | "const_item"
            | "static_item" => Role::Binding(BindingKind::Assignment),

            "call"
            | "call_expression"
            | "new_expression"
            | "method_invocation"
            | "invocation_expression"
            | "object_creation_expression"
            | "constructor_invocation"
            | "explicit_constructor_invocation"
            | "macro_invocation"
            | "command" => Role::Call,
            "import_statement"
            | "import_from_statement"
            | "import_spec"
            | "import_declaration"
            | "use_declaration"
            | "using_directive" => Role::Import,
            "for_statement"
            | "while_statement"
            | "for_in_statement"
            | "do_statement"
            | "foreach_statement"
            | "enhanced_for_statement"
            | "loop_expression"
            | "while_expression"
            | "for_expression" => Role::Loop,
            "string"
            | "template_string"
            | "raw_string_literal"
            | "string_literal"
            | "verbatim_string_literal"
            | "interpreted_string_literal"
            | "raw_string"
            | "multiline_string_literal"
            | "heredoc_body" => Role::String,
            _ => Role::None,
        }
    }
}
