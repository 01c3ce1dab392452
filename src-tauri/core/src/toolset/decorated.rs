//! Tools that a decorator, an annotation or an attribute marks.

use super::record::Record;
use super::vocabulary::{Part, is_tool_name, squeezed};
use super::{Tool, ToolStyle, Vocabulary, classes};
use crate::snapshot::index::{Id, Index};
use crate::snapshot::syntax::facts::{DeclarationKind, Expression, Span};
use crate::snapshot::syntax::{Language, Parsed};

pub(super) fn tools(index: &Index, file: u32, vocabulary: &Vocabulary) -> Vec<Tool> {
    let (parsed, mut tools) = (index.parsed(file), Vec::new());
    for decorator in &parsed.structure.decorators {
        if !vocabulary.marks_tool(path_of(parsed, decorator.expression)) {
            continue;
        }
        let id = Id { file, index: decorator.to };
        let given = given_name(index, file, decorator.expression);
        match index.declaration(id).kind {
            DeclarationKind::Function => {
                let mut tool = Tool::declared(index, given.unwrap_or(index.name(id)), ToolStyle::Decorator, id);
                // `@server.tool` takes the function as it is there, without the decorators above.
                if index.file(file).language == Language::Python && path_of(parsed, decorator.expression).contains('.')
                {
                    tool.bodies[0].bytes.start = decorator.expression.bytes.start;
                }
                tools.push(tool);
            }
            DeclarationKind::Class => {
                let name = given.or_else(|| classes::given_name(index, id));
                if name.is_some() || classes::has_run_method(index, id) {
                    tools.push(Tool::declared(index, name.unwrap_or(index.name(id)), ToolStyle::Decorator, id));
                    continue;
                }
                // A derived tool runs the method that is named after its struct. Any other class offers all of its own.
                let methods = classes::public_methods(index, id, ToolStyle::Decorator);
                let (namesake, others): (Vec<_>, _) =
                    methods.partition(|it| squeezed(&it.name) == squeezed(index.name(id)));
                tools.extend(if namesake.is_empty() { others } else { namesake });
            }
            _ => {}
        }
    }
    tools
}

/// The decorator without its sign and its arguments.
pub(super) fn path_of(parsed: &Parsed, decorator: Expression) -> &str {
    let head = decorator.head.and_then(|head| parsed.mention_at(head));
    head.map_or("", |head| parsed.text(Span { end: head.name.end, ..decorator.bytes }).trim_start_matches('@'))
}

fn given_name(index: &Index, file: u32, decorator: Expression) -> Option<&str> {
    let parsed = index.parsed(file);
    // Its named arguments, or an object that is its last argument.
    let own = Record::all_in(parsed, decorator.bytes).into_iter().find(|it| {
        it.bytes.end + 1 >= decorator.bytes.end && !parsed.text(it.bytes).starts_with('(')
            || it.bytes.end == decorator.bytes.end
    });
    if let Some(name) = own.and_then(|record| record.get(Part::Name)) {
        return index.text_of(file, name.expression()).filter(|name| is_tool_name(name));
    }
    // The first argument is the name in some frameworks, and the description in others.
    let quoted = parsed
        .strings_in(decorator.bytes)
        .next()
        .filter(|it| parsed.text(Span { end: it.start, ..decorator.bytes }).ends_with('('));
    let named = || parsed.call_of(decorator.head?)?.arguments.first().copied();
    let first = quoted.map(|bytes| Expression { bytes, head: None }).or_else(named)?;
    let is_identifier =
        |text: &&str| !text.contains(' ') && (text.contains('_') || text.starts_with(char::is_lowercase));
    index.text_of(file, first).filter(|text| is_tool_name(text)).filter(is_identifier)
}
