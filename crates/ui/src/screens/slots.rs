//! The list of save slots, for saving and for loading.

use yusha_data::Dir;
use yusha_gfx::{Color, Image, Rect};
use yusha_rules::{Command, Loss, Save, SaveError, Summary};

use super::panes::{Column, Panes};
use super::{Confirm, Notice};
use crate::hud::name_or_id;
use crate::look::clock;
use crate::saves::{Contents, Slot, Trouble, thumbnail};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// The room for each hero's figure.
const FIGURE: i32 = 17;
/// Lost things that are named after a load.
const LOSSES_NAMED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Loading,
    Saving,
    /// A script opened the screen, and waits for it to close.
    SavingForScript,
}

/// A slot as it was when the list opened.
struct Listed {
    slot: Slot,
    contents: Contents,
    thumbnail: Option<Image>,
}

/// The save slots, each with its picture, place, party and play time.
pub struct Slots {
    purpose: Purpose,
    listed: Vec<Listed>,
}

impl Slots {
    /// Every slot that holds something, the engine's own first.
    pub fn for_loading(cx: &Context) -> Self {
        let mut slots = Self::new(Purpose::Loading, Slot::all(), cx);
        slots.listed.retain(|listed| !matches!(listed.contents, Contents::Empty));
        slots
    }

    pub fn for_saving(cx: &Context) -> Self {
        Self::new(Purpose::Saving, Slot::numbered(), cx)
    }

    pub fn for_script(cx: &Context) -> Self {
        Self::new(Purpose::SavingForScript, Slot::numbered(), cx)
    }

    fn new(purpose: Purpose, slots: impl Iterator<Item = Slot>, cx: &Context) -> Self {
        let list = |slot| {
            let contents = cx.saves.read(slot);
            let thumbnail = match &contents {
                Contents::Saved(save) => save.summary.thumbnail.as_deref(),
                _ => None,
            };
            Listed { slot, thumbnail: thumbnail.and_then(thumbnail::develop), contents }
        };
        Self { purpose, listed: slots.map(list).collect() }
    }

    /// The window of the list, which takes the help window's place too.
    fn window(look: &Look) -> Rect {
        let panes = Panes::new(look);
        Rect { h: panes.help.bottom() - panes.body.y, ..panes.body }
    }
}

impl Listed {
    fn row(&self, index: usize, look: &Look) -> Row<usize> {
        let row = Row::new(slot_name(self.slot, look), index);
        match &self.contents {
            Contents::Empty => row.value(look.word("slots.empty")),
            Contents::Saved(save) => {
                let party = save.summary.party.iter().map(|hero| leader(hero, look));
                let detail = look.list(party.chain([clock(save.summary.play_ticks)]));
                row.value(place(&save.summary, look)).detail(detail)
            }
            Contents::Bad { backup, .. } => row
                .value(look.word("slots.bad"))
                .detail(backup.as_ref().map(|_| look.word("slots.has_backup")).unwrap_or_default()),
        }
    }

    fn draw(&self, row: &Row<usize>, mut area: Rect, pen: &mut Pen) {
        let (look, (width, height)) = (pen.look, thumbnail::SIZE);
        if area.w >= 3 * width {
            let (frame, rest) = area.split_left(width + 2);
            let frame = frame.centered(frame.w, height + 2);
            pen.fill(frame.inset(1, 1), Color::BLACK.with_alpha(64));
            if let Some(picture) = &self.thumbnail {
                pen.stretch(picture, frame.inset(1, 1));
                pen.frame(frame, look.palette.grey);
            }
            area = rest.split_left(2 * GAP).1;
        }
        let area = area.centered(area.w, (area.h / look.line).min(3) * look.line);
        let mut column = Column::new(area, look);
        let (Some(heading), Some(second)) = (column.line(), column.line()) else { return };
        let Contents::Saved(save) = &self.contents else {
            let is_empty = matches!(self.contents, Contents::Empty);
            pen.left(&row.label, heading, look.palette.grey);
            pen.left(&row.value, second, if is_empty { pen.disabled() } else { look.palette.red });
            if let Some(line) = column.line() {
                pen.left(&row.detail, line, look.palette.text);
            }
            return;
        };
        let time = clock(save.summary.play_ticks);
        pen.right(&time, heading, look.palette.text);
        pen.left(
            &row.label,
            Rect { w: heading.w - look.width(&time), ..heading },
            look.palette.accent,
        );
        let below = area.split_top(look.line).1;
        let count = (save.summary.party.len() as i32).min(below.w * 2 / 5 / FIGURE);
        let (party, text) = below.split_right(count * FIGURE);
        draw_party(&save.summary, party, pen);
        pen.left(&row.value, Rect { w: text.w - GAP, ..second }, look.palette.text);
        if let Some((line, hero)) = column.line().zip(save.summary.party.first()) {
            pen.left(&leader(hero, look), Rect { w: text.w - GAP, ..line }, look.palette.grey);
        }
    }

