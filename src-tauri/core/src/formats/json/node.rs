//! Walks a JSON document, and collects every problem on the way instead of stopping at the first.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::positions::{Positions, child};
use crate::formats::finding::CardFinding;
use crate::formats::words::excerpt;
use crate::scorecard::{Level, Place, ProblemCode};

/// What all the nodes of one document share: where each value stands, and the problems found so far.
pub struct Walk {
    pub positions: Positions,
    pub problems: RefCell<Vec<CardFinding>>,
}

/// A value, or the lack of one, which counts as null.
#[derive(Clone)]
pub struct Node<'a> {
    walk: &'a Walk,
    pub value: &'a Value,
    pointer: String,
    pub place: Option<Place>,
}

impl<'a> Node<'a> {
    pub fn root(walk: &'a Walk, value: &'a Value) -> Self {
        Self { walk, value, pointer: String::new(), place: None }
    }

    pub fn get(&self, key: &str) -> Self {
        Self { value: &self.value[key], pointer: child(&self.pointer, key), ..self.clone() }
    }

    pub fn at(self, place: &Place) -> Self {
        Self { place: Some(place.clone()), ..self }
    }

    pub fn line(&self) -> u32 {
        self.walk.positions.line(&self.pointer)
    }

    pub fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    pub fn fault(&self, complaint: &str) {
        self.error(ProblemCode::Incomplete, complaint);
    }

    pub fn error(&self, code: ProblemCode, complaint: &str) {
        let message = format!("{} {complaint}", self.pointer);
        let finding = code.file_error(self.place.as_ref(), Some(self.line()), message);
        self.walk.problems.borrow_mut().push(finding);
    }

    pub fn warn(&self, code: ProblemCode, complaint: &str) {
        let message = format!("{} {complaint}", self.pointer);
        let finding = code.file_warning(self.place.as_ref(), Some(self.line()), message);
        self.walk.problems.borrow_mut().push(finding);
    }

    /// Reports that the value is not what it must be.
    pub fn expected<T>(&self, what: &str) -> Option<T> {
        match self.value {
            Value::Null => self.fault(&format!("is missing; it must be {what}")),
            Value::String(text) if text.trim() != text => {
                self.fault(&format!("must be {what}, not {} with spaces around it", excerpt(text)));
            }
            Value::String(text) => self.fault(&format!("must be {what}, not {}", excerpt(text))),
            Value::Array(_) => self.fault(&format!("must be {what}, not a list")),
            Value::Object(_) => self.fault(&format!("must be {what}, not an object")),
            other => self.fault(&format!("must be {what}, not {other}")),
        }
        None
    }

    /// Warns of every key that is in none of the lists, whose keys are separated by spaces.
    pub fn object(&self, known: &[&str]) {
        let Some(object) = self.value.as_object() else {
            if self.is_given() {
                self.expected::<()>("an object");
            }
            return;
        };
        let is_known = |key: &str| known.iter().flat_map(|list| list.split_whitespace()).any(|name| name == key);
        for key in object.keys().filter(|key| !is_known(key)) {
            self.get(key).warn(ProblemCode::UnknownKey, "is not a key of this format, and is left out of exports");
        }
    }

    pub fn items(&self) -> Vec<Self> {
        let items = self.value.as_array().or_else(|| self.is_given().then(|| self.expected("a list"))?);
        let item = |(index, value)| Self { value, pointer: format!("{}/{index}", self.pointer), ..self.clone() };
        items.into_iter().flatten().enumerate().map(item).collect()
    }

    /// Empty if missing: the rules say which texts are required.
    pub fn text(&self) -> String {
        match self.value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            Value::Number(number) => number.to_string(),
            _ => self.expected("text").unwrap_or_default(),
        }
    }

    pub fn texts(&self) -> Vec<String> {
        self.items().iter().map(Self::text).collect()
    }

    /// A number, also where a tool has written it as `3.0` or `"3"`.
    pub fn whole_number(&self) -> Option<u64> {
        let float = self.value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
        self.value.as_u64().or(float.map(|number| number as u64)).or_else(|| self.value.as_str()?.trim().parse().ok())
    }

    pub fn level(&self) -> Option<Level> {
        if self.value == "SA" {
            return Some(Level::SA);
        }
        self.whole_number().and_then(Level::from_number).or_else(|| self.expected("0 to 4, or \"SA\""))
    }

    pub fn required<T: DeserializeOwned>(&self, what: &str) -> Option<T> {
        T::deserialize(self.value).ok().or_else(|| self.expected(what))
    }

    pub fn optional<T: DeserializeOwned>(&self, what: &str) -> Option<T> {
        self.is_given().then(|| self.required(what))?
    }
}
