//! Slowing a mini-game down without losing or delaying a press.

use serde::{Deserialize, Serialize};

use crate::Buttons;

/// How fast a mini-game's time passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Full,
    ThreeQuarters,
    Half,
    Quarter,
}

impl Pace {
    /// From the fastest to the slowest.
    pub const ALL: [Self; 4] = [Self::Full, Self::ThreeQuarters, Self::Half, Self::Quarter];

    pub const fn percent(self) -> i32 {
        100 - 25 * self as i32
    }
}

/// The buttons of one step of an action game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Keys {
    /// Those that are down, or have been since the last step.
    pub held: Buttons,
    /// Those that have gone down since the last step.
    pub pressed: Buttons,
}

/// Turns ticks into steps.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Clock {
    pub pace: Pace,
    /// Hundredths of a step that have passed since the last; below 0 if that one came early.
    credit: i32,
    held: Buttons,
    pressed: Buttons,
}

impl Clock {
    /// The keys for a step, if one falls on this tick.
    ///
    /// A press brings the next step forward, so that it shows at once. The time is paid back, so
    /// that mashing does not speed a slowed game up.
    pub fn tick(&mut self, buttons: Buttons) -> Option<Keys> {
        self.pressed = self.pressed | buttons.without(self.held);
        self.held = buttons;
        self.credit += self.pace.percent();
        (self.credit >= 100 || self.credit > -100 && !self.pressed.is_empty()).then(|| {
            self.credit -= 100;
            let pressed = std::mem::take(&mut self.pressed);
            Keys { held: buttons | pressed, pressed }
        })
    }

    pub fn progress(&self, between: i32) -> i32 {
        // A step that a press brought forward must show on the next frame too.
        let least = self.pace.percent() % 100;
        (self.credit + between * self.pace.percent() / 100).clamp(least, 100)
    }
}

#[cfg(test)]
mod tests {
    use yusha_data::Button;

    use super::*;

    #[test]
    fn a_slowed_game_takes_a_press_at_once_and_is_no_faster_for_mashing() {
        for pace in Pace::ALL {
            let mut clock = Clock { pace, ..Clock::default() };
            let keys = clock.tick(Button::Left.into()).unwrap();
            assert!(keys.pressed.has(Button::Left));
            let mashing = |tick: &i32| Buttons::from_bits((tick % 2) as u16);
            let steps = (0..400).filter(|tick| clock.tick(mashing(tick)).is_some()).count() as i32;
            assert!((steps - 4 * pace.percent()).abs() <= 2, "{pace:?}: {steps}");
        }
    }
}
