//! Reading a model's arguments. Models write a number as a string and the reverse, and neither is worth a refusal.

use std::borrow::Cow;

use anyhow::Result;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::error::refuse;
use crate::rubric::Parameter;
use crate::scorecard::{Level, Lines, MechanismKind, Presence, SetupSource, Status};
use crate::verify::Verdict;

pub(super) type Arguments = Map<String, Value>;

/// A null is the same as a field that is left out.
pub(super) fn object(arguments: Value) -> Result<Arguments> {
    match arguments {
        Value::Null => Ok(Map::new()),
        Value::Object(mut fields) => {
            fields.retain(|_, value| !value.is_null());
            Ok(fields)
        }
        _ => Err(refuse("the arguments are not a JSON object", "Give them as the tool's schema says.")),
    }
}

pub(super) fn parse<T: DeserializeOwned>(arguments: Arguments) -> Result<T> {
    serde_path_to_error::deserialize(Value::Object(arguments)).map_err(|error| {
        let cause = if error.path().iter().len() == 0 { error.inner().to_string() } else { error.to_string() };
        refuse(cause, "Give the arguments as the tool's schema says.")
    })
}

pub(super) fn take_number(arguments: &mut Arguments, key: &str) -> Result<Option<i64>> {
    let number = |value: Value| {
        written(&value).parse().map_err(|_| refuse(format!("`{key}` is not a whole number"), "Give one such as 2."))
    };
    arguments.shift_remove(key).map(number).transpose()
}

fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// A value of the card as a model writes it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Given<T>(pub T);

pub(super) trait Written: Sized {
    /// In full, for the message.
    const EXPECTED: &str;
    fn read(text: &str) -> Option<Self>;
    fn schema() -> Schema;
}

impl<'de, T: Written> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = written(&Value::deserialize(from)?);
        T::read(&text).map(Self).ok_or_else(|| D::Error::custom(format!("\"{text}\" is not {}", T::EXPECTED)))
    }
}

impl<T: Written> JsonSchema for Given<T> {
    fn schema_name() -> Cow<'static, str> {
        T::EXPECTED.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        T::schema()
    }
}

impl Written for Level {
    const EXPECTED: &str = "a level: 0 to 4, or \"SA\"";

    fn read(text: &str) -> Option<Self> {
        let number = || Self::from_number(text.trim_start_matches(['L', 'l']).parse().ok()?);
        if text.eq_ignore_ascii_case("SA") { Some(Self::SA) } else { number() }
    }

    fn schema() -> Schema {
        json_schema!({ "anyOf": [{ "type": "integer", "minimum": 0, "maximum": 4 }, { "type": "string", "enum": ["SA"] }] })
    }
}

impl Written for Lines {
    const EXPECTED: &str = "a line or a range such as \"12-14\"";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn schema() -> Schema {
        json_schema!({ "type": "string" })
    }
}

/// Each is one of a few words, in any case.
macro_rules! written_as_words {
    ($($type:ty { $first:literal => $one:expr $(, $word:literal => $value:expr)* })*) => {$(
        impl Written for $type {
            const EXPECTED: &str = concat!("one of ", $first $(, ", ", $word)*);

            fn read(text: &str) -> Option<Self> {
                let mut words = [($first, $one) $(, ($word, $value))*].into_iter();
                words.find(|(word, _)| word.eq_ignore_ascii_case(&text.replace('-', "_"))).map(|(_, value)| value)
            }

            fn schema() -> Schema {
                json_schema!({ "type": "string", "enum": [$first $(, $word)*] })
            }
        }
    )*};
}

written_as_words! {
    Parameter { "S" => Self::S, "C" => Self::C, "D" => Self::D, "B" => Self::B }
    MechanismKind { "default" => Self::Default, "alt" => Self::Alt }
    Status { "verified" => Self::Verified, "inferred" => Self::Inferred }
    Verdict { "supports" => Self::Supports, "partly" => Self::Partly, "wrong" => Self::Wrong }
    Presence { "yes" => Self::Yes, "no" => Self::No, "opt_in" => Self::OptIn }
    SetupSource { "default" => Self::Default, "opt_in" => Self::OptIn, "operator" => Self::Operator }
}

pub(super) fn mechanism(given: Option<Given<MechanismKind>>) -> MechanismKind {
    given.map_or(MechanismKind::Default, |given| given.0)
}
