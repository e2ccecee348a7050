//! Steering in first person: forward, back, turning and side-steps.

use yusha_data::{Button, Dir};

use super::{HERO, Steering};
use crate::state::{Cx, State};

/// The ticks that a quarter turn takes.
pub const TURN_TICKS: u16 = 14;

/// The shoulder buttons step aside.
const SIDES: [(Button, Dir); 2] = [(Button::PageUp, Dir::Left), (Button::PageDown, Dir::Right)];

impl Steering {
    /// Keeps a side-step that was asked for in the middle of a move.
    pub(super) fn note_side_step(&mut self) {
        self.aside = SIDES
            .into_iter()
            .find(|&(button, _)| self.pressed.has(button))
            .map(|(_, side)| side)
            .or(self.aside);
    }
}

impl State {
    /// Makes the move that the buttons ask for. Gives whether they ask for any.
    pub(super) fn steer_in_first_person(&mut self, cx: &mut Cx) -> bool {
        let facing = self.field.hero().facing;
        let facing = facing.parts().map_or(facing, |(_, upright)| upright);
        let toward = |arrow| match arrow {
            Dir::Left => facing.turned_left(),
            Dir::Right => facing.turned_right(),
            Dir::Down => facing.opposite(),
            _ => facing,
        };
        let steering = &mut self.field.steering;
        let (held, tapped_aside) = (steering.held, steering.aside.take());
        let side = tapped_aside
            .or(SIDES.into_iter().find(|&(button, _)| held.has(button)).map(|(_, side)| side));
        if tapped_aside.is_some() {
            steering.pushing = None;
        }
        // With forward held, one push to the side makes one turn, and then the walk goes on.
        let walks = held.directions().find(|arrow| matches!(arrow, Dir::Up | Dir::Down));
        let arrow = steering.tapped.take().or(walks).or(held.directions().next());
        let Some(arrow) = side.or(arrow) else { return false };
        self.field.errand = None;
        if side.is_none() && matches!(arrow, Dir::Left | Dir::Right) {
            self.field.walkers[HERO].turn(toward(arrow));
            self.field.walkers[HERO].set_out((0, 0), TURN_TICKS, false);
            self.field.steering.pushing = None;
        } else {
            self.walk(cx, toward(arrow));
            self.field.walkers[HERO].facing = facing;
        }
        true
    }
}
