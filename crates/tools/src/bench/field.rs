//! Times a map: a tick of the rules and a frame, back to back.

use std::sync::Arc;
use std::time::{Duration, Instant};

use yusha_data::map::Location;
use yusha_data::{Button, Dir, GameData};
use yusha_gfx::FlashGuard;
use yusha_rules::dungeon::Floor;
use yusha_rules::{Buttons, Command, Prompt, World};
use yusha_ui::field::FieldView;
use yusha_ui::{Look, Pen, TICK};

use super::{Timing, microseconds};

/// Commands that may be spent on getting past a map's opening scene.
const OPENING_COMMANDS: usize = 200;
/// How far the camera sways on a map that it would not have to scroll over, in pixels.
const SWAY: i32 = 16;
/// Floors that are generated to time one.
const FLOORS: u32 = 20;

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
pub(super) fn after_opening(game: &Arc<GameData>, at: Location) -> World {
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
