//! Ogg, MP3 and WAV files: decoding, loop points, resampling and bad files.

use std::f64::consts::TAU;

use yusha_audio::{Channel, Cue, Mixer, Sound, SoundError, limits};

use crate::listen::*;

// Four seconds of `chirp` at 16 kHz, made with oggenc and lame. The first two are tagged
// LOOPSTART=20011 and LOOPLENGTH=40001. The last has a variable bit rate and no header.
const OGG: &[u8] = include_bytes!("files/chirp.ogg");
const MP3: &[u8] = include_bytes!("files/chirp.mp3");
const HEADLESS_MP3: &[u8] = include_bytes!("files/headless.mp3");
const FRAMES: usize = 4 * SECOND;

/// It never repeats, so a slip of one sample shows.
fn chirp(time: f64) -> f64 {
    0.5 * (TAU * (200.0 * time + 100.0 * time * time)).sin()
}

fn with_chunk(mut file: Vec<u8>, id: &[u8; 4], body: &[u8], before_samples: bool) -> Vec<u8> {
    let chunk = [id.as_slice(), &(body.len() as u32).to_le_bytes(), body].concat();
    let data = file.windows(4).position(|mark| mark == b"data").unwrap();
    let at = if before_samples { data } else { file.len() };
    file.splice(at..at, chunk);
    let size = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&size.to_le_bytes());
    file
}

fn wav_with_loop(start: u32, length: u32) -> Vec<u8> {
    let words = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, start, start + length - 1, 0, 0];
    with_chunk(wav(RATE, FRAMES, chirp), b"smpl", words.map(u32::to_le_bytes).as_flattened(), false)
}

fn wav_with_comment(comment: &str) -> Vec<u8> {
    let info =
        [b"INFOICMT".as_slice(), &64_u32.to_le_bytes(), format!("{comment:\0<64}").as_bytes()]
            .concat();
    with_chunk(wav(RATE, FRAMES, chirp), b"LIST", &info, true)
}

/// As Audacity saves tags of an author's own.
fn wav_with_id3() -> Vec<u8> {
    let size = 10 + usize::from(MP3[8]) * 128 + usize::from(MP3[9]);
    with_chunk(wav(RATE, FRAMES, chirp), b"id3 ", &MP3[..size], false)
}

#[track_caller]
fn assert_loops(sound: &Sound, start: usize, length: usize) {
    let straight = once(sound, start + length);
    let cycle = straight[start..].iter().copied().cycle();
    let expected: Vec<f32> = straight.iter().copied().chain(cycle).take(4 * FRAMES).collect();
    let heard = looped(sound, expected.len());
    // The first pass is faded in, so those frames say nothing about later passes.
    let compared = |index: &usize| start >= ONSET || index % length >= ONSET;
    let slip = (0..heard.len()).filter(compared).find(|&i| (heard[i] - expected[i]).abs() > 1e-6);
    assert_eq!(slip, None, "{sound:?}");
}

fn error(name: &str, bytes: &[u8]) -> String {
    let [SoundError { message, help, span: None }] =
        &Sound::load(name, bytes.into()).unwrap_err()[..]
    else {
        panic!("{name} should have one problem, with no place");
    };
    format!("{message}: {}", help.as_ref().unwrap())
}

#[test]
fn each_format_gives_the_samples_that_were_encoded() {
    let original: Vec<f32> = (0..FRAMES).map(|i| chirp(i as f64 / SECOND as f64) as f32).collect();
    let exact = wav(RATE, FRAMES, chirp);
    for (name, bytes, loss) in [("a.wav", &*exact, 0.0), ("a.ogg", OGG, 0.06), ("a.MP3", MP3, 0.06)]
    {
        let sound = load(name, bytes);
        assert_eq!(sound.seconds(), 4.0, "{name}");
        let heard = once(&sound, FRAMES + SECOND);
        let middle = 1000..FRAMES - 1000;
        assert_near(difference(&heard[middle.clone()], &original[middle]), 0.0, loss);
        assert_eq!(peak(&heard[FRAMES + 1000..]), 0.0);
    }
}

#[test]
fn a_codec_that_another_file_has_used_gives_the_same_samples() {
    let sound = load("a.ogg", OGG);
    let fresh = std::thread::scope(|scope| scope.spawn(|| once(&sound, SECOND)).join().unwrap());
    assert!(once(&sound, SECOND) == fresh);
}

#[test]
fn loop_points_are_exact_to_the_sample() {
    assert_loops(&load("a.ogg", OGG), 20_011, 40_001);
    assert_loops(&load("a.mp3", MP3), 20_011, 40_001);
    assert_loops(&load("a.wav", &wav_with_comment("LOOPSTART=101 LOOPLENGTH=50000")), 101, 50_000);
    assert_loops(&load("a.wav", &wav_with_comment("loopstart=101 loopend=50000")), 101, 49_899);
    assert_loops(&load("a.wav", &wav_with_id3()), 20_011, 40_001);
    for (start, length) in [(20_011, 40_001), (5_000, 2), (63_000, 1_000), (0, 7_777)] {
        assert_loops(
            &load("a.wav", &wav_with_loop(start, length)),
            start as usize,
            length as usize,
        );
    }
}

