//! The how-to-play card, which comes before a mini-game and can be seen again from its pause menu.

use yusha_data::Button;
use yusha_gfx::{Color, Edge, Image, Rect};
use yusha_rules::Command;
use yusha_rules::minigame::{Bout, MinigameCommand, Phase};

use super::menu::{Item, phase, rows};
use super::stage::COLORS;
use super::view::{View, phrase, word};
use crate::controls::{Role, names};
use crate::lettering::{GOLD, letter};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// The widest that the card grows, in heights of the font.
const WIDEST: i32 = 24;
/// The room that a divider takes.
const DIVIDER: i32 = 6;
/// The colour of the cap that a key is drawn on.
const CAP: Color = Color::hex(0xe5dcc4);

/// What a card says.
#[derive(Default)]
pub struct Guide {
    title: String,
    about: String,
    /// Buttons, and what they do.
    controls: Vec<Control>,
}

type Control = (Vec<String>, String);

impl Guide {
    pub fn of<V: View>(bout: &Bout, game: &V::Game, cx: &Context) -> Self {
        let (look, minigame) = (&cx.look, &cx.game().minigames[bout.level]);
        let control = |(buttons, key): (&[Button], &str)| (name_of(buttons, cx), word(look, key));
        let controls = V::controls(game).into_iter().chain([(&[Button::Cancel][..], "pause")]);
        Self {
            title: minigame.name.clone().unwrap_or_else(|| word(look, &format!("{}.name", V::KEY))),
            about: minigame.about.clone().unwrap_or_else(|| V::about(game, look)),
            controls: controls.map(control).filter(|_| !cx.is_text_mode()).collect(),
        }
    }
}

/// What the player presses for these buttons.
fn name_of(buttons: &[Button], cx: &Context) -> Vec<String> {
    let bindings = &cx.preferences().bindings;
    let first = |&button| bindings.controls(Role::Button(button), cx.input.is_on_pad).next();
    buttons.iter().filter_map(first).filter_map(names::label).collect()
}

/// The card.
pub struct Card {
    guide: Guide,
    /// Gives the words for another level. `None` once the game has begun.
    reword: Option<fn(&Context) -> Guide>,
    heading: Image,
    page: usize,
}

/// A line of the card.
enum Line<'a> {
    Text(&'a str),
    Controls(&'a [Control]),
}

/// Where the card's parts lie.
struct Plan<'a> {
    /// Where the gilded title goes, if there is room for it above the window.
    heading: Option<Rect>,
    window: Rect,
    text: Rect,
    rows: Rect,
    pages: Vec<Vec<Line<'a>>>,
    /// The widths of the buttons and of a whole control, in each column.
    columns: Vec<(i32, i32)>,
}

impl Card {
    /// The card before the game, which is played at the speed of the player's settings.
    pub fn new(reword: fn(&Context) -> Guide, cx: &mut Context) -> Self {
        let pace = cx.preferences().minigame_speed;
        if cx.world().minigame().is_some_and(|bout| bout.pace() != pace) {
            let _ = cx.apply(Command::Minigame(MinigameCommand::Pace(pace)));
        }
        Self { reword: Some(reword), ..Self::reminder(reword(cx), cx) }
    }

    /// The card in the middle of a game.
    pub fn reminder(guide: Guide, cx: &Context) -> Self {
        let heading = letter(&guide.title, cx.look.desk().w - 8, GOLD, &cx.look);
        Self { guide, reword: None, heading, page: 0 }
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Item>> {
        let items = [Item::Start, Item::Level, Item::Speed, Item::Skip, Item::Quit];
        let mut found = rows(if self.reword.is_some() { &items } else { &[] }, cx);
        if !cx.is_text_mode() && self.plan(found.len(), &cx.look).pages.len() > 1 {
            found.splice(..0, rows(&[Item::More], cx));
        }
        found
    }

    /// As many columns of controls as fit a width.
    fn columns(&self, width: i32, look: &Look) -> Vec<(i32, i32)> {
        let fit = |count: usize| -> Vec<(i32, i32)> {
            let column = |nth: usize| {
                let controls = self.guide.controls.iter().skip(nth).step_by(count);
                let keys = controls
                    .clone()
                    .map(|it| it.0.iter().map(|key| cap_width(key, look)).sum())
                    .max()
                    .unwrap_or(0)
                    + GAP;
                (keys, keys + controls.map(|it| look.width(&it.1)).max().unwrap_or(0) + 2 * GAP)
            };
            (0..count).map(column).collect()
        };
        let fits = |columns: &Vec<(i32, i32)>| columns.iter().map(|it| it.1).sum::<i32>() <= width;
        [4, 3, 2].into_iter().map(fit).find(fits).unwrap_or_else(|| fit(1))
    }

    fn plan(&self, row_count: usize, look: &Look) -> Plan<'_> {
        let desk = look.desk();
        let width = look.inside(desk).w.min(WIDEST * look.font().height());
        let columns = self.columns(width, look);
        let about = look.font().wrap(&self.guide.about, width).into_iter().map(Line::Text);
        let mut lines: Vec<Line> =
            about.chain(self.guide.controls.chunks(columns.len()).map(Line::Controls)).collect();
        let height = |lines: usize, rows: usize| look.window_height(lines + rows) + 2 * DIVIDER;
        let is_gilded = self.heading.height() + height(lines.len(), row_count) <= desk.h;
        if !is_gilded {
            lines.insert(0, Line::Text(&self.guide.title));
        }
        // On a small screen the rows scroll, and the words come a page at a time.
        let most = ((desk.h - height(0, 0)) / look.line).max(2) as usize;
        let row_count =
            row_count.min(most.saturating_sub(lines.len()).max(most / 3)).max(row_count.min(1));
        let line_count = lines.len().min(most - row_count).max(1);
        let top = if is_gilded { self.heading.height() } else { 0 };
        let whole = desk.centered(look.window_width(width), top + height(line_count, row_count));
        let (heading, window) = whole.split_top(top);
        let (rows, text) = look.inside(window).split_bottom(row_count as i32 * look.line);
        let mut pages = Vec::new();
        while !lines.is_empty() {
            pages.push(lines.drain(..line_count.min(lines.len())).collect());
        }
        Plan { heading: is_gilded.then_some(heading), window, text, rows, pages, columns }
    }

