//! The banner that tells what is happening.

use std::collections::VecDeque;

use yusha_gfx::Rect;

use crate::{Look, Pen};

/// Pixels of a new line that are uncovered in a tick.
const REVEAL: i32 = 24;

#[derive(Default)]
pub struct Log {
    /// The lines in the banner, and for how many ticks each has been.
    shown: VecDeque<(String, i32)>,
    /// The rest of a message that is longer than the banner.
    waiting: VecDeque<String>,
    /// Whether the banner is up, which it stays between one action and the next.
    pub is_open: bool,
}

impl Log {
    /// Adds a message, to be shown by [`Log::show_more`].
    pub fn add(&mut self, text: &str, banner: Rect, look: &Look) {
        let lines = look.font().wrap(text, look.inside(banner).w);
        self.waiting.extend(lines.into_iter().map(str::to_owned));
    }

    /// Shows as many waiting lines as the banner holds, and gives their width if there were any.
    pub fn show_more(&mut self, banner: Rect, look: &Look) -> Option<i32> {
        let room = (look.inside(banner).h / look.line).max(1) as usize;
        let fresh: Vec<_> = self.waiting.drain(..room.min(self.waiting.len())).collect();
        let width = fresh.iter().map(|line| look.width(line)).reduce(|sum, width| sum + width)?;
        self.shown.extend(fresh.into_iter().map(|line| (line, 0)));
        self.shown.drain(..self.shown.len().saturating_sub(room));
        self.is_open = true;
        Some(width)
    }

    /// Wipes the banner for a new action.
    pub fn turn_page(&mut self) {
        self.shown.clear();
    }

    /// Takes the banner down.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn tick(&mut self) {
        self.shown.iter_mut().for_each(|(_, age)| *age = (*age + 1).min(1000));
    }

    pub fn draw(&self, banner: Rect, is_held: bool, pen: &mut Pen) {
        if !self.is_open {
            return;
        }
        let (look, inside) = (pen.look, pen.window(banner));
        for (index, (text, age)) in self.shown.iter().enumerate() {
            let line = look.line_in(inside, index);
            let uncovered = Rect { w: (age + 1) * REVEAL, ..line.inset(0, -1) };
            pen.clipped(uncovered, |pen| pen.left(text, line, look.palette.text));
        }
        if is_held {
            for x in [banner.right() - 15, banner.right() - 10] {
                pen.fill(Rect::new(x, banner.bottom() - 15, 3, 8), look.palette.accent);
            }
        }
    }
}
