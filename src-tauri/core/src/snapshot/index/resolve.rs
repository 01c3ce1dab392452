//! What a name means where it is written.

use super::modules::Family;
use super::scopes::{Resolver, Thing};
use super::{Id, Index, Spot, words};
use crate::snapshot::syntax::facts::{Mention, Receiver, Span, Usage};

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

impl Index {
    /// What the name at a place refers to.
    pub fn resolve(&self, spot: Spot) -> Resolution {
        let Some(mention) = self.parsed(spot.file).mention_at(spot.offset) else { return Resolution::Unknown };
        self.or_guess(Resolver::new(self).meaning(spot.file, mention), spot.file, mention)
    }

    /// The same, but a variable that only stands for a function or a dependency's name is followed to that.
    pub fn resolve_callee(&self, spot: Spot) -> Resolution {
        let Some(mention) = self.parsed(spot.file).mention_at(spot.offset) else { return Resolution::Unknown };
        let resolver = Resolver::new(self);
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
