//! One hero of the roster: name, level and skills.

use serde::{Deserialize, Serialize};
use yusha_data::party::{Class, Gauge, Hero, Item, Look, Percent, Rate, Sheet, Skill, Slot};
use yusha_data::{GameData, Id, limits};

use super::{Body, Change, PartyEvent, Reason, Who, Witness, require};

/// A place in the roster. The game's own heroes come first, in the order of its table, and those
/// registered at the tavern follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u32);

impl MemberId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Id<Hero>> for MemberId {
    fn from(hero: Id<Hero>) -> Self {
        Self(hero.index() as u32)
    }
}

/// A hero as they are now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Member {
    pub(crate) hero: Id<Hero>,
    /// The name and looks given in play, which stand before the game's.
    pub(crate) name: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) look: Look,
    pub(crate) experience: i32,
    /// Sorted.
    pub(crate) learned: Vec<Id<Skill>>,
    pub(crate) body: Body,
}

impl Member {
    /// The hero at a level, rested, with the skills of that level and their starting gear.
    pub(crate) fn new(game: &GameData, hero: Id<Hero>, level: i32) -> Self {
        let row = &game.heroes[hero];
        let level = level.clamp(1, row.max_level);
        let mut body = Body::new(Who::Hero(hero), Sheet::blank());
        body.class = Some(row.class);
        body.sheet.values[Slot::LEVEL] = level;
        // Until it has a maximum, it can have no HP.
        body.fallen = true;
        body.refresh(game, &mut drop);
        body.dress(game, &row.gear);
        body.recover(game, &mut drop);
        let experience = game.classes[row.class].experience_at(level);
        let look = Look::default();
        let mut member = Self {
            hero,
            name: None,
            description: None,
            look,
            experience,
            learned: Vec::new(),
            body,
        };
        member.learn_by_level(game, 0, &mut drop);
        member
    }

    /// The row of the game that they were made from.
    pub fn hero(&self) -> Id<Hero> {
        self.hero
    }

    pub fn name<'a>(&'a self, game: &'a GameData) -> &'a str {
        self.name.as_ref().map_or(&game.heroes[self.hero].name, |name| game.gloss_whole(name))
    }

    pub fn description<'a>(&'a self, game: &'a GameData) -> &'a str {
        let own = &game.heroes[self.hero].description;
        self.description.as_ref().map_or(own, |description| game.gloss_whole(description))
    }

    pub fn look(&self, game: &GameData) -> Look {
        self.look.or(game.heroes[self.hero].look)
    }

    /// Their gauges, stats, states and gear.
    pub fn body(&self) -> &Body {
        &self.body
    }

    pub fn class(&self) -> Id<Class> {
        self.body.class.unwrap_or(Class::ADVENTURER)
    }

    pub fn level(&self) -> i32 {
        self.body.level()
    }

    pub fn experience(&self) -> i32 {
        self.experience
    }

    /// The experience still needed for the next level, if there is one.
    pub fn to_next_level(&self, game: &GameData) -> Option<i32> {
        let next = game.classes[self.class()].experience_at(self.level() + 1);
        (self.level() < game.heroes[self.hero].max_level).then(|| (next - self.experience).max(0))
    }

    /// The experience gained in this level, and all that the level takes. At the last they are equal.
    pub fn level_progress(&self, game: &GameData) -> (i32, i32) {
        let gained = self.experience - game.classes[self.class()].experience_at(self.level());
        self.to_next_level(game).map_or((1, 1), |needed| (gained, gained.saturating_add(needed)))
    }

    /// The skills that they can be told to use, in the game's order.
    pub fn skills(&self, game: &GameData) -> Vec<Id<Skill>> {
        self.skills_as(game, &self.body)
    }

    /// Their skills when they are in `body`, as in battle, whose states may add some.
    pub(crate) fn skills_as(&self, game: &GameData, body: &Body) -> Vec<Id<Skill>> {
        let added = body.traits(game).flat_map(|traits| &traits.skills);
        let mut skills: Vec<_> = self.learned.iter().chain(added).copied().collect();
        let types: Vec<_> = body.traits(game).flat_map(|traits| &traits.skill_types).collect();
        if !types.is_empty() {
            skills.retain(|&skill| {
                game.skills[skill].skill_type.is_none_or(|kind| types.contains(&&kind))
            });
        }
        skills.sort_unstable();
        skills.dedup();
        skills
    }

    /// Whether they have learned a skill, or have it from gear or a state.
    pub fn knows(&self, game: &GameData, skill: Id<Skill>) -> bool {
        self.learned.contains(&skill) || self.body.traits(game).any(|t| t.skills.contains(&skill))
    }

    pub(crate) fn learn(&mut self, skill: Id<Skill>, log: &mut impl Witness) {
        if let Err(at) = self.learned.binary_search(&skill) {
            self.learned.insert(at, skill);
            log.note(Change::Learned(skill));
        }
    }

