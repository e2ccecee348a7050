//! One frame in first person: walls, then what stands among them from the back to the front.

use yusha_data::{Area, Dir, Pos};
use yusha_gfx::{Canvas, Paving, Rect, Slice, Stretch, Texture};
use yusha_rules::field::{FINE, FOLLOWERS};

use super::cells::{Cells, Picture, Sight, picture_for};
use super::figures::Standee;
use super::gallery::Gallery;
use super::sight::{Eye, Hit, NEAR, Offset, Point, RANGE, WALL_HEIGHT, light};
use crate::field::camera::Moment;

/// The cells to each side of the hero's that are looked at. The fog hides any beyond.
const REACH: i32 = 10;
const SIDE: usize = 2 * REACH as usize + 1;
/// How bright a wall is that is seen edge on, so that corners show.
const GLANCING: f32 = 0.64;
/// How bright the last column of a wall is where something much farther off shows beside it.
const OUTLINE: f32 = 0.3;

/// What a line of sight has found in a cell.
#[derive(Clone, Copy, Default)]
enum Seen {
    #[default]
    Not,
    Open,
    Wall(Texture),
}

/// An upright picture one cell wide, on the plane where `axis` is `level`.
#[derive(Clone, Copy)]
struct Panel {
    texture: Texture,
    is_opaque: bool,
    axis: usize,
    level: f32,
    from: f32,
}

enum Thing {
    Panel(Panel),
    Standee(Standee),
}

pub(super) struct Shot<'a> {
    cells: Cells<'a>,
    eye: Eye,
    gallery: &'a mut Gallery,
    /// The hero's cell.
    origin: Pos,
    /// A cell whose stairs or doorway the hero stands in, and so cannot see.
    within: Option<Offset>,
    seen: [Seen; SIDE * SIDE],
    paving: Paving,
    things: Vec<Thing>,
}

fn slot((x, y): Offset) -> Option<usize> {
    (x.abs() <= REACH && y.abs() <= REACH)
        .then(|| (y + REACH) as usize * SIDE + (x + REACH) as usize)
}

impl Panel {
    fn end(&self, along: f32) -> Point {
        if self.axis == 0 {
            [self.level, self.from + along]
        } else {
            [self.from + along, self.level]
        }
    }

    /// The columns that it may be in, each with where it is met if it is.
    fn hits(self, eye: Eye, width: usize) -> (usize, impl Iterator<Item = Option<Hit>>) {
        let [a, b] = [0.0, 1.0].map(|along| eye.project(self.end(along)));
        let columns = match (a.0 > NEAR, b.0 > NEAR) {
            (true, true) => {
                (a.1.min(b.1) as usize).min(width)..(a.1.max(b.1).ceil() as usize).min(width)
            }
            (false, false) => 0..0,
            _ => 0..width,
        };
        let hit = move |column| {
            let hit = eye.cross(eye.ray(column), self.axis, self.level, self.from);
            (hit.depth > NEAR && (0.0..1.0).contains(&hit.along)).then_some(hit)
        };
        (columns.start, columns.map(hit))
    }
}

impl<'a> Shot<'a> {
    pub fn new(
        cells: Cells<'a>,
        eye: Eye,
        gallery: &'a mut Gallery,
        within: Option<Offset>,
    ) -> Self {
        let paving = Paving::new(gallery.ground(&cells.world.game().assets, cells.theme, None));
        let origin = cells.world.field().hero().pos;
        Self {
            cells,
            eye,
            gallery,
            origin,
            within,
            seen: [Seen::Not; SIDE * SIDE],
            paving,
            things: Vec::new(),
        }
    }

