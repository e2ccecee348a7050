//! What MML sounds like.

use yusha_audio::Channel;

use crate::listen::*;

/// The frames of a quarter note at the default tempo.
const BEAT: usize = SECOND / 2;

#[track_caller]
fn assert_same(short: &str, long: &str) {
    let (short, long) = (mml(short), mml(long));
    assert_near(short.seconds(), long.seconds(), 1e-9);
    let frames = (long.seconds() * SECOND as f64) as usize + BEAT;
    assert!(peak(&once(&long, frames)) > 0.01);
    assert_eq!(difference(&once(&short, frames), &once(&long, frames)), 0.0);
}

#[test]
fn every_wave_is_in_tune_and_centred_on_zero() {
    for wave in ["sine", "triangle", "square", "saw"] {
        for (note, hertz) in [("a", 440.0), ("o2 a", 110.0), ("c", 261.63), ("> f#", 739.99)] {
            let heard = once(&mml(&format!("@{wave} {note}1")), SECOND);
            assert_near(frequency(&heard), hertz, hertz * 0.001);
            assert_near(heard.iter().sum::<f32>() / SECOND as f32, 0.0, 0.001);
        }
    }
}

#[test]
fn lengths_add_up() {
    for (text, seconds) in [
        ("c", 0.5),
        ("c2. r8", 1.75),
        ("l8. c c16", 0.5),
        ("c4^16 c12 c12 c12", 1.125),
        ("tempo 60\nc1", 4.0),
        ("c t60 c; c2.", 2.5),
        ("[[c]3 d]4", 8.0),
    ] {
        assert_near(mml(text).seconds(), seconds, 1e-9);
    }
}

#[test]
fn shorthand_sounds_like_the_notes_written_out() {
    assert_same("[c d : e]3 f", "c d e c d e c d f");
    assert_same("[c > c]", "c > c < c > c");
    assert_same("{up} c\nphrase up l8 v5 c > d", "v5 c8 > d8 v12 o4 c4");
    assert_same("key d major\nc f g f=", "c+ f+ g f");
    assert_same("key g minor\nb e a", "b- e- a");
    assert_same("k3 c", "e-");
    assert_same("(g > c)2 d", "g2 d; o5 c2");
    assert_same("voice a c\nvoice b e2\nvoice a d", "c d, e2");
    assert_same("c4^4", "c2");
}

#[test]
fn a_file_sounds_the_same_however_it_was_saved() {
    let plain = "tempo 90\nvoice a @flute c+8 d8 e";
    assert_same("\u{feff}TEMPO\t90 # slow\r\nVoice A @Flute C#8 D8 // two\r\n\r\n\tE", plain);
    assert_same("ｔｅｍｐｏ　９０\nvoice 旋律　＠ｆｌｕｔｅ　ｃ♯８　ｄ８　ｅ", plain);
    let shift_jis = load("a.mml", b"# \x83\x65\x81\x5b\x83\x7d\nc");
    assert_eq!(shift_jis.seconds(), 0.5);
}

#[test]
fn the_loop_is_exact_and_skips_the_introduction() {
    let piece = mml("tempo 97\nvoice a @harp c4 $ a4 b8.\nvoice b @drums r4 h4 h8.");
    let frame = |beats: f64| (beats * 60.0 / 97.0 * SECOND as f64).round() as usize;
    let length = frame(2.75) - frame(1.0);
    let heard = looped(&piece, 8 * length);
    assert!(level_of(&heard[..BEAT], 261.63) > 0.02);
    assert!(level_of(&heard[4 * length..][..length], 261.63) < 0.001);
    assert_eq!(difference(&heard[4 * length..][..length], &heard[7 * length..]), 0.0);
}

#[test]
fn notes_ring_on_across_the_end_of_the_loop() {
    let piece = "echo\ninstrument long sine release 900\n@long ";
    let written_out = once(&mml(&format!("{piece}[c e]3")), 6 * BEAT);
    let heard = looped(&mml(&format!("{piece}c e")), 6 * BEAT);
    assert_eq!(difference(&heard, &written_out), 0.0);
}

