//! The parts that screens are made of: lists, the cursor, gauges, tabs and help.

use yusha_data::{Button, Dir, Palette};
use yusha_gfx::{Color, Rect};

use crate::look::{GAP, ICON, POINTER};
use crate::{Layout, Model, Pen, Row, Target};

/// Ticks in one slow pulse of the cursor.
const PULSE: u64 = 96;

/// A model as it is on the screen: where its rows lie and which has the focus.
pub struct Page<'a, C> {
    pub model: &'a Model<C>,
    pub layout: &'a Layout,
    pub focus: usize,
    /// How many lines have scrolled away.
    pub top: usize,
    /// Whether the player's buttons come here, and not to a screen on top.
    pub active: bool,
    /// Whether the player has just tried the focused row and been refused.
    pub refused: bool,
}

impl<'a, C> Page<'a, C> {
    /// The row with the focus.
    pub fn focused(&self) -> Option<&'a Row<C>> {
        self.model.rows.get(self.focus)
    }
}

impl Pen<'_> {
    /// Draws a page's rows as text, with the cursor and scroll marks. Draw the window first.
    pub fn rows<C>(&mut self, page: &Page<C>) {
        self.rows_with(page, |pen, row, area| pen.row(row, area));
    }

    /// Like [`Pen::rows`], with `draw` filling each row's place to the right of the pointer.
    pub fn rows_with<C>(&mut self, page: &Page<C>, mut draw: impl FnMut(&mut Self, &Row<C>, Rect)) {
        let count = page.model.rows.len();
        let visible = page.layout.visible(page.top, count);
        for index in visible.clone() {
            let place = page.layout.place(index, page.top);
            if index == page.focus {
                self.cursor(place, page.active);
            }
            draw(
                self,
                &page.model.rows[index],
                Rect { x: place.x + POINTER, w: place.w - POINTER - GAP, ..place },
            );
        }
        if let Layout::Grid { area, row_height, .. } = *page.layout {
            let screenful = (area.h / row_height.max(1) - 1).max(1);
            let (middle, color) = (area.x + area.w / 2, self.look.palette.accent);
            if visible.start > 0 {
                self.arrow(middle, area.y - 3, Dir::Up, color);
                self.target(Rect::new(middle - 16, area.y - 7, 32, 7), Target::Scroll(-screenful));
            }
            if visible.end < count {
                self.arrow(middle, area.bottom() + 2, Dir::Down, color);
                self.target(
                    Rect::new(middle - 16, area.bottom(), 32, 9),
                    Target::Scroll(screenful),
                );
            }
        }
    }

    /// Draws a row's icon, label and value, in grey if it is refused.
    pub fn row<C>(&mut self, row: &Row<C>, mut area: Rect) {
        let look = self.look;
        let color = if row.refusal.is_some() { self.disabled() } else { look.palette.text };
        if let Some(icon) = row.icon {
            let sprite =
                look.image(icon).sprite().opacity(if row.refusal.is_some() { 130 } else { 255 });
            self.fit(sprite, Rect::new(area.x, area.y + (area.h - ICON) / 2, ICON, ICON));
            area = area.split_left(ICON + GAP).1;
        }
        if !row.value.is_empty() {
            self.right(&row.value, area, color);
            area.w -= look.width(&row.value) + GAP;
        }
        self.left(&row.label, area, color);
    }

    /// The colour of what cannot be chosen.
    pub fn disabled(&self) -> Color {
        self.look.palette.grey
    }

    /// Marks a row with a pointer and a band, which pulses while the row can be chosen.
    pub fn cursor(&mut self, area: Rect, active: bool) {
        self.highlight(area, active);
        let color = if active { self.look.palette.text } else { self.disabled() };
        self.arrow(area.x + 4, area.y + area.h / 2, Dir::Right, color);
    }

    /// The cursor's band alone.
    pub fn highlight(&mut self, area: Rect, active: bool) {
        let wave = (self.ticks % PULSE).abs_diff(PULSE / 2) as u8;
        // Only the rim pulses, so that the text on the band keeps its contrast. On a light window
        // a pale band needs more body to be seen at all.
        let (body, rim) =
            if self.look.palette.window.luminance() > 0.3 { (170, 150) } else { (22, 70) };
        let color = self.look.cursor_color();
        self.fill(area.inset(1, 1), color.with_alpha(body));
        let rim = color.with_alpha(if active { rim + 2 * wave } else { rim / 2 });
        self.frame(area, rim);
    }

    /// Draws a small outlined triangle, centred on a point.
    pub fn arrow(&mut self, x: i32, y: i32, dir: Dir, color: Color) {
        let (dx, dy) = dir.delta();
        let slice = |step: i32| {
            let (reach, along) = (3 - step, step - 1);
            match dx {
                0 => Rect::new(x - reach, y + along * dy, 2 * reach + 1, 1),
                _ => Rect::new(x + along * dx, y - reach, 1, 2 * reach + 1),
            }
        };
        for step in 0..4 {
            self.fill(slice(step).inset(-1, 0), self.look.palette.shadow);
            self.fill(slice(step).inset(0, -1), self.look.palette.shadow);
        }
        (0..4).for_each(|step| self.fill(slice(step), color));
    }

    /// Draws a triangle that presses its arrow when it is clicked.
    pub fn arrow_button(&mut self, x: i32, y: i32, dir: Dir) {
        self.arrow(x, y, dir, self.look.palette.accent);
        self.target(Rect::new(x - 10, y - 7, 21, 14), Target::Button(Button::toward(dir)));
    }

    /// Draws the bobbing mark that asks for a press, centred on a point.
    pub fn press_mark(&mut self, x: i32, y: i32) {
        self.arrow(x, y + (self.ticks / 24 % 2) as i32, Dir::Down, self.look.palette.accent);
    }

    /// Draws a bar that is `value / most` full. It is empty only at 0 and full only at `most`.
    pub fn gauge(&mut self, area: Rect, value: i64, most: i64, color: Color) {
        let ink = Palette::ON_DARK.shadow;
        self.fill(area.inset(1, 0), ink);
        self.fill(area.inset(0, 1), ink);
        let track = area.inset(1, 1);
        self.fill(track, ink.mix(color, 44));
        if value > 0 && most > 0 {
            let share = i128::from(value.min(most)) * i128::from(track.w) / i128::from(most);
            let bar = Rect { w: (share as i32).max(1), ..track };
            self.fill(bar, color);
            self.fill(bar.split_top(1).0, color.mix(Color::WHITE, 110));
            if bar.h > 2 {
                self.fill(bar.split_bottom(1).0, color.mix(ink, 70));
            }
        }
    }

    /// Draws a caption and "value/most" on a line, over a thin gauge that hangs 2 pixels below it.
    pub fn meter(&mut self, caption: &str, value: i64, most: i64, color: Color, line: Rect) {
        self.gauge(Rect::new(line.x, line.bottom() - 3, line.w, 4), value, most, color);
        let (line, both) = (line.offset(0, -1), format!("{value}/{most}"));
        let roomy = self.look.width(caption) + GAP + self.look.width(&both) <= line.w;
        self.pair(caption, &if roomy { both } else { value.to_string() }, line);
    }

    /// Draws a line round an area.
    pub fn frame(&mut self, area: Rect, color: Color) {
        let (across, down) = (area.inset(1, 0), area.inset(0, 1));
        let edges =
            [across.split_top(1), across.split_bottom(1), down.split_left(1), down.split_right(1)];
        for (edge, _) in edges {
            self.fill(edge, color);
        }
    }

    /// Draws a faint line across the top of an area.
    pub fn divider(&mut self, area: Rect) {
        self.fill(Rect { h: 1, ..area }, self.look.palette.text.with_alpha(56));
    }

    /// Draws a model's tabs along a line: all of them if they fit, or else the one that is open.
    pub fn tabs<C>(&mut self, model: &Model<C>, line: Rect) {
        let Some(open) = model.tabs.get(model.tab) else { return };
        let (palette, middle) = (self.look.palette, line.y + line.h / 2);
        if model.tabs.len() > 1 {
            self.arrow(line.x + 3, middle, Dir::Left, palette.grey);
            self.arrow(line.right() - 4, middle, Dir::Right, palette.grey);
            let (count, (back, on)) = (model.tabs.len(), line.split_left(line.w / 2));
            self.target(back, Target::Tab((model.tab + count - 1) % count));
            self.target(on, Target::Tab((model.tab + 1) % count));
        }
        let line = line.inset(POINTER, 0);
        let width = line.w / model.tabs.len() as i32;
        if model.tabs.iter().any(|tab| self.look.width(tab) + GAP > width) {
            return self.center(open, line, palette.accent);
        }
        for (index, tab) in model.tabs.iter().enumerate() {
            let place = Rect { x: line.x + index as i32 * width, w: width, ..line };
            self.target(place, Target::Tab(index));
            self.center(tab, place, if index == model.tab { palette.accent } else { palette.grey });
            if index == model.tab {
                self.fill(
                    place
                        .centered(self.look.width(tab) + 4, place.h)
                        .split_bottom(1)
                        .0
                        .offset(0, 1),
                    palette.accent,
                );
            }
        }
    }

    /// Draws the focused row's description in an area, or why it was refused.
    pub fn help<C>(&mut self, page: &Page<C>, area: Rect) {
        let Some(row) = page.focused() else { return };
        match &row.refusal {
            Some(why) if page.refused || row.help.is_empty() => {
                self.paragraph(why, area, self.look.palette.red)
            }
            _ => self.paragraph(&row.help, area, self.look.palette.text),
        };
    }
}
