//! Writing an audit out. Everything but the disclosure starts from the audit without its hidden evidence.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::disclosure::disclosure;
use super::page::{Additions, Checks, page_with};
use super::verification_report::verification_report;
use crate::audit::Document;
use crate::audit::problems::ListedProblem;
use crate::cancel::Cancel;
use crate::error::refuse;
use crate::formats::{self, Format, WriteOptions};
use crate::inventory::Picture;
use crate::reaudit::{self, DiffSources, ExplainedDiff};
use crate::rubric::Rubric;
use crate::scorecard::{Claim, Severity};
use crate::secrets::secret_warnings;
use crate::snapshot::Snapshot;
use crate::wording::counted;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ExportKind {
    Markdown,
    Json,
    Entry,
    Html,
    Verification,
    DiffMarkdown,
    DiffJson,
    /// The portable audit.
    Audit,
    Disclosure,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Output {
    pub text: String,
    pub is_draft: bool,
    pub warnings: Vec<String>,
    /// For a report: the errors that its card still has, and what was wrong with the file that the card came in.
    pub problems: Vec<ListedProblem>,
}

/// `snapshot` is the commit that is being read, which may not be the pinned one. `was_draft` is for a card whose file
/// said that it is a draft. Only the page heeds `picture`.
pub(crate) fn export(
    rubric: &Rubric,
    document: &Document,
    snapshot: Option<&Snapshot>,
    kind: ExportKind,
    was_draft: bool,
    picture: Option<&Picture>,
    cancel: &Cancel,
) -> Result<Output> {
    let public = document.for_publication();
    let report = |form| report(rubric, document, &public, snapshot, form, was_draft, cancel);
    let plain = |text| Output { text, ..Output::default() };
    let mut output = match kind {
        ExportKind::Markdown => report(Form::Card(Format::Markdown))?,
        ExportKind::Json => report(Form::Card(Format::Json))?,
        ExportKind::Entry => report(Form::Card(Format::Entry))?,
        ExportKind::Html => report(Form::Page(picture))?,
        ExportKind::Verification => plain(verification_report(rubric, &public, public.review()?, snapshot, cancel)?),
        ExportKind::DiffMarkdown | ExportKind::DiffJson => diff(rubric, document, &public, snapshot, kind, cancel)?,
        ExportKind::Disclosure => plain(disclosure(rubric, &document.audit.sheet)),
        ExportKind::Audit => bail!("only an audit in the library can be written as a portable audit"),
    };
    output.warnings.extend(match kind {
        // A page looks for secrets itself, since its markup would hide them.
        ExportKind::Html => privacy_warnings(document, false),
        _ => warnings_about(&output.text, document, kind == ExportKind::Disclosure),
    });
    Ok(output)
}

/// What the text of any export may give away.
pub(crate) fn warnings_about(text: &str, document: &Document, holds_private: bool) -> Vec<String> {
    [privacy_warnings(document, holds_private), secret_warnings(text)].concat()
}

fn privacy_warnings(document: &Document, holds_private: bool) -> Vec<String> {
    let mut warnings = Vec::new();
    if holds_private {
        warnings.push("This file holds private notes. Do not publish it".to_owned());
    } else {
        let mut places_by_message = BTreeMap::<String, Vec<String>>::new();
        for exposure in document.exposures() {
            places_by_message.entry(exposure.message).or_default().push(exposure.place.to_string());
        }
        for (message, places) in places_by_message {
            let mut warning = format!("{} {message}", places[0]);
            if places.len() > 1 {
                warning += &format!(". The same goes for {}", places[1..].join(", "));
            }
            warnings.push(warning);
        }
    }
    warnings
}

enum Form<'a> {
    Card(Format),
    Page(Option<&'a Picture>),
}

fn report(
    rubric: &Rubric,
    document: &Document,
    public: &Document,
    snapshot: Option<&Snapshot>,
    form: Form<'_>,
    was_draft: bool,
    cancel: &Cancel,
) -> Result<Output> {
    // A failure at another commit says nothing of the card.
    let snapshot = snapshot.filter(|snapshot| snapshot.is_at(&document.card().pinned_commit));
    let checked = document.problem_list(rubric, snapshot, cancel)?;
    let open_steps = open_steps(rubric, document);
    let is_draft = was_draft || open_steps.is_some() || checked.makes_draft(document.audit.job());

    let (card, left_out) = match &public.audit.carry {
        Some(carry) => reaudit::exportable(public.card(), carry),
        None => (public.card().clone(), Vec::new()),
    };
    let written = match form {
        Form::Card(format) => formats::write(rubric, &card, format, &WriteOptions { draft: is_draft })?,
        Form::Page(picture) => {
            page_with(rubric, &card, snapshot, is_draft, Additions { picture, checks: Checks::of(public) })?
        }
    };
    let mut problems = checked.problems;
    problems.retain(|problem| problem.dismissal.is_none() && (problem.in_file || problem.severity == Severity::Error));
    let unfinished = left_out.into_iter().chain(open_steps).chain(unreviewed_prose(public));
    let warnings = unmended_claims(document).into_iter().chain(written.warnings).chain(unfinished).collect();
    Ok(Output { text: written.text, is_draft, warnings, problems })
}

fn diff(
    rubric: &Rubric,
    document: &Document,
    public: &Document,
    snapshot: Option<&Snapshot>,
    kind: ExportKind,
    cancel: &Cancel,
) -> Result<Output> {
    let origin = public
        .origin()
        .ok_or_else(|| refuse("this audit follows no earlier card", "Compare two audits in the library instead."))?;
    let sources = DiffSources {
        old: origin,
        new: public.card(),
        carry: public.audit.carry.as_ref(),
        new_ids: Some(&public.extras.item_ids),
        clone: snapshot.map(Snapshot::repository),
        hides: &|item| document.hides(item),
    };
    let mut explained = ExplainedDiff::of(rubric, &sources, cancel)?;
    explained.diff.warnings.extend(open_steps(rubric, document));
    let text = match kind {
        ExportKind::DiffJson => explained.to_json()?,
        _ => explained.to_markdown(),
    };
    Ok(Output { text, warnings: explained.diff.warnings, ..Output::default() })
}

/// A sentence, if a report would state claims that a reviewer has judged wrong.
fn unmended_claims(document: &Document) -> Option<String> {
    let titles: Vec<_> = document.unmended_claims().iter().map(Claim::title).collect();
    let (claims, listed) = (counted(titles.len(), "claim"), titles.join(", "));
    (!titles.is_empty())
        .then(|| format!("{claims} judged wrong and not mended, which readers will take as verified: {listed}"))
}

/// A sentence, if a re-audit still has text that its commit may have made untrue.
fn unreviewed_prose(document: &Document) -> Option<String> {
    let texts = document.prose_steps().into_iter().filter(|step| step.is_open).flat_map(|step| step.texts);
    let places: BTreeSet<_> = texts.map(|text| text.place.to_string()).collect();
    let listed = Vec::from_iter(places).join(", ");
    (!listed.is_empty()).then(|| format!("text about a changed count or a file that is gone is not reviewed: {listed}"))
}

/// A sentence, if the audit is a re-audit with steps to resolve.
fn open_steps(rubric: &Rubric, document: &Document) -> Option<String> {
    let open = reaudit::unresolved(rubric, document.card(), document.audit.carry.as_ref()?).len();
    (open > 0).then(|| format!("{} of the queue unresolved", counted(open, "step")))
}
