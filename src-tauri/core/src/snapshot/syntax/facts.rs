//! What a file says about names: where it declares, imports and mentions them.

use std::ops::Range;

/// Bytes of a file. It is half the size of a `Range`, which counts when every name of a commit has one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const EVERYWHERE: Self = Self { start: 0, end: u32::MAX };

    pub fn contains(self, offset: u32) -> bool {
        self.start <= offset && offset < self.end
    }

    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn len(self) -> u32 {
        self.end.saturating_sub(self.start)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<&Range<usize>> for Span {
    fn from(range: &Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

impl From<tree_sitter::Node<'_>> for Span {
    fn from(node: tree_sitter::Node<'_>) -> Self {
        Self::from(&node.byte_range())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Expression {
    pub bytes: Span,
    /// Where the name starts that gives it its value: `c` in `await a.b().c(d)`. A literal has none.
    pub head: Option<u32>,
}

/// A name where it is written.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mention {
    pub name: Span,
    pub receiver: Receiver,
    pub usage: Usage,
}

/// What stands before the dot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Receiver {
    None,
    /// An expression, by its head.
    Named(u32),
    /// An expression with no head, such as a string.
    Unnamed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Read,
    Called,
    /// Something follows its dot.
    Receiver,
    /// A key, or the name of an argument. It refers to nothing in scope.
    Label,
    Declared,
    /// In an import or an export.
    Listed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeclarationKind {
    Function,
    /// Also a struct, interface, trait or enum.
    Class,
    /// Rust's `impl` block. Its name is that of its type.
    Implementation,
    Module,
    /// At the top of a file.
    Variable,
    /// A variable in a function or block.
    Local,
    Parameter,
    Field,
    Variant,
}

#[derive(Debug, Clone)]
pub(crate) struct Declaration {
    pub name: Span,
    pub kind: DeclarationKind,
    /// All of it, with its decorators.
    pub bytes: Span,
    /// Where its bare name means it. Empty for a member that needs `self` or the like.
    pub scope: Span,
    /// The declaration around it, by its place in the file's list.
    pub parent: Option<u32>,
    /// Its type, or a function's return type.
    pub typed: Option<Span>,
    /// A Go method has its receiver's type here.
    pub value: Option<Expression>,
}

/// A base class, an implemented interface or a decorator.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Attached {
    /// A declaration, by its place in the file's list.
    pub to: u32,
    pub expression: Expression,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Import {
    /// What the file calls it. `None` if it brings in every name of the module.
    pub local: Option<Box<str>>,
    /// The module as it is written. In Rust, the first part of the path.
    pub module: Box<str>,
    /// The way from the module to the thing.
    pub members: Vec<Box<str>>,
    /// The function that it stands in, or the whole file.
    pub scope: Span,
}

/// Code whose running depends on something.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Branch {
    pub kind: BranchKind,
    pub condition: Span,
    pub bytes: Span,
    /// Where its `else` starts. With none, its end.
    pub otherwise: u32,
    /// Its first arm stands before its condition, as in Python's `a if b else c`.
    pub is_inverted: bool,
}

impl Branch {
    /// What runs if the condition holds.
    pub fn first_arm(&self) -> Span {
        match self.is_inverted {
            true => Span { end: self.condition.start, ..self.bytes },
            false => Span { start: self.condition.end, end: self.otherwise },
        }
    }

    pub fn other_arms(&self) -> Span {
        Span { start: self.otherwise, ..self.bytes }
    }

    /// An arm of an `if` or a `switch`.
    pub fn is_arm(&self) -> bool {
        matches!(self.kind, BranchKind::If | BranchKind::Case)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BranchKind {
    If,
    Switch,
    Case,
    /// The second part of `a and b`, or of `a or b`.
    ShortCircuit,
    Loop,
    /// An `except` or `catch`. It has no condition.
    Handler,
}
