//! Saves that outlive updates to the game.

use yusha_data::files::{Bundle, Layered};
use yusha_data::{Dir, GameData};
use yusha_rules::party::SavedParty;
use yusha_rules::*;

use crate::rig::{Rig, files, game};

pub const ROOM: &str = "S.... ..... .....";

pub fn reload(rig: &Rig, grid: &str, script: &str) -> (Rig, Vec<Loss>) {
    rig.reload_in(game(&files(grid, script)))
}

fn gone(kind: &'static str, id: &str) -> Loss {
    Loss::Gone { kind, id: id.into() }
}

/// A game in which every id that a save can hold begins with `old_`.
const OLD: &str = r#"
=== maps/here.map
GRID
S.
=== maps/here.yusha
door way at 1,0 to old_town
=== maps/old_town.map
GRID
S...~
.....
=== maps/old_town.yusha
town at 0,0
boat old_skiff
chest old_box at 1,1 with old_gem
event old_cat at 3,1
  sprite cat
  lasting
  on parallel
    add 1 to my old_starts
    wait 100
on enter
  once
    join old_ann
    change old_ann sprite to old_look
    raise old_ann 3 old_wit
    inflict old_flu on old_ann
    unlock old_view
    place old_skiff at 4,0
    move old_cat to 2,1
    set old_storm
    add 7 to old_score
    set old_word to "hush"
    show gauge old_meter 1 of 2
    battle old_pack
    start timer 900 then old_bell
=== scripts/shared.yusha
text old_word
script old_bell
  set old_storm
=== data/old.toml
[stats.old_wit]
[slots.old_hand]
[states.old_flu]
lingers = true
[skills.old_zap]
damage = 1
[items.old_gem]
[items.old_rod]
slot = "old_hand"
[classes.old_monk]
skills = ["old_zap"]
stats = { max_hp = 50, attack = 50 }
[heroes.old_ann]
class = "old_monk"
gear = ["old_rod"]
[enemies.old_rat]
stats = { max_hp = 1 }
[troops.old_pack]
enemies = ["old_rat"]
[album.old_view]
name = "View"
picture = "title"
[sprites.old_look]
image = "cat"
=== game.toml
"#;

const RENAMED: &str = r#"
[renamed]
heroes.old_ann = "new_ann"
classes.old_monk = "new_monk"
items = { old_gem = "mid_gem", mid_gem = "new_gem", old_rod = "new_rod" }
skills.old_zap = "new_zap"
states.old_flu = "new_flu"
stats.old_wit = "new_wit"
slots.old_hand = "new_hand"
enemies.old_rat = "new_rat"
album.old_view = "new_view"
sprites.old_look = "new_look"
maps.old_town = "new_town"
vehicles.old_skiff = "new_skiff"
scripts.old_bell = "new_bell"
overlays.old_meter = "new_meter"
[renamed.events]
old_town.old_box = "new_town.new_box"
"new_town.old_cat" = "new_town.new_cat"
[renamed.variables]
old_storm = "new_storm"
old_score = "new_score"
old_word = "new_word"
new_town.new_cat.old_starts = "new_town.new_cat.new_starts"
"#;

fn played_old() -> Rig {
    let mut rig = Rig::of(game(OLD), 1);
    rig.visit("way").run_on().fight().run_on();
    rig.visit("old_box").read();
    rig
}

/// The story, the field, the stage and the timer, as a save writes them.
fn saved(rig: &Rig) -> serde_json::Value {
    let mut save = serde_json::to_value(rig.world.save(0).unwrap()).unwrap();
    ["story", "field", "stage", "timer"].map(|part| save["world"][part].take()).to_vec().into()
}

#[test]
fn every_kind_of_id_can_be_renamed() {
    let old = played_old();
    let (new, losses) = old.reload_in(game(&(OLD.replace("old_", "new_") + RENAMED)));
    let expected = saved(&old).to_string().replace("old_", "new_");
    assert_eq!((saved(&new), losses), (expected.parse().unwrap(), vec![]));
    for id in RENAMED
        .split('"')
        .filter_map(|part| part.rsplit('.').next())
        .filter(|id| id.starts_with("new_") && !id.contains(' '))
    {
        assert!(expected.contains(id), "the save does not hold `{id}`");
    }
}

