//! What the picture shows of an agent: its inputs, its loop, the marked controls, its tools and their effects.

use std::collections::BTreeMap;

use super::ControlRole;
use super::coverage::Passage;
use super::effects::EffectKind;
use super::matrix::{ToolMatrix, ToolRow};
use super::picture::{LinkKind, Sketch, SketchLink, SketchNode, Stage};
use super::place::{CallLink, CodePlace};
use super::subject::Scope;
use crate::formats::pattern;
use crate::snapshot::index::{Index, Spot};
use crate::snapshot::name_of;
use crate::snapshot::syntax::facts::Span;
use crate::suggest::Site;
use crate::wording::counted;

const MOST_INPUTS: usize = 3;
/// With more tools than this, those that are alike share a box.
const MOST_TOOL_BOXES: usize = 12;

#[derive(Default)]
struct Drawing(Sketch);

impl Drawing {
    fn node(&mut self, stage: Stage, label: &str, detail: Option<String>, place: Option<(&str, u32)>) -> usize {
        let place = place.map(|(file, line)| (file.to_owned(), line));
        self.0.nodes.push(SketchNode { stage, label: label.to_owned(), detail, place });
        self.0.nodes.len() - 1
    }

    fn link(&mut self, from: usize, to: usize, kind: LinkKind) {
        self.0.links.push(SketchLink { from, to, kind });
    }
}

/// `inputs` are where untrusted content may come in.
pub(crate) fn sketch(index: &Index, scope: &[String], matrix: &ToolMatrix, inputs: &[Site]) -> Sketch {
    let (mut drawing, found_loop) =
        (Drawing::default(), agent_loop(index, &Scope::new(scope)).or_else(|| dispatcher(matrix)));
    if found_loop.is_none() && matrix.tools.is_empty() {
        return drawing.0;
    }
    let the_loop = match &found_loop {
        Some((name, place)) => drawing.node(Stage::Loop, name, Some("a guess".into()), Some((&place.file, place.line))),
        None => drawing.node(Stage::Loop, "The model", Some("no loop was found here".into()), None),
    };
    let task = drawing.node(Stage::Input, "The user's task", None, None);
    drawing.link(task, the_loop, LinkKind::Plain);
    let is_with_tools = |site: &&Site| {
        let package = index.package_around(&site.file);
        matrix.tools.is_empty() || matrix.tools.iter().any(|tool| index.package_around(&tool.place.file) == package)
    };
    let mut inputs: Vec<_> = inputs.iter().filter(is_with_tools).collect();
    inputs.dedup_by_key(|site| &site.rule);
    for site in inputs.into_iter().take(MOST_INPUTS) {
        let label = site.symbol.as_deref().unwrap_or(name_of(&site.file));
        let input = drawing.node(Stage::Input, label, Some(site.why.clone()), Some((&site.file, site.line)));
        drawing.link(input, the_loop, LinkKind::Guess);
    }
    let fetching: Vec<_> =
        matrix.tools.iter().filter(|tool| tool.effects.iter().any(|it| it.kind == EffectKind::Network)).collect();
    if let Some(first) = fetching.first() {
        let detail = Some(format!("by {}", counted(fetching.len(), "tool")));
        let input = drawing.node(Stage::Input, "Fetched content", detail, Some((&first.place.file, first.place.line)));
        drawing.link(input, the_loop, LinkKind::Plain);
    }
    let mut controls = Vec::new();
    for control in &matrix.controls {
        let place = Some((control.function.file.as_str(), control.function.line));
        controls.push(drawing.node(Stage::Control, &control.function.name, Some(control.role.to_string()), place));
        drawing.link(the_loop, controls[controls.len() - 1], LinkKind::Plain);
    }

    let mut effects = BTreeMap::new();
    for group in groups(&matrix.tools) {
        let names: Vec<_> = group.iter().map(|tool| tool.name.as_str()).collect();
        let (label, detail) = match names[..] {
            [only] => (only.to_owned(), None),
            _ => (counted(names.len(), "tool"), Some(names.join(", "))),
        };
        let tools = drawing.node(Stage::Tool, &label, detail, Some((&group[0].place.file, group[0].place.line)));
        for tool in group {
            link_controls(&mut drawing, matrix, tool, (the_loop, &controls, tools));
            for effect in &tool.effects {
                let place = Some((effect.place.file.as_str(), effect.place.line));
                let node = *effects
                    .entry(effect.kind)
                    .or_insert_with(|| drawing.node(Stage::Effect, effect.kind.label(), None, place));
                drawing.link(tools, node, if effect.is_guess { LinkKind::Guess } else { LinkKind::Plain });
            }
        }
    }
    drawing.0
}

