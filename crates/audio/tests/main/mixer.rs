//! Channels, fades, styles, and music that waits and resumes.

use yusha_audio::Channel::{Ambience, Effect, Jingle, Music};
use yusha_audio::{Channel, Cue, Mixer, Sound, Style};

use crate::listen::*;

fn styled(channel: Channel, sound: &Sound, style: Style) -> Cue {
    Cue::Play { channel, sound: sound.clone(), style, fade_ms: 0 }
}

fn fading_in(sound: Sound, fade_ms: u32) -> Cue {
    Cue::Play { channel: Music, sound, style: Style::default(), fade_ms }
}

fn interrupt(sound: Sound) -> Cue {
    Cue::Interrupt { sound, style: Style::default() }
}

/// Each sample is the time, in tens of seconds, so the mix shows the place in the piece.
fn clock() -> Sound {
    load("clock.wav", &wav(RATE, 9 * SECOND, |time| time / 10.0))
}

fn place_after(mixer: &mut Mixer, frames: usize) -> f32 {
    hear(mixer, frames)[frames - 1] * 10.0
}

#[test]
fn volume_pitch_and_pan_are_applied() {
    let mut mixer = Mixer::new(RATE);
    let style = Style { volume: 50, pitch: 150, pan: 50 };
    mixer.cue(styled(Effect, &tone(400.0, 0.8, 3 * SECOND), style));
    let frames = stereo(&mut mixer, SECOND);
    let [left, right] = [0, 1].map(|side| frames.iter().map(|f| f[side]).collect::<Vec<_>>());
    assert_near(level_of(&left, 600.0), 0.2, 0.002);
    assert_near(level_of(&right, 600.0), 0.4, 0.002);
    hear(&mut mixer, SECOND + SECOND / 10);
    assert!(!mixer.is_playing(Effect));
}

#[test]
fn each_channel_has_its_own_volume() {
    let mut mixer = Mixer::new(RATE);
    for (channel, hertz, percent) in
        [(Music, 200.0, 100), (Ambience, 300.0, 50), (Effect, 500.0, 0)]
    {
        mixer.cue(Cue::Volume { channel, percent });
        mixer.cue(Cue::play(channel, tone(hertz, 0.2, SECOND)));
    }
    let heard = hear(&mut mixer, SECOND);
    for (hertz, level) in [(200.0, 0.2), (300.0, 0.05), (500.0, 0.0)] {
        assert_near(level_of(&heard, hertz), level, 0.001);
    }
}

#[test]
fn music_keeps_its_place_pace_and_volume_on_a_device_of_another_rate() {
    let mut mixer = playing(Music, &clock());
    mixer.cue(Cue::Volume { channel: Music, percent: 50 });
    hear(&mut mixer, 2 * SECOND);
    mixer.set_rate(2 * RATE);
    assert_near(place_after(&mut mixer, 2 * SECOND), 3.0 * 0.25, 0.005);
}

#[test]
fn new_music_fades_in_as_the_old_fades_out() {
    let mut mixer = playing(Music, &tone(200.0, 0.4, SECOND));
    hear(&mut mixer, SECOND);
    mixer.cue(fading_in(tone(500.0, 0.4, SECOND), 2000));
    let heard = hear(&mut mixer, 3 * SECOND);
    for (at, old) in [(0.5, 0.3), (1.0, 0.2), (1.5, 0.1), (2.5, 0.0)] {
        let moment = &heard[(at * SECOND as f64) as usize - 400..][..800];
        assert_near(level_of(moment, 200.0), old, 0.005);
        assert_near(level_of(moment, 500.0), 0.4 - old, 0.005);
    }
    mixer.cue(Cue::Stop { channel: Music, fade_ms: 60_000 });
    mixer.cue(Cue::Stop { channel: Music, fade_ms: 0 });
    assert_eq!(peak(&hear(&mut mixer, SECOND)[400..]), 0.0);
    assert!(!mixer.is_playing(Music));
}

#[test]
fn asking_for_the_music_that_is_on_does_not_restart_it() {
    let mut mixer = playing(Music, &clock());
    hear(&mut mixer, SECOND);
    mixer.cue(fading_in(clock(), 500));
    assert_near(place_after(&mut mixer, SECOND), 2.0, 0.001);
}

#[test]
fn music_waits_for_a_jingle_and_carries_on_from_its_place() {
    let mut mixer = playing(Music, &clock());
    hear(&mut mixer, 2 * SECOND);
    let jingle = tone(500.0, 0.3, 3 * SECOND);
    mixer.cue(Cue::play(Jingle, jingle.clone()));
    assert_near(peak(&hear(&mut mixer, 3 * SECOND)[SECOND / 10..]), 0.3, 0.001);
    assert_near(place_after(&mut mixer, SECOND), 3.0, 0.06);
}