    /// Loads it or, if it cannot be loaded, says why and offers the save before it.
    fn load(&self, cx: &mut Context) -> Next {
        let (look, slot) = (&cx.look, self.slot);
        let (trouble, backup) = match &self.contents {
            Contents::Empty => return Next::Stay,
            Contents::Saved(save) => return load(slot, save, cx),
            Contents::Bad { trouble: Trouble::Refused(error), backup } => {
                (explain(error, look), backup)
            }
            Contents::Bad { trouble: Trouble::Unreadable(cause), backup } => {
                (look.phrase("slots.unreadable", &[("cause", cause)]), backup)
            }
        };
        let Some(backup) = backup.clone() else { return Next::open(Notice::new(trouble)) };
        let (place, time) = (place(&backup.summary, look), clock(backup.summary.play_ticks));
        let offer = look.phrase("slots.load_backup", &[("place", &place), ("time", &time)]);
        Next::open(Confirm::new(format!("{trouble}\n{offer}"), move |cx| load(slot, &backup, cx)))
    }
}

fn slot_name(slot: Slot, look: &Look) -> String {
    match slot {
        Slot::Suspended => look.word("slots.suspended"),
        Slot::SuspendedEarlier => look.word("slots.suspended_earlier"),
        Slot::Autosave => look.word("slots.autosave"),
        Slot::Numbered(number) => look.phrase("slots.slot", &[("number", &number)]),
    }
}

/// What the place is called today, or else what it was called.
fn place(summary: &Summary, look: &Look) -> String {
    let maps = &look.game.maps;
    let name = |map| name_or_id(maps[map].settings.name, maps.key(map), &look.game);
    maps.recall(&summary.map).map_or_else(|| summary.place.clone(), name)
}

fn leader(hero: &yusha_rules::Portrait, look: &Look) -> String {
    look.phrase("slots.leader", &[("name", &look.game.gloss(&hero.name)), ("level", &hero.level)])
}

/// Draws as many of the party's figures as fit.
fn draw_party(summary: &Summary, area: Rect, pen: &mut Pen) {
    let (look, game) = (pen.look, &pen.look.game);
    let sprites = summary.party.iter().filter_map(|hero| game.recall_sprite(hero.sprite.as_ref()?));
    for (index, sprite) in (0..area.w / FIGURE).zip(sprites.map(|sprite| &game.sprites[sprite])) {
        let (frame, flip) = sprite.frame(Dir::Down, sprite.stand);
        let place = Rect { x: area.x + index * FIGURE, w: FIGURE, ..area };
        pen.fit(look.image(sprite.art).part(frame).flip(flip), place);
    }
}

fn explain(error: &SaveError, look: &Look) -> String {
    look.word(match error {
        SaveError::NotASave | SaveError::Damaged(_) => "slots.damaged",
        SaveError::Newer(_) => "slots.newer",
        SaveError::OtherGame(_) => "slots.other_game",
    })
}

fn load(slot: Slot, save: &Save, cx: &mut Context) -> Next {
    match cx.load(slot, save) {
        Err(error) => Next::open(Notice::new(explain(&error, &cx.look))),
        Ok(losses) if losses.is_empty() => Next::CloseAll,
        Ok(losses) => Next::open(Notice::new(describe_losses(&losses, save, &cx.look)))
            .after_closing(usize::MAX),
    }
}

