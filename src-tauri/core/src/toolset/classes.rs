//! Tools that are classes or structs: by their base, or by having a name, a description and a way to run.

use super::decorated::path_of;
use super::record::Record;
use super::vocabulary::{Part, is_run_name, is_stand_in, is_tool_name, snake_case, speaks_of_tools, wraps_others};
use super::{Tool, ToolStyle, Vocabulary};
use crate::snapshot::index::{EdgeKind, Id, Index};
use crate::snapshot::syntax::facts::{DeclarationKind, Span};

pub(super) fn tools(index: &Index, file: u32, vocabulary: &Vocabulary) -> Vec<Tool> {
    let mut tools = Vec::new();
    for (at, _) in index.parsed(file).declarations().filter(|(_, it)| it.kind == DeclarationKind::Class) {
        let class = Id { file, index: at };
        if is_stand_in(index.name(class)) || is_base(index, class) && index.name(class).contains("Base") {
            continue;
        }
        let bases = base_names(index, class);
        let has_tool_base = bases.iter().any(|base| vocabulary.is_tool_base(base));
        if bases.iter().any(|base| is_kit(base)) && !has_tool_base {
            tools.extend(kit_methods(index, class, vocabulary));
        } else if has_tool_base || is_shaped_like_tool(index, class) {
            let name = given_name(index, class).or_else(|| has_tool_base.then(|| own_name(index, class))?);
            tools.extend(name.map(|name| Tool::declared(index, name, ToolStyle::Class, class)));
        }
    }
    tools
}

pub(super) fn base_names(index: &Index, class: Id) -> Vec<&str> {
    let outside = index.outside_bases(class).filter_map(|path| path.rsplit('.').next());
    let parsed = index.parsed(class.file);
    let written = parsed.bases(class.index).filter_map(|base| Some(parsed.text(parsed.mention_at(base.head?)?.name)));
    written.chain(index.ancestors(class).map(|base| index.name(base))).chain(outside).collect()
}

fn members_that_are(index: &Index, class: Id, part: Part) -> impl Iterator<Item = Id> {
    index.own_members(class).filter(move |&member| Part::of(index.name(member)) == Some(part))
}

fn functions(index: &Index, class: Id) -> impl Iterator<Item = Id> {
    index.own_members(class).filter(|&member| index.declaration(member).kind == DeclarationKind::Function)
}

pub(super) fn has_run_method(index: &Index, class: Id) -> bool {
    functions(index, class).any(|method| is_run_name(index.name(method)))
}

fn is_shaped_like_tool(index: &Index, class: Id) -> bool {
    let has = |part| members_that_are(index, class, part).next().is_some();
    let is_among_tools = speaks_of_tools(index.name(class))
        || speaks_of_tools(&index.file(class.file).path)
        || index.member(class, "Call").is_some();
    has(Part::Name)
        && has(Part::Description)
        && has_run_method(index, class)
        && (has(Part::ToolSchema) || is_among_tools && !index.name(class).ends_with("Agent"))
}

/// The name that a class gives itself: in a member, to its base's constructor, or in a schema that it builds.
pub(super) fn given_name(index: &Index, class: Id) -> Option<&str> {
    let in_member = members_that_are(index, class, Part::Name).find_map(|member| index.text_given_by(member));
    let name = in_member.or_else(|| name_given_to_base(index, class)).or_else(|| {
        let schemas = index.own_members(class).filter(|&member| !is_run_name(index.name(member))).flat_map(|member| {
            let records = Record::all_in(index.parsed(member.file), index.declaration(member).bytes);
            records.into_iter().map(move |record| (member.file, record))
        });
        let (file, schema) =
            schemas.into_iter().find(|(_, record)| record.has(Part::Name) && record.has(Part::Description))?;
        index.text_of(file, schema.get(Part::Name)?.expression())
    });
    name.filter(|name| is_tool_name(name))
}

