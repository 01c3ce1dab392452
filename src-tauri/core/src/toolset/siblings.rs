//! Learning a project's own way of declaring tools from one that the reviewer points at.

use super::decorated::path_of;
use super::record::{bindings_around, key_of};
use super::vocabulary::is_tool_name;
use super::{Tool, ToolStyle, Vocabulary, bodies, classes, listed};
use crate::snapshot::Snapshot;
use crate::snapshot::index::{EdgeKind, Extent, Id, Index, literal_text};
use crate::snapshot::syntax::facts::{Branch, DeclarationKind, Span};
use crate::snapshot::syntax::{Parsed, line_bytes, subwords};

/// A tool that the reviewer has added.
pub(crate) struct Example<'a> {
    pub name: &'a str,
    pub file: &'a str,
    pub line: u32,
    pub with_siblings: bool,
}

/// The words that the examples teach, and the tools that need no words to be found.
pub(super) fn learn(snapshot: &Snapshot, index: &Index, examples: &[Example<'_>]) -> (Vocabulary, Vec<Tool>) {
    let (mut vocabulary, mut tools) = (Vocabulary::default(), Vec::new());
    for example in examples {
        let Ok(parsed) = snapshot.parsed(example.file) else { continue };
        let line = Span::from(&line_bytes(&parsed.code.text, example.line));
        if line.len() == 0 {
            continue;
        }
        let (own, siblings) = match index.file_at(example.file) {
            Some(file) => in_code(index, example, Extent { file, bytes: line }, &mut vocabulary),
            None => (
                Tool::in_file(example.name, ToolStyle::Added, example.file, &parsed, line, line.start),
                under_same_key(example, &parsed, line),
            ),
        };
        tools.push(own);
        tools.extend(siblings.into_iter().filter(|_| example.with_siblings));
    }
    (vocabulary, tools)
}

fn in_code(index: &Index, example: &Example<'_>, line: Extent, vocabulary: &mut Vocabulary) -> (Tool, Vec<Tool>) {
    let mut unused = Vocabulary::default();
    let vocabulary = if example.with_siblings { vocabulary } else { &mut unused };
    let parsed = index.parsed(line.file);
    if let Some(id) = index.declared_near(line.file, example.line, example.name) {
        return (Tool::declared(index, example.name, ToolStyle::Added, id), like_declaration(index, id, vocabulary));
    }
    let own = |bytes, has_code: bool| {
        let extent = Extent { bytes, ..line };
        Tool {
            bodies: Vec::from_iter(has_code.then_some(extent)),
            ..Tool::at(index, example.name, ToolStyle::Added, extent)
        }
    };
    if let Some(case) =
        parsed.structure.branches.iter().find(|it| it.is_arm() && line.bytes.contains(it.condition.start))
    {
        return (own(Span { end: case.otherwise, ..case.bytes }, true), other_cases(index, line.file, case));
    }
    let call = parsed.calls_in(line.bytes).first().or_else(|| parsed.structure.call_at(line.bytes.end as usize - 1));
    if let Some((call, head)) = call.and_then(|call| Some((call, parsed.mention_at(call.head?)?))) {
        vocabulary.callees.push(parsed.text(head.name).to_owned());
        return (own(Span::from(&call.bytes), true), Vec::new());
    }
    (own(line.bytes, false), under_same_key(example, parsed, line.bytes))
}

/// By its decorator or its base, or else by the company that it keeps.
fn like_declaration(index: &Index, id: Id, vocabulary: &mut Vocabulary) -> Vec<Tool> {
    let (parsed, declaration) = (index.parsed(id.file), index.declaration(id));
    let is_of_language =
        |name: &&str| matches!(*name, "staticmethod" | "classmethod" | "Override" | "derive" | "dataclass");
    let mut decorators = parsed.decorators(id.index).filter_map(|it| path_of(parsed, it).rsplit(['.', ':']).next());
    if let Some(decorator) =
        decorators.find(|name| !is_of_language(name)).filter(|_| declaration.kind != DeclarationKind::Variant)
    {
        vocabulary.decorators.push(decorator.to_owned());
        return Vec::new();
    }
    match (declaration.kind, index.owner(id)) {
        (DeclarationKind::Variant, Some(class)) => listed::variants(index, class, ToolStyle::Added),
        (DeclarationKind::Class, _) => {
            vocabulary.bases.extend(classes::base_names(index, id).first().map(|&base| base.to_owned()));
            let heirs = index.bases_and_interfaces(id).into_iter().flat_map(|base| index.heirs(base));
            let concrete =
                heirs.filter(|&heir| index.heirs(heir).next().is_none() && !index.is_aside(index.spot(heir)));
            let tool = |heir| {
                Tool::declared(
                    index,
                    classes::given_name(index, heir).unwrap_or(index.name(heir)),
                    ToolStyle::Added,
                    heir,
                )
            };
            concrete.map(tool).collect()
        }
        (_, class) => in_same_collection(index, id).unwrap_or_else(|| match class {
            Some(class) => {
                with_same_prefix(index.name(id), classes::public_methods(index, class, ToolStyle::Added).collect())
            }
            None => {
                let beside = parsed
                    .declarations()
                    .filter(|(_, it)| it.kind == DeclarationKind::Function && it.parent == declaration.parent);
                let public = beside.map(|(index, _)| Id { index, ..id }).filter(|&it| !index.name(it).starts_with('_'));
                with_same_prefix(
                    index.name(id),
                    public.map(|it| Tool::declared(index, index.name(it), ToolStyle::Added, it)).collect(),
                )
            }
        }),
    }
}

/// If others begin as `cmd_run` does, only those are its siblings.
fn with_same_prefix(name: &str, mut tools: Vec<Tool>) -> Vec<Tool> {
    const FEWEST: usize = 3;
    let first_word = |name: &str| subwords(name).next().map(str::to_owned);
    if tools.iter().filter(|tool| first_word(&tool.name) == first_word(name)).count() >= FEWEST {
        tools.retain(|tool| first_word(&tool.name) == first_word(name));
    }
    tools
}

fn in_same_collection(index: &Index, function: Id) -> Option<Vec<Tool>> {
    let mut references =
        index.edges_to(function).filter(|edge| edge.kind == EdgeKind::Reference && !index.is_aside(edge.from));
    references.find_map(|edge| {
        let parsed = index.parsed(edge.from.file);
        let at = Span { start: edge.from.offset, end: edge.from.offset + 1 };
        let collection = bindings_around(parsed, at).find(|it| parsed.text(&it.value).starts_with(['[', '{']))?;
        let tools = listed::in_collection(
            index,
            Extent { file: edge.from.file, bytes: Span::from(&collection.value) },
            ToolStyle::Added,
        );
        (tools.len() > 1).then_some(tools)
    })
}

/// The cases of the same function that compare in the same way.
fn other_cases(index: &Index, file: u32, example: &Branch) -> Vec<Tool> {
    let parsed = index.parsed(file);
    let start_of = |branch: &Branch| Extent { file, bytes: branch.bytes }.start();
    let subject = |branch: &Branch| parsed.text(branch.condition).split_once("==").map(|(subject, _)| subject.trim());
    let is_alike = |other: &&Branch| {
        other.kind == example.kind
            && subject(other) == subject(example)
            && index.around(start_of(other)) == index.around(start_of(example))
    };
    let tools = parsed.structure.branches.iter().filter(is_alike).filter_map(|case| {
        let name = bodies::compared_names(index, file, case).pop().filter(|name| is_tool_name(name))?;
        let extent = Extent { file, bytes: Span { end: case.otherwise, ..case.bytes } };
        Some(Tool { bodies: vec![extent], ..Tool::at(index, name, ToolStyle::Added, extent) })
    });
    tools.collect()
}

/// Where the name is a key, the keys beside it. Where it is a value, the other values of that key.
fn under_same_key(example: &Example<'_>, parsed: &Parsed, line: Span) -> Vec<Tool> {
    let Some(own) = parsed.bindings_in(line).first() else { return Vec::new() };
    let is_key = key_of(parsed, own) == example.name;
    let column = |start: usize| start - line_bytes(&parsed.code.text, parsed.line_at(start as u32)).start;
    let tools = parsed.structure.bindings.iter().filter_map(|other| {
        let name = match is_key {
            true => Some(key_of(parsed, other)).filter(|_| other.holder == own.holder),
            false => literal_text(parsed, other.expression()).filter(|_| {
                key_of(parsed, other) == key_of(parsed, own) && column(other.name.start) == column(own.name.start)
            }),
        };
        let bytes = Span::from(&(other.name.start..other.value.end));
        Some(Tool::in_file(
            name.filter(|name| is_tool_name(name))?,
            ToolStyle::Added,
            example.file,
            parsed,
            bytes,
            bytes.start,
        ))
    });
    tools.collect()
}
