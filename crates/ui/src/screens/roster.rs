//! The party at a glance: a card for each hero, as large as there is room for.

use yusha_data::party::Gauge;
use yusha_data::{Dir, Palette};
use yusha_gfx::{Color, Rect, Sprite, Tone};
use yusha_rules::party::{Body, Member, MemberId};

use super::party::gauge_name;
use crate::{Context, GAP, ICON, Layout, Look, POINTER, Page, Pen, Row};

/// The room for a hero's walking figure.
pub const FIGURE: i32 = 16;
/// Ticks for each frame of a figure that steps on the spot.
const STEP: u64 = 12;

/// What a card shows, in words.
pub fn summary(member: &Member, look: &Look) -> String {
    look.list([member.name(&look.game).to_owned(), condition(member, look)])
}

/// A hero's level, gauges and states, in words.
fn condition(member: &Member, look: &Look) -> String {
    let vitals = member.body().vitals();
    let line = look.phrase(
        "menu.hero",
        &[
            ("level", &member.level()),
            ("hp_name", &gauge_name(Gauge::Hp, look)),
            ("hp", &vitals.hp),
            ("max_hp", &vitals.max_hp),
            ("mp_name", &gauge_name(Gauge::Mp, look)),
            ("mp", &vitals.mp),
            ("max_mp", &vitals.max_mp),
        ],
    );
    let states = member.body().states().map(|state| look.game.states[state].name.clone());
    look.list([line].into_iter().chain(states))
}

/// A row for each hero who travels.
pub fn rows(cx: &Context) -> impl Iterator<Item = Row<MemberId>> {
    cx.world().party().marching().map(|(id, member)| {
        Row::new(member.name(cx.game()), id).detail(condition(member, &cx.look))
    })
}

/// A window of the marching party's cards.
pub struct Roster {
    window: Rect,
    pub layout: Layout,
}

impl Roster {
    /// At the top of `room`, and as tall as the party needs.
    pub fn within(room: Rect, cx: &Context) -> Self {
        let look = &cx.look;
        let inside = look.inside(room).inset(-3, -2);
        let count = (cx.world().party().order().len() as i32).min(inside.h / (look.line + 3));
        let row_height = (inside.h / count.max(1)).min(look.game.theme.face_size + 2 * GAP);
        let area = Rect { h: count * row_height, ..inside };
        let spare = inside.h - area.h;
        Self {
            window: Rect { h: room.h - if spare < count { 0 } else { spare }, ..room },
            layout: Layout::Grid { area, columns: 1, row_height },
        }
    }

    /// In a window that takes all of `room`.
    pub fn filling(room: Rect, cx: &Context) -> Self {
        Self { window: room, ..Self::within(room, cx) }
    }

    /// Draws it with no cursor. Those who do not fit are left out.
    pub fn draw(&self, pen: &mut Pen, cx: &Context) {
        let order = cx.world().party().order();
        pen.window(self.window);
        for index in self.layout.visible(0, order.len()) {
            let place = self.layout.place(index, 0);
            let area = Rect { x: place.x + POINTER, w: place.w - POINTER - GAP, ..place };
            draw_in_line(order[index], area, pen, cx);
        }
    }

    /// Draws it as a list of [`rows`] to choose from.
    pub fn draw_rows(&self, page: &Page<MemberId>, pen: &mut Pen, cx: &Context) {
        pen.window(self.window);
        pen.rows_with(page, |pen, row, area| draw_in_line(row.choice, area, pen, cx));
    }
}

/// Draws a card and, over the first hero who does not fight, a line.
fn draw_in_line(id: MemberId, area: Rect, pen: &mut Pen, cx: &Context) {
    let party = cx.world().party();
    if party.order().get(party.fighters(cx.game()).len()) == Some(&id) {
        for x in (area.x..area.right() - 1).step_by(4) {
            pen.fill(Rect::new(x, area.y, 2, 1), cx.look.palette.grey);
        }
    }
    card(party.member(id), area, pen);
}

/// Draws one hero: on two lines beside a portrait or, in a low area, on one beside their figure.
pub fn card(member: &Member, area: Rect, pen: &mut Pen) {
    let (look, game) = (pen.look, &*pen.look.game);
    let two_lines = 2 * look.line + 4;
    if area.w < 11 * look.font().height() {
        return narrow_card(member, area, pen);
    }
    let meters = if area.h >= two_lines + 2 {
        let (portrait, text) = area.split_left(game.theme.face_size.min(area.w / 3));
        draw_portrait(member, portrait.inset(0, 2), pen);
        let text = text.split_left(2 * GAP).1;
        let text = text.centered(text.w, two_lines + (area.h - two_lines).min(12) / 3);
        let (mut heading, level) = (text.split_top(look.line).0, level(member, look));
        pen.right(&level, heading, look.palette.text);
        heading.w -= look.width(&level) + 2 * GAP;
        let (rest, class) = (draw_name(member, heading, pen), &game.classes[member.class()].name);
        if look.width(class) + GAP <= rest.w {
            pen.right(class, rest, look.palette.grey);
        }
        text.split_bottom(look.line + 2).0.split_top(look.line).0
    } else {
        let (figure, text) = area.split_left(FIGURE);
        draw_figure(member, None, figure, pen);
        let text = text.split_left(GAP).1;
        let (name, meters) = text.centered(text.w, look.line).split_left(text.w / 3);
        draw_name(member, Rect { w: name.w - 2, ..name }, pen);
        meters
    };
    let width = (meters.w - 2 * GAP) / 2;
    draw_gauge(member.body(), Gauge::Hp, meters.split_left(width).0, pen);
    draw_gauge(member.body(), Gauge::Mp, meters.split_right(width).0, pen);
}