fn name_given_to_base(index: &Index, class: Id) -> Option<&str> {
    let (parsed, bytes) = (index.parsed(class.file), index.declaration(class).bytes);
    let is_to_base = |callee: &str, head| {
        callee == "super" || callee.ends_with(".__init__") || parsed.bases(class.index).any(|base| base.head == head)
    };
    let call = parsed
        .calls_in(bytes)
        .iter()
        .find(|call| is_to_base(parsed.text(&call.callee), call.head) && parsed.text(&call.bytes) != "super()")?;
    let named = Record::all_in(parsed, Span::from(&call.bytes)).into_iter().find_map(|record| record.get(Part::Name));
    match named {
        Some(name) => index.text_of(class.file, name.expression()),
        None => {
            let says_name =
                call.arguments.iter().find(|it| parsed.text(it.bytes).to_ascii_lowercase().ends_with("name"));
            index.text_of(class.file, *says_name.or(call.arguments.first())?)
        }
    }
}

/// A tool that gives itself no name goes by its class's, unless it is a base, or is named only as the program runs.
fn own_name(index: &Index, class: Id) -> Option<&str> {
    let builds_name = |member: Id| {
        let records = Record::all_in(index.parsed(member.file), index.declaration(member).bytes);
        !is_run_name(index.name(member)) && records.iter().any(|it| it.has(Part::Name) && it.has(Part::Description))
    };
    let takes_name = |constructor: Id| members_that_are(index, constructor, Part::Name).next().is_some();
    let is_named_later = members_that_are(index, class, Part::Name).next().is_some()
        || functions(index, class).any(builds_name)
        || index.constructor(class).filter(|&it| index.owner(it) == Some(class)).is_some_and(takes_name);
    let is_general = is_base(index, class) || wraps_others(index.name(class));
    (has_run_method(index, class) && !is_named_later && !is_general).then(|| index.name(class))
}

fn is_base(index: &Index, class: Id) -> bool {
    index.heirs(class).any(|heir| !index.is_aside(index.spot(heir)))
}

/// The methods that run when a model calls the class.
pub(super) fn run_methods(index: &Index, class: Id) -> Vec<Id> {
    let running = |class| functions(index, class).filter(|&method| is_run_name(index.name(method))).collect::<Vec<_>>();
    let own = running(class);
    if !own.is_empty() {
        return own;
    }
    // Some frameworks have the tool make an object for each call, and run that.
    let edges = functions(index, class).flat_map(|method| index.edges_from(index.extent(method)));
    let made =
        edges.filter(|edge| edge.kind == EdgeKind::Use && edge.to.file == class.file).flat_map(|edge| running(edge.to));
    let of_made: Vec<_> = made.collect();
    if of_made.is_empty() {
        functions(index, class).filter(|&it| Some(it) != index.constructor(class)).collect()
    } else {
        of_made
    }
}

fn is_kit(name: &str) -> bool {
    let words = snake_case(name);
    ["toolkit", "tool_kit", "toolset", "tool_set", "base_tool_spec"].iter().any(|end| words.ends_with(end))
}

/// A kit offers the methods that it marks, or else those that it hands on.
fn kit_methods(index: &Index, class: Id, vocabulary: &Vocabulary) -> Vec<Tool> {
    let parsed = index.parsed(class.file);
    let is_marked = |method: Id| parsed.decorators(method.index).any(|it| vocabulary.marks_tool(path_of(parsed, it)));
    if functions(index, class).any(|method| method.file == class.file && is_marked(method)) {
        return Vec::new();
    }
    let whole = index.extent(class);
    let is_handed_on = |tool: &Tool| {
        let is_named = parsed.strings_in(whole.bytes).any(|it| parsed.text(it).trim_matches(['"', '\'']) == tool.name);
        let mut edges = tool.entries.iter().flat_map(|&method| index.edges_to(method));
        is_named || edges.any(|edge| edge.kind == EdgeKind::Reference && whole.contains(edge.from))
    };
    public_methods(index, class, ToolStyle::Class).filter(is_handed_on).collect()
}

pub(super) fn public_methods(index: &Index, class: Id, style: ToolStyle) -> impl Iterator<Item = Tool> {
    let is_offered = move |&method: &Id| {
        let mut decorators = index.parsed(method.file).decorators(method.index);
        let is_property = decorators.any(|it| index.parsed(method.file).text(it.bytes).ends_with("property"));
        !index.name(method).starts_with(['_', '#']) && Some(method) != index.constructor(class) && !is_property
    };
    let tool = move |method| Tool { holder: Some(class), ..Tool::declared(index, index.name(method), style, method) };
    functions(index, class).filter(is_offered).map(tool)
}
