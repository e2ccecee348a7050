//! The stock sounds, and the manual that lists them.

use std::fs;

use yusha_audio::Sound;

use crate::listen::*;

fn stock(folder: &str) -> Vec<Sound> {
    let prefix = format!("audio/{folder}");
    let files = yusha_stock::ASSETS.iter().filter(|(path, _)| path.starts_with(&prefix));
    let sounds: Vec<Sound> = files.map(|(path, bytes)| load(path, bytes)).collect();
    assert!(!sounds.is_empty());
    sounds
}

fn manual(page: &str) -> String {
    fs::read_to_string(format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn frames(sound: &Sound) -> usize {
    (sound.seconds() * SECOND as f64).round() as usize
}

fn decibels(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32)
        .log10()
}

#[test]
fn music_is_evenly_loud_leaves_room_for_effects_and_loops_without_a_gap() {
    for piece in stock("music/") {
        assert!(piece.seconds() > 45.0, "{piece:?}");
        let heard = looped(&piece, frames(&piece) + 2 * SECOND);
        assert!((-24.0..-18.0).contains(&decibels(&heard)), "{piece:?}: {}", decibels(&heard));
        assert!(peak(&heard) < 0.7, "{piece:?}");
        assert!(heard.chunks_exact(SECOND).all(|second| decibels(second) > -34.0), "{piece:?}");
    }
}

#[test]
fn ambience_never_drops_out() {
    for ambience in stock("ambience/") {
        let heard = looped(&ambience, 2 * frames(&ambience) + SECOND);
        let mut moments = heard[2 * SECOND..].chunks_exact(SECOND / 4).map(decibels);
        assert!(moments.all(|level| (-46.0..-18.0).contains(&level)), "{ambience:?}");
    }
}

#[test]
fn jingles_and_effects_start_at_once_and_die_away() {
    for sound in stock("jingles/").iter().chain(&stock("sounds/")) {
        let heard = once(sound, frames(sound) + 5 * SECOND);
        assert!(peak(&heard[..SECOND / 20]) > 0.01, "{sound:?}");
        assert!((0.08..0.9).contains(&peak(&heard)), "{sound:?}: {}", peak(&heard));
        assert_eq!(peak(&heard[heard.len() - 100..]), 0.0, "{sound:?}");
    }
}

#[test]
fn the_manual_lists_every_stock_sound() {
    let page = manual("sound.md");
    for sound in stock("") {
        let stem = sound.name().rsplit(['/', '.']).nth(1).unwrap();
        assert!(page.contains(&format!("`{stem}`")), "{sound:?}");
    }
}

#[test]
fn the_manuals_examples_play() {
    let page = manual("mml.md");
    let examples: Vec<&str> =
        page.split("```").filter_map(|part| part.strip_prefix("mml")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert!(peak(&once(&mml(example), SECOND)) > 0.05, "{example}");
    }
}
