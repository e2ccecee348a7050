//! What a hero wears, and changing it with a preview of their stats.

use yusha_data::Id;
use yusha_data::party::{GearSlot, Item};
use yusha_gfx::Rect;
use yusha_rules::Command;
use yusha_rules::party::{Body, MemberId, PartyCommand, Reason};

use super::{Subject, item_row};
use crate::screens::panes::Panes;
use crate::screens::profile;
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// The command to wear an item in a slot, or to empty the slot.
pub fn equipping(member: MemberId, slot: Id<GearSlot>, item: Option<Id<Item>>) -> Command {
    Command::Party(PartyCommand::Equip { member, slot, item })
}

/// Draws a slot's name and then what is in it, which is a row with no label if it is empty.
pub fn draw_slot<C>(name: &str, worn: &Row<C>, line: Rect, pen: &mut Pen) {
    let look = pen.look;
    let widest = look.game.slots.iter().map(|(_, slot)| look.width(&slot.name)).max();
    // In a narrow place, what is worn says enough.
    if line.w < 11 * look.font().height() && !worn.label.is_empty() {
        return pen.row(worn, line);
    }
    let (caption, rest) = line.split_left(widest.unwrap_or(0).min(line.w / 2));
    pen.left(name, caption, look.palette.grey);
    let rest = rest.split_left(2 * GAP).1;
    match worn.label.is_empty() {
        true => pen.left("---", rest, pen.disabled()),
        false => pen.row(worn, rest),
    }
}

fn panes(look: &Look) -> Panes {
    Panes::with_list(look, 62)
}

/// A row of the equipment page.
#[derive(Clone, Copy)]
pub enum Change {
    Slot(Id<GearSlot>),
    Best,
    RemoveAll,
}

/// One hero's slots.
pub struct Equipment(pub Subject);

impl Equipment {
    /// The next change that "best gear" or "remove all" would make.
    fn next_step(&self, change: Change, cx: &Context) -> Option<Command> {
        let (game, member) = (cx.game(), self.0.id(cx));
        let step = |slot| match change {
            Change::Best => cx.world().party().best_gear(game, member, slot).map(Some),
            _ => Some(None),
        };
        let steps = game.slots.ids().filter_map(|slot| Some(equipping(member, slot, step(slot)?)));
        steps.into_iter().find(|command| cx.world().check(command).is_ok())
    }
}

impl Screen for Equipment {
    type Choice = Change;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Change> {
        let (look, game, body) = (&cx.look, cx.game(), self.0.member(cx).body());
        let slots = game.slots.iter().map(|(id, slot)| {
            let locked = body.is_locked(game, id).then(|| cx.reason(Reason::Locked.into()));
            let row = Row::new(&slot.name, Change::Slot(id)).refused(locked);
            match body.gear(id).map(|item| item_row(item, (), look)) {
                Some(item) => row.value(item.label).icon(item.icon).help(item.help),
                None => row.value(look.word("equipment.empty")),
            }
        });
        let wholesale = [
            (Change::Best, "equipment.best", "equipment.best_help", "equipment.no_better"),
            (Change::RemoveAll, "equipment.remove_all", "equipment.remove_help", "equipment.bare"),
        ];
        let wholesale = wholesale.map(|(change, label, help, pointless)| {
            let refusal = self.next_step(change, cx).is_none().then(|| look.word(pointless));
            Row::new(look.word(label), change).help(look.word(help)).refused(refusal)
        });
        let model = Model::new(look.word("menu.equipment"), slots.chain(wholesale));
        self.0.with_tabs(model, cx).lines([profile::stats_in_words(body, look)])
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.0.is_gone(cx)
    }

