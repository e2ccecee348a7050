//! Which part of the map is on the screen. Things move, the camera is placed, and only then is
//! anything rounded, so the hero never jitters against the screen.

use yusha_data::tiles::Scenery;
use yusha_data::{Area, Pos};
use yusha_gfx::Rect;
use yusha_rules::field::{FINE, Walker};
use yusha_rules::{FULL, World};

/// A time between the world's last two ticks.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub now: u64,
    /// From 0 at the tick before to 1 at `now`.
    pub between: f64,
}

impl Moment {
    pub fn mix(self, before: impl Into<f64>, now: impl Into<f64>) -> f64 {
        let before = before.into();
        before + (now.into() - before) * self.between
    }

    /// The value at this moment of something that is known at each tick.
    pub fn of<const N: usize>(self, at: impl Fn(u64) -> [i32; N]) -> [f64; N] {
        let (before, now) = (at(self.now.saturating_sub(1)), at(self.now));
        std::array::from_fn(|i| self.mix(before[i], now[i]))
    }

    /// Where a walker is, in cells.
    pub fn place(self, walker: &Walker) -> [f64; 2] {
        let (before, now) = (walker.fine_position(1), walker.fine_position(0));
        [self.mix(before.0, now.0), self.mix(before.1, now.1)].map(|at| at / f64::from(FINE))
    }
}

/// The nearest whole pixel. Halves go the same way on both sides of zero.
pub(super) fn round(pixels: f64) -> i32 {
    (pixels + 0.5).floor() as i32
}

/// How often the hero has gone round a looping map. The camera counts on past the seam, so that
/// nothing that follows it jumps there.
#[derive(Clone, Copy, Default)]
pub(super) struct Laps {
    hero: Pos,
    cells: [i32; 2],
}

impl Laps {
    pub fn new(world: &World) -> Self {
        Self { hero: world.field().hero().pos, cells: [0; 2] }
    }

    pub fn follow(&mut self, world: &World) {
        let (from, to) = (self.hero, world.field().hero().pos);
        let (x, y) = world.layout().terrain.offset(from, to);
        self.cells = [self.cells[0] + x - (to.x - from.x), self.cells[1] + y - (to.y - from.y)];
        self.hero = to;
    }
}

/// The screen's place on a map.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// In the map's pixels.
    pub view: Rect,
    pub cell: (i32, i32),
    /// The map's width and height in pixels, along the sides that loop.
    periods: (Option<i32>, Option<i32>),
}

impl Camera {
    pub fn showing(scenery: &Scenery, view: Rect) -> Self {
        let (map, loops) = (scenery.bounds(), scenery.loops);
        let periods = (loops.0.then_some(map.w), loops.1.then_some(map.h));
        Self { view, cell: scenery.cell_size, periods }
    }

    /// Centred on the hero, or wherever a script has panned to, and kept on the map.
    pub fn following(world: &World, laps: Laps, moment: Moment, screen: Rect) -> Self {
        let (scenery, light) = (&world.layout().scenery, &world.stage().light);
        let hero = moment.place(world.field().hero());
        let spot = moment.of(|tick| light.pan_spot.at(tick)).map(|at| at / f64::from(FINE));
        let [pan] = moment.of(|tick| light.pan.at(tick)).map(|part| part / f64::from(FULL));
        let axis = |i: usize, cell: i32, cells: i32, loops: bool, screen: i32| {
            let (size, spare) = (f64::from(cells), cell * cells - screen);
            let corner = |at: f64| {
                let corner = at * f64::from(cell) - f64::from((screen - cell) / 2);
                match (loops, spare < 0) {
                    (true, _) => corner,
                    (false, true) => f64::from(spare / 2),
                    (false, false) => corner.clamp(0.0, spare.into()),
                }
            };
            let from = hero[i] + f64::from(laps.cells[i]);
            let to = spot[i] + if loops { ((from - spot[i]) / size).round() * size } else { 0.0 };
            round(corner(from) + (corner(to) - corner(from)) * pan)
        };
        let Scenery { cell_size, size, loops, .. } = *scenery;
        let x = axis(0, cell_size.0, size.0, loops.0, screen.w);
        let y = axis(1, cell_size.1, size.1, loops.1, screen.h);
        Self::showing(scenery, Rect { x, y, ..screen })
    }

    /// The cells on the screen, and `margin` more on each side.
    pub fn cells(&self, margin: i32) -> Area {
        let Area { corner, width, height } =
            yusha_data::tiles::cells_touching(self.view, self.cell);
        let corner = Pos::new(corner.x - margin, corner.y - margin);
        Area { corner, width: width + 2 * margin, height: height + 2 * margin }
    }

    /// Each place on the screen where a rectangle of the map shows: several, if a map that loops
    /// is smaller than the screen.
    pub fn places(&self, on_map: Rect) -> impl Iterator<Item = Rect> + use<> {
        let view = self.view;
        let copies = yusha_data::tiles::copies(on_map, self.periods, view);
        copies.map(move |(x, y)| on_map.offset(x - view.x, y - view.y))
    }

    /// Where a point of the map is on the screen; on a map that loops, the copy nearest the middle.
    pub fn nearest(&self, (x, y): (i32, i32)) -> (i32, i32) {
        let axis = |at: i32, screen: i32, period: Option<i32>| match period {
            Some(period) => {
                let from = (screen - period) / 2;
                at.saturating_sub(from).rem_euclid(period) + from
            }
            None => at,
        };
        let (x, y) = (x.saturating_sub(self.view.x), y.saturating_sub(self.view.y));
        (axis(x, self.view.w, self.periods.0), axis(y, self.view.h, self.periods.1))
    }
}
