//! Pictures that come late, as on a web page, end up on the screen like any others.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use yusha_data::GameData;
use yusha_data::files::{Bundle, FileError, Files, Layered};
use yusha_gfx::Image;

use crate::player::Player;

/// A game's files, of which a picture is there only after it has been asked for and delivered.
struct Site {
    files: Layered<Bundle, Bundle>,
    /// `None` while the game loads, and then whether each picture that was asked for has come.
    asked: Mutex<Option<BTreeMap<String, bool>>>,
}

impl Site {
    /// Gives whether anything was waiting.
    fn deliver(&self) -> bool {
        let mut asked = self.asked.lock().unwrap();
        let waiting =
            asked.iter_mut().flat_map(BTreeMap::values_mut).filter(|has_come| !**has_come);
        waiting.map(|has_come| *has_come = true).count() > 0
    }
}

impl Files for Site {
    fn read(&self, path: &str) -> Result<Arc<[u8]>, FileError> {
        match &mut *self.asked.lock().unwrap() {
            Some(asked) if path.starts_with("art/") => {
                let has_come = *asked.entry(path.to_owned()).or_default();
                if has_come { self.files.read(path) } else { Err(FileError::NotYet) }
            }
            _ => self.files.read(path),
        }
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
        let bytes = self.files.read(path).ok().filter(|_| path.starts_with("art/"))?;
        Image::measure(&bytes).ok()
    }
}

/// The screen after a few seconds of a game with these rules and this script on its only map.
fn screen(rules: &str, script: &str, is_slow: bool) -> Image {
    let own = Bundle::from_text(&format!(
        "=== game.toml\nid = 'late'\ntitle = 'Late'\nstart = 'here'\n\
         [party]\nheroes = ['hero', 'mage']\n{rules}\n\
         === data/all.toml\n[heroes.hero]\n[heroes.mage]\n\
         [enemies.slime]\nstats = {{ max_hp = 9 }}\n[troops.slime]\nenemies = ['slime']\n\
         === maps/here.map\nground grass\n[legend]\n# = stone_wall\nS = grass @start facing up\n\
         [layer]\n###\n#.#\n#S#\n###\n\
         === maps/here.yusha\n{script}"
    ));
    let files = Layered { own, stock: Bundle::new(yusha_stock::ASSETS) };
    let site = Arc::new(Site { files, asked: Mutex::default() });
    let loaded = GameData::load(site.clone());
    let game = loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()));
    *site.asked.lock().unwrap() = is_slow.then(BTreeMap::new);
    let mut player = Player::start(&game, "en");
    for _ in 0..60 {
        player.wait(4).frame();
        if site.deliver() {
            player.play.pictures_changed();
        }
    }
    player.frame()
}

#[test]
fn maps_dungeons_and_battles_look_the_same_in_the_end() {
    let large = "[screen]\nwidth = 640\nheight = 480\n[battle]\nview = 'side'";
    for (rules, script) in [
        ("", "event monk at 1,1\n  sprite monk"),
        ("", "first person\nevent monk at 1,1\n  sprite monk"),
        ("[battle]\nview = 'side'", "first person\non enter\n  battle slime"),
        (large, "on enter\n  battle slime"),
    ] {
        assert!(screen(rules, script, true) == screen(rules, script, false), "{rules}\n{script}");
    }
}
