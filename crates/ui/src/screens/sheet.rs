//! The frame that the settings, the controls and the debug menu share: a long list over its help.

use yusha_gfx::Rect;

use super::panes::back;
use crate::{GAP, Layout, Look, Model, Page, Pen};

/// The windows of a long list that explains its rows.
pub struct Sheet {
    window: Rect,
    rows: Rect,
    help: Rect,
}

impl Sheet {
    fn fit(count: usize, look: &Look) -> Self {
        let (desk, help) = (look.workspace(), look.window_height(2));
        let heading = look.window_height(1) + 2 * GAP;
        let lines = ((desk.h - help - 2 - heading) / look.line).clamp(1, count.max(1) as i32);
        let both = desk.centered(desk.w, heading + lines * look.line + 2 + help);
        let (help, window) = both.split_bottom(help);
        let window = window.split_bottom(2).1;
        Self { window, rows: look.inside(window).split_top(look.line + 2 * GAP).1, help }
    }

    pub fn layout<C>(model: &Model<C>, look: &Look) -> Layout {
        Layout::list(look, Self::fit(model.rows.len(), look).rows)
    }

    /// Draws all but the rows, and returns the line that the title is on.
    pub fn draw<C>(page: &Page<C>, pen: &mut Pen) -> Rect {
        let (look, sheet) = (pen.look, Self::fit(page.model.rows.len(), pen.look));
        back(Rect { h: sheet.help.bottom() - sheet.window.y, ..sheet.window }, pen);
        let area = pen.window(sheet.window);
        let heading = look.line_in(area, 0).inset(GAP, 0);
        pen.left(&page.model.title, heading, look.palette.accent);
        pen.divider(area.split_top(look.line + 1).1);
        let help = pen.window(sheet.help);
        match page.model.lines.first() {
            Some(trouble) => _ = pen.paragraph(trouble, help, look.palette.red),
            None => pen.help(page, help),
        }
        heading
    }
}
