//! Every change that can be made to an audit. Text in an edit is as it was typed.

use serde::Deserialize;
use ts_rs::TS;

use super::address::{EvidenceRef, Holder, ItemList, ItemRef, TextField};
use super::deciding::Choice;
use super::mending::{Mending, Rewording};
use crate::audit::merge::MergeSide;
use crate::audit::outdated::WordingPart;
use crate::audit::pins::PinId;
use crate::inventory::{AddedTool, Anchor, MarkedControl};
use crate::reaudit::{Decision, FileLines};
use crate::rubric::{Parameter, ProjectKind};
use crate::scorecard::*;
use crate::snapshot::search::SearchForm;
use crate::verify::Verdict;
use crate::wording::counted;

/// Where an edit has a `reason`, a verification or a re-audit asks for one, and writes it into the re-audit log.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Edit {
    /// `before` is the text that the author started from. If the stored text is another, the two clash, and the edit
    /// is sent again with the side to `keep`.
    Text {
        field: TextField,
        before: String,
        after: String,
        #[ts(optional)]
        keep: Option<MergeSide>,
    },
    /// Fills an empty next level from the ladder, or an empty summary from the findings.
    StartText {
        field: TextField,
    },
    /// Does so for each such field of a criterion.
    StartCriterion {
        criterion: String,
    },
    /// The wording still holds, though the level has changed. With no `part`, all of it does.
    ConfirmWording {
        at: RatingRef,
        #[ts(optional)]
        part: Option<WordingPart>,
    },

    /// `before` and `keep` are as for text. It is refused while blind mode hides the rating.
    Level {
        at: RatingRef,
        before: Option<Level>,
        #[ts(optional)]
        keep: Option<MergeSide>,
        level: Option<Level>,
        #[ts(optional)]
        reason: Option<String>,
    },
    /// The reviewer's own level, chosen before seeing the card's. Only the first counts.
    BlindLevel {
        at: RatingRef,
        level: Level,
    },
    /// The level was challenged, and stands.
    HoldChallenge {
        at: RatingRef,
        held: bool,
    },
    /// The level that a challenge has led to. It needs its reason in every audit.
    ChallengeLevel {
        at: RatingRef,
        level: Level,
        #[ts(optional)]
        reason: Option<String>,
    },
    Status {
        at: RatingRef,
        status: Status,
    },
    Withheld {
        at: RatingRef,
        withheld: bool,
    },
    /// The level stands under the present wording of its ladder.
    ConfirmLadder {
        at: RatingRef,
    },
    Cap {
        criterion: String,
        mechanism: MechanismKind,
        cap: String,
        set: bool,
        #[ts(optional)]
        reason: Option<String>,
    },
    Absence {
        criterion: String,
        absent: bool,
        #[ts(optional)]
        reason: Option<String>,
    },
    OptIn {
        criterion: String,
        present: bool,
        #[ts(optional)]
        reason: Option<String>,
    },

    Category {
        category: String,
    },
    Surface {
        term: String,
        answer: Presence,
    },
    SameSession {
        answer: bool,
    },
    SafeSetup {
        present: bool,
    },
    Style {
        style: Style,
    },
    /// `None` goes by the name of the host.
    Host {
        host: Option<HostKind>,
    },
    ToolServer {
        is_tool_server: bool,
    },
    ProjectKind {
        project: Option<ProjectKind>,
    },
    Scope {
        paths: Vec<String>,
    },

    AddItem {
        item: NewItem,
    },
    MoveItem {
        item: ItemRef,
        by: isize,
    },
    RemoveItem {
        item: ItemRef,
    },
    ClassifyGap {
        item: ItemRef,
        criterion: String,
        owasp: Vec<String>,
    },
    ClassifyStep {
        item: ItemRef,
        criterion: String,
        source: SetupSource,
    },
    /// The rating and the two levels of an improvement or a log entry.
    AimItem {
        item: ItemRef,
        criterion: String,
        parameter: Parameter,
        from_level: Level,
        to_level: Level,
    },

    AddEvidence {
        evidence: NewEvidence,
        to: Holder,
    },
    /// Places that have it already are skipped.
    CiteTo {
        evidence: NewEvidence,
        to: Vec<Holder>,
        #[ts(optional)]
        note: Option<String>,
    },
    /// Into a private note, or with none into a new one about `near`.
    AddPrivately {
        evidence: NewEvidence,
        note: Option<ItemRef>,
        near: Holder,
    },
    MoveEvidence {
        at: EvidenceRef,
        by: isize,
    },
    RemoveEvidence {
        at: EvidenceRef,
    },
    Repoint {
        at: EvidenceRef,
        file: String,
        lines: Lines,
    },
    /// Gives a recorded search its true count.
    Recount {
        at: EvidenceRef,
    },
    /// Gives imported citations the text that they cite.
    CaptureCitations,
    MakePrivate {
        at: EvidenceRef,
    },
    MakePublic {
        note: ItemRef,
        evidence: Evidence,
    },

    Pin {
        evidence: NewEvidence,
        #[ts(optional)]
        note: Option<String>,
    },
    Unpin {
        pin: PinId,
    },
    MarkRead {
        file: String,
        read: bool,
    },
    /// Adds one limitation that names them.
    LimitUnread {
        files: Vec<String>,
    },

    DismissSuggestion {
        criterion: String,
        file: String,
        line: u32,
    },
    RestoreSuggestions {
        criterion: String,
    },
    /// This one needs its reason in every audit.
    DismissWarning {
        key: String,
        #[ts(optional)]
        reason: Option<String>,
    },
    RestoreWarning {
        key: String,
    },

    MarkControl {
        control: MarkedControl,
        marked: bool,
    },
    AddTool {
        tool: AddedTool,
        added: bool,
    },
    StrikeTool {
        tool: Anchor,
        struck: bool,
    },
    RemoveScan {
        scan: String,
    },
    /// Leads are named by their keys.
    DismissLeads {
        leads: Vec<String>,
        dismissed: bool,
    },

    /// It takes the note that its author has written on the claim. `None` takes the verdict back.
    Verdict {
        claim: ClaimId,
        verdict: Option<Verdict>,
    },
    /// In place of the author's verdict. The claim stays open.
    Unsure {
        claim: ClaimId,
    },
    /// A verdict and the correction of its claim, as one step. `keep` is as for text.
    Mend {
        claim: ClaimId,
        mending: Mending,
        #[ts(optional)]
        keep: Option<MergeSide>,
    },
    /// Settles a re-audit's step about prose.
    ReviewProse {
        step: String,
        rewordings: Vec<Rewording>,
    },
    Resolve {
        step: String,
        decision: Decision,
    },
    /// Records every open step where nothing changed as carried over.
    CarryOver,

    /// Proposals are named by their numbers. `near` takes the evidence that names no rating of its own.
    Decide {
        proposals: Vec<usize>,
        choice: Choice,
        #[ts(optional)]
        near: Option<Holder>,
    },
    /// One piece of a proposal's evidence.
    CiteProposed {
        proposal: usize,
        index: usize,
        to: Holder,
    },
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "list", rename_all = "snake_case")]
pub(crate) enum NewItem {
    /// The author makes up the id, so that it can go on to edit the item without waiting.
    Gaps {
        id: ClaimId,
        gap: CriticalFinding,
    },
    Steps {
        id: ClaimId,
        step: SetupStep,
    },
    Fixes {
        fix: Fix,
    },
    Log {
        entry: LogEntry,
    },
    Limitations,
    Approving,
    Handling,
    Private {
        near: Holder,
    },
}

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "from", rename_all = "snake_case")]
pub(crate) enum NewEvidence {
    Lines {
        file: String,
        lines: Lines,
        /// Text within the lines. Without it, the quote is chosen.
        #[ts(optional)]
        quote: Option<String>,
    },
    /// Several citations, as one step.
    Path {
        steps: Vec<FileLines>,
    },
    Search {
        form: SearchForm,
    },
    /// What the card has at another place.
    Card {
        at: EvidenceRef,
    },
    Pin {
        pin: PinId,
    },
}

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

    pub fn proposal_numbers(&self) -> &[usize] {
        match self {
            Self::Decide { proposals, .. } => proposals,
            Self::CiteProposed { proposal, .. } => std::slice::from_ref(proposal),
            _ => &[],
        }
    }

    /// Whether it needs the audit's code, which takes a moment to open.
    pub fn reads_code(&self) -> bool {
        if let Self::Mend { mending, .. } = self {
            return !mending.added.is_empty();
        }
        matches!(
            self,
            Self::Scope { .. }
                | Self::AddEvidence { .. }
                | Self::CiteTo { .. }
                | Self::AddPrivately { .. }
                | Self::Pin { .. }
                | Self::MarkRead { read: true, .. }
                | Self::Repoint { .. }
                | Self::Recount { .. }
                | Self::CaptureCitations
                | Self::Resolve { .. }
                | Self::Decide { choice: Choice::Accept | Choice::Amend { .. } | Choice::EvidenceOnly, .. }
                | Self::CiteProposed { .. }
        )
    }

    /// The command and scope of a search that it will count.
    pub fn search_to_count(&self) -> Option<(String, String)> {
        match self {
            Self::Recount { at } => at.evidence.search().map(|it| (it.search.clone(), it.scope.clone())),
            Self::AddEvidence { evidence: NewEvidence::Search { form }, .. }
            | Self::CiteTo { evidence: NewEvidence::Search { form }, .. }
            | Self::Pin { evidence: NewEvidence::Search { form }, .. }
            | Self::AddPrivately { evidence: NewEvidence::Search { form }, .. } => {
                form.command().ok().zip(form.recorded_scope().ok())
            }
            _ => None,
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
