//! The heroes' cards: names, states and gauges that slide.

use yusha_data::battle::View;
use yusha_data::party::{self, Gauge};
use yusha_data::{Art, Id, Palette};
use yusha_gfx::{Color, Rect};

use super::actor::{Actor, Figure};
use super::figures::tremble;
use super::plan::{CARD_PADDING, Plan};
use super::scene::Scene;
use crate::screens::party::gauge_name;
use crate::{GAP, ICON, Look, Pen};

/// The width of the slice of a portrait that a wide card shows.
const FACE: i32 = 30;
/// Ticks for which icons show before those that did not fit take their turn.
const ICON_TURN: u64 = 70;

pub fn draw(scene: &Scene, pen: &mut Pen) {
    let plan = &scene.plan;
    if plan.card_lines < 3 {
        pen.window(plan.panel);
    }
    // Portraits give way to long names.
    let longest = scene.heroes().map(|(_, hero)| pen.look.width(&hero.name)).max().unwrap_or(0);
    let has_faces =
        name_width(plan, pen.look) - FACE > longest.max(9 * pen.look.font().height() / 2 - 1);
    for (id, hero) in scene.heroes() {
        let jolt = if plan.view == View::Front { tremble(hero, pen.look) } else { 0 };
        let (card, is_forward) = (scene.card(hero).offset(jolt, 0), scene.forward == Some(id));
        match plan.card_lines {
            3 => draw_full(hero, card, has_faces, is_forward, pen),
            lines => draw_brief(hero, card, lines, is_forward, pen),
        }
    }
}

/// The width that a card has for its hero's name, in a party of this many.
pub fn room_for_name(heroes: usize, look: &Look) -> i32 {
    name_width(&Plan::new(heroes, look), look)
}

fn name_width(plan: &Plan, look: &Look) -> i32 {
    plan.cards[0].w
        - match plan.card_lines {
            3 => 2 * (CARD_PADDING + 1),
            2 => 2 * GAP,
            _ => 3 * GAP + look.width("999"),
        }
}

/// The gauges that the game shows for a hero.
pub fn gauges(look: &Look) -> &'static [Gauge] {
    if look.game.battle.shows_tp {
        &[Gauge::Hp, Gauge::Mp, Gauge::Tp]
    } else {
        &[Gauge::Hp, Gauge::Mp]
    }
}

fn ink(hero: &Actor, palette: &Palette) -> Color {
    match (hero.fallen, hero.vitals.is_weak()) {
        (true, _) => palette.red,
        (_, true) => palette.yellow,
        _ => palette.text,
    }
}

fn draw_full(hero: &Actor, card: Rect, has_face: bool, is_forward: bool, pen: &mut Pen) {
    let look = pen.look;
    pen.window(card);
    let mut inside = card.inset(CARD_PADDING + 1, CARD_PADDING - 1);
    if is_forward {
        mark(card.inset(2, 2), pen);
    }
    if let Figure::Hero(party::Look { face: Some(face), .. }) = hero.figure
        && has_face
    {
        let frame = Rect { w: FACE, ..card.inset(5, 5) };
        draw_face(face, frame, hero.fallen, pen);
        inside = inside.split_left(FACE + 1).1;
    }
    draw_name(hero, look.line_in(inside, 0), pen);
    for (row, &gauge) in (1..).zip(gauges(look)) {
        draw_meter(hero, gauge, true, look.line_in(inside, row as usize).offset(0, row), pen);
    }
}

/// Marks the hero whose turn it is.
fn mark(area: Rect, pen: &mut Pen) {
    pen.highlight(area.inset(1, 1), false);
    let edges = [area.split_top(1), area.split_bottom(1), area.split_left(1), area.split_right(1)];
    for (edge, _) in edges {
        pen.fill(edge, pen.look.palette.accent);
    }
}

/// A name, and after it as many icons as leave it room, or one.
fn draw_name(hero: &Actor, line: Rect, pen: &mut Pen) {
    let (look, icons) = (pen.look, hero.icons(pen.look));
    let count = (icons.len() as i32).min(((line.w - look.width(&hero.name)) / ICON).max(1));
    let (row, name) = line.split_right(count * ICON);
    draw_icons(&icons, row.centered(row.w, ICON), pen);
    pen.left(&hero.name, name, ink(hero, &look.palette));
}

