//! What an expression gives, as far as annotations, constructors and assignments tell.

use super::scopes::{Resolver, Thing};
use super::{Id, Spot, words};
use crate::snapshot::syntax::facts::{DeclarationKind, Mention, Receiver, Span, Usage};
use crate::snapshot::syntax::is_name_part;

impl Resolver<'_> {
    /// What the expression with its head at a place gives.
    pub fn value_at(&self, head: Spot) -> Option<Thing> {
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
    pub fn unaliased(&self, thing: Thing) -> Thing {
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
