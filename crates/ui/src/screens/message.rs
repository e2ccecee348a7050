//! The message window: types out a script's words page by page, then opens its question.

use std::ops::Range;

use yusha_data::script::{Backing, Ink, Loot, Part, Placement};
use yusha_data::{Art, Button, Id, Palette};
use yusha_gfx::Rect;
use yusha_rules::{Asking, Command, Prompt, Question, Speech};

use super::question;
use crate::layer::UNROLLING;
use crate::prose::Prose;
use crate::{Context, GAP, Look, Manner, Model, Next, PADDING, Page, Pen, Screen};

/// Pixels of text typed in a tick, in a 12 pixel font: a Latin letter or half a kanji.
const TYPING_SPEED: i32 = 7;
/// Beyond this the eye loses its way back to the start of a line.
const WIDEST: i32 = 420;
/// Ticks for which a message that closes by itself stays whole.
const LINGER: u32 = 12;

/// Ticks for which fast-forward leaves each page up.
const SKIMMING: u32 = 48;

/// Whatever a script has put to the player. With no words it only opens the question.
pub struct Message {
    /// Which of the world's questions this is; see [`Context::questions_asked`].
    serial: u64,
    question: Question,
    prose: Prose,
    speaker: Option<String>,
    face: Option<Id<Art>>,
    backing: Backing,
    /// Absent if there are no words.
    window: Option<Rect>,
    lines: Vec<Range<usize>>,
    next_page: Option<usize>,
    typist: Typist,
    age: u32,
    is_logged: bool,
}

/// How far typing has got.
#[derive(Default)]
struct Typist {
    /// Bytes of the text that show.
    typed: usize,
    /// Directions that have been obeyed.
    obeyed: usize,
    /// Hundredths of a pixel that may be typed before the next tick.
    credit: i32,
    resting: u32,
    wants_press: bool,
    /// The rest of the page comes at once.
    hurried: bool,
    /// The message ends without the player.
    closes: bool,
}

impl Message {
    pub fn new(asking: &Asking, cx: &Context) -> Self {
        let (look, said) = (&cx.look, asking.message.as_ref());
        let mut message = Self {
            serial: cx.questions_asked(),
            question: asking.question.clone(),
            prose: said.map(|said| speech(&said.speech, look)).unwrap_or_default(),
            speaker: said.and_then(|said| said.speaker.as_ref()).map(|name| name.plain(&look.game)),
            face: said.and_then(|said| said.face),
            backing: said.map_or(Backing::Window, |said| said.backing),
            window: said.map(|said| place(said.placement, said.face.is_some(), cx)),
            lines: Vec::new(),
            next_page: None,
            typist: Typist::default(),
            // In a conversation the window stays open from one message to the next.
            age: if cx.has_just_answered() { UNROLLING } else { 0 },
            is_logged: false,
        };
        message.open_page(0, look);
        message
    }

    fn text_area(&self, look: &Look) -> Rect {
        let face = if self.face.is_some() { look.game.theme.face_size + 2 * GAP } else { 0 };
        look.inside(self.window.unwrap_or(look.screen)).split_left(face + 2).1
    }

    fn open_page(&mut self, start: usize, look: &Look) {
        let area = self.text_area(look);
        let rows = (area.h / spacing(look)).max(1) as usize;
        (self.lines, self.next_page) = self.prose.page(start, area.w - 2 * GAP, rows, look);
        self.typist = Typist { typed: start, obeyed: self.typist.obeyed, ..Typist::default() };
    }

    fn page_range(&self) -> Range<usize> {
        let end = self.next_page.unwrap_or(self.prose.text.len());
        self.lines.first().map_or(end, |line| line.start)..end
    }

    /// The next direction, if typing has reached it. One at the very start of a page waits for it.
    fn direction_due(&self) -> Option<&Part> {
        let (at, direction) = self.prose.directions.get(self.typist.obeyed)?;
        (*at <= self.typist.typed && self.next_page != Some(*at)).then_some(direction)
    }

