//! Draws the fighters: enemies, and heroes from the side or peering over their cards.

use yusha_data::battle::View;
use yusha_data::party::{self, Ability, Gauge, Restriction};
use yusha_data::{Art, Dir, Id, Palette};
use yusha_gfx::{Color, Flip, Image, Rect};

use super::actor::{Actor, Figure, Motion, STRIDE};
use super::plan::Plan;
use super::scene::Scene;
use super::{cards, pictures};
use crate::{ICON, Look, Pen};

/// Ticks that an enemy takes to crumble, and a boss.
pub const FALL: (u32, u32) = (26, 110);
/// Ticks of arriving and of running away.
pub const PASSAGE: u32 = 22;
/// Ticks of a flinch or a dodge.
const REACTION: u32 = 22;
const DYING_LIGHT: Color = Color::hex(0xb062b8);

/// The motions of a battler sheet: three columns of six, each of three frames.
#[derive(Clone, Copy)]
enum Pose {
    Walk = 0,
    Wait = 1,
    Guard = 3,
    Damage = 4,
    Evade = 5,
    Swing = 7,
    Spell = 10,
    Item = 11,
    Escape = 12,
    Victory = 13,
    Dying = 14,
    Abnormal = 15,
    Sleep = 16,
    Dead = 17,
}

/// A part of a sheet, and how it is drawn.
struct Frame {
    art: Id<Art>,
    source: Rect,
    flip: Flip,
}

/// Where a fighter's picture is while it does nothing, in the screen's pixels.
pub fn body(actor: &Actor, plan: &Plan, look: &Look) -> Rect {
    let (x, y) = actor.feet.map_or(actor.home, |(x, y)| (x as i32, y as i32));
    let (w, h, lift) = match &actor.figure {
        Figure::Enemy { picture, shrunk, hover, .. } => {
            let shown = shrunk.as_ref().unwrap_or(picture);
            (shown.width(), shown.height(), hover * shown.height() / picture.height().max(1))
        }
        Figure::Hero(hero) => side_frame(actor, *hero, 0, look).map_or((0, 0, 0), |frame| {
            let zoom = pictures::zoom_of(frame.art, plan, look);
            (frame.source.w * zoom, frame.source.h * zoom, 0)
        }),
    };
    Rect::new(x - w / 2, y - h - lift, w, h)
}

pub fn draw(scene: &Scene, shake: i32, pen: &mut Pen) {
    let is_side = scene.plan.view == View::Side;
    let mut standing: Vec<_> =
        scene.actors.values().filter(|actor| is_side || !actor.is_hero()).collect();
    standing.sort_by_key(|actor| actor.home.1);
    for actor in &standing {
        let area = body(actor, &scene.plan, pen.look).offset(shake, 0);
        match &actor.figure {
            Figure::Hero(hero) => draw_hero(actor, *hero, area, scene, pen),
            Figure::Enemy { .. } => draw_enemy(actor, area, Color::CLEAR, scene, pen),
        }
    }
    for enemy in standing.iter().filter(|actor| !actor.is_hero() && !actor.gone) {
        draw_badges(enemy, enemy.gauge_ticks > 0, &scene.plan, pen);
    }
}

/// Draws the heroes of front view, behind their cards.
pub fn draw_onlookers(scene: &Scene, pen: &mut Pen) {
    if scene.plan.view == View::Front && scene.plan.card_lines == 3 {
        scene.heroes().for_each(|(_, hero)| draw_peering(hero, scene, pen));
    }
}

/// Goes from 0 up to `height` and back over `ticks`, and then stays at 0.
pub fn arc(age: u32, ticks: u32, height: i32) -> i32 {
    let along = age.min(ticks) as f32 / ticks as f32;
    (4.0 * along * (1.0 - along) * height as f32).round() as i32
}

/// Swings from side to side, less and less as the ticks that are left run out.
pub fn sway(left: u32, look: &Look) -> i32 {
    [1, 1, 0, -1, -1, 0][left as usize % 6] * left.div_ceil(6) as i32 * i32::from(look.shaking)
}

/// How far a blow has thrown a fighter sideways.
pub fn tremble(actor: &Actor, look: &Look) -> i32 {
    sway(if actor.motion == Motion::Flinch { REACTION.saturating_sub(actor.age) } else { 0 }, look)
}

