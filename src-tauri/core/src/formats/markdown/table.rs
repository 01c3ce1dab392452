//! The rows of a table.

use crate::formats::words::gist;

/// A pipe after a backslash is text, even in a code span and whatever precedes the backslash.
pub fn cells(row: &str) -> Vec<String> {
    let row = row.trim();
    let mut cells = vec![String::new()];
    for c in row.strip_prefix('|').unwrap_or(row).chars() {
        match cells.last_mut() {
            Some(cell) if c != '|' => cell.push(c),
            Some(cell) if cell.ends_with('\\') => cell.replace_range(cell.len() - 1.., "|"),
            _ => cells.push(String::new()),
        }
    }
    cells.pop_if(|last| last.is_empty());
    cells.iter().map(|cell| cell.trim().to_owned()).collect()
}

pub fn row(cells: &[impl AsRef<str>]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| cell.as_ref().replace('|', "\\|")).collect();
    format!("| {} |", cells.join(" | "))
}

pub fn table(headings: &[&str], rows: impl Iterator<Item = String>) -> String {
    let top = [row(headings), format!("|{}", "---|".repeat(headings.len()))];
    top.into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

pub const SCORE_COLUMNS: [&str; 10] = ["#", "Criterion", "S", "C", "D", "B", "Raw", "Cap", "Score", "Confidence"];
pub const SETUP_COLUMNS: [&str; 3] = ["Setup", "How", "What it gives you"];

/// Where each of the wanted columns stands in a table, if it has them all and no other.
pub fn columns<const N: usize>(table: &str, wanted: [&str; N]) -> Option<[usize; N]> {
    let found: Vec<String> = cells(table.lines().next()?).iter().map(|cell| gist(cell)).collect();
    let position = |name: &&str| found.iter().position(|cell| *cell == gist(name));
    wanted.iter().map(position).collect::<Option<Vec<_>>>().filter(|_| found.len() == N)?.try_into().ok()
}