fn draw_face(face: Id<Art>, frame: Rect, is_fallen: bool, pen: &mut Pen) {
    let size = pen.look.game.theme.face_size.min(frame.h + 4);
    let tint = if is_fallen { Color::hex(0x7a5a70) } else { Color::WHITE };
    pen.clipped(frame, |pen| {
        pen.fit(pen.look.image(face).sprite().tint(tint), frame.centered(size, size))
    });
}

fn draw_brief(hero: &Actor, card: Rect, lines: i32, is_forward: bool, pen: &mut Pen) {
    let look = pen.look;
    if is_forward {
        mark(card, pen);
    }
    let inside = card.inset(GAP, 0);
    let mut name = look.line_in(inside, 0);
    if lines == 2 {
        let (hp, mp) = look.line_in(inside, 1).offset(0, -1).split_left(inside.w * 11 / 20);
        draw_meter(hero, Gauge::Hp, false, hp, pen);
        let mp = mp.split_left(GAP + 1).1;
        match gauges(look).contains(&Gauge::Tp) {
            true => {
                draw_meter(hero, Gauge::Mp, false, mp.offset(0, -2), pen);
                draw_gauge(hero, Gauge::Tp, Rect { y: mp.bottom() - 2, h: 3, ..mp }, pen);
            }
            false => draw_meter(hero, Gauge::Mp, false, mp, pen),
        }
    } else {
        let (hp, rest) = name.split_right(look.width(&hero.vitals.max_hp.max(999).to_string()) + 2);
        draw_meter(hero, Gauge::Hp, false, hp, pen);
        name = Rect { w: rest.w - 1, ..rest };
    }
    draw_name(hero, name, pen);
}

/// A gauge's number over its bar, with its name and its maximum as far as there is room.
fn draw_meter(hero: &Actor, gauge: Gauge, with_most: bool, line: Rect, pen: &mut Pen) {
    let (look, most) = (pen.look, hero.gauge(gauge).1);
    draw_gauge(hero, gauge, Rect::new(line.x, line.bottom() - 3, line.w, 4), pen);
    let (line, mut caption, value) =
        (line.offset(0, -2), gauge_name(gauge, look), hero.shown(gauge));
    if !with_most && look.width(&caption) + 2 * GAP + look.width("9999") > line.w {
        caption = caption.chars().take(1).collect();
    }
    // The maximum settles what fits, so that the form does not change as the number runs.
    let fits = |text: String| look.width(&caption) + 1 + look.width(&text) <= line.w;
    if fits(most.to_string()) {
        pen.left(&caption, line, look.palette.grey);
    }
    let text = match with_most && fits(format!("{most}/{most}")) {
        true => format!("{value}/{most}"),
        false => value.to_string(),
    };
    pen.right(
        &text,
        line,
        if gauge == Gauge::Hp { ink(hero, &look.palette) } else { look.palette.text },
    );
}

/// A bar. What has just been lost shows pale while it drains away.
pub fn draw_gauge(actor: &Actor, gauge: Gauge, bar: Rect, pen: &mut Pen) {
    let (palette, (value, most), shown) =
        (pen.look.palette, actor.gauge(gauge), actor.shown(gauge));
    let color = match gauge {
        Gauge::Hp if actor.vitals.is_weak() => palette.red,
        Gauge::Hp => palette.hp,
        Gauge::Mp => palette.mp,
        Gauge::Tp => Color::hex(0xeab132),
    };
    pen.gauge(bar, shown.into(), most.into(), color);
    let track = bar.inset(1, 1);
    let reach = |value: i32| {
        (i64::from(value.min(most)) * i64::from(track.w) / i64::from(most.max(1))) as i32
    };
    if shown > value {
        pen.fill(
            Rect { x: track.x + reach(value), w: reach(shown) - reach(value), ..track },
            Palette::ON_DARK.text,
        );
    }
}

/// Fills a row with icons. If there are too many, they take turns.
pub fn draw_icons(icons: &[Id<Art>], row: Rect, pen: &mut Pen) {
    let room = (row.w / ICON).max(1) as usize;
    let turn = (pen.ticks / ICON_TURN) as usize % icons.len().div_ceil(room).max(1);
    for (index, &icon) in (0..).zip(icons.iter().skip(turn * room).take(room)) {
        pen.fit(pen.look.image(icon), Rect { x: row.x + index * ICON, w: ICON, ..row });
    }
}
