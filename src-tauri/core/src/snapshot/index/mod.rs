//! The code index: every declaration of a commit, what each name means, and what calls what.
//!
//! Types are known only as far as annotations, constructors and assignments tell them. Where that is not enough, a
//! name is matched by its spelling, and the answer says that it is a guess.

mod arguments;
mod aside;
mod calls;
mod hierarchy;
mod imports;
mod literals;
mod modules;
mod resolve;
mod scopes;
mod values;
mod words;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::syntax::facts::{Declaration, DeclarationKind, Span};
use super::syntax::{FileForm, LARGEST_PARSED, Language, Parsed};
use super::{Entry, EntryKind, LARGEST_NOTEBOOK, Snapshot, is_notebook};
use crate::cancel::{Cancel, Cancelled};
pub(crate) use aside::is_aside;
pub(crate) use calls::{Edge, EdgeKind};
use hierarchy::Hierarchy;
use imports::ImportTable;
pub(crate) use literals::literal_text;
pub(crate) use modules::{Family, Modules};
pub(crate) use resolve::Resolution;

/// In bytes. A file whose lines are longer than this on average is minified.
const LONGEST_MEAN_LINE: usize = 400;

/// A declaration.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Id {
    pub file: u32,
    pub index: u32,
}

/// A byte of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub file: u32,
    pub offset: u32,
}

/// Some bytes of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Extent {
    pub file: u32,
    pub bytes: Span,
}

impl Extent {
    pub fn start(self) -> Spot {
        Spot { file: self.file, offset: self.bytes.start }
    }

    pub fn contains(self, spot: Spot) -> bool {
        self.file == spot.file && self.bytes.contains(spot.offset)
    }
}

pub(crate) struct File {
    pub path: String,
    pub parsed: Arc<Parsed>,
    pub language: Language,
    /// A test, an example or vendored code.
    pub is_aside: bool,
}

pub(crate) struct Index {
    /// Those with code, in order of path.
    files: Vec<File>,
    modules: Modules,
    /// One for each file.
    imports: Vec<ImportTable>,
    /// Every declaration that can be named from another function.
    namesakes: FxHashMap<Box<str>, Vec<Id>>,
    hierarchy: Hierarchy,
    calls: calls::Calls,
}

impl Snapshot {
    /// Built on the first call, which is slow. It waits for other threads, so no rayon task may call it.
    pub(crate) fn index(&self, cancel: &Cancel) -> Result<Arc<Index>, Cancelled> {
        let mut slot = self.index.lock();
        if let Some(index) = &*slot {
            return Ok(index.clone());
        }
        Ok(slot.insert(Arc::new(Index::of(self, self.entries().iter().collect(), cancel)?)).clone())
    }

    /// Whether a file is code or configuration that is small enough to parse.
    pub(crate) fn is_worth_parsing(&self, entry: &Entry) -> bool {
        let largest = if is_notebook(&entry.path) { LARGEST_NOTEBOOK } else { LARGEST_PARSED };
        entry.kind == EntryKind::File
            && FileForm::of(&entry.path).is_some_and(|form| form != FileForm::Prose)
            && self.size_of(entry).is_ok_and(|size| size <= largest)
    }
}

impl File {
    fn read(snapshot: &Snapshot, entry: &Entry) -> Option<Self> {
        let path = &entry.path;
        let has_grammar = is_notebook(path) || Language::of(path).is_some();
        let is_code = has_grammar && FileForm::of(path) == Some(FileForm::Code) && !path.contains("node_modules/");
        let text = (is_code && snapshot.is_worth_parsing(entry)).then(|| snapshot.text_of(entry).ok())??;
        if !is_notebook(path) && text.as_str().len() > LONGEST_MEAN_LINE * (text.line_count() as usize + 10) {
            return None;
        }
        let parsed = snapshot.parsed_of(entry).ok()?;
        Some(Self { path: path.clone(), language: parsed.code.language?, parsed, is_aside: is_aside(path) })
    }
}

