//! Damaged music, which is heard if it loads.

use yusha_audio::{Channel, Cue, Mixer, Sound};

use crate::case::Case;
use crate::seeds::Seeds;
use crate::text;

pub fn mml(seeds: &Seeds, case: &mut Case) -> Option<()> {
    let pieces = seeds.texts(case, ".mml");
    let mut bytes = pieces[0].clone().into_bytes();
    text::damage_file(case, &mut bytes, &pieces, 5);
    case.keep("piece.mml", &bytes);
    let sound = Sound::load("piece.mml", bytes.into()).ok()?;
    assert!(sound.seconds().is_finite());

    let mut mixer = Mixer::new(*case.pick(&[8_000, 44_100, 48_000]));
    mixer.cue(Cue::play(*case.pick(&[Channel::Music, Channel::Effect]), sound));
    let mut frames = [[0.0; 2]; 512];
    for _ in 0..if case.one_in(50) { 600 } else { 12 } {
        mixer.render(&mut frames);
        assert!(frames.as_flattened().iter().all(|sample| sample.abs() <= 1.0), "it is too loud");
    }
    Some(())
}
