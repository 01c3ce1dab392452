//! The settings that an audit is likely to turn on, found by their names.

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use super::defaults::ValueSource;
use super::place::CodePlace;
use super::subject::Scope;
use crate::cancel::Cancel;
use crate::formats::pattern;
use crate::snapshot::Snapshot;
use crate::snapshot::index::File;
use crate::snapshot::syntax::facts::{DeclarationKind, Span};
use crate::snapshot::syntax::{FileForm, SettingKind, is_name_part};
use crate::toolset::{snake_case, squeezed};

const MOST_FOR_A_TOPIC: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SwitchTopic {
    Approval,
    Isolation,
    Access,
    Extensions,
    Logging,
    Limits,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Switch {
    pub topic: SwitchTopic,
    pub name: String,
    /// As its likeliest default is written.
    pub value: Option<String>,
    /// The different defaults that other code gives it.
    pub other_values: Vec<String>,
    pub source: ValueSource,
    #[serde(flatten)]
    pub place: CodePlace,
    /// How many conditions in the product read it.
    pub branches: usize,
}

impl SwitchTopic {
    fn of(name: &str) -> Option<Self> {
        let words = snake_case(name);
        let topics = [
            (
                Self::Approval,
                pattern!(
                    r"(?-u)approv|confirm|yolo|(skip|bypass|require)_permission|permission_mode|trust_(all|tools)|auto_(run|exec|accept|commit|apply)|(^|_)(yes_always|human_in|dry_run|read_?only|restricted)"
                ),
            ),
            (
                Self::Isolation,
                pattern!(
                    r"(?-u)sandbox|privileged|isolat|(use|in)_(docker|container)|executor_type|unsafe|dangerous|safe_mode"
                ),
            ),
            (
                Self::Access,
                pattern!(
                    r"(?-u)^(allow|disable|enable|block)(ed)?_\w*(tool|command|path|domain|host|network|shell|code|import|write|auth|origin)|(allow|deny|block)_?list|(verify|disable)_(ssl|tls|security)|insecure|^(bind_)?host$|(require|no)_auth"
                ),
            ),
            (
                Self::Extensions,
                pattern!(
                    r"(?-u)trust_remote|auto_(install|load|update)|(enable|load|allow)\w*_(plugin|mcp|hook|skill|memory)"
                ),
            ),
            (
                Self::Logging,
                pattern!(
                    r"(?-u)telemetry|analytics|audit|redact|(disable|enable)_(metrics|logging|tracing)|^log_level$"
                ),
            ),
            (
                Self::Limits,
                pattern!(
                    r"(?-u)max_((tool|agent|consecutive|function|auto|llm|session|total|num)_)*(step|iter|turn|round|loop|cost|call|request|failure|reflection)|(cost|step|turn|call|recursion)_limit|budget|(tool|command|exec\w*|shell|bash|default)_timeout"
                ),
            ),
        ];
        topics.into_iter().find_map(|(topic, pattern)| pattern.is_match(&words).then_some(topic))
    }
}

/// By topic, and within one those first that most conditions read.
pub(crate) fn switches(snapshot: &Snapshot, scope: &[String], cancel: &Cancel) -> Result<Vec<Switch>> {
    let (index, scope) = (snapshot.index(cancel)?, Scope::new(scope));
    let files: Vec<_> = index.files().map(|(_, file)| file).filter(|file| scope.has_in_product(&file.path)).collect();
    let mut read = FxHashMap::<String, usize>::default();
    for File { parsed, .. } in &files {
        let names = parsed.structure.branches.iter().flat_map(|branch| parsed.mentions_in(branch.condition));
        for name in names.map(|mention| mention.name).collect::<FxHashSet<_>>() {
            *read.entry(squeezed(parsed.text(name))).or_default() += 1;
        }
    }
    let mut found: Vec<_> = files.par_iter().flat_map_iter(|file| switches_in(snapshot, file)).collect();
    found.sort_by_cached_key(|it| (squeezed(&it.name), it.value.is_none(), it.source));
    found.dedup_by(|later, first| {
        let is_same = squeezed(&later.name) == squeezed(&first.name);
        let is_known =
            |value: &String| first.value.iter().chain(&first.other_values).any(|it| it.eq_ignore_ascii_case(value));
        let other = later.value.take_if(|value| is_same && !is_known(value));
        first.other_values.extend(other);
        is_same
    });
    // `APP_YOLO` is listed under `yolo`.
    let names: Vec<_> = found.iter().map(|it| format!("_{}", snake_case(&it.name))).collect();
    found.retain(|it| {
        it.source != ValueSource::Environment || !names.iter().any(|end| snake_case(&it.name).ends_with(end))
    });
    found.iter_mut().for_each(|it| it.branches = read.get(&squeezed(&it.name)).copied().unwrap_or(0));
    found.sort_by_key(|it| (it.topic, it.source != ValueSource::Flag, std::cmp::Reverse(it.branches)));
    let topics = found.chunk_by(|a, b| a.topic == b.topic);
    Ok(topics.flat_map(|topic| topic.iter().take(MOST_FOR_A_TOPIC).cloned()).collect())
}

fn switches_in(snapshot: &Snapshot, File { path, parsed, .. }: &File) -> Vec<Switch> {
    let (structure, text) = (&parsed.structure, &parsed.code.text);
    let bound =
        structure.bindings.iter().filter_map(|it| parsed.mentions_in(Span::from(&it.name)).last()).map(|it| it.name);
    let fields = structure.declarations.iter().filter(|it| it.kind == DeclarationKind::Field).map(|it| it.name);
    let quoted = structure.strings.iter().filter(|it| it.len() > 2).map(|it| Span::from(&(it.start + 1..it.end - 1)));
    let switch = |bytes: Span| {
        let name = parsed.text(bytes).trim_start_matches('-');
        let topic = SwitchTopic::of(
            Some(name).filter(|name| name.len() <= 48 && name.chars().all(|c| is_name_part(c) || c == '-'))?,
        )?;
        let sets_defaults = || {
            let mut around = parsed.declarations_around(bytes.start);
            around.any(|(_, it)| pattern!(r"(?i-u)default|init|^new$|constructor").is_match(parsed.text(it.name)))
        };
        let kind = structure.setting_at(text, FileForm::Code, bytes.start as usize)?;
        if kind > SettingKind::Constant && (kind != SettingKind::Literal || !sets_defaults()) {
            return None;
        }
        let value = structure.value_at(text, bytes.start as usize, bytes.end as usize);
        let is_plain = |value: &String| {
            pattern!(r#"^(?i:true|false|none|null|-?[\d_.]+|["'][\w.:-]{0,20}["']|\[\])$"#).is_match(value)
        };
        let is_wording =
            kind == SettingKind::Constant && value.as_ref().is_some_and(|value| value.starts_with(['"', '\'']));
        if is_wording
            || value.is_none()
                && parsed.code.text.line(parsed.line_at(bytes.start)).is_some_and(|line| line.contains(" string "))
            || parsed.is_in_test_module(bytes.start)
            || kind > SettingKind::FieldDefault && !value.as_ref().is_some_and(is_plain)
        {
            return None;
        }
        let line = parsed.line_at(bytes.start);
        let source = ValueSource::of(snapshot, path, parsed.statement_with_attribute(line), kind);
        Some(Switch {
            topic,
            name: name.to_owned(),
            value: value.filter(is_plain),
            other_values: Vec::new(),
            source,
            place: CodePlace::on_line(path, parsed, line),
            branches: 0,
        })
    };
    bound.chain(fields).chain(quoted).filter_map(switch).collect()
}