#[test]
fn what_is_renamed_without_being_listed_is_told_as_lost() {
    let (new, losses) = played_old().reload_in(game(&OLD.replace("old_", "new_")));
    let expected = [
        gone("album picture", "old_view"),
        gone("enemy", "old_rat"),
        gone("hero", "old_ann"),
        gone("item", "old_gem"),
        gone("item", "old_rod"),
        gone("map", "old_town"),
        gone("vehicle", "old_skiff"),
        Loss::Forgotten("old_storm".into()),
        Loss::Forgotten("old_town.map.once".into()),
        Loss::Forgotten("old_town.old_box.opened".into()),
        Loss::Forgotten("old_score".into()),
        Loss::Forgotten("old_town.old_cat.old_starts".into()),
        Loss::Forgotten("old_word".into()),
        Loss::Moved,
    ];
    assert_eq!((new.map(), losses), ("here", expected.to_vec()));
}

#[test]
fn the_floors_of_a_dungeon_are_renamed_with_it() {
    let named = |name: &str, rest: &str| {
        let lines = format!(
            "door down at 1,0 to {name}_2\n=== maps/{name}.yusha\ngenerate maze\n  floors 2\n"
        );
        game(&(files("S. ..", &lines) + rest))
    };
    let mut rig = Rig::of(named("crypt", ""), 1);
    rig.visit("down");
    let (new, losses) =
        rig.reload_in(named("vault", "=== game.toml\nrenamed.maps.crypt = \"vault\""));
    assert_eq!((new.map(), new.at(), losses), ("vault_2", rig.at(), vec![]));
}

#[test]
fn a_wrong_rename_is_an_error_at_its_line() {
    let cases = [
        ("items.leaf = \"hreb\"", "did you mean `herb`?"),
        ("items.herb = \"leaf\"", "`herb` is listed as renamed, but is still one of the items"),
        ("items = { a = \"b\", b = \"a\" }", "`b` is not one of the items"),
        ("item.leaf = \"herb\"", "did you mean `items`?"),
        ("items.leaf = 3", "text"),
    ];
    for (line, said) in cases {
        let own = Bundle::from_text(&format!(
            "=== maps/here.map\n[legend]\n. = grass\n[layer]\n.\n=== data/a.toml\n[items.herb]\n\
             === game.toml\nid = \"a\"\ntitle = \"A\"\nstart = \"here\"\n[renamed]\n{line}"
        ));
        let loaded = GameData::load(Layered { own, stock: Bundle::new(yusha_stock::ASSETS) });
        let report = loaded.report();
        assert!(
            loaded.game.is_none() && report.contains(said) && report.contains("game.toml:5"),
            "{report}"
        );
    }
}

#[test]
fn a_removed_hero_leaves_their_gear_and_is_named_as_the_player_knew_them() {
    let cap = "=== data/a.toml\n[items.cap]\nslot = \"head\"\n";
    let rig = Rig::running(
        "join ann",
        &format!("{cap}[heroes.ann]\nname = \"Lady Ann\"\ngear = [\"cap\"]"),
    );
    let (new, losses) = reload(&rig, ROOM, cap);
    assert_eq!((new.count("cap"), losses), (1, vec![gone("hero", "ann")]));
    assert_eq!(rig.world.save(0).unwrap().name_of("hero", "ann"), "Lady Ann");
}

#[test]
fn a_skill_added_to_a_level_already_reached_is_learnt_and_a_forgotten_one_is_not() {
    let ann = |skills| {
        format!("=== data/a.toml\n[skills.zap]\n[skills.mend]\n[heroes.ann]\nskills = {skills}")
    };
    let rig = Rig::running("join ann\nunteach ann zap", &ann("[\"zap\"]"));
    let (new, _) = reload(&rig, ROOM, &ann("[\"zap\", \"mend\"]"));
    assert_eq!(SavedParty::new(new.world.game(), new.world.party()).marching[0].skills, ["mend"]);
}

#[test]
fn a_save_outlives_reordering_and_additions() {
    let chests = ["chest a at 1,1 with herb\n", "chest b at 3,1 with 9 gold\n"];
    let mut rig = Rig::new(ROOM, &chests.concat());
    rig.visit("a").read();
    let script = format!(
        "event new at 4,2\n  on step\n    set fresh\n{}{}=== data/a.toml\n[items.apple]",
        chests[1], chests[0]
    );
    let (mut rig, losses) = reload(&rig, ROOM, &script);
    assert_eq!((losses, rig.count("herb")), (vec![], 1));
    assert_eq!(rig.visit("a").read(), ["Empty"]);
    assert!(rig.visit("b").read()[0].starts_with("Found"));
}

#[test]
fn the_player_is_told_of_a_removed_item() {
    let rig = Rig::running("give apple", "=== data/a.toml\n[items.apple]");
    assert_eq!(reload(&rig, ROOM, "").1, [Loss::Gone { kind: "item", id: "apple".into() }]);
}

