//! The `changes` tool: the open steps of a re-audit.

use anyhow::Result;

use super::Answer;
use super::files::{cited_lines, numbered, without_secrets};
use super::lenient::Arguments;
use super::method::Which;
use super::pointers::located;
use super::sight::Sight;
use crate::audit::proposals::Proposed;
use crate::error::refuse;
use crate::reaudit::{self, CarriedCitation, CarriedSearch, Carry, CarryStep, FileLines, Lead};
use crate::scorecard::{Lines, prose};
use crate::snapshot::{Snapshot, Text};
use crate::wording::counted;

const MOST_HITS: usize = 10;
const MOST_OLD_LINES: u32 = 14;

/// The record, and its steps that are open. Withheld evidence is in no claim of the public card, so its steps count as
/// dropped.
pub(super) fn open_steps<'a>(sight: &'a Sight<'_>) -> Result<(&'a Carry, Vec<CarryStep>)> {
    let not_one = |_| refuse("this is not a re-audit, or the pass is blind", "`audit` says what it is.");
    let carry = sight.public.carry().map_err(not_one)?;
    let mut steps = reaudit::unresolved(sight.rubric(), sight.card(), carry);
    steps.retain(|step| !step.claims.is_empty());
    Ok((carry, steps))
}

pub(super) fn changes(sight: &Sight<'_>, arguments: Arguments) -> Result<Answer> {
    let chosen = Which::criteria(arguments, sight.rubric())?;
    let (code, (carry, mut steps)) = (sight.code()?, open_steps(sight)?);
    let is_chosen = |step: &CarryStep| {
        chosen.iter().any(|spec| step.claims.iter().any(|claim| claim.place.criterion() == Some(&spec.id)))
    };
    steps.retain(|step| !step.unchanged && (chosen.is_empty() || is_chosen(step)));

    let mut lines = vec![format!("{} where the code changed.", counted(steps.len(), "open step"))];
    for step in &steps {
        lines.push(format!("\n## step: {}\n{}", serde_json::json!(step.id), step.change));
        if sight.own_proposals().any(|own| matches!(own, Proposed::Step { step: id, .. } if *id == step.id)) {
            lines.push("You have proposed how to settle it.".into());
            continue;
        }
        lines.extend(carry.citations.get(&step.id).map(|carried| citation(&code, carried)));
        lines.extend(carry.searches.get(&step.id).map(|carried| search(&code, carried)));
        lines.extend(carry.leads.get(&step.id).map(|found| lead(&code, found)));
        for claim in &step.claims {
            let level = claim.level.map_or(String::new(), |level| format!(" ({level})"));
            let note = if claim.note.is_empty() { String::new() } else { format!(" Note: {}", claim.note) };
            lines.push(format!("Claim {}{level}: {}", claim.label, prose::to_typed(&(claim.text.clone() + &note))));
        }
    }
    Ok(Answer::new("Reading the changes", lines.join("\n")))
}

fn citation(code: &Snapshot, carried: &CarriedCitation) -> String {
    let old = without_secrets(&Text::new(carried.old_text.as_deref().unwrap_or_default()));
    let old = numbered(&old, Lines { first: 1, last: MOST_OLD_LINES });
    let old: String = old.lines().map(|line| format!("-\t{}\n", line.split_once('\t').unwrap_or_default().1)).collect();
    let now = |label: &str, at: &FileLines| format!("{label} {at}:\n{}", cited_lines(code, &at.file, at.lines));
    let found = carried.new.iter().map(|at| now("Now at", at));
    let candidates = carried.candidates.iter().take(3).map(|at| now("Perhaps at", at));
    let places: String = found.chain(candidates).collect();
    format!("It was {}:\n{old}{places}{}", carried.old, carried.remark).trim_end().to_owned()
}

fn search(code: &Snapshot, carried: &CarriedSearch) -> String {
    let appeared = carried.appeared.iter().take(MOST_HITS);
    let appeared = appeared.map(|hit| hit.line.map_or(hit.file.clone(), |line| located(code, &hit.file, line)));
    let vanished = carried.vanished.iter().take(MOST_HITS).map(|hit| format!("Vanished: a hit in {}", hit.file));
    let lines = appeared.map(|hit| format!("New: {hit}")).chain(vanished).chain([carried.remark.clone()]);
    lines.collect::<Vec<_>>().join("\n").trim_end().to_owned()
}

fn lead(code: &Snapshot, lead: &Lead) -> String {
    let how = if lead.removed { "Code that the card does not cite was removed near" } else { "The card does not cite" };
    format!("{how} {}:\n{}", lead.at, cited_lines(code, &lead.at.file, lead.at.lines).trim_end())
}