/// A way past is drawn for a tool that has effects. It is past the gates, or with no gate marked past whatever is.
fn link_controls(
    drawing: &mut Drawing,
    matrix: &ToolMatrix,
    tool: &ToolRow,
    (the_loop, controls, own): (usize, &[usize], usize),
) {
    let has_gate = matrix.controls.iter().any(|control| control.role == ControlRole::Gate);
    let mut is_held = false;
    for ((cell, control), &node) in tool.coverage.iter().zip(&matrix.controls).zip(controls) {
        match cell.passage {
            Passage::Through | Passage::Partly => drawing.link(node, own, LinkKind::Plain),
            Passage::Unknown => drawing.link(node, own, LinkKind::Guess),
            Passage::Around => {}
        }
        is_held |= matches!(cell.passage, Passage::Through | Passage::Unknown)
            && (control.role == ControlRole::Gate || !has_gate);
    }
    if !is_held {
        drawing.link(
            the_loop,
            own,
            if controls.is_empty() || tool.effects.is_empty() { LinkKind::Plain } else { LinkKind::Bypass },
        );
    }
}

/// Tools share a box only if they pass the same controls. They are told apart as finely as there is room for.
fn groups(tools: &[ToolRow]) -> Vec<Vec<&ToolRow>> {
    if tools.len() <= MOST_TOOL_BOXES {
        return tools.iter().map(|tool| vec![tool]).collect();
    }
    let by_gravest = |kinds: usize| {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for tool in tools {
            let effects: Vec<EffectKind> = tool.effects.iter().take(kinds).map(|effect| effect.kind).collect();
            let passages: Vec<_> = tool.coverage.iter().map(|cell| cell.passage as u8).collect();
            groups.entry((passages, effects.is_empty(), effects)).or_default().push(tool);
        }
        groups.into_values().collect::<Vec<_>>()
    };
    [5, 2].into_iter().map(by_gravest).find(|groups| groups.len() <= MOST_TOOL_BOXES).unwrap_or_else(|| by_gravest(1))
}

/// The function that goes through a control and then runs a tool. The loop is there, or just above.
fn dispatcher(matrix: &ToolMatrix) -> Option<(String, CodePlace)> {
    let mut first_steps = matrix.tools.iter().flat_map(|tool| &tool.coverage).filter_map(|cell| cell.path.first());
    let step = first_steps.find(|step| step.link != CallLink::Declares)?;
    Some((step.within.clone()?, step.place.clone()))
}

/// The loop whose body shows most signs of asking a model and running tools, with the name of its function.
fn agent_loop(index: &Index, scope: &Scope) -> Option<(String, CodePlace)> {
    const FEWEST_SIGNS: usize = 2;
    let signs = [
        pattern!(r"(?i-u)^(_?a?step\w*|think|\w*(chat|complet|generat|llm|stream|predict)\w*|send_?message\w*)$"),
        pattern!(
            r"(?i-u)tool_?(call|use)|function_?call|(exec|run|call|invoke|dispatch)\w*(tool|action)|^(executor|act|observation)$"
        ),
        pattern!(r"(?i-u)max_?(step|iter|turn|round|loop)|^(is_?)?(done|finished)$|final_?answer"),
    ];
    let mut found = Vec::new();
    for (file, source) in index.files().filter(|(_, file)| scope.has_in_product(&file.path)) {
        for lines in &source.parsed.structure.loops {
            let bytes =
                Span { start: source.parsed.start_of_line(lines.first), end: source.parsed.start_of_line(lines.last) };
            let is_open_ended = pattern!(r"^\s*('[a-z_]+: )?(while|loop|for \{|for .*(range\(|max))")
                .is_match(source.parsed.text(bytes));
            let spot = Spot { file, offset: bytes.start };
            let Some(function) = index.around(spot).filter(|_| is_open_ended && !index.is_aside(spot)) else {
                continue;
            };
            let names = || source.parsed.mentions_in(bytes).iter().map(|mention| source.parsed.text(mention.name));
            let shown = signs.iter().filter(|sign| names().any(|name| sign.is_match(name))).count();
            let is_in_agent =
                pattern!(r"(?i-u)agent|loop|orchestrat|solver|conversation|chain").is_match(name_of(&source.path));
            let score = (shown + usize::from(is_in_agent), std::cmp::Reverse(source.path.matches('/').count()));
            found.extend(
                (shown >= FEWEST_SIGNS && (is_in_agent || shown == signs.len())).then_some((score, function, spot)),
            );
        }
    }
    let best = found.into_iter().max_by_key(|(score, ..)| *score);
    best.map(|(_, function, spot)| (index.full_name(function), CodePlace::at(index, spot)))
}
