//! A stick that appears under a finger or the mouse, to play the mini-games that want held buttons.

use yusha_data::Button;

use super::{Controls, Gesture, Role, TouchPhase};

/// What holds the button that goes with the stick, and the one that a second finger presses.
const GRIP: &str = "stick grip";
const SECOND_FINGER: &str = "second finger";

/// A pointer that is down, and the point that it leans away from.
pub struct Stick {
    id: u64,
    pub centre: (i32, i32),
    pub at: (i32, i32),
    /// How far it can lean. Past that the centre is dragged along, so turning back is quick.
    pub reach: i32,
    pub is_tap: bool,
}

impl Stick {
    /// Follows the pointer, and gives each arrow with whether it is now held.
    fn lean(&mut self, at: (i32, i32)) -> [(Button, bool); 4] {
        let (x, y) = (at.0.saturating_sub(self.centre.0), at.1.saturating_sub(self.centre.1));
        // Shortening both ways alike keeps a long stroke that sags a little from holding down.
        let share = (self.reach as f32 / (x as f32).hypot(y as f32)).min(1.0);
        let [x, y] = [x, y].map(|lean| (lean as f32 * share).round() as i32);
        (self.at, self.centre) = (at, (at.0.saturating_sub(x), at.1.saturating_sub(y)));
        let least = self.reach / 2;
        self.is_tap &= x.abs().max(y.abs()) <= least;
        [(Button::Left, -x), (Button::Right, x), (Button::Up, -y), (Button::Down, y)]
            .map(|(arrow, lean)| (arrow, lean > least))
    }
}

impl Controls {
    /// A pointer comes down on such a game. `grip` is held for as long as the stick is.
    pub fn grip(&mut self, id: u64, at: (i32, i32), reach: i32, grip: Option<Button>) {
        self.pointer.is_in_use = true;
        if self.pointer.stick.as_ref().is_some_and(|stick| stick.id != id) {
            self.pointer.second_finger = Some(id);
            return self.press(SECOND_FINGER, Role::Button(Button::Confirm));
        }
        self.pointer.stick = Some(Stick { id, centre: at, at, reach, is_tap: true });
        if let Some(button) = grip {
            self.press(GRIP, Role::Button(button));
        }
    }

    /// Takes what a pointer does next, and gives whether it was one that came down in that way.
    pub fn steer(&mut self, id: u64, phase: TouchPhase, at: (i32, i32)) -> bool {
        let is_down = matches!(phase, TouchPhase::Began | TouchPhase::Moved);
        if self.pointer.second_finger == Some(id) {
            if !is_down {
                self.pointer.second_finger = None;
                self.release(SECOND_FINGER);
            }
            return true;
        }
        let Some(mut stick) = self.pointer.stick.take_if(|stick| stick.id == id) else {
            return false;
        };
        for (arrow, is_held) in stick.lean(at) {
            let holder = format!("stick {}", arrow.word());
            match is_held && is_down {
                true => self.press(&holder, Role::Button(arrow)),
                false => self.release(&holder),
            }
        }
        if is_down {
            self.pointer.stick = Some(stick);
        } else {
            self.release(GRIP);
            if stick.is_tap && phase == TouchPhase::Ended {
                self.make(Gesture::Tap(at.0, at.1));
            }
        }
        true
    }
}
