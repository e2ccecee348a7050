//! A night at the inn: the price, the dark and the morning.

use yusha_gfx::Color;
use yusha_rules::town::{Inn, VisitCommand};

use super::{COUNTER, Greeting, leave, order, purse, refusal};
use crate::screens::panes::Panes;
use crate::{Context, Layout, Manner, Model, Next, Page, Pen, Row, Screen};

/// Ticks that dusk takes, and dawn.
const FADE: u32 = 30;
/// The tick at which dawn begins, by when the lullaby is nearly over.
const DAWN: u32 = 240;

/// The innkeeper's offer. It opens on No.
pub struct Desk(pub Inn);

impl Screen for Desk {
    type Choice = bool;
    const MANNER: Manner = COUNTER;

    fn model(&self, cx: &Context) -> Model<bool> {
        let (look, bill) = (&cx.look, i64::from(self.0.price));
        let offer = if bill == 0 { "inn.offer_free" } else { "inn.offer" };
        let rows = [
            Row::new(look.word("common.yes"), true).refused(refusal(VisitCommand::Stay, cx)),
            Row::new(look.word("common.no"), false),
        ];
        let offer = look.phrase(offer, &[("gold", &look.gold(bill))]);
        Model::new(look.word("inn.title"), rows).lines([offer, purse(cx)])
    }

    fn first_focus(&self, _: &Model<bool>, _: &Context) -> Option<usize> {
        Some(1)
    }

    fn layout(&self, model: &Model<bool>, cx: &Context) -> Layout {
        Greeting::fit(model, &cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<bool>, pen: &mut Pen, cx: &Context) {
        Greeting::fit(page.model, &cx.look).draw(page, pen, cx);
    }

    fn choose(&mut self, stays: bool, cx: &mut Context) -> Next {
        if !stays {
            return leave(cx);
        }
        cx.speaker.jingle("inn");
        Next::replace(Night { ticks: 0 })
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        leave(cx)
    }
}

/// The dark, which confirm cuts short, and then the innkeeper's good morning.
///
/// The night is paid for only as this closes, since the inn's script goes straight on from there.
struct Night {
    ticks: u32,
}

impl Screen for Night {
    type Choice = ();
    const MANNER: Manner = Manner { unrolls: false, clicks: false, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<()> {
        match self.ticks < DAWN + FADE {
            true => Model::busy(),
            false => Model::new("", []).lines([cx.look.word("inn.morning")]),
        }
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let dark = self.ticks.min((DAWN + FADE).saturating_sub(self.ticks)).min(FADE);
        let screen = pen.canvas.bounds();
        pen.canvas.fill(screen, Color::BLACK.with_alpha((dark * 255 / FADE) as u8));
        if let Some(morning) = page.model.lines.first() {
            let panes = Panes::new(&cx.look);
            panes.say(morning, pen);
            pen.press_mark(panes.help.right() - 12, panes.help.bottom() - 10);
        }
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        if self.ticks >= DAWN + FADE {
            order(VisitCommand::Stay, cx);
            return Next::CloseAll;
        }
        if (FADE..DAWN).contains(&self.ticks) {
            self.ticks = DAWN;
            cx.speaker.stop_jingle();
        }
        Next::Stay
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        self.proceed(cx)
    }

    fn tick(&mut self, _: &mut Context) -> Next {
        self.ticks = (self.ticks + 1).min(DAWN + FADE);
        Next::Stay
    }
}
