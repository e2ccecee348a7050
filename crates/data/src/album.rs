//! The album: pictures that the story unlocks.

use crate::toml::Fields;
use crate::{Art, Id, Kind};

/// One `[album.id]` row.
#[derive(Clone, Debug)]
pub struct AlbumEntry {
    pub name: String,
    /// Always there in a game that loaded.
    pub picture: Option<Id<Art>>,
    pub caption: String,
    /// The heading that the player can filter by.
    pub group: Option<String>,
}

impl Kind for AlbumEntry {
    const NAME: &'static str = "album picture";
}

impl AlbumEntry {
    pub(crate) fn read(row: &Fields) -> Self {
        let picture = row.get("picture");
        Self {
            name: row.need("name").text().unwrap_or_default().to_owned(),
            picture: row.loader().art(
                "art/pictures",
                picture.text().unwrap_or(row.key()),
                picture.spot(),
            ),
            caption: row.get("caption").text().unwrap_or_default().to_owned(),
            group: row.get("group").text().map(str::to_owned),
        }
    }
}
