//! The marching order: the player picks up one hero, and then the one to trade places with.

use yusha_rules::party::{MemberId, PartyCommand};
use yusha_rules::town::VisitCommand;
use yusha_rules::{Command, Prompt};

use crate::screens::panes::Panes;
use crate::screens::roster::{self, Roster};
use crate::{Context, Layout, Manner, Model, Next, Page, Pen, Screen};

/// The order page, of the menu and of the tavern.
#[derive(Default)]
pub struct Order {
    /// The hero who has been picked up.
    held: Option<MemberId>,
}

fn swapping(one: MemberId, other: MemberId, cx: &Context) -> Command {
    match cx.world().prompt() {
        Prompt::Visit(_) => Command::Visit(VisitCommand::Swap(one, other)),
        _ => Command::Party(PartyCommand::Swap(one, other)),
    }
}

fn roster(cx: &Context) -> Roster {
    Roster::filling(Panes::new(&cx.look).body, cx)
}

impl Screen for Order {
    type Choice = MemberId;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<MemberId> {
        let (look, game, party) = (&cx.look, cx.game(), cx.world().party());
        let rows = roster::rows(cx).map(|row| {
            let refusal = self.held.and_then(|held| cx.refusal(&swapping(held, row.choice, cx)));
            row.refused(refusal)
        });
        let prompt = match self.held {
            Some(held) => {
                look.phrase("order.with_whom", &[("hero", &party.member(held).name(game))])
            }
            None => look.word("order.whom"),
        };
        let count = party.fighters(game).len();
        let front = (count < party.order().len())
            .then(|| look.phrase("order.fighters", &[("count", &count)]));
        Model::new(look.word("menu.order"), rows).lines([prompt]).lines(front)
    }

    fn layout(&self, _: &Model<MemberId>, cx: &Context) -> Layout {
        roster(cx).layout
    }

    fn draw(&self, page: &Page<MemberId>, pen: &mut Pen, cx: &Context) {
        let panes = Panes::new(&cx.look);
        panes.draw_head(page.model, pen);
        roster(cx).draw_rows(page, pen, cx);
        let mut visible = page.layout.visible(page.top, page.model.rows.len());
        if let Some(held) = visible.find(|&at| Some(page.model.rows[at].choice) == self.held) {
            pen.frame(page.layout.place(held, page.top), cx.look.palette.accent);
        }
        match page.refused {
            true => panes.draw_help(page, pen, cx),
            false => panes.say(&page.model.lines.join("\n"), pen),
        }
    }

    fn choose(&mut self, member: MemberId, cx: &mut Context) -> Next {
        match self.held.take() {
            None => self.held = Some(member),
            Some(held) if held != member && cx.apply(swapping(held, member, cx)).is_ok() => {
                cx.sound("equip");
            }
            Some(_) => {}
        }
        Next::Stay
    }

    fn cancel(&mut self, _: &mut Context) -> Next {
        self.held.take().map_or(Next::Close, |_| Next::Stay)
    }
}
