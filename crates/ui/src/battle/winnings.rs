//! What a victory brings, in words: experience, gold and drops, and each hero's growth.

use yusha_data::Id;
use yusha_data::battle::View;
use yusha_data::party::{Item, Skill, Stat};
use yusha_gfx::Rect;
use yusha_rules::battle::BattleEvent;
use yusha_rules::party::{Change, MemberId, PartyEvent};

use super::scene::Scene;
use super::spoils::{Entry, Sheet, Spoils};
use crate::{Context, GAP, Look};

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
        for event in events {
            winnings.note_growth(event);
        }
        winnings.growths.retain(|growth| cx.world().party().order().contains(&growth.member));
        winnings.screen_in(cx.look.desk(), View::Front, cx)
    }

    fn screen_in(self, room: Rect, view: View, cx: &Context) -> Option<Spoils> {
        let sheets = [self.sheet(&cx.look)]
            .into_iter()
            .chain(self.growths.iter().map(|growth| growth.sheet(cx)));
        Spoils::new(sheets, room, view, &cx.look)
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
