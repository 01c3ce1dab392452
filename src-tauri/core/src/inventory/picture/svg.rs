//! A picture as a figure for the HTML page. `jobs/page/page.css` has its colours.

use maud::{Markup, html};

use super::{Picture, PictureBox};

impl Picture {
    pub(crate) fn figure(&self) -> Markup {
        html! {
            figure class="picture" {
                svg viewBox={ "0 0 " (self.width) " " (self.height) } style={ "max-width: " (self.width) "px" }
                    role="img" aria-labelledby="picture-title" aria-describedby="picture-text" {
                    title id="picture-title" { "The agent, from its inputs to its effects" }
                    desc id="picture-text" { @for shown in &self.boxes { (shown.description) "\n" } }
                    @for band in &self.bands {
                        rect class="band" x=(band.x) width=(band.width) height=(self.height) rx="8" {}
                        text class="stage" x=(band.x + band.width / 2) y="19" { (band.caption) } "\n"
                    }
                    @for path in &self.paths {
                        g class=(path.kind) {
                            path class="link" d=(path.line) {}
                            path class="arrowhead" d=(path.arrowhead) {}
                        } "\n"
                    }
                    @for shown in &self.boxes { (drawn(shown)) "\n" }
                }
                figcaption {
                    @for (kind, meaning) in &self.legend {
                        span class=(kind) {
                            svg viewBox="0 0 28 8" aria-hidden="true" { path class="link" d="M1 4H27" {} }
                            (meaning)
                        }
                    }
                    span { "What is not drawn was not found. It may still exist." }
                }
            }
        }
    }
}

fn drawn(shown: &PictureBox) -> Markup {
    html! {
        g class={ "box " (shown.stage.to_string().to_lowercase()) } {
            title { (shown.description) }
            rect x=(shown.x) y=(shown.y) width=(shown.width) height=(shown.height) rx="5" {}
            text class="label" x=(shown.label.x) y=(shown.label.y) { (shown.label.text) }
            @if let Some(detail) = &shown.detail { text class="detail" x=(detail.x) y=(detail.y) { (detail.text) } }
        }
    }
}
