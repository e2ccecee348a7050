//! The list of save slots, for saving and for loading.

use yusha_data::Dir;
use yusha_gfx::Rect;
use yusha_rules::{Command, Loss, Origin, Save, SaveError, Summary};

use super::{Confirm, Notice};
use crate::look::clock;
use crate::saves::{SLOTS, Slot};
use crate::{Context, GAP, Layout, Look, Manner, Model, Next, Page, Pen, Row, Screen};

/// Heroes that a slot shows.
const PORTRAITS: usize = 4;
/// The room for each of them.
const PORTRAIT_WIDTH: i32 = 18;
/// Lost things that are named after a load.
const LOSSES_NAMED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Loading,
    Saving,
    /// A script opened the screen, and waits for it to close.
    SavingForScript,
}

/// The save slots, each with its place, party and play time.
pub struct Slots {
    purpose: Purpose,
    slots: Vec<Slot>,
}

impl Slots {
    pub fn for_loading(cx: &Context) -> Self {
        Self::new(Purpose::Loading, cx)
    }

    pub fn for_saving(cx: &Context) -> Self {
        Self::new(Purpose::Saving, cx)
    }

    pub fn for_script(cx: &Context) -> Self {
        Self::new(Purpose::SavingForScript, cx)
    }

    fn new(purpose: Purpose, cx: &Context) -> Self {
        Self { purpose, slots: (0..SLOTS).map(|slot| cx.saves.read(slot)).collect() }
    }

    fn row_height(look: &Look) -> i32 {
        2 * look.line + 2 * GAP
    }

    fn window(look: &Look) -> Rect {
        let (desk, heading) = (look.desk(), look.window_height(1) + 2 * GAP);
        let rows = ((desk.h - heading) / Self::row_height(look)).clamp(1, 6);
        desk.centered(
            desk.w.min(24 * look.font().height()),
            heading + rows * Self::row_height(look),
        )
    }

    fn row(&self, index: usize, look: &Look) -> Row<usize> {
        let row = Row::new(look.phrase("slots.slot", &[("number", &(index + 1))]), index);
        match &self.slots[index] {
            Slot::Empty => {
                let refusal =
                    (self.purpose == Purpose::Loading).then(|| look.word("slots.nothing_to_load"));
                row.value(look.word("slots.empty")).refused(refusal)
            }
            Slot::Saved(save) => {
                let Summary { place, play_ticks, .. } = &save.summary;
                row.value(place).detail(format!(
                    "{} {}",
                    leader(&save.summary, look),
                    clock(*play_ticks)
                ))
            }
            Slot::Bad { .. } | Slot::Unreadable(_) => row.value(look.word("slots.bad")),
        }
    }

    fn draw_summary(summary: &Summary, area: Rect, pen: &mut Pen) {
        let (look, game) = (pen.look, &pen.look.game);
        let (party, text) = area.split_right(PORTRAITS as i32 * PORTRAIT_WIDTH);
        let sprites = summary
            .party
            .iter()
            .take(PORTRAITS)
            .filter_map(|hero| game.sprites.find(hero.sprite.as_ref()?));
        for (index, sprite) in (0..).zip(sprites.map(|sprite| &game.sprites[sprite])) {
            let (frame, flip) = sprite.frame(Dir::Down, sprite.stand);
            let place = Rect { x: party.x + index * PORTRAIT_WIDTH, w: PORTRAIT_WIDTH, ..party };
            pen.fit(look.image(sprite.art).part(frame).flip(flip), place);
        }
        let (text, time) = (Rect { w: text.w - 4 * GAP, ..text }, clock(summary.play_ticks));
        pen.left(&summary.place, look.line_in(text, 0), look.palette.text);
        pen.pair(&leader(summary, look), &time, look.line_in(text, 1));
    }

    fn choose_to_load(&self, slot: usize, look: &Look) -> Result<&Save, Next> {
        match &self.slots[slot] {
            Slot::Saved(save) => Ok(save),
            Slot::Empty => Err(Next::Stay),
            Slot::Unreadable(error) => {
                Err(Next::open(Notice::new(look.phrase("slots.unreadable", &[("cause", error)]))))
            }
            Slot::Bad { error, backup: None } => Err(Next::open(Notice::new(explain(error, look)))),
            Slot::Bad { error, backup: Some(backup) } => {
                let offer = look.phrase(
                    "slots.load_backup",
                    &[
                        ("place", &backup.summary.place),
                        ("time", &clock(backup.summary.play_ticks)),
                    ],
                );
                let backup = backup.clone();
                Err(Next::open(Confirm::new(
                    format!("{}\n{offer}", explain(error, look)),
                    move |cx| load(&backup, cx),
                )))
            }
        }
    }
}

fn leader(summary: &Summary, look: &Look) -> String {
    let words = |hero: &yusha_rules::Portrait| {
        look.phrase("slots.leader", &[("name", &hero.name), ("level", &hero.level)])
    };
    summary.party.first().map(words).unwrap_or_default()
}

