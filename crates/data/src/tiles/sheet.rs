//! The pictures that tiles and characters are cut from.

use foldhash::HashSet;
use yusha_gfx::Color;

use crate::files::stem_path;
use crate::{Art, Assets, Id, Loader, is_id, is_id_char, plain_id};

/// The tile size that the stock art is drawn for.
const STOCK_UNIT: i32 = 16;

/// A picture, with what a map does to all of its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sheet {
    pub art: Id<Art>,
    /// The colour that stands for "clear" in a picture without transparency.
    pub key: Option<Color>,
    pub tint: Color,
}

impl From<Id<Art>> for Sheet {
    fn from(art: Id<Art>) -> Self {
        Self { art, key: None, tint: Color::WHITE }
    }
}

impl Assets {
    /// The tile size that a picture is drawn for, if that need not be the game's.
    pub fn unit(&self, art: Id<Art>) -> Option<i32> {
        self.is_stock(art).then_some(STOCK_UNIT)
    }
}

pub(crate) fn art_unit(loader: &Loader, art: Id<Art>) -> Option<i32> {
    loader.assets.borrow().unit(art)
}

/// The id and path of each PNG in `folder` whose id is not among `declared`.
///
/// `$Old-Man.png` is `Old_Man` and `town/well.png` is `town_well`, so that scripts can name them.
pub(crate) fn undeclared_art<'a>(
    loader: &'a Loader,
    folder: &str,
    declared: impl Iterator<Item = &'a str>,
) -> Vec<(String, &'a str)> {
    let mut taken: HashSet<String> = declared.map(plain_id).collect();
    let named = loader.list(folder, &["png"]).into_iter().map(|path| {
        let stem = stem_path(&path[folder.len() + 1..]).replace(['$', '!'], "");
        (plain_id(&stem.replace(|c| !is_id_char(c), "_")), path)
    });
    named.filter(|(id, _)| is_id(id) && taken.insert(id.clone())).collect()
}
