//! What scripts have done to the screen and the music. It decides nothing, but a save restores it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use yusha_data::motion::{Motion, Tween};
use yusha_data::script::{Anchor, Ink, Overlay as OverlayName, Track, Weather};
use yusha_data::{Art, Audio, Id, Sprite};

use crate::Line;

/// The value of a tween that stands for "fully".
pub const FULL: i32 = 4096;

/// The screen's dressing. Ask each tween for its value at [`crate::World::ticks`].
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stage {
    pub light: Light,
    /// Back to front.
    pub overlays: Vec<Overlay>,
    pub music: Option<Track>,
    pub ambience: Option<Track>,
    /// The skin of windows, in place of the theme's.
    pub window: Option<Id<Art>>,
    /// What scripts have replaced, and with what.
    pub sounds: BTreeMap<Id<Audio>, Id<Audio>>,
    pub(crate) sprites: BTreeMap<Id<Sprite>, Id<Sprite>>,
    pub(crate) remembered_music: Option<Track>,
    /// The music to go back to on leaving a vehicle that has its own.
    pub(crate) walking_music: Option<Track>,
    pub(crate) battle_music: Option<Track>,
    pub(crate) backdrop: Option<Id<Art>>,
}

/// The parts of the stage that name no file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Light {
    /// A colour over the map and the pictures: red, green, blue and opacity, from 0 to 255.
    pub fade: Tween<4>,
    /// How dark a `go` has made the screen, up to [`FULL`].
    pub curtain: Tween<1>,
    /// Red, green and blue from -255 to 255, and greyness from 0 to 255.
    pub tint: Tween<4>,
    pub weather: Weather,
    /// Up to [`FULL`].
    pub weather_strength: Tween<1>,
    /// Where a pan looks, in [`crate::field::FINE`] parts of a cell.
    pub pan_spot: Tween<2>,
    /// How far the camera has left the hero for that spot, up to [`FULL`].
    pub pan: Tween<1>,
}

/// A picture, text or gauge that a script put on the screen.
#[derive(Clone, Debug, Serialize)]
pub struct Overlay {
    pub name: Id<OverlayName>,
    pub content: Content,
    pub pose: Pose,
}

/// What an overlay shows. `A` names a picture and `L` a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content<A = Id<Art>, L = Line> {
    /// A strip of `frames`, counted from the tick `since`. One that `glow`s is added to what is behind it.
    Picture {
        art: A,
        frames: u32,
        ticks_per_frame: u32,
        since: u64,
        glow: bool,
    },
    Text {
        line: L,
        window: bool,
    },
    Gauge {
        value: i32,
        most: i32,
        width: i32,
        ink: Ink,
    },
}

/// Where an overlay is and how it is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub anchor: Anchor,
    pub layer: i16,
    /// Whether its position is on the map, rather than on the screen.
    pub on_map: bool,
    /// In pixels.
    pub position: Tween<2>,
    /// In percent, across and down.
    pub scale: Tween<2>,
    /// From 0 to 255.
    pub opacity: Tween<1>,
    /// In degrees, clockwise.
    pub angle: Tween<1>,
    pub tone: Tween<4>,
    /// A motion about the position, and the tick that it began on.
    pub motion: Option<(Motion, u64)>,
}

impl Pose {
    pub(crate) fn new(anchor: Anchor, on_map: bool, layer: i16) -> Self {
        let (scale, opacity) = (Tween::still([100; 2]), Tween::still([255]));
        Self {
            anchor,
            on_map,
            layer,
            position: Tween::default(),
            scale,
            opacity,
            angle: Tween::default(),
            tone: Tween::default(),
            motion: None,
        }
    }

    /// Where it is at a tick, motion included, in [`yusha_data::motion::UNIT`]s of a pixel.
    pub fn position_at(&self, now: u64) -> (i64, i64) {
        let [x, y] =
            self.position.at(now).map(|pixels| i64::from(pixels) * yusha_data::motion::UNIT);
        let (dx, dy) = self
            .motion
            .as_ref()
            .map_or((0, 0), |(motion, since)| motion.offset(now.saturating_sub(*since)));
        (x + dx, y + dy)
    }
}