#[test]
fn the_envelope_rises_decays_holds_and_dies() {
    let text = "instrument a sine attack 200 decay 100 sustain 50 release 300\n@a v15 q8 o6 c2";
    let mut mixer = playing(Channel::Effect, &mml(text));
    let heard = hear(&mut mixer, 2 * SECOND);
    let at = |ms: usize| peak(&heard[ms * SECOND / 1000 - 12..][..24]);
    for (ms, share) in [(100, 0.5), (600, 0.5), (990, 0.5), (1300, 0.025), (1900, 0.0)] {
        assert_near(at(ms) / at(200), share, 0.015);
    }
    assert!(!mixer.is_playing(Channel::Effect));
}

#[test]
fn slides_sweeps_and_vibrato_bend_the_pitch() {
    let pitch = |text: &str, ms: usize| {
        frequency(&once(&mml(text), 2 * SECOND)[ms * SECOND / 1000 - 160..][..320])
    };
    assert_near(pitch("@sine q8 a1~>>a", 1000), 880.0, 5.0);
    let sweep = "instrument a sine sweep 12 sweep-time 600\n@a a1";
    assert_near(pitch(sweep, 139), 622.0, 10.0);
    assert_near(pitch(sweep, 1600), 440.0, 1.0);
    let vibrato = "instrument a sine vibrato 100 vibrato-rate 1 vibrato-delay 300\n@a a1";
    for (ms, hertz) in [(250, 440.0), (750, 415.3), (1250, 466.2)] {
        assert_near(pitch(vibrato, ms), hertz, 1.0);
    }
}

#[test]
fn a_slur_changes_the_pitch_without_striking_again() {
    let second_note = |text| once(&mml(text), 2 * BEAT).split_off(BEAT);
    let (struck, slurred) = (second_note("@harp c e"), second_note("@harp c & e"));
    assert_near(frequency(&slurred[1000..]), 329.6, 1.0);
    assert!(peak(&slurred) < 0.4 * peak(&struck));
}

#[test]
fn the_echo_comes_left_then_right_and_dies_away() {
    let mut mixer = playing(Channel::Effect, &mml("echo delay 400 level 50\n@sine c32"));
    let frames = stereo(&mut mixer, 8 * SECOND);
    let at = |ms: usize, side: usize| {
        peak(&frames[ms * SECOND / 1000..][..1200].iter().map(|f| f[side]).collect::<Vec<_>>())
    };
    assert_eq!(at(300, 0), 0.0);
    assert!(at(420, 0) > 0.3 * at(0, 0) && at(420, 1) == 0.0);
    assert!(at(620, 1) > 0.3 * at(0, 0) && at(620, 0) < 0.1 * at(0, 0));
    assert!(!mixer.is_playing(Channel::Effect));
}

#[test]
fn filters_shape_a_wave_and_high_notes_barely_alias() {
    let levels = |settings: &str| {
        let heard = once(&mml(&format!("instrument a saw {settings}\n@a o3 a1")), SECOND);
        [220.0, 2200.0].map(|hertz| level_of(&heard, hertz))
    };
    let (plain, low, high) = (levels(""), levels("lowpass 600"), levels("highpass 900"));
    assert!(low[0] > 0.9 * plain[0] && low[1] < 0.1 * plain[1]);
    assert!(high[0] < 0.1 * plain[0] && high[1] > 0.9 * plain[1]);
    // The ninth harmonic of 1760 Hz would fold down to 160 Hz, at a ninth of the level.
    let heard = once(&mml("@saw o6 a1"), SECOND);
    assert!(level_of(&heard, 160.0) < 0.002 * level_of(&heard, 1760.0));
}

#[test]
fn every_drum_is_heard_and_differs_from_the_rest() {
    let drums = "bshxcmfw".chars().map(|drum| once(&mml(&format!("@drums {drum}")), BEAT));
    let drums: Vec<_> = drums.collect();
    for (index, drum) in drums.iter().enumerate() {
        assert!(peak(drum) > 0.02);
        assert!(drums[..index].iter().all(|other| difference(drum, other) > 0.01));
    }
}