/// From 255 down to 0 over `ticks`.
fn waning(age: u32, ticks: u32) -> u8 {
    (ticks.saturating_sub(age) * 255 / ticks) as u8
}

fn draw_shadow(actor: &Actor, x: i32, opacity: u8, pen: &mut Pen) {
    let (shadow, y) = (&actor.shadow, actor.feet.map_or(actor.home.1, |feet| feet.1 as i32));
    pen.canvas.draw(
        shadow.sprite().opacity(opacity),
        x - shadow.width() / 2,
        y - shadow.height() * 2 / 3,
    );
}

/// Draws an enemy again, in front of the others and lit.
pub fn draw_lit(actor: &Actor, light: Color, scene: &Scene, pen: &mut Pen) {
    draw_enemy(actor, body(actor, &scene.plan, pen.look), light, scene, pen);
}

fn draw_enemy(actor: &Actor, area: Rect, glow: Color, scene: &Scene, pen: &mut Pen) {
    let Figure::Enemy { ref picture, ref shrunk, hover, is_boss } = actor.figure else { return };
    let (picture, is_redrawn) = (shrunk.as_ref().unwrap_or(picture), glow.a > 0);
    let (age, zoom, is_side) = (actor.age, scene.plan.zoom, scene.plan.view == View::Side);
    if actor.fallen {
        return draw_crumbling(actor, picture, area, is_boss, zoom, pen);
    }
    let (mut dx, mut dy, mut opacity, mut light) = (0, 0, 255, glow);
    match actor.motion {
        Motion::Arrive => {
            opacity = 255 - waning(age, PASSAGE / 2);
            light = Palette::ON_DARK
                .shadow
                .with_alpha(waning(age.saturating_sub(PASSAGE / 2), PASSAGE / 2));
        }
        Motion::Strike if is_side => (dx, dy) = (arc(age, 20, 22), -arc(age, 10, 4)),
        Motion::Strike => dy = arc(age.saturating_sub(10), 12, 8) - arc(age, 10, 6),
        Motion::Cast | Motion::Use => {
            (dy, light) = (-arc(age, 24, 4), Color::WHITE.with_alpha(arc(age, 24, 130) as u8));
        }
        Motion::Flinch => {
            (dx, light) = (tremble(actor, pen.look), Color::WHITE.with_alpha(waning(age, 14) / 2))
        }
        Motion::Dodge => dx = -arc(age, REACTION, 14),
        Motion::Flee => {
            (dx, opacity) = (-(age.min(PASSAGE).pow(2) as i32) / 6, waning(age, PASSAGE))
        }
        Motion::Rest | Motion::Fall | Motion::Cheer => {}
    }
    if is_redrawn || !pen.look.flashes {
        light = glow;
    }
    // Each keeps its own time, so that a troop does not breathe as one.
    let beat = scene.ticks.wrapping_add(actor.home.0.unsigned_abs() * 7);
    if hover > 0 {
        dy -= arc(beat % 90, 90, 3);
    }
    let area = area.offset(dx * zoom, dy * zoom);
    draw_shadow(actor, area.x + area.w / 2, if is_redrawn { 0 } else { opacity }, pen);
    let sink = if hover == 0 && beat % 80 < 40 { zoom } else { 0 };
    let (chest, legs) = picture.bounds().split_top(area.h * 2 / 3 / zoom * zoom);
    for (part, y) in [(legs, legs.y), (chest, sink)] {
        pen.canvas.draw(picture.part(part).opacity(opacity).flash(light), area.x, area.y + y);
    }
}

/// An enemy comes apart in strips that slide away as it fades. A boss shudders, and sinks slowly.
fn draw_crumbling(
    actor: &Actor,
    picture: &Image,
    area: Rect,
    is_boss: bool,
    zoom: i32,
    pen: &mut Pen,
) {
    let (age, ticks) = (actor.age, if is_boss { FALL.1 } else { FALL.0 });
    if age >= ticks || actor.motion != Motion::Fall {
        return;
    }
    draw_shadow(actor, area.x + area.w / 2, waning(age, ticks), pen);
    let light = DYING_LIGHT.with_alpha(200 - waning(age, ticks / 2) / 3 * 2);
    let (band, gone) = (2 * zoom, age as i32 * area.h / ticks as i32);
    for (index, y) in (0..area.h).step_by(band as usize).enumerate() {
        let (dx, dy) = match is_boss {
            true => (((age as f32 / 4.0 + index as f32 / 3.0).sin() * 2.0) as i32 * zoom, gone / 2),
            false => ((age * age / 40) as i32 * zoom * if index % 2 == 0 { 1 } else { -1 }, 0),
        };
        if y + dy < area.h {
            let strip = picture.part(Rect::new(0, y, area.w, band)).flash(light);
            pen.canvas.draw(strip.opacity(waning(age, ticks)), area.x + dx, area.y + y + dy);
        }
    }
}

