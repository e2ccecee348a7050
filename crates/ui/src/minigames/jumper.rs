//! The jumper: the course from the side, with hills going by behind it.

use yusha_data::minigame::jumper::{CELL, Cell, LIFT_WIDTH};
use yusha_data::motion::{arc, cycle};
use yusha_data::{Button, Dir, Id, Sprite};
use yusha_gfx::{Flip, Rect};
use yusha_rules::minigame::jumper::{Jumper, JumperEvent, TUMBLE};
use yusha_rules::minigame::{Board, MinigameEvent, Stride};

use super::sparks::Sparks;
use super::stage::{COLORS, STAGE, Stage, square};
use super::view::{Camera, Stat, View, Voice, pixels, stat, word};
use crate::{Context, Look};

/// Where the hero is kept on the stage: left of the middle, since the way on is to the right.
const EYE: (i32, i32) = (140, 150);
/// Ticks for which a spring is stretched.
const STRETCH: i32 = 12;

/// The frames of the sheet. Earth has one for each set of open sides: 1 above, 2 left and 4 right.
const EARTH: i32 = 0;
const PEBBLY_EARTH: i32 = 8;
const STONE: i32 = 9;
/// One for each set of open ends: 1 left and 2 right.
const PLANK: i32 = 10;
const SPIKES: i32 = 14;
const SPRING: i32 = 15;
const DEEP_WATER: i32 = 17;
const WAVES: i32 = 18;
const COIN: i32 = 22;
const TRACK: i32 = 26;
const PLANTS: i32 = 27;

#[derive(Default)]
pub struct JumperView {
    sparks: Sparks,
    /// The spring that was last used, and the ticks left of its stretch.
    spring: ((i32, i32), i32),
    has_sunk: bool,
    age: u32,
}

fn follow(game: &Jumper, progress: i32) -> Camera {
    let (course, (x, y)) = (&game.settings.course, pixels(game.runner.stride.place(progress)));
    let (width, height) = (course.columns * CELL - STAGE.w, course.rows * CELL - STAGE.h);
    let corner = ((x - EYE.0).clamp(0, width.max(0)), (y - EYE.1).clamp(height.min(0), height));
    Camera { corner, eye: (x - corner.0, y - corner.1) }
}

/// A number that is fixed for a cell, and unlike its neighbours'.
fn scatter(x: i32, y: i32) -> i32 {
    (xxhash_rust::xxh3::xxh3_64(&(x << 12 ^ y).to_le_bytes()) & 0xff) as i32
}

/// Draws someone whose feet are at a point. A `step` picks a frame of their walk.
fn draw_figure(figure: Figure, (x, y): (i32, i32), stage: &mut Stage) {
    let Some(sprite) = figure.sprite.map(|id| &stage.look.game.sprites[id]) else { return };
    let column =
        figure.step.map_or(sprite.stand, |step| sprite.cycle[step as usize % sprite.cycle.len()]);
    let (frame, flip) = sprite.frame(figure.facing, column);
    let picture = stage.look.image(sprite.art).part(frame).opacity(figure.opacity);
    // A sheet for larger tiles is shrunk to the course's.
    let unit = sprite.unit.unwrap_or(stage.look.game.settings.tile_size).max(CELL);
    let (w, h) = (frame.w * CELL / unit, frame.h * CELL / unit);
    let picture = picture.flip(Flip { vertical: figure.is_upturned, ..flip });
    stage.canvas.draw_scaled(picture, stage.real(Rect::new(x - w / 2, y - h + 1, w, h)));
}

#[derive(Clone, Copy)]
struct Figure {
    sprite: Option<Id<Sprite>>,
    facing: Dir,
    step: Option<u32>,
    opacity: u8,
    is_upturned: bool,
}

impl Figure {
    fn new(sprite: Option<Id<Sprite>>, faces_left: bool, step: Option<u32>) -> Self {
        let facing = if faces_left { Dir::Left } else { Dir::Right };
        Self { sprite, facing, step, opacity: 255, is_upturned: false }
    }
}

