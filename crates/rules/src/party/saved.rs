//! The party as it is written in a save: by text ids, so that it outlives changes to the game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use yusha_data::party::{Gauge, Hero, Look, State};
use yusha_data::{GameData, Id, Kind, Table, limits};

use super::body::Affliction;
use super::{Bag, Member, MemberId, Party, tidy_name};

/// Everything in a [`Party`] that lasts outside battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedParty {
    /// Those who travel, front first.
    pub marching: Vec<SavedMember>,
    pub waiting: Vec<SavedMember>,
    /// Those who are elsewhere, and no longer as or where the game made them.
    pub away: Vec<SavedMember>,
    pub bag: Vec<(String, u32)>,
    pub gold: i64,
    pub bestiary: BTreeMap<String, u32>,
    pub steps: u32,
}

/// One hero in a save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedMember {
    pub hero: String,
    /// For one registered at the tavern, their place in the register.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recruit: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprite: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub battler: Option<String>,
    pub class: String,
    pub level: i32,
    pub experience: i32,
    pub hp: i32,
    pub mp: i32,
    pub tp: i32,
    pub skills: Vec<String>,
    /// Skills of their level that they do not have. Any other that an update adds, they learn.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub forgotten: BTreeSet<String>,
    /// Items by slot.
    pub gear: BTreeMap<String, String>,
    /// Permanent boosts by stat.
    pub growth: BTreeMap<String, i32>,
    /// States, with the rounds and the steps that they have left.
    pub states: Vec<(String, u16, u16)>,
}

/// Something in a save that the game no longer has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gone {
    /// Such as "item".
    pub kind: &'static str,
    pub id: String,
}

/// Looks ids up, and notes those that are not found.
#[derive(Default)]
pub(crate) struct Finder(BTreeSet<Gone>);

impl Finder {
    pub fn gone(self) -> impl Iterator<Item = Gone> {
        self.0.into_iter()
    }

    pub fn find<T: Kind>(&mut self, table: &Table<T>, id: &str) -> Option<Id<T>> {
        let found = table.recall(id);
        if found.is_none() {
            self.0.insert(Gone { kind: T::NAME, id: id.to_owned() });
        }
        found
    }
}

impl SavedParty {
    pub fn new(game: &GameData, party: &Party) -> Self {
        let save = |&member: &MemberId| SavedMember::new(game, member, party.member(member));
        let away = game.heroes.iter().filter_map(|(hero, row)| {
            let member = MemberId::from(hero);
            let listed = party.has(member) || party.waiting.contains(&member);
            let has_changed = || {
                game.party.waiting.contains(&hero)
                    || *party.member(member) != Member::new(game, hero, row.level)
            };
            (!listed && has_changed()).then(|| save(&member))
        });
        let item = |&(item, count): &(_, u32)| (game.items.key(item).to_owned(), count);
        let enemy = |(&enemy, &count)| (game.enemies.key(enemy).to_owned(), count);
        Self {
            marching: party.order.iter().map(save).collect(),
            waiting: party.waiting.iter().map(save).collect(),
            away: away.collect(),
            bag: party.bag.items().iter().map(item).collect(),
            gold: party.gold.into(),
            bestiary: party.bestiary.iter().map(enemy).collect(),
            steps: party.steps.into(),
        }
    }

    /// The party in today's game, and what it had that is gone. No number in the save is trusted.
    pub fn load(&self, game: &GameData) -> (Party, Vec<Gone>) {
        let mut finder = Finder::default();
        (self.load_with(game, &mut finder), finder.gone().collect())
    }

    /// Those whom an update has put in the tavern.
    pub(crate) fn newcomers(&self, game: &GameData) -> impl Iterator<Item = MemberId> {
        let is_new = |&&hero: &&Id<Hero>| {
            let mut all = self.marching.iter().chain(&self.waiting).chain(&self.away);
            !all.any(|one| one.recruit.is_none() && game.heroes.recall(&one.hero) == Some(hero))
        };
        game.party.waiting.iter().filter(is_new).map(|&hero| hero.into())
    }

    pub(crate) fn load_with(&self, game: &GameData, finder: &mut Finder) -> Party {
        let mut party = Party {
            order: Vec::new(),
            waiting: Vec::new(),
            bag: Bag::default(),
            ..Party::new(game)
        };
        for (item, count) in &self.bag {
            if let Some(item) = finder.find(&game.items, item) {
                party.bag.cram(item, *count);
            }
        }
        self.load_roster(game, &mut party, finder);
        party.gold = self.gold.clamp(0, game.party.max_gold.into()) as i32;
        party.steps = (self.steps % u32::from(game.party.steps_per_round)) as u16;
        let known =
            |(enemy, count): (&String, &u32)| Some((finder.find(&game.enemies, enemy)?, *count));
        party.bestiary = self.bestiary.iter().filter_map(known).collect();
        party
    }

