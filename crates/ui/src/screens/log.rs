//! The log of recent messages, newest at the bottom.

use std::collections::VecDeque;

use yusha_data::{Button, Dir};
use yusha_gfx::Rect;

use crate::{Context, GAP, Look, Manner, Model, Next, Page, Pen, Screen};

/// Messages that are kept.
const KEPT: usize = 200;
/// Bytes of one message that are kept.
const LONGEST: usize = 2000;

/// What has been said lately.
#[derive(Default)]
pub struct Backlog(VecDeque<Said>);

struct Said {
    speaker: Option<String>,
    words: String,
}

impl Backlog {
    pub fn note(&mut self, speaker: Option<&str>, words: &str) {
        if words.is_empty() {
            return;
        }
        let words = words[..words.floor_char_boundary(LONGEST)].to_owned();
        self.0.drain(..self.0.len().saturating_sub(KEPT - 1));
        self.0.push_back(Said { speaker: speaker.map(str::to_owned), words });
    }
}

/// The log screen.
pub struct Log {
    /// The wrapped lines, each with whether it names a speaker.
    lines: Vec<(String, bool)>,
    top: usize,
}

impl Log {
    pub fn new(cx: &Context) -> Self {
        let (look, mut lines, mut last) = (&cx.look, Vec::new(), None);
        for Said { speaker, words } in &cx.backlog.0 {
            if last.replace(speaker) != Some(speaker) || speaker.is_none() {
                lines.extend((!lines.is_empty()).then(Default::default));
                lines.extend(speaker.clone().map(|speaker| (speaker, true)));
            }
            let wrapped = look.font().wrap(words, Self::text_area(look).w);
            lines.extend(wrapped.into_iter().map(|line| (line.to_owned(), false)));
        }
        Self { top: lines.len().saturating_sub(Self::room(look)), lines }
    }

    fn text_area(look: &Look) -> Rect {
        look.inside(look.workspace()).split_top(look.line + 2 * GAP).1.inset(GAP, 0)
    }

    fn room(look: &Look) -> usize {
        (Self::text_area(look).h / look.line).max(1) as usize
    }
}

impl Screen for Log {
    type Choice = ();
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<()> {
        let line = |Said { speaker, words }: &Said| cx.look.speech(speaker.as_deref(), words);
        let empty = cx.backlog.0.is_empty().then(|| cx.look.word("log.empty"));
        Model::new(cx.look.word("menu.log"), []).lines(cx.backlog.0.iter().map(line).chain(empty))
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (look, palette) = (&cx.look, cx.look.palette);
        super::panes::back(look.workspace(), pen);
        let (inside, area) = (pen.window(look.workspace()), Self::text_area(look));
        pen.left(&page.model.title, look.line_in(inside, 0).inset(GAP, 0), palette.accent);
        pen.divider(inside.split_top(look.line + 1).1);
        if self.lines.is_empty() {
            pen.center(&look.word("log.empty"), area, palette.grey);
        }
        let shown = self.lines[self.top..].iter().take(Self::room(look));
        for (index, (line, is_name)) in shown.enumerate() {
            let color = if *is_name { palette.accent } else { palette.text };
            pen.left(line, look.line_in(area, index), color);
        }
        if self.top > 0 {
            pen.arrow_button(area.x + area.w / 2, area.y - 3, Dir::Up);
        }
        if self.top + Self::room(look) < self.lines.len() {
            pen.arrow_button(area.x + area.w / 2, area.bottom() + 1, Dir::Down);
        }
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        Next::Close
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        let room = Self::room(&cx.look);
        let by = match cx.input.direction() {
            Some((Dir::Up | Dir::Down, _)) if cx.input.scrolled() != 0 => {
                cx.input.scrolled() as isize
            }
            Some((dir, _)) => dir.delta().1 as isize + dir.delta().0 as isize * room as isize,
            None if cx.input.pressed(Button::PageUp) => -(room as isize),
            None if cx.input.pressed(Button::PageDown) => room as isize,
            None => 0,
        };
        self.top = self.top.saturating_add_signed(by).min(self.lines.len().saturating_sub(room));
        Next::Stay
    }
}
