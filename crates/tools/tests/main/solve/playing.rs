//! The play-through: it takes only a player's commands, and does what a player must to win.

use yusha_rules::{Command, Prompt};
use yusha_tools::solve::{Options, Playthrough, solve};

use super::{Folder, one_map};

const ROOM: &str = "..... ..... .....";

const OGRE: &str = r#"
[enemies.ogre]
name = "Ogre"
stats = { max_hp = 110, attack = 24, defense = 6 }
[troops.ogre]
enemies = ["ogre"]
[enemies.hare]
name = "Hare"
experience = 12
gold = 9
stats = { max_hp = 8, attack = 9 }
[troops.hare]
enemies = ["hare"]
[items.axe]
name = "Axe"
price = 30
slot = "weapon"
stats = { attack = 6 }
[shops.smithy]
goods = ["axe"]
"#;

fn played(folder: &Folder) -> (Playthrough, yusha_rules::World) {
    let game = folder.load();
    let options = Options { budget: std::time::Duration::from_secs(600), play: Some(1) };
    let play = solve(&game, &options, &|_| {}).play.unwrap();
    let recording = play.recording();
    let mut commands = recording.chapters.iter().flat_map(|chapter| chapter.commands.iter());
    assert!(!commands.any(|command| matches!(command, Command::Edit(_))), "it cheats");
    let end = recording.replay(&game).unwrap().unwrap();
    assert_eq!(matches!(end.prompt(), Prompt::Ending(_)), play.finished, "{play}");
    (play, end)
}

fn person(name: &str, at: &str, lines: &str) -> String {
    format!(
        "event {name} at {at}\n  sprite man\n  on talk\n{}",
        lines.lines().map(|line| format!("    {line}\n")).collect::<String>()
    )
}

#[test]
fn it_rests_shops_equips_and_trains_when_it_loses() {
    let town = person("host", "2,0", "inn 2")
        + &person("smith", "4,0", "shop smithy")
        + "door out at 4,2 to b 1,1\n";
    let wild = "encounters every 8 steps\n  hare\ndoor home at 0,0 to a 3,2\n".to_owned()
        + &person("ogre", "4,2", "battle ogre\nending");
    let (play, end) =
        played(&one_map(ROOM, &town).map("b", ROOM, &wild).file("data/ogre.toml", OGRE));
    assert!(play.finished && play.defeats > 0 && play.battles > play.defeats, "{play}");
    assert_eq!(end.party().count_worn(end.game().items.find("axe").unwrap()), 1);
    let wild = &play.areas[1];
    assert!(
        wild.level[1] > wild.level[0]
            && wild.defeats == play.defeats
            && wild.minutes > play.areas[0].minutes,
        "{play}"
    );
}

#[test]
fn it_says_so_when_a_battle_cannot_be_won() {
    let (play, _) = played(
        &one_map(ROOM, &person("ogre", "4,2", "battle ogre\nending")).file("data/ogre.toml", OGRE),
    );
    assert!(play.stopped.as_ref().unwrap().contains("keeps losing"), "{play}");
}

#[test]
fn it_earns_a_fare_and_keeps_clear_of_dead_ends() {
    let ferry = person(
        "ferry",
        "4,0",
        "ask\n  \"Cross\" if gold >= 30\n    take 30 gold\n    go b 0,0\n  \"Stay\"",
    );
    let thief = person("thief", "2,0", "ask\n  \"Give\"\n    take key\n  \"Keep\"");
    let first =
        format!("encounters every 5 steps\n  rat\nchest box at 0,2 with key\n{ferry}{thief}");
    let (play, _) = played(&one_map(ROOM, &first).map(
        "b",
        ROOM,
        &person("king", "2,2", "if has key\n  ending"),
    ));
    assert!(play.finished && play.battles >= 10, "{play}");
}

#[test]
fn it_sails_loses_on_purpose_skips_a_mini_game_and_beats_a_timer() {
    let trial = "battle ogre (can lose)\nif lost\n  minigame janken\n  if skipped\n    set humble\n    start timer 20 then late";
    let events = format!(
        "boat punt at 2,0\n{}{}",
        person("judge", "0,2", trial),
        person("king", "5,2", "if humble\n  ending")
    );
    let game = one_map("..~~.. ..~~.. ..~~..", &events)
        .file("scripts/late.yusha", "script late\n  clear humble\n");
    assert!(played(&game.file("data/ogre.toml", OGRE)).0.finished);
}