    /// Paints every pixel. Gives the place of each walker that shows.
    pub fn draw(mut self, canvas: &mut Canvas, moment: Moment) -> Vec<(usize, Rect)> {
        let (eye, width, fog) = (self.eye, canvas.width() as usize, self.cells.theme.fog);
        let mut walls: Vec<Option<(Texture, Hit)>> = vec![None; width];
        self.look_at((eye.at[0].floor() as i32, eye.at[1].floor() as i32));
        for (column, nearest) in walls.iter_mut().enumerate() {
            let wall =
                eye.cast(eye.ray(column), |cell| matches!(self.look_at(cell), Seen::Wall(_)));
            if let Some((cell, _, hit)) = wall
                && let Seen::Wall(texture) = self.look_at(cell)
            {
                *nearest = Some((texture, hit));
            }
        }
        // A shut door is as good as a wall, and spares drawing what is behind it.
        let shut = |thing: &mut Thing| matches!(thing, Thing::Panel(panel) if panel.is_opaque);
        for thing in self.things.extract_if(.., shut).collect::<Vec<_>>() {
            let Thing::Panel(panel) = thing else { continue };
            let (first, hits) = panel.hits(eye, width);
            for (nearest, hit) in walls[first..].iter_mut().zip(hits) {
                if let Some(hit) =
                    hit.filter(|hit| nearest.is_none_or(|(_, wall)| hit.depth < wall.depth))
                {
                    *nearest = Some((panel.texture, hit));
                }
            }
        }
        let depths: Vec<f32> =
            walls.iter().map(|wall| wall.map_or(RANGE, |(_, hit)| hit.depth)).collect();
        let slice = |(column, wall): (usize, &Option<(Texture, Hit)>)| {
            let beside = depths[column.saturating_sub(1)].max(depths[(column + 1).min(width - 1)]);
            let shade = if beside > 1.25 * depths[column] { OUTLINE } else { 1.0 };
            wall.map_or_else(Slice::default, |(texture, hit)| self.slice(texture, hit, shade))
        };
        let slices: Vec<Slice> = walls.iter().enumerate().map(slice).collect();
        canvas.draw_walls(&self.gallery.textures, &slices, &self.paving, fog, |row| {
            floor_row(&eye, row)
        });
        self.add_figures(moment);
        self.draw_things(canvas, &depths)
    }

    fn slice(&self, texture: Texture, Hit { depth, along, facing }: Hit, shade: f32) -> Slice {
        let (per_cell, facing) = (self.eye.focus / depth.max(NEAR), facing.clamp(0.05, 1.0));
        let lit = shade * light(depth) * (GLANCING + (1.0 - GLANCING) * facing * facing);
        // A wall that is seen edge on is better a little grainy than blurred.
        let blur = 1.0 / (per_cell * facing.sqrt());
        texture.slice(along, WALL_HEIGHT * per_cell, blur, lit, self.cells.theme.fog)
    }

    #[inline]
    fn look_at(&mut self, cell: Offset) -> Seen {
        let Some(slot) = slot(cell) else { return Seen::Not };
        if let Seen::Not = self.seen[slot] {
            self.seen[slot] = self.discover(cell);
        }
        self.seen[slot]
    }

    #[cold]
    fn discover(&mut self, cell: Offset) -> Seen {
        let (game, pos) =
            (self.cells.world.game(), Pos::new(self.origin.x + cell.0, self.origin.y + cell.1));
        let (floor, panel, prop, fences) = match self.cells.sight(pos) {
            Sight::Wall(_) if self.within == Some(cell) => return Seen::Open,
            Sight::Wall(picture) => return Seen::Wall(self.gallery.wall(&game.assets, picture).0),
            Sight::Open { floor, panel, prop, fences } => (floor, panel, prop, fences),
        };
        let middle = [cell.0 as f32 + 0.5, cell.1 as f32 + 0.5];
        if floor.is_some() {
            self.paving.lay(cell, self.gallery.ground(&game.assets, self.cells.theme, floor));
        }
        if let Some(picture) = panel {
            let axis = self.cells.panel_axis(pos, [cell.0 as f32, cell.1 as f32]);
            self.add_panel(picture, cell, axis, 0.0);
        }
        for side in Dir::STRAIGHT.into_iter().filter(|&side| fences >> side as u8 & 1 == 1) {
            let (x, y) = side.delta();
            if let Some(art) = self.cells.theme.counter {
                self.add_panel(
                    (art, super::cells::Frame::Playing(0)),
                    cell,
                    usize::from(x == 0),
                    (x + y) as f32 * 0.49,
                );
            }
        }
        let prop = prop
            .and_then(|tile| Standee::of_tile(&game.tiles[tile], pos, middle, self.cells.clock));
        self.things.extend(prop.map(Thing::Standee));
        Seen::Open
    }

