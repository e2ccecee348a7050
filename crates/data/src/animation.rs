//! Effects that are put together from cels: the `[effects.NAME]` rows.
//!
//! One is named like a strip in `art/effects/`, and takes the place of a strip of the same name.

use yusha_gfx::{Blend, Canvas, Flip, Rect, Transform};

use crate::party::capped_list;
use crate::script::{EFFECT_FRAME_TICKS, Track};
use crate::tiles::pair;
use crate::toml::{Fields, Tables, Value};
use crate::{Art, Assets, Id, limits};

/// An effect, frame by frame.
#[derive(Debug)]
pub struct Animation {
    /// The cels of each frame, back to front.
    frames: Vec<Vec<Cel>>,
    anchor: Anchor,
    /// Each with the tick on which it is played.
    pub sounds: Vec<(u32, Track)>,
}

/// What the cels are placed about.
#[derive(Clone, Copy, Debug)]
enum Anchor {
    Head,
    Middle,
    Feet,
    Screen,
}

#[derive(Debug)]
struct Cel {
    sheet: Id<Art>,
    part: Rect,
    at: (i32, i32),
    /// In percent.
    scale: u16,
    angle: i16,
    opacity: u8,
    mirror: bool,
    glow: bool,
}

impl Animation {
    pub(crate) fn read_all(tables: &Tables) {
        for row in tables.rows("effects") {
            let animation = Self::read(&row.fields());
            tables.loader().assets.borrow_mut().add_animation(row.key(), animation);
        }
    }

    fn read(row: &Fields) -> Self {
        let sheets: Vec<_> = row.need("sheets").list().map(|sheet| sheet.art("art/cels")).collect();
        let size = row.get("cel_size").whole(1..=1024).unwrap_or(192);
        let cels = |frame| {
            capped_list(frame, limits::CELS).filter_map(|cel| Cel::read(cel, &sheets, size))
        };
        let frames = capped_list(row.need("frames"), limits::EFFECT_FRAMES);
        let anchors = [
            ("head", Anchor::Head),
            ("middle", Anchor::Middle),
            ("feet", Anchor::Feet),
            ("screen", Anchor::Screen),
        ];
        Self {
            frames: frames.map(|frame| cels(frame).collect()).collect(),
            anchor: row.get("anchor").word(&anchors).unwrap_or(Anchor::Middle),
            sounds: capped_list(row.get("sounds"), limits::EFFECT_FRAMES)
                .filter_map(read_sound)
                .collect(),
        }
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// Draws it as it is `age` ticks in, on someone who fills `body`.
    pub fn draw(&self, canvas: &mut Canvas, assets: &Assets, age: u32, body: Rect) {
        let (x, y) = match self.anchor {
            Anchor::Head => (body.x + body.w / 2, body.y),
            Anchor::Middle => (body.x + body.w / 2, body.y + body.h / 2),
            Anchor::Feet => (body.x + body.w / 2, body.bottom()),
            Anchor::Screen => (canvas.width() / 2, canvas.height() / 2),
        };
        for cel in self.frames.get((age / EFFECT_FRAME_TICKS) as usize).into_iter().flatten() {
            let sheet = assets.image(cel.sheet);
            let sprite = sheet.part(cel.part).opacity(cel.opacity);
            let sprite = sprite.flip(if cel.mirror { Flip::HORIZONTAL } else { Flip::NONE });
            let scale = f32::from(cel.scale) / 100.0;
            let place = Transform::centered((x + cel.at.0) as f32, (y + cel.at.1) as f32);
            canvas.draw_transformed(
                sprite.blend(if cel.glow { Blend::Add } else { Blend::Normal }),
                Transform { scale: (scale, scale), degrees: cel.angle.into(), ..place },
            );
        }
    }
}

impl Cel {
    fn read(value: Value, sheets: &[Option<Id<Art>>], size: i32) -> Option<Self> {
        let row = value.fields();
        let (number, sheet) =
            (row.need("cel").whole(1..=10_000), row.get("sheet").whole(1..=sheets.len().max(1)));
        let at = pair(row.get("at"), -9_999..=9_999).unwrap_or_default();
        let scale = row.get("scale").whole(0..=2_000).unwrap_or(100);
        let angle = row.get("angle").whole(-360..=360).unwrap_or(0);
        let opacity = (row.get("opacity").whole(0..=100).unwrap_or(100) * 255 / 100) as u8;
        let [mirror, glow] = ["mirror", "glow"].map(|key| row.get(key).flag().unwrap_or(false));
        let (sheet, index): (_, i32) = ((*sheets.get(sheet.unwrap_or(1) - 1)?)?, number? - 1);
        let across = (value.loader.art_size(sheet).0 / size).max(1);
        let part = Rect::new(index % across * size, index / across * size, size, size);
        Some(Self { sheet, part, at, scale, angle, opacity, mirror, glow })
    }
}

fn read_sound(value: Value) -> Option<(u32, Track)> {
    let row = value.fields();
    let frame: u32 = row.get("frame").whole(1..=limits::EFFECT_FRAMES as u32).unwrap_or(1);
    let volume = row.get("volume").whole(0..=100).unwrap_or(100);
    let pitch = row.get("pitch").whole(25..=400).unwrap_or(100);
    let audio = row.need("sound").audio("audio/sounds")?;
    Some(((frame - 1) * EFFECT_FRAME_TICKS, Track { volume, pitch, ..Track::plain(audio) }))
}