#[test]
fn music_resumes_after_battles_and_their_victory_jingle() {
    let mut mixer = playing(Music, &clock());
    hear(&mut mixer, 2 * SECOND);
    for hertz in [300.0, 400.0] {
        mixer.cue(interrupt(tone(hertz, 0.3, SECOND)));
        assert_near(peak(&hear(&mut mixer, 2 * SECOND)[SECOND..]), 0.3, 0.001);
    }
    mixer.cue(Cue::Stop { channel: Music, fade_ms: 0 });
    mixer.cue(Cue::play(Jingle, tone(500.0, 0.1, 2 * SECOND)));
    hear(&mut mixer, SECOND);
    mixer.cue(Cue::Resume { fade_ms: 300 });
    assert_near(peak(&hear(&mut mixer, SECOND)), 0.1, 0.001);
    assert_near(place_after(&mut mixer, SECOND), 3.0, 0.06);
}

#[test]
fn a_battle_in_silence_goes_back_to_silence() {
    let mut mixer = Mixer::new(RATE);
    mixer.cue(interrupt(tone(300.0, 0.3, SECOND)));
    assert!(peak(&hear(&mut mixer, SECOND)) > 0.29);
    mixer.cue(Cue::Resume { fade_ms: 100 });
    assert_eq!(peak(&hear(&mut mixer, SECOND)[SECOND / 4..]), 0.0);
}

#[test]
fn a_battle_to_the_music_that_is_on_leaves_it_running() {
    let mut mixer = playing(Music, &clock());
    for (seconds, cue) in [(1.0, interrupt(clock())), (2.0, Cue::Resume { fade_ms: 0 })] {
        mixer.cue(cue);
        assert_near(place_after(&mut mixer, SECOND), seconds, 0.001);
    }
}

#[test]
fn no_cue_makes_a_click() {
    let hum = |hertz| tone(hertz, 0.2, SECOND);
    let cues = [
        Cue::play(Music, hum(20.0)),
        Cue::play(Music, hum(21.0)),
        styled(Music, &hum(21.0), Style { volume: 30, pitch: 120, pan: 100 }),
        Cue::play(Music, hum(21.0)),
        Cue::play(Ambience, hum(22.0)),
        Cue::Volume { channel: Ambience, percent: 0 },
        Cue::play(Effect, tone(20.0, 0.2, 800)),
        Cue::play(Jingle, hum(23.0)),
        Cue::play(Jingle, hum(24.0)),
        interrupt(hum(25.0)),
        Cue::Resume { fade_ms: 0 },
        Cue::Stop { channel: Music, fade_ms: 0 },
        Cue::play(Effect, mml("@sine o0 q4 c16 e16 g16")),
    ];
    for gap in [1, 777, 5_000] {
        let mut mixer = Mixer::new(RATE);
        let mut heard = vec![0.0];
        for cue in &cues {
            mixer.cue(cue.clone());
            heard.extend(hear(&mut mixer, gap));
        }
        heard.extend(hear(&mut mixer, SECOND));
        assert!(peak(&heard) > 0.1);
        assert!(steepest(&heard) < 0.012, "a jump of {} with gaps of {gap}", steepest(&heard));
    }
}

#[test]
fn a_pile_of_loud_sounds_is_turned_down_and_not_clipped() {
    let mut mixer = playing(Music, &tone(100.0, 0.5, SECOND));
    for extra in 0..40 {
        mixer.cue(Cue::play(Effect, tone(100.0, 1.0, 2 * SECOND + extra)));
    }
    let heard = hear(&mut mixer, 4 * SECOND);
    assert!(peak(&heard) <= 0.951);
    let loud = &heard[SECOND / 2..][..SECOND];
    assert!(level_of(loud, 100.0) > 0.85);
    assert!(level_of(loud, 300.0) < 0.02, "clipping would add a third harmonic of 0.3");
    assert_near(peak(&heard[3 * SECOND..]), 0.5, 0.001);
}

#[test]
fn one_effect_cued_many_times_at_once_is_no_louder() {
    let mut mixer = Mixer::new(RATE);
    (0..8).for_each(|_| mixer.cue(Cue::play(Effect, tone(200.0, 0.2, SECOND))));
    assert_near(peak(&hear(&mut mixer, SECOND / 2)), 0.2, 0.001);
    mixer.cue(Cue::play(Effect, tone(200.0, 0.2, SECOND)));
    assert!(peak(&hear(&mut mixer, SECOND / 4)) > 0.25);
}

#[test]
fn the_size_of_the_buffer_changes_nothing() {
    let piece = mml("echo\n@strings (c e g)4 @drums b8 s8");
    let mut mixer = playing(Music, &piece);
    let pieces: Vec<f32> = (1..300).flat_map(|frames| hear(&mut mixer, frames)).collect();
    assert_eq!(difference(&pieces, &looped(&piece, pieces.len())), 0.0);
}
