//! The code of one change of evidence, as the lines of a fenced block.

use std::time::Duration;

use similar::TextDiff;

use super::explained::{ChangeDetail, Excerpt};
use crate::scorecard::prose;
use crate::wording::{counted, spelled_out};

const CONTEXT: usize = 3;
const MOST_LINES: usize = 30;
const LONGEST_LINE: usize = 200;
const PATIENCE: Duration = Duration::from_millis(500);

/// Empty if no code is at hand.
pub(super) fn fenced_patch(detail: &ChangeDetail) -> Vec<String> {
    // With one side only, lines are marked only where a commit shows that the code changed, and not just the card.
    let alone = |code: &Excerpt, sign: char| {
        let sign = if detail.commit.is_some() { sign } else { ' ' };
        shown_lines(code).iter().map(|line| format!("{sign} {}", shortened(line))).collect()
    };
    let mut lines: Vec<String> = match (&detail.old_code, &detail.new_code) {
        (Some(old), Some(new)) => compared(&shown_lines(old), &shown_lines(new)),
        (Some(old), None) => alone(old, '-'),
        (None, Some(new)) => alone(new, '+'),
        (None, None) => Vec::new(),
    };
    if lines.is_empty() {
        return lines;
    }
    let left_out = lines.len().saturating_sub(MOST_LINES);
    lines.truncate(MOST_LINES);
    lines.extend((left_out > 0).then(|| format!("  … {}", counted(left_out, "more line"))));
    let fence = prose::fence_for(&lines.join("\n"), 3);
    [vec![format!("{fence}diff")], lines, vec![fence]].concat()
}

fn compared(old: &[String], new: &[String]) -> Vec<String> {
    let [old, new] = [old, new].map(|lines| lines.iter().map(String::as_str).collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
    let hunks = diff.grouped_ops(CONTEXT).into_iter().map(|hunk| {
        let changes = hunk.iter().flat_map(|operation| diff.iter_changes(operation));
        changes.map(|change| format!("{} {}", change.tag(), shortened(change.value()))).collect::<Vec<_>>()
    });
    hunks.collect::<Vec<_>>().join(&"  …".to_owned())
}

/// Without the indentation that all share. Hidden characters are spelled out, since a lone CR would end the block.
fn shown_lines(code: &Excerpt) -> Vec<String> {
    let lines: Vec<_> = code.text.lines().map(|line| spelled_out(&line.replace('\t', "    "))).collect();
    let indentation = |line: &String| line.find(|character| character != ' ');
    let shared = lines.iter().filter_map(indentation).min().unwrap_or(0);
    lines.iter().map(|line| line.get(shared..).unwrap_or_default().to_owned()).collect()
}

fn shortened(line: &str) -> String {
    line.char_indices().nth(LONGEST_LINE).map_or_else(|| line.to_owned(), |(end, _)| format!("{} …", &line[..end]))
}
