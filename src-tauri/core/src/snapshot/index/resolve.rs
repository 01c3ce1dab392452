//! What a name means where it is written.

use std::cell::Cell;

use super::modules::{Family, ModuleId};
use super::{Id, Index, Spot, words};
use crate::snapshot::syntax::facts::{DeclarationKind, Import, Mention, Receiver, Span, Usage};
use crate::snapshot::syntax::{Language, is_name_part};

/// How many look-ups one name may take. Imports and assignments can go round in circles.
const MOST_STEPS: u32 = 150;
/// With more namesakes than this, a guess says nothing.
const MOST_GUESSES: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Resolution {
    Declared(Id),
    /// The files of a module or package.
    Module(Vec<u32>),
    /// In a dependency or the language itself, by its full name with dots: `subprocess.run`.
    Outside(String),
    /// Its receiver's type is not known, and these are spelled alike.
    Guess(Vec<Id>),
    Unknown,
}

/// A class and its instances are one thing here, and so are a collection and what it holds.
#[derive(Debug, Clone)]
enum Thing {
    Declared(Id),
    Module(ModuleId),
    Outside(String),
}

struct Resolver<'a> {
    index: &'a Index,
    steps_left: Cell<u32>,
}

impl Index {
    fn resolver(&self) -> Resolver<'_> {
        Resolver { index: self, steps_left: Cell::new(MOST_STEPS) }
    }

    /// What the name at a place refers to.
    pub fn resolve(&self, spot: Spot) -> Resolution {
        let Some(mention) = self.parsed(spot.file).mention_at(spot.offset) else { return Resolution::Unknown };
        self.or_guess(self.resolver().meaning(spot.file, mention), spot.file, mention)
    }

    /// The same, but a variable that only stands for a function or a dependency's name is followed to that.
    pub fn resolve_callee(&self, spot: Spot) -> Resolution {
        let Some(mention) = self.parsed(spot.file).mention_at(spot.offset) else { return Resolution::Unknown };
        let resolver = self.resolver();
        let meaning = resolver.meaning(spot.file, mention).map(|thing| resolver.unaliased(thing));
        self.or_guess(meaning, spot.file, mention)
    }

    fn or_guess(&self, thing: Option<Thing>, file: u32, mention: &Mention) -> Resolution {
        match thing {
            Some(Thing::Declared(id)) => Resolution::Declared(id),
            Some(Thing::Module(module)) => Resolution::Module(self.modules.files(module).to_vec()),
            Some(Thing::Outside(path)) => Resolution::Outside(path),
            None => {
                let guesses = self.guesses(file, mention);
                if (1..=MOST_GUESSES).contains(&guesses.len()) {
                    Resolution::Guess(guesses)
                } else {
                    Resolution::Unknown
                }
            }
        }
    }

    fn guesses(&self, file: u32, mention: &Mention) -> Vec<Id> {
        let (from, name) = (self.file(file), self.parsed(file).text(mention.name));
        let is_member = mention.receiver != Receiver::None || mention.usage == Usage::Label;
        if mention.receiver == Receiver::Unnamed || is_member && words::is_common_method(name) {
            return Vec::new();
        }
        let could_be = |id: &&Id| {
            let (other, declaration) = (self.file(id.file), self.declaration(**id));
            let is_top = declaration.scope == Span::EVERYWHERE;
            Family::from(other.language) == Family::from(from.language)
                && (from.is_aside || !self.is_aside(self.spot(**id)))
                && if is_member {
                    !is_top && (declaration.scope.len() == 0 || self.owner(**id).is_some())
                } else {
                    is_top
                }
        };
        self.namesakes(name).iter().filter(could_be).take(MOST_GUESSES + 1).copied().collect()
    }
}

