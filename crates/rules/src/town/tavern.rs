//! Registering heroes, and choosing who travels.

use std::sync::Arc;

use yusha_data::party::{Class, Hero};
use yusha_data::{GameData, Id};

use super::VisitCommand;
use crate::party::{Member, MemberId, Party, Reason, View, require, tidy_name};

/// A visit to the tavern. Every tavern of a game shares one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Tavern;

impl Tavern {
    /// The patterns that a new hero can be registered from.
    pub fn patterns(self, game: &GameData) -> impl Iterator<Item = Id<Hero>> {
        game.heroes.iter().filter(|(_, hero)| hero.recruit).map(|(id, _)| id)
    }

    /// The hero that registering would make.
    pub fn preview(self, game: &GameData, pattern: Id<Hero>) -> Member {
        Member::new(game, pattern, game.heroes[pattern].level)
    }

    /// How many more heroes can be registered.
    pub fn vacancies(self, game: &GameData, party: &Party) -> usize {
        (game.heroes.len() + game.party.recruits).saturating_sub(party.roster.len())
    }

    /// The classes that heroes can change between.
    pub fn classes(self, game: &GameData) -> impl Iterator<Item = Id<Class>> {
        game.classes.iter().filter(|(_, class)| class.open).map(|(id, _)| id)
    }

    /// Why a hero could not change to any class, if they could not.
    pub fn check_retraining(self, game: &GameData, hero: &Member) -> Result<(), Reason> {
        require(game.classes[hero.class()].open, Reason::FixedClass)?;
        require(!hero.body().is_fallen(), Reason::CannotAct)?;
        require(hero.level() >= game.party.class_level, Reason::TooGreen)
    }

    /// The hero that changing class would make.
    pub fn retrained(
        self,
        game: &GameData,
        party: &Party,
        member: MemberId,
        class: Id<Class>,
    ) -> Member {
        let mut party = party.clone();
        Self::retrain(game, &mut party, member, class);
        party.member(member).clone()
    }

    pub(super) fn retrain(game: &GameData, party: &mut Party, member: MemberId, class: Id<Class>) {
        party.change_class(game, member, class, !game.party.class_restarts);
    }

    pub(super) fn check(self, view: View, command: &VisitCommand) -> Result<(), Reason> {
        let View { game, party, .. } = view;
        match *command {
            VisitCommand::Register { pattern, ref name } => {
                require(self.patterns(game).any(|known| known == pattern), Reason::NotNow)?;
                require(self.vacancies(game, party) > 0, Reason::TavernFull)?;
                require(tidy_name(name).is_some(), Reason::BadName)
            }
            VisitCommand::TakeAlong(member) => {
                require(party.waiting().contains(&member), Reason::NotNow)?;
                require(party.order().len() < game.party.size, Reason::PartyFull)
            }
            VisitCommand::LeaveBehind(member) => {
                require(
                    !game.heroes[party.marching_member(member)?.hero()].stays,
                    Reason::MustStay,
                )?;
                let rest: Vec<_> =
                    party.order().iter().copied().filter(|&id| id != member).collect();
                party.check_line(game, &rest)
            }
            VisitCommand::Swap(one, other) => party.swapped(game, one, other).map(drop),
            VisitCommand::Dismiss(member) => {
                require(party.waiting().contains(&member), Reason::NotNow)?;
                require(member.index() >= game.heroes.len(), Reason::MustStay)
            }
            VisitCommand::ChangeClass { member, class } => {
                let hero = party.marching_member(member)?;
                require(self.classes(game).any(|open| open == class), Reason::NotNow)?;
                self.check_retraining(game, hero)?;
                require(hero.class() != class, Reason::SameClass)
            }
            _ => Err(Reason::NotNow),
        }
    }

    pub(super) fn commands(self, view: View) -> Vec<VisitCommand> {
        let register = |pattern| VisitCommand::Register {
            pattern,
            name: view.game.heroes[pattern].name.clone(),
        };
        let mut commands: Vec<_> = self.patterns(view.game).map(register).collect();
        for &member in view.party.waiting() {
            commands.extend([VisitCommand::TakeAlong(member), VisitCommand::Dismiss(member)]);
        }
        let order = view.party.order();
        for (at, &member) in order.iter().enumerate() {
            commands.push(VisitCommand::LeaveBehind(member));
            commands.extend(
                self.classes(view.game).map(|class| VisitCommand::ChangeClass { member, class }),
            );
            commands.extend(order[..at].iter().map(|&other| VisitCommand::Swap(other, member)));
        }
        commands
    }

    pub(super) fn register(game: &GameData, party: &mut Party, pattern: Id<Hero>, name: &str) {
        party.waiting.push(MemberId(party.roster.len() as u32));
        party
            .roster
            .push(Arc::new(Member { name: tidy_name(name), ..Self.preview(game, pattern) }));
    }

    /// They hand back their gear, except for as much as they came with: otherwise registering and
    /// dismissing would make gear out of nothing.
    pub(super) fn dismiss(game: &GameData, party: &mut Party, member: MemberId) {
        party.leave(member);
        let gone = party.roster.remove(member.index());
        let mut own = Self.preview(game, gone.hero()).body.outfit;
        for item in gone.body.outfit.into_iter().flatten() {
            match own.iter_mut().find(|own| **own == Some(item)) {
                Some(own) => *own = None,
                None => party.bag.cram(item, 1),
            }
        }
        for other in party.order.iter_mut().chain(&mut party.waiting).filter(|id| **id > member) {
            other.0 -= 1;
        }
    }
}
