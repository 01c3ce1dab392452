//! Writing to the terminal. Cards, repositories and file names are untrusted, and a terminal obeys control characters.

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use rubricator_core::scorecard::without_credentials;
use rubricator_core::wording::is_hidden_character;
use rubricator_core::{error, files};

/// Writes a result to a file, or else to standard output. A reader that stops early, as `head` does, is no failure.
pub fn emit(text: &str, file: Option<&Path>) -> Result<()> {
    if let Some(file) = file {
        return files::write_atomically(file, text);
    }
    let mut output = std::io::stdout().lock();
    // A pipe gets an export exactly as it is.
    let shown = output.is_terminal().then(|| printable_lines(text));
    match output.write_all(shown.as_deref().unwrap_or(text).as_bytes()) {
        Err(failure) if failure.kind() != ErrorKind::BrokenPipe => Err(failure.into()),
        _ => Ok(()),
    }
}

/// Writes one line to standard error. If that is closed, the work goes on without it.
pub fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(&without_credentials(message)));
}

/// A line that the next one overwrites, if a person is watching.
pub fn show_progress(progress: &str) {
    let mut messages = std::io::stderr();
    if messages.is_terminal() {
        let _ = write!(messages, "{progress}\r");
    }
}

pub fn report(failure: &anyhow::Error) {
    // A mistake in a rubric is shown with the lines around it.
    format!("error: {failure:#}").lines().for_each(tell);
    if let Some(remedy) = error::remedy(failure) {
        tell(&format!("hint: {remedy}"));
    }
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
}

/// One line, with every hidden character spelled out.
pub fn printable(text: &str) -> String {
    spelled_out(text, |_| false)
}

fn printable_lines(text: &str) -> String {
    spelled_out(text, |c| matches!(c, '\n' | '\t'))
}

fn spelled_out(text: &str, may_stay: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if (character.is_control() || is_hidden_character(character)) && !may_stay(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
