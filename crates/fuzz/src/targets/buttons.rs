//! One long sitting of random presses, in which memory must not keep growing.

use yusha_ui::{Memory, Options, Play};

use crate::case::Case;
use crate::seeds::Seeds;
use crate::{player, worker};

/// Memory is measured this many times in a sitting.
const STRETCHES: usize = 20;
/// One press in so many is followed by a frame.
const DRAWING: usize = 100;

pub fn buttons(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let (game, storage) = (seeds.played(case), Memory::default());
    let (mut play, mut heaps) = (None, Vec::with_capacity(STRETCHES));
    for _ in 0..STRETCHES {
        // Whoever quits comes back, to the same saves and settings.
        let play = match &mut play {
            Some(play) if !Play::has_quit(play) => play,
            over => {
                let at = (!case.one_in(8)).then(|| player::somewhere(case, &game));
                let language = case.any(game.words.languages()).map(str::to_owned);
                let options = Options { seed: case.number, at, language, ..Options::default() };
                over.insert(Play::new(game.clone(), Box::new(storage.clone()), options))
            }
        };
        player::mash(case, play, seeds.presses / STRETCHES, DRAWING);
        heaps.push(worker::heap());
    }
    // Caches fill by fits and starts, and then stop. A leak grows in every stretch.
    assert!(!heaps.is_sorted_by(|a, b| a < b), "memory grows: {heaps:?}");
    Some(())
}
