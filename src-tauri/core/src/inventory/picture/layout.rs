//! Giving a sketch its positions. Stages fix the columns, and dagre finds the order and heights within them, with a
//! lane for each link that crosses a column.

use std::collections::BTreeSet;

use dagre::graph::{Graph, GraphOptions};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use strum::IntoEnumIterator;

use super::labels::{Labels, description};
use super::paths::{Crossing, arrowhead, line};
use super::sketch::{Sketch, SketchLink, Stage};
use super::{Picture, PictureBand, PictureBox, PicturePath, PictureText};

const NARROWEST_BOX: i32 = 60;
const BOX_PADDING: i32 = 8;
const LABEL_HEIGHT: i32 = 24;
const DETAIL_HEIGHT: i32 = 12;
const BAND_PADDING: i32 = 7;
const CAPTION_HEIGHT: i32 = 32;
/// A gap between columns grows with the links that cross it, so that they can be told apart.
const NARROWEST_GAP: i32 = 28;
const WIDEST_GAP: i32 = 62;
const BOX_GAP: f64 = 8.0;
const LANE_GAP: f64 = 4.0;
/// A node that is not drawn. It stands left of the first column, and holds unlinked nodes in their own.
const ORIGIN: &str = "origin";

type Dagre = Graph<NodeLabel, EdgeLabel>;

struct Column {
    stage: Stage,
    x: i32,
    width: i32,
}

struct Layout<'a> {
    sketch: &'a Sketch,
    links: Vec<SketchLink>,
    /// These two have an entry for each node.
    labels: Vec<Labels>,
    column_of: Vec<usize>,
    columns: Vec<Column>,
}

impl Sketch {
    pub(crate) fn lay_out(&self) -> Picture {
        if self.nodes.is_empty() { Picture::default() } else { Layout::new(self).picture() }
    }
}

impl<'a> Layout<'a> {
    fn new(sketch: &'a Sketch) -> Self {
        let links = sketch.distinct_links();
        let labels: Vec<_> = sketch.nodes.iter().map(Labels::of).collect();
        let mut column_of = vec![0; sketch.nodes.len()];
        let mut columns: Vec<Column> = Vec::new();
        for stage in Stage::iter() {
            let first_column = columns.len();
            let is_of_stage = |node: &usize| sketch.nodes[*node].stage == stage;
            for node in (0..sketch.nodes.len()).filter(is_of_stage) {
                let linked = links.iter().filter(|it| it.from.max(it.to) == node).map(|it| it.from.min(it.to));
                let column = linked.filter(is_of_stage).map(|earlier| column_of[earlier] + 1).max();
                let column = column.unwrap_or(first_column);
                if column == columns.len() {
                    columns.push(Column { stage, x: 0, width: NARROWEST_BOX });
                }
                columns[column].width = columns[column].width.max(labels[node].width() + 2 * BOX_PADDING);
                column_of[node] = column;
            }
        }
        let mut x = BAND_PADDING;
        for (index, column) in columns.iter_mut().enumerate() {
            let crossing = links.iter().filter(|it| (column_of[it.from] <= index) != (column_of[it.to] <= index));
            column.x = x;
            x += column.width + WIDEST_GAP.min(NARROWEST_GAP + 2 * crossing.count() as i32);
        }
        Self { sketch, links, labels, column_of, columns }
    }

    fn picture(&self) -> Picture {
        let (mut middles, mut lanes) = self.heights();
        let half = |node| self.height_of(node) / 2;
        let edges = middles.iter().enumerate().flat_map(|(node, middle)| [middle - half(node), middle + half(node)]);
        let extent: BTreeSet<i32> = edges.chain(lanes.iter().flatten().copied()).collect();
        let shift = CAPTION_HEIGHT - extent.first().unwrap_or(&0);
        middles.iter_mut().chain(lanes.iter_mut().flatten()).for_each(|y| *y += shift);

        let mut order: Vec<_> = (0..middles.len()).collect();
        order.sort_by_key(|&node| (self.column_of[node], middles[node]));
        let position = |node| order.iter().position(|&other| other == node).unwrap_or_default();
        let mut paths = Vec::new();
        for (link, lane) in self.links.iter().zip(&lanes) {
            let route = self.route(link, &middles, lane);
            let (from, to) = (position(link.from), position(link.to));
            paths.push(PicturePath { from, to, kind: link.kind, line: line(&route), arrowhead: arrowhead(&route) });
        }
        paths.sort_by_key(|path| path.kind);

        let kinds: BTreeSet<_> = paths.iter().map(|path| path.kind).collect();
        Picture {
            width: self.columns.last().map_or(0, |last| last.x + last.width + BAND_PADDING),
            height: extent.last().unwrap_or(&0) + shift + 2 * BAND_PADDING,
            bands: self.columns.chunk_by(|a, b| a.stage == b.stage).map(band).collect(),
            boxes: order.iter().map(|&node| self.picture_box(node, middles[node])).collect(),
            paths,
            legend: kinds.into_iter().map(|kind| (kind, kind.meaning().to_owned())).collect(),
        }
    }

