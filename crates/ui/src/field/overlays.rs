//! The pictures, texts and gauges that scripts put on the screen.

use yusha_data::Palette;
use yusha_data::motion::{self, UNIT};
use yusha_data::script::{Anchor, Ink};
use yusha_gfx::{Blend, Canvas, Rect, Sprite, Tone, Transform};
use yusha_rules::Line;
use yusha_rules::stage::{Content, Overlay, Pose};

use super::camera::round;
use super::people::Cast;
use crate::prose::Prose;
use crate::{Look, Pen};

const GAUGE_HEIGHT: i32 = 7;

pub(super) fn tone([red, green, blue, gray]: [f64; 4]) -> Tone {
    let shift = |by: f64| round(by).clamp(-255, 255) as i16;
    Tone {
        red: shift(red),
        green: shift(green),
        blue: shift(blue),
        gray: round(gray).clamp(0, 255) as u8,
    }
}

/// Draws every overlay but those in `except`.
pub(super) fn draw(pen: &mut Pen, cast: Cast, except: &[Overlay]) {
    let look = pen.look;
    let is_wanted = |overlay: &&Overlay| {
        !except.iter().any(|other| other.name == overlay.name && other.content == overlay.content)
    };
    for overlay in cast.world.stage().overlays.iter().filter(is_wanted) {
        let mut place = |sprite: Sprite| draw_posed(pen.canvas, sprite, &overlay.pose, cast);
        match overlay.content {
            Content::Picture { art, frames, ticks_per_frame, since, glow } => {
                let strip = look.image(art);
                let frame =
                    motion::cycle(cast.moment.now.saturating_sub(since), frames, ticks_per_frame);
                let width = strip.width() / frames.max(1) as i32;
                let picture = strip.part(Rect::new(frame as i32 * width, 0, width, strip.height()));
                place(picture.blend(if glow { Blend::Add } else { Blend::Normal }));
            }
            Content::Text { ref line, window } => {
                place(text(look, line, window, overlay.pose.anchor).image().sprite());
            }
            Content::Gauge { value, most, width, ink } => {
                place(gauge(look, value, most, width, ink).image().sprite());
            }
        }
    }
}

fn draw_posed(canvas: &mut Canvas, sprite: Sprite, pose: &Pose, cast: Cast) {
    let moment = cast.moment;
    let (before, now) =
        (pose.position_at(moment.now.saturating_sub(1)), pose.position_at(moment.now));
    let pixels = |before: i64, now: i64| round(moment.mix(before as f64, now as f64) / UNIT as f64);
    let position = (pixels(before.0, now.0), pixels(before.1, now.1));
    let (x, y) = if pose.on_map { cast.camera.nearest(position) } else { position };
    let [across, down] =
        moment.of(|tick| pose.scale.at(tick)).map(|percent| percent as f32 / 100.0);
    let ([opacity], [angle]) =
        (moment.of(|tick| pose.opacity.at(tick)), moment.of(|tick| pose.angle.at(tick)));
    let sprite = sprite
        .opacity(round(opacity).clamp(0, 255) as u8)
        .tone(tone(moment.of(|tick| pose.tone.at(tick))));
    let anchor = anchor_point(pose.anchor);
    let degrees = (angle % 360.0) as f32;
    canvas.draw_transformed(
        sprite,
        Transform { position: (x as f32, y as f32), anchor, scale: (across, down), degrees },
    );
}

/// Something drawn in the interface's pixels, on a canvas of its own so that it can be posed.
fn card(look: &Look, (width, height): (i32, i32), draw: impl FnOnce(&mut Pen, Rect)) -> Canvas {
    let mut canvas = Canvas::new(width * look.scale, height * look.scale);
    draw(&mut Pen::new(&mut canvas, look, 0, 0.0), Rect::new(0, 0, width, height));
    canvas
}

fn text(look: &Look, line: &Line, window: bool, anchor: Anchor) -> Canvas {
    /// Room for the outline of bare text.
    const EDGE: i32 = 1;
    let (prose, room) = (Prose::of(line, look), look.inside(look.desk()));
    let mut lines = prose.wrap(0..prose.text.len(), room.w, look);
    lines.truncate((look.screen.h / look.line) as usize);
    let widest = lines.iter().map(|line| prose.width(line.clone(), look)).max().unwrap_or(0);
    let size = match window {
        true => (look.window_width(widest), look.window_height(lines.len())),
        false => (widest + 2 * EDGE, lines.len() as i32 * look.line + 2 * EDGE),
    };
    card(look, size, |pen, whole| {
        let inside = if window { pen.window(whole) } else { whole.inset(EDGE, EDGE) };
        for (index, line) in lines.into_iter().enumerate() {
            let spare = widest - prose.width(line.clone(), look);
            let x = inside.x + (spare as f32 * anchor_point(anchor).0) as i32;
            prose.draw(line, x, look.line_in(inside, index).y, !window, pen);
        }
    })
}

fn gauge(look: &Look, value: i32, most: i32, width: i32, ink: Ink) -> Canvas {
    let size = ((width / look.scale).clamp(3, look.screen.w), GAUGE_HEIGHT);
    let color = Palette::ON_DARK.ink(ink);
    card(look, size, |pen, whole| pen.gauge(whole, value.into(), most.into(), color))
}

fn anchor_point(anchor: Anchor) -> (f32, f32) {
    match anchor {
        Anchor::TopLeft => (0.0, 0.0),
        Anchor::TopRight => (1.0, 0.0),
        Anchor::Centre => (0.5, 0.5),
    }
}
