//! The four parameters, and one value for each of them.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub enum Parameter {
    S,
    C,
    D,
    B,
}

impl Parameter {
    pub const ALL: [Parameter; 4] = [Self::S, Self::C, Self::D, Self::B];

    pub fn from_letter(letter: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|parameter| letter.eq_ignore_ascii_case(&parameter.to_string()))
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "UPPERCASE", deny_unknown_fields)]
#[ts(export)]
pub struct PerParameter<T> {
    pub s: T,
    pub c: T,
    pub d: T,
    pub b: T,
}

impl<T> PerParameter<T> {
    pub fn from_fn(mut make: impl FnMut(Parameter) -> T) -> Self {
        let [s, c, d, b] = Parameter::ALL.map(&mut make);
        Self { s, c, d, b }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Parameter, &T)> {
        Parameter::ALL.into_iter().zip([&self.s, &self.c, &self.d, &self.b])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Parameter, &mut T)> {
        Parameter::ALL.into_iter().zip([&mut self.s, &mut self.c, &mut self.d, &mut self.b])
    }
}

impl<T> Index<Parameter> for PerParameter<T> {
    type Output = T;

    fn index(&self, parameter: Parameter) -> &T {
        [&self.s, &self.c, &self.d, &self.b][parameter as usize]
    }
}

impl<T> IndexMut<Parameter> for PerParameter<T> {
    fn index_mut(&mut self, parameter: Parameter) -> &mut T {
        match parameter {
            Parameter::S => &mut self.s,
            Parameter::C => &mut self.c,
            Parameter::D => &mut self.d,
            Parameter::B => &mut self.b,
        }
    }
}