/// Draws a hero's figure, name and HP: in figures if the area has two lines, or else as a bare bar.
fn narrow_card(member: &Member, area: Rect, pen: &mut Pen) {
    let (look, body, (figure, text)) = (pen.look, member.body(), area.split_left(FIGURE));
    let text = text.split_left(GAP).1;
    draw_figure(member, None, figure, pen);
    if area.h > 2 * look.line {
        let (name, line) = text.centered(text.w, 2 * look.line).split_top(look.line);
        draw_name(member, name, pen);
        return draw_gauge(body, Gauge::Hp, line, pen);
    }
    let (line, color) = (text.centered(text.w, look.line), gauge_color(body, Gauge::Hp, look));
    let bar = Rect::new(line.x, line.bottom() - 3, line.w, 4);
    pen.gauge(bar, body.hp().into(), body.maximum(Gauge::Hp).into(), color);
    draw_name(member, line.offset(0, -1), pen);
}

/// A hero's level, with its caption.
pub fn level(member: &Member, look: &Look) -> String {
    look.phrase("menu.level", &[("level", &member.level())])
}

/// The colour of a hero's name.
pub fn name_color(member: &Member, look: &Look) -> Color {
    if member.body().is_fallen() { look.palette.red } else { look.palette.accent }
}

/// Draws a name and the icons of the hero's states on a line, and gives the room that is left.
pub fn draw_name(member: &Member, line: Rect, pen: &mut Pen) -> Rect {
    let (look, game) = (pen.look, &*pen.look.game);
    let mut icons = member.body().states().filter_map(|state| game.states[state].icon).peekable();
    let room = line.w - icons.peek().map_or(0, |_| ICON + 2);
    let (name, mut rest) = line.split_left(look.width(member.name(game)).min(room));
    pen.left(member.name(game), name, name_color(member, look));
    for icon in icons.take((rest.w / (ICON + 2)).max(0) as usize) {
        pen.icon(icon, rest.x + 2, rest.y);
        rest = rest.split_left(ICON + 2).1;
    }
    rest
}

fn gauge_color(body: &Body, gauge: Gauge, look: &Look) -> Color {
    match gauge {
        Gauge::Hp if body.vitals().is_weak() => look.palette.red,
        Gauge::Hp => look.palette.hp,
        Gauge::Mp | Gauge::Tp => look.palette.mp,
    }
}

/// Draws one of a body's gauges on a line, unless it has none of that kind.
pub fn draw_gauge(body: &Body, gauge: Gauge, line: Rect, pen: &mut Pen) {
    let (name, color) = (gauge_name(gauge, pen.look), gauge_color(body, gauge, pen.look));
    if body.maximum(gauge) > 0 {
        pen.meter(&name, body.gauge(gauge).into(), body.maximum(gauge).into(), color, line);
    }
}

fn pallor<'s>(sprite: Sprite<'s>, member: &Member) -> Sprite<'s> {
    sprite.tone(Tone { gray: if member.body().is_fallen() { 255 } else { 0 }, ..Tone::default() })
}

/// Draws the face, cropped about the eyes if the area is low, or else the walking figure.
pub fn draw_portrait(member: &Member, area: Rect, pen: &mut Pen) {
    let look = pen.look;
    let side = look.game.theme.face_size;
    let area = area.centered(area.w.min(side), area.h.min(side));
    pen.fill(area, Color::BLACK.with_alpha(48));
    match member.look(&look.game).face {
        Some(face) => pen.clipped(area, |pen| {
            let whole = area.centered(side, side).offset(0, (area.h - side) / 8);
            pen.fit(pallor(look.image(face).sprite(), member), whole);
            if area.h < side {
                pen.frame(area, Palette::ON_DARK.shadow);
            }
        }),
        None => {
            let Some(figure) = figure(member, None, pen) else { return };
            let (w, h) = figure.size();
            let times = (area.w / w.max(1)).min(area.h / h.max(1)).min(2);
            match times {
                0 => pen.fit(figure, area),
                _ => pen.stretch(figure, area.centered(w * times, h * times)),
            }
        }
    }
}

/// The walking figure: standing, or else stepping on the spot if `is_keen` and dim if not.
fn figure<'a>(member: &Member, is_keen: Option<bool>, pen: &Pen<'a>) -> Option<Sprite<'a>> {
    let sprite = &pen.look.game.sprites[member.look(&pen.look.game).sprite?];
    let column = match is_keen {
        Some(true) => sprite.cycle[(pen.ticks / STEP) as usize % sprite.cycle.len()],
        _ => sprite.stand,
    };
    let (frame, flip) = sprite.frame(Dir::Down, column);
    let figure = pallor(pen.look.image(sprite.art).part(frame).flip(flip), member);
    Some(figure.opacity(if is_keen == Some(false) { 110 } else { 255 }))
}

/// Draws a hero's [`figure`]. In a low row it shows head and shoulders, rather than shrink.
pub fn draw_figure(member: &Member, is_keen: Option<bool>, area: Rect, pen: &mut Pen) {
    let Some(figure) = figure(member, is_keen, pen) else { return };
    let (w, h) = figure.size();
    let whole = Rect { h: area.h.max(h * area.w / w.max(1)), ..area };
    pen.clipped(area, |pen| pen.fit(figure, whole));
}
