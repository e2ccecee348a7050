//! Buying and selling, by quantity.

use yusha_data::Id;
use yusha_data::party::{Gauge, Item};
use yusha_gfx::Rect;
use yusha_rules::town::{Counter, Visit, VisitCommand};

use super::{COUNTER, Greeting, draw_head, leave, order, purse, refusal};
use crate::screens::panes::{Column, Panes};
use crate::screens::party::{Wearer, item_row};
use crate::screens::{Amount, lineup};
use crate::{Context, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trade {
    Buy,
    Sell,
}

impl Trade {
    fn command(self, item: Id<Item>, count: u32) -> VisitCommand {
        match self {
            Self::Buy => VisitCommand::Buy { item, count },
            Self::Sell => VisitCommand::Sell { item, count },
        }
    }

    /// One of its texts, such as `shop.buy_count`.
    fn key(self, ending: &str) -> String {
        format!("shop.{}{ending}", if self == Self::Buy { "buy" } else { "sell" })
    }
}

/// The shopkeeper's greeting: buy, sell or leave.
pub struct Shop(pub Counter);

impl Screen for Shop {
    type Choice = Option<Trade>;
    const MANNER: Manner = COUNTER;

    fn model(&self, cx: &Context) -> Model<Option<Trade>> {
        let (look, shop) = (&cx.look, &cx.game().shops[self.0.shop]);
        let row = |label, icon, trade| Row::new(look.word(label), trade).icon(look.icon(icon));
        let rows = [
            Some(row("shop.buy", "bag", Some(Trade::Buy))),
            shop.buys.then(|| row("shop.sell", "coin", Some(Trade::Sell))),
            Some(row("town.leave", "door", None)),
        ];
        let title = shop.name.clone().unwrap_or_else(|| look.word("shop.title"));
        Model::new(title, rows.into_iter().flatten()).lines([look.word("shop.greeting"), purse(cx)])
    }

    fn first_focus(&self, model: &Model<Option<Trade>>, _: &Context) -> Option<usize> {
        Some(model.rows.len() - 1)
    }

    fn layout(&self, model: &Model<Option<Trade>>, cx: &Context) -> Layout {
        Greeting::fit(model, &cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Option<Trade>>, pen: &mut Pen, cx: &Context) {
        Greeting::fit(page.model, &cx.look).draw(page, pen, cx);
    }

    fn choose(&mut self, trade: Option<Trade>, cx: &mut Context) -> Next {
        trade.map_or_else(|| leave(cx), |trade| Next::open(Wares { counter: self.0, trade }))
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        leave(cx)
    }
}

/// What the shop sells, or what the party could sell it.
#[derive(Clone, Copy)]
struct Wares {
    counter: Counter,
    trade: Trade,
}

impl Wares {
    /// What this many would cost or fetch, with its unit.
    fn price(self, item: Id<Item>, count: u32, cx: &Context) -> String {
        let command = self.trade.command(item, count);
        cx.look.gold(Visit::Shop(self.counter).price(cx.world().view(), &command).unsigned_abs())
    }

    /// How many are in the bag and, for gear, how many are worn, each with its caption.
    fn holdings(item: Id<Item>, cx: &Context) -> Vec<(String, u32)> {
        let party = cx.world().party();
        let worn =
            cx.game().items[item].gear.as_ref().map(|_| ("shop.worn", party.count_worn(item)));
        let holdings = [("shop.held", party.count(item))].into_iter().chain(worn);
        holdings.map(|(caption, count)| (cx.look.word(caption), count)).collect()
    }

    fn row(self, item: Id<Item>, cx: &Context) -> Row<Id<Item>> {
        let look = &cx.look;
        let unwanted =
            self.trade == Trade::Sell && self.counter.selling_price(cx.game(), item).is_err();
        let holdings = Self::holdings(item, cx).into_iter();
        let detail = holdings.map(|(caption, count)| look.figure(&caption, count));
        item_row(item, item, look)
            .value(if unwanted { String::new() } else { self.price(item, 1, cx) })
            .detail(look.list(detail.chain(lineup::wearers_in_words(item, cx))))
            .refused(refusal(self.trade.command(item, 1), cx))
    }

    fn draw_side(item: Id<Item>, side: Rect, pen: &mut Pen, cx: &Context) {
        let mut column = Column::new(side, &cx.look);
        let (caption, count) = &Self::holdings(item, cx)[0];
        column.pair(caption, &count.to_string(), pen);
        column.rule(pen);
        lineup::draw_for(item, column.rest(), pen, cx);
    }

    fn close_deal(self, item: Id<Item>, count: u32, cx: &mut Context) -> Next {
        let (name, gold) = (&cx.game().items[item].name, self.price(item, count, cx));
        let values = [("item", name as _), ("count", &count as _), ("gold", &gold as _)];
        let news = cx.look.phrase(&self.trade.key("_done"), &values);
        if !order(self.trade.command(item, count), cx) {
            return Next::Stay;
        }
        cx.sound("coin");
        cx.announce(news);
        match self.trade == Trade::Buy && Wearer::is_wanted(item, cx) {
            true => Next::open(Wearer::after_buying(item)),
            false => Next::Stay,
        }
    }
}

impl Screen for Wares {
    type Choice = Id<Item>;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Id<Item>> {
        let items: Vec<_> = match self.trade {
            Trade::Buy => self.counter.goods(cx.world().view()).map(|(item, _)| item).collect(),
            Trade::Sell => {
                let held = cx.world().party().bag().kinds();
                held.filter(|&item| !cx.game().items[item].hidden).collect()
            }
        };
        let none = items.is_empty().then(|| cx.look.word(&self.trade.key("_none")));
        let rows = items.into_iter().map(|item| self.row(item, cx));
        Model::new(cx.look.word(&self.trade.key("_what")), rows).lines([purse(cx)]).lines(none)
    }

    fn layout(&self, _: &Model<Id<Item>>, cx: &Context) -> Layout {
        Panes::new(&cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Id<Item>>, pen: &mut Pen, cx: &Context) {
        let panes = Panes::new(&cx.look);
        draw_head(&panes, page.model, pen, cx);
        panes.draw_list(page, pen);
        panes.draw_help(page, pen, cx);
        match (panes.side.map(|side| pen.window(side)), page.focused()) {
            (Some(side), Some(row)) => Self::draw_side(row.choice, side, pen, cx),
            (Some(side), None) => lineup::draw_health(Gauge::Hp, side, pen, cx),
            (None, Some(row)) if !page.refused && cx.news().is_none() => {
                panes.say(&row.detail, pen)
            }
            (None, _) => {}
        }
    }

    fn choose(&mut self, item: Id<Item>, cx: &mut Context) -> Next {
        let (wares, view, look) = (*self, cx.world().view(), &cx.look);
        let most = match self.trade {
            Trade::Buy => self.counter.most_to_buy(view, item),
            Trade::Sell => self.counter.most_to_sell(view, item),
        };
        Next::open(Amount::new(
            look.phrase(&self.trade.key("_count"), &[("item", &cx.game().items[item].name)]),
            most.into(),
            move |count, cx| wares.price(item, count as u32, cx),
            move |count, cx| wares.close_deal(item, count as u32, cx),
        ))
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        Next::Close
    }
}
