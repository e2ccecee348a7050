//! The turn order, along the top of the screen.

use yusha_data::{Dir, Palette};
use yusha_gfx::{Color, Rect};
use yusha_rules::battle::FighterId;

use super::actor::Actor;
use super::plan::CHIP;
use super::scene::Scene;
use crate::{GAP, Pen};

const HERO: (Color, Color) = (Color::hex(0x27509b), Color::hex(0x6cc4e0));
const ENEMY: (Color, Color) = (Color::hex(0x40222f), Color::hex(0xd6503c));
/// From one chip to the next.
const PITCH: i32 = CHIP + 1;

pub fn draw(scene: &Scene, pen: &mut Pen) {
    let mut strip = scene.plan.strip.unwrap_or(Rect {
        y: scene.plan.banner.bottom(),
        h: CHIP,
        ..scene.plan.banner
    });
    if scene.is_auto {
        let label = pen.look.word("battle.auto_on");
        let width = pen.look.width(&label);
        pen.outlined(
            &label,
            strip.right() - width - 2,
            strip.y + (CHIP - pen.look.line) / 2,
            Palette::ON_DARK.accent,
            1,
        );
        strip.w -= width + 2 * GAP;
    }
    if scene.plan.strip.is_none() {
        return;
    }
    let order: Vec<_> = waiting(scene).collect();
    let room = (strip.w / PITCH) as usize;
    let shown = if order.len() > room { room.saturating_sub(1) } else { room };
    for (index, &(id, actor)) in (0..).zip(order.iter().take(shown)) {
        draw_chip(
            actor,
            Rect { x: strip.x + index * PITCH, w: CHIP, ..strip },
            scene.forward == Some(id),
            pen,
        );
    }
    if order.len() > shown {
        let (x, y) = (strip.x + shown as i32 * PITCH + 1, strip.y + (CHIP - pen.look.line) / 2);
        pen.outlined(&format!("+{}", order.len() - shown), x, y, Palette::ON_DARK.text, 1);
    }
}

/// Those in the order who are still standing.
pub fn waiting(scene: &Scene) -> impl Iterator<Item = (FighterId, &Actor)> {
    scene
        .order
        .iter()
        .filter_map(|id| Some((*id, scene.actors.get(id).filter(|actor| actor.is_standing())?)))
}

fn draw_chip(actor: &Actor, chip: Rect, is_forward: bool, pen: &mut Pen) {
    let (palette, (fill, rim)) = (Palette::ON_DARK, if actor.is_hero() { HERO } else { ENEMY });
    pen.fill(chip.inset(1, 0), palette.shadow);
    pen.fill(chip.inset(0, 1), palette.shadow);
    pen.fill(chip.inset(1, 1), if is_forward { palette.accent } else { rim });
    pen.fill(chip.inset(2, 2), fill);
    let (inside, likeness) = (pen.real(chip.inset(2, 2)), &actor.likeness);
    let place = inside.centered(likeness.width(), likeness.height());
    pen.canvas.draw(likeness, place.x, inside.bottom() - place.h);
    if let Some(letter) = actor.letter.map(String::from) {
        let x = chip.right() - pen.look.width(&letter) - 1;
        pen.outlined(&letter, x, chip.bottom() - pen.look.line + 1, palette.text, 1);
    }
    if is_forward {
        pen.arrow(chip.x + CHIP / 2, chip.y + 1, Dir::Down, palette.accent);
    }
}
