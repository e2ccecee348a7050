//! What scripts do to the party. Nothing here is refused: each does as much as it can.
//!
//! During a battle, these go through [`crate::battle::Battle::edit_party`].

use yusha_data::party::{Class, Gauge, GearSlot, Item, Look, Skill, Stat, State};
use yusha_data::{GameData, Id, limits};

use super::{Body, Cause, Member, MemberId, Party, PartyEvent};

impl Party {
    /// Puts items in the bag, and gives how many fitted.
    pub fn give(&mut self, game: &GameData, item: Id<Item>, count: u32) -> u32 {
        self.bag.add(game, item, count)
    }

    /// Takes items from the bag, and gives how many there were to take.
    pub fn take(&mut self, item: Id<Item>, count: u32) -> u32 {
        self.bag.remove(item, count)
    }

    /// Adds gold, or takes it if `by` is negative, and gives by how much the purse changed.
    pub fn change_gold(&mut self, game: &GameData, by: i64) -> i32 {
        let before = self.gold;
        self.gold =
            i64::from(before).saturating_add(by).clamp(0, game.party.max_gold.into()) as i32;
        self.gold - before
    }

    /// Puts a hero at the back of the party, however large it is. False if they were in it.
    pub fn join(&mut self, member: MemberId) -> bool {
        self.waiting.retain(|&other| other != member);
        let new = !self.has(member);
        if new {
            self.order.push(member);
        }
        new
    }

    /// Sends a hero away, from the tavern too, with their level and gear. False if they were not
    /// travelling.
    pub fn leave(&mut self, member: MemberId) -> bool {
        let had = self.has(member);
        self.order.retain(|&other| other != member);
        self.waiting.retain(|&other| other != member);
        had
    }

    /// Has a hero wait at the tavern.
    pub fn send_to_tavern(&mut self, member: MemberId) {
        self.leave(member);
        self.waiting.push(member);
    }

    /// Makes a hero anew at a level, rested and in their starting gear.
    pub fn reset(&mut self, game: &GameData, member: MemberId, level: i32) {
        let old = self.member_mut(member);
        *old = Member { name: old.name.take(), ..Member::new(game, old.hero, level) };
    }

    pub fn learn(&mut self, member: MemberId, skill: Id<Skill>) {
        self.member_mut(member).learn(skill, &mut drop);
    }

    pub fn forget(&mut self, member: MemberId, skill: Id<Skill>) {
        self.member_mut(member).learned.retain(|&known| known != skill);
    }

    /// Adds a state, unless the hero is immune. `fallen` fells them.
    pub fn add_state(&mut self, game: &GameData, member: MemberId, state: Id<State>) {
        self.body_mut(member).impose_state(game, state, &mut drop);
    }

    /// Ends a state. Curing `fallen` leaves 1 HP.
    pub fn cure(&mut self, game: &GameData, member: MemberId, state: Id<State>) {
        self.body_mut(member).cure(game, state, &mut drop);
    }

    /// Moves a gauge. The last HP is taken only if `lethal`, and the fallen gain none.
    pub fn change_gauge(
        &mut self,
        game: &GameData,
        member: MemberId,
        gauge: Gauge,
        by: i32,
        lethal: bool,
    ) {
        match (gauge, self.body_mut(member)) {
            (Gauge::Hp, body) => body.adjust_hp(game, by, lethal, Cause::Script, &mut drop),
            (_, body) => body.adjust(game, gauge, by, Cause::Script, &mut drop),
        }
    }

    /// Raises and cures a hero, and fills their HP and MP.
    pub fn recover(&mut self, game: &GameData, member: MemberId) {
        self.body_mut(member).recover(game, &mut drop);
    }

    /// Does [`Party::recover`] for all who travel.
    pub fn recover_all(&mut self, game: &GameData) {
        for member in self.order.clone() {
            self.recover(game, member);
        }
    }

