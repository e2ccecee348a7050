//! Real time in, frames out: the game's speed, fast-forward and the flash guard.

use std::time::Duration;

use yusha_data::{Dir, Pos};
use yusha_gfx::{Canvas, FlashGuard, Rect};

use super::Play;
use super::pace::{Pace, TICK};
use crate::controls::Gesture;

/// How many times faster the game runs while fast-forward is held.
const FAST_FORWARD: f64 = 4.0;

/// Ticks after a step or a turn begins by which a first-person view has come to rest.
const GLIDE_TICKS: u64 = 20;

/// What only a [`Play`] that is being watched needs.
pub(super) struct Monitor {
    pace: Pace,
    guard: FlashGuard,
    /// The map's pixel at the top left of the last frame.
    corner: (i32, i32),
    /// Where the hero stood in the last frame, and since which tick.
    pose: Option<((Pos, Dir), u64)>,
    /// The last frame's light, if it was plain.
    light: Option<[[i32; 4]; 2]>,
}

impl Play {
    fn take_monitor(&mut self) -> Box<Monitor> {
        let (width, height) = self.screen_size();
        // A reload may have changed the size of the screen.
        let fits = |old: &Monitor| old.guard.shown().bounds() == Rect::new(0, 0, width, height);
        self.monitor.take().filter(|old| fits(old)).unwrap_or_else(|| {
            let guard = FlashGuard::new(width, height);
            Box::new(Monitor {
                pace: Pace::new(TICK),
                guard,
                corner: (0, 0),
                pose: None,
                light: None,
            })
        })
    }

    /// Says how long the display shows each frame, which makes scrolling smoother.
    pub fn set_refresh(&mut self, refresh: Duration) {
        let mut monitor = self.take_monitor();
        monitor.pace.set_refresh(refresh);
        self.monitor = Some(monitor);
    }

    /// Runs the ticks that are due `elapsed` after the last frame, and draws the next into
    /// [`Play::shown`]. Gives whether it differs from the last.
    pub fn frame(&mut self, elapsed: Duration) -> bool {
        self.take_reload();
        let (mut monitor, is_fast) = (self.take_monitor(), self.controls.is_fast_forwarding());
        let speed = f64::from(self.cx.preferences().game_speed) / 100.0;
        let due = monitor.pace.advance(elapsed, if is_fast { FAST_FORWARD } else { speed });
        for _ in 0..self.unpaused(due) {
            let hurry = (is_fast != self.cx.input.is_hurrying()).then_some(Gesture::Hurry(is_fast));
            let gesture =
                hurry.filter(|_| !self.is_replaying()).or_else(|| self.controls.next_gesture());
            let buttons = self.controls.next_buttons();
            self.tick_with(buttons, gesture);
        }
        let between = if self.is_paused() { 1.0 } else { monitor.pace.between() };
        let scroll = self.scroll(&mut monitor.corner, between);
        if self.only_glides(&mut monitor) {
            monitor.guard.excuse();
        }
        monitor.guard.show(elapsed, scroll, |canvas| self.draw(canvas, between));
        self.monitor.insert(monitor).guard.has_changed()
    }

    /// Whether a first-person view is moving, with nothing else going on. Bricks that stream past
    /// would otherwise be taken for flashing, and smeared.
    fn only_glides(&self, monitor: &mut Monitor) -> bool {
        let (world, ticks) = (self.world(), self.cx.ticks);
        if world.map().settings.first_person.is_none() {
            return false;
        }
        let (hero, light) = (world.field().hero(), self.cx.view.plain_light(world));
        let pose = (hero.pos, hero.facing);
        let since = monitor.pose.filter(|last| last.0 == pose).map_or(ticks, |last| last.1);
        monitor.pose = Some((pose, since));
        let is_steady = std::mem::replace(&mut monitor.light, light) == light && light.is_some();
        is_steady && self.stack.is_empty() && (hero.is_moving() || ticks - since < GLIDE_TICKS)
    }

    /// How far the map has scrolled since the last frame. A jump of more than a tile is a cut.
    fn scroll(&self, corner: &mut (i32, i32), between: f32) -> (i32, i32) {
        let scene = self.stack.top().and_then(|top| top.corner(between, &self.cx));
        let now =
            scene.unwrap_or_else(|| self.cx.view.corner(self.world(), &self.cx.look, between));
        let before = std::mem::replace(corner, now);
        let (x, y) = (now.0.saturating_sub(before.0), now.1.saturating_sub(before.1));
        let is_cut =
            x.unsigned_abs().max(y.unsigned_abs()) > self.cx.game().settings.tile_size as u32;
        if is_cut || self.stack.hides_map() && scene.is_none() { (0, 0) } else { (x, y) }
    }

    /// Whether the flash guard changed the latest frame.
    pub fn is_softened(&self) -> bool {
        self.monitor.as_ref().is_some_and(|monitor| monitor.guard.is_softening())
    }

    /// The latest [`Play::frame`], fit to be shown. Before the first it is black.
    pub fn shown(&mut self) -> &Canvas {
        let monitor = self.take_monitor();
        self.monitor.insert(monitor).guard.shown()
    }
}
