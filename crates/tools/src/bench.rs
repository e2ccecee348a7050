//! Times the field and the mini-games: a tick of the rules and a frame, back to back.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use yusha_data::map::Location;
use yusha_data::minigame::Minigame;
use yusha_data::motion::SECOND;
use yusha_data::{Button, Dir, GameData, Id};
use yusha_gfx::FlashGuard;
use yusha_rules::dungeon::Floor;
use yusha_rules::minigame::{Board, Phase};
use yusha_rules::{Buttons, Command, Prompt, World};
use yusha_ui::field::FieldView;
use yusha_ui::{Look, Pen, Play, TICK};

/// Commands that may be spent on getting past a map's opening scene.
const OPENING_COMMANDS: usize = 200;
/// How far the camera sways on a map that it would not have to scroll over, in pixels.
const SWAY: i32 = 16;
/// Floors that are generated to time one.
const FLOORS: u32 = 20;

/// How long the frames of one map took.
#[derive(Debug, Serialize)]
pub struct Timing {
    pub map: String,
    pub frames: u32,
    pub mean_us: f64,
    pub p99_us: f64,
    /// The mean time to generate the floor, if the map has a plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generate_us: Option<f64>,
    /// In a shooter, the fewest bullets that were in the air on any of the frames.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bullets: Option<usize>,
}

impl Timing {
    fn of(name: &str, times: &mut [Duration]) -> Self {
        let frames = times.len() as u32;
        times.sort_unstable();
        Self {
            map: name.to_owned(),
            frames,
            mean_us: microseconds(times.iter().sum::<Duration>() / frames.max(1)),
            p99_us: microseconds(times.get(times.len() * 99 / 100).copied().unwrap_or_default()),
            generate_us: None,
            bullets: None,
        }
    }
}

fn microseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e8).round() / 100.0
}

/// Where the camera is on each frame: it crosses the map diagonally at the pace of a walk, and
/// bounces off its edges, so that it scrolls on every frame whatever stands in the hero's way.
pub fn sweep(world: &World) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (scenery, start) = (&world.layout().scenery, FieldView::new(world).view(world, 1.0));
    let speed = (scenery.cell_size.0 / i32::from(world.game().field.pace)).max(1);
    let axis = move |start: i32, spare: i32| {
        let (least, steps) = (start.min(0), spare.max(SWAY).max(speed) / speed);
        let there_and_back = (0..steps).chain((1..=steps).rev()).cycle();
        there_and_back
            .skip(((start - least) / speed) as usize)
            .map(move |step| least + step * speed)
    };
    let map = scenery.bounds();
    axis(start.x, map.w - start.w).zip(axis(start.y, map.h - start.h))
}

/// The buttons that keep a hand on the right-hand wall, so that a first-person view moves on every
/// frame. It keeps off stairs, and from anything that is not a door.
fn along_the_wall(world: &World, has_turned: &mut bool) -> Buttons {
    let (game, field, hero) = (world.game(), world.field(), world.field().hero());
    if hero.is_moving() || !matches!(world.prompt(), Prompt::Field) {
        return Buttons::NONE;
    }
    let is_open = |dir: Dir| {
        let is_passed = |walker: usize| {
            field.event_of(game, walker).is_none() || field.is_plain_door(game, walker)
        };
        world.layout().terrain.wrap(hero.pos.step(dir)).is_some_and(|to| {
            world.ground(to).closed == 0 && field.covering(game, to).all(is_passed)
        })
    };
    let button = match () {
        () if !*has_turned && is_open(hero.facing.turned_right()) => Button::Right,
        () if is_open(hero.facing) => Button::Up,
        () => Button::Left,
    };
    *has_turned = button != Button::Up;
    button.into()
}

