//! Writing to the terminal.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::Result;
use rubricator_core::{error, files};

/// Writes a result to a file, or else to standard output. A reader that stops early, as `head` does, is no failure.
pub fn emit(text: &str, file: Option<&Path>) -> Result<()> {
    if let Some(file) = file {
        return files::write_atomically(file, text);
    }
    match std::io::stdout().lock().write_all(text.as_bytes()) {
        Err(failure) if failure.kind() != ErrorKind::BrokenPipe => Err(failure.into()),
        _ => Ok(()),
    }
}

pub fn report(failure: &anyhow::Error) {
    eprintln!("error: {failure:#}");
    if let Some(remedy) = error::remedy(failure) {
        eprintln!("hint: {remedy}");
    }
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
}

/// A card is untrusted, and a terminal obeys control characters.
pub fn printable(text: &str) -> String {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