    /// Adds experience, or takes it if `by` is negative. The level follows.
    pub fn gain_experience(
        &mut self,
        game: &GameData,
        member: MemberId,
        by: i32,
        events: &mut Vec<PartyEvent>,
    ) {
        let hero = self.member_mut(member);
        hero.set_experience(game, member, hero.experience.saturating_add(by), events);
    }

    /// Moves a hero to the start of a level, within what they can reach.
    pub fn set_level(
        &mut self,
        game: &GameData,
        member: MemberId,
        level: i32,
        events: &mut Vec<PartyEvent>,
    ) {
        let hero = self.member_mut(member);
        let level = level.clamp(1, game.heroes[hero.hero].max_level);
        hero.experience = game.classes[hero.class()].experience_at(level);
        hero.move_to_level(game, member, level, events);
    }

    /// Boosts a stat for good.
    pub fn grow(&mut self, game: &GameData, member: MemberId, stat: Id<Stat>, by: i32) {
        self.body_mut(member).grow(game, stat, by, &mut drop);
    }

    /// Changes a hero's class, from level 1, or at their level and as far on toward the next. They
    /// keep their skills and boosts; gear that the new class cannot wear goes in the bag.
    pub fn change_class(
        &mut self,
        game: &GameData,
        member: MemberId,
        class: Id<Class>,
        keep_level: bool,
    ) {
        let level = if keep_level { self.member(member).level() } else { 1 };
        let span = |class: Id<Class>| {
            let at = |level| i64::from(game.classes[class].experience_at(level));
            (at(level), (at(level + 1) - at(level)).max(1))
        };
        let ((start, old), (_, new)) = (span(self.member(member).class()), span(class));
        let gained = (i64::from(self.member(member).experience) - start).clamp(0, old - 1);
        self.body_mut(member).class = Some(class);
        self.set_level(game, member, level, &mut Vec::new());
        if keep_level {
            self.member_mut(member).experience += (gained * new / old) as i32;
        }
        self.member_mut(member).learn_by_level(game, 0, &mut drop);
        let removed = self.body_mut(member).shed_unfit(game);
        self.stow(removed);
    }

    /// Gives a hero a name. One with nothing to see in it brings back the game's.
    pub fn rename(&mut self, member: MemberId, name: &str) {
        self.member_mut(member).name = tidy_name(name);
    }

    /// Changes the parts of a hero's look that `look` gives.
    pub fn change_look(&mut self, member: MemberId, look: Look) {
        let own = &mut self.member_mut(member).look;
        *own = look.or(*own);
    }

    /// Puts gear on a hero, even in a locked slot: the bag's if it has one, or else a new one.
    /// False if they cannot wear it.
    pub fn equip(&mut self, game: &GameData, member: MemberId, item: Id<Item>) -> bool {
        let Some(slot) = self.member(member).body.slot_for(game, item) else { return false };
        self.bag.remove(item, 1);
        let removed = self.body_mut(member).wear(game, slot, Some(item));
        self.stow(removed);
        true
    }

    /// Empties a slot into the bag, even a locked one.
    pub fn unequip(&mut self, game: &GameData, member: MemberId, slot: Id<GearSlot>) {
        let removed = self.body_mut(member).wear(game, slot, None);
        self.stow(removed);
    }

    pub(crate) fn stow(&mut self, removed: Vec<(Id<GearSlot>, Id<Item>)>) {
        for (_, item) in removed {
            self.bag.cram(item, 1);
        }
    }

    pub(crate) fn body_mut(&mut self, member: MemberId) -> &mut Body {
        &mut self.member_mut(member).body
    }
}

/// A name as it is kept: one line, within the limit, and not blank.
pub(crate) fn tidy_name(typed: &str) -> Option<String> {
    let seen = typed.trim().chars().filter(|c| !c.is_control());
    let name: String = seen.take(limits::NAME_LENGTH).collect();
    let name = name.trim();
    (!name.is_empty()).then(|| name.to_owned())
}
