//! Shops, inns, churches and the tavern.
//!
//! Each comes up straight after a line of dialogue, so each is wary of mashing and opens on a row
//! that spends nothing.

mod calling;
mod church;
mod inn;
mod shop;
mod tavern;

use yusha_gfx::Rect;
use yusha_rules::Command;
use yusha_rules::town::{Visit, VisitCommand};

use super::panes::{self, Panes, SEAM};
use crate::{Context, Layout, Look, Manner, Model, Next, Page, Pen};

/// How the first screen of a visit sits.
const COUNTER: Manner = Manner { wary: true, ..Manner::PAGE };

/// Opens the screen for a visit.
pub fn open(visit: Visit) -> Next {
    match visit {
        Visit::Shop(counter) => Next::open(shop::Shop(counter)),
        Visit::Inn(inn) => Next::open(inn::Desk(inn)),
        Visit::Church(church) => Next::open(church::Altar(church)),
        Visit::Tavern(tavern) => Next::open(tavern::Bar(tavern)),
    }
}

/// Gives a command, and tells whether it was taken.
fn order(command: VisitCommand, cx: &mut Context) -> bool {
    cx.apply(Command::Visit(command)).is_ok()
}

fn refusal(command: VisitCommand, cx: &Context) -> Option<String> {
    cx.refusal(&Command::Visit(command))
}

fn leave(cx: &mut Context) -> Next {
    if order(VisitCommand::Exit, cx) { Next::CloseAll } else { Next::Stay }
}

/// The party's gold, in words.
fn purse(cx: &Context) -> String {
    cx.look.phrase("town.purse", &[("gold", &cx.look.gold(cx.world().party().gold()))])
}

/// Draws the title and the party's gold.
fn draw_head<C>(panes: &Panes, model: &Model<C>, pen: &mut Pen, cx: &Context) {
    let corner = panes.draw_head(model, pen);
    panes::draw_purse(corner, pen, cx);
}

/// The windows of a keeper's greeting, which leave the keeper in sight: their words at the foot of
/// the screen, the answers over those, and the name of the place and the party's gold at the top.
struct Greeting {
    words: Rect,
    answers: Rect,
}

impl Greeting {
    fn fit<C>(model: &Model<C>, look: &Look) -> Self {
        let (desk, words) = (look.workspace(), Panes::new(look).foot(look));
        let width = look.window_width(look.rows_width(&model.rows).max(3 * look.line)).min(desk.w);
        let room = words.y - SEAM - desk.y - look.window_height(0);
        let height = look.window_height(model.rows.len().min((room / look.line) as usize));
        Self {
            words,
            answers: Rect::new(words.right() - width, words.y - SEAM - height, width, height),
        }
    }

    fn layout(&self, look: &Look) -> Layout {
        Layout::list(look, look.inside(self.answers))
    }

    /// The keeper's words are the model's first line.
    fn draw<C>(&self, page: &Page<C>, pen: &mut Pen, cx: &Context) {
        let look = &cx.look;
        let corner = Panes::new(look).draw_title(page.model, pen);
        panes::draw_purse(corner, pen, cx);
        let area = pen.window(self.words).inset(1, 0);
        match page.focused().and_then(|row| row.refusal.as_ref()) {
            Some(why) => pen.paragraph(why, area, look.palette.red),
            None => {
                pen.paragraph(cx.news().unwrap_or(&page.model.lines[0]), area, look.palette.text)
            }
        };
        pen.window(self.answers);
        pen.rows(page);
    }
}
