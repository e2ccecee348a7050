//! Saves of each version of the format, which must load for ever. They are never made anew.

use std::path::{Path, PathBuf};

use yusha_data::files::{Bundle, Folder, Layered};
use yusha_data::{GameData, Pos};
use yusha_rules::party::SavedParty;
use yusha_rules::{Loss, Restored, Save};

use crate::rig::Rig;

fn folder(version: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{version}"))
}

fn load(version: &str, name: &str) -> (Rig, Vec<Loss>) {
    let own = Folder::open(&folder(version).join("game")).unwrap();
    let loaded = GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
    let game = loaded.game.clone().unwrap_or_else(|| panic!("{}", loaded.report()));
    let save = Save::read(&std::fs::read(folder(version).join(name)).unwrap()).unwrap();
    let Restored { world, losses } = save.load(game).unwrap();
    (Rig { world, events: Vec::new() }, losses)
}

/// What every save of the first format holds.
#[track_caller]
fn assert_story(rig: &Rig) {
    let (game, story) = (rig.world.game(), rig.world.story());
    let party = SavedParty::new(game, &story.party);
    let [rin, mira] = &party.marching[..] else { panic!("{party:?}") };
    assert_eq!(
        (rin.level, rin.experience, &*rin.gear["weapon"], rin.growth["attack"]),
        (2, 18, "sword", 2)
    );
    assert_eq!((mira.level, &*mira.skills[0], &*mira.states[0].0), (3, "mend", "curse"));
    assert_eq!(party.waiting[0].name.as_deref(), Some("ヨシコ"));
    assert_eq!((party.gold, party.bestiary["slime"], rig.count("herb")), (88, 2, 2));
    assert!(rig.flag("blessed") && rig.flag("town.box.opened") && rig.flag("town.elder.once"));
    let password = story.record(game.variables.records.find("password").unwrap());
    assert_eq!((password.to_string().as_str(), rig.number("naps")), ("ひみつ", 1));
    assert_eq!((story.album.len(), story.towns.len()), (1, 1));
    assert_eq!(story.church.unwrap().pos, Pos::new(3, 1));
    assert!(rig.world.timer().is_some() && rig.world.stage().overlays.len() == 1);
}

#[test]
fn the_format_of_today_has_its_fixtures() {
    let bytes = Rig::new("S", "").world.save(0).unwrap().to_bytes();
    let version = str::from_utf8(&bytes).unwrap().split(' ').nth(1).unwrap().to_owned();
    assert!(
        folder(&version).is_dir(),
        "keep saves of format {version}, and the game that made them"
    );
}

#[test]
fn format_1_in_a_town() {
    let (mut rig, losses) = load("1", "town.save");
    assert_story(&rig);
    assert_eq!(
        (rig.map(), rig.at(), rig.where_is("cat"), losses),
        ("town", (3, 1), (2, 2), vec![])
    );
    assert_eq!(rig.visit("box").read(), ["Empty"]);
}

#[test]
fn format_1_on_a_generated_floor() {
    let (rig, losses) = load("1", "crypt.save");
    assert_story(&rig);
    assert_eq!((rig.map(), rig.at(), losses), ("crypt", (16, 3), vec![]));
}

/// A later engine may fight the round another way, and then goes on from just before the battle.
#[test]
fn format_1_in_a_battle() {
    let (rig, losses) = load("1", "battle.save");
    assert_story(&rig);
    assert_eq!(losses, if rig.in_battle() { vec![] } else { vec![Loss::Rewound] });
}
