//! The monsters that the party has met, and what it has learned of those that it has beaten.

use yusha_data::Id;
use yusha_data::battle::Enemy;
use yusha_data::party::{Slot, Stat};
use yusha_gfx::{Color, Rect};

use super::exhibit::{Exhibit, draw_mystery};
use super::status::resistances;
use crate::screens::panes::{Column, Panes};
use crate::screens::profile;
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// Every monster that has a page, met or not.
fn listed(cx: &Context) -> impl DoubleEndedIterator<Item = Id<Enemy>> {
    cx.game().enemies.iter().filter(|(_, enemy)| enemy.listed).map(|(id, _)| id)
}

fn defeated(enemy: Id<Enemy>, cx: &Context) -> Option<u32> {
    cx.world().party().defeated(enemy)
}

fn tally(count: u32, look: &Look) -> String {
    look.phrase("bestiary.defeated", &[("count", &count)])
}

/// Draws a monster on a pale floor, or a question mark if it has not been met.
fn draw_specimen(exhibit: &Exhibit, enemy: Id<Enemy>, area: Rect, pen: &mut Pen, cx: &Context) {
    let look = &cx.look;
    pen.fill(area, Color::BLACK.with_alpha(48));
    for twelfths in 1..=6 {
        pen.fill(area.split_bottom(area.h * twelfths / 12).0, look.cursor_color().with_alpha(12));
    }
    match cx.game().enemies[enemy].picture.filter(|_| defeated(enemy, cx).is_some()) {
        Some(picture) => exhibit.stand(picture, cx.game().enemies[enemy].hue, area, pen),
        None => draw_mystery(area, pen),
    }
}

/// The list of monsters.
#[derive(Default)]
pub struct Bestiary(Exhibit);

pub fn panes(look: &Look) -> Panes {
    Panes::with_list(look, 52)
}

impl Screen for Bestiary {
    type Choice = Id<Enemy>;
    const MANNER: Manner = Manner::PAGE;

    fn model(&self, cx: &Context) -> Model<Id<Enemy>> {
        let look = &cx.look;
        let row = |id| match defeated(id, cx) {
            Some(count) => {
                let enemy = &cx.game().enemies[id];
                Row::new(&enemy.name, id).detail(tally(count, look)).help(&enemy.description)
            }
            None => Row::new(look.word("bestiary.unknown"), id)
                .refused(Some(look.word("bestiary.not_met"))),
        };
        let model = Model::new(look.word("menu.bestiary"), listed(cx).map(row));
        let met = model.rows.iter().filter(|row| row.refusal.is_none()).count();
        let progress = look.phrase("bestiary.met", &[("count", &met), ("all", &model.rows.len())]);
        model.lines([progress])
    }

    fn layout(&self, _: &Model<Id<Enemy>>, cx: &Context) -> Layout {
        panes(&cx.look).layout(&cx.look)
    }

    fn draw(&self, page: &Page<Id<Enemy>>, pen: &mut Pen, cx: &Context) {
        let (look, panes) = (&cx.look, panes(&cx.look));
        let corner = panes.draw_head(page.model, pen);
        pen.right(&page.model.lines.concat(), corner, look.palette.text);
        pen.window(panes.list);
        let digits = page.model.rows.len().to_string().len().max(2);
        let mut number = page.top;
        pen.rows_with(page, |pen, row, line| {
            number += 1;
            let number = format!("{number:0digits$}");
            pen.left(&number, line, look.palette.grey);
            pen.row(row, line.split_left(look.width(&number) + 2 * GAP).1);
        });
        panes.draw_help(page, pen, cx);
        let Some((side, row)) = panes.side.map(|side| pen.window(side)).zip(page.focused()) else {
            return;
        };
        let (caption, stage) = side.split_bottom(look.line + GAP);
        draw_specimen(&self.0, row.choice, stage, pen, cx);
        pen.center(&row.detail, caption.offset(0, 2), look.palette.text);
    }

    fn choose(&mut self, enemy: Id<Enemy>, _: &mut Context) -> Next {
        Next::open(Specimen(enemy, Exhibit::default()))
    }

