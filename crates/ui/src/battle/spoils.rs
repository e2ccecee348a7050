//! What a victory brings: experience, gold and drops, and then a page for each hero who grew.

use yusha_data::battle::View;
use yusha_data::party::{Item, Skill, Stat};
use yusha_data::{Art, Id};
use yusha_gfx::Rect;
use yusha_rules::battle::BattleEvent;
use yusha_rules::party::{Change, MemberId, PartyEvent};

use super::scene::Scene;
use crate::{Context, GAP, ICON, Look, Manner, Model, Next, Page, Pen, Screen};

/// Ticks between one entry of a page and the next, as they are written in.
const ENTRY_TICKS: u32 = 4;
/// Ticks that a page stays while the player fast-forwards.
const SKIMMING: u32 = 90;

/// The rewards of a battle, gathered from its events.
#[derive(Default)]
pub struct Winnings {
    experience: i32,
    gold: i32,
    /// Each item, whether the bag had room for it, and how many.
    drops: Vec<(Id<Item>, bool, u32)>,
    growths: Vec<Growth>,
}

/// All the levels that one hero gained, taken together.
struct Growth {
    member: MemberId,
    level: i32,
    /// Each stat as it was and as it is.
    stats: Vec<(Id<Stat>, i32, i32)>,
    skills: Vec<Id<Skill>>,
}

impl Winnings {
    pub fn note(&mut self, event: BattleEvent) {
        match event {
            BattleEvent::Experience(amount) => self.experience = amount,
            BattleEvent::Gold(amount) => self.gold = amount,
            BattleEvent::Loot { item, kept } => {
                match self.drops.iter_mut().find(|drop| (drop.0, drop.1) == (item, kept)) {
                    Some(drop) => drop.2 += 1,
                    None => self.drops.push((item, kept, 1)),
                }
            }
            BattleEvent::Party(event) => self.note_growth(event),
            _ => {}
        }
    }

    fn note_growth(&mut self, event: PartyEvent) {
        match (event, self.growths.last_mut()) {
            (PartyEvent::LevelUp { member, level }, Some(growth)) if growth.member == member => {
                growth.level = level
            }
            (PartyEvent::LevelUp { member, level }, _) => {
                self.growths.push(Growth { member, level, stats: Vec::new(), skills: Vec::new() });
            }
            (PartyEvent::Gained { stat, by, now, .. }, Some(growth)) => {
                match growth.stats.iter_mut().find(|gain| gain.0 == stat) {
                    Some(gain) => gain.2 = now,
                    None => growth.stats.push((stat, now - by, now)),
                }
            }
            (PartyEvent::Changed { member, change: Change::Learned(skill) }, Some(growth))
                if growth.member == member =>
            {
                growth.skills.push(skill)
            }
            _ => {}
        }
    }

    /// The screen that tells of them, unless there are none.
    pub fn into_screen(self, scene: &Scene, cx: &Context) -> Option<Spoils> {
        let (look, plan) = (&cx.look, &scene.plan);
        let room = Rect { h: plan.panel.y - look.desk().y - GAP, ..look.desk() };
        self.screen_in(room, plan.view, cx)
    }

    /// The screen that tells of the levels that a script has given to the party, if it gave any.
    pub fn of_script(events: Vec<PartyEvent>, cx: &Context) -> Option<Spoils> {
        let mut winnings = Self::default();
        events.into_iter().for_each(|event| winnings.note_growth(event));
        winnings.growths.retain(|growth| cx.world().party().order().contains(&growth.member));
        winnings.screen_in(cx.look.desk(), View::Front, cx)
    }

    fn screen_in(self, room: Rect, view: View, cx: &Context) -> Option<Spoils> {
        let look = &cx.look;
        let sheets = [self.sheet(look)]
            .into_iter()
            .chain(self.growths.iter().map(|growth| growth.sheet(cx)));
        let mut sheets: Vec<_> = sheets.flat_map(|sheet| sheet.split(room, look)).collect();
        sheets.reverse();
        Some(Spoils { sheet: sheets.pop()?, rest: sheets, room, view, age: 0 })
    }

