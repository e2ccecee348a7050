//! The top of `game.toml`: what the game is called and how large its screen is.

use crate::language::normal_code;
use crate::toml::{Fields, Value};
use crate::{Art, Id};

/// What a game says of itself.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Names the folder of the player's saves, so it never changes once a game is out.
    pub id: String,
    pub title: String,
    /// Exports carry these two. Either may be empty.
    pub author: String,
    pub version: String,
    /// For the window, the program and the page.
    pub icon: Option<Id<Art>>,
    pub screen_width: i32,
    pub screen_height: i32,
    pub tile_size: i32,
    /// The language that the game is written in.
    pub language: String,
}

impl Settings {
    pub(crate) fn read(manifest: &Fields) -> Self {
        let id = manifest.need("id");
        let safe = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let id = id.text().and_then(|text| {
            match text.chars().all(safe) && (1..=64).contains(&text.chars().count()) {
                true => Some(text),
                false => id.reject(
                    "`id` names the folder of saves, so it must be a plain word",
                    "use up to 64 letters, digits, `-` and `_`",
                ),
            }
        });
        let screen = manifest.get("screen").fields();
        Self {
            id: id.unwrap_or_default().to_owned(),
            title: manifest.need("title").text().unwrap_or_default().to_owned(),
            author: manifest.get("author").text().unwrap_or_default().to_owned(),
            version: manifest.get("version").text().unwrap_or_default().to_owned(),
            icon: manifest.get("icon").art("art/pictures"),
            screen_width: screen.get("width").whole(160..=1920).unwrap_or(320),
            screen_height: screen.get("height").whole(144..=1080).unwrap_or(240),
            tile_size: screen.get("tile").whole(8..=64).unwrap_or(16),
            language: read_language(manifest.get("language")).unwrap_or_else(|| "en".to_owned()),
        }
    }
}

fn read_language(value: Value) -> Option<String> {
    normal_code(value.text()?).or_else(|| {
        value.reject("`language` must be a language's code", "for example: language = \"ja\"")
    })
}
