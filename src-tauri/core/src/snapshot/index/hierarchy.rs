//! Classes: their members, their bases, and which methods stand in for which.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Id, Index, Resolution, Spot};
use crate::snapshot::syntax::Language;
use crate::snapshot::syntax::facts::DeclarationKind;

/// Bases can go round in a circle in code that does not compile.
const MOST_ANCESTORS: usize = 32;

#[derive(Default)]
pub(super) struct Hierarchy {
    /// Go and Rust declare a type's methods apart from it.
    distant_members: FxHashMap<Id, Vec<Id>>,
    distant_owners: FxHashMap<Id, Id>,
    bases: FxHashMap<Id, Vec<Id>>,
    heirs: FxHashMap<Id, Vec<Id>>,
    /// By their full names.
    outside_bases: FxHashMap<Id, Vec<String>>,
}

enum Relation {
    Member { class: Id, member: Id },
    Base { class: Id, base: Resolution },
}

impl Hierarchy {
    pub fn of(index: &Index) -> Self {
        let files = 0..index.files.len() as u32;
        let relations: Vec<_> = files.into_par_iter().flat_map_iter(|file| relations_in(index, file)).collect();
        let mut found = Self::default();
        for relation in relations {
            match relation {
                Relation::Member { class, member } => {
                    found.distant_members.entry(class).or_default().push(member);
                    found.distant_owners.insert(member, class);
                }
                Relation::Base { class, base: Resolution::Declared(base) } => found.derive(class, base),
                Relation::Base { class, base: Resolution::Outside(path) } => {
                    found.outside_bases.entry(class).or_default().push(path);
                }
                Relation::Base { .. } => {}
            }
        }
        for (class, interface) in found.go_implementations(index) {
            found.heirs.entry(interface).or_default().push(class);
        }
        found
    }

    fn derive(&mut self, class: Id, base: Id) {
        if class != base {
            self.bases.entry(class).or_default().push(base);
            self.heirs.entry(base).or_default().push(class);
        }
    }

    /// A Go type implements an interface by having its methods, and never says so.
    fn go_implementations(&self, index: &Index) -> Vec<(Id, Id)> {
        let has_method = |class: Id, name: &str| {
            let own = [class].into_iter().chain(self.bases.get(&class).into_iter().flatten().copied());
            own.filter_map(|class| self.distant_members.get(&class)).flatten().any(|&it| index.name(it) == name)
        };
        let mut pairs = Vec::new();
        for (file, source) in index.files().filter(|(_, file)| file.language == Language::Go) {
            for (at, _) in source.parsed.declarations().filter(|(_, it)| it.kind == DeclarationKind::Class) {
                let methods = source.parsed.members(at).filter(|(_, it)| it.kind == DeclarationKind::Function);
                let names: Vec<_> = methods.map(|(_, it)| source.parsed.text(it.name)).collect();
                let Some(rarest) = names.iter().min_by_key(|name| index.namesakes(name).len()) else { continue };
                let classes = index.namesakes(rarest).iter().filter_map(|method| self.distant_owners.get(method));
                let fitting = classes.filter(|&&class| names.iter().all(|name| has_method(class, name)));
                pairs.extend(fitting.map(|&class| (class, Id { file, index: at })));
            }
        }
        pairs
    }
}

fn relations_in(index: &Index, file: u32) -> Vec<Relation> {
    let (parsed, mut relations) = (index.parsed(file), Vec::new());
    let id = |index| Id { file, index };
    let class_named_at = |offset| match index.resolve(Spot { file, offset }) {
        Resolution::Declared(class) if index.declaration(class).kind == DeclarationKind::Class => Some(class),
        _ => None,
    };
    for (at, declaration) in parsed.declarations() {
        if declaration.kind == DeclarationKind::Implementation {
            let Some(class) = class_named_at(declaration.name.start) else { continue };
            relations.extend(parsed.members(at).map(|(member, _)| Relation::Member { class, member: id(member) }));
        } else if declaration.kind == DeclarationKind::Function && index.file(file).language == Language::Go {
            let class = declaration.value.and_then(|receiver| class_named_at(receiver.head?));
            relations.extend(class.map(|class| Relation::Member { class, member: id(at) }));
        }
    }
    for base in &parsed.structure.bases {
        let class = class_named_at(parsed.declaration(base.to).name.start);
        let base = base.expression.head.map(|offset| index.resolve(Spot { file, offset }));
        relations.extend(class.zip(base).map(|(class, base)| Relation::Base { class, base }));
    }
    relations
}