    fn follow_level(&mut self, cx: &Context) {
        if let Some(reword) = self.reword {
            self.guide = reword(cx);
        }
    }
}

impl Screen for Card {
    type Choice = Item;
    const MANNER: Manner = Manner { wary: true, ..Manner::WINDOW };

    fn model(&self, cx: &Context) -> Model<Item> {
        let control = |(buttons, deed): &Control| {
            phrase(&cx.look, "control", &[("buttons", &buttons.join(" ")), ("deed", deed)])
        };
        Model::new(&self.guide.title, self.rows(cx))
            .lines([self.guide.about.clone()])
            .lines(self.guide.controls.iter().map(control))
            .cancellable(self.reword.is_none())
    }

    fn first_focus(&self, model: &Model<Item>, _: &Context) -> Option<usize> {
        model.rows.iter().position(|row| row.choice == Item::Start).or(Some(0))
    }

    fn is_stale(&self, cx: &Context) -> bool {
        self.reword.is_some() && phase(cx) != Some(Phase::Card)
    }

    fn layout(&self, model: &Model<Item>, cx: &Context) -> Layout {
        let (look, rows) = (&cx.look, self.plan(model.rows.len(), &cx.look).rows);
        let width = look.rows_width(&model.rows).max(13 * look.font().height());
        Layout::list(look, rows.centered(width.min(rows.w), rows.h))
    }

    fn draw(&self, page: &Page<Item>, pen: &mut Pen, cx: &Context) {
        let (look, plan) = (&cx.look, self.plan(page.model.rows.len(), &cx.look));
        pen.canvas.fill(
            pen.canvas.bounds(),
            COLORS.shadow.with_alpha(if self.reword.is_some() { 60 } else { 190 }),
        );
        if let Some(area) = plan.heading {
            pen.picture(&self.heading, area.centered(self.heading.width(), 0).x, area.y);
        }
        pen.window(plan.window);
        let (mut area, mut is_parted) = (look.line_in(plan.text, 0), false);
        for line in plan.pages.get(self.page % plan.pages.len().max(1)).into_iter().flatten() {
            match *line {
                Line::Text(text) if text == self.guide.title => {
                    pen.center(text, area, look.palette.accent)
                }
                Line::Text(text) => pen.left(text, area, look.palette.text),
                Line::Controls(controls) => {
                    if !std::mem::replace(&mut is_parted, true) {
                        pen.divider(area.offset(0, DIVIDER / 2));
                        area.y += DIVIDER;
                    }
                    draw_controls(controls, &plan.columns, area, pen);
                }
            }
            area.y += look.line;
        }
        if !page.model.rows.is_empty() {
            pen.divider(plan.rows.offset(0, -DIVIDER / 2 - 1));
        }
        pen.rows(page);
    }

    fn choose(&mut self, item: Item, cx: &mut Context) -> Next {
        self.page += usize::from(item == Item::More);
        item.act(1, cx);
        self.follow_level(cx);
        Next::Stay
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        cx.sound("confirm");
        Next::Close
    }

    fn adjust(&mut self, item: Item, by: isize, cx: &mut Context) -> bool {
        item.adjust(by, cx).then(|| self.follow_level(cx)).is_some()
    }
}

/// The width of a key's cap, and of the gap after it.
fn cap_width(key: &str, look: &Look) -> i32 {
    (look.width(key) + GAP).max(look.line) + 1
}

/// Spreads the columns evenly along a line.
fn draw_controls(controls: &[Control], columns: &[(i32, i32)], mut rest: Rect, pen: &mut Pen) {
    let spare = (rest.w - columns.iter().map(|it| it.1).sum::<i32>()) / columns.len() as i32;
    for ((buttons, deed), &(keys, whole)) in controls.iter().zip(columns) {
        let (cell, after) = rest.split_left(whole + spare);
        let (mut caps, words) = cell.split_left(keys);
        caps.w -= GAP;
        for key in buttons.iter().rev() {
            let (cap, before) = caps.split_right(cap_width(key, pen.look));
            let cap = Rect { w: cap.w - 1, h: cap.h - 1, ..cap };
            pen.fill(cap.inset(1, 0), CAP);
            pen.fill(cap.inset(0, 1), CAP);
            let x = cap.x + (cap.w - pen.look.width(key) + 1) / 2;
            pen.letters(key, x, cap.y - 1, COLORS.shadow, Edge::None, 1);
            caps = before;
        }
        pen.left(deed, words, pen.look.palette.text);
        rest = after;
    }
}
