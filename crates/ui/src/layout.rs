//! Where a screen's rows lie, which settles how the focus moves and what a pointer hits.

use std::ops::Range;

use yusha_data::Dir;
use yusha_gfx::Rect;

use crate::Look;

/// Where the rows of a model lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Rows fill an area from left to right, then down, and scroll.
    Grid { area: Rect, columns: usize, row_height: i32 },
    /// Each row has a place of its own, as monsters and keys do.
    Places(Vec<Rect>),
}

impl Layout {
    /// One column of text rows.
    pub fn list(look: &Look, area: Rect) -> Self {
        Self::columns(look, area, 1)
    }

    /// Several columns of text rows.
    pub fn columns(look: &Look, area: Rect, columns: usize) -> Self {
        Self::Grid { area, columns, row_height: look.line }
    }

    /// The columns, and the lines that show at once.
    fn shape(&self) -> (usize, usize) {
        match *self {
            Self::Grid { area, columns, row_height } => {
                (columns.max(1), (area.h / row_height.max(1)).max(1) as usize)
            }
            Self::Places(ref places) => (1, places.len().max(1)),
        }
    }

    /// Whether left and right have no rows to move between.
    pub fn is_one_column(&self) -> bool {
        matches!(self, Self::Grid { columns: 0 | 1, .. })
    }

    /// The rows that show, of `count`, when `top` lines have scrolled away.
    pub fn visible(&self, top: usize, count: usize) -> Range<usize> {
        let (columns, lines) = self.shape();
        (top * columns).min(count)..((top + lines) * columns).min(count)
    }

    /// The place of a row when `top` lines have scrolled away.
    pub fn place(&self, index: usize, top: usize) -> Rect {
        match *self {
            Self::Grid { area, row_height, .. } => {
                let columns = self.shape().0;
                let (width, line) =
                    (area.w / columns as i32, (index / columns) as i32 - top as i32);
                Rect::new(
                    area.x + (index % columns) as i32 * width,
                    area.y + line * row_height,
                    width,
                    row_height,
                )
            }
            Self::Places(ref places) => places.get(index).copied().unwrap_or_default(),
        }
    }

    /// The row at a point.
    pub fn hit(&self, x: i32, y: i32, top: usize, count: usize) -> Option<usize> {
        self.visible(top, count).find(|&index| self.place(index, top).contains(x, y))
    }

    /// The scroll nearest to `top` that shows the focus and leaves no needless blank.
    pub fn scroll(&self, top: usize, focus: usize, count: usize) -> usize {
        let (columns, lines) = self.shape();
        let line = focus / columns;
        top.clamp((line + 1).saturating_sub(lines), line)
            .min(count.div_ceil(columns).saturating_sub(lines))
    }

    /// Where the focus goes in a direction. Past an end it goes round if `wrap`, or else stays.
    pub fn step(&self, focus: usize, dir: Dir, count: usize, wrap: bool) -> usize {
        let Some(last) = count.checked_sub(1) else { return 0 };
        let columns = self.shape().0;
        let (ahead, around) = match (self, dir) {
            (Self::Places(places), Dir::Up | Dir::Down) => across_places(places, focus, dir),
            (_, Dir::Up) => {
                (focus.checked_sub(columns), (last - last % columns + focus % columns).min(last))
            }
            (_, Dir::Down) if focus / columns < last / columns => {
                (Some((focus + columns).min(last)), 0)
            }
            (_, Dir::Down) => (None, focus % columns),
            _ if self.is_one_column() => (Some(self.page(focus, dir == Dir::Right, count)), 0),
            (_, Dir::Left) => (focus.checked_sub(1), last),
            _ => (Some(focus + 1).filter(|&next| next <= last), 0),
        };
        ahead.unwrap_or(if wrap { around } else { focus }).min(last)
    }

    /// The focus a screenful on or back, in a list that scrolls.
    fn page(&self, focus: usize, forward: bool, count: usize) -> usize {
        let lines = self.shape().1;
        match (count > lines, forward) {
            (false, _) => focus,
            (true, true) => focus + lines,
            (true, false) => focus.saturating_sub(lines),
        }
    }
}

/// The nearest place above or below, and the one to go round to.
fn across_places(places: &[Rect], focus: usize, dir: Dir) -> (Option<usize>, usize) {
    let Some(from) = places.get(focus) else { return (None, 0) };
    let offsets = || {
        places.iter().enumerate().map(|(index, place)| {
            let ahead = (place.y * 2 + place.h - from.y * 2 - from.h) * dir.delta().1;
            (ahead, (place.x * 2 + place.w - from.x * 2 - from.w).abs(), index)
        })
    };
    let ahead = offsets().filter(|&(ahead, ..)| ahead > 0).min().map(|(.., index)| index);
    (ahead, offsets().min().map_or(focus, |(.., index)| index))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_BY_TWO: Layout =
        Layout::Grid { area: Rect::new(0, 0, 20, 20), columns: 2, row_height: 10 };

    #[test]
    fn the_focus_goes_round_only_when_allowed() {
        assert_eq!(TWO_BY_TWO.step(1, Dir::Up, 5, true), 4);
        assert_eq!(TWO_BY_TWO.step(1, Dir::Up, 5, false), 1);
        assert_eq!(TWO_BY_TWO.step(3, Dir::Down, 5, false), 4);
        assert_eq!(TWO_BY_TWO.step(4, Dir::Right, 5, true), 0);
    }

    #[test]
    fn scrolling_follows_the_focus_and_the_pointer_follows_the_scroll() {
        assert_eq!(TWO_BY_TWO.scroll(0, 4, 5), 1);
        assert_eq!(TWO_BY_TWO.scroll(1, 2, 4), 0);
        assert_eq!(TWO_BY_TWO.hit(15, 5, 1, 5), Some(3));
        assert_eq!(TWO_BY_TWO.hit(15, 15, 1, 5), None);
    }
}
