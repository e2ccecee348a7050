//! The settings screen, what each setting does, and the log.

use yusha_audio::{Channel, Cue};
use yusha_data::{Button, Pos};
use yusha_ui::{Memory, Storage};

use crate::player::{LANGUAGES, Player, elder, meadow, talk, transcript};

fn value(player: &Player, label: &str) -> String {
    player.model().rows.into_iter().find(|row| row.label == label).unwrap().value
}

#[test]
fn settings_are_remembered_and_reach_the_mixer() {
    let (game, storage) = (meadow(""), Memory::default());
    let mut player = Player::at_title(&game, "en", storage.clone());
    player.choose("Settings").choose("Battle speed").choose("200%").choose("Always dash");
    player.press(Button::Down).press(Button::Left).press(Button::Left).choose("Language");
    assert_eq!(player.press(Button::Cancel).labels()[0], "はじめから");

    let mut player = Player::with(&game, storage, Default::default());
    assert!(
        player.play.take_cues().contains(&Cue::Volume { channel: Channel::Music, percent: 80 })
    );
    player.choose("せってい").choose("言語");
    let values = ["Battle speed", "Always dash", "Music"].map(|label| value(&player, label));
    assert_eq!(values, ["200%", "On", "80%"]);
}

#[test]
fn a_bad_line_in_the_file_costs_only_its_own_setting() {
    let file = "\u{feff}shaking = off\r\ngame_speed = 0\nmusic = 999\ntheme = ../x\n\0=\nsounds=30";
    let mut player = Player::with_settings(&meadow(""), file);
    player.press(Button::Cancel).choose("Settings");
    let values = ["Shaking", "Game speed", "Music", "Theme", "Sounds"].map(|it| value(&player, it));
    assert_eq!(values, ["Off", "100%", "100%", "Blue", "30%"]);
}

#[test]
fn settings_that_cannot_be_written_still_hold_and_say_so() {
    struct Locked;
    impl Storage for Locked {
        fn read(&self, _: &str) -> std::io::Result<Option<Vec<u8>>> {
            Ok(None)
        }
        fn write(&mut self, _: &str, _: &[u8]) -> std::io::Result<()> {
            Err(std::io::Error::other("the disk is full"))
        }
    }
    let mut play = yusha_ui::Play::new(meadow(""), Box::new(Locked), Default::default());
    let mut text = yusha_ui::TextMode::new(&mut play);
    text.begin();
    text.answer("settings");
    let said = text.answer("flashes");
    assert!(
        said.starts_with(
            "Flashes: Off\nSettings\nThe settings could not be saved: the disk is full."
        ),
        "{said}"
    );
}

#[test]
fn text_speed_sets_how_soon_a_page_is_whole() {
    let game =
        elder("> The road runs past the salt pans and on to the sea.\nask\n  \"So it does\"");
    let ticks = |speed| {
        let mut player = Player::with_settings(&game, &format!("text_speed = {speed}"));
        player.press(Button::Confirm);
        (0..1000).take_while(|_| player.wait(1).labels().is_empty()).count()
    };
    let [slow, usual, instant] = ["50", "100", "instant"].map(ticks);
    assert!(instant < 4 && usual > 30 && slow.abs_diff(2 * usual) < 6, "{slow} {usual} {instant}");
}

#[test]
fn game_speed_and_fast_forward_set_the_ticks_in_a_second() {
    for (settings, key, expected) in [("", "", 60), ("game_speed = 50", "", 30), ("", "Tab", 240)] {
        let mut player = Player::with_settings(&meadow(""), settings);
        player.play.key_down(key, "");
        let before = player.play.world().ticks();
        assert_eq!(player.run(60).play.world().ticks() - before, expected);
    }
}

#[test]
fn fast_forward_skips_messages_and_stops_at_a_choice() {
    let mut player =
        talk("> One\n> Two{page}Three\n> Pay?\nask\n  \"Yes\"\n    take 9 gold\n  \"No\"", "en");
    player.play.key_down("Tab", "");
    assert_eq!(player.run(120).labels(), ["Yes", "No"]);
}

#[test]
fn always_dash_turns_the_dash_button_into_a_walk_button() {
    let reached = |settings, buttons: &[Button]| {
        let buttons: yusha_rules::Buttons = buttons.iter().copied().collect();
        Player::with_settings(&meadow(""), settings).hold(buttons, 40).position()
    };
    let (walk, dash) = ([Button::Right], [Button::Right, Button::Dash]);
    assert_eq!([reached("", &walk), reached("", &dash)], [13, 15].map(|x| Pos::new(x, 6)));
    assert_eq!(reached("always_dash = on", &walk), reached("", &dash));
    assert_eq!(reached("always_dash = on", &dash), reached("", &walk));
}

#[test]
fn flashes_and_shaking_can_be_turned_off() {
    for (script, setting) in [("flash white", "flashes = off"), ("shake", "shaking = off")] {
        let frame = |script, settings| {
            Player::with_settings(&elder(script), settings).press(Button::Confirm).wait(2).frame()
        };
        let still = frame("wait 1", "");
        assert!(frame(script, "") != still && frame(script, setting) == still, "{script}");
    }
}

#[test]
fn the_log_opens_over_a_message_and_holds_what_was_said_and_chosen() {
    let mut player = talk("Elder: Coming?\nask\n  \"Not yet\"\n> He sighs.", "en");
    player.choose("Not yet").wait(2).key("KeyL");
    assert_eq!(player.text(), "Log\nElder: Coming?\n→ Not yet\nHe sighs.");
    assert_eq!(player.key("KeyL").text(), "He sighs.");
}

#[test]
fn text_mode_has_settings_controls_and_the_log() {
    let input = "1\nmenu\nlog\nsettings\ntext speed\nat once\ncontrols\nconfirm\nadd\nj\n";
    let said = transcript(&elder("Elder: Well met."), input);
    for part in
        ["Log\nElder: Well met.\n", "Text speed: At once\n", "Confirm: Z Enter Space J - pad A"]
    {
        assert!(said.contains(part), "no `{part}` in {said}");
    }
}

#[test]
fn screenshots() {
    for language in LANGUAGES {
        let mut player = Player::at_title(&meadow(""), language, Memory::default());
        player.pick(2).focus_on(4).press(Button::Left).screenshot("settings");
        player.pick(15).focus_on(4).screenshot("controls").pick(4).wait(9).screenshot("binding");
        player
            .press(Button::Cancel)
            .press(Button::Cancel)
            .pick(8)
            .pick(1)
            .pick(9)
            .screenshot("settings_large");
    }
    let script = "Elder: The road runs past the salt pans and on to the sea, they say.\nElder: Will you take it?\nask\n  \"At once\"\nfind herb";
    talk(script, "en").read_on().choose("At once").wait(9).key("KeyL").wait(9).screenshot("log");
}
