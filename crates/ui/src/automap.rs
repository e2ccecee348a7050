//! The party's chart of a dungeon, and the compass and corner map that lie over the view.

use yusha_data::dungeon::Purpose;
use yusha_data::map::{Habit, Role, Trigger};
use yusha_data::{Area, Dir, Pos};
use yusha_gfx::{Color, Rect};
use yusha_rules::World;
use yusha_rules::field::FOLLOWERS;

use crate::{Look, MARGIN, Pen};

/// The side of a cell on the corner map, and the least on the full one.
pub const CELL: i32 = 6;
/// The cells across and down the corner map.
const CORNER: (i32, i32) = (9, 7);
/// From the corner window's edge to its content.
const BORDER: i32 = 4;
/// The pixels that the compass slides in a quarter turn.
const QUARTER: f32 = 18.0;

/// Something that the chart marks. Each has a shape of its own, so that none relies on its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Landmark {
    StairsUp,
    StairsDown,
    Exit,
    Lock,
    Door,
    Chest,
    Someone,
}

/// Five rows of five pixels.
type Shape = [u8; 5];

impl Landmark {
    /// What a walker is on the chart, unless it is nothing to come back for.
    pub fn of(world: &World, walker: usize) -> Option<Self> {
        let (game, field) = (world.game(), world.field());
        let (event, variant) =
            (&game.events[field.event_of(game, walker)?], field.variant(game, walker)?);
        let (one, plan) = (&field.walkers()[walker], world.map().plan.as_ref());
        let piece =
            plan.and_then(|plan| Some(&plan.pieces[plan.piece_at(event.area?.corner)?].purpose));
        match (event.role, piece) {
            _ if !one.present || one.look.hidden => None,
            (_, Some(Purpose::StairsUp)) => Some(Self::StairsUp),
            (_, Some(Purpose::StairsDown)) => Some(Self::StairsDown),
            (Role::Door, _) => Some(Self::Exit),
            (Role::Enemy, _) => None,
            (Role::Lock, _) if one.look.blocks() => Some(Self::Lock),
            (Role::Gate | Role::Lock, _) => Some(Self::Door),
            (Role::Chest, _) => (one.facing != Dir::Up).then_some(Self::Chest),
            _ => {
                let stays = one.look.sprite.is_some() && variant.habit == Habit::Stand;
                (stays && variant.on(Trigger::Talk).is_some()).then_some(Self::Someone)
            }
        }
    }

    /// Those on the part of the map that has been seen.
    pub fn charted(world: &World) -> impl Iterator<Item = (Self, Pos)> {
        let walkers = world.field().walkers().iter().enumerate().skip(FOLLOWERS.end);
        let chart = world.chart();
        let seen = walkers.filter(move |(_, one)| chart.is_some_and(|chart| chart.has(one.pos)));
        seen.filter_map(|(walker, one)| Some((Self::of(world, walker)?, one.pos)))
    }

    pub fn name(self, look: &Look) -> String {
        look.word(match self {
            Self::StairsUp => "dungeon.stairs_up",
            Self::StairsDown => "dungeon.stairs_down",
            Self::Exit => "dungeon.exit",
            Self::Lock => "dungeon.lock",
            Self::Door => "dungeon.door",
            Self::Chest => "dungeon.chest",
            Self::Someone => "dungeon.someone",
        })
    }

    /// Draws it in the middle of a cell.
    pub fn draw(self, pen: &mut Pen, cell: Rect) {
        let palette = pen.look.palette;
        let (shape, color) = match self {
            Self::StairsUp => ([0b00001, 0b00001, 0b00111, 0b00111, 0b11111], palette.green),
            Self::StairsDown => ([0b10000, 0b10000, 0b11100, 0b11100, 0b11111], palette.yellow),
            Self::Exit => ([0b01110, 0b10001, 0b10001, 0b10001, 0b10001], palette.green),
            Self::Lock => ([0b10001, 0b01010, 0b00100, 0b01010, 0b10001], palette.red),
            Self::Door => ([0b00000, 0b01110, 0b01010, 0b01110, 0b00000], palette.grey),
            Self::Chest => ([0b00000, 0b11111, 0b11011, 0b11111, 0b00000], palette.yellow),
            Self::Someone => ([0b00100, 0b01110, 0b00100, 0b01010, 0b01010], palette.blue),
        };
        draw_shape(pen, shape, cell, color);
    }
}

fn draw_shape(pen: &mut Pen, shape: Shape, cell: Rect, color: Color) {
    let dot = ((cell.w - 1) / 5).max(1);
    let inset = (cell.w + 1 - 5 * dot) / 2;
    for (y, row) in (0..).zip(shape) {
        for x in (0..5).filter(|x| row >> (4 - x) & 1 == 1) {
            pen.fill(
                Rect::new(cell.x + inset + x * dot, cell.y + inset + y * dot, dot, dot),
                color,
            );
        }
    }
}

