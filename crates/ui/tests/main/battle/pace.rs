//! Time in a battle: messages that move on by themselves, the music, and replays.

use yusha_audio::{Channel, Cue};
use yusha_data::Button;
use yusha_rules::Buttons;
use yusha_ui::{Memory, Options};

use super::{Arena, needs_player};
use crate::player::Player;

fn in_first_round() -> Player {
    let mut player = Arena::against("pack").fight("en");
    player.choose("Attack").pick(1).choose("Attack").pick(1).choose("Attack").pick(1);
    player
}

/// Ticks until the player is needed, with some buttons held all along.
fn ticks_to_play(player: &mut Player, held: Buttons) -> usize {
    (0..5000).take_while(|_| !needs_player(&player.hold(held, 1).play)).count()
}

#[test]
fn messages_move_on_alone_and_a_button_hurries_them() {
    let alone = ticks_to_play(&mut in_first_round(), Buttons::NONE);
    assert!((6 * 60..6 * 120).contains(&alone), "six attacks took {alone} ticks");
    for button in [Button::Confirm, Button::Dash] {
        assert!(ticks_to_play(&mut in_first_round(), button.into()) < alone * 2 / 5);
    }
}

#[test]
fn the_setting_for_battle_speed_is_obeyed() {
    let [slow, usual, fast] = [50, 100, 200].map(|speed| {
        let mut player = Player::with_settings(
            &Arena::against("lone").game(),
            &format!("battle_speed = {speed}"),
        );
        ticks_to_play(player.choose("Attack").choose("Attack").choose("Attack"), Buttons::NONE)
    });
    assert!(slow > usual * 3 / 2 && fast < usual * 3 / 5, "{slow}, {usual}, {fast}");
}

#[test]
fn cancel_holds_a_message_for_as_long_as_it_is_down() {
    let mut player = in_first_round();
    player.wait_for_line("Wolf takes").hold(Button::Cancel, 600).screenshot("battle_held");
    assert_eq!(player.play.take_narration(), [""; 0]);
    player.wait_for_line("Bram attacks");
}

#[test]
fn mashing_confirm_alone_wins_a_battle() {
    let mut player = in_first_round();
    let presses =
        (0..200).take_while(|_| player.press(Button::Confirm).wait(6).play.model().is_some());
    assert!(presses.count() < 200);
    assert_eq!(player.play.world().party().gold(), 17);
}

#[test]
fn the_music_gives_way_to_the_jingles_and_the_map_gets_its_own_back_last() {
    let mut player = Arena::against("pack").fight("en");
    player.choose("Skills").choose("Cleave").choose("Auto").watch();
    player.read_on().read_on().read_on().read_on().watch();
    assert!(player.play.model().is_none());
    let heard = player.play.take_cues().into_iter().filter_map(|cue| match cue {
        Cue::Interrupt { .. } => Some("battle"),
        Cue::Stop { channel: Channel::Music, .. } => Some("silence"),
        Cue::Play { channel: Channel::Jingle, .. } => Some("jingle"),
        Cue::Resume { .. } => Some("map"),
        _ => None,
    });
    let heard: Vec<_> = heard.skip_while(|&cue| cue != "battle").collect();
    assert_eq!(heard, ["battle", "silence", "jingle", "jingle", "jingle", "jingle", "map"]);
}

#[test]
fn a_battle_replays_from_its_buttons_and_from_its_commands_alone() {
    let game = Arena::against("pack").game();
    let options = Options { at: Some(game.start), record: true, ..Options::default() };
    let mut player = Player::with(&game, Memory::default(), options);
    player.choose("Attack").pick(2).press(Button::Cancel).choose("Guard").choose("Auto").watch();
    player.read_on().read_on().read_on().read_on().watch();
    let with_buttons = player.play.recording().unwrap();
    let mut without = with_buttons.clone();
    without.buttons = Default::default();
    for recording in [with_buttons, without] {
        let options = Options { replay: Some(recording), ..Options::default() };
        let mut viewer = Player::with(&game, Memory::default(), options);
        viewer.wait_until(|play| !play.is_replaying());
        assert!(
            matches!(viewer.play.replay_outcome(), Some(Ok(()))),
            "{:?}",
            viewer.play.replay_outcome()
        );
        assert_eq!(viewer.play.world().party().gold(), 17);
    }
}
