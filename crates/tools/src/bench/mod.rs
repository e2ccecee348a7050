//! Times frames, back to back, with no window.

mod field;
mod minigame;
mod screens;

use std::time::Duration;

use serde::Serialize;

pub use self::field::{run, sweep};
pub use self::minigame::minigame;
pub use self::screens::{menus, replay};

/// How long the frames of one map, mini-game or screen took.
#[derive(Debug, Serialize)]
pub struct Timing {
    pub map: String,
    pub frames: u32,
    pub mean_us: f64,
    pub p99_us: f64,
    /// The mean time to generate the floor, if the map has a plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generate_us: Option<f64>,
    /// In a shooter, the fewest bullets that were in the air on any of the frames.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bullets: Option<usize>,
}

impl Timing {
    fn of(name: &str, times: &mut [Duration]) -> Self {
        let frames = times.len() as u32;
        times.sort_unstable();
        Self {
            map: name.to_owned(),
            frames,
            mean_us: microseconds(times.iter().sum::<Duration>() / frames.max(1)),
            p99_us: microseconds(times.get(times.len() * 99 / 100).copied().unwrap_or_default()),
            generate_us: None,
            bullets: None,
        }
    }
}

fn microseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e8).round() / 100.0
}
