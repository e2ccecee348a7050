//! What plays for a moment and is gone: balloons, effect animations, flashes and shakes.

use yusha_data::script::{BALLOON_TICKS, EFFECT_FRAME_TICKS};
use yusha_data::{Art, GameData, Id};
use yusha_gfx::{Canvas, Color, Rect};
use yusha_rules::Event;
use yusha_rules::field::FOLLOWERS;

use super::Painter;
use super::camera::round;
use super::people::Cast;

const BALLOON_FRAME_TICKS: u32 = 6;
/// One swing of a shake, there and back.
const SHAKE_TICKS: f64 = 6.0;
/// A script that starts an animation on every tick keeps only this many.
const MOST_ANIMATIONS: usize = 256;

/// Something that began at a tick of the view's clock and lasts some more.
#[derive(Clone, Copy)]
struct Timed<T> {
    what: T,
    since: u64,
    ticks: u32,
}

impl<T> Timed<T> {
    /// How much of it is left, from 1 down to 0.
    fn left(&self, time: f64) -> f64 {
        (1.0 - (time - self.since as f64) / f64::from(self.ticks.max(1))).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Copy)]
struct Animation {
    walker: usize,
    art: Id<Art>,
    is_balloon: bool,
}

#[derive(Default)]
pub(super) struct Effects {
    animations: Vec<Timed<Animation>>,
    flash: Option<Timed<Color>>,
    shake: Option<Timed<i32>>,
}

impl Effects {
    pub fn observe(&mut self, event: &Event, game: &GameData, since: u64) {
        match *event {
            Event::Flash { colour: [r, g, b, a], ticks } => {
                self.flash = Some(Timed { what: Color::rgba(r, g, b, a), since, ticks });
            }
            Event::Shake { pixels, ticks } => {
                self.shake = Some(Timed { what: pixels, since, ticks })
            }
            Event::Balloon { walker, art } => {
                self.animations.retain(|old| !(old.what.is_balloon && old.what.walker == walker));
                let what = Animation { walker, art, is_balloon: true };
                self.animations.push(Timed { what, since, ticks: BALLOON_TICKS });
            }
            Event::Effect { walker, art } => {
                let what = Animation { walker, art, is_balloon: false };
                self.animations.push(Timed { what, since, ticks: game.assets.effect_ticks(art) });
            }
            // The walkers of the new map have the same numbers as those of the old.
            Event::Arrived { new_map: true } => self.animations.clear(),
            _ => {}
        }
        self.animations.drain(..self.animations.len().saturating_sub(MOST_ANIMATIONS));
    }

    pub fn tick(&mut self, now: u64) {
        self.animations.retain(|animation| animation.left(now as f64) > 0.0);
    }

    /// Whether a flash or an animation is playing.
    pub fn is_playing(&self, time: f64) -> bool {
        !self.animations.is_empty() || self.flash.is_some_and(|flash| flash.left(time) > 0.0)
    }

    /// How far the map is thrown sideways. A shake dies away over its last third.
    pub fn shake(&self, time: f64) -> i32 {
        self.shake.map_or(0, |shake| {
            let swing = ((time - shake.since as f64) / SHAKE_TICKS * std::f64::consts::TAU).sin();
            round(f64::from(shake.what) * swing * (shake.left(time) * 3.0).min(1.0))
        })
    }

    /// The colour that a flash lays over the screen.
    pub fn flash(&self, time: f64) -> Color {
        self.flash.map_or(Color::CLEAR, |flash| flash.what.faded((flash.left(time) * 255.0) as u8))
    }

    /// In first person, `seen` has the place on the screen of everyone who shows.
    pub fn draw_animations(
        &self,
        canvas: &mut Canvas,
        painter: &mut Painter,
        cast: Cast,
        seen: Option<&[(usize, Rect)]>,
        now: u64,
    ) {
        let game = cast.world.game();
        for &Timed { what: Animation { walker, art, is_balloon }, since, .. } in &self.animations {
            let person = cast.world.figure(walker).map(|figure| cast.person(figure).area);
            let body = match seen {
                Some(_) if walker < FOLLOWERS.end => Some(canvas.bounds().centered(0, 0)),
                Some(seen) => {
                    seen.iter().find(|(other, _)| *other == walker).map(|&(_, place)| place)
                }
                None => person.or_else(|| cast.cell(walker)),
            };
            let Some(body) = body else { continue };
            if let Some(animation) = game.assets.animation(art) {
                let body =
                    if seen.is_some() { Some(body) } else { cast.camera.places(body).next() };
                let age = now.saturating_sub(since) as u32;
                if let Some(body) = body {
                    animation.draw(canvas, &game.assets, age, body);
                }
                continue;
            }
            let frame_ticks = if is_balloon { BALLOON_FRAME_TICKS } else { EFFECT_FRAME_TICKS };
            let frame = (now.saturating_sub(since) / u64::from(frame_ticks))
                .min((game.assets.frames(art) - 1).into());
            let side = game.assets.image(art).height();
            let zoom = game.assets.unit(art).map_or(1, |unit| (cast.camera.cell.0 / unit).max(1));
            let zoom = if seen.is_some() { 2 * zoom } else { zoom };
            let picture = painter.part(
                &game.assets,
                art.into(),
                Rect::new(frame as i32 * side, 0, side, side),
                zoom,
            );
            let mut area = body.centered(side * zoom, side * zoom);
            if is_balloon {
                area.y = body.y - area.h;
            }
            match seen {
                Some(_) => canvas.draw_scaled(picture, area),
                None => {
                    cast.camera.places(area).for_each(|place| canvas.draw_scaled(picture, place))
                }
            }
        }
    }
}
