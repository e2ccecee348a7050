//! Each mini-game is won with buttons alone, photographed on the way, and its recording played again.

use std::sync::Arc;

use yusha_data::GameData;
use yusha_rules::Recording;
use yusha_rules::minigame::{Phase, Verdict};
use yusha_ui::{Memory, Options, Play, TICK};

use super::bots;
use crate::player::{Player, meadow};

/// Plays until the game is over, with a picture after each of these turns.
#[track_caller]
fn win(game: &Arc<GameData>, id: &str, pictures: &[usize], mut bot: impl FnMut(&mut Player)) {
    let (mut player, kind) = (Player::playing(game, id), id.split('.').next().unwrap());
    for turn in 1.. {
        bot(&mut player);
        if let Some(nth) = pictures.iter().position(|&at| at == turn) {
            player.screenshot(&format!("minigame_{kind}_{}", nth + 1));
        }
        if !player.is_playing() {
            break;
        }
    }
    player.settle().wait(20).screenshot(&format!("minigame_{kind}_won"));
    let Phase::Over(tally) = player.bout().phase else { unreachable!() };
    assert_eq!(tally.verdict, Verdict::Won);
    assert!(tally.score > 0);

    let recording = Recording::read(game, &player.play.recording().unwrap().to_bytes()).unwrap();
    let options = Options { replay: Some(recording), ..Options::default() };
    let mut again = Play::new(game.clone(), Box::new(Memory::default()), options);
    while again.is_replaying() {
        again.frame(TICK);
        assert!(
            !again.is_softened(),
            "it flashes at {}",
            again.world().minigame().unwrap().score()
        );
    }
    assert_eq!(again.replay_outcome(), Some(&Ok(())));
    assert_eq!(again.world().minigame().unwrap().phase, Phase::Over(tally));
}

#[test]
fn janken() {
    let game = meadow(
        "=== minigames/janken.toml\npattern = [\"scissors\", \"scissors\", \"rock\", \"rock\"]\nbest_of = 3",
    );
    win(&game, "janken", &[2], bots::janken);
}

#[test]
fn slide() {
    win(&meadow("=== minigames/slide.toml\nshuffle = 14"), "slide", &[1], bots::slide);
}

#[test]
fn mines() {
    win(&meadow(""), "mines.easy", &[6], bots::mines);
}

#[test]
fn reversi() {
    win(&meadow(""), "reversi.easy", &[14], bots::reversi);
}

#[test]
fn blocks() {
    win(&meadow(""), "blocks.easy", &[70], bots::blocks);
}

#[test]
fn shooter() {
    win(&meadow(""), "shooter", &[305, 870, 1210], bots::shooter);
}

#[test]
fn jumper() {
    let mut way = None;
    win(&meadow(""), "jumper.hard", &[33, 66, 100], |player| {
        let way = way.get_or_insert_with(|| bots::course(player.play.world()).into_iter());
        player.hold(way.next().unwrap(), bots::STRIDE);
    });
}