fn explain(error: &SaveError, look: &Look) -> String {
    look.word(match error {
        SaveError::NotASave | SaveError::Damaged(_) => "slots.damaged",
        SaveError::Newer(_) => "slots.newer",
        SaveError::OtherGame(_) => "slots.other_game",
    })
}

fn load(save: &Save, cx: &mut Context) -> Next {
    let restored = match save.load(cx.game().clone()) {
        Ok(restored) => restored,
        Err(error) => return Next::open(Notice::new(explain(&error, &cx.look))),
    };
    let origin = Origin::Save(String::from_utf8_lossy(&save.to_bytes()).into_owned());
    let next = cx.enter(restored.world, origin, Vec::new());
    cx.play_ticks = save.summary.play_ticks;
    // A save made on a script's save screen loads to that screen, which has done its work.
    if matches!(cx.world().prompt(), yusha_rules::Prompt::Asking(asking) if matches!(asking.question, yusha_rules::Question::Save))
    {
        let _ = cx.apply(Command::Next);
    }
    match restored.losses.is_empty() {
        true => next,
        false => Next::open(Notice::new(describe_losses(&restored.losses, &cx.look)))
            .after_closing(usize::MAX),
    }
}

fn describe_losses(losses: &[Loss], look: &Look) -> String {
    let mut lines = vec![look.word("slots.updated")];
    let mut gone = Vec::new();
    for loss in losses {
        match loss {
            Loss::Gone { id, .. } => gone.push(id.replace('_', " ")),
            Loss::Moved => lines.push(look.word("slots.moved")),
            Loss::Rewound => lines.push(look.word("slots.rewound")),
        }
    }
    if gone.len() > LOSSES_NAMED {
        gone.splice(LOSSES_NAMED.., ["…".to_owned()]);
    }
    lines.extend(
        (!gone.is_empty()).then(|| look.phrase("slots.gone", &[("things", &gone.join(", "))])),
    );
    lines.join("\n")
}

fn save(slot: usize, purpose: Purpose, cx: &mut Context) -> Next {
    let Some(save) = cx.world().save(cx.play_ticks) else { return Next::Stay };
    if let Err(error) = cx.saves.write(slot, &save) {
        cx.sound("refuse");
        return Next::open(Notice::new(cx.look.phrase("slots.failed", &[("cause", &error)])));
    }
    cx.speaker.jingle("save");
    let done = Notice::new(cx.look.phrase("slots.saved", &[("number", &(slot + 1))]));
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
        let title = cx.look.word(if self.purpose == Purpose::Loading {
            "slots.load"
        } else {
            "slots.save"
        });
        Model::new(title, (0..SLOTS).map(|index| self.row(index, &cx.look)))
    }

    fn first_focus(&self, _: &Model<usize>, cx: &Context) -> Option<usize> {
        let used = || self.slots.iter().position(|slot| !matches!(slot, Slot::Empty));
        cx.saves.latest().or_else(used).or(Some(0))
    }

    fn layout(&self, _: &Model<usize>, cx: &Context) -> Layout {
        let area = cx.look.inside(Self::window(&cx.look)).split_top(cx.look.line + 2 * GAP).1;
        Layout::Grid { area, columns: 1, row_height: Self::row_height(&cx.look) }
    }

    fn draw(&self, page: &Page<usize>, pen: &mut Pen, cx: &Context) {
        let (look, area) = (&cx.look, pen.window(Self::window(&cx.look)));
        pen.left(&page.model.title, look.line_in(area, 0).inset(GAP, 0), look.palette.accent);
        pen.divider(area.split_top(look.line + 1).1);
        pen.rows_with(page, |pen, row, area| {
            let (number, rest) = area.inset(0, GAP).split_left(look.width("00") + 3 * GAP);
            let (is_empty, label) =
                (matches!(self.slots[row.choice], Slot::Empty), (row.choice + 1).to_string());
            pen.center(
                &label,
                number.offset(-GAP, 0),
                if is_empty { pen.disabled() } else { look.palette.accent },
            );
            match &self.slots[row.choice] {
                Slot::Saved(save) => Self::draw_summary(&save.summary, rest, pen),
                Slot::Empty => pen.left(&row.value, rest, pen.disabled()),
                Slot::Bad { .. } | Slot::Unreadable(_) => {
                    pen.left(&row.value, rest, look.palette.red)
                }
            }
        });
    }

    fn choose(&mut self, slot: usize, cx: &mut Context) -> Next {
        let purpose = self.purpose;
        let question = match self.slots[slot] {
            _ if purpose == Purpose::Loading => {
                return self
                    .choose_to_load(slot, &cx.look)
                    .map_or_else(|next| next, |save| load(save, cx));
            }
            Slot::Empty => return save(slot, purpose, cx),
            Slot::Saved(_) => "slots.overwrite",
            Slot::Bad { .. } | Slot::Unreadable(_) => "slots.overwrite_bad",
        };
        Next::open(Confirm::new(cx.look.phrase(question, &[("number", &(slot + 1))]), move |cx| {
            save(slot, purpose, cx)
        }))
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        if self.purpose == Purpose::SavingForScript {
            cx.answer(Command::Next)
        } else {
            Next::Close
        }
    }
}
