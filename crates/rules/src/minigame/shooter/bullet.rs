//! Firing volleys, and the flight of bullets.

use serde::Serialize;
use yusha_data::limits;
use yusha_data::minigame::shooter::{Pattern, is_on_field};

use super::{PIXEL, Place, Stride};

/// The length of a bullet's heading.
const HEADING: f64 = 16_384.0;
/// Pixels past the edge of the field at which a bullet is gone.
const MARGIN: i32 = 16;

/// A bullet of either side.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bullet {
    pub stride: Stride,
    /// An index into the settings' patterns.
    pub pattern: u16,
    pub age: u16,
    origin: Place,
    /// The way that it was fired. Its pattern's track is turned to lie along this.
    heading: (i16, i16),
}

/// One volley.
pub(super) struct Volley {
    pub pattern: usize,
    /// How many this gun has fired before.
    pub number: u32,
    pub muzzle: Place,
    /// Straight ahead: any length but none.
    pub ahead: Place,
}

impl Volley {
    /// Gives whether there was room in the air for it.
    pub fn fire(self, patterns: &[Pattern], bullets: &mut Vec<Bullet>) -> bool {
        let pattern = &patterns[self.pattern];
        if bullets.len() + pattern.count as usize > limits::SHOOTER_BULLETS {
            return false;
        }
        let ahead = libm::atan2(self.ahead.1.into(), self.ahead.0.into());
        let middle = pattern.angle + pattern.spin * f64::from(self.number);
        bullets.extend((0..pattern.count).map(|nth| {
            let side = f64::from(2 * nth + 1 - pattern.count) / 2.0;
            let (sin, cos) = libm::sincos(ahead + (middle + side * pattern.spread).to_radians());
            let aside = side * f64::from(pattern.gap * PIXEL);
            let origin = (
                self.muzzle.0 - libm::round(aside * sin) as i32,
                self.muzzle.1 + libm::round(aside * cos) as i32,
            );
            let heading = (libm::round(cos * HEADING) as i16, libm::round(sin * HEADING) as i16);
            Bullet {
                stride: Stride::at(origin),
                pattern: self.pattern as u16,
                age: 0,
                origin,
                heading,
            }
        }));
        true
    }
}

impl Bullet {
    /// Moves it on by a frame. Gives false if it is spent, or was off the field already: one that
    /// is only now leaving may still hit something on its way.
    #[inline]
    pub(super) fn fly(&mut self, pattern: &Pattern) -> bool {
        self.age += 1;
        let Some(&(aside, ahead)) = pattern.track().get(usize::from(self.age)) else {
            return false;
        };
        let (aside, ahead) = (i64::from(aside), i64::from(ahead));
        let (cos, sin) = (i64::from(self.heading.0), i64::from(self.heading.1));
        let (x, y) = ((ahead * cos + aside * sin) >> 14, (ahead * sin - aside * cos) >> 14);
        self.stride.go((self.origin.0 + x as i32, self.origin.1 + y as i32));
        is_on_field(self.stride.from, MARGIN)
    }
}
