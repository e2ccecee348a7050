//! Times a mini-game.

use std::sync::Arc;
use std::time::Instant;

use yusha_data::minigame::Minigame;
use yusha_data::motion::SECOND;
use yusha_data::{GameData, Id};
use yusha_rules::minigame::{Board, Phase};
use yusha_ui::{Play, TICK};

use super::Timing;

/// Plays `frames` frames of a mini-game as the window does, with confirm held. It is timed from
/// its sixth second on, and begun again if it ends.
pub fn minigame(game: &Arc<GameData>, id: Id<Minigame>, frames: u32) -> Timing {
    let begin = || {
        let mut play = crate::render::under_way(game.clone(), id, 5 * SECOND, None);
        play.key_down("Enter", "");
        play.frame(TICK);
        play
    };
    let (mut play, mut times, mut bullets) = (begin(), Vec::new(), None);
    let is_playing =
        |play: &Play| play.world().minigame().is_some_and(|it| it.phase == Phase::Playing);
    let outlasts_its_opening = is_playing(&play);
    for _ in 0..frames {
        if outlasts_its_opening && !is_playing(&play) {
            play = begin();
        }
        let start = Instant::now();
        std::hint::black_box(play.frame(TICK));
        times.push(start.elapsed());
        if let Some(Board::Shooter(shooter)) = play.world().minigame().map(|bout| &bout.board) {
            bullets = Some(shooter.bullets.len().min(bullets.unwrap_or(usize::MAX)));
        }
    }
    Timing { bullets, ..Timing::of(game.minigames.key(id), &mut times) }
}