#[test]
fn without_tags_or_with_too_long_a_loop_the_file_loops_at_its_end() {
    assert_loops(&load("a.wav", &wav(RATE, FRAMES, chirp)), 0, FRAMES);
    assert_loops(&load("a.wav", &wav_with_loop(1_000, 900_000)), 1_000, FRAMES - 1_000);
    assert_loops(&load("a.wav", &wav_with_comment("LOOPSTART=300")), 300, FRAMES - 300);
}

#[test]
fn an_mp3_without_a_header_is_played_whole_and_loops() {
    let sound = load("a.mp3", HEADLESS_MP3);
    assert_near(sound.seconds(), 4.1, 0.1);
    assert!(peak(&once(&sound, FRAMES)[FRAMES - 100..]) > 0.4);
    assert_loops(&sound, 0, (sound.seconds() * SECOND as f64).round() as usize);
}

#[test]
fn another_sample_rate_keeps_its_pitch_and_gains_no_noise() {
    for rate in [8_000, 11_025, 22_050, 44_100, 48_000] {
        let wave = |time: f64| 0.5 * (TAU * 1000.0 * time).sin();
        let heard = looped(&load("a.wav", &wav(rate, rate as usize, wave)), 3 * SECOND);
        let ideal: Vec<f32> =
            (0..3 * SECOND).map(|i| wave(i as f64 / SECOND as f64) as f32).collect();
        assert_near(difference(&heard[ONSET..], &ideal[ONSET..]), 0.0, 0.001);
    }
}

#[test]
fn a_tone_too_high_for_the_mixer_is_dropped_and_not_folded_down() {
    let sound = load("a.wav", &wav(48_000, 48_000, |time| 0.5 * (TAU * 13_000.0 * time).sin()));
    assert!(peak(&once(&sound, SECOND / 2)[ONSET..]) < 0.001);
}

#[test]
fn other_formats_say_how_to_convert_them_whatever_they_are_called() {
    let opus = [b"OggS".as_slice(), &[0; 24], b"OpusHead"].concat();
    for (name, bytes, words) in [
        ("audio/music/town.m4a", b"\0\0\0\x20ftypM4A ".as_slice(), "this is M4A"),
        ("town.m4a", b"?", "ffmpeg -i \"town.m4a\" -c:a libvorbis \"town.ogg\""),
        ("town.flac", b"fLaC\0", "this is FLAC"),
        ("town.mp3", b"MThd\0", "with a MIDI player"),
        ("town.ogg", &opus, "this is Opus"),
        ("town.ogg", &opus, "\"town-vorbis.ogg\""),
        ("town.ogg", b"RPGMV\0", "encrypted"),
        ("town.wav", b"", "the file is empty"),
        ("town.mp3", b"<html>Not found</html>", "the MP3 file is damaged"),
    ] {
        assert!(error(name, bytes).contains(words), "{}", error(name, bytes));
    }
    assert_eq!(load("renamed.wav", OGG).seconds(), 4.0);
}

#[test]
fn a_cut_off_file_is_refused() {
    for (name, bytes) in [("a.ogg", OGG), ("a.mp3", MP3), ("a.wav", &wav(RATE, FRAMES, chirp))] {
        for percent in [30, 60, 80] {
            let message = error(name, &bytes[..bytes.len() * percent / 100]);
            assert!(message.starts_with("the file is cut off"), "{name} {percent}: {message}");
        }
    }
}

#[test]
fn limits_and_bad_tags_are_refused_by_name() {
    assert!(error("a.wav", &vec![0; limits::FILE_BYTES + 1]).contains("limit of 128 MiB"));
    assert!(error("a.wav", &wav(100, 100, chirp)).contains("the sample rate, 100 Hz"));
    assert!(error("a.wav", &wav_with_loop(70_000, 9)).contains("there are only 64000"));
    assert!(error("a.wav", &wav_with_comment("LOOPSTART=0:12")).contains("LOOPSTART is `0:12`"));
}

#[test]
fn a_header_that_upsets_the_decoder_is_an_error_like_any_other() {
    let mut file = wav(RATE, 100, chirp);
    // Sixty-five channels, and a mask that places none of them.
    file[22] = 65;
    file[40..44].fill(0);
    assert!(error("a.wav", &file).starts_with("the WAV file is damaged"));
}

#[test]
fn damaged_files_are_refused_or_played_safely() {
    let mut seed = 1_u64;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % below
    };
    let short = wav(RATE, 2_000, chirp);
    for (name, whole) in [("a.ogg", OGG), ("a.mp3", MP3), ("a.wav", &short)] {
        for round in 0..150 {
            let mut bytes = whole.to_vec();
            for _ in 0..3 {
                let reach = if round % 2 == 0 { 100 } else { whole.len() };
                bytes[random(reach)] = [0, 0xff, 0x7f, random(256) as u8][random(4)];
            }
            if let Ok(sound) = Sound::load(name, bytes.into()) {
                let mut mixer = Mixer::new(4_000);
                mixer.cue(Cue::play(Channel::Music, sound));
                assert!(peak(&hear(&mut mixer, 20_000)) <= 1.0);
            }
        }
    }
}
