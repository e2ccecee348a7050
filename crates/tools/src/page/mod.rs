//! Self-contained report pages: one HTML file with no script and nothing to fetch.
//!
//! Pages are written with [`html!`], which escapes whatever is spliced in, so that the names in a
//! game stay text.

mod plot;

use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use plot::{Axis, Columns, Lines, Series, meter};

/// A second guard behind escaping: the browser itself refuses scripts and requests.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A whole page about one game. `kind` says which report it is, and `lead` how it was made.
pub fn document(game: &str, kind: &str, lead: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (game) ": " (kind) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.kind { (kind) }
                    h1 { (game) }
                    p { (lead) }
                }
                main { (body) }
                footer { "Made by Yusha " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string()
}

/// A row of headline figures, each a label and a value.
pub fn figures<'a>(all: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! {
        dl.figures {
            @for (label, value) in all {
                div { dt { (label) } dd { (value) } }
            }
        }
    }
}
