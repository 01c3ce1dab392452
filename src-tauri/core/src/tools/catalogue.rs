//! Every tool, with the words that a model chooses it by.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::lenient::Arguments;
use super::proposing::{self, judging, ratings, report};
use super::sight::Sight;
use super::{
    Access, Answer, ToolSpec, card, changes, files, inventorying, method, pointers, schema, searching, tracing,
};
use crate::library::Library;

pub(super) struct Tool {
    pub name: &'static str,
    title: &'static str,
    description: &'static str,
    schema: fn() -> Map<String, Value>,
    pub run: Run,
}

#[derive(Clone, Copy)]
pub(super) enum Run {
    OnLibrary(fn(&Library, Arguments) -> Result<Answer>),
    OnAudit(fn(&Sight<'_>, Arguments) -> Result<Answer>),
    Proposing(fn(&Sight<'_>, Arguments) -> Result<Answer>),
}

const fn proposing<T: proposing::Proposable>(
    name: &'static str,
    title: &'static str,
    description: &'static str,
) -> Tool {
    Tool { name, title, description, schema: schema::of_one_or_several::<T>, run: Run::Proposing(proposing::run::<T>) }
}

const LIST_AUDITS: &str = "list_audits";

pub(super) static TOOLS: &[Tool] = &[
    Tool {
        name: LIST_AUDITS,
        title: "List the audits",
        description: "The stored audits. Give one's number as `audit` in every other call.",
        schema: schema::of::<card::Nothing>,
        run: Run::OnLibrary(card::list_audits),
    },
    Tool {
        name: "rubric",
        title: "Read the rubric",
        description: "The ladders, caps and the rules for applying them. With no criterion, all of it: read every page.",
        schema: schema::of::<method::Which>,
        run: Run::OnLibrary(method::rubric),
    },
    Tool {
        name: "audit",
        title: "Read the audit",
        description: "The card as it stands, its scores, its problems, and what became of earlier proposals. With a \
                      criterion (or several, as \"C1,C2\"): its claims in full, each with the code that it cites.",
        schema: schema::of::<method::Which>,
        run: Run::OnAudit(card::audit),
    },
    Tool {
        name: "changes",
        title: "List a re-audit's changes",
        description: "In a re-audit: each open step where the code changed, with the old and new text and the claims \
                      that rest on it.",
        schema: schema::of::<method::Which>,
        run: Run::OnAudit(changes::changes),
    },
    Tool {
        name: "list_files",
        title: "List files",
        description: "The files of the pinned commit below a folder, at every depth that fits, with their sizes.",
        schema: schema::of::<files::Listing>,
        run: Run::OnAudit(files::list_files),
    },
    Tool {
        name: "read_file",
        title: "Read files",
        description: "Files of the pinned commit, with line numbers. Read several in one call with `more`.",
        schema: schema::of::<files::Reading>,
        run: Run::OnAudit(files::read_file),
    },
    Tool {
        name: "search",
        title: "Search the code",
        description: "Runs an `rg` command over the pinned commit, and gives its hits and their true count. It is no \
                      shell: there are no pipes. The first line of the result can be given as evidence as it stands.",
        schema: schema::of::<searching::Searching>,
        run: Run::OnAudit(searching::search),
    },
    Tool {
        name: "suggest",
        title: "Suggest lines",
        description: "Lines that fixed rules think worth citing. They are leads, often wrong and never complete.",
        schema: schema::of::<method::Which>,
        run: Run::OnAudit(pointers::suggest),
    },
    Tool {
        name: "inventory",
        title: "Survey the agent",
        description: "The agent's tools, each with its default and what it reaches; functions that may be controls; \
                      settings with their defaults; each criterion's checklist; likely caps. Give `gate` (or another \
                      role) to see which tools pass through that function and which do not, with the call paths. Read \
                      the code before you rely on it.",
        schema: schema::of::<inventorying::Controls>,
        run: Run::OnAudit(inventorying::inventory),
    },
    Tool {
        name: "trace",
        title: "Follow a name",
        description: "Where a name is defined or used; a setting's values and the branches that it controls; or a \
                      function's callers or callees, three levels deep. Give `from` and `line` to have the name resolved \
                      by scope and import, and not by its spelling.",
        schema: schema::of::<tracing::Tracing>,
        run: Run::OnAudit(tracing::trace),
    },
    proposing::<ratings::EvidenceProposal>(
        "propose_evidence",
        "Propose evidence",
        "Lines or searches worth citing for a criterion, with no level.",
    ),
    proposing::<ratings::RatingProposal>(
        "propose_rating",
        "Propose a rating",
        "A level with its finding and evidence. Send several in one call. For a criterion whose risk does not exist \
         at all, give level \"SA\", no parameter, its summary as the finding, and a search as evidence. A \
         later proposal for the same rating replaces your earlier one.",
    ),
    proposing::<ratings::CapProposal>(
        "propose_cap",
        "Propose a cap",
        "Sets or lifts a cap. Caps that the rubric calls automatic need no proposal.",
    ),
    proposing::<ratings::OptInProposal>(
        "propose_opt_in",
        "Propose an opt-in mechanism",
        "Names a stronger control that ships switched off. Rate it with propose_rating and mechanism \"alt\".",
    ),
    proposing::<judging::VerdictProposal>(
        "propose_verdict",
        "Propose a verdict",
        "Whether the cited evidence and the code bear out a claim of the card, with a correction if they do not.",
    ),
    proposing::<judging::StepProposal>(
        "propose_step",
        "Propose how to settle a re-audit's step",
        "For a step from `changes`: whether the claims on it still hold, and new wording if they do not.",
    ),
    proposing::<report::TextProposal>(
        "propose_text",
        "Propose text",
        "A part of the report that is only text. `summary` and `notes` need a criterion. A limitation or a tip is added \
         to its list, and the others replace what is there.",
    ),
    proposing::<report::ProfileProposal>(
        "propose_profile",
        "Propose the project's profile",
        "Any of: the category, whether it is a tool server, the agent surface, and the Rule of Two.",
    ),
    proposing::<report::GapProposal>(
        "propose_gap",
        "Propose a critical gap",
        "One for each criterion with a cap other than G1, and for each of C1, C4, C5 and C7 whose B is 0.",
    ),
    proposing::<report::FixProposal>(
        "propose_improvement",
        "Propose an improvement",
        "What the maintainers could do to raise one rating. A card has at most five.",
    ),
    proposing::<report::SetupProposal>(
        "propose_setup_step",
        "Propose a step of the safest setup",
        "What an operator should do today. A safest setup has two to eight, each from a finding.",
    ),
    proposing::<report::NoteProposal>(
        "propose_private_note",
        "Propose a private note",
        "An exploitable defect that nobody has disclosed. It is in no report, and you cannot read it back.",
    ),
];

impl Tool {
    pub fn is_offered(&self, access: &Access) -> bool {
        self.name != LIST_AUDITS || access.audit.is_none()
    }

    pub fn spec(&self, access: &Access) -> ToolSpec {
        let mut schema = (self.schema)();
        let is_read_only = !matches!(self.run, Run::Proposing(_));
        if is_read_only {
            schema["properties"]["page"] = json!({ "type": "integer", "description": "Of a long result, from 1." });
        }
        if access.audit.is_none() && !matches!(self.run, Run::OnLibrary(_)) {
            schema["properties"]["audit"] = json!({ "type": "integer", "description": "A number from list_audits." });
            let required = schema.entry("required").or_insert(json!([]));
            required.as_array_mut().into_iter().for_each(|required| required.push("audit".into()));
        }
        ToolSpec { name: self.name, title: self.title, description: self.description, schema, is_read_only }
    }
}