    fn height_of(&self, node: usize) -> i32 {
        LABEL_HEIGHT + if self.labels[node].detail.is_some() { DETAIL_HEIGHT } else { 0 }
    }

    fn left_and_right(&self, link: &SketchLink) -> (usize, usize) {
        if self.column_of[link.from] < self.column_of[link.to] { (link.from, link.to) } else { (link.to, link.from) }
    }

    /// The middle of each node, and for each link its height in every column that it crosses, from the left.
    fn heights(&self) -> (Vec<i32>, Vec<Vec<i32>>) {
        let mut graph = self.graph();
        let options = LayoutOptions { rankdir: RankDir::LR, nodesep: BOX_GAP, edgesep: LANE_GAP, ..Default::default() };
        dagre::layout(&mut graph, Some(options));

        let middle = |node: usize| graph.node(&node.to_string()).and_then(|it| it.y).unwrap_or_default().round() as i32;
        let lane = |link: &SketchLink| {
            let (left, right) = self.left_and_right(link);
            let edge = graph.edge(&left.to_string(), &right.to_string(), None);
            // After its start, an edge has a point in each gap and in each column, by turns.
            let in_columns = edge.into_iter().flat_map(|edge| &edge.points).skip(2).step_by(2);
            let crossed = self.column_of[right] - self.column_of[left] - 1;
            in_columns.take(crossed).map(|point| point.y.round() as i32).collect()
        };
        ((0..self.labels.len()).map(middle).collect(), self.links.iter().map(lane).collect())
    }

    /// Each edge is at least as long as its ends' columns are apart, so the shortest layout has just those columns.
    fn graph(&self) -> Dagre {
        let mut graph = Dagre::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        let spanning = |columns: usize| Some(EdgeLabel { minlen: columns as i32, ..EdgeLabel::default() });
        graph.set_node(ORIGIN, Some(NodeLabel::default()));
        for (node, &column) in self.column_of.iter().enumerate() {
            let (width, height) = (self.columns[column].width.into(), self.height_of(node).into());
            graph.set_node(node.to_string(), Some(NodeLabel { width, height, ..NodeLabel::default() }));
            if self.links.iter().all(|link| self.left_and_right(link).1 != node) {
                graph.set_edge(ORIGIN, node.to_string(), spanning(column + 1), None);
            }
        }
        for (left, right) in self.links.iter().map(|link| self.left_and_right(link)) {
            let columns = self.column_of[right] - self.column_of[left];
            graph.set_edge(left.to_string(), right.to_string(), spanning(columns), None);
        }
        graph
    }

    /// From the side of one box, through its lane, to the side of the other.
    fn route(&self, link: &SketchLink, middles: &[i32], lane: &[i32]) -> Vec<Crossing> {
        let (left, right) = self.left_and_right(link);
        let (first, last) = (&self.columns[self.column_of[left]], &self.columns[self.column_of[right]]);
        let crossed = self.columns[self.column_of[left] + 1..].iter().zip(lane);
        let mut route = vec![Crossing::point(first.x + first.width, middles[left])];
        route.extend(crossed.map(|(column, &y)| Crossing { entry: column.x, exit: column.x + column.width, y }));
        route.push(Crossing::point(last.x, middles[right]));
        if left != link.from {
            route = route.into_iter().rev().map(|it| Crossing { entry: it.exit, exit: it.entry, y: it.y }).collect();
        }
        route
    }

    fn picture_box(&self, node: usize, middle: i32) -> PictureBox {
        const BASELINE: i32 = 16;
        let Column { stage, x, width } = self.columns[self.column_of[node]];
        let (height, labels) = (self.height_of(node), &self.labels[node]);
        let y = middle - height / 2;
        let text = |text: &String, below| PictureText { text: text.clone(), x: x + BOX_PADDING, y: y + below };
        PictureBox {
            stage,
            x,
            y,
            width,
            height,
            label: text(&labels.label, BASELINE),
            detail: labels.detail.as_ref().map(|detail| text(detail, BASELINE + DETAIL_HEIGHT + 1)),
            description: description(self.sketch, &self.links, node),
            place: self.sketch.nodes[node].place.clone(),
        }
    }
}

fn band(columns: &[Column]) -> PictureBand {
    let (first, last) = (&columns[0], &columns[columns.len() - 1]);
    let width = last.x + last.width - first.x + 2 * BAND_PADDING;
    PictureBand { caption: first.stage.caption().to_owned(), x: first.x - BAND_PADDING, width }
}
