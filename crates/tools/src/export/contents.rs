//! Which files a game can use: those that it names, and those that the interface finds by name.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use yusha_data::files::{FileError, Files, Owner, stem_path};
use yusha_data::minigame::Minigame;
use yusha_data::{GameData, Index, Loaded};

/// Folders from which the interface may take any file.
const OPEN_FOLDERS: &[&str] = &["fonts/", "lang/"];
/// One more, in a game that has a mini-game.
const MINIGAME_ART: &str = "art/minigames/";
/// Folders from which it takes sounds that are named like a stock one, a state or an effect.
const SOUND_FOLDERS: &[&str] = &["audio/jingles/", "audio/sounds/"];
/// A game's own game-over screen, and the scenery of the lettered one.
const GAME_OVER: [&str; 2] = ["art/pictures/game_over", "art/pictures/fallen"];

pub(super) struct Contents {
    pub used: BTreeSet<(Owner, String)>,
    /// Pictures and sounds only. Other files, such as the author's notes, leave no trace.
    pub unused: Vec<(Owner, String)>,
}

impl Contents {
    /// Loads a game and sees what that reads. No name in a game is computed, so that is all of it.
    pub fn load(files: &Arc<dyn Files>) -> (Loaded, Self) {
        let watched = Arc::new(Watched { files: files.clone(), read: Mutex::default() });
        let loaded = GameData::load(watched.clone());
        let read = watched.read.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let stock = files.stock().map(Files::list).unwrap_or_default();
        let by_name = FoundByName::new(&**files, loaded.game.as_deref(), &loaded.index);
        let is_needed = |path: &str| read.contains(path) && !loaded.index.needs.is_spare(path);
        // An earlier export may lie inside the game's folder.
        let is_credits = |path: &str| {
            super::is_credits(path)
                && !files.read(path).is_ok_and(|bytes| super::is_exported_credits(&bytes))
        };
        let is_used = |path: &str| is_needed(path) || by_name.has(path) || is_credits(path);
        let is_asset = |path: &str| {
            let assets = loaded.game.as_ref().map(|game| &game.assets);
            assets.is_some_and(|all| all.art.find(path).is_some() || all.audio.find(path).is_some())
        };

        let mut contents = Self { used: BTreeSet::new(), unused: Vec::new() };
        for path in files.list().into_iter().chain(read.iter().cloned()).collect::<BTreeSet<_>>() {
            let owner = || if files.is_stock(&path) { Owner::Stock } else { Owner::Game };
            if is_used(&path) && files.vouched(&path).is_none() {
                contents.used.insert((owner(), path));
            } else if is_asset(&path) {
                contents.unused.push((owner(), path));
            }
        }
        // A game's wording adds to the stock wording, even from a file of the same name.
        let wording = stock.into_iter().filter(|path| path.starts_with("lang/"));
        contents.used.extend(wording.map(|path| (Owner::Stock, path)));
        // The credits of a pack that is exported again are written afresh.
        contents.used.remove(&(Owner::Stock, super::CREDITS.to_owned()));
        (loaded, contents)
    }
}

/// The files that the interface may look for as the game is played, though no file names them.
pub(crate) struct FoundByName {
    /// Paths without their extensions.
    pictures: BTreeSet<String>,
    /// Names within [`SOUND_FOLDERS`].
    sounds: BTreeSet<String>,
    has_minigames: bool,
}

fn is_in(path: &str, folders: &[&str]) -> bool {
    folders.iter().any(|one| path.starts_with(one))
}

impl FoundByName {
    pub fn new(files: &dyn Files, game: Option<&GameData>, index: &Index) -> Self {
        let stock = files.stock().map(Files::list).unwrap_or_default();
        let states = || game.iter().flat_map(|game| game.states.keys());
        let icons = yusha_ui::ICONS.iter().map(|name| format!("art/icons/{name}"));
        let effects = yusha_ui::EFFECTS.iter().copied().chain(states());
        let effects = effects.map(|name| format!("art/effects/{name}"));
        let stock = stock.iter().filter(|path| is_in(path, SOUND_FOLDERS));
        let shown = index.named_files.iter().filter(|path| path.starts_with("art/effects/"));
        let sounds = stock.chain(shown).map(|path| name_of(path)).chain(states());
        Self {
            pictures: icons.chain(effects).chain(GAME_OVER.map(str::to_owned)).collect(),
            sounds: sounds.map(str::to_owned).collect(),
            has_minigames: index.needs.has_any::<Minigame>(),
        }
    }

    pub fn has(&self, path: &str) -> bool {
        is_in(path, OPEN_FOLDERS)
            || self.has_minigames && path.starts_with(MINIGAME_ART)
            || is_in(path, SOUND_FOLDERS) && self.sounds.contains(name_of(path))
            || self.pictures.contains(stem_path(path))
    }
}

/// `slash`, of `art/effects/slash.png`.
fn name_of(path: &str) -> &str {
    stem_path(path).splitn(3, '/').last().unwrap_or(path)
}

/// Files that remember which of them were read.
struct Watched {
    files: Arc<dyn Files>,
    read: Mutex<BTreeSet<String>>,
}

impl Files for Watched {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        let bytes = self.files.read(path)?;
        self.read.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        Ok(bytes)
    }

    fn list(&self) -> Vec<String> {
        self.files.list()
    }

    fn stock(&self) -> Option<&dyn Files> {
        self.files.stock()
    }

    fn is_stock(&self, path: &str) -> bool {
        self.files.is_stock(path)
    }

    fn vouched(&self, path: &str) -> Option<(i32, i32)> {
        self.files.vouched(path)
    }
}
