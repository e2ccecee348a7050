//! The whole automap, with its legend.

use std::collections::BTreeSet;

use yusha_data::{Area, Pos};
use yusha_gfx::Rect;

use super::explore::distance;
use crate::automap::{self, CELL, Landmark};
use crate::hud::place_name;
use crate::{Context, GAP, Look, Manner, Model, Next, Page, Pen, Screen};

/// The largest side of a cell, at which its marks are drawn twice as large.
const LARGE_CELL: i32 = 12;
/// The cells that one press of an arrow scrolls.
const SCROLL: i32 = 3;

/// The chart of the hero's map.
pub struct Chart {
    /// The smallest rectangle round all that has been seen.
    seen: Area,
    /// The cell in the middle, when the chart is too large to show whole.
    middle: Pos,
    legend: Vec<Landmark>,
}

impl Chart {
    pub fn new(cx: &Context) -> Self {
        let (world, hero) = (cx.world(), cx.world().field().hero().pos);
        let seen = world
            .chart()
            .into_iter()
            .flat_map(|chart| chart.bounds().cells().filter(|&pos| chart.has(pos)));
        let (first, last) = seen.fold((hero, hero), |(first, last), Pos { x, y }| {
            (Pos::new(first.x.min(x), first.y.min(y)), Pos::new(last.x.max(x), last.y.max(y)))
        });
        let legend: BTreeSet<Landmark> =
            Landmark::charted(world).map(|(landmark, _)| landmark).collect();
        let seen =
            Area { corner: first, width: last.x - first.x + 1, height: last.y - first.y + 1 };
        Self { seen, middle: hero, legend: legend.into_iter().collect() }
    }

    /// The places of the legend's entries, from the top left of its first line.
    fn legend(&self, look: &Look) -> Vec<Rect> {
        let (room, mut next) = (look.inside(look.desk()).w, Rect::new(0, 0, 0, look.line));
        let place = |landmark: &Landmark| {
            let w = LARGE_CELL + look.width(&landmark.name(look)) + 3 * GAP;
            next = if next.right() + w > room {
                Rect::new(0, next.bottom(), w, next.h)
            } else {
                Rect { x: next.right(), w, ..next }
            };
            next
        };
        self.legend.iter().map(place).collect()
    }

    /// The room for the chart, between the title and the legend.
    fn room(&self, look: &Look) -> Rect {
        let legend = self.legend(look).last().map_or(0, |last| last.bottom());
        look.inside(look.desk()).split_top(look.line).1.split_bottom(legend).1.inset(0, GAP)
    }

    /// The cells that show, and the side of each.
    fn shown(&self, room: Rect) -> (Area, i32) {
        let Area { corner, width, height } = self.seen;
        let side = (room.w / width).min(room.h / height).clamp(CELL, LARGE_CELL) / 2 * 2;
        let (across, down) = (width.min(room.w / side).max(1), height.min(room.h / side).max(1));
        let x = (self.middle.x - across / 2).clamp(corner.x, corner.x + width - across);
        let y = (self.middle.y - down / 2).clamp(corner.y, corner.y + height - down);
        (Area { corner: Pos::new(x, y), width: across, height: down }, side)
    }
}

impl Screen for Chart {
    type Choice = ();
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<()> {
        let worth_telling =
            Landmark::charted(cx.world()).filter(|&(landmark, _)| landmark != Landmark::Door);
        let line = |(landmark, pos): (Landmark, Pos)| {
            cx.look.phrase(
                "text.value",
                &[("row", &landmark.name(&cx.look)), ("text", &distance(pos, cx))],
            )
        };
        Model::new(place_name(cx), []).lines(worth_telling.map(line))
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (look, room) = (&cx.look, self.room(&cx.look));
        let inside = pen.window(look.desk());
        pen.left(&page.model.title, look.line_in(inside, 0), look.palette.yellow);
        pen.right(&look.word("dungeon.north_is_up"), look.line_in(inside, 0), look.palette.grey);
        let (cells, side) = self.shown(room);
        let Rect { x, y, .. } = room.centered(cells.width * side, cells.height * side);
        let ruling = look.palette.text.with_alpha(14);
        for x in (room.x + (x - room.x) % side..room.right()).step_by(side as usize) {
            pen.fill(Rect { x, w: 1, ..room }, ruling);
        }
        for y in (room.y + (y - room.y) % side..room.bottom()).step_by(side as usize) {
            pen.fill(Rect { y, h: 1, ..room }, ruling);
        }
        automap::draw(pen, cx.world(), cells, side, (x, y));
        for (landmark, place) in self.legend.iter().zip(self.legend(look)) {
            let (mark, name) = place.offset(inside.x, room.bottom() + GAP).split_left(LARGE_CELL);
            landmark.draw(pen, mark.centered(LARGE_CELL, LARGE_CELL).offset(-2, 0));
            pen.left(&landmark.name(look), name, look.palette.text);
        }
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        Next::Close
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if let Some((dir, _)) = cx.input.direction() {
            let (Area { corner, width, height }, _) = self.shown(self.room(&cx.look));
            self.middle = Pos::new(
                corner.x + width / 2 + SCROLL * dir.delta().0,
                corner.y + height / 2 + SCROLL * dir.delta().1,
            );
        }
        Next::Stay
    }
}
