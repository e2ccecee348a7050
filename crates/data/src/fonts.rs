//! The fonts of a theme: the built-in ones, and files in `fonts/`.

use std::collections::BTreeMap;

use yusha_gfx::{FONT_SIZES, Font, FontError, Typeface};

use crate::files::stem_path;
use crate::language::{by_language, for_language};
use crate::toml::{Fields, Value};
use crate::{Diagnostic, Source, Spot};

/// A web font is listed so that naming one says what is wrong with it.
const EXTENSIONS: [&str; 6] = ["woff", "woff2", "bdf", "ttc", "otf", "ttf"];

/// The game's font, and those of languages that have their own.
#[derive(Clone, Debug)]
pub struct Fonts {
    usual: Font,
    by_language: BTreeMap<String, Font>,
}

impl Fonts {
    /// Reads `font` and `fonts`. Each falls back on the one before it, and the first on `built_in`.
    pub(crate) fn read(theme: &Fields, built_in: Font) -> Self {
        let usual = read_font(theme.get("font"), &built_in).unwrap_or(built_in);
        Self { by_language: by_language(theme.get("fonts"), |font| read_font(font, &usual)), usual }
    }

    /// The font of a language.
    pub fn of(&self, language: &str) -> &Font {
        for_language(&self.by_language, language).unwrap_or(&self.usual)
    }
}

/// `12`, `16`, `"name"` or `{ file = "name", size = 14 }`.
fn read_font(value: Value, beneath: &Font) -> Option<Font> {
    if value.is_number() {
        return match value.whole(1..=999)? {
            12 => Some(Font::SMALL),
            16 => Some(Font::LARGE),
            _ => value.reject(
                "the built-in font is 12 or 16 pixels high",
                "for larger text, raise `scale`, or name a file in fonts/",
            ),
        };
    }
    let (file, size) = match value.is_table().then(|| value.fields()) {
        Some(fields) => (fields.need("file"), fields.get("size").whole(FONT_SIZES)),
        None => (value, None),
    };
    read_typeface(file, size.unwrap_or(beneath.height())).map(|typeface| beneath.under(typeface))
}

fn read_typeface(file: Value, size: i32) -> Option<Typeface> {
    let (loader, name) = (file.loader, file.text()?);
    let (paths, wanted) = (loader.list("fonts", &EXTENSIONS), format!("fonts/{name}"));
    let Some(path) = paths
        .iter()
        .filter(|path| **path == wanted || stem_path(path) == wanted)
        .min_by_key(|path| path.contains(".woff"))
    else {
        let problem = Diagnostic::error(
            "missing-file",
            file.spot(),
            format!("there is no `{name}` in fonts/"),
        );
        let known = paths.iter().filter_map(|path| stem_path(path).strip_prefix("fonts/"));
        loader.report(
            problem
                .help("add a TTF, OTF or BDF file to fonts/, or correct the name")
                .suggest(name, known),
        );
        return None;
    };
    let bytes = loader.bytes(path, file.spot())?;
    let report = |error: FontError| {
        let (spot, why) = match &error {
            FontError::Bdf(error) => {
                let source = Source::new(path, String::from_utf8_lossy(&bytes).into_owned());
                (
                    source.text.lines().nth(error.line - 1).map(|line| source.of(line)),
                    error.problem.to_owned(),
                )
            }
            _ => (None, error.to_string()),
        };
        let problem = Diagnostic::error(
            "bad-font",
            &spot.unwrap_or_else(|| Spot::file(path)),
            format!("`{path}` cannot be used: {why}"),
        );
        loader.report(problem.help("use a TTF or OTF file, or a BDF file in Unicode (ISO10646)"));
    };
    Typeface::read(&bytes, size).map_err(report).ok()
}
