//! The mouse and fingers: tells taps from drags, and gathers a wheel's fractions into lines.

use yusha_data::Button;

use super::stick::Stick;
use super::{Controls, Gesture};

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    /// Chooses, and walks.
    Primary,
    /// Goes back, and opens the menu.
    Secondary,
}

/// What a finger does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    Began,
    Moved,
    Ended,
    /// The system has taken the touch for itself.
    Cancelled,
}

/// Where the player is pointing.
#[derive(Default)]
pub struct Pointer {
    /// The pixel of the canvas that the mouse is on.
    pub at: Option<(i32, i32)>,
    /// Whether the player last clicked or tapped, and did not press a key or a pad button.
    pub is_in_use: bool,
    /// The part of a line that the wheel has turned.
    turned: f32,
    finger: Option<Finger>,
    pub stick: Option<Stick>,
    /// The one that holds confirm while another works the stick.
    pub(super) second_finger: Option<u64>,
}

struct Finger {
    id: u64,
    /// Where it came down, or last pulled a list by a line.
    anchor: (i32, i32),
    is_tap: bool,
}

impl Pointer {
    pub(super) fn release(&mut self) {
        (self.finger, self.stick, self.second_finger) = (None, None, None);
    }
}

impl Controls {
    pub fn move_mouse(&mut self, x: i32, y: i32) {
        if self.pointer.at.replace((x, y)) != Some((x, y)) {
            self.make(Gesture::Point(x, y));
        }
    }

    pub fn click(&mut self, button: MouseButton) {
        self.pointer.is_in_use = true;
        match (button, self.pointer.at) {
            (MouseButton::Primary, Some((x, y))) => self.make(Gesture::Click(x, y)),
            (MouseButton::Primary, None) => {}
            (MouseButton::Secondary, _) => self.make(Gesture::Aside),
        }
    }

    pub fn turn_wheel(&mut self, lines: f32) {
        let turned = self.pointer.turned + if lines.is_finite() { lines } else { 0.0 };
        self.pointer.turned = turned.fract();
        if turned.abs() >= 1.0 {
            self.make(Gesture::Wheel(turned as i32));
        }
    }

    /// `line` is the height of a row of a list, on the canvas. A second finger is cancel.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, (x, y): (i32, i32), line: i32) {
        self.pointer.is_in_use = true;
        match (phase, &mut self.pointer.finger) {
            (TouchPhase::Began, Some(first)) if first.id != id => {
                first.is_tap = false;
                self.tap(Button::Cancel);
            }
            (TouchPhase::Began, finger) => {
                *finger = Some(Finger { id, anchor: (x, y), is_tap: true })
            }
            (_, None) => {}
            (_, Some(finger)) if finger.id != id => {}
            (TouchPhase::Moved, Some(finger)) => {
                let lines = finger.anchor.1.saturating_sub(y) / line;
                finger.is_tap &= lines == 0 && finger.anchor.0.abs_diff(x) < line as u32;
                finger.anchor.1 -= lines * line;
                if lines != 0 {
                    self.make(Gesture::Drag(lines));
                }
            }
            (TouchPhase::Ended | TouchPhase::Cancelled, finger) => {
                let tap =
                    finger.take().filter(|finger| finger.is_tap && phase == TouchPhase::Ended);
                if let Some(Finger { anchor: (x, y), .. }) = tap {
                    self.make(Gesture::Tap(x, y));
                }
            }
        }
    }
}
