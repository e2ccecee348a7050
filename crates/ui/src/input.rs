//! Turns held buttons into presses and repeats.

use yusha_data::{Button, Dir};
use yusha_rules::Buttons;

/// Ticks before a held arrow starts to repeat.
const REPEAT_DELAY: u32 = 20;
/// Ticks between repeats.
const REPEAT_INTERVAL: u32 = 5;

/// The buttons of this tick, as menus read them.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Buttons,
    pressed: Buttons,
    /// Buttons that a screen has acted on, which the map must not see until they are let go.
    spent: Buttons,
    /// The latest arrow, and for how many ticks it has been down.
    arrow: Option<(Dir, u32)>,
    scrolled: i32,
    is_hurrying: bool,
    /// Whether the last press was on a pad, whose buttons should then be the ones that are named.
    pub(crate) is_on_pad: bool,
}

impl Input {
    pub(crate) fn update(&mut self, held: Buttons) {
        self.pressed = held.without(self.held);
        self.held = held;
        self.spent = self.spent & held;
        let still_held = self.arrow.filter(|&(dir, _)| held.directions().any(|down| down == dir));
        let fresh = self.pressed.directions().next().map(|dir| (dir, 0));
        self.arrow = fresh.or(still_held.map(|(dir, ticks)| (dir, ticks.wrapping_add(1))));
    }

    /// Whether a button went down on this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.pressed.has(button)
    }

    /// Whether a button is down.
    pub fn held(&self, button: Button) -> bool {
        self.held.has(button)
    }

    /// The way to move in a list on this tick, and whether by a fresh press rather than a repeat.
    pub fn direction(&self) -> Option<(Dir, bool)> {
        let (dir, ticks) = self.arrow?;
        let repeats = ticks >= REPEAT_DELAY && ticks.is_multiple_of(REPEAT_INTERVAL);
        (ticks == 0 || repeats).then_some((dir, ticks == 0))
    }

    /// Lines that the wheel or a finger scrolled down on this tick, on a screen with no rows. Up or
    /// down is pressed too.
    pub fn scrolled(&self) -> i32 {
        self.scrolled
    }

    pub(crate) fn scroll(&mut self, lines: i32) {
        self.scrolled = lines;
    }

    /// Whether fast-forward is held. Time already runs faster; a screen need only skip its waits
    /// for a press.
    pub fn is_hurrying(&self) -> bool {
        self.is_hurrying
    }

    pub(crate) fn hurry(&mut self, on: bool) {
        self.is_hurrying = on;
    }

    /// Keeps the buttons that are down from acting on the map as well. Walking may go straight on.
    pub(crate) fn spend(&mut self) {
        self.spent = self.spent | self.held & (Buttons::from(Button::Confirm) | Button::Cancel);
    }

    /// Keeps every button that is down, arrows too, from acting again until it is let go.
    pub(crate) fn spend_all(&mut self) {
        (self.spent, self.arrow) = (self.held, None);
    }

    /// The buttons for the map. An arrow that walks does not go on to repeat in a list that opens.
    pub(crate) fn take_for_map(&mut self) -> Buttons {
        self.arrow = None;
        self.held.without(self.spent)
    }
}