    fn load_roster(&self, game: &GameData, party: &mut Party, finder: &mut Finder) {
        let all = self.marching.iter().chain(&self.waiting).chain(&self.away);
        let mut by_register: Vec<(usize, &SavedMember)> = all.enumerate().collect();
        by_register.sort_by_key(|(_, saved)| saved.recruit);
        let mut placed = BTreeMap::new();
        for (place, saved) in by_register {
            let Some(hero) = finder.find(&game.heroes, &saved.hero) else {
                let gear = saved.gear.values().filter_map(|item| finder.find(&game.items, item));
                gear.for_each(|item| party.bag.cram(item, 1));
                continue;
            };
            let id = saved.recruit.map_or(hero.into(), |_| MemberId(party.roster.len() as u32));
            if placed.contains_key(&id) || id.index() >= game.heroes.len() + limits::RECRUITS {
                continue;
            }
            let member = Arc::new(saved.load(game, hero, &mut party.bag, finder));
            match party.roster.get_mut(id.index()) {
                Some(fresh) => *fresh = member,
                None => party.roster.push(member),
            }
            placed.insert(id, place);
        }
        let mut placed: Vec<(usize, MemberId)> =
            placed.into_iter().map(|(id, at)| (at, id)).collect();
        placed.sort_unstable();
        for (place, id) in placed {
            if place < self.marching.len() {
                party.order.push(id);
            } else if place < self.marching.len() + self.waiting.len() {
                party.waiting.push(id);
            }
        }
        // An update that removed every hero who travelled must not leave nobody to play.
        if party.order.is_empty() && !self.marching.is_empty() {
            for &hero in &game.party.heroes {
                party.join(hero.into());
            }
        }
    }
}

impl SavedMember {
    fn new(game: &GameData, id: MemberId, member: &Member) -> Self {
        let body = &member.body;
        let art = |art| game.assets.art.key(art).to_owned();
        let worn =
            |slot| Some((game.slots.key(slot).into(), game.items.key(body.gear(slot)?).into()));
        let grown = game.stats.keys().zip(body.growth).filter(|&(_, by)| by != 0);
        let state =
            |held: &Affliction| (game.states.key(held.state).into(), held.rounds, held.steps);
        let mut schooled = member.clone();
        schooled.learn_by_level(game, 0, &mut drop);
        let forgotten =
            schooled.learned.into_iter().filter(|skill| !member.learned.contains(skill));
        // By id, so that the order of the game's files does not show.
        let skills: BTreeSet<String> =
            member.learned.iter().map(|&skill| game.skills.key(skill).into()).collect();
        Self {
            forgotten: forgotten.map(|skill| game.skills.key(skill).into()).collect(),
            hero: game.heroes.key(member.hero).to_owned(),
            recruit: id.0.checked_sub(game.heroes.len() as u32),
            name: member.name.clone(),
            description: member.description.clone(),
            sprite: member.look.sprite.map(|sprite| game.sprites.key(sprite).to_owned()),
            face: member.look.face.map(art),
            battler: member.look.battler.map(art),
            class: game.classes.key(member.class()).to_owned(),
            level: member.level(),
            experience: member.experience,
            hp: body.hp(),
            mp: body.mp(),
            tp: body.gauge(Gauge::Tp),
            skills: skills.into_iter().collect(),
            gear: game.slots.ids().filter_map(worn).collect(),
            growth: grown.map(|(stat, by)| (stat.to_owned(), by)).collect(),
            states: (body
                .fallen
                .then(|| (game.states.key(State::FALLEN).into(), 0, 0))
                .into_iter())
            .chain(body.states.iter().map(state))
            .collect(),
        }
    }

    fn given_look(&self, game: &GameData) -> Look {
        let art = |path: &Option<String>| game.assets.art.recall(path.as_deref()?);
        let sprite = self.sprite.as_deref().and_then(|sprite| game.recall_sprite(sprite));
        Look { sprite, face: art(&self.face), battler: art(&self.battler) }
    }

    /// Gear that they can no longer wear goes in `bag`.
    fn load(&self, game: &GameData, hero: Id<Hero>, bag: &mut Bag, finder: &mut Finder) -> Member {
        let mut member = Member::new(game, hero, self.level);
        member.name = self.name.as_deref().and_then(tidy_name);
        member.description = self.description.clone();
        member.look = self.given_look(game);
        member.experience = self.experience.clamp(0, limits::AMOUNT);
        let learned: BTreeSet<_> =
            self.skills.iter().filter_map(|id| finder.find(&game.skills, id)).collect();
        member.learned = learned.into_iter().collect();

        let body = &mut member.body;
        body.class = finder.find(&game.classes, &self.class).or(body.class);
        for (stat, &by) in &self.growth {
            if let Some(stat) = finder.find(&game.stats, stat) {
                body.growth[stat.index()] = by.clamp(-limits::AMOUNT, limits::AMOUNT);
            }
        }
        body.outfit = Default::default();
        for (slot, item) in &self.gear {
            match (game.slots.recall(slot), finder.find(&game.items, item)) {
                (Some(slot), item) => body.outfit[slot.index()] = item,
                (None, Some(item)) => bag.cram(item, 1),
                (None, None) => {}
            }
        }
        for (_, item) in body.shed_unfit(game) {
            bag.cram(item, 1);
        }
        let mut fallen = false;
        for (state, rounds, steps) in &self.states {
            match finder.find(&game.states, state) {
                Some(state) if state == State::FALLEN => fallen = true,
                Some(state) if !body.has_state(state) => {
                    let row = &game.states[state];
                    let rounds = row.rounds.map_or(0, |(_, most)| most.min(*rounds));
                    let steps = row.steps.map_or(0, |most| most.min(*steps));
                    body.states.push(Affliction { state, rounds, steps });
                }
                _ => {}
            }
        }
        body.sort_states(game);
        body.refresh(game, &mut drop);
        if fallen || self.hp <= 0 && !body.sheet.immortal {
            body.fall(game, &mut drop);
        } else {
            body.set(Gauge::Hp, self.hp);
        }
        body.set(Gauge::Mp, self.mp);
        body.set(Gauge::Tp, self.tp);
        member.learn_by_level(game, 0, &mut drop);
        for skill in self.forgotten.iter().filter_map(|id| game.skills.recall(id)) {
            member.learned.retain(|&known| known != skill);
        }
        member
    }
}
