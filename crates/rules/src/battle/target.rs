//! Whom an action lands on.

use yusha_data::GameData;
use yusha_data::battle::Retarget;
use yusha_data::party::{Rate, Target};

use super::{Battle, FighterId, Fighters, Order};
use crate::party::{Reason, require};
use crate::{Rng, Roll};

/// Whether an action with this aim can be used on someone who has fallen, or who has not.
pub(crate) fn check_life(aim: Target, fallen: bool) -> Result<(), Reason> {
    match aim {
        Target::AnyAlly | Target::WholeParty => Ok(()),
        Target::FallenAlly | Target::AllFallenAllies => require(fallen, Reason::TargetStanding),
        _ => require(!fallen, Reason::TargetFallen),
    }
}

impl Battle {
    /// Those present on the side that an aim points at, fallen or not.
    #[inline]
    pub(super) fn side_for(&self, user: FighterId, aim: Target) -> Fighters {
        match aim {
            Target::Nobody => Fighters::NONE,
            Target::User => user.into(),
            Target::Everyone => self.present,
            _ if aim.is_hostile() => self.foes(user),
            _ => self.allies(user),
        }
    }

    /// Those whom a screen lists as targets: the standing enemies, or all of the heroes.
    pub fn choices(&self, user: FighterId, aim: Target) -> Fighters {
        if aim.is_hostile() { self.candidates(user, aim) } else { self.side_for(user, aim) }
    }

    /// Everyone whom an aim could land on now.
    #[inline]
    pub fn candidates(&self, user: FighterId, aim: Target) -> Fighters {
        let side = self.side_for(user, aim);
        match aim {
            Target::User | Target::AnyAlly | Target::WholeParty => side,
            Target::FallenAlly | Target::AllFallenAllies => side.without(self.standing),
            _ => side & self.standing,
        }
    }

    #[inline]
    pub(super) fn lacks_targets(&self, user: FighterId, aim: Target) -> bool {
        aim != Target::Nobody && self.candidates(user, aim).is_empty()
    }

    /// Those present of a fighter's kind, itself included. The heroes are all of one kind.
    #[inline]
    pub(super) fn kin(&self, fighter: FighterId) -> Fighters {
        match self.fighter(fighter).enemy() {
            None => self.heroes(),
            kind => self.enemies().filter(|&other| self.fighter(other).enemy() == kind).collect(),
        }
    }

    /// Everyone whom an aim lands on when `chosen` is picked; for random picks, all who may be.
    #[inline]
    pub fn reach(&self, user: FighterId, aim: Target, chosen: FighterId) -> Fighters {
        match aim {
            Target::EnemyGroup => self.kin(chosen) & self.standing,
            _ if aim.is_chosen() => chosen.into(),
            _ => self.candidates(user, aim),
        }
    }

    /// The one of `candidates` that an action goes for as it begins.
    #[inline]
    pub(super) fn settle_on(
        &self,
        game: &GameData,
        rng: &mut Rng,
        candidates: Fighters,
        chosen: Option<FighterId>,
    ) -> Option<FighterId> {
        match (chosen, game.battle.retarget) {
            (None, _) => self.pick(game, rng, candidates),
            (Some(chosen), _) if candidates.contains(chosen) => Some(chosen),
            (Some(chosen), Retarget::Group) => self.stand_in(candidates, chosen),
            (Some(_), Retarget::First) => candidates.first(),
            (Some(_), Retarget::Never) => None,
        }
    }

    fn stand_in(&self, candidates: Fighters, gone: FighterId) -> Option<FighterId> {
        (self.kin(gone) & candidates).first().or(candidates.first())
    }

    /// An old order, with a target that is still there.
    pub(super) fn aim_again(&self, game: &GameData, user: FighterId, order: Order) -> Order {
        let aim = order.act.action(game).target;
        let candidates = self.candidates(user, aim);
        let target = match order.target {
            _ if !aim.is_chosen() => None,
            Some(target) if candidates.contains(target) => Some(target),
            Some(target) => self.stand_in(candidates, target),
            None => candidates.first(),
        };
        Order { target, ..order }
    }

    /// One of `candidates` at random, by how much each draws attention.
    #[inline]
    pub(super) fn pick(
        &self,
        game: &GameData,
        rng: &mut Rng,
        candidates: Fighters,
    ) -> Option<FighterId> {
        let by_place = &game.battle.place_weights;
        let weight = |fighter| {
            let own = (self.body(fighter).sheet.rate(Rate::Targeted).0.max(0) as u32) / 100;
            let Some(last) = by_place.last() else { return own };
            let place = self.heroes().position(|hero| hero == fighter);
            own.saturating_mul(*place.and_then(|place| by_place.get(place)).unwrap_or(last))
        };
        let weighted = candidates.map(|fighter| (fighter, weight(fighter)));
        rng.weighted(Roll::Target, weighted).or(candidates.first())
    }
}
