//! Following the name that stands at a place, by scope and import.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rows::View;
use super::{NameUse, NameUses, Navigator, Ranked, Spelling, definition, in_order};
use crate::snapshot::index::{Id, Index, Resolution, Spot};
use crate::snapshot::syntax::facts::{DeclarationKind, Span};
use crate::snapshot::syntax::line_bytes;

/// A name where it is written.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, TS)]
#[ts(export)]
pub struct NameAt {
    pub file: String,
    pub line: u32,
    pub name: String,
    /// How many times the name stands before it on its line. A column would differ in a notebook.
    pub earlier: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Certainty {
    /// Found by scope and import.
    Resolved,
    /// Only the spelling fits.
    Guess,
    /// The name is a dependency's, or the language's own.
    Outside { name: String },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Traced {
    pub certainty: Certainty,
    pub found: NameUses,
}

impl Traced {
    pub fn by_spelling(found: NameUses) -> Self {
        Self { certainty: Certainty::Guess, found }
    }
}

impl Index {
    pub(crate) fn spot_of(&self, at: &NameAt) -> Option<Spot> {
        let file = self.file_at(&at.file)?;
        let (parsed, line) = (self.parsed(file), line_bytes(&self.parsed(file).code.text, at.line));
        let place = Spelling::exact(&at.name)?.places(parsed.text(&line)).nth(at.earlier)?;
        Some(Spot { file, offset: line.start as u32 + place.start })
    }
}

impl Navigator {
    pub fn definition_at(&self, at: &NameAt) -> Traced {
        let index = self.index();
        let resolved = |rows: Vec<Ranked>| Traced { certainty: Certainty::Resolved, found: in_order(rows, "").into() };
        match index.spot_of(at).map_or(Resolution::Unknown, |spot| index.resolve(spot)) {
            Resolution::Declared(id) => {
                let as_implementation = |id| (1, NameUse { label: "implementation".into(), ..definition(&index, id) });
                resolved(
                    [(0, definition(&index, id))]
                        .into_iter()
                        .chain(index.overriders(id).into_iter().map(as_implementation))
                        .collect(),
                )
            }
            Resolution::Module(files) => {
                let start =
                    |file| View { path: &index.file(file).path, parsed: index.parsed(file) }.row(0, &at.name, "module");
                resolved(files.into_iter().map(|file| (0, start(file))).collect())
            }
            Resolution::Outside(name) => Traced { certainty: Certainty::Outside { name }, found: NameUses::default() },
            Resolution::Guess(ids) => Traced::by_spelling(
                in_order(ids.into_iter().map(|id| (0, definition(&index, id))).collect(), &at.file).into(),
            ),
            Resolution::Unknown => Traced::by_spelling(self.definitions(&at.name, &at.file)),
        }
    }

    /// The places that mean the same thing. Those that only may are labelled as guesses, and come last.
    pub fn references_at(&self, at: &NameAt) -> Traced {
        const GUESSES_FROM: usize = 10;
        let index = self.index();
        let wanted = index.spot_of(at).map_or(Resolution::Unknown, |spot| index.resolve(spot));
        let (certainty, may_be_unknown) = match &wanted {
            Resolution::Declared(id) => (Certainty::Resolved, index.owner(*id).is_some()),
            Resolution::Module(_) => (Certainty::Resolved, false),
            Resolution::Outside(name) => (Certainty::Outside { name: name.clone() }, false),
            Resolution::Guess(_) | Resolution::Unknown => return Traced::by_spelling(self.references(&at.name)),
        };
        let found = self.occurrences(Spelling::exact(&at.name), &at.file, |view, place| {
            let spot =
                Spot { file: index.file_at(view.path)?, offset: view.parsed.mention_at(place.start)?.name.start };
            let is_sure = match (&wanted, index.resolve(spot)) {
                (&Resolution::Declared(wanted), Resolution::Declared(found)) => {
                    is_same(&index, wanted, found).then_some(true)?
                }
                (Resolution::Declared(wanted), Resolution::Guess(ids)) => ids.contains(wanted).then_some(false)?,
                (_, Resolution::Unknown) => may_be_unknown.then_some(false)?,
                (wanted, found) => (*wanted == found).then_some(true)?,
            };
            let (order, label) = view.use_at(place.start);
            let row = view.row(place.start, &at.name, label);
            Some(if is_sure {
                (order, row)
            } else {
                (GUESSES_FROM + order, NameUse { label: format!("{label}, a guess"), ..row })
            })
        });
        Traced { certainty, found: found.into() }
    }
}

/// A variable may be given a value twice, and a call of a base's method may run an heir's.
fn is_same(index: &Index, wanted: Id, found: Id) -> bool {
    let (a, b) = (index.declaration(wanted), index.declaration(found));
    let is_again = wanted.file == found.file && a.parent == b.parent && a.scope == b.scope;
    let is_named_in_one_place = a.scope != Span::default() || a.kind == DeclarationKind::Field;
    wanted == found || is_again && is_named_in_one_place || index.overriders(found).contains(&wanted)
}