/// Draws an enemy's state icons over its head and, if wanted, its gauge at its feet.
pub fn draw_badges(enemy: &Actor, with_gauge: bool, plan: &Plan, pen: &mut Pen) {
    let area = plan.of_real(body(enemy, plan, pen.look));
    if with_gauge && pen.look.game.battle.shows_enemy_hp && (!enemy.fallen || enemy.age < FALL.0) {
        let bar = Rect { y: area.bottom() - 4, ..area.centered((area.w * 2 / 3).clamp(20, 64), 6) };
        cards::draw_gauge(enemy, Gauge::Hp, bar, pen);
    }
    if !enemy.fallen {
        let icons = enemy.icons(pen.look);
        let count = icons.len().min((area.w / ICON).max(1) as usize);
        let row = Rect {
            y: (area.y - ICON / 2).max(plan.banner.bottom()),
            ..area.centered(count as i32 * ICON, ICON)
        };
        cards::draw_icons(&icons, row, pen);
    }
}

/// What a hero does, and whether it is done once rather than over and over.
fn pose(actor: &Actor, look: &Look) -> (Pose, bool) {
    let states = || actor.states.iter().map(|&state| &look.game.states[state]);
    let is_stepping = actor.step > 0 && actor.step < STRIDE;
    match actor.motion {
        Motion::Flinch if actor.age < REACTION => (Pose::Damage, true),
        _ if actor.fallen => (Pose::Dead, false),
        Motion::Flee => (Pose::Escape, false),
        Motion::Cheer => (Pose::Victory, false),
        Motion::Arrive if actor.age < PASSAGE => (Pose::Walk, false),
        Motion::Dodge if actor.age < REACTION => (Pose::Evade, true),
        Motion::Strike if actor.age < 40 => (Pose::Swing, true),
        Motion::Cast if actor.age < 50 => (Pose::Spell, true),
        Motion::Use if actor.age < 40 => (Pose::Item, true),
        _ if states().any(|state| state.restriction == Restriction::CannotAct) => {
            (Pose::Sleep, false)
        }
        _ if is_stepping => (Pose::Walk, false),
        _ if states().any(|state| state.traits.abilities.contains(&Ability::Guard)) => {
            (Pose::Guard, false)
        }
        _ if states().any(|state| state.lingers || state.restriction != Restriction::None) => {
            (Pose::Abnormal, false)
        }
        _ if actor.vitals.is_weak() => (Pose::Dying, false),
        _ => (Pose::Wait, false),
    }
}

/// A hero from the side: a frame of the battler sheet, or else of the walking sprite.
fn side_frame(actor: &Actor, hero: party::Look, ticks: u32, look: &Look) -> Option<Frame> {
    let (pose, once) = pose(actor, look);
    let is_brisk = matches!(pose, Pose::Walk | Pose::Escape);
    let beat = (ticks / if is_brisk { 5 } else { 14 }) as usize;
    if let Some(art) = hero.battler {
        let (w, h) = (look.image(art).width() / 9, look.image(art).height() / 6);
        let frame = if once { (actor.age as i32 / 8).min(2) } else { [0, 1, 2, 1][beat % 4] };
        let (column, row) = (pose as i32 / 6 * 3 + frame, pose as i32 % 6);
        return Some(Frame { art, source: Rect::new(column * w, row * h, w, h), flip: Flip::NONE });
    }
    let sprite = &look.game.sprites[hero.sprite?];
    let stride = |beat: usize| sprite.cycle.get(beat % sprite.cycle.len().max(1)).copied();
    let (facing, column) = match pose {
        Pose::Walk | Pose::Wait => (Dir::Left, stride(beat)),
        Pose::Escape => (Dir::Right, stride(beat)),
        Pose::Victory => (Dir::Down, stride(beat)),
        Pose::Swing | Pose::Spell | Pose::Item => (Dir::Left, stride(0)),
        _ => (Dir::Left, None),
    };
    let (source, flip) = sprite.frame(facing, column.unwrap_or(sprite.stand));
    // With no picture of the fallen, the sprite is laid on its back.
    let lying = Flip { diagonal: true, horizontal: true, vertical: flip.horizontal };
    Some(Frame {
        art: sprite.art,
        source,
        flip: if matches!(pose, Pose::Dead) { lying } else { flip },
    })
}