/// The world once the player has control or, if they get none on this map, as it begins.
fn after_opening(game: &Arc<GameData>, at: Location) -> World {
    let mut events = Vec::new();
    let begun = World::begin(game.clone(), 0, at, &mut events);
    let mut world = begun.clone();
    for _ in 0..OPENING_COMMANDS {
        let command = match world.prompt() {
            _ if world.field().map != at.map => break,
            Prompt::Field => return world,
            Prompt::Busy => Some(Command::RunOn),
            Prompt::Asking(_) => world
                .options()
                .into_iter()
                .find(|offer| offer.refusal.is_none())
                .map(|offer| offer.command),
            _ => None,
        };
        if command.is_none_or(|command| world.apply(&command, &mut events).is_err()) {
            break;
        }
    }
    begun
}

/// Plays `frames` frames on a map, with everyone on it going about their business.
pub fn run(game: &Arc<GameData>, at: Location, frames: u32) -> Timing {
    let (opened, look) = (after_opening(game, at), Look::new(game.clone(), None));
    let mut guard = FlashGuard::new(game.settings.screen_width, game.settings.screen_height);
    let mut last_corner = (0, 0);
    let (mut world, mut view, mut events) = (opened.clone(), FieldView::new(&opened), Vec::new());
    let (in_first_person, mut has_turned) =
        (game.maps[at.map].settings.first_person.is_some(), false);
    let mut frame = |corner: (i32, i32)| {
        // A monster may have caught the hero, or a script sent them elsewhere.
        let is_stopped = in_first_person && !matches!(world.prompt(), Prompt::Field | Prompt::Busy);
        if world.field().map != at.map || world.battle().is_some() || is_stopped {
            world = opened.clone();
        }
        let buttons =
            if in_first_person { along_the_wall(&world, &mut has_turned) } else { Buttons::NONE };
        let start = Instant::now();
        if world.apply(&Command::Tick(buttons), &mut events).is_ok() {
            events.drain(..).for_each(|event| view.observe(&event, &world));
        }
        view.tick(&world);
        let last = std::mem::replace(&mut last_corner, corner);
        let scroll = if in_first_person { (0, 0) } else { (corner.0 - last.0, corner.1 - last.1) };
        if in_first_person {
            guard.excuse();
        }
        guard.show(TICK, scroll, |canvas| {
            view.draw_from(&world, corner, &mut Pen::new(canvas, &look, 0, 1.0))
        });
        std::hint::black_box(guard.shown().pixels());
        start.elapsed()
    };
    // The first frame decodes the pictures, which is part of arriving and not of walking about.
    let mut times: Vec<Duration> =
        sweep(&opened).map(&mut frame).take(frames as usize + 1).collect();
    let generating = game.maps[at.map].plan.as_ref().map(|plan| {
        let start = Instant::now();
        (0..FLOORS)
            .for_each(|seed| drop(std::hint::black_box(Floor::generate(game, plan, seed.into()))));
        start.elapsed() / FLOORS
    });
    Timing {
        generate_us: generating.map(microseconds),
        ..Timing::of(game.maps.key(at.map), &mut times[1..])
    }
}

/// Plays `frames` frames of a mini-game as the window does, with confirm held. It is timed from
/// its sixth second on, and begun again if it ends.
pub fn minigame(game: &Arc<GameData>, id: Id<Minigame>, frames: u32) -> Timing {
    let begin = || {
        let mut play = crate::render::under_way(game.clone(), id, 5 * SECOND, None);
        play.key_down("Enter", "");
        play.frame(TICK);
        play
    };
    let (mut play, mut times, mut bullets) = (begin(), Vec::new(), None);
    let is_playing =
        |play: &Play| play.world().minigame().is_some_and(|it| it.phase == Phase::Playing);
    let outlasts_its_opening = is_playing(&play);
    for _ in 0..frames {
        if outlasts_its_opening && !is_playing(&play) {
            play = begin();
        }
        let start = Instant::now();
        std::hint::black_box(play.frame(TICK));
        times.push(start.elapsed());
        if let Some(Board::Shooter(shooter)) = play.world().minigame().map(|bout| &bout.board) {
            bullets = Some(shooter.bullets.len().min(bullets.unwrap_or(usize::MAX)));
        }
    }
    Timing { bullets, ..Timing::of(game.minigames.key(id), &mut times) }
}
