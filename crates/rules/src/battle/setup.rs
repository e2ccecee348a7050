//! How a battle begins, and how fighters enter it.

use serde::{Deserialize, Serialize};
use yusha_data::battle::{Defeat, Enemy, Troop};
use yusha_data::formula::floor;
use yusha_data::party::{Ability, Gauge};
use yusha_data::{GameData, Id, limits};

use super::{Battle, BattleEvent, Context, Fighter, FighterId, Fighters, Opening, Origin, Phase};
use crate::party::{Body, Change, MemberId, Who};
use crate::{Event, Roll};

/// What kind of battle it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Whether the party may flee, if the troop allows it too.
    pub can_flee: bool,
    /// Whether losing lets the story go on. The fallen then rise with 1 HP.
    pub can_lose: bool,
    /// How it opens. With none, as in a random battle, that is left to chance.
    pub opening: Option<Opening>,
    /// Whether the party is left as it was: no wounds, no rewards, no items spent. Nobody watches
    /// practice, so it has no letters for enemies and no news of the order of turns.
    pub practice: bool,
}

impl Terms {
    /// A battle met by walking.
    pub const RANDOM: Self =
        Self { can_flee: true, can_lose: false, opening: None, practice: false };
    /// A battle that a script starts, unless it says more.
    pub const SCRIPTED: Self =
        Self { can_flee: false, opening: Some(Opening::Even), ..Self::RANDOM };
    /// A battle that a tool tries out.
    pub const PRACTICE: Self = Self { practice: true, ..Self::SCRIPTED };
}

impl Battle {
    /// Starts a battle between the party's fighters and a troop.
    #[inline]
    pub fn begin(cx: &mut Context, troop: Id<Troop>, terms: Terms) -> Self {
        let game = cx.game;
        let row = &game.troops[troop];
        let heroes = cx.party.fighters(game).len();
        let mut battle = Self::empty(troop, terms, heroes + row.members.len());
        battle.counts_tp = game.battle.tp_matters || !terms.practice;

        if game.battle.defeat == Defeat::Retry && !terms.practice {
            battle.party_before = Some(Box::new(cx.party.clone()));
        }
        for &member in cx.party.fighters(game) {
            battle.add(|| cx.party.member(member).body.clone(), Origin::Party(member), true);
        }
        for (at, member) in row.members.iter().enumerate() {
            battle.add(|| enemy_body(game, member.enemy), Origin::Troop(at as u8), !member.hidden);
        }
        for enemy in battle.enemies().filter(|_| !terms.practice) {
            battle.give_letter(enemy);
        }
        for fighter in battle.present {
            battle.enter(cx, fighter);
        }
        battle.opening = terms.opening.unwrap_or_else(|| battle.roll_opening(cx));
        cx.tell(BattleEvent::Opened(battle.opening));
        battle
    }

    #[inline(always)]
    pub(super) fn empty(troop: Id<Troop>, terms: Terms, room: usize) -> Self {
        Self {
            troop,
            terms,
            counts_tp: true,
            opening: Opening::Even,
            phase: Phase::Opening,
            round: 0,
            fighters: Vec::with_capacity(room),
            heroes: Fighters::NONE,
            enemies: Fighters::NONE,
            present: Fighters::NONE,
            standing: Fighters::NONE,
            fled: Fighters::NONE,
            plans: Vec::with_capacity(room),
            taken: 0,
            last_plans: Vec::with_capacity(room),
            order_is_stale: false,
            dying: Fighters::NONE,
            dying_moves: 0,
            effects: Vec::new(),

            flee_attempts: 0,
            replaced: Vec::new(),
            party_before: None,
        }
    }

