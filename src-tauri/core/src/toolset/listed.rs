//! Plain functions in a list or table of tools, and the variants of an enum of tools.

use super::record::key_of;
use super::vocabulary::{is_tool_name, snake_case, squeezed};
use super::{Tool, ToolStyle};
use crate::formats::pattern;
use crate::snapshot::index::{EdgeKind, Extent, Id, Index};
use crate::snapshot::syntax::facts::{DeclarationKind, Span, Usage};

/// A smaller enum more likely tells kinds of tool apart.
const FEWEST_VARIANTS: usize = 4;

/// `known` are the tools that are declared in other ways. A list of those adds nothing.
pub(super) fn tools(index: &Index, file: u32, known: &[Tool]) -> Vec<Tool> {
    let (parsed, mut tools) = (index.parsed(file), Vec::new());
    let names_tools = pattern!(
        r"(?-u)^(\w+_)?(tools|tool_(list|map(ping)?|registry|functions|handlers|dict|table)|",
        r"(available|agent)_functions|function_map)$"
    );
    for binding in &parsed.structure.bindings {
        let is_collection = parsed.text(&binding.value).trim_start_matches("vec!").starts_with(['[', '{']);
        if is_collection && names_tools.is_match(&snake_case(key_of(parsed, binding))) {
            let bytes = Span::from(&binding.value);
            let listed = in_collection(index, Extent { file, bytes }, ToolStyle::Registry);
            let others = parsed.mentions_in(bytes).iter().filter(|it| it.usage == Usage::Read).count();
            // A table that is mostly of others' functions is an interpreter's list of what code may call.
            let is_own = listed.len() * 4 >= others;
            tools.extend(listed.into_iter().filter(|tool| is_own && !tool.name.starts_with("register")));
        }
    }
    for (at, _) in parsed.declarations().filter(|(_, it)| it.kind == DeclarationKind::Class) {
        let class = Id { file, index: at };
        if pattern!(r"(?-u)^(BuiltIn|Builtin|Agent)?Tools?(Catalog|Kind)?$").is_match(index.name(class)) {
            let variants = variants(index, class, ToolStyle::Registry);
            let is_mirror =
                variants.iter().any(|variant| known.iter().any(|it| squeezed(&it.name) == squeezed(&variant.name)));
            let has_arguments = variants
                .iter()
                .filter_map(|it| it.holder)
                .all(|it| index.declaration(it).typed.is_some_and(|typed| parsed.text(typed).starts_with('(')));
            if variants.len() >= FEWEST_VARIANTS && has_arguments && !is_mirror {
                tools.extend(variants);
            }
        }
    }
    let is_new = |tool: &Tool| {
        let is_same = |other: &Tool| {
            squeezed(&other.name) == squeezed(&tool.name) || tool.encloses(other) || other.encloses(tool)
        };
        !known.iter().any(is_same)
            && tool.declaration.is_none_or(|it| !index.is_aside(it.start()) || index.file(file).is_aside)
    };
    tools.into_iter().filter(is_new).collect()
}

/// The functions that are elements of a list, or values of a table.
pub(super) fn in_collection(index: &Index, collection: Extent, style: ToolStyle) -> Vec<Tool> {
    let parsed = index.parsed(collection.file);
    let calls_around = |offset: u32| {
        let inner =
            parsed.calls_in(collection.bytes).iter().filter(|call| call.bytes.start as u32 > collection.bytes.start);
        inner.filter(move |call| call.bytes.contains(&(offset as usize)))
    };
    // In `[asking(shell)]`, the tool is `shell`.
    let wrapper = |offset| {
        calls_around(offset).next().filter(|call| call.arguments.first().is_some_and(|it| it.head == Some(offset)))
    };
    let is_element = |offset| calls_around(offset).count() == usize::from(wrapper(offset).is_some());
    let edges =
        index.edges_from(collection).iter().filter(|it| it.kind == EdgeKind::Reference && is_element(it.from.offset));
    let tools = edges.filter_map(|edge| {
        let entry =
            parsed.bindings_in(collection.bytes).iter().rfind(|it| it.value.contains(&(edge.from.offset as usize)));
        let key = match entry {
            Some(entry) if entry.holder != collection.bytes => return None,
            entry => entry.map(|entry| key_of(parsed, entry)).filter(|key| is_tool_name(key)),
        };
        Some(Tool::declared(index, key.unwrap_or(index.name(edge.to)), style, edge.to))
    });
    tools.collect()
}

pub(super) fn variants(index: &Index, class: Id, style: ToolStyle) -> Vec<Tool> {
    let parsed = index.parsed(class.file);
    let is_renamed =
        parsed.decorators(class.index).any(|decorator| parsed.text(decorator.bytes).contains("snake_case"));
    let variants =
        index.own_members(class).filter(|&member| index.declaration(member).kind == DeclarationKind::Variant);
    let tool = |variant: Id| {
        let name = index.text_given_by(variant).unwrap_or(index.name(variant));
        Tool::declared(index, &if is_renamed { snake_case(name) } else { name.to_owned() }, style, variant)
    };
    variants.map(tool).collect()
}