/// `start`, and then whatever `links` leads to from it, nearest first.
fn spreading(start: Id, links: &FxHashMap<Id, Vec<Id>>, most: usize) -> Vec<Id> {
    let (mut found, mut seen, mut next) = (vec![start], FxHashSet::default(), 0);
    while next < found.len().min(most) {
        found.extend(links.get(&found[next]).into_iter().flatten().filter(|&&id| id != start && seen.insert(id)));
        next += 1;
    }
    found
}

/// A base that has no methods to lend, and calls none.
fn is_marker(base: &str) -> bool {
    ["ABC", "Generic", "Protocol", "object"].iter().any(|end| base.ends_with(end))
}

impl Index {
    /// The class that has a method, field or variant.
    pub fn owner(&self, id: Id) -> Option<Id> {
        let parent = self.declaration(id).parent.map(|index| Id { index, ..id });
        let inline = parent.filter(|&parent| self.declaration(parent).kind == DeclarationKind::Class);
        inline.or_else(|| self.hierarchy.distant_owners.get(&id).copied())
    }

    /// Without those that it inherits.
    pub fn own_members(&self, class: Id) -> impl Iterator<Item = Id> {
        let inline = self.parsed(class.file).members(class.index).map(move |(index, _)| Id { index, ..class });
        inline.chain(self.hierarchy.distant_members.get(&class).into_iter().flatten().copied())
    }

    fn own_member(&self, class: Id, name: &str) -> Option<Id> {
        let inline = self.parsed(class.file).declarations_named(name).filter(|(_, it)| it.parent == Some(class.index));
        let distant = self.hierarchy.distant_members.get(&class).into_iter().flatten().copied();
        let named = inline.map(|(index, _)| Id { index, ..class }).chain(distant.filter(|&it| self.name(it) == name));
        // A Rust field and method may share a name, and a Python field may be given `None` before its real value.
        named.min_by_key(|&id| {
            let it = self.declaration(id);
            (it.kind != DeclarationKind::Function, it.typed.is_none(), it.value.and_then(|value| value.head).is_none())
        })
    }

    pub fn member(&self, class: Id, name: &str) -> Option<Id> {
        self.own_member(class, name).or_else(|| self.ancestors(class).find_map(|base| self.own_member(base, name)))
    }

    pub fn ancestors(&self, class: Id) -> impl Iterator<Item = Id> + use<> {
        spreading(class, &self.hierarchy.bases, MOST_ANCESTORS).into_iter().skip(1)
    }

    /// Its direct bases, and in Go the interfaces that it fits.
    pub fn bases_and_interfaces(&self, class: Id) -> Vec<Id> {
        let mut bases: Vec<_> =
            self.hierarchy.heirs.iter().filter(|(_, heirs)| heirs.contains(&class)).map(|(&base, _)| base).collect();
        bases.sort_unstable();
        bases
    }

    pub fn heirs(&self, class: Id) -> impl Iterator<Item = Id> + use<> {
        spreading(class, &self.hierarchy.heirs, usize::MAX).into_iter().skip(1)
    }

    /// The full names of the dependencies' classes that it derives from.
    pub fn outside_bases(&self, class: Id) -> impl Iterator<Item = &str> {
        let lineage = [class].into_iter().chain(self.ancestors(class));
        lineage.filter_map(|class| self.hierarchy.outside_bases.get(&class)).flatten().map(String::as_str)
    }

    /// The one that most likely has a member which the project does not declare. A Rust trait lends few.
    pub(super) fn outside_base(&self, class: Id) -> Option<&str> {
        let lends_members = self.file(class.file).language != Language::Rust;
        self.outside_bases(class).find(|base| lends_members && !is_marker(base))
    }

    /// Whether a method may stand in for one of a dependency's. In Go, any exported method may.
    pub fn may_be_called_from_outside(&self, method: Id) -> bool {
        let Some(class) = self.owner(method) else { return false };
        let (file, parent) = (self.file(method.file), self.declaration(method).parent);
        match file.language {
            Language::Go => self.name(method).starts_with(char::is_uppercase),
            Language::Rust => parent.is_some_and(|block| file.parsed.bases(block).next().is_some()),
            _ => self.outside_bases(class).any(|base| !is_marker(base)),
        }
    }

    /// The methods that a call of `method` may run in its place.
    pub fn overriders(&self, method: Id) -> Vec<Id> {
        let Some(class) = self.owner(method) else { return Vec::new() };
        let own = self.heirs(class).filter_map(|heir| self.own_member(heir, self.name(method)));
        own.filter(|&id| self.declaration(id).kind == DeclarationKind::Function).collect()
    }

    pub fn constructor(&self, class: Id) -> Option<Id> {
        ["__init__", "constructor", self.name(class)].iter().find_map(|name| self.member(class, name))
    }
}
