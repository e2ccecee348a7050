//! All about one hero: gauges, experience, stats, gear and resistances.

use yusha_data::party::{Gauge, Percent, Sheet, Stat};
use yusha_gfx::Rect;
use yusha_rules::party::Member;

use super::Subject;
use crate::screens::panes::{Column, Panes, SEAM};
use crate::screens::{profile, roster};
use crate::{Context, GAP, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// The elements that do someone more harm than usual, and those that do less, a line for each.
pub fn resistances(sheet: &Sheet, look: &Look) -> Vec<String> {
    let line = |(key, side)| {
        let elements = look.game.elements.iter();
        let elements = elements.filter(|&(id, _)| sheet.element(id).cmp(&Percent::ALL) == side);
        let names = look.list(elements.map(|(_, element)| element.name.clone()));
        (!names.is_empty()).then(|| look.phrase(key, &[("names", &names)]))
    };
    [("status.weak", std::cmp::Ordering::Greater), ("status.resists", std::cmp::Ordering::Less)]
        .into_iter()
        .filter_map(line)
        .collect()
}

/// The status page.
pub struct Status(pub Subject);

/// The experience gained, and that still needed, each with its caption.
fn experience(member: &Member, look: &Look) -> [(String, String); 2] {
    let next = member.to_next_level(&look.game).map_or("-".to_owned(), |next| next.to_string());
    [
        (look.word("status.experience"), member.experience().to_string()),
        (look.word("status.next_level"), next),
    ]
}

fn experience_in_words(member: &Member, look: &Look) -> String {
    look.list(experience(member, look).map(|(caption, value)| look.figure(&caption, value)))
}

/// What there is to say of a hero besides figures.
fn remarks(member: &Member, look: &Look) -> Vec<String> {
    let (game, body) = (&*look.game, member.body());
    let states = look.list(body.states().map(|state| game.states[state].name.clone()));
    let states = (!states.is_empty()).then(|| look.phrase("status.states", &[("names", &states)]));
    let about = Some(super::about(member, game).to_owned()).filter(|about| !about.is_empty());
    let facts: Vec<_> = states.into_iter().chain(resistances(body.sheet(), look)).collect();
    Some(facts.join(" / ")).filter(|facts| !facts.is_empty()).into_iter().chain(about).collect()
}

impl Status {
    fn has_room_for_experience(look: &Look) -> bool {
        look.inside(look.workspace()).w >= 22 * look.font().height()
    }

    fn draw_card(member: &Member, area: Rect, pen: &mut Pen) {
        let look = pen.look;
        let is_wide = Self::has_room_for_experience(look);
        let (heading, rest) = area.split_left(area.w * if is_wide { 42 } else { 58 } / 100);
        profile::draw_heading(member, area.h, &mut Column::new(heading, look), pen);
        let (gauges, rest) = rest.split_left(if is_wide { rest.w / 2 } else { rest.w });
        let rows = |area: Rect| {
            let (upper, lower) = area
                .centered(area.w, area.h.min(3 * look.line))
                .split_top(area.h.min(3 * look.line) / 2);
            [upper, lower].map(|half| half.centered(half.w, look.line))
        };
        for (gauge, line) in [Gauge::Hp, Gauge::Mp].into_iter().zip(rows(gauges)) {
            roster::draw_gauge(member.body(), gauge, line, pen);
        }
        if is_wide {
            let lines = rows(rest.split_left(3 * GAP).1);
            for ((caption, value), line) in experience(member, look).iter().zip(lines) {
                pen.pair(caption, value, line.offset(0, -1));
            }
            let (gained, span) = member.level_progress(&look.game);
            let bar = Rect::new(lines[1].x, lines[1].bottom() - 3, lines[1].w, 4);
            pen.gauge(bar, gained.into(), span.into(), look.palette.yellow);
        }
    }

    /// The stats, in as many columns as it takes. The maximums are on the card.
    fn draw_stats(member: &Member, area: Rect, pen: &mut Pen) {
        let look = pen.look;
        let stats = profile::shown_stats(&look.game)
            .filter(|(id, _)| ![Stat::MAX_HP, Stat::MAX_MP].contains(id));
        let stats = stats.map(|(id, stat)| (stat, member.body().stat(id)));
        profile::draw_figures(&stats.collect::<Vec<_>>(), area, pen);
    }

    fn draw_gear(member: &Member, area: Rect, pen: &mut Pen) {
        let (look, game) = (pen.look, &*pen.look.game);
        let mut slots: Vec<_> = game.slots.ids().collect();
        let mut column = Column::new(area, look);
        if slots.len() > column.lines_left() {
            slots.sort_by_key(|&slot| member.body().gear(slot).is_none());
        }
        let height = (area.h / slots.len().max(1) as i32).clamp(look.line, look.line * 3 / 2);
        for slot in slots {
            let Some(line) = column.take(height) else { return };
            let worn = member.body().gear(slot).map(|item| super::item_row(item, (), look));
            let worn = worn.unwrap_or_else(|| Row::new("", ()));
            super::equipment::draw_slot(&game.slots[slot].name, &worn, line, pen);
        }
    }
}

impl Screen for Status {
    type Choice = ();
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<()> {
        let (look, game, member) = (&cx.look, cx.game(), self.0.member(cx));
        let gear = game.slots.iter().filter_map(|(id, slot)| {
            let item = &game.items[member.body().gear(id)?].name;
            Some(look.phrase("text.value", &[("row", &slot.name), ("text", item)]))
        });
        let lines = [
            look.list([roster::summary(member, look), game.classes[member.class()].name.clone()]),
            experience_in_words(member, look),
            profile::stats_in_words(member.body(), look),
            look.list(gear),
        ];
        let model = Model::new(look.word("menu.status"), []).lines(lines);
        self.0.with_tabs(model.lines(remarks(member, look)), cx)
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.0.is_gone(cx)
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (look, member, panes) = (&cx.look, self.0.member(cx), Panes::new(&cx.look));
        let mut remarks = remarks(member, look);
        if !Self::has_room_for_experience(look) {
            remarks.insert(0, experience_in_words(member, look));
        }
        panes.draw_head(page.model, pen);
        let mut body = panes.body;
        if remarks.is_empty() || panes.side.is_none() {
            body.h = panes.help.bottom() - body.y;
        } else {
            panes.say(&remarks.join("\n"), pen);
        }
        let height = look.window_height(0)
            + cx.game().theme.face_size.max(3 * look.line).min(body.h * 32 / 100);
        let (card, rest) = body.split_top(height);
        Self::draw_card(member, pen.window(card), pen);
        let rest = rest.split_top(SEAM).1;
        if panes.side.is_none() {
            return Self::draw_stats(member, pen.window(rest), pen);
        }
        let is_low = look.inside(rest).h < 5 * look.line;
        let (stats, gear) = rest.split_left(rest.w * if is_low { 46 } else { 38 } / 100);
        Self::draw_stats(member, pen.window(stats), pen);
        Self::draw_gear(member, pen.window(gear.split_left(SEAM).1), pen);
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        cx.sound("cancel");
        Next::Close
    }

    fn turn_to(&mut self, tab: usize, _: &mut Context) {
        self.0 = Subject(tab);
    }
}
