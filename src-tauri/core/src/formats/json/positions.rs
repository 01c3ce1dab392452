//! The line of each value in a JSON text, which serde_json does not keep.

use std::collections::HashMap;

use anyhow::Result;

use crate::formats::{limits, pattern};

/// Longer keys are no part of a card, and are cut so that pointers stay small.
const LONGEST_KEY: usize = 64;

#[derive(Default)]
pub struct Positions {
    /// By JSON pointer.
    lines: HashMap<String, u32>,
    /// Keys that occur twice in one object, each with its second line.
    pub repeated: Vec<(String, u32)>,
}

enum Container {
    Object { key: Option<String> },
    Array { index: usize },
}

pub fn child(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key[..key.floor_char_boundary(LONGEST_KEY)].replace('~', "~0").replace('/', "~1"))
}

impl Positions {
    /// Takes any text; the result means something only if the text is valid JSON.
    pub fn of(text: &str) -> Result<Self> {
        let mut positions = Self::default();
        let (mut open, mut line): (Vec<(String, Container)>, u32) = (Vec::new(), 1);
        for token in pattern!(r#""(?:[^"\\\n]|\\.)*"?|[\[\]{},\n]|[^\s\[\]{},:"]+"#).find_iter(text) {
            let pointer = match (token.as_str(), open.last_mut()) {
                ("\n", _) => {
                    line += 1;
                    None
                }
                ("]" | "}", _) => open.pop().and(None),
                (",", Some((_, Container::Object { key }))) => key.take().and(None),
                (",", Some((_, Container::Array { index }))) => {
                    *index += 1;
                    None
                }
                (name, Some((parent, Container::Object { key: key @ None }))) => {
                    let pointer = child(parent, name.trim_matches('"'));
                    if positions.lines.insert(pointer.clone(), line).is_some() {
                        positions.repeated.push((pointer.clone(), line));
                    }
                    *key = Some(pointer);
                    None
                }
                (_, Some((_, Container::Object { key }))) => key.clone(),
                (_, Some((parent, Container::Array { index }))) => Some(format!("{parent}/{index}")),
                (_, None) => Some(String::new()),
            };
            let Some(pointer) = pointer else { continue };
            positions.lines.entry(pointer.clone()).or_insert(line);
            match token.as_str() {
                "{" => open.push((pointer, Container::Object { key: None })),
                "[" => open.push((pointer, Container::Array { index: 0 })),
                _ => {}
            }
            limits::check_nesting(open.len(), line)?;
            limits::check_values(positions.lines.len())?;
        }
        Ok(positions)
    }

    /// The line of a value, or of the nearest one around it.
    pub fn line(&self, mut pointer: &str) -> u32 {
        loop {
            match (self.lines.get(pointer), pointer.rsplit_once('/')) {
                (Some(line), _) => return *line,
                (None, Some((parent, _))) => pointer = parent,
                (None, None) => return 1,
            }
        }
    }
}
