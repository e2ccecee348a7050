//! The player's ship: steering, firing, and coming back after a hit.

use serde::Serialize;
use yusha_data::Button;
use yusha_data::minigame::shooter::{FIELD, Settings};
use yusha_data::motion::SECOND;

use super::bullet::Volley;
use super::{PIXEL, Place, Stride};
use crate::minigame::Keys;

const HOME: Place = (FIELD.0 / 2 * PIXEL, (FIELD.1 - 44) * PIXEL);
/// Pixels that its middle keeps from the sides, the top and the bottom of the field.
const BOUNDS: (i32, i32, i32) = (10, 28, 16);
/// Steps from being hit until the next ship comes, and for which that one cannot be hit.
const ABSENCE: u32 = 50;
const SHELTER: u32 = 150;

/// The player's ship.
#[derive(Clone, Debug, Serialize)]
pub struct Ship {
    pub stride: Stride,
    /// The way that it is steered: -1 for left, 1 for right.
    pub bank: i32,
    /// Whether it is being flown at half speed.
    pub is_careful: bool,
    /// Which of its guns it has, from 0.
    pub power: usize,
    /// Steps for which it cannot be hit.
    pub shelter: u32,
    /// Steps until it is back.
    absence: u32,
    reload: u32,
    volleys: u32,
}

impl Ship {
    pub(super) fn new(power: usize) -> Self {
        let stride = Stride::at(HOME);
        Self {
            stride,
            bank: 0,
            is_careful: false,
            power,
            shelter: 0,
            absence: 0,
            reload: 0,
            volleys: 0,
        }
    }

    /// Whether it is on the field.
    pub fn is_present(&self) -> bool {
        self.absence == 0
    }

    pub(super) fn can_be_hit(&self) -> bool {
        self.is_present() && self.shelter == 0
    }

    /// The ship that comes after this one is lost, a level of power the weaker.
    pub(super) fn next(&self) -> Self {
        Self { absence: ABSENCE, shelter: SHELTER, ..Self::new(self.power.saturating_sub(1)) }
    }

    /// Flies it for a step, and gives what it fires.
    pub(super) fn step(&mut self, keys: Keys, settings: &Settings) -> Option<Volley> {
        if !self.is_present() {
            self.absence -= 1;
            return None;
        }
        let axis = |less, more| i32::from(keys.held.has(more)) - i32::from(keys.held.has(less));
        let (dx, dy) = (axis(Button::Left, Button::Right), axis(Button::Up, Button::Down));
        (self.bank, self.is_careful) = (dx, keys.held.has(Button::Dash));
        let speed = (settings.ship.speed * PIXEL / SECOND as i32) >> i32::from(self.is_careful);
        // 181/256 is the side of a square whose diagonal is 1.
        let speed = if dx != 0 && dy != 0 { speed * 181 / 256 } else { speed };
        let ((x, y), (side, top, bottom)) = (self.stride.to, BOUNDS);
        self.stride.go((
            (x + dx * speed).clamp(side * PIXEL, (FIELD.0 - side) * PIXEL),
            (y + dy * speed).clamp(top * PIXEL, (FIELD.1 - bottom) * PIXEL),
        ));
        (self.shelter, self.reload) =
            (self.shelter.saturating_sub(1), self.reload.saturating_sub(1));
        if !keys.held.has(Button::Confirm) || self.reload > 0 {
            return None;
        }
        let (pattern, (x, y)) = (settings.ship.guns[self.power], self.stride.to);
        let gun = &settings.patterns[pattern];
        (self.reload, self.volleys) = (gun.every, self.volleys.wrapping_add(1));
        let muzzle = (x + gun.from.0 * PIXEL, y + gun.from.1 * PIXEL);
        Some(Volley { pattern, number: self.volleys.wrapping_sub(1), muzzle, ahead: (0, -1) })
    }
}
