//! Turns key presses, which come at any time, into the buttons that are down on each tick.

use std::collections::VecDeque;

use winit::keyboard::{Key, KeyCode};
use yusha_data::Button;
use yusha_rules::Buttons;

/// Presses that may wait for their tick. More than this were typed during a stall.
const MOST_WAITING: usize = 8;

/// The button of a key. Keys go by place, so WASD is a cross on any layout; a letter whose place
/// means nothing goes by its label, so that Z also works where it is not next to X.
pub(crate) fn button(place: KeyCode, label: &Key) -> Option<Button> {
    use KeyCode::*;
    Some(match (place, label.to_text()) {
        (ArrowUp | KeyW | Numpad8, _) => Button::Up,
        (ArrowDown | KeyS | Numpad2, _) => Button::Down,
        (ArrowLeft | KeyA | Numpad4, _) => Button::Left,
        (ArrowRight | KeyD | Numpad6, _) => Button::Right,
        (KeyZ | Enter | NumpadEnter | Space, _) => Button::Confirm,
        (KeyX | Escape | Backspace | Numpad0, _) => Button::Cancel,
        (ShiftLeft | ShiftRight, _) => Button::Dash,
        (KeyQ | PageUp, _) => Button::PageUp,
        (KeyE | PageDown, _) => Button::PageDown,
        (_, Some("z" | "Z")) => Button::Confirm,
        (_, Some("x" | "X")) => Button::Cancel,
        _ => return None,
    })
}

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<(KeyCode, Button)>,
    /// Presses that no tick has seen yet, in order.
    waiting: VecDeque<Button>,
    last_tick: Buttons,
}

impl Keyboard {
    pub(crate) fn press(&mut self, key: KeyCode, button: Button) {
        if !self.held().has(button) && self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(button);
        }
        self.release(key);
        self.held.push((key, button));
    }

    pub(crate) fn release(&mut self, key: KeyCode) {
        self.held.retain(|&(held, _)| held != key);
    }

    /// For when the window loses focus, and so will not hear the keys go up.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
    }

    /// The buttons for the next tick. Each press, however short, gets a tick of its own on which
    /// its button goes down, so quick typing is neither lost nor reordered.
    pub(crate) fn tick(&mut self) -> Buttons {
        let mut buttons = self.held().without(self.waiting.iter().copied().collect());
        if let Some(pressed) = self.waiting.pop_front_if(|next| !self.last_tick.has(*next)) {
            buttons = buttons | pressed;
        }
        self.last_tick = buttons;
        buttons
    }

    fn held(&self) -> Buttons {
        self.held.iter().map(|&(_, button)| button).collect()
    }
}

#[cfg(test)]
mod tests {
    use Button::{Confirm, Down, Up};

    use super::*;

    fn tap(keyboard: &mut Keyboard, key: KeyCode, button: Button) {
        keyboard.press(key, button);
        keyboard.release(key);
    }

    #[track_caller]
    fn check(keyboard: &mut Keyboard, ticks: &[&[Button]]) {
        let found: Vec<Vec<Button>> =
            ticks.iter().map(|_| keyboard.tick().iter().collect()).collect();
        assert_eq!(found, ticks);
    }

    #[test]
    fn a_tap_between_two_ticks_counts_for_one_tick() {
        let mut keyboard = Keyboard::default();
        tap(&mut keyboard, KeyCode::KeyZ, Confirm);
        check(&mut keyboard, &[&[Confirm], &[], &[]]);
    }

    #[test]
    fn quick_taps_stay_apart_and_in_order() {
        let mut keyboard = Keyboard::default();
        tap(&mut keyboard, KeyCode::KeyS, Down);
        tap(&mut keyboard, KeyCode::KeyS, Down);
        keyboard.press(KeyCode::KeyZ, Confirm);
        check(&mut keyboard, &[&[Down], &[], &[Down], &[Confirm], &[Confirm]]);
    }

    #[test]
    fn a_button_is_down_until_all_its_keys_are_up() {
        let mut keyboard = Keyboard::default();
        keyboard.press(KeyCode::KeyW, Up);
        check(&mut keyboard, &[&[Up]]);
        keyboard.press(KeyCode::ArrowUp, Up);
        keyboard.release(KeyCode::KeyW);
        check(&mut keyboard, &[&[Up], &[Up]]);
        keyboard.release(KeyCode::ArrowUp);
        check(&mut keyboard, &[&[]]);
    }

    #[test]
    fn losing_focus_releases_everything() {
        let mut keyboard = Keyboard::default();
        keyboard.press(KeyCode::KeyW, Up);
        keyboard.press(KeyCode::KeyZ, Confirm);
        check(&mut keyboard, &[&[Up], &[Up, Confirm]]);
        keyboard.release_all();
        check(&mut keyboard, &[&[]]);
    }

    #[test]
    fn keys_go_by_place_first_and_then_by_label() {
        let z = Key::Character("z".into());
        assert_eq!(button(KeyCode::KeyW, &z), Some(Up), "AZERTY");
        assert_eq!(button(KeyCode::KeyY, &z), Some(Confirm), "QWERTZ");
        assert_eq!(button(KeyCode::KeyY, &Key::Character("y".into())), None);
    }
}
