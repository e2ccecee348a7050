//! The script commands that change the party and the battle.

use yusha_data::GameData;
use yusha_data::party::{Gauge, Look};
use yusha_data::script::{BattleOp, Change, PartyOp, Subject};

use super::run::{GO_ON, Next};
use super::{Eval, Thread};
use crate::battle::{Battle, Context, FighterId, Outcome};
use crate::party::{MemberId, Party, PartyEvent};
use crate::state::{Cx, State};
use crate::{Cause, Event, Value};

/// What changing one hero or enemy costs of a tick's budget of commands: it works stats out anew.
const COST: u32 = 20;

impl State {
    pub(super) fn change_party(
        &mut self,
        cx: &mut Cx,
        thread: &Thread,
        op: &PartyOp,
    ) -> Result<(), Cause> {
        match op {
            PartyOp::Give(loot, amount) | PartyOp::Take(loot, amount) => {
                let amount = self.work_out(cx, thread, |eval| eval.number(amount))?.max(0);
                self.hand_over(
                    cx,
                    *loot,
                    if matches!(op, PartyOp::Take(..)) { -amount } else { amount },
                );
            }
            &PartyOp::Join(hero) => self.edit_party(cx, |party, _| _ = party.join(hero.into())),
            &PartyOp::Leave(hero) => self.edit_party(cx, |party, _| _ = party.leave(hero.into())),
            &PartyOp::Unlock(entry) => {
                if self.story.album.insert(entry) {
                    cx.events.push(Event::Unlocked(entry));
                }
            }
            PartyOp::Change(subject, change) => {
                let game = cx.game;
                let (members, fighters, value) = self.work_out(cx, thread, |eval| {
                    (eval.members(subject), eval.fighters(subject), eval.argument(change))
                })?;
                cx.budget =
                    cx.budget.saturating_sub(COST * members.len().max(fighters.len()) as u32);
                if members.is_empty() {
                    self.in_battle(cx, |battle, context| {
                        fighters
                            .into_iter()
                            .for_each(|enemy| change_enemy(battle, context, enemy, change, &value));
                    });
                } else {
                    self.edit_party(cx, |party, events| {
                        members.into_iter().for_each(|member| {
                            change_hero(game, party, member, change, &value, events)
                        });
                    });
                }
            }
        }
        Ok(())
    }

    pub(super) fn change_battle(&mut self, cx: &mut Cx, thread: &Thread, op: &BattleOp) -> Next {
        let (subject, target) = match op {
            BattleOp::Force { user, target, .. } => (Some(user), target.as_ref()),
            BattleOp::Appear(subject) | BattleOp::Transform(subject, _) => (Some(subject), None),
            BattleOp::End => (None, None),
        };
        let [fighters, targets] = self.work_out(cx, thread, |eval| {
            [subject, target]
                .map(|subject| subject.map_or_else(Vec::new, |subject| eval.fighters(subject)))
        })?;
        // Each action is kept as events until the tick is over, so it counts for a great deal.
        cx.budget = cx.budget.saturating_sub(50 * COST * fighters.len() as u32);
        self.in_battle(cx, |battle, context| match *op {
            BattleOp::Force { skill, .. } => {
                let target = if let [only] = targets[..] { Some(only) } else { None };
                for user in fighters {
                    battle.force(context, user, skill, target);
                }
            }
            BattleOp::Appear(Subject::Enemies) => {
                battle.hidden().for_each(|enemy| battle.appear(context, enemy))
            }
            BattleOp::Appear(_) => {
                for enemy in fighters {
                    battle.appear(context, enemy);
                }
            }
            BattleOp::Transform(_, into) => {
                for enemy in fighters {
                    battle.transform(context, enemy, into);
                }
            }
            BattleOp::End => battle.end(context, Outcome::Stopped),
        });
        GO_ON
    }

    /// Gives the name that the player has entered.
    pub(super) fn rename(
        &mut self,
        game: &GameData,
        thread: &Thread,
        subject: &Subject,
        name: &str,
    ) {
        if let Some(&member) = Eval::inside(game, self, thread).members(subject).first() {
            self.story.party.rename(member, name);
        }
    }
}

impl Eval<'_> {
    /// The amount or the name that a change takes.
    fn argument(&self, change: &Change) -> Value {
        match change {
            Change::Hp { amount: value, .. }
            | Change::Mp(value)
            | Change::Tp(value)
            | Change::Exp { amount: value, .. }
            | Change::Level { amount: value, .. }
            | Change::Grow(_, value)
            | Change::Describe(value)
            | Change::Rename(value) => self.value(value),
            _ => Value::Number(0),
        }
    }
}

fn change_hero(
    game: &GameData,
    party: &mut Party,
    member: MemberId,
    change: &Change,
    value: &Value,
    events: &mut Vec<PartyEvent>,
) {
    let (by, mut untold) = (value.number(), Vec::new());
    let is_quiet =
        matches!(change, Change::Exp { quietly: true, .. } | Change::Level { quietly: true, .. });
    let events = if is_quiet { &mut untold } else { events };
    match *change {
        Change::Hp { can_fall, .. } => party.change_gauge(game, member, Gauge::Hp, by, can_fall),
        Change::Mp(_) => party.change_gauge(game, member, Gauge::Mp, by, false),
        Change::Tp(_) => party.change_gauge(game, member, Gauge::Tp, by, false),
        Change::Recover => party.recover(game, member),
        Change::Inflict(state) => party.add_state(game, member, state),
        Change::Cure(state) => party.cure(game, member, state),
        Change::Learn(skill) => party.learn(member, skill),
        Change::Forget(skill) => party.forget(member, skill),
        Change::Exp { .. } => party.gain_experience(game, member, by, events),
        Change::Level { .. } => {
            party.set_level(game, member, party.member(member).level().saturating_add(by), events)
        }
        Change::Grow(stat, _) => party.grow(game, member, stat, by),
        Change::Class(class) => party.change_class(game, member, class, true),
        Change::Equip(item) => _ = party.count(item) > 0 && party.equip(game, member, item),
        Change::Unequip(item) => {
            if let Some(slot) = party.member(member).body().slot_of(game, item) {
                party.unequip(game, member, slot);
            }
        }
        Change::Rename(_) => party.rename(member, &value.to_string()),
        Change::Sprite(sprite) => {
            party.change_look(member, Look { sprite: Some(sprite), ..Look::default() })
        }
        Change::EmptySlot(slot) => party.unequip(game, member, slot),
        Change::Reset => party.reset(game, member, game.heroes[party.member(member).hero()].level),
        Change::Describe(_) => party.member_mut(member).description = Some(value.to_string()),
        Change::Battler(battler) => {
            party.change_look(member, Look { battler: Some(battler), ..Look::default() })
        }
        Change::Face(face) => {
            party.change_look(member, Look { face: Some(face), ..Look::default() })
        }
    }
}

/// Enemies have gauges and states, and none of the rest.
fn change_enemy(
    battle: &mut Battle,
    cx: &mut Context,
    enemy: FighterId,
    change: &Change,
    value: &Value,
) {
    let by = value.number();
    match *change {
        Change::Hp { can_fall, .. } => battle.change_gauge(cx, enemy, Gauge::Hp, by, can_fall),
        Change::Mp(_) => battle.change_gauge(cx, enemy, Gauge::Mp, by, false),
        Change::Tp(_) => battle.change_gauge(cx, enemy, Gauge::Tp, by, false),
        Change::Recover => battle.recover(cx, enemy),
        Change::Inflict(state) => battle.add_state(cx, enemy, state),
        Change::Cure(state) => battle.cure(cx, enemy, state),
        _ => {}
    }
}
