//! Reads every pad that is plugged in, as one.

use gilrs::{Axis, Button, Gilrs, GilrsBuilder};

/// In the order of the W3C's standard gamepad.
const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];

pub(crate) struct Pads {
    /// Absent on a system that cannot list its pads, where the game plays on without them.
    gilrs: Option<Gilrs>,
    /// The layouts of all known pads take most of a megabyte, so they wait until there is one.
    knows_layouts: bool,
}

impl Pads {
    pub(crate) fn open() -> Self {
        Self::build(false)
    }

    fn build(knows_layouts: bool) -> Self {
        let builder = GilrsBuilder::new().with_force_feedback(false);
        Self { gilrs: builder.add_included_mappings(knows_layouts).build().ok(), knows_layouts }
    }

    /// Calls `tell` with the buttons and the stick after each thing that has happened, so that a
    /// press between two frames is not lost. Plugging in and unplugging are among those things.
    pub(crate) fn poll(&mut self, mut tell: impl FnMut(u16, (f32, f32))) {
        let Some(gilrs) = &mut self.gilrs else { return };
        if !self.knows_layouts {
            while gilrs.next_event().is_some() {}
            if gilrs.gamepads().next().is_some() {
                *self = Self::build(true);
            }
            return;
        }
        while gilrs.next_event().is_some() {
            let (mut buttons, mut stick) = (0, (0.0_f32, 0.0_f32));
            for (_, pad) in gilrs.gamepads() {
                for (bit, button) in BUTTONS.into_iter().enumerate() {
                    buttons |= u16::from(pad.is_pressed(button)) << bit;
                }
                let lean = (pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
                if lean.0.hypot(lean.1) > stick.0.hypot(stick.1) {
                    stick = lean;
                }
            }
            tell(buttons, stick);
        }
    }
}
