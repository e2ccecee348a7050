//! Guards of the design: what a person does and its commands agree, and no input can break anything.

use std::sync::Arc;
use std::time::Duration;

use yusha_data::files::Bundle;
use yusha_data::map::{Location, locate};
use yusha_data::{Button, GameData};
use yusha_gfx::FlashGuard;
use yusha_rules::{Buttons, Command, Recording, ReplayError, Rng, Roll};
use yusha_ui::{Memory, Options, Play, TextMode};

use crate::flashing::frames_softened;
use crate::player::{Player, elder_file, load_bundle, meadow};

/// One of everything that a script can put to the player.
const TOUR: &str = "\
find herb
Rin: A {color red}long{/color} {icon herb} way.{page}Shall we?
ask
  \"Name\"
    ask name of rin
  \"Number\"
    ask number bet from -5 to 500
  \"Item\"
    ask item
      herb
        take herb
  \"Save\"
    open save
  \"Menu\"
    open menu
  \"Fight\"
    battle slimes
  \"Credits\"
    credits
      The end of it.
  \"Fall\"
    game over";

fn tour(manifest: &str) -> Arc<GameData> {
    let foes = "=== data/foes.toml\n[enemies.slime]\nstats = { max_hp = 9, attack = 9 }\n\
                [troops.slimes]\nenemies = [\"slime\", \"slime\"]";
    let company = "event boy at 9,6\n  sprite boy\n  wander\non enter\n  start timer 90";
    meadow(&format!("{manifest}\n{foes}\n{}{company}", elder_file(TOUR)))
}

/// The sample, and a place on each of its maps.
fn sample() -> (Arc<GameData>, Vec<Location>) {
    let game = load_bundle(Bundle::new(yusha_stock::SAMPLE));
    let places = game.maps.keys().map(|map| locate(&game.maps, map).unwrap()).collect();
    (game, places)
}

fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut rng = Rng::new(seed, 0);
    move |limit| rng.below(Roll::Script, limit as u32) as usize
}

/// Presses buttons and works the mouse at random, drawing now and then.
fn mash(player: &mut Player, seed: u64, presses: usize) {
    let (mut below, (width, height)) = (dice(seed), player.play.screen_size());
    for _ in 0..presses {
        let buttons = match below(24) {
            0 => Buttons::from_bits(below(512) as u16),
            1 => {
                player.click((
                    below(width as usize + 9) as i32 - 4,
                    below(height as usize + 9) as i32 - 4,
                ));
                continue;
            }
            2 => {
                player.play.wheel(below(7) as f32 - 3.0);
                player.run(1);
                continue;
            }
            3..=11 => Button::Confirm.into(),
            _ => Button::WORDS[below(6)].1.into(),
        };
        let is_walking = player.play.model().is_none() && buttons.directions().next().is_some();
        player.hold(buttons, 1 + below(if is_walking { 60 } else { 3 })).wait(below(2) * 20);
    }
}

/// A recording of mashing, as it is read back from its file, and the hash that it ended in.
fn recorded(game: &Arc<GameData>, options: Options, storage: Memory) -> (Recording, u64) {
    let seed = options.seed;
    let is_tame = options.at.is_some_and(|at| game.maps[at.map].settings.encounters.is_empty());
    let mut player = Player::with(game, storage, Options { record: true, ..options });
    mash(player.press(Button::Confirm), seed, if is_tame { 100 } else { 500 });
    let bytes = player.play.recording().unwrap().to_bytes();
    (Recording::read(game, &bytes).unwrap(), player.play.world().hash())
}

fn replay(game: &Arc<GameData>, recording: Recording) -> Result<u64, ReplayError> {
    let options = Options { replay: Some(recording), ..Options::default() };
    let mut play = Play::new(game.clone(), Box::new(Memory::default()), options);
    let mut world = play.world().clone();
    while play.is_replaying() {
        world = play.world().clone();
        play.tick(Buttons::NONE);
    }
    play.replay_outcome().cloned().unwrap().map(|()| world.hash())
}

#[test]
fn a_button_run_and_its_command_log_end_in_the_same_hash() {
    // The later runs start with the saves and the settings that the earlier ones made.
    let (game, storage) = (tour(""), Memory::default());
    for seed in 0..4 {
        let (recording, hash) =
            recorded(&game, Options { seed, ..Options::default() }, storage.clone());
        assert_eq!(recording.replay(&game).unwrap().unwrap().hash(), hash, "seed {seed}");
        assert_eq!(replay(&game, recording.clone()), Ok(hash), "seed {seed}");
        let mut commands_only = recording;
        commands_only.buttons = Default::default();
        assert_eq!(replay(&game, commands_only), Ok(hash), "seed {seed}");
    }
}

