//! Tools that a call makes or registers, and schemas that are written in code.

use rustc_hash::FxHashMap;

use super::record::{Record, bindings_around, key_of};
use super::vocabulary::{
    Part, is_run_name, is_tool_name, makes_something_else, speaks_of_tools, squeezed, wraps_others,
};
use super::{Tool, ToolStyle, Vocabulary, classes};
use crate::snapshot::index::{EdgeKind, Extent, Id, Index, Resolution, Spot};
use crate::snapshot::syntax::facts::{DeclarationKind, Expression, Receiver, Span};
use crate::snapshot::syntax::{Binding, Call, Language, Parsed};

/// In bytes. A longer function does more than make one tool.
const LONGEST_FACTORY: u32 = 30_000;

const DEEPEST_CALL: usize = 3;

struct Reader<'a> {
    index: &'a Index,
    file: u32,
    parsed: &'a Parsed,
    records: Vec<Record<'a>>,
}

/// A declaration, before its name is worked out.
struct Found {
    bytes: Span,
    name: Naming,
    style: ToolStyle,
    has_code: bool,
}

enum Naming {
    By(Expression),
    /// By the key or variable that holds it.
    Key(String),
    /// By the function that it is made from.
    After(Id),
}

pub(super) fn tools(index: &Index, file: u32, vocabulary: &Vocabulary) -> Vec<Tool> {
    let parsed = index.parsed(file);
    let reader = Reader { index, file, parsed, records: Record::all_in(parsed, Span::EVERYWHERE) };
    let is_decorator = |call: &Call| parsed.is_in_decorator(call.bytes.start as u32);
    let calls =
        parsed.structure.calls.iter().filter(|call| vocabulary.makes_tool(&reader.callee(call)) && !is_decorator(call));
    let mut found: Vec<_> = calls.filter_map(|call| reader.in_call(call, 0)).collect();
    found.extend(reader.records.iter().filter_map(|record| reader.in_record(record)));

    found.sort_by_key(|it| (it.bytes.start, std::cmp::Reverse(it.bytes.end)));
    let (mut tools, mut taken_until) = (Vec::<Tool>::new(), 0);
    for found in &found {
        // What lies inside a declaration is a part of it.
        let named = if found.bytes.end <= taken_until { Vec::new() } else { reader.named(found) };
        if !named.is_empty() {
            taken_until = found.bytes.end;
        }
        tools.extend(named);
    }
    let mut held = FxHashMap::<_, usize>::default();
    tools.iter().for_each(|tool| *held.entry(tool.holder).or_default() += 1);
    for tool in tools.iter_mut().filter(|tool| held[&tool.holder] == 1) {
        take_in_holder(index, tool);
    }
    tools
}

/// A function that makes just one tool often has the handler beside the declaration. A method has it in its class.
fn take_in_holder(index: &Index, tool: &mut Tool) {
    let Some(holder) = tool.holder.filter(|_| tool.bodies.is_empty()) else { return };
    let class = index.owner(holder).or(Some(holder)).filter(|&it| index.declaration(it).kind == DeclarationKind::Class);
    if let Some(class) =
        class.filter(|&class| classes::has_run_method(index, class) && !is_run_name(index.name(holder)))
    {
        classes::run_methods(index, class).into_iter().for_each(|method| tool.enter_at(index, method));
        tool.holder = Some(class);
        return;
    }
    let (declaration, extent) = (index.declaration(holder), index.extent(holder));
    let is_its_own =
        squeezed(index.name(holder)).contains(&squeezed(&tool.name)) || index.name(holder).ends_with("Tool");
    let has_handler = index.parsed(holder.file).text(extent.bytes).matches("func").count() > 1
        || index.edges_from(extent).iter().any(|edge| edge.kind == EdgeKind::Reference);
    if declaration.kind == DeclarationKind::Function
        && is_its_own
        && has_handler
        && extent.bytes.len() <= LONGEST_FACTORY
    {
        tool.bodies.push(extent);
    }
}

impl<'a> Reader<'a> {
    /// Its last two names, such as `Tool.new`.
    fn callee(&self, call: &Call) -> String {
        let Some(last) = call.head.and_then(|head| self.parsed.mention_at(head)) else { return String::new() };
        let before = if let Receiver::Named(head) = last.receiver { self.parsed.mention_at(head) } else { None };
        format!("{}.{}", before.map_or("", |it| self.parsed.text(it.name)), self.parsed.text(last.name))
    }

