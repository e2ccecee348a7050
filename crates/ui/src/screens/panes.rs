//! The frame that party and town screens share: a heading, a list, a side window and help.

use yusha_data::Palette;
use yusha_gfx::Rect;

use crate::{Context, GAP, ICON, Layout, Look, Model, Page, Pen};

/// Between two windows.
pub const SEAM: i32 = 2;

/// The windows of one page.
pub struct Panes {
    pub head: Rect,
    /// The list and the side window together.
    pub body: Rect,
    pub list: Rect,
    /// Absent on a screen too narrow for two windows abreast.
    pub side: Option<Rect>,
    pub help: Rect,
}

impl Panes {
    /// A wide list.
    pub fn new(look: &Look) -> Self {
        Self::with_list(look, 59)
    }

    /// A list that takes this percentage of the width.
    pub fn with_list(look: &Look, percent: i32) -> Self {
        let desk = look.workspace();
        let (head, rest) = desk.split_top(look.window_height(1));
        let help_lines = if desk.h >= 12 * look.line { 2 } else { 1 };
        let (help, rest) = rest.split_bottom(look.window_height(help_lines));
        let body = rest.inset(0, SEAM);
        if desk.w < 19 * look.font().height() {
            return Self { head, body, list: body, side: None, help };
        }
        let (list, rest) = body.split_left(body.w * percent / 100);
        Self { head, body, list, side: Some(rest.split_left(SEAM).1), help }
    }

    /// One column of text in the list's window.
    pub fn layout(&self, look: &Look) -> Layout {
        self.rows_of(look.line + if self.side.is_some() { 2 } else { 0 }, look)
    }

    /// The same, with room for a walking figure in each row.
    pub fn layout_for_figures(&self, look: &Look) -> Layout {
        self.rows_of((look.line + 2).max(24), look)
    }

    fn rows_of(&self, row_height: i32, look: &Look) -> Layout {
        let area = look.inside(self.list).inset(-2, 0);
        let area = area.centered(area.w, (area.h / row_height).max(1) * row_height);
        Layout::Grid { area, columns: 1, row_height }
    }

    /// The help window, grown upward if need be to hold two lines.
    pub fn foot(&self, look: &Look) -> Rect {
        let height = look.window_height(2);
        Rect { y: self.help.bottom() - height, h: height, ..self.help }
    }

    /// Draws the heading, the list and the help, and an empty side window. Gives that one's inside.
    pub fn draw<C>(&self, page: &Page<C>, pen: &mut Pen, cx: &Context) -> Option<Rect> {
        self.draw_head(page.model, pen);
        self.draw_list(page, pen);
        self.draw_help(page, pen, cx);
        self.side.map(|side| pen.window(side))
    }

    /// Begins a page: dims the map, hides it between the windows, and draws the heading.
    /// Gives the room beside the title.
    pub fn draw_head<C>(&self, model: &Model<C>, pen: &mut Pen) -> Rect {
        back(pen.look.workspace(), pen);
        self.draw_title(model, pen)
    }

    /// Draws the title and the tabs alone, and gives the room beside the title.
    pub fn draw_title<C>(&self, model: &Model<C>, pen: &mut Pen) -> Rect {
        let (look, line) = (pen.look, pen.window(self.head).inset(1, 0));
        let most = if model.tabs.is_empty() { line.w } else { line.w * 2 / 5 };
        let (title, rest) = line.split_left(look.width(&model.title).min(most));
        pen.left(&model.title, title, look.palette.accent);
        let rest = rest.split_left(4 * GAP).1;
        pen.tabs(model, rest);
        rest
    }

    /// Draws the rows or, if there are none, the model's last line, which says why.
    pub fn draw_list<C>(&self, page: &Page<C>, pen: &mut Pen) {
        let area = pen.window(self.list);
        pen.rows(page);
        if let Some(why) = page.model.lines.last().filter(|_| page.model.rows.is_empty()) {
            pen.paragraph(why, area.inset(GAP, 1), pen.look.palette.grey);
        }
    }

    /// Draws what has just happened, or else the focused row's help.
    pub fn draw_help<C>(&self, page: &Page<C>, pen: &mut Pen, cx: &Context) {
        match cx.news() {
            Some(news) => self.say(news, pen),
            None => {
                let area = pen.window(self.help).inset(1, 0);
                pen.help(page, area);
            }
        }
    }

    /// Draws words of its own in the help window.
    pub fn say(&self, words: &str, pen: &mut Pen) {
        let area = pen.window(self.help).inset(1, 0);
        pen.paragraph(words, area, pen.look.palette.text);
    }
}

/// Draws the party's gold at the right of the room beside a title, over the title if need be.
pub fn draw_purse(line: Rect, pen: &mut Pen, cx: &Context) {
    let (look, gold) = (&cx.look, cx.look.gold(cx.world().party().gold()));
    let purse = line.split_right(ICON + GAP + look.width(&gold)).0;
    if purse.w > line.w {
        pen.fill(purse.inset(-GAP, 0), look.palette.window);
    }
    if let Some(coin) = look.icon("coin") {
        pen.icon(coin, purse.x, purse.y);
    }
    pen.right(&gold, purse, look.palette.text);
}

/// An area that is filled from the top down, and takes nothing that would not fit.
pub struct Column<'a> {
    rest: Rect,
    look: &'a Look,
}

impl<'a> Column<'a> {
    pub fn new(area: Rect, look: &'a Look) -> Self {
        Self { rest: area, look }
    }

    /// What has not been filled.
    pub fn rest(&self) -> Rect {
        self.rest
    }

    /// How many more lines fit.
    pub fn lines_left(&self) -> usize {
        (self.rest.h / self.look.line).max(0) as usize
    }

    /// The next strip of this height.
    pub fn take(&mut self, height: i32) -> Option<Rect> {
        let (strip, rest) = (height <= self.rest.h).then(|| self.rest.split_top(height))?;
        self.rest = rest;
        Some(strip)
    }

    /// The next line.
    pub fn line(&mut self) -> Option<Rect> {
        self.take(self.look.line)
    }

    /// Draws a caption and its value on the next line.
    pub fn pair(&mut self, caption: &str, value: &str, pen: &mut Pen) {
        if let Some(line) = self.line() {
            pen.pair(caption, value, line);
        }
    }

    /// Draws a faint line across.
    pub fn rule(&mut self, pen: &mut Pen) {
        if let Some(strip) = self.take(4) {
            pen.divider(strip.offset(0, 2));
        }
    }
}

/// Hides the map behind the windows that fill an area, and dims it round them.
pub fn back(area: Rect, pen: &mut Pen) {
    let (ink, screen) = (Palette::ON_DARK.shadow, pen.canvas.bounds());
    let backing = area.inset(1, 1);
    // Once the backing is there, only the map round it need be dimmed.
    let hidden = if pen.openness == 100 { pen.real(backing) } else { Rect::default() };
    let (above, rest) = screen.split_top(hidden.y);
    let (beside, below) = rest.split_top(hidden.h);
    let (left, right) = (beside.split_left(hidden.x).0, beside.split_left(hidden.right()).1);
    for area in [above, left, right, below] {
        dim(area, pen);
    }
    pen.fill(backing, ink);
}

/// Dims an area of the screen, so that the map does not vie with the windows.
pub fn dim(area: Rect, pen: &mut Pen) {
    pen.canvas.fill(area, Palette::ON_DARK.shadow.with_alpha(140));
}
