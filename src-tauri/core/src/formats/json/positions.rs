//! The line of each value in a JSON text, which serde_json does not keep.

use std::collections::HashMap;

use anyhow::Result;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;

use crate::formats::limits;

/// Longer keys are no part of a card, and are cut so that pointers stay small.
const LONGEST_KEY: usize = 64;

#[derive(Default)]
pub struct Positions {
    /// By JSON pointer.
    lines: HashMap<String, u32>,
    /// Keys that occur twice in one object, each with its second line.
    pub repeated: Vec<(String, u32)>,
}

pub fn child(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key[..key.floor_char_boundary(LONGEST_KEY)].replace('~', "~0").replace('/', "~1"))
}

impl Positions {
    /// Fails past a limit. Text that is not JSON has no positions, and serde_json says what is wrong with it.
    pub fn of(text: &str) -> Result<Self> {
        let mut positions = Self::default();
        let root = match jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default()) {
            Ok(parsed) => parsed.value,
            Err(error) if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) => {
                return Err(limits::too_deep(error.line_display() as u32));
            }
            Err(_) => None,
        };
        if let Some(root) = root {
            let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
            positions.add(String::new(), root.start(), &root, &line_ends)?;
        }
        Ok(positions)
    }

    /// Adds a value and all within it. `start` is the offset of its key, if it has one.
    fn add(&mut self, pointer: String, start: usize, value: &Value, line_ends: &[usize]) -> Result<()> {
        let line = line_ends.partition_point(|end| *end < start) as u32 + 1;
        let is_within_repeat = self.repeated.last().is_some_and(|(key, _)| pointer.starts_with(&format!("{key}/")));
        if self.lines.insert(pointer.clone(), line).is_some() && !is_within_repeat {
            self.repeated.push((pointer.clone(), line));
        }
        limits::check_values(self.lines.len() + self.repeated.len())?;
        limits::check_nesting(pointer.matches('/').count(), line)?;
        match value {
            Value::Object(object) => {
                for property in &object.properties {
                    self.add(child(&pointer, property.name.as_str()), property.start(), &property.value, line_ends)?;
                }
            }
            Value::Array(array) => {
                for (index, element) in array.elements.iter().enumerate() {
                    self.add(format!("{pointer}/{index}"), element.start(), element, line_ends)?;
                }
            }
            _ => {}
        }
        Ok(())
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
