//! Entering a name or a word on a keyboard of Latin letters, hiragana and katakana.

use yusha_data::{Art, Id};
use yusha_gfx::Rect;
use yusha_rules::Command;

use super::dialog::Then;
use crate::{
    Context, Entry, GAP, Layout, Look, Manner, Model, Next, PADDING, Page, Pen, Row, Screen,
};

const COLUMNS: i32 = 10;
const KEY_LINES: i32 = 9;
const LATIN: &str = "ABCDEabcdeFGHIJfghijKLMNOklmnoPQRSTpqrstUVWXYuvwxyZ-'. z!?&,\
                     0123456789ÀÉÍÑÖàéíñöÄÈÓÇÜäèóçü";
const HIRAGANA: &str = "あいうえおがぎぐげごかきくけこざじずぜぞさしすせそだぢづでど\
                        たちつてとばびぶべぼなにぬねのぱぴぷぺぽはひふへほぁぃぅぇぉ\
                        まみむめもっゃゅょゔやゆよわをー〜・！？らりるれろん☆★♪　";

/// The sets of keys.
#[derive(Clone, Copy)]
enum Script {
    Latin,
    Hiragana,
    Katakana,
}

impl Script {
    fn keys(self) -> Vec<char> {
        let katakana = |c: char| match c {
            'ぁ'..='ゔ' => {
                char::from_u32(u32::from(c) + u32::from('ァ') - u32::from('ぁ')).unwrap_or(c)
            }
            _ => c,
        };
        match self {
            Self::Latin => LATIN.chars().collect(),
            Self::Hiragana => HIRAGANA.chars().collect(),
            Self::Katakana => HIRAGANA.chars().map(katakana).collect(),
        }
    }

    fn name(self, look: &Look) -> String {
        look.word(["name.latin", "name.hiragana", "name.katakana"][self as usize])
    }
}

/// A key of the keyboard.
#[derive(Clone, Copy)]
pub enum Key {
    Letter(char),
    NextScript,
    Delete,
    Done,
}

/// The keyboard. Cancel deletes a letter and, once there are none, leaves the old text as it was.
pub struct NameEntry {
    text: String,
    length: usize,
    is_name: bool,
    face: Option<Id<Art>>,
    scripts: [Script; 3],
    tab: usize,
    /// Takes the text, or nothing if the player left it as it was.
    then: Then<Option<String>>,
}

impl NameEntry {
    /// A keyboard that answers a script's question.
    pub fn new(
        text: &str,
        length: usize,
        is_name: bool,
        face: Option<Id<Art>>,
        look: &Look,
    ) -> Self {
        let mut scripts = [Script::Latin, Script::Hiragana, Script::Katakana];
        scripts.rotate_left(usize::from(look.language.starts_with("ja")));
        let then = Box::new(move |text: Option<String>, cx: &mut Context| {
            let known = |text: &str| if is_name { text } else { cx.game().unglossed(text) }.into();
            cx.answer(text.map_or(Command::Cancel, |text| Command::EnterText(known(&text))))
        });
        let text = look.game.gloss(text).chars().take(length).collect();
        Self { text, length, is_name, face, scripts, tab: 0, then }
    }

    /// The same keyboard, for a screen of the engine's own.
    pub fn then(self, then: impl Fn(Option<String>, &mut Context) -> Next + 'static) -> Self {
        Self { then: Box::new(then), ..self }
    }

    /// The window with the name, and the one with the keys.
    fn windows(look: &Look) -> (Rect, Rect) {
        let keys = look.window_height(KEY_LINES as usize + 1) + 2 * GAP;
        let head = (48 + 2 * PADDING.1).min(look.desk().h - keys - 2);
        let both =
            look.screen.centered((21 * look.font().height()).min(look.desk().w), head + 2 + keys);
        (both.split_top(head).0, both.split_bottom(keys).0)
    }

    fn draw_text(&self, area: Rect, pen: &mut Pen) {
        let palette = pen.look.palette;
        let cell = (area.w / self.length.max(1) as i32).min(pen.look.line + 1);
        let mut letters = self.text.chars();
        for index in 0..self.length {
            let place = Rect { x: area.x + index as i32 * cell, w: cell, ..area };
            let is_next = index == self.text.chars().count();
            if let Some(letter) = letters.next() {
                pen.center(&letter.to_string(), place.inset(-cell, 0), palette.text);
            } else if is_next {
                pen.highlight(place.inset(1, 0), true);
            }
            let underline = Rect::new(place.x + 1, place.bottom() + 1, cell - 2, 1);
            pen.fill(underline, if is_next { palette.accent } else { pen.disabled() });
        }
    }
}