    fn is_page_whole(&self) -> bool {
        let Typist { typed, resting, wants_press, .. } = self.typist;
        typed >= self.page_range().end
            && resting == 0
            && !wants_press
            && self.direction_due().is_none()
    }

    /// `speed` is in percent; with none, letters take no time, though pauses still do.
    fn type_on(&mut self, speed: Option<u32>, look: &Look) {
        self.typist.resting =
            if self.typist.hurried { 0 } else { self.typist.resting.saturating_sub(1) };
        let earned = |speed| speed as i32 * TYPING_SPEED * look.font().height() / 12;
        self.typist.credit =
            speed.map_or(i32::MAX, |speed| self.typist.credit.min(0) + earned(speed));
        while self.typist.resting == 0 && !self.typist.wants_press {
            if let Some(direction) = self.direction_due().cloned() {
                self.typist.obey(&direction);
                continue;
            }
            let rest = &self.prose.text[self.typist.typed..self.page_range().end];
            let Some(c) =
                rest.chars().next().filter(|_| self.typist.hurried || self.typist.credit > 0)
            else {
                break;
            };
            self.typist.typed += c.len_utf8();
            self.typist.credit -= 100 * look.font().advance(c);
        }
    }

    /// What follows the last word.
    fn finish(&self, cx: &mut Context) -> Next {
        match self.question {
            Question::Next => cx.answer(Command::Next),
            _ => question::open(&self.question, self.window, cx),
        }
    }

    fn spoken(&self, range: Range<usize>, look: &Look) -> String {
        look.speech(self.speaker.as_deref(), &self.prose.plain(range))
    }

    fn draw_speaker(&self, speaker: &str, window: Rect, pen: &mut Pen) {
        let look = pen.look;
        let (w, h) = (look.window_width(look.width(speaker)).min(window.w - 12), look.line + 8);
        let y = if window.y >= h { window.y - h + 3 } else { window.bottom() - 3 };
        let plate = Rect::new(window.x + 6, y, w, h);
        if self.backing == Backing::Window {
            pen.window(plate);
            pen.center(speaker, plate.inset(4, 0), look.palette.accent);
        } else {
            pen.outlined(speaker, plate.x + 4, plate.y + 4, Palette::ON_DARK.accent, 1);
        }
    }
}

impl Typist {
    fn obey(&mut self, direction: &Part) {
        self.obeyed += 1;
        match *direction {
            Part::Pause(ticks) if !self.hurried => self.resting = ticks,
            Part::Press => (self.wants_press, self.hurried) = (true, false),
            Part::Fast => self.hurried = true,
            Part::Close => (self.closes, self.hurried, self.resting) = (true, false, LINGER),
            _ => {}
        }
    }
}

impl Screen for Message {
    type Choice = ();
    const MANNER: Manner =
        Manner { unrolls: false, clicks: false, lets_time_pass: true, ..Manner::WINDOW };

