//! Music and sounds.

use serde_json::Value;

use super::Recipe;
use crate::Topic;
use crate::job::Job;
use crate::json::Json;

/// RPG Maker plays everything at this volume unless it is told otherwise, so here it is full.
const USUAL_VOLUME: i32 = 90;

pub fn volume(sound: &Value) -> i32 {
    (sound["volume"].int().clamp(0, USUAL_VOLUME) * 100 + USUAL_VOLUME / 2) / USUAL_VOLUME
}

/// The game's folder for one of the project's.
fn folder(kind: &str) -> &'static str {
    match kind {
        "bgm" => "music",
        "bgs" => "ambience",
        "me" => "jingles",
        _ => "sounds",
    }
}

impl Job<'_> {
    /// The name of a sound from `audio/bgm`, `bgs`, `me` or `se`; `None` for RPG Maker's "(None)".
    pub fn audio(&mut self, kind: &str, sound: &Value) -> Option<String> {
        let name = Some(sound["name"].text()).filter(|name| !name.is_empty())?;
        Some(self.asset(folder(kind), name, name, |job, id| {
            let stem = format!("audio/{kind}/{name}");
            let found = job.locate(&format!("{stem}.ogg"));
            match (&found, job.project.find(&format!("{stem}.m4a"))) {
                (Some(_), _) => {}
                (_, Some(m4a)) => job.note(
                    Topic::Asset,
                    format!("{m4a} has no .ogg beside it, so it is silent; convert it with ffmpeg"),
                ),
                _ => job.note(Topic::Asset, format!("{stem}.ogg is missing, so it is silent")),
            }
            job.make(format!("audio/{}/{id}", folder(kind)), Recipe::Sound(found));
        }))
    }

    /// The same if the project has the file, for a sound that has a stock one to fall back on.
    pub fn audio_if_any(&mut self, kind: &str, sound: &Value) -> Option<String> {
        let path = format!("audio/{kind}/{}.ogg", sound["name"].text());
        if self.project.find(&path).is_none() && !sound["name"].text().is_empty() {
            self.note(Topic::Asset, format!("{path} is missing, so a stock sound stands in"));
            return None;
        }
        Some(self.audio_or_silence(kind, sound))
    }

    pub fn audio_or_silence(&mut self, kind: &str, sound: &Value) -> String {
        self.audio(kind, sound).unwrap_or_else(|| self.silence(kind))
    }

    pub fn silence(&mut self, kind: &str) -> String {
        self.asset(folder(kind), "", "silence", |job, id| {
            job.make(format!("audio/{}/{id}", folder(kind)), Recipe::Sound(None))
        })
    }

    /// A sound with its volume, pitch and pan, as a script writes them.
    pub fn track(&mut self, kind: &str, sound: &Value) -> Option<String> {
        let pitch = if sound["pitch"].on() { sound["pitch"].int().clamp(25, 400) } else { 100 };
        let parts = [
            ("volume", volume(sound), 100),
            ("pitch", pitch, 100),
            ("pan", sound["pan"].int().clamp(-100, 100), 0),
        ];
        let parts = parts.into_iter().filter(|(_, value, usual)| value != usual);
        Some(parts.fold(self.audio(kind, sound)?, |track, (word, value, _)| {
            format!("{track} {word} {value}")
        }))
    }
}
