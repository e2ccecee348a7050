//! Yusha's browser shell. It knows no rule of any game.
//!
//! A [`Session`] is a game in a page. Built for wasm, this package's program offers one through
//! plain exports, which `page/engine.js` calls.

mod downloads;
mod session;

pub use session::Session;

/// The name of an export that tells this version's wasm from any other.
#[macro_export]
macro_rules! stamp {
    () => {
        concat!("yusha-web ", env!("CARGO_PKG_VERSION"), " runtime")
    };
}

/// Where this package's source was when it was built.
pub const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

/// The text of `index.html`, with a `{{name}}` for each thing that a game decides.
pub const TEMPLATE: &str = include_str!("../page/index.html");

/// The page's scripts and styles, by file name.
pub const PAGE: &[(&str, &str)] = &[
    ("controls.js", include_str!("../page/controls.js")),
    ("dom.js", include_str!("../page/dom.js")),
    ("downloads.js", include_str!("../page/downloads.js")),
    ("engine.js", include_str!("../page/engine.js")),
    ("lzma.js", include_str!("../page/lzma.js")),
    ("main.js", include_str!("../page/main.js")),
    ("saves.js", include_str!("../page/saves.js")),
    ("speaker.js", include_str!("../page/speaker.js")),
    ("streams.js", include_str!("../page/streams.js")),
    ("style.css", include_str!("../page/style.css")),
    ("unpacker.js", include_str!("../page/unpacker.js")),
];
