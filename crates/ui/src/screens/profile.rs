//! One hero in a side window: who they are, their gauges, and their stats with what gear would change.

use yusha_data::party::{Gauge, Stat};
use yusha_data::{Dir, GameData, Id};
use yusha_gfx::{Color, Rect};
use yusha_rules::party::{Body, Member};

use super::panes::Column;
use super::roster;
use crate::{GAP, Look, Pen};

/// The width of the arrow between a stat and what it would become.
const ARROW: i32 = 11;

/// The stats that screens show.
pub fn shown_stats(game: &GameData) -> impl Iterator<Item = (Id<Stat>, &Stat)> {
    game.stats.iter().filter(|(_, stat)| !stat.hidden)
}

/// Draws a portrait, cropped to `height`, beside the name, the class if there is room, and the level.
pub fn draw_heading(member: &Member, height: i32, column: &mut Column, pen: &mut Pen) {
    let (look, game) = (pen.look, &*pen.look.game);
    let Some(area) = column.take(height) else { return };
    let (portrait, text) = area.split_left(game.theme.face_size.min(area.w / 2));
    roster::draw_portrait(member, portrait, pen);
    let text = text.split_left(2 * GAP).1;
    let text = text.centered(text.w, (text.h / look.line).min(3) * look.line);
    let lines = [
        (member.name(game), roster::name_color(member, look)),
        (&roster::level(member, look), look.palette.text),
        (&game.classes[member.class()].name, look.palette.grey),
    ];
    let mut text = Column::new(text, look);
    for (words, color) in lines {
        if let Some(line) = text.line() {
            pen.left(words, line, color);
        }
    }
}

/// Draws HP and, if the hero has any, MP.
pub fn draw_gauges(member: &Member, column: &mut Column, pen: &mut Pen) {
    for gauge in [Gauge::Hp, Gauge::Mp] {
        if let Some(strip) = column.take(pen.look.line + 4) {
            roster::draw_gauge(member.body(), gauge, strip.inset(0, 2), pen);
        }
    }
}

/// Draws a hero over their stats, each with what it would be in the body `after`.
pub fn draw_with_stats(member: &Member, after: Option<&Body>, area: Rect, pen: &mut Pen) {
    let (look, game, body) = (pen.look, &*pen.look.game, member.body());
    let mut stats: Vec<_> = shown_stats(game).collect();
    let mut column = Column::new(area, look);
    let spare = area.h - stats.len() as i32 * look.line - 4;
    if spare >= 2 * look.line {
        draw_heading(member, spare.min(game.theme.face_size), &mut column, pen);
        column.rule(pen);
    }
    let becomes = |id| after.map(|after| after.stat(id)).filter(|&new| new != body.stat(id));
    if stats.len() > column.lines_left() {
        stats.sort_by_key(|&(id, _)| becomes(id).is_none());
    }
    for (id, stat) in stats {
        let Some(mut line) = column.line() else { return };
        let now = body.stat(id);
        if let Some(new) = becomes(id) {
            let (dir, color) = trend(new > now, look);
            let width = look.width(&new.to_string());
            pen.right(&new.to_string(), line, color);
            pen.arrow(line.right() - width - ARROW / 2 - 1, line.y + line.h / 2, dir, color);
            line.w -= width + ARROW + 1;
        }
        let now = now.to_string();
        let fits = look.width(&stat.name) + GAP + look.width(&now) <= line.w;
        pen.pair(if fits { &stat.name } else { &stat.short }, &now, line);
    }
}

/// The arrow and the colour of a rise or a fall.
pub fn trend(rises: bool, look: &Look) -> (Dir, Color) {
    if rises { (Dir::Up, look.palette.green) } else { (Dir::Down, look.palette.red) }
}

/// Every stat of a body, in words.
pub fn stats_in_words(body: &Body, look: &Look) -> String {
    look.list(shown_stats(&look.game).map(|(id, stat)| look.figure(&stat.name, body.stat(id))))
}

/// How the stats of one body differ from those of another, in words.
pub fn changes_in_words(before: &Body, after: &Body, look: &Look) -> String {
    let change = |(stat, _): (Id<Stat>, i32)| {
        let (name, old, new) = (&look.game.stats[stat].name, before.stat(stat), after.stat(stat));
        look.phrase("equipment.change", &[("name", name), ("old", &old), ("new", &new)])
    };
    let changes = look.list(before.changes_to(&look.game, after).into_iter().map(change));
    if changes.is_empty() { look.word("equipment.same") } else { changes }
}

/// Draws stats and their values in as many columns as it takes, by their short names if need be.
pub fn draw_figures(stats: &[(&Stat, i32)], area: Rect, pen: &mut Pen) {
    let look = pen.look;
    // Lines may close up until they touch before another column is begun.
    let most_lines = (area.h / (look.line - 2)).max(1) as usize;
    let columns = stats.len().div_ceil(most_lines).max(1);
    let lines = stats.len().div_ceil(columns).max(1);
    let height = (area.h / lines as i32).min(look.line * 3 / 2);
    let width = (area.w + 3 * GAP) / columns as i32;
    let fits = |(stat, value): &(&Stat, i32)| {
        look.width(&stat.name) + look.width(&value.to_string()) + 4 * GAP <= width
    };
    let is_roomy = stats.iter().all(fits);
    for (index, (stat, value)) in stats.iter().enumerate() {
        let (x, y) = ((index / lines) as i32 * width, (index % lines) as i32 * height);
        let place = Rect::new(area.x + x, area.y + y, width - 3 * GAP, height);
        pen.pair(if is_roomy { &stat.name } else { &stat.short }, &value.to_string(), place);
    }
}
