//! The name of each edit.

use super::address::ItemList;
use super::kinds::{Edit, NewItem};
use crate::wording::counted;

impl Edit {
    /// What the undo button and the history call it. It never quotes the audit, since the history is shared.
    pub fn label(&self) -> String {
        let either = |first: bool, [yes, no]: [&'static str; 2]| if first { yes } else { no };
        match self {
            Self::Text { field, .. } => format!("Edit {field}"),
            Self::StartText { field } => format!("Start {field}"),
            Self::StartCriterion { criterion } => format!("Start the empty fields of {criterion}"),
            Self::ConfirmWording { at, .. } => format!("Confirm the wording of {at}"),
            Self::Level { at, level: Some(level), .. } => format!("Set {level} on {at}"),
            Self::Level { at, level: None, .. } => format!("Clear {at}"),
            Self::BlindLevel { at, .. } => format!("Choose a blind level for {at}"),
            Self::HoldChallenge { at, held } => format!("{} the challenge of {at}", either(*held, ["Close", "Reopen"])),
            Self::ChallengeLevel { at, level, .. } => format!("Set {level} on {at} after a challenge"),
            Self::Status { at, .. } => format!("Switch the status of {at}"),
            Self::Withheld { at, .. } => format!("Switch withheld evidence on {at}"),
            Self::ConfirmLadder { at } => format!("Confirm {at} against its new ladder"),
            Self::Cap { criterion, cap, set, .. } => {
                format!("{} cap {cap} on {criterion}", either(*set, ["Set", "Lift"]))
            }
            Self::Absence { criterion, absent, .. } => {
                format!("{criterion} {} structurally absent", either(*absent, ["is", "is not"]))
            }
            Self::OptIn { criterion, present: true, .. } => format!("Add an opt-in mechanism to {criterion}"),
            Self::OptIn { criterion, present: false, .. } => format!("Remove the opt-in mechanism of {criterion}"),
            Self::Category { .. } => "Set the category".into(),
            Self::Surface { .. } => "Answer for the agent surface".into(),
            Self::SameSession { .. } => "Answer the Rule of Two".into(),
            Self::SafeSetup { present } => either(*present, ["Add a safest setup", "Remove the safest setup"]).into(),
            Self::Style { .. } => "Set the report's style".into(),
            Self::Host { .. } => "Set the kind of host".into(),
            Self::ToolServer { .. } => "Switch the tool-server ladders".into(),
            Self::ProjectKind { .. } => "Set the kind of project".into(),
            Self::Scope { .. } => "Set the scope".into(),
            Self::AddItem { item } => format!("Add {}", item.list().with_article()),
            Self::MoveItem { item, .. } => format!("Move {item}"),
            Self::RemoveItem { item } => format!("Remove {item}"),
            Self::ClassifyGap { item, .. } | Self::ClassifyStep { item, .. } | Self::AimItem { item, .. } => {
                format!("Edit {item}")
            }
            Self::AddEvidence { to, .. } => format!("Add evidence to {}", to.place),
            Self::CiteTo { to, .. } => match to.as_slice() {
                [only] => format!("Add evidence to {}", only.place),
                several => format!("Add evidence to {}", counted(several.len(), "place")),
            },
            Self::AddPrivately { .. } => "Add evidence to a private note".into(),
            Self::MoveEvidence { at, .. } => format!("Reorder the evidence of {}", at.holder.place),
            Self::RemoveEvidence { at } => format!("Remove evidence from {}", at.holder.place),
            Self::Repoint { at, .. } => format!("Repair a citation of {}", at.holder.place),
            Self::Recount { at } => format!("Recount a search of {}", at.holder.place),
            Self::CaptureCitations => "Take the cited text from the clone".into(),
            Self::MakePrivate { .. } => "Make evidence private".into(),
            Self::MakePublic { .. } => "Make evidence public".into(),
            Self::Pin { .. } => "Add a pin".into(),
            Self::Unpin { .. } => "Remove a pin".into(),
            Self::MarkRead { read, .. } => format!("Mark a file as {}", either(*read, ["read", "unread"])),
            Self::LimitUnread { .. } => "Add the unread files as a limitation".into(),
            Self::DismissSuggestion { criterion, .. } => format!("Dismiss a suggestion for {criterion}"),
            Self::RestoreSuggestions { criterion } => format!("Restore the suggestions for {criterion}"),
            Self::DismissWarning { .. } => "Dismiss a warning".into(),
            Self::RestoreWarning { .. } => "Restore a warning".into(),
            Self::MarkControl { control, marked } => {
                format!("{} a {}", either(*marked, ["Mark", "Unmark"]), control.role)
            }
            Self::AddTool { added, .. } => either(*added, ["Add a tool", "Take back an added tool"]).into(),
            Self::StrikeTool { struck, .. } => either(*struck, ["Strike a tool", "Restore a tool"]).into(),
            Self::RemoveScan { .. } => "Remove a scan".into(),
            Self::DismissLeads { leads, dismissed } => {
                format!("{} {}", either(*dismissed, ["Dismiss", "Restore"]), counted(leads.len(), "lead"))
            }
            Self::Verdict { claim, verdict } => {
                format!("{} the verdict on {claim}", either(verdict.is_some(), ["Give", "Take back"]))
            }
            Self::TakeBackLeading { claim } => format!("Take back the verdict on {claim}"),
            Self::Unsure { claim } => format!("Be unsure of {claim}"),
            Self::Mend { claim, .. } => format!("Mend {claim}"),
            Self::ReviewProse { .. } => "Review text that the re-audit outdated".into(),
            Self::Resolve { .. } => "Resolve a step of the re-audit".into(),
            Self::CarryOver => "Carry over what is unchanged".into(),
            Self::Decide { proposals, choice, .. } => {
                format!("{} {} at once", choice.verb(), counted(proposals.len(), "proposal"))
            }
            Self::CiteProposed { to, .. } => format!("Add evidence to {}", to.place),
        }
    }
}

impl NewItem {
    fn list(&self) -> ItemList {
        match self {
            Self::Gaps { .. } => ItemList::Gaps,
            Self::Steps { .. } => ItemList::Steps,
            Self::Fixes { .. } => ItemList::Fixes,
            Self::Log { .. } => ItemList::Log,
            Self::Limitations => ItemList::Limitations,
            Self::Approving => ItemList::Approving,
            Self::Handling => ItemList::Handling,
            Self::Private { .. } => ItemList::Private,
        }
    }
}
