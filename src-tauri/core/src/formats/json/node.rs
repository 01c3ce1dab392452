//! Walks a JSON document, and collects every problem on the way instead of stopping at the first.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::positions::{Positions, child};
use crate::formats::{CardFinding, excerpt};
use crate::scorecard::{Place, ProblemCode};

pub struct Source {
    pub positions: Positions,
    pub problems: RefCell<Vec<CardFinding>>,
}

/// A value, or the lack of one, which counts as null.
#[derive(Clone)]
pub struct Node<'a> {
    source: &'a Source,
    pub value: &'a Value,
    pointer: String,
    pub place: Option<Place>,
}

impl<'a> Node<'a> {
    pub fn root(source: &'a Source, value: &'a Value) -> Self {
        Self { source, value, pointer: String::new(), place: None }
    }

    pub fn get(&self, key: &str) -> Self {
        Self { value: &self.value[key], pointer: child(&self.pointer, key), ..self.clone() }
    }

    pub fn at(self, place: &Place) -> Self {
        Self { place: Some(place.clone()), ..self }
    }

    pub fn line(&self) -> u32 {
        self.source.positions.line(&self.pointer)
    }

    pub fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    pub fn fault(&self, complaint: &str) {
        let message = format!("{} {complaint}", self.pointer);
        let finding = ProblemCode::Incomplete.file_error(self.place.as_ref(), Some(self.line()), message);
        self.source.problems.borrow_mut().push(finding);
    }

    /// Reports that the value is not what it must be.
    pub fn expected<T>(&self, what: &str) -> Option<T> {
        match self.value {
            Value::Null => self.fault(&format!("is missing; it must be {what}")),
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
            return if self.is_given() {
                self.expected("an object").unwrap_or_default()
            };
        };
        for key in
            object.keys().filter(|key| !known.iter().flat_map(|list| list.split_whitespace()).any(|it| it == *key))
        {
            let unknown = self.get(key);
            let message = format!("{} is not a key of this format, and is left out of exports", unknown.pointer);
            let finding = ProblemCode::UnknownKey.file_warning(self.place.as_ref(), Some(unknown.line()), message);
            self.source.problems.borrow_mut().push(finding);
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

    pub fn required<T: DeserializeOwned>(&self, what: &str) -> Option<T> {
        T::deserialize(self.value).ok().or_else(|| self.expected(what))
    }

    pub fn optional<T: DeserializeOwned>(&self, what: &str) -> Option<T> {
        self.is_given().then(|| self.required(what))?
    }
}