    fn sheet(&self, look: &Look) -> Sheet {
        let mut entries = Vec::new();
        if self.experience > 0 {
            let told = look.phrase("spoils.experience_told", &[("count", &self.experience)]);
            entries.push(Entry {
                icon: look.icon("star"),
                label: look.word("spoils.experience"),
                value: format!("+{}", self.experience),
                told,
            });
        }
        if self.gold > 0 {
            let (value, told) = (
                format!("+{}", look.gold(self.gold)),
                look.phrase("spoils.gold_told", &[("gold", &look.gold(self.gold))]),
            );
            entries.push(Entry {
                icon: look.icon("coin"),
                label: look.word("spoils.gold"),
                value,
                told,
            });
        }
        for &(item, kept, count) in &self.drops {
            let Item { name, icon, .. } = &look.game.items[item];
            let value = if kept { format!("×{count}") } else { look.word("spoils.no_room") };
            let told = look.phrase(
                if kept { "spoils.drop_told" } else { "spoils.no_room_told" },
                &[("item", name), ("count", &count)],
            );
            entries.push(Entry { icon: *icon, label: name.clone(), value, told });
        }
        Sheet { title: look.word("spoils.title"), face: None, is_level_up: false, entries }
    }
}

impl Growth {
    fn sheet(&self, cx: &Context) -> Sheet {
        let (look, game, member) = (&cx.look, cx.game(), cx.world().party().member(self.member));
        let stats =
            self.stats.iter().filter(|gain| !game.stats[gain.0].hidden).map(|&(stat, old, new)| {
                let label = game.stats[stat].name.clone();
                let told = look
                    .phrase("spoils.stat_told", &[("stat", &label), ("old", &old), ("new", &new)]);
                Entry { icon: None, label, value: format!("{new} {:>+3}", new - old), told }
            });
        let skills = self.skills.iter().map(|&skill| {
            let Skill { name, icon, .. } = &game.skills[skill];
            let told =
                look.phrase("battle.learns", &[("name", &member.name(game)), ("skill", name)]);
            Entry {
                icon: icon.or(look.icon("star")),
                label: name.clone(),
                value: look.word("spoils.new"),
                told,
            }
        });
        Sheet {
            title: look
                .phrase("spoils.level_up", &[("name", &member.name(game)), ("level", &self.level)]),
            face: member.look(game).face,
            is_level_up: true,
            entries: stats.chain(skills).collect(),
        }
    }
}

/// One line of a sheet.
#[derive(Clone)]
struct Entry {
    icon: Option<Id<Art>>,
    label: String,
    value: String,
    /// The same as a sentence.
    told: String,
}

/// One window's worth.
struct Sheet {
    title: String,
    face: Option<Id<Art>>,
    is_level_up: bool,
    entries: Vec<Entry>,
}

/// The measures of a sheet's window.
struct Shape {
    /// The room that the portrait takes, if it fits.
    face: i32,
    columns: usize,
    column_width: i32,
}

impl Sheet {
    fn shape(&self, room: Rect, look: &Look) -> Shape {
        let width = |entry: &Entry| {
            entry.icon.map_or(0, |_| ICON + GAP)
                + look.width(&entry.label)
                + look.width(&entry.value)
                + 3 * GAP
        };
        let (widest, room) = (self.entries.iter().map(width).max().unwrap_or(0), look.inside(room));
        let size = look.game.theme.face_size;
        let fits =
            |_: &Id<Art>| widest + size + 2 * GAP <= room.w && size + look.line + 2 * GAP <= room.h;
        let face = self.face.filter(fits).map_or(0, |_| size + 2 * GAP);
        let columns =
            if self.entries.len() > 5 && 2 * widest + 3 * GAP <= room.w - face { 2 } else { 1 };
        let least = (look.width(&self.title) - face).max(11 * look.font().height()) / columns;
        Shape {
            face,
            columns: columns as usize,
            column_width: widest.max(least).min(room.w - face),
        }
    }

