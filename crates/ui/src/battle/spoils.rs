//! The windows that follow a victory or a new level, written in an entry at a time.

use yusha_data::battle::View;
use yusha_data::{Art, Id};
use yusha_gfx::Rect;

use crate::{Context, GAP, ICON, Look, Manner, Model, Next, Page, Pen, Screen};

/// Ticks between one entry of a page and the next, as they are written in.
const ENTRY_TICKS: u32 = 4;
/// Ticks that a page stays while the player fast-forwards.
const SKIMMING: u32 = 90;

/// One line of a sheet.
#[derive(Clone)]
pub(super) struct Entry {
    pub icon: Option<Id<Art>>,
    pub label: String,
    pub value: String,
    /// The same as a sentence.
    pub told: String,
}

/// One window's worth.
pub(super) struct Sheet {
    pub title: String,
    pub face: Option<Id<Art>>,
    pub is_level_up: bool,
    pub entries: Vec<Entry>,
}

/// The measures of a sheet's window.
struct Shape {
    /// The room that the portrait takes, if it fits.
    face: i32,
    columns: usize,
    column_width: i32,
}

impl Sheet {
    fn shape(&self, room: Rect, look: &Look) -> Shape {
        let width = |entry: &Entry| {
            entry.icon.map_or(0, |_| ICON + GAP)
                + look.width(&entry.label)
                + look.width(&entry.value)
                + 3 * GAP
        };
        let (widest, room) = (self.entries.iter().map(width).max().unwrap_or(0), look.inside(room));
        let size = look.game.theme.face_size;
        let fits =
            |_: &Id<Art>| widest + size + 2 * GAP <= room.w && size + look.line + 2 * GAP <= room.h;
        let face = self.face.filter(fits).map_or(0, |_| size + 2 * GAP);
        let columns =
            if self.entries.len() > 5 && 2 * widest + 3 * GAP <= room.w - face { 2 } else { 1 };
        let least = (look.width(&self.title) - face).max(11 * look.font().height()) / columns;
        Shape {
            face,
            columns: columns as usize,
            column_width: widest.max(least).min(room.w - face),
        }
    }

    /// As many sheets as it takes to fit the room.
    fn split(self, room: Rect, look: &Look) -> Vec<Self> {
        let lines = ((look.inside(room).h - 2 * GAP) / look.line - 1).max(1) as usize;
        let mut parts: Vec<_> =
            self.entries.chunks(lines * self.shape(room, look).columns).collect();
        parts.extend((parts.is_empty() && self.is_level_up).then_some(&[][..]));
        let sheet = |(index, entries): (usize, &[Entry])| Self {
            title: self.title.clone(),
            face: self.face,
            is_level_up: self.is_level_up && index == 0,
            entries: entries.to_vec(),
        };
        parts.into_iter().enumerate().map(sheet).collect()
    }
}

/// The sheets of a victory, turned by the player.
pub struct Spoils {
    sheet: Sheet,
    /// Those to come, the next one last.
    rest: Vec<Sheet>,
    room: Rect,
    view: View,
    age: u32,
}

impl Spoils {
    /// `None` if the sheets have nothing to tell.
    pub(super) fn new(
        sheets: impl Iterator<Item = Sheet>,
        room: Rect,
        view: View,
        look: &Look,
    ) -> Option<Self> {
        let mut rest: Vec<_> = sheets.flat_map(|sheet| sheet.split(room, look)).collect();
        rest.reverse();
        Some(Self { sheet: rest.pop()?, rest, room, view, age: 0 })
    }
}

impl Screen for Spoils {
    type Choice = ();

    fn model(&self, _cx: &Context) -> Model<()> {
        Model::new(&self.sheet.title, [])
            .lines(self.sheet.entries.iter().map(|entry| entry.told.clone()))
    }

    const MANNER: Manner = Manner { clicks: false, ..Manner::WINDOW };

    fn proceed(&mut self, cx: &mut Context) -> Next {
        // A press that comes while the entries are being written only finishes them.
        let written = ENTRY_TICKS * (self.sheet.entries.len() as u32 + 2);
        if self.age < written && !cx.is_text_mode() {
            self.age = written;
            return Next::Stay;
        }
        let Some(sheet) = self.rest.pop() else { return Next::Close };
        (self.sheet, self.age) = (sheet, 0);
        cx.sound("cursor");
        Next::Stay
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        self.proceed(cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if std::mem::take(&mut self.sheet.is_level_up) {
            cx.speaker.jingle("level_up");
        }
        self.age = self.age.saturating_add(1);
        if cx.input.is_hurrying() && self.age > SKIMMING { self.proceed(cx) } else { Next::Stay }
    }

    fn draw(&self, _page: &Page<()>, pen: &mut Pen, _cx: &Context) {
        let (look, sheet) = (pen.look, &self.sheet);
        let Shape { face, columns, column_width } = sheet.shape(self.room, look);
        let lines = sheet.entries.len().div_ceil(columns).max(1);
        let pitch = column_width + 3 * GAP;
        let width = look.window_width(face + pitch * columns as i32 - 3 * GAP).min(self.room.w);
        let height =
            look.window_height(1) + 2 * GAP + (lines as i32 * look.line).max(face - 2 * GAP);
        let mut window = self.room.centered(width, height);
        window.y = self.room.y + (window.y - self.room.y) * 2 / 3;
        if self.view == View::Side {
            window.x = self.room.x + (window.x - self.room.x) / 3;
        }
        let (title, body) = pen.window(window).split_top(look.line + 2 * GAP);
        pen.center(&sheet.title, look.line_in(title, 0), look.palette.accent);
        pen.divider(title.offset(0, look.line + 2));
        if let Some(art) = sheet.face.filter(|_| face > 0) {
            pen.face(art, body.x, body.y);
        }
        for (index, entry) in
            sheet.entries.iter().enumerate().take((self.age / ENTRY_TICKS) as usize)
        {
            let x = body.x + face + (index / lines) as i32 * pitch;
            let mut line = look.line_in(Rect { x, w: column_width, ..body }, index % lines);
            if let Some(icon) = entry.icon {
                pen.icon(icon, line.x, line.y);
                line = line.split_left(ICON + GAP).1;
            }
            pen.right(&entry.value, line, look.palette.green);
            pen.left(
                &entry.label,
                Rect { w: line.w - look.width(&entry.value) - GAP, ..line },
                look.palette.text,
            );
        }
        pen.press_mark(window.x + window.w / 2, window.bottom() - 3);
    }
}