fn arrow(facing: Dir) -> Shape {
    match facing.parts().map_or(facing, |(_, upright)| upright) {
        Dir::Up => [0b00100, 0b00100, 0b01110, 0b01110, 0b11011],
        Dir::Down => [0b11011, 0b01110, 0b01110, 0b00100, 0b00100],
        Dir::Left => [0b00001, 0b00111, 0b11110, 0b00111, 0b00001],
        _ => [0b10000, 0b11100, 0b01111, 0b11100, 0b10000],
    }
}

/// Draws some cells of the chart with north up, each `side` pixels, from a point of the screen.
pub fn draw(pen: &mut Pen, world: &World, cells: Area, side: i32, (x, y): (i32, i32)) {
    let Some(chart) = world.chart() else { return };
    let (terrain, palette) = (&world.layout().terrain, pen.look.palette);
    let place = |pos: Pos| {
        Rect::new(
            x + (pos.x - cells.corner.x) * side,
            y + (pos.y - cells.corner.y) * side,
            side,
            side,
        )
    };
    let is_seen = |pos| terrain.wrap(pos).is_none_or(|pos| chart.has(pos));
    let floors = cells.cells().filter(|&pos| is_seen(pos) && !terrain.cell(pos).is_wall());
    let floors: Vec<Pos> = floors.collect();
    for &pos in &floors {
        let ground = terrain.cell(pos);
        let tint = if ground.damage > 0 {
            palette.red.with_alpha(110)
        } else {
            palette.text.with_alpha(if ground.is_solid() { 20 } else { 56 })
        };
        pen.fill(place(pos), tint);
    }
    for &pos in &floors {
        let Rect { x, y, .. } = place(pos);
        let edges = [
            (x, y + side, side + 1, 1),
            (x, y, 1, side + 1),
            (x + side, y, 1, side + 1),
            (x, y, side + 1, 1),
        ];
        for (dir, (x, y, w, h)) in Dir::STRAIGHT.into_iter().zip(edges) {
            let (here, there) = (terrain.cell(pos), terrain.cell(pos.step(dir)));
            if is_seen(pos.step(dir)) && there.is_wall() || here.closes(dir) && !here.is_solid() {
                pen.fill(
                    Rect::new(x, y, w, h),
                    palette.text.with_alpha(255).mix(palette.window.with_alpha(255), 70),
                );
            }
        }
    }
    let middle = Pos::new(cells.corner.x + cells.width / 2, cells.corner.y + cells.height / 2);
    let shown = |pos| {
        let (x, y) = terrain.offset(middle, pos);
        Some(Pos::new(middle.x + x, middle.y + y)).filter(|&pos| cells.contains(pos)).map(place)
    };
    let hero = world.field().hero();
    for (landmark, pos) in Landmark::charted(world).filter(|&(_, pos)| pos != hero.pos) {
        if let Some(cell) = shown(pos) {
            landmark.draw(pen, cell);
        }
    }
    if let Some(cell) = shown(hero.pos) {
        draw_shape(pen, arrow(hero.facing), cell, palette.text);
    }
}

/// The window in the top right corner.
pub fn corner_window(look: &Look) -> Rect {
    let (width, height) =
        (CORNER.0 * CELL + 1 + 2 * BORDER, CORNER.1 * CELL + look.line + 1 + 2 * BORDER);
    Rect::new(look.desk().right() - width, MARGIN, width, height)
}

/// Draws the compass over the cells round the hero. `heading` is in quarter turns from north.
pub fn draw_corner(pen: &mut Pen, world: &World, heading: f32) {
    let (look, window) = (pen.look, corner_window(pen.look));
    pen.window(window);
    let (compass, map) = window.inset(BORDER, BORDER).split_top(look.line);
    pen.clipped(compass, |pen| {
        for (quarter, key) in
            (0u8..).zip(["dungeon.north", "dungeon.east", "dungeon.south", "dungeon.west"])
        {
            let off = (f32::from(quarter) - heading + 2.0).rem_euclid(4.0) - 2.0;
            let color = if off.abs() < 0.5 { look.palette.yellow } else { look.palette.grey };
            if off.abs() < 1.7 {
                pen.center(
                    &look.word(key),
                    compass.offset((off * QUARTER).round() as i32, -1),
                    color,
                );
            }
        }
    });
    let hero = world.field().hero().pos;
    let corner = Pos::new(hero.x - CORNER.0 / 2, hero.y - CORNER.1 / 2);
    pen.fill(Rect { y: map.y - 1, h: 1, ..map }, look.palette.text.with_alpha(56));
    draw(pen, world, Area { corner, width: CORNER.0, height: CORNER.1 }, CELL, (map.x, map.y));
}