impl JumperView {
    fn frame(&self, game: &Jumper, x: i32, y: i32) -> Option<i32> {
        let (course, age) = (&game.settings.course, u64::from(self.age));
        let cell = course.cell(x, y);
        let is_open = |dx, dy| i32::from(course.cell(x + dx, y + dy) != cell);
        Some(match cell {
            Cell::Earth => match is_open(0, -1) + 2 * is_open(-1, 0) + 4 * is_open(1, 0) {
                0 if scatter(x, y) < 36 => PEBBLY_EARTH,
                sides => EARTH + sides,
            },
            Cell::Stone => STONE,
            Cell::Plank => PLANK + is_open(-1, 0) + 2 * is_open(1, 0),
            Cell::Spikes => SPIKES,
            Cell::Spring => SPRING + i32::from(self.spring.0 == (x, y) && self.spring.1 > 0),
            Cell::Water if is_open(0, -1) == 0 => DEEP_WATER,
            Cell::Water => WAVES + cycle(age, 4, 12) as i32,
            Cell::Coin if !game.coins.contains(&(x, y)) => COIN + cycle(age, 4, 9) as i32,
            Cell::Track => TRACK,
            Cell::Air if course.cell(x, y + 1) == Cell::Earth && scatter(x, y) < 90 => {
                PLANTS + scatter(x, y) % 3
            }
            _ => return None,
        })
    }

    fn draw_course(&self, game: &Jumper, camera: (i32, i32), stage: &mut Stage) {
        let (course, sheet) = (&game.settings.course, stage.art("course"));
        let (left, top) = (camera.0.div_euclid(CELL), camera.1.div_euclid(CELL));
        // Trees and flags reach into sight from cells that are out of it.
        let (columns, rows) = (left - 2..left + STAGE.w / CELL + 3, top..top + STAGE.h / CELL + 5);
        let cells = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        let corner = |(x, y): (i32, i32)| (x * CELL - camera.0, y * CELL - camera.1);
        for at in cells.clone() {
            let wave = cycle(self.age.into(), 2, 20) as i32;
            let (name, frames, index) = match course.cell(at.0, at.1) {
                Cell::Tree => ("course_tree", 1, 0),
                Cell::Goal => ("goal", 2, wave),
                Cell::Checkpoint => {
                    ("checkpoint", 3, if game.checkpoint == at { 1 + wave } else { 0 })
                }
                _ => continue,
            };
            let (art, (x, y)) = (stage.art(name), corner(at));
            let (w, h) = (art.width() / frames, art.height());
            stage.put(art.part(Rect::new(index * w, 0, w, h)), x + (CELL - w) / 2, y + CELL - h);
        }
        for (at, frame) in cells.filter_map(|at| Some((at, self.frame(game, at.0, at.1)?))) {
            stage.put(square(sheet, frame), corner(at).0, corner(at).1);
        }
    }

    fn draw_movers(&self, game: &Jumper, camera: (i32, i32), stage: &mut Stage) {
        let (settings, progress) = (&game.settings, stage.progress);
        let stride = |mover: &yusha_data::minigame::jumper::Mover| {
            let stride = Stride {
                from: mover.place(game.frame.saturating_sub(1)),
                to: mover.place(game.frame),
            };
            let (x, y) = pixels(stride.place(progress));
            ((x - camera.0, y - camera.1), stride.to.0 <= stride.from.0)
        };
        for ((x, y), _) in settings.course.lifts.iter().map(stride) {
            stage.put(stage.art("lift"), x - LIFT_WIDTH / 2, y);
        }
        let foes = settings.course.foes.iter().enumerate();
        for (_, foe) in foes.filter(|(index, _)| !game.beaten.contains(index)) {
            let ((x, y), faces_left) = stride(foe);
            let sprite = if foe.flies { settings.flier } else { settings.walker };
            // A flier is drawn above its feet on a map, to leave room for its shadow.
            let at = (x, y + if foe.flies { 8 } else { 0 });
            draw_figure(Figure::new(sprite, faces_left, Some(self.age / 9)), at, stage);
        }
    }

    fn draw_hero(&self, game: &Jumper, (x, y): (i32, i32), stage: &mut Stage) {
        let runner = &game.runner;
        let step = match runner.velocity {
            (_, rising) if !runner.is_grounded => Some(if rising < 0 { 0 } else { 2 }),
            (0, _) => None,
            _ => Some(self.age / 5),
        };
        let hero = Figure::new(game.settings.hero, runner.faces_left, step);
        let since = (TUMBLE - game.tumble) as i32;
        match game.tumble {
            0 if game.lives == Some(0) => {}
            0 => draw_figure(
                Figure { opacity: if game.shelter > 0 { 170 } else { 255 }, ..hero },
                (x, y),
                stage,
            ),
            _ if self.has_sunk => {}
            _ => {
                let fallen = Figure { facing: Dir::Down, step: None, is_upturned: true, ..hero };
                let drop = (since - 32).max(0);
                draw_figure(
                    fallen,
                    (x, y - arc(since as u32, 32, 26) + drop * 3 + drop * drop / 10),
                    stage,
                );
            }
        }
    }