impl Resolver<'_> {
    fn step(&self) -> Option<()> {
        self.steps_left.set(self.steps_left.get().checked_sub(1)?);
        Some(())
    }

    fn meaning(&self, file: u32, mention: &Mention) -> Option<Thing> {
        let parsed = self.index.parsed(file);
        let (name, spot) = (parsed.text(mention.name), Spot { file, offset: mention.name.start });
        match (mention.usage, mention.receiver) {
            (Usage::Declared, _) => {
                let (index, own) = parsed.declarations_named(name).find(|(_, it)| it.name == mention.name)?;
                match own.kind {
                    DeclarationKind::Implementation => self.bare(name, spot),
                    _ => Some(self.declared(Id { file, index })),
                }
            }
            (Usage::Label, _) => self.labelled(name, spot),
            (_, Receiver::None) => self.bare(name, spot),
            (_, Receiver::Named(offset)) => self.member(&self.value_at(Spot { file, offset })?, name),
            (_, Receiver::Unnamed) => None,
        }
    }

    /// A named argument means the field or parameter of what is called.
    fn labelled(&self, name: &str, spot: Spot) -> Option<Thing> {
        let parsed = self.index.parsed(spot.file);
        let call = parsed.structure.call_at(spot.offset as usize)?;
        let holder = parsed.bindings_in(Span { start: spot.offset, end: spot.offset + 1 }).first()?.holder;
        let callee = parsed.mention_at(call.head.filter(|_| holder.end as usize == call.bytes.end)?)?;
        self.member(&self.meaning(spot.file, callee)?, name)
    }

    /// Rust's `mod name;` stands for a file.
    fn declared(&self, id: Id) -> Thing {
        let (file, declaration) = (self.index.file(id.file), self.index.declaration(id));
        let is_elsewhere =
            declaration.kind == DeclarationKind::Module && file.parsed.text(declaration.bytes).ends_with(';');
        let module = is_elsewhere.then(|| self.index.modules.resolve(self.index.name(id), &file.path, Family::Rust));
        module.flatten().map_or(Thing::Declared(id), Thing::Module)
    }

    fn bare(&self, name: &str, spot: Spot) -> Option<Thing> {
        self.step()?;
        let (index, file) = (self.index, self.index.file(spot.file));
        let family = Family::from(file.language);
        let is_path = || file.parsed.code.text.as_str()[spot.offset as usize..].starts_with("self::");
        match name {
            "crate" | "super" | "self" if family == Family::Rust && (name != "self" || is_path()) => {
                return self.rust_root(name, spot);
            }
            "self" | "this" | "Self" | "cls" if family != Family::Go => {
                if let Some(class) = self.class_around(spot) {
                    return Some(Thing::Declared(class));
                }
            }
            "super" | "base" if family != Family::Go && file.parsed.in_scope(name, spot.offset).is_none() => {
                if let Some(class) = self.class_around(spot) {
                    let base = index.parsed(class.file).bases(class.index).find_map(|base| base.head)?;
                    return self.value_at(Spot { file: class.file, offset: base });
                }
            }
            _ => {}
        }
        let is_here = |it: &Import| {
            it.scope != Span::EVERYWHERE && it.scope.contains(spot.offset) && it.local.as_deref() == Some(name)
        };
        let has_import = index.imports[spot.file as usize].by_name.contains_key(name);
        if let Some(import) = has_import.then(|| file.parsed.structure.imported.iter().position(is_here)).flatten() {
            return self.follow(spot.file, import);
        }
        if let Some(found) = file.parsed.in_scope(name, spot.offset) {
            return Some(self.declared(Id { file: spot.file, index: found }));
        }
        let inherited = || index.member(file.language.has_bare_members().then(|| self.class_around(spot))??, name);
        let in_package = || {
            let own = matches!(family, Family::Go | Family::Jvm | Family::CSharp)
                .then(|| index.modules.of_file(&file.path, family))?;
            self.declared_in(index.modules.files(own?), name)
        };
        let rust_module = || index.modules.resolve(name, &file.path, family).map(Thing::Module);
        (inherited().map(Thing::Declared))
            .or_else(|| self.imported(spot.file, name))
            .or_else(in_package)
            .or_else(|| (family == Family::Rust).then(rust_module)?)
            .or_else(|| self.undeclared(name, file.language))
    }

    /// Nothing in scope has the name. It is the language's own, unless the project has a namesake to guess at.
    fn undeclared(&self, name: &str, language: Language) -> Option<Thing> {
        let is_top = |id: &&Id| {
            self.index.declaration(**id).scope == Span::EVERYWHERE
                && Family::from(self.index.file(id.file).language) == Family::from(language)
        };
        let mut namesakes = self.index.namesakes(name).iter().filter(is_top);
        match (namesakes.next(), namesakes.next()) {
            _ if words::is_built_in(name) || words::is_holder(name) => Some(Thing::Outside(name.to_owned())),
            (None, _) => Some(Thing::Outside(name.to_owned())),
            // A namespace need not be a folder, so the only class of that name is taken to be in view.
            (Some(&only), None) if language.has_bare_members() => Some(Thing::Declared(only)),
            _ => None,
        }
    }

    fn rust_root(&self, name: &str, spot: Spot) -> Option<Thing> {
        let file = self.index.file(spot.file);
        let is_nested = file.parsed.declarations_around(spot.offset).any(|(_, it)| it.kind == DeclarationKind::Module);
        let name = if is_nested && name == "super" { "self" } else { name };
        self.index.modules.resolve(name, &file.path, Family::Rust).map(Thing::Module)
    }

    fn class_around(&self, spot: Spot) -> Option<Id> {
        let parsed = self.index.parsed(spot.file);
        parsed.declarations_around(spot.offset).find_map(|(index, around)| match around.kind {
            DeclarationKind::Class => Some(Id { file: spot.file, index }),
            DeclarationKind::Implementation => {
                match self.bare(parsed.text(around.name), Spot { file: spot.file, offset: around.name.start })? {
                    Thing::Declared(class) => Some(class),
                    _ => None,
                }
            }
            _ => None,
        })
    }

    fn imported(&self, file: u32, name: &str) -> Option<Thing> {
        let (index, table) = (self.index, &self.index.imports[file as usize]);
        let by_name = |file: u32| Some((file, *index.imports[file as usize].by_name.get(name)?));
        if let Some((file, import)) = by_name(file) {
            return self.follow(file, import);
        }
        let handed_on = || {
            let mut passing = table.opened.iter().filter(|&&file| index.file(file).language.hands_imports_on());
            passing.find_map(|&file| by_name(file)).and_then(|(file, import)| self.follow(file, import))
        };
        self.declared_in(&table.opened, name).or_else(handed_on)
    }

    /// `at` is the import's place in the file's list.
    fn follow(&self, file: u32, at: usize) -> Option<Thing> {
        self.step()?;
        let from = self.index.file(file);
        let (family, import) = (Family::from(from.language), &from.parsed.structure.imported[at]);
        let in_file = || from.parsed.in_scope(&import.module, 0).map(|index| Thing::Declared(Id { file, index }));
        let module = self.index.imports[file as usize].roots[at].map(Thing::Module);
        let mut thing = match module.or_else(|| (family == Family::Rust).then(in_file)?) {
            Some(thing) => thing,
            // A file that is generated, or not in the clone.
            None if import.module.starts_with('.') => return None,
            None => Thing::Outside(import.module.trim_start_matches("node:").to_owned()),
        };
        for name in &import.members {
            thing = self.member(&thing, name)?;
        }
        Some(thing)
    }

    fn declared_in(&self, files: &[u32], name: &str) -> Option<Thing> {
        let is_at_top = |id: &&Id| files.contains(&id.file) && self.index.declaration(**id).scope == Span::EVERYWHERE;
        self.index.namesakes(name).iter().find(is_at_top).map(|&id| self.declared(id))
    }

    fn member(&self, of: &Thing, name: &str) -> Option<Thing> {
        self.step()?;
        match *of {
            Thing::Outside(ref path) if name == "default" => Some(Thing::Outside(path.clone())),
            Thing::Outside(ref path) => Some(Thing::Outside(format!("{path}.{name}"))),
            Thing::Module(module) if name == "default" => self.default_export(module),
            Thing::Module(module) => {
                let files = self.index.modules.files(module);
                let handed_on = || {
                    let mut passing = files.iter().filter(|&&file| self.index.file(file).language.hands_imports_on());
                    passing.find_map(|&file| self.imported(file, name))
                };
                let child = || self.index.modules.child(module, name).map(Thing::Module);
                // Python's `from .tool import tool` hides the module, and its `from . import tool` is the module.
                self.declared_in(files, name)
                    .or_else(|| child().filter(|_| !self.imports_member(files, name)))
                    .or_else(handed_on)
            }
            Thing::Declared(id) => {
                let inherited_from_outside =
                    || Some(Thing::Outside(format!("{}.{name}", self.index.outside_base(id)?)));
                self.index.member(id, name).map(Thing::Declared).or_else(inherited_from_outside)
            }
        }
    }

    fn imports_member(&self, files: &[u32], name: &str) -> bool {
        let mut imports = files.iter().flat_map(|&file| &self.index.parsed(file).structure.imported);
        imports.any(|it| it.local.as_deref() == Some(name) && it.module.ends_with(name) && !it.members.is_empty())
    }

    fn default_export(&self, module: ModuleId) -> Option<Thing> {
        let file = *self.index.modules.files(module).first()?;
        let parsed = self.index.parsed(file);
        let start = parsed.code.text.as_str().rfind("export default ")? as u32;
        let first = parsed.mentions_in(Span { start, end: u32::MAX }).first()?;
        self.meaning(file, first).filter(|_| parsed.line_at(first.name.start) == parsed.line_at(start))
    }

    /// What the expression with its head at a place gives.
    fn value_at(&self, head: Spot) -> Option<Thing> {
        self.step()?;
        let parsed = self.index.parsed(head.file);
        let mention = parsed.mention_at(head.offset)?;
        let is_called = mention.usage == Usage::Called;
        let thing = match mention.receiver {
            Receiver::Named(offset) if is_called && words::is_unwrapping(parsed.text(mention.name)) => {
                let receiver = self.value_at(Spot { offset, ..head })?;
                match self.member(&receiver, parsed.text(mention.name)) {
                    Some(own @ Thing::Declared(_)) => own,
                    _ => return Some(receiver),
                }
            }
            _ => self.meaning(head.file, mention)?,
        };
        match thing {
            Thing::Outside(path) if is_called && words::is_wrapping(&path) => {
                self.value_at(Spot { offset: parsed.call_of(head.offset)?.arguments.first()?.head?, ..head })
            }
            // What the language's own functions give, such as `getattr` or `list`, may well be the project's.
            Thing::Outside(path)
                if words::is_holder(path.split('.').next()?) || matches!(&*path, "getattr" | "None") =>
            {
                None
            }
            Thing::Declared(id) => self.value_of(id, is_called),
            other => Some(other),
        }
    }

    fn value_of(&self, id: Id, is_called: bool) -> Option<Thing> {
        let (parsed, declaration) = (self.index.parsed(id.file), self.index.declaration(id));
        let typed = || self.type_in(id.file, declaration.typed?);
        match declaration.kind {
            DeclarationKind::Class | DeclarationKind::Implementation | DeclarationKind::Module => {
                Some(Thing::Declared(id))
            }
            // Python's properties are read without a call.
            DeclarationKind::Function if is_called || parsed.decorators(id.index).next().is_some() => typed(),
            DeclarationKind::Function => Some(Thing::Declared(id)),
            DeclarationKind::Variant => typed().or_else(|| self.index.owner(id).map(Thing::Declared)),
            DeclarationKind::Variable if declaration.value.is_some_and(|it| parsed.text(it.bytes).starts_with('{')) => {
                typed().or(Some(Thing::Declared(id)))
            }
            _ => typed().or_else(|| self.value_at(Spot { file: id.file, offset: declaration.value?.head? })),
        }
    }

    /// The project's first type in an annotation, or else a dependency's. In `Arc<Mutex<Agent>>` it is `Agent`.
    fn type_in(&self, file: u32, annotation: Span) -> Option<Thing> {
        let parsed = self.index.parsed(file);
        let written = parsed.text(annotation);
        if written.starts_with(['"', '\'']) {
            let name = written.split(|c| !is_name_part(c)).find(|word| !word.is_empty() && !words::is_holder(word))?;
            return self.bare(name, Spot { file, offset: annotation.start });
        }
        let mut outside = None;
        let is_type = |it: &&Mention| !matches!(it.usage, Usage::Receiver | Usage::Declared);
        for mention in parsed.mentions_in(annotation).iter().filter(is_type) {
            let name = parsed.text(mention.name);
            match self.meaning(file, mention) {
                // A project's own `Result` is an alias that holds another type.
                Some(Thing::Declared(id))
                    if self.index.declaration(id).kind == DeclarationKind::Class && name != "Result" =>
                {
                    return Some(Thing::Declared(id));
                }
                // A bare name that nothing declares is a type parameter, and tells nothing.
                Some(Thing::Outside(path)) if path.contains('.') && !words::is_holder(name) => {
                    outside = outside.or(Some(Thing::Outside(path)))
                }
                _ => {}
            }
        }
        outside
    }

    /// Follows `run = other.run` and `execute = promisify(exec)`. A table of functions is given as its variable.
    fn unaliased(&self, thing: Thing) -> Thing {
        use DeclarationKind::{Field, Local, Parameter, Variable};
        let Thing::Declared(id) = thing else { return thing };
        let (parsed, declaration) = (self.index.parsed(id.file), self.index.declaration(id));
        let is_variable = matches!(declaration.kind, Variable | Local | Field | Parameter);
        let aliased = || {
            self.step()?;
            let mut mention = parsed.mention_at(declaration.value.filter(|_| is_variable)?.head?)?;
            if mention.usage == Usage::Called {
                let call = parsed.call_of(mention.name.start)?;
                let head = match mention.receiver {
                    _ if words::is_wrapping(parsed.text(&call.callee)) => call.arguments.first()?.head?,
                    Receiver::Named(table) if words::is_unwrapping(parsed.text(mention.name)) => table,
                    _ => return None,
                };
                mention = parsed.mention_at(head)?;
            }
            Some(self.unaliased(self.meaning(id.file, mention)?))
        };
        aliased().unwrap_or(thing)
    }
}