    /// As many sheets as it takes to fit the room.
    fn split(self, room: Rect, look: &Look) -> Vec<Self> {
        let lines = ((look.inside(room).h - 2 * GAP) / look.line - 1).max(1) as usize;
        let mut parts: Vec<_> =
            self.entries.chunks(lines * self.shape(room, look).columns).collect();
        parts.extend((parts.is_empty() && self.is_level_up).then_some(&[][..]));
        let sheet = |(index, entries): (usize, &[Entry])| Self {
            title: self.title.clone(),
            face: self.face,
            is_level_up: self.is_level_up && index == 0,
            entries: entries.to_vec(),
        };
        parts.into_iter().enumerate().map(sheet).collect()
    }
}

/// The sheets of a victory, turned by the player.
pub struct Spoils {
    sheet: Sheet,
    /// Those to come, the next one last.
    rest: Vec<Sheet>,
    room: Rect,
    view: View,
    age: u32,
}

impl Screen for Spoils {
    type Choice = ();

    fn model(&self, _cx: &Context) -> Model<()> {
        Model::new(&self.sheet.title, [])
            .lines(self.sheet.entries.iter().map(|entry| entry.told.clone()))
    }

    const MANNER: Manner = Manner { clicks: false, ..Manner::WINDOW };

    fn choose(&mut self, (): (), cx: &mut Context) -> Next {
        self.proceed(cx)
    }

    fn proceed(&mut self, cx: &mut Context) -> Next {
        // A press that comes while the entries are being written only finishes them.
        let written = ENTRY_TICKS * (self.sheet.entries.len() as u32 + 2);
        if self.age < written && !cx.is_text_mode() {
            self.age = written;
            return Next::Stay;
        }
        let Some(sheet) = self.rest.pop() else { return Next::Close };
        (self.sheet, self.age) = (sheet, 0);
        cx.sound("cursor");
        Next::Stay
    }

    fn cancel(&mut self, cx: &mut Context) -> Next {
        self.proceed(cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        if std::mem::take(&mut self.sheet.is_level_up) {
            cx.speaker.jingle("level_up");
        }
        self.age = self.age.saturating_add(1);
        if cx.input.is_hurrying() && self.age > SKIMMING { self.proceed(cx) } else { Next::Stay }
    }

    fn draw(&self, _page: &Page<()>, pen: &mut Pen, _cx: &Context) {
        let (look, sheet) = (pen.look, &self.sheet);
        let Shape { face, columns, column_width } = sheet.shape(self.room, look);
        let lines = sheet.entries.len().div_ceil(columns).max(1);
        let pitch = column_width + 3 * GAP;
        let width = look.window_width(face + pitch * columns as i32 - 3 * GAP).min(self.room.w);
        let height =
            look.window_height(1) + 2 * GAP + (lines as i32 * look.line).max(face - 2 * GAP);
        let mut window = self.room.centered(width, height);
        window.y = self.room.y + (window.y - self.room.y) * 2 / 3;
        if self.view == View::Side {
            window.x = self.room.x + (window.x - self.room.x) / 3;
        }
        let (title, body) = pen.window(window).split_top(look.line + 2 * GAP);
        pen.center(&sheet.title, look.line_in(title, 0), look.palette.accent);
        pen.divider(title.offset(0, look.line + 2));
        if let Some(art) = sheet.face.filter(|_| face > 0) {
            pen.face(art, body.x, body.y);
        }
        for (index, entry) in
            sheet.entries.iter().enumerate().take((self.age / ENTRY_TICKS) as usize)
        {
            let x = body.x + face + (index / lines) as i32 * pitch;
            let mut line = look.line_in(Rect { x, w: column_width, ..body }, index % lines);
            if let Some(icon) = entry.icon {
                pen.icon(icon, line.x, line.y);
                line = line.split_left(ICON + GAP).1;
            }
            pen.right(&entry.value, line, look.palette.green);
            pen.left(
                &entry.label,
                Rect { w: line.w - look.width(&entry.value) - GAP, ..line },
                look.palette.text,
            );
        }
        pen.press_mark(window.x + window.w / 2, window.bottom() - 3);
    }
}
