//! What surrounds the content of every page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::scorecard::without_credentials;
use crate::wording::spelled_out;

pub(super) fn document(title: &str, content: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (spelled_out(&without_credentials(title))) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main { (content) } }
        }
        "\n"
    };
    page.into_string()
}