impl Screen for NameEntry {
    type Choice = Key;
    const MANNER: Manner = Manner { wary: true, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<Key> {
        let look = &cx.look;
        let full = (self.text.chars().count() >= self.length).then(|| look.word("name.full"));
        let blank = (self.is_name && self.text.trim().is_empty()).then(|| look.word("name.blank"));
        let letter = |c: char| Row::new(c, Key::Letter(c)).refused(full.clone());
        let commands = [
            Row::new(self.scripts[(self.tab + 1) % 3].name(look), Key::NextScript),
            Row::new(look.word("name.delete"), Key::Delete),
            Row::new(look.word("name.done"), Key::Done).refused(blank),
        ];
        let rows = self.scripts[self.tab].keys().into_iter().map(letter).chain(commands);
        let model = Model::new(
            look.word(if self.is_name { "name.title" } else { "name.title_text" }),
            rows,
        )
        .lines(Some(self.text.clone()).filter(|text| !text.is_empty()))
        .tabs(self.scripts.map(|script| script.name(look)), self.tab);
        Model { entry: Some(Entry::Name { length: self.length }), ..model }
    }

    fn layout(&self, _: &Model<Key>, cx: &Context) -> Layout {
        let (look, area) = (&cx.look, cx.look.inside(Self::windows(&cx.look).1));
        let width = area.w / (COLUMNS + 1);
        let key = |index: i32| {
            let column = index % COLUMNS;
            let x = area.x
                + column * width
                + if column < COLUMNS / 2 { 0 } else { area.w - COLUMNS * width };
            Rect::new(x, area.y + index / COLUMNS * look.line, width, look.line)
        };
        let command = |index: i32| {
            Rect::new(area.x + index * area.w / 3, area.bottom() - look.line, area.w / 3, look.line)
        };
        Layout::Places((0..COLUMNS * KEY_LINES).map(key).chain((0..3).map(command)).collect())
    }

    fn draw(&self, page: &Page<Key>, pen: &mut Pen, cx: &Context) {
        let (look, (head, keys)) = (&cx.look, Self::windows(&cx.look));
        let mut area = pen.window(head);
        if let Some(face) = self.face {
            pen.fit(look.image(face), Rect { w: area.h, ..area });
            area = area.split_left(area.h + 3 * GAP).1;
        }
        let area = area.centered(area.w, 2 * look.line + 2 * GAP);
        pen.left(&page.model.title, area.split_top(look.line).0, look.palette.accent);
        self.draw_text(area.split_bottom(look.line + 1).0.split_top(look.line).0, pen);
        let area = pen.window(keys);
        pen.divider(area.split_bottom(look.line + GAP).0);
        for (index, row) in page.model.rows.iter().enumerate() {
            let place = page.layout.place(index, 0);
            if index == page.focus {
                pen.cursor(place.inset(-2, 0), page.active);
            }
            let color = match row.choice {
                _ if row.refusal.is_some() => pen.disabled(),
                Key::Letter(_) => look.palette.text,
                _ => look.palette.accent,
            };
            if row.label.trim().is_empty() {
                pen.fill(place.centered(7, 1).offset(2, 4), pen.disabled());
            }
            pen.center(&row.label, place.offset(2, 0), color);
        }
    }

    fn choose(&mut self, key: Key, cx: &mut Context) -> Next {
        match key {
            Key::Letter(c) => self.text.push(c),
            Key::NextScript => self.tab = (self.tab + 1) % 3,
            Key::Delete => drop(self.text.pop()),
            Key::Done => return (self.then)(Some(self.text.trim().into()), cx),
        }
        Next::Stay
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        if cx.is_text_mode() || self.text.pop().is_none() {
            (self.then)(None, cx)
        } else {
            Next::Stay
        }
    }

    fn turn_to(&mut self, tab: usize, _: &mut Context) {
        self.tab = tab;
    }

    fn enter(&mut self, typed: &str, cx: &mut Context) -> Next {
        self.text = typed.to_owned();
        self.choose(Key::Done, cx)
    }
}