    /// Learns what comes after level `above`, up to their own.
    pub(crate) fn learn_by_level(&mut self, game: &GameData, above: i32, log: &mut impl Witness) {
        let talents = [&game.classes[self.class()].talents, &game.heroes[self.hero].talents];
        for &(skill, level) in talents.into_iter().flat_map(|talents| &talents.skills) {
            if above < level && level <= self.level() {
                self.learn(skill, log);
            }
        }
    }

    /// Forgets what they would not have learnt yet, once a tool has lowered their level.
    pub(crate) fn unlearn_above_level(&mut self, game: &GameData) {
        let talents = [&game.classes[self.class()].talents, &game.heroes[self.hero].talents];
        let (by_level, own) = (talents.iter().flat_map(|it| &it.skills), self.level());
        self.learned.retain(|&skill| {
            let levels = by_level.clone().filter(|&&(taught, _)| taught == skill);
            levels.map(|&(_, level)| level).min().is_none_or(|level| level <= own)
        });
    }

    /// Sets their experience, and their level to match.
    pub(crate) fn set_experience(
        &mut self,
        game: &GameData,
        member: MemberId,
        experience: i32,
        events: &mut Vec<PartyEvent>,
    ) {
        self.experience = experience.clamp(0, limits::AMOUNT);
        let needs = |level| game.classes[self.class()].experience_at(level);
        let mut level = self.level();
        while level < game.heroes[self.hero].max_level && self.experience >= needs(level + 1) {
            level += 1;
        }
        while level > 1 && self.experience < needs(level) {
            level -= 1;
        }
        self.move_to_level(game, member, level, events);
    }

    pub(crate) fn move_to_level(
        &mut self,
        game: &GameData,
        member: MemberId,
        level: i32,
        events: &mut Vec<PartyEvent>,
    ) {
        let (old_level, old) = (self.level(), *self.body.values());
        if level == old_level {
            return;
        }
        self.body.sheet.values[Slot::LEVEL] = level;
        self.body.refresh(game, &mut drop);
        if level < old_level {
            return;
        }
        events.push(PartyEvent::LevelUp { member, level });
        for (stat, _) in game.stats.iter().filter(|(_, row)| !row.hidden) {
            let (was, now) = (old[Slot::stat(stat)], self.body.stat(stat));
            if now > was {
                events.push(PartyEvent::Gained { member, stat, by: now - was, now });
            }
        }
        if game.party.level_up_heals && !self.body.fallen {
            self.body.set(Gauge::Hp, limits::AMOUNT);
            self.body.set(Gauge::Mp, limits::AMOUNT);
        }
        let log = &mut |change| events.push(PartyEvent::Changed { member, change });
        self.learn_by_level(game, old_level, log);
    }
}

impl Body {
    /// What a skill costs it in MP.
    #[inline]
    pub fn mp_cost(&self, skill: &Skill) -> i32 {
        let (mp, rate) = (i64::from(skill.mp), i64::from(self.sheet.rate(Rate::MpCost).0));
        match rate == i64::from(Percent::ALL.0) {
            true => skill.mp,
            false => (mp * rate / i64::from(Percent::ALL.0)).clamp(0, i32::MAX.into()) as i32,
        }
    }

    /// The skill of its plain attack.
    #[inline]
    pub fn attack_skill(&self) -> Id<Skill> {
        self.sheet.attack_skill.unwrap_or(Skill::ATTACK)
    }

    /// Whether it could use a skill now. `held` counts an item in the bag; enemies need none.
    #[inline(always)]
    pub(crate) fn check_skill(
        &self,
        game: &GameData,
        id: Id<Skill>,
        held: impl FnOnce(Id<Item>) -> u32,
    ) -> Result<(), Reason> {
        let skill = &game.skills[id];
        require(self.can_act(), Reason::CannotAct)?;
        require(!skill.skill_type.is_some_and(|kind| self.sheet.seals(kind)), Reason::Sealed)?;
        require(!(self.sheet.has_sealed_skills && self.seals_skill(game, id)), Reason::Sealed)?;
        require(skill.mp == 0 || self.mp() >= self.mp_cost(skill), Reason::NoMp)?;
        require(self.gauge(Gauge::Tp) >= skill.tp, Reason::NoTp)?;
        if let Who::Hero(_) = self.who {
            require(skill.needs.is_empty() || self.holds_gear_for(game, skill), Reason::NeedsGear)?;
            require(skill.item.is_none_or(|item| held(item) > 0), Reason::NoneLeft)?;
        }
        Ok(())
    }

    fn seals_skill(&self, game: &GameData, skill: Id<Skill>) -> bool {
        self.traits(game).any(|traits| traits.sealed_skills.contains(&skill))
    }

    fn holds_gear_for(&self, game: &GameData, skill: &Skill) -> bool {
        self.worn(game).filter_map(|gear| gear.gear_type).any(|kind| skill.needs.contains(&kind))
    }
}
