//! Having the fallen revived and ailments cured, for a donation.

use yusha_data::Id;
use yusha_data::party::{Gauge, State};
use yusha_rules::party::MemberId;
use yusha_rules::town::{Church, VisitCommand};

use super::{COUNTER, draw_head, leave, order, purse, refusal};
use crate::screens::panes::Panes;
use crate::screens::{Confirm, lineup};
use crate::{Context, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// A hero and a state to be rid of.
type Ailment = (MemberId, Id<State>);

/// Every ailment of the party's with its price. It opens on Leave.
pub struct Altar(pub Church);

impl Altar {
    /// One of an ailment's texts: `church.revive` or `church.cure`, with this ending.
    fn words(&self, (member, state): Ailment, ending: &str, cx: &Context) -> String {
        let (look, game) = (&cx.look, cx.game());
        let rite = if state == State::FALLEN { "revive" } else { "cure" };
        look.phrase(
            &format!("church.{rite}{ending}"),
            &[
                ("hero", &cx.world().party().member(member).name(game)),
                ("state", &game.states[state].name),
                ("gold", &self.price((member, state), cx)),
            ],
        )
    }

    fn price(&self, (member, state): Ailment, cx: &Context) -> String {
        cx.look.gold(self.0.price(cx.world().view(), member, state).unwrap_or(0))
    }
}

impl Screen for Altar {
    type Choice = Option<Ailment>;
    const MANNER: Manner = COUNTER;

    fn model(&self, cx: &Context) -> Model<Option<Ailment>> {
        let look = &cx.look;
        let row = |ailment @ (member, state): Ailment| {
            Row::new(self.words(ailment, "", cx), Some(ailment))
                .icon(cx.game().states[state].icon.or(look.icon("heal")))
                .value(self.price(ailment, cx))
                .refused(refusal(VisitCommand::Cure { member, state }, cx))
        };
        let mut rows: Vec<_> = self.0.ailments(cx.world().party()).map(row).collect();
        let greeting =
            look.word(if rows.is_empty() { "church.all_well" } else { "church.greeting" });
        rows.push(Row::new(look.word("town.leave"), None).icon(look.icon("door")));
        Model::new(look.word("church.title"), rows).lines([greeting, purse(cx)])
    }

    fn first_focus(&self, model: &Model<Option<Ailment>>, _: &Context) -> Option<usize> {
        Some(model.rows.len() - 1)
    }

    fn layout(&self, _: &Model<Option<Ailment>>, cx: &Context) -> Layout {
        Panes::new(&cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Option<Ailment>>, pen: &mut Pen, cx: &Context) {
        let panes = Panes::new(&cx.look);
        draw_head(&panes, page.model, pen, cx);
        panes.draw_list(page, pen);
        match cx.news().is_some() || page.focused().is_some_and(|row| row.refusal.is_some()) {
            true => panes.draw_help(page, pen, cx),
            false => panes.say(&page.model.lines[0], pen),
        }
        if let Some(side) = panes.side {
            lineup::draw_health(Gauge::Hp, pen.window(side), pen, cx);
        }
    }

    fn choose(&mut self, ailment: Option<Ailment>, cx: &mut Context) -> Next {
        let Some(ailment @ (member, state)) = ailment else { return leave(cx) };
        let done = self.words(ailment, "_done", cx);
        Next::open(Confirm::new(self.words(ailment, "_ask", cx), move |cx| {
            if order(VisitCommand::Cure { member, state }, cx) {
                cx.speaker.jingle("church");
                cx.announce(done.clone());
            }
            Next::Stay
        }))
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        leave(cx)
    }
}
