use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const STAGES: [Stage; 5] = [Stage::Input, Stage::Loop, Stage::Control, Stage::Tool, Stage::Effect];

fn node(stage: Stage, label: &str) -> SketchNode {
    SketchNode { stage, label: label.into(), detail: None, place: None }
}

fn link(from: usize, to: usize, kind: LinkKind) -> SketchLink {
    SketchLink { from, to, kind }
}

#[test]
fn a_bypass_is_told_in_words_and_in_the_legend() {
    let nodes = vec![node(Stage::Tool, "fetch"), node(Stage::Control, "approve"), node(Stage::Loop, "run")];
    let links = vec![link(2, 0, LinkKind::Bypass), link(2, 0, LinkKind::Guess), link(2, 1, LinkKind::Plain)];
    let picture = Sketch { nodes, links }.lay_out();
    assert_eq!(picture.bands.iter().map(|band| &*band.caption).collect::<Vec<_>>(), ["The loop", "Controls", "Tools"]);
    assert_eq!(picture.boxes[0].description, "Loop: run. Leads to: approve. Leads past the controls: fetch.");
    assert_eq!(picture.legend.iter().map(|(kind, _)| *kind).collect::<Vec<_>>(), [LinkKind::Plain, LinkKind::Bypass]);
    assert_eq!(picture.paths.iter().map(|path| (path.from, path.to)).collect::<Vec<_>>(), [(0, 1), (0, 2)]);
}

#[test]
fn labels_are_shortened_and_stay_text() {
    let labels = ["browser_navigate_to_previous_page", "<script>\u{202e}", "读取文件并且执行其中的命令"];
    let picture = Sketch { nodes: labels.map(|label| node(Stage::Tool, label)).into(), links: Vec::new() }.lay_out();
    let figure = picture.figure().into_string();
    for expected in [">browser_…ious_page<", ">&lt;script&gt;‹U+202E›<", ">读取文件…中的命令<", labels[0]]
    {
        assert!(figure.contains(expected), "{expected} in {figure}");
    }
    assert!(!figure.contains("<script") && !figure.contains('\u{202e}'));
}

/// The level stretches of a line: their height, and their two ends.
fn stretches(line: &str) -> Vec<[i32; 3]> {
    let stretch = |curve: &str| {
        let numbers: Vec<i32> = curve.split([' ', 'H']).map(|number| number.parse().unwrap()).collect();
        [numbers[5], numbers[4].min(numbers[6]), numbers[4].max(numbers[6])]
    };
    line.split('C').skip(1).map(stretch).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_overlaps_whatever_is_linked(
        stages in prop::collection::vec(0..5usize, 0..14),
        ends in prop::collection::vec((0..14usize, 0..14usize), 0..24),
    ) {
        let nodes = stages.iter().map(|&stage| node(STAGES[stage], "name")).collect();
        let sketch = Sketch { nodes, links: ends.iter().map(|&(from, to)| link(from, to, LinkKind::Plain)).collect() };
        let picture = sketch.lay_out();
        prop_assert_eq!(&picture, &sketch.lay_out());
        prop_assert_eq!(picture.boxes.len(), stages.len());
        for pair in picture.boxes.windows(2) {
            let is_apart = pair[0].x + pair[0].width < pair[1].x || pair[0].y + pair[0].height < pair[1].y;
            prop_assert!(pair[0].stage <= pair[1].stage && is_apart, "{:?}", pair);
        }
        for shown in &picture.boxes {
            prop_assert!(shown.x + shown.width < picture.width && shown.y + shown.height < picture.height);
            for [y, left, right] in picture.paths.iter().flat_map(|path| stretches(&path.line)) {
                let is_beside = right <= shown.x || left >= shown.x + shown.width;
                prop_assert!(is_beside || y < shown.y || y > shown.y + shown.height, "{:?}", shown);
            }
        }
    }
}