    fn draw_numbers(&self, game: &Jumper, stage: &mut Stage) {
        let coins = format!("{}/{}", game.coins.len(), game.settings.course.coins);
        let counts = [
            game.lives.map(|it| it.to_string()),
            Some(coins),
            game.seconds_left().map(|it| it.to_string()),
        ];
        let mut x = 4;
        for (icon, count) in (0..).zip(counts).filter_map(|(icon, count)| Some((icon, count?))) {
            let width = 28 + stage.width(&"0".repeat(count.len()));
            let inside = stage.plaque(Rect::new(x, 4, width, 22), false);
            stage.put(square(stage.art("jumper_icons"), icon), inside.x, inside.y + 1);
            stage.text(&count, inside, 2, COLORS.text);
            x += width + 2;
        }
    }
}

impl View for JumperView {
    type Game = Jumper;
    const KEY: &'static str = "jumper";
    const HAS_SCENERY: bool = true;

    fn game(board: &Board) -> Option<&Jumper> {
        if let Board::Jumper(game) = board { Some(game) } else { None }
    }

    fn new(_: &Jumper) -> Self {
        Self::default()
    }

    fn about(_: &Jumper, look: &Look) -> String {
        word(look, "jumper.about")
    }

    fn controls(_: &Jumper) -> Vec<(&'static [Button], &'static str)> {
        vec![(&[Button::Left, Button::Right], "jumper.run"), (&[Button::Confirm], "jumper.jump")]
    }

    fn stats(&self, game: &Jumper, cx: &Context) -> Vec<Stat> {
        let counts = [("lives", game.lives), ("jumper.time", game.seconds_left())];
        counts.into_iter().filter_map(|(key, count)| Some(stat(&cx.look, key, count?))).collect()
    }

    fn camera(game: &Jumper, progress: i32) -> Option<Camera> {
        Some(follow(game, progress))
    }

    fn hear(&mut self, event: &MinigameEvent, game: &Jumper, voice: &mut Voice) {
        let (MinigameEvent::Jumper(event), (x, y)) = (event, pixels(game.runner.stride.to)) else {
            return;
        };
        let middle = |(x, y): (i32, i32)| (x * CELL + CELL / 2, y * CELL + CELL / 2);
        let (sound, spark, at) = match *event {
            JumperEvent::Jumped => return voice.sound("jump"),
            JumperEvent::Landed => ("step", "dust", (x, y - 8)),
            JumperEvent::Sprang(cell) => {
                self.spring = (cell, STRETCH);
                ("spring", "dust", middle(cell))
            }
            JumperEvent::Coin(cell) => ("coin", "glint", middle(cell)),
            JumperEvent::Checkpoint => {
                ("buff", "glint", middle((game.checkpoint.0, game.checkpoint.1 - 1)))
            }
            JumperEvent::Stamped(at) => ("hit", "clash", (pixels(at).0, pixels(at).1 - 6)),
            JumperEvent::Missed { splash } => {
                self.has_sunk = splash;
                if splash {
                    ("splash", "splash", (x, y - 14))
                } else {
                    ("hurt", "clash", (x, y - 10))
                }
            }
            JumperEvent::Returned => ("warp", "glint", (x, y - 10)),
        };
        voice.sound(sound);
        self.sparks.add(spark, at, 0);
    }

    fn animate(&mut self, _: &Jumper, _: &mut Voice) {
        (self.age, self.spring.1) = (self.age.wrapping_add(1), (self.spring.1 - 1).max(0));
        self.sparks.animate();
    }

    fn is_busy(&self) -> bool {
        self.sparks.is_playing()
    }

    fn draw(&self, game: &Jumper, stage: &mut Stage, _: &Context) {
        let (course, Camera { corner: camera, eye }) =
            (&game.settings.course, follow(game, stage.progress));
        stage.tile(stage.art("sky"), STAGE, -camera.0 / 8, 0);
        if let Some(picture) = stage.backdrop {
            stage.canvas.draw_scaled(
                picture,
                stage.real(STAGE.covered_by(picture.width(), picture.height())),
            );
        } else {
            let (hills, climbed) = (stage.art("hills"), course.rows * CELL - STAGE.h - camera.1);
            let band = STAGE.split_bottom(hills.height()).0.offset(0, climbed / 3);
            stage.tile(hills, band, -camera.0 / 3, band.y);
        }
        self.draw_course(game, camera, stage);
        self.draw_movers(game, camera, stage);
        self.draw_hero(game, eye, stage);
        self.sparks.draw(stage, camera);
        if stage.has_numbers {
            self.draw_numbers(game, stage);
        }
    }
}