    /// Gives a fighter a new place.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        body: impl FnOnce() -> Body,
        origin: Origin,
        present: bool,
    ) -> FighterId {
        let id = FighterId(self.fighters.len() as u8);
        // A body is large, and this has it built in its place.
        let fighter = || Fighter { body: body(), origin, letter: None, spent: Vec::new() };
        self.fighters.extend(std::iter::once_with(fighter));
        self.heroes.set(id, matches!(origin, Origin::Party(_)));
        self.enemies.set(id, !matches!(origin, Origin::Party(_)));
        self.set_present(id, present);
        id
    }

    /// Gives a fighter the place of one of its side who has gone.
    fn replace(&mut self, id: FighterId, body: Body, origin: Origin) {
        if let Some(enemy) = self.fighter(id).enemy() {
            self.replaced.push((enemy, self.body(id).fallen));
        }
        self.fighters[id.index()] = Fighter { body, origin, letter: None, spent: Vec::new() };
        self.fled.set(id, false);
        self.set_present(id, true);
    }

    #[inline]
    pub(super) fn set_present(&mut self, fighter: FighterId, present: bool) {
        self.present.set(fighter, present);
        self.standing.set(fighter, present && !self.body(fighter).fallen);
    }

    /// Brings in one more enemy, if the troop has room.
    pub(super) fn call(&mut self, cx: &mut Context, enemy: Id<Enemy>) -> bool {
        let body = enemy_body(cx.game, enemy);
        let gone =
            (self.enemies().without(self.standing) | self.enemies & self.fled).without(self.dying);
        let id = if self.enemies.len() < limits::ENEMIES_IN_BATTLE {
            self.add(|| body, Origin::Called, true)
        } else if let Some(id) = gone.first() {
            self.replace(id, body, Origin::Called);
            id
        } else {
            return false;
        };
        self.enter_late(cx, id);
        true
    }

    /// Brings in a hero who has just joined the fighters.
    pub(super) fn bring_in(&mut self, cx: &mut Context, member: MemberId) {
        let (body, origin) = (cx.party.member(member).body.clone(), Origin::Party(member));
        let vacant = self.find(origin).or(self.heroes.without(self.present | self.fled).first());
        match vacant {
            Some(id) => self.replace(id, body, origin),
            None if self.heroes.len() < limits::HEROES_IN_BATTLE => {
                self.add(|| body, origin, true);
            }
            None => return,
        }
        if let Some(id) = self.find(origin) {
            self.enter(cx, id);
        }
    }

    pub(super) fn enter_late(&mut self, cx: &mut Context, enemy: FighterId) {
        self.letter_late(cx, enemy);
        self.enter(cx, enemy);
    }

    pub(super) fn letter_late(&mut self, cx: &mut Context, enemy: FighterId) {
        for fighter in self.kin(enemy).without(enemy) {
            if let Some(letter) = self.give_letter(fighter) {
                cx.tell(BattleEvent::Lettered { fighter, letter });
            }
        }
        self.give_letter(enemy);
    }

    /// Gives an enemy the letter after the last of its kind, if it needs one.
    fn give_letter(&mut self, enemy: FighterId) -> Option<u8> {
        let kin = self.kin(enemy).without(enemy);
        if kin.is_empty() || self.fighter(enemy).letter.is_some() {
            return None;
        }
        let used = kin.filter_map(|other| self.fighter(other).letter);
        let after = used.clone().max().map_or(0, |last| last + 1);
        let letter = (after..26).chain(0..after).find(|letter| !used.clone().any(|u| u == *letter));
        self.fighters[enemy.index()].letter = letter;
        letter
    }

    #[inline]
    fn enter(&mut self, cx: &mut Context, fighter: FighterId) {
        if self.counts_tp && !self.body(fighter).sheet.has(Ability::KeepTp) {
            let tp = self.clash(fighter, fighter).roll(cx, &cx.game.battle.start_tp, 0.0);
            self.fighters[fighter.index()].body.set(Gauge::Tp, floor(tp));
        }
        self.introduce(fighter, cx.events);
    }

    /// Reports a fighter as it is now, for a screen that knows nothing of it yet.
    #[inline]
    pub fn introduce(&self, fighter: FighterId, events: &mut Vec<Event>) {
        let Fighter { ref body, origin, letter, .. } = *self.fighter(fighter);
        let (who, vitals) = (body.who, body.vitals());
        super::report(events, BattleEvent::Entered { fighter, who, origin, letter, vitals });
        if body.fallen || body.has_timers() {
            let states = body.states.iter().map(|held| Change::StateAdded(held.state));
            let buffs = body.buffs.iter().map(|b| Change::Buff {
                stat: b.stat,
                by: b.level,
                level: b.level,
            });
            let changes =
                body.fallen.then_some(Change::Fell).into_iter().chain(states).chain(buffs);
            events.extend(
                changes.map(|change| Event::Battle(BattleEvent::Changed { fighter, change })),
            );
        }
    }

    fn roll_opening(&self, cx: &mut Context) -> Opening {
        let (game, rules) = (cx.game, &cx.game.battle);
        let keen = if cx.party.has_ability(game, Ability::FirstStrike) { 4.0 } else { 1.0 };
        let first_strike = keen * self.compare_sides(cx.view(), &rules.first_strike);
        let ambush = self.compare_sides(cx.view(), &rules.ambush);
        if cx.rng.chance(Roll::FirstStrike, first_strike) {
            Opening::FirstStrike
        } else if !cx.party.has_ability(game, Ability::NoAmbush)
            && cx.rng.chance(Roll::Ambush, ambush)
        {
            Opening::Ambush
        } else {
            Opening::Even
        }
    }
}

#[inline(always)]
fn enemy_body(game: &GameData, enemy: Id<Enemy>) -> Body {
    Body::new(Who::Enemy(enemy), game.enemies[enemy].sheet)
}