    /// The call's named arguments, and the literals that it is given.
    fn records_of(&self, call: &Call) -> impl Iterator<Item = &Record<'a>> {
        let bytes = Span::from(&call.bytes);
        let from = &self.records[self.records.partition_point(|record| record.bytes.start < bytes.start)..];
        let is_argument = |record: &Record<'_>| {
            call.arguments.iter().any(|it| it.bytes.start == record.bytes.start || it.bytes.end == record.bytes.end)
        };
        let inside = from.iter().take_while(move |record| bytes.covers(record.bytes));
        inside.filter(move |record| record.bytes.end == bytes.end || is_argument(record))
    }

    fn function_named(&self, expression: Expression) -> Option<Id> {
        let mention = self.parsed.mention_at(expression.head?).filter(|it| it.name.end == expression.bytes.end)?;
        match self.index.resolve_callee(Spot { file: self.file, offset: mention.name.start }) {
            Resolution::Declared(id) if self.index.declaration(id).kind == DeclarationKind::Function => Some(id),
            _ => None,
        }
    }

    /// `depth` is how many calls that make tools it is an argument of.
    fn in_call(&self, call: &Call, depth: usize) -> Option<Found> {
        let records: Vec<_> = self.records_of(call).collect();
        let part = |part| records.iter().find_map(|record| record.get(part));
        // Kotlin's lambda follows the brackets, which makes a second call of the first.
        let start = call.bytes.start as u32;
        let whole =
            self.parsed.calls_in(Span { start, end: start + 1 }).iter().find(|it| it.head == call.head).unwrap_or(call);
        let has_code = part(Part::Handler).is_some()
            || whole.bytes != call.bytes
            || call.arguments.iter().any(|&argument| self.index.is_code(self.file, argument));
        let is_described = part(Part::Description).is_some();
        let has_schema = part(Part::ToolSchema).or(part(Part::Parameters)).is_some();
        let bytes = Span::from(&whole.bytes);
        let found = |bytes, name| Some(Found { bytes, name, style: ToolStyle::Call, has_code });

        let could_name = |argument: &&Expression| self.index.text_of(self.file, **argument).is_some_and(is_tool_name);
        let is_named_first = call.arguments.first().is_some_and(|first| could_name(&first));
        if let Some(name) = part(Part::Name).filter(|_| !is_named_first && (is_described || has_code || has_schema)) {
            return found(bytes, Naming::By(name.expression()));
        }
        if let Some((whole, name)) = self.in_builder(call) {
            return found(whole, Naming::By(name));
        }
        // `AddTool(NewTool("name"), handler)` takes its name from the call within.
        let inner = || call.arguments.iter().take(2).filter_map(|argument| self.parsed.call_of(argument.head?));
        let mut making = inner().filter(|inner| {
            !is_named_first && depth < DEEPEST_CALL && Vocabulary::default().makes_tool(&self.callee(inner))
        });
        if let Some(inner) = making.find_map(|inner| self.in_call(inner, depth + 1)) {
            return Some(Found { bytes, has_code: has_code || inner.has_code, ..inner });
        }
        if is_named_first {
            return found(bytes, Naming::By(call.arguments[0]))
                .filter(|_| call.arguments.len() > 1 || is_described || has_code);
        }
        // Go passes a context or a server first.
        let is_go = self.index.file(self.file).language == Language::Go;
        if let Some(&name) = call.arguments.get(1).filter(|second| is_go && has_code && could_name(second)) {
            return found(bytes, Naming::By(name));
        }
        let first = call.arguments.first().copied().or(part(Part::Handler).map(|it| it.expression()));
        let wrapped = || self.function_named(*inner().next()?.arguments.first()?);
        if let Some(function) = first.and_then(|it| self.function_named(it)).or_else(wrapped) {
            let is_general =
                self.index.declaration(function).parent.is_some() && wraps_others(self.index.name(function));
            return found(bytes, Naming::After(function)).filter(|_| !is_general);
        }
        let by_key = self.naming_by_key(bytes, &records).filter(|_| is_described && (has_code || has_schema));
        found(bytes, by_key.or(call.arguments.first().copied().filter(|_| call.arguments.len() > 1).map(Naming::By))?)
    }

    /// `ToolSpec::builder().name("a")`, as the chain up to its name, and that name.
    fn in_builder(&self, first: &Call) -> Option<(Span, Expression)> {
        let start = first.bytes.start as u32;
        let chain = self.parsed.calls_in(Span { start, end: start + 1 });
        let is_naming =
            |call: &&Call| matches!(self.callee(call).rsplit('.').next(), Some("name" | "with_name" | "setName"));
        Some((Span::from(&chain.first()?.bytes), *chain.iter().find(is_naming)?.arguments.first()?))
    }

    fn naming_by_key(&self, bytes: Span, records: &[&Record<'_>]) -> Option<Naming> {
        let is_id = |binding: &&Binding| {
            key_of(self.parsed, binding) == "id" && records.iter().any(|record| record.bytes == binding.holder)
        };
        if let Some(id) = self.parsed.bindings_in(bytes).iter().find(is_id) {
            return Some(Naming::By(id.expression()));
        }
        let holder = bindings_around(self.parsed, bytes).next()?;
        let is_direct = holder.value.end as u32 == bytes.end || holder.value.start as u32 == bytes.start;
        let key = key_of(self.parsed, holder);
        (is_direct && is_tool_name(key) && !matches!(key, "tool" | "function" | "config"))
            .then(|| Naming::Key(key.to_owned()))
    }

    fn in_record(&self, record: &Record<'a>) -> Option<Found> {
        if !record.is_described_callable() {
            return None;
        }
        let call = self.parsed.structure.call_at(record.bytes.start as usize);
        let call = call.filter(|call| self.records_of(call).any(|own| own.bytes == record.bytes));
        let is_on_decorator = self.parsed.is_in_decorator(record.bytes.start);
        if is_on_decorator || call.is_some_and(|call| makes_something_else(&self.callee(call))) {
            return None;
        }
        let bytes = call
            .filter(|call| call.bytes.end as u32 == record.bytes.end)
            .map_or(record.bytes, |call| Span::from(&call.bytes));
        let keys = bindings_around(self.parsed, bytes).map(|binding| key_of(self.parsed, binding));
        let holders = self.parsed.declarations_around(bytes.start).map(|(_, it)| self.parsed.text(it.name));
        let mut context = keys.chain(holders).chain([self.index.file(self.file).path.as_str()]);
        if !record.has(Part::ToolSchema) && !context.any(|name| name == "function" || speaks_of_tools(name)) {
            return None;
        }
        let has_code = record.has(Part::Handler);
        let name = match record.get(Part::Name) {
            Some(name) => Naming::By(name.expression()),
            None => self.naming_by_key(bytes, &[record]).filter(|_| has_code)?,
        };
        Some(Found { bytes, name, style: ToolStyle::Schema, has_code })
    }

    fn named(&self, found: &Found) -> Vec<Tool> {
        let (index, extent) = (self.index, Extent { file: self.file, bytes: found.bytes });
        let tool = |name: &str, declaration: Extent| {
            let bodies = Vec::from_iter(found.has_code.then_some(extent));
            Tool { bodies, ..Tool::at(index, name, found.style, declaration) }
        };
        match &found.name {
            Naming::Key(key) => vec![tool(key, extent)],
            Naming::After(function) => {
                let mut made = tool(index.name(*function), extent);
                made.enter_at(index, *function);
                vec![made]
            }
            Naming::By(expression) => match index.text_of(self.file, *expression) {
                Some(name) => Vec::from_iter(is_tool_name(name).then(|| tool(name, extent))),
                None => {
                    let made = |(name, call)| Tool { bodies: vec![call, extent], ..tool(name, call) };
                    self.names_from_callers(*expression).into_iter().map(made).collect()
                }
            },
        }
    }

    /// Where the name is a parameter, each call of the function makes a tool.
    fn names_from_callers(&self, name: Expression) -> Vec<(&'a str, Extent)> {
        let index = self.index;
        let Some(Resolution::Declared(parameter)) =
            name.head.map(|offset| index.resolve(Spot { file: self.file, offset }))
        else {
            return Vec::new();
        };
        let declaration = index.declaration(parameter);
        let Some(factory) = declaration.parent.filter(|_| declaration.kind == DeclarationKind::Parameter) else {
            return Vec::new();
        };
        let mut parameters = index.parameters(Id { file: self.file, index: factory });
        let Some(position) = parameters.position(|other| other == parameter) else { return Vec::new() };
        let callers = index
            .edges_to(Id { file: self.file, index: factory })
            .filter(|edge| edge.kind == EdgeKind::Call && !index.is_aside(edge.from));
        let named = callers.filter_map(|edge| {
            let call = index.parsed(edge.from.file).call_of(edge.from.offset)?;
            let name =
                index.text_of(edge.from.file, *call.arguments.get(position)?).filter(|name| is_tool_name(name))?;
            Some((name, Extent { file: edge.from.file, bytes: Span::from(&call.bytes) }))
        });
        named.collect()
    }
}
