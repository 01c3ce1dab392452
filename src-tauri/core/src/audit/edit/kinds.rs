//! Every change that can be made to an audit. Text in an edit is as it was typed.

use serde::Deserialize;
use ts_rs::TS;

use super::address::{EvidenceRef, Holder, ItemRef, TextField};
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

    /// It takes the note that its author has written on the claim. `None` takes their own verdict back.
    Verdict {
        claim: ClaimId,
        verdict: Option<Verdict>,
    },
    /// Whoever gave it, as the released `Workbench` does. The window cannot send this.
    #[serde(skip)]
    TakeBackLeading {
        claim: ClaimId,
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
