//! A script's questions: a choice, a number or an item, in a window beside the message.

use yusha_data::Id;
use yusha_data::party::Item;
use yusha_gfx::Rect;
use yusha_rules::{Choice, Command, Question};

use super::credits::Credits;
use super::name::NameEntry;
use super::{Dial, Menu, Slots};
use crate::prose::Prose;
use crate::{
    Context, GAP, Layout, Look, MARGIN, Manner, Model, Next, POINTER, Page, Pen, Row, Screen,
};

const QUESTION: Manner = Manner { wary: true, lets_time_pass: true, ..Manner::WINDOW };

/// Opens the screen for a question. `message` is the window that asks it, if there is one.
pub fn open(question: &Question, message: Option<Rect>, cx: &mut Context) -> Next {
    let look = &cx.look;
    match question {
        Question::Next => cx.answer(Command::Next),
        Question::Choice(choice) => {
            let labels =
                choice.answers.iter().map(|answer| Prose::of(&answer.label, look)).collect();
            Next::open(Answers { choice: choice.clone(), labels, message })
        }
        Question::Item { .. } => Next::open(ItemChoice { message }),
        &Question::Number { low, high, value } => {
            let mut dial = Dial::new(low.into(), high.into());
            dial.value = value.min(high).max(low).into();
            Next::open(NumberEntry { dial, message })
        }
        Question::Text { length, value, is_name, face } => {
            Next::open(NameEntry::new(value, *length, *is_name, *face, look))
        }
        Question::Credits(line) => Next::open(Credits::new(line, look)),
        Question::Save => Next::open(Slots::for_script(cx)),
        Question::Menu => Next::open(Menu::for_script()),
    }
}

/// The part of the screen that the message leaves free, and whether it lies above the message.
fn room(message: Option<Rect>, look: &Look) -> (Rect, bool) {
    let desk = look.desk();
    let Some(message) = message else { return (desk, true) };
    let above = Rect { y: desk.y, h: message.y - 1 - desk.y, ..message };
    let below =
        Rect { y: message.bottom() + 1, h: desk.bottom() - message.bottom() - 1, ..message };
    if above.h >= below.h { (above, true) } else { (below, false) }
}

/// A window of at most this size against the message's right end, or in the middle of the screen.
fn beside(message: Option<Rect>, width: i32, height: i32, look: &Look) -> Rect {
    let (room, is_above) = room(message, look);
    let (w, h) = (width.min(room.w), height.min(room.h));
    match message {
        Some(_) => {
            Rect::new(room.right() - w, if is_above { room.bottom() - h } else { room.y }, w, h)
        }
        None => room.centered(w, h),
    }
}

/// How many lines of a list a window can show beside the message.
fn most_lines(message: Option<Rect>, look: &Look) -> usize {
    (look.inside(room(message, look).0).h / look.line).max(1) as usize
}

/// The answers to a choice.
struct Answers {
    choice: Choice,
    labels: Vec<Prose>,
    message: Option<Rect>,
}

impl Answers {
    /// The window, and the lines that each answer has: long ones wrap.
    fn window(&self, look: &Look) -> (Rect, usize) {
        let most = look.inside(room(self.message, look).0).w - POINTER - GAP;
        let widest = self
            .labels
            .iter()
            .map(|label| label.width(0..label.text.len(), look))
            .max()
            .unwrap_or(0);
        let width = widest.max(3 * look.line).min(most);
        let most_lines = most_lines(self.message, look);
        let tallest = self
            .labels
            .iter()
            .map(|label| label.wrap(0..label.text.len(), width, look).len())
            .max();
        let tallest = tallest.unwrap_or(1).clamp(1, most_lines);
        let lines = self.labels.len().min(most_lines / tallest) * tallest;
        (
            beside(
                self.message,
                look.window_width(POINTER + width + GAP),
                look.window_height(lines),
                look,
            ),
            tallest,
        )
    }
}

impl Screen for Answers {
    type Choice = usize;
    const MANNER: Manner = QUESTION;

    fn model(&self, cx: &Context) -> Model<usize> {
        let row = |(index, label): (usize, &Prose)| {
            Row::new(label.words(), index).refused(cx.refusal(&Command::Choose(index)))
        };
        Model::new("", self.labels.iter().enumerate().map(row)).cancellable(self.choice.can_cancel)
    }

