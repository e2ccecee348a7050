//! Choosing who is to wear a piece of gear, from the bag or straight off the shop's counter.

use yusha_data::Id;
use yusha_data::party::Item;
use yusha_rules::Command;
use yusha_rules::party::{MemberId, Reason};

use super::equipment::{announce_change, equipping};
use super::item_row;
use crate::screens::panes::Panes;
use crate::screens::{lineup, profile, roster};
use crate::{Context, GAP, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// The party, each with what the gear would do for them.
pub struct Wearer {
    item: Id<Item>,
    /// Whether it came up unasked, after a purchase, and so opens on a row that declines.
    is_offer: bool,
}

impl Wearer {
    pub fn from_bag(item: Id<Item>) -> Self {
        Self { item, is_offer: false }
    }

    pub fn after_buying(item: Id<Item>) -> Self {
        Self { item, is_offer: true }
    }

    /// Whether any hero could wear an item.
    pub fn is_wanted(item: Id<Item>, cx: &Context) -> bool {
        cx.world().party().order().iter().any(|&member| Self::command(item, member, cx).is_some())
    }

    fn command(item: Id<Item>, member: MemberId, cx: &Context) -> Option<Command> {
        let slot = cx.world().party().member(member).body().slot_for(cx.game(), item)?;
        Some(equipping(member, slot, Some(item)))
    }
}

impl Screen for Wearer {
    type Choice = Option<MemberId>;
    const MANNER: Manner = Manner { unrolls: false, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<Self::Choice> {
        let (look, game) = (&cx.look, cx.game());
        let heroes = cx.world().party().marching().map(|(id, member)| {
            let refusal = match Self::command(self.item, id, cx) {
                Some(command) => cx.refusal(&command),
                None => Some(cx.reason(Reason::CannotWear.into())),
            };
            let slot = member.body().slot_for(game, self.item);
            let old =
                slot.and_then(|slot| member.body().gear(slot)).map(|old| &game.items[old].name);
            let help = old.map(|old| look.phrase("equipment.replaces", &[("item", old)]));
            Row::new(member.name(game), Some(id))
                .detail(lineup::fit_in_words(member, self.item, look).unwrap_or_default())
                .help(help.unwrap_or_else(|| item_row(self.item, (), look).help))
                .refused(refusal)
        });
        let decline = self.is_offer.then(|| {
            Row::new(look.word("equipment.not_now"), None)
                .icon(look.icon("bag"))
                .help(look.word("equipment.stays_in_bag"))
        });
        let title = look.phrase("equipment.who", &[("item", &game.items[self.item].name)]);
        Model::new(title, decline.into_iter().chain(heroes))
    }

    fn first_focus(&self, model: &Model<Self::Choice>, _: &Context) -> Option<usize> {
        model.rows.iter().position(|row| row.refusal.is_none()).or(Some(0))
    }

    fn layout(&self, _: &Model<Self::Choice>, cx: &Context) -> Layout {
        Panes::new(&cx.look).layout_for_figures(&cx.look)
    }

    fn draw(&self, page: &Page<Self::Choice>, pen: &mut Pen, cx: &Context) {
        let (game, party, panes) = (cx.game(), cx.world().party(), Panes::new(&cx.look));
        panes.draw_head(page.model, pen);
        pen.window(panes.list);
        pen.rows_with(page, |pen, row, line| {
            let Some(member) = row.choice.map(|id| party.member(id)) else {
                return pen.row(row, line);
            };
            let (figure, rest) = line.split_left(roster::FIGURE);
            roster::draw_figure(member, Some(row.refusal.is_none()), figure, pen);
            let (name, fit) = rest.split_left(GAP).1.split_left(rest.w * 2 / 5);
            pen.row(row, name);
            lineup::draw_fit(member, self.item, fit.centered(fit.w, pen.look.line), pen);
        });
        panes.draw_help(page, pen, cx);
        let Some(side) = panes.side.map(|side| pen.window(side)) else { return };
        match page.focused().and_then(|row| row.choice).map(|id| party.member(id)) {
            Some(member) => {
                let slot = member.body().slot_for(game, self.item);
                let after = slot.map(|slot| member.body().wearing(game, slot, Some(self.item)));
                profile::draw_with_stats(member, after.as_ref(), side, pen);
            }
            None => lineup::draw_health(yusha_data::party::Gauge::Hp, side, pen, cx),
        }
    }

    fn choose(&mut self, member: Self::Choice, cx: &mut Context) -> Next {
        let Some((id, command)) =
            member.and_then(|id| Some((id, Self::command(self.item, id, cx)?)))
        else {
            return Next::Close;
        };
        let before = cx.world().party().member(id).body().clone();
        if cx.apply(command).is_ok() {
            announce_change(&before, id, cx);
        }
        if self.is_offer && cx.world().party().count(self.item) > 0 {
            Next::Stay
        } else {
            Next::Close
        }
    }
}
