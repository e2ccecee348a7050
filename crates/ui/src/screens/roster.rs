//! The party at a glance: a card for each hero, as large as there is room for.

use yusha_data::party::Stat;
use yusha_data::{Dir, Id};
use yusha_gfx::{Color, Rect, Tone};
use yusha_rules::party::Member;

use crate::{Context, GAP, ICON, Look, Pen};

/// States whose icons a card shows.
const STATES_SHOWN: usize = 3;

/// What a card shows, in words.
pub fn summary(member: &Member, look: &Look) -> String {
    let (game, vitals) = (&*look.game, member.body().vitals());
    let line = look.phrase(
        "menu.hero",
        &[
            ("name", &member.name(game)),
            ("level", &member.level()),
            ("hp_name", &short(Stat::MAX_HP, look)),
            ("hp", &vitals.hp),
            ("max_hp", &vitals.max_hp),
            ("mp_name", &short(Stat::MAX_MP, look)),
            ("mp", &vitals.mp),
            ("max_mp", &vitals.max_mp),
        ],
    );
    let states = member.body().states().map(|state| game.states[state].name.clone());
    [line].into_iter().chain(states).collect::<Vec<_>>().join(&look.word("text.comma"))
}

fn short(stat: Id<Stat>, look: &Look) -> &str {
    &look.game.stats[stat].short
}

/// Draws a window of the marching party at the top of `room`. Those who do not fit are left out.
pub fn draw(room: Rect, pen: &mut Pen, cx: &Context) {
    let (look, party) = (&cx.look, cx.world().party().marching());
    let (inside, least) = (look.inside(room), look.line + 4);
    let count = (party.len() as i32).min(inside.h / least);
    let height = (inside.h / count.max(1)).min(look.game.theme.face_size + 4 * GAP);
    let area = pen.window(Rect { h: look.window_height(0) + count * height, ..room });
    for (index, (_, member)) in (0..count).zip(party) {
        let place = Rect { y: area.y + index * height, h: height, ..area };
        if index > 0 && height >= 2 * least {
            pen.divider(place);
        }
        card(member, place, pen);
    }
}

/// Draws one hero: on two lines beside a portrait or, in a low area, on one.
pub fn card(member: &Member, area: Rect, pen: &mut Pen) {
    let (look, game) = (pen.look, &*pen.look.game);
    let (two_lines, vitals) = (2 * look.line + 2 * GAP, member.body().vitals());
    let (heading, meters) = if area.h >= two_lines + 2 {
        let (portrait, text) = area.split_left(game.theme.face_size);
        draw_portrait(member, portrait.inset(0, 2), pen);
        let text = text.split_left(3 * GAP).1;
        let text = text.centered(text.w, two_lines);
        (text.split_top(look.line).0, text.split_bottom(look.line + 1).0.split_top(look.line).0)
    } else {
        area.centered(area.w, look.line).split_left(area.w * 2 / 5)
    };
    let mut rest = heading;
    if heading.y != meters.y {
        let level = look.phrase("menu.level", &[("level", &member.level())]);
        pen.right(&level, rest, look.palette.text);
        rest.w -= look.width(&level) + 2 * GAP;
    }
    let name_width = look.width(member.name(game)).min(rest.w);
    pen.left(
        member.name(game),
        rest,
        if member.body().is_fallen() { look.palette.red } else { look.palette.accent },
    );
    rest = rest.split_left(name_width + GAP).1;
    for icon in
        member.body().states().filter_map(|state| game.states[state].icon).take(STATES_SHOWN)
    {
        if rest.w >= ICON {
            pen.icon(icon, rest.x, rest.y);
            rest = rest.split_left(ICON + 1).1;
        }
    }
    let class = &game.classes[member.class()].name;
    if heading.y != meters.y && look.width(class) + GAP <= rest.w {
        pen.right(class, rest, look.palette.grey);
    }
    let width = (meters.w - 3 * GAP) / 2;
    let in_danger = vitals.hp <= vitals.max_hp / 4;
    let hp_color = if in_danger { look.palette.red } else { look.palette.hp };
    pen.meter(
        short(Stat::MAX_HP, look),
        vitals.hp.into(),
        vitals.max_hp.into(),
        hp_color,
        meters.split_left(width).0,
    );
    if vitals.max_mp > 0 {
        pen.meter(
            short(Stat::MAX_MP, look),
            vitals.mp.into(),
            vitals.max_mp.into(),
            look.palette.mp,
            meters.split_right(width).0,
        );
    }
}

/// The face, cropped about the eyes if the area is low, or else the walking sprite.
fn draw_portrait(member: &Member, area: Rect, pen: &mut Pen) {
    let (look, game) = (pen.look, &*pen.look.game);
    let tone = Tone { gray: if member.body().is_fallen() { 255 } else { 0 }, ..Tone::default() };
    let pictures = member.look(game);
    if let Some(face) = pictures.face {
        let whole = area.centered(area.w, area.w);
        pen.clipped(area, |pen| pen.fit(look.image(face).sprite().tone(tone), whole));
    } else if let Some(sprite) = pictures.sprite.map(|sprite| &game.sprites[sprite]) {
        let (frame, flip) = sprite.frame(Dir::Down, sprite.stand);
        pen.fill(area.centered(area.w, area.h.min(area.w)), Color::BLACK.with_alpha(48));
        pen.fit(look.image(sprite.art).part(frame).flip(flip).tone(tone), area);
    }
}
