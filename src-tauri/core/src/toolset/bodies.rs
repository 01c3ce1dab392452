//! The code of a tool that is declared apart from it: a case or table entry for its name, a namesake, or a script.

use rustc_hash::FxHashMap;

use super::record::key_of;
use super::vocabulary::{is_run_name, squeezed};
use super::{Tool, ToolStyle, classes};
use crate::formats::pattern;
use crate::snapshot::index::{EdgeKind, Extent, Id, Index, Resolution, Spot};
use crate::snapshot::syntax::facts::{Branch, BranchKind, DeclarationKind, Expression, Span, Usage};
use crate::snapshot::{Snapshot, folder_of, name_of};

/// In bytes. A longer condition does more than compare a name.
const LONGEST_CONDITION: u32 = 120;

/// A place that may be a tool's code.
#[derive(Clone, Copy)]
enum Clue {
    /// A case of a dispatcher, or an entry in a table of handlers.
    Dispatch(Extent),
    Namesake(Id),
}

pub(super) fn link(snapshot: &Snapshot, index: &Index, tools: &mut [Tool]) {
    let lacks_code = |tool: &Tool| tool.bodies.is_empty() && tool.style != ToolStyle::Library;
    let lacking = tools.iter().filter(|tool| lacks_code(tool));
    let mut clues: FxHashMap<_, Vec<Clue>> = lacking.map(|tool| (squeezed(&tool.name), Vec::new())).collect();
    if clues.is_empty() {
        return;
    }
    for (file, _) in index.files().filter(|(_, file)| !file.is_aside) {
        for (name, clue) in clues_in(index, file, &|name| clues.contains_key(name)) {
            clues.entry(name).or_default().push(clue);
        }
    }
    for tool in tools.iter_mut().filter(|tool| lacks_code(tool)) {
        tool.script = script_of(snapshot, tool);
        if tool.script.is_none() {
            follow(index, tool, &clues[&squeezed(&tool.name)]);
        }
    }
}

/// Where a tool's function is only ever handed to a wrapper, as in `[asking(shell)]`, that call is its code too.
pub(super) fn add_wrappers(index: &Index, tool: &mut Tool) {
    let wrapping = |spot: Spot| {
        let call = index.parsed(spot.file).structure.call_at(spot.offset as usize)?;
        let Resolution::Declared(wrapper) = index.resolve_callee(Spot { offset: call.head?, ..spot }) else {
            return None;
        };
        let code = index.parsed(wrapper.file).text(index.declaration(wrapper).bytes);
        let makes_function = pattern!(r"(?-u)\b(def|func|function|lambda)\b|=>").find_iter(code).count() > 1;
        makes_function.then_some(Extent { file: spot.file, bytes: Span::from(&call.bytes) })
    };
    let uses = tool.entries.iter().flat_map(|&entry| index.edges_to(entry));
    let references = uses.filter(|edge| edge.kind == EdgeKind::Reference && !index.is_aside(edge.from));
    let wrappers: Option<Vec<_>> = references.map(|edge| wrapping(edge.from)).collect();
    tool.bodies.extend(wrappers.unwrap_or_default());
}

fn script_of(snapshot: &Snapshot, tool: &Tool) -> Option<String> {
    let beside = snapshot.entries_under(folder_of(&tool.file)).iter().filter(|_| tool.declaration.is_none());
    let mut paths = beside.map(|entry| &entry.path);
    paths.find(|path| name_of(path).trim_end_matches(".sh") == tool.name).cloned()
}

fn clues_in(index: &Index, file: u32, is_wanted: &dyn Fn(&str) -> bool) -> Vec<(String, Clue)> {
    let (parsed, mut clues) = (index.parsed(file), Vec::new());
    let extent = |bytes| Extent { file, bytes };
    for branch in &parsed.structure.branches {
        let names = compared_names(index, file, branch).into_iter().map(squeezed).filter(|name| is_wanted(name));
        clues.extend(names.map(|name| (name, Clue::Dispatch(extent(Span { end: branch.otherwise, ..branch.bytes })))));
    }
    for binding in &parsed.structure.bindings {
        let (name, value) = (squeezed(key_of(parsed, binding)), extent(Span::from(&binding.value)));
        let is_handler = || {
            let is_lambda = pattern!(r"^((async|lambda|func|function)[ (:]|\([^)]*\) *(:[^=]+)?=>)")
                .is_match(parsed.text(value.bytes));
            is_lambda
                || index
                    .edges_from(value)
                    .iter()
                    .any(|edge| edge.kind == EdgeKind::Reference && Some(edge.from.offset) == binding.head)
        };
        if is_wanted(&name) && is_handler() {
            clues.push((name, Clue::Dispatch(value)));
        }
    }
    for (at, declaration) in parsed.declarations() {
        if matches!(declaration.kind, DeclarationKind::Function | DeclarationKind::Class) {
            let name = squeezed(parsed.text(declaration.name));
            let bare = ["handle", "execute", "run", "tool"]
                .iter()
                .fold(name.as_str(), |name, verb| name.trim_start_matches(verb));
            let bare = bare.trim_end_matches("handler").trim_end_matches("tool");
            let wanted = [name.as_str(), bare].into_iter().find(|name| is_wanted(name));
            clues.extend(wanted.map(|name| (name.to_owned(), Clue::Namesake(Id { file, index: at }))));
        }
    }
    clues.retain(|(_, clue)| !index.is_aside(place_of(index, *clue).start()));
    clues
}

