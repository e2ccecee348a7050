//! The screens, a file each, and which of them each of the world's prompts gets.

mod chart;
mod controls;
mod credits;
mod dialog;
mod endings;
mod explore;
pub(crate) mod leaving;
mod lineup;
mod log;
mod menu;
mod message;
mod name;
pub(crate) mod panes;
pub(crate) mod party;
mod profile;
mod question;
mod roster;
mod settings;
mod sheet;
mod slots;
mod title;
mod town;

use yusha_rules::Prompt;

use crate::battle::Winnings;
use crate::{Context, Next};
pub use dialog::{Amount, Confirm, Dial, Notice};
pub use explore::Explore;
pub use log::{Backlog, Log};
pub use menu::Menu;
pub use settings::Settings;
pub use sheet::Sheet;
pub use slots::Slots;
pub use title::Title;

/// The screen to open when none is open. [`Next::Stay`] leaves the bare map.
pub fn for_world(cx: &mut Context) -> Next {
    let events = cx.take_party_events();
    if !events.is_empty()
        && let Some(levels) = Winnings::of_script(events, cx)
    {
        return Next::open(levels);
    } else if cx.is_in_battle() {
        return Next::open(crate::battle::Encounter::new(cx));
    } else if let Some(bout) = cx.world().minigame() {
        return crate::minigames::open(bout, cx);
    }
    for_prompt(cx)
}

/// The screen for what the world waits for, a battle apart.
pub fn for_prompt(cx: &Context) -> Next {
    match cx.world().prompt() {
        Prompt::Field | Prompt::Busy | Prompt::Buttons | Prompt::Battle(_) => Next::Stay,
        Prompt::Minigame(_) => Next::Stay,
        Prompt::Asking(asking) => Next::open(message::Message::new(asking, cx)),
        Prompt::Visit(&visit) => town::open(visit),
        Prompt::Ending(ending) => Next::open(endings::Ending::new(ending, cx)),
        Prompt::GameOver { .. } => Next::open(endings::GameOver::new(cx)),
        Prompt::Fault(fault) => Next::open(endings::Fault(fault.clone())),
    }
}
