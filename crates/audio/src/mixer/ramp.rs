//! A level that moves to its target in a straight line, since a jump would click.

#[derive(Clone, Copy)]
pub(super) struct Ramp {
    level: f32,
    target: f32,
    frames_left: u32,
}

impl Ramp {
    pub(super) fn at(level: f32) -> Self {
        Self { level, target: level, frames_left: 0 }
    }

    pub(super) fn level(self) -> f32 {
        self.level
    }

    /// Heads for `target`, unless it is already heading there.
    pub(super) fn aim(&mut self, target: f32, frames: u32) {
        if target != self.target {
            (self.target, self.frames_left) = (target, frames);
        }
    }

    /// Arrives within `frames`, if it would have taken longer.
    pub(super) fn hurry(&mut self, frames: u32) {
        self.frames_left = self.frames_left.min(frames);
    }

    pub(super) fn is_silent(self) -> bool {
        self.level == 0.0 && self.target == 0.0
    }

    pub(super) fn advance(&mut self, frames: u32) {
        if frames >= self.frames_left {
            *self = Self::at(self.target);
        } else {
            self.level += (self.target - self.level) * (frames as f32 / self.frames_left as f32);
            self.frames_left -= frames;
        }
    }
}
