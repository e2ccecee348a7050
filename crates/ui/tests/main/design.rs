//! Guards of the design: buttons and commands agree, and no button can break anything.

use std::sync::Arc;

use yusha_data::{Button, GameData};
use yusha_rules::{Buttons, Recording, ReplayError, Rng, Roll};
use yusha_ui::{Memory, Options, Play};

use crate::player::{Player, elder_file, meadow};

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
    let foes = "=== data/foes.toml\n[enemies.slime]\nstats = { max_hp = 9, attack = 9 }\n[troops.slimes]\nenemies = [\"slime\", \"slime\"]";
    let company = "event boy at 9,6\n  sprite boy\n  wander\non enter\n  start timer 90";
    meadow(&format!("{manifest}\n{foes}\n{}{company}", elder_file(TOUR)))
}

/// Presses buttons at random, drawing now and then.
fn mash(player: &mut Player, seed: u64, presses: usize) {
    let mut rng = Rng::new(seed, 0);
    let mut below = |limit: usize| rng.below(Roll::Script, limit as u32) as usize;
    for press in 0..presses {
        let on_map = player.play.model().is_none();
        let buttons = match below(10) {
            0 => Buttons::from_bits(below(512) as u16),
            1..=4 => Button::Confirm.into(),
            _ if on_map && below(8) > 0 => Buttons::NONE,
            _ => Button::WORDS[below(6)].1.into(),
        };
        player.hold(buttons, 1 + below(3)).wait(below(2) * 20);
        if press % 8 == 0 {
            player.frame();
        }
    }
}

fn recorded(game: &Arc<GameData>, seed: u64, storage: Memory) -> (Recording, u64) {
    let mut player =
        Player::with(game, storage, Options { seed, record: true, ..Options::default() });
    mash(player.press(Button::Confirm), seed, 400);
    (
        Recording::read(game, &player.play.recording().unwrap().to_bytes()).unwrap(),
        player.play.world().hash(),
    )
}

fn replay(game: &Arc<GameData>, recording: Recording) -> Result<u64, ReplayError> {
    let mut play = Play::new(
        game.clone(),
        Box::new(Memory::default()),
        Options { replay: Some(recording), ..Options::default() },
    );
    let mut hash = play.world().hash();
    while play.is_replaying() {
        hash = play.world().hash();
        play.tick(Buttons::NONE);
    }
    play.replay_outcome().cloned().unwrap().map(|()| hash)
}

#[test]
fn a_button_run_and_its_command_log_end_in_the_same_hash() {
    // The later runs start with the saves that the earlier ones made.
    let (game, storage) = (tour(""), Memory::default());
    for seed in 0..6 {
        let (recording, hash) = recorded(&game, seed, storage.clone());
        assert_eq!(recording.replay(&game).unwrap().unwrap().hash(), hash, "seed {seed}");
        assert_eq!(replay(&game, recording.clone()), Ok(hash), "seed {seed}");
        let mut commands_only = recording;
        commands_only.buttons = Default::default();
        assert_eq!(replay(&game, commands_only), Ok(hash), "seed {seed}");
    }
}

#[test]
fn a_replay_of_a_changed_game_says_where_it_parted() {
    let (recording, _) = recorded(&tour(""), 1, Memory::default());
    let outcome = replay(&tour("field = { speed = \"slow\" }"), recording);
    assert!(matches!(outcome, Err(ReplayError::Mismatch { edited: true, .. })), "{outcome:?}");
}

#[test]
fn mashing_never_panics_on_any_screen_size() {
    let manifests = [
        "",
        "screen = { width = 160, height = 144 }",
        "screen = { width = 160, height = 144 }\ntheme = { font = 16, face_size = 144, message_lines = 8 }",
        "screen = { width = 816, height = 624 }\nlanguage = \"ja\"",
    ];
    for (seed, manifest) in (0..).zip(manifests) {
        let game = tour(manifest);
        let mut player = Player::start(&game, &game.settings.language);
        mash(&mut player, seed, 1200);
        assert!(player.play.world().ticks() > 0 || player.play.model().is_some());
    }
}