    fn first_focus(&self, _: &Model<usize>, _: &Context) -> Option<usize> {
        self.choice.safe
    }

    fn layout(&self, _: &Model<usize>, cx: &Context) -> Layout {
        let (window, lines) = self.window(&cx.look);
        Layout::Grid {
            area: cx.look.inside(window),
            columns: 1,
            row_height: lines as i32 * cx.look.line,
        }
    }

    fn draw(&self, page: &Page<usize>, pen: &mut Pen, cx: &Context) {
        let (look, (window, most)) = (&cx.look, self.window(&cx.look));
        pen.window(window);
        pen.rows_with(page, |pen, row, area| {
            if row.refusal.is_some() {
                pen.paragraph(&row.label, area, pen.disabled());
                return;
            }
            let label = &self.labels[row.choice];
            let mut lines = label.wrap(0..label.text.len(), area.w, look);
            lines.truncate(most);
            let area = area.centered(area.w, lines.len() as i32 * look.line);
            for (index, line) in lines.into_iter().enumerate() {
                label.draw(line, area.x, look.line_in(area, index).y, false, pen);
            }
        });
    }

    fn choose(&mut self, index: usize, cx: &mut Context) -> Next {
        let said = cx.look.phrase("log.answer", &[("text", &self.labels[index].words())]);
        cx.backlog.note(None, &said);
        cx.answer(Command::Choose(index))
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        cx.answer(Command::Cancel)
    }
}

/// A number to dial.
struct NumberEntry {
    dial: Dial,
    message: Option<Rect>,
}

impl Screen for NumberEntry {
    type Choice = ();
    const MANNER: Manner = QUESTION;

    fn model(&self, _: &Context) -> Model<()> {
        Model { entry: Some(self.dial.entry()), ..Model::new("", []) }
    }

    fn draw(&self, _: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (width, height) = self.dial.size(cx);
        let window = beside(
            self.message,
            cx.look.window_width(width + 2 * MARGIN),
            cx.look.window_height(0) + height,
            &cx.look,
        );
        let area = pen.window(window);
        self.dial.draw(pen, area, cx);
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        cx.sound("confirm");
        cx.answer(Command::EnterNumber(self.dial.value as i32))
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        cx.answer(Command::Cancel)
    }

    fn enter(&mut self, typed: &str, cx: &mut Context) -> Next {
        self.dial.value = typed.parse().unwrap_or(self.dial.value);
        self.proceed(cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.dial.tick(cx);
        Next::Stay
    }
}

/// Something from the bag to show or hand over. It opens on handing over nothing.
struct ItemChoice {
    message: Option<Rect>,
}

impl ItemChoice {
    fn window(&self, count: usize, look: &Look) -> Rect {
        let lines = count.div_ceil(2).min(most_lines(self.message, look)).min(6);
        beside(self.message, 26 * look.font().height(), look.window_height(lines), look)
    }
}

impl Screen for ItemChoice {
    type Choice = Option<Id<Item>>;
    const MANNER: Manner = QUESTION;

    fn model(&self, cx: &Context) -> Model<Self::Choice> {
        let row = |command| {
            let Command::PickItem(id) = command else { return None };
            let (item, count) = (&cx.game().items[id], cx.world().party().count(id));
            Some(Row::new(&item.name, Some(id)).icon(item.icon).value(cx.look.count(count)))
        };
        let items = cx.world().options().into_iter().filter_map(|offer| row(offer.command));
        Model::new("", [Row::new(cx.look.word("message.no_item"), None)].into_iter().chain(items))
    }

    fn layout(&self, model: &Model<Self::Choice>, cx: &Context) -> Layout {
        Layout::columns(&cx.look, cx.look.inside(self.window(model.rows.len(), &cx.look)), 2)
    }

    fn draw(&self, page: &Page<Self::Choice>, pen: &mut Pen, cx: &Context) {
        pen.window(self.window(page.model.rows.len(), &cx.look));
        pen.rows(page);
    }

    fn choose(&mut self, item: Self::Choice, cx: &mut Context) -> Next {
        cx.answer(item.map_or(Command::Cancel, Command::PickItem))
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        cx.answer(Command::Cancel)
    }
}
