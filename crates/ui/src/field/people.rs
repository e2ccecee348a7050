//! The hero, followers, vehicles and events, drawn from the back to the front.

use yusha_data::map::Height;
use yusha_data::{GameData, Pos, Sprite};
use yusha_gfx::{Canvas, Color, Flip, Rect};
use yusha_rules::World;
use yusha_rules::field::{FINE, FOLLOWERS, Figure};

use super::Painter;
use super::camera::{Camera, Moment, round};

const SHADOW: Color = Color::rgba(0x1b, 0x15, 0x48, 0x50);
/// How long each frame of a vehicle stays.
const VEHICLE_TICKS: u64 = 12;

/// One figure in one frame.
#[derive(Clone, Copy)]
pub(super) struct Person<'a> {
    pub height: Height,
    /// Its frame, in the map's pixels.
    pub area: Rect,
    /// Its cell, in the map's pixels.
    pub cell: Rect,
    pub index: usize,
    sprite: &'a Sprite,
    frame: (Rect, Flip),
    opacity: u8,
    /// How many rows of its pixels a bush hides.
    hidden_rows: i32,
    shadow: bool,
}

/// What the people of one frame have in common.
#[derive(Clone, Copy)]
pub(super) struct Cast<'a> {
    pub world: &'a World,
    pub camera: Camera,
    pub moment: Moment,
    /// How high the airship flies, in cells.
    pub altitude: f64,
}

/// How many cells off the screen someone may stand and still show on it.
pub(super) fn reach(game: &GameData, cell: (i32, i32)) -> i32 {
    /// A walker counts as being where its step or its jump will end.
    const STRIDE: i32 = 4;
    const MOST: i32 = 32;
    let cells = |sprite: &Sprite| {
        let (w, h) = frame_size(sprite, sprite.frame(yusha_data::Dir::Down, 0).0, cell);
        (w / 2 / cell.0).max(h / cell.1)
    };
    game.sprites.iter().map(|(_, sprite)| cells(sprite)).fold(0, i32::max).min(MOST) + STRIDE
}

/// A length in a sprite's own pixels, in those of the map.
fn scaled(sprite: &Sprite, length: i32, cell: (i32, i32)) -> i32 {
    sprite.unit.map_or(length, |unit| length * cell.0 / unit)
}

fn frame_size(sprite: &Sprite, frame: Rect, cell: (i32, i32)) -> (i32, i32) {
    (scaled(sprite, frame.w, cell), scaled(sprite, frame.h, cell))
}

