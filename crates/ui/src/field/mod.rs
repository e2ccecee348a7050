//! The map as the player sees it: tiles, people, pictures and weather.

mod camera;
mod effects;
mod first_person;
mod layers;
mod overlays;
mod painter;
mod people;
mod weather;
mod window;

use std::cell::RefCell;

use yusha_data::map::{Height, Map};
use yusha_data::{Id, Pos};
use yusha_gfx::{Canvas, Color, Rect};
use yusha_rules::Stage;
use yusha_rules::field::{FOLLOWERS, HERO};
use yusha_rules::stage::{Content, Overlay};
use yusha_rules::{Event, FULL, World};

use self::camera::{Camera, Laps, Moment, round};
use self::effects::Effects;
use self::first_person::{FirstPerson, Take};
use self::layers::{Layers, Shot};
pub use self::painter::Painter;
use self::people::Cast;
use self::window::Level;
use crate::{Look, Pen, automap};

/// How long the airship takes to rise.
const CLIMB_TICKS: u32 = 24;

/// The view of the map that the hero is on.
pub struct FieldView {
    /// The view's own ticks, which go on under a menu, so that water still moves there.
    clock: u64,
    /// The world's ticks when it was last looked at.
    world_ticks: u64,
    /// Whether the world moved on in the last tick. If not, there is nothing to interpolate.
    moving: bool,
    /// For how many ticks the party has been in the air.
    flown: u32,
    laps: Laps,
    effects: Effects,
    scene: Scene,
    eyes: FirstPerson,
    painter: RefCell<Painter>,
}

/// What is kept for as long as the hero stays on one map.
struct Scene {
    map: Id<Map>,
    reach: i32,
    /// Only spares work, and so may change while drawing.
    layers: RefCell<Layers>,
}

impl Scene {
    fn new(world: &World, layers: Layers) -> Self {
        let reach = people::reach(world.game(), world.layout().scenery.cell_size);
        Self { map: world.field().drawn_as, reach, layers: layers.into() }
    }

    fn on_screen(world: &World) -> Self {
        Self::new(world, Layers::kept(&world.layout().scenery, screen(world)))
    }

    /// Draws the tiles and the people.
    fn draw(&self, canvas: &mut Canvas, painter: &RefCell<Painter>, cast: Cast, time: f64) {
        let (game, scenery) = (cast.world.game(), &cast.world.layout().scenery);
        let shot = Shot { game, scenery, painter, view: cast.camera.view, time };
        let people = cast.people(self.reach);
        let (low, high) = people.split_at(people.partition_point(|p| p.height < Height::Above));
        for (level, people) in [(Level::Below, low), (Level::Above, high)] {
            self.layers.borrow_mut().draw(canvas, shot, level);
            people.iter().for_each(|person| person.draw(canvas, &mut painter.borrow_mut(), game));
        }
    }
}

fn screen(world: &World) -> Rect {
    let settings = &world.game().settings;
    Rect::new(0, 0, settings.screen_width, settings.screen_height)
}

impl FieldView {
    pub fn new(world: &World) -> Self {
        Self {
            clock: 0,
            world_ticks: world.ticks(),
            moving: false,
            flown: CLIMB_TICKS,
            laps: Laps::new(world),
            effects: Effects::default(),
            scene: Scene::on_screen(world),
            eyes: FirstPerson::new(world),
            painter: RefCell::default(),
        }
    }

    /// Takes note of something that happened in the world.
    pub fn observe(&mut self, event: &Event, world: &World) {
        self.effects.observe(event, world.game(), self.clock + 1);
        match event {
            Event::Arrived { new_map: true } => self.arrive(world),
            Event::Arrived { new_map: false } => self.eyes.arrive(world),
            _ => {}
        }
    }

    /// Moves on by one tick, after the world has or has not.
    pub fn tick(&mut self, world: &World) {
        self.clock += 1;
        self.moving = std::mem::replace(&mut self.world_ticks, world.ticks()) != world.ticks();
        let flying = world.figure(HERO).is_some_and(|hero| hero.flying);
        self.flown = if flying { self.flown.saturating_add(1) } else { 0 };
        self.effects.tick(self.clock);
        self.eyes.tick(world);
        match self.scene.map == world.field().drawn_as {
            true => self.laps.follow(world),
            false => self.arrive(world),
        }
    }

    fn arrive(&mut self, world: &World) {
        (self.scene, self.laps) = (Scene::on_screen(world), Laps::new(world));
        self.painter.take();
        self.eyes = FirstPerson::new(world);
    }

    /// Draws everything afresh on the next frame.
    pub(crate) fn forget_pictures(&mut self) {
        self.scene.layers.get_mut().forget();
        self.eyes.forget_pictures();
    }

