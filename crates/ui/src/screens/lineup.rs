//! The party in a side window, as walking figures: how each is faring, or how gear would suit each.

use yusha_data::Id;
use yusha_data::party::{Gauge, Item};
use yusha_gfx::Rect;
use yusha_rules::party::{Fit, Member};

use super::panes::Column;
use super::{profile, roster};
use crate::{Context, GAP, Look, Pen};

/// Ticks for which each part of a party too large for the window is shown.
const TURN: u64 = 180;

/// Draws each hero's figure and, if there is room, their name; `beside` fills a line for each.
/// Those for whom `is_keen` holds step on the spot, and the others are dim.
fn draw(
    area: Rect,
    pen: &mut Pen,
    cx: &Context,
    is_keen: impl Fn(&Member) -> Option<bool>,
    beside: impl Fn(&Member, Rect, &mut Pen),
) {
    let (look, party) = (&cx.look, cx.world().party().marching());
    let height = (area.h / party.len().max(1) as i32).clamp(look.line + 1, 2 * look.line + 8);
    let mut column = Column::new(area, look);
    // Those who do not fit take turns with those who do.
    let shown = (area.h / height).max(1) as usize;
    let turn = (pen.ticks / TURN) as usize % party.len().div_ceil(shown).max(1);
    for (_, member) in party.skip(turn * shown) {
        let Some(place) = column.take(height) else { return };
        let (figure, text) = place.split_left(roster::FIGURE);
        let text = text.split_left(GAP + 1).1;
        roster::draw_figure(member, is_keen(member), figure, pen);
        if height > 2 * look.line {
            let (name, line) = text.centered(text.w, 2 * look.line).split_top(look.line);
            roster::draw_name(member, name, pen);
            beside(member, line.offset(0, -1), pen);
        } else {
            beside(member, text.centered(text.w, look.line), pen);
        }
    }
}

/// Draws the party with one gauge each.
pub fn draw_health(gauge: Gauge, area: Rect, pen: &mut Pen, cx: &Context) {
    let draw_gauge =
        |member: &Member, line, pen: &mut Pen| roster::draw_gauge(member.body(), gauge, line, pen);
    draw(area, pen, cx, |_| None, draw_gauge);
}

/// Draws what an item means to the party: how it would suit each if it is gear, or else their health.
pub fn draw_for(item: Id<Item>, area: Rect, pen: &mut Pen, cx: &Context) {
    let game = cx.game();
    if game.items[item].gear.is_none() {
        let gauge = game.items[item].action.restores().unwrap_or(Gauge::Hp);
        return draw_health(gauge, area, pen, cx);
    }
    let is_keen = |member: &Member| Some(member.body().fit(game, item) != Fit::Unfit);
    draw(area, pen, cx, is_keen, |member, line, pen| draw_fit(member, item, line, pen));
}

/// Draws the stats that a piece of gear would change, the largest change first, while they fit.
pub fn draw_fit(member: &Member, item: Id<Item>, mut line: Rect, pen: &mut Pen) {
    let (look, game) = (pen.look, &*pen.look.game);
    let mut changes = match member.body().fit(game, item) {
        Fit::Unfit => return pen.left(&look.word("equipment.unfit"), line, pen.disabled()),
        Fit::Worn => return pen.left(&look.word("equipment.worn"), line, look.palette.text),
        Fit::Changes(changes) => changes,
    };
    if changes.is_empty() {
        return pen.left(&look.word("equipment.same"), line, look.palette.grey);
    }
    changes.sort_by_key(|&(_, by)| std::cmp::Reverse(by.unsigned_abs()));
    for (index, (stat, by)) in changes.into_iter().enumerate() {
        let (name, amount) = (&game.stats[stat].short, format!("{by:+}"));
        if index > 0 && look.width(name) + 1 + look.width(&amount) > line.w {
            return;
        }
        let end = pen.text(name, line.x, line.y, look.palette.grey);
        let end = pen.text(&amount, end + 1, line.y, profile::trend(by > 0, look).1);
        line = line.split_left(end - line.x + 2 * GAP).1;
    }
}

/// How a piece of gear would suit a hero, in words; nothing if they cannot wear it.
pub fn fit_in_words(member: &Member, item: Id<Item>, look: &Look) -> Option<String> {
    let game = &*look.game;
    match member.body().fit(game, item) {
        Fit::Unfit => None,
        Fit::Worn => Some(look.word("equipment.worn")),
        Fit::Changes(changes) if changes.is_empty() => Some(look.word("equipment.same")),
        Fit::Changes(changes) => Some(
            look.list(
                changes
                    .into_iter()
                    .map(|(stat, by)| look.figure(&game.stats[stat].name, format!("{by:+}"))),
            ),
        ),
    }
}

/// Who could wear an item and to what effect, in words; nothing if it is not gear.
pub fn wearers_in_words(item: Id<Item>, cx: &Context) -> Option<String> {
    let (look, game) = (&cx.look, cx.game());
    game.items[item].gear.as_ref()?;
    let wearers = look.list(cx.world().party().marching().filter_map(|(_, member)| {
        let fit = fit_in_words(member, item, look)?;
        Some(look.phrase("equipment.wearer", &[("name", &member.name(game)), ("fit", &fit)]))
    }));
    Some(if wearers.is_empty() { look.word("equipment.nobody") } else { wearers })
}