    fn model(&self, cx: &Context) -> Model<()> {
        if cx.is_text_mode() {
            return Model::busy();
        }
        Model::new("", []).lines([self.spoken(self.page_range(), &cx.look)])
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.serial != cx.questions_asked() || !matches!(cx.world().prompt(), Prompt::Asking(_))
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        if self.typist.wants_press {
            self.typist.wants_press = false;
        } else if !self.is_page_whole() {
            self.typist.hurried = true;
        } else if let Some(start) = self.next_page {
            self.open_page(start, &cx.look);
        } else {
            return self.finish(cx);
        }
        Next::Stay
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        self.proceed(cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if self.window.is_none() {
            return self.finish(cx);
        }
        if !std::mem::replace(&mut self.is_logged, true) {
            cx.backlog.note(self.speaker.as_deref(), &self.prose.words());
        }
        if cx.is_text_mode() {
            cx.narrate(self.spoken(0..self.prose.text.len(), &cx.look));
            return self.finish(cx);
        }
        self.age = self.age.saturating_add(1);
        if self.age >= UNROLLING {
            self.typist.hurried |= cx.input.held(Button::Dash) || cx.input.is_hurrying();
            self.type_on(cx.preferences().text_speed, &cx.look);
        }
        let asks = self.next_page.is_none() && !matches!(self.question, Question::Next);
        let is_skipped = cx.input.is_hurrying() && self.age.is_multiple_of(SKIMMING);
        if self.is_page_whole() && (asks || self.typist.closes) || is_skipped {
            self.proceed(cx)
        } else {
            Next::Stay
        }
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (look, Some(window)) = (&cx.look, self.window) else { return };
        pen.unroll(self.age);
        match self.backing {
            Backing::Window => drop(pen.window(window)),
            Backing::Dim => pen.shade(Rect { x: 0, w: look.screen.w + 1, ..window }),
            Backing::Clear => {}
        }
        if let Some(speaker) = self.speaker.as_ref().filter(|_| pen.openness == 100) {
            self.draw_speaker(speaker, window, pen);
        }
        if let Some(face) = self.face {
            let size = look.game.theme.face_size;
            pen.face(face, window.x + PADDING.0 - 1, window.centered(size, size).y);
        }
        let area = self.text_area(look);
        for (row, line) in (0..).zip(&self.lines) {
            let typed = line.start..self.typist.typed.clamp(line.start, line.end);
            self.prose.draw(
                typed,
                area.x,
                area.y + 1 + row * spacing(look),
                self.backing != Backing::Window,
                pen,
            );
        }
        if page.active && (self.typist.wants_press || self.is_page_whole()) {
            pen.press_mark(window.right() - 12, window.bottom() - 11);
        }
    }
}

fn spacing(look: &Look) -> i32 {
    look.line + 2
}

fn place(placement: Placement, has_face: bool, cx: &Context) -> Rect {
    let (look, theme) = (&cx.look, &cx.look.game.theme);
    let content =
        (theme.message_lines * spacing(look)).max(if has_face { theme.face_size } else { 0 });
    let desk = look.desk();
    let middle = desk.centered(
        desk.w.min(WIDEST * look.font().height() / 12),
        (content + 2 * PADDING.1).min(desk.h),
    );
    let (top, bottom) =
        (Rect { y: desk.y, ..middle }, Rect { y: desk.bottom() - middle.h, ..middle });
    match placement {
        Placement::Top => top,
        Placement::Middle => middle,
        Placement::Auto if cx.hero_feet().is_some_and(|feet| feet > bottom.y - look.line) => top,
        Placement::Auto | Placement::Bottom => bottom,
    }
}

fn speech(speech: &Speech, look: &Look) -> Prose {
    let items = &look.game.items;
    let about = |key: &str, count: i32, icon: Option<Id<Art>>, thing: &str| {
        // The sentence is cut where the thing goes, so that it can be given its icon and colour.
        let sentence = look.phrase(key, &[("count", &count), ("item", &"\0")]);
        let mut prose = Prose::default();
        for (index, words) in sentence.split('\0').enumerate() {
            if index > 0 {
                let named =
                    [Part::Ink(Ink::Accent), Part::Words(thing.to_owned()), Part::Ink(Ink::Plain)];
                icon.map(Part::Icon).into_iter().chain(named).for_each(|part| prose.push(part));
            }
            prose.push(Part::Words(words.to_owned()));
        }
        prose
    };
    match *speech {
        Speech::Line(ref line) => Prose::of(line, look),
        Speech::Found(Loot::Gold, gold) => {
            about("message.found", 1, look.icon("coin"), &look.gold(gold))
        }
        Speech::Found(Loot::Item(item), count) => {
            let key = if count == 1 { "message.found" } else { "message.found_many" };
            about(key, count, items[item].icon, &items[item].name)
        }
        Speech::NoRoom(item) => about("message.no_room", 1, items[item].icon, &items[item].name),
        Speech::Empty => look.word("message.empty").into(),
        Speech::Locked => look.word("message.locked").into(),
        Speech::WhereTo => look.word("message.where_to").into(),
        Speech::Woke(0) => look.word("message.woke").into(),
        Speech::Woke(lost) => {
            look.phrase("message.woke_poorer", &[("gold", &look.gold(lost))]).into()
        }
    }
}