    fn proceed(&mut self, _: &mut Context) -> Next {
        Next::Close
    }
}

/// One monster's page. The arrows turn to the others that have been met.
struct Specimen(Id<Enemy>, Exhibit);

impl Specimen {
    fn stats<'a>(&self, cx: &'a Context) -> Vec<(&'a Stat, i32)> {
        let values = &cx.game().enemies[self.0].sheet.values;
        profile::shown_stats(cx.game()).map(|(id, stat)| (stat, values[Slot::stat(id)])).collect()
    }

    /// Experience and gold, each with its caption.
    fn rewards(&self, cx: &Context) -> [(String, String); 2] {
        let (look, enemy) = (&cx.look, &cx.game().enemies[self.0]);
        [
            (look.word("status.experience"), enemy.experience.to_string()),
            (look.word("bestiary.gold"), look.gold(enemy.gold)),
        ]
    }

    /// Its weaknesses, its resistances and what it drops.
    fn notes(&self, cx: &Context) -> Vec<String> {
        let (look, enemy) = (&cx.look, &cx.game().enemies[self.0]);
        let drops =
            look.list(enemy.drops.iter().map(|loot| cx.game().items[loot.item].name.clone()));
        let drops =
            (!drops.is_empty()).then(|| look.phrase("bestiary.drops", &[("names", &drops)]));
        resistances(&enemy.sheet, look).into_iter().chain(drops).collect()
    }

    fn is_beaten(&self, cx: &Context) -> bool {
        defeated(self.0, cx).is_some_and(|count| count > 0)
    }
}

impl Screen for Specimen {
    type Choice = ();
    const MANNER: Manner = Manner { unrolls: false, ..Manner::PAGE };

    fn model(&self, cx: &Context) -> Model<()> {
        let (look, enemy) = (&cx.look, &cx.game().enemies[self.0]);
        let model = Model::new(&enemy.name, []).lines([enemy.description.clone()]);
        if !self.is_beaten(cx) {
            return model.lines([look.word("bestiary.not_beaten")]);
        }
        let stats = self.stats(cx).into_iter().map(|(stat, value)| look.figure(&stat.name, value));
        let rewards = self.rewards(cx).map(|(caption, value)| look.figure(&caption, value));
        model.lines([look.list(stats), look.list(rewards)]).lines(self.notes(cx))
    }

    fn draw(&self, page: &Page<()>, pen: &mut Pen, cx: &Context) {
        let (look, panes) = (&cx.look, Panes::with_list(&cx.look, 60));
        let corner = panes.draw_head(page.model, pen);
        pen.right(&tally(defeated(self.0, cx).unwrap_or(0), look), corner, look.palette.text);
        panes.say(&cx.game().enemies[self.0].description, pen);
        let notes = if self.is_beaten(cx) { self.notes(cx) } else { Vec::new() };
        if panes.side.is_some() {
            let left = pen.window(panes.list);
            let (text, stage) = left.split_bottom(notes.len() as i32 * look.line);
            draw_specimen(&self.1, self.0, Rect { h: stage.h - GAP, ..stage }, pen, cx);
            for (index, note) in notes.iter().enumerate() {
                pen.left(note, look.line_in(text, index), look.palette.text);
            }
        }
        let figures = pen.window(panes.side.unwrap_or(panes.body));
        if !self.is_beaten(cx) {
            pen.paragraph(&look.word("bestiary.not_beaten"), figures, look.palette.grey);
            return;
        }
        let (rewards, stats) = figures.split_bottom(2 * look.line + 4);
        profile::draw_figures(&self.stats(cx), stats, pen);
        let mut column = Column::new(rewards, look);
        column.rule(pen);
        self.rewards(cx).iter().for_each(|(caption, value)| column.pair(caption, value, pen));
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        cx.sound("cancel");
        Next::Close
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        let met: Vec<_> = listed(cx).filter(|&enemy| defeated(enemy, cx).is_some()).collect();
        super::leaf_through(&met, &mut self.0, cx);
        Next::Stay
    }
}
