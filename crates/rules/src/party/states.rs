//! How states and buffs take hold of a body, run down and end.

use std::cmp::Reverse;

use yusha_data::formula::floor;
use yusha_data::party::{Expiry, Gauge, Percent, Rate, Restriction, Stat, State};
use yusha_data::{GameData, Id};

use super::body::{Affliction, Buff};
use super::{Body, Cause, Change, Witness};

impl Body {
    pub(crate) fn is_immune(&self, game: &GameData, state: Id<State>) -> bool {
        self.traits(game).any(|traits| traits.immune.contains(&state))
    }

    /// Whether a state could take hold.
    pub(crate) fn admits(&self, game: &GameData, state: Id<State>) -> bool {
        let barred =
            game.states[state].ends_on_restriction && self.restriction != Restriction::None;
        !self.fallen && !barred && !self.is_immune(game, state)
    }

    /// Adds a state for so many rounds, or starts its count again.
    pub(crate) fn add_state(
        &mut self,
        game: &GameData,
        state: Id<State>,
        rounds: u16,
        log: &mut impl Witness,
    ) {
        if !self.admits(game, state) {
            return;
        }
        if state == State::FALLEN {
            return self.fall(game, log);
        }
        let row = &game.states[state];
        if row.restriction != Restriction::None {
            self.remove_states(game, |state, _| state.ends_on_restriction, log);
        }
        self.states.retain(|held| held.state != state);
        self.states.push(Affliction { state, rounds, steps: row.steps.unwrap_or(0) });
        self.sort_states(game);
        log.note(Change::StateAdded(state));
        self.refresh(game, log);
    }

    /// Adds a state for as long as it can last, as scripts do.
    pub(crate) fn impose_state(
        &mut self,
        game: &GameData,
        state: Id<State>,
        log: &mut impl Witness,
    ) {
        self.add_state(game, state, game.states[state].rounds.map_or(0, |(_, most)| most), log);
    }

    pub(crate) fn sort_states(&mut self, game: &GameData) {
        self.states.sort_by_key(|held| Reverse(game.states[held.state].priority));
    }

    /// Ends one state. Ending `fallen` leaves 1 HP.
    pub(crate) fn cure(&mut self, game: &GameData, state: Id<State>, log: &mut impl Witness) {
        if state == State::FALLEN {
            self.revive(Percent::NONE, log);
        }
        self.remove_states(game, |_, held| held.state == state, log);
    }

    pub(crate) fn remove_states(
        &mut self,
        game: &GameData,
        mut ends: impl FnMut(&State, &Affliction) -> bool,
        log: &mut impl Witness,
    ) {
        let ended = self.states.extract_if(.., |held| ends(&game.states[held.state], held));
        if ended.map(|held| log.note(Change::StateRemoved(held.state))).count() > 0 {
            self.refresh(game, log);
        }
    }

    /// Moves a stat's buff one level, up if `by` is 1 and down if it is -1.
    pub(crate) fn shift_buff(
        &mut self,
        game: &GameData,
        stat: Id<Stat>,
        by: i8,
        rounds: u16,
        log: &mut impl Witness,
    ) {
        let at = self.buffs.iter().position(|buff| buff.stat == stat);
        let old = at.map_or(Buff { stat, level: 0, rounds: 0 }, |at| self.buffs.remove(at));
        let level = (old.level + by).clamp(-game.battle.buff_levels, game.battle.buff_levels);
        if level != 0 {
            let rounds = if level.signum() == by { old.rounds.max(rounds) } else { old.rounds };
            self.buffs.push(Buff { stat, level, rounds });
        }
        if level != old.level {
            log.note(Change::Buff { stat, by, level });
            self.refresh(game, log);
        }
    }

    pub(crate) fn remove_buffs(
        &mut self,
        game: &GameData,
        ends: impl Fn(&Buff) -> bool,
        log: &mut impl Witness,
    ) {
        let ended = self.buffs.extract_if(.., |buff| ends(buff));
        if ended.map(|buff| log.note(Change::BuffEnded(buff.stat))).count() > 0 {
            self.refresh(game, log);
        }
    }

    /// Whether anything about it counts rounds.
    #[inline]
    pub(crate) fn has_timers(&self) -> bool {
        !self.states.is_empty() || !self.buffs.is_empty()
    }

    /// Whether the end of a round would change it.
    #[inline]
    pub(crate) fn feels_time(&self) -> bool {
        self.has_timers()
            || REGENERATION.iter().any(|&(_, rate)| self.sheet.rate(rate) != Percent::NONE)
    }

    /// Drops what has run out and was waiting for its owner's turn to end.
    pub(crate) fn end_turn(&mut self, game: &GameData, log: &mut impl Witness) {
        self.expire(game, Expiry::TurnEnd, log);
        self.remove_buffs(game, |buff| buff.rounds == 0, log);
    }

    /// Regenerates, counts a round off everything, and drops what ends with the round.
    pub(crate) fn end_round(&mut self, game: &GameData, log: &mut impl Witness) {
        for (gauge, rate) in REGENERATION {
            let by = floor(self.sheet.rate(rate).of(f64::from(self.maximum(gauge))));
            match gauge {
                _ if self.fallen => return,
                Gauge::Hp => {
                    self.adjust_hp(game, by, game.party.poison_kills, Cause::Regeneration, log)
                }
                _ => self.adjust(game, gauge, by, Cause::Regeneration, log),
            }
        }
        self.states.iter_mut().for_each(|held| held.rounds = held.rounds.saturating_sub(1));
        self.buffs.iter_mut().for_each(|buff| buff.rounds = buff.rounds.saturating_sub(1));
        self.expire(game, Expiry::RoundEnd, log);
    }

    fn expire(&mut self, game: &GameData, now: Expiry, log: &mut impl Witness) {
        let over = |state: &State, held: &Affliction| {
            state.rounds.is_some() && state.expiry == now && held.rounds == 0
        };
        self.remove_states(game, over, log);
    }

    /// Counts one step off the states that wear off by walking.
    pub(crate) fn walk(&mut self, game: &GameData, log: &mut impl Witness) {
        self.states.iter_mut().for_each(|held| held.steps = held.steps.saturating_sub(1));
        self.remove_states(game, |state, held| state.steps.is_some() && held.steps == 0, log);
    }
}

const REGENERATION: [(Gauge, Rate); 3] =
    [(Gauge::Hp, Rate::HpRegen), (Gauge::Mp, Rate::MpRegen), (Gauge::Tp, Rate::TpRegen)];
