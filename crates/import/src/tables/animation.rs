//! Animations, as effects that are made of cels.

use serde_json::Value;
use yusha_data::limits;

use crate::Topic;
use crate::assets::volume;
use crate::job::Job;
use crate::json::Json;
use crate::toml::{Row, list, quoted};

/// The cels that one of MV's sheets can hold; those of the second are counted on from there.
const SHEET_CELS: i32 = 100;
const STAND_IN_CELS: i32 = 5;

pub fn animation(job: &mut Job, json: &Value, row: &mut Row) {
    let is_effekseer = !json["frames"].is_array();
    let names = [1, 2].map(|sheet| json[format!("animation{sheet}Name")].text());
    let is_drawn = !is_effekseer
        && names.iter().all(|name| name.is_empty() || job.source("animations", name).is_some());
    let mut sheets = Vec::new();
    let mut frames: Vec<String> = if is_drawn {
        let mut sheet = |index: usize| {
            let name = Some(names[index]).filter(|name| !name.is_empty())?;
            sheets.push(quoted(
                &job.cels(name, json[format!("animation{}Hue", index + 1)].int().rem_euclid(360)),
            ));
            Some(sheets.len())
        };
        let numbers = [sheet(0), sheet(1)];
        let frame = |frame: &Value| {
            list(frame.list().iter().take(limits::CELS).filter_map(|one| cel(one, numbers)))
        };
        json["frames"].list().iter().take(limits::EFFECT_FRAMES).map(frame).collect()
    } else if json["effectName"] == "" {
        Vec::new()
    } else {
        if is_effekseer {
            job.note(
                Topic::Asset,
                format!(
                    "the Effekseer effect {} cannot be played, so it has a stand-in",
                    json["effectName"].text()
                ),
            );
        }
        sheets.push(quoted(&job.cels("", 0)));
        (1..=STAND_IN_CELS).map(|cel| format!("[{{ cel = {cel} }}]")).collect()
    };
    // A script that waits for it should wait as long as it did.
    frames.resize(
        frames.len().max(json["frames"].list().len()).clamp(1, limits::EFFECT_FRAMES),
        "[]".into(),
    );
    row.set("sheets", list(sheets));
    let anchor =
        ["head", "middle", "feet", "screen"].get(json["position"].as_u64().unwrap_or(1) as usize);
    row.id("anchor", anchor.filter(|&&anchor| anchor != "middle"));

    // MZ times its sounds in ticks, and MV in frames of four.
    let (timings, ticks) =
        if is_effekseer { (&json["soundTimings"], 4) } else { (&json["timings"], 1) };
    let sound = |timing: &Value| {
        let (se, mut row) = (&timing["se"], Row::default());
        row.set(
            "frame",
            (timing["frame"].int() / ticks + 1).clamp(1, limits::EFFECT_FRAMES as i32),
        );
        row.text("sound", &job.audio("se", se)?).unless("volume", volume(se), 100);
        Some(row.unless("pitch", se["pitch"].int().clamp(25, 400), 100).inline())
    };
    row.list(
        "sounds",
        &timings.list().iter().take(limits::EFFECT_FRAMES).filter_map(sound).collect::<Vec<_>>(),
    );
    row.list("frames", &frames);
}

/// `sheets` says where each of RPG Maker's two sheets is in the row's list.
fn cel(cel: &Value, sheets: [Option<usize>; 2]) -> Option<String> {
    let (pattern, mut row) = (Some(cel[0].int()).filter(|&pattern| pattern >= 0)?, Row::default());
    let at = [1, 2].map(|axis| cel[axis].int().clamp(-9_999, 9_999));
    row.set("cel", pattern % SHEET_CELS + 1).unless(
        "sheet",
        sheets[usize::from(pattern >= SHEET_CELS)]?,
        1,
    );
    row.unless("at", list(at), list([0, 0])).unless("scale", cel[3].int().clamp(0, 2_000), 100);
    row.unless("angle", cel[4].int() % 360, 0).unless("mirror", cel[5].on(), false);
    row.unless("opacity", cel[6].int().clamp(0, 255) * 100 / 255, 100).unless(
        "glow",
        cel[7].int() % 2 == 1,
        false,
    );
    Some(row.inline())
}