    fn moment(&self, world: &World, between: f32) -> Moment {
        Moment {
            now: world.ticks(),
            between: if self.moving { between.clamp(0.0, 1.0).into() } else { 1.0 },
        }
    }

    /// The pixels of the map that are on the screen, `between` the last tick and the next.
    pub fn view(&self, world: &World, between: f32) -> Rect {
        Camera::following(world, self.laps, self.moment(world, between), screen(world)).view
    }

    /// The pixel of the map at the top left of the screen, with any shaking.
    pub fn corner(&self, world: &World, look: &Look, between: f32) -> (i32, i32) {
        let view = self.view(world, between);
        (view.x + self.shake(look, between), view.y)
    }

    fn time(&self, between: f32) -> f64 {
        self.clock as f64 + f64::from(between.clamp(0.0, 0.999))
    }

    /// How far a script's shake throws the picture sideways.
    pub(crate) fn shake(&self, look: &Look, between: f32) -> i32 {
        if look.shaking { self.effects.shake(self.time(between)) } else { 0 }
    }

    fn flash(&self, pen: &Pen) -> Color {
        if pen.look.flashes { self.effects.flash(self.time(pen.between)) } else { Color::CLEAR }
    }

    /// The tint and the fade, unless scripts have a flash, an effect or a picture on the screen too.
    pub(crate) fn plain_light(&self, world: &World) -> Option<[[i32; 4]; 2]> {
        let (stage, now) = (world.stage(), world.ticks());
        let is_picture = |overlay: &Overlay| matches!(overlay.content, Content::Picture { .. });
        let is_plain =
            !self.effects.is_playing(self.time(0.0)) && !stage.overlays.iter().any(is_picture);
        is_plain.then(|| [stage.light.tint.at(now), stage.light.fade.at(now)])
    }

