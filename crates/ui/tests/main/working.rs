//! Hot reload and the debug view.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use yusha_data::{Button, GameData, Loaded, Pos};
use yusha_gfx::Vision;
use yusha_ui::{Memory, Options, TextMode};

use crate::player::{LANGUAGES, Player, elder_file, meadow, meadow_loaded};

const FOES: &str = "=== data/foes.toml\n[enemies.slime]\nstats = { max_hp = 900 }\n[troops.slimes]\nenemies = [\"slime\"]\n";

/// An author who is playing a game, and saving changes to it.
struct Author {
    player: Player,
    edits: Sender<Loaded>,
}

impl Author {
    fn of(mut player: Player) -> Self {
        let (edits, reloads) = mpsc::channel();
        player.play.debug(reloads);
        Self { player, edits }
    }

    fn start(files: &str) -> Self {
        Self::of(Player::start(&meadow(files), "en"))
    }

    fn save(&mut self, files: &str) -> &mut Player {
        self.edits.send(meadow_loaded(files)).unwrap();
        self.player.run(1)
    }

    /// Opens the debug menu and makes these choices.
    fn debug(&mut self, labels: &[&str]) -> &mut Player {
        self.player.key("F9");
        labels.iter().for_each(|label| _ = self.player.choose(label));
        &mut self.player
    }
}

fn game(player: &Player) -> &Arc<GameData> {
    player.play.world().game()
}

#[test]
fn a_reload_keeps_the_hero_and_the_story_and_moves_what_the_author_moved() {
    let script = |words: &str| elder_file(&format!("give 5 gold\n> {words}"));
    let mut author = Author::start(&script("Old."));
    author.player.press(Button::Confirm).read_on().press(Button::Right).wait(20);
    let player = author.save(&script("New.").replace("10,7", "12,6"));
    assert_eq!((player.position(), player.play.world().party().gold()), (Pos::new(11, 6), 125));
    assert_eq!(player.press(Button::Confirm).text(), "New.");
}

#[test]
fn a_message_that_is_up_is_reworded_and_its_gifts_are_not_repeated() {
    let mut author = Author::start(&elder_file("give 5 gold\n> Old."));
    author.player.press(Button::Confirm).wait(30);
    for words in ["New.", "Newer."] {
        let player = author.save(&elder_file(&format!("give 5 gold\n> {words}")));
        assert_eq!((player.text(), player.play.world().party().gold()), (words.into(), 125));
        assert_eq!(player.play.take_narration(), ["Reloaded."]);
    }
}

#[test]
fn a_battle_goes_on_through_a_reload() {
    let files = format!("{FOES}{}", elder_file("battle slimes"));
    let mut author = Author::start(&files);
    author.player.press(Button::Confirm).wait_for_rows();
    let labels = author.player.labels();
    assert_eq!(author.save(&files).wait_for_rows().labels(), labels);
}

#[test]
fn a_mistake_shows_over_the_last_good_version_until_it_is_mended() {
    let mut author = Author::start(&elder_file("> Old."));
    author.player.wait(200);
    let player = author.save(&elder_file("give hreb\n> New.\ngo nowhere\nshak"));
    player.screenshot("mistake");
    assert_eq!(player.press(Button::Confirm).text(), "Old.");
    let (covered, player) = (player.frame().color_at(160, 8), author.save(&elder_file("> New.")));
    assert_eq!(player.text(), "New.");
    assert_ne!(player.frame().color_at(160, 8), covered);
}

#[test]
fn mending_a_script_that_faulted_goes_back_to_before_it() {
    let mut author = Author::start(&elder_file("repeat\n  add 1 to laps"));
    assert!(author.player.press(Button::Confirm).text().contains("had to stop"));
    assert_eq!(
        author.save(&elder_file("> Mended.")).press(Button::Confirm).wait(2).text(),
        "Mended."
    );
}

#[test]
fn the_title_screen_and_the_size_of_the_screen_reload_too() {
    let mut author = Author::of(Player::at_title(&meadow(""), "en", Memory::default()));
    author.player.run(1);
    let player = author.save("screen = { width = 400, height = 300 }");
    assert_eq!((player.play.shown().width(), player.text()), (400, "The Salt Road".into()));
}

