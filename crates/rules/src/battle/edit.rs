//! What scripts and tools do to a battle between its steps.

use yusha_data::Id;
use yusha_data::party::{Gauge, Skill, State};

use super::{Act, Battle, Context, FighterId, Order, Origin, Outcome};
use crate::party::{Body, Cause, Change, Party, Witness};

impl Battle {
    /// Has a fighter use a skill at once, for free and without using its turn. With no `target`
    /// one is picked at random. One who is not standing does nothing.
    pub fn force(
        &mut self,
        cx: &mut Context,
        user: FighterId,
        skill: Id<Skill>,
        target: Option<FighterId>,
    ) {
        if self.standing.contains(user) && self.outcome().is_none() {
            let target = target.filter(|&target| self.present.contains(target));
            self.perform(cx, user, Order { act: Act::Skill(skill), target }, false).ok();
        }
    }

    /// Brings in a member of the troop who is hidden or has run away.
    pub fn appear(&mut self, cx: &mut Context, enemy: FighterId) {
        if self.enemies.without(self.present).contains(enemy) {
            self.fled.set(enemy, false);
            self.set_present(enemy, true);
            self.enter_late(cx, enemy);
        }
    }

    /// Moves a gauge. The last HP is taken only if `lethal`, and the fallen gain none.
    pub fn change_gauge(
        &mut self,
        cx: &mut Context,
        fighter: FighterId,
        gauge: Gauge,
        by: i32,
        lethal: bool,
    ) {
        let game = cx.game;
        self.edit(cx, fighter, |body, log| match gauge {
            Gauge::Hp => body.adjust_hp(game, by, lethal, Cause::Script, log),
            _ => body.adjust(game, gauge, by, Cause::Script, log),
        });
    }

    /// Adds a state, unless the fighter is immune. `fallen` fells it.
    pub fn add_state(&mut self, cx: &mut Context, fighter: FighterId, state: Id<State>) {
        let game = cx.game;
        self.edit(cx, fighter, |body, log| body.impose_state(game, state, log));
    }

    /// Ends a state. Curing `fallen` leaves 1 HP.
    pub fn cure(&mut self, cx: &mut Context, fighter: FighterId, state: Id<State>) {
        let game = cx.game;
        self.edit(cx, fighter, |body, log| body.cure(game, state, log));
    }

    /// Raises and cures a fighter, and fills its HP and MP.
    pub fn recover(&mut self, cx: &mut Context, fighter: FighterId) {
        let game = cx.game;
        self.edit(cx, fighter, |body, log| body.recover(game, log));
    }

    /// Like [`Battle::alter`], but nothing is told of a fighter who is not there to be seen.
    fn edit(
        &mut self,
        cx: &mut Context,
        fighter: FighterId,
        change: impl FnOnce(&mut Body, &mut super::Log),
    ) {
        let reported = cx.events.len();
        self.alter(cx, fighter, change);
        if !self.present.contains(fighter) {
            cx.events.truncate(reported);
            self.dying.set(fighter, false);
        }
    }

    /// Lets a script change the party in the middle of a battle. It sees the heroes as they are
    /// in the battle, and the battle follows what it does: wounds, gear, joining and leaving.
    pub fn edit_party<T>(&mut self, cx: &mut Context, edit: impl FnOnce(&mut Party) -> T) -> T {
        if self.outcome().is_some() {
            return edit(cx.party);
        }
        self.touch_party(cx);
        self.write_back(cx.party);
        let result = edit(cx.party);
        let line = cx.party.fighters(cx.game).to_vec();
        for hero in self.heroes & (self.present | self.fled) {
            let Some(member) = self.fighter(hero).member() else { continue };
            let edited = cx.party.member(member).body.clone();
            self.edit(cx, hero, |body, log| {
                report_differences(body, &edited, log);
                *body = edited;
            });
            if !line.contains(&member) {
                cx.party.body_mut(member).leave_battle(cx.game);
                self.fled.set(hero, false);
                if self.present.contains(hero) {
                    self.remove(cx, hero);
                }
            }
        }
        for member in line {
            let known = self.find(Origin::Party(member));
            if !known.is_some_and(|hero| (self.present | self.fled).contains(hero)) {
                self.bring_in(cx, member);
            }
        }
        self.order_is_stale = true;
        result
    }

    /// Ends the battle as if it had been fought to `outcome`, for tools: the losing side falls.
    pub fn assume(&mut self, cx: &mut Context, outcome: Outcome) {
        let losers = match outcome {
            _ if self.outcome().is_some() => return,
            Outcome::Won => self.enemies,
            Outcome::Lost => self.heroes,
            _ => Default::default(),
        };
        let game = cx.game;
        for loser in losers & self.standing {
            self.alter(cx, loser, |body, log| body.fall(game, log));
        }
        self.end(cx, outcome);
    }
}

fn report_differences(old: &Body, new: &Body, log: &mut impl Witness) {
    if old.fallen && !new.fallen {
        log.note(Change::Revived { hp: new.hp() });
    }
    let maximums = |body: &Body| [Gauge::Hp, Gauge::Mp].map(|gauge| body.maximum(gauge));
    if maximums(old) != maximums(new) {
        log.note(Change::Maximums(new.vitals()));
    }
    for gauge in [Gauge::Hp, Gauge::Mp, Gauge::Tp] {
        let (now, by) = (new.gauge(gauge), new.gauge(gauge) - old.gauge(gauge));
        if by != 0 && !(old.fallen && gauge == Gauge::Hp) {
            log.note(Change::Gauge { gauge, by, now, cause: Cause::Script });
        }
    }
    if new.fallen {
        if !old.fallen {
            log.note(Change::Fell);
        }
        return;
    }
    for held in old.states.iter().filter(|held| !new.has_state(held.state)) {
        log.note(Change::StateRemoved(held.state));
    }
    for held in new.states.iter().filter(|held| !old.has_state(held.state)) {
        log.note(Change::StateAdded(held.state));
    }
    for buff in old.buffs.iter().filter(|buff| new.buff(buff.stat) == 0) {
        log.note(Change::BuffEnded(buff.stat));
    }
}
