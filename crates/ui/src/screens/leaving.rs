//! Leaving the game for the title screen, with or without suspending it.

use super::{Confirm, slots};
use crate::{Context, Model, Next, Row, Screen};

/// Asks whether to suspend the game. It can be opened over anything, and so pauses the game too.
pub fn ask_to_suspend(cx: &Context) -> Confirm {
    Confirm::new(cx.look.word("slots.really_suspend"), suspend)
}

/// Suspends the game and goes back to the title, or says why that could not be done.
pub fn suspend(cx: &mut Context) -> Next {
    if let Err(cause) = cx.suspend() {
        return slots::failure(&cause, cx);
    }
    cx.narrate(cx.look.word("slots.suspended_now"));
    cx.set_playing_aside();
    cx.back_to_title()
}

#[derive(Clone, Copy)]
pub enum Way {
    Unsaved,
    Staying,
    Suspended,
}

/// The menu's Quit. It opens on No.
pub struct Quitting;

impl Screen for Quitting {
    type Choice = Way;

    fn model(&self, cx: &Context) -> Model<Way> {
        let ways = [
            ("common.yes", Way::Unsaved),
            ("common.no", Way::Staying),
            ("slots.suspend_first", Way::Suspended),
        ];
        let rows = ways.map(|(label, way)| Row::new(cx.look.word(label), way));
        Model::new(cx.look.word("menu.really_quit"), rows)
    }

    fn first_focus(&self, _: &Model<Way>, _: &Context) -> Option<usize> {
        Some(1)
    }

    fn choose(&mut self, way: Way, cx: &mut Context) -> Next {
        match way {
            Way::Unsaved => cx.back_to_title(),
            Way::Staying => Next::Close,
            Way::Suspended => suspend(cx),
        }
    }
}