#[test]
fn so_they_do_on_every_map_of_the_sample() {
    let ((game, places), mut given) = (sample(), Vec::new());
    for (seed, at) in (0..).zip(places) {
        let options = Options { seed, at: Some(at), ..Options::default() };
        let (recording, hash) = recorded(&game, options, Memory::default());
        assert_eq!(recording.replay(&game).unwrap().unwrap().hash(), hash, "{at:?}");
        given
            .extend(recording.chapters.iter().flat_map(|chapter| chapter.commands.iter().cloned()));
        assert_eq!(replay(&game, recording), Ok(hash), "{at:?}");
    }
    assert!(given.iter().any(|command| matches!(command, Command::Battle(_))));
    assert!(given.iter().any(|command| matches!(command, Command::Party(_))));
    assert!(given.iter().any(|command| matches!(command, Command::WalkTo(_))));
}

#[test]
fn a_replay_of_a_changed_game_says_where_it_parted() {
    let (recording, _) = recorded(&tour(""), Options::default(), Memory::default());
    let outcome = replay(&tour("field = { speed = \"slow\" }"), recording);
    assert!(matches!(outcome, Err(ReplayError::Mismatch { edited: true, .. })), "{outcome:?}");
}

#[test]
fn mashing_never_panics_on_any_screen_size() {
    let tiny = "screen = { width = 160, height = 144 }";
    let crowded = format!("{tiny}\ntheme = {{ font = 16, face_size = 144, message_lines = 8 }}");
    let large = "screen = { width = 816, height = 624 }\nlanguage = \"ja\"";
    for (seed, manifest) in (0..).zip([tiny, &crowded, large]) {
        let game = tour(manifest);
        for settings in ["", "large_text = on"] {
            let mut player = Player::with_settings(&game, settings);
            mash(&mut player, seed, 400);
            assert!(player.play.world().ticks() > 0 || player.play.model().is_some());
        }
    }
}

#[test]
fn text_mode_always_offers_something_all_over_the_sample() {
    let (game, places) = sample();
    for (seed, at) in (0..).zip(places) {
        let options = Options { seed, at: Some(at), ..Options::default() };
        let mut play = Play::new(game.clone(), Box::new(Memory::default()), options);
        let (mut text, mut below) = (TextMode::new(&mut play), dice(seed));
        let mut said = text.begin();
        for _ in 0..120 {
            if text.play().has_quit() {
                break;
            }
            let numbers: Vec<&str> =
                said.lines().filter_map(|line| Some(line.split_once(". ")?.0)).collect();
            let numbers: Vec<&str> =
                numbers.into_iter().filter(|it| it.parse::<u32>().is_ok()).collect();
            let takes_typing = text.play().model().is_some_and(|(model, _)| model.entry.is_some());
            assert!(takes_typing || !numbers.is_empty(), "{said}");
            let is_waiting = said.contains("1. Go on") && text.play().world().minigame().is_none();
            assert!(!is_waiting, "the game kept the player waiting:\n{said}");
            said = text.answer(if takes_typing {
                ["", "1"][below(2)]
            } else {
                numbers[below(numbers.len())]
            });
        }
    }
}

#[test]
fn the_flash_guard_leaves_dashing_and_fighting_in_the_sample_alone() {
    let (game, places) = sample();
    for at in places {
        let mut player =
            Player::with(&game, Memory::default(), Options { at: Some(at), ..Options::default() });
        player.play.key_down("ShiftLeft", "");
        for key in ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"] {
            player.play.key_down(key, "");
            assert_eq!(frames_softened(&mut player, 70), 0, "{} {key}", game.maps.key(at.map));
            player.play.key_up(key);
            if player.play.model().is_some() {
                player.key("Enter");
            }
        }
    }
}

#[test]
fn a_frame_painted_only_where_it_changed_is_the_whole_frame() {
    let (sample, places) = sample();
    let starts = places.into_iter().step_by(6).map(|at| (sample.clone(), Some(at)));
    let tours = ["", "screen = { width = 640, height = 480 }"].map(|screen| (tour(screen), None));
    for (seed, (game, at)) in (0..).zip(starts.chain(tours)) {
        let mut player =
            Player::with(&game, Memory::default(), Options { at, ..Options::default() });
        let (width, height) = player.play.screen_size();
        let mut guard = FlashGuard::new(width, height);
        for frame in 0..300 {
            match frame % 3 {
                0 => mash(&mut player, seed << 16 | frame, 1),
                _ => player.play.tick(Buttons::NONE),
            }
            // Frames this far apart are never taken for flashing.
            guard.show(Duration::from_secs(2), (0, 0), |canvas| player.play.draw(canvas, 1.0));
            assert!(*guard.shown().image() == player.play.screenshot(), "{seed}: frame {frame}");
        }
    }
}
