//! Markdown as a tree of known elements and text, so that the window can draw a report without parsing HTML.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use serde::Serialize;
use ts_rs::TS;

/// Deeper elements are drawn as plain containers, to keep the tree shallow.
const DEEPEST: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(untagged)]
#[ts(export)]
pub enum ReportNode {
    Text(String),
    Element {
        tag: &'static str,
        /// Only on a link, and only http or https.
        href: Option<String>,
        children: Vec<ReportNode>,
    },
}

/// Raw HTML stays text, and an image is its description.
pub(crate) fn report_tree(markdown: &str) -> Vec<ReportNode> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut nodes = Vec::new();
    let mut parents = Vec::new();
    let (mut in_table_head, mut in_patch) = (false, false);
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Start(tag) => {
                in_table_head = matches!(tag, Tag::TableHead) || (in_table_head && !matches!(tag, Tag::TableRow));
                in_patch = matches!(&tag, Tag::CodeBlock(CodeBlockKind::Fenced(language)) if &**language == "diff");
                parents.push((element_for(&tag, in_table_head), std::mem::take(&mut nodes)));
            }
            Event::End(_) => {
                let Some(((tag, href), siblings)) = parents.pop() else { continue };
                let mut children = std::mem::replace(&mut nodes, siblings);
                if std::mem::take(&mut in_patch) {
                    children = patch_lines(&children);
                }
                if parents.len() < DEEPEST {
                    nodes.push(ReportNode::Element { tag, href, children })
                } else {
                    nodes.extend(children)
                }
            }
            Event::Code(code) => nodes.push(leaf("code", vec![ReportNode::Text(code.into_string())])),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                nodes.push(ReportNode::Text(text.into_string()))
            }
            Event::SoftBreak | Event::HardBreak => nodes.push(leaf("br", Vec::new())),
            Event::Rule => nodes.push(leaf("hr", Vec::new())),
            _ => {}
        }
    }
    nodes
}

/// A block of `diff`, with an element for each line.
fn patch_lines(pieces: &[ReportNode]) -> Vec<ReportNode> {
    let texts = pieces.iter().map(|piece| if let ReportNode::Text(text) = piece { text.as_str() } else { "" });
    let element = |line: &str| {
        let tag = match line.chars().next() {
            Some('+') => "ins",
            Some('-') => "del",
            _ => "span",
        };
        leaf(tag, vec![ReportNode::Text(line.to_owned())])
    };
    texts.collect::<String>().split_inclusive('\n').map(element).collect()
}

fn leaf(tag: &'static str, children: Vec<ReportNode>) -> ReportNode {
    ReportNode::Element { tag, href: None, children }
}

fn element_for(tag: &Tag<'_>, in_table_head: bool) -> (&'static str, Option<String>) {
    let name = match tag {
        Tag::Link { dest_url, .. } if is_web_link(dest_url) => return ("a", Some(dest_url.to_string())),
        Tag::Heading { level, .. } => ["h1", "h2", "h3", "h4", "h5", "h6"][*level as usize - 1],
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) | Tag::MetadataBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell if in_table_head => "th",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "del",
        _ => "span",
    };
    (name, None)
}

/// The only links that Rubricator shows as links, or opens.
pub fn is_web_link(url: &str) -> bool {
    ["https://", "http://"]
        .iter()
        .any(|scheme| url.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text_and_only_web_links_are_links() {
        let tree = report_tree("<b>x</b> ![i](https://a.example/i.png) [j](javascript:x()) [w](https://a.example)");
        let json = serde_json::to_string(&tree).unwrap();
        assert!(json.contains(r#"["<b>","x","</b>""#), "{json}");
        assert_eq!(json.matches(r#""href":""#).count(), 1);
        assert!(json.contains(r#"{"tag":"a","href":"https://a.example","children":["w"]}"#));
    }
}
