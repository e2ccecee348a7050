//! The bag: using, wearing, discarding and sorting what the party carries.

use yusha_data::Id;
use yusha_data::party::{Gauge, Item};
use yusha_gfx::Rect;
use yusha_rules::Command;
use yusha_rules::party::PartyCommand;

use super::target::{self, Means};
use super::{Wearer, why_not};
use crate::screens::panes::Panes;
use crate::screens::{Amount, Confirm, lineup};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// The bag's tabs.
const POCKETS: [&str; 3] = ["items.supplies", "items.gear", "items.key_items"];

fn pocket_of(item: &Item) -> Option<usize> {
    Some(if item.key { 2 } else { usize::from(item.gear.is_some()) }).filter(|_| !item.hidden)
}

/// An item's name, icon and description and, under that, what it adds to stats if it is gear.
pub fn item_row<C>(item: Id<Item>, choice: C, look: &Look) -> Row<C> {
    let (game, item) = (&*look.game, &look.game.items[item]);
    let stats = item.gear.iter().flat_map(|gear| &gear.stats);
    let stats = stats.filter(|&&(stat, _)| !game.stats[stat].hidden);
    let stats = stats.map(|&(stat, by)| look.figure(&game.stats[stat].name, format!("{by:+}")));
    let help = format!("{}\n{}", item.description, look.list(stats));
    Row::new(&item.name, choice).icon(item.icon).help(help.trim())
}

/// The bag, a pocket at a time. Its last row sorts it.
pub struct Items {
    pocket: usize,
}

impl Items {
    /// Opens on the first pocket that has something in it.
    pub fn new(cx: &Context) -> Self {
        let items = cx.world().party().bag().items().iter();
        let pockets = items.filter_map(|&(item, _)| pocket_of(&cx.game().items[item]));
        Self { pocket: pockets.min().unwrap_or(0) }
    }
}

impl Screen for Items {
    type Choice = Option<Id<Item>>;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Self::Choice> {
        let (look, items) = (&cx.look, cx.world().party().bag().items().iter());
        let row = |&(item, count): &(Id<Item>, u32)| {
            let wearers = lineup::wearers_in_words(item, cx).unwrap_or_default();
            item_row(item, Some(item), look).value(look.count(count)).detail(wearers)
        };
        let held =
            items.filter(|&&(item, _)| pocket_of(&cx.game().items[item]) == Some(self.pocket));
        let mut rows: Vec<_> = held.map(row).collect();
        if rows.len() > 1 {
            let sort = Row::new(look.word("items.sort"), None).icon(look.icon("sort"));
            rows.push(sort.help(look.word("items.sort_help")));
        }
        let empty = rows.is_empty().then(|| look.word("items.empty"));
        Model::new(look.word("menu.items"), rows)
            .tabs(POCKETS.map(|pocket| look.word(pocket)), self.pocket)
            .lines(empty)
    }

    fn layout(&self, _: &Model<Self::Choice>, cx: &Context) -> Layout {
        Panes::new(&cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Self::Choice>, pen: &mut Pen, cx: &Context) {
        let Some(side) = Panes::new(&cx.look).draw(page, pen, cx) else { return };
        match page.focused().and_then(|row| row.choice) {
            Some(item) => lineup::draw_for(item, side, pen, cx),
            None => lineup::draw_health(Gauge::Hp, side, pen, cx),
        }
    }

    fn choose(&mut self, item: Self::Choice, cx: &mut Context) -> Next {
        if let Some(item) = item {
            return Next::open(Handling(item));
        }
        if cx.apply(Command::Party(PartyCommand::SortBag)).is_ok() {
            cx.announce(cx.look.word("items.sorted"));
        }
        Next::Stay
    }

    fn turn_to(&mut self, pocket: usize, _: &mut Context) {
        self.pocket = pocket;
    }
}

#[derive(Clone, Copy)]
enum Verb {
    Use,
    Wear,
    Discard,
}

/// What to do with one item, in a small window over the bag.
struct Handling(Id<Item>);

impl Handling {
    fn window(model: &Model<Verb>, look: &Look) -> Rect {
        let list = Panes::new(look).list;
        let width = look.window_width(look.rows_width(&model.rows) + 2 * GAP);
        let height = look.window_height(model.rows.len());
        Rect::new(list.right() - width - 2 * GAP, list.bottom() - height - 2 * GAP, width, height)
    }
}

impl Screen for Handling {
    type Choice = Verb;

    fn model(&self, cx: &Context) -> Model<Verb> {
        let (look, world, item) = (&cx.look, cx.world(), &cx.game().items[self.0]);
        let mut rows = Vec::new();
        if item.gear.is_some() {
            let unfit = !Wearer::is_wanted(self.0, cx);
            let row = Row::new(look.word("items.wear"), Verb::Wear);
            rows.push(row.refused(unfit.then(|| look.word("equipment.nobody"))));
        }
        if item.gear.is_none() || item.action.in_field {
            let check = world.party().check_item(cx.game(), world.surroundings(), self.0);
            rows.push(Row::new(look.word("items.use"), Verb::Use).refused(why_not(check, cx)));
        }
        let refusal = cx.refusal(&discarding(self.0, 1));
        rows.push(Row::new(look.word("items.discard"), Verb::Discard).refused(refusal));
        Model::new(&item.name, rows)
    }

    fn layout(&self, model: &Model<Verb>, cx: &Context) -> Layout {
        Layout::list(&cx.look, cx.look.inside(Self::window(model, &cx.look)))
    }

    fn draw(&self, page: &Page<Verb>, pen: &mut Pen, cx: &Context) {
        pen.window(Self::window(page.model, &cx.look));
        pen.rows(page);
        if page.focused().is_some_and(|row| row.refusal.is_some()) {
            Panes::new(&cx.look).draw_help(page, pen, cx);
        }
    }

    fn choose(&mut self, verb: Verb, cx: &mut Context) -> Next {
        let item = self.0;
        let next = match (verb, cx.world().party().count(item)) {
            (Verb::Use, _) => target::begin(Means::Item(item), cx),
            (Verb::Wear, _) => Next::open(Wearer::from_bag(item)),
            (Verb::Discard, 1) => ask_to_discard(item, 1, cx),
            (Verb::Discard, held) => Next::open(Amount::new(
                cx.look.phrase("items.discard_count", &[("item", &cx.game().items[item].name)]),
                held.into(),
                |_, _| String::new(),
                move |count, cx| ask_to_discard(item, count as u32, cx),
            )),
        };
        next.after_closing(1)
    }
}

fn discarding(item: Id<Item>, count: u32) -> Command {
    Command::Party(PartyCommand::Discard { item, count })
}

fn ask_to_discard(item: Id<Item>, count: u32, cx: &Context) -> Next {
    let words = move |key, cx: &Context| {
        cx.look.phrase(key, &[("item", &cx.game().items[item].name), ("count", &count)])
    };
    Next::open(Confirm::new(words("items.really_discard", cx), move |cx| {
        if cx.apply(discarding(item, count)).is_ok() {
            cx.announce(words("items.discarded", cx));
        }
        Next::Stay
    }))
}
