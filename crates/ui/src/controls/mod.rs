//! Keys, pads, the mouse and fingers, whichever shell they come through.

mod bindings;
pub mod names;
mod pointer;
mod stick;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use yusha_data::Button;
use yusha_rules::Buttons;

pub use bindings::{Bindings, Objection, Role};
pub use pointer::{MouseButton, Pointer, TouchPhase};

/// Presses, or gestures, that may wait for their tick. More than this came during a stall.
const MOST_WAITING: usize = 8;
/// How far a stick must lean to press an arrow, and how far to keep it pressed.
const STICK: (f32, f32) = (0.55, 0.4);

/// What the player does besides holding buttons. A recording keeps these too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// The mouse has moved to this pixel of the canvas.
    Point(i32, i32),
    Click(i32, i32),
    /// A click of the mouse's other button.
    Aside,
    /// A click by a finger, which cannot point first.
    Tap(i32, i32),
    /// The wheel has turned so many lines down.
    Wheel(i32),
    /// A finger has pulled a list so many lines up.
    Drag(i32),
    /// Fast-forward begins or ends.
    Hurry(bool),
    Log,
    Suspend,
    /// A control was pressed while a screen was listening for one.
    Control(String),
}

/// Turns presses, which come at any time, into what happens on each tick.
#[derive(Default)]
pub struct Controls {
    /// Each control that is down, with the role that it had when it went down.
    held: Vec<(String, Role)>,
    /// Presses that no tick has seen yet, in order.
    waiting: VecDeque<Button>,
    last_tick: Buttons,
    gestures: VecDeque<Gesture>,
    /// Whether the last tick had a gesture that may have worked a button, which must come up again.
    resting: bool,
    pad: u16,
    pub pointer: Pointer,
}

impl Controls {
    pub fn press(&mut self, control: &str, role: Role) {
        match role {
            Role::Button(button) if !self.held().has(button) => self.tap(button),
            Role::Log => self.make(Gesture::Log),
            Role::Suspend => self.make(Gesture::Suspend),
            _ => {}
        }
        self.release(control);
        self.held.push((control.to_owned(), role));
    }

    /// Presses a button and lets it go.
    pub fn tap(&mut self, button: Button) {
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(button);
        }
    }

    pub fn release(&mut self, control: &str) {
        self.held.retain(|(held, _)| held != control);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.pointer.release();
    }

    /// Takes the pad's buttons as they are now, and gives the names of those that have gone down.
    pub fn set_pad(&mut self, buttons: u16) -> impl Iterator<Item = &'static str> + use<> {
        let before = std::mem::replace(&mut self.pad, buttons);
        let among = |bits: u16| {
            (0..).zip(names::PAD).filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name)
        };
        among(before & !buttons).for_each(|name| self.release(name));
        among(buttons & !before)
    }

    /// The stick is always the arrows, whatever has been bound.
    pub fn set_stick(&mut self, (x, y): (f32, f32)) {
        let arrows = [(Button::Left, -x), (Button::Right, x), (Button::Up, -y), (Button::Down, y)];
        for (button, lean) in arrows {
            let is_down = self.held.iter().any(|(name, _)| name == button.word());
            if !is_down && lean > STICK.0 {
                self.press(button.word(), Role::Button(button));
            } else if is_down && lean < STICK.1 {
                self.release(button.word());
            }
        }
    }

    pub fn make(&mut self, gesture: Gesture) {
        let is_full = self.gestures.len() >= MOST_WAITING;
        match (self.gestures.back_mut(), gesture) {
            (Some(last @ Gesture::Point(..)), gesture @ Gesture::Point(..)) => *last = gesture,
            (Some(Gesture::Wheel(lines)), Gesture::Wheel(more))
            | (Some(Gesture::Drag(lines)), Gesture::Drag(more)) => {
                *lines = lines.saturating_add(more)
            }
            _ if is_full => {}
            (_, gesture) => self.gestures.push_back(gesture),
        }
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.held.iter().any(|&(_, role)| role == Role::FastForward)
    }

    /// The buttons for the next tick. Each press, however short, gets a tick of its own on which
    /// its button goes down, so quick typing is neither lost nor reordered.
    pub fn next_buttons(&mut self) -> Buttons {
        let mut buttons = self.held().without(self.waiting.iter().copied().collect());
        if let Some(pressed) = self.waiting.pop_front_if(|next| !self.last_tick.has(*next)) {
            buttons = buttons | pressed;
        }
        self.last_tick = buttons;
        buttons
    }

    /// The gesture for the next tick.
    pub fn next_gesture(&mut self) -> Option<Gesture> {
        let gesture = if self.resting { None } else { self.gestures.pop_front() };
        self.resting = !matches!(gesture, None | Some(Gesture::Point(..)));
        gesture
    }

    fn held(&self) -> Buttons {
        let button =
            |&(_, role): &(_, Role)| if let Role::Button(b) = role { Some(b) } else { None };
        self.held.iter().filter_map(button).collect()
    }
}

#[cfg(test)]
mod tests {
    use Button::{Confirm, Down, Right, Up};

    use super::*;

    fn tap(controls: &mut Controls, key: &str, button: Button) {
        controls.press(key, Role::Button(button));
        controls.release(key);
    }

    #[track_caller]
    fn check(controls: &mut Controls, ticks: &[&[Button]]) {
        let found: Vec<Vec<Button>> =
            ticks.iter().map(|_| controls.next_buttons().iter().collect()).collect();
        assert_eq!(found, ticks);
    }

    #[test]
    fn a_tap_between_two_ticks_counts_for_one_tick() {
        let mut controls = Controls::default();
        tap(&mut controls, "KeyZ", Confirm);
        check(&mut controls, &[&[Confirm], &[], &[]]);
    }

    #[test]
    fn quick_taps_stay_apart_and_in_order() {
        let mut controls = Controls::default();
        tap(&mut controls, "KeyS", Down);
        tap(&mut controls, "KeyS", Down);
        controls.press("KeyZ", Role::Button(Confirm));
        check(&mut controls, &[&[Down], &[], &[Down], &[Confirm], &[Confirm]]);
    }

    #[test]
    fn a_button_is_down_until_all_its_keys_are_up() {
        let mut controls = Controls::default();
        controls.press("KeyW", Role::Button(Up));
        check(&mut controls, &[&[Up]]);
        controls.press("ArrowUp", Role::Button(Up));
        controls.release("KeyW");
        check(&mut controls, &[&[Up], &[Up]]);
        controls.release("ArrowUp");
        check(&mut controls, &[&[]]);
    }

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let mut controls = Controls::default();
        for (lean, held) in [(0.5, false), (0.6, true), (0.5, true), (0.6, true), (0.3, false)] {
            controls.set_stick((lean, 0.2));
            check(&mut controls, &[if held { &[Right] } else { &[] }]);
        }
    }
}
