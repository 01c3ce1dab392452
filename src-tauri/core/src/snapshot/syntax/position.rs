//! What stands at a place in a file.

use std::ops::Range;

use super::structure::{Call, Structure};
use super::{Symbol, SymbolKind};
use crate::scorecard::Lines;
use crate::snapshot::Text;

/// How many earlier calls or strings are tried as the one around a place. It keeps each look-up cheap.
const LOOK_BACK: usize = 24;
/// A longer statement is cited by its first lines.
const LONGEST_STATEMENT: u32 = 12;

/// Where a line lies in the text, without its line end. Empty for a line that does not exist.
pub(crate) fn line_bytes(text: &Text, number: u32) -> Range<usize> {
    text.line(number).map_or(0..0, |line| {
        let start = line.as_ptr().addr() - text.as_str().as_ptr().addr();
        start..start + line.len()
    })
}

/// The innermost function, class or key that holds a line.
pub(crate) fn enclosing(symbols: &[Symbol], line: u32) -> Option<&Symbol> {
    let begun = &symbols[..symbols.partition_point(|symbol| symbol.lines.first <= line)];
    begun.iter().rev().find(|symbol| symbol.kind != SymbolKind::Variable && symbol.lines.contains(line))
}

fn innermost<T>(items: &[T], offset: usize, bytes: impl Fn(&T) -> &Range<usize>) -> Option<&T> {
    let begun = &items[..items.partition_point(|item| bytes(item).start <= offset)];
    begun.iter().rev().take(LOOK_BACK).find(|item| bytes(item).contains(&offset))
}

impl Structure {
    pub fn is_remark(&self, offset: usize) -> bool {
        innermost(&self.remarks, offset, |bytes| bytes).is_some()
    }

    pub fn string_at(&self, offset: usize) -> Option<&Range<usize>> {
        innermost(&self.strings, offset, |bytes| bytes)
    }

    pub fn call_at(&self, offset: usize) -> Option<&Call> {
        innermost(&self.calls, offset, |call| &call.bytes)
    }

    /// Whether an import stands on the line with these bytes.
    pub fn is_import(&self, line: &Range<usize>) -> bool {
        self.imports.iter().any(|import| import.start <= line.end && line.start < import.end)
    }

    pub fn defines(&self, line: u32) -> Option<&Symbol> {
        let from = &self.symbols[self.symbols.partition_point(|symbol| symbol.line < line)..];
        from.first()
            .filter(|symbol| symbol.line == line && !matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Key))
    }

    /// The lines worth citing for a place: the calls and values that begin on its line, and the call that a
    /// string there belongs to.
    pub fn statement_at(&self, text: &Text, offset: usize) -> Lines {
        let line = text.line_at(offset);
        let bytes = line_bytes(text, line);
        let calls = self.calls[self.calls.partition_point(|call| call.bytes.start < bytes.start)..].iter();
        let values = self.bindings[self.bindings.partition_point(|binding| binding.name.start < bytes.start)..].iter();
        let ends = (calls.take_while(|call| call.bytes.start < bytes.end).map(|call| call.bytes.end))
            .chain(values.take_while(|binding| binding.name.start < bytes.end).map(|binding| binding.value.end));
        let last_line = |end: usize| text.line_at(end.saturating_sub(1));
        let mut lines = Lines { first: line, last: ends.max().map_or(line, last_line).max(line) };

        if let Some(call) = self.string_at(offset).and_then(|_| self.call_at(offset)) {
            let first = text.line_at(call.bytes.start);
            if line - first <= 2 {
                lines = Lines { first, last: lines.last.max(last_line(call.bytes.end)) };
            }
        }
        if lines.last == line && text.as_str()[bytes].trim_end().ends_with([':', '{']) {
            lines.last = (line + 1).min(text.line_count());
        }
        Lines { last: lines.last.min(line + LONGEST_STATEMENT - 1), ..lines }
    }
}