#[test]
fn a_hero_who_is_walled_in_or_off_the_map_is_moved() {
    let mut rig = Rig::new(ROOM, "");
    rig.step(Dir::Right, 3).step(Dir::Down, 1);
    for (grid, to) in [("S.### ..### ..###", (1, 1)), ("S.", (1, 0))] {
        let (rig, losses) = reload(&rig, grid, "");
        assert_eq!((rig.at(), losses), (to, vec![Loss::Moved]));
    }
}

#[test]
fn a_hero_in_a_wall_or_a_sealed_pocket_is_put_where_they_can_go_on() {
    let mut rig = Rig::new(ROOM, "");
    rig.step(Dir::Right, 3).step(Dir::Down, 1);
    for (grid, to) in [("S..## ...#. ..###", (2, 1)), ("S.### ..#.# ..###", (1, 1))] {
        let (rig, losses) = reload(&rig, grid, "");
        assert_eq!((rig.at(), losses), (to, vec![Loss::Moved]));
    }
    let (rig, losses) = reload(&rig, "S.#.. ..#.. .....", "");
    assert_eq!((rig.at(), losses), ((3, 1), vec![]));
}

#[test]
fn a_boat_whose_water_has_gone_is_refloated_with_or_without_the_hero() {
    let boat = "boat skiff at 1,0";
    let mut rig = Rig::new("S~~~~ .....", boat);
    let (dry, _) = reload(&rig, "S..~~ .....", boat);
    assert_eq!(dry.world.field().on(yusha_data::Pos::new(3, 0)).count(), 1);
    rig.step(Dir::Right, 2);
    assert!(rig.world.story().riding.is_some());
    let (aboard, losses) = reload(&rig, "S..~~ .....", boat);
    assert_eq!((aboard.at(), losses), ((3, 0), vec![Loss::Moved]));
    assert!(aboard.world.story().riding.is_some());
}

#[test]
fn a_hero_whose_boat_is_gone_is_put_ashore() {
    let mut rig = Rig::new("S~~~~ .~~~~", "boat skiff at 1,0");
    rig.step(Dir::Right, 3);
    let (rig, losses) = reload(&rig, "S~~~~ .~~~~", "");
    assert_eq!((rig.at(), losses), ((0, 0), vec![gone("vehicle", "skiff"), Loss::Moved]));
}

#[test]
fn a_lasting_event_or_a_boat_that_never_stirred_is_where_its_file_now_says() {
    let lines = |x: i32| {
        format!(
            "door out at 1,0 to hut\nboat skiff at {x},2\nevent cat at {x},1\n  sprite cat\n  lasting\n\
             === maps/hut.map\nGRID\nS.\n=== maps/hut.yusha\ndoor out at 1,0 to here"
        )
    };
    let grid = "S.... ..... ~~~~~";
    let is_moved = |rig: &Rig| {
        let afloat = rig.world.field().on(yusha_data::Pos::new(4, 2)).count();
        assert_eq!((rig.where_is("cat"), afloat), ((4, 1), 1));
    };
    let mut rig = Rig::new(grid, &lines(2));
    is_moved(&reload(&rig, grid, &lines(4)).0);
    rig.visit("out");
    is_moved(reload(&rig, grid, &lines(4)).0.visit("out"));
}

#[test]
fn a_hero_whose_map_is_gone_enters_the_other() {
    let here = "on enter\n  allow menu\n";
    let hut = "door out at 1,0 to hut\n=== maps/hut.map\nGRID\nS\n=== maps/hut.yusha\non enter\n  forbid menu";
    let mut rig = Rig::new(ROOM, &[here, hut].concat());
    assert!(!rig.visit("out").world.can_open_menu());
    let (rig, losses) = reload(&rig, ROOM, here);
    assert_eq!((rig.world.can_open_menu(), losses), (true, vec![Loss::Moved]));
}

#[test]
fn a_hero_who_is_added_to_the_tavern_waits_there_and_one_who_left_it_does_not() {
    let with =
        |waiting| format!("=== game.toml\nparty = {{ heroes = [\"rin\"], waiting = {waiting} }}");
    let waiting =
        |rig: &Rig| reload(rig, ROOM, &with("[\"mira\"]")).0.world.party().waiting().len();
    assert_eq!(waiting(&Rig::new(ROOM, &with("[]"))), 1);
    assert_eq!(waiting(&Rig::running("join mira\nleave mira", &with("[\"mira\"]"))), 0);
}