    fn layout(&self, _: &Model<Change>, cx: &Context) -> Layout {
        panes(&cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Change>, pen: &mut Pen, cx: &Context) {
        let (panes, member) = (panes(&cx.look), self.0.member(cx));
        panes.draw_head(page.model, pen);
        pen.window(panes.list);
        pen.rows_with(page, |pen, row, line| match row.choice {
            Change::Slot(slot) => {
                let name = member.body().gear(slot).map_or("", |_| &row.value);
                let worn = Row::new(name, ()).icon(row.icon).refused(row.refusal.clone());
                draw_slot(&row.label, &worn, line, pen);
            }
            Change::Best => {
                pen.divider(line);
                pen.row(row, line);
            }
            Change::RemoveAll => pen.row(row, line),
        });
        panes.draw_help(page, pen, cx);
        if let Some(side) = panes.side {
            profile::draw_with_stats(member, None, pen.window(side), pen);
        }
    }

    fn choose(&mut self, change: Change, cx: &mut Context) -> Next {
        if let Change::Slot(slot) = change {
            return Next::open(Candidates { subject: self.0, slot });
        }
        let before = self.0.member(cx).body().clone();
        // Each step adds to the hero's stats or empties a slot, so they come to an end.
        while self.next_step(change, cx).is_some_and(|step| cx.apply(step).is_ok()) {}
        announce_change(&before, self.0.id(cx), cx);
        Next::Stay
    }

    fn turn_to(&mut self, tab: usize, _: &mut Context) {
        self.0 = Subject(tab);
    }
}

/// Makes the sound of gear going on, and tells what it has done to a hero's stats.
pub fn announce_change(before: &Body, member: MemberId, cx: &mut Context) {
    let member = cx.world().party().member(member);
    let changes = profile::changes_in_words(before, member.body(), &cx.look);
    let hero = member.name(cx.game());
    cx.announce(cx.look.phrase("equipment.changed", &[("hero", &hero), ("changes", &changes)]));
    cx.sound("equip");
}

/// What the bag has for one slot.
struct Candidates {
    subject: Subject,
    slot: Id<GearSlot>,
}

impl Candidates {
    fn preview(&self, item: Option<Id<Item>>, cx: &Context) -> Body {
        self.subject.member(cx).body().wearing(cx.game(), self.slot, item)
    }
}

impl Screen for Candidates {
    type Choice = Option<Id<Item>>;
    const MANNER: Manner = Manner { unrolls: false, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<Self::Choice> {
        let (look, game, party) = (&cx.look, cx.game(), cx.world().party());
        let (id, member) = (self.subject.id(cx), self.subject.member(cx));
        let held = party
            .gear_for(game, id, self.slot)
            .map(|item| item_row(item, Some(item), look).value(look.count(party.count(item))));
        let removal = member.body().gear(self.slot).map(|worn| {
            let help = look.phrase("equipment.take_off_help", &[("item", &game.items[worn].name)]);
            Row::new(look.word("equipment.take_off"), None).icon(look.icon("bag")).help(help)
        });
        let rows = held.chain(removal).map(|row| {
            let after = self.preview(row.choice, cx);
            let refusal = cx.refusal(&equipping(id, self.slot, row.choice));
            row.detail(profile::changes_in_words(member.body(), &after, look)).refused(refusal)
        });
        let slot = &game.slots[self.slot].name;
        let title = look.phrase("equipment.slot", &[("hero", &member.name(game)), ("slot", slot)]);
        let model = Model::new(title, rows);
        let none = model.rows.is_empty().then(|| look.word("equipment.none"));
        model.lines(none)
    }

    fn layout(&self, _: &Model<Self::Choice>, cx: &Context) -> Layout {
        panes(&cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Self::Choice>, pen: &mut Pen, cx: &Context) {
        let (look, panes, member) = (&cx.look, panes(&cx.look), self.subject.member(cx));
        let side = panes.draw(page, pen, cx);
        let after = page.focused().map(|row| self.preview(row.choice, cx));
        let Some(side) = side else {
            if let Some(row) = page.focused() {
                panes.say(&row.detail, pen);
            }
            return;
        };
        profile::draw_with_stats(member, after.as_ref(), side, pen);
        if let Some(worn) = member.body().gear(self.slot).map(|item| item_row(item, (), look)) {
            let line = look.inside(panes.head);
            let room = line.w - look.width(&page.model.title) - 2 * GAP;
            let width = (look.row_width(&worn) - crate::POINTER).min(room);
            pen.row(&worn, line.split_right(width).0);
        }
    }

    fn choose(&mut self, item: Self::Choice, cx: &mut Context) -> Next {
        let (id, before) = (self.subject.id(cx), self.subject.member(cx).body().clone());
        if cx.apply(equipping(id, self.slot, item)).is_ok() {
            announce_change(&before, id, cx);
        }
        Next::Close
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        Next::Close
    }
}
