//! Small windows that any screen can open: a notice, a yes-or-no question, a number.

use yusha_data::{Button, Dir};
use yusha_gfx::Rect;

use super::panes::Panes;
use crate::{Context, Entry, GAP, Manner, Model, Next, Page, Pen, Row, Screen, Target};

/// What a dialog does with its answer. The dialog has closed by then, so [`Next::Close`] closes the
/// screen that opened it.
pub type Then<T> = Box<dyn Fn(T, &mut Context) -> Next>;

/// Something to read. Confirm or cancel closes it.
pub struct Notice(String);

impl Notice {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }
}

impl Screen for Notice {
    type Choice = ();

    fn model(&self, _: &Context) -> Model<()> {
        Model::new("", []).lines(self.0.lines().map(str::to_owned))
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        Next::Close
    }
}

/// A question that opens on No.
pub struct Confirm {
    question: String,
    on_yes: Then<()>,
}

impl Confirm {
    /// `on_yes` runs once the question has closed, as if in the screen that asked.
    pub fn new(
        question: impl Into<String>,
        on_yes: impl Fn(&mut Context) -> Next + 'static,
    ) -> Self {
        Self { question: question.into(), on_yes: Box::new(move |(), cx| on_yes(cx)) }
    }
}

impl Screen for Confirm {
    type Choice = bool;
    const MANNER: Manner = Manner { wary: true, ..Manner::WINDOW };

    fn model(&self, cx: &Context) -> Model<bool> {
        let rows = [
            Row::new(cx.look.word("common.yes"), true),
            Row::new(cx.look.word("common.no"), false),
        ];
        Model::new(&self.question, rows)
    }

    fn first_focus(&self, _: &Model<bool>, _: &Context) -> Option<usize> {
        Some(1)
    }

    fn choose(&mut self, yes: bool, cx: &mut Context) -> Next {
        if yes { (self.on_yes)((), cx).after_closing(1) } else { Next::Close }
    }
}

/// A number being set with the arrows: up and down change a digit, left and right pick one.
#[derive(Clone, Copy, Debug)]
pub struct Dial {
    pub value: i64,
    least: i64,
    most: i64,
    /// The digit being changed, from 0 for the units.
    place: u32,
}

impl Dial {
    /// A dial that starts as near to zero as it can.
    pub fn new(least: i64, most: i64) -> Self {
        let most = most.max(least);
        Self { value: 0.clamp(least, most), least, most, place: 0 }
    }

    /// What can be typed in its place.
    pub fn entry(&self) -> Entry {
        Entry::Number { least: self.least, most: self.most }
    }

    fn digits(&self) -> u32 {
        self.least.unsigned_abs().max(self.most.unsigned_abs()).checked_ilog10().unwrap_or(0) + 1
    }

    /// Takes this tick's arrows. A fresh press at one end goes round to the other.
    pub fn tick(&mut self, cx: &mut Context) {
        let Some((dir, fresh)) = cx.input.direction() else { return };
        let (before, step) = ((self.value, self.place), 10_i64.pow(self.place));
        match dir {
            Dir::Left => self.place = (self.place + 1).min(self.digits() - 1),
            Dir::Right => self.place = self.place.saturating_sub(1),
            Dir::Up if fresh && self.value == self.most => self.value = self.least,
            Dir::Up => self.value = self.value.saturating_add(step).min(self.most),
            _ if fresh && self.value == self.least => self.value = self.most,
            _ => self.value = self.value.saturating_sub(step).max(self.least),
        }
        if (self.value, self.place) != before {
            cx.sound("cursor");
        }
    }

    fn cell_width(cx: &Context) -> i32 {
        cx.look.width("0") + 5
    }

    /// The room that it needs, arrows included.
    pub fn size(&self, cx: &Context) -> (i32, i32) {
        let cells = self.digits() as i32 + i32::from(self.least < 0);
        (cells * Self::cell_width(cx), cx.look.line + 12)
    }

    /// Draws it in the middle of an area.
    pub fn draw(&self, pen: &mut Pen, area: Rect, cx: &Context) {
        let (width, palette) = (Self::cell_width(cx), cx.look.palette);
        let row = area.centered(self.size(cx).0, cx.look.line);
        if self.value < 0 {
            pen.center("-", row.split_left(width).0, palette.text);
        }
        for place in 0..self.digits() {
            let cell = Rect { x: row.right() - (place as i32 + 1) * width, w: width, ..row };
            if place == self.place {
                pen.highlight(cell, true);
                pen.arrow_button(cell.x + width / 2, cell.y - 3, Dir::Up);
                pen.arrow_button(cell.x + width / 2, cell.bottom() + 2, Dir::Down);
            } else {
                let toward = if place > self.place { Button::Left } else { Button::Right };
                pen.target(cell, Target::Button(toward));
            }
            let rest = self.value.unsigned_abs() / 10_u64.pow(place);
            let color = if rest == 0 && place > 0 { pen.disabled() } else { palette.text };
            pen.center(&(rest % 10).to_string(), cell.offset(1, 0), color);
        }
    }
}

/// Words that follow a number as it is dialled.
type Note = Box<dyn Fn(i64, &Context) -> String>;

/// Asks how many, at the foot of the screen, with a note that follows the number, such as the total price.
pub struct Amount {
    question: String,
    dial: Dial,
    note: Note,
    then: Then<i64>,
}

impl Amount {
    /// Asks for a number from 1 to `most`. `then` runs as if in the screen that asked.
    pub fn new(
        question: impl Into<String>,
        most: i64,
        note: impl Fn(i64, &Context) -> String + 'static,
        then: impl Fn(i64, &mut Context) -> Next + 'static,
    ) -> Self {
        Self {
            question: question.into(),
            dial: Dial::new(1, most),
            note: Box::new(note),
            then: Box::new(then),
        }
    }

    /// Asks for a number in another range, starting from `value`.
    pub fn within(self, least: i64, most: i64, value: i64) -> Self {
        Self { dial: Dial { value, ..Dial::new(least, most) }, ..self }
    }
}

impl Screen for Amount {
    type Choice = ();

    fn model(&self, cx: &Context) -> Model<()> {
        let model = Model::new(&self.question, []).lines([(self.note)(self.dial.value, cx)]);
        Model { entry: Some(self.dial.entry()), ..model }
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (look, inside) = (&cx.look, pen.window(Panes::new(&cx.look).foot(&cx.look)));
        let widest_note = look.width(&(self.note)(self.dial.most, cx));
        let (note, rest) = inside.inset(1, 0).split_right(widest_note);
        pen.right(&page.model.lines.concat(), note, look.palette.accent);
        let (dial, question) = rest.split_right(self.dial.size(cx).0 + 6 * GAP);
        self.dial.draw(pen, dial, cx);
        match look.width(&self.question) <= question.w {
            true => pen.left(&self.question, question, look.palette.text),
            false => _ = pen.paragraph(&self.question, question, look.palette.text),
        }
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        (self.then)(self.dial.value, cx).after_closing(1)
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
