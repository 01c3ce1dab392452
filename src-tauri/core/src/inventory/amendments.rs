//! What a reviewer has told the inventory. It is stored with the audit, and is in no card.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Amendments {
    /// The columns of the coverage matrix.
    pub controls: Vec<MarkedControl>,
    pub added: Vec<AddedTool>,
    /// Found, but no tools. One that is also among the added is struck all the same.
    pub struck: Vec<Anchor>,
}

/// Something in the code. Its name and file find it again at another commit, and its line chooses among namesakes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Anchor {
    pub name: String,
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ControlRole {
    Gate,
    Validator,
    Sandbox,
    Logger,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct MarkedControl {
    pub role: ControlRole,
    pub function: Anchor,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct AddedTool {
    pub at: Anchor,
    /// Whatever is declared in the same way is a tool too.
    pub with_siblings: bool,
}

/// An entry of one of the lists, each of which is a set.
trait Member: Clone + PartialEq {
    fn is_same_as(&self, other: &Self) -> bool;
}

impl Member for Anchor {
    fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.file == other.file
    }
}

impl Member for AddedTool {
    fn is_same_as(&self, other: &Self) -> bool {
        self.at.is_same_as(&other.at)
    }
}

/// One file can have several methods of a name, and one function several roles.
impl Member for MarkedControl {
    fn is_same_as(&self, other: &Self) -> bool {
        self == other
    }
}

impl Amendments {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn set_marked(&mut self, control: MarkedControl, marked: bool) {
        set_membership(&mut self.controls, control, marked);
    }

    /// Adding a tool that was struck also restores it.
    pub(crate) fn set_added(&mut self, tool: AddedTool, added: bool) {
        if added {
            self.set_struck(tool.at.clone(), false);
        }
        if let Some(known) = self.added.iter_mut().find(|known| known.is_same_as(&tool)) {
            known.with_siblings = tool.with_siblings;
        }
        set_membership(&mut self.added, tool, added);
    }

    /// A tool that was added stays in that list, so that restoring it brings it back.
    pub(crate) fn set_struck(&mut self, tool: Anchor, struck: bool) {
        set_membership(&mut self.struck, tool, struck);
    }

    /// What either side added is kept, and what either side took back goes. Nothing clashes.
    pub(crate) fn merged_with(&self, theirs: &Self, ancestor: &Self) -> Self {
        Self {
            controls: merged_sets(&self.controls, &theirs.controls, &ancestor.controls),
            added: merged_sets(&self.added, &theirs.added, &ancestor.added),
            struck: merged_sets(&self.struck, &theirs.struck, &ancestor.struck),
        }
    }

    pub(crate) fn anchors_mut(&mut self) -> impl Iterator<Item = &mut Anchor> {
        let controls = self.controls.iter_mut().map(|control| &mut control.function);
        controls.chain(self.added.iter_mut().map(|tool| &mut tool.at)).chain(&mut self.struck)
    }
}

fn find<'a, T: Member>(set: &'a [T], member: &T) -> Option<&'a T> {
    set.iter().find(|known| known.is_same_as(member))
}

fn set_membership<T: Member>(set: &mut Vec<T>, member: T, is_in: bool) {
    if !is_in {
        set.retain(|known| !known.is_same_as(&member));
    } else if find(set, &member).is_none() {
        set.push(member);
    }
}

fn merged_sets<T: Member>(mine: &[T], theirs: &[T], ancestor: &[T]) -> Vec<T> {
    let mut merged = Vec::new();
    for member in mine.iter().chain(theirs) {
        let [mine, theirs, ancestor] = [mine, theirs, ancestor].map(|set| find(set, member));
        let kept = if mine == ancestor {
            theirs
        } else if theirs == ancestor {
            mine
        } else {
            mine.or(theirs)
        };
        if let Some(kept) = kept {
            set_membership(&mut merged, kept.clone(), true);
        }
    }
    merged
}