/// What a case, or an `if` with `==`, compares against: strings, constants and variants.
pub(super) fn compared_names<'a>(index: &'a Index, file: u32, branch: &Branch) -> Vec<&'a str> {
    let (parsed, condition) = (index.parsed(file), branch.condition);
    let is_comparison = match branch.kind {
        BranchKind::Case => true,
        BranchKind::If => parsed.text(condition).contains("==") || parsed.text(condition).contains(" in "),
        _ => false,
    };
    if !is_comparison || condition.len() > LONGEST_CONDITION {
        return Vec::new();
    }
    let strings = parsed.strings_in(condition).map(|string| parsed.text(string).trim_matches(['"', '\'', '`']));
    let constants = parsed
        .mentions_in(condition)
        .iter()
        .filter(|it| it.usage != Usage::Declared && parsed.text(it.name).starts_with(char::is_uppercase));
    let constants = constants.map(|it| {
        index.text_of(file, Expression { bytes: it.name, head: Some(it.name.start) }).unwrap_or(parsed.text(it.name))
    });
    strings.chain(constants).collect()
}

fn place_of(index: &Index, clue: Clue) -> Extent {
    match clue {
        Clue::Dispatch(extent) => extent,
        Clue::Namesake(id) => index.extent(id),
    }
}

/// The clue that is nearest to the declaration wins, and among equals a case in a function that runs tools.
fn follow(index: &Index, tool: &mut Tool, clues: &[Clue]) {
    let runnable_classes = |extent: Extent| -> Vec<Id> {
        let used = index.edges_from(extent).iter().filter(|edge| edge.kind == EdgeKind::Use).map(|edge| edge.to);
        // An enum of all the tools has a way to run too.
        used.filter(|&class| !index.name(class).starts_with("Tool") && classes::has_run_method(index, class)).collect()
    };
    let worth = |clue: Clue| match clue {
        Clue::Dispatch(extent) => {
            let within = index.around(extent.start()).map_or("", |around| index.name(around));
            let runs_tools = is_run_name(within)
                || pattern!(r"(?i-u)(call|exec|run|dispatch|handle|invoke)\w*tool|dispatch|handlers").is_match(within);
            let has_calls =
                !index.parsed(extent.file).calls_in(extent.bytes).is_empty() || !index.edges_from(extent).is_empty();
            match (has_calls, runs_tools || !runnable_classes(extent).is_empty()) {
                (true, true) => 3,
                (true, false) if index.file(extent.file).path == tool.file => 1,
                _ => 0,
            }
        }
        Clue::Namesake(id) if index.declaration(id).kind == DeclarationKind::Class => {
            3 * u8::from(classes::has_run_method(index, id))
        }
        Clue::Namesake(id) => 2 * u8::from(Some(id) != tool.holder),
    };
    let nearness = |clue: Clue| {
        let path = &index.file(place_of(index, clue).file).path;
        path.split('/').zip(tool.file.split('/')).take_while(|(a, b)| a == b).count()
    };
    let rank = |clue: Clue| (nearness(clue).min(2), worth(clue), nearness(clue));
    let usable = || clues.iter().copied().filter(|&clue| worth(clue) > 0);
    let best = usable().map(rank).max();
    for clue in usable().filter(|&clue| Some(rank(clue)) == best).collect::<Vec<_>>() {
        let (extent, classes) = match clue {
            Clue::Namesake(id) if index.declaration(id).kind == DeclarationKind::Function => {
                tool.enter_at(index, id);
                continue;
            }
            Clue::Namesake(class) => (None, vec![class]),
            Clue::Dispatch(extent) => (Some(extent), runnable_classes(extent)),
        };
        tool.bodies.extend(extent.filter(|_| classes.is_empty()));
        classes
            .into_iter()
            .flat_map(|class| classes::run_methods(index, class))
            .for_each(|it| tool.enter_at(index, it));
    }
}
