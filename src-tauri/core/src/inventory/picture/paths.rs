//! SVG path data for a link.

const ARROW_LENGTH: i32 = 6;
const ARROW_HALF_WIDTH: i32 = 3;

/// A level stretch of a link, in the direction of travel. A route has at least two: its ends.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub entry: i32,
    pub exit: i32,
    pub y: i32,
}

impl Crossing {
    pub fn point(x: i32, y: i32) -> Self {
        Self { entry: x, exit: x, y }
    }
}

/// It bends only between columns, so that it never runs through a box.
pub(super) fn line(route: &[Crossing]) -> String {
    let mut data = format!("M{} {}", route[0].exit, route[0].y);
    let to_arrow = route[1..route.len() - 1].iter().copied().chain([arrow_base(route)]);
    for (from, to) in route.iter().zip(to_arrow) {
        let middle = from.exit.midpoint(to.entry);
        data += &format!("C{middle} {} {middle} {} {} {}H{}", from.y, to.y, to.entry, to.y, to.exit);
    }
    data
}

pub(super) fn arrowhead(route: &[Crossing]) -> String {
    let (base, tip) = (arrow_base(route), route[route.len() - 1]);
    format!("M{} {}L{} {}V{}Z", tip.entry, tip.y, base.entry, base.y - ARROW_HALF_WIDTH, base.y + ARROW_HALF_WIDTH)
}

fn arrow_base(route: &[Crossing]) -> Crossing {
    let tip = route[route.len() - 1];
    Crossing::point(tip.entry - ARROW_LENGTH * (tip.entry - route[0].exit).signum(), tip.y)
}