impl Index {
    /// Of some files only, in order of path. What they import from the others counts as unknown or outside.
    pub fn of(snapshot: &Snapshot, entries: Vec<&Entry>, cancel: &Cancel) -> Result<Self, Cancelled> {
        let read = |entry: &Entry| cancel.check().map(|()| File::read(snapshot, entry));
        let files: Result<Vec<_>, Cancelled> = entries.into_par_iter().with_max_len(8).map(read).collect();
        let files: Vec<_> = files?.into_iter().flatten().collect();
        let modules = Modules::of(snapshot, files.iter().map(|file| (file.path.as_str(), file.language)));
        let (imports, namesakes) = (ImportTable::all(&files, &modules), namesakes_in(&files));
        let mut index =
            Self { files, modules, imports, namesakes, hierarchy: Hierarchy::default(), calls: Default::default() };
        index.hierarchy = Hierarchy::of(&index);
        index.calls = calls::Calls::of(&index, cancel)?;
        Ok(index)
    }

    pub fn files(&self) -> impl Iterator<Item = (u32, &File)> {
        (0..).zip(&self.files)
    }

    pub fn file(&self, file: u32) -> &File {
        &self.files[file as usize]
    }

    pub fn file_at(&self, path: &str) -> Option<u32> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok().map(|file| file as u32)
    }

    /// The folder of the nearest Go, JavaScript or Rust package that holds a path.
    pub fn package_around(&self, path: &str) -> Option<&str> {
        self.modules.package_around(path)
    }

    pub fn parsed(&self, file: u32) -> &Parsed {
        &self.file(file).parsed
    }

    pub fn declaration(&self, id: Id) -> &Declaration {
        self.parsed(id.file).declaration(id.index)
    }

    pub fn name(&self, id: Id) -> &str {
        self.parsed(id.file).text(self.declaration(id).name)
    }

    /// With its class, as `Agent.run`.
    pub fn full_name(&self, id: Id) -> String {
        match self.owner(id) {
            Some(class) => format!("{}.{}", self.name(class), self.name(id)),
            None => self.name(id).to_owned(),
        }
    }

    /// Where its name stands.
    pub fn spot(&self, id: Id) -> Spot {
        Spot { file: id.file, offset: self.declaration(id).name.start }
    }

    pub fn extent(&self, id: Id) -> Extent {
        Extent { file: id.file, bytes: self.declaration(id).bytes }
    }

    pub fn namesakes(&self, name: &str) -> &[Id] {
        self.namesakes.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.namesakes.keys().map(AsRef::as_ref)
    }

    /// The function that holds a place, or else the class or variable. `None` at the top of a file.
    pub fn around(&self, spot: Spot) -> Option<Id> {
        let mut around = self.parsed(spot.file).declarations_around(spot.offset);
        around.find(|(_, it)| it.kind != DeclarationKind::Module).map(|(index, _)| Id { file: spot.file, index })
    }

    /// The function, class or variant of a file that has a name, nearest to a line. Or else the one declared on that line.
    pub fn declared_near(&self, file: u32, line: u32, name: &str) -> Option<Id> {
        use DeclarationKind::{Class, Function, Variant};
        let parsed = self.parsed(file);
        let distance = |it: &Declaration| parsed.line_at(it.name.start).abs_diff(line);
        let candidates = parsed.declarations().filter(|(_, it)| matches!(it.kind, Function | Class | Variant));
        let fitting = candidates.filter(|(_, it)| parsed.text(it.name) == name || distance(it) == 0);
        fitting.min_by_key(|(_, it)| (parsed.text(it.name) != name, distance(it))).map(|(index, _)| Id { file, index })
    }

    /// In a test, an example or vendored code.
    pub fn is_aside(&self, spot: Spot) -> bool {
        self.file(spot.file).is_aside || self.parsed(spot.file).is_in_test_module(spot.offset)
    }
}

fn namesakes_in(files: &[File]) -> FxHashMap<Box<str>, Vec<Id>> {
    use DeclarationKind::{Implementation, Local, Parameter};
    let mut namesakes = FxHashMap::<Box<str>, Vec<Id>>::default();
    for (file, File { parsed, .. }) in (0..).zip(files) {
        for (index, declaration) in
            parsed.declarations().filter(|(_, it)| !matches!(it.kind, Local | Parameter | Implementation))
        {
            namesakes.entry(parsed.text(declaration.name).into()).or_default().push(Id { file, index });
        }
    }
    namesakes
}
