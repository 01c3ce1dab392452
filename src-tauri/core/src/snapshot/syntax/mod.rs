//! What tree-sitter knows about a file.