    /// Everyone as they stand, for asking where things are.
    fn cast<'a>(&self, world: &'a World, between: f32) -> Cast<'a> {
        let camera = Camera::showing(&world.layout().scenery, self.view(world, between));
        Cast { world, camera, moment: self.moment(world, between), altitude: 0.0 }
    }

    /// The cell at a pixel of the screen.
    pub fn cell_at(&self, world: &World, x: i32, y: i32) -> Option<Pos> {
        let Camera { view, cell, .. } = self.cast(world, 1.0).camera;
        let pos = || Pos::new((view.x + x).div_euclid(cell.0), (view.y + y).div_euclid(cell.1));
        world.layout().terrain.wrap(screen(world).contains(x, y).then(pos)?)
    }

    /// Where a cell is on the screen.
    pub fn cell_on_screen(&self, world: &World, pos: Pos, between: f32) -> Rect {
        let camera = self.cast(world, between).camera;
        let (x, y) = camera.nearest((pos.x * camera.cell.0, pos.y * camera.cell.1));
        Rect::new(x, y, camera.cell.0, camera.cell.1)
    }

    /// Each cell that shows, and where.
    pub fn cells_on_screen(&self, world: &World, between: f32) -> Vec<(Pos, Rect)> {
        let camera = self.cast(world, between).camera;
        let (Rect { x, y, .. }, (w, h)) = (camera.view, camera.cell);
        let placed = |pos: Pos| {
            Some((world.layout().terrain.wrap(pos)?, Rect::new(pos.x * w - x, pos.y * h - y, w, h)))
        };
        camera.cells(0).cells().filter_map(placed).collect()
    }

    /// The frontmost event or vehicle that is drawn at a pixel of the screen.
    pub fn walker_at(&self, world: &World, x: i32, y: i32) -> Option<usize> {
        let people = self.cast(world, 1.0).people(self.scene.reach);
        let is_there =
            |one: &&people::Person| one.index >= FOLLOWERS.end && one.area.contains(x, y);
        people.iter().rfind(is_there).map(|person| person.index)
    }

    /// How far down the screen the hero's feet are, so that a message can keep clear of them.
    pub fn hero_feet(&self, world: &World) -> i32 {
        if world.map().settings.first_person.is_some() {
            return 0;
        }
        let cast = self.cast(world, 1.0);
        cast.cell(HERO).map_or(0, |cell| cast.camera.nearest((cell.x, cell.bottom())).1)
    }

    /// The pixel of the screen that a picture of the place should be centred on.
    pub(crate) fn subject(&self, world: &World) -> (i32, i32) {
        let (cast, middle) = (self.cast(world, 1.0), screen(world).centered(0, 0));
        let hero = cast.cell(HERO).filter(|_| world.map().settings.first_person.is_none());
        hero.map_or((middle.x, middle.y), |cell| cast.camera.nearest((cell.x + cell.w / 2, cell.y)))
    }

    /// Paints every pixel of the screen.
    pub fn draw(&self, world: &World, pen: &mut Pen) {
        let view = self.view(world, pen.between);
        self.draw_from(world, (view.x, view.y), pen);
    }

    /// The same, with some other pixel of the map at the top left of the screen.
    pub fn draw_from(&self, world: &World, corner: (i32, i32), pen: &mut Pen) {
        self.draw_unveiled(world, corner, pen);
        let (moment, light) = (self.moment(world, pen.between), &world.stage().light);
        let [r, g, b, a] = moment.of(|tick| light.fade.at(tick)).map(|value| round(value) as u8);
        let [curtain] = moment.of(|tick| light.curtain.at(tick));
        let curtain = Color::BLACK.with_alpha(round(curtain * 255.0 / f64::from(FULL)) as u8);
        for color in [Color::rgba(r, g, b, a), self.flash(pen), curtain] {
            pen.canvas.fill(pen.canvas.bounds(), color);
        }
    }

    /// The same without the fade, the flash and the curtain that falls between two maps.
    pub(crate) fn draw_unveiled(&self, world: &World, (x, y): (i32, i32), pen: &mut Pen) {
        let (moment, light) = (self.moment(world, pen.between), &world.stage().light);
        let part = f64::from(pen.between.clamp(0.0, 0.999));
        let time = self.time(pen.between);
        let view = screen(world).offset(x + self.shake(pen.look, pen.between), y);
        let camera = Camera::showing(&world.layout().scenery, view);
        let climb = ((f64::from(self.flown) + part) / f64::from(CLIMB_TICKS)).min(1.0);
        let altitude = climb * (2.0 - climb) * (1.0 + (time / 16.0).sin() / 12.0);
        let cast = Cast { world, camera, moment, altitude };

        let canvas = &mut *pen.canvas;
        let take = Take {
            moment,
            between: pen.between.clamp(0.0, 1.0),
            clock: self.clock,
            is_instant: pen.look.instant_steps,
            shake: view.x - x,
        };
        let theme =
            world.map().settings.first_person.map(|theme| &world.game().dungeon_themes[theme]);
        let seen = theme.map(|theme| self.eyes.draw(canvas, world, theme, take));
        if seen.is_none() {
            // The world may have been sent to another map since the view was last told.
            let unseen =
                (self.scene.map != world.field().drawn_as).then(|| Scene::on_screen(world));
            unseen.as_ref().unwrap_or(&self.scene).draw(canvas, &self.painter, cast, time);
        }
        canvas.tone(overlays::tone(moment.of(|tick| light.tint.at(tick))));
        if !world.map().settings.indoors {
            let [strength] = moment.of(|tick| light.weather_strength.at(tick));
            weather::draw(
                canvas,
                light.weather,
                strength / f64::from(FULL),
                view,
                pen.look.scale,
                time,
            );
        }
        self.effects.draw_animations(
            canvas,
            &mut self.painter.borrow_mut(),
            cast,
            seen.as_deref(),
            self.clock,
        );
        if seen.is_some() {
            automap::draw_corner(pen, world, self.eyes.heading(world, take));
        }
        overlays::draw(pen, cast, &[]);
    }

    /// Draws what scripts lay over a battle: flashes, and whatever is not as it was on the map.
    pub(crate) fn draw_over_battle(&self, world: &World, of_map: &Stage, pen: &mut Pen) {
        let (cast, light) = (self.cast(world, pen.between), &world.stage().light);
        if light.tint != of_map.light.tint {
            pen.canvas.tone(overlays::tone(cast.moment.of(|tick| light.tint.at(tick))));
        }
        overlays::draw(pen, cast, &of_map.overlays);
        if light.fade != of_map.light.fade {
            let [r, g, b, a] =
                cast.moment.of(|tick| light.fade.at(tick)).map(|value| round(value) as u8);
            pen.canvas.fill(pen.canvas.bounds(), Color::rgba(r, g, b, a));
        }
        pen.canvas.fill(pen.canvas.bounds(), self.flash(pen));
    }

    /// Draws the whole of the hero's map, with everyone on it, on a canvas of the map's size.
    pub fn draw_whole_map(world: &World, canvas: &mut Canvas) {
        let scenery = &world.layout().scenery;
        let camera = Camera::showing(scenery, scenery.bounds());
        let cast = Cast {
            world,
            camera,
            moment: Moment { now: world.ticks(), between: 1.0 },
            altitude: 1.0,
        };
        Scene::new(world, Layers::drawn_once(scenery)).draw(canvas, &RefCell::default(), cast, 0.0);
    }
}
