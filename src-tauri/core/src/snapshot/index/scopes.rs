//! Looking a name up: in the scopes around it, in imports, and among the members of a module or class.

use std::cell::Cell;

use super::modules::{Family, ModuleId};
use super::{Id, Index, Spot, words};
use crate::snapshot::syntax::Language;
use crate::snapshot::syntax::facts::{DeclarationKind, Import, Mention, Receiver, Span, Usage};

/// How many look-ups one name may take. Imports and assignments can go round in circles.
const MOST_STEPS: u32 = 150;

/// A class and its instances are one thing here, and so are a collection and what it holds.
#[derive(Debug, Clone)]
pub(super) enum Thing {
    Declared(Id),
    Module(ModuleId),
    Outside(String),
}

pub(super) struct Resolver<'a> {
    pub index: &'a Index,
    steps_left: Cell<u32>,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, steps_left: Cell::new(MOST_STEPS) }
    }

    pub fn step(&self) -> Option<()> {
        self.steps_left.set(self.steps_left.get().checked_sub(1)?);
        Some(())
    }

    pub fn meaning(&self, file: u32, mention: &Mention) -> Option<Thing> {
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

    pub fn bare(&self, name: &str, spot: Spot) -> Option<Thing> {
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

    pub fn member(&self, of: &Thing, name: &str) -> Option<Thing> {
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
}