fn describe_losses(losses: &[Loss], save: &Save, look: &Look) -> String {
    let mut lines = vec![look.word("slots.updated")];
    let mut gone = Vec::new();
    for loss in losses {
        match loss {
            Loss::Gone { kind, id } => {
                gone.push(look.game.gloss(&save.name_of(kind, id)).to_owned())
            }
            Loss::Forgotten(_) => {}
            Loss::Moved => lines.push(look.word("slots.moved")),
            Loss::Rewound => lines.push(look.word("slots.rewound")),
        }
    }
    // The names of variables are the author's, and could give the story away.
    if losses.iter().any(|loss| matches!(loss, Loss::Forgotten(_))) {
        lines.push(look.word("slots.forgotten"));
    }
    if gone.len() > LOSSES_NAMED {
        let more = look.phrase("slots.more", &[("count", &(gone.len() - LOSSES_NAMED))]);
        gone.splice(LOSSES_NAMED.., [more]);
    }
    if !gone.is_empty() {
        lines.push(look.phrase("slots.gone", &[("things", &look.list(gone))]));
    }
    lines.join("\n")
}

/// Tells the player that a save has failed, and why.
pub fn failure(cause: &std::io::Error, cx: &mut Context) -> Next {
    cx.sound("refuse");
    Next::open(Notice::new(cx.look.phrase("slots.failed", &[("cause", cause)])))
}

fn save(number: usize, purpose: Purpose, cx: &mut Context) -> Next {
    let _ = cx.apply(yusha_rules::Command::CountSave);
    if let Err(cause) = cx.save_to(Slot::Numbered(number)) {
        return failure(&cause, cx);
    }
    cx.speaker.jingle("save");
    let done = Notice::new(cx.look.phrase("slots.saved", &[("number", &number)]));
    if purpose == Purpose::SavingForScript {
        let _ = cx.apply(Command::Next);
        return Next::open(done).after_closing(usize::MAX);
    }
    Next::replace(done)
}

impl Screen for Slots {
    type Choice = usize;
    const MANNER: Manner = Manner { wary: true, ..Manner::WINDOW };

    fn model(&self, cx: &Context) -> Model<usize> {
        let title = if self.purpose == Purpose::Loading { "slots.load" } else { "slots.save" };
        let rows = self.listed.iter().enumerate().map(|(at, listed)| listed.row(at, &cx.look));
        Model::new(cx.look.word(title), rows)
    }

    /// For loading, the latest save. For saving, this play-through's own slot or else an empty one.
    fn first_focus(&self, _: &Model<usize>, cx: &Context) -> Option<usize> {
        let wanted =
            if self.purpose == Purpose::Loading { cx.saves.latest() } else { cx.keeping.home };
        let empty = || self.listed.iter().position(|one| matches!(one.contents, Contents::Empty));
        self.listed.iter().position(|one| Some(one.slot) == wanted).or_else(empty).or(Some(0))
    }

    fn layout(&self, _: &Model<usize>, cx: &Context) -> Layout {
        let (look, area) = (&cx.look, cx.look.inside(Self::window(&cx.look)).inset(-2, 0));
        let least = match Panes::new(look).side {
            Some(_) => (3 * look.line).max(thumbnail::SIZE.1 + 2) + 2,
            None => 2 * look.line + 2,
        };
        Layout::Grid { area, columns: 1, row_height: area.h / (area.h / least).max(1) }
    }

    fn draw(&self, page: &Page<usize>, pen: &mut Pen, cx: &Context) {
        Panes::new(&cx.look).draw_head(page.model, pen);
        pen.window(Self::window(&cx.look));
        pen.rows_with(page, |pen, row, area| self.listed[row.choice].draw(row, area, pen));
    }

    fn choose(&mut self, index: usize, cx: &mut Context) -> Next {
        let (purpose, number) = (self.purpose, index + 1);
        let question = match self.listed[index].contents {
            _ if purpose == Purpose::Loading => return self.listed[index].load(cx),
            Contents::Empty => return save(number, purpose, cx),
            Contents::Saved(_) => "slots.overwrite",
            Contents::Bad { .. } => "slots.overwrite_bad",
        };
        let question = cx.look.phrase(question, &[("number", &number)]);
        Next::open(Confirm::new(question, move |cx| save(number, purpose, cx)))
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        if self.purpose == Purpose::SavingForScript {
            cx.answer(Command::Next)
        } else {
            Next::Close
        }
    }
}
