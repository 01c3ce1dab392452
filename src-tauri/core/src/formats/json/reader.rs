//! The state of reading one JSON file.

use super::node::Node;
use crate::formats::format::Format;
use crate::formats::printed::Figure;
use crate::formats::reading::Reading;
use crate::rubric::Rubric;
use crate::scorecard::Place;

pub struct Reader<'a> {
    pub rubric: &'a Rubric,
    pub reading: Reading,
}

impl Reader<'_> {
    /// The keys that only an entry may have.
    pub fn computed(&self, keys: &'static str) -> &'static str {
        if self.reading.format == Format::Entry { keys } else { "" }
    }

    pub fn placed<'a>(&mut self, node: Node<'a>, place: &Place) -> Node<'a> {
        self.reading.note_line(place, node.line());
        node.at(place)
    }

    /// Notes figures that an entry must have.
    pub fn figures(&mut self, node: &Node, figures: &[(&str, Figure)]) {
        let Some(place) = node.place.as_ref().filter(|_| self.reading.format == Format::Entry) else { return };
        for (key, figure) in figures {
            match node.get(key) {
                given if given.is_given() => self.reading.note_figure(*figure, place, &given.text(), given.line()),
                missing => missing.fault("is missing"),
            }
        }
    }
}