#[test]
fn the_menu_edits_flags_numbers_items_gold_and_levels() {
    let mut author = Author::start(&elder_file("if storm\n  add 1 to laps\n> {laps}\nset storm"));
    author.debug(&["Flags", "storm"]).key("F9");
    author.debug(&["Numbers", "laps"]).press(Button::Up).press(Button::Confirm).key("F9");
    author.debug(&["Give items", "herb", "herb"]).key("F9");
    author.debug(&["Gold"]).press(Button::Down).press(Button::Confirm);
    let player = author.player.choose("Level").press(Button::Up).press(Button::Confirm).key("F9");
    let (party, herb) = (player.play.world().party(), game(player).items.find("herb").unwrap());
    assert_eq!((party.gold(), party.count(herb)), (119, 2));
    assert!(party.marching().all(|(_, hero)| hero.level() == 2));
    assert_eq!(player.press(Button::Confirm).text(), "2");
}

#[test]
fn the_menu_warps_and_starts_battles() {
    let mut author = Author::start(&format!(
        "{FOES}=== maps/cave.map\n[legend]\n. = grass\nD = grass @door\n[layer]\n...\n..D"
    ));
    let player = author.debug(&["Warp", "cave", "cave.door"]).wait(60);
    assert_eq!(
        (game(player).maps.key(player.play.world().field().map), player.position()),
        ("cave", Pos::new(2, 1))
    );
    let player =
        author.debug(&["Warp", "here", "Any cell…"]).press(Button::Up).press(Button::Confirm);
    assert_eq!(
        player.press(Button::Down).press(Button::Confirm).wait(60).position(),
        Pos::new(1, 14)
    );
    assert!(
        author.debug(&["Start a battle", "slimes"]).wait_for_rows().play.world().battle().is_some()
    );
}

#[test]
fn walls_and_encounters_can_be_lifted_and_stay_so_through_a_reload() {
    let files = format!("{FOES}{}encounters every 2 steps\n  slimes", elder_file("> Hello."));
    let mut author = Author::start(&files);
    author.debug(&["Walk through walls", "Random battles"]).key("F9");
    assert_eq!(author.save(&files).hold(Button::Down, 300).position(), Pos::new(10, 14));
    let player = author.debug(&["Random battles"]).key("F9").hold(Button::Left, 160);
    assert!(player.play.world().battle().is_some());
}

#[test]
fn a_paused_game_moves_one_tick_a_step() {
    let player = &mut Author::start("").player;
    let ticks = player.key("F5").play.world().ticks();
    assert_eq!(player.run(30).key("F6").key("F6").play.world().ticks(), ticks + 2);
    assert_eq!(player.key("F5").play.world().ticks(), ticks + 4);
}

#[test]
fn the_view_simulates_colour_blindness() {
    let player = &mut Author::start("").player;
    let grass = player.frame().color_at(300, 200);
    for vision in Vision::ALL {
        assert_eq!(player.key("F7").frame().color_at(300, 200), vision.see(grass));
    }
    assert_eq!(player.key("F7").frame().color_at(300, 200), grass);
}

#[test]
fn screenshots() {
    let yard = "=== maps/yard.map\nground grass\n[legend]\n~ = water\nT = tree\nS = @start\n[layer]\n\
                ~~~.......\n~~.....T..\n~.........\n....S.....\n..........\n..........\n\
                === maps/yard.yusha\nevent boy at 6,4\n  sprite boy\n  on parallel\n    turn me left\n    wait 9\n\
                event trap at 1,4 to 2,5\n  on step\n    > Ouch.";
    let game = meadow(yard);
    let at = yusha_data::map::locate(&game.maps, "yard").ok();
    for language in LANGUAGES {
        let options = Options { at, language: Some(language.into()), ..Options::default() };
        let player = &mut Author::of(Player::with(&game, Memory::default(), options)).player;
        player.wait(9).key("F8").play.mouse_moved(184, 144);
        player.screenshot("workings").key("F9").wait(9).screenshot("debug");
    }
}

#[test]
fn text_mode_has_the_menu_and_names_the_running_line() {
    let mut author = Author::start(&elder_file("> Well?\nask\n  \"Yes\""));
    let mut text = TextMode::new(&mut author.player.play);
    text.begin();
    text.answer("talk");
    assert!(
        text.answer("debug").starts_with("Debug\nmaps/here.yusha:6\n1. Warp"),
        "{}",
        text.answer("?")
    );
}

#[test]
fn without_an_author_or_while_recording_there_is_no_debug_view() {
    let game = meadow("");
    let recording = Options { at: Some(game.start), record: true, ..Options::default() };
    for mut player in [
        Player::start(&game, "en"),
        Author::of(Player::with(&game, Memory::default(), recording)).player,
    ] {
        assert!(["F5", "F6", "F7", "F8", "F9"].iter().all(|key| !player.play.key_down(key, "")));
        assert!(player.play.world().check(&yusha_rules::Edit::Gold(1).into()).is_err());
    }
}