    fn add_panel(&mut self, picture: Picture, cell: Offset, axis: usize, off_middle: f32) {
        let (texture, is_opaque) = self.gallery.wall(&self.cells.world.game().assets, picture);
        let corner = [cell.0 as f32, cell.1 as f32];
        let panel = Panel {
            texture,
            is_opaque,
            axis,
            level: corner[axis] + 0.5 + off_middle,
            from: corner[1 - axis],
        };
        if !(is_opaque && self.within == Some(cell)) {
            self.things.push(Thing::Panel(panel));
        }
    }

    fn add_figures(&mut self, moment: Moment) {
        let (cells, origin, world) = (self.cells, self.origin, self.cells.world);
        let (hero, terrain) = (world.field().hero(), &world.layout().terrain);
        world.figures_in(Area::cell(origin).grown(REACH), |figure| {
            if figure.index < FOLLOWERS.end
                || picture_for(&cells.theme.panels, figure.sprite).is_some()
            {
                return;
            }
            let (walker, [x, y]) = (figure.walker, moment.place(figure.walker));
            let (across, down) = terrain.offset(origin, walker.pos);
            let mut at = [
                (x - f64::from(walker.pos.x - across)) as f32 + 0.5,
                (y - f64::from(walker.pos.y - down)) as f32 + 0.5,
            ];
            // What is fixed to a wall, such as a sign, stands just before it.
            if slot((across, down)).is_some_and(|slot| matches!(self.seen[slot], Seen::Wall(_))) {
                let axis = usize::from(down.abs() >= across.abs());
                at[axis] -= 0.55 * [across, down][axis].signum() as f32;
            }
            let mut standee = Standee::of_figure(cells, figure, at, hero.facing);
            standee.lift =
                (moment.mix(walker.lift(1), walker.lift(0)) / f64::from(4 * FINE)) as f32;
            self.things.push(Thing::Standee(standee));
        });
    }

    fn draw_things(mut self, canvas: &mut Canvas, depths: &[f32]) -> Vec<(usize, Rect)> {
        let eye = self.eye;
        let depth = |thing: &Thing| match thing {
            Thing::Panel(panel) => eye.project(panel.end(0.5)).0,
            Thing::Standee(standee) => eye.project(standee.at).0,
        };
        let mut things = std::mem::take(&mut self.things);
        things.retain(|thing| depth(thing) < RANGE);
        things.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        let mut shown = Vec::new();
        for thing in things {
            match thing {
                Thing::Panel(panel) => {
                    let (first, hits) = panel.hits(eye, depths.len());
                    let slice = |(hit, &wall): (Option<Hit>, &f32)| {
                        hit.filter(|hit| hit.depth < wall)
                            .map_or_else(Slice::default, |hit| self.slice(panel.texture, hit, 1.0))
                    };
                    let slices: Vec<Slice> = hits.zip(&depths[first..]).map(slice).collect();
                    canvas.draw_slices(&self.gallery.textures, first, &slices);
                }
                Thing::Standee(standee) => {
                    let area = standee.draw(canvas, self.gallery, self.cells, &eye, depths);
                    shown.extend(standee.walker.zip(area));
                }
            }
        }
        shown
    }
}

/// Where the row this far below the horizon meets the floor.
fn floor_row(eye: &Eye, row: u32) -> Stretch {
    let below = row as f32 + 0.5;
    let depth = (WALL_HEIGHT / 2.0 * eye.focus / below).min(RANGE);
    let (first, second) = (eye.ray(0), eye.ray(1));
    Stretch {
        from: [0, 1].map(|axis| eye.at[axis] + first[axis] * depth),
        step: [0, 1].map(|axis| (second[axis] - first[axis]) * depth),
        blur: depth / (eye.focus * below).sqrt(),
        light: light(depth),
    }
}
