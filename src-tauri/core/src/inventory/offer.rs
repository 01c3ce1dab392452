//! Whether a tool is on by default, as far as the code that offers it tells.

use serde::Serialize;
use ts_rs::TS;

use super::place::{CodePlace, condition};
use super::subject::Subject;
use crate::formats::pattern;
use crate::snapshot::index::{Extent, Id, Resolution, Spot};
use crate::snapshot::syntax::facts::{Branch, BranchKind, DeclarationKind, Usage};
use crate::toolset::{Tool, ToolStyle};

/// How many lists and functions a tool is followed through, on its way to the model.
const MOST_HOPS: usize = 2;

/// From the likeliest to be on to the least likely.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum OfferState {
    /// No condition was found, or its default holds. Configuration may still filter the tool out.
    On,
    Conditional,
    Off,
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "ToolOffer")]
pub struct Offer {
    pub state: OfferState,
    pub why: String,
    pub place: Option<CodePlace>,
}

impl Subject<'_> {
    pub(super) fn offer_of(&self, tool: &Tool) -> Offer {
        let unknown = |why: &str| Offer { state: OfferState::Unknown, why: why.to_owned(), place: None };
        let Some(declaration) = tool.declaration else {
            return unknown("It is declared in a data file. See what loads that.");
        };
        // From within a function, only its own branches count.
        let just_before = Spot { file: declaration.file, offset: declaration.bytes.start.saturating_sub(1) };
        let in_place = self.switched_off(declaration).or_else(|| self.under_condition(just_before));
        let by_others = || self.offer_through(tool.holder?, 0);
        let by_itself = || self.registers_itself(tool, declaration).then(|| self.plainly(declaration.start()));
        let offer = in_place.or_else(by_others).or_else(by_itself);
        offer.unwrap_or_else(|| unknown("No code that offers it was found. A user's code or a look-up by name may."))
    }

    fn plainly(&self, spot: Spot) -> Offer {
        let why = "No condition was found where it is offered.".to_owned();
        Offer { state: OfferState::On, why, place: Some(CodePlace::at(self.index, spot)) }
    }

    /// As `@server.tool()` and `server.addTool(…)` do.
    fn registers_itself(&self, tool: &Tool, declaration: Extent) -> bool {
        let written = self.index.parsed(declaration.file).text(declaration.bytes);
        matches!(tool.style, ToolStyle::Decorator | ToolStyle::Call)
            && pattern!(r"(?-u)^@?(\w+\.\w|register)").is_match(written)
    }

    /// As `@tool(enabled=False)` is.
    fn switched_off(&self, declaration: Extent) -> Option<Offer> {
        let parsed = self.index.parsed(declaration.file);
        let first_holder = parsed.bindings_in(declaration.bytes).first()?.holder;
        let switch = parsed.bindings_in(declaration.bytes).iter().find(|binding| {
            let is_false = parsed.text(&binding.value).eq_ignore_ascii_case("false");
            binding.holder == first_holder && is_false && matches!(parsed.text(&binding.name), "enabled" | "is_enabled")
        })?;
        let place = Some(CodePlace::at(self.index, Spot { file: declaration.file, offset: switch.name.start as u32 }));
        Some(Offer { state: OfferState::Off, why: "Its declaration switches it off.".to_owned(), place })
    }

    /// The likeliest offer among the places that name `holder`.
    fn offer_through(&self, holder: Id, hops: usize) -> Option<Offer> {
        let (index, own) = (self.index, self.index.extent(holder));
        let is_in_own_code =
            |spot: Spot| own.contains(spot) || index.around(spot).and_then(|it| index.owner(it)) == Some(holder);
        let uses =
            index.edges_to(holder).map(|edge| edge.from).filter(|&spot| self.is_product(spot) && !is_in_own_code(spot));
        let offers = uses.filter(|&spot| self.could_offer(spot)).map(|spot| {
            let gathers_tools = |&around: &Id| {
                index.declaration(around).kind == DeclarationKind::Variable
                    || pattern!(r"(?i-u)^(register|add|new|create|build)\w*tool").is_match(index.name(around))
            };
            let further =
                || self.offer_through(index.around(spot).filter(gathers_tools).filter(|_| hops < MOST_HOPS)?, hops + 1);
            let hindered = || further().filter(|offer| offer.state != OfferState::On);
            self.under_condition(spot).or_else(hindered).unwrap_or_else(|| self.plainly(spot))
        });
        offers.min_by_key(|offer| offer.state)
    }

    /// Naming a tool's class in a type, a condition or a dispatcher's case offers nothing.
    fn could_offer(&self, spot: Spot) -> bool {
        let parsed = self.index.parsed(spot.file);
        let is_in_type =
            parsed.structure.declarations.iter().any(|it| it.typed.is_some_and(|typed| typed.contains(spot.offset)));
        let is_in_condition = parsed.structure.branches.iter().any(|branch| {
            branch.is_arm() && branch.condition.contains(spot.offset)
                || branch.kind == BranchKind::Case && branch.bytes.contains(spot.offset)
        });
        let is_base = parsed.structure.bases.iter().any(|base| base.expression.bytes.contains(spot.offset));
        !is_in_type && !is_in_condition && !is_base
    }

    fn under_condition(&self, spot: Spot) -> Option<Offer> {
        let parsed = self.index.parsed(spot.file);
        let is_choice = |branch: &&Branch| {
            branch.kind != BranchKind::Handler
                && !pattern!(r"(?-u)\berr\b|__name__").is_match(parsed.text(branch.condition))
        };
        let branch = parsed.branches_around(spot.offset).find(is_choice)?;
        let written = condition(parsed, branch, spot.offset);
        let (state, why) =
            match self.holds_by_default(spot.file, branch).map(|holds| holds == (spot.offset < branch.otherwise)) {
                Some(true) => (OfferState::On, format!("It is offered {written}, as it is by default.")),
                Some(false) => (OfferState::Off, format!("It is offered only {written}, which is not the default.")),
                None => (OfferState::Conditional, format!("It is offered only {written}.")),
            };
        Some(Offer {
            state,
            why,
            place: Some(CodePlace::at(self.index, Spot { offset: branch.condition.start, ..spot })),
        })
    }

    /// For a condition that is one setting, or its negation, whose declaration gives it true or false.
    fn holds_by_default(&self, file: u32, branch: &Branch) -> Option<bool> {
        let parsed = self.index.parsed(file);
        let simple = pattern!(r"(?-u)^\(?\s*(!|not )?\s*[\w.?]+\s*\)?$").captures(parsed.text(branch.condition))?;
        let setting = parsed
            .mentions_in(branch.condition)
            .last()
            .filter(|it| it.usage == Usage::Read && branch.kind == BranchKind::If)?;
        let Resolution::Declared(id) = self.index.resolve_callee(Spot { file, offset: setting.name.start }) else {
            return None;
        };
        let declaration = self.index.declaration(id);
        let value = self
            .index
            .parsed(id.file)
            .text(declaration.value.filter(|_| declaration.kind != DeclarationKind::Local)?.bytes);
        let default: bool = value.to_ascii_lowercase().parse().ok()?;
        Some(default == simple.get(1).is_none())
    }
}
