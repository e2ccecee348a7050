//! The pages of the field menu, and what they share.

mod album;
mod bestiary;
mod equipment;
mod exhibit;
mod items;
mod order;
pub mod report;
mod skills;
mod status;
mod target;
mod wearer;

use yusha_data::party::{Gauge, Stat};
use yusha_data::{Dir, GameData};
use yusha_rules::party::{Member, MemberId, Reason};

use crate::{Context, Look, Model};
pub use album::Album;
pub use bestiary::{Bestiary, panes as bestiary_panes};
pub use equipment::Equipment;
pub use items::{Items, item_row};
pub use order::Order;
pub use skills::{Skills, skill_row};
pub use status::Status;
pub use wearer::Wearer;

/// The hero whom a page is about, by their place in the marching order. Each hero is a tab.
#[derive(Clone, Copy)]
pub struct Subject(pub usize);

impl Subject {
    fn id(self, cx: &Context) -> MemberId {
        cx.world().party().order()[self.0]
    }

    fn member(self, cx: &Context) -> &Member {
        cx.world().party().member(self.id(cx))
    }

    /// Whether a script has taken the hero away.
    fn is_gone(self, cx: &Context) -> bool {
        self.0 >= cx.world().party().order().len()
    }

    fn with_tabs<C>(self, model: Model<C>, cx: &Context) -> Model<C> {
        let party = cx.world().party().marching();
        model.tabs(party.map(|(_, member)| member.name(cx.game()).to_owned()), self.0)
    }
}

/// What the game says of a hero or, if nothing, of their class.
pub fn about<'a>(member: &'a Member, game: &'a GameData) -> &'a str {
    let own = member.description(game);
    if own.is_empty() { &game.classes[member.class()].description } else { own }
}

/// What a gauge is called.
pub fn gauge_name(gauge: Gauge, look: &Look) -> String {
    match gauge {
        Gauge::Hp => look.game.stats[Stat::MAX_HP].short.clone(),
        Gauge::Mp => look.game.stats[Stat::MAX_MP].short.clone(),
        Gauge::Tp => look.word("battle.tp"),
    }
}

/// The reason that a check of the party's gave, in the player's language.
pub fn why_not(check: Result<(), Reason>, cx: &Context) -> Option<String> {
    check.err().map(|reason| cx.reason(reason.into()))
}

/// Takes this tick's arrows to move `open` among `pages`, round and round.
fn leaf_through<T: Copy + PartialEq>(pages: &[T], open: &mut T, cx: &mut Context) {
    let at = pages.iter().position(|page| page == open).filter(|_| pages.len() > 1);
    if let Some((at, (dir, _))) = at.zip(cx.input.direction()) {
        let step = if matches!(dir, Dir::Down | Dir::Right) { 1 } else { pages.len() - 1 };
        *open = pages[(at + step) % pages.len()];
        cx.sound("cursor");
    }
}
