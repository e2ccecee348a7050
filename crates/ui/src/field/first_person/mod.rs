//! The map through the party's eyes.

mod cells;
mod figures;
mod gallery;
mod shot;
mod sight;

use std::cell::RefCell;

use yusha_data::dungeon::DungeonTheme;
use yusha_data::{Dir, Pos};
use yusha_gfx::{Canvas, Rect};
use yusha_rules::field::TURN_TICKS;
use yusha_rules::{Prompt, World};

use self::cells::Cells;
use self::gallery::Gallery;
use self::shot::Shot;
use self::sight::Eye;
use super::camera::Moment;

/// Where the party looks, and the pictures that it has seen on this map.
pub(super) struct FirstPerson {
    /// In quarter turns clockwise from north: a tick ago, and now.
    heading: [f32; 2],
    /// The cell that the hero was put on, until they have left it.
    arrived_on: Option<Pos>,
    gallery: RefCell<Gallery>,
    /// The view, when it is drawn smaller than the screen.
    small: RefCell<Canvas>,
}

/// How the view is taken on one frame.
#[derive(Clone, Copy)]
pub(super) struct Take {
    pub moment: Moment,
    /// How far the view's own next tick is, from 0 to 1.
    pub between: f32,
    pub clock: u64,
    /// Whether steps and turns show no motion.
    pub is_instant: bool,
    /// In pixels, sideways.
    pub shake: i32,
}

fn quarters(facing: Dir) -> f32 {
    match facing.parts().map_or(facing, |(_, upright)| upright) {
        Dir::Up => 0.0,
        Dir::Right => 1.0,
        Dir::Down => 2.0,
        _ => 3.0,
    }
}

impl FirstPerson {
    pub fn new(world: &World) -> Self {
        let mut view = Self {
            heading: [0.0; 2],
            arrived_on: None,
            gallery: RefCell::default(),
            small: Canvas::new(0, 0).into(),
        };
        view.arrive(world);
        view
    }

    /// The hero was put somewhere at once.
    pub fn arrive(&mut self, world: &World) {
        let hero = world.field().hero();
        (self.heading, self.arrived_on) = ([quarters(hero.facing); 2], Some(hero.pos));
    }

    pub fn forget_pictures(&mut self) {
        self.gallery.take();
    }

    /// Turns toward where the hero faces, at an even pace and the short way round.
    pub fn tick(&mut self, world: &World) {
        let (hero, before) = (world.field().hero(), self.heading[1].rem_euclid(4.0));
        let gap = (quarters(hero.facing) - before + 2.0).rem_euclid(4.0) - 2.0;
        let pace = 1.0 / f32::from(TURN_TICKS);
        let now = if gap.abs() < 1.01 * pace {
            (before + gap).round()
        } else {
            before + pace.copysign(gap)
        };
        self.heading = [before, now];
        self.arrived_on = self.arrived_on.filter(|&pos| pos == hero.pos);
    }

    /// In quarter turns clockwise from north.
    pub fn heading(&self, world: &World, take: Take) -> f32 {
        let [before, now] = self.heading;
        if take.is_instant {
            quarters(world.field().hero().facing)
        } else {
            before + (now - before) * take.between
        }
    }

    /// Paints every pixel. Gives the place of each walker that shows.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        world: &World,
        theme: &DungeonTheme,
        take: Take,
    ) -> Vec<(usize, Rect)> {
        // A texel of the next wall stays about two pixels, which also spares a large screen the work.
        let texels = world.game().assets.image(theme.walls[0]).height().max(80);
        let zoom = (canvas.height().min(canvas.width() * 3 / 4) / (3 * texels)).max(1);
        if zoom == 1 && canvas.height() % 2 == 0 && take.shake == 0 {
            return self.draw_whole(canvas, world, theme, take);
        }
        let covering = |pixels: i32, by: i32| (pixels + by - 1) / by;
        let size = (
            covering(canvas.width() + 2 * take.shake.abs(), zoom),
            2 * covering(canvas.height(), 2 * zoom),
        );
        let mut small = self.small.borrow_mut();
        if (small.width(), small.height()) != size {
            *small = Canvas::new(size.0, size.1);
        }
        let shown = self.draw_whole(&mut small, world, theme, take);
        let area = canvas.bounds().centered(size.0 * zoom, size.1 * zoom).offset(take.shake, 0);
        canvas.draw_scaled(small.image().sprite().coverage(yusha_gfx::Coverage::Opaque), area);
        let enlarged = |place: Rect| {
            Rect::new(
                area.x + place.x * zoom,
                area.y + place.y * zoom,
                place.w * zoom,
                place.h * zoom,
            )
        };
        shown.into_iter().map(|(walker, place)| (walker, enlarged(place))).collect()
    }

    fn draw_whole(
        &self,
        canvas: &mut Canvas,
        world: &World,
        theme: &DungeonTheme,
        take: Take,
    ) -> Vec<(usize, Rect)> {
        let hero = world.field().hero();
        let cell = [hero.pos.x, hero.pos.y].map(f64::from);
        let place = if take.is_instant { cell } else { take.moment.place(hero) };
        let off = [0, 1].map(|axis| (place[axis] - cell[axis]) as f32);
        let eye = Eye::new(
            off.map(|off| off + 0.5),
            self.heading(world, take),
            (canvas.width(), canvas.height()),
        );
        // Stairs that are walked into fill the view until the screen has darkened.
        let is_settled = self.arrived_on.is_some() || matches!(world.prompt(), Prompt::Field);
        let left = Dir::from_delta(
            off[0].ceil() as i32 + off[0].floor() as i32,
            off[1].ceil() as i32 + off[1].floor() as i32,
        );
        let within = left.map(Dir::delta).or(is_settled.then_some((0, 0)));
        let moment =
            if take.is_instant { Moment { between: 1.0, ..take.moment } } else { take.moment };
        let cells = Cells { world, theme, clock: take.clock };
        Shot::new(cells, eye, &mut self.gallery.borrow_mut(), within).draw(canvas, moment)
    }
}
