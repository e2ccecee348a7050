//! Counts of what happened in battles. All are whole numbers, so the order of adding is no matter.

use yusha_rules::Event;
use yusha_rules::battle::{Act, BattleEvent, FIGHTERS, FighterId, Origin, Outcome};
use yusha_rules::party::{Cause, Change, MemberId};

use yusha_data::party::Gauge;

use super::histogram::Histogram;

/// Sums over many battles.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub battles: u64,
    pub won: u64,
    pub lost: u64,
    /// Those that reached the round limit.
    pub endless: u64,
    /// How many battles lasted each number of rounds.
    pub lengths: Histogram,
    /// The heroes' HP as the battles ended.
    pub hp_left: u64,
    /// The most that they could have had. It grows on an outing, as they gain levels.
    pub hp_most: u64,
    /// Battles in which any hero fell.
    pub with_a_fall: u64,
    pub heroes: Vec<(MemberId, HeroTally)>,
    /// By whether a hero did it.
    pub acts: Vec<((bool, Act), ActTally)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeroTally {
    /// Battles in which they fell.
    pub falls: u64,
    pub dealt: u64,
    pub taken: u64,
    pub mp_spent: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ActTally {
    pub uses: u64,
    /// HP taken from the other side, and given to the user's own.
    pub damage: u64,
    pub healing: u64,
    pub kills: u64,
}

impl Tally {
    pub fn merge(mut self, other: Self) -> Self {
        self.battles += other.battles;
        self.won += other.won;
        self.lost += other.lost;
        self.endless += other.endless;
        self.hp_left += other.hp_left;
        self.hp_most += other.hp_most;
        self.with_a_fall += other.with_a_fall;
        self.lengths.merge(other.lengths);
        for (member, more) in other.heroes {
            let at = place(&mut self.heroes, member);
            let own = &mut self.heroes[at].1;
            own.falls += more.falls;
            own.dealt += more.dealt;
            own.taken += more.taken;
            own.mp_spent += more.mp_spent;
        }
        for (key, more) in other.acts {
            let at = place(&mut self.acts, key);
            let own = &mut self.acts[at].1;
            own.uses += more.uses;
            own.damage += more.damage;
            own.healing += more.healing;
            own.kills += more.kills;
        }
        self
    }
}

/// Where `key` is in a short list, to which it is added if it is new.
#[inline]
pub(super) fn place<K: PartialEq, V: Default>(list: &mut Vec<(K, V)>, key: K) -> usize {
    list.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
        list.push((key, V::default()));
        list.len() - 1
    })
}

/// Follows one battle by its events, as a screen would, and counts them.
pub(super) struct Scorer<'a> {
    tally: &'a mut Tally,
    hp: [i32; FIGHTERS],
    /// For each fighter who is a hero, their place in the tally.
    heroes: [Option<u8>; FIGHTERS],
    /// No hero is at this place or past it.
    fighters: usize,
    /// A bit for each fighter who is a hero and has fallen.
    fell: u32,
    /// Who is acting, and the act's place in the tally.
    acting: Option<(FighterId, usize)>,
    pub round: u16,
    pub outcome: Option<Outcome>,
}

impl<'a> Scorer<'a> {
    pub fn new(tally: &'a mut Tally) -> Self {
        let (hp, heroes) = Default::default();
        Self { tally, hp, heroes, fighters: 0, fell: 0, acting: None, round: 0, outcome: None }
    }

    #[inline]
    pub fn watch(&mut self, event: &Event) {
        let Event::Battle(event) = event else { return };
        match *event {
            BattleEvent::Entered { fighter, origin, vitals, .. } => {
                self.hp[fighter.index()] = vitals.hp;
                if let Origin::Party(member) = origin {
                    self.fighters = self.fighters.max(fighter.index() + 1);
                    self.tally.hp_most += vitals.max_hp as u64;
                    self.heroes[fighter.index()] =
                        Some(place(&mut self.tally.heroes, member) as u8);
                }
            }
            BattleEvent::Transformed { fighter, vitals, .. } => {
                self.hp[fighter.index()] = vitals.hp
            }
            BattleEvent::RoundBegan(round) => self.round = round,
            BattleEvent::Acted { user, act, .. } => {
                let key = (self.is_hero(user), act);
                let at = place(&mut self.tally.acts, key);
                self.tally.acts[at].1.uses += 1;
                self.acting = Some((user, at));
            }
            BattleEvent::Done(_) => self.acting = None,
            BattleEvent::Changed { fighter, change } => self.change(fighter, change),
            BattleEvent::Ended(outcome) => self.outcome = Some(outcome),
            _ => {}
        }
    }

    #[inline]
    fn change(&mut self, fighter: FighterId, change: Change) {
        match change {
            Change::Gauge { gauge: Gauge::Hp, now, .. } | Change::Revived { hp: now } => {
                self.move_hp(fighter, now);
            }
            Change::Gauge { gauge: Gauge::Mp, by, cause: Cause::Upkeep, .. } => {
                if let Some(hero) = self.hero(fighter) {
                    hero.mp_spent += u64::from(by.unsigned_abs());
                }
            }
            Change::Maximums(vitals) => self.hp[fighter.index()] = vitals.hp,
            Change::Fell => {
                self.move_hp(fighter, 0);
                self.fell |= u32::from(self.is_hero(fighter)) << fighter.0;
                if let Some((_, act)) =
                    self.acting.filter(|&(user, _)| self.are_foes(user, fighter))
                {
                    self.tally.acts[act].1.kills += 1;
                }
            }
            _ => {}
        }
    }

    #[inline]
    fn move_hp(&mut self, fighter: FighterId, now: i32) {
        let before = std::mem::replace(&mut self.hp[fighter.index()], now);
        let (lost, gained) = ((before - now).max(0) as u64, (now - before).max(0) as u64);
        if let Some(hero) = self.hero(fighter) {
            hero.taken += lost;
        }
        let Some((user, act)) = self.acting else { return };
        if self.are_foes(user, fighter) {
            self.tally.acts[act].1.damage += lost;
            if let Some(hero) = self.hero(user) {
                hero.dealt += lost;
            }
        } else {
            self.tally.acts[act].1.healing += gained;
        }
    }

    #[inline]
    fn is_hero(&self, fighter: FighterId) -> bool {
        self.heroes[fighter.index()].is_some()
    }

    #[inline]
    fn are_foes(&self, one: FighterId, other: FighterId) -> bool {
        self.is_hero(one) != self.is_hero(other)
    }

    #[inline]
    fn hero(&mut self, fighter: FighterId) -> Option<&mut HeroTally> {
        Some(&mut self.tally.heroes[usize::from(self.heroes[fighter.index()]?)].1)
    }

    /// Counts the battle as over.
    pub fn finish(self, outcome: Outcome) {
        let (tally, round) = (self.tally, usize::from(self.round));
        tally.battles += 1;
        tally.won += u64::from(outcome == Outcome::Won);
        tally.lost += u64::from(outcome == Outcome::Lost);
        tally.endless += u64::from(outcome == Outcome::Undecided);
        tally.with_a_fall += u64::from(self.fell != 0);
        tally.lengths.add(round);
        for (fighter, hero) in self.heroes[..self.fighters].iter().enumerate() {
            if let Some(hero) = *hero {
                tally.hp_left += self.hp[fighter] as u64;
                tally.heroes[usize::from(hero)].1.falls += u64::from(self.fell >> fighter & 1);
            }
        }
    }
}
