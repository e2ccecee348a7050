//! What a shell tells a [`Play`] of its keyboard, pads, mouse and touch screen.

use yusha_data::Button;

use super::Play;
use crate::controls::{Gesture, MouseButton, Role, TouchPhase, names};

/// What tells the mouse from any finger.
const MOUSE: u64 = u64::MAX;

/// What a key is held as. Of two Shift keys that are down, Windows tells only of the last to come up.
fn holder(code: &str) -> &str {
    if code == "ShiftRight" { "ShiftLeft" } else { code }
}

impl Play {
    /// A key goes down. `code` is its place, as `KeyboardEvent.code` names it, and `label` is what
    /// it types. Leave out repeats. Gives whether the game has a use for it.
    pub fn key_down(&mut self, code: &str, label: &str) -> bool {
        if self.debug_key(code) {
            return true;
        }
        let Some(name) = names::plain_name(code) else { return false };
        // Keys go by place, so that WASD is a cross on any layout. A letter whose place means
        // nothing goes by its label, so that Z also works where it is not next to X.
        let by_label = format!("Key{}", label.to_ascii_uppercase());
        let is_bound = self.cx.preferences().bindings.role_of(name).is_some();
        self.press(holder(code), if is_bound || self.is_listening() { name } else { &by_label })
    }

    /// A key comes up.
    pub fn key_up(&mut self, code: &str) {
        self.controls.release(holder(code));
    }

    /// The buttons that are down on any pad, a bit each in the order of the W3C's standard gamepad,
    /// and the left stick, with right and down from 0 to 1. A pad that is unplugged just drops out.
    pub fn set_pads(&mut self, buttons: u16, stick: (f32, f32)) {
        for name in self.controls.set_pad(buttons) {
            self.press(name, name);
        }
        self.controls.set_stick(stick);
    }

    /// The buttons that fingers hold on a pad that the shell draws. They are labelled, and so
    /// mean what they say whatever has been bound.
    pub fn set_screen_pad(&mut self, is_held: impl Fn(Button) -> bool) {
        for (word, button) in Button::WORDS {
            let holder = format!("screen {word}");
            match is_held(button) {
                true => self.controls.press(&holder, Role::Button(button)),
                false => self.controls.release(&holder),
            }
        }
    }

    /// The mouse is on this pixel of the canvas, which may be beyond its edge.
    pub fn mouse_moved(&mut self, x: i32, y: i32) {
        self.controls.steer(MOUSE, TouchPhase::Moved, (x, y));
        self.controls.move_mouse(x, y);
    }

    /// A button of the mouse goes down.
    pub fn mouse_pressed(&mut self, button: MouseButton) {
        match self.controls.pointer.at {
            Some(at) if button == MouseButton::Primary && self.is_steered() => self.grip(MOUSE, at),
            _ => self.controls.click(button),
        }
    }

    /// The mouse's primary button comes up.
    pub fn mouse_released(&mut self) {
        if let Some(at) = self.controls.pointer.at {
            self.controls.steer(MOUSE, TouchPhase::Ended, at);
        }
    }

    /// The wheel has turned so many notches toward the player.
    pub fn wheel(&mut self, lines: f32) {
        self.controls.turn_wheel(lines);
    }

    /// A finger does something on a pixel of the canvas. `id` tells it from the others.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, x: i32, y: i32) {
        if phase == TouchPhase::Began && self.is_steered() {
            self.grip(id, (x, y));
        } else if !self.controls.steer(id, phase, (x, y)) {
            self.controls.touch(id, phase, (x, y), self.cx.look.line * self.cx.look.scale);
        }
    }

    /// For when the window loses focus, and so will not hear the keys go up.
    pub fn release_all(&mut self) {
        self.controls.release_all();
        // A game that runs against the clock must not be lost while the player is away.
        if self.is_steered() {
            self.controls.tap(Button::Cancel);
        }
    }

    /// Whether a mini-game that takes held buttons is running.
    fn is_steered(&self) -> bool {
        self.stack.len() == 1 && self.world().minigame().is_some_and(|bout| bout.takes_ticks())
    }

    fn grip(&mut self, id: u64, at: (i32, i32)) {
        let held = self.stack.top().and_then(|top| top.manner.grip);
        self.controls.grip(id, at, self.cx.look.line * self.cx.look.scale, held);
    }

    pub(super) fn is_listening(&self) -> bool {
        self.stack.top().is_some_and(|top| top.manner.listens)
    }

    /// `holder` is what will be let go, and `name` is what has been bound.
    fn press(&mut self, holder: &str, name: &str) -> bool {
        if self.is_listening() {
            self.controls.make(Gesture::Control(name.to_owned()));
            return true;
        }
        let Some(role) = self.cx.preferences().bindings.role_of(name) else { return false };
        self.controls.pointer.is_in_use = false;
        self.cx.input.is_on_pad = names::is_pad(name);
        self.controls.press(holder, role);
        true
    }
}