impl<'a> Cast<'a> {
    /// Everyone on the screen or within `reach` cells of it, from the back to the front.
    pub fn people(self, reach: i32) -> Vec<Person<'a>> {
        let party = (0..FOLLOWERS.end).filter_map(|index| self.world.figure(index));
        let mut people: Vec<Person> = party.map(|figure| self.person(figure)).collect();
        self.world.figures_in(self.camera.cells(reach), |figure| {
            if figure.index >= FOLLOWERS.end {
                people.push(self.person(figure));
            }
        });
        // Each copy that shows is moved to its place on the screen, where it can be sorted.
        let copies = people.iter().flat_map(|person| {
            let touched = person
                .area
                .inset(0, person.area.bottom().min(person.cell.bottom()) - person.cell.bottom());
            self.camera.places(touched).map(move |place| {
                let (x, y) = (place.x - touched.x, place.y - touched.y);
                Person { area: person.area.offset(x, y), cell: person.cell.offset(x, y), ..*person }
            })
        });
        let mut people: Vec<Person> = copies.collect();
        people.sort_unstable_by_key(|p| (p.height, p.cell.y, std::cmp::Reverse(p.index), p.cell.x));
        people
    }

    /// The cell that a walker is on or between, in the map's pixels.
    pub fn cell(self, walker: usize) -> Option<Rect> {
        let [x, y] = self.moment.place(self.world.field().walkers().get(walker)?);
        let (w, h) = self.camera.cell;
        Some(Rect::new(round(x * f64::from(w)), round(y * f64::from(h)), w, h))
    }

    pub fn person(self, figure: Figure<'a>) -> Person<'a> {
        let (walker, size, now) = (figure.walker, self.camera.cell, self.moment.now);
        let sprite = &self.world.game().sprites[figure.sprite];
        let steps = sprite.cycle.len();
        let step = match figure.riding {
            true => Some((now / VEHICLE_TICKS) as usize % steps),
            false => walker.cycle(now).map(|phase| usize::from(phase) * steps / 256),
        };
        let frame =
            sprite.frame(walker.facing, step.map_or(sprite.stand, |step| sprite.cycle[step]));

        let cell = self.cell(figure.index).unwrap_or_default();
        let jump = self.moment.mix(walker.lift(1), walker.lift(0)) / f64::from(FINE);
        let air =
            round((jump + if figure.flying { self.altitude } else { 0.0 }) * f64::from(size.1));
        let (w, h) = frame_size(sprite, frame.0, size);
        let (shift, lift) = (scaled(sprite, sprite.shift, size), scaled(sprite, sprite.lift, size));
        let area = Rect::new(
            cell.x + (cell.w - w).div_euclid(2) + shift,
            cell.bottom() - h - lift - air,
            w,
            h,
        );

        let under = Pos::new(
            (cell.x + cell.w / 2).div_euclid(cell.w),
            (cell.y + cell.h / 2).div_euclid(cell.h),
        );
        let wades = air == 0 && !sprite.object && !figure.riding && figure.height == Height::Level;
        let hidden = wades && self.world.layout().terrain.cell(under).bush;
        Person {
            height: figure.height,
            area,
            cell,
            index: figure.index,
            sprite,
            frame,
            opacity: walker.look.opacity,
            hidden_rows: if hidden { cell.h * 5 / 16 } else { 0 },
            shadow: air > 0 || sprite.shadow && !hidden && !figure.riding,
        }
    }
}

impl Person<'_> {
    /// Draws it, once [`Cast::people`] has put it on the screen.
    pub fn draw(&self, canvas: &mut Canvas, painter: &mut Painter, game: &GameData) {
        let (source, flip) = self.frame;
        let zoom = self.area.w / source.w.max(1);
        if self.shadow {
            draw_shadow(canvas, self.cell, zoom.max(1), self.opacity);
        }
        let frame = painter.part(&game.assets, self.sprite.art.into(), source, zoom).flip(flip);
        if self.hidden_rows == 0 {
            return canvas.draw_scaled(frame.opacity(self.opacity), self.area);
        }
        let (feet, body) = self.area.split_bottom(self.hidden_rows);
        for (part, opacity) in [(body, self.opacity), (feet, self.opacity / 4)] {
            canvas.clipped(part, |canvas| canvas.draw_scaled(frame.opacity(opacity), self.area));
        }
    }
}

/// An oval on the ground at the bottom of a cell, in pixels as large as those of its owner.
fn draw_shadow(canvas: &mut Canvas, cell: Rect, zoom: i32, opacity: u8) {
    let (w, h) = (cell.w / zoom, cell.h / zoom);
    let (oval, _) = Rect::new(0, h / 16, w, h).inset(w / 8, 0).split_bottom((h * 5 / 16).max(1));
    draw_oval(canvas, oval, (cell.x, cell.y), zoom, SHADOW.faded(opacity));
}

/// `oval` is in pixels `zoom` times as large as the canvas's, counted from `corner`.
pub(super) fn draw_oval(
    canvas: &mut Canvas,
    oval: Rect,
    corner: (i32, i32),
    zoom: i32,
    color: Color,
) {
    for row in 0..oval.h {
        let from_middle = f64::from(2 * row + 1 - oval.h) / f64::from(oval.h);
        let inset =
            round(f64::from(oval.w) / 2.0 * (1.0 - (1.0 - from_middle * from_middle).sqrt()));
        let line = oval.inset(inset, 0);
        let line = Rect::new(line.x * zoom, (oval.y + row) * zoom, line.w * zoom, zoom);
        canvas.fill(line.offset(corner.0, corner.1), color);
    }
}