fn draw_frame(frame: &Frame, feet: (i32, i32), scene: &Scene, pen: &mut Pen) {
    let zoom = pictures::zoom_of(frame.art, &scene.plan, pen.look);
    let mut painter = scene.painter.borrow_mut();
    let picture = painter.part(&pen.look.game.assets, frame.art.into(), frame.source, zoom);
    let (w, h) = (frame.source.w * zoom, frame.source.h * zoom);
    let (w, h) = if frame.flip.diagonal { (h, w) } else { (w, h) };
    let area = Rect::new(feet.0 - w / 2, feet.1 - h, w, h);
    pen.canvas.draw_scaled(picture.flip(frame.flip), area);
}

fn draw_hero(actor: &Actor, hero: party::Look, area: Rect, scene: &Scene, pen: &mut Pen) {
    let Some(frame) = side_frame(actor, hero, scene.ticks, pen.look) else { return };
    let (age, zoom) = (actor.age, scene.plan.zoom);
    let (dx, dy) = match actor.motion {
        Motion::Arrive => ((PASSAGE.saturating_sub(age).pow(2) / 5) as i32, 0),
        Motion::Strike => (-arc(age.saturating_sub(4), 26, 18), -arc(age, 14, 5)),
        Motion::Flinch => (arc(age, REACTION, 6), 0),
        Motion::Dodge => (arc(age, REACTION, 14), 0),
        Motion::Flee => (age.min(600) as i32 * 4, 0),
        Motion::Cheer if hero.battler.is_none() => (0, -arc(age % 36, 16, 5)),
        _ => (0, 0),
    };
    let x = area.x + area.w / 2 + (dx - 2 * actor.step) * zoom;
    draw_shadow(actor, x, 255, pen);
    draw_frame(&frame, (x, area.bottom() + dy * zoom), scene, pen);
}

/// In front view a hero's head shows over their card. They stand up for their turn.
fn draw_peering(actor: &Actor, scene: &Scene, pen: &mut Pen) {
    let Figure::Hero(party::Look { sprite: Some(sprite), .. }) = actor.figure else { return };
    let (sprite, plan) = (&pen.look.game.sprites[sprite], &scene.plan);
    let is_cheering = actor.motion == Motion::Cheer;
    let is_acting =
        matches!(actor.motion, Motion::Strike | Motion::Cast | Motion::Use) && actor.age < 50;
    let column = match actor.step > 0 || is_cheering {
        true => sprite.cycle.get(scene.ticks as usize / 12 % sprite.cycle.len().max(1)).copied(),
        false => None,
    };
    let facing = if is_acting { Dir::Up } else { Dir::Down };
    let (source, flip) = sprite.frame(facing, column.unwrap_or(sprite.stand));
    let height = source.h * pictures::zoom_of(sprite.art, plan, pen.look);
    let (card, low) = (plan.real(scene.card(actor)), height * 3 / 8);
    let sunk = match actor.motion {
        _ if actor.fallen => (low + actor.age.min(60) as i32 * plan.zoom).min(height),
        Motion::Flee => (low + actor.age.min(60) as i32 * plan.zoom).min(height),
        Motion::Cheer => -arc(actor.age % 36, 16, 5) * plan.zoom,
        Motion::Strike if is_acting => -arc(actor.age, 18, 8) * plan.zoom,
        _ => low * (STRIDE - actor.step) / STRIDE,
    };
    let feet = (card.x + (16 + tremble(actor, pen.look)) * plan.scale, card.y + plan.scale + sunk);
    pen.clipped(Rect { y: 0, h: plan.panel.y + 1, ..pen.look.screen }, |pen| {
        draw_frame(&Frame { art: sprite.art, source, flip }, feet, scene, pen);
    });
}
